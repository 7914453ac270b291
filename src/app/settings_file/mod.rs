//! `settings.json`, which people edit by hand, other releases write, and several windows share.

mod salvage;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde_json::{Map, Value as Json};
use xxhash_rust::xxh3::xxh3_64;

use super::settings::{Remembered, Settings};
use crate::write::write_atomically;

pub struct SettingsFile {
    folder: PathBuf,
    /// This window's settings when it last read or wrote them. What differs from these is its own doing.
    baseline: Settings,
    /// What a person has yet to be told about the file.
    notice: Option<String>,
    /// The copy that the last notice named, so that one fault is told of once.
    told_of: Option<PathBuf>,
}

/// What could be read of the file.
#[derive(Default)]
struct Stored {
    settings: Settings,
    /// Those that another release wrote are here too.
    fields: Map<String, Json>,
    bytes: Vec<u8>,
}

impl SettingsFile {
    pub fn open(data_folder: &Path) -> (Self, Settings) {
        let mut file =
            Self { folder: data_folder.to_owned(), baseline: Settings::default(), notice: None, told_of: None };
        match file.read() {
            Ok(stored) => file.baseline = stored.settings,
            Err(error) => file.notice = Some(format!("{} cannot be read: {error}", file.path().display())),
        }
        let settings = file.baseline.clone();
        (file, settings)
    }

    pub fn take_notice(&mut self) -> Option<String> {
        self.notice.take()
    }

    /// Writes what this window changed over what is in the file now.
    pub fn save(&mut self, settings: &Settings) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let lock = File::create(self.folder.join("settings.lock"))?;
        // Some shares have no locks, and saving matters more.
        _ = lock.lock();

        let Stored { settings: mut merged, mut fields, bytes: stored } = self.read()?;
        for map in settings.maps_used_since(&self.baseline).iter().rev() {
            merged.remember(map.clone());
        }
        fields.extend(fields_of(&merged)?);
        let baseline = fields_of(&self.baseline)?;
        for (name, value) in fields_of(settings)? {
            if name != "maps" && baseline.get(&name) != Some(&value) {
                fields.insert(name, value);
            }
        }
        let bytes = serde_json::to_vec_pretty(&fields)?;
        // The window saves every so often, and waiting for the disk would cost a frame of play.
        if bytes != stored {
            write_atomically(&self.path(), |file| file.write_all(&bytes))?;
        }
        self.baseline = settings.clone();
        Ok(())
    }

    fn path(&self) -> PathBuf {
        self.folder.join("settings.json")
    }

    /// Fails if the file holds something that could be neither read nor copied, so that it is not written over.
    fn read(&mut self) -> io::Result<Stored> {
        let bytes = match fs::read(self.path()) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Stored::default()),
            read => read?,
        };
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let fields = salvage::fields(&text);
        let mut settings: Settings = match serde_json::from_str(&text) {
            Ok(settings) => settings,
            Err(_) => {
                self.keep_copy(&bytes)?;
                salvage::what_fits(&fields)
            }
        };
        settings.maps.retain(|map| !map.path.is_empty());
        Ok(Stored { settings, fields, bytes })
    }

    /// Named after its contents, so that no copy replaces another.
    fn keep_copy(&mut self, bytes: &[u8]) -> io::Result<()> {
        let copy = self.folder.join(format!("settings.unreadable-{:08x}.json", xxh3_64(bytes) as u32));
        write_atomically(&copy, |file| file.write_all(bytes))?;
        if self.told_of.as_ref() != Some(&copy) {
            let fault = "Part of settings.json could not be read";
            self.notice = Some(format!("{fault}. The rest is kept, and the file as it was is in {}", copy.display()));
            self.told_of = Some(copy);
        }
        Ok(())
    }
}

fn fields_of(settings: &Settings) -> io::Result<Map<String, Json>> {
    Ok(serde_json::from_value(serde_json::to_value(settings)?)?)
}

impl Settings {
    /// The front of the list of maps: all but the entries that `earlier` has too, unchanged and in the same order.
    fn maps_used_since(&self, earlier: &Self) -> &[Remembered] {
        let mut older = earlier.maps.iter().rev();
        let untouched = self.maps.iter().rev().take_while(|map| older.any(|old| old == *map)).count();
        &self.maps[..self.maps.len() - untouched]
    }
}

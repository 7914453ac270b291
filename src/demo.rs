//! The demo game that is built into the program, and the user's copy of it.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use xxhash_rust::xxh3::xxh3_64;

use crate::read::has_extension;
use crate::write::write_atomically;

static DEMO: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/demo");
const FIRST_LEVEL: &str = "meadow.tmj";
/// Holds the [`Edition`] that the copy was made from.
const EDITION_FILE: &str = ".edition.json";
/// Release 0.1.0 wrote no such file.
const EDITION_0_1_0: &[u8] = include_bytes!("../assets/demo-0.1.0.json");

/// The hash of each file of one release's demo, by its path in the folder.
type Edition = BTreeMap<PathBuf, u64>;
type Shipped = BTreeMap<&'static Path, &'static [u8]>;

/// Brings the copy in a folder up to date, and returns its first level.
///
/// A copy that has been edited stays as it is, since newer tilesets or rules might not suit its maps. Only
/// files that it has lost are written again.
pub fn unpack(folder: &Path) -> io::Result<PathBuf> {
    let shipped = shipped_files();
    let stored = fs::read(folder.join(EDITION_FILE)).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
    let edition: Edition = match stored {
        Some(edition) => edition,
        None => serde_json::from_slice(EDITION_0_1_0)?,
    };
    if is_edited(folder, &edition, &shipped)? {
        restore_lost_files(folder, &edition, &shipped)?;
    } else {
        renew(folder, &edition, &shipped)?;
    }
    Ok(folder.join(FIRST_LEVEL))
}

fn shipped_files() -> Shipped {
    let mut files = Shipped::new();
    let mut pending = vec![&DEMO];
    while let Some(dir) = pending.pop() {
        files.extend(dir.files().map(|file| (file.path(), file.contents())));
        pending.extend(dir.dirs());
    }
    files
}

fn is_edited(folder: &Path, edition: &Edition, shipped: &Shipped) -> io::Result<bool> {
    if !folder.exists() {
        return Ok(false);
    }
    for entry in ignore::WalkBuilder::new(folder).standard_filters(false).hidden(true).build() {
        let entry = entry.map_err(io::Error::other)?;
        let file = entry.path();
        // Tiled leaves its session behind after a mere look.
        if file.is_dir() || has_extension(file, &["tiled-session"]) {
            continue;
        }
        let name = file.trim_prefix(folder);
        if !edition.contains_key(name) && !shipped.contains_key(name) {
            return Ok(true);
        }
        let Ok(bytes) = fs::read(file) else { return Ok(true) };
        let is_as_unpacked = edition.get(name) == Some(&xxh3_64(&bytes));
        let is_shipped_or_cut_short = shipped.get(name).copied().unwrap_or_default().starts_with(&bytes);
        if !is_as_unpacked && !is_shipped_or_cut_short {
            return Ok(true);
        }
    }
    Ok(false)
}

fn restore_lost_files(folder: &Path, edition: &Edition, shipped: &Shipped) -> io::Result<()> {
    for (name, contents) in shipped.iter().filter(|(name, _)| edition.contains_key(**name)) {
        let file = folder.join(name);
        let is_lost = match fs::read(&file) {
            // Release 0.1.0 left files cut short on a full disk. One that is only older is not.
            Ok(bytes) => contents.starts_with(&bytes) && edition.get(*name) != Some(&xxh3_64(&bytes)),
            Err(error) => error.kind() == ErrorKind::NotFound,
        };
        if is_lost {
            write_if_different(&file, contents)?;
        }
    }
    Ok(())
}

/// The edition is written last, so that a renewal which stops halfway is taken up again.
fn renew(folder: &Path, edition: &Edition, shipped: &Shipped) -> io::Result<()> {
    for (name, contents) in shipped {
        write_if_different(&folder.join(name), contents)?;
    }
    for dropped in edition.keys().filter(|name| !shipped.contains_key(name.as_path())) {
        let is_inside = dropped.components().all(|step| matches!(step, std::path::Component::Normal(_)));
        if is_inside {
            _ = fs::remove_file(folder.join(dropped));
        }
    }
    let current: Edition = shipped.iter().map(|(name, contents)| (name.to_path_buf(), xxh3_64(contents))).collect();
    write_if_different(&folder.join(EDITION_FILE), &serde_json::to_vec_pretty(&current)?)
}

fn write_if_different(file: &Path, contents: &[u8]) -> io::Result<()> {
    if fs::read(file).is_ok_and(|bytes| bytes == contents) {
        return Ok(());
    }
    fs::create_dir_all(file.parent().unwrap_or(file))?;
    write_atomically(file, |draft| draft.write_all(contents))
}

//! What a result rests on, and whether that has changed since it was read.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use xxhash_rust::xxh3::xxh3_64;

use super::files::{has_extension, read_bytes};
use super::storage::{Child, Disk, Entry, EntryKind, Storage};

pub(super) const GITIGNORE: &str = ".gitignore";
/// Marks a folder of build output.
pub(super) const CACHE_TAG: &str = "CACHEDIR.TAG";

/// Something on disk that a result depends on.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Dependency {
    pub path: Arc<Path>,
    /// Set if what matters is not the bytes at `path`, but which files are found there.
    pub listing: Option<Listing>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Listing {
    Projects,
    /// Whatever may be a map or a world, the folders, and what says to leave some of those out.
    Maps,
    /// A `.json` or `.xml` file lists itself if it holds a map.
    PossibleMap,
}

/// The state of a dependency when it was read.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Stamp {
    /// Length and time of change; None if there is no such file.
    pub metadata: Option<(u64, Option<SystemTime>)>,
    /// The hash of a file's bytes, or of the paths in a listing; None if they were not read.
    pub content: Option<u64>,
}

impl Stamp {
    /// Of a file whose bytes have not been read. Of a folder it says only that it is there.
    pub(super) fn of(entry: Option<Entry>) -> Self {
        let facts = |entry: Entry| match entry.kind {
            EntryKind::Folder => (0, None),
            EntryKind::File | EntryKind::Special => (entry.length, entry.modified),
        };
        Self { metadata: entry.map(facts), content: None }
    }

    /// Reads a file to stamp it.
    pub fn on_disk(file: &Path) -> Self {
        read_bytes(&Disk, file).1
    }
}

impl Listing {
    pub fn is_of_a_folder(self) -> bool {
        self != Self::PossibleMap
    }

    /// Whether a file of this name is listed.
    pub fn includes(self, path: &Path) -> bool {
        match self {
            Self::Projects => has_extension(path, &["tiled-project"]),
            // `.gitignore` has no extension, and a link to a folder mostly has none.
            Self::Maps if path.extension().is_none() || path.ends_with(CACHE_TAG) => true,
            Self::Maps => has_extension(path, &["tmx", "tmj", "json", "xml", "world"]),
            Self::PossibleMap => false,
        }
    }

    /// Sorted. A folder that cannot be read holds nothing.
    pub(super) fn scan(self, storage: &dyn Storage, path: &Path) -> (Vec<PathBuf>, Stamp) {
        let metadata = listing_metadata(storage, path);
        let found = if self.is_of_a_folder() { self.children(storage, path) } else { itself_if_map(storage, path) };
        let hash = |paths: &Vec<PathBuf>| {
            paths.iter().map(|path| xxh3_64(path.as_os_str().as_encoded_bytes())).fold(1, u64::wrapping_add)
        };
        let stamp = Stamp { metadata, content: Some(found.as_ref().map_or(0, hash)) };
        (found.unwrap_or_default(), stamp)
    }

    fn children(self, storage: &dyn Storage, folder: &Path) -> Option<Vec<PathBuf>> {
        let wanted = |child: &Child| self.includes(&child.path) || self == Self::Maps && child.is_folder;
        let mut paths: Vec<_> =
            storage.children(folder).ok()?.into_iter().filter(wanted).map(|child| child.path).collect();
        paths.sort();
        Some(paths)
    }
}

fn listing_metadata(storage: &dyn Storage, path: &Path) -> Option<(u64, Option<SystemTime>)> {
    storage.entry(path).ok().map(|entry| (entry.length, entry.modified))
}

/// Goes by keys rather than by parsing, so that a broken map is listed too.
fn itself_if_map(storage: &dyn Storage, path: &Path) -> Option<Vec<PathBuf>> {
    let bytes = read_bytes(storage, path).0.ok()?;
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let holds = |word: &str| memchr::memmem::find(text.as_bytes(), word.as_bytes()).is_some();
    let is_map = holds("orientation") && holds("tilewidth") && (holds("\"layers\"") || holds("<map"));
    is_map.then(|| vec![path.to_owned()])
}

impl Dependency {
    /// Whether the disk no longer matches `stamp`. What was read then is read again.
    pub fn has_changed(&self, stamp: Stamp) -> bool {
        match self.listing {
            Some(listing) => listing.scan(&Disk, &self.path).1.content != stamp.content,
            None if stamp.content.is_some() => Stamp::on_disk(&self.path).content != stamp.content,
            None => !self.has_metadata_of(stamp),
        }
    }

    /// The same, but trusting that nothing has changed while the length and the time have not.
    pub fn seems_changed(&self, stamp: Stamp) -> bool {
        !self.has_metadata_of(stamp) && self.has_changed(stamp)
    }

    fn has_metadata_of(&self, stamp: Stamp) -> bool {
        let now = match self.listing {
            Some(_) => listing_metadata(&Disk, &self.path),
            None => Stamp::of(Disk.entry(&self.path).ok()).metadata,
        };
        now == stamp.metadata
    }
}

//! What a result rests on, and whether that has changed since it was read.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use xxhash_rust::xxh3::xxh3_64;

use super::files::{has_extension, read_bytes};
use super::storage::{Child, Disk, Entry, Storage};

/// Something on disk that a result depends on.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Dependency {
    pub path: Arc<Path>,
    /// Set if `path` is a folder, and what matters is which of these names it holds.
    pub listing: Option<Listing>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Listing {
    Projects,
    /// Whatever may be a map or a world, and what may be a folder.
    Maps,
}

/// The state of a dependency when it was read.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Stamp {
    /// Length and time of change; None if there is no such file.
    pub metadata: Option<(u64, Option<SystemTime>)>,
    pub content: Option<u64>,
}

impl Stamp {
    /// Of a file whose bytes have not been read.
    pub(super) fn of(entry: Option<Entry>) -> Self {
        Self { metadata: entry.map(|entry| (entry.length, entry.modified)), content: None }
    }
}

impl Listing {
    pub fn includes(self, path: &Path) -> bool {
        match self {
            Self::Projects => has_extension(path, &["tiled-project"]),
            Self::Maps => has_extension(path, &["tmx", "tmj", "json", "xml", "world"]) || path.extension().is_none(),
        }
    }

    /// Sorted. A folder that cannot be read holds nothing.
    pub(super) fn scan(self, storage: &dyn Storage, folder: &Path) -> (Vec<PathBuf>, Stamp) {
        let children = storage.children(folder).unwrap_or_default();
        let wanted = |child: &Child| self.includes(&child.path) || self == Self::Maps && child.is_folder;
        let mut paths: Vec<_> = children.into_iter().filter(wanted).map(|child| child.path).collect();
        paths.sort();
        let names = paths.iter().map(|path| xxh3_64(path.as_os_str().as_encoded_bytes()));
        let stamp = Stamp { metadata: None, content: Some(names.fold(0, u64::wrapping_add)) };
        (paths, stamp)
    }
}

impl Dependency {
    /// Whether the disk no longer matches `stamp`. Only a `thorough` look reads a file's bytes.
    pub fn differs_from(&self, stamp: Stamp, thorough: bool) -> bool {
        match self.listing {
            Some(listing) => listing.scan(&Disk, &self.path).1 != stamp,
            None if thorough && stamp.content.is_some() => read_bytes(&Disk, &self.path).1 != stamp,
            None => Stamp::of(Disk.entry(&self.path).ok()).metadata != stamp.metadata,
        }
    }
}

//! Git hands a diff tool a lone copy of a map. This puts the copy back among the map's tilesets.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::read::{Child, Disk, Entry, Storage};

pub struct StandIn {
    /// Where the map belongs.
    pub path: PathBuf,
    /// The file on the disk that is read in its place.
    pub copy: PathBuf,
    /// Where all other files come from.
    pub rest: Arc<dyn Storage>,
}

impl Storage for StandIn {
    fn entry(&self, path: &Path) -> io::Result<Entry> {
        if path == self.path { Disk.entry(&self.copy) } else { self.rest.entry(path) }
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        if path == self.path { Disk.read(&self.copy) } else { self.rest.read(path) }
    }

    fn children(&self, folder: &Path) -> io::Result<Vec<Child>> {
        self.rest.children(folder)
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        if path == self.path { Ok(self.path.clone()) } else { self.rest.real_path(path) }
    }
}

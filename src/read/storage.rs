//! Where files come from: the disk, or anything that can answer for it, such as a git revision.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

/// All paths are absolute. One that names nothing gives [`io::ErrorKind::NotFound`].
pub trait Storage: Send + Sync {
    /// What a path names, with links followed.
    fn entry(&self, path: &Path) -> io::Result<Entry>;

    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// What a folder holds, in any order.
    fn children(&self, folder: &Path) -> io::Result<Vec<Child>>;

    /// The path with no links or `..` left in it.
    fn real_path(&self, path: &Path) -> io::Result<PathBuf>;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Entry {
    pub kind: EntryKind,
    pub length: u64,
    pub modified: Option<SystemTime>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EntryKind {
    File,
    Folder,
    /// A device or a pipe, which may never end if it is read.
    Special,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Child {
    pub path: PathBuf,
    /// Also true of a link to a folder.
    pub is_folder: bool,
}

pub struct Disk;

impl Storage for Disk {
    fn entry(&self, path: &Path) -> io::Result<Entry> {
        let metadata = fs::metadata(path)?;
        let kind = if metadata.is_file() {
            EntryKind::File
        } else if metadata.is_dir() {
            EntryKind::Folder
        } else {
            EntryKind::Special
        };
        Ok(Entry { kind, length: metadata.len(), modified: metadata.modified().ok() })
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        fs::read(path)
    }

    fn children(&self, folder: &Path) -> io::Result<Vec<Child>> {
        let child = |entry: fs::DirEntry| Child {
            is_folder: entry.file_type().is_ok_and(|kind| kind.is_dir() || kind.is_symlink() && entry.path().is_dir()),
            path: entry.path(),
        };
        Ok(fs::read_dir(folder)?.flatten().map(child).collect())
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        dunce::canonicalize(path)
    }
}

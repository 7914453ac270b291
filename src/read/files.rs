//! The disk: reading files safely, and noting what was read so that it can be watched.

use std::ffi::OsStr;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use path_clean::PathClean;
use xxhash_rust::xxh3::xxh3_64;

use super::limits;
use crate::problem::{Problem, Source};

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

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|wanted| found.eq_ignore_ascii_case(wanted)))
}

impl Listing {
    pub fn includes(self, path: &Path) -> bool {
        match self {
            Self::Projects => has_extension(path, &["tiled-project"]),
            Self::Maps => has_extension(path, &["tmx", "tmj", "json", "xml", "world"]) || path.extension().is_none(),
        }
    }

    /// Sorted. A folder that cannot be read holds nothing.
    pub(super) fn scan(self, folder: &Path) -> (Vec<PathBuf>, Stamp) {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let wanted = |entry: &fs::DirEntry| {
            self.includes(entry.file_name().as_ref())
                || self == Self::Maps && entry.file_type().is_ok_and(|kind| kind.is_dir())
        };
        let mut paths: Vec<_> = entries.filter(wanted).map(|entry| entry.path()).collect();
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
            Some(listing) => listing.scan(&self.path).1 != stamp,
            None if thorough && stamp.content.is_some() => read_bytes(&self.path).1 != stamp,
            None => stamp_of(&fs::metadata(&self.path)).metadata != stamp.metadata,
        }
    }
}

pub(super) fn stamp_of(metadata: &io::Result<fs::Metadata>) -> Stamp {
    Stamp { metadata: metadata.as_ref().ok().map(|found| (found.len(), found.modified().ok())), content: None }
}

pub(super) fn read_bytes(path: &Path) -> (Result<Vec<u8>, Problem>, Stamp) {
    let metadata = fs::metadata(path);
    let mut stamp = stamp_of(&metadata);
    let bytes = metadata.and_then(|found| {
        if found.is_dir() {
            Err(io::Error::other("it is a folder"))
        } else if !found.is_file() {
            Err(io::Error::other("it is a device or a pipe, not a file"))
        } else if found.len() > limits::FILE_BYTES {
            Err(io::Error::other(format!("it is larger than {} MB", limits::FILE_BYTES >> 20)))
        } else {
            fs::read(path)
        }
    });
    stamp.content = bytes.as_deref().ok().map(xxh3_64);
    (bytes.map_err(|error| unreadable(path, &error)), stamp)
}

fn unreadable(path: &Path, error: &io::Error) -> Problem {
    if !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) {
        return Problem::error("bad-file", path, format!("cannot be read: {error}"));
    }
    let message = match in_other_case(path) {
        Some(real) => {
            format!("{} does not exist, but {} does: letter case matters here", path.display(), real.display())
        }
        None => format!("{} does not exist", path.display()),
    };
    Problem::error("missing-file", path, message)
}

/// The file that Windows would have found.
fn in_other_case(path: &Path) -> Option<PathBuf> {
    let folder = path.parent()?;
    let folder = if folder.exists() { folder.to_owned() } else { in_other_case(folder)? };
    let lower = |name: &OsStr| name.to_string_lossy().to_lowercase();
    let wanted = lower(path.file_name()?);
    let mut entries = fs::read_dir(folder).ok()?.flatten();
    entries.find(|entry| lower(&entry.file_name()) == wanted).map(|entry| entry.path()).filter(|real| real != path)
}

pub(super) fn decode(path: Arc<Path>, bytes: &[u8]) -> Result<Arc<Source>, Problem> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    let source = Source::new(path, text.into_owned());
    if !malformed {
        return Ok(source);
    }
    let message = "this is not UTF-8 text: it is another kind of file, is cut short, or was saved in an old encoding";
    Err(Problem::error_in("bad-file", &source, source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0), message))
}

/// The file that a path in a Tiled file names.
pub fn resolve(folder: &Path, written: &str) -> Arc<Path> {
    folder.join(written.replace('\\', "/")).clean().into()
}

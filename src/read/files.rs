//! Reading a file safely, and saying why that failed.

use std::ffi::OsStr;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use path_clean::PathClean;
use xxhash_rust::xxh3::xxh3_64;

use super::dependency::Stamp;
use super::limits;
use super::storage::{EntryKind, Storage};
use crate::problem::{Code, Problem, Source};

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|wanted| found.eq_ignore_ascii_case(wanted)))
}

pub(super) fn read_bytes(storage: &dyn Storage, path: &Path) -> (io::Result<Vec<u8>>, Stamp) {
    let entry = storage.entry(path);
    let mut stamp = Stamp::of(entry.as_ref().ok().copied());
    let bytes = entry.and_then(|entry| match entry.kind {
        EntryKind::Folder => Err(io::Error::other("it is a folder")),
        EntryKind::Special => Err(io::Error::other("it is a device or a pipe, not a file")),
        EntryKind::File if entry.length > limits::FILE_BYTES => {
            Err(io::Error::other(format!("it is larger than {} MB", limits::FILE_BYTES >> 20)))
        }
        EntryKind::File => storage.read(path),
    });
    stamp.content = bytes.as_deref().ok().map(xxh3_64);
    (bytes, stamp)
}

pub(super) fn unreadable(storage: &dyn Storage, path: &Path, error: &io::Error) -> Problem {
    if !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) {
        return Problem::error(Code::BadFile, path, format!("cannot be read: {error}"));
    }
    let message = match in_other_case(storage, path) {
        Some(real) => {
            format!("{} does not exist, but {} does: letter case matters here", path.display(), real.display())
        }
        None => format!("{} does not exist", path.display()),
    };
    Problem::error(Code::MissingFile, path, message)
}

/// The file that Windows would have found.
fn in_other_case(storage: &dyn Storage, path: &Path) -> Option<PathBuf> {
    let folder = path.parent()?;
    let folder = if storage.entry(folder).is_ok() { folder.to_owned() } else { in_other_case(storage, folder)? };
    let lower = |name: &OsStr| name.to_string_lossy().to_lowercase();
    let wanted = lower(path.file_name()?);
    let mut paths = storage.children(&folder).ok()?.into_iter().map(|child| child.path);
    paths.find(|real| real.file_name().map(lower).as_ref() == Some(&wanted)).filter(|real| real != path)
}

pub(super) fn decode(path: Arc<Path>, bytes: &[u8]) -> Result<Arc<Source>, Problem> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    let source = Source::new(path, text.into_owned());
    if !malformed {
        return Ok(source);
    }
    let message = "this is not UTF-8 text: it is another kind of file, is cut short, or was saved in an old encoding";
    Err(Problem::error_in(Code::BadFile, &source, source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0), message))
}

/// The file that a path in a Tiled file names.
pub fn resolve(folder: &Path, written: &str) -> Arc<Path> {
    folder.join(written.replace('\\', "/")).clean().into()
}

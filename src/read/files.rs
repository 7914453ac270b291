//! Reading a file safely, and saying why that failed.

use std::borrow::Cow;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use encoding_rs::{Encoding, UTF_8};
use quick_xml::encoding::{DetectedEncoding, detect_encoding};
use quick_xml::events::Event;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::dependency::Stamp;
use super::limits;
use super::loader::lock;
use super::storage::{EntryKind, Storage};
use crate::problem::{Code, Problem, Source, file_name};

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

pub(super) fn unreadable(storage: &dyn Storage, spellings: &Spellings, path: &Path, error: &io::Error) -> Problem {
    if !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) {
        return Problem::error(Code::BadFile, path, format!("cannot be read: {error}"));
    }
    let message = match spellings.in_other_case(storage, path) {
        Some(real) => {
            format!("{} does not exist, but {} does: letter case matters here", path.display(), real.display())
        }
        None => format!("{} does not exist", path.display()),
    };
    Problem::error(Code::MissingFile, path, message)
}

/// What some folders hold, by lower-case name. When a folder of art is renamed, thousands of files are missed in it.
#[derive(Default)]
pub(super) struct Spellings(Mutex<FxHashMap<PathBuf, FxHashMap<String, PathBuf>>>);

impl Spellings {
    /// The file that Windows would have found.
    fn in_other_case(&self, storage: &dyn Storage, path: &Path) -> Option<PathBuf> {
        let folder = path.parent()?;
        let folder =
            if storage.entry(folder).is_ok() { folder.to_owned() } else { self.in_other_case(storage, folder)? };
        let mut folders = lock(&self.0);
        let spellings = folders.entry(folder).or_insert_with_key(|folder| {
            let children = storage.children(folder).unwrap_or_default();
            children.into_iter().map(|child| (file_name(&child.path).to_lowercase(), child.path)).collect()
        });
        spellings.get(&file_name(path).to_lowercase()).filter(|real| *real != path).cloned()
    }

    pub fn forget(&self) {
        lock(&self.0).clear();
    }
}

pub(super) fn decode(path: Arc<Path>, bytes: Vec<u8>) -> Result<Arc<Source>, Problem> {
    let (text, encoding, malformed) = decode_text(&bytes);
    let text = match text {
        // A large map is not worth copying.
        Cow::Borrowed(text) if text.len() == bytes.len() => String::from_utf8(bytes).unwrap_or_default(),
        text => text.into_owned(),
    };
    let source = Source::new(path, text);
    if !malformed {
        return Ok(source);
    }
    let causes = "it is another kind of file, is cut short, or was saved in an encoding that it does not declare";
    let message = format!("this is not {} text: {causes}", encoding.name());
    Err(Problem::error_in(Code::BadFile, &source, source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0), message))
}

/// The text, its encoding, and whether some of the bytes are not in that encoding.
pub(super) fn decode_text(bytes: &[u8]) -> (Cow<'_, str>, &'static Encoding, bool) {
    declared_encoding(bytes).unwrap_or(UTF_8).decode(bytes)
}

fn declared_encoding(xml: &[u8]) -> Option<&'static Encoding> {
    match detect_encoding(xml)? {
        DetectedEncoding::AsciiCompatible => match quick_xml::Reader::from_reader(xml).read_event() {
            // A declaration that reads as ASCII is not in UTF-16, whatever .NET has written in it.
            Ok(Event::Decl(declaration)) => declaration.encoder().map(Encoding::output_encoding),
            _ => None,
        },
        other => Some(other.encoding()),
    }
}

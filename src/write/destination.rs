//! Whether an export may be written where a person asked.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use super::atomic::{Upkeep, write_as};
use crate::problem::{Code, Problem, file_name};
use crate::read::has_extension;
use crate::snapshot::Snapshot;

/// The keyword and the text that mark a PNG file as an export.
pub const MADE_BY: (&str, &str) = ("Software", "Tilescope");

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OutputKind {
    Png,
    Gif,
    Replay,
}

impl OutputKind {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Gif => "gif",
            Self::Replay => "json",
        }
    }
}

#[derive(Debug)]
pub enum Refusal {
    WrongExtension(OutputKind),
    UsedByTheMap,
    /// A folder, a device or a pipe.
    NotAFile,
    OtherKindOfFile,
    /// A file could not be read, so the files that it names are not known.
    MayBeUsed {
        unread: Problem,
    },
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::WrongExtension(kind) => {
                let extension = kind.extension();
                write!(formatter, "the output is {}, so its name must end in .{extension}", extension.to_uppercase())
            }
            Self::UsedByTheMap => write!(formatter, "the map itself uses this file, so it is left alone"),
            Self::NotAFile => write!(formatter, "this is not a regular file"),
            Self::OtherKindOfFile => write!(formatter, "this is another kind of file, so it is left alone"),
            Self::MayBeUsed { unread } => write!(
                formatter,
                "the map may use this file, so it is left alone until all of the map can be read ({unread})"
            ),
        }
    }
}

/// A path that an export of a snapshot may be written to.
#[derive(Debug)]
pub struct Destination {
    path: PathBuf,
    kind: OutputKind,
}

impl Destination {
    pub fn new(path: &Path, kind: OutputKind, snapshot: &Snapshot) -> Result<Self, Refusal> {
        let real = real_path(path);
        if is_used(&real, snapshot) {
            return Err(Refusal::UsedByTheMap);
        }
        if real.is_file() {
            check_replacing(&real, kind, snapshot)?;
        } else if real.exists() {
            return Err(Refusal::NotAFile);
        }
        if !has_extension(path, &[kind.extension()]) {
            return Err(Refusal::WrongExtension(kind));
        }
        Ok(Self { path: path.to_owned(), kind })
    }

    pub fn write(&self, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
        let upkeep = if matches!(self.kind, OutputKind::Replay) { Upkeep::Precious } else { Upkeep::Remakeable };
        write_as(&self.path, upkeep, write)
    }
}

/// With links followed, even if the file is yet to be made.
fn real_path(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let in_real_folder = || Some(dunce::canonicalize(path.parent()?).ok()?.join(path.file_name()?));
    dunce::canonicalize(&path).ok().or_else(in_real_folder).unwrap_or(path)
}

fn is_used(real: &Path, snapshot: &Snapshot) -> bool {
    let mut files = snapshot.trace.dependencies.keys().filter(|dependency| dependency.listing.is_none());
    // Following links is slow, and few files are of the same length.
    let length_of = |path: &Path| fs::metadata(path).ok().map(|metadata| metadata.len());
    let length = length_of(real);
    files.any(|file| length_of(&file.path) == length && real_path(&file.path) == real)
}

fn check_replacing(file: &Path, kind: OutputKind, snapshot: &Snapshot) -> Result<(), Refusal> {
    if !has_extension(file, &[kind.extension()]) {
        return Err(Refusal::OtherKindOfFile);
    }
    if fs::metadata(file).is_ok_and(|metadata| metadata.len() == 0) {
        return Ok(());
    }
    if kind == OutputKind::Replay {
        return is_replay(file).ok_or(Refusal::OtherKindOfFile);
    }
    // An earlier export may be replaced even so, unless the file at fault names it.
    let is_export = is_exported_png(file);
    let name = file_name(file);
    let names_it = |problem: &Problem| problem.spot.as_ref().is_some_and(|(source, _)| source.text.contains(&name));
    let is_unread = |problem: &&Problem| {
        problem.is_error() && matches!(problem.code, Code::BadFile | Code::MissingFile | Code::InternalError)
    };
    match snapshot.trace.problems.iter().filter(is_unread).find(|problem| !is_export || names_it(problem)) {
        Some(problem) => Err(Refusal::MayBeUsed { unread: problem.clone() }),
        None => Ok(()),
    }
}

fn is_replay(file: &Path) -> bool {
    crate::play::Replay::read(&crate::snapshot::new_loader(), file).is_ok()
}

fn is_exported_png(file: &Path) -> bool {
    let Ok(file) = File::open(file) else { return false };
    let Ok(png) = png::Decoder::new(BufReader::new(file)).read_info() else { return false };
    png.info().uncompressed_latin1_text.iter().any(|chunk| (&*chunk.keyword, &*chunk.text) == MADE_BY)
}

//! Something a designer should hear of, and where it is.

use std::fmt;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use glam::IVec2;

pub use crate::code::Code;

/// A text file as it was read.
pub struct Source {
    pub path: Arc<Path>,
    pub text: String,
    line_ends: OnceLock<Vec<usize>>,
}

impl Source {
    pub fn new(path: impl Into<Arc<Path>>, text: String) -> Arc<Self> {
        Arc::new(Self { path: path.into(), text, line_ends: OnceLock::new() })
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    pub fn is_xml(&self) -> bool {
        self.text.trim_start().starts_with('<')
    }

    /// The line that holds a byte offset, counted from 1, and that line's range of bytes.
    pub fn line_at(&self, offset: usize) -> (usize, std::ops::Range<usize>) {
        let ends = self.line_ends.get_or_init(|| memchr::memchr_iter(b'\n', self.text.as_bytes()).collect());
        let line = ends.partition_point(|&end| end < offset);
        let start = line.checked_sub(1).map_or(0, |previous| ends[previous] + 1);
        (line + 1, start..ends.get(line).copied().unwrap_or(self.text.len()))
    }
}

impl Default for Source {
    fn default() -> Self {
        Self { path: Path::new("").into(), text: String::new(), line_ends: OnceLock::new() }
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.path.fmt(formatter)
    }
}

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::IntoStaticStr,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

impl Severity {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// Boxed, so that a `Result` that carries one stays small.
#[derive(Debug, Clone)]
pub struct Problem(Box<Details>);

#[derive(Debug, Clone)]
pub struct Details {
    pub code: Code,
    pub severity: Severity,
    /// What is wrong, and what comes of it.
    pub message: String,
    /// How to mend it.
    pub help: Option<String>,
    pub file: Arc<Path>,
    /// The file's text and a byte offset in it.
    pub spot: Option<(Arc<Source>, usize)>,
    /// The map that `layer`, `object`, `cell` and `gid` belong to.
    pub map: Option<Arc<Path>>,
    /// Its name, for people. Two layers may share one, so find it by `layer_id` if it has that.
    pub layer: Option<String>,
    pub layer_id: Option<u32>,
    pub object: Option<u32>,
    pub cell: Option<IVec2>,
    pub gid: Option<u32>,
    /// How many places have this same problem; the location is the first.
    pub count: usize,
    /// The file could not be read, and its last good version is being shown.
    pub stale: bool,
    /// It is from before the last save, and the search that would confirm it is still running.
    pub outdated: bool,
    pub evidence: Option<Evidence>,
}

/// The run that shows a problem, by its index in the answer of the search for routes.
#[derive(Debug, Clone, Copy)]
pub enum Evidence {
    Route(usize),
    Trap(usize),
}

impl std::ops::Deref for Problem {
    type Target = Details;
    fn deref(&self) -> &Details {
        &self.0
    }
}

impl std::ops::DerefMut for Problem {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

impl Problem {
    pub fn new(severity: Severity, code: Code, file: impl Into<Arc<Path>>, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            code,
            severity,
            message: message.into(),
            help: None,
            file: file.into(),
            spot: None,
            map: None,
            layer: None,
            layer_id: None,
            object: None,
            cell: None,
            gid: None,
            count: 1,
            stale: false,
            outdated: false,
            evidence: None,
        }))
    }

    pub fn error(code: Code, file: impl Into<Arc<Path>>, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, code, file, message)
    }

    /// An error at a byte offset of a file.
    pub fn error_in(code: Code, source: &Arc<Source>, offset: usize, message: impl Into<String>) -> Self {
        Self::error(code, source.path.clone(), message).at(source, offset)
    }

    pub fn at(mut self, source: &Arc<Source>, offset: usize) -> Self {
        self.point_at(source, offset);
        self
    }

    pub fn point_at(&mut self, source: &Arc<Source>, offset: usize) {
        self.file = source.path.clone();
        self.spot = Some((source.clone(), source.text.floor_char_boundary(offset)));
    }

    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Both counted from 1; the column counts characters.
    pub fn line_and_column(&self) -> Option<(usize, usize)> {
        let (source, offset) = self.spot.as_ref()?;
        let (line, bytes) = source.line_at(*offset);
        Some((line, source.text[bytes.start..*offset].chars().count() + 1))
    }

    /// Where it is in the map, and how often it repeats, in words.
    pub fn whereabouts(&self) -> String {
        let parts = [
            self.layer.as_ref().map(|layer| format!("layer {layer}")),
            self.object.map(|id| format!("object {id}")),
            self.cell.map(|cell| format!("cell {}, {}", cell.x, cell.y)),
            if self.object.is_none() { self.gid.map(|gid| format!("gid {gid}")) } else { None },
            (self.count > 1).then(|| format!("the first of {}", self.count)),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }

    /// `name:line:column`, with the file's name alone.
    pub fn short_location(&self) -> String {
        let name = file_name(&self.file);
        self.line_and_column().map_or_else(|| name.clone(), |(line, column)| format!("{name}:{line}:{column}"))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}: {}", self.short_location(), self.message)
    }
}

pub fn count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// The candidate that a mistyped name most likely stands for.
pub fn likely_name<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.trim().to_lowercase();
    let scored = candidates.into_iter().map(|name| (strsim::osa_distance(&typed, &name.to_lowercase()), name));
    scored.filter(|(distance, name)| *distance <= name.len().div_ceil(4)).min().map(|(_, name)| name)
}

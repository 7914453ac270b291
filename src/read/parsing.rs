//! A file being turned into values: where its paths lead, and its numbers, each reported if it is none.

use std::path::Path;
use std::sync::Arc;

use glam::DVec2;

use super::limits;
use super::loader::Reader;
use super::node::{self, Field, Item, Node};
use super::paths::resolve;
use crate::map::Gid;
use crate::problem::{Code, Problem, Severity, Source};

#[derive(Clone, Copy)]
pub struct File<'a> {
    pub reader: &'a Reader<'a>,
    pub source: &'a Arc<Source>,
    /// The folder that its paths start from, as it was reached.
    folder: &'a Path,
    /// Where that is with links followed, if that is somewhere else.
    real_folder: Option<&'a Path>,
}

impl Reader<'_> {
    /// Parses a JSON or XML file and hands its tree to `build`.
    pub(super) fn parse<T>(
        &self,
        path: &Arc<Path>,
        build: impl FnOnce(File, &Node) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        self.parse_as(path, path, build)
    }

    /// The same for a file that was reached as `given`, through links.
    pub(super) fn parse_as<T>(
        &self,
        path: &Arc<Path>,
        given: &Path,
        build: impl FnOnce(File, &Node) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let source = self.text(path)?;
        let reached = self.loader.side_file_of(path).map_or(given, |side_file| side_file);
        let folder = reached.parent().unwrap_or(reached);
        let real = self.storage().real_path(reached).ok();
        let real_folder = real.as_deref().and_then(Path::parent).filter(|real_folder| *real_folder != folder);
        let known = self.loader.take_batches(path).in_folder(folder);
        node::with_tree(&source, &known, |root| {
            build(File { reader: self, source: &source, folder, real_folder }, root)
        })
    }
}

impl<'a> File<'a> {
    /// The same file, with what is found in it told to another reader.
    pub fn read_by(self, reader: &'a Reader<'a>) -> Self {
        Self { reader, ..self }
    }

    pub fn folder(&self) -> &Path {
        self.folder
    }

    /// Like Tiled, it starts from the folder as given. A map made at the far end of a link opens too.
    pub fn resolve(&self, written: &str) -> Arc<Path> {
        let as_given = resolve(self.folder, written);
        let Some(real_folder) = self.real_folder else { return as_given };
        if self.reader.entry(&as_given).is_some() {
            return as_given;
        }
        let beyond_link = resolve(real_folder, written);
        if self.reader.entry(&beyond_link).is_some() { beyond_link } else { as_given }
    }

    pub fn fault(&self, at: usize, message: impl Into<String>) -> Problem {
        Problem::error_in(Code::BadFile, self.source, at, message)
    }

    pub fn warning(&self, at: usize, message: impl Into<String>) -> Problem {
        Problem::new(Severity::Warning, Code::BadFile, self.source.path.clone(), message).at(self.source, at)
    }

    /// None if it is left out or blank, and also if it is reported as not being what is `wanted`.
    fn read<T>(&self, node: &Node, key: &str, wanted: &str, read: impl FnOnce(&Item) -> Option<T>) -> Option<T> {
        let field = node.field(key).filter(|field| !field.value.is_blank())?;
        let value = read(&field.value);
        if value.is_none() {
            self.report_unreadable(field, wanted);
        }
        value
    }

    #[cold]
    fn report_unreadable(&self, field: &Field, wanted: &str) {
        let found = field.value.excerpt();
        let message = format!("`{}` is `{found}`, which is not {wanted}, so it is left out", field.key);
        self.reader.report(self.fault(field.at, message).with_help(how_to_mend(&found, wanted)));
    }

    pub fn number(&self, node: &Node, key: &str) -> Option<f64> {
        let number = self.read(node, key, "a number", |item| item.number())?;
        Some(number.clamp(-limits::COORDINATE, limits::COORDINATE))
    }

    pub fn pair(&self, node: &Node, x: &str, y: &str, default: f64) -> DVec2 {
        DVec2::new(self.number(node, x).unwrap_or(default), self.number(node, y).unwrap_or(default))
    }

    /// An id or a duration; 0 if there is none.
    pub fn unsigned(&self, node: &Node, key: &str) -> u32 {
        let in_range = |item: &Item| item.number().filter(|number| (0.0..=u32::MAX.into()).contains(number));
        self.read(node, key, "a number from 0 to 4294967295", in_range).unwrap_or(0.0) as u32
    }

    pub fn gid(&self, node: &Node) -> Gid {
        self.read(node, "gid", "a gid", |item| Gid::from_number(item.number()?)).unwrap_or_default()
    }

    pub fn flag(&self, node: &Node, key: &str) -> Option<bool> {
        self.read(node, key, "true or false", |item| item.flag())
    }

    pub fn is(&self, node: &Node, key: &str) -> bool {
        self.flag(node, key) == Some(true)
    }
}

pub fn how_to_mend(found: &str, wanted: &str) -> String {
    let with_point = found.replace(',', ".");
    if found.contains(',') && with_point.parse::<f64>().is_ok() {
        format!("Tiled takes a point for decimals, and no comma: write {with_point} if that is what was meant.")
    } else {
        format!("Write {wanted} there, or mend the tool that wrote this file.")
    }
}

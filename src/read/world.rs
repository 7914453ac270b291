//! What one path opens as: a map, a tileset, or a world of maps.

use std::hash::BuildHasher;
use std::path::Path;
use std::sync::Arc;

use glam::DVec2;
use path_clean::PathClean;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use super::dependency::Listing;
use super::files::has_extension;
use super::loader::Reader;
use super::node::Node;
use super::parsing::File;
use crate::map::Map;
use crate::problem::{Problem, file_name};

#[derive(Debug, Clone)]
pub struct Document {
    pub kind: DocumentKind,
    /// In drawing order. Only a world has more or fewer than one.
    pub maps: Vec<PlacedMap>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DocumentKind {
    Map,
    Tileset,
    World,
}

#[derive(Debug, Clone)]
pub struct PlacedMap {
    pub map: Arc<Map>,
    pub position: DVec2,
}

/// How a map or world was come to, which bears on what it reads as.
#[derive(Hash)]
pub(super) struct Approach<'a> {
    pub real: Arc<Path>,
    /// With its links still in it. Tiled starts a file's paths from here.
    pub given: Arc<Path>,
    /// The project that was opened, and lists it.
    pub project: Option<&'a Arc<Path>>,
}

impl Approach<'_> {
    pub fn variant(&self) -> u64 {
        FxBuildHasher.hash_one(self)
    }
}

/// Where a world puts a map, and the byte offset at which it says so.
struct Placing {
    path: Arc<Path>,
    position: DVec2,
    at: usize,
}

impl Reader<'_> {
    /// The file behind a path that a person gave, with links followed.
    pub fn real_path(&self, path: &Path) -> Arc<Path> {
        let given: Arc<Path> = std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).into();
        let real = self.storage().real_path(&given).map_or_else(|_| given.clone(), Arc::from);
        if real != given {
            // A link may be pointed elsewhere.
            self.entry(&given);
        }
        real
    }

    pub(super) fn approach<'a>(&self, path: &Path, project: Option<&'a Arc<Path>>) -> Approach<'a> {
        let real = self.real_path(path);
        let given = std::path::absolute(path).map(|given| given.clean());
        // Tidying `link/..` away would lead to another file.
        let given = given.ok().filter(|given| **given != *real && self.real_path(given) == real);
        Approach { given: given.map_or_else(|| real.clone(), Arc::from), real, project }
    }

    /// `path` is as a person gave it. Its maps take their classes from `project`, or else from the nearest one.
    pub fn document(&self, path: &Path, project: Option<&Arc<Path>>) -> Result<Document, Problem> {
        let approach = self.approach(path, project);
        if has_extension(&approach.real, &["world"]) {
            let maps = self.memo(&approach.real, approach.variant(), |reader| {
                reader.parse_as(&approach.real, &approach.given, |file, root| world(file, root, project))
            })?;
            return Ok(Document { kind: DocumentKind::World, maps: maps.to_vec() });
        }
        let map = self.map_or_tileset(&approach)?;
        let kind = if map.shows_tileset { DocumentKind::Tileset } else { DocumentKind::Map };
        Ok(Document { kind, maps: vec![PlacedMap { map, position: DVec2::ZERO }] })
    }
}

fn world(file: File, root: &Node, project: Option<&Arc<Path>>) -> Result<Vec<PlacedMap>, Problem> {
    if !root.has("maps") && !root.has("patterns") {
        root.expect_kind(file.source, "world")?;
    }
    let listed = root.children("maps").map(|node| Placing {
        path: file.resolve(node.text("fileName")),
        position: file.pair(node, "x", "y", 0.0).trunc(),
        at: node.offset_of("fileName"),
    });
    let mut placings: Vec<_> = listed.collect();
    for pattern in root.children("patterns") {
        match matches_of(file, pattern) {
            Ok(matches) => placings.extend(matches),
            Err(cause) => {
                let message = format!("this pattern is left out, since {cause}");
                file.reader.report(file.warning(pattern.offset_of("regexp"), message));
            }
        }
    }
    let read = placings.into_par_iter().filter_map(|Placing { path, position, at }| {
        let map = file.reader.map_in(project, &path);
        let map = map.map_err(|problem| file.reader.report_named(problem, file.source, at)).ok()?;
        Some(PlacedMap { map, position })
    });
    Ok(read.collect())
}

fn matches_of(file: File, pattern: &Node) -> Result<Vec<Placing>, String> {
    let expression = fancy_regex::RegexBuilder::new(pattern.text("regexp")).backtrack_limit(100_000).build();
    let expression = expression.map_err(|error| format!("it is no regular expression: {error}"))?;
    if expression.captures_len() != 3 {
        return Err("it must capture two numbers, for x and y".to_owned());
    }
    let multiplier = file.pair(pattern, "multiplierX", "multiplierY", 1.0);
    let offset = file.pair(pattern, "offsetX", "offsetY", 0.0);
    let mut placings = Vec::new();
    for path in file.reader.list(file.source.folder(), Listing::Maps) {
        let name = file_name(&path);
        let found = expression.captures(name.as_str()).map_err(|error| format!("it fails on {name}: {error}"))?;
        let Some(found) = found else { continue };
        let number = |group| found.get(group).and_then(|text| text.as_str().parse::<i32>().ok()).unwrap_or(0);
        let position = DVec2::new(number(1).into(), number(2).into()) * multiplier + offset;
        placings.push(Placing { path: file.resolve(&name), position, at: pattern.offset_of("regexp") });
    }
    Ok(placings)
}

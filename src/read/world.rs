//! What one path opens as: a map, a tileset, or a world of maps.

use std::path::Path;
use std::sync::Arc;

use glam::DVec2;
use rayon::prelude::*;

use super::dependency::Listing;
use super::files::has_extension;
use super::loader::{File, Reader};
use super::node::Node;
use crate::map::Map;
use crate::problem::{Problem, file_name};

#[derive(Debug, Clone)]
pub struct Document {
    pub path: Arc<Path>,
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

impl Reader<'_> {
    /// The file behind a path that a person gave. Links are followed, since a map's own paths start from where it is.
    pub fn real_path(&self, path: &Path) -> Arc<Path> {
        let given: Arc<Path> = std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).into();
        let real = self.storage().real_path(&given).map_or_else(|_| given.clone(), Arc::from);
        if real != given && !self.is_folder(&real) {
            self.exists(&given);
        }
        real
    }

    pub fn document(&self, path: &Arc<Path>) -> Result<Document, Problem> {
        if has_extension(path, &["world"]) {
            let maps = self.memo(path, 0, |reader| reader.parse(path, world))?;
            return Ok(Document { path: path.clone(), kind: DocumentKind::World, maps: maps.to_vec() });
        }
        let map = self.map_or_tileset(path)?;
        let kind = if map.shows_tileset { DocumentKind::Tileset } else { DocumentKind::Map };
        Ok(Document { path: path.clone(), kind, maps: vec![PlacedMap { map, position: DVec2::ZERO }] })
    }
}

fn world(file: File, root: &Node) -> Result<Vec<PlacedMap>, Problem> {
    if !root.has("maps") && !root.has("patterns") {
        root.expect_kind(file.source, "world")?;
    }
    let listed = root.children("maps");
    let mut places: Vec<_> = listed
        .map(|node| (file.resolve(node.text("fileName")), node.pair("x", "y", 0.0).trunc(), node.offset_of("fileName")))
        .collect();
    for node in root.children("patterns") {
        let at = node.offset_of("regexp");
        let pattern = regex_lite::Regex::new(node.text("regexp"))
            .map_err(|error| file.fault(at, format!("bad pattern: {error}")))?;
        if pattern.captures_len() != 3 {
            return Err(file.fault(at, "a pattern must capture two numbers, for x and y"));
        }
        for path in file.reader.list(file.source.folder(), Listing::Maps) {
            let name = file_name(&path);
            let Some(found) = pattern.captures(&name) else { continue };
            let index = [1, 2]
                .map(|group| found.get(group).and_then(|text| text.as_str().parse::<i32>().ok()).unwrap_or(0).into());
            let position = DVec2::from(index) * node.pair("multiplierX", "multiplierY", 1.0)
                + node.pair("offsetX", "offsetY", 0.0);
            places.push((path.into(), position, at));
        }
    }
    let read = places.into_par_iter().filter_map(|(path, position, at)| {
        let map = file.reader.map(&path).map_err(|problem| file.reader.report_named(problem, file.source, at));
        Some(PlacedMap { map: map.ok()?, position })
    });
    Ok(read.collect())
}

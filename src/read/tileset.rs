use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::path::Path;
use std::sync::Arc;

use glam::{DVec2, IVec2};
use rayon::prelude::*;
use xxhash_rust::xxh3::Xxh3DefaultBuilder;

use super::image::{Wanted, image_ref};
use super::loader::Reader;
use super::node::{Item, Node};
use super::object_list::ObjectList;
use super::parsing::File;
use super::terrain_sets::terrain_sets;
use super::{limits, property};
use crate::map::{Frame, Gid, IRect, Properties, Tile, Tileset, TilesetUse};
use crate::problem::{Problem, Source, file_name};

impl Reader<'_> {
    fn tileset(&self, path: &Arc<Path>) -> Result<Arc<Tileset>, Problem> {
        self.memo(path, 0, |reader| {
            reader.parse(path, |file, root| {
                root.expect_kind(file.source, "tileset").and_then(|()| tileset(file, root, false))
            })
        })
    }
}

/// A map's or template's tileset, embedded or named. If a named one fails, placeholders stand in.
pub fn tileset_use(file: File, node: &Node, placeholder_size: IVec2) -> Result<TilesetUse, Problem> {
    let at = node.offset_of("source");
    let tileset = match node.text("source") {
        "" => Arc::new(tileset(file, node, true)?),
        written => {
            let path = file.resolve(written);
            file.reader.tileset(&path).unwrap_or_else(|problem| {
                file.reader.report_named(problem, file.source, at);
                let (name, source) = (file_name(&path), Source::new(path, String::new()));
                let (tile_size, largest) = (placeholder_size, placeholder_size);
                Arc::new(Tileset { source, name, missing: true, tile_size, largest, ..Tileset::default() })
            })
        }
    };
    Ok(TilesetUse { first_gid: file.unsigned(node, "firstgid").clamp(1, Gid::MAX_ID), tileset, at })
}

pub fn tileset(file: File, node: &Node, embedded: bool) -> Result<Tileset, Problem> {
    let size = |key: &str, least: i64| node.whole(file.source, key, least..=limits::TILE_SIDE);
    let listed = node.children("tiles").map(|tile| (file.unsigned(tile, "id"), tile));
    let entries: Vec<_> = listed.chain(keyed_by_id(node, "tiles")).filter(|(id, _)| *id < Gid::MAX_ID).collect();
    let (sheet, tiles) = rayon::join(
        || image_ref(file, node, Wanted::Pixels(node.color("transparentcolor"))),
        || tiles(file, node, &entries),
    );
    let least = i64::from(sheet.is_some());
    let tile_size = IVec2::new(size("tilewidth", least)?, size("tileheight", least)?);
    let sizes = tiles.values().filter_map(|tile| Some(tile.image.as_ref()?.1.size()));
    Ok(Tileset {
        source: file.source.clone(),
        at: node.at,
        embedded,
        content_hash: embedded.then(|| Xxh3DefaultBuilder.hash_one(node)),
        missing: false,
        name: node.text("name").to_owned(),
        class: node.text("class").to_owned(),
        tile_size,
        margin: size("margin", 0)?,
        spacing: size("spacing", 0)?,
        offset: node.child("tileoffset").map_or(DVec2::ZERO, |offset| file.pair(offset, "x", "y", 0.0).trunc()),
        alignment: alignment(node.text("objectalignment")),
        fits_grid: node.text("tilerendersize") == "grid",
        keeps_aspect: node.text("fillmode") == "preserve-aspect-fit",
        largest: sizes.fold(tile_size, IVec2::max),
        sheet,
        tiles,
        terrain_sets: terrain_sets(file, node, &entries),
        properties: property::properties(file, node),
    })
}

fn alignment(name: &str) -> Option<DVec2> {
    let names = ["topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"];
    names.iter().position(|known| *known == name).map(|index| DVec2::new((index % 3) as f64, (index / 3) as f64) / 2.0)
}

fn tiles(file: File, tileset: &Node, entries: &[(u32, &Node)]) -> BTreeMap<u32, Tile> {
    let mut tiles: BTreeMap<_, _> = entries.par_iter().map(|&(id, node)| (id, tile(file, node))).collect();
    for (id, values) in keyed_by_id(tileset, "tileproperties").filter(|(id, _)| *id < Gid::MAX_ID) {
        let kinds = tileset.child("tilepropertytypes").and_then(|kinds| kinds.child(&id.to_string()));
        tiles.entry(id).or_insert_with(|| Tile { at: values.at, ..Tile::default() }).properties =
            property::keyed(file, values, kinds);
    }
    tiles
}

/// The form of JSON before 1.2.
fn keyed_by_id<'a>(tileset: &'a Node<'a>, key: &str) -> impl Iterator<Item = (u32, &'a Node<'a>)> {
    let fields = tileset.child(key).into_iter().flat_map(|node| &node.fields);
    fields.filter_map(|field| Some((field.key.parse().ok()?, Item::node(&field.value)?)))
}

fn tile(file: File, node: &Node) -> Tile {
    let image = image_ref(file, node, Wanted::Pixels(None)).map(|image| {
        let (whole, size) = (IRect::at(IVec2::ZERO, image.size), file.pair(node, "width", "height", 0.0).as_ivec2());
        let part = IRect::at(file.pair(node, "x", "y", 0.0).as_ivec2(), size).intersection(whole);
        (image, if part.is_empty() { whole } else { part })
    });
    let group = node.child("objectgroup");
    let mut shapes = Vec::new();
    match group.map(|group| ObjectList::of(file, group)) {
        Some(Ok(listed)) => listed.add_to(&mut shapes, 0),
        Some(Err(problem)) => file.reader.report(problem),
        None => {}
    }
    let mut properties = property::properties(file, node);
    // Tiled has no way to show the properties of a tile's shapes as a group, so it moves them to the tile.
    for moved in group.map_or_default(|group| property::properties(file, group)).0 {
        if properties.get(&moved.name).is_none() {
            properties.0.push(moved);
        }
    }
    let frame = |frame: &Node| Frame { tile: file.unsigned(frame, "tileid"), ms: file.unsigned(frame, "duration") };
    let mut frames: Vec<_> = node.children("animation").map(frame).collect();
    if frames.is_empty() && file.source.is_xml() {
        frames = frames_in_properties(&properties);
    }
    Tile { class: node.class().to_owned(), image, properties, shapes, frames, at: node.offset_of("id") }
}

/// The Mana World's way to animate a tile, which Tiled reads in XML. Its delays are in hundredths of a second.
fn frames_in_properties(properties: &Properties) -> Vec<Frame> {
    let number = |name: String| Some(properties.get(&name)?.value.as_number().unwrap_or(0.0) as u32);
    let frame = |index: usize| {
        let tile = number(format!("animation-frame{index}"))?;
        let delay = number(format!("animation-delay{index}"))?;
        Some(Frame { tile, ms: delay.saturating_mul(10) })
    };
    (0..properties.0.len()).map_while(frame).collect()
}

//! What differs in the tilesets: their own values, their tiles' entries, and their pixels.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::IVec2;

use super::edit::Edits;
use super::{Both, Change, ChangeKind, Changed, Datum, Field, Side, Versions, images, objects};
use crate::map::{Frame, Object, Shape, Tile, TileRef, Tileset};

pub(super) fn changes(versions: &Versions) -> Vec<Change> {
    let at = |side: Side, index: usize| &versions.maps[side].tilesets[index].tileset;
    let numbering = &versions.numbering;
    let mut changes = Vec::new();
    for side in Side::BOTH {
        for index in numbering.tilesets.unpaired(side).filter(|&index| numbering.first_mentions[side][index] == index) {
            let subject = Changed::Tileset { name: at(side, index).name.clone(), index: Both::only(side, index) };
            changes.push(Change::new(ChangeKind::only_on(side), subject));
        }
    }
    for pair in numbering.tilesets.pairs() {
        let tilesets = Both::from_fn(|side| at(side, pair[side]));
        if Arc::ptr_eq(tilesets.old, tilesets.new) {
            continue;
        }
        let name = || tilesets.new.name.clone();
        let whole = || Changed::Tileset { name: name(), index: pair.map(Some) };
        // Nothing more is known of one that could not be read.
        if tilesets.old.missing || tilesets.new.missing {
            let mut edits = Edits::default();
            edits.compare(Field::Readable, tilesets.map(|set| !set.missing));
            changes.extend(Change::edited(edits, whole));
            continue;
        }
        let own = own_edits(tilesets.map(Arc::as_ref), !versions.maps.new.shows_tileset);
        changes.extend(Change::edited(own, whole));
        changes.extend(tile_changes(tilesets, pair.new));
        let tiles = redrawn(tilesets);
        if !tiles.is_empty() {
            let subject = Changed::Art { tileset: name(), tiles, tileset_index: pair.new };
            changes.push(Change::new(ChangeKind::Changed, subject));
        }
    }
    changes
}

fn own_edits(tilesets: Both<&Tileset>, is_named_by_map: bool) -> Edits {
    let mut edits = Edits::default();
    // Moving a tileset out to a file gives it that file's name, and is no change.
    if tilesets.old.embedded == tilesets.new.embedded {
        edits.compare(Field::Name, tilesets.map(|set| &*set.name));
    }
    if !tilesets.old.embedded && !tilesets.new.embedded && is_named_by_map {
        edits.compare(Field::File, tilesets.map(|set| set.source.path.file_stem()?.to_str()));
    }
    edits.compare(Field::Class, tilesets.map(|set| &*set.class));
    // Tiled works out a collection's tile size from its images.
    if tilesets.new.sheet.is_some() {
        edits.compare(Field::TileSize, tilesets.map(|set| set.tile_size));
    }
    edits.compare(Field::Margin, tilesets.map(|set| set.margin));
    edits.compare(Field::Spacing, tilesets.map(|set| set.spacing));
    edits.compare(Field::Offset, tilesets.map(|set| set.offset));
    edits.compare(Field::Alignment, tilesets.map(|set| set.alignment));
    edits.compare(Field::FitsGrid, tilesets.map(|set| set.fits_grid));
    edits.compare(Field::KeepsAspect, tilesets.map(|set| set.keeps_aspect));
    images::compare_files(&mut edits, tilesets.map(|set| set.sheet.as_ref()));
    edits.compare_properties(tilesets.map(|set| &set.properties));
    edits
}

fn tile_changes(tilesets: Both<&Arc<Tileset>>, tileset_index: usize) -> Vec<Change> {
    let ids: BTreeSet<u32> = tilesets.old.tiles.keys().chain(tilesets.new.tiles.keys()).copied().collect();
    let plain = Tile::default();
    let change_of = |id: u32| {
        let subject = || Changed::Tile { tileset: tilesets.new.name.clone(), id, tileset_index };
        let tiles = tilesets.map(|set| set.tiles.get(&id));
        let has_image = |side: Side| tiles[side].is_some_and(|tile| tile.image.is_some());
        if let Some(side) = Side::BOTH.into_iter().find(|&side| has_image(side) && tiles[side.other()].is_none()) {
            return Some(Change::new(ChangeKind::only_on(side), subject()));
        }
        Change::edited(tile_edits(tiles.map(|tile| tile.unwrap_or(&plain))), subject)
    };
    ids.into_iter().filter_map(change_of).collect()
}

fn tile_edits(tiles: Both<&Tile>) -> Edits {
    let mut edits = Edits::default();
    edits.compare(Field::Class, tiles.map(|tile| &*tile.class));
    edits.compare_properties(tiles.map(|tile| &tile.properties));
    let Both { old, new } = tiles.map(|tile| &tile.shapes[..]);
    if old.len() != new.len() || old.iter().zip(new).any(|(old, new)| objects::shapes_differ(Both { old, new })) {
        edits.push(Field::Shapes, Both { old, new }.map(|shapes| listed(shapes, shape_words)));
    }
    if tiles.old.frames != tiles.new.frames {
        let frame_words = |frame: &Frame| format!("{} for {} ms", frame.tile, frame.ms);
        edits.push(Field::Animation, tiles.map(|tile| listed(&tile.frames, frame_words)));
    }
    images::compare_files(&mut edits, tiles.map(|tile| tile.image.as_ref().map(|(image, _)| image)));
    let part = |tile: &Tile| {
        let (_, rect) = tile.image.as_ref().filter(|(image, rect)| rect.size() != image.size)?;
        Some(Datum::Points([rect.min, rect.max].map(|corner: IVec2| corner.as_dvec2().to_array()).into()))
    };
    edits.compare(Field::ImageRect, tiles.map(part));
    edits
}

fn listed<T>(items: &[T], words: impl Fn(&T) -> String) -> Datum {
    if items.is_empty() {
        return Datum::Nothing;
    }
    Datum::Words(items.iter().map(words).collect::<Vec<_>>().join("; "))
}

fn shape_words(shape: &Object) -> String {
    let mut words = format!("{} at {}", shape.shape.name(), Datum::from(shape.position));
    match &shape.shape {
        Shape::Point => {}
        Shape::Polygon(points) | Shape::Polyline(points) => words += &format!(" through {}", Datum::from(&points[..])),
        _ => words += &format!(" of {}x{}", shape.size.x, shape.size.y),
    }
    if shape.rotation != 0.0 {
        words += &format!(", turned {}°", shape.rotation);
    }
    for name in [&shape.name, &shape.class].into_iter().filter(|name| !name.is_empty()) {
        words += &format!(", {name}");
    }
    for property in shape.properties.iter() {
        words += &format!(", {} = {}", property.name, property.value);
    }
    words
}

/// The tiles of both versions whose pixels differ.
fn redrawn(tilesets: Both<&Arc<Tileset>>) -> Vec<u32> {
    let tile = |id: u32| tilesets.map(|tileset| TileRef { tileset, id });
    let Some(sheets) = tilesets.map(|set| set.sheet.as_ref()).transpose() else {
        // A clip may show any part of a collection's image, so all of it counts.
        let images = |id: u32| tile(id).map(|tile| Some(tile.source()?.0)).transpose();
        return tilesets
            .new
            .tiles
            .keys()
            .copied()
            .filter(|&id| images(id).is_some_and(images::pixels_differ))
            .collect();
    };
    let cuts = tilesets.map(|set| (set.tile_size, set.margin, set.spacing));
    let is_read = sheets.old.image.is_some() && sheets.new.image.is_some();
    if !is_read || cuts.old == cuts.new && !images::pixels_differ(sheets) {
        return Vec::new();
    }
    let differs = |&id: &u32| tile(id).map(TileRef::sprite).transpose().is_some_and(images::sprites_differ);
    tilesets.new.ids().filter(differs).collect()
}

//! Faults of the map itself, whatever game it is for.

use rustc_hash::FxHashSet;

use super::findings::{Findings, Place, named, tile_named};
use crate::level::Role;
use crate::map::{Content, Gid, ImageRef, Shape, TileRef, Value};
use crate::problem::{Code, file_name};

pub fn check(findings: &mut Findings) {
    gids(findings);
    image_sizes(findings);
    ids(findings);
    objects(findings);
}

fn gids(findings: &mut Findings) {
    let map = findings.map;
    // A tileset or sheet that could not be read has been reported already.
    let unread =
        |tile: TileRef| tile.tileset.missing || tile.tileset.sheet.as_ref().is_some_and(|sheet| sheet.image.is_none());
    let cells = map.tile_layers().flat_map(|(layer, _, cells)| {
        cells
            .usage()
            .iter()
            .map(move |used| (used.gid, used.count, Place::Cell { layer, cell: used.first, gid: used.gid }))
    });
    let objects =
        map.objects.iter().filter(|object| object.is_tile()).map(|object| (object.gid, 1, Place::Object(object)));
    for (gid, count, place) in cells.chain(objects) {
        let message = match map.tile(gid) {
            Some(tile) if tile.exists() || unread(tile) => continue,
            Some(tile) => {
                format!("a tile is used that `{}` does not have, so a placeholder is drawn", tile.tileset.name)
            }
            None => "a gid is used that belongs to no tileset, so a placeholder is drawn".to_owned(),
        };
        findings
            .error(Code::UnknownGid, place, message)
            .times(count)
            .help("Paint over it, or restore the tile to its tileset.");
    }
    for (gid, tile) in map.listed_tiles().filter(|(_, tile)| !unread(*tile)) {
        if let Some(frame) = tile.frames().iter().find(|frame| !TileRef { id: frame.tile, ..tile }.exists()) {
            let message =
                format!("the animation of {} shows tile {}, which does not exist", tile_named(tile), frame.tile);
            let report = findings
                .warn(Code::FrameOutsideImage, Place::Tile(gid), message)
                .help("Remove that frame in the Tile Animation Editor.");
            report.written_at(&tile.tileset.source, tile.data().map_or(0, |data| data.at));
        }
    }
}

fn image_sizes(findings: &mut Findings) {
    for set in &findings.map.tilesets {
        let tiles = set.tileset.tiles.iter().filter_map(|(id, tile)| Some((*id, &tile.image.as_ref()?.0)));
        for (id, image) in set.tileset.sheet.iter().map(|sheet| (0, sheet)).chain(tiles) {
            let ImageRef { path: Some(path), image: Some(_), size, stated_size: Some(stated), at } = image else {
                continue;
            };
            if size == stated {
                continue;
            }
            let (tileset, name) = (&set.tileset, file_name(path));
            let columns = |width: i32| {
                (width - tileset.margin + tileset.spacing) / (tileset.tile_size.x + tileset.spacing).max(1)
            };
            let renumbers = tileset.sheet.is_some() && columns(size.x) != columns(stated.x);
            let effect = if renumbers {
                "its tiles are numbered differently now"
            } else {
                "a game that trusts the file cuts it wrongly"
            };
            let message = format!(
                "{name} is {}x{}, but `{}` says {}x{}: {effect}",
                size.x, size.y, tileset.name, stated.x, stated.y
            );
            let report = findings.warn(Code::StaleImageSize, Place::Tile(Gid(set.first_gid + id)), message);
            report.written_at(&tileset.source, *at).help("Open the tileset in Tiled and save it again.");
        }
    }
}

fn ids(findings: &mut Findings) {
    let map = findings.map;
    let (mut objects, mut layers) = (FxHashSet::default(), FxHashSet::default());
    for object in map.objects.iter().filter(|object| !objects.insert(object.id)) {
        let message = format!("two objects have the id {}, so a reference to it may find either", object.id);
        findings
            .warn(Code::DuplicateId, Place::Object(object), message)
            .help("Cut one and paste it back in Tiled; it gets a new id.");
    }
    for (index, layer) in map.layers.iter().enumerate().filter(|(_, layer)| layer.id != 0 && !layers.insert(layer.id)) {
        let message = format!("two layers have the id {}, so a reference to it may find either", layer.id);
        findings
            .warn(Code::DuplicateId, Place::Layer(index), message)
            .help("Duplicate one in Tiled and delete the original.");
    }
}

fn objects(findings: &mut Findings) {
    let (map, world) = (findings.map, findings.map.screen_bounds());
    for (object, actor) in map.objects.iter().zip(&findings.level.actors) {
        let layer = &map.layers[object.layer];
        let is_blank =
            object.name.is_empty() && object.class.is_empty() && map.object_properties(object).all().next().is_none();
        let needs_area = actor.collider.is_none()
            && !matches!(actor.role, Role::Scenery | Role::Player)
            && object.shape != Shape::Point;
        let is_empty = !object.is_tile()
            && !object.has_extent()
            && (object.template.is_some() || !object.is_instance)
            && !matches!(object.shape, Shape::Text(_));
        // A point that something refers to is a marker, however blank.
        let refers = |property: &crate::map::Property| property.value == Value::Object(object.id);
        if is_empty && needs_area {
            let message = format!("{} has no size, so nothing can touch it", named(object));
            findings.warn(Code::EmptyObject, Place::Object(object), message).help("Give it a width and a height.");
        } else if is_empty
            && is_blank
            && !map.objects.iter().take(2000).any(|other| other.properties.iter().any(refers))
        {
            let message = format!("{} has no size, name or properties; it may be a stray click", named(object));
            findings.warn(Code::EmptyObject, Place::Object(object), message).help("Delete it, or give it a name.");
        }
        let scrolls = layer.total.parallax != glam::DVec2::ONE || !matches!(layer.content, Content::Objects { .. });
        if !map.infinite && !scrolls && !object.bounds.moved(layer.total.offset).meets(world) {
            let message = format!("{} lies wholly outside the map", named(object));
            findings
                .warn(Code::OutsideMap, Place::Object(object), message)
                .help("Move it in, delete it, or resize the map.");
        }
    }
}

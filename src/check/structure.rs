//! Faults of the map itself, whatever game it is for.

use rustc_hash::FxHashSet;

use super::findings::{Findings, Place, named, rests_on_guess, tile_named};
use crate::level::Role;
use crate::map::{Gid, ImageRef, Map, Properties, Shape, TileRef, Value};
use crate::problem::{Code, file_name};

pub fn check(findings: &mut Findings) {
    gids(findings);
    image_sizes(findings);
    let referred_to = ids_referred_to(findings.map);
    ids(findings, &referred_to);
    empty_objects(findings, &referred_to);
    objects_outside(findings);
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
            // A sheet that has only gained or lost rows keeps its numbering, and most engines measure it.
            if !renumbers && !findings.is_strict() {
                continue;
            }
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

/// Ids matter only where something refers to one.
fn ids(findings: &mut Findings, referred_to: &FxHashSet<u32>) {
    let mut seen = FxHashSet::default();
    for object in findings.map.objects.iter().filter(|object| referred_to.contains(&object.id)) {
        if !seen.insert(object.id) {
            let message = format!("two objects have the id {}, so a reference to it may find either", object.id);
            findings
                .warn(Code::DuplicateId, Place::Object(object), message)
                .help("Cut one and paste it back in Tiled; it gets a new id.");
        }
    }
}

fn ids_referred_to(map: &Map) -> FxHashSet<u32> {
    fn collect(properties: &Properties, ids: &mut FxHashSet<u32>) {
        for property in properties.iter() {
            match &property.value {
                Value::Object(id) => _ = ids.insert(*id),
                Value::Class(members) | Value::List(members) => collect(members, ids),
                _ => {}
            }
        }
    }
    let mut ids = FxHashSet::default();
    let templates = map.objects.iter().filter_map(|object| Some(&object.template.as_ref()?.object));
    let of_objects = map.objects.iter().chain(templates).map(|object| &object.properties);
    let of_layers = map.layers.iter().map(|layer| &layer.properties);
    of_objects.chain(of_layers).chain([&map.properties]).for_each(|properties| collect(properties, &mut ids));
    ids
}

fn empty_objects(findings: &mut Findings, referred_to: &FxHashSet<u32>) {
    let map = findings.map;
    for (object, actor) in map.objects.iter().zip(&findings.level.actors) {
        let is_unread = object.is_instance && object.template.is_none();
        if object.is_tile() || object.has_extent() || is_unread || matches!(object.shape, Shape::Text(_)) {
            continue;
        }
        let is_point = object.shape == Shape::Point;
        let has_meaning = !matches!(actor.role, Role::Scenery | Role::Player);
        let is_blank =
            object.name.is_empty() && object.class.is_empty() && map.object_properties(object).all().next().is_none();
        // SunnyLand ignores points. Any other game may read them all by their layer.
        let is_marker =
            referred_to.contains(&object.id) || is_point && !findings.is_strict() || actor.collider.is_some();
        if has_meaning && actor.collider.is_none() && !is_point && !rests_on_guess(actor) {
            let message = format!("{} has no size, so nothing can touch it", named(object));
            findings.warn(Code::EmptyObject, Place::Object(object), message).help("Give it a width and a height.");
        } else if is_blank && !is_marker {
            let message = format!("{} has no size, name or properties; it may be a stray click", named(object));
            findings.warn(Code::EmptyObject, Place::Object(object), message).help("Delete it, or give it a name.");
        }
    }
}

fn objects_outside(findings: &mut Findings) {
    let map = findings.map;
    if map.infinite {
        return;
    }
    let world = map.screen_bounds();
    for (object, actor) in map.objects.iter().zip(&findings.level.actors) {
        let look = &map.layers[object.layer].total;
        // Other games keep notes and settings out there.
        let matters = findings.is_strict() || actor.role != Role::Scenery && !rests_on_guess(actor);
        if matters && look.parallax == glam::DVec2::ONE && !object.bounds.moved(look.offset).meets(world) {
            let message = format!("{} lies wholly outside the map", named(object));
            findings
                .warn(Code::OutsideMap, Place::Object(object), message)
                .help("Move it in, delete it, or resize the map.");
        }
    }
}

//! The facts about a map and all in it, as JSON. `tilescope inspect` prints them; the inspector lays them out.

mod properties;
mod search;
mod terrain;

use glam::{DVec2, IVec2};
pub use search::{Found, Search, colour_by, property_names};
use serde_json::{Value as Json, json};
pub use terrain::{TerrainFacts, View, terrain_facts};

use crate::level::{Actor, Clip, Level, parse_clips};
use crate::map::{Content, Gid, ImageRef, Map, Object, Orientation, Origin, Rect, TileRef};

/// A number without the noise of binary fractions, and without `.0`.
pub fn number(value: impl Into<f64>) -> Json {
    let value = (value.into() * 1e4).round() / 1e4;
    if value.fract() == 0.0 && value.abs() < 1e15 { json!(value as i64) } else { json!(value) }
}

pub fn pair(point: DVec2) -> Json {
    json!([number(point.x), number(point.y)])
}

fn xywh(rect: Rect) -> Json {
    json!([rect.min.x, rect.min.y, rect.size().x, rect.size().y].map(number))
}

fn image_name(image: &ImageRef) -> Json {
    json!(image.path.as_ref().map_or("(embedded)".into(), |path| path.to_string_lossy()))
}

/// The clips of a tile's own `animation` property.
pub fn clips_of(level: &Level, tile: TileRef) -> Vec<Clip> {
    let property = level.rules.matcher().property(&level.rules.properties.animation, level.map.tile_properties(tile));
    property.and_then(|(_, property)| parse_clips(property.value.as_str()?).ok()).unwrap_or_default()
}

/// The name under which Tiled's own animation of a tile is listed among its clips.
pub const TILE_ANIMATION: &str = "tile animation";

fn animations(tile: Option<TileRef>, clips: &[Clip]) -> Json {
    let Some(tile) = tile else { return json!({}) };
    let of_clip = |clip: &Clip| {
        let frames = (0..clip.frames.len())
            .map(|frame| json!({"rect": clip.rect(frame, tile.size()).xywh(), "ms": clip.duration}));
        (clip.name.clone(), frames.collect::<Json>())
    };
    let own = tile.frames().iter().map(|frame| {
        json!({"rect": TileRef { id: frame.tile, ..tile }.source().map(|(_, rect)| rect.xywh()), "ms": frame.ms, "id": frame.tile})
    });
    let own = (!tile.frames().is_empty()).then(|| (TILE_ANIMATION.to_owned(), own.collect::<Json>()));
    Json::Object(clips.iter().map(of_clip).chain(own).collect())
}

/// None if no tileset has the tile.
pub fn gid_facts(level: &Level, gid: Gid) -> Option<Json> {
    let map = &*level.map;
    let tile = map.tile(gid)?;
    let (image, rect) = tile.source()?;
    let meaning = level.terrain.tiles.meaning_of(None, gid);
    let shape = |shape: &Object| json!({"shape": shape.shape.name(), "box": xywh(Rect::around(shape.flat_outline()))});
    Some(json!({
        "gid": gid.id(),
        "flips": gid.flip_names(map.grid.orientation == Orientation::Hexagonal),
        "tileset": tile.tileset.name,
        "id": tile.id,
        "class": tile.data().map_or("", |data| &data.class),
        "meaning": level.terrain.tiles.words_for(&meaning, gid),
        "because": meaning.because(),
        "image": image_name(image),
        "rect": rect.xywh(),
        "shapes": tile.shapes().iter().map(shape).collect::<Json>(),
        "properties": properties::facts(map, map.tile_properties(tile)),
        "animations": animations(Some(tile), &clips_of(level, tile)),
    }))
}

/// What the tile in a layer's cell does there, and why.
pub fn meaning_on(level: &Level, layer: usize, gid: Gid) -> (String, Option<String>) {
    let tiles = &level.terrain.tiles;
    let meaning = tiles.meaning_of(Some(layer), gid);
    if level.terrain.sheets.iter().any(|sheet| sheet.layer == layer) {
        return (tiles.words_for(&meaning, gid), meaning.because());
    }
    let own = tiles.meaning_of(None, gid);
    let why =
        own.decider.map(|_| format!("this layer does not collide; on one that does: {}", tiles.words_for(&own, gid)));
    ("no collision".to_owned(), why)
}

/// The tile in one layer's cell; None if the cell is empty.
pub fn layer_cell_facts(level: &Level, layer: usize, cell: IVec2) -> Option<Json> {
    let gid = Some(level.map.layers[layer].cells()?.get(cell)).filter(|gid| !gid.is_empty())?;
    let mut facts = json!({"layer": level.map.layers[layer].name});
    let tile = gid_facts(level, gid).unwrap_or_else(|| json!({"gid": gid.id(), "tileset": null}));
    facts.as_object_mut()?.extend(tile.as_object()?.clone());
    let (meaning, because) = meaning_on(level, layer, gid);
    (facts["meaning"], facts["because"]) = (json!(meaning), json!(because));
    Some(facts)
}

pub fn cell_facts(level: &Level, cell: IVec2) -> Json {
    let layers = (0..level.map.layers.len()).rev().filter_map(|layer| layer_cell_facts(level, layer, cell));
    json!({"cell": [cell.x, cell.y], "layers": layers.collect::<Json>()})
}

fn body_words(actor: &Actor) -> &'static str {
    match actor {
        Actor { active: false, .. } => "none: it is hidden",
        Actor { collider: None, .. } => "none",
        Actor { fixed: true, .. } => "part of the ground",
        Actor { trigger: true, .. } => "trigger",
        Actor { falls: true, .. } => "falls",
        _ => "does not fall",
    }
}

pub fn object_facts(level: &Level, index: usize) -> Json {
    let (map, actor) = (&*level.map, &level.actors[index]);
    let object = &map.objects[index];
    let collider = actor
        .collider
        .as_ref()
        .map(|collider| json!({"shape": collider.shape, "box": xywh(actor.bounds_at(actor.position).as_rect())}));
    json!({
        "id": object.id,
        "name": object.name,
        "class": map.class_of(object),
        "layer": map.layers[object.layer].name,
        "gid": object.is_tile().then_some(object.gid.id()),
        "flips": object.gid.flip_names(map.grid.orientation == Orientation::Hexagonal),
        "template": object.template.as_ref().map(|template| template.source.path.to_string_lossy()),
        "shape": if object.is_tile() { "tile" } else { object.shape.name() },
        "position": pair(object.position),
        "size": pair(map.size_of(object)),
        "rotation": number(object.rotation),
        "visible": object.visible,
        "role": actor.role.name(),
        "because": level.because(actor),
        "body": body_words(actor),
        "collider": collider,
        "health": actor.health,
        "behaviour": actor.behaviour.map(|behaviour| behaviour.name()),
        "properties": properties::facts(map, map.object_properties(object)),
        "animations": animations(map.tile_of(object), &actor.clips),
        "sounds": Json::Object(actor.sounds.iter().map(|sound| (sound.name.clone(), json!(sound.path))).collect()),
    })
}

pub fn layer_facts(level: &Level, index: usize) -> Json {
    let (map, layer) = (&*level.map, &level.map.layers[index]);
    let mut facts = json!({
        "id": layer.id,
        "name": layer.name,
        "type": layer.kind(),
        "class": layer.class,
        "group": layer.parent.map(|parent| &map.layers[parent].name),
        "visible": layer.own.visible,
        "opacity": number(layer.own.opacity),
        "offset": pair(layer.own.offset),
        "parallax": pair(layer.own.parallax),
        "tint": Some(layer.own.tint).filter(|tint| *tint != crate::map::Color::WHITE).map(|tint| tint.to_string()),
        "blend": layer.mode.name(),
    });
    match &layer.content {
        Content::Tiles { cells, .. } => {
            facts["size"] = pair(cells.bounds().size().as_dvec2());
            facts["collides"] = json!(level.terrain.sheets.iter().any(|sheet| sheet.layer == index));
        }
        Content::Objects { range, .. } => facts["objects"] = json!(range.len()),
        Content::Image { image, repeat } => {
            (facts["image"], facts["repeat"]) = (json!(image.as_ref().map(image_name)), json!([repeat.x, repeat.y]))
        }
        Content::Group => {}
    }
    let sort = if layer.cells().is_some() { crate::rules::Sort::Cell } else { crate::rules::Sort::Object };
    let meaning = level.terrain.tiles.book.meaning(crate::rules::Subject::blank(map, sort, Some(index)));
    if let Some(rule) = meaning.because() {
        (facts["meaning"], facts["because"]) = (json!(level.terrain.tiles.words_for(&meaning, Gid(0))), json!(rule));
    }
    facts["properties"] = properties::facts(map, map.with_class(Origin::Layer, &layer.properties, &layer.class));
    facts
}

pub fn tileset_facts(map: &Map, index: usize) -> Json {
    let (set, tileset) = (&map.tilesets[index], &map.tilesets[index].tileset);
    json!({
        "name": tileset.name,
        "firstgid": set.first_gid,
        "class": tileset.class,
        "file": if tileset.embedded { "(embedded)".into() } else { tileset.source.path.to_string_lossy() },
        "image": tileset.sheet.as_ref().map(image_name),
        "tilecount": tileset.tile_count(),
        "tilewidth": tileset.tile_size.x,
        "tileheight": tileset.tile_size.y,
        "margin": tileset.margin,
        "spacing": tileset.spacing,
        "offset": pair(tileset.offset),
        "properties": properties::facts(map, map.with_class(Origin::Tileset, &tileset.properties, &tileset.class)),
    })
}

/// Without the lists of layers and tilesets.
pub fn map_summary(level: &Level) -> Json {
    let map = &*level.map;
    json!({
        "file": map.path().to_string_lossy(),
        "class": map.class,
        "orientation": map.grid.orientation.name(),
        "width": map.size.x,
        "height": map.size.y,
        "tilewidth": map.grid.tile.x,
        "tileheight": map.grid.tile.y,
        "infinite": map.infinite,
        "background": map.background.map(|color| color.to_string()),
        "objects": map.objects.len(),
        "preset": level.rules.preset.name(),
        "properties": properties::facts(map, map.with_class(Origin::Map, &map.properties, &map.class)),
    })
}

pub fn map_facts(level: &Level) -> Json {
    let mut facts = map_summary(level);
    facts["layers"] = (0..level.map.layers.len()).map(|index| layer_facts(level, index)).collect();
    facts["tilesets"] = (0..level.map.tilesets.len()).map(|index| tileset_facts(&level.map, index)).collect();
    facts
}

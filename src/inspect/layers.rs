//! The facts about layers, tilesets and the whole map.

use serde::Serialize;

use super::explain::explain_layer;
use super::{Facts, Number, View, image_name, pair, properties};
use crate::level::Level;
use crate::map::{Color, Content, Map, Origin};

#[derive(Debug, Serialize)]
pub struct LayerDetails {
    id: u32,
    name: String,
    #[serde(rename = "type")]
    kind: &'static str,
    class: String,
    group: Option<String>,
    visible: bool,
    opacity: Number,
    offset: [Number; 2],
    parallax: [Number; 2],
    tint: Option<String>,
    blend: &'static str,
    #[serde(flatten)]
    content: ContentDetails,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
enum ContentDetails {
    Tiles { size: [i32; 2], collides: bool },
    Objects { objects: usize },
    Image { image: Option<String>, repeat: [bool; 2] },
    Group {},
}

#[derive(Debug, Serialize)]
pub struct TilesetDetails {
    name: String,
    firstgid: u32,
    class: String,
    file: String,
    image: Option<String>,
    tilecount: usize,
    tilewidth: i32,
    tileheight: i32,
    margin: i32,
    spacing: i32,
    offset: [Number; 2],
}

#[derive(Debug, Serialize)]
pub struct MapDetails {
    file: String,
    class: String,
    orientation: &'static str,
    width: i32,
    height: i32,
    tilewidth: i32,
    tileheight: i32,
    infinite: bool,
    background: Option<String>,
    objects: usize,
    preset: &'static str,
    view: View,
    /// Nobody has said how the game plays.
    guessed: bool,
}

#[derive(Debug, Serialize)]
pub struct MapFacts {
    #[serde(flatten)]
    summary: Facts<MapDetails>,
    layers: Vec<Facts<LayerDetails>>,
    tilesets: Vec<Facts<TilesetDetails>>,
}

pub fn layer_facts(level: &Level, index: usize) -> Facts<LayerDetails> {
    let map = &*level.map;
    let layer = &map.layers[index];
    let content = match &layer.content {
        Content::Tiles { cells, .. } => ContentDetails::Tiles {
            size: cells.bounds().size().into(),
            collides: level.terrain.sheets.iter().any(|sheet| sheet.layer == index),
        },
        Content::Objects { range, .. } => ContentDetails::Objects { objects: range.len() },
        Content::Image { image, repeat } => {
            ContentDetails::Image { image: image.as_ref().map(image_name), repeat: [repeat.x, repeat.y] }
        }
        Content::Group => ContentDetails::Group {},
    };
    let details = LayerDetails {
        id: layer.id,
        name: layer.name.clone(),
        kind: layer.kind(),
        class: layer.class.clone(),
        group: layer.parent.map(|parent| map.layers[parent].name.clone()),
        visible: layer.own.visible,
        opacity: Number(layer.own.opacity),
        offset: pair(layer.own.offset),
        parallax: pair(layer.own.parallax),
        tint: (layer.own.tint != Color::WHITE).then(|| layer.own.tint.to_string()),
        blend: layer.mode.name(),
        content,
    };
    let properties = properties::facts(map, map.with_class(Origin::Layer, &layer.properties, &layer.class));
    Facts { details, explanation: explain_layer(level, index), properties }
}

pub fn tileset_facts(map: &Map, index: usize) -> Facts<TilesetDetails> {
    let tileset = &map.tilesets[index].tileset;
    let details = TilesetDetails {
        name: tileset.name.clone(),
        firstgid: map.tilesets[index].first_gid,
        class: tileset.class.clone(),
        file: if tileset.embedded {
            "(embedded)".to_owned()
        } else {
            tileset.source.path.to_string_lossy().into_owned()
        },
        image: tileset.sheet.as_ref().map(image_name),
        tilecount: tileset.tile_count(),
        tilewidth: tileset.tile_size.x,
        tileheight: tileset.tile_size.y,
        margin: tileset.margin,
        spacing: tileset.spacing,
        offset: pair(tileset.offset),
    };
    let properties = properties::facts(map, map.with_class(Origin::Tileset, &tileset.properties, &tileset.class));
    Facts { details, explanation: None, properties }
}

/// Without the lists of layers and tilesets.
pub fn map_summary(level: &Level) -> Facts<MapDetails> {
    let map = &*level.map;
    let details = MapDetails {
        file: map.path().to_string_lossy().into_owned(),
        class: map.class.clone(),
        orientation: map.grid.orientation.name(),
        width: map.size.x,
        height: map.size.y,
        tilewidth: map.grid.tile.x,
        tileheight: map.grid.tile.y,
        infinite: map.infinite,
        background: map.background.map(|color| color.to_string()),
        objects: map.objects.len(),
        preset: level.rules.preset.name(),
        view: View::of(level),
        guessed: level.rules.is_guess(),
    };
    let properties = properties::facts(map, map.with_class(Origin::Map, &map.properties, &map.class));
    Facts { details, explanation: None, properties }
}

pub fn map_facts(level: &Level) -> MapFacts {
    MapFacts {
        summary: map_summary(level),
        layers: (0..level.map.layers.len()).map(|index| layer_facts(level, index)).collect(),
        tilesets: (0..level.map.tilesets.len()).map(|index| tileset_facts(&level.map, index)).collect(),
    }
}

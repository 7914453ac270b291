//! The facts about tiles and cells.

use glam::IVec2;
use serde::Serialize;

use super::explain::{explain_painted, explain_tile};
use super::{Facts, Named, ShapeFacts, image_name, properties};
use crate::level::{Clip, Level, animation_text, clips_of_tile};
use crate::map::{Gid, Object, Orientation, Rect, TileRef};

/// The name under which Tiled's own animation of a tile is listed among its clips.
pub const TILE_ANIMATION: &str = "tile animation";

#[derive(Debug, Serialize)]
pub struct TileDetails {
    #[serde(skip_serializing_if = "Option::is_none")]
    layer: Option<String>,
    gid: u32,
    flips: Vec<&'static str>,
    /// None, with no `tile`, if no tileset has it.
    tileset: Option<String>,
    #[serde(flatten)]
    tile: Option<KnownTile>,
}

#[derive(Debug, Serialize)]
struct KnownTile {
    id: u32,
    class: String,
    image: String,
    rect: [i32; 4],
    shapes: Vec<ShapeFacts>,
    animations: Animations,
}

pub(super) type Animations = Named<Vec<FrameFacts>>;

#[derive(Debug, Clone, Serialize)]
pub(super) struct FrameFacts {
    rect: Option<[i32; 4]>,
    ms: u32,
    /// The tile that Tiled's own animation shows.
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<u32>,
}

#[derive(Debug, Serialize)]
pub struct CellFacts {
    cell: [i32; 2],
    /// The top one first.
    layers: Vec<Facts<TileDetails>>,
}

pub fn clips_of(level: &Level, tile: TileRef) -> Vec<Clip> {
    clips_of_tile(animation_text(&level.rules, level.map.tile_properties(tile)), tile)
}

pub(super) fn animations(tile: Option<TileRef>, clips: &[Clip]) -> Animations {
    let Some(tile) = tile else { return Named(Vec::new()) };
    let mut all = Vec::new();
    for clip in clips {
        let frame = |(index, ms)| FrameFacts { rect: Some(clip.rect(index, tile.size()).xywh()), ms, id: None };
        all.push((clip.name.clone(), clip.durations().enumerate().map(frame).collect()));
    }
    if !tile.frames().is_empty() {
        let frames = tile.frames().iter().map(|frame| {
            let rect = TileRef { id: frame.tile, ..tile }.source().map(|(_, rect)| rect.xywh());
            FrameFacts { rect, ms: frame.ms, id: Some(frame.tile) }
        });
        all.push((TILE_ANIMATION.to_owned(), frames.collect()));
    }
    Named(all)
}

fn known_tile(level: &Level, tile: TileRef) -> Option<KnownTile> {
    let (image, rect) = tile.source()?;
    let shape = |shape: &Object| ShapeFacts::new(shape.shape.name(), Rect::around(shape.flat_outline()));
    Some(KnownTile {
        id: tile.id,
        class: tile.data().map_or_default(|data| data.class.clone()),
        image: image_name(image),
        rect: rect.xywh(),
        shapes: tile.shapes().iter().map(shape).collect(),
        animations: animations(Some(tile), &clips_of(level, tile)),
    })
}

fn tile_facts(level: &Level, gid: Gid) -> Facts<TileDetails> {
    let map = &*level.map;
    let tile = map.tile(gid).filter(|tile| tile.exists());
    let details = TileDetails {
        layer: None,
        gid: gid.id(),
        flips: gid.flip_names(map.grid.orientation == Orientation::Hexagonal),
        tileset: tile.map(|tile| tile.tileset.name.clone()),
        tile: tile.and_then(|tile| known_tile(level, tile)),
    };
    let properties = tile.map_or(Named(Vec::new()), |tile| properties::facts(map, map.tile_properties(tile)));
    Facts { details, explanation: Some(explain_tile(level, gid)), properties }
}

/// None if no tileset has the tile.
pub fn gid_facts(level: &Level, gid: Gid) -> Option<Facts<TileDetails>> {
    Some(tile_facts(level, gid)).filter(|facts| facts.details.tile.is_some())
}

/// The tile in one layer's cell; None if the cell is empty.
pub fn layer_cell_facts(level: &Level, layer: usize, cell: IVec2) -> Option<Facts<TileDetails>> {
    let gid = level.map.layers[layer].cells()?.get(cell);
    if gid.is_empty() {
        return None;
    }
    let mut facts = tile_facts(level, gid);
    facts.details.layer = Some(level.map.layers[layer].name.clone());
    facts.explanation = Some(match level.actor_at(layer, cell) {
        Some(actor) => super::explain::explain_actor(level, actor),
        None => explain_painted(level, layer, gid),
    });
    Some(facts)
}

pub fn cell_facts(level: &Level, cell: IVec2) -> CellFacts {
    let layers = (0..level.map.layers.len()).rev().filter_map(|layer| layer_cell_facts(level, layer, cell));
    CellFacts { cell: cell.into(), layers: layers.collect() }
}

//! What is visibly under a point.

use glam::{DAffine2, DVec2, IVec2};

use super::tiles::tile_extent;
use super::{Scene, Stage};
use crate::map::{Cells, Content, Rect, Sprite, contains_point, sides};

/// Indices are into the map's own lists.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Picked {
    Object(usize),
    Cell { layer: usize, cell: IVec2 },
    ImageLayer(usize),
}

/// All that lies under a screen point, the topmost first, each with the index of its stage.
/// Thin shapes count within `slack`. A tile whose cell is hit, but in a transparent part, comes after what shows there.
pub fn pick(scene: &Scene, point: DVec2, slack: f64) -> Vec<(usize, Picked)> {
    let mut found = Vec::new();
    for (stage_index, stage) in scene.stages.iter().enumerate().rev() {
        for (index, layer) in stage.map.layers.iter().enumerate().rev() {
            let at = point - stage.offset_of(layer, scene.eye);
            let mut add = |rank: u8, picked: Picked| found.push((rank, stage_index, picked));
            match &layer.content {
                Content::Objects { .. } => {
                    for object in stage
                        .objects_in(layer, Rect::at(at, DVec2::ZERO).grown(slack), true, |_| true)
                        .into_iter()
                        .rev()
                    {
                        let takes_part = stage.level.is_some_and(|level| {
                            super::overlay::is_overlaid(stage, &stage.map.objects[object], &level.actors[object])
                        });
                        if (stage.shown[index] || takes_part)
                            && let Some(rank) = object_rank(scene, stage, object, at, slack)
                        {
                            add(rank, Picked::Object(object));
                        }
                    }
                }
                _ if !stage.shown[index] => {}
                Content::Tiles { cells, .. } => {
                    let (hit, own) = (cells_showing_at(scene, stage, cells, at), stage.map.grid.cell_at(at));
                    hit.iter().rev().for_each(|&cell| add(0, Picked::Cell { layer: index, cell }));
                    if !hit.contains(&own) && !cells.get(own).is_empty() {
                        add(1, Picked::Cell { layer: index, cell: own });
                    }
                }
                Content::Image { image: Some(image), repeat } => {
                    let within = DVec2::select(*repeat, at.rem_euclid(image.size.as_dvec2()), at).floor().as_ivec2();
                    let on_map = !repeat.any() || stage.map.screen_bounds().contains(point - stage.position);
                    if on_map && image.image.as_ref().is_some_and(|image| image.bitmap.pixel(within) != 0) {
                        add(2, Picked::ImageLayer(index));
                    }
                }
                _ => {}
            }
        }
    }
    found.sort_by_key(|(rank, ..)| *rank);
    found.into_iter().map(|(_, stage, picked)| (stage, picked)).collect()
}

/// None outside the sprite's box; otherwise whether it has ink there.
fn ink_at(sprite: Option<Sprite>, size: IVec2, layer_from_sprite: DAffine2, at: DVec2) -> Option<bool> {
    let share = layer_from_sprite.inverse().transform_point2(at) / size.as_dvec2();
    let has_ink = |sprite: Sprite| {
        sprite.image.bitmap.pixel(sprite.rect.min + (share * sprite.rect.size().as_dvec2()).as_ivec2()) != 0
    };
    (share.cmpge(DVec2::ZERO).all() && share.cmplt(DVec2::ONE).all()).then(|| sprite.is_none_or(has_ink))
}

fn cells_showing_at(scene: &Scene, stage: &Stage, cells: &Cells, at: DVec2) -> Vec<IVec2> {
    let (map, mut hit) = (stage.map, Vec::new());
    let Some(extent) = tile_extent(map, cells) else { return hit };
    map.grid.visit(Rect { min: at - extent.max, max: at - extent.min }, cells.bounds(), |cell| {
        let gid = cells.get(cell);
        let Some(tile) = map.tile(gid) else { return };
        let sprite = stage.frame_of(gid, tile, scene.time_ms).0;
        if ink_at(sprite, tile.size(), map.foot_from_tile(gid, tile), at - map.grid.foot(cell)) == Some(true) {
            hit.push(cell);
        }
    });
    hit
}

fn object_rank(scene: &Scene, stage: &Stage, index: usize, at: DVec2, slack: f64) -> Option<u8> {
    let (object, pose) = (&stage.map.objects[index], stage.pose_of(index, scene.time_ms)?);
    if object.is_tile() {
        let (layer_from_sprite, size) = stage.layer_from_sprite(index, &pose);
        return ink_at(pose.sprite, size, layer_from_sprite, at).map(|ink| u8::from(!ink));
    }
    let (points, at, closed) = (stage.map.outline_of(object), at - pose.shift, object.shape.is_closed());
    let is_near = |(a, b): (&DVec2, &DVec2)| {
        let along = ((at - a).dot(b - a) / a.distance_squared(*b).max(1e-12)).clamp(0.0, 1.0);
        a.lerp(*b, along).distance(at) <= slack
    };
    (sides(&points, closed || points.len() == 1).any(is_near) || closed && contains_point(&points, at)).then_some(0)
}

//! Lists what shows in an area, then draws it band by band on all cores.

use std::sync::Arc;

use glam::{BVec2, DAffine2, DVec2, IVec2};
use rayon::prelude::*;

use super::band::{Band, sampled};
use super::overlay::OverlayPass;
use super::paint::Paint;
use super::specks::{Specks, is_speck};
use super::tiles::{Stamp, TileCache, TileLayer, sooner};
use super::{Scene, Stage, View, export_bounds};
use crate::map::{Bitmap, Content, IRect, Layer, Object, Rect, Sprite};

enum Step<'a> {
    Tiles(TileLayer<'a>),
    Specks(Specks),
    /// With the rows that it covers.
    Sprite(Stamp, Paint, IRect),
    Backdrop {
        bitmap: Arc<Bitmap>,
        place: Rect,
        repeat: BVec2,
        limit: Rect,
        paint: Paint,
    },
}

/// Draws an area of the view into `pixels`. Returns the milliseconds until an animation there moves on.
pub fn compose(scene: &Scene, view: &View, area: IRect, pixels: &mut [u32]) -> Option<u64> {
    if area.is_empty() {
        return None;
    }
    let screen = view.screen_of(area);
    let listed: Vec<_> = scene.stages.iter().map(|stage| list_steps(scene, stage, view, area)).collect();
    let overlays: Vec<_> =
        scene.stages.iter().filter_map(|stage| OverlayPass::new(scene, stage, view, screen)).collect();
    let width = area.size().x as usize;
    let rows = rows_in_a_band(area);
    let bands = pixels.par_chunks_mut(rows * width).enumerate().map(|(index, pixels)| {
        pixels.fill(scene.background);
        let corner = area.min + IVec2::Y * (index * rows) as i32;
        let mut band = Band::new(IRect::at(corner, IVec2::new(width as i32, (pixels.len() / width) as i32)), pixels);
        let changes =
            listed.iter().map(|(steps, _)| draw_steps(&mut band, steps, view, scene.time_ms)).fold(None, sooner);
        overlays.iter().for_each(|pass| pass.draw(&mut band));
        changes
    });
    listed.iter().map(|(_, changes)| *changes).fold(bands.reduce(|| None, sooner), sooner)
}

/// Bands are few enough that each one's tile cache pays off, and small enough to stay in the processor's cache.
fn rows_in_a_band(area: IRect) -> usize {
    // A caller on one of the pool's threads has shared its work among the cores already.
    let bands = if rayon::current_thread_index().is_some() { 1 } else { 2 * rayon::current_num_threads() };
    let size = area.size().as_usizevec2();
    size.y.div_ceil(bands).clamp(16, (400_000 / size.x).max(32))
}

fn draw_steps(band: &mut Band, steps: &[Step], view: &View, time_ms: u64) -> Option<u64> {
    let mut cache = TileCache::default();
    for step in steps {
        match step {
            Step::Tiles(layer) => layer.draw(band, view, time_ms, &mut cache),
            Step::Specks(specks) => specks.draw(band),
            Step::Sprite(_, _, area) if area.intersection(band.area).is_empty() => {}
            Step::Sprite(stamp, paint, _) => band.draw(&stamp.bitmap, &stamp.view_from_bitmap, paint),
            Step::Backdrop { bitmap, place, repeat, limit, paint } => {
                band.draw_repeated(bitmap, *place, *repeat, *limit, paint)
            }
        }
    }
    cache.changes_in_ms
}

fn list_steps<'a>(scene: &Scene, stage: &'a Stage<'a>, view: &View, area: IRect) -> (Vec<Step<'a>>, Option<u64>) {
    let screen = view.screen_of(area);
    let (mut steps, mut changes_in_ms) = (Vec::new(), None);
    for (index, layer) in stage.map.layers.iter().enumerate().filter(|(index, _)| stage.shown[*index]) {
        let (offset, paint) = (stage.offset_of(layer, scene.eye), Paint::of(layer, 1.0));
        match &layer.content {
            Content::Tiles { cells, .. } => {
                steps.extend(TileLayer::new(stage, index, cells, offset, paint, screen).map(Step::Tiles))
            }
            Content::Image { image: Some(image), repeat } => {
                let sprite = image.image.as_ref().map(|image| Sprite { image, rect: image.bitmap.bounds() });
                let view_from_layer = view.view_from(offset);
                let place = Rect::at(DVec2::ZERO, image.size.as_dvec2()).through(&view_from_layer);
                // An export repeats across all of itself; in the window, the map's own box keeps things tidy.
                let limit = if scene.eye.is_some() { export_bounds(stage.map).moved(stage.position) } else { screen };
                let limit = limit.through(&view.view_from(DVec2::ZERO));
                let bitmap =
                    sprite.map(|sprite| Stamp::new(Some(sprite), image.size, view_from_layer, view.zoom).bitmap);
                steps.extend(bitmap.map(|bitmap| Step::Backdrop { bitmap, place, repeat: *repeat, limit, paint }));
            }
            Content::Objects { .. } => {
                if view.zoom < 1.0 {
                    steps.push(Step::Specks(Specks::of(stage, layer, offset, view, area)));
                }
                let has_sprite = |object: &Object| object.is_tile() && !is_speck(object, view.zoom);
                let found = stage.objects_in(layer, screen.moved(-offset), scene.eye.is_some(), has_sprite);
                let view_from_layer = view.view_from(offset);
                let sprites = found
                    .par_iter()
                    .with_min_len(256)
                    .filter_map(|&index| sprite_step(scene, stage, layer, index, view, view_from_layer));
                for (step, changes) in sprites.collect::<Vec<_>>() {
                    steps.push(step);
                    changes_in_ms = sooner(changes_in_ms, changes);
                }
            }
            _ => {}
        }
    }
    (steps, changes_in_ms)
}

fn sprite_step<'a>(
    scene: &Scene,
    stage: &Stage,
    layer: &Layer,
    index: usize,
    view: &View,
    view_from_layer: DAffine2,
) -> Option<(Step<'a>, Option<u64>)> {
    let object = &stage.map.objects[index];
    let pose = stage.pose_of(index, scene.time_ms).filter(|pose| !pose.blinks_off)?;
    let (layer_from_sprite, size) = stage.layer_from_sprite(index, &pose);
    let stamp = Stamp::new(pose.sprite, size, view_from_layer * layer_from_sprite, view.zoom);
    let area = sampled(stamp.bitmap.bounds().as_rect().through(&stamp.view_from_bitmap));
    // Nobody can see a speck move, and redrawing for it would cost a whole frame.
    let changes_in_ms = if area.size().max_element() > 3 { pose.changes_in_ms } else { None };
    Some((Step::Sprite(stamp, Paint::of(layer, object.opacity), area), changes_in_ms))
}

//! Tile objects that are too small to show more than a colour. There may be tens of thousands in view.

use glam::DVec2;

use super::band::{Band, sampled};
use super::paint::{Paint, faded};
use super::tiles::average_color;
use super::{Stage, View};
use crate::map::{GidTable, IRect, Layer, Object, Rect};

/// In view pixels.
const LARGEST_SPECK: f64 = 2.5;

pub fn is_speck(object: &Object, zoom: f64) -> bool {
    zoom < 1.0 && object.is_tile() && object.bounds.size().max_element() * zoom < LARGEST_SPECK
}

pub struct Specks {
    dots: Vec<(IRect, u32)>,
    paint: Paint,
}

impl Specks {
    /// Those of a layer whose origin lies at `offset` on screen, within an area of the view.
    pub fn of(stage: &Stage, layer: &Layer, offset: DVec2, view: &View, area: IRect) -> Self {
        let mut colors: GidTable<Option<u32>> = GidTable::default();
        let mut dots = Vec::new();
        for index in layer.objects() {
            let object = &stage.map.objects[index];
            if !object.visible || !is_speck(object, view.zoom) {
                continue;
            }
            let Some(shift) = stage.shift_of(index) else { continue };
            let bounds = object.bounds.moved(offset + shift);
            let dot = sampled(Rect { min: view.to_view(bounds.min), max: view.to_view(bounds.max) }).intersection(area);
            if dot.is_empty() {
                continue;
            }
            let color = colors.get(object.gid).unwrap_or_else(|| average_color(stage.map, object.gid));
            colors.set(object.gid, Some(color));
            dots.push((dot, faded(color, (object.opacity * 255.0) as u32)));
        }
        Self { dots, paint: Paint::of(layer, 1.0) }
    }

    pub fn draw(&self, band: &mut Band) {
        for (dot, color) in &self.dots {
            let dot = dot.intersection(band.area);
            if dot.is_empty() {
                continue;
            }
            for y in dot.min.y..dot.max.y {
                // No dot is wider than this, and the surplus is not drawn.
                let colors = [*color; LARGEST_SPECK as usize + 1];
                self.paint.row(band.row(y, dot.min.x..dot.max.x), &colors, false);
            }
        }
    }
}

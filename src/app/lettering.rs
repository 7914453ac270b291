//! Labels set in type: on the window, or into bitmaps for an export.

use std::cell::LazyCell;
use std::sync::Arc;

use eframe::egui::epaint::TextShape;
use eframe::egui::epaint::text::{Fonts, TextOptions};
use eframe::egui::text::LayoutJob;
use eframe::egui::{Color32, FontId, Painter, Rect, Vec2, vec2};
use glam::{DVec2, IVec2};

use super::surface::{Placed, color};
use super::theme;
use crate::draw::Label;
use crate::map::{Bitmap, IRect};

const PADDING: Vec2 = vec2(4.0, 1.0);

fn job(label: &Label, pixels_per_point: f32) -> LayoutJob {
    // Each size is drawn into the font atlas anew, so sizes are whole and bounded.
    let font = FontId::proportional((label.height as f32).round().clamp(1.0, 256.0) / pixels_per_point);
    let width = if label.wrap { label.box_size.x as f32 / pixels_per_point } else { f32::INFINITY };
    LayoutJob::simple(label.text.clone(), font, color(label.color), width)
}

pub fn paint(painter: &Painter, placed: &Placed, label: &Label) {
    let galley = painter.layout_job(job(label, placed.pixels_per_point));
    let size = galley.size() * placed.pixels_per_point;
    let mut corner = placed.point_of_view(label.corner(DVec2::new(size.x.into(), size.y.into())));
    if label.plate {
        // A caption at the edge of the view moves in, to stay whole.
        corner.x = corner.x.min(placed.rect.right() - galley.size().x - PADDING.x).max(placed.rect.left() + PADDING.x);
        painter.rect_filled(Rect::from_min_size(corner, galley.size()).expand2(PADDING), 3.0, theme::PLATE);
    }
    painter.add(TextShape::new(corner, galley, Color32::WHITE).with_angle(label.degrees.to_radians() as f32));
}

/// Sets labels with no window. The fonts are loaded only if there is a label.
pub struct Typesetter(LazyCell<std::cell::RefCell<Fonts>>);

impl Default for Typesetter {
    fn default() -> Self {
        Self(LazyCell::new(|| {
            let system = Arc::new(egui_system_font_provider::SystemFontProvider::new());
            Fonts::new(TextOptions::default(), theme::fonts()).with_font_providers(vec![system]).into()
        }))
    }
}

impl Typesetter {
    pub fn set(&self, label: &Label) -> Bitmap {
        let mut fonts = self.0.borrow_mut();
        fonts.begin_pass(TextOptions::default(), Default::default());
        let galley = fonts.layout_uncached(1.0, job(label, 1.0).into());
        let (atlas, margin) = (fonts.texture_atlas().image(), if label.plate { PADDING } else { Vec2::ZERO });
        let whole = |size: Vec2| IVec2::new(size.x.round() as i32, size.y.round() as i32);
        let area = IRect::at(IVec2::ZERO, whole(galley.size() + 2.0 * margin).clamp(IVec2::ONE, IVec2::splat(4096)));
        let mut pixels = vec![if label.plate { theme::PLATE } else { Color32::TRANSPARENT }; area.area() as usize];
        for (row, glyph) in galley.rows.iter().flat_map(|row| row.glyphs.iter().map(move |glyph| (row, glyph))) {
            let corner = whole(margin + row.pos.to_vec2() + glyph.pos.to_vec2() + glyph.uv_rect.offset);
            let [from, to] = [glyph.uv_rect.min, glyph.uv_rect.max].map(|[x, y]| IVec2::new(x.into(), y.into()));
            for point in IRect::at(corner, to - from).intersection(area).points() {
                let (source, pixel) = (from + point - corner, &mut pixels[(point.y * area.max.x + point.x) as usize]);
                *pixel = pixel
                    .blend(color(label.color).gamma_multiply_u8(atlas[(source.x as usize, source.y as usize)].a()));
            }
        }
        Bitmap::new(area.size(), pixels.into_iter().map(|pixel| u32::from_le_bytes(pixel.to_array())).collect())
    }
}

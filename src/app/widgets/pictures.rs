//! Sprites and swatches in panels.

use eframe::egui::{Color32, Rect, Sense, StrokeKind, Ui, Vec2, vec2};
use glam::IVec2;

use crate::app::surface::{Textures, WHOLE_TEXTURE};
use crate::map::{IRect, Sprite};

pub fn checkerboard(ui: &Ui, rect: Rect) {
    let painter = ui.painter_at(rect);
    let colors = &ui.visuals().widgets.inactive;
    let side = (rect.size().max_elem() / 12.0).max(8.0).round();
    let squares = (rect.size() / side).ceil();
    painter.rect_filled(rect, 0.0, colors.weak_bg_fill);
    for square in IRect::at(IVec2::ZERO, IVec2::new(squares.x as i32, squares.y as i32)).points() {
        if square.element_sum() % 2 == 0 {
            let corner = rect.min + sized(square, side);
            painter.rect_filled(Rect::from_min_size(corner, Vec2::splat(side)), 0.0, colors.bg_fill);
        }
    }
}

/// The scale at which something of `size` fills `room`: whole, if it can be enlarged at all.
pub fn scale_to_fit(size: IVec2, room: Vec2) -> f32 {
    let most = (room / vec2(size.x as f32, size.y as f32)).min_elem();
    if most >= 1.0 { most.floor() } else { most.max(0.001) }
}

pub fn sized(size: IVec2, scale: f32) -> Vec2 {
    vec2(size.x as f32, size.y as f32) * scale
}

/// A sprite, as large as fits, on a checkerboard. Returns where the sprite itself lies.
pub fn sprite_in(ui: &Ui, textures: &Textures, room: Rect, sprite: Sprite) -> Rect {
    checkerboard(ui, room);
    let rect =
        Rect::from_center_size(room.center(), sized(sprite.rect.size(), scale_to_fit(sprite.rect.size(), room.size())));
    let rect = rect.translate(rect.min.round() - rect.min);
    ui.painter().image(textures.of_sprite(ui.ctx(), sprite), rect, WHOLE_TEXTURE, Color32::WHITE);
    rect
}

pub fn swatch(ui: &mut Ui, color: Color32) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(12.0), Sense::hover());
    ui.painter().rect(rect, 2.0, color, ui.visuals().window_stroke, StrokeKind::Outside);
}

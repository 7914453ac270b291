//! Measuring by a drag, in pixels and tiles.

use eframe::egui::{Align2, Color32, CursorIcon, PointerButton, Stroke, vec2};
use glam::DVec2;

use super::marks::{caption, outlined};
use super::navigation::is_panning_by_space;
use super::{DrawnMap, Mode};
use crate::app::context::AppContext;
use crate::app::theme;
use crate::map::Grid;

#[derive(Default)]
pub struct Ruler {
    ends: Option<[DVec2; 2]>,
}

impl Mode for Ruler {
    fn takes_drags(&self) -> bool {
        true
    }

    fn show(&mut self, map: &DrawnMap, app: &AppContext) {
        map.response.clone().on_hover_cursor(CursorIcon::Crosshair);
        if map.response.dragged_by(PointerButton::Primary)
            && !is_panning_by_space(map.ui.ctx(), app.state)
            && let Some(from) = map.ui.input(|input| input.pointer.press_origin())
            && let Some(to) = map.response.interact_pointer_pos()
        {
            self.ends = Some([from, to].map(|point| map.placed.screen_at(point).round()));
        }
        if let (Some(ends), Some(part)) = (self.ends, app.state.part()) {
            paint(map, ends, &part.level.map.grid);
        } else {
            let at = map.placed.rect.center_bottom() - vec2(0.0, 12.0);
            caption(map.painter, at, Align2::CENTER_BOTTOM, "Drag to measure".to_owned(), Color32::WHITE);
        }
    }
}

fn paint(map: &DrawnMap, [from, to]: [DVec2; 2], grid: &Grid) {
    let [start, bend, end] = [from, DVec2::new(to.x, from.y), to].map(|point| map.placed.point_of(point));
    outlined(map.painter, vec![start, bend, end], false, Stroke::new(1.0, Color32::from_white_alpha(140)));
    outlined(map.painter, vec![start, end], false, Stroke::new(2.0, theme::SELECTED));
    map.painter.circle_filled(start, 3.5, theme::SELECTED);
    map.painter.circle_filled(end, 3.5, theme::SELECTED);
    caption(map.painter, end + vec2(12.0, -10.0), Align2::LEFT_BOTTOM, describe(to - from, grid), theme::SELECTED);
}

fn describe(span: DVec2, grid: &Grid) -> String {
    let tiles = match grid.screen_from_cell() {
        Some(screen_from_cell) => screen_from_cell.inverse().transform_vector2(span).abs(),
        None => span.abs() / grid.tile.as_dvec2(),
    };
    let pixels = span.abs();
    format!("{} × {} px · {:.2} × {:.2} tiles · {:.1} px long", pixels.x, pixels.y, tiles.x, tiles.y, span.length())
}

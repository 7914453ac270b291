//! An arrow at the canvas's edge, for what a save changed out of view. It stays until that has been seen.

use std::f32::consts::TAU;
use std::path::Path;
use std::sync::Arc;

use eframe::egui::{Color32, CursorIcon, Pos2, Rect, Sense, Stroke, Vec2, emath::Rot2};

use super::{DrawnMap, marks};
use crate::app::action::Action;
use crate::app::context::AppContext;
use crate::app::theme;
use crate::app::widgets::named;
use crate::map;

const RADIUS: f32 = 15.0;
const NAME: &str = "Go to the change";

#[derive(Default)]
pub struct OffScreen {
    /// The document's, when it was last looked at.
    revision: u64,
    file: Option<Arc<Path>>,
    unseen: Vec<map::Rect>,
}

impl OffScreen {
    pub(super) fn show(&mut self, drawn: &DrawnMap, app: &AppContext) {
        self.take_in_changes(drawn, app);
        let canvas = drawn.placed.rect;
        self.unseen.retain(|area| !drawn.placed.rect_of(*area).intersects(canvas));
        if app.state.play.current().is_some() {
            return;
        }
        let offset_to = |area: &map::Rect| drawn.placed.point_of(area.centre()) - canvas.center();
        let nearest = self.unseen.iter().min_by(|a, b| offset_to(a).length().total_cmp(&offset_to(b).length()));
        if let Some(area) = nearest
            && arrow(drawn, offset_to(area).normalized())
        {
            app.send(Action::LookAt(area.centre()));
        }
    }

    fn take_in_changes(&mut self, drawn: &DrawnMap, app: &AppContext) {
        let document = &app.state.document;
        if self.revision == document.revision {
            return;
        }
        self.revision = document.revision;
        let file = document.snapshot.as_ref().map(|snapshot| snapshot.path.clone());
        let areas = marks::changed_areas(drawn, app);
        // A reload that changed nothing leaves the arrow of the one before.
        if file != self.file || !areas.is_empty() {
            self.file = file;
            self.unseen = areas;
        }
    }
}

/// Where a ray from the middle of a rectangle leaves it.
fn on_edge(rect: Rect, direction: Vec2) -> Pos2 {
    let reach = (rect.size().max(Vec2::ZERO) / 2.0) / direction.abs().max(Vec2::splat(f32::EPSILON));
    rect.center() + direction * reach.min_elem()
}

/// Tells whether it was clicked.
fn arrow(drawn: &DrawnMap, direction: Vec2) -> bool {
    let centre = on_edge(drawn.placed.rect.shrink(RADIUS + 8.0), direction);
    let rect = Rect::from_center_size(centre, Vec2::splat(2.0 * RADIUS));
    let response = named(drawn.ui.interact(rect, drawn.response.id.with(NAME), Sense::click()), NAME);
    let is_lit = response.hovered() || response.has_focus();
    let ink = if is_lit { Color32::WHITE } else { theme::SELECTED };
    drawn.painter.circle(centre, RADIUS, theme::PLATE, Stroke::new(2.0, ink));
    let spoke = |turns: f32, length: f32| centre + Rot2::from_angle(turns * TAU) * direction * length;
    let tip = spoke(0.0, 8.0);
    let stroke = Stroke::new(2.5, ink);
    drawn.painter.line_segment([spoke(0.5, 8.0), tip], stroke);
    drawn.painter.line(vec![spoke(0.22, 7.0), tip, spoke(-0.22, 7.0)], stroke);
    response
        .on_hover_cursor(CursorIcon::PointingHand)
        .on_hover_text("Something changed out of view. Go there")
        .clicked()
}

//! The editor's own marks on the map: its edge, the selection, changes and the game's frame.

use std::time::Duration;

use eframe::egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, pos2, vec2};

use super::{DrawnMap, aim};
use crate::app::context::AppContext;
use crate::app::widgets::repaint_in;
use crate::app::{Subject, theme};
use crate::draw::{Overlay, steady_bounds};

const CHANGE_SHOWN: Duration = Duration::from_millis(1200);
const NARROWEST_CAPTION: f32 = 80.0;

/// A line that shows on any background.
pub fn outlined(painter: &Painter, points: Vec<Pos2>, closed: bool, stroke: Stroke) {
    let shape = if closed { Shape::closed_line } else { Shape::line };
    let shadow = Stroke::new(stroke.width + 2.0, Color32::from_black_alpha(stroke.color.a() / 2));
    painter.add(shape(points.clone(), shadow));
    painter.add(shape(points, stroke));
}

pub fn caption(painter: &Painter, at: Pos2, align: Align2, text: String, color: Color32) {
    let room = painter.clip_rect().shrink2(vec2(6.0, 4.0));
    let galley = painter.layout(text, FontId::proportional(12.0), color, room.width().max(NARROWEST_CAPTION));
    let rect = moved_into(align.anchor_size(at, galley.size()), room);
    painter.rect_filled(rect.expand2(vec2(5.0, 2.0)), 3.0, theme::PLATE);
    painter.galley(rect.min, galley, color);
}

/// What is too large for the room keeps its top left corner inside.
fn moved_into(rect: Rect, room: Rect) -> Rect {
    let corner = rect.min.min(room.max - rect.size()).max(room.min);
    Rect::from_min_size(corner, rect.size())
}

fn outline_rect(painter: &Painter, rect: Rect, stroke: Stroke) {
    outlined(painter, vec![rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()], true, stroke);
}

/// Outlines a cell or an object of the map with this index.
pub fn outline_subject(drawn: &DrawnMap, index: usize, subject: Subject, stroke: Stroke) {
    let stage = &drawn.scene.stages[index];
    let map = stage.map;
    let mut offset = match subject.layer(map) {
        Some(layer) => stage.offset_of(&map.layers[layer], drawn.scene.eye),
        None => stage.position,
    };
    let (outline, closed) = if let Subject::Cell { cell, .. } = subject {
        (map.grid.outline(cell), true)
    } else if let Some(object) = subject.object(map)
        && let Some(shift) = stage.shift_of(object)
    {
        offset += shift;
        (map.outline_of(&map.objects[object]), map.objects[object].shape.is_closed())
    } else {
        return;
    };
    let points: Vec<_> = outline.into_iter().map(|point| drawn.placed.point_of(point + offset)).collect();
    let bounds = Rect::from_points(&points);
    if bounds.size().max_elem() < 6.0 {
        outline_rect(drawn.painter, Rect::from_center_size(bounds.center(), vec2(12.0, 12.0)), stroke);
    } else {
        outlined(drawn.painter, points, closed, stroke);
    }
}

/// Where the map ends, which an empty one does not show by itself.
pub fn edge(drawn: &DrawnMap, app: &AppContext) {
    if let Some(part) = app.state.document.single()
        && !part.level.map.infinite
    {
        let rect = drawn.placed.rect_of(steady_bounds(&part.level.map));
        let stroke = Stroke::new(1.0, drawn.ui.visuals().widgets.active.bg_fill);
        drawn.painter.rect_stroke(rect, 0.0, stroke, StrokeKind::Outside);
    }
}

pub fn selection(drawn: &DrawnMap, app: &AppContext) {
    outline_subject(drawn, app.state.focus(), app.state.subject(), Stroke::new(2.0, theme::SELECTED));
    if let Some(feet) = app.state.analysis.reach_from
        && drawn.scene.overlays.has(Overlay::Reach)
        && let Some(part) = app.state.document.single()
    {
        let at = drawn.placed.point_of(part.level.to_screen(feet));
        caption(drawn.painter, at, Align2::CENTER_BOTTOM, "from here".to_owned(), Color32::WHITE);
    }
}

pub fn changes(drawn: &DrawnMap, app: &AppContext) {
    let document = &app.state.document;
    let Some(left) = CHANGE_SHOWN.checked_sub(document.changed_at.elapsed()) else { return };
    if !document.changes.is_empty() {
        repaint_in(drawn.ui.ctx(), left);
    }
    for area in changed_areas(drawn, app) {
        outline_rect(drawn.painter, drawn.placed.rect_of(area).expand(3.0), Stroke::new(2.0, Color32::WHITE));
    }
}

/// Where the last save changed something, as the layers lie in this frame.
pub fn changed_areas(drawn: &DrawnMap, app: &AppContext) -> Vec<crate::map::Rect> {
    let mut areas = Vec::new();
    for change in &app.state.document.changes {
        let stage = &drawn.scene.stages[change.part];
        let offset = match change.layer {
            Some(layer) => stage.offset_of(&stage.map.layers[layer], drawn.scene.eye),
            None => stage.position,
        };
        areas.push(change.area.moved(offset));
    }
    areas
}

/// Darkens what the game would not show.
pub fn game_frame(drawn: &DrawnMap, app: &AppContext) {
    let Some(frame) = app.state.part().and_then(|part| aim::game_frame(app.state, part)) else { return };
    let inner = drawn.placed.rect_of(frame);
    let outer = drawn.placed.rect;
    let shown = Rect::from_min_max(outer.clamp(inner.min), outer.clamp(inner.max));
    let sides = [
        Rect::from_min_max(outer.min, pos2(outer.right(), shown.top())),
        Rect::from_min_max(pos2(outer.left(), shown.bottom()), outer.max),
        Rect::from_min_max(pos2(outer.left(), shown.top()), shown.left_bottom()),
        Rect::from_min_max(shown.right_top(), pos2(outer.right(), shown.bottom())),
    ];
    // One mesh has no soft edges, so no seam shows where the sides meet.
    let mut mesh = Mesh::default();
    for side in sides {
        mesh.add_colored_rect(side, Color32::from_black_alpha(165));
    }
    drawn.painter.add(mesh);
    if app.state.play.current().is_none() {
        drawn.painter.rect_stroke(inner, 0.0, Stroke::new(1.5, Color32::WHITE), StrokeKind::Outside);
        let text = format!("camera {}×{} · drag to move", frame.size().x, frame.size().y);
        caption(drawn.painter, inner.left_top() + vec2(5.0, -5.0), Align2::LEFT_BOTTOM, text, Color32::WHITE);
    }
}

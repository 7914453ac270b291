//! The editor's own marks on the map: selection, changes, the game's frame and the ruler.

use std::time::Duration;

use eframe::egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, pos2, vec2};
use glam::DVec2;

use crate::app::surface::Placed;
use crate::app::widgets::repaint_in;
use crate::app::{State, Subject, theme};
use crate::draw::{Scene, steady_bounds};
use crate::map::Map;

const CHANGE_SHOWN: Duration = Duration::from_millis(1200);

/// A line that shows on any background.
pub fn outlined(painter: &Painter, points: Vec<Pos2>, closed: bool, stroke: Stroke) {
    for stroke in [Stroke::new(stroke.width + 2.0, Color32::from_black_alpha(stroke.color.a() / 2)), stroke] {
        painter.add(if closed {
            Shape::closed_line(points.clone(), stroke)
        } else {
            Shape::line(points.clone(), stroke)
        });
    }
}

pub fn caption(painter: &Painter, at: Pos2, align: Align2, text: String, color: Color32) {
    let galley = painter.layout_no_wrap(text, FontId::proportional(12.0), color);
    let rect = align.anchor_size(at, galley.size());
    let rect = rect.translate(
        painter.clip_rect().shrink2(rect.size() / 2.0 + vec2(6.0, 4.0)).clamp(rect.center()) - rect.center(),
    );
    painter.rect_filled(rect.expand2(vec2(5.0, 2.0)), 3.0, theme::PLATE);
    painter.galley(rect.min, galley, color);
}

fn corners(rect: Rect) -> Vec<Pos2> {
    vec![rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()]
}

fn outline_subject(
    painter: &Painter,
    placed: &Placed,
    scene: &Scene,
    (stage, subject): (usize, Subject),
    stroke: Stroke,
) -> Option<()> {
    let (stage, map) = (&scene.stages[stage], scene.stages[stage].map);
    let offset = subject.layer(map).map_or(stage.position, |layer| stage.offset_of(&map.layers[layer], scene.eye));
    let (points, closed, offset) = match (subject, subject.object(map)) {
        (Subject::Cell { cell, .. }, _) => (map.grid.outline(cell), true, offset),
        (_, object) => (
            map.outline_of(&map.objects[object?]),
            map.objects[object?].shape.is_closed(),
            offset + stage.shift_of(object?)?,
        ),
    };
    let points: Vec<_> = points.into_iter().map(|point| placed.point_of(point + offset)).collect();
    let bounds = Rect::from_points(&points);
    if bounds.size().max_elem() < 6.0 {
        outlined(painter, corners(Rect::from_center_size(bounds.center(), vec2(12.0, 12.0))), true, stroke);
    } else {
        outlined(painter, points, closed, stroke);
    }
    Some(())
}

/// Where the map ends, which an empty one does not show by itself.
pub fn edge(painter: &Painter, placed: &Placed, map: &Map, color: Color32) {
    if !map.infinite {
        painter.rect_stroke(placed.rect_of(steady_bounds(map)), 0.0, Stroke::new(1.0, color), StrokeKind::Outside);
    }
}

pub fn selection(painter: &Painter, placed: &Placed, state: &State, scene: &Scene) {
    outline_subject(painter, placed, scene, (state.focus(), state.subject()), Stroke::new(2.0, theme::SELECTED));
    if let Some(feet) = state.analysis.reach_from.filter(|_| scene.overlays.has(crate::draw::Overlay::Reach)) {
        caption(
            painter,
            placed.point_of(feet.as_dvec2()),
            Align2::CENTER_BOTTOM,
            "from here".to_owned(),
            Color32::WHITE,
        );
    }
}

pub fn hover(painter: &Painter, placed: &Placed, scene: &Scene, subject: (usize, Subject)) {
    outline_subject(painter, placed, scene, subject, Stroke::new(1.0, Color32::from_white_alpha(170)));
}

pub fn changes(painter: &Painter, placed: &Placed, state: &State, scene: &Scene) {
    let (changes, arrived) = (&state.document.changes, state.document.changed_at);
    let Some(left) = CHANGE_SHOWN.checked_sub(arrived.elapsed()).filter(|_| !changes.is_empty()) else { return };
    repaint_in(painter.ctx(), left);
    for change in changes {
        let stage = &scene.stages[change.part];
        let offset = change.layer.map_or(stage.position, |layer| stage.offset_of(&stage.map.layers[layer], scene.eye));
        outlined(
            painter,
            corners(placed.rect_of(change.area.moved(offset)).expand(3.0)),
            true,
            Stroke::new(2.0, Color32::WHITE),
        );
    }
}

/// Darkens what the game would not show.
pub fn frame(painter: &Painter, placed: &Placed, frame: Option<crate::map::Rect>, playing: bool) {
    let Some(frame) = frame else { return };
    let (inner, outer) = (placed.rect_of(frame), placed.rect);
    let shown = Rect::from_min_max(outer.clamp(inner.min), outer.clamp(inner.max));
    let sides = [
        Rect::from_min_max(outer.min, pos2(outer.right(), shown.top())),
        Rect::from_min_max(pos2(outer.left(), shown.bottom()), outer.max),
        Rect::from_min_max(pos2(outer.left(), shown.top()), shown.left_bottom()),
        Rect::from_min_max(shown.right_top(), pos2(outer.right(), shown.bottom())),
    ];
    // One mesh has no soft edges, so no seam shows where the sides meet.
    let mut mesh = eframe::egui::Mesh::default();
    sides.into_iter().for_each(|side| mesh.add_colored_rect(side, Color32::from_black_alpha(165)));
    painter.add(mesh);
    if !playing {
        painter.rect_stroke(inner, 0.0, Stroke::new(1.5, Color32::WHITE), StrokeKind::Outside);
        let text = format!("camera {}×{} · drag to move", frame.size().x, frame.size().y);
        caption(painter, inner.left_top() + vec2(5.0, -5.0), Align2::LEFT_BOTTOM, text, Color32::WHITE);
    }
}

pub fn ruler(painter: &Painter, placed: &Placed, ends: Option<[DVec2; 2]>, state: &State) {
    let Some([from, to]) = ends.map(|ends| ends.map(DVec2::round)) else {
        return caption(
            painter,
            placed.rect.center_bottom() - vec2(0.0, 12.0),
            Align2::CENTER_BOTTOM,
            "Drag to measure".to_owned(),
            Color32::WHITE,
        );
    };
    let (grid, span) = (&state.document.parts()[state.focus()].level.map.grid, to - from);
    let tiles = grid
        .screen_from_cell()
        .map_or(span / grid.tile.as_dvec2(), |screen_from_cell| screen_from_cell.inverse().transform_vector2(span))
        .abs();
    let [start, bend, end] = [from, DVec2::new(to.x, from.y), to].map(|point| placed.point_of(point));
    outlined(painter, vec![start, bend, end], false, Stroke::new(1.0, Color32::from_white_alpha(140)));
    outlined(painter, vec![start, end], false, Stroke::new(2.0, theme::SELECTED));
    [start, end].into_iter().for_each(|point| _ = painter.circle_filled(point, 3.5, theme::SELECTED));
    let text = format!(
        "{} × {} px · {:.2} × {:.2} tiles · {:.1} px long",
        span.x.abs(),
        span.y.abs(),
        tiles.x,
        tiles.y,
        span.length()
    );
    caption(painter, end + vec2(12.0, -10.0), Align2::LEFT_BOTTOM, text, theme::SELECTED);
}

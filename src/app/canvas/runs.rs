//! Play's marks on the map: the trail, the jump guide and the stand-in.

use std::sync::Arc;

use eframe::egui::{Align2, Color32, CursorIcon, FontId, Pos2, Shape, Stroke, StrokeKind, vec2};
use glam::Vec2;

use super::marks::{caption, outlined};
use super::{DrawnMap, Mode};
use crate::app::context::AppContext;
use crate::app::panels::mark_look;
use crate::app::surface::color;
use crate::draw::Overlay;
use crate::level::Level;
use crate::play::{Crowd, Event, Outcome, jump_arcs};

/// Of a very long run, only so many of the latest points and marks in view are drawn.
const MOST_POINTS: usize = 2500;
const MOST_MARKS: usize = 150;

pub fn trail(map: &DrawnMap, app: &AppContext) {
    let DrawnMap { painter, placed, .. } = *map;
    let state = app.state;

    let is_steered = state.play.current().is_some_and(|play| play.is_running() && !play.watching);
    let Some(run) = state.play.run().filter(|_| !is_steered) else { return };
    let (area, mut pieces, mut drawn) = (placed.rect.expand(60.0), vec![Vec::<Pos2>::new()], 0);
    // Just above the feet, or the ground's own outline would hide it.
    let lifted = |feet: Vec2| placed.point_of(feet.as_dvec2()) - vec2(0.0, 3.0);
    for point in run.trail().rev().map(lifted) {
        let Some(piece) = pieces.last_mut().filter(|_| drawn < MOST_POINTS) else { break };
        if !area.contains(point) && !piece.is_empty() {
            piece.push(point);
            pieces.push(Vec::new());
        } else if area.contains(point) && piece.last().is_none_or(|last| last.distance_sq(point) > 9.0) {
            piece.push(point);
            drawn += 1;
        }
    }
    pieces
        .into_iter()
        .for_each(|piece| outlined(painter, piece, false, Stroke::new(1.5, Color32::from_rgb(140, 235, 255))));
    let marks = run.marks.iter().rev().map(|mark| (mark, lifted(mark.feet)));
    for (mark, at) in marks.filter(|(_, at)| area.contains(*at)).take(MOST_MARKS) {
        let (icon, tint, _) = mark_look(mark.event);
        if mark.event == Event::Jumped {
            painter.circle(at, 3.0, tint, Stroke::new(1.0, Color32::BLACK));
        } else {
            // Beneath the line, which it would otherwise hide.
            let at = at + vec2(0.0, 9.0);
            painter.circle_filled(at, 7.0, crate::app::theme::PLATE);
            painter.text(at, Align2::CENTER_CENTER, icon.unicode(), FontId::proportional(9.0), tint);
        }
    }
    if let Some(end) = run
        .trail()
        .next_back()
        .filter(|_| state.play.current().is_none())
        .map(|feet| placed.point_of(feet.as_dvec2()))
        .filter(|end| area.contains(*end))
    {
        let words = match run.ending {
            Some(Outcome::Lost) => "run lost",
            Some(_) => "run reached the exit",
            None => "run ended",
        };
        caption(painter, end + vec2(0.0, 8.0), Align2::CENTER_TOP, words.to_owned(), Color32::from_rgb(140, 235, 255));
    }
}

/// A simple figure for a player that has no sprite.
pub fn stand_in(map: &DrawnMap, app: &AppContext) {
    let DrawnMap { painter, placed, .. } = *map;
    let (Some(playing), Some(part)) = (map.scene.stages[0].playing, app.state.part()) else { return };
    let level = &part.level;
    if !level.stand_in || playing.now.player.blinks_off() {
        return;
    }
    let body = placed.rect_of(level.player.bounds_at(playing.player_position().as_vec2()).as_rect());
    let (unit, ink) = (body.width(), Color32::from_rgb(40, 24, 36));
    painter.rect(
        body,
        unit * 0.35,
        Color32::from_rgb(255, 150, 70),
        Stroke::new((unit * 0.09).max(1.0), ink),
        StrokeKind::Inside,
    );
    let gaze = if playing.now.player.faces_left { -1.0 } else { 1.0 };
    for eye in [-0.08, 0.24] {
        painter.circle_filled(body.center_top() + vec2(gaze * eye, 0.45) * unit, unit * 0.09, ink);
    }
}

/// The level's solids and hazards at rest, kept between frames.
#[derive(Default)]
pub struct Guide(Option<(Arc<Level>, Crowd)>);

impl Mode for Guide {
    fn show(&mut self, map: &DrawnMap, app: &AppContext) {
        let DrawnMap { painter, placed, .. } = *map;
        map.response.clone().on_hover_cursor(CursorIcon::Crosshair);
        let (Some(pointer), Some(part)) = (app.state.view.pointer, app.state.document.single()) else { return };
        self.0.take_if(|(level, _)| !Arc::ptr_eq(level, &part.level));
        let (level, crowd) = self.0.get_or_insert_with(|| (part.level.clone(), Crowd::new(&part.level, false)));
        if level.rules.top_down || level.unplayable().is_some() {
            return caption(
                painter,
                placed.point_of(pointer),
                Align2::CENTER_BOTTOM,
                "There is no jumping here".to_owned(),
                Color32::WHITE,
            );
        }
        let feet = level.free_spot_near(pointer.as_vec2());
        let arcs = jump_arcs(level, crowd, feet);
        let start = arcs.first().and_then(|arc| arc.feet.first()).copied().unwrap_or(feet);
        let body = crate::level::Aabb::standing_at(start, level.player.size);
        painter.rect_stroke(placed.rect_of(body.as_rect()), 0.0, Stroke::new(1.0, Color32::WHITE), StrokeKind::Inside);
        for arc in arcs {
            let points: Vec<_> = arc.feet.iter().map(|feet| placed.point_of(feet.as_dvec2())).collect();
            let tint = if arc.hurts { color(Overlay::Hazard.color()) } else { Color32::WHITE };
            let (Some(&end), Some(landing)) = (points.last(), arc.feet.last().map(|last| *last - start)) else {
                continue;
            };
            painter.circle(end, 3.0, tint, Stroke::new(1.0, Color32::BLACK));
            if arc.running {
                outlined(painter, points, false, Stroke::new(2.0, tint));
                let tiles: Vec2 = landing.abs() / level.terrain.tile;
                // Each on its outer side, so that the two never meet.
                let (side, align) = if arc.leftwards { (-1.0, Align2::RIGHT_TOP) } else { (1.0, Align2::LEFT_TOP) };
                caption(painter, end + vec2(7.0 * side, 8.0), align, format!("running: {:.1} tiles", tiles.x), tint);
            } else {
                painter.extend(Shape::dashed_line(&points, Stroke::new(1.5, tint), 5.0, 4.0));
            }
        }
    }
}

//! Play's marks on the map: the trail and the stand-in.

use eframe::egui::{Align2, Color32, FontId, Pos2, Stroke, StrokeKind, vec2};
use glam::Vec2;

use super::DrawnMap;
use super::marks::{caption, outlined};
use crate::app::context::AppContext;
use crate::app::panels::mark_look;
use crate::map::Rect;
use crate::play::{Event, Outcome};

/// Of a very long run, only so many of the latest points and marks in view are drawn.
const MOST_POINTS: usize = 2500;
const MOST_MARKS: usize = 150;

pub fn trail(map: &DrawnMap, app: &AppContext) {
    let DrawnMap { painter, placed, .. } = *map;
    let state = app.state;

    let is_steered = state.play.current().is_some_and(|play| play.is_running() && !play.watching);
    if is_steered {
        return;
    }
    let Some(run) = state.play.run() else { return };
    let (area, mut pieces, mut drawn) = (placed.rect.expand(60.0), vec![Vec::<Pos2>::new()], 0);
    // Just above the feet, or the ground's own outline would hide it.
    let lifted = |feet: Vec2| placed.point_of(run.level.to_screen(feet)) - vec2(0.0, 3.0);
    for point in run.trail().rev().map(lifted) {
        if drawn >= MOST_POINTS {
            break;
        }
        let Some(piece) = pieces.last_mut() else { break };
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
    if state.play.current().is_none()
        && let Some(end) = run
            .trail()
            .next_back()
            .map(|feet| placed.point_of(run.level.to_screen(feet)))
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
    let bounds = level.player.bounds_at(playing.player_position().as_vec2());
    let body = placed
        .rect_of(Rect::at(level.to_screen(bounds.centre()) - bounds.size.as_dvec2() / 2.0, bounds.size.as_dvec2()));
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

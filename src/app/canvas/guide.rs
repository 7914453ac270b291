//! The jump guide: standing and running jumps from the pointer.

use std::sync::Arc;

use eframe::egui::{Align2, Color32, CursorIcon, Shape, Stroke, StrokeKind, vec2};
use glam::DVec2;

use super::marks::{caption, outlined};
use super::{DrawnMap, Mode};
use crate::app::context::AppContext;
use crate::app::surface::color;
use crate::draw::Overlay;
use crate::level::{Aabb, Level};
use crate::play::{Ending, JumpArc, JumpGuide};
use crate::problem::count;

#[derive(Default)]
pub struct Guide(Option<Worked>);

/// Kept between frames, until the pointer or the level changes.
struct Worked {
    level: Arc<Level>,
    guide: JumpGuide,
    pointer: Option<DVec2>,
    arcs: Vec<JumpArc>,
}

impl Guide {
    fn arcs(&mut self, level: &Arc<Level>, pointer: DVec2) -> &[JumpArc] {
        self.0.take_if(|worked| !Arc::ptr_eq(&worked.level, level));
        let fresh = || Worked { level: level.clone(), guide: JumpGuide::new(level), pointer: None, arcs: Vec::new() };
        let worked = self.0.get_or_insert_with(fresh);
        if worked.pointer.replace(pointer) != Some(pointer) {
            worked.arcs = worked.guide.arcs(level, level.free_spot_near(pointer.as_vec2()));
        }
        &worked.arcs
    }
}

impl Mode for Guide {
    fn show(&mut self, map: &DrawnMap, app: &AppContext) {
        let DrawnMap { painter, placed, .. } = *map;
        map.response.clone().on_hover_cursor(CursorIcon::Crosshair);
        let (Some(pointer), Some(part)) = (app.state.view.pointer, app.state.document.single()) else { return };
        let level = &part.level;
        let say = |words: &str| {
            caption(painter, placed.point_of(pointer), Align2::CENTER_BOTTOM, words.to_owned(), Color32::WHITE);
        };
        if level.rules.top_down || level.unplayable().is_some() {
            return say("There is no jumping here");
        }
        let arcs = self.arcs(level, pointer);
        let Some(&take_off) = arcs.first().and_then(|arc| arc.feet.first()) else {
            return say("There is no ground to jump from");
        };
        let body = placed.rect_of(Aabb::standing_at(take_off, level.player.size).as_rect());
        painter.rect_stroke(body, 0.0, Stroke::new(1.0, Color32::WHITE), StrokeKind::Inside);
        arcs.iter().for_each(|arc| draw(map, arc));
    }
}

fn words(ending: Ending) -> String {
    match ending {
        Ending::Lands(Some(ticks)) => format!("lands, {}", count(ticks as usize, "tick")),
        Ending::Lands(None) => "lands".to_owned(),
        Ending::Short(pixels) => format!("short by {:.0} px", pixels.ceil()),
        Ending::Hurts => "gets hurt".to_owned(),
        Ending::Falls => "falls".to_owned(),
    }
}

fn draw(map: &DrawnMap, arc: &JumpArc) {
    let DrawnMap { painter, placed, .. } = *map;
    let lands = matches!(arc.ending, Ending::Lands(_));
    let tint = color(if lands { Overlay::Reach } else { Overlay::Hazard }.color());
    let points: Vec<_> = arc.feet.iter().map(|feet| placed.point_of(feet.as_dvec2())).collect();
    let (Some(&first), Some(&last)) = (points.first(), points.last()) else { return };
    painter.circle(last, 3.0, tint, Stroke::new(1.0, Color32::BLACK));
    if !arc.running {
        return painter.extend(Shape::dashed_line(&points, Stroke::new(1.5, tint), 5.0, 4.0));
    }
    // A jump that falls away is labelled where it passes the height that it left.
    let at_height = points.iter().rev().find(|point| point.y <= first.y + 1.0).copied();
    let anchor = if lands { last } else { at_height.unwrap_or(last) };
    outlined(painter, points, false, Stroke::new(2.0, tint));
    // Each on its outer side, so that the two never meet.
    let (side, align) = if arc.leftwards { (-1.0, Align2::RIGHT_TOP) } else { (1.0, Align2::LEFT_TOP) };
    caption(painter, anchor + vec2(7.0 * side, 8.0), align, words(arc.ending), tint);
}

//! The overview's marks on the maps that have changed.

use eframe::egui::{Align2, Color32, FontId, Painter, Rect, RichText, Stroke, StrokeKind, Ui, Vec2};
use lucide_icons::Icon;

use crate::app::State;
use crate::app::surface::{Placed, color};
use crate::app::widgets::one_line;
use crate::diff::ChangeKind;
use crate::draw::change_color;
use crate::game::MapId;
use crate::watch::Survey;

const BADGE_SIDE: f32 = 14.0;

pub fn mark(painter: &Painter, placed: &Placed, state: &State, survey: &Survey) {
    for changed in state.changes.game.found.iter().flat_map(|found| &found.maps) {
        let place = survey.game.find(&changed.path).and_then(|id| survey.layout.place_of(&survey.game, id));
        let Some(rect) = place.map(|place| placed.rect_of(place).expand(3.0)) else { continue };
        let fill = color(change_color(changed.kind));
        let icon = if changed.kind == ChangeKind::Added { Icon::Plus } else { Icon::Pencil };
        let badge = Rect::from_center_size(rect.right_top(), Vec2::splat(BADGE_SIDE));
        painter.rect_stroke(rect, 2.0, Stroke::new(2.0, fill), StrokeKind::Middle);
        painter.rect_filled(badge, 3.0, fill);
        painter.text(badge.center(), Align2::CENTER_CENTER, icon.unicode(), FontId::proportional(10.0), Color32::BLACK);
    }
}

/// For the overview's bar.
pub fn count(ui: &mut Ui, state: &State) {
    if let Some(found) = state.changes.game.found.as_ref().filter(|found| !found.maps.is_empty()) {
        let words = format!("{} changed since {}", found.maps.len(), found.since.name());
        ui.label(RichText::new(words).color(ui.visuals().warn_fg_color));
    }
}

/// For a map's tooltip.
pub fn describe(ui: &mut Ui, state: &State, survey: &Survey, id: MapId) {
    let Some(found) = &state.changes.game.found else { return };
    if let Some(changed) = found.maps.iter().find(|changed| changed.path == survey.game[id].path) {
        ui.label(one_line(&format!("Since {}: {}", found.since.name(), changed.summary)));
    }
}

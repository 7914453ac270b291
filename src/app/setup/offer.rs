//! The strip that offers the set-up on a map with no rules.

use eframe::egui::{Align, Button, Label, Layout, Ui};
use lucide_icons::Icon;

use super::SetupAction;
use crate::app::context::AppContext;
use crate::app::widgets::{icon_button, with_icon};
use crate::app::{Command, State, Tab};

pub fn is_due(state: &State) -> bool {
    let Some(part) = state.document.single() else { return false };
    let has_no_rules = part.rules_file.is_none() && part.level.rules.is_guess() && !part.level.map.shows_tileset;
    let is_in_the_way = state.play.current().is_some() || state.settings.docks.panels_hidden;
    let is_answered = state.is_on_show(Tab::Setup) || state.settings.declined_setups.contains(&state.setup.game.folder);
    has_no_rules && !is_in_the_way && !is_answered
}

pub fn show(ui: &mut Ui, app: &AppContext) {
    ui.horizontal(|ui| {
        let about = Command::SetUp.about();
        let button = ui.add(Button::new(with_icon(about.icon, about.label)).selected(true));
        if button.accessible_name(about.label).on_hover_text(about.tooltip).clicked() {
            app.send(Command::SetUp);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if icon_button(ui, Icon::X, "Do not offer this for this game", false).clicked() {
                app.send(SetupAction::Decline);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new("Collision and movement are guessed. A few clicks put them right.").truncate());
            });
        });
    });
}

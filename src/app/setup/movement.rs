//! The first and the last step: the view, and how the player moves.

use eframe::egui::{Button, CollapsingHeader, Color32, RichText, Ui, vec2};
use lucide_icons::Icon;

use crate::app::context::AppContext;
use crate::app::panels::{choose_movement, own_knobs};
use crate::app::widgets::with_icon;
use crate::app::{Command, theme};
use crate::level::Level;

pub fn view(ui: &mut Ui, app: &AppContext, level: &Level) {
    let views = [
        (false, Icon::Mountain, "Side view", "Gravity pulls, and the player jumps"),
        (true, Icon::Map, "Top-down", "No gravity; the player walks in every direction"),
    ];
    let width = ((ui.available_width() - ui.spacing().item_spacing.x) / 2.0).clamp(40.0, 110.0);
    for (top_down, icon, name, about) in views {
        let is_chosen = level.rules.top_down == top_down;
        let button = ui.add_sized(vec2(width, 22.0), Button::new(with_icon(icon, name)).selected(is_chosen).truncate());
        if button.accessible_name(name).on_hover_text(about).clicked() && !is_chosen {
            app.choose(|choices| {
                choices.top_down = Some(top_down);
                choices.controller = None;
                choices.numbers.clear();
            });
        }
    }
}

pub fn try_it(ui: &mut Ui, app: &AppContext) {
    let (command, name, fill) = match app.state.play.current() {
        Some(_) => (Command::Stop, "Stop playing", theme::STOP),
        None => (Command::Play, "Try it", theme::GO),
    };
    let text = RichText::new(with_icon(command.about().icon, name)).color(Color32::WHITE);
    let button = ui.add(Button::new(text).fill(fill)).accessible_name(name);
    if button.on_hover_text("The numbers can be changed while you play").clicked() {
        app.send(command);
    }
}

pub fn numbers(ui: &mut Ui, app: &AppContext, level: &Level) {
    choose_movement(ui, app, level);
    CollapsingHeader::new("Numbers").show_unindented(ui, |ui| own_knobs(ui, app, level));
}

//! The top row: the menus, the most used switches, and Play.

use eframe::egui::{Align, Button, Color32, Layout, MenuBar, RichText, Ui, vec2};

use super::menus;
use crate::app::context::AppContext;
use crate::app::widgets::{command_button, explained, with_icon};
use crate::app::{Command, theme};

const SWITCHES: [Command; 6] =
    [Command::Collision, Command::Slopes, Command::Triggers, Command::Reach, Command::Grid, Command::CameraFrame];
const TOOLS: [Command; 2] = [Command::JumpGuide, Command::Ruler];

pub fn show(ui: &mut Ui, app: &AppContext, enters_menus: bool) {
    let width = ui.available_width();
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding = vec2(if width < 600.0 { 3.0 } else { 6.0 }, 3.0);
        ui.spacing_mut().item_spacing.x = 2.0;
        menus::show(ui, app, enters_menus);
        ui.separator();
        for command in SWITCHES {
            command_button(ui, app, command, width > 960.0);
        }
        if width > 600.0 {
            ui.separator();
            for command in TOOLS {
                command_button(ui, app, command, width > 1160.0);
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            play_button(ui, app);
            command_button(ui, app, Command::Palette, false);
        });
    });
}

/// The one filled button: green to play, red to stop.
fn play_button(ui: &mut Ui, app: &AppContext) {
    let (command, fill) =
        if app.state.play.current().is_some() { (Command::Stop, theme::STOP) } else { (Command::Play, theme::GO) };
    let about = command.about();
    let text = RichText::new(with_icon(about.icon, about.label)).color(Color32::WHITE);
    let button = Button::new(text).fill(fill).min_size(vec2(58.0, 0.0));
    if explained(ui.add_enabled(command.is_available(app.state), button), command).clicked() {
        app.send(command);
    }
}

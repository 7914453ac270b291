//! Every key on one sheet.

use eframe::egui::{Align, Layout, Ui};

use super::{Dialog, DialogContent, scrolled, title};
use crate::app::Command;
use crate::app::command::command_key;
use crate::app::context::AppContext;

pub struct Shortcuts;

impl DialogContent for Shortcuts {
    fn show(&mut self, ui: &mut Ui, app: &AppContext, height: f32) {
        title(ui, app, Dialog::Shortcuts, |ui| _ = ui.heading("Shortcuts"));
        scrolled(ui, "shortcuts", height - 40.0, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            without_commands(ui);
            for menu in Command::MENUS {
                section(ui, menu.name);
                for command in menu.sections.concat() {
                    row(ui, command.about().label, &command.keys(ui.ctx()));
                }
            }
        });
    }
}

fn without_commands(ui: &mut Ui) {
    section(ui, "On the map");
    row(ui, "Inspect; again for what is beneath", "Click");
    row(ui, "Pan", "Drag, or arrows; faster with Shift");
    row(ui, "Scroll; sideways with Shift", "Wheel");
    row(ui, "Zoom at the pointer", &format!("{}+wheel, or pinch", command_key(ui.ctx())));
    row(ui, "Play or search from a spot", "Right-click");
    section(ui, "In play");
    row(ui, "Move and climb", "Arrows or WASD");
    row(ui, "Jump", "Space or J");
    section(ui, "In a panel");
    row(ui, "Go to one by its name", &Command::Palette.keys(ui.ctx()));
    row(ui, "Next and previous control", "Tab, Shift+Tab");
    row(ui, "Go through a list", "Up, Down, Home, End");
    row(ui, "Unfold, fold or hide a layer", "Right, Left, Space");
    row(ui, "Back to the map", "Esc");
}

fn section(ui: &mut Ui, name: &str) {
    ui.add_space(8.0);
    ui.colored_label(ui.visuals().hyperlink_color, name);
}

fn row(ui: &mut Ui, action: &str, keys: &str) {
    if keys.is_empty() {
        return;
    }
    ui.horizontal(|ui| {
        ui.label(action);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add_space(14.0);
            ui.weak(keys);
        });
    });
}

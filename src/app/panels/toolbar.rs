use eframe::egui::{Align, Layout, MenuBar, ScrollArea, Ui};
use lucide_icons::Icon;

use crate::app::widgets::{command_button, command_item, one_line, with_icon};
use crate::app::{Command, State};
use crate::problem::file_name;

const SWITCHES: [Command; 6] =
    [Command::Collision, Command::Slopes, Command::Triggers, Command::Reach, Command::Grid, Command::CameraFrame];
/// Each starts a new group in its menu.
const AFTER_A_LINE: [Command; 11] = [
    Command::Reload,
    Command::Quit,
    Command::Find,
    Command::HidePanels,
    Command::Solid,
    Command::Reach,
    Command::Pause,
    Command::JumpGuide,
    Command::ClearTrail,
    Command::Mute,
    Command::Legend,
];

pub fn show(ui: &mut Ui, state: &mut State, width: f32) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding = eframe::egui::vec2(if width < 600.0 { 3.0 } else { 6.0 }, 3.0);
        ui.spacing_mut().item_spacing.x = 2.0;
        for (name, commands) in Command::MENUS {
            let menu = ui.menu_button(*name, |ui| ScrollArea::vertical().show(ui, |ui| menu(ui, state, commands)));
            menu.response.accessible_name(format!("{name} menu"));
        }
        ui.separator();
        command_button(
            ui,
            state,
            if state.play.current().is_some() { Command::Stop } else { Command::Play },
            width > 600.0,
        );
        ui.separator();
        SWITCHES.into_iter().for_each(|command| command_button(ui, state, command, width > 1000.0));
        if width > 600.0 {
            ui.separator();
            [Command::JumpGuide, Command::Ruler]
                .into_iter()
                .for_each(|command| command_button(ui, state, command, false));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            command_button(ui, state, Command::Find, width > 1080.0)
        });
    });
}

fn menu(ui: &mut Ui, state: &mut State, commands: &[Command]) {
    for &command in commands {
        if AFTER_A_LINE.contains(&command) {
            ui.separator();
        }
        command_item(ui, state, command, false);
        if command == Command::OpenFolder {
            ui.menu_button(with_icon(Icon::History, " Open recent"), |ui| recent(ui, state))
                .response
                .accessible_name("Open recent");
        }
    }
}

fn recent(ui: &mut Ui, state: &mut State) {
    let paths: Vec<_> = state.settings.maps.iter().take(12).map(|map| map.path.clone()).collect();
    if paths.is_empty() {
        ui.weak("Maps that you open are listed here.");
    }
    for path in paths {
        if ui.button(one_line(&file_name(&path))).on_hover_text(path.display().to_string()).clicked() {
            state.open(path);
        }
    }
}

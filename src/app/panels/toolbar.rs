use eframe::egui::{Align, Layout, MenuBar, ScrollArea, Ui};
use lucide_icons::Icon;

use crate::app::Command;
use crate::app::action::Action;
use crate::app::command::Menu;
use crate::app::context::AppContext;
use crate::app::widgets::{command_button, command_item, one_line, with_icon};
use crate::problem::file_name;

const SWITCHES: [Command; 6] =
    [Command::Collision, Command::Slopes, Command::Triggers, Command::Reach, Command::Grid, Command::CameraFrame];

pub fn show(ui: &mut Ui, app: &AppContext, width: f32) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding = eframe::egui::vec2(if width < 600.0 { 3.0 } else { 6.0 }, 3.0);
        ui.spacing_mut().item_spacing.x = 2.0;
        for Menu { name, sections } in Command::MENUS {
            let menu = ui.menu_button(*name, |ui| ScrollArea::vertical().show(ui, |ui| menu(ui, app, sections)));
            menu.response.accessible_name(format!("{name} menu"));
        }
        ui.separator();
        command_button(
            ui,
            app,
            if app.state.play.current().is_some() { Command::Stop } else { Command::Play },
            width > 600.0,
        );
        ui.separator();
        SWITCHES.into_iter().for_each(|command| command_button(ui, app, command, width > 1000.0));
        if width > 600.0 {
            ui.separator();
            [Command::JumpGuide, Command::Ruler]
                .into_iter()
                .for_each(|command| command_button(ui, app, command, false));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            command_button(ui, app, Command::Find, width > 1080.0)
        });
    });
}

fn menu(ui: &mut Ui, app: &AppContext, sections: &[&[Command]]) {
    for (index, commands) in sections.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for &command in *commands {
            command_item(ui, app, command, false);
            if command == Command::OpenFolder {
                let submenu = ui.menu_button(with_icon(Icon::History, " Open recent"), |ui| recent(ui, app));
                submenu.response.accessible_name("Open recent");
            }
        }
    }
}

fn recent(ui: &mut Ui, app: &AppContext) {
    let paths: Vec<_> = app.state.settings.maps.iter().take(12).map(|map| map.path.clone()).collect();
    if paths.is_empty() {
        ui.weak("Maps that you open are listed here.");
    }
    for path in paths {
        if ui.button(one_line(&file_name(&path))).on_hover_text(path.display().to_string()).clicked() {
            app.send(Action::Open(path));
        }
    }
}

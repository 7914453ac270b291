//! What this program is, and where it keeps its files.

use eframe::egui::{Label, RichText, Ui};

use super::{Dialog, DialogContent, title};
use crate::app::Command;
use crate::app::context::AppContext;
use crate::app::widgets::command_buttons;

pub struct About;

impl DialogContent for About {
    fn show(&mut self, ui: &mut Ui, app: &AppContext, _height: f32) {
        title(ui, app, Dialog::About, |ui| {
            ui.heading(RichText::new(concat!("Tilescope ", env!("CARGO_PKG_VERSION"))).strong());
        });
        ui.label(concat!(env!("CARGO_PKG_DESCRIPTION"), ". It never changes your maps, tilesets or art."));
        ui.label(concat!("Free software, under the ", env!("CARGO_PKG_LICENSE"), " licence."));
        ui.add_space(6.0);
        ui.weak("Its settings and the demo are in");
        ui.add(Label::new(app.state.services.data_folder.display().to_string()).selectable(true).wrap());
        ui.add_space(6.0);
        command_buttons(ui, app, &[Command::Manual, Command::Shortcuts]);
    }
}

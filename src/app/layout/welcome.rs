//! The strip that tells a newcomer that this is a demo, and what to do next.

use eframe::egui::{Align, Button, Layout, Ui};
use lucide_icons::Icon;

use crate::app::action::Action;
use crate::app::context::AppContext;
use crate::app::widgets::{icon_button, with_icon};
use crate::app::{Command, State};

const OFFERS: [(Command, &str); 3] = [
    (Command::Open, "Open your map…"),
    (Command::ShowInTiled, "Edit the demo in Tiled"),
    (Command::InstallExtension, "Install the extension"),
];

pub fn is_due(state: &State) -> bool {
    let is_in_the_way = state.play.current().is_some() || state.settings.docks.panels_hidden;
    state.document.is_demo && !state.settings.welcomed && !is_in_the_way
}

pub fn show(ui: &mut Ui, app: &AppContext) {
    let fits_one_row = ui.available_width() > 920.0;
    ui.horizontal(|ui| {
        ui.strong("This is a demo.");
        ui.label(format!("Click anything, or press {} to play it.", Command::Play.keys(ui.ctx())));
        if fits_one_row {
            ui.add_space(10.0);
            offers(ui, app);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if icon_button(ui, Icon::X, "Do not show this again", false).clicked() {
                app.send(Action::DismissWelcome);
            }
        });
    });
    if !fits_one_row {
        ui.horizontal_wrapped(|ui| offers(ui, app));
    }
}

fn offers(ui: &mut Ui, app: &AppContext) {
    let widgets = &mut ui.visuals_mut().widgets;
    widgets.inactive.weak_bg_fill = widgets.inactive.bg_fill;
    widgets.hovered.weak_bg_fill = widgets.active.bg_fill;
    for (command, label) in OFFERS {
        let about = command.about();
        let button = ui.add(Button::new(with_icon(about.icon, label))).accessible_name(label);
        if button.on_hover_text(about.tooltip).clicked() {
            app.send(command);
        }
    }
}

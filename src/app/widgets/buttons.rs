//! Buttons, each with a name for a screen reader and a tooltip.

use eframe::egui::accesskit::Role;
use eframe::egui::{Button, Response, StrokeKind, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

use super::with_icon;
use crate::app::context::AppContext;
use crate::app::{Command, State};

/// A flat button that shows only an icon. Its name is its tooltip.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str, on: bool) -> Response {
    let button = Button::selectable(on, icon.unicode().to_string()).min_size(vec2(20.0, 0.0));
    ui.add(button).accessible_name(name).on_hover_text(name)
}

/// A flat button for a command, with its label if `labelled`.
pub fn command_button(ui: &mut Ui, app: &AppContext, command: Command, labelled: bool) {
    let about = command.about();
    let text = if labelled { with_icon(about.icon, about.label) } else { about.icon.unicode().to_string() };
    let button = ui
        .add_enabled(command.is_available(app.state), Button::selectable(command.is_on(app.state) == Some(true), text));
    if explained(button, command).clicked() {
        app.send(command);
    }
}

/// A row of labelled buttons.
pub fn command_buttons(ui: &mut Ui, app: &AppContext, commands: &[Command]) {
    ui.horizontal_wrapped(|ui| {
        for &command in commands {
            command_button(ui, app, command, true);
        }
    });
}

/// Gives a control its command's name, and a tooltip with the shortcut.
pub fn explained(response: Response, command: Command) -> Response {
    let about = command.about();
    let explain = |ui: &mut Ui| {
        ui.horizontal(|ui| {
            ui.strong(about.label);
            ui.weak(command.keys(ui.ctx()));
        });
        ui.label(about.tooltip);
    };
    response.accessible_name(about.label).on_hover_ui(explain).on_disabled_hover_ui(explain)
}

/// A switch shows whether it is on.
pub fn command_icon(command: Command, state: &State) -> Icon {
    match command.is_on(state) {
        Some(true) => Icon::SquareCheck,
        Some(false) => Icon::Square,
        None => command.about().icon,
    }
}

/// A line of a menu.
pub fn command_item(ui: &mut Ui, app: &AppContext, command: Command) -> Response {
    let about = command.about();
    let text = with_icon(command_icon(command, app.state), format_args!(" {}", about.label));
    let button = Button::new(text).shortcut_text(command.keys(ui.ctx()));
    let item = ui.add_enabled(command.is_available(app.state), button);
    let item = item.accessible_name(about.label).on_hover_text(about.tooltip);
    if item.clicked() {
        app.send(command);
        ui.close();
    }
    item
}

/// Names a control that is painted by hand, and rings it while it has the keyboard.
pub fn named(response: Response, name: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
    if response.has_focus() {
        let ring = response.ctx.global_style().visuals.widgets.active.bg_stroke;
        let painter = response.ctx.layer_painter(response.layer_id);
        painter.rect_stroke(response.interact_rect, 0.0, ring, StrokeKind::Outside);
    }
    response
}

//! Small pieces that many panels use.

mod list;

use std::time::Duration;

use eframe::egui::{Button, Color32, Context, Rect, Response, RichText, Sense, Ui, Vec2, vec2};
pub use list::{List, is_list, keep_arrows};
use lucide_icons::Icon;

use super::surface::{Textures, WHOLE_TEXTURE};
use super::{Command, State};
use crate::app::context::AppContext;
use crate::map::Sprite;

/// egui wakes a frame early by its own estimate, which for a picture that is not due yet is a wasted frame.
pub fn repaint_in(context: &Context, wait: Duration) {
    context.request_repaint_after(
        wait + Duration::from_secs_f32(context.input(|input| input.predicted_dt)) + Duration::from_millis(1),
    );
}

pub fn with_icon(icon: Icon, text: impl std::fmt::Display) -> String {
    format!("{} {text}", icon.unicode())
}

/// Text from a map, on one line and of a sane length.
pub fn one_line(text: &str) -> String {
    text.chars().take(200).map(|character| if character.is_control() { ' ' } else { character }).collect()
}

/// A message as the window shows it: quotation marks stand where a terminal has backticks.
pub fn prose(message: &str) -> String {
    let mut is_quoting = false;
    let shown = |character: char| match character {
        '`' => {
            is_quoting = !is_quoting;
            if is_quoting { '“' } else { '”' }
        }
        _ if character.is_control() => ' ',
        _ => character,
    };
    message.chars().take(600).map(shown).collect()
}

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

/// Names a control that is painted by hand, for screen readers and tests.
pub fn named(response: Response, name: &str) -> Response {
    response.widget_info(|| eframe::egui::WidgetInfo::labeled(eframe::egui::accesskit::Role::Canvas, true, name));
    response
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.strong(title);
}

/// What an empty panel says.
pub fn hint(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.add(eframe::egui::Label::new(RichText::new(text).weak()).wrap());
}

pub fn checkerboard(ui: &Ui, rect: Rect) {
    let (painter, visuals) = (ui.painter_at(rect), ui.visuals());
    let side = (rect.size().max_elem() / 12.0).max(8.0).round();
    painter.rect_filled(rect, 0.0, visuals.widgets.inactive.weak_bg_fill);
    let squares = crate::map::IRect::at(glam::IVec2::ZERO, glam::IVec2::splat(13))
        .points()
        .filter(|square| square.element_sum() % 2 == 0);
    for square in squares
        .map(|square| Rect::from_min_size(rect.min + vec2(square.x as f32, square.y as f32) * side, Vec2::splat(side)))
    {
        if square.intersects(rect) {
            painter.rect_filled(square, 0.0, visuals.widgets.inactive.bg_fill);
        }
    }
}

/// The scale at which something of `size` fills `room`: whole, if it can be enlarged at all.
pub fn scale_to_fit(size: glam::IVec2, room: Vec2) -> f32 {
    let most = (room / vec2(size.x as f32, size.y as f32)).min_elem();
    if most >= 1.0 { most.floor() } else { most.max(0.001) }
}

pub fn sized(size: glam::IVec2, scale: f32) -> Vec2 {
    vec2(size.x as f32, size.y as f32) * scale
}

/// A sprite, as large as fits, on a checkerboard. Returns where the sprite itself lies.
pub fn sprite_in(ui: &Ui, textures: &Textures, room: Rect, sprite: Sprite) -> Rect {
    checkerboard(ui, room);
    let rect =
        Rect::from_center_size(room.center(), sized(sprite.rect.size(), scale_to_fit(sprite.rect.size(), room.size())));
    let rect = rect.translate(rect.min.round() - rect.min);
    ui.painter().image(textures.of_sprite(ui.ctx(), sprite), rect, WHOLE_TEXTURE, Color32::WHITE);
    rect
}

pub fn swatch(ui: &mut Ui, color: Color32) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(12.0), Sense::hover());
    ui.painter().rect(rect, 2.0, color, ui.visuals().window_stroke, eframe::egui::StrokeKind::Outside);
}

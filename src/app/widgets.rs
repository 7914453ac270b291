//! Small pieces that many panels use.

use std::time::Duration;

use eframe::egui::{Align, Button, Color32, Context, Layout, Rect, Response, RichText, Sense, Ui, Vec2, vec2};
use egui_extras::{Column, TableBuilder, TableRow};
use lucide_icons::Icon;

use super::Command;
use super::surface::{Textures, WHOLE_TEXTURE};
use crate::app::context::AppContext;
use crate::map::Sprite;

pub const ROW_HEIGHT: f32 = 20.0;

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

/// A flat button that shows only an icon. Its name is its tooltip.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str, on: bool) -> Response {
    let button = Button::selectable(on, icon.unicode().to_string()).min_size(vec2(24.0, 0.0));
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

/// A line of a menu or the palette. Tells whether it was chosen.
pub fn command_item(ui: &mut Ui, app: &AppContext, command: Command, marked: bool) -> bool {
    let about = command.about();
    let icon = match command.is_on(app.state) {
        Some(on) if on => Icon::SquareCheck,
        Some(_) => Icon::Square,
        None => about.icon,
    };
    let button = Button::selectable(marked, with_icon(icon, format_args!(" {}", about.label)))
        .shortcut_text(command.keys(ui.ctx()));
    let chosen = ui
        .add_enabled(command.is_available(app.state), button)
        .accessible_name(about.label)
        .on_hover_text(about.tooltip)
        .clicked();
    if chosen {
        app.send(command);
    }
    chosen
}

/// Names a control that is painted by hand, for screen readers and tests.
pub fn named(response: Response, name: &str) -> Response {
    response.widget_info(|| eframe::egui::WidgetInfo::labeled(eframe::egui::accesskit::Role::Canvas, true, name));
    response
}

/// What an empty panel says.
pub fn hint(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.add(eframe::egui::Label::new(RichText::new(text).weak()).wrap());
}

/// A list of any length, of which only the rows in view are laid out. Returns the row that was clicked.
pub fn list(
    ui: &mut Ui,
    name: &str,
    rows: usize,
    columns: &[Column],
    mut add: impl FnMut(&mut TableRow),
) -> Option<usize> {
    let mut clicked = None;
    let table = TableBuilder::new(ui)
        .id_salt(name)
        .sense(Sense::click())
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .cell_layout(Layout::left_to_right(Align::Center));
    columns.iter().fold(table, |table, column| table.column(column.clip(true))).body(|body| {
        body.rows(ROW_HEIGHT, rows, |mut row| {
            add(&mut row);
            clicked = clicked.or(row.response().clicked().then_some(row.index()));
        });
    });
    clicked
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

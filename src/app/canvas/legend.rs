//! The card that says what each overlay's colour and pattern mean, and switches them.

use std::sync::Arc;

use eframe::egui::{Align, Align2, Image, Layout, Rect, ScrollArea, Ui, Vec2, vec2};
use glam::IVec2;
use lucide_icons::Icon;

use super::notes::card;
use crate::app::Command;
use crate::app::context::AppContext;
use crate::app::widgets::{explained, icon_button};
use crate::draw::{Overlay, swatch};
use crate::map::Bitmap;
use crate::play::reach::Shade;

const SWATCH: Vec2 = vec2(34.0, 18.0);
const WIDTH: f32 = 230.0;

#[derive(Default)]
pub struct Legend {
    rows: Vec<Row>,
    /// What the swatches were drawn for.
    pixels_per_point: f32,
}

struct Row {
    swatch: Arc<Bitmap>,
    command: Command,
    /// The reach overlay has a row for each.
    shade: Shade,
}

fn rows(pixels_per_point: f32) -> Vec<Row> {
    let size = IVec2::new((SWATCH.x * pixels_per_point) as i32, (SWATCH.y * pixels_per_point) as i32);
    let line_scale = pixels_per_point.round().into();
    let mut rows = Vec::new();
    for command in Command::all() {
        let Some(overlay) = command.overlay() else { continue };
        let shades =
            if overlay == Overlay::Reach { &[Shade::Safe, Shade::Costly, Shade::Trap][..] } else { &[Shade::Safe] };
        rows.extend(shades.iter().map(|&shade| Row {
            swatch: swatch(overlay, shade, size, line_scale),
            command,
            shade,
        }));
    }
    rows
}

impl Legend {
    pub fn show(&mut self, ui: &Ui, app: &AppContext, canvas: Rect) {
        if !app.state.view.shows_legend {
            return;
        }
        if self.pixels_per_point != ui.pixels_per_point() {
            self.pixels_per_point = ui.pixels_per_point();
            self.rows = rows(self.pixels_per_point);
        }
        card(ui, "legend", canvas, Align2::RIGHT_TOP, ui.visuals().window_stroke.color, |ui| {
            ui.set_width(WIDTH);
            ui.horizontal(|ui| {
                ui.strong("Legend");
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if icon_button(ui, Icon::X, "Close the legend", false).clicked() {
                        app.send(Command::Legend);
                    }
                });
            });
            let height = (canvas.height() - 70.0).max(40.0);
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                for row in &self.rows {
                    ui.horizontal(|ui| row.show(ui, app));
                }
            });
        });
    }
}

impl Row {
    fn show(&self, ui: &mut Ui, app: &AppContext) {
        ui.add(Image::new((app.textures.of(ui.ctx(), &self.swatch), SWATCH)));
        let command = self.command;
        if self.shade != Shade::Safe {
            ui.add_space(ui.spacing().icon_width + ui.spacing().icon_spacing);
            ui.label(if self.shade == Shade::Trap { "A trap, with no way out" } else { "Reached only after a hit" });
            return;
        }
        let mut is_on = command.is_on(app.state) == Some(true);
        if explained(ui.checkbox(&mut is_on, command.about().label), command).changed() {
            app.send(command);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add_space(6.0);
            ui.weak(command.keys(ui.ctx()));
        });
    }
}

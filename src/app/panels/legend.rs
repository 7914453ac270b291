use std::sync::Arc;

use eframe::egui::{Align, Image, Layout, ScrollArea, Ui, Vec2, vec2};
use glam::IVec2;

use super::Panel;
use crate::app::Command;
use crate::app::context::AppContext;
use crate::app::widgets::explained;
use crate::draw::{Overlay, swatch};
use crate::map::Bitmap;

const SWATCH: Vec2 = vec2(38.0, 20.0);

#[derive(Default)]
pub struct Legend {
    /// One for each overlay, then one for what costs health; and the density that they were drawn for.
    swatches: (Vec<Arc<Bitmap>>, f32),
}

impl Panel for Legend {
    fn show(&mut self, ui: &mut Ui, app: &AppContext) {
        let state = app.state;
        let density = ui.pixels_per_point();
        if self.swatches.1 != density {
            let size = IVec2::new((SWATCH.x * density) as i32, (SWATCH.y * density) as i32);
            let overlays = Overlay::ALL.map(Some).into_iter().chain([None]);
            self.swatches = (overlays.map(|overlay| swatch(overlay, size, density.round().into())).collect(), density);
        }
        let sample = |ui: &mut Ui, index: usize| {
            ui.add(Image::new((app.textures.of(ui.ctx(), &self.swatches.0[index]), SWATCH)))
        };
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (command, overlay) in Command::all().filter_map(|command| Some((command, command.overlay()?))) {
                ui.horizontal(|ui| {
                    sample(ui, overlay as usize);
                    if explained(ui.checkbox(&mut state.settings.overlays.has(overlay), command.about().label), command)
                        .changed()
                    {
                        app.send(command);
                    }
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        ui.add_space(8.0);
                        ui.weak(command.keys(ui.ctx()))
                    });
                });
                if overlay == Overlay::Reach {
                    ui.horizontal(|ui| {
                        sample(ui, Overlay::ALL.len());
                        ui.label("Reached only after a hit");
                    });
                }
            }
        });
    }
}

use std::sync::Arc;

use eframe::egui::{Align, Image, Layout, ScrollArea, Ui, Vec2, vec2};
use glam::IVec2;

use crate::app::surface::Textures;
use crate::app::widgets::explained;
use crate::app::{Command, State};
use crate::draw::{Overlay, swatch};
use crate::map::Bitmap;

const SWATCH: Vec2 = vec2(38.0, 20.0);

#[derive(Default)]
pub struct Legend {
    /// One for each overlay, then one for what costs health; and the density that they were drawn for.
    swatches: (Vec<Arc<Bitmap>>, f32),
}

impl Legend {
    pub fn show(&mut self, ui: &mut Ui, state: &mut State, textures: &mut Textures) {
        let density = ui.pixels_per_point();
        if self.swatches.1 != density {
            let size = IVec2::new((SWATCH.x * density) as i32, (SWATCH.y * density) as i32);
            let overlays = Overlay::ALL.map(Some).into_iter().chain([None]);
            self.swatches = (overlays.map(|overlay| swatch(overlay, size, density.round().into())).collect(), density);
        }
        let mut sample =
            |ui: &mut Ui, index: usize| ui.add(Image::new((textures.of(ui.ctx(), &self.swatches.0[index]), SWATCH)));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (command, overlay) in Command::all().filter_map(|command| Some((command, command.overlay()?))) {
                ui.horizontal(|ui| {
                    sample(ui, overlay as usize);
                    if explained(ui.checkbox(&mut state.settings.overlays.has(overlay), command.about().label), command)
                        .changed()
                    {
                        state.commands.push(command);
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

//! The question of what is solid, for a map that does not say.

use eframe::egui::{ScrollArea, Ui};

use super::{Dialog, DialogContent};
use crate::app::Command;
use crate::app::action::Action;
use crate::app::context::AppContext;
use crate::app::widgets::one_line;
use crate::level::Level;
use crate::map::Layer;

pub struct SolidLayers;

impl DialogContent for SolidLayers {
    fn show(&mut self, ui: &mut Ui, app: &AppContext, height: f32) {
        let Some(part) = app.state.part() else { return app.send(Action::CloseDialog(Dialog::SolidLayers)) };
        let is_starting = app.state.play.is_starting();
        ui.heading("Which layers are solid?");
        ui.label(if is_starting {
            "Nothing in this map is marked solid. Everything on the layers that you tick will block the player."
        } else {
            "Everything on the layers that you tick blocks the player."
        });
        ScrollArea::vertical().max_height(height - 160.0).show(ui, |ui| {
            for layer in part.level.map.layers.iter().rev() {
                if layer.cells().is_some() || !layer.objects().is_empty() {
                    layer_switch(ui, app, layer);
                }
            }
        });
        ui.separator();
        view_switch(ui, app, &part.level);
        ui.add_space(4.0);
        let done = ui.button(if is_starting { "Start playing" } else { "Done" });
        if done.on_hover_text("The answer is remembered for this map; the preset menu changes it").clicked() {
            app.send(Action::CloseDialog(Dialog::SolidLayers));
        }
    }

    fn cancel(&mut self, app: &AppContext) {
        if app.state.play.is_starting() {
            app.send(Command::Stop);
        }
    }
}

fn layer_switch(ui: &mut Ui, app: &AppContext, layer: &Layer) {
    let mut is_solid = app.state.document.request.choices.solid_layers.contains(&layer.name);
    if !ui.checkbox(&mut is_solid, one_line(&layer.name)).changed() {
        return;
    }
    app.choose(|choices| {
        choices.solid_layers.retain(|name| *name != layer.name);
        if is_solid {
            choices.solid_layers.push(layer.name.clone());
        }
    });
}

fn view_switch(ui: &mut Ui, app: &AppContext, level: &Level) {
    let top_down = app.state.document.request.choices.top_down.unwrap_or(level.rules.top_down);
    for (wanted, label) in [(false, "Side view: run and jump"), (true, "Top-down: walk in eight directions")] {
        if ui.radio(top_down == wanted, label).clicked() {
            app.choose(|choices| choices.top_down = Some(wanted));
        }
    }
}

use eframe::egui::{Button, Label, ScrollArea, Slider, SliderClamping, Ui};
use lucide_icons::Icon;

use super::{Panel, map_or_hint};
use crate::app::context::AppContext;
use crate::app::widgets::with_icon;
use crate::rules::{FILE_NAME, Unit};

pub struct Tuning;

impl Panel for Tuning {
    fn show(&mut self, ui: &mut Ui, app: &AppContext) {
        let Some(part) = map_or_hint(ui, app) else { return };
        let state = app.state;
        let (level, tuned) = (&part.level, state.document.request.choices.numbers.clone());
        let controller = level.movement.controller;
        let knobs: Vec<_> = controller.all_knobs().collect();
        ui.horizontal(|ui| {
            let copy = ui
                .add_enabled(true, Button::new(with_icon(Icon::Copy, "Copy as TOML")))
                .accessible_name("Copy as TOML");
            if copy
                .on_hover_text("The numbers that differ from the preset")
                .on_disabled_hover_text("Move a slider first")
                .clicked()
            {
                ui.ctx().copy_text(level.rules.movement.to_toml(controller, level.scale));
                app.tell(format!(
                    "Copied. Paste it into {}.",
                    part.rules_file
                        .as_ref()
                        .map_or(format!("a {FILE_NAME} beside the map"), |file| file.display().to_string())
                ));
            }
            if ui
                .add_enabled(!tuned.is_empty(), Button::new("Reset"))
                .on_hover_text("Go back to the numbers of the file and the preset")
                .clicked()
            {
                app.choose(|choices| choices.numbers.clear());
            }
        });
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().slider_width = (ui.available_width() - 176.0).clamp(30.0, 320.0);
            ui.spacing_mut().interact_size.x = 48.0;
            for (index, knob) in knobs.iter().enumerate() {
                if index == 0 || knobs[index - 1].section != knob.section {
                    ui.weak(format!("[{}]", knob.section));
                }
                let mut value =
                    tuned.get(&knob.id()).copied().unwrap_or(level.rules.movement.value(knob, controller, level.scale));
                // The slider covers what is worth trying; the box takes anything that the file would.
                let range = *knob.range.start()..=(knob.scaled(knob.default, level.scale) * 3.0).min(*knob.range.end());
                let decimals = if knob.unit == Unit::Plain { 2 } else { 0 };
                ui.horizontal(|ui| {
                    let name = ui.allocate_ui([100.0, 18.0].into(), |ui| {
                        ui.set_width(100.0);
                        ui.add(Label::new(knob.key).truncate())
                    });
                    let slider = Slider::new(&mut value, range).clamping(SliderClamping::Never).max_decimals(decimals);
                    if ui
                        .add(slider)
                        .labelled_by(name.inner.on_hover_text(knob.about).id)
                        .on_hover_text(knob.about)
                        .changed()
                        && value.is_finite()
                    {
                        app.choose(|choices| {
                            _ = choices.numbers.insert(knob.id(), value.clamp(*knob.range.start(), *knob.range.end()))
                        });
                    }
                });
            }
        });
    }
}

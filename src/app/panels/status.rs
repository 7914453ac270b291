use eframe::egui::{Align, Label, Layout, ProgressBar, RichText, Ui};
use lucide_icons::Icon;

use crate::app::State;
use crate::app::action::Action;
use crate::app::command::command_key;
use crate::app::context::AppContext;
use crate::app::widgets::{command_item, with_icon};
use crate::app::{Command, theme};
use crate::problem::count;
use crate::rules::Preset;

pub fn show(ui: &mut Ui, app: &AppContext) {
    let state = app.state;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.visuals_mut().widgets.inactive.weak_bg_fill = ui.visuals().panel_fill;
            let percent = state.view.camera.zoom * 100.0;
            let zoom = ui.menu_button(format!("{percent:.*}%", if percent < 10.0 { 1 } else { 0 }), |ui| {
                [Command::Fit, Command::ActualSize, Command::ZoomIn, Command::ZoomOut]
                    .map(|command| command_item(ui, app, command, false))
            });
            zoom.response.on_hover_text(format!("Zoom: hold {} and turn the wheel", command_key(ui.ctx())));
            preset(ui, app);
            if let Some(words) = under_pointer(state) {
                ui.label(words);
            }
            if let Some(done) = state.export {
                ui.add(
                    ProgressBar::new(done)
                        .desired_width(120.0)
                        .desired_height(14.0)
                        .text(RichText::new("exporting").small()),
                );
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| watching(ui, state));
        });
    });
}

fn watching(ui: &mut Ui, state: &State) {
    let Some(snapshot) = &state.document.snapshot else { return };
    let files = snapshot
        .trace
        .dependencies
        .iter()
        .filter(|(dependency, stamp)| dependency.listing.is_none() && stamp.metadata.is_some())
        .count();
    let verb = if state.document.polling { "polling" } else { "watching" };
    let (color, words) = if snapshot.stale().next().is_some() || snapshot.kind.is_none() {
        (ui.visuals().error_fg_color, "stale: a file cannot be read".to_owned())
    } else if state.document.unsaved {
        (ui.visuals().warn_fg_color, "unsaved work from Tiled".to_owned())
    } else {
        let done = if state.document.revision > 1 { "reloaded" } else { "read" };
        (
            theme::good(ui.visuals()),
            format!(
                "{verb} {} · {done} in {:.0} ms",
                count(files, "file"),
                (state.document.reload_took.as_secs_f64() * 1000.0).ceil()
            ),
        )
    };
    let (dot, _) = ui.allocate_exact_size(eframe::egui::Vec2::splat(8.0), eframe::egui::Sense::hover());
    ui.painter().circle_filled(dot.center(), 4.0, color);
    let text = if state.document.unsaved { RichText::new(words).color(color) } else { RichText::new(words).weak() };
    ui.add(Label::new(text).truncate()).on_hover_text(snapshot.path.display().to_string());
}

fn under_pointer(state: &State) -> Option<String> {
    let pointer = state.view.pointer?;
    let holds = |part: &&crate::snapshot::Part| part.level.map.screen_bounds().contains(pointer - part.position);
    let part = state.document.parts().iter().rfind(holds).or(state.part())?;
    let (map, point) = (&part.level.map, pointer - part.position);
    let shown = state.view.visibility.shown(map);
    let gids =
        map.tile_layers().rev().filter(|(index, ..)| shown[*index]).map(|(_, layer, cells)| {
            cells.get(map.grid.cell_at(
                point - layer.total.offset - map.parallax_shift(layer, state.view.camera.centre - part.position),
            ))
        });
    let gid = gids.into_iter().find(|gid| !gid.is_empty()).map(|gid| format!(" · gid {}", gid.id()));
    let (cell, pixel) = (map.grid.cell_at(point), point.floor());
    Some(format!("{}, {} px · cell {}, {}{}", pixel.x, pixel.y, cell.x, cell.y, gid.unwrap_or_default()))
}

fn preset(ui: &mut Ui, app: &AppContext) {
    let state = app.state;
    let Some(rules) = state.part().map(|part| part.level.rules.clone()) else { return };
    let name = format!("{}{}", rules.preset.name(), if rules.top_down { ", top-down" } else { "" });
    let menu = ui.menu_button(with_icon(Icon::Gamepad2, name), |ui| {
        for (preset, about) in
            Preset::ALL.into_iter().zip(["The SunnyLand engine, exactly", "How most other engines mark things"])
        {
            if ui.radio(rules.preset == preset, preset.name()).on_hover_text(about).clicked() {
                app.choose(|choices| choices.preset = Some(preset));
            }
        }
        ui.separator();
        let mut top_down = rules.top_down;
        if ui.checkbox(&mut top_down, "Top-down").on_hover_text("No gravity, and eight directions").changed() {
            app.choose(|choices| choices.top_down = Some(top_down));
        }
        if ui.button("Solid layers…").on_hover_text("Make every tile of some layers solid").clicked() {
            app.send(Action::ShowDialog(crate::app::state::Dialog::SolidLayers));
        }
        if ui.button("Reset").on_hover_text("Go by tilescope.toml and the map again").clicked() {
            app.choose(|choices| *choices = Default::default());
        }
    });
    menu.response.accessible_name("Preset").on_hover_text("The rules that this map is read and played by");
}

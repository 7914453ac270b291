//! The controller, its numbers, and what they add up to.

use eframe::egui::{Button, Checkbox, CollapsingHeader, ComboBox, Label, ScrollArea, Slider, SliderClamping, Ui};
use lucide_icons::Icon;
use strum::VariantArray;

use super::{Panel, map_or_hint};
use crate::app::context::AppContext;
use crate::app::widgets::with_icon;
use crate::level::Level;
use crate::play::Abilities;
use crate::rules::{Controller, FILE_NAME, Knob, PlayerSize, STARTING_POINTS, Unit};
use crate::snapshot::Part;

const NAME_WIDTH: f32 = 124.0;
const NUMBER_WIDTH: f32 = 48.0;

pub struct Tuning;

impl Panel for Tuning {
    fn show(&mut self, ui: &mut Ui, app: &AppContext) {
        let Some(part) = map_or_hint(ui, app) else { return };
        let level = &part.level;
        choose_movement(ui, app, level);
        ui.horizontal(|ui| buttons(ui, app, part));
        ui.separator();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            own_knobs(ui, app, level);
            CollapsingHeader::new("Hits, enemies and the view").show_unindented(ui, |ui| {
                level.movement.controller.common_knobs().for_each(|knob| knob_row(ui, app, level, knob));
            });
        });
    }
}

/// The controller, a starting point for its numbers, and what they come to.
pub fn choose_movement(ui: &mut Ui, app: &AppContext, level: &Level) {
    let controller = level.movement.controller;
    ui.horizontal_wrapped(|ui| {
        let menu = ComboBox::from_id_salt("controller").selected_text(controller.to_string()).show_ui(ui, |ui| {
            for &other in Controller::VARIANTS {
                let row = ui.selectable_label(other == controller, other.to_string());
                if row.on_hover_text(about(other)).clicked() {
                    app.choose(move |choices| {
                        choices.controller = Some(other);
                        choices.numbers.clear();
                    });
                }
            }
        });
        menu.response.accessible_name("Controller").on_hover_text(about(controller));
        if controller == Controller::Platformer {
            starting_points(ui, app, level);
        }
    });
    ui.label(summary(level));
}

/// The sliders of the chosen controller, and of the player's size.
pub fn own_knobs(ui: &mut Ui, app: &AppContext, level: &Level) {
    let knobs = level.movement.controller.knobs().iter().chain(PlayerSize::KNOBS);
    knobs.for_each(|knob| knob_row(ui, app, level, knob));
}

fn about(controller: Controller) -> &'static str {
    match controller {
        Controller::Sunnyland => "Exactly as in the SunnyLand game",
        Controller::Platformer => "Runs and jumps, with the moves that you switch on",
        Controller::TopDown => "Eight directions, seen from above",
        Controller::Grid => "Steps from cell to cell, seen from above",
    }
}

fn starting_points(ui: &mut Ui, app: &AppContext, level: &Level) {
    let scale = level.scale;
    let value_of = |knob: &Knob| level.rules.movement.value(knob, Controller::Platformer, scale);
    let knobs = Controller::Platformer.knobs();
    let current =
        STARTING_POINTS.iter().find(|point| knobs.iter().all(|knob| point.value(knob, scale) == value_of(knob)));
    let name = current.map_or("Your own", |point| point.name);
    let menu = ComboBox::from_id_salt("starting point").selected_text(name).show_ui(ui, |ui| {
        for point in STARTING_POINTS {
            if ui.selectable_label(point.name == name, point.name).on_hover_text(point.about).clicked() {
                app.choose(move |choices| choices.numbers.extend(point.values(scale)));
            }
        }
    });
    menu.response.accessible_name("Starting point").on_hover_text("A set of numbers to tune from");
}

fn summary(level: &Level) -> String {
    let tile = level.terrain.tile;
    let movement = &level.movement;
    let Some(abilities) = Abilities::of(level) else {
        let is_grid = movement.controller == Controller::Grid;
        let speed = if is_grid { movement.grid.walk_speed } else { movement.top_down.walk_speed };
        return format!("Walks {:.1} tiles a second", speed / tile.x);
    };
    format!(
        "Jumps {:.1} tiles high · clears a gap of {:.1} · {:.2}\u{a0}s in the air",
        abilities.jump_height / tile.y,
        abilities.widest_gap / tile.x,
        abilities.air_secs
    )
}

fn buttons(ui: &mut Ui, app: &AppContext, part: &Part) {
    let level = &part.level;
    let copy = ui.button(with_icon(Icon::Copy, "Copy as TOML")).accessible_name("Copy as TOML");
    if copy.on_hover_text("The controller, and the numbers that are not its defaults").clicked() {
        ui.ctx().copy_text(level.rules.movement.to_toml(level.movement.controller, level.scale));
        let file = part.rules_file.as_ref().map(|file| file.display().to_string());
        app.tell(format!("Copied. Paste it into {}.", file.unwrap_or(format!("a {FILE_NAME} beside the map"))));
    }
    let choices = &app.state.document.request.choices;
    let is_tuned = !choices.numbers.is_empty() || choices.controller.is_some();
    let reset = ui.add_enabled(is_tuned, Button::new("Reset"));
    if reset.on_hover_text("Go back to what the file and the preset say").clicked() {
        app.choose(|choices| {
            choices.numbers.clear();
            choices.controller = None;
        });
    }
}

fn knob_row(ui: &mut Ui, app: &AppContext, level: &Level, knob: &'static Knob) {
    let controller = level.movement.controller;
    let solved = level.rules.movement.solved(knob, controller, level.scale);
    // The level lags a frame behind a slider that is being dragged.
    let tuned = app.state.document.request.choices.numbers.get(&knob.id()).copied();
    let mut value = solved.or(tuned).unwrap_or_else(|| level.rules.movement.value(knob, controller, level.scale));
    // A size of 0 stands for the player's own.
    if knob.section == "player" && value == 0.0 {
        value = if knob.key == "width" { level.player.size.x } else { level.player.size.y };
    }
    let row = ui.add_enabled_ui(solved.is_none(), |ui| ui.horizontal(|ui| editor(ui, level, knob, &mut value)).inner);
    if row.inner && value.is_finite() {
        let value = value.clamp(*knob.range.start(), *knob.range.end());
        app.choose(move |choices| _ = choices.numbers.insert(knob.id(), value));
    }
}

/// Returns whether the value was changed.
fn editor(ui: &mut Ui, level: &Level, knob: &Knob, value: &mut f32) -> bool {
    let name = if knob.section == "player" { format!("player {}", knob.key) } else { knob.key.to_owned() };
    if knob.unit == Unit::Switch {
        let mut is_on = *value != 0.0;
        let changed = ui.add(Checkbox::new(&mut is_on, name)).on_hover_text(knob.about).changed();
        *value = is_on.into();
        return changed;
    }
    let label = ui.allocate_ui([NAME_WIDTH, 18.0].into(), |ui| {
        ui.set_width(NAME_WIDTH);
        ui.add(Label::new(name).truncate()).on_hover_text(knob.about)
    });
    if let Unit::Choice(words) = knob.unit {
        let clicks = (0u8..).zip(words).map(|(index, word)| ui.selectable_value(value, index.into(), *word).clicked());
        return clicks.filter(|clicked| *clicked).count() > 0;
    }
    ui.spacing_mut().slider_width = (ui.available_width() - NUMBER_WIDTH - 20.0).clamp(24.0, 320.0);
    ui.spacing_mut().interact_size.x = NUMBER_WIDTH;
    let decimals = if knob.unit == Unit::Plain { 2 } else { 0 };
    // The slider covers what is worth trying; the box takes anything that the file would.
    let shown_before = format!("{value:.decimals$}");
    let slider = Slider::new(value, *knob.range.start()..=worth_trying(knob, level));
    let slider = slider.clamping(SliderClamping::Never).max_decimals(decimals);
    ui.add(slider).labelled_by(label.inner.id).on_hover_text(knob.about);
    // Merely leaving the box reads its rounded text back, which is no change.
    format!("{value:.decimals$}") != shown_before
}

/// The top of a slider: a few times the largest value that a starting point gives it.
fn worth_trying(knob: &Knob, level: &Level) -> f32 {
    let usual = STARTING_POINTS.iter().map(|point| point.value(knob, level.scale)).fold(0.0, f32::max);
    let most = match knob.unit {
        _ if usual > 0.0 => 3.0 * usual,
        Unit::Length => 8.0 * level.terrain.tile.y,
        _ => 1.0,
    };
    most.min(*knob.range.end())
}

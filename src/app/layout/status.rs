//! The bottom row: the verdict and the problems first, then the files, the pointer, the rules and the zoom.

use eframe::egui::{Align, Button, Color32, Label, Layout, ProgressBar, RichText, Sense, Ui, Vec2};
use glam::DVec2;
use lucide_icons::Icon;

use crate::app::action::Action;
use crate::app::command::command_key;
use crate::app::context::AppContext;
use crate::app::document::OpenDocument;
use crate::app::setup::SetupAction;
use crate::app::verdict::Headline;
use crate::app::widgets::{command_item, with_icon};
use crate::app::{Command, State, Tab, theme};
use crate::map::Gid;
use crate::problem::count;
use crate::rules::{Preset, Rules};
use crate::snapshot::{Part, Snapshot};

/// With less room than this between the counts and the rules, the pointer's place hides the word on the files.
const ROOM_FOR_BOTH: f32 = 440.0;

pub fn show(ui: &mut Ui, app: &AppContext) {
    ui.horizontal(|ui| {
        ui.visuals_mut().widgets.inactive.weak_bg_fill = Color32::TRANSPARENT;
        ui.spacing_mut().item_spacing.x = 2.0;
        counts(ui, app);
        verdict(ui, app);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            zoom(ui, app);
            if let Some(part) = app.state.part() {
                rules(ui, app, &part.level.rules);
            }
            ui.spacing_mut().item_spacing.x = 6.0;
            if let Some(done) = app.state.export {
                let text = RichText::new("exporting").small();
                ui.add(ProgressBar::new(done).desired_width(100.0).desired_height(14.0).text(text));
            }
            middle(ui, app.state);
        });
    });
}

fn counts(ui: &mut Ui, app: &AppContext) {
    let problems = app.state.problems();
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    let kinds = [
        (Icon::CircleX, errors, "error", ui.visuals().error_fg_color),
        (Icon::TriangleAlert, problems.len() - errors, "warning", ui.visuals().warn_fg_color),
    ];
    for (icon, number, noun, color) in kinds {
        let color = if number == 0 { ui.visuals().weak_text_color() } else { color };
        let name = count(number, noun);
        let button = ui.button(RichText::new(with_icon(icon, number)).color(color));
        if button.accessible_name(&name).on_hover_text(name).clicked() {
            app.send(Action::ShowPanel(Tab::Problems));
        }
    }
}

fn verdict(ui: &mut Ui, app: &AppContext) {
    let Some(headline) = Headline::of(app.state) else { return };
    let button = ui.add(Button::new(headline.styled(&headline.short, ui.visuals())));
    if button.accessible_name(&headline.short).on_hover_text(&headline.sentence).clicked() {
        app.send(Action::ShowPanel(Tab::Problems));
    }
}

fn zoom(ui: &mut Ui, app: &AppContext) {
    let percent = app.state.camera().zoom * 100.0;
    let decimals = if percent < 10.0 { 1 } else { 0 };
    let menu = ui.menu_button(format!("{percent:.decimals$}%"), |ui| {
        for command in [Command::Fit, Command::ActualSize, Command::ZoomIn, Command::ZoomOut] {
            command_item(ui, app, command);
        }
    });
    menu.response.on_hover_text(format!("Zoom: hold {} and turn the wheel", command_key(ui.ctx())));
}

fn rules(ui: &mut Ui, app: &AppContext, rules: &Rules) {
    let view = if rules.top_down { format!(", {}", rules.controller()) } else { String::new() };
    let (text, tooltip) = if rules.is_guess() {
        let text = RichText::new(with_icon(Icon::CircleQuestionMark, format_args!("guessed rules{view}")));
        (text.color(ui.visuals().warn_fg_color), "Nothing says how this game plays, so its rules are a guess")
    } else {
        let text = RichText::new(with_icon(Icon::Gamepad2, format_args!("{}{view}", rules.preset.name())));
        (text, "The rules that this map is read and played by")
    };
    let name = if rules.is_guess() { "Preset, guessed" } else { "Preset" };
    let menu = ui.menu_button(text, |ui| rules_menu(ui, app, rules));
    menu.response.accessible_name(name).on_hover_text(tooltip);
}

fn rules_menu(ui: &mut Ui, app: &AppContext, rules: &Rules) {
    let presets =
        [(Preset::Sunnyland, "The SunnyLand engine, exactly"), (Preset::Generic, "How most other engines mark things")];
    for (preset, about) in presets {
        if ui.radio(rules.preset == preset && !rules.is_guess(), preset.name()).on_hover_text(about).clicked() {
            app.choose(|choices| choices.preset = Some(preset));
        }
    }
    ui.separator();
    let mut top_down = rules.top_down;
    if ui.checkbox(&mut top_down, "Top-down").on_hover_text("No gravity, and eight directions").changed() {
        app.choose(|choices| choices.top_down = Some(top_down));
    }
    command_item(ui, app, Command::SetUp);
    if ui.button("Reset").on_hover_text("Go by tilescope.toml and the map again").clicked() {
        app.send(SetupAction::Discard);
    }
}

/// What is left of the row, from the right.
fn middle(ui: &mut Ui, state: &State) {
    let Some(snapshot) = &state.document.snapshot else { return };
    let room = ui.available_width();
    if room < 30.0 {
        return;
    }
    let trouble = trouble(ui, &state.document, snapshot);
    if let Some(place) = under_pointer(state)
        && (trouble.is_none() || room > ROOM_FOR_BOTH)
    {
        ui.add(Label::new(place).truncate());
        if room <= ROOM_FOR_BOTH {
            return;
        }
    }
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        let (dot_color, words) = match trouble {
            Some((color, words)) => (color, RichText::new(words).color(color)),
            None => (theme::good(ui.visuals()), RichText::new(watching(state, snapshot)).weak()),
        };
        ui.add_space(8.0);
        let (dot, _) = ui.allocate_exact_size(Vec2::splat(8.0), Sense::hover());
        ui.painter().circle_filled(dot.center(), 3.5, dot_color);
        ui.add(Label::new(words).truncate()).on_hover_text(snapshot.path.display().to_string());
    });
}

/// Why what is on show is not what is on the disk, if it is not.
fn trouble(ui: &Ui, document: &OpenDocument, snapshot: &Snapshot) -> Option<(Color32, &'static str)> {
    if snapshot.stale().next().is_some() || snapshot.kind.is_none() {
        Some((ui.visuals().error_fg_color, "stale: a file cannot be read"))
    } else if document.unsaved {
        Some((ui.visuals().warn_fg_color, "unsaved work from Tiled"))
    } else {
        None
    }
}

fn watching(state: &State, snapshot: &Snapshot) -> String {
    let document = &state.document;
    let game = state.game.shown();
    let dependencies = game.map_or(snapshot, |game| &game.snapshot).trace.dependencies.iter();
    let files = dependencies.filter(|(dependency, stamp)| dependency.listing.is_none() && stamp.metadata.is_some());
    let verb = if document.polling { "polling" } else { "watching" };
    if game.is_some() {
        return format!("{verb} {}", count(files.count(), "file"));
    }
    let done = if document.revision > 1 { "reloaded" } else { "read" };
    let took_ms = (document.reload_took.as_secs_f64() * 1000.0).ceil();
    format!("{verb} {} · {done} in {took_ms} ms", count(files.count(), "file"))
}

fn under_pointer(state: &State) -> Option<String> {
    let pointer = state.view.pointer?;
    let holds = |part: &&Part| part.level.map.screen_bounds().contains(pointer - part.position);
    let part = state.document.parts().iter().rfind(holds).or(state.part())?;
    let point = pointer - part.position;
    let cell = part.level.map.grid.cell_at(point);
    let place = format!("{}, {} px · cell {}, {}", point.x.floor(), point.y.floor(), cell.x, cell.y);
    Some(match top_tile(state, part, point) {
        Some(gid) => format!("{place} · gid {}", gid.id()),
        None => place,
    })
}

fn top_tile(state: &State, part: &Part, point: DVec2) -> Option<Gid> {
    let map = &part.level.map;
    let shown = state.view.visibility.shown(map);
    let eye = state.view.camera.centre - part.position;
    for (index, layer, cells) in map.tile_layers().rev() {
        let gid = cells.get(map.grid.cell_at(point - layer.total.offset - map.parallax_shift(layer, eye)));
        if shown[index] && !gid.is_empty() {
            return Some(gid);
        }
    }
    None
}

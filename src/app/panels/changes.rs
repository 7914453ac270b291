//! What the map is compared with, and the list of what differs.

use std::time::Duration;

use eframe::egui::{Align, Button, Color32, ComboBox, Label, Layout, RichText, Ui, Vec2, Visuals, vec2};
use egui_extras::Column;
use lucide_icons::Icon;
use strum::IntoEnumIterator;

use super::{Panel, map_or_hint};
use crate::app::changes::{Baseline, ChangeView, ChangesAction, Compared, Row};
use crate::app::context::AppContext;
use crate::app::game::GameAction;
use crate::app::selection::Selection;
use crate::app::widgets::{List, command_button, command_buttons, hint, one_line, prose, with_icon};
use crate::app::{Command, State, Subject, theme};
use crate::diff::{Change, ChangeKind, Tone};
use crate::problem::file_name;

const INDENT: f32 = 16.0;
/// Fixed, since a menu does not grow for the commits that come in after it has opened.
const PICKER_SIZE: Vec2 = vec2(380.0, 300.0);

pub struct ChangesPanel;

impl Panel for ChangesPanel {
    fn has_something_to_say(&self, state: &State) -> bool {
        state.changes.baseline.is_some()
    }

    fn show(&mut self, ui: &mut Ui, app: &AppContext) {
        if map_or_hint(ui, app).is_none() {
            return;
        }
        if app.state.game.is_on_show {
            return changed_maps(ui, app);
        }
        let changes = &app.state.changes;
        ui.horizontal_wrapped(|ui| {
            picker(ui, app);
            if changes.compared().is_some() {
                controls(ui, app);
            }
            if changes.baseline.is_some() {
                command_button(ui, app, Command::StopComparing, false);
            }
        });
        match (&changes.baseline, &changes.outcome) {
            (None, _) => {
                hint(ui, "See what changed in this map. The list and the marks follow each save.");
                command_buttons(ui, app, &[Command::CompareWithCommit, Command::CompareWithSave]);
            }
            (Some(_), None) => hint(ui, "Comparing…"),
            (Some(baseline), Some(Err(why))) => {
                hint(ui, &prose(&format!("Cannot tell what changed since {}: {why}.", baseline.name())));
                command_buttons(ui, app, &[Command::CompareWithSave, Command::CompareWithFile]);
            }
            (Some(baseline), Some(Ok(compared))) => list(ui, app, baseline, compared),
        }
    }
}

/// In the overview. Choosing one goes into it, and lists its changes.
fn changed_maps(ui: &mut Ui, app: &AppContext) {
    picker(ui, app);
    let Some(found) = &app.state.changes.game.found else { return hint(ui, "Comparing…") };
    if found.maps.is_empty() {
        return hint(ui, &format!("No map has changed since {}.", found.since.name()));
    }
    let columns = [Column::remainder()];
    let response = List::new("changed maps", found.maps.len(), &columns).show(ui, |row| {
        let map = &found.maps[row.index()];
        let words = one_line(&format!("{}: {}", file_name(&map.path), map.summary));
        row.col(|ui| marked_line(ui, look_of_kind(map.kind, ui.visuals()), &words));
    });
    if let Some(row) = response.chosen {
        app.send(GameAction::Visit(Selection { map: found.maps[row].path.clone(), subject: Subject::Map }));
        app.send(ChangesAction::CompareWith(found.since.clone()));
    }
}

fn picker(ui: &mut Ui, app: &AppContext) {
    let changes = &app.state.changes;
    let words = changes.baseline.as_ref().map_or("Compare with…".to_owned(), |it| format!("Since {}", it.name()));
    let picker =
        ComboBox::from_id_salt("baseline").selected_text(one_line(&words)).height(PICKER_SIZE.y).show_ui(ui, |ui| {
            ui.set_width(PICKER_SIZE.x);
            ui.set_min_height(PICKER_SIZE.y);
            choices(ui, app);
        });
    if picker.response.accessible_name("Compare with").clicked() {
        app.send(ChangesAction::ListCommits);
    }
}

fn choices(ui: &mut Ui, app: &AppContext) {
    let changes = &app.state.changes;
    let choice = |ui: &mut Ui, baseline: Baseline, words: &str, aside: &str| {
        let button = Button::selectable(changes.baseline.as_ref() == Some(&baseline), one_line(words));
        let button = ui.add(button.right_text(RichText::new(aside).weak()).truncate()).accessible_name(one_line(words));
        if button.clicked() {
            app.send(ChangesAction::CompareWith(baseline));
        }
        button
    };
    choice(ui, Baseline::LastCommit, "The last commit", "");
    choice(ui, Baseline::LastSave, "The previous save", "");
    if ui.add(Button::selectable(false, "Another file…")).clicked() {
        app.send(Command::CompareWithFile);
    }
    ui.separator();
    ui.weak("Saves since the window opened");
    for save in app.state.document.present().into_iter().flat_map(|present| changes.saves.of(&present.path).rev()) {
        let words = if save.number == 0 { "As opened".to_owned() } else { format!("Save {}", save.number) };
        choice(ui, Baseline::Save(save.number), &words, &ago(save.seen_at.elapsed()));
    }
    ui.separator();
    match &changes.commits {
        None => _ = ui.weak("Asking git…"),
        Some(Err(error)) => _ = ui.add(Label::new(RichText::new(prose(&format!("No commits: {error}"))).weak()).wrap()),
        Some(Ok(commits)) => {
            ui.weak(if commits.is_empty() { "No commit holds this map" } else { "Commits" });
            for commit in commits {
                let about = format!("{} by {}", commit.id.short(), one_line(&commit.author));
                choice(ui, Baseline::Commit(commit.clone()), &commit.subject, &commit.date).on_hover_text(about);
            }
        }
    }
}

fn ago(time: Duration) -> String {
    match time.as_secs() {
        secs @ ..60 => format!("{secs} s ago"),
        secs @ ..3600 => format!("{} min ago", secs / 60),
        secs => format!("{} h {} min ago", secs / 3600, secs % 3600 / 60),
    }
}

fn controls(ui: &mut Ui, app: &AppContext) {
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.add_space(4.0);
    for view in ChangeView::iter() {
        let tooltip = match view {
            ChangeView::Highlight => "Mark what was added, removed and changed".to_owned(),
            ChangeView::Swipe => "The old version left of a line that you drag".to_owned(),
            ChangeView::Flip => format!("No marks: {} flips between the two", Command::ShowOld.keys(ui.ctx())),
        };
        if ui.selectable_label(app.state.changes.view == view, <&str>::from(view)).on_hover_text(tooltip).clicked() {
            app.send(ChangesAction::View(view));
        }
    }
    ui.separator();
    command_button(ui, app, Command::ShowOld, true);
    ui.separator();
    command_button(ui, app, Command::PreviousChange, false);
    command_button(ui, app, Command::NextChange, false);
    command_button(ui, app, Command::ShowInTiled, false);
}

fn list(ui: &mut Ui, app: &AppContext, baseline: &Baseline, compared: &Compared) {
    if let Some(problem) = compared.snapshots.old.trace.problems.first() {
        let words = prose(&format!("The old version is not whole. {problem}"));
        ui.add(Label::new(RichText::new(words).color(ui.visuals().warn_fg_color)).truncate());
    }
    if compared.rows.is_empty() {
        return hint(ui, &prose(&format!("Nothing has changed since {}.", baseline.name())));
    }
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if !compared.is_complete {
                ui.weak("Comparing routes…");
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(&compared.summary).weak()).truncate());
            });
        });
    });
    let columns = [Column::remainder()];
    let list = List::new("changes", compared.rows.len(), &columns).selected(app.state.changes.cursor);
    let response = list.show(ui, |row| {
        let shown = &compared.rows[row.index()];
        row.col(|ui| show_row(ui, compared, shown));
    });
    if let Some(row) = response.chosen {
        app.send(ChangesAction::GoTo(row));
    }
}

fn show_row(ui: &mut Ui, compared: &Compared, row: &Row) {
    let change_at = |map: usize, change: usize| &compared.maps[map].comparison.changes[change];
    match row {
        Row::Heading(words) => {
            ui.add_space(4.0);
            ui.add(Label::new(RichText::new(one_line(words)).strong()).truncate());
        }
        Row::Consequence(consequence) => {
            marked_line(ui, look_of_tone(consequence.tone, ui.visuals()), &prose(&consequence.message))
        }
        Row::Layout(change) => change_line(ui, change),
        Row::Change { map, change } => change_line(ui, change_at(*map, *change)),
        Row::Edit { map, change, edit } => {
            ui.add_space(2.5 * INDENT);
            let words = one_line(&change_at(*map, *change).edits[*edit].to_string());
            ui.add(Label::new(RichText::new(words).weak()).truncate());
        }
    }
}

fn change_line(ui: &mut Ui, change: &Change) {
    marked_line(ui, look_of_kind(change.kind, ui.visuals()), &one_line(&change.to_string()));
}

fn look_of_kind(kind: ChangeKind, visuals: &Visuals) -> (Icon, Color32) {
    match kind {
        ChangeKind::Added => (Icon::Plus, theme::good(visuals)),
        ChangeKind::Removed => (Icon::Minus, visuals.error_fg_color),
        ChangeKind::Moved => (Icon::Move, visuals.warn_fg_color),
        ChangeKind::Changed => (Icon::Pencil, visuals.warn_fg_color),
    }
}

fn look_of_tone(tone: Tone, visuals: &Visuals) -> (Icon, Color32) {
    match tone {
        Tone::Worse => (Icon::TriangleAlert, visuals.error_fg_color),
        Tone::Better => (Icon::Check, theme::good(visuals)),
        Tone::Neutral => (Icon::BrickWall, visuals.text_color()),
    }
}

fn marked_line(ui: &mut Ui, (icon, color): (Icon, Color32), words: &str) {
    ui.add_space(INDENT);
    ui.label(RichText::new(with_icon(icon, "")).color(color));
    ui.add(Label::new(words).truncate());
}

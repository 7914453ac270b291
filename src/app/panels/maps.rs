//! The maps of the folder, project or world, each with its verdict and its count of problems.

use std::path::Path;

use eframe::egui::{Align, Label, Layout, RichText, Ui};
use egui_extras::Column;
use lucide_icons::Icon;

use super::Panel;
use crate::app::action::Action;
use crate::app::context::AppContext;
use crate::app::game::GameAction;
use crate::app::selection::Selection;
use crate::app::widgets::{List, command_button, hint, one_line, with_icon};
use crate::app::{Command, State, Subject, theme};
use crate::draw::Card;
use crate::game::MapVerdict;
use crate::read::has_extension;

pub struct Maps;

struct Row<'a> {
    path: &'a Path,
    name: String,
    /// The open world holds it, so choosing it goes there rather than opens it.
    is_placed: bool,
    card: Option<&'a Card>,
}

impl Panel for Maps {
    fn show(&mut self, ui: &mut Ui, app: &AppContext) {
        let state = app.state;
        if state.document.parts().is_empty() && state.document.listing().is_empty() {
            return hint(ui, "Open a folder or a project to list its maps here.");
        }
        let controls = ui.horizontal(|ui| {
            command_button(ui, app, Command::Overview, state.game.is_on_show);
            // The overview has the same filter above it.
            !state.game.is_on_show
                && state.game.filter.edit(ui, app, "Filter the list", (ui.available_width() - 44.0).max(0.0))
        });
        let rows = rows(state);
        let open = state.part().map(|part| &**part.level.map.path());
        let selected = rows.iter().position(|row| Some(row.path) == open);
        let columns = [Column::remainder(), Column::exact(42.0)];
        let response = List::new("maps", rows.len(), &columns).selected(selected).show(ui, |cells| {
            let row = &rows[cells.index()];
            cells.col(|ui| name(ui, row));
            cells.col(|ui| _ = ui.with_layout(Layout::right_to_left(Align::Center), |ui| standing(ui, row.card)));
        });
        match response.chosen.or(controls.inner.then_some(0)).and_then(|index| rows.get(index)) {
            Some(row) if row.is_placed => {
                app.send(GameAction::Visit(Selection { map: row.path.into(), subject: Subject::Map }));
            }
            Some(row) => app.send(Action::Open(row.path.to_owned())),
            None => {}
        }
    }
}

/// A world's own maps come first.
fn rows(state: &State) -> Vec<Row<'_>> {
    let document = &state.document;
    let placed = if document.single().is_some() { &[] } else { document.parts() };
    let placed = placed.iter().map(|part| (&**part.level.map.path(), true));
    let listed = document.listing().iter().map(|path| (path.as_path(), false));
    let root = document.listed_folder();
    let card_of = |path: &Path| {
        let survey = state.game.survey.as_ref()?;
        Some(&survey.cards[survey.game.find(path)?.0])
    };
    let rows = placed.chain(listed).map(|(path, is_placed)| Row {
        path,
        name: path.trim_prefix(root).to_string_lossy().into_owned(),
        is_placed,
        card: card_of(path),
    });
    rows.filter(|row| state.game.filter.lets_through(&row.name, row.card)).collect()
}

fn name(ui: &mut Ui, row: &Row) {
    let icon = match row.is_placed {
        true => Icon::MapPin,
        false if has_extension(row.path, &["world"]) => Icon::Globe,
        false => Icon::Map,
    };
    ui.add_space(4.0);
    ui.add(Label::new(with_icon(icon, format_args!(" {}", one_line(&row.name)))).truncate());
}

fn standing(ui: &mut Ui, card: Option<&Card>) {
    let Some(card) = card else { return };
    let visuals = ui.visuals().clone();
    let sign = match card.verdict {
        Some(MapVerdict::Passable) => Some((Icon::CircleCheck, theme::good(&visuals))),
        Some(MapVerdict::CostsHealth) => Some((Icon::HeartCrack, visuals.warn_fg_color)),
        Some(MapVerdict::Partly) => Some((Icon::RouteOff, visuals.warn_fg_color)),
        Some(MapVerdict::DeadEnd) => Some((Icon::RouteOff, visuals.error_fg_color)),
        Some(MapVerdict::NoExit | MapVerdict::NoStart | MapVerdict::Unknown) | None => None,
    };
    ui.add_space(6.0);
    ui.spacing_mut().item_spacing.x = 3.0;
    if let (Some((icon, color)), Some(verdict)) = (sign, card.verdict) {
        ui.colored_label(color, icon.unicode().to_string()).on_hover_text(verdict.words());
    }
    let problems = card.errors + card.warnings;
    if problems > 0 {
        let color = if card.errors > 0 { visuals.error_fg_color } else { visuals.warn_fg_color };
        ui.label(RichText::new(problems.to_string()).color(color))
            .on_hover_text(crate::problem::count(problems, "problem"));
    }
}

use eframe::egui::{Align, Label, Layout, RichText, Sense, Ui};
use egui_extras::{Column, TableBuilder};
use lucide_icons::Icon;

use super::Panel;
use crate::app::State;
use crate::app::action::Action;
use crate::app::context::AppContext;
use crate::app::play::PlayAction;
use crate::app::selection::LayerKey;
use crate::app::widgets::{hint, with_icon};
use crate::app::{Subject, theme};
use crate::map::Gid;
use crate::play::Replay;
use crate::play::reach::Verdict;
use crate::problem::{Code, Problem};

pub struct Problems;

impl Panel for Problems {
    fn show(&mut self, ui: &mut Ui, app: &AppContext) {
        let state = app.state;
        verdict(ui, app);
        if state.analysis.problems.is_empty() {
            return hint(
                ui,
                if state.analysis.checked {
                    "No problems. The map is checked again at each save."
                } else {
                    "Checking…"
                },
            );
        }
        let (mut chosen, mut shown) = (None, None);
        // Rows are laid out only when in view, so their heights are estimated from their lengths.
        let per_line = ((ui.available_width() - 130.0) / 6.3).max(20.0) as usize;
        let lines = |text: &str| text.len().div_ceil(per_line).clamp(1, 4) as f32;
        let heights =
            state.analysis.problems.iter().map(|problem| {
                6.0 + 16.0 * (lines(&problem.message) + problem.help.as_deref().map_or(0.0, lines) + 1.0)
            });
        let table = TableBuilder::new(ui)
            .id_salt("problems")
            .striped(true)
            .sense(Sense::click())
            .auto_shrink(false)
            .min_scrolled_height(0.0);
        let table = table
            .cell_layout(Layout::top_down(Align::Min))
            .column(Column::exact(18.0))
            .column(Column::remainder().clip(true))
            .column(Column::exact(92.0));
        table.body(|body| {
            body.heterogeneous_rows(heights, |mut row| {
                let problem = &state.analysis.problems[row.index()];
                row.col(|ui| {
                    let (icon, color) = if problem.is_error() {
                        (Icon::CircleX, ui.visuals().error_fg_color)
                    } else {
                        (Icon::TriangleAlert, ui.visuals().warn_fg_color)
                    };
                    ui.add_space(3.0);
                    ui.label(RichText::new(icon.unicode()).color(color)).on_hover_text(problem.severity.name());
                });
                row.col(|ui| describe(ui, problem));
                row.col(|ui| {
                    ui.add_space(4.0);
                    let route =
                        problem.object.filter(|_| problem.code == Code::CostsHealth).and_then(|id| route_to(state, id));
                    shown = route.and_then(|route| show_me(ui, route)).or(shown.take());
                });
                chosen = row
                    .response()
                    .on_hover_text_at_pointer("Click to go there")
                    .clicked()
                    .then(|| problem.clone())
                    .or(chosen.take());
            });
        });
        shown.inspect(|replay| app.send(PlayAction::Watch(replay.clone())));
        chosen.inspect(|problem| go_to(app, problem));
    }
}

fn describe(ui: &mut Ui, problem: &Problem) {
    let tame = |text: &str| text.chars().take(600).collect::<String>().replace(char::is_control, " ");
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.add_space(3.0);
    ui.add(Label::new(RichText::new(tame(&problem.message)).strong()).wrap());
    problem.help.as_deref().inspect(|help| _ = ui.add(Label::new(tame(help)).wrap()));
    let place = [problem.code.to_string(), problem.short_location(), problem.whereabouts()]
        .into_iter()
        .filter(|part| !part.is_empty());
    ui.add(Label::new(RichText::new(tame(&place.collect::<Vec<_>>().join(" · "))).weak().small()).truncate());
}

/// The best route found to an object.
pub fn route_to(state: &State, id: u32) -> Option<&Replay> {
    state.analysis.routes.as_ref()?.to_object(id)?.replay.as_ref()
}

pub fn show_me(ui: &mut Ui, route: &Replay) -> Option<Replay> {
    let button = ui
        .button(with_icon(Icon::Play, "Show me"))
        .accessible_name("Show me")
        .on_hover_text("Play the route that was found");
    button.clicked().then(|| route.clone())
}

fn verdict(ui: &mut Ui, app: &AppContext) {
    let state = app.state;

    let Some(routes) = &state.analysis.routes else { return };
    let best = routes.to_exit();
    let (icon, color) = match best.map(|exit| exit.verdict) {
        Some(Verdict::Safe) => (Icon::CircleCheck, theme::good(ui.visuals())),
        Some(Verdict::CostsHealth) => (Icon::HeartCrack, ui.visuals().warn_fg_color),
        Some(Verdict::NoRoute) => (Icon::CircleX, ui.visuals().error_fg_color),
        _ => (Icon::Route, ui.visuals().weak_text_color()),
    };
    let summary = format!(
        "{}{}",
        if state.analysis.reach_from.is_some() { "From the marked spot: " } else { "" },
        routes.reach.summary(&routes.level)
    );
    let shown = ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new(with_icon(icon, &summary)).color(color));
        show_me(ui, best?.replay.as_ref()?)
    });
    shown.inner.inspect(|replay| app.send(PlayAction::Watch(replay.clone())));
}

fn go_to(app: &AppContext, problem: &Problem) {
    let state = app.state;
    let Some(snapshot) = state.document.snapshot.clone() else { return };
    let uses_file =
        |part: &&crate::snapshot::Part| problem.map.as_ref().unwrap_or(&problem.file) == part.level.map.path();
    let Some(part) = snapshot.parts.iter().find(uses_file).or(snapshot.parts.get(state.focus())) else { return };
    let map = &part.level.map;
    let layer = map
        .layers
        .iter()
        .position(|layer| Some(&layer.name) == problem.layer.as_ref())
        .map(|index| LayerKey::of(map, index));
    let tileset = map.tilesets.iter().position(|set| set.tileset.source.path == problem.file && !set.tileset.embedded);
    let subject = (problem.object.map(Subject::Object))
        .or(problem.cell.map(|cell| Subject::Cell { layer, cell }))
        .or(layer.map(Subject::Layer))
        .or(problem.gid.map(|gid| Subject::Tile(Gid(gid))))
        .or(tileset.map(Subject::Tileset));
    app.reveal(part, subject.unwrap_or(Subject::Map));
    if matches!(problem.code, Code::NoRoute | Code::CostsHealth) {
        app.send(Action::ShowOverlays(crate::draw::Overlays::of(&[crate::draw::Overlay::Reach])));
    }
}

//! The verdict, and the list of what is broken.

use eframe::egui::{Align, Label, Layout, RichText, Ui};
use egui_extras::Column;
use lucide_icons::Icon;

use super::Panel;
use crate::app::action::Action;
use crate::app::context::AppContext;
use crate::app::game::GameAction;
use crate::app::play::PlayAction;
use crate::app::selection::{LayerKey, Selection};
use crate::app::verdict::Headline;
use crate::app::widgets::{List, hint, icon_button, prose, with_icon};
use crate::app::{Command, State, Subject};
use crate::draw::{Overlay, Overlays};
use crate::map::{Gid, Map};
use crate::play::Replay;
use crate::problem::{Code, Problem};

const LINE_HEIGHT: f32 = 16.0;
const LETTER_WIDTH: f32 = 6.3;
const ICON_WIDTH: f32 = 20.0;
const ONE_BUTTON: f32 = 36.0;
const TWO_BUTTONS: f32 = 126.0;

pub struct Problems;

impl Panel for Problems {
    fn has_something_to_say(&self, state: &State) -> bool {
        !state.game.is_on_show && !state.problems().is_empty()
    }

    fn show(&mut self, ui: &mut Ui, app: &AppContext) {
        verdict(ui, app);
        let analysis = &app.state.analysis;
        let problems = app.state.problems();
        if problems.is_empty() {
            let words =
                if analysis.checked { "No problems. The map is checked again at each save." } else { "Checking…" };
            return hint(ui, words);
        }
        let has_routes = problems.iter().any(|problem| route_for(app.state, problem).is_some());
        let buttons_width = if has_routes { TWO_BUTTONS } else { ONE_BUTTON };
        let text_width = ui.available_width() - ICON_WIDTH - buttons_width - 20.0;
        let height_of = |row: usize| estimated_height(problems[row], text_width);
        let columns = [Column::exact(ICON_WIDTH), Column::remainder(), Column::exact(buttons_width)];
        let response = List::new("problems", problems.len(), &columns).heights(&height_of).show(ui, |row| {
            let problem = problems[row.index()];
            row.col(|ui| severity(ui, problem));
            row.col(|ui| describe(ui, problem));
            row.col(|ui| buttons(ui, app, problem));
        });
        if let Some(row) = response.chosen {
            go_to(app, problems[row]);
        }
    }
}

/// Rows are laid out only when in view, so their heights are estimated from their lengths.
fn estimated_height(problem: &Problem, width: f32) -> f32 {
    let letters_a_line = (width / LETTER_WIDTH).max(20.0) as usize;
    let lines_of = |text: &str| text.len().div_ceil(letters_a_line).clamp(1, 4);
    let lines = lines_of(&problem.message) + problem.help.as_deref().map_or(0, lines_of) + 1;
    8.0 + LINE_HEIGHT * lines as f32
}

/// A problem that the running search may yet confirm or clear.
fn dim_if_outdated(ui: &mut Ui, problem: &Problem) {
    if problem.outdated {
        ui.multiply_opacity(0.45);
    }
}

fn severity(ui: &mut Ui, problem: &Problem) {
    dim_if_outdated(ui, problem);
    let (icon, color) = if problem.is_error() {
        (Icon::CircleX, ui.visuals().error_fg_color)
    } else {
        (Icon::TriangleAlert, ui.visuals().warn_fg_color)
    };
    ui.add_space(4.0);
    let label = ui.label(RichText::new(format!(" {}", icon.unicode())).color(color));
    label.accessible_name(problem.severity.name()).on_hover_text(problem.severity.name());
}

fn describe(ui: &mut Ui, problem: &Problem) {
    dim_if_outdated(ui, problem);
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.add_space(4.0);
    ui.add(Label::new(RichText::new(prose(&problem.message)).strong()).wrap());
    if let Some(help) = &problem.help {
        ui.add(Label::new(prose(help)).wrap());
    }
    let mut place = vec![problem.whereabouts(), problem.short_location(), problem.code.to_string()];
    place.retain(|part| !part.is_empty());
    ui.add(Label::new(RichText::new(prose(&place.join(" · "))).weak().small()).truncate());
}

fn buttons(ui: &mut Ui, app: &AppContext, problem: &Problem) {
    ui.add_space(4.0);
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        ui.add_space(10.0);
        if icon_button(ui, Icon::ExternalLink, "Show this in Tiled", false).clicked() {
            go_to(app, problem);
            app.send(Command::ShowInTiled);
        }
        if let Some(route) = route_for(app.state, problem) {
            show_me(ui, app, route);
        }
    });
}

fn route_for<'a>(state: &'a State, problem: &Problem) -> Option<&'a Replay> {
    state.analysis.routes.as_ref()?.showing(problem)
}

/// The best route found to an object.
pub fn route_to(state: &State, id: u32) -> Option<&Replay> {
    Some(&state.analysis.routes.as_ref()?.to_object(id)?.route.as_ref()?.replay)
}

pub fn show_me(ui: &mut Ui, app: &AppContext, route: &Replay) {
    let button = ui.button(with_icon(Icon::Play, "Show me")).accessible_name("Show me");
    if button.on_hover_text("Play the route that was found").clicked() {
        app.send(PlayAction::Watch(route.clone()));
    }
}

fn verdict(ui: &mut Ui, app: &AppContext) {
    let Some(headline) = Headline::of(app.state) else { return };
    let route = app.state.analysis.routes.as_ref().and_then(|routes| routes.to_exit());
    ui.horizontal_wrapped(|ui| {
        ui.label(headline.styled(&headline.sentence, ui.visuals()));
        if let Some(route) = route {
            show_me(ui, app, route);
        }
    });
}

fn go_to(app: &AppContext, problem: &Problem) {
    let file = problem.map.as_ref().unwrap_or(&problem.file);
    if let Some(game) = app.state.game.shown()
        && let Some(id) = game.find(file)
    {
        let subject = game[id].part.as_ref().map_or(Subject::Map, |part| subject_of(problem, &part.level.map));
        return app.send(GameAction::Visit(Selection { map: file.clone(), subject }));
    }
    let own_part = app.state.document.parts().iter().find(|part| part.level.map.path() == file);
    let Some(part) = own_part.or(app.state.part()) else { return };
    app.reveal(part, subject_of(problem, &part.level.map));
    if matches!(problem.code, Code::NoRoute | Code::CostsHealth | Code::Trap | Code::TightJump) {
        app.send(Action::ShowOverlays(Overlays::of(&[Overlay::Reach])));
    }
}

/// The narrowest thing that a problem points at.
fn subject_of(problem: &Problem, map: &Map) -> Subject {
    let layer_index = map.layers.iter().position(|layer| match problem.layer_id {
        Some(id) => layer.id == id,
        None => Some(&layer.name) == problem.layer.as_ref(),
    });
    let layer = layer_index.map(|index| LayerKey::of(map, index));
    let tileset = map.tilesets.iter().position(|set| set.tileset.source.path == problem.file && !set.tileset.embedded);
    if let Some(id) = problem.object {
        Subject::Object(id)
    } else if let Some(cell) = problem.cell {
        Subject::Cell { layer, cell }
    } else if let Some(layer) = layer {
        Subject::Layer(layer)
    } else if let Some(gid) = problem.gid {
        Subject::Tile(Gid(gid))
    } else {
        tileset.map_or(Subject::Map, Subject::Tileset)
    }
}

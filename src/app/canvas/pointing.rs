//! The usual mode: what is under the pointer is explained, and a click selects it.

use eframe::egui::{Color32, Stroke, TextWrapMode, Ui};

use super::{DrawnMap, Mode, marks};
use crate::app::Subject;
use crate::app::action::Action;
use crate::app::context::AppContext;
use crate::app::selection::Selection;
use crate::app::widgets::one_line;
use crate::draw::{Picked, pick};
use crate::inspect::explain_painted;
use crate::level::Level;

/// How near to a line or a point counts as on it, in points.
const TOLERANCE: f64 = 4.0;

pub struct Pointing;

impl Mode for Pointing {
    fn show(&mut self, map: &DrawnMap, app: &AppContext) {
        let Some(point) = app.state.view.pointer else { return };
        let is_hovering = map.response.hovered() && !map.ui.input(|input| input.pointer.any_down());
        if !is_hovering && !map.response.clicked() && !map.response.secondary_clicked() {
            return;
        }
        let under = pick(map.scene, point, TOLERANCE * map.placed.point_size());
        if !app.state.play.is_running() {
            explain(map, app, &under);
        }
        if map.response.clicked() {
            select_next(app, &under);
        } else if map.response.secondary_clicked() {
            select_for_menu(app, &under, point);
        }
    }
}

/// `under` is topmost first, each with the index of its map.
fn explain(map: &DrawnMap, app: &AppContext, under: &[(usize, Picked)]) {
    // A backdrop lies under everything, so it is no news. A click still selects it.
    let things: Vec<_> = under.iter().filter(|(_, picked)| !matches!(picked, Picked::ImageLayer(_))).collect();
    let Some(&&(index, picked)) = things.first() else { return };
    let level = &app.state.document.parts()[index].level;
    let stroke = Stroke::new(1.0, Color32::from_white_alpha(170));
    marks::outline_subject(map, index, Subject::picked(&level.map, picked), stroke);
    map.response.clone().on_hover_ui_at_pointer(|ui| tooltip(ui, level, picked, things.len() - 1));
}

fn selections_of(app: &AppContext, under: &[(usize, Picked)]) -> Vec<Selection> {
    let selection_of = |&(index, picked): &(usize, Picked)| {
        let part = &app.state.document.parts()[index];
        Selection::on(part, Subject::picked(&part.level.map, picked))
    };
    under.iter().map(selection_of).collect()
}

/// The menu's commands are about the selection, so that becomes something under the pointer, if only an empty cell.
fn select_for_menu(app: &AppContext, under: &[(usize, Picked)], point: glam::DVec2) {
    let stack = selections_of(app, under);
    if app.state.view.selection.as_ref().is_some_and(|selection| stack.contains(selection)) {
        return;
    }
    if let Some(topmost) = stack.into_iter().next() {
        app.send(Action::Select(topmost));
    } else if let Some(part) = app.state.part() {
        app.select(part, Subject::Cell { layer: None, cell: part.level.map.grid.cell_at(point - part.position) });
    }
}

/// A click on what is selected goes to what lies beneath it.
fn select_next(app: &AppContext, under: &[(usize, Picked)]) {
    let stack = selections_of(app, under);
    let current = stack.iter().position(|selection| Some(selection) == app.state.view.selection.as_ref());
    let next = current.map_or(0, |current| (current + 1) % stack.len());
    if let Some(selection) = stack.into_iter().nth(next) {
        app.send(Action::Inspect(selection));
    } else if let Some(part) = app.state.part() {
        app.select(part, Subject::Map);
    }
}

fn tooltip(ui: &mut Ui, level: &Level, picked: Picked, beneath: usize) {
    let map = &level.map;
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
    let layer = match picked {
        Picked::Object(index) => {
            ui.strong(one_line(&map.objects[index].title()));
            ui.label(level.actors[index].role.name());
            map.objects[index].layer
        }
        Picked::ImageLayer(layer) => layer,
        Picked::Cell { layer, cell } => {
            let gid = map.layers[layer].cells().map_or_default(|cells| cells.get(cell));
            ui.strong(format!("gid {} at {}, {}", gid.id(), cell.x, cell.y));
            ui.label(explain_painted(level, layer, gid).meaning);
            layer
        }
    };
    let layer_name = one_line(&map.layers[layer].name);
    ui.weak(if beneath == 0 { layer_name } else { format!("{layer_name} · {beneath} more beneath") });
}

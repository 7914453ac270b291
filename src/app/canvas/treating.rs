//! The set-up's mode: the pointer shows the rule that a click would make, and all that it would match.

use eframe::egui::{Color32, CursorIcon, Mesh, RichText, Stroke, TextWrapMode, Ui};
use glam::{DVec2, IVec2};
use rustc_hash::FxHashSet;

use super::marks::outlined;
use super::{DrawnMap, Mode};
use crate::app::context::AppContext;
use crate::app::setup::{KindLook, Purpose, SetupAction, click_at, take_lit};
use crate::app::widgets::{one_line, prose};
use crate::draw::Stage;
use crate::level::Level;
use crate::map::{Gid, IRect, Object, Rect};
use crate::rules::{Kind, Matches};
use crate::setup::{Amount, Proposal, propose};

/// Cells that are smaller on screen, in points, are sampled, so that the cost follows the window.
const SMALLEST_PATCH: f64 = 4.0;
const MOST_OUTLINES: usize = 2000;

pub struct Treating;

impl Mode for Treating {
    fn show(&mut self, map: &DrawnMap, app: &AppContext) {
        let Some(purpose) = app.state.setup_purpose() else { return };
        for stage in &map.scene.stages {
            hidden_objects(map, stage);
        }
        let is_aiming = map.response.hovered() && !map.response.dragged() && !map.response.context_menu_opened();
        if !is_aiming && !map.response.clicked() {
            return;
        }
        let Some(click) = app.state.view.pointer.and_then(|point| click_at(app.state, point)) else { return };
        map.ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        match purpose {
            Purpose::Answer(field) if map.response.clicked() => app.send(SetupAction::AnswerAt(field, click)),
            Purpose::Answer(_) => {}
            Purpose::Treat(kind) if map.response.clicked() => app.send(SetupAction::Treat(click, kind)),
            Purpose::Treat(kind) => {
                if let Some(proposal) = propose(&click, kind).first() {
                    paint(map, kind, proposal);
                    map.response.clone().on_hover_ui_at_pointer(|ui| tooltip(ui, &click.level, kind, proposal));
                }
            }
        }
    }
}

/// The proposal that is pointed at in the panel or in a menu.
pub fn lit_proposal(map: &DrawnMap, _: &AppContext) {
    if let Some((kind, proposal)) = take_lit(map.ui.ctx()) {
        paint(map, kind, &proposal);
    }
}

fn tooltip(ui: &mut Ui, level: &Level, kind: Kind, proposal: &Proposal) {
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
    let look = KindLook::of(kind);
    ui.horizontal(|ui| {
        ui.label(RichText::new(look.name).color(look.on_panel(ui.visuals())));
        ui.strong(one_line(&prose(&proposal.words)));
    });
    if proposal.place.is_none() {
        ui.weak(Amount::of(&proposal.selector.find(&level.map, level.rules.matcher())).to_string());
    }
}

/// They can be clicked, so they must show.
fn hidden_objects(map: &DrawnMap, stage: &Stage) {
    let layers = stage.map.layers.iter().zip(&stage.shown).filter(|(_, is_shown)| !**is_shown);
    let objects = layers.flat_map(|(layer, _)| &stage.map.objects[layer.objects()]);
    outline_objects(map, stage, objects, Stroke::new(1.0, Color32::from_white_alpha(190)));
}

fn paint(map: &DrawnMap, kind: Kind, proposal: &Proposal) {
    let color = KindLook::of(kind).on_map();
    for stage in &map.scene.stages {
        let Some(level) = stage.level else { continue };
        if proposal.place.is_some() {
            outline_place(map, stage, level, proposal, Stroke::new(2.0, color));
            continue;
        }
        let matches = proposal.selector.find(stage.map, level.rules.matcher());
        for (layer, ..) in stage.map.tile_layers() {
            wash_cells(map, stage, layer, &matches, color.gamma_multiply(0.5));
        }
        let objects = matches.objects.iter().map(|index| &stage.map.objects[*index]);
        outline_objects(map, stage, objects, Stroke::new(2.0, color));
    }
}

fn outline_place(map: &DrawnMap, stage: &Stage, level: &Level, proposal: &Proposal, stroke: Stroke) {
    if let Some(cells) = proposal.cells_in(level) {
        let rect = map.placed.rect_of(stage.map.grid.screen_bounds(cells).moved(stage.position));
        map.painter.rect(rect, 0.0, stroke.color.gamma_multiply(0.35), stroke, eframe::egui::StrokeKind::Outside);
    }
}

fn in_view(map: &DrawnMap) -> Rect {
    Rect::around([map.placed.rect.min, map.placed.rect.max].map(|corner| map.placed.screen_at(corner)))
}

fn outline_objects<'a>(map: &DrawnMap, stage: &Stage, objects: impl Iterator<Item = &'a Object>, stroke: Stroke) {
    let view = in_view(map);
    let offset_of = |object: &Object| stage.offset_of(&stage.map.layers[object.layer], map.scene.eye);
    let seen = objects.filter(|object| object.bounds.grown(1.0).moved(offset_of(object)).meets(view));
    for object in seen.take(MOST_OUTLINES) {
        let offset = offset_of(object);
        if !object.has_extent() && !object.is_tile() {
            map.painter.circle_stroke(map.placed.point_of(object.bounds.centre() + offset), 5.0, stroke);
            continue;
        }
        let points = stage.map.outline_of(object).into_iter().map(|point| map.placed.point_of(point + offset));
        outlined(map.painter, points.collect(), object.shape.is_closed(), stroke);
    }
}

fn wash_cells(map: &DrawnMap, stage: &Stage, layer: usize, matches: &Matches, color: Color32) {
    let on_layer = matches.painted.iter().filter(|(painted_on, _)| *painted_on == layer);
    let gids: FxHashSet<Gid> = on_layer.map(|(_, used)| used.gid).collect();
    if gids.is_empty() {
        return;
    }
    let layer = &stage.map.layers[layer];
    let Some(cells) = layer.cells() else { return };
    let grid = &stage.map.grid;
    let offset = stage.offset_of(layer, map.scene.eye);

    let corner_cells = in_view(map).moved(-offset).corners().map(|corner| grid.cell_at(corner).as_dvec2());
    let seen: IRect = Rect::around(corner_cells).grown(2.0).rounded_out().intersection(cells.bounds());
    let cell_in_points = f64::from(grid.tile.min_element()) / map.placed.point_size();
    let stride = (SMALLEST_PATCH / cell_in_points).ceil().clamp(1.0, 1e6) as usize;
    let outline = grid.outline(IVec2::ZERO);
    let corners: Vec<DVec2> =
        outline.iter().map(|corner| (corner - grid.centre(IVec2::ZERO)) * stride as f64).collect();

    let mut mesh = Mesh::default();
    for y in (seen.min.y..seen.max.y).step_by(stride) {
        let row = (seen.min.x..seen.max.x).step_by(stride).map(|x| IVec2::new(x, y));
        for cell in row.filter(|cell| gids.contains(&cells.get(*cell))) {
            let first = mesh.vertices.len() as u32;
            for corner in &corners {
                mesh.colored_vertex(map.placed.point_of(offset + grid.centre(cell) + corner), color);
            }
            for corner in 2..corners.len() as u32 {
                mesh.add_triangle(first, first + corner - 1, first + corner);
            }
        }
    }
    map.painter.add(mesh);
}

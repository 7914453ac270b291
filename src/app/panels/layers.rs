//! The map's layers as a tree, in which an object layer unfolds to its objects.

use std::ops::Range;

use eframe::egui::{Align, Event, Key, Label, Layout, RichText, Ui, vec2};
use egui_extras::Column;
use lucide_icons::Icon;
use rustc_hash::FxHashSet;

use super::{Panel, map_or_hint};
use crate::app::Subject;
use crate::app::action::Action;
use crate::app::context::AppContext;
use crate::app::selection::LayerKey;
use crate::app::widgets::{List, hint, icon_button, one_line, with_icon};
use crate::level::Role;
use crate::map::{Content, Map};
use crate::snapshot::Part;

const INDENT: f32 = 12.0;
const BUTTON_WIDTH: f32 = 20.0;

#[derive(Default)]
pub struct Layers {
    /// Groups start unfolded and object layers folded. These are the other way.
    switched: FxHashSet<LayerKey>,
    /// Space is down, and no drag has made a pan of it.
    is_tapping_space: bool,
}

/// A layer's row, and the objects in the rows after it. Those are never listed one by one, since they can be many.
struct Branch {
    row: usize,
    layer: usize,
    depth: usize,
    objects: Range<usize>,
}

#[derive(Default)]
struct Tree {
    branches: Vec<Branch>,
    rows: usize,
}

impl Tree {
    /// A row's layer, and its object unless it is the layer's own row.
    fn at(&self, row: usize) -> (&Branch, Option<usize>) {
        let branch = &self.branches[self.branches.partition_point(|branch| branch.row <= row) - 1];
        let object = (row > branch.row).then(|| branch.objects.start + (row - branch.row - 1));
        (branch, object)
    }

    /// The subject's row, or else its layer's.
    fn row_of(&self, map: &Map, subject: Subject) -> Option<usize> {
        let layer = subject.layer(map)?;
        let branch = self.branches.iter().find(|branch| branch.layer == layer)?;
        Some(match subject.object(map) {
            Some(object) if branch.objects.contains(&object) => branch.row + 1 + (object - branch.objects.start),
            _ => branch.row,
        })
    }
}

impl Panel for Layers {
    fn show(&mut self, ui: &mut Ui, app: &AppContext) {
        let Some(part) = map_or_hint(ui, app) else { return };
        let map = &*part.level.map;
        if map.layers.is_empty() {
            return hint(ui, "This map has no layers yet. Add one in Tiled and save.");
        }
        let tree = self.tree(map);
        let shown = app.state.view.visibility.shown(map);
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding = vec2(2.0, 1.0);
        let columns = [Column::remainder(), Column::exact(2.0 * BUTTON_WIDTH + 12.0)];
        let list = List::new("layers", tree.rows, &columns).selected(tree.row_of(map, app.state.subject()));
        let response = list.show(ui, |row| match tree.at(row.index()) {
            (branch, None) => {
                row.col(|ui| self.layer_name(ui, map, branch, shown[branch.layer]));
                row.col(|ui| layer_switches(ui, app, part, branch.layer));
            }
            (branch, Some(object)) => {
                row.col(|ui| {
                    ui.add_space(BUTTON_WIDTH + INDENT * (branch.depth + 1) as f32);
                    ui.add(Label::new(one_line(&map.objects[object].title())).truncate());
                });
                row.col(|ui| role(ui, part.level.actors[object].role));
            }
        });
        match response.chosen.map(|row| tree.at(row)) {
            Some((_, Some(object))) => app.reveal(part, Subject::Object(map.objects[object].id)),
            Some((branch, None)) => app.select(part, Subject::Layer(LayerKey::of(map, branch.layer))),
            None if response.has_focus => self.obey_keys(ui, app, part),
            None => {}
        }
    }
}

impl Layers {
    fn is_unfolded(&self, map: &Map, layer: usize) -> bool {
        matches!(map.layers[layer].content, Content::Group) != self.switched.contains(&LayerKey::of(map, layer))
    }

    fn set_unfolded(&mut self, map: &Map, layer: usize, unfolded: bool) {
        let key = LayerKey::of(map, layer);
        if self.is_unfolded(map, layer) != unfolded && !self.switched.remove(&key) {
            self.switched.insert(key);
        }
    }

    /// Topmost first, as in Tiled.
    fn tree(&self, map: &Map) -> Tree {
        let mut children = vec![Vec::new(); map.layers.len()];
        let mut waiting = Vec::new();
        for (index, layer) in map.layers.iter().enumerate() {
            match layer.parent {
                Some(parent) => children[parent].push(index),
                None => waiting.push((index, 0)),
            }
        }
        let mut tree = Tree::default();
        while let Some((layer, depth)) = waiting.pop() {
            let mut branch = Branch { row: tree.rows, layer, depth, objects: 0..0 };
            if self.is_unfolded(map, layer) {
                branch.objects = map.layers[layer].objects();
                waiting.extend(children[layer].iter().map(|&child| (child, depth + 1)));
            }
            tree.rows += 1 + branch.objects.len();
            tree.branches.push(branch);
        }
        tree
    }

    fn layer_name(&mut self, ui: &mut Ui, map: &Map, branch: &Branch, is_shown: bool) {
        let layer = &map.layers[branch.layer];
        let name = one_line(&layer.name);
        ui.add_space(INDENT * branch.depth as f32);
        if matches!(layer.content, Content::Group) || !layer.objects().is_empty() {
            let unfolded = self.is_unfolded(map, branch.layer);
            let (arrow, verb) = if unfolded { (Icon::ChevronDown, "Fold") } else { (Icon::ChevronRight, "Unfold") };
            if icon_button(ui, arrow, &format!("{verb} {name}"), false).clicked() {
                self.set_unfolded(map, branch.layer, !unfolded);
            }
        } else {
            ui.add_space(BUTTON_WIDTH);
        }
        let icon = match layer.content {
            Content::Tiles { .. } => Icon::Grid3x3,
            Content::Objects { .. } => Icon::Shapes,
            Content::Image { .. } => Icon::Image,
            Content::Group => Icon::Folder,
        };
        let text = RichText::new(with_icon(icon, format_args!(" {name}")));
        ui.add(Label::new(if is_shown { text } else { text.weak() }).truncate());
    }

    /// Right and left unfold and fold the selected layer, and Space hides or shows it.
    fn obey_keys(&mut self, ui: &Ui, app: &AppContext, part: &Part) {
        let map = &part.level.map;
        let Some(layer) = app.state.subject().layer(map) else { return };
        let pressed = |key: Key| ui.input(|input| input.key_pressed(key));
        if pressed(Key::ArrowRight) || pressed(Key::ArrowLeft) {
            self.set_unfolded(map, layer, pressed(Key::ArrowRight));
        }
        if pressed(Key::Space) && !ui.input(|input| input.events.iter().any(is_repeat)) {
            self.is_tapping_space = true;
        }
        if ui.input(|input| input.pointer.any_down()) {
            self.is_tapping_space = false;
        }
        if ui.input(|input| input.key_released(Key::Space)) && std::mem::take(&mut self.is_tapping_space) {
            app.send(Action::ToggleLayer(map.clone(), layer));
        }
    }
}

fn is_repeat(event: &Event) -> bool {
    matches!(event, Event::Key { repeat: true, .. })
}

fn layer_switches(ui: &mut Ui, app: &AppContext, part: &Part, layer: usize) {
    let map = &part.level.map;
    let visibility = &app.state.view.visibility;
    let name = one_line(&map.layers[layer].name);
    ui.visuals_mut().widgets.inactive.fg_stroke.color = ui.visuals().weak_text_color();
    if icon_button(ui, Icon::Focus, &format!("Solo {name}"), visibility.is_solo(map, layer)).clicked() {
        app.send(Action::ToggleSolo(map.clone(), layer));
    }
    let (icon, verb) = if visibility.is_on(map, layer) { (Icon::Eye, "Hide") } else { (Icon::EyeOff, "Show") };
    if icon_button(ui, icon, &format!("{verb} {name}"), false).clicked() {
        app.send(Action::ToggleLayer(map.clone(), layer));
    }
}

fn role(ui: &mut Ui, role: Role) {
    let name = match role {
        Role::Scenery => return,
        role if role.is_exit() => "exit",
        role => role.name(),
    };
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.add_space(12.0);
        ui.add(Label::new(RichText::new(name).weak().small()).truncate());
    });
}

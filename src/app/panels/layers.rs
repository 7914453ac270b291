use eframe::egui::{Label, RichText, Ui};
use egui_extras::Column;
use lucide_icons::Icon;
use rustc_hash::FxHashSet;

use super::{Panel, map_or_hint};
use crate::app::Subject;
use crate::app::action::Action;
use crate::app::context::AppContext;
use crate::app::selection::LayerKey;
use crate::app::widgets::{hint, icon_button, list, one_line, with_icon};
use crate::map::{Content, Map};

#[derive(Default)]
pub struct Layers {
    folded: FxHashSet<LayerKey>,
}

impl Panel for Layers {
    fn show(&mut self, ui: &mut Ui, app: &AppContext) {
        let Some(part) = map_or_hint(ui, app) else { return };
        let state = app.state;
        let map = &*part.level.map;
        if map.layers.is_empty() {
            return hint(ui, "This map has no layers yet. Add one in Tiled and save.");
        }
        let (mut children, mut rows) = (vec![Vec::new(); map.layers.len() + 1], Vec::new());
        map.layers
            .iter()
            .enumerate()
            .for_each(|(index, layer)| children[layer.parent.map_or(0, |parent| parent + 1)].push(index));
        self.add_rows(map, &children, 0, 0, &mut rows);
        let (shown, selected) = (state.view.visibility.shown(map), state.subject().layer(map));
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding.y = 1.0;
        let clicked =
            list(ui, "layers", rows.len(), &[Column::remainder(), Column::exact(26.0), Column::exact(26.0)], |row| {
                let (index, depth) = rows[row.index()];
                let (layer, key) = (&map.layers[index], LayerKey::of(map, index));
                let name = one_line(&layer.name);
                row.set_selected(selected == Some(index));
                row.col(|ui| {
                    ui.add_space(4.0 + 12.0 * depth as f32);
                    let icon = match layer.content {
                        Content::Tiles { .. } => Icon::Grid3x3,
                        Content::Objects { .. } => Icon::Shapes,
                        Content::Image { .. } => Icon::Image,
                        Content::Group => Icon::Folder,
                    };
                    let text = RichText::new(with_icon(icon, format_args!(" {name}")));
                    ui.add(Label::new(if shown[index] { text } else { text.weak() }).truncate());
                    let arrow = if self.folded.contains(&key) { Icon::ChevronRight } else { Icon::ChevronDown };
                    if matches!(layer.content, Content::Group)
                        && icon_button(ui, arrow, &format!("Fold or unfold {name}"), false).clicked()
                        && !self.folded.remove(&key)
                    {
                        self.folded.insert(key);
                    }
                });
                row.col(|ui| {
                    if icon_button(ui, Icon::Focus, &format!("Solo {name}"), state.view.visibility.is_solo(map, index))
                        .clicked()
                    {
                        app.send(Action::ToggleSolo(part.level.map.clone(), index));
                    }
                });
                row.col(|ui| {
                    let (icon, verb) = if state.view.visibility.is_on(map, index) {
                        (Icon::Eye, "Hide")
                    } else {
                        (Icon::EyeOff, "Show")
                    };
                    if icon_button(ui, icon, &format!("{verb} {name}"), false).clicked() {
                        app.send(Action::ToggleLayer(part.level.map.clone(), index));
                    }
                });
            });
        if let Some(row) = clicked {
            app.select(part, Subject::Layer(LayerKey::of(map, rows[row].0)));
        }
    }
}

impl Layers {
    /// The layers inside `parent`, topmost first as in Tiled, each with its depth.
    fn add_rows(
        &self,
        map: &Map,
        children: &[Vec<usize>],
        parent: usize,
        depth: usize,
        rows: &mut Vec<(usize, usize)>,
    ) {
        for &index in children[parent].iter().rev() {
            rows.push((index, depth));
            if !self.folded.contains(&LayerKey::of(map, index)) {
                self.add_rows(map, children, index + 1, depth + 1, rows);
            }
        }
    }
}

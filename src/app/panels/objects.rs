use eframe::egui::{Label, RichText, Ui};
use egui_extras::Column;

use super::{Panel, map_or_hint};
use crate::app::Subject;
use crate::app::context::AppContext;
use crate::app::widgets::{hint, list, one_line};
use crate::level::Role;

pub struct Objects;

impl Panel for Objects {
    fn show(&mut self, ui: &mut Ui, app: &AppContext) {
        let Some(part) = map_or_hint(ui, app) else { return };
        let state = app.state;
        let (map, selected) = (&part.level.map, state.subject());
        if map.objects.is_empty() {
            return hint(ui, "This map has no objects. Place some on an object layer in Tiled.");
        }
        // The top layer's first, as in Layers.
        let index_of = |row: usize| map.layers.iter().rev().flat_map(|layer| layer.objects()).nth(row).unwrap_or(0);
        let clicked = list(ui, "objects", map.objects.len(), &[Column::remainder(), Column::exact(64.0)], |row| {
            let index = index_of(row.index());
            let (object, role) = (&map.objects[index], part.level.actors[index].role);
            row.set_selected(selected == Subject::Object(object.id));
            row.col(|ui| _ = ui.add(Label::new(one_line(&object.title())).truncate()));
            let kind = match role {
                Role::Scenery => "",
                role if role.is_exit() => "exit",
                role => role.name(),
            };
            row.col(|ui| _ = ui.add(Label::new(RichText::new(kind).weak()).truncate()));
        });
        if let Some(index) = clicked.map(index_of) {
            app.reveal(part, Subject::Object(map.objects[index].id));
        }
    }
}

//! Every tile of a tileset, with its collision and its uses.

mod grid;

use eframe::egui::{ComboBox, Slider, Ui};
use lucide_icons::Icon;

use self::grid::{GridLook, TileGrid};
use super::scope::Scope;
use super::uses::nth_use;
use super::{Panel, map_or_hint};
use crate::app::Subject;
use crate::app::context::AppContext;
use crate::app::game::GameAction;
use crate::app::selection::Selection;
use crate::app::widgets::{hint, icon_button, one_line};
use crate::map::Gid;
use crate::problem::count;
use crate::snapshot::Part;

/// A collection's tiles may be far larger than a sheet's, and need the room.
const COLLECTION_SCALE: f32 = 2.5;

pub struct Tilesets {
    chosen: usize,
    /// The side of a tile's cell, in points.
    cell_size: f32,
    dim_unused: bool,
    selected: Option<Gid>,
    /// The use of the selected tile that was stepped to, and its number.
    reached: Option<(Selection, usize)>,
    scope: Scope,
    grid: Option<TileGrid>,
}

impl Default for Tilesets {
    fn default() -> Self {
        Self {
            chosen: 0,
            cell_size: 32.0,
            dim_unused: false,
            selected: None,
            reached: None,
            scope: Scope::default(),
            grid: None,
        }
    }
}

impl Panel for Tilesets {
    fn show(&mut self, ui: &mut Ui, app: &AppContext) {
        let Some(part) = map_or_hint(ui, app) else { return };
        let is_newly_selected = self.follow(part, app.state.subject());
        let Some(set) = part.level.map.tilesets.get(self.chosen) else {
            return hint(ui, "This map has no tilesets. Add one in Tiled and save.");
        };
        let cell_size = if set.tileset.sheet.is_some() { self.cell_size } else { self.cell_size * COLLECTION_SCALE };
        let columns = ((ui.available_width() - 16.0) / cell_size) as i32;
        let mut grid = match self.grid.take() {
            Some(kept) if kept.is_of(&part.level, self.chosen, columns) => kept,
            _ => TileGrid::new(&part.level, self.chosen, columns),
        };
        grid.count_in(self.scope.maps(app.state));
        ui.horizontal_wrapped(|ui| {
            self.controls(ui, app, part);
            if let Some(gid) = self.selected {
                self.stepper(ui, app, part, gid, &grid);
            }
        });
        let look = GridLook { cell_size, dim_unused: self.dim_unused, selected: self.selected, is_newly_selected };
        if set.tileset.tile_count() == 0 {
            hint(ui, "This tileset has no tiles, or could not be read. See Problems.");
        } else if let Some(gid) = grid.show(ui, &look) {
            app.select(part, Subject::Tile(gid));
        }
        self.grid = Some(grid);
    }
}

impl Tilesets {
    /// Turns to the selection's tileset, and tells whether the selected tile has changed.
    fn follow(&mut self, part: &Part, subject: Subject) -> bool {
        let map = &part.level.map;
        let selected = subject.gid(map).map(|gid| Gid(gid.id()));
        let wanted = match subject {
            Subject::Tileset(index) => Some(index),
            _ => selected.and_then(|gid| map.tileset_index(gid)),
        };
        self.chosen = wanted.unwrap_or(self.chosen).min(map.tilesets.len().saturating_sub(1));
        if selected == self.selected {
            return false;
        }
        self.selected = selected;
        true
    }

    fn controls(&mut self, ui: &mut Ui, app: &AppContext, part: &Part) {
        let tilesets = &part.level.map.tilesets;
        let name_of = |index: usize| one_line(&tilesets[index].tileset.name);
        let picker = ComboBox::from_id_salt("tileset").width(140.0).truncate().selected_text(name_of(self.chosen));
        let picker = picker.show_ui(ui, |ui| {
            for index in 0..tilesets.len() {
                if ui.selectable_label(index == self.chosen, name_of(index)).clicked() {
                    app.select(part, Subject::Tileset(index));
                }
            }
        });
        picker.response.accessible_name("Tileset").on_hover_text("Which tileset to show");
        ui.spacing_mut().slider_width = 70.0;
        let size = ui.add(Slider::new(&mut self.cell_size, 16.0..=96.0).step_by(16.0).show_value(false));
        size.accessible_name("Tile size").on_hover_text("How large the tiles are shown");
        let users = if self.scope.is_every_map(app.state) { "no map uses" } else { "this map does not use" };
        ui.checkbox(&mut self.dim_unused, "Dim unused").on_hover_text(format!("Darken the tiles that {users}"));
        self.scope.show(ui, app);
    }

    fn stepper(&mut self, ui: &mut Ui, app: &AppContext, part: &Part, gid: Gid, grid: &TileGrid) {
        let uses = grid.uses.get(gid);
        let is_there = |(selection, nth): &&(Selection, usize)| {
            app.state.view.selection.as_ref() == Some(selection) && *nth < uses
        };
        let reached = self.reached.as_ref().filter(is_there).map(|(_, nth)| *nth);
        let place = reached.map_or_default(|reached| format!("{} of ", reached + 1));
        ui.separator();
        ui.label(format!("gid {}: {place}{}", gid.id(), count(uses, "use")));
        let (Some(last), Some(tile)) = (uses.checked_sub(1), part.level.map.tile(gid)) else { return };
        let previous = reached.and_then(|reached| reached.checked_sub(1)).unwrap_or(last);
        let next = reached.map_or(0, |reached| (reached + 1) % uses);
        for (icon, name, nth) in [(Icon::ChevronLeft, "Previous use", previous), (Icon::ChevronRight, "Next use", next)]
        {
            if icon_button(ui, icon, name, false).clicked()
                && let Some(selection) = nth_use(&grid.maps.0, tile, nth)
            {
                self.reached = Some((selection.clone(), nth));
                app.send(GameAction::Visit(selection));
            }
        }
    }
}

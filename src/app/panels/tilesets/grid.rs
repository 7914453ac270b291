//! A tileset laid out as a map of its own, so that it has the map's overlays and the map's speed.

use std::sync::Arc;

use eframe::egui::{Color32, Key, Mesh, Rect, Response, ScrollArea, Sense, Stroke, StrokeKind, Ui, vec2};
use glam::{DVec2, IVec2};

use crate::app::panels::scope::MapsInScope;
use crate::app::panels::uses::count_uses;
use crate::app::surface::{Placed, Surface};
use crate::app::theme;
use crate::app::widgets::{keep_arrows, named, prose};
use crate::draw::{Overlay, Overlays, Scene, Stage, View};
use crate::inspect::explain_painted;
use crate::level::Level;
use crate::map::{Cells, Gid, GidTable, IRect, Map};
use crate::problem::count;

const ARROWS: [(Key, IVec2); 4] = [
    (Key::ArrowLeft, IVec2::NEG_X),
    (Key::ArrowRight, IVec2::X),
    (Key::ArrowUp, IVec2::NEG_Y),
    (Key::ArrowDown, IVec2::Y),
];

pub struct TileGrid {
    /// The level whose tileset it shows.
    source: Arc<Level>,
    tileset: usize,
    columns: i32,
    laid_out: Level,
    /// Those whose uses are counted.
    pub maps: MapsInScope,
    pub uses: GidTable<usize>,
    surface: Surface,
    /// Of the kept picture.
    background: u32,
}

pub struct GridLook {
    /// In points.
    pub cell_size: f32,
    pub dim_unused: bool,
    pub selected: Option<Gid>,
    pub is_newly_selected: bool,
}

impl TileGrid {
    pub fn new(level: &Arc<Level>, tileset: usize, columns: i32) -> Self {
        let set = &level.map.tilesets[tileset];
        let showcase = Map::showcase(set.tileset.clone(), set.first_gid, Some(columns), level.map.types.clone());
        Self {
            source: level.clone(),
            tileset,
            columns,
            laid_out: Level::new(showcase.into(), level.rules.clone()),
            maps: MapsInScope::default(),
            uses: GidTable::default(),
            surface: Surface::default(),
            background: 0,
        }
    }

    pub fn is_of(&self, level: &Arc<Level>, tileset: usize, columns: i32) -> bool {
        Arc::ptr_eq(&self.source, level) && self.tileset == tileset && self.columns == columns
    }

    pub fn count_in(&mut self, maps: MapsInScope) {
        if maps != self.maps {
            self.uses = count_uses(&maps.0, &self.source.map.tilesets[self.tileset]);
            self.maps = maps;
        }
    }

    /// Returns the tile that was clicked, or that the arrows went to.
    pub fn show(&mut self, ui: &mut Ui, look: &GridLook) -> Option<Gid> {
        let area = ScrollArea::both().id_salt(self.tileset).auto_shrink(false);
        area.show(ui, |ui| self.show_scrolled(ui, look)).inner
    }

    fn show_scrolled(&mut self, ui: &mut Ui, look: &GridLook) -> Option<Gid> {
        let map = self.laid_out.map.clone();
        let cells = map.layers[0].cells()?;
        let scale = look.cell_size / map.grid.tile.max_element() as f32;
        let size = map.screen_bounds().size().as_vec2() * scale;
        let (whole, response) = ui.allocate_exact_size(vec2(size.x, size.y), Sense::click());
        let response = named(response, "Tiles");
        let placed = part_in_view(ui, whole, scale)?;
        self.draw(ui, &placed);
        if look.dim_unused {
            self.dim_unused(ui, &placed, cells);
        }
        let selected_cell = cells.filled().find(|(_, gid)| Some(*gid) == look.selected).map(|(cell, _)| cell);
        if let Some(cell) = selected_cell {
            let rect = self.rect_of(&placed, cell);
            ui.painter().rect_stroke(rect, 0.0, Stroke::new(2.0, theme::SELECTED), StrokeKind::Inside);
            if look.is_newly_selected {
                ui.scroll_to_rect(rect, None);
            }
        }
        let chosen = self.point(ui, &response, &placed, cells).or_else(|| cell_by_arrows(&response, selected_cell))?;
        Some(cells.get(chosen)).filter(|gid| !gid.is_empty())
    }

    fn draw(&mut self, ui: &Ui, placed: &Placed) {
        let background = theme::canvas(ui.visuals()).premultiplied();
        let scene = Scene {
            stages: vec![Stage { level: Some(&self.laid_out), ..Stage::new(&self.laid_out.map, DVec2::ZERO) }],
            background,
            overlays: Overlays::COLLISION.with(Overlays::of(&[Overlay::Slope, Overlay::Grid])),
            line_scale: placed.pixels_per_point.round().into(),
            ..Scene::default()
        };
        self.surface.show(ui.painter(), placed, &scene, self.background == background);
        self.background = background;
    }

    fn dim_unused(&self, ui: &Ui, placed: &Placed, cells: &Cells) {
        let mut mesh = Mesh::default();
        self.laid_out.map.grid.visit_area(placed.view.screen_of(placed.view.area()), cells.bounds(), |cell| {
            if self.uses.get(cells.get(cell)) == 0 {
                mesh.add_colored_rect(self.rect_of(placed, cell), ui.visuals().panel_fill.gamma_multiply(0.82));
            }
        });
        ui.painter().add(mesh);
    }

    /// Explains the tile under the pointer. Returns its cell if it was clicked.
    fn point(&self, ui: &Ui, response: &Response, placed: &Placed, cells: &Cells) -> Option<IVec2> {
        let cell = self.laid_out.map.grid.cell_at(placed.screen_at(response.hover_pos()?));
        let gid = cells.get(cell);
        if gid.is_empty() {
            return None;
        }
        ui.painter().rect_stroke(self.rect_of(placed, cell), 0.0, Stroke::new(1.0, Color32::WHITE), StrokeKind::Inside);
        response.clone().on_hover_ui_at_pointer(|ui| {
            ui.strong(format!("gid {} · {}", gid.id(), count(self.uses.get(gid), "use")));
            ui.label(prose(&explain_painted(&self.laid_out, 0, gid).meaning));
        });
        response.clicked().then_some(cell)
    }

    fn rect_of(&self, placed: &Placed, cell: IVec2) -> Rect {
        placed.rect_of(self.laid_out.map.grid.screen_bounds(IRect::at(cell, IVec2::ONE)))
    }
}

/// Only what the scroll area shows is drawn.
fn part_in_view(ui: &Ui, whole: Rect, scale: f32) -> Option<Placed> {
    let shown = whole.intersect(ui.clip_rect());
    if !shown.is_positive() {
        return None;
    }
    let pixels_per_point = ui.pixels_per_point();
    let corner = ((shown.min - whole.min) * pixels_per_point).round();
    let corner = DVec2::new(corner.x.into(), corner.y.into());
    let zoom = f64::from(scale * pixels_per_point);
    Some(Placed::new(shown, pixels_per_point, |size| View { zoom, corner, size }))
}

fn cell_by_arrows(response: &Response, selected: Option<IVec2>) -> Option<IVec2> {
    if !response.has_focus() {
        return None;
    }
    keep_arrows(response);
    let (_, step) = ARROWS.into_iter().find(|(key, _)| response.ctx.input(|input| input.key_pressed(*key)))?;
    Some(selected.map_or(IVec2::ZERO, |cell| cell + step))
}

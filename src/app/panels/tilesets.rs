//! Every tile of a tileset. It is laid out as a map of its own, so it has the map's overlays and the map's speed.

use std::sync::Arc;

use eframe::egui::{Color32, ComboBox, Mesh, Rect, ScrollArea, Sense, Slider, Stroke, StrokeKind, Ui, vec2};
use glam::DVec2;
use lucide_icons::Icon;

use super::{Panel, map_or_hint};
use crate::app::context::AppContext;
use crate::app::selection::LayerKey;
use crate::app::surface::{Placed, Surface};
use crate::app::widgets::{hint, icon_button, named, one_line};
use crate::app::{Subject, theme};
use crate::draw::{Overlay, Overlays, Scene, Stage, View};
use crate::level::Level;
use crate::map::{Gid, GidTable, IRect, Map};
use crate::problem::count;
use crate::snapshot::Part;

pub struct Tilesets {
    chosen: usize,
    /// The side of a tile's cell, in points.
    cell_size: f32,
    dim_unused: bool,
    /// The tile whose uses are being stepped through, and the use reached.
    stepping: (Gid, Option<usize>),
    sheet: Option<Sheet>,
    surface: Surface,
    background: u32,
}

struct Sheet {
    /// The level, tileset and columns that it was made for.
    key: (Arc<Level>, usize, i32),
    level: Level,
    uses: GidTable<usize>,
}

impl Default for Tilesets {
    fn default() -> Self {
        Self {
            chosen: 0,
            cell_size: 32.0,
            dim_unused: false,
            stepping: (Gid(0), None),
            sheet: None,
            surface: Surface::default(),
            background: 0,
        }
    }
}

fn count_uses(map: &Map) -> GidTable<usize> {
    let mut uses = GidTable::default();
    let cells = map.tile_layers().flat_map(|(_, _, cells)| cells.usage()).map(|used| (used.gid, used.count));
    cells
        .chain(map.objects.iter().filter(|object| object.is_tile()).map(|object| (object.gid, 1)))
        .for_each(|(gid, count)| uses.set(gid, uses.get(gid) + count));
    uses
}

fn nth_use(map: &Map, gid: Gid, mut nth: usize) -> Option<Subject> {
    for (index, _, cells) in map.tile_layers() {
        let here: usize = cells.usage().iter().filter(|used| used.gid.id() == gid.id()).map(|used| used.count).sum();
        if nth < here {
            let (cell, _) = cells.filled().filter(|(_, found)| found.id() == gid.id()).nth(nth)?;
            return Some(Subject::Cell { layer: Some(LayerKey::of(map, index)), cell });
        }
        nth -= here;
    }
    map.objects.iter().filter(|object| object.gid.id() == gid.id()).nth(nth).map(|object| Subject::Object(object.id))
}

impl Panel for Tilesets {
    fn show(&mut self, ui: &mut Ui, app: &AppContext) {
        let Some(part) = map_or_hint(ui, app) else { return };
        let state = app.state;
        let map = &*part.level.map;
        let selected = state.subject().gid(map).map(|gid| Gid(gid.id()));
        let is_new = selected.is_some_and(|gid| std::mem::replace(&mut self.stepping.0, gid) != gid);
        self.stepping.1.take_if(|_| is_new);
        let wanted = if let Subject::Tileset(index) = state.subject() {
            Some(index)
        } else {
            selected.and_then(|gid| map.tileset_index(gid))
        };
        self.chosen = wanted.unwrap_or(self.chosen).min(map.tilesets.len().saturating_sub(1));
        let Some(set) = map.tilesets.get(self.chosen) else {
            return hint(ui, "This map has no tilesets. Add one in Tiled and save.");
        };

        // A collection's tiles may be far larger than a sheet's, and need the room.
        let cell_size = self.cell_size * if set.tileset.sheet.is_some() { 1.0 } else { 2.5 };
        let key = (part.level.clone(), self.chosen, ((ui.available_width() - 16.0) / cell_size) as i32);
        let same = self
            .sheet
            .as_ref()
            .is_some_and(|sheet| Arc::ptr_eq(&sheet.key.0, &key.0) && (sheet.key.1, sheet.key.2) == (key.1, key.2));
        let sheet = self.sheet.take().filter(|_| same).unwrap_or_else(|| {
            let laid_out = Map::showcase(set.tileset.clone(), set.first_gid, Some(key.2), map.types.clone());
            Sheet { level: Level::new(laid_out.into(), part.level.rules.clone()), uses: count_uses(map), key }
        });
        ui.horizontal_wrapped(|ui| self.controls(ui, app, part, selected.map(|gid| (gid, sheet.uses.get(gid)))));
        if set.tileset.tile_count() == 0 {
            hint(ui, "This tileset has no tiles, or could not be read. See Problems.");
        } else if let Some(gid) = self.grid(ui, &sheet, cell_size, same, selected.map(|gid| (gid, is_new))) {
            app.select(part, Subject::Tile(gid));
        }
        self.sheet = Some(sheet);
    }
}

impl Tilesets {
    fn controls(&mut self, ui: &mut Ui, app: &AppContext, part: &Part, selected: Option<(Gid, usize)>) {
        let map = &part.level.map;
        let picker = ComboBox::from_id_salt("tileset")
            .width(140.0)
            .truncate()
            .selected_text(one_line(&map.tilesets[self.chosen].tileset.name))
            .show_ui(ui, |ui| {
                for (index, set) in map.tilesets.iter().enumerate() {
                    if ui.selectable_label(index == self.chosen, one_line(&set.tileset.name)).clicked() {
                        app.select(part, Subject::Tileset(index));
                    }
                }
            });
        picker.response.accessible_name("Tileset").on_hover_text("Which tileset to show");
        ui.spacing_mut().slider_width = 70.0;
        ui.add(Slider::new(&mut self.cell_size, 16.0..=96.0).step_by(16.0).show_value(false))
            .accessible_name("Tile size")
            .on_hover_text("How large the tiles are shown");
        ui.checkbox(&mut self.dim_unused, "Dim unused").on_hover_text("Darken the tiles that this map does not use");
        let Some((gid, uses)) = selected else { return };
        ui.separator();
        let reached =
            self.stepping.1.filter(|nth| *nth < uses).map(|nth| format!("{} of ", nth + 1)).unwrap_or_default();
        ui.label(format!("gid {}: {reached}{}", gid.id(), count(uses, "use")));
        for (icon, name, step) in
            [(Icon::ChevronLeft, "Previous use", uses.saturating_sub(1)), (Icon::ChevronRight, "Next use", 1)]
        {
            if uses > 0 && icon_button(ui, icon, name, false).clicked() {
                let nth = *self
                    .stepping
                    .1
                    .insert(self.stepping.1.map_or(if step == 1 { 0 } else { step }, |nth| (nth + step) % uses));
                nth_use(map, gid, nth).inspect(|subject| app.reveal(part, *subject));
            }
        }
    }

    /// `selected` comes with whether to scroll to it. Returns the tile that was clicked.
    fn grid(
        &mut self,
        ui: &mut Ui,
        sheet: &Sheet,
        cell_size: f32,
        same_sheet: bool,
        selected: Option<(Gid, bool)>,
    ) -> Option<Gid> {
        let (map, density) = (&*sheet.level.map, ui.pixels_per_point());
        let (cells, scale) = (map.layers[0].cells()?, cell_size / map.grid.tile.max_element() as f32);
        let size = map.screen_bounds().size().as_vec2() * scale;
        let scrolled = ScrollArea::both().id_salt(self.chosen).auto_shrink(false).show(ui, |ui| {
            let (whole, response) = ui.allocate_exact_size(vec2(size.x, size.y), Sense::CLICK);
            let shown = Some(whole.intersect(ui.clip_rect())).filter(Rect::is_positive)?;
            let corner = ((shown.min - whole.min) * density).round();
            let placed = Placed::new(shown, density, |size| View {
                zoom: (scale * density).into(),
                corner: DVec2::new(corner.x.into(), corner.y.into()),
                size,
            });
            let background = theme::canvas(ui.visuals()).premultiplied();
            let stage = Stage { level: Some(&sheet.level), ..Stage::new(map, DVec2::ZERO) };
            let overlays = Overlays::COLLISION.with(Overlays::of(&[Overlay::Slope, Overlay::Grid]));
            let scene = Scene {
                stages: vec![stage],
                background,
                overlays,
                line_scale: density.round().into(),
                ..Scene::default()
            };
            self.surface.show(
                ui.painter(),
                &placed,
                &scene,
                same_sheet && std::mem::replace(&mut self.background, background) == background,
            );

            let rect_of = |cell| placed.rect_of(map.grid.screen_bounds(IRect::at(cell, glam::IVec2::ONE)));
            let mut dimmed = Mesh::default();
            map.grid.visit_area(placed.view.screen_of(placed.view.area()), cells.bounds(), |cell| {
                if self.dim_unused && sheet.uses.get(cells.get(cell)) == 0 {
                    dimmed.add_colored_rect(rect_of(cell), ui.visuals().panel_fill.gamma_multiply(0.82));
                }
            });
            ui.painter().add(dimmed);
            if let Some(((cell, _), (_, is_new))) =
                selected.and_then(|(gid, _)| cells.filled().find(|(_, found)| *found == gid)).zip(selected)
            {
                ui.painter().rect_stroke(rect_of(cell), 0.0, Stroke::new(2.0, theme::SELECTED), StrokeKind::Inside);
                is_new.then(|| ui.scroll_to_rect(rect_of(cell), None));
            }
            let response = named(response, "Tiles");
            let cell = map.grid.cell_at(placed.screen_at(response.hover_pos()?));
            let gid = Some(cells.get(cell)).filter(|gid| !gid.is_empty())?;
            ui.painter().rect_stroke(rect_of(cell), 0.0, Stroke::new(1.0, Color32::WHITE), StrokeKind::Inside);
            let meaning = crate::inspect::meaning_on(&sheet.level, 0, gid).0;
            response
                .on_hover_text_at_pointer(format!(
                    "gid {} · {}\n{meaning}",
                    gid.id(),
                    count(sheet.uses.get(gid), "use")
                ))
                .clicked()
                .then_some(gid)
        });
        scrolled.inner
    }
}

//! The overlays that follow the grid.

use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

use super::{Overlay, OverlayPass, highlight_style};
use crate::draw::paint::{Paint, faded};
use crate::draw::pen::{Pen, Style};
use crate::draw::sampling::sample_cells;
use crate::draw::tiles::tile_extent;
use crate::level::{Cell, Sheet};
use crate::map::{Gid, Rect, sides};

const KINDS: [(Cell, Overlay); 8] = [
    (Cell::HAZARD, Overlay::Hazard),
    (Cell::LADDER, Overlay::Ladder),
    (Cell::ONE_WAY, Overlay::OneWay),
    (Cell::SLOPE, Overlay::Slope),
    (Cell::SOLID, Overlay::Solid),
    (Cell::SHAPED_HAZARD, Overlay::Hazard),
    (Cell::SHAPED_LADDER, Overlay::Ladder),
    (Cell::SHAPED, Overlay::Solid),
];
/// Below this many view pixels a cell gets a wash of colour, and no outline.
const SMALLEST_OUTLINED: f64 = 6.0;

impl OverlayPass<'_> {
    fn is_small(&self) -> bool {
        f64::from(self.stage.map.grid.tile.max_element()) * self.view.zoom
            < SMALLEST_OUTLINED * self.scene.line_scale.max(1.0)
    }

    /// The part of the screen that the pen may touch, as seen from something at `offset`.
    pub(super) fn area(&self, pen: &Pen, offset: DVec2) -> Rect {
        self.view.screen_of(pen.band.area).grown(3.0 * self.scene.line_scale.max(1.0) / self.view.zoom).moved(-offset)
    }

    fn placed(&self, points: &[DVec2], origin: DVec2) -> Vec<DVec2> {
        points.iter().map(|point| self.view.to_view(point + origin)).collect()
    }

    pub(super) fn draw_terrain(&self, pen: &mut Pen) {
        let (terrain, grid) = (&self.level.terrain, &self.stage.map.grid);
        let kinds: Vec<_> = KINDS.into_iter().filter(|(_, overlay)| self.scene.overlays.has(*overlay)).collect();
        if kinds.is_empty() {
            return;
        }
        for sheet in &terrain.sheets {
            let offset =
                self.stage.position + self.level.space().screen_from_play.transform_vector2(sheet.offset.as_dvec2());
            if self.is_small() {
                let washes: Vec<_> =
                    kinds.iter().map(|(kind, overlay)| (*kind, faded(overlay.color().premultiplied(), 110))).collect();
                let wash = |gid: Gid| {
                    let meaning = sheet.meaning(gid);
                    if meaning == Cell::EMPTY {
                        0
                    } else {
                        washes.iter().find(|(kind, _)| meaning.is(*kind)).map_or(0, |wash| wash.1)
                    }
                };
                sample_cells(pen.band, self.view, grid, offset, &sheet.cells, &Paint::PLAIN, wash);
            } else {
                self.outline_sheet(pen, sheet, offset, &kinds);
            }
        }
    }

    fn outline_sheet(&self, pen: &mut Pen, sheet: &Sheet, offset: DVec2, kinds: &[(Cell, Overlay)]) {
        let (terrain, grid) = (&self.level.terrain, &self.stage.map.grid);
        let (corners, cell_at, tile) = (grid.corners(), grid.cell_finder(), grid.tile.as_dvec2());
        // Layers on the grid merge into one outline.
        let meaning_at = |cell: IVec2| match sheet.shift {
            Some(shift) => terrain.layered_cell(cell.x + shift.x, cell.y + shift.y),
            None => sheet.meaning_at(cell),
        };
        let area = self.area(pen, offset).grown(f64::from(terrain.overhang) * tile.max_element());
        let (mut outlines, mut points) = (FxHashMap::default(), Vec::new());
        grid.visit_area(area, sheet.cells.bounds(), |cell| {
            let gid = sheet.cells.get(cell);
            let meaning = sheet.meaning(gid);
            let Some(&(kind, overlay)) = kinds.iter().find(|(kind, _)| meaning.is(*kind)) else { return };
            let style = overlay.style();
            if kind.is(Cell::SLOPE | Cell::ANY_SHAPE) {
                let space = self.level.space();
                let corner = offset + space.corner_on_screen(grid, cell);
                for outline in &*outlines.entry(gid).or_insert_with(|| terrain.tiles.outlines_of(sheet.layer, gid)) {
                    let on_screen = outline.points.iter().map(|point| space.screen_from_play.transform_vector2(*point));
                    let points: Vec<_> = on_screen.map(|point| self.view.to_view(corner + point)).collect();
                    if kind == Cell::SLOPE {
                        pen.fill(&points, &style);
                        pen.line(points[0], points[1], &style);
                    } else {
                        let is_one_way = outline.effect.blocks.is_some_and(|blocks| !blocks.is_solid());
                        let style = if is_one_way { Overlay::OneWay.style() } else { style };
                        pen.shape(&points, outline.closed, &Style { width: 1.0, ..style });
                    }
                }
                return;
            }
            let centre = grid.centre(cell);
            points.clear();
            points.extend(corners.iter().map(|corner| self.view.to_view(offset + centre + corner)));
            pen.fill(&points, &style);
            for side in 0..corners.len() {
                let next = (side + 1) % corners.len();
                let outwards = corners[side] + corners[next];
                let is_edge = match kind {
                    Cell::ONE_WAY => outwards.y < -1e-6,
                    Cell::SOLID => !joins_solid(meaning_at(cell_at(centre + outwards)), outwards),
                    _ => !meaning_at(cell_at(centre + outwards)).is(kind),
                };
                if is_edge {
                    pen.line(points[side], points[next], &style);
                }
            }
        });
    }

    /// Tiles' own collision shapes, and highlighted tiles.
    pub(super) fn draw_tile_marks(&self, pen: &mut Pen) {
        let (map, terrain) = (self.stage.map, &self.level.terrain);
        let any_shapes =
            || map.tilesets.iter().any(|set| set.tileset.tiles.values().any(|tile| !tile.shapes.is_empty()));
        let with_shapes = self.scene.overlays.has(Overlay::TileShape) && !self.is_small() && any_shapes();
        let highlight = self.stage.highlight.map(|highlight| &highlight.tiles).filter(|tiles| !tiles.is_empty());
        let mut outlines: FxHashMap<Gid, Vec<(Vec<DVec2>, bool)>> = FxHashMap::default();
        for (index, layer, cells) in
            map.tile_layers().filter(|(index, ..)| self.stage.shown[*index] && (with_shapes || highlight.is_some()))
        {
            let offset = self.stage.offset_of(layer, self.scene.eye);
            let color_of = |gid: Gid| highlight.and_then(|tiles| tiles.get(gid));
            if self.is_small() {
                let wash = |gid: Gid| color_of(gid).map_or(0, |color| color.premultiplied());
                sample_cells(pen.band, self.view, &map.grid, offset, cells, &Paint::PLAIN, wash);
                continue;
            }
            let (area, Some(extent)) = (self.area(pen, offset), tile_extent(map, cells)) else { continue };
            let sheet = terrain.sheets.iter().find(|sheet| sheet.layer == index);
            map.grid.visit(Rect { min: area.min - extent.max, max: area.max - extent.min }, cells.bounds(), |cell| {
                let gid = cells.get(cell);
                if let Some(color) = color_of(gid) {
                    pen.shape(&self.placed(&map.grid.outline(cell), offset), true, &highlight_style(color));
                }
                let drawn_as_terrain = || {
                    self.level.rules.engine.drawn_shapes
                        && self.scene.overlays.has(Overlay::Solid)
                        && sheet.is_some_and(|sheet| sheet.meaning(gid).is(Cell::BLOCKING | Cell::ANY_SHAPE))
                };
                if with_shapes && !gid.is_empty() && !drawn_as_terrain() {
                    for (points, closed) in &*outlines.entry(gid).or_insert_with(|| self.shapes_from_foot(gid)) {
                        pen.shape(
                            &self.placed(points, offset + map.grid.foot(cell)),
                            *closed,
                            &Overlay::TileShape.style(),
                        );
                    }
                }
            });
        }
    }

    fn shapes_from_foot(&self, gid: Gid) -> Vec<(Vec<DVec2>, bool)> {
        let Some(tile) = self.stage.map.tile(gid) else { return Vec::new() };
        let place = self.stage.map.foot_from_tile(gid, tile);
        let outline = |shape: &crate::map::Object| {
            shape.flat_outline().into_iter().map(|point| place.transform_point2(point)).collect()
        };
        tile.shapes().iter().map(|shape| (outline(shape), shape.shape.is_closed())).collect()
    }

    pub(super) fn draw_grid(&self, pen: &mut Pen) {
        if !self.scene.overlays.has(Overlay::Grid) || self.is_small() {
            return;
        }
        let (map, style) = (self.stage.map, Overlay::Grid.style());
        let (grid, bounds) = (&map.grid, map.cell_bounds());
        let (corners, cell_at) = (grid.corners(), grid.cell_finder());
        grid.visit_area(self.area(pen, self.stage.position), bounds, |cell| {
            let centre = grid.centre(cell);
            for (from, to) in sides(&corners, true) {
                // A side belongs to one of its two cells, or it would be drawn twice as dark.
                let other = cell_at(centre + from + to);
                if (other.y, other.x) < (cell.y, cell.x) || !bounds.contains(other) {
                    let [from, to] = [from, to].map(|corner| self.view.to_view(self.stage.position + centre + corner));
                    pen.line(from, to, &style);
                }
            }
        });
    }
}

/// Whether a neighbour carries on the same mass of ground: it is solid, or a slope that covers the shared side.
fn joins_solid(neighbour: Cell, outwards: DVec2) -> bool {
    let covers = |slope: crate::level::Slope| {
        outwards.y < 0.0 || outwards.y == 0.0 && slope.height_at(f32::from(outwards.x < 0.0), glam::Vec2::ONE) == 1.0
    };
    neighbour.is(Cell::SOLID) || neighbour.slope().is_some_and(covers)
}

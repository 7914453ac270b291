//! A comparison's marks, drawn over a picture of the new map.

use glam::{DAffine2, DVec2, IVec2};
use rayon::prelude::*;

use super::band::Band;
use super::pen::{Hatch, Pen, Style};
use super::{Scene, Stage, View};
use crate::diff::{CellSet, ChangeKind, Comparison, LayerCells, Marks, ShapeMark, Side};
use crate::map::{Color, IRect, Rect};

/// Cells narrower than this, in view pixels, are marked a patch at a time.
const SMALLEST_CELL: f64 = 6.0;
/// A smaller mark is drawn as a box of this size, so that it can be found from far out.
const SMALLEST_MARK: f64 = 7.0;
const BAND_ROWS: usize = 128;

pub fn change_color(kind: ChangeKind) -> Color {
    Color::rgb(match kind {
        ChangeKind::Added => 0x3ddc84,
        ChangeKind::Removed => 0xff5a5f,
        ChangeKind::Moved | ChangeKind::Changed => 0xffc53d,
    })
}

pub struct ChangeMarks<'a> {
    pub comparison: &'a Comparison,
    pub marks: &'a Marks,
    pub scene: &'a Scene<'a>,
    /// The new map's.
    pub stage: &'a Stage<'a>,
    pub view: &'a View,
    /// Marks are hatched as well as outlined.
    pub filled: bool,
}

impl ChangeMarks<'_> {
    /// `pixels` holds the whole view.
    pub fn draw(&self, pixels: &mut [u32]) {
        self.in_bands(pixels, |pen| {
            for marks in &self.marks.cells {
                self.draw_cells(pen, marks.layer, &marks.cells, marks.kind, |_| marks.kind);
            }
            for differing in &self.comparison.cells {
                let kind_at = |cell| self.kind_of_cell(differing, cell);
                self.draw_cells(pen, Some(differing.layer.new), &differing.cells, ChangeKind::Changed, kind_at);
            }
            for shape in &self.marks.shapes {
                self.draw_shape(pen, shape);
            }
        });
    }

    /// Makes the boxes round the marks transparent, so that they stand out from a shade over the rest.
    pub fn cut_out(&self, pixels: &mut [u32]) {
        let spots = self.marks.spots(self.comparison);
        let areas: Vec<IRect> = spots
            .map(|spot| spot.area.through(&self.view_from(spot.layer)).rounded_out())
            .filter(|area| !area.intersection(self.view.area()).is_empty())
            .collect();
        self.in_bands(pixels, |pen| {
            for area in &areas {
                let area = area.intersection(pen.band.area);
                if !area.is_empty() {
                    (area.min.y..area.max.y).for_each(|y| pen.band.row(y, area.min.x..area.max.x).fill(0));
                }
            }
        });
    }

    /// Only one side's objects that have no picture of their own.
    pub(super) fn draw_unseen(&self, pixels: &mut [u32], side: Side) {
        self.in_bands(pixels, |pen| {
            for shape in self.marks.shapes.iter().filter(|shape| shape.side == side && !shape.has_picture) {
                self.draw_shape(pen, shape);
            }
        });
    }

    /// Each kind has a pattern too, for those who cannot tell the colours apart.
    fn style(&self, kind: ChangeKind) -> Style {
        let hatch = match kind {
            ChangeKind::Removed => Hatch::Cross,
            _ if !self.filled => Hatch::None,
            ChangeKind::Added => Hatch::Dots,
            ChangeKind::Moved | ChangeKind::Changed => Hatch::Rising,
        };
        Style { color: change_color(kind), width: 2.0, dash: None, hatch }
    }

    fn in_bands(&self, pixels: &mut [u32], draw: impl Fn(&mut Pen) + Sync) {
        let width = self.view.size.x.max(1) as usize;
        pixels.par_chunks_mut(BAND_ROWS * width).enumerate().for_each(|(index, pixels)| {
            let size = IVec2::new(width as i32, (pixels.len() / width) as i32);
            let mut band = Band::new(IRect::at(IVec2::Y * (index * BAND_ROWS) as i32, size), pixels);
            draw(&mut Pen::new(&mut band, self.view.corner, self.scene.line_scale));
        });
    }

    fn view_from(&self, layer: Option<usize>) -> DAffine2 {
        let layer = layer.map(|layer| &self.stage.map.layers[layer]);
        self.view.view_from(layer.map_or(self.stage.position, |layer| self.stage.offset_of(layer, self.scene.eye)))
    }

    fn kind_of_cell(&self, differing: &LayerCells, cell: IVec2) -> ChangeKind {
        let is_empty = |side: Side, cell: IVec2| {
            let cells = self.comparison.maps[side].layers[differing.layer[side]].cells();
            cells.is_none_or(|cells| cells.get(cell).is_empty())
        };
        if is_empty(Side::New, cell) {
            ChangeKind::Removed
        } else if is_empty(Side::Old, cell - self.comparison.shift) {
            ChangeKind::Added
        } else {
            ChangeKind::Changed
        }
    }

    fn draw_cells(
        &self,
        pen: &mut Pen,
        layer: Option<usize>,
        cells: &CellSet,
        overall: ChangeKind,
        kind_at: impl Fn(IVec2) -> ChangeKind,
    ) {
        let grid = &self.stage.map.grid;
        let view_from_layer = self.view_from(layer);
        if self.view.zoom * f64::from(grid.tile.min_element()) < SMALLEST_CELL {
            for patch in cells.patches() {
                draw_box(pen, grid.screen_bounds(patch.area).through(&view_from_layer), &self.style(overall));
            }
            return;
        }
        let in_band = pen.band.area.as_rect().grown(4.0).through(&view_from_layer.inverse());
        let corners = grid.corners();
        let cell_at = grid.cell_finder();
        let mut points = Vec::new();
        for patch in cells.patches() {
            grid.visit_area(in_band, patch.area, |cell| {
                if !cells.contains(cell) {
                    return;
                }
                let centre = grid.centre(cell);
                let style = self.style(kind_at(cell));
                points.clear();
                points.extend(corners.iter().map(|corner| view_from_layer.transform_point2(centre + corner)));
                pen.fill(&points, &style);
                for from in 0..corners.len() {
                    let to = (from + 1) % corners.len();
                    let neighbour = cell_at(centre + corners[from] + corners[to]);
                    if !cells.contains(neighbour) {
                        pen.line(points[from], points[to], &style);
                    }
                }
            });
        }
    }

    fn draw_shape(&self, pen: &mut Pen, shape: &ShapeMark) {
        let view_from_layer = self.view_from(shape.layer);
        let bounds = shape.bounds.through(&view_from_layer);
        if !bounds.grown(2.0 * SMALLEST_MARK).meets(pen.band.area.as_rect()) {
            return;
        }
        let mut style = self.style(shape.kind);
        if shape.side == Side::Old && shape.kind != ChangeKind::Removed {
            style = Style { width: 1.0, dash: Some((4.0, 3.0)), hatch: Hatch::None, ..style };
        }
        if bounds.size().max_element() < SMALLEST_MARK {
            return draw_box(pen, bounds, &style);
        }
        let points: Vec<DVec2> = shape.points.iter().map(|&point| view_from_layer.transform_point2(point)).collect();
        pen.shape(&points, shape.closed, &style);
    }
}

fn draw_box(pen: &mut Pen, area: Rect, style: &Style) {
    let smallest = Rect::at(area.centre(), DVec2::ZERO).grown(SMALLEST_MARK / 2.0);
    pen.shape(&area.union(smallest).corners(), true, style);
}

//! The quick way through a zoomed orthogonal layer. Where a tile just fills its cell, which of its pixels go
//! where is the same down a column and along a row, so it is worked out once for each.

use std::ops::Range;

use glam::{DVec2, IVec2};
use smallvec::SmallVec;

use super::band::{Band, SAMPLE, floor};
use super::paint::Paint;
use crate::map::{Bitmap, IRect};

const MOST_IN_A_RUN: usize = 64;

/// Cells that lie side by side are drawn as one run, since a small cell costs more to begin than to fill.
pub struct Lattice {
    /// The size of the bitmaps that it is for.
    pub bitmap_size: IVec2,
    columns: Axis,
    rows: Axis,
    run_start: IVec2,
    /// The number of each waiting cell's bitmap.
    run: Vec<usize>,
    gathered: Vec<u32>,
}

struct Axis {
    first_cell: i32,
    first_pixel: i32,
    /// For each cell, and one past the last: its first index in `sources`.
    starts: Vec<usize>,
    /// For each pixel.
    sources: Vec<Source>,
}

#[derive(Clone, Copy, PartialEq)]
struct Source {
    cell: i32,
    /// Of the cell's bitmap.
    pixel: u32,
}

impl Axis {
    fn new(pixels: Range<i32>, origin: f64, cell_side: f64, bitmap_side: i32) -> Self {
        let source_of = |pixel: i32| {
            let along = (f64::from(pixel) + SAMPLE - origin) / cell_side;
            let cell = floor(along);
            let pixel = ((along - f64::from(cell)) * f64::from(bitmap_side)) as i32;
            Source { cell, pixel: pixel.clamp(0, bitmap_side - 1) as u32 }
        };
        let first_cell = source_of(pixels.start).cell;
        let sources: Vec<_> = pixels.clone().map(source_of).collect();
        let mut starts = Vec::with_capacity(sources.len() + 1);
        for (index, source) in sources.iter().enumerate() {
            while starts.len() <= (source.cell - first_cell) as usize {
                starts.push(index);
            }
        }
        starts.push(sources.len());
        Self { first_cell, first_pixel: pixels.start, starts, sources }
    }

    /// The first pixel of some cells, and what each of their pixels shows.
    fn of_cells(&self, cells: Range<i32>) -> (i32, &[Source]) {
        let start_of = |cell: i32| self.starts[((cell - self.first_cell).max(0) as usize).min(self.starts.len() - 1)];
        let start = start_of(cells.start);
        (self.first_pixel + start as i32, &self.sources[start..start_of(cells.end)])
    }
}

impl Lattice {
    /// For an area of the view, in which the layer's first cell starts at `origin`.
    pub fn new(area: IRect, origin: DVec2, cell_size: DVec2, bitmap_size: IVec2) -> Self {
        let axis =
            |axis: usize| Axis::new(area.min[axis]..area.max[axis], origin[axis], cell_size[axis], bitmap_size[axis]);
        Self {
            bitmap_size,
            columns: axis(0),
            rows: axis(1),
            run_start: IVec2::ZERO,
            run: Vec::new(),
            gathered: Vec::new(),
        }
    }

    /// Whether a cell may be added before the run is drawn.
    #[inline]
    pub fn runs_on_to(&self, cell: IVec2) -> bool {
        self.run.len() < MOST_IN_A_RUN && cell == self.run_start + IVec2::X * self.run.len() as i32
    }

    #[inline]
    pub fn add(&mut self, cell: IVec2, bitmap: usize) {
        if self.run.is_empty() {
            self.run_start = cell;
        }
        self.run.push(bitmap);
    }

    /// Draws the cells that were added, and forgets them.
    pub fn draw_run<'a>(&mut self, band: &mut Band, paint: &Paint, bitmap_of: impl Fn(usize) -> &'a Bitmap) {
        let first = self.run_start;
        let (left, columns) = self.columns.of_cells(first.x..first.x + self.run.len() as i32);
        let (top, rows) = self.rows.of_cells(first.y..first.y + 1);
        let is_opaque = self.run.iter().all(|number| bitmap_of(*number).opaque);
        let bitmaps: SmallVec<&[u32], MOST_IN_A_RUN> =
            self.run.drain(..).map(|number| &bitmap_of(number).pixels[..]).collect();
        if columns.is_empty() {
            return;
        }
        let bitmaps = &bitmaps[..];
        let mut gathered_row = None;
        for (y, row) in (top..).zip(rows) {
            if gathered_row.replace(row) != Some(row) {
                let row_start = row.pixel as usize * self.bitmap_size.x as usize;
                let shown =
                    |column: &Source| bitmaps[(column.cell - first.x) as usize][row_start + column.pixel as usize];
                self.gathered.clear();
                self.gathered.extend(columns.iter().map(shown));
            }
            paint.row(band.row(y, left..left + columns.len() as i32), &self.gathered, is_opaque);
        }
    }
}

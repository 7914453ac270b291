//! The quick way through a zoomed orthogonal layer. Where a tile just fills its cell, which of its pixels go
//! where is the same down a column and along a row, so it is worked out once for each.

use std::ops::Range;

use glam::{DVec2, IVec2};

use super::band::{Band, SAMPLE, floor};
use super::paint::{Paint, over};
use crate::map::{Bitmap, IRect};

pub struct Lattice {
    /// The size of the bitmaps that it is for.
    pub bitmap_size: IVec2,
    columns: Axis,
    rows: Axis,
    gathered: Vec<u32>,
}

struct Axis {
    first_cell: i32,
    first_pixel: i32,
    /// For each cell, and one past the last: its first index in `sources`.
    starts: Vec<usize>,
    /// For each pixel, the pixel of its cell's bitmap that it shows.
    sources: Vec<usize>,
}

impl Axis {
    fn new(pixels: Range<i32>, origin: f64, cell_side: f64, bitmap_side: i32) -> Self {
        let cell_at = |pixel: i32| (f64::from(pixel) + SAMPLE - origin) / cell_side;
        let first_cell = floor(cell_at(pixels.start));
        let mut axis = Self { first_cell, first_pixel: pixels.start, starts: Vec::new(), sources: Vec::new() };
        for along in pixels.map(cell_at) {
            let cell = floor(along);
            axis.starts.resize((cell - first_cell) as usize + 1, axis.sources.len());
            let source = ((along - f64::from(cell)) * f64::from(bitmap_side)) as i32;
            axis.sources.push(source.clamp(0, bitmap_side - 1) as usize);
        }
        axis.starts.push(axis.sources.len());
        axis
    }

    /// A cell's first pixel, and what each of its pixels shows.
    #[inline]
    fn of_cell(&self, cell: i32) -> Option<(i32, &[usize])> {
        let index = usize::try_from(cell - self.first_cell).ok()?;
        let (start, end) = (*self.starts.get(index)?, *self.starts.get(index + 1)?);
        Some((self.first_pixel + start as i32, &self.sources[start..end]))
    }
}

impl Lattice {
    /// For an area of the view, in which the layer's first cell starts at `origin`.
    pub fn new(area: IRect, origin: DVec2, cell_size: DVec2, bitmap_size: IVec2) -> Self {
        let axis =
            |axis: usize| Axis::new(area.min[axis]..area.max[axis], origin[axis], cell_size[axis], bitmap_size[axis]);
        Self { bitmap_size, columns: axis(0), rows: axis(1), gathered: Vec::new() }
    }

    #[inline]
    pub fn draw(&mut self, band: &mut Band, cell: IVec2, bitmap: &Bitmap, paint: &Paint) {
        let (Some((left, columns)), Some((top, rows))) = (self.columns.of_cell(cell.x), self.rows.of_cell(cell.y))
        else {
            return;
        };
        let width = self.bitmap_size.x as usize;
        let is_plain = *paint == Paint::PLAIN;
        for (y, &row) in (top..).zip(rows) {
            let source = &bitmap.pixels[row * width..][..width];
            let target = band.row(y, left..left + columns.len() as i32);
            if is_plain && bitmap.opaque {
                for (pixel, &column) in target.iter_mut().zip(columns) {
                    *pixel = source[column];
                }
            } else if is_plain {
                for (pixel, &column) in target.iter_mut().zip(columns) {
                    *pixel = over(source[column], *pixel);
                }
            } else {
                self.gathered.clear();
                self.gathered.extend(columns.iter().map(|&column| source[column]));
                paint.row(target, &self.gathered, bitmap.opaque);
            }
        }
    }
}

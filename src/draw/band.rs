//! A strip of the picture that one thread owns, and bitmaps drawn into it.

use std::ops::Range;

use glam::{BVec2, DAffine2, DVec2, IVec2};

use super::paint::Paint;
use crate::map::{Bitmap, IRect, Rect};

/// Where a pixel is sampled. Just short of its centre, so that ties go up and left as they do in Tiled.
pub const SAMPLE: f64 = 0.5 - 1e-5;

pub struct Band<'a> {
    /// In the view's pixels.
    pub area: IRect,
    pixels: &'a mut [u32],
    gathered: Vec<u32>,
    columns: Vec<u32>,
}

/// `f64::floor` is a library call on baseline x86-64.
#[inline]
pub fn floor(value: f64) -> i32 {
    let value = value.clamp(-1e9, 1e9);
    let whole = value as i32;
    whole - i32::from(f64::from(whole) > value)
}

/// The pixels whose sample lies in a box.
#[inline]
pub fn sampled(rect: Rect) -> IRect {
    let edge = |point: DVec2| -IVec2::new(floor(SAMPLE - point.x), floor(SAMPLE - point.y));
    IRect { min: edge(rect.min), max: edge(rect.max) }
}

impl<'a> Band<'a> {
    pub fn new(area: IRect, pixels: &'a mut [u32]) -> Self {
        Self { area, pixels, gathered: Vec::new(), columns: Vec::new() }
    }

    #[inline]
    fn span(&self, y: i32, columns: &Range<i32>) -> Range<usize> {
        let start = (y - self.area.min.y) as usize * (self.area.max.x - self.area.min.x) as usize;
        start + (columns.start - self.area.min.x) as usize..start + (columns.end - self.area.min.x) as usize
    }

    /// The pixels must lie in the band.
    #[inline]
    pub fn row(&mut self, y: i32, columns: Range<i32>) -> &mut [u32] {
        let span = self.span(y, &columns);
        &mut self.pixels[span]
    }

    /// Each pixel takes the nearest one of the bitmap.
    #[inline]
    pub fn draw(&mut self, bitmap: &Bitmap, view_from_bitmap: &DAffine2, paint: &Paint) {
        let (matrix, corner) = (view_from_bitmap.matrix2, view_from_bitmap.translation);
        let scale = DVec2::new(matrix.x_axis.x, matrix.y_axis.y);
        if matrix.x_axis.y != 0.0 || matrix.y_axis.x != 0.0 {
            self.draw_turned(bitmap, view_from_bitmap, paint);
        } else if scale == DVec2::ONE {
            self.draw_unscaled(bitmap, sampled(Rect::at(corner, DVec2::ZERO)).min, paint);
        } else {
            let far = corner + scale * bitmap.size.as_dvec2();
            self.draw_stretched(
                bitmap,
                corner,
                scale,
                sampled(Rect { min: corner.min(far), max: corner.max(far) }),
                false,
                paint,
            );
        }
    }

    #[inline]
    fn draw_unscaled(&mut self, bitmap: &Bitmap, corner: IVec2, paint: &Paint) {
        let area = IRect::at(corner, bitmap.size).intersection(self.area);
        if area.is_empty() {
            return;
        }
        let columns = (area.min.x - corner.x) as usize..(area.max.x - corner.x) as usize;
        for y in area.min.y..area.max.y {
            paint.row(self.row(y, area.min.x..area.max.x), &bitmap.row(y - corner.y)[columns.clone()], bitmap.opaque);
        }
    }

    /// Repeats a bitmap along some axes, as far as `limit`.
    pub fn draw_repeated(&mut self, bitmap: &Bitmap, place: Rect, repeat: BVec2, limit: Rect, paint: &Paint) {
        let covered =
            Rect { min: DVec2::select(repeat, limit.min, place.min), max: DVec2::select(repeat, limit.max, place.max) };
        let scale = place.size() / bitmap.size.as_dvec2();
        // A narrow bitmap is quicker gathered than copied piece by piece.
        if scale == DVec2::ONE && bitmap.size.x >= 32 && place.min.abs().max_element() < 1e8 {
            self.draw_tiled(bitmap, sampled(place).min, sampled(covered), paint);
        } else {
            self.draw_stretched(bitmap, place.min, scale, sampled(covered), true, paint);
        }
    }

    fn draw_tiled(&mut self, bitmap: &Bitmap, corner: IVec2, area: IRect, paint: &Paint) {
        let area = area.intersection(self.area);
        for y in area.min.y..area.max.y {
            let source = bitmap.row((y - corner.y).rem_euclid(bitmap.size.y));
            let mut x = area.min.x;
            while x < area.max.x {
                let from = (x - corner.x).rem_euclid(bitmap.size.x);
                let length = (bitmap.size.x - from).min(area.max.x - x);
                paint.row(self.row(y, x..x + length), &source[from as usize..][..length as usize], bitmap.opaque);
                x += length;
            }
        }
    }

    #[inline]
    fn draw_stretched(
        &mut self,
        bitmap: &Bitmap,
        corner: DVec2,
        scale: DVec2,
        area: IRect,
        wraps: bool,
        paint: &Paint,
    ) {
        let (area, step) = (area.intersection(self.area), scale.recip());
        if area.is_empty() {
            return;
        }
        let source = |pixel: i32, axis: usize| {
            let (along, side) = ((f64::from(pixel) + SAMPLE - corner[axis]) * step[axis], bitmap.size[axis]);
            if wraps { floor(along).rem_euclid(side) } else { (along as i32).clamp(0, side - 1) }
        };
        self.columns.clear();
        self.columns.extend((area.min.x..area.max.x).map(|x| source(x, 0) as u32));
        let mut gathered_row = -1;
        for y in area.min.y..area.max.y {
            let (row, span) = (source(y, 1), self.span(y, &(area.min.x..area.max.x)));
            if std::mem::replace(&mut gathered_row, row) != row {
                let row = bitmap.row(row);
                self.gathered.clear();
                self.gathered.extend(self.columns.iter().map(|&x| row[x as usize]));
            }
            paint.row(&mut self.pixels[span], &self.gathered, bitmap.opaque);
        }
    }

    fn draw_turned(&mut self, bitmap: &Bitmap, view_from_bitmap: &DAffine2, paint: &Paint) {
        let area = sampled(bitmap.bounds().as_rect().through(view_from_bitmap)).intersection(self.area);
        let bitmap_from_view = view_from_bitmap.inverse();
        if area.is_empty() || !bitmap_from_view.is_finite() {
            return;
        }
        for y in area.min.y..area.max.y {
            let points = (area.min.x..area.max.x)
                .map(|x| bitmap_from_view.transform_point2(IVec2::new(x, y).as_dvec2() + SAMPLE));
            self.gathered.clear();
            self.gathered.extend(points.map(|point| bitmap.pixel(IVec2::new(floor(point.x), floor(point.y)))));
            let span = self.span(y, &(area.min.x..area.max.x));
            paint.row(&mut self.pixels[span], &self.gathered, false);
        }
    }
}

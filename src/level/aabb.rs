use glam::{IVec2, IVec4, Vec2, Vec2Swizzles, Vec4, Vec4Swizzles};
use wide::{f32x4, i32x4};

use crate::map::{IRect, Rect};

/// A box in the game's own terms: a corner and a size, in `f32`.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Aabb {
    pub min: Vec2,
    pub size: Vec2,
}

impl Aabb {
    pub fn standing_at(feet: Vec2, size: Vec2) -> Self {
        Self { min: feet - size * Vec2::new(0.5, 1.0), size }
    }

    #[inline]
    pub fn max(self) -> Vec2 {
        self.min + self.size
    }

    #[inline]
    pub fn centre(self) -> Vec2 {
        self.min + self.size / 2.0
    }

    #[inline]
    pub fn feet(self) -> Vec2 {
        self.min + self.size * Vec2::new(0.5, 1.0)
    }

    pub fn moved(self, by: Vec2) -> Self {
        Self { min: self.min + by, ..self }
    }

    /// The least box that holds both.
    pub fn union(self, other: Self) -> Self {
        let min = self.min.min(other.min);
        Self { min, size: self.max().max(other.max()) - min }
    }

    pub fn grown(self, by: f32) -> Self {
        Self { min: self.min - by, size: self.size + 2.0 * by }
    }

    /// Touching edges do not count.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        let (max, other_max) = (self.max(), other.max());
        self.min.x < other_max.x && other.min.x < max.x && self.min.y < other_max.y && other.min.y < max.y
    }

    /// How far the boxes reach into each other along each axis.
    pub fn overlap(self, other: Self) -> Vec2 {
        (self.size / 2.0 + other.size / 2.0) - (self.centre() - other.centre()).abs()
    }

    /// The cells that the box overlaps.
    #[inline]
    pub fn cells(self, tile: Vec2) -> IRect {
        cells_between(self.min, self.max(), tile)
    }

    /// As the game counts them: without the box's last pixel to the right and below.
    #[inline]
    pub fn cells_inset(self, tile: Vec2) -> IRect {
        cells_between(self.min, self.max() - 1.0, tile)
    }

    pub fn as_rect(self) -> Rect {
        Rect::at(self.min.as_dvec2(), self.size.as_dvec2())
    }

    pub fn from_rect(rect: Rect) -> Self {
        Self { min: rect.min.as_vec2(), size: rect.size().as_vec2() }
    }
}

#[inline]
pub fn floor(point: Vec2) -> IVec2 {
    floors(point.xyxy()).xy()
}

/// `f32::floor` is a library call on baseline x86-64, and a tick needs a dozen per body.
#[inline]
pub fn floors(values: Vec4) -> IVec4 {
    let values = f32x4::from_array(values.clamp(Vec4::splat(-1e9), Vec4::splat(1e9)).to_array());
    let whole = values.fast_trunc_int();
    // A comparison that holds is -1.
    let lowered: i32x4 = bytemuck::cast(whole.round_float().simd_gt(values));
    IVec4::from_array((whole + lowered).to_array())
}

#[inline]
fn cells_between(first: Vec2, last: Vec2, tile: Vec2) -> IRect {
    let edges = floors(Vec4::from((first, -last)) / tile.xyxy());
    IRect { min: edges.xy(), max: -edges.zw() }
}

use glam::{IVec2, Vec2};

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
        cells_between(self.min / tile, self.max() / tile)
    }

    /// As the game counts them: without the box's last pixel to the right and below.
    #[inline]
    pub fn cells_inset(self, tile: Vec2) -> IRect {
        cells_between(self.min / tile, (self.max() - 1.0) / tile)
    }

    pub fn as_rect(self) -> Rect {
        Rect::at(self.min.as_dvec2(), self.size.as_dvec2())
    }

    pub fn from_rect(rect: Rect) -> Self {
        Self { min: rect.min.as_vec2(), size: rect.size().as_vec2() }
    }
}

/// `f32::floor` is a library call on baseline x86-64, and a tick needs a dozen per body.
#[inline]
pub fn floor(value: f32) -> i32 {
    let value = value.clamp(-1e9, 1e9);
    let whole = value as i32;
    whole - i32::from(whole as f32 > value)
}

#[inline]
fn cells_between(first: Vec2, last: Vec2) -> IRect {
    IRect { min: IVec2::new(floor(first.x), floor(first.y)), max: -IVec2::new(floor(-last.x), floor(-last.y)) }
}

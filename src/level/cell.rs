//! What fills a cell, in the few bits that a mover on the grid needs.

use glam::Vec2;

use crate::map::Gid;
use crate::rules::SLOPES;

bitflags::bitflags! {
    /// Several layers may each add a meaning.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct Cell: u16 {
        /// SunnyLand's six slopes, in the order of [`SLOPES`]. A cell has at most one.
        const SLOPE = 0b11_1111;
        const SOLID = 1 << 6;
        const ONE_WAY = 1 << 7;
        const LADDER = 1 << 8;
        const HAZARD = 1 << 9;
        /// Blocks by its pieces, or from some sides only.
        const SHAPED = 1 << 10;
        /// Hurts, or is climbed, by its pieces.
        const SHAPED_HAZARD = 1 << 11;
        const SHAPED_LADDER = 1 << 12;
        /// An actor stands for it.
        const ACTOR = 1 << 13;

        const BLOCKING = Self::SOLID.bits() | Self::ONE_WAY.bits() | Self::SHAPED.bits() | Self::SLOPE.bits();
        const ANY_SHAPE = Self::SHAPED.bits() | Self::SHAPED_HAZARD.bits() | Self::SHAPED_LADDER.bits();
    }
}

/// The floor's height at a cell's left and right edge, as shares of the cell.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Slope {
    pub left: f32,
    pub right: f32,
}

impl Slope {
    /// Measured up from the cell's bottom, at a distance from its left edge.
    #[inline]
    pub fn height_at(self, x: f32, tile: Vec2) -> f32 {
        let along = (x / tile.x).clamp(0.0, 1.0);
        let rise = if self.left < self.right { along } else { 1.0 - along };
        let low = self.left.min(self.right);
        rise * tile.y * (self.left - self.right).abs() + tile.y * low
    }

    /// The ground under the surface, in a cell of side 1. The surface is the first side.
    pub fn polygon(self) -> Vec<Vec2> {
        let first = Vec2::new(0.0, 1.0 - self.left);
        let mut corners = vec![first, Vec2::new(1.0, 1.0 - self.right), Vec2::ONE, Vec2::Y];
        corners.dedup();
        corners.pop_if(|last| *last == first);
        corners
    }

    pub fn mirrored(self) -> Self {
        Self { left: self.right, right: self.left }
    }

    pub fn words(self) -> String {
        let height = |share: f32| match share {
            0.0 => "the floor".to_owned(),
            0.5 => "half height".to_owned(),
            1.0 => "full height".to_owned(),
            _ => format!("{:.0}% of full height", share * 100.0),
        };
        let way = if self.left < self.right { "rising" } else { "falling" };
        format!("slope, {way} from {} to {}", height(self.left), height(self.right))
    }
}

impl Cell {
    pub const EMPTY: Self = Self::empty();

    /// None unless it is one of the six.
    pub fn of_slope(slope: Slope) -> Option<Self> {
        let heights = [slope.left, slope.right].map(f64::from);
        SLOPES.iter().position(|(_, known)| *known == heights).map(|index| Self::from_bits_retain(1 << index))
    }

    #[inline]
    pub fn is(self, kind: Self) -> bool {
        self.intersects(kind)
    }

    #[inline]
    pub fn slope(self) -> Option<Slope> {
        let (_, [left, right]) = SLOPES.get((self & Self::SLOPE).bits().trailing_zeros() as usize)?;
        Some(Slope { left: *left as f32, right: *right as f32 })
    }

    /// Both meanings; of two slopes, the first.
    #[inline]
    pub fn with(self, other: Self) -> Self {
        if self.is(Self::SLOPE) { self | (other - Self::SLOPE) } else { self | other }
    }

    /// A mirrored slope slopes the other way. Any other turn makes it a shape like any other.
    #[inline]
    pub fn flipped_as(self, gid: Gid) -> Self {
        if !self.is(Self::SLOPE) || gid.flips() == 0 {
            return self;
        }
        if gid.has(Gid::VERTICAL | Gid::DIAGONAL) {
            return Self::SHAPED;
        }
        if !gid.has(Gid::HORIZONTAL) {
            return self;
        }
        self.slope().map(Slope::mirrored).and_then(Self::of_slope).unwrap_or(self)
    }
}

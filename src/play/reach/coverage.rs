//! Where the player's feet have been, square by square.

use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;

use super::lattice::{neighbourhood, square_of};
use super::node::Node;
use crate::level::{Aabb, Level};

/// The best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Condition {
    Unhurt,
    Hurt,
    Never,
}

#[derive(Debug, Clone, Copy)]
pub struct Square {
    pub passed: Condition,
    pub stood: Condition,
    /// Round all the feet that were in it.
    pub least: Vec2,
    pub most: Vec2,
}

pub struct Coverage {
    pub side: f32,
    pub squares: FxHashMap<IVec2, Square>,
}

impl Coverage {
    pub fn new(level: &Level) -> Self {
        let side = level.terrain.tile.min_element().max(level.player.size.min_element() / 2.0) / 2.0;
        Self { side, squares: FxHashMap::default() }
    }

    /// Feet on a floor belong to the square above it.
    #[inline]
    pub fn square_of(&self, feet: Vec2) -> IVec2 {
        square_of(feet - Vec2::Y * 0.25, Vec2::splat(self.side))
    }

    #[inline]
    pub fn note(&mut self, level: &Level, node: &Node) {
        let feet = node.probe.player.feet(level);
        let condition = if node.is_hurt { Condition::Hurt } else { Condition::Unhurt };
        let place = self.square_of(feet);
        let fresh = Square { passed: condition, stood: Condition::Never, least: feet, most: feet };
        let square = self.squares.entry(place).or_insert(fresh);
        square.passed = square.passed.min(condition);
        if node.probe.is_on_foot() {
            square.stood = square.stood.min(condition);
        }
        square.least = square.least.min(feet);
        square.most = square.most.max(feet);
    }

    /// The squares that a point lies in or next to.
    pub fn around(&self, feet: Vec2) -> impl Iterator<Item = &Square> {
        neighbourhood(self.square_of(feet)).filter_map(|place| self.squares.get(&place))
    }

    /// The feet that came nearest to an area, and the point of it that they came nearest to.
    pub fn nearest_to(&self, area: Aabb) -> Option<(Vec2, Vec2)> {
        let pairs = self.squares.values().map(|square| {
            let feet = area.centre().clamp(square.least, square.most);
            (feet, feet.clamp(area.min, area.max()))
        });
        pairs.min_by(|a, b| a.0.distance_squared(a.1).total_cmp(&b.0.distance_squared(b.1)))
    }

    /// The squares that the player's box covers, with its feet in each of these.
    pub fn covered_from(&self, level: &Level, square: &Square) -> impl Iterator<Item = IVec2> + use<> {
        let size = level.player.size;
        let bounds = Aabb::standing_at(square.least, size).union(Aabb::standing_at(square.most, size));
        // A fall out of the world is no place to get to.
        let side = Vec2::splat(self.side);
        bounds.grown(-0.05).cells(side).intersection(level.terrain.bounds.cells(side)).points()
    }
}

//! Convex pieces, into which everything that collides is cut.

use std::sync::Arc;

use glam::{DVec2, Vec2};

use super::slabs::trapezoids;
use super::{Aabb, Blocks};
use crate::map::Rect;
use crate::map::sides;

/// A convex polygon or a line, with what it does to the player.
#[derive(Debug, Clone)]
pub struct Piece {
    /// Relative to the corner of `bounds`, which keeps `f32` precise far from the map's origin.
    corners: Arc<[Vec2]>,
    is_box: bool,
    pub bounds: Aabb,
    pub blocks: Option<Blocks>,
    pub ladder: bool,
    /// 0 for none.
    pub damage: i32,
}

impl Piece {
    fn convex(points: &[Vec2]) -> Option<Self> {
        let bounds = Aabb::from_rect(Rect::around(points.iter().map(|point| point.as_dvec2())));
        let corners: Arc<[Vec2]> = points.iter().map(|point| point - bounds.min).collect();
        let is_flat = if corners.len() == 2 { corners[0] == corners[1] } else { twice_area(&corners) <= 0.0 };
        if is_flat {
            return None;
        }
        let is_upright = |(a, b): (&Vec2, &Vec2)| a.x == b.x || a.y == b.y;
        let is_box = corners.len() == 4 && sides(&corners, true).all(is_upright);
        Some(Self { corners, is_box, bounds, blocks: None, ladder: false, damage: 0 })
    }

    /// An outline cut into pieces that mean nothing yet. An open one, or one that crosses itself, gives its sides.
    pub fn cut(outline: &[DVec2], closed: bool) -> Vec<Self> {
        let mut points: Vec<_> = outline.iter().map(|point| point.as_vec2()).collect();
        points.dedup();
        if closed && points.len() > 1 && points.first() == points.last() {
            points.pop();
        }
        let mut pieces = if closed && points.len() > 2 { Self::fill(&mut points) } else { Vec::new() };
        if pieces.is_empty() {
            pieces.extend(sides(&points, closed).filter_map(|(from, to)| Self::convex(&[*from, *to])));
        }
        pieces
    }

    fn fill(points: &mut [Vec2]) -> Vec<Self> {
        if twice_area(points) < 0.0 {
            points.reverse();
        }
        let side = |index: usize| points[(index + 1) % points.len()] - points[index % points.len()];
        if (0..points.len()).all(|index| side(index).perp_dot(side(index + 1)) >= -1e-3) {
            return Self::convex(points).into_iter().collect();
        }
        let parts = trapezoids(points).unwrap_or_default();
        parts.iter().filter(|part| part.len() > 2).filter_map(|part| Self::convex(part)).collect()
    }

    /// Clockwise on screen, relative to `bounds.min`. A line has two.
    pub fn corners(&self) -> &[Vec2] {
        &self.corners
    }

    /// Whether `bounds` is the whole truth.
    pub fn is_box(&self) -> bool {
        self.is_box
    }

    pub fn moved(&self, by: Vec2) -> Self {
        Self { bounds: Aabb { min: self.bounds.min + by, ..self.bounds }, ..self.clone() }
    }

    pub fn meaning(self, blocks: Option<Blocks>, ladder: bool, damage: i32) -> Self {
        Self { blocks, ladder, damage, ..self }
    }

    /// Touching edges do not count.
    pub fn overlaps(&self, other: Aabb) -> bool {
        if !self.bounds.overlaps(other) {
            return false;
        }
        let centre = other.centre() - self.bounds.min;
        let reaches_past = |(from, to): (&Vec2, &Vec2)| {
            let inwards = (to - from).perp();
            inwards.dot(centre - from) + inwards.abs().dot(other.size / 2.0) > 0.0
        };
        self.is_box || sides(&self.corners, true).all(reaches_past)
    }
}

/// Positive for an outline that runs clockwise on screen.
fn twice_area(points: &[Vec2]) -> f32 {
    points.windows(2).map(|side| (side[0] - points[0]).perp_dot(side[1] - points[0])).sum()
}

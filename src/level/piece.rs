//! Convex pieces, into which everything that collides is cut.

use std::sync::Arc;

use glam::{DVec2, Vec2};
use parry2d::shape::{SharedShape, TriMesh};
use parry2d::transformation::hertel_mehlhorn;

use super::{Aabb, Blocks};
use crate::map::Rect;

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
        match corners[..] {
            [a, b] => (a != b).then_some(())?,
            _ => _ = SharedShape::convex_polyline(corners.to_vec())?,
        };
        let is_upright = |(a, b): (&Vec2, &Vec2)| a.x == b.x || a.y == b.y;
        let is_box = corners.len() == 4 && corners.iter().zip(corners.iter().cycle().skip(1)).all(is_upright);
        Some(Self { corners, is_box, bounds, blocks: None, ladder: false, damage: 0 })
    }

    /// An outline cut into pieces that mean nothing yet. An open one, or one that crosses itself, gives its sides.
    pub fn cut(outline: &[DVec2], closed: bool) -> Vec<Self> {
        let mut points: Vec<_> = outline.iter().map(|point| point.as_vec2()).collect();
        points.dedup();
        if closed && points.len() > 1 && points.first() == points.last() {
            points.pop();
        }
        let count = points.len();
        let side = |points: &[Vec2], index: usize| points[(index + 1) % count] - points[index % count];
        if closed
            && (0..count).map(|index| (points[index] - points[0]).perp_dot(side(&points, index))).sum::<f32>() < 0.0
        {
            points.reverse();
        }
        let is_convex = (0..count).all(|index| side(&points, index).perp_dot(side(&points, index + 1)) >= -1e-3);
        let parts = match closed && count > 2 {
            true if is_convex => Some(vec![points.clone()]),
            true => TriMesh::from_polygon(points.clone()).map(|mesh| hertel_mehlhorn(mesh.vertices(), mesh.indices())),
            false => None,
        };
        let mut pieces: Vec<_> = parts.iter().flatten().filter_map(|part| Self::convex(part)).collect();
        if pieces.is_empty() {
            let sides = 0..if closed { count } else { count.saturating_sub(1) };
            pieces.extend(sides.filter_map(|index| Self::convex(&[points[index], points[(index + 1) % count]])));
        }
        pieces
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
        self.is_box || self.corners.iter().zip(self.corners.iter().cycle().skip(1)).all(reaches_past)
    }
}

use glam::{DVec2, Vec2};
use parry2d::math::Pose;
use parry2d::query::{self, Contact};
use parry2d::shape::{Cuboid, SharedShape, TriMesh};
use parry2d::transformation::hertel_mehlhorn;

use super::Aabb;
use crate::map::Rect;

/// A convex part of something that collides as drawn.
#[derive(Debug, Clone)]
pub struct Piece {
    /// Relative to the corner of `bounds`, which keeps `f32` precise far from the map's origin.
    pub shape: SharedShape,
    pub bounds: Aabb,
    pub one_way: bool,
    pub ladder_top: bool,
}

impl Piece {
    fn convex(points: &[Vec2]) -> Option<Self> {
        let bounds = Aabb::from_rect(Rect::around(points.iter().map(|point| point.as_dvec2())));
        let local: Vec<_> = points.iter().map(|point| point - bounds.min).collect();
        let shape = match local[..] {
            [a, b] => (a != b).then(|| SharedShape::segment(a, b))?,
            _ => SharedShape::convex_polyline(local)?,
        };
        Some(Self { shape, bounds, one_way: false, ladder_top: false })
    }

    /// An outline cut into convex pieces. An open one, or one that crosses itself, gives its sides.
    pub fn cut(outline: &[DVec2], closed: bool, one_way: bool) -> Vec<Self> {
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
        pieces.iter_mut().for_each(|piece| piece.one_way = one_way);
        pieces
    }

    pub fn moved(&self, by: Vec2) -> Self {
        Self { bounds: Aabb { min: self.bounds.min + by, ..self.bounds }, ..self.clone() }
    }

    /// The piece's place as seen from a point.
    pub fn pose_from(&self, origin: Vec2) -> Pose {
        Pose::from_translation(self.bounds.min - origin)
    }

    /// How a box meets the piece, if they are within `margin`. `normal2` points out of the piece.
    pub fn contact(&self, bounds: Aabb, margin: f32) -> Option<Contact> {
        let (body, pose) = (Cuboid::new(bounds.size / 2.0), self.pose_from(bounds.centre()));
        let near = self.bounds.overlaps(bounds.grown(margin + 1e-3));
        near.then(|| query::contact(&Pose::IDENTITY, &body, &pose, &*self.shape, margin).ok()?)?
    }
}

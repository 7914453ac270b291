//! Points to and from parry, which has its own release of glam.

use glam::Vec2;
use parry2d::math::Vector;

#[inline]
pub fn to_parry(point: Vec2) -> Vector {
    Vector::new(point.x, point.y)
}

#[inline]
pub fn from_parry(point: Vector) -> Vec2 {
    Vec2::new(point.x, point.y)
}

//! A convex thing as a moving box meets it: the half-planes that the box must be inside of to overlap it.

use std::sync::Arc;

use glam::Vec2;

use crate::level::{Aabb, Piece, Sides};

/// A surface whose normal points up by more than this is a floor: up to about 55 degrees.
const FLOOR: f32 = 0.57;

#[derive(Debug, Clone, PartialEq)]
pub struct Obstacle {
    pub min: Vec2,
    pub max: Vec2,
    /// The sides that are neither level nor upright. None for a box.
    slants: Option<Arc<[Slant]>>,
    pub nature: Nature,
    /// None for terrain.
    pub owner: Option<Contact>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Nature {
    /// Empty if it does not block.
    pub blocks: Sides,
    pub firm: bool,
    pub ladder: bool,
    /// It is the top of a ladder, which holds only those who are not climbing.
    pub ladder_top: bool,
    pub damage: i32,
}

/// A body that was touched.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Contact {
    /// Index into the level's actors.
    pub actor: u32,
    pub velocity: Vec2,
}

#[derive(Debug, Clone, Copy, PartialEq)]
struct Slant {
    normal: Vec2,
    /// How far the side is from the obstacle's `min`, along the normal.
    distance: f32,
}

/// How far a box may be past a face and still count as outside it.
#[derive(Debug, Clone, Copy)]
pub struct Leeway {
    /// For rounding, on every face.
    pub grain: f32,
    pub top: f32,
    pub left: f32,
}

/// The direction out of a surface.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Normal(pub Vec2);

impl Normal {
    pub fn is_floor(self) -> bool {
        self.0.y < -FLOOR
    }

    pub fn is_ceiling(self) -> bool {
        self.0.y > FLOOR
    }

    pub fn is_slanted(self) -> bool {
        self.0.x != 0.0 && self.0.y != 0.0
    }

    /// The side of an obstacle that it stands for.
    pub fn side(self) -> Sides {
        if self.is_floor() {
            Sides::TOP
        } else if self.is_ceiling() {
            Sides::BOTTOM
        } else if self.0.x < 0.0 {
            Sides::LEFT
        } else {
            Sides::RIGHT
        }
    }
}

impl Leeway {
    /// Only as much as `f32` needs at a place.
    pub fn at(place: Vec2) -> Self {
        let grain = 0.004 + place.abs().max_element() * 3e-7;
        Self { grain, top: grain, left: grain }
    }

    #[inline]
    fn of(self, normal: Normal) -> f32 {
        if normal.is_floor() {
            self.top
        } else if normal.0.x == -1.0 {
            self.left
        } else {
            self.grain
        }
    }
}

impl Obstacle {
    pub fn of_box(bounds: Aabb, nature: Nature) -> Self {
        Self { min: bounds.min, max: bounds.max(), slants: None, nature, owner: None }
    }

    pub fn of_piece(piece: &Piece) -> Self {
        let nature = Nature {
            blocks: piece.blocks.map_or(Sides::empty(), |blocks| blocks.sides),
            firm: piece.blocks.is_some_and(|blocks| blocks.firm),
            ladder: piece.ladder,
            ladder_top: false,
            damage: piece.damage,
        };
        let mut slants = Vec::new();
        let corners = piece.corners();
        for (index, &from) in corners.iter().enumerate() {
            let normal = -(corners[(index + 1) % corners.len()] - from).perp().normalize_or_zero();
            if Normal(normal).is_slanted() {
                slants.push(Slant { normal, distance: normal.dot(from) });
            }
        }
        let slants = (!slants.is_empty()).then(|| slants.into());
        Self { slants, ..Self::of_box(piece.bounds, nature) }
    }

    #[inline]
    pub fn is_box(&self) -> bool {
        self.slants.is_none()
    }

    pub fn is_solid(&self) -> bool {
        self.nature.blocks.is_all()
    }

    /// Whether its bounds overlap or touch an area.
    #[inline]
    pub fn is_near(&self, area: Aabb) -> bool {
        self.min.cmple(area.max()).all() && area.min.cmple(self.max).all()
    }

    /// Calls `visit` with each face and how far outside it the box is, until that returns false.
    #[inline]
    fn all_faces(&self, bounds: Aabb, mut visit: impl FnMut(Normal, f32) -> bool) -> bool {
        let before = self.min - bounds.max();
        let after = bounds.min - self.max;
        let upright = visit(Normal(Vec2::NEG_Y), before.y)
            && visit(Normal(Vec2::NEG_X), before.x)
            && visit(Normal(Vec2::X), after.x)
            && visit(Normal(Vec2::Y), after.y);
        if !upright {
            return false;
        }
        let Some(slants) = &self.slants else { return true };
        let half = bounds.size / 2.0;
        let centre = bounds.min - self.min + half;
        slants.iter().all(|slant| {
            visit(Normal(slant.normal), slant.normal.dot(centre) - slant.normal.abs().dot(half) - slant.distance)
        })
    }

    #[inline]
    pub fn overlaps(&self, bounds: Aabb, leeway: Leeway) -> bool {
        self.all_faces(bounds, |normal, gap| gap + leeway.of(normal) <= 0.0)
    }

    /// Each move that would take an overlapping box just outside.
    pub fn ways_out(&self, bounds: Aabb) -> Vec<Vec2> {
        let mut ways = Vec::new();
        self.all_faces(bounds, |normal, gap| {
            ways.push(normal.0 * -gap);
            true
        });
        ways
    }

    /// The share of a motion after which a box runs into it, and the face that stops it.
    ///
    /// The share is negative if the box began within the leeway. A box that began deeper in passes through.
    #[inline]
    pub fn cast(&self, bounds: Aabb, motion: Vec2, leeway: Leeway) -> Option<(f32, Normal)> {
        let mut enters = -1.0f32;
        let mut leaves = 1.0f32;
        let mut hit = None;
        let may_hit = self.all_faces(bounds, |normal, gap| {
            let approach = -normal.0.dot(motion);
            let clearance = gap + leeway.of(normal);
            if clearance <= 0.0 {
                if approach < 0.0 {
                    leaves = leaves.min(clearance / approach);
                }
                return true;
            }
            if approach <= 0.0 {
                return false;
            }
            let share = (gap + leeway.grain).max(0.0) / approach;
            if share > enters {
                enters = share;
                hit = Some((gap / approach, normal));
            }
            true
        });
        hit.filter(|(_, normal)| may_hit && enters < leaves && self.nature.blocks.contains(normal.side()))
    }
}

//! Moving a body by its velocity. SunnyLand has its own way, and every other game shares one.

mod slide;
mod sunnyland;
mod sweep;

use glam::Vec2;
use smallvec::SmallVec;

use super::{Body, Contacts, DT};
use crate::level::{Aabb, Actor, Leeway, Level, Obstacle, Sides};
use crate::rules::{Axis, Controller};

/// How a body takes the terrain on one tick.
#[derive(Debug, Clone, Copy, Default)]
pub struct Gait {
    pub top_down: bool,
    pub first_axis: Axis,
    /// How far its right and bottom edges may sink into a cell, as they do in SunnyLand.
    pub inset: f32,
    pub step_height: f32,
    /// It passes through one-way platforms that are not firm.
    pub drops: bool,
    pub stands_on_ladders: bool,
    pub stood: bool,
    pub stood_on_slope: bool,
}

/// A body that stopped a move, and by which of its sides.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bump {
    pub actor: u32,
    pub side: Sides,
}

pub type Bumps = SmallVec<Bump, 2>;

/// What the terrain does to a box that is in it.
#[derive(Debug, Clone, Copy, Default)]
pub struct Surroundings {
    pub ladder: bool,
    pub damage: i32,
}

impl Gait {
    /// Of SunnyLand's player, and of enemies and crates in any game seen from the side.
    #[inline]
    pub fn like_sunnyland(body: &Body, actor: &Actor) -> Self {
        /// The share of its own height that a body walks up.
        const STEP: f32 = 0.12;
        let inset = sunnyland::INSET;
        Self { inset, step_height: actor.size.y * STEP, stands_on_ladders: body.falls, ..Self::after(body.contacts) }
    }

    #[inline]
    pub fn after(contacts: Contacts) -> Self {
        Self { stood: contacts.below, stood_on_slope: contacts.below && contacts.slope, ..Self::default() }
    }

    pub fn from_above() -> Self {
        Self { top_down: true, ..Self::default() }
    }

    #[inline]
    fn is_stopped_by(self, obstacle: &Obstacle) -> bool {
        let nature = obstacle.nature;
        if nature.ladder_top {
            return self.stands_on_ladders;
        }
        let is_thin_floor = nature.blocks == Sides::TOP && !nature.firm;
        !(nature.blocks.is_empty() || is_thin_floor && (self.drops || self.top_down))
    }
}

/// Whether bodies move as they do in the SunnyLand engine, its quirks included.
#[inline]
pub fn is_sunnylands(level: &Level) -> bool {
    level.movement.controller == Controller::Sunnyland && !level.rules.engine.whole_edges
}

/// Moves a body by one tick of its velocity, against the terrain and the bodies that block.
#[inline]
pub fn travel(level: &Level, body: &mut Body, actor: &Actor, gait: Gait, bodies: &[Obstacle], bumps: &mut Bumps) {
    body.contacts = Contacts::default();
    if body.velocity != Vec2::ZERO || !bodies.is_empty() {
        let old = actor.bounds_at(body.position);
        let step = body.velocity * DT;
        // The game would skip, or crash on, whatever its grid cannot express.
        let is_on_grid =
            || !level.terrain.may_have_shapes || !level.terrain.has_shapes_in(old.grown(3.0 * step.length()));
        let corner = if is_sunnylands(level) && bodies.is_empty() && is_on_grid() {
            sunnyland::slide(&level.terrain, body, old, step)
        } else {
            slide::slide(level, body, old, gait, bodies, bumps)
        };
        body.position += corner - old.min;
    } else if level.rules.engine.drawn_shapes {
        // Only the SunnyLand engine drags a resting thing in from outside the map.
        return;
    }
    body.stay_in_bounds(level, actor, gait.top_down);
}

/// Where a box ends up on a straight way among the terrain and these bodies, if something stops it.
pub fn probe(level: &Level, bounds: Aabb, motion: Vec2, gait: Gait, bodies: &[Obstacle]) -> Option<Aabb> {
    let mut sweep = sweep::Sweep::new(level, bounds, motion.abs(), gait, bodies);
    sweep.advance(motion).map(|_| sweep.bounds)
}

/// Whether a box is clear of solid terrain.
pub fn is_free(level: &Level, bounds: Aabb) -> bool {
    sweep::Sweep::new(level, bounds, Vec2::ZERO, Gait::default(), &[]).stuck_in().is_none()
}

#[inline]
pub fn surroundings(level: &Level, bounds: Aabb, gait: Gait) -> Surroundings {
    /// What blocks can only be touched, never entered.
    const TOUCH: f32 = 0.05;
    let exact = Leeway::at(bounds.min);
    let inset = gait.inset.max(exact.grain).next_up();
    let leeway = Leeway { top: inset, left: inset, ..exact };
    let mut found = Surroundings::default();
    level.visit_ground(bounds.grown(TOUCH), |obstacle| {
        let nature = obstacle.nature;
        if !nature.ladder && nature.damage == 0 {
            return;
        }
        let is_in = match obstacle.is_solid() {
            true => obstacle.overlaps(bounds.grown(TOUCH), exact),
            false => obstacle.overlaps(bounds, if obstacle.is_box() { leeway } else { exact }),
        };
        if is_in {
            found.ladder |= nature.ladder;
            found.damage = found.damage.max(nature.damage);
        }
    });
    found
}

//! How any body moves, stays in bounds and meets another.

use glam::Vec2;
use parry2d::math::Pose;
use parry2d::query;

use super::{DT, grid_move, sweep};
use crate::level::{Aabb, Actor, Level};

/// What a body touched in the last tick.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Flags {
    pub left: bool,
    pub right: bool,
    pub above: bool,
    pub below: bool,
    pub on_ladder: bool,
    pub ladder_top: bool,
}

impl Flags {
    pub fn words(self) -> String {
        let set = [self.left, self.right, self.above, self.below, self.on_ladder, self.ladder_top];
        let names = ["left", "right", "above", "below", "on-ladder", "ladder-top"].into_iter().zip(set);
        let names: Vec<_> = names.filter_map(|(name, is_set)| is_set.then_some(name)).collect();
        if names.is_empty() { "none".to_owned() } else { names.join(", ") }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Body {
    /// The top-left corner of the sprite. The box is derived from it each time, as in the game.
    pub position: Vec2,
    pub velocity: Vec2,
    pub flags: Flags,
    pub falls: bool,
}

impl Body {
    pub fn of(actor: &Actor) -> Self {
        Self { position: actor.position, falls: actor.falls, ..Self::default() }
    }

    /// Step 2 of a tick. A `ghost` meets no tiles.
    #[inline]
    pub fn advance(&mut self, level: &Level, actor: &Actor, push: f32, ghost: bool) {
        let stood = std::mem::take(&mut self.flags).below;
        self.velocity += Vec2::new(push, if self.falls { level.numbers.gravity } else { 0.0 }) * DT;
        if self.velocity != Vec2::ZERO {
            let (old, step, terrain) = (actor.bounds_at(self.position), self.velocity * DT, &level.terrain);
            let corner = if ghost {
                old.min + step
            } else if terrain.may_have_shapes && terrain.has_shapes_in(sweep::area(old, step)) {
                sweep::slide(level, self, old, step, stood)
            } else {
                grid_move::slide(level, self, old, step)
            };
            self.position += corner - old.min;
            let most = Vec2::splat(level.movement.sunnyland.max_speed);
            self.velocity = self.velocity.clamp(-most, most);
        } else if level.rules.engine.drawn_shapes {
            // Only the SunnyLand engine drags a resting thing in from outside the map.
            return;
        }
        self.stay_in_bounds(level, actor, level.rules.top_down && !ghost);
    }

    #[inline]
    fn stay_in_bounds(&mut self, level: &Level, actor: &Actor, has_bottom: bool) {
        let (old, world) = (actor.bounds_at(self.position), level.terrain.bounds);
        let mut corner = old.min;
        if corner.x < world.min.x {
            (corner.x, self.velocity.x, self.flags.left) = (world.min.x, 0.0, true);
        }
        if corner.y < world.min.y {
            (corner.y, self.velocity.y, self.flags.above) = (world.min.y, 0.0, true);
        }
        if corner.x + old.size.x > world.max().x {
            (corner.x, self.velocity.x, self.flags.right) = (world.max().x - old.size.x, 0.0, true);
        }
        if has_bottom && corner.y + old.size.y > world.max().y {
            (corner.y, self.velocity.y, self.flags.below) = (world.max().y - old.size.y, 0.0, true);
        }
        self.position += corner - old.min;
    }

    /// Moves out of a solid body whose box overlaps this one's.
    pub fn leave(&mut self, actor: &Actor, solid: &Actor, solid_position: Vec2) {
        let (own, other) = (actor.bounds_at(self.position), solid.bounds_at(solid_position));
        let overlap = own.overlap(other);
        let away = |own: f32, other: f32| if own < other { -1.0 } else { 1.0 };
        let (direction, depth) = if !(actor.is_box() && solid.is_box()) {
            let Some(way_out) = way_out(actor, self.position, solid, solid_position) else { return };
            way_out
        } else if overlap.x < 0.1 && overlap.y < 0.1 {
            return;
        } else if overlap.x < overlap.y {
            (Vec2::X * away(own.centre().x, other.centre().x), overlap.x)
        } else {
            (Vec2::Y * away(own.centre().y, other.centre().y), overlap.y)
        };
        self.position += direction * depth;
        let (sideways, flags) = (direction.x.abs() > direction.y.abs(), &mut self.flags);
        if sideways && self.velocity.x * direction.x < 0.0 {
            self.velocity.x = 0.0;
            *if direction.x < 0.0 { &mut flags.right } else { &mut flags.left } = true;
        } else if !sideways && self.velocity.y * direction.y < 0.0 {
            self.velocity.y = 0.0;
            *if direction.y < 0.0 { &mut flags.below } else { &mut flags.above } = true;
        }
    }
}

/// Whether two bodies touch, by their true outlines.
#[inline]
pub fn touches(actor: &Actor, position: Vec2, other: &Actor, other_position: Vec2) -> bool {
    Aabb::overlaps(actor.bounds_at(position), other.bounds_at(other_position))
        && (actor.is_box() && other.is_box() || way_out(actor, position, other, other_position).is_some())
}

/// The direction and distance that take `actor` out of `other`, if their outlines overlap.
fn way_out(actor: &Actor, position: Vec2, other: &Actor, other_position: Vec2) -> Option<(Vec2, f32)> {
    let (ours, theirs) = (actor.pieces_at(position), other.pieces_at(other_position));
    let contacts = ours.iter().flat_map(|own| {
        let near = theirs.iter().filter(|piece| piece.bounds.grown(0.01).overlaps(own.bounds));
        near.filter_map(|piece| {
            query::contact(&Pose::IDENTITY, &*own.shape, &piece.pose_from(own.bounds.min), &*piece.shape, 0.0).ok()?
        })
    });
    contacts
        .filter(|contact| contact.dist < 0.0)
        .min_by(|a, b| a.dist.total_cmp(&b.dist))
        .map(|contact| (contact.normal2, -contact.dist))
}

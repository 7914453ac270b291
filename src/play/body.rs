//! Where a body is, what it touched, and how it meets another.

use glam::Vec2;
use parry2d::math::Pose;
use parry2d::query;
use parry2d::shape::SharedShape;

use crate::level::{Actor, Contact, Level, Piece, from_parry, to_parry};

/// What a body touched in the last tick.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Contacts {
    pub left: bool,
    pub right: bool,
    pub above: bool,
    pub below: bool,
    /// The body that it stands on; None on terrain.
    pub floor: Option<Contact>,
    pub slope: bool,
    /// It stands on what can be dropped through.
    pub thin_floor: bool,
    pub on_ladder: bool,
    pub ladder_top: bool,
    /// It touches a door or a switch that waits for a key press.
    pub at_handle: bool,
    /// A solid body has left it no room.
    pub crushed: bool,
}

impl Contacts {
    pub fn words(self) -> String {
        let named = [
            (self.left, "left"),
            (self.right, "right"),
            (self.above, "above"),
            (self.below, "below"),
            (self.on_ladder, "on a ladder"),
            (self.ladder_top, "on a ladder's top"),
        ];
        let names: Vec<_> = named.into_iter().filter_map(|(is_set, name)| is_set.then_some(name)).collect();
        if names.is_empty() { "none".to_owned() } else { names.join(", ") }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Body {
    /// The top-left corner of the sprite. The box is derived from it each time, as in SunnyLand.
    pub position: Vec2,
    pub velocity: Vec2,
    pub contacts: Contacts,
    pub falls: bool,
}

impl Body {
    pub fn of(actor: &Actor) -> Self {
        Self { position: actor.position, falls: actor.falls, ..Self::default() }
    }

    #[inline]
    pub(super) fn stay_in_bounds(&mut self, level: &Level, actor: &Actor, has_bottom: bool) {
        let old = actor.bounds_at(self.position);
        let world = level.terrain.bounds;
        let mut corner = old.min;
        if corner.x < world.min.x {
            corner.x = world.min.x;
            self.velocity.x = 0.0;
            self.contacts.left = true;
        }
        if corner.y < world.min.y {
            corner.y = world.min.y;
            self.velocity.y = 0.0;
            self.contacts.above = true;
        }
        if corner.x + old.size.x > world.max().x {
            corner.x = world.max().x - old.size.x;
            self.velocity.x = 0.0;
            self.contacts.right = true;
        }
        if has_bottom && corner.y + old.size.y > world.max().y {
            corner.y = world.max().y - old.size.y;
            self.velocity.y = 0.0;
            self.contacts.below = true;
        }
        self.position += corner - old.min;
    }

    /// Moves out of a solid body whose box overlaps this one's, as SunnyLand does.
    pub(super) fn leave(&mut self, actor: &Actor, solid: &Actor, solid_position: Vec2) {
        let own = actor.bounds_at(self.position);
        let other = solid.bounds_at(solid_position);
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
        let is_sideways = direction.x.abs() > direction.y.abs();
        if is_sideways && self.velocity.x * direction.x < 0.0 {
            self.velocity.x = 0.0;
            self.contacts.right |= direction.x < 0.0;
            self.contacts.left |= direction.x > 0.0;
        } else if !is_sideways && self.velocity.y * direction.y < 0.0 {
            self.velocity.y = 0.0;
            self.contacts.below |= direction.y < 0.0;
            self.contacts.above |= direction.y > 0.0;
        }
    }
}

/// Whether two bodies touch, by their true outlines.
#[inline]
pub fn touches(actor: &Actor, position: Vec2, other: &Actor, other_position: Vec2) -> bool {
    let own = actor.bounds_at(position);
    if !own.overlaps(other.bounds_at(other_position)) {
        return false;
    }
    match (actor.is_box(), other.is_box()) {
        (true, true) => true,
        (true, false) => other.pieces_at(other_position).iter().any(|piece| piece.overlaps(own)),
        (false, _) => way_out(actor, position, other, other_position).is_some(),
    }
}

fn shape_of(piece: &Piece) -> Option<SharedShape> {
    match *piece.corners() {
        [a, b] => Some(SharedShape::segment(to_parry(a), to_parry(b))),
        _ => SharedShape::convex_polyline(piece.corners().iter().copied().map(to_parry).collect()),
    }
}

/// The direction and distance that take `actor` out of `other`, if their outlines overlap.
fn way_out(actor: &Actor, position: Vec2, other: &Actor, other_position: Vec2) -> Option<(Vec2, f32)> {
    let theirs = other.pieces_at(other_position);
    let mut deepest: Option<(Vec2, f32)> = None;
    for own in actor.pieces_at(position) {
        for piece in theirs.iter().filter(|piece| piece.bounds.grown(0.01).overlaps(own.bounds)) {
            let (Some(own_shape), Some(shape)) = (shape_of(&own), shape_of(piece)) else { continue };
            let pose = Pose::from_translation(to_parry(piece.bounds.min - own.bounds.min));
            if let Ok(Some(contact)) = query::contact(&Pose::IDENTITY, &*own_shape, &pose, &*shape, 0.0)
                && -contact.dist > deepest.map_or(0.0, |(_, depth)| depth)
            {
                deepest = Some((from_parry(contact.normal2), -contact.dist));
            }
        }
    }
    deepest
}

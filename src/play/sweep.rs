//! Moving a box against shapes. It floats a hair above every surface, so it never meets a seam.

use glam::Vec2;
use parry2d::math::Pose;
use parry2d::query::{self, ShapeCastOptions};
use parry2d::shape::Cuboid;

use super::Body;
use crate::level::{Aabb, Blocks, Cell, Level, Piece};
use crate::map::Rect;

const SKIN: f32 = 0.06;
/// A surface whose normal points up by more than this is a floor: up to about 55 degrees.
const FLOOR: f32 = 0.57;
/// The share of its own height that a body steps up without jumping.
const STEP: f32 = 0.12;

/// All that a move can touch.
#[inline]
pub fn area(bounds: Aabb, step: Vec2) -> Aabb {
    let reach = Vec2::new(step.x.abs(), step.y.abs() + 1.5 * step.x.abs()) + 4.0 * SKIN;
    Aabb { min: bounds.min - reach, size: bounds.size + 2.0 * reach }
}

struct Sweep {
    bounds: Aabb,
    pieces: Vec<Piece>,
}

#[derive(Clone, Copy)]
struct Hit {
    /// Out of the surface.
    normal: Vec2,
    /// What is left of the motion.
    rest: Vec2,
    ladder_top: bool,
}

impl Hit {
    fn is_floor(self) -> bool {
        self.normal.y < -FLOOR
    }

    fn along_surface(self) -> Vec2 {
        self.rest.reject_from_normalized(self.normal)
    }
}

/// Returns the box's new corner, and sets the body's flags and velocity. `stood` is last tick's below flag.
pub fn slide(level: &Level, body: &mut Body, bounds: Aabb, step: Vec2, stood: bool) -> Vec2 {
    let top_down = level.rules.top_down;
    let near = area(bounds, step).grown(bounds.size.y * STEP);
    let mut pieces = level.terrain.pieces_in(near);
    pieces.extend(edges_of_world(level, near));
    let is_ladder_top = |piece: &Piece| {
        let above = Aabb { min: piece.bounds.min + Vec2::new(0.5, -2.0), size: Vec2::splat(1.5) };
        piece.ladder && piece.bounds.size == level.terrain.tile && !level.terrain.sense(above).is(Cell::LADDER)
    };
    pieces
        .retain(|piece| is_solid(piece) || !top_down && (piece.blocks.is_some() || body.falls && is_ladder_top(piece)));
    // Working from the box's own corner keeps the skin above `f32`'s grain on a wide map.
    pieces.iter_mut().for_each(|piece| piece.bounds.min -= bounds.min);
    let mut sweep = Sweep { bounds: Aabb { min: Vec2::ZERO, ..bounds }, pieces };
    sweep.float();
    if top_down {
        sweep.glide(body, step);
    } else {
        sweep.across(body, step.x, stood);
        sweep.up_or_down(body, step.y);
        if stood && body.velocity.y > 0.0 {
            sweep.follow_floor(body, 1.5 * step.x.abs());
        }
    }
    bounds.min + sweep.bounds.min
}

fn is_solid(piece: &Piece) -> bool {
    piece.blocks.is_some_and(Blocks::is_solid)
}

/// The parts of an area that lie beyond the world's walls. Being put back in bounds afterwards could push a body into a shape.
fn edges_of_world(level: &Level, area: Aabb) -> impl Iterator<Item = Piece> {
    let (area, world) = (area.as_rect().grown(area.size.max_element().into()), level.terrain.bounds.as_rect());
    let sides = [
        Rect { max: area.max.with_x(world.min.x), ..area },
        Rect { min: area.min.with_x(world.max.x), ..area },
        Rect { max: area.max.with_y(world.min.y), ..area },
        Rect { min: area.min.with_y(if level.rules.top_down { world.max.y } else { area.max.y }), ..area },
    ];
    sides
        .into_iter()
        .filter(|side| side.size().min_element() > 0.0)
        .flat_map(|side| Piece::cut(&side.corners(), true))
        .map(|piece| piece.meaning(Some(Blocks::SOLID), false, 0))
}

impl Sweep {
    /// Restores the gap to whatever the box touches or is in.
    fn float(&mut self) {
        for _ in 0..4 {
            let contacts = self.pieces.iter().filter_map(|piece| {
                let contact = piece.contact(self.bounds, SKIN / 2.0)?;
                (is_solid(piece) || contact.normal2.y < -FLOOR && contact.dist > -2.0 * SKIN).then_some(contact)
            });
            // Of equally deep contacts the floor goes first: a seam's corner may claim any direction.
            let depth = |contact: &query::Contact| contact.dist + 0.01 * contact.normal2.y;
            let Some(deepest) = contacts.min_by(|a, b| depth(a).total_cmp(&depth(b))) else { return };
            self.bounds.min += deepest.normal2 * (SKIN - deepest.dist);
        }
    }

    /// Moves as far as it can, and tells what stopped it.
    fn advance(&mut self, motion: Vec2) -> Option<Hit> {
        let length = motion.length();
        if length < 1e-4 {
            return None;
        }
        let (body, direction) = (Cuboid::new(self.bounds.size / 2.0), motion / length);
        let options = ShapeCastOptions {
            max_time_of_impact: length + SKIN,
            compute_impact_geometry_on_penetration: true,
            ..Default::default()
        };
        let hits = self.pieces.iter().filter_map(|piece| {
            let pose = piece.pose_from(self.bounds.centre());
            let hit = query::cast_shapes(&Pose::IDENTITY, direction, &body, &pose, Vec2::ZERO, &*piece.shape, options)
                .ok()??;
            let (normal, approach) = (hit.normal2, -hit.normal2.dot(direction));
            let blocks = is_solid(piece) || normal.y < -FLOOR && hit.time_of_impact > 0.0;
            (blocks && approach > 1e-3)
                .then(|| ((hit.time_of_impact - SKIN / approach).clamp(0.0, length), normal, piece.ladder))
        });
        let nearest = hits.min_by(|a, b| (a.0 + 1e-3 * f32::from(a.2)).total_cmp(&(b.0 + 1e-3 * f32::from(b.2))));
        self.bounds.min += direction * nearest.map_or(length, |(distance, ..)| distance);
        nearest.map(|(distance, normal, ladder_top)| Hit { normal, rest: direction * (length - distance), ladder_top })
    }

    fn glide(&mut self, body: &mut Body, mut motion: Vec2) {
        for _ in 0..3 {
            let Some(hit) = self.advance(motion) else { return };
            let flags = &mut body.flags;
            (flags.left, flags.right) = (flags.left || hit.normal.x > FLOOR, flags.right || hit.normal.x < -FLOOR);
            (flags.above, flags.below) = (flags.above || hit.normal.y > FLOOR, flags.below || hit.is_floor());
            motion = hit.along_surface();
        }
    }

    fn across(&mut self, body: &mut Body, distance: f32, stood: bool) {
        let mut motion = Vec2::X * distance;
        for _ in 0..4 {
            let Some(hit) = self.advance(motion) else { return };
            if hit.is_floor() {
                // As on the grid's slopes, a climb costs no speed.
                motion = Vec2::new(hit.rest.x, -hit.rest.x * hit.normal.x / hit.normal.y);
                body.flags.below |= body.velocity.y >= 0.0;
            } else if hit.normal.y > FLOOR && !stood {
                motion = hit.along_surface();
            } else if stood && self.step_up(hit.rest.x) {
                return;
            } else {
                break;
            }
        }
        body.velocity.x = 0.0;
        *if distance > 0.0 { &mut body.flags.right } else { &mut body.flags.left } = true;
    }

    /// Shapes drawn by hand rarely line up exactly.
    fn step_up(&mut self, distance: f32) -> bool {
        let (before, height) = (self.bounds, self.bounds.size.y * STEP);
        let onward = Vec2::X * distance.abs().max(2.0 * SKIN).copysign(distance);
        let clears = self.advance(-Vec2::Y * height).is_none() && self.advance(onward).is_none();
        let lands = clears && self.advance(Vec2::Y * height).is_some_and(Hit::is_floor);
        if !lands {
            self.bounds = before;
        }
        lands
    }

    fn up_or_down(&mut self, body: &mut Body, distance: f32) {
        let (mut motion, mut ladder_top) = (Vec2::Y * distance, false);
        for _ in 0..3 {
            let Some(hit) = self.advance(motion) else { return };
            if hit.normal.y * distance.signum() < -FLOOR {
                ladder_top = hit.ladder_top;
                break;
            }
            motion = hit.along_surface();
        }
        // Wedged between two steep sides counts as standing too.
        body.velocity.y = 0.0;
        body.flags.ladder_top = ladder_top;
        *if distance > 0.0 { &mut body.flags.below } else { &mut body.flags.above } = true;
    }

    /// Keeps a walker on ground that falls away.
    fn follow_floor(&mut self, body: &mut Body, most: f32) {
        let before = self.bounds;
        match self.advance(Vec2::Y * most) {
            Some(hit) if hit.is_floor() => (body.velocity.y, body.flags.below) = (0.0, true),
            _ => self.bounds = before,
        }
    }
}

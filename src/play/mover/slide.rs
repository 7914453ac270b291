//! A tick's move in every game but SunnyLand: one axis at a time, the same for cells, shapes and lifts.

use glam::Vec2;

use super::sweep::{Hit, Sweep};
use super::{Bumps, Gait};
use crate::level::{Aabb, Level, Obstacle, Sides, floor};
use crate::play::{Body, DT};
use crate::rules::Axis;

/// How many surfaces one axis of a move may be turned by.
const MOST_TURNS: usize = 6;
/// The steepest floor falls this far for each pixel across.
const STEEPEST: f32 = 1.5;

struct Slide<'a, 'b> {
    level: &'a Level,
    sweep: Sweep<'a>,
    body: &'b mut Body,
    bumps: &'b mut Bumps,
}

/// Returns the box's new corner, and sets the body's contacts and velocity.
#[inline]
pub fn slide(level: &Level, body: &mut Body, bounds: Aabb, gait: Gait, bodies: &[Obstacle], bumps: &mut Bumps) -> Vec2 {
    let step = body.velocity * DT;
    let carried = bodies.iter().filter_map(|obstacle| obstacle.owner).map(|owner| owner.velocity.abs() * DT);
    let reach = step.abs() + carried.fold(Vec2::ZERO, Vec2::max);
    let reach = reach + Vec2::new(reach.y / 2.0, reach.x * STEEPEST);
    let sweep = Sweep::new(level, bounds, reach, gait, bodies);
    if sweep.obstacles.is_empty() {
        return bounds.min + step;
    }
    let mut slide = Slide { level, sweep, body, bumps };
    bodies.iter().for_each(|obstacle| slide.yield_to(obstacle));
    if slide.sweep.stuck_in().is_some() {
        slide.get_out(reach, bodies);
    }
    if gait.top_down {
        slide.glide(step * Vec2::X);
        slide.glide(step * Vec2::Y);
    } else {
        slide.walk_and_fall(step);
    }
    slide.sweep.bounds.min
}

impl<'a> Slide<'a, '_> {
    /// Is lifted or shoved by a body that has just moved into the box.
    fn yield_to(&mut self, obstacle: &'a Obstacle) {
        let moved = obstacle.owner.map_or(Vec2::ZERO, |owner| owner.velocity * DT);
        let as_it_saw = Aabb { min: self.sweep.bounds.min + moved, ..self.sweep.bounds };
        let Some((share, normal)) = obstacle.cast(as_it_saw, -moved, self.sweep.leeway(obstacle)) else { return };
        if self.sweep.gait.is_stopped_by(obstacle) {
            let depth = (1.0 - share) * moved.dot(normal.0);
            let push = if normal.is_floor() { Vec2::Y * depth / normal.0.y } else { normal.0 * depth };
            self.sweep.advance(push);
            Hit { obstacle, normal, rest: Vec2::ZERO }.note(self.bumps);
        }
    }

    /// Takes the shortest way out of the solids that the box is in. With none, a solid body crushes it.
    #[cold]
    fn get_out(&mut self, reach: Vec2, bodies: &'a [Obstacle]) {
        let bounds = self.sweep.bounds;
        let inside =
            self.sweep.obstacles.iter().filter(|obstacle| obstacle.overlaps(bounds, self.sweep.leeway(obstacle)));
        let solids: Vec<_> = inside.filter(|obstacle| obstacle.is_solid()).take(16).collect();
        let is_by_body = solids.iter().any(|solid| solid.owner.is_some());
        let mut ways: Vec<_> = solids.iter().flat_map(|solid| solid.ways_out(bounds)).collect();
        // Any further could be through a wall.
        ways.retain(|way| way.abs().cmple(bounds.size).all());
        ways.sort_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        for way in ways {
            let moved =
                Sweep::new(self.level, Aabb { min: bounds.min + way, ..bounds }, reach, self.sweep.gait, bodies);
            if moved.stuck_in().is_none() {
                self.sweep = moved;
                return;
            }
        }
        self.body.contacts.crushed = is_by_body;
    }

    /// Seen from above, every surface is a wall to slide along.
    fn glide(&mut self, mut motion: Vec2) {
        for _ in 0..MOST_TURNS {
            let Some(hit) = self.advance(motion) else { return };
            if let Some(rest) = self.sweep.slip_past(hit) {
                motion = rest;
            } else if hit.normal.is_slanted() {
                hit.note(self.bumps);
                motion = hit.along_surface();
            } else {
                return self.stop_at(hit);
            }
        }
    }

    #[inline]
    fn walk_and_fall(&mut self, step: Vec2) {
        if self.sweep.gait.first_axis == Axis::Y {
            self.up_or_down(step.y);
            self.across(step.x);
        } else {
            self.across(step.x);
            self.up_or_down(step.y);
        }
        let has_moved_off = self.sweep.gait.first_axis == Axis::Y && self.body.contacts.slope;
        if self.sweep.gait.stood && step.y > 0.0 && (!self.body.contacts.below || has_moved_off) {
            self.follow_floor(step.x.abs());
        }
        if let Some(floor) = self.body.contacts.floor {
            self.advance(Vec2::X * floor.velocity.x * DT);
            self.body.velocity.y = floor.velocity.y.max(0.0);
        }
    }

    #[inline]
    fn advance(&mut self, motion: Vec2) -> Option<Hit<'a>> {
        if motion == Vec2::ZERO { None } else { self.sweep.advance(motion) }
    }

    #[inline]
    fn across(&mut self, distance: f32) {
        let stood = self.sweep.gait.stood;
        let mut motion = Vec2::X * distance;
        for _ in 0..MOST_TURNS {
            let Some(hit) = self.advance(motion) else { return };
            if hit.normal.is_floor() {
                motion = self.climb_slope(hit);
                self.body.contacts.below |= self.body.velocity.y >= 0.0;
                self.body.contacts.slope = true;
            } else if let Some(rest) = self.sweep.slip_past(Hit { rest: hit.rest * Vec2::X, ..hit }) {
                motion = rest;
            } else if hit.normal.is_ceiling() && !stood {
                motion = hit.along_surface();
            } else if stood && self.sweep.gait.step_height > 0.0 && self.sweep.step_up(hit.rest.x).is_some() {
                return;
            } else {
                hit.note(self.bumps);
                return self.stop(if distance > 0.0 { Sides::LEFT } else { Sides::RIGHT });
            }
        }
    }

    /// Returns the motion that is left. A climb costs no speed, and does not carry on past the slope's top.
    fn climb_slope(&mut self, hit: Hit) -> Vec2 {
        let along = Vec2::new(hit.rest.x, -hit.rest.x * hit.normal.0.x / hit.normal.0.y);
        let to_top = (hit.obstacle.min.y - self.sweep.bounds.max().y).min(0.0);
        if along.y >= to_top {
            return along;
        }
        let start = self.sweep.bounds.min.x;
        self.advance(along * (to_top / along.y));
        Vec2::X * (along.x - (self.sweep.bounds.min.x - start))
    }

    #[inline]
    fn up_or_down(&mut self, distance: f32) {
        let mut motion = Vec2::Y * distance;
        for _ in 0..MOST_TURNS {
            let Some(hit) = self.advance(motion) else { return };
            if !hit.normal.is_floor() && !hit.normal.is_ceiling() {
                motion = hit.along_surface();
            } else if let Some(rest) = self.sweep.slip_past(Hit { rest: hit.rest * Vec2::Y, ..hit }) {
                motion = rest;
            } else {
                return self.stop_at(hit);
            }
        }
        // Wedged between two steep sides counts as standing too.
        self.stop(if distance > 0.0 { Sides::TOP } else { Sides::BOTTOM });
    }

    /// Keeps a walker on a slope that falls away, and on a floor that was drawn unevenly.
    fn follow_floor(&mut self, walked: f32) {
        let start = self.sweep.bounds;
        let roughness = self.sweep.roughness;
        let hit = self.sweep.advance(Vec2::Y * (walked * STEEPEST + roughness));
        let is_slight = self.sweep.bounds.min.y - start.min.y <= roughness;
        let holds = |hit: &Hit| hit.normal.is_slanted() || self.sweep.gait.stood_on_slope || is_slight;
        match hit.filter(|hit| hit.normal.is_floor() && holds(hit) && !self.hops_down(self.sweep.bounds)) {
            Some(hit) => self.stop_at(hit),
            None => self.sweep.bounds = start,
        }
    }

    /// SunnyLand's walker does not cling to the game's own slope tiles.
    fn hops_down(&self, bounds: Aabb) -> bool {
        let terrain = &self.level.terrain;
        let is_slope = |x: f32| {
            let cell = floor(Vec2::new(x, bounds.max().y - 0.01) / terrain.tile);
            (cell.y..=cell.y + 1).any(|row| terrain.cell(cell.x, row).slope().is_some())
        };
        let sides = [bounds.min.x - self.body.velocity.x * DT, bounds.max().x - self.body.velocity.x * DT];
        self.sweep.gait.inset > 0.0 && sides.into_iter().any(is_slope)
    }

    #[inline]
    fn stop_at(&mut self, hit: Hit) {
        hit.note(self.bumps);
        self.stop(hit.normal.side());
        if hit.normal.is_floor() {
            let contacts = &mut self.body.contacts;
            contacts.floor = hit.obstacle.owner;
            contacts.slope |= !hit.obstacle.is_box();
            contacts.ladder_top = hit.obstacle.nature.ladder_top;
            contacts.thin_floor = !hit.obstacle.is_solid() && !hit.obstacle.nature.firm;
        }
    }

    /// `face` is the side of the obstacle.
    #[inline]
    fn stop(&mut self, face: Sides) {
        let contacts = &mut self.body.contacts;
        contacts.right |= face == Sides::LEFT;
        contacts.left |= face == Sides::RIGHT;
        contacts.below |= face == Sides::TOP;
        contacts.above |= face == Sides::BOTTOM;
        let axis = usize::from(face.intersects(Sides::TOP | Sides::BOTTOM));
        self.body.velocity[axis] = 0.0;
    }
}

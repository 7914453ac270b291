//! A box among obstacles, and the small moves that a tick's move is made of.

use glam::Vec2;
use smallvec::SmallVec;

use super::{Bump, Bumps, Gait};
use crate::level::{Aabb, Leeway, Level, Normal, Obstacle};

pub struct Sweep<'a> {
    pub bounds: Aabb,
    pub obstacles: SmallVec<&'a Obstacle, 8>,
    pub gait: Gait,
    /// Shapes drawn by hand miss each other by up to this much.
    pub roughness: f32,
    exact: Leeway,
    for_solid_boxes: Leeway,
    for_one_ways: Leeway,
}

#[derive(Clone, Copy)]
pub struct Hit<'a> {
    pub obstacle: &'a Obstacle,
    pub normal: Normal,
    /// What is left of the motion.
    pub rest: Vec2,
}

impl Hit<'_> {
    pub fn along_surface(self) -> Vec2 {
        self.rest.reject_from_normalized(self.normal.0)
    }

    pub fn note(self, bumps: &mut Bumps) {
        bumps.extend(self.obstacle.owner.map(|contact| Bump { actor: contact.actor, side: self.normal.side() }));
    }
}

/// How far shapes that were meant to line up may miss each other, on tiles of some size.
pub fn roughness(tile: Vec2) -> f32 {
    (tile.min_element() / 16.0).clamp(1.0, 4.0) * 1.02
}

impl<'a> Sweep<'a> {
    /// Among all that can stop the box within `reach` of where it is.
    #[inline]
    pub fn new(level: &'a Level, bounds: Aabb, reach: Vec2, gait: Gait, bodies: &'a [Obstacle]) -> Self {
        let roughness = roughness(level.terrain.tile);
        let reach = reach + roughness + gait.step_height;
        let area = Aabb { min: bounds.min - reach, size: bounds.size + 2.0 * reach };
        let mut obstacles = SmallVec::new();
        let mut consider = |obstacle: &'a Obstacle| {
            if gait.is_stopped_by(obstacle) {
                obstacles.push(obstacle);
            }
        };
        level.visit_ground(area, &mut consider);
        bodies.iter().for_each(consider);
        let exact = Leeway::at(bounds.min);
        let inset = gait.inset.max(exact.grain);
        // A walker is carried over a platform's lip. A jumper must clear it.
        let lip = if gait.stood { roughness.max(gait.step_height) } else { exact.grain };
        Self {
            bounds,
            obstacles,
            gait,
            roughness,
            exact,
            for_solid_boxes: Leeway { top: inset, left: inset, ..exact },
            for_one_ways: Leeway { top: lip, left: inset, ..exact },
        }
    }

    #[inline]
    pub fn leeway(&self, obstacle: &Obstacle) -> Leeway {
        match (obstacle.is_solid(), obstacle.is_box()) {
            (true, true) => self.for_solid_boxes,
            (true, false) => self.exact,
            (false, true) => self.for_one_ways,
            (false, false) => Leeway { left: self.exact.grain, ..self.for_one_ways },
        }
    }

    /// Moves as far as it can, and tells what stopped it.
    #[inline]
    pub fn advance(&mut self, motion: Vec2) -> Option<Hit<'a>> {
        let mut nearest: Option<(f32, Normal, &Obstacle)> = None;
        for &obstacle in &self.obstacles {
            let Some((share, normal)) = obstacle.cast(self.bounds, motion, self.leeway(obstacle)) else { continue };
            // Of two that are level, a ladder's top gives way, so that it is told only when nothing else holds.
            let is_nearer =
                |(best, _, other): (f32, Normal, &Obstacle)| share < best || share == best && other.nature.ladder_top;
            if nearest.is_none_or(is_nearer) {
                nearest = Some((share, normal, obstacle));
            }
        }
        let Some((share, normal, obstacle)) = nearest else {
            self.bounds.min += motion;
            return None;
        };
        let is_landing = motion.x == 0.0 && normal.is_floor();
        self.bounds.min += motion * if is_landing { share } else { share.max(0.0) };
        self.lie_flush(obstacle, normal);
        Some(Hit { obstacle, normal, rest: motion * (1.0 - share.max(0.0)) })
    }

    /// Sets the box exactly against a level or upright face, so that no rounding builds up.
    #[inline]
    fn lie_flush(&mut self, obstacle: &Obstacle, normal: Normal) {
        for axis in 0..2 {
            if normal.0[axis] == -1.0 && !normal.is_slanted() {
                self.bounds.min[axis] = obstacle.min[axis] - self.bounds.size[axis];
            } else if normal.0[axis] == 1.0 && !normal.is_slanted() {
                self.bounds.min[axis] = obstacle.max[axis];
            }
        }
    }

    /// Gets past something that juts from a wall or a floor by no more than a slip of the hand.
    /// Returns what is left of the motion, if it was such a thing.
    #[inline]
    pub fn slip_past(&mut self, hit: Hit) -> Option<Vec2> {
        let across = usize::from(hit.rest.x.abs() > hit.rest.y.abs());
        let obstacle = hit.obstacle;
        let overlap = (self.bounds.max() - obstacle.min).min(obstacle.max - self.bounds.min)[across];
        if obstacle.is_box() && overlap > self.roughness {
            return None;
        }
        [Vec2::AXES[across], -Vec2::AXES[across]].into_iter().find_map(|wallwards| self.slip_along(wallwards, hit.rest))
    }

    fn slip_along(&mut self, wallwards: Vec2, rest: Vec2) -> Option<Vec2> {
        /// Far enough to be beside the jut rather than before it.
        const PAST: f32 = 0.05;
        let start = self.bounds;
        let probe = rest.normalize_or_zero() * PAST.max(4.0 * self.exact.grain);
        let backs_it = |hit: Hit| hit.normal.0.dot(wallwards) < -0.9 || wallwards.y > 0.0 && hit.normal.is_floor();
        if self.advance(wallwards * self.roughness).is_some_and(backs_it) && probe != Vec2::ZERO {
            self.advance(-wallwards * self.roughness);
            let is_past = self.advance(probe).is_none_or(backs_it);
            // With SunnyLand's inset, the way back would lead over the jut again.
            let inset = std::mem::replace(&mut self.for_solid_boxes, self.exact);
            let way_back = self.advance(wallwards * (start.min - self.bounds.min).dot(wallwards));
            self.for_solid_boxes = inset;
            if is_past && way_back.is_none_or(backs_it) {
                return Some(if rest.length() > probe.length() { rest - probe } else { Vec2::ZERO });
            }
        }
        self.bounds = start;
        None
    }

    /// Walks up a lip, if there is a floor on top of it. Returns that floor.
    pub fn step_up(&mut self, distance: f32) -> Option<Hit<'a>> {
        let start = self.bounds;
        self.advance(Vec2::NEG_Y * self.gait.step_height);
        let rise = start.min.y - self.bounds.min.y;
        let onward = Vec2::X * distance.abs().max(self.for_solid_boxes.left * 1.5).copysign(distance);
        let floor = self.advance(onward).or_else(|| self.advance(Vec2::Y * rise));
        let floor = floor.filter(|floor| floor.normal.is_floor());
        if floor.is_none() {
            self.bounds = start;
        }
        floor
    }

    /// A solid that the box is inside of.
    #[inline]
    pub fn stuck_in(&self) -> Option<&'a Obstacle> {
        let is_inside =
            |obstacle: &&Obstacle| obstacle.is_solid() && obstacle.overlaps(self.bounds, self.leeway(obstacle));
        self.obstacles.iter().copied().find(is_inside)
    }
}

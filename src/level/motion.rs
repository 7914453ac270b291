//! Movement by the clock. It is a function of the tick alone, so it takes no room in a rewind or a search.

use std::sync::Arc;

use glam::Vec2;

use crate::rules::TICKS_PER_SEC;

#[derive(Debug, Clone, PartialEq)]
pub enum Motion {
    Path(Path),
    /// Each axis turns back by itself, as Python Arcade's platforms do.
    Bounds([Shuttle; 2]),
    Swing(Swing),
}

/// Along a line at a steady speed: there and back, or round if the line is closed.
#[derive(Debug, Clone, PartialEq)]
pub struct Path {
    /// Offsets from where the thing is placed, each with its distance along the line.
    stops: Arc<[(Vec2, f32)]>,
    closed: bool,
    /// In px/s.
    speed: f32,
}

/// Back and forth along one axis, in whole steps.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Shuttle {
    /// Pixels a tick; its sign is the first direction.
    pub step: f32,
    /// The offsets at or past which it turns back. Infinite if it never does.
    pub least: f32,
    pub most: f32,
}

/// About a pivot. Angles are in degrees, clockwise from the right.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Swing {
    /// From where the thing is placed to where it would be with no radius.
    pub pivot: Vec2,
    pub radius: f32,
    pub from: f32,
    /// Where it turns back. None if it goes round.
    pub to: Option<f32>,
    pub degrees_per_sec: f32,
}

impl Motion {
    /// How far the thing is from where it is placed, after so many ticks.
    pub fn offset_at(&self, tick: u32) -> Vec2 {
        let secs = f64::from(tick) / f64::from(TICKS_PER_SEC);
        match self {
            Self::Path(path) => path.offset_at(secs),
            Self::Bounds([x, y]) => Vec2::new(x.offset_at(tick), y.offset_at(tick)),
            Self::Swing(swing) => swing.offset_at(secs),
        }
    }

    /// About how many ticks pass before it repeats. None if it never does, or never moves.
    pub fn period(&self) -> Option<f32> {
        let ticks = match self {
            Self::Path(path) => path.round_trip() / path.speed.abs() * TICKS_PER_SEC as f32,
            Self::Bounds([x, y]) => x.period().max(y.period()),
            Self::Swing(swing) => swing.round_trip() / swing.degrees_per_sec.abs() * TICKS_PER_SEC as f32,
        };
        Some(ticks).filter(|ticks| ticks.is_finite() && *ticks > 0.0)
    }

    /// The offsets that it passes through, in order, for drawing and for bounds.
    pub fn track(&self) -> Vec<Vec2> {
        const SAMPLES: u32 = 64;
        /// How much is shown of a movement that never repeats.
        const ENDLESS_TICKS: f32 = 600.0;
        if let Self::Path(path) = self {
            return path.stops.iter().map(|(offset, _)| *offset).collect();
        }
        let period = self.period().unwrap_or(ENDLESS_TICKS);
        (0..=SAMPLES).map(|sample| self.offset_at((period * sample as f32 / SAMPLES as f32) as u32)).collect()
    }
}

/// Where something is on a line of some length, once it has gone so far there and back.
fn there_and_back(travelled: f64, length: f64) -> f64 {
    if length <= 0.0 {
        return 0.0;
    }
    length - (travelled.rem_euclid(2.0 * length) - length).abs()
}

impl Path {
    /// `offsets` are from where the thing is placed. It starts at the first.
    pub fn new(offsets: &[Vec2], closed: bool, speed: f32) -> Self {
        let mut stops = Vec::<(Vec2, f32)>::new();
        let back_to_start = if closed { offsets.first() } else { None };
        for &offset in offsets.iter().chain(back_to_start) {
            let distance = stops.last().map_or(0.0, |(last, distance)| distance + last.distance(offset));
            stops.push((offset, distance));
        }
        Self { stops: stops.into(), closed, speed }
    }

    fn length(&self) -> f32 {
        self.stops.last().map_or(0.0, |(_, distance)| *distance)
    }

    fn round_trip(&self) -> f32 {
        if self.closed { self.length() } else { 2.0 * self.length() }
    }

    fn offset_at(&self, secs: f64) -> Vec2 {
        let length = f64::from(self.length());
        if length <= 0.0 {
            return self.stops.first().map_or(Vec2::ZERO, |(offset, _)| *offset);
        }
        let travelled = f64::from(self.speed) * secs;
        let along = if self.closed { travelled.rem_euclid(length) } else { there_and_back(travelled, length) } as f32;
        let next = self.stops.partition_point(|(_, distance)| *distance < along).clamp(1, self.stops.len() - 1);
        let (from, start) = self.stops[next - 1];
        let (to, end) = self.stops[next];
        if end > start { from.lerp(to, (along - start) / (end - start)) } else { to }
    }
}

impl Shuttle {
    /// The steps to its first turn, and between one turn and the next.
    fn legs(self) -> (f64, f64) {
        let (ahead, behind) = if self.step > 0.0 { (self.most, self.least) } else { (-self.least, -self.most) };
        let stride = f64::from(self.step.abs());
        let first = (f64::from(ahead) / stride).ceil().max(0.0);
        (first, (first - (f64::from(behind) / stride).floor()).max(1.0))
    }

    fn period(self) -> f32 {
        if self.step == 0.0 { 0.0 } else { 2.0 * self.legs().1 as f32 }
    }

    fn offset_at(self, tick: u32) -> f32 {
        if self.step == 0.0 {
            return 0.0;
        }
        let (first, between) = self.legs();
        let ticks = f64::from(tick);
        let steps = if ticks <= first {
            ticks
        } else if between.is_finite() {
            first - there_and_back(ticks - first, between)
        } else {
            2.0 * first - ticks
        };
        steps as f32 * self.step
    }
}

impl Swing {
    fn round_trip(self) -> f32 {
        self.to.map_or(360.0, |to| 2.0 * (to - self.from).abs())
    }

    fn offset_at(self, secs: f64) -> Vec2 {
        let turned = f64::from(self.degrees_per_sec) * secs;
        let turn = match self.to {
            Some(to) => there_and_back(turned, f64::from((to - self.from).abs())).copysign(f64::from(to - self.from)),
            None => turned % 360.0,
        };
        self.pivot + Vec2::from_angle((self.from + turn as f32).to_radians()) * self.radius
    }
}

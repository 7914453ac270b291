//! Where a jump from a point would go, by the real tick and with the run-up that is really there.

use glam::Vec2;

use super::ledges::ledges_in;
use super::probe::Probe;
use super::timetable::Timetable;
use super::timing::Flight;
use super::{Action, Event, Keys, Player, Start};
use crate::level::{Aabb, Level};

/// By this tick whatever is loose has come to rest.
const SETTLED: u32 = 120;
const RUN_UP_TICKS: usize = 60;
const MOST_TICKS: usize = 240;

/// The level without its enemies, kept between one pointer's place and the next.
pub struct JumpGuide(Timetable);

pub struct JumpArc {
    pub running: bool,
    pub leftwards: bool,
    /// The player's feet at the take-off, and after each tick until the landing.
    pub feet: Vec<Vec2>,
    pub ending: Ending,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Ending {
    /// With its timing window in ticks, unless it cannot be missed.
    Lands(Option<u32>),
    /// It passes this many pixels from a ledge.
    Short(f32),
    Hurts,
    Falls,
}

struct Trial<'a> {
    level: &'a Level,
    timetable: &'a Timetable,
    side: Keys,
}

impl JumpGuide {
    pub fn new(level: &Level) -> Self {
        Self(Timetable::new(level, false))
    }

    /// A standing and a running jump to each side, from the ground below `feet`. None if there is no ground.
    pub fn arcs(&self, level: &Level, feet: Vec2) -> Vec<JumpArc> {
        let start = Start { from: Some(feet.into()), ..Start::default() };
        let mut standing = Probe { player: Player::new(level, &start), tick: SETTLED };
        let mut lands = |_| {
            standing.step(level, &self.0, Keys::NONE);
            standing.is_on_foot() && standing.player.body.contacts.below
        };
        if !(0..RUN_UP_TICKS).any(&mut lands) || standing.player.health <= 0 {
            return Vec::new();
        }
        let ways = [(Keys::LEFT, false), (Keys::RIGHT, false), (Keys::LEFT, true), (Keys::RIGHT, true)];
        let arcs = ways.map(|(side, running)| Trial { level, timetable: &self.0, side }.arc(&standing, running));
        arcs.into()
    }
}

impl Trial<'_> {
    fn arc(&self, standing: &Probe, running: bool) -> JumpArc {
        let take_off = standing.player.feet(self.level);
        let from = if running { self.backed_off(standing) } else { standing.clone() };
        let mut probe = from.clone();
        let mut keys = Vec::new();
        while running && keys.len() < MOST_TICKS && self.ahead(take_off, probe.player.feet(self.level)) < -0.5 {
            probe.step(self.level, self.timetable, self.side);
            keys.push(self.side);
        }
        let mut feet = vec![probe.player.feet(self.level)];
        let mut ending = Ending::Falls;
        for tick in 0..MOST_TICKS {
            // SunnyLand's idle player would take a side key for a walk, and swallow the jump.
            let held =
                if tick == 0 && probe.player.action == Action::Idle { Keys::JUMP } else { self.side | Keys::JUMP };
            let happenings = probe.step(self.level, self.timetable, held);
            keys.push(held);
            feet.push(probe.player.feet(self.level));
            if happenings.events.iter().any(|event| matches!(event, Event::Hurt | Event::Died)) {
                ending = Ending::Hurts;
            } else if probe.is_on_foot() || happenings.outcome.is_some_and(|outcome| outcome.exit().is_some()) {
                let flight = Flight::new(self.level, self.timetable, from.clone(), &keys, None);
                let jump = if running { flight.jumps(u32::MAX).next() } else { None };
                ending = Ending::Lands(jump.and_then(|jump| jump.window));
            }
            if ending != Ending::Falls || happenings.outcome.is_some() {
                break;
            }
        }
        let ending = self.shortfall(&feet, ending).map_or(ending, Ending::Short);
        JumpArc { running, leftwards: self.side == Keys::LEFT, feet, ending }
    }

    /// How far a point is beyond another, the way that this jump goes.
    fn ahead(&self, of: Vec2, point: Vec2) -> f32 {
        (point.x - of.x) * self.side.direction().x
    }

    /// The player at rest, as far back as it can walk in a second without falling or being hurt.
    fn backed_off(&self, standing: &Probe) -> Probe {
        let mut probe = standing.clone();
        let mut farthest = standing.player.feet(self.level);
        for _ in 0..RUN_UP_TICKS {
            let happenings = probe.step(self.level, self.timetable, Keys::SIDEWAYS - self.side);
            if !probe.is_on_foot() || happenings.outcome.is_some() {
                break;
            }
            if probe.player.body.contacts.below {
                farthest = probe.player.feet(self.level);
            }
        }
        let mut rested = standing.clone();
        rested.player.stand_at(self.level, farthest);
        rested
    }

    /// The distance to the nearest ledge that the jump was evidently meant for, and missed.
    fn shortfall(&self, path: &[Vec2], ending: Ending) -> Option<f32> {
        let tile = self.level.terrain.tile;
        let (&take_off, &end) = (path.first()?, path.last()?);
        let has_landed = matches!(ending, Ending::Lands(_));
        if matches!(ending, Ending::Lands(Some(_))) && end.y < take_off.y + tile.y {
            return None;
        }
        let in_sight = path.iter().filter(|feet| feet.y < take_off.y + 4.0 * tile.y);
        let area = in_sight.map(|feet| Aabb { min: *feet, size: Vec2::ZERO }).reduce(Aabb::union)?.grown(3.0 * tile.x);
        let is_missed = |ledge: &Vec2| {
            let is_flown_over = path.iter().any(|feet| self.ahead(*ledge, *feet) >= 0.0 && feet.y <= ledge.y);
            let is_beyond = self.ahead(end, *ledge) > 0.0 || !has_landed && self.ahead(take_off, *ledge) > 2.0 * tile.x;
            is_beyond && !is_flown_over && ledge.y < end.y - 1.0
        };
        let ledges = ledges_in(self.level, area).into_iter().filter(|ledge| ledge.holds).map(|ledge| ledge.feet);
        let gaps = ledges.filter(is_missed).map(|ledge| distance_to_path(ledge, path));
        gaps.reduce(f32::min).filter(|gap| *gap < 2.0 * tile.x)
    }
}

fn distance_to_path(point: Vec2, path: &[Vec2]) -> f32 {
    let to_piece = |ends: &[Vec2]| {
        let along = ends[1] - ends[0];
        let share = (point - ends[0]).dot(along) / along.length_squared().max(f32::EPSILON);
        point.distance(ends[0] + along * share.clamp(0.0, 1.0))
    };
    path.windows(2).map(to_piece).fold(f32::INFINITY, f32::min)
}

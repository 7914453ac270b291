//! A jump's timing window: on how many ticks in a row its button can be pressed for it to succeed.
//!
//! A press is moved earlier by cutting the run-up short, and later by running on. In the air the player either
//! repeats the flight's keys or simply steers for the goal, as a person would.

use glam::Vec2;

use super::probe::Probe;
use super::timetable::Timetable;
use super::{Action, Event, Keys};
use crate::level::Level;

/// A press that may come this much later than it did cannot be missed.
const PATIENCE: u32 = 90;
/// How long a variation gets, beyond the flight's own time, to walk to the goal.
const WALKING_TICKS: usize = 100;

/// From some time before a take-off until the landing, or until a target is touched.
pub struct Flight<'a> {
    level: &'a Level,
    timetable: &'a Timetable,
    keys: &'a [Keys],
    /// Before each of the keys, and after the last.
    states: Vec<Probe>,
    /// Indices into `keys`, of the jumps and dashes from the take-off on.
    presses: Vec<usize>,
    target: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Jump {
    /// Where it is taken.
    pub feet: Vec2,
    /// None if it cannot be missed.
    pub window: Option<u32>,
}

#[derive(Clone, Copy, PartialEq)]
enum Steering {
    AsFlown,
    ForTheGoal,
}

/// The key that leads from one x to another.
fn towards(from: f32, to: f32, within: f32) -> Keys {
    if to > from + within {
        Keys::RIGHT
    } else if to < from - within {
        Keys::LEFT
    } else {
        Keys::NONE
    }
}

impl<'a> Flight<'a> {
    /// The goal is `target` if there is one, and otherwise the place where the keys end.
    pub fn new(
        level: &'a Level,
        timetable: &'a Timetable,
        from: Probe,
        keys: &'a [Keys],
        target: Option<usize>,
    ) -> Self {
        let mut states = vec![from];
        let mut presses = Vec::new();
        for (index, &held) in keys.iter().enumerate() {
            let mut state = states[index].clone();
            let has_jumped = state.step(level, timetable, held).events.contains(&Event::Jumped);
            let has_dashed = state.player.action == Action::Dash && states[index].player.action != Action::Dash;
            if states[index].is_on_foot() {
                presses.clear();
            }
            if has_jumped || has_dashed {
                presses.push(index);
            }
            states.push(state);
        }
        Self { level, timetable, keys, states, presses, target }
    }

    /// No window is counted further than `enough`.
    pub fn jumps(&self, enough: u32) -> impl Iterator<Item = Jump> {
        (0..self.presses.len()).map(move |number| Jump {
            feet: self.states[self.presses[number]].player.feet(self.level),
            window: self.window(number, enough),
        })
    }

    fn end(&self) -> &Probe {
        &self.states[self.keys.len()]
    }

    fn goal(&self) -> Vec2 {
        self.end().player.feet(self.level)
    }

    fn window(&self, number: usize, enough: u32) -> Option<u32> {
        let press = self.presses[number];
        let approach = self.approach(press);
        if self.is_needless(press, approach) || self.works_from_rest(press, approach) {
            return None;
        }
        let bounds = self.states[press].player.bounds(self.level);
        let is_timed =
            self.timetable.stirs_in(bounds.union(self.end().player.bounds(self.level)), self.states[press].tick);
        let mut late = self.later(press, approach, enough);
        if late >= PATIENCE {
            return None;
        }
        // Where it is the moment that matters, a player may also go on as before, or stand and wait for it.
        for keys in [self.keys_before(press), Keys::NONE] {
            if is_timed && keys != approach && late < enough {
                late = late.max(self.later(press, keys, enough));
            }
        }
        let earliest = number.checked_sub(1).map_or(0, |previous| self.presses[previous] + 1);
        // Standing still widens no window, unless it is the moment that matters.
        let differs =
            |index: &usize| is_timed || self.states[*index].player.body != self.states[*index + 1].player.body;
        let earlier = (earliest..press).rev().filter(differs).take(enough.saturating_sub(late + 1) as usize);
        let early = earlier.take_while(|index| self.succeeds(&self.states[*index], press)).count() as u32;
        Some(early + 1 + late)
    }

    fn keys_before(&self, press: usize) -> Keys {
        press.checked_sub(1).map_or(Keys::NONE, |index| self.keys[index] - Keys::BUTTONS)
    }

    /// The keys that a player holds until the press. From the ground, that is a run at the goal.
    fn approach(&self, press: usize) -> Keys {
        let state = &self.states[press];
        let onwards = towards(state.player.feet(self.level).x, self.goal().x, self.level.player.size.x);
        if state.is_on_foot() && state.player.action != Action::Climb && !onwards.is_empty() {
            onwards
        } else {
            self.keys_before(press)
        }
    }

    fn is_needless(&self, press: usize, approach: Keys) -> bool {
        let state = &self.states[press];
        let is_last = self.presses.last() == Some(&press);
        is_last
            && self.arrives(state.clone(), self.keys.len() - press, |probe, _| {
                self.homing(probe) | (approach - Keys::SIDEWAYS)
            })
    }

    /// Whether the approach comes to a halt, as at a wall, and the jump works from there.
    fn works_from_rest(&self, press: usize, approach: Keys) -> bool {
        let mut probe = self.states[press].clone();
        let health = probe.player.health;
        for _ in 0..PATIENCE {
            let position = probe.player.body.position;
            let happenings = probe.step(self.level, self.timetable, approach);
            if happenings.outcome.is_some() || probe.player.health < health || !probe.is_on_foot() {
                return false;
            }
            if probe.player.body.position == position && probe.tick > self.states[press].tick + 1 {
                let area = probe.player.bounds(self.level).union(self.end().player.bounds(self.level));
                return !self.timetable.stirs_in(area, probe.tick) && self.succeeds(&probe, press);
            }
        }
        false
    }

    /// By how many ticks the press can be put off.
    fn later(&self, press: usize, approach: Keys, enough: u32) -> u32 {
        let mut probe = self.states[press].clone();
        let mut works_a_tick_later = |_: &u32| {
            let happenings = probe.step(self.level, self.timetable, approach);
            happenings.outcome.is_none() && self.succeeds(&probe, press)
        };
        (0..enough.min(PATIENCE)).take_while(&mut works_a_tick_later).count() as u32
    }

    /// Whether the flight from a press on reaches its goal when it is begun in another state.
    fn succeeds(&self, from: &Probe, press: usize) -> bool {
        let flight = &self.keys[press..];
        let mut from = from.clone();
        from.player.held -= flight[0] & Keys::BUTTONS;
        [Steering::AsFlown, Steering::ForTheGoal].into_iter().any(|steering| {
            let mut has_landed = false;
            self.arrives(from.clone(), flight.len(), |probe, tick| {
                has_landed |= tick > 0 && probe.is_on_foot();
                let flown = flight[tick.min(flight.len() - 1)];
                match steering {
                    _ if has_landed => self.homing(probe),
                    Steering::ForTheGoal if tick > 0 => (flown - Keys::SIDEWAYS) | self.homing(probe),
                    _ => flown,
                }
            })
        })
    }

    fn homing(&self, probe: &Probe) -> Keys {
        towards(probe.player.feet(self.level).x, self.goal().x, 0.0)
    }

    /// Whether some keys lead to the goal, at no greater cost in health than the flight had.
    fn arrives(&self, mut probe: Probe, ticks: usize, mut keys: impl FnMut(&Probe, usize) -> Keys) -> bool {
        let mut still_ticks = 0;
        for tick in 0..ticks + WALKING_TICKS {
            let before = probe.player.feet(self.level);
            let held = keys(&probe, tick);
            let happenings = probe.step(self.level, self.timetable, held);
            if happenings.is_fatal() || probe.player.health < self.end().player.health {
                return false;
            }
            let has_arrived = match self.target {
                Some(target) => happenings.reached().any(|actor| actor == target),
                None => self.stands_at_goal(&probe, before),
            };
            still_ticks = if probe.player.feet(self.level) == before { still_ticks + 1 } else { 0 };
            if has_arrived || happenings.outcome.is_some() || still_ticks > 2 {
                return has_arrived;
            }
        }
        false
    }

    /// `before` is where its feet were a tick ago.
    fn stands_at_goal(&self, probe: &Probe, before: Vec2) -> bool {
        let end = &self.end().player;
        let contacts = probe.player.body.contacts;
        let feet = probe.player.feet(self.level);
        let goal = self.goal();
        let tile = self.level.terrain.tile;
        if end.action == Action::Climb {
            return contacts.on_ladder && (feet.x - goal.x).abs() < tile.x + self.level.player.size.x;
        }
        if let Some(floor) = end.body.contacts.floor {
            return contacts.floor.is_some_and(|other| other.actor == floor.actor);
        }
        let passes = (before.x.min(feet.x) - 1.0..=before.x.max(feet.x) + 1.0).contains(&goal.x);
        passes && probe.is_on_foot() && (feet.y - goal.y).abs() < tile.y / 2.0
    }
}

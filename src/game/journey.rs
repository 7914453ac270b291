//! A run through several maps: the legs before and after the one that is being played.

use super::{Departure, Entry, Game, Keyring, MapId};
use crate::play::{Replay, Run};

#[derive(Debug, Clone)]
struct Leg {
    run: Run,
    keys: Keyring,
}

/// The present leg's run is kept by whoever plays it, and lent to each method.
#[derive(Debug, Clone, Default)]
pub struct Journey {
    before: Vec<Leg>,
    /// Those that the present leg began with.
    pub keys: Keyring,
    /// What was played before a rewind, the next leg last.
    after: Vec<Leg>,
}

impl Journey {
    /// A replay played to its end, or until `go_on` says to stop. None if the map could not be read.
    pub fn of_replay(game: &Game, first: MapId, replay: &Replay, go_on: impl Fn() -> bool) -> Option<(Self, Run)> {
        let mut part = game[first].part.as_ref()?;
        let mut run = Run::new(part.level.clone(), replay.start_in(&part.level));
        let mut journey = Self::default();
        for keys in replay.ticks() {
            if run.ending.is_some() || !go_on() {
                break;
            }
            let velocity = run.world.player.body.velocity;
            run.step(keys, |_| {});
            let departure = Departure { part, start: &run.start, keys: &journey.keys, velocity, world: &run.world };
            if let Some(entry) = game.crossing(&departure) {
                part = game[entry.map].part.as_ref()?;
                journey.enter(game, &mut run, entry);
            }
        }
        Some((journey, run))
    }

    /// Begins a new leg in `run`.
    pub fn enter(&mut self, game: &Game, run: &mut Run, entry: Entry) {
        let Some(level) = game[entry.map].level() else { return };
        self.forget_future();
        let left = self.exchange(run, Leg { run: Run::new(level.clone(), entry.start), keys: entry.keys });
        self.before.push(left);
    }

    fn exchange(&mut self, run: &mut Run, leg: Leg) -> Leg {
        Leg { run: std::mem::replace(run, leg.run), keys: std::mem::replace(&mut self.keys, leg.keys) }
    }

    pub fn forget_future(&mut self) {
        self.after.clear();
    }

    /// The number of the present leg, from 0.
    pub fn leg(&self) -> usize {
        self.before.len()
    }

    pub fn has_more(&self) -> bool {
        !self.after.is_empty()
    }

    /// Makes another leg the present one; the last, if there are not so many.
    pub fn turn_to(&mut self, run: &mut Run, wanted: usize) {
        while self.leg() > wanted
            && let Some(leg) = self.before.pop()
        {
            let left = self.exchange(run, leg);
            self.after.push(left);
        }
        while self.leg() < wanted
            && let Some(leg) = self.after.pop()
        {
            let left = self.exchange(run, leg);
            self.before.push(left);
        }
    }

    /// Those of all the legs, in order.
    pub fn runs<'a>(&'a self, present: &'a Run) -> impl Iterator<Item = &'a Run> {
        let run = |leg: &'a Leg| &leg.run;
        self.before.iter().map(run).chain([present]).chain(self.after.iter().rev().map(run))
    }

    /// All the legs as one replay. None if there is only one.
    pub fn replay(&self, game: &Game, present: &Run) -> Option<Replay> {
        if self.before.is_empty() && self.after.is_empty() {
            return None;
        }
        let first = self.runs(present).next()?;
        let legs: Vec<_> = self.runs(present).map(Run::replay).collect();
        let replay = Replay::new(first.start, legs.iter().flat_map(Replay::ticks).map(|keys| (keys, 1)));
        Some(replay.through_game_from(&game[game.find(first.level.map.path())?].name))
    }
}

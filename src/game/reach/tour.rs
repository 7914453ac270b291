//! Goes from map to map by the routes that are found, the unhurt ones first.

use std::collections::{BTreeSet, VecDeque};
use std::time::{Duration, Instant};

use glam::{IVec2, Vec2};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::outings::WayOut;
use super::visit::{Harvest, Played, Visit, Visitor};
use super::{Ending, GameReach, Interim, Playthrough};
use crate::game::{Entry, Game, Keyring, MapId, MapVerdict};
use crate::play::reach::Verdict;
use crate::play::{Carried, Keys, Replay, Start};

const VISITS_AT_ONCE: usize = 16;
const BETWEEN_INTERIMS: Duration = Duration::from_millis(200);

pub struct Tour<'a> {
    game: &'a Game,
    visitor: Visitor<'a>,
    visits: Vec<Visit>,
    /// The unhurt visits that are due, then the hurt ones.
    due: [VecDeque<usize>; 2],
    /// The visits to each cell of each map.
    seen: FxHashMap<(MapId, Option<IVec2>), Vec<usize>>,
    /// For each map, the best verdict of any of its openings.
    edges: Vec<Option<Verdict>>,
    is_visited: Vec<bool>,
    /// The visits so far all follow from the first map.
    is_from_first: bool,
    is_doubtful: bool,
    reach: GameReach,
}

impl<'a> Tour<'a> {
    pub fn new(visitor: Visitor<'a>) -> Self {
        let game = visitor.game;
        let maps = game.maps.len();
        Self {
            game,
            visitor,
            visits: Vec::new(),
            due: Default::default(),
            seen: FxHashMap::default(),
            edges: vec![None; maps],
            is_visited: vec![false; maps],
            is_from_first: true,
            is_doubtful: false,
            reach: GameReach {
                maps: vec![None; maps],
                is_entered: vec![false; maps],
                doors: vec![None; game.doors.len()],
                ending: Ending::Unknown,
                win: None,
                is_complete: false,
            },
        }
    }

    pub fn run(mut self, interim: Interim) -> GameReach {
        if let Some(first) = self.game.first {
            self.begin_in(first.map, &Keyring::default());
        }
        self.is_doubtful = self.visits.is_empty();
        let is_settled = self.follow(interim);
        if self.reach.win.is_none() {
            self.reach.ending = self.ending_without_win(is_settled);
        }
        // The maps that were not come to still get their own verdicts, with the keys from elsewhere in hand.
        self.is_from_first = false;
        for id in self.game.ids() {
            let Some(level) = self.game[id].level() else { continue };
            if self.game[id].is_listed && !self.reach.is_entered[id.0] {
                let own: BTreeSet<_> =
                    Keyring::lying_in(level).map(|channel| Keyring::name_of(level, channel)).collect();
                self.begin_in(id, &Keyring(&self.visitor.useful_keys - &own));
            }
        }
        self.reach.is_complete = is_settled && self.follow(interim);
        self.judge_maps();
        self.reach
    }

    fn ending_without_win(&self, is_settled: bool) -> Ending {
        let game = self.game;
        if !game.doors.iter().any(|door| door.is_goal(game)) {
            Ending::OpenWorld
        } else if is_settled && !self.is_doubtful {
            Ending::NoRoute
        } else {
            Ending::Unknown
        }
    }

    /// At the spawn. Without one, or when no route has led here, wherever a door arrives too.
    fn begin_in(&mut self, map: MapId, keys: &Keyring) {
        let Some(level) = self.game[map].level().filter(|level| level.unplayable().is_none()) else { return };
        let mut places: Vec<_> = level.spawn.map(|_| None).into_iter().collect();
        if level.spawn.is_none() || !self.is_from_first {
            places.extend(self.game.arrivals_in(map).into_iter().map(Some));
        }
        for feet in places {
            let carried = Carried { channels: keys.channels_in(level), ..Carried::default() };
            let start = Start {
                from: feet.map(Vec2::into),
                enemies: self.visitor.question.enemies,
                carried,
                ..Start::default()
            };
            self.add(Visit { entry: Entry { map, start, keys: keys.clone() }, came_from: None, is_hurt: false });
        }
    }

    /// Passes over a visit that can do nothing which an earlier one to that place cannot.
    fn add(&mut self, mut visit: Visit) {
        let Some(level) = self.game[visit.entry.map].level() else { return };
        visit.entry.keys.0.retain(|key| self.visitor.useful_keys.contains(key));
        let cell = visit.entry.start.from.map(|feet| level.cell_under(feet.into()));
        let earlier = self.seen.entry((visit.entry.map, cell)).or_default();
        let is_as_good =
            |other: &Visit| other.entry.keys.0.is_superset(&visit.entry.keys.0) && other.is_hurt <= visit.is_hurt;
        if earlier.iter().any(|index| is_as_good(&self.visits[*index])) {
            return;
        }
        earlier.push(self.visits.len());
        self.due[usize::from(visit.is_hurt)].push_back(self.visits.len());
        self.visits.push(visit);
    }

    /// Makes every visit that is due or falls due, and tells whether it got to the end.
    fn follow(&mut self, interim: Interim) -> bool {
        let mut told_at = Instant::now();
        while let Some(due) = self.due.iter_mut().find(|due| !due.is_empty()) {
            let batch: Vec<_> = due.drain(..VISITS_AT_ONCE.min(due.len())).collect();
            let harvests: Option<Vec<_>> =
                batch.par_iter().map(|index| self.visitor.make(&self.visits[*index])).collect();
            let Some(harvests) = harvests else { return false };
            for (index, harvest) in batch.into_iter().zip(harvests) {
                self.take_in(index, harvest);
            }
            if told_at.elapsed() > BETWEEN_INTERIMS {
                self.judge_maps();
                interim(self.reach.clone());
                told_at = Instant::now();
            }
        }
        true
    }

    fn take_in(&mut self, index: usize, harvest: Harvest) {
        let map = self.visits[index].entry.map;
        self.is_visited[map.0] = true;
        self.reach.is_entered[map.0] |= self.is_from_first;
        self.is_doubtful |= harvest.is_doubtful;
        for (way_out, verdict) in harvest.verdicts {
            let best = match way_out {
                WayOut::Door(actor) => self.game.door_index(map, actor).map(|door| &mut self.reach.doors[door]),
                WayOut::Edge(_) => Some(&mut self.edges[map.0]),
            };
            if let Some(best) = best {
                *best = Some(best.map_or(verdict, |best| best.min(verdict)));
            }
        }
        for Played { ticks, onward, is_hurt } in harvest.played {
            let ending = if is_hurt { Ending::CostsHealth } else { Ending::Safe };
            let is_better = self.reach.win.is_none() || self.reach.ending == Ending::CostsHealth && !is_hurt;
            match onward {
                Some(entry) => self.add(Visit { entry, came_from: Some((index, ticks)), is_hurt }),
                None if self.is_from_first && is_better => {
                    self.reach.win = Some(self.playthrough(index, &ticks));
                    self.reach.ending = ending;
                }
                None => {}
            }
        }
    }

    fn playthrough(&self, last: usize, last_ticks: &[Keys]) -> Playthrough {
        let mut legs = vec![(&self.visits[last], last_ticks)];
        while let Some((earlier, ticks)) = &legs[legs.len() - 1].0.came_from {
            legs.push((&self.visits[*earlier], ticks));
        }
        legs.reverse();
        let first = &legs[0].0.entry;
        let replay = Replay::new(first.start, legs.iter().flat_map(|(_, ticks)| *ticks).map(|keys| (*keys, 1)));
        let maps = legs.iter().map(|(visit, _)| visit.entry.map).collect();
        Playthrough { maps, replay: replay.through_game_from(&self.game[first.map].name) }
    }

    /// Until the end only good news is told, since another way in may yet be found.
    fn judge_maps(&mut self) {
        for id in self.game.ids().filter(|id| self.game[*id].level().is_some()) {
            let verdict = match self.is_visited[id.0] {
                true => MapVerdict::of_exits(self.game, id, &self.reach.doors, self.edges[id.0]),
                false => MapVerdict::of_unvisited(self.game, id),
            };
            self.reach.maps[id.0] = (self.reach.is_complete || verdict == MapVerdict::Passable).then_some(verdict);
        }
    }
}

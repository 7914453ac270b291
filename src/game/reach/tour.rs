//! Goes from map to map by the routes that are found, the unhurt ones first.

use std::collections::{BTreeSet, VecDeque};
use std::time::{Duration, Instant};

use glam::{IVec2, Vec2};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::outings::{Errand, Outing, WayOut};
use super::variants::openings_of;
use super::{Ending, GameQuestion, GameReach, Interim, Outings, Playthrough};
use crate::game::{Door, DoorEnd, Entry, Game, Keyring, MapId, MapVerdict, Traveller};
use crate::level::{Channel, Level};
use crate::play::reach::Verdict;
use crate::play::{Carried, Keys, Outcome, Replay, Start};

const VISITS_AT_ONCE: usize = 16;
const BETWEEN_INTERIMS: Duration = Duration::from_millis(200);
/// A route to an opening ends just short of the edge, and is pressed on for so long.
const TICKS_TO_PRESS_ON: usize = 30;

struct Visit {
    entry: Entry,
    /// The visit before, and the keys that led here from its start.
    came_from: Option<(usize, Vec<Keys>)>,
    is_hurt: bool,
}

/// A route, played in the real level.
struct Played {
    ticks: Vec<Keys>,
    /// None for a win.
    onward: Option<Entry>,
    is_hurt: bool,
}

/// What came of one visit.
#[derive(Default)]
struct Harvest {
    verdicts: Vec<(WayOut, Verdict)>,
    played: Vec<Played>,
    /// Something may lie beyond it that was not followed.
    is_doubtful: bool,
}

pub struct Tour<'a> {
    game: &'a Game,
    question: GameQuestion,
    outings: &'a Outings,
    go_on: &'a (dyn Fn() -> bool + Sync),
    /// Those that open something, somewhere.
    useful_keys: BTreeSet<String>,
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
    pub fn new(
        game: &'a Game,
        question: GameQuestion,
        outings: &'a Outings,
        go_on: &'a (dyn Fn() -> bool + Sync),
    ) -> Self {
        let maps = game.maps.len();
        Self {
            game,
            question,
            outings,
            go_on,
            useful_keys: useful_keys(game),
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
            let Some(level) = self.game[id].level().filter(|_| self.game[id].is_listed) else { continue };
            if !self.reach.is_entered[id.0] {
                let own: BTreeSet<_> =
                    Keyring::lying_in(level).map(|channel| Keyring::name_of(level, channel)).collect();
                self.begin_in(id, &Keyring(&self.useful_keys - &own));
            }
        }
        self.reach.is_complete = is_settled && self.follow(interim);
        self.judge_maps();
        self.reach
    }

    fn ending_without_win(&self, is_settled: bool) -> Ending {
        let game = self.game;
        if !game.doors.iter().any(|door| is_goal(game, door)) {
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
            let landing = |door: &Door| match door.end {
                DoorEnd::Map(to, landing) if to == map && door.from != map => landing.feet(),
                _ => None,
            };
            places.extend(self.game.doors.iter().filter_map(landing).map(|feet| Some(level.free_spot_near(feet))));
        }
        for feet in places {
            let carried = Carried { channels: keys.channels_in(level), ..Carried::default() };
            let start =
                Start { from: feet.map(Vec2::into), enemies: self.question.enemies, carried, ..Start::default() };
            self.add(Visit { entry: Entry { map, start, keys: keys.clone() }, came_from: None, is_hurt: false });
        }
    }

    /// Passes over a visit that can do nothing which an earlier one to that place cannot.
    fn add(&mut self, mut visit: Visit) {
        let Some(level) = self.game[visit.entry.map].level() else { return };
        visit.entry.keys.0.retain(|key| self.useful_keys.contains(key));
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
            let harvests: Option<Vec<_>> = batch.par_iter().map(|index| self.make(&self.visits[*index])).collect();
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

    /// None if it was told to stop.
    fn make(&self, visit: &Visit) -> Option<Harvest> {
        let Entry { map, start, keys } = &visit.entry;
        let level = self.game[*map].level()?;
        let is_worth_fetching = |channel: &Channel| {
            let name = Keyring::name_of(level, *channel);
            self.useful_keys.contains(&name) && !keys.0.contains(&name)
        };
        let wanted: BTreeSet<_> = Keyring::lying_in(level).filter(is_worth_fetching).map(|channel| channel.0).collect();
        // Only one key is fetched at a time.
        let mut harvest = Harvest { is_doubtful: wanted.len() > 1, ..Harvest::default() };
        for key in std::iter::once(None).chain(wanted.into_iter().map(|number| Some(Channel(number)))) {
            let errand = Errand { start: Start { score: 0, ..*start }, openings: openings_of(self.game, *map), key };
            for outing in self.outings.of(level, errand, self.question, self.go_on)?.iter() {
                let played = self.play(visit, outing);
                let is_lost_track_of = outing.route.is_some() && played.is_none() && !self.is_missing(*map, outing);
                // With more health, or a healing item on the way, it might be different.
                let is_for_want_of_health = outing.route.is_none() && visit.is_hurt && is_weakened(level, start);
                harvest.is_doubtful |= outing.verdict == Verdict::Unknown || is_lost_track_of || is_for_want_of_health;
                harvest.verdicts.push((outing.way_out, outing.verdict));
                harvest.played.extend(played);
            }
        }
        Some(harvest)
    }

    fn is_missing(&self, map: MapId, outing: &Outing) -> bool {
        let WayOut::Door(actor) = outing.way_out else { return false };
        self.game.door_index(map, actor).is_some_and(|index| self.game.doors[index].end == DoorEnd::Missing)
    }

    /// None unless the route wins, or leads into a map.
    fn play(&self, visit: &Visit, outing: &Outing) -> Option<Played> {
        let mut ticks: Vec<_> = outing.route.as_ref()?.ticks().collect();
        if let WayOut::Edge(way) = outing.way_out {
            let jump = ticks.last().map_or(Keys::NONE, |last| *last & Keys::JUMP);
            ticks.extend([jump | key_towards(way); TICKS_TO_PRESS_ON]);
        }
        let mut traveller = Traveller::new(self.game, visit.entry.clone())?;
        let is_hurt = visit.is_hurt || outing.verdict == Verdict::CostsHealth;
        for played in 1..=ticks.len() {
            let onward = traveller.step(ticks[played - 1]);
            if onward.is_some() || matches!(traveller.world.outcome, Some(Outcome::Win(_))) {
                ticks.truncate(played);
                return Some(Played { ticks, onward, is_hurt });
            }
            if traveller.world.outcome.is_some() {
                break;
            }
        }
        None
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
            let verdict = self.judge(id);
            self.reach.maps[id.0] = (self.reach.is_complete || verdict == MapVerdict::Passable).then_some(verdict);
        }
    }

    fn judge(&self, id: MapId) -> MapVerdict {
        if !self.is_visited[id.0] {
            let is_playable = self.game[id].level().is_some_and(|level| level.unplayable().is_none());
            return if is_playable { MapVerdict::NoStart } else { MapVerdict::Unknown };
        }
        let mut exits = Vec::new();
        let mut goals = Vec::new();
        for (door, verdict) in self.game.doors_of(id).iter().zip(&self.reach.doors[self.game[id].doors.clone()]) {
            let verdict = if door.end == DoorEnd::Missing { Some(Verdict::NoRoute) } else { *verdict };
            exits.extend(verdict);
            goals.extend(verdict.filter(|_| is_goal(self.game, door)));
        }
        exits.extend(self.edges[id.0]);
        let best = goals.iter().min().or(exits.iter().min());
        match (best, exits.iter().max()) {
            (None, _) => MapVerdict::NoExit,
            (Some(Verdict::NoRoute), _) => MapVerdict::DeadEnd,
            (Some(Verdict::Unknown), _) | (_, Some(Verdict::Unknown)) => MapVerdict::Unknown,
            (_, Some(Verdict::NoRoute)) => MapVerdict::Partly,
            (Some(Verdict::CostsHealth), _) => MapVerdict::CostsHealth,
            (Some(Verdict::Safe), _) => MapVerdict::Passable,
        }
    }
}

fn is_goal(game: &Game, door: &Door) -> bool {
    door.end == DoorEnd::Win || game[door.from].level().is_some_and(|level| level.actors[door.actor].ends_level())
}

fn is_weakened(level: &Level, start: &Start) -> bool {
    start.health.is_some_and(|health| health < level.player.health.unwrap_or(1))
}

fn key_towards(way: Vec2) -> Keys {
    let keys = [Keys::LEFT, Keys::RIGHT, Keys::UP, Keys::DOWN];
    keys.into_iter().find(|key| key.direction() == way).unwrap_or_default()
}

fn useful_keys(game: &Game) -> BTreeSet<String> {
    let mut keys = BTreeSet::new();
    let mut locks = BTreeSet::new();
    for level in game.maps.iter().filter_map(|map| map.level()) {
        keys.extend(Keyring::lying_in(level).map(|channel| Keyring::name_of(level, channel)));
        locks.extend(level.actors.iter().filter_map(|actor| Some(Keyring::name_of(level, actor.parts.lock?.channel))));
    }
    &keys & &locks
}

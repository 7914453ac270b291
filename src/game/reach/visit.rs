//! One way into one map: searching from it, and playing each route to see where it leads.

use std::collections::BTreeSet;

use glam::Vec2;

use super::outings::{Errand, Outing, WayOut};
use super::variants::openings_of;
use super::{GameQuestion, Outings};
use crate::game::{DoorEnd, Entry, Game, Keyring, MapId, Traveller};
use crate::level::{Channel, Level};
use crate::play::reach::Verdict;
use crate::play::{Keys, Outcome, Start};

/// A route to an opening ends just short of the edge, and is pressed on for so long.
const TICKS_TO_PRESS_ON: usize = 30;

pub struct Visit {
    pub entry: Entry,
    /// The visit before, and the keys that led here from its start.
    pub came_from: Option<(usize, Vec<Keys>)>,
    pub is_hurt: bool,
}

/// A route, played in the real level.
pub struct Played {
    pub ticks: Vec<Keys>,
    /// None for a win.
    pub onward: Option<Entry>,
    pub is_hurt: bool,
}

/// What came of one visit.
#[derive(Default)]
pub struct Harvest {
    pub verdicts: Vec<(WayOut, Verdict)>,
    pub played: Vec<Played>,
    /// Something may lie beyond it that was not followed.
    pub is_doubtful: bool,
}

/// What all visits share.
pub struct Visitor<'a> {
    pub game: &'a Game,
    pub question: GameQuestion,
    pub outings: &'a Outings,
    pub go_on: &'a (dyn Fn() -> bool + Sync),
    /// Those that open something, somewhere.
    pub useful_keys: BTreeSet<String>,
}

impl Visitor<'_> {
    /// None if it was told to stop.
    pub fn make(&self, visit: &Visit) -> Option<Harvest> {
        let Entry { map, start, keys } = &visit.entry;
        let level = self.game[*map].level()?;
        let has_onward_door = self.game.doors_of(*map).iter().any(|door| door.target().is_some());
        let leads_on = has_onward_door || !self.game[*map].neighbours.is_empty();
        let is_worth_fetching = |channel: &Channel| {
            let name = Keyring::name_of(level, *channel);
            leads_on && self.useful_keys.contains(&name) && !keys.0.contains(&name)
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
}

fn is_weakened(level: &Level, start: &Start) -> bool {
    start.health.is_some_and(|health| health < level.player.health.unwrap_or(1))
}

fn key_towards(way: Vec2) -> Keys {
    let keys = [Keys::LEFT, Keys::RIGHT, Keys::UP, Keys::DOWN];
    keys.into_iter().find(|key| key.direction() == way).unwrap_or_default()
}

pub fn useful_keys(game: &Game) -> BTreeSet<String> {
    let mut keys = BTreeSet::new();
    let mut locks = BTreeSet::new();
    for level in game.maps.iter().filter_map(|map| map.level()) {
        keys.extend(Keyring::lying_in(level).map(|channel| Keyring::name_of(level, channel)));
        locks.extend(level.actors.iter().filter_map(|actor| Some(Keyring::name_of(level, actor.parts.lock?.channel))));
    }
    &keys & &locks
}

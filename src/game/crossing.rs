//! Leaving one map for another, by a door or over a world's edge, and what comes along.

use std::collections::BTreeSet;

use glam::Vec2;

use super::{Game, MapId, Neighbour};
use crate::level::{Aabb, Arrival, Channel, Destination, Level};
use crate::play::{Carried, Keys, Outcome, Player, Start, World};
use crate::rules::Controller;
use crate::snapshot::Part;

/// The channels of the keys that the player holds, in small letters. A key is never used up.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Keyring(pub BTreeSet<String>);

/// How the player comes into a map.
#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    pub map: MapId,
    pub start: Start,
    pub keys: Keyring,
}

/// A tick that has just been played.
pub struct Departure<'a> {
    pub part: &'a Part,
    pub start: &'a Start,
    /// Those that the player came in with.
    pub keys: &'a Keyring,
    /// The player's before the tick. The map's edge has stopped it since.
    pub velocity: Vec2,
    pub world: &'a World,
}

impl Keyring {
    pub fn name_of(level: &Level, channel: Channel) -> String {
        level.channels[usize::from(channel.0)].to_lowercase()
    }

    /// The keys that lie in a level.
    pub fn lying_in(level: &Level) -> impl Iterator<Item = Channel> {
        level.actors.iter().filter(|actor| actor.active).filter_map(|actor| actor.parts.pickup?.key)
    }

    fn with_those_found(&self, level: &Level, player: &Player) -> Self {
        let found = Self::lying_in(level).filter(|channel| player.changes.is_on(*channel));
        Self(self.0.iter().cloned().chain(found.map(|channel| Self::name_of(level, channel))).collect())
    }

    /// A bit for each channel of a level that these turn on.
    pub fn channels_in(&self, level: &Level) -> u64 {
        let held = level.channels.iter().enumerate().filter(|(_, name)| self.0.contains(&name.to_lowercase()));
        held.map(|(number, _)| 1 << number).sum()
    }
}

impl Game {
    /// Where a tick has taken the player, if that is into a map of this game.
    pub fn crossing(&self, departure: &Departure) -> Option<Entry> {
        let Departure { part, world, .. } = departure;
        let (map, feet, velocity) = match world.outcome {
            Some(Outcome::NextLevel(door)) => {
                let (map, feet) = self.behind_door(part, door)?;
                (map, feet, Vec2::ZERO)
            }
            None if world.player.health > 0 => {
                let (map, feet) = self.over_edge(departure)?;
                (map, Some(feet), departure.velocity)
            }
            _ => return None,
        };
        let keys = departure.keys.with_those_found(&part.level, &world.player);
        let channels = keys.channels_in(self[map].level().filter(|level| level.unplayable().is_none())?);
        let start = Start {
            from: feet.map(Vec2::into),
            health: Some(world.player.health),
            score: world.player.score,
            carried: Carried { channels, velocity: velocity.into(), held: world.player.held },
            ..*departure.start
        };
        Some(Entry { map, start, keys })
    }

    /// With no feet for the spawn, which also stands in for a place that the map lacks.
    fn behind_door(&self, from: &Part, door: usize) -> Option<(MapId, Option<Vec2>)> {
        let Destination::Map { name, arrival } = &from.level.actors[door].parts.leads.as_ref()?.to else { return None };
        let map = self.find(from.next_levels.get(name)?)?;
        let level = self[map].level()?;
        let feet = if *arrival == Arrival::Spawn { None } else { level.arrival(arrival) };
        Some((map, feet.map(|feet| level.free_spot_near(feet))))
    }

    fn over_edge(&self, departure: &Departure) -> Option<(MapId, Vec2)> {
        let level = &departure.part.level;
        let neighbours = &self[self.find(level.map.path())?].neighbours;
        if neighbours.is_empty() {
            return None;
        }
        let body = departure.world.player.bounds(level);
        let mut ways = WAYS.into_iter().filter(|way| is_at_edge(level, body, *way) && presses(departure, *way));
        ways.find_map(|way| neighbours.iter().find_map(|neighbour| self.step_into(neighbour, beyond(level, body, way))))
    }

    /// Where the feet of a body come to lie in a neighbour, if it fits there.
    pub(super) fn step_into(&self, neighbour: &Neighbour, body: Aabb) -> Option<(MapId, Vec2)> {
        let level = self[neighbour.map].level()?;
        let body = body.moved(-neighbour.offset);
        let is_within = level.terrain.bounds.as_rect().contains(body.centre().as_dvec2());
        (is_within && !level.is_blocked(body.grown(-1.0))).then(|| (neighbour.map, body.feet()))
    }
}

pub(super) const WAYS: [Vec2; 4] = [Vec2::NEG_X, Vec2::X, Vec2::NEG_Y, Vec2::Y];

/// How far a body is from the map's edge in one of the four ways; negative once it is over.
pub(super) fn gap_to_edge(level: &Level, body: Aabb, way: Vec2) -> f32 {
    let whole = level.terrain.bounds;
    (whole.centre() - body.centre()).dot(way) + (whole.size - body.size).dot(way.abs()) / 2.0
}

/// How near to an edge the player comes. On a grid that is the middle of the last cell.
pub(super) fn nearest_gap(level: &Level, way: Vec2) -> f32 {
    const TOUCHING: f32 = 0.25;
    match level.movement.controller {
        Controller::Grid => TOUCHING + (level.terrain.tile - level.player.size).dot(way.abs()) / 2.0,
        _ => TOUCHING,
    }
}

fn is_at_edge(level: &Level, body: Aabb, way: Vec2) -> bool {
    gap_to_edge(level, body, way) <= nearest_gap(level, way)
}

/// The body moved to just the other side of an edge.
pub(super) fn beyond(level: &Level, body: Aabb, way: Vec2) -> Aabb {
    body.moved(way * (gap_to_edge(level, body, way) + body.size.dot(way.abs()) + nearest_gap(level, way)))
}

fn presses(departure: &Departure, way: Vec2) -> bool {
    let is_by_keys = departure.part.level.rules.top_down || way.y == 0.0;
    let heading = if is_by_keys { departure.world.player.held.direction() } else { departure.velocity };
    heading.dot(way) > 0.0
}

/// The player on the way through a game, with no history.
pub struct Traveller<'a> {
    game: &'a Game,
    pub part: &'a Part,
    pub entry: Entry,
    pub world: World,
}

impl<'a> Traveller<'a> {
    /// None if the map could not be read.
    pub fn new(game: &'a Game, entry: Entry) -> Option<Self> {
        let part = game[entry.map].part.as_ref()?;
        Some(Self { game, part, world: World::new(&part.level, &entry.start), entry })
    }

    /// Plays a tick, and tells where it has led if that is out of this map.
    pub fn step(&mut self, keys: Keys) -> Option<Entry> {
        let velocity = self.world.player.body.velocity;
        self.world.step(&self.part.level, keys, |_| {});
        let Entry { start, keys, .. } = &self.entry;
        self.game.crossing(&Departure { part: self.part, start, keys, velocity, world: &self.world })
    }
}

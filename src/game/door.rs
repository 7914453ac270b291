//! Where each door of a map really leads.

use glam::Vec2;

use super::{Game, MapId};
use crate::level::{Aabb, Arrival, Destination, Level};
use crate::snapshot::Part;

/// Any thing that leads somewhere: a door, an exit or a teleporter.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Door {
    pub from: MapId,
    /// An index into that level's actors.
    pub actor: usize,
    pub end: DoorEnd,
    /// No rule says that it is a door, so nothing is held against it.
    pub is_guess: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum DoorEnd {
    Win,
    /// It may be the door's own map.
    Map(MapId, Landing),
    /// It names no map that exists.
    Missing,
    /// The game's code handles it, or it leads further than was read.
    Unknown,
}

/// Where a door puts the player's feet.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Landing {
    Free(Vec2),
    InWall(Vec2),
    OffTheMap(Vec2),
    /// The map has nothing by the name that the door gives.
    Absent,
    /// The map cannot be read, or nothing in the game says where.
    Unknown,
}

impl Door {
    pub fn target(&self) -> Option<MapId> {
        if let DoorEnd::Map(map, _) = self.end { Some(map) } else { None }
    }

    /// It wins, or finishes its level.
    pub fn is_goal(&self, game: &Game) -> bool {
        self.end == DoorEnd::Win || game[self.from].level().is_some_and(|level| level.actors[self.actor].ends_level())
    }

    pub fn is_broken(&self) -> bool {
        match self.end {
            DoorEnd::Missing => true,
            DoorEnd::Map(_, landing) => matches!(landing, Landing::InWall(_) | Landing::OffTheMap(_) | Landing::Absent),
            DoorEnd::Win | DoorEnd::Unknown => false,
        }
    }
}

impl Landing {
    fn at(level: &Level, feet: Vec2) -> Self {
        // The player is let out of a slight overlap, so only the middle of the body counts.
        let body = Aabb::standing_at(feet, level.player.size.min(level.terrain.tile));
        let middle = Aabb { min: body.min + body.size / 4.0, size: body.size / 2.0 };
        if level.unplayable().is_some() {
            Self::Free(feet)
        } else if !level.terrain.bounds.overlaps(body.grown(1.0)) {
            Self::OffTheMap(feet)
        } else if level.is_blocked(middle) {
            Self::InWall(feet)
        } else {
            Self::Free(feet)
        }
    }

    pub fn feet(self) -> Option<Vec2> {
        match self {
            Self::Free(feet) | Self::InWall(feet) | Self::OffTheMap(feet) => Some(feet),
            Self::Absent | Self::Unknown => None,
        }
    }
}

pub(super) fn doors_of(game: &Game, from: MapId) -> Vec<Door> {
    let (Some(part), Some(level)) = (&game[from].part, game[from].level()) else { return Vec::new() };
    let mut doors = Vec::new();
    for (index, actor) in level.actors.iter().enumerate().filter(|(_, actor)| actor.active) {
        let Some(leads) = &actor.parts.leads else { continue };
        let end = match &leads.to {
            Destination::Win => DoorEnd::Win,
            Destination::Here(feet) => DoorEnd::Map(from, Landing::at(level, *feet)),
            Destination::Map { name, arrival } => end_of(game, part, name, arrival),
        };
        let mut door = Door { from, actor: index, end, is_guess: actor.leads_by_guess() };
        if door.is_broken() {
            door.end = excused(game, &door).unwrap_or(end);
        }
        doors.push(door);
    }
    doors
}

/// What a broken door is taken for, if it is not to be blamed.
fn excused(game: &Game, door: &Door) -> Option<DoorEnd> {
    let DoorEnd::Map(to, landing) = door.end else { return door.is_guess.then_some(DoorEnd::Unknown) };
    let is_excused = door.is_guess || game[to].level()?.rules.takes_any_arrival(&game[to].path);
    is_excused.then(|| DoorEnd::Map(to, landing.feet().map_or(Landing::Unknown, Landing::Free)))
}

fn end_of(game: &Game, from: &Part, name: &str, arrival: &Arrival) -> DoorEnd {
    let Some(path) = from.next_levels.get(name) else {
        return if from.level.rules.is_handled_in_code(name) { DoorEnd::Unknown } else { DoorEnd::Missing };
    };
    let Some(map) = game.find(path) else { return DoorEnd::Unknown };
    let Some(level) = game[map].level() else { return DoorEnd::Map(map, Landing::Unknown) };
    let landing = match (level.arrival(arrival), arrival) {
        // A spawn's faults are its own map's.
        (Some(feet), Arrival::Spawn) => Landing::Free(feet),
        (Some(feet), _) => Landing::at(level, feet),
        // This game starts its player from code.
        (None, Arrival::Spawn) if from.level.spawn.is_none() => Landing::Unknown,
        (None, _) => Landing::Absent,
    };
    DoorEnd::Map(map, landing)
}

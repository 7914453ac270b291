//! Altered copies of a level, which steer the search. What it finds in them is played again in the real one.

use std::sync::Arc;

use glam::Vec2;

use crate::game::crossing::{WAYS, beyond, gap_to_edge, nearest_gap};
use crate::game::{Game, MapId};
use crate::level::{Aabb, Channel, Level, Lock};
use crate::rules::{Detail, Kind, Selector, Thing};

/// A stretch of a map's edge that is open on both sides.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Opening {
    pub area: Aabb,
    /// The way out through it.
    pub way: Vec2,
}

pub fn openings_of(game: &Game, id: MapId) -> Vec<Opening> {
    if game[id].neighbours.is_empty() {
        return Vec::new();
    }
    let Some(level) = game[id].level() else { return Vec::new() };
    let (whole, tile) = (level.terrain.bounds, level.terrain.tile);
    let mut openings = Vec::new();
    for way in WAYS {
        let along = Vec2::ONE - way.abs();
        let cell = |nth: i32| {
            let first = Aabb { min: whole.min + along * tile * nth as f32, size: tile };
            first.moved(way * gap_to_edge(level, first, way))
        };
        let leads_to = |nth: i32| {
            let middle = cell(nth).grown(-tile.min_element() / 4.0);
            if level.is_blocked(middle) {
                return None;
            }
            let mut neighbours = game[id].neighbours.iter();
            neighbours.find_map(|neighbour| game.step_into(neighbour, beyond(level, middle, way))).map(|(map, _)| map)
        };
        let cells: Vec<_> = (0..(whole.size / tile).dot(along) as i32).map(|nth| (nth, leads_to(nth))).collect();
        for stretch in cells.chunk_by(|a, b| a.1 == b.1).filter(|stretch| stretch[0].1.is_some()) {
            let size = along * tile * stretch.len() as f32 + way.abs() * nearest_gap(level, way);
            let area = Aabb { min: cell(stretch[0].0).min, size };
            openings.push(Opening { area: area.moved(way * gap_to_edge(level, area, way)), way });
        }
    }
    openings
}

/// Each opening is an exit, and its last actors are those. With a key, no exit opens until that has been fetched.
pub fn variant(level: &Arc<Level>, openings: &[Opening], key: Option<Channel>) -> Arc<Level> {
    if openings.is_empty() && key.is_none() {
        return level.clone();
    }
    let pair = |vector: Vec2| vector.as_dvec2().to_array();
    let exit = |Opening { area, .. }: &Opening| {
        let door = Thing::new(Selector::default(), Kind::Door).with(Detail::To, "the map beside it");
        Arc::new(door.with(Detail::At, pair(area.feet())).with(Detail::Size, pair(area.size)))
    };
    let mut rules = (*level.rules).clone();
    rules.things.extend(openings.iter().map(exit));
    let mut variant = Level::new(level.map.clone(), rules.into());
    if let Some(channel) = key {
        for exit in variant.actors.iter_mut().filter(|actor| actor.next_map().is_some()) {
            Arc::make_mut(exit).parts.lock.get_or_insert(Lock { channel, inverted: false });
        }
    }
    variant.into()
}

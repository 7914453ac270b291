//! Where each map lies in the overview. The same game is laid out the same way each time.

mod seating;

use std::path::Path;
use std::sync::Arc;

use glam::{DVec2, Vec2};

use self::seating::{Tie, seat};
use super::{Door, Game, MapId, flood};
use crate::map::Rect;

/// From one map's place to the next. What the picture leaves of it is for the name and the arrows.
const PITCH: DVec2 = DVec2::new(800.0, 660.0);
const PICTURE: DVec2 = DVec2::new(600.0, 420.0);
/// A door this near to an edge, as a share of the map's size, leads off that way.
const NEAR_AN_EDGE: f32 = 0.1;

#[derive(Debug, Clone, Default)]
pub struct Layout {
    /// For each map, the room for its picture. None for a file that is not shown.
    rooms: Vec<Option<Rect>>,
    paths: Vec<Arc<Path>>,
    /// The maps lie as a world has them, and so with no room between.
    pub is_world: bool,
}

impl Layout {
    /// While a game has the same maps it keeps its `previous` layout, so that a save moves nothing.
    pub fn of(game: &Game, previous: Option<&Self>) -> Self {
        let paths: Vec<_> = game.maps.iter().map(|map| map.path.clone()).collect();
        let mut rooms = vec![None; paths.len()];
        if let Some(world) = game.snapshot.atlas.worlds.iter().find(|world| world.path == game.snapshot.path) {
            for (path, position) in &world.positions {
                let Some(id) = game.find(path) else { continue };
                rooms[id.0] = game[id].part.as_ref().map(|part| part.level.map.screen_bounds().moved(*position));
            }
            return Self { rooms, paths, is_world: true };
        }
        if let Some(previous) = previous.filter(|previous| !previous.is_world && previous.paths == paths) {
            return previous.clone();
        }
        let order = walk_order(game);
        for (id, place) in order.iter().zip(seat(&ties(game, &order))) {
            rooms[id.0] = Some(Rect::at(place.as_dvec2() * PITCH, PICTURE));
        }
        Self { rooms, paths, is_world: false }
    }

    /// Where a map's picture lies: as large as fits its room.
    pub fn place_of(&self, game: &Game, id: MapId) -> Option<Rect> {
        let room = self.rooms[id.0]?;
        let Some(part) = &game[id].part else { return Some(room) };
        let own = part.level.map.screen_bounds().size().max(DVec2::ONE);
        // A very long level would be a hair, and hard to point at.
        let size = (own * (room.size() / own).min_element()).max(room.size() / 50.0);
        Some(Rect::at(room.centre() - size / 2.0, size))
    }

    pub fn room_of(&self, id: MapId) -> Option<Rect> {
        self.rooms[id.0]
    }

    /// The topmost map at a point.
    pub fn map_at(&self, point: DVec2) -> Option<MapId> {
        self.rooms.iter().rposition(|room| room.is_some_and(|room| room.contains(point))).map(MapId)
    }

    pub fn bounds(&self) -> Rect {
        let rooms = self.rooms.iter().flatten().copied().reduce(Rect::union).unwrap_or_default();
        if self.is_world { rooms } else { rooms.grown((PITCH - PICTURE).max_element() * 0.6) }
    }

    /// How wide a name under a map's room may be.
    pub fn name_width(&self, room: Rect) -> f64 {
        if self.is_world { room.size().x } else { PITCH.x }
    }
}

/// From the first map through the doors, then each other group of maps, then those with no door at all.
fn walk_order(game: &Game) -> Vec<MapId> {
    let ways_in = game.ways_in();
    let joined = |id: MapId| game.onward_from(id).chain(ways_in[id.0].iter().copied());
    let is_shown = |id: &MapId| game[*id].level().is_some() || game[*id].part.is_none();
    let mut seen = vec![false; game.maps.len()];
    let seeds = game.first.map(|first| first.map).into_iter().chain(game.ids());
    let mut groups: Vec<_> = seeds.map(|seed| flood(&mut seen, [seed], joined)).collect();
    groups.sort_by_key(|group| group.len() == 1);
    groups.into_iter().flatten().filter(is_shown).collect()
}

/// For each map of `order`, the others that it should lie near.
fn ties(game: &Game, order: &[MapId]) -> Vec<Vec<Tie>> {
    let mut ranks = vec![None; game.maps.len()];
    for (rank, id) in order.iter().enumerate() {
        ranks[id.0] = Some(rank);
    }
    let mut ties = vec![Vec::<Tie>::new(); order.len()];
    for (rank, id) in order.iter().enumerate() {
        let by_door = game.doors_of(*id).iter().filter_map(|door| Some((door.target()?, heading(game, door))));
        let by_edge =
            game[*id].neighbours.iter().map(|neighbour| (neighbour.map, neighbour.offset.normalize_or_zero()));
        for (other, heading) in by_door.chain(by_edge) {
            let Some(other) = ranks[other.0].filter(|other| *other != rank) else { continue };
            if ties[rank].iter().all(|tie| tie.other != other) {
                ties[rank].push(Tie { other, heading });
                ties[other].push(Tie { other: rank, heading: -heading });
            }
        }
    }
    ties
}

/// The way that a door at the edge of a map leads; zero for any other.
fn heading(game: &Game, door: &Door) -> Vec2 {
    let Some(level) = game[door.from].level() else { return Vec2::ZERO };
    let actor = &level.actors[door.actor];
    let whole = level.terrain.bounds;
    let from_centre = (actor.bounds_at(actor.position).centre() - whole.centre()) / whole.size;
    if actor.ends_level() {
        return Vec2::ZERO;
    }
    Vec2::select(from_centre.abs().cmpgt(Vec2::splat(0.5 - NEAR_AN_EDGE)), from_centre.signum(), Vec2::ZERO)
}

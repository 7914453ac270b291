//! Listing what in a map becomes an actor: each object, then the cells, edges and points that need one.

use std::sync::Arc;

use glam::{IVec2, Vec2};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Aabb, Actor, ActorOrigin, Cell, Terrain};
use crate::map::Object;
use crate::rules::{Detail, Edge, Meaning, Sort, Subject};

/// The most actors that painted or empty cells make.
pub const MOST_CELL_ACTORS: usize = 100_000;
/// Empty cells are looked for among no more than these.
const MOST_CELLS_SEARCHED: u64 = 1 << 22;
/// How far into the world the thing along an edge reaches, in px.
const EDGE_DEPTH: f32 = 2.0;

pub(super) struct Entry<'a> {
    /// Its actor's.
    pub index: usize,
    pub origin: ActorOrigin,
    pub meaning: Meaning<'a>,
    /// Where it is, for what is no object.
    pub area: Aabb,
    pub active: bool,
}

pub(super) struct Roster<'a> {
    /// In order. Objects whose actors are kept have none.
    pub entries: Vec<Entry<'a>>,
    /// How many actors there are, kept ones included.
    pub count: usize,
    /// Some cells that need an actor have none.
    pub is_cut_short: bool,
}

impl<'a> Roster<'a> {
    pub fn new(terrain: &'a Terrain, kept: &[Option<Arc<Actor>>]) -> Self {
        let map = &*terrain.tiles.map;
        let of_object = |(index, object): (usize, &'a Object)| {
            let is_shown = object.visible && map.layers[object.layer].total.visible;
            Entry {
                index,
                origin: ActorOrigin::Object(index),
                meaning: terrain.tiles.book.meaning(Subject::object(map, object)),
                area: Aabb::default(),
                active: is_shown || terrain.tiles.rules.engine.hidden_layers && !object.is_tile(),
            }
        };
        let wanted: Vec<_> =
            map.objects.iter().enumerate().filter(|(index, _)| !matches!(kept.get(*index), Some(Some(_)))).collect();
        let entries = wanted.into_par_iter().with_min_len(2048).map(of_object).collect();
        let mut roster = Self { entries, count: map.objects.len(), is_cut_short: false };
        if !map.shows_tileset {
            roster.add_painted_cells(terrain);
            roster.add_empty_cells(terrain);
            roster.add_placed(terrain);
        }
        roster
    }

    /// The first thing that the latest rule for spawns matches.
    pub fn spawn(&self) -> Option<usize> {
        let ranked = self.entries.iter().filter(|entry| entry.active);
        let ranked = ranked.filter_map(|entry| Some((entry.meaning.spawn_rule?.0, entry.index)));
        ranked.min_by_key(|(rank, index)| (std::cmp::Reverse(*rank), *index)).map(|(_, index)| index)
    }

    pub fn entry(&self, actor: usize) -> Option<&Entry<'a>> {
        Some(&self.entries[self.entries.binary_search_by_key(&actor, |entry| entry.index).ok()?])
    }

    fn add(&mut self, origin: ActorOrigin, meaning: Meaning<'a>, area: Aabb) {
        self.entries.push(Entry { index: self.count, origin, meaning, area, active: true });
        self.count += 1;
    }

    fn has_room(&mut self, terrain: &Terrain) -> bool {
        self.is_cut_short |= self.count >= terrain.tiles.map.objects.len() + MOST_CELL_ACTORS;
        !self.is_cut_short
    }

    fn add_painted_cells(&mut self, terrain: &'a Terrain) {
        let tiles = &terrain.tiles;
        for sheet in terrain.sheets.iter().filter(|sheet| sheet.legend.kinds.is(Cell::ACTOR)) {
            let mut meanings = FxHashMap::default();
            for (cell, gid) in sheet.cells.filled().filter(|(_, gid)| sheet.meaning(*gid).is(Cell::ACTOR)) {
                if !self.has_room(terrain) {
                    return;
                }
                let meaning = meanings.entry(gid.id()).or_insert_with(|| tiles.meaning_of(Some(sheet.layer), gid));
                let area = tiles.space.cell_area(cell).moved(sheet.offset);
                self.add(ActorOrigin::Cell { layer: sheet.layer, cell }, meaning.clone(), area);
            }
        }
    }

    fn add_empty_cells(&mut self, terrain: &'a Terrain) {
        let (tiles, map) = (&terrain.tiles, &*terrain.tiles.map);
        let meaning = tiles.book.meaning(Subject::blank(map, Sort::EmptyCell, None));
        if meaning.kinds().is_empty() {
            return;
        }
        let bounds = map.cell_bounds();
        if bounds.area() > MOST_CELLS_SEARCHED {
            self.is_cut_short = true;
            return;
        }
        for y in bounds.min.y..bounds.max.y {
            let is_empty = |x: &i32| map.tile_layers().all(|(_, _, cells)| cells.get(IVec2::new(*x, y)).is_empty());
            let columns: Vec<_> = (bounds.min.x..bounds.max.x).filter(is_empty).collect();
            for run in columns.chunk_by(|left, right| left + 1 == *right) {
                if !self.has_room(terrain) {
                    return;
                }
                let mut area = tiles.space.cell_area(IVec2::new(run[0], y));
                area.size.x *= run.len() as f32;
                self.add(ActorOrigin::EmptyCells, meaning.clone(), area);
            }
        }
    }

    fn add_placed(&mut self, terrain: &'a Terrain) {
        let tiles = &terrain.tiles;
        for meaning in tiles.book.placed(&tiles.map) {
            let size = meaning.pair(Detail::Size).map_or(tiles.space.tile, Vec2::abs);
            let cell = meaning.pair(Detail::AtCell).map(|cell| tiles.space.cell_area(cell.floor().as_ivec2()));
            if let Some(feet) = meaning.pair(Detail::At).or(cell.map(Aabb::feet)) {
                self.add(ActorOrigin::Point, meaning, Aabb::standing_at(feet, size));
            } else if let Some(edge) = meaning.word(Detail::Edge) {
                self.add(ActorOrigin::Edge(edge), meaning, strip_along(terrain.bounds, edge));
            }
        }
    }
}

fn strip_along(world: Aabb, edge: Edge) -> Aabb {
    let size = match edge {
        Edge::Left | Edge::Right => world.size.with_x(EDGE_DEPTH),
        Edge::Top | Edge::Bottom => world.size.with_y(EDGE_DEPTH),
    };
    match edge {
        Edge::Left | Edge::Top => Aabb { min: world.min, size },
        Edge::Right | Edge::Bottom => Aabb { min: world.max() - size, size },
    }
}

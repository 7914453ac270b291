//! What a search finds in some maps. A tile counts once for each cell that holds it.

use std::sync::Arc;

use rayon::prelude::*;

use crate::app::Subject;
use crate::app::panels::uses::{gids_in, nth_cell, painted_on};
use crate::app::selection::{LayerKey, Selection};
use crate::inspect::{Found, Search};
use crate::map::{Gid, Map};
use crate::rules::Matcher;

pub struct Row {
    pub map: Arc<Map>,
    pub found: Found,
    /// The layers that a tile is painted on, with how often.
    painted: Vec<(usize, usize)>,
    /// How many matches the rows before it hold.
    pub before: usize,
}

#[derive(Default)]
pub struct Results {
    pub rows: Vec<Row>,
    pub total: usize,
    /// How many maps hold any.
    pub maps: usize,
}

impl Results {
    /// A gid, an id or a cell is one of `home`, the map that was open when it was typed.
    pub fn of(search: &Search, home: &Map, maps: &[Arc<Map>]) -> Self {
        let mut results = Self::default();
        for rows in maps.par_iter().map(|map| rows_in(map, search, home)).collect::<Vec<_>>() {
            results.maps += usize::from(!rows.is_empty());
            for row in rows {
                let before = results.total;
                results.total += row.cells().max(1);
                results.rows.push(Row { before, ..row });
            }
        }
        results
    }

    pub fn row_of(&self, nth: usize) -> usize {
        self.rows.partition_point(|row| row.before <= nth).saturating_sub(1)
    }

    pub fn nth(&self, nth: usize) -> Option<Selection> {
        let row = self.rows.get(self.row_of(nth))?;
        let map = &*row.map;
        let subject = match row.found {
            Found::Cell(cell) => Subject::Cell { layer: None, cell },
            Found::Object(index) => Subject::Object(map.objects[index].id),
            Found::Tile(gid) => nth_cell(map, gid, &row.painted, nth - row.before).unwrap_or(Subject::Tile(gid)),
            Found::Layer(index) => Subject::Layer(LayerKey::of(map, index)),
        };
        Some(Selection { map: map.path().clone(), subject })
    }
}

fn rows_in(map: &Arc<Map>, search: &Search, home: &Map) -> Vec<Row> {
    let is_home = map.path() == home.path();
    let found = match search {
        Search::Number { gid, .. } if !is_home => {
            let gids = gid.and_then(|gid| home.tile(Gid(gid))).map_or_default(|tile| gids_in(map, tile));
            gids.into_iter().flat_map(|gid| Search::Number { gid: Some(gid.id()), object: None }.run(map)).collect()
        }
        Search::Cell(_) if !is_home => Vec::new(),
        _ => search.run(map),
    };
    // A selector may take a tile on one layer and not on another.
    let selected =
        if let Search::Selector(selector) = search { Some(selector.find(map, Matcher::AnyCase)) } else { None };
    let is_selected = |gid: Gid, layer: usize| {
        selected
            .as_ref()
            .is_none_or(|all| all.painted.iter().any(|(on, used)| *on == layer && used.gid.id() == gid.id()))
    };
    let mut rows = Vec::new();
    for found in found {
        let mut painted = Vec::new();
        if let Found::Tile(gid) = found {
            painted = painted_on(map, gid);
            painted.retain(|(layer, _)| is_selected(gid, *layer));
            if painted.is_empty() && !is_home {
                continue;
            }
        }
        rows.push(Row { map: map.clone(), found, painted, before: 0 });
    }
    rows
}

impl Row {
    pub fn cells(&self) -> usize {
        self.painted.iter().map(|(_, count)| count).sum()
    }

    /// Its name, and its kind.
    pub fn describe(&self) -> (String, &'static str) {
        let map = &*self.map;
        match self.found {
            Found::Cell(cell) => (format!("{}, {}", cell.x, cell.y), "cell"),
            Found::Object(index) => (map.objects[index].title(), "object"),
            Found::Tile(gid) => {
                let tileset = map.tile(gid).map_or("", |tile| &tile.tileset.name);
                let times = if self.cells() > 0 { format!("{} × ", self.cells()) } else { String::new() };
                (format!("{times}gid {} of {tileset}", gid.id()), "tile")
            }
            Found::Layer(index) => (map.layers[index].name.clone(), "layer"),
        }
    }
}

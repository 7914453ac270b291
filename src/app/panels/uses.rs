//! Where maps use a tileset's tiles: their cells first, layer by layer, and then their objects.

use std::sync::Arc;

use rayon::prelude::*;

use crate::app::Subject;
use crate::app::selection::{LayerKey, Selection};
use crate::map::{Gid, GidTable, Map, TileRef, Tileset, TilesetUse};

/// Maps that each embed a copy of a tileset still mean the same tiles, if they cut the same image the same way.
fn is_same(a: &Tileset, b: &Tileset) -> bool {
    let cut = |tileset: &Tileset| (tileset.tile_size, tileset.margin, tileset.spacing);
    match [a, b].map(|tileset| tileset.sheet.as_ref().and_then(|sheet| sheet.path.as_ref())) {
        [Some(ours), Some(theirs)] => ours == theirs && cut(a) == cut(b),
        _ => a.source.path == b.source.path && a.at == b.at,
    }
}

/// The gids that a tile has in any map. There are several if that lists its tileset twice.
pub fn gids_in(map: &Map, tile: TileRef) -> Vec<Gid> {
    let sets = map.tilesets.iter().enumerate().filter(|(_, set)| is_same(&set.tileset, tile.tileset));
    let gids = sets.map(|(index, set)| (index, Gid(set.first_gid.saturating_add(tile.id))));
    gids.filter(|(index, gid)| map.tileset_index(*gid) == Some(*index)).map(|(_, gid)| gid).collect()
}

/// By the gids that `set` gives its tiles.
pub fn count_uses(maps: &[Arc<Map>], set: &TilesetUse) -> GidTable<usize> {
    let uses_in = |map: &Arc<Map>| {
        let is_this: Vec<_> = map.tilesets.iter().map(|other| is_same(&other.tileset, &set.tileset)).collect();
        if !is_this.contains(&true) {
            return Vec::new();
        }
        let painted = map.tile_layers().flat_map(|(_, _, cells)| cells.usage()).map(|used| (used.gid, used.count));
        let all = painted.chain(map.objects.iter().map(|object| (object.gid, 1)));
        let own = all.filter(|(gid, _)| map.tileset_index(*gid).is_some_and(|index| is_this[index]));
        own.filter_map(|(gid, count)| Some((Gid(set.first_gid.saturating_add(map.tile(gid)?.id)), count))).collect()
    };
    let mut uses = GidTable::default();
    for (gid, count) in maps.par_iter().flat_map_iter(uses_in).collect::<Vec<_>>() {
        uses.set(gid, uses.get(gid) + count);
    }
    uses
}

/// Each layer that a tile is painted on, with how often.
pub fn painted_on(map: &Map, gid: Gid) -> Vec<(usize, usize)> {
    let counts = map.tile_layers().map(|(layer, _, cells)| {
        (layer, cells.usage().iter().filter(|used| used.gid.id() == gid.id()).map(|used| used.count).sum())
    });
    counts.filter(|(_, count)| *count > 0).collect()
}

pub fn nth_cell(map: &Map, gid: Gid, painted: &[(usize, usize)], mut nth: usize) -> Option<Subject> {
    for &(layer, count) in painted {
        if nth < count {
            let (cell, _) = map.layers[layer].cells()?.filled().filter(|(_, found)| found.id() == gid.id()).nth(nth)?;
            return Some(Subject::Cell { layer: Some(LayerKey::of(map, layer)), cell });
        }
        nth -= count;
    }
    None
}

pub fn nth_use(maps: &[Arc<Map>], tile: TileRef, mut nth: usize) -> Option<Selection> {
    for map in maps {
        for gid in gids_in(map, tile) {
            let painted = painted_on(map, gid);
            let cells: usize = painted.iter().map(|(_, count)| count).sum();
            let objects: Vec<_> = map.objects.iter().filter(|object| object.gid.id() == gid.id()).collect();
            if nth < cells + objects.len() {
                let subject =
                    nth_cell(map, gid, &painted, nth).unwrap_or_else(|| Subject::Object(objects[nth - cells].id));
                return Some(Selection { map: map.path().clone(), subject });
            }
            nth -= cells + objects.len();
        }
    }
    None
}

//! Where a map uses each tile: its cells first, layer by layer, and then its objects.

use crate::app::Subject;
use crate::app::selection::LayerKey;
use crate::map::{Gid, GidTable, Map};

pub fn count_uses(map: &Map) -> GidTable<usize> {
    let mut uses = GidTable::default();
    for (_, _, cells) in map.tile_layers() {
        for used in cells.usage() {
            uses.set(used.gid, uses.get(used.gid) + used.count);
        }
    }
    for object in map.objects.iter().filter(|object| object.is_tile()) {
        uses.set(object.gid, uses.get(object.gid) + 1);
    }
    uses
}

pub fn nth_use(map: &Map, gid: Gid, mut nth: usize) -> Option<Subject> {
    for (index, _, cells) in map.tile_layers() {
        let here: usize = cells.usage().iter().filter(|used| used.gid.id() == gid.id()).map(|used| used.count).sum();
        if nth < here {
            let (cell, _) = cells.filled().filter(|(_, found)| found.id() == gid.id()).nth(nth)?;
            return Some(Subject::Cell { layer: Some(LayerKey::of(map, index)), cell });
        }
        nth -= here;
    }
    let object = map.objects.iter().filter(|object| object.gid.id() == gid.id()).nth(nth)?;
    Some(Subject::Object(object.id))
}

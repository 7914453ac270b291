//! The few boxes that show where a save changed the picture.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Change, Changed, Comparison, Spot, merge_areas};
use crate::map::Rect;
use crate::snapshot::Snapshot;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ChangedArea {
    pub part: usize,
    /// The layer in whose screen space `area` is; None for the map's own.
    pub layer: Option<usize>,
    pub area: Rect,
}

pub fn outlines(before: &Snapshot, after: &Snapshot) -> Vec<ChangedArea> {
    let known: FxHashMap<_, _> = before.parts.iter().map(|part| (part.level.map.path(), &part.level.map)).collect();
    let mut outlines = Vec::new();
    for (part, new) in after.parts.iter().map(|part| &part.level.map).enumerate() {
        let Some(old) = known.get(new.path()).filter(|old| !Arc::ptr_eq(old, new)) else { continue };
        let comparison = Comparison::new(old, new);
        let mut by_layer: BTreeMap<Option<usize>, Vec<Rect>> = BTreeMap::new();
        for Spot { layer, area } in comparison.changes.iter().filter_map(Change::spot) {
            by_layer.entry(layer).or_default().push(area);
        }
        if comparison.changes.iter().any(bears_on_whole_map) {
            by_layer.entry(None).or_default().push(new.screen_bounds());
        }
        for (layer, areas) in by_layer {
            outlines.extend(merge_areas(areas, 0.0).into_iter().map(|area| ChangedArea { part, layer, area }));
        }
    }
    outlines
}

/// Listing a tileset changes nothing by itself: the cells that use it tell where to look.
fn bears_on_whole_map(change: &Change) -> bool {
    match &change.subject {
        Changed::Tileset { index, .. } => index.transpose().is_some(),
        _ => change.spot().is_none(),
    }
}

//! Where one snapshot's picture differs from the last one's.

use std::sync::Arc;

use glam::IVec2;
use rustc_hash::FxHashMap;

use crate::map::{Cells, Content, IRect, ImageRef, Map, Object, Rect};
use crate::snapshot::Snapshot;

/// More boxes than this on one layer become one.
const MOST_BOXES: usize = 48;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Change {
    pub part: usize,
    /// The layer in whose screen space `area` is; None for the map's own.
    pub layer: Option<usize>,
    pub area: Rect,
}

pub fn between(before: &Snapshot, after: &Snapshot) -> Vec<Change> {
    let known: FxHashMap<_, _> = before.parts.iter().map(|part| (part.level.map.path(), &part.level.map)).collect();
    let mut changes = Vec::new();
    for (part, new) in after.parts.iter().map(|part| &part.level.map).enumerate() {
        let Some(old) = known.get(new.path()).filter(|old| !Arc::ptr_eq(old, new)) else { continue };
        let old_objects: FxHashMap<_, _> = old.objects.iter().map(|object| (object.id, object)).collect();
        for (layer, now) in new.layers.iter().enumerate() {
            let then =
                old.layers.iter().find(|then| if now.id == 0 { then.name == now.name } else { then.id == now.id });
            let boxes = match (then.map(|then| (&then.content, then.own == now.own)), &now.content) {
                (Some((Content::Tiles { cells: then, .. }, true)), Content::Tiles { cells: now, .. }) => {
                    changed_cells(then, now).into_iter().map(|cells| new.grid.screen_bounds(cells)).collect()
                }
                (Some((Content::Objects { range, .. }, true)), Content::Objects { .. }) => {
                    changed_objects(&old.objects[range.clone()], &old_objects, new, layer)
                }
                (Some((Content::Image { image: then, .. }, true)), Content::Image { image: now, .. })
                    if same_image(then, now) =>
                {
                    Vec::new()
                }
                (Some((Content::Group, _)), _) => Vec::new(),
                _ => vec![new.screen_bounds()],
            };
            changes.extend(merged(boxes).into_iter().map(|area| Change { part, layer: Some(layer), area }));
        }
        let same_tiles = |(then, now): (&crate::map::TilesetUse, &crate::map::TilesetUse)| {
            Arc::ptr_eq(&then.tileset, &now.tileset)
                || now.tileset.embedded && same_image(&then.tileset.sheet, &now.tileset.sheet)
        };
        if !old.tilesets.iter().zip(&new.tilesets).all(same_tiles) || old.layers.len() > new.layers.len() {
            changes.push(Change { part, layer: None, area: new.screen_bounds() });
        }
    }
    changes
}

fn same_image(then: &Option<ImageRef>, now: &Option<ImageRef>) -> bool {
    let pixels = |image: &Option<ImageRef>| {
        image.as_ref().filter(|image| image.path.is_some()).and_then(|image| image.image.as_ref().map(Arc::as_ptr))
    };
    pixels(then) == pixels(now)
}

/// A box round the changes in each neighbourhood.
fn changed_cells(then: &Arc<Cells>, now: &Arc<Cells>) -> Vec<IRect> {
    let mut boxes: FxHashMap<IVec2, IRect> = FxHashMap::default();
    let mut compare = |ours: &Cells, theirs: &Cells| {
        for (start, run) in ours.runs().filter(|(start, run)| theirs.run_at(*start, run.len()) != Some(run)) {
            let cells = (0..run.len() as i32).map(|x| start + IVec2::X * x);
            let mut differing = cells
                .zip(run)
                .filter(|(cell, gid)| theirs.get(*cell).0 != **gid)
                .map(|(cell, _)| IRect::at(cell, IVec2::ONE));
            if boxes.len() > 16 * MOST_BOXES {
                // So much has changed that only the row's two ends can matter.
                let ends = differing.next().map(|first| (first, differing.next_back().unwrap_or(first)));
                ends.into_iter().for_each(|(first, last)| {
                    _ = boxes
                        .entry(IVec2::MAX)
                        .and_modify(|all| *all = all.union(first).union(last))
                        .or_insert(first.union(last))
                });
            } else {
                differing.for_each(|cell| {
                    _ = boxes.entry(cell.min >> 3).and_modify(|near| *near = near.union(cell)).or_insert(cell)
                });
            }
        }
    };
    if !Arc::ptr_eq(then, now) {
        compare(now, then);
        if then.bounds() != now.bounds() || then.blocks().is_some() {
            compare(then, now);
        }
    }
    boxes.into_values().collect()
}

fn changed_objects(then: &[Object], old_objects: &FxHashMap<u32, &Object>, new: &Map, layer: usize) -> Vec<Rect> {
    let now = &new.objects[new.layers[layer].objects()];
    let same = |a: &Object, b: &Object| {
        (a.bounds, a.gid, a.rotation, a.visible, &a.name, &a.class, &a.shape, &a.properties)
            == (b.bounds, b.gid, b.rotation, b.visible, &b.name, &b.class, &b.shape, &b.properties)
    };
    let edited = now.iter().filter(|object| old_objects.get(&object.id).is_none_or(|old| !same(old, object)));
    let ids: rustc_hash::FxHashSet<_> = now.iter().map(|object| object.id).collect();
    edited.chain(then.iter().filter(|object| !ids.contains(&object.id))).map(|object| object.bounds).collect()
}

/// Joins the boxes that touch.
fn merged(boxes: Vec<Rect>) -> Vec<Rect> {
    let mut apart: Vec<Rect> = Vec::new();
    for mut area in boxes.iter().copied() {
        while let Some(index) = apart.iter().position(|other| other.meets(area)) {
            area = area.union(apart.swap_remove(index));
        }
        apart.push(area);
        if apart.len() > MOST_BOXES {
            return boxes.into_iter().reduce(Rect::union).into_iter().collect();
        }
    }
    apart
}

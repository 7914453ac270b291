//! The cells in which two tile layers differ.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Arc;

use glam::IVec2;

use super::cell_set::{CellSet, Patch, Strip, pieces};
use super::edit::Edits;
use super::numbering::Numbering;
use super::{Both, Change, ChangeKind, Changed, Datum, Field, Side, Spot, Versions};
use crate::map::{BLOCK, Cells, Gid, IRect, Map, Orientation};

/// A larger patch is counted, but its tiles are not named.
const MOST_CELLS_NAMED: u64 = 4096;
const MOST_TILES_NAMED: usize = 3;

/// The differing cells of a layer that both maps have, in the new map's cells.
#[derive(Debug)]
pub struct LayerCells {
    pub layer: Both<usize>,
    pub cells: CellSet,
}

/// Two tile layers, the old one moved by `shift`.
#[derive(Clone, Copy)]
pub(super) struct Overlap<'a> {
    pub layers: Both<&'a Arc<Cells>>,
    pub shift: IVec2,
    pub numbering: &'a Numbering,
}

impl Overlap<'_> {
    pub fn differing(self) -> CellSet {
        let mut strips = Vec::new();
        _ = self.visit(|strip| {
            strips.push(strip);
            ControlFlow::Continue(())
        });
        CellSet::new(strips)
    }

    /// How many cells differ; None as soon as that is more than `most`.
    pub fn count_up_to(self, most: u64) -> Option<u64> {
        let mut count = 0;
        let flow = self.visit(|strip| {
            count += strip.count();
            if count > most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        flow.is_continue().then_some(count)
    }

    fn visit(self, mut visit: impl FnMut(Strip) -> ControlFlow<()>) -> ControlFlow<()> {
        let Both { old, new } = self.layers;
        let gids_agree = self.numbering.gids_agree;
        if gids_agree && self.shift == IVec2::ZERO && Arc::ptr_eq(old, new) {
            return ControlFlow::Continue(());
        }
        let mut gathered = Vec::new();
        for (start, new_run) in new.runs() {
            let old_run = row(old, start - self.shift, new_run.len(), &mut gathered);
            if gids_agree && old_run == new_run {
                continue;
            }
            for ((start, new_gids), old_gids) in pieces(start, new_run).zip(old_run.chunks(Strip::LENGTH)) {
                self.compare(start, old_gids, new_gids).map_or(ControlFlow::Continue(()), &mut visit)?;
            }
        }
        // What is left are the old tiles that lie where the new layer stores nothing.
        for (start, old_run) in old.runs() {
            let start = start + self.shift;
            if stored_row(new, start, old_run.len()).is_some() {
                continue;
            }
            for (start, gids) in pieces(start, old_run) {
                if stored_row(new, start, gids.len()).is_some() {
                    continue;
                }
                let is_lost = |(&gid, x)| !Gid(gid).is_empty() && new.run_at(start + IVec2::X * x, 1).is_none();
                Strip::of(start, gids.iter().zip(0i32..).map(is_lost)).map_or(ControlFlow::Continue(()), &mut visit)?;
            }
        }
        ControlFlow::Continue(())
    }

    #[inline]
    fn compare(self, start: IVec2, old: &[u32], new: &[u32]) -> Option<Strip> {
        let numbering = self.numbering;
        let pairs = old.iter().zip(new).map(|(&old, &new)| (Gid(old), Gid(new)));
        if !numbering.gids_agree {
            let differs = |(old, new)| numbering.tile(Side::Old, old) != numbering.tile(Side::New, new);
            return Strip::of(start, pairs.map(differs));
        }
        if old == new {
            return None;
        }
        // An empty cell may carry flip bits.
        Strip::of(start, pairs.map(|(old, new)| (old != new) & !Gid(old.0 | new.0).is_empty()))
    }
}

/// Cells going rightwards from one, if the layer stores them in one piece.
fn stored_row(cells: &Cells, start: IVec2, length: usize) -> Option<&[u32]> {
    let last = start + IVec2::X * (length as i32 - 1);
    let spans_blocks = cells.blocks().is_some() && start.x.div_euclid(BLOCK) != last.x.div_euclid(BLOCK);
    if spans_blocks || !cells.bounds().contains(last) {
        return None;
    }
    cells.run_at(start, length)
}

/// Cells going rightwards from one. Those outside the layer are empty.
fn row<'a>(cells: &'a Cells, start: IVec2, length: usize, gathered: &'a mut Vec<u32>) -> &'a [u32] {
    if let Some(stored) = stored_row(cells, start, length) {
        return stored;
    }
    gathered.clear();
    gathered.resize(length, 0);
    let inside = IRect::at(start, IVec2::new(length as i32, 1)).intersection(cells.bounds());
    if !inside.is_empty() {
        let part = &mut gathered[(inside.min.x - start.x) as usize..][..inside.size().x as usize];
        match stored_row(cells, inside.min, part.len()) {
            Some(stored) => part.copy_from_slice(stored),
            None => part.iter_mut().zip(inside.points()).for_each(|(gid, cell)| *gid = cells.get(cell).0),
        }
    }
    gathered
}

/// A tile as a designer would name it: `terrain 12 (horizontal)`.
pub(super) fn tile_name(map: &Map, gid: Gid) -> Option<String> {
    if gid.is_empty() {
        return None;
    }
    let name = match map.tile(gid) {
        Some(tile) => format!("{} {}", tile.tileset.name, tile.id),
        None => format!("gid {}", gid.id()),
    };
    let flips = gid.flip_names(map.grid.orientation == Orientation::Hexagonal);
    Some(if flips.is_empty() { name } else { format!("{name} ({})", flips.join(", ")) })
}

fn tile_names(map: &Map, gids: &BTreeSet<Gid>) -> Datum {
    let names: Vec<_> = gids.iter().take(MOST_TILES_NAMED).filter_map(|&gid| tile_name(map, gid)).collect();
    match gids.len() - names.len() {
        _ if names.is_empty() => Datum::Nothing,
        0 => Datum::Words(names.join(", ")),
        more => Datum::Words(format!("{} and {more} more", names.join(", "))),
    }
}

impl LayerCells {
    /// A change for each patch.
    pub(super) fn changes<'a>(&'a self, versions: &'a Versions) -> impl Iterator<Item = Change> {
        self.cells.patches().iter().map(|patch| self.change(versions, *patch))
    }

    fn change(&self, versions: &Versions, Patch { area, count }: Patch) -> Change {
        let map = versions.maps.new;
        let subject = Changed::Cells { layer: map.layers[self.layer.new].name.clone(), count, area: area.xywh() };
        let mut change = Change::new(ChangeKind::Changed, subject);
        change.spots.new = Some(Spot { layer: Some(self.layer.new), area: map.grid.screen_bounds(area) });
        if count > MOST_CELLS_NAMED {
            return change;
        }
        let tiles = Both::from_fn(|side| self.tiles_in(versions, side, area));
        if tiles.old.is_empty() {
            change.kind = ChangeKind::Added;
        } else if tiles.new.is_empty() {
            change.kind = ChangeKind::Removed;
        }
        let mut edits = Edits::default();
        edits.push(Field::Tile, Both::from_fn(|side| tile_names(versions.maps[side], &tiles[side])));
        change.edits = edits.0;
        change
    }

    fn tiles_in(&self, versions: &Versions, side: Side, area: IRect) -> BTreeSet<Gid> {
        let Some(layer) = versions.maps[side].layers[self.layer[side]].cells() else { return BTreeSet::new() };
        let gids = self.cells.within(area).map(|cell| layer.get(cell - versions.cell_shift(side)));
        gids.filter(|gid| !gid.is_empty()).collect()
    }
}

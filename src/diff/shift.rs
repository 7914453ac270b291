//! How far a resize moved a map's contents: the shift that leaves the fewest differing cells.
//!
//! Rare rows of tiles, and objects, vote for the likely shifts, which are then counted exactly.
//! On a small map every other shift is counted too.

use std::cmp::Reverse;
use std::sync::Arc;

use glam::{DVec2, IVec2};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::cells::Overlap;
use super::numbering::Numbering;
use super::pairing::Pairing;
use super::{Both, Side};
use crate::map::{Cells, Gid, Grid, IRect, Map, Orientation};

/// How many cells may be compared for shifts that nothing voted for.
const SPARE_WORK: u64 = 1 << 24;
const MOST_VOTED_TRIED: usize = 6;
const MOST_LANDMARKS: usize = 2048;
/// A row of tiles that occurs more often than this marks no place.
const MOST_REPEATS: usize = 3;
/// The lengths of the rows that serve as landmarks: a long one for plain maps, a short one for much edited ones.
const LANDMARK_LENGTHS: [u32; 2] = [32, 4];

type Votes = FxHashMap<IVec2, u32>;

/// The lowest is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    cells: u64,
    objects_kept: Reverse<u32>,
    distance: i64,
}

/// How far Tiled moves objects when it moves cells.
pub(super) fn in_pixels(grid: &Grid, shift: IVec2) -> DVec2 {
    match grid.orientation {
        Orientation::Isometric => shift.as_dvec2() * f64::from(grid.tile.y),
        Orientation::Staggered | Orientation::Hexagonal => grid.foot(shift) - grid.foot(IVec2::ZERO),
        Orientation::Orthogonal | Orientation::Oblique => shift.as_dvec2() * grid.tile.as_dvec2(),
    }
}

pub(super) fn was_resized(maps: Both<&Map>) -> bool {
    if maps.old.infinite && maps.new.infinite {
        return false;
    }
    maps.old.cell_bounds() != maps.new.cell_bounds()
}

pub(super) fn find(maps: Both<&Map>, layers: &[Both<&Arc<Cells>>], numbering: &Numbering) -> IVec2 {
    let object_votes = object_votes(maps);
    let mut tried = FxHashSet::default();
    let mut best = IVec2::ZERO;
    let mut lowest = Cost { cells: u64::MAX, objects_kept: Reverse(0), distance: 0 };
    let likely = leaders(&tile_votes(layers, numbering)).chain(leaders(&object_votes));
    for shift in likely.chain(unvoted(maps, layers)).filter(|&shift| tried.insert(shift)) {
        let add_layer = |so_far: u64, &layers| {
            Some(so_far + Overlap { layers, shift, numbering }.count_up_to(lowest.cells - so_far)?)
        };
        let Some(cells) = layers.iter().try_fold(0, add_layer) else { continue };
        let objects_kept = Reverse(object_votes.get(&shift).copied().unwrap_or(0));
        let cost = Cost { cells, objects_kept, distance: shift.as_i64vec2().abs().element_sum() };
        if cost < lowest {
            lowest = cost;
            best = shift;
        }
    }
    best
}

fn leaders(votes: &Votes) -> impl Iterator<Item = IVec2> + use<> {
    let mut shifts: Vec<IVec2> = votes.keys().copied().collect();
    shifts.sort_unstable_by_key(|shift| (Reverse(votes[shift]), shift.to_array()));
    shifts.into_iter().take(MOST_VOTED_TRIED)
}

/// No shift, those that keep a corner in place, and as many others as can be afforded.
fn unvoted(maps: Both<&Map>, layers: &[Both<&Arc<Cells>>]) -> impl Iterator<Item = IVec2> + use<> {
    let Both { old, new } = maps.map(Map::cell_bounds);
    let near = new.min - old.min;
    let far = new.max - old.max;
    let corners = [IVec2::ZERO, near, far, IVec2::new(near.x, far.y), IVec2::new(far.x, near.y)];

    let work_each: u64 = layers.iter().map(|pair| pair.old.bounds().area() + pair.new.bounds().area() + 64).sum();
    let overlapping = IRect { min: new.min - old.max + 1, max: new.max - old.min };
    let nested = IRect { min: near.min(far), max: near.max(far) + 1 };
    let is_affordable = |shifts: &IRect| shifts.area().saturating_mul(work_each.max(64)) <= SPARE_WORK;
    let others = [nested, overlapping].into_iter().filter(is_affordable).collect::<Vec<_>>();
    corners.into_iter().chain(others.into_iter().flat_map(IRect::points))
}

/// The objects that can be told from all others vote for how far they moved, if that is whole cells.
fn object_votes(maps: Both<&Map>) -> Votes {
    let has_ids = |map: &Map| map.objects.iter().all(|object| !object.id_is_made_up);
    let by_id = has_ids(maps.old) && has_ids(maps.new);
    let pairing = Pairing::by_id(maps.map(|map| map.objects.len()), |side, index| {
        let object = &maps[side].objects[index];
        Some((by_id.then_some(object.id), &object.name, &object.class))
    });
    let grid = &maps.new.grid;
    let cell = (in_pixels(grid, IVec2::splat(2)) / 2.0).max(DVec2::ONE);
    let mut votes = Votes::default();
    for pair in pairing.pairs() {
        let moved = maps.new.objects[pair.new].position - maps.old.objects[pair.old].position;
        let shift = (moved / cell).round().as_ivec2();
        if moved.abs().max_element() < 1e7 && in_pixels(grid, shift).abs_diff_eq(moved, 0.01) {
            *votes.entry(shift).or_default() += 1;
        }
    }
    votes
}

fn tile_votes(layers: &[Both<&Arc<Cells>>], numbering: &Numbering) -> Votes {
    let searches = layers.par_iter().flat_map(|pair| LANDMARK_LENGTHS.map(|length| (pair, length)));
    let found = searches.map(|(pair, length)| Both::from_fn(|side| landmarks(pair[side], side, numbering, length)));
    let mut votes = Votes::default();
    for landmarks in found.collect::<Vec<_>>() {
        for (hash, old_places) in &landmarks.old {
            let Some(new_places) = landmarks.new.get(hash) else { continue };
            for shift in old_places.iter().flat_map(|old| new_places.iter().map(move |new| new - old)) {
                *votes.entry(shift).or_default() += 1;
            }
        }
    }
    votes
}

type Landmarks = FxHashMap<u64, SmallVec<IVec2, { MOST_REPEATS + 1 }>>;

/// Where the rare rows of some length end. They are thinned out by their hash, so both sides keep the same ones.
fn landmarks(cells: &Cells, side: Side, numbering: &Numbering, length: u32) -> Landmarks {
    const SCRAMBLE: u64 = 0x9e37_79b9_7f4a_7c15;
    let mut found = Landmarks::default();
    let mut highest_kept = u64::MAX;
    for (start, run) in cells.runs() {
        let mut rolling: u64 = 0;
        for (&gid, x) in run.iter().zip(0..) {
            let tile = numbering.tile(side, Gid(gid)).wrapping_mul(SCRAMBLE).rotate_left(32);
            // A tile is shifted out of the hash after `length` steps.
            let next = (rolling << (u64::BITS / length)).wrapping_add(tile);
            let hash = next.wrapping_mul(SCRAMBLE);
            if std::mem::replace(&mut rolling, next) == next || hash > highest_kept {
                continue;
            }
            let places = found.entry(hash).or_default();
            if places.len() <= MOST_REPEATS {
                places.push(start + IVec2::X * x);
            }
            if found.len() > MOST_LANDMARKS {
                highest_kept /= 2;
                found.retain(|&hash, _| hash <= highest_kept);
            }
        }
    }
    found.retain(|_, places| places.len() <= MOST_REPEATS);
    found
}

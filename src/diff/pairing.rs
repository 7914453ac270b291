//! Which old thing is which new thing. Things are known by their index.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Both, Side};

/// In a group with more possible pairs than this, the order of the file decides rather than distance.
const MOST_PAIRS_MEASURED: usize = 1 << 14;

type Group = Both<SmallVec<usize, 2>>;

#[derive(Debug)]
pub(super) struct Pairing {
    partners: Both<Vec<Option<usize>>>,
    /// It has an id that nothing else has. Two such things are the same only if their ids are.
    firm: Both<Vec<bool>>,
}

impl Pairing {
    /// With nothing paired yet.
    pub fn new(counts: Both<usize>) -> Self {
        Self { partners: counts.map(|count| vec![None; count]), firm: counts.map(|count| vec![false; count]) }
    }

    /// Pairs the things whose id neither side repeats.
    pub fn by_id<K: Ord>(counts: Both<usize>, id: impl Fn(Side, usize) -> Option<K>) -> Self {
        let mut holders = Vec::with_capacity(counts.old + counts.new);
        for side in Side::BOTH {
            holders.extend((0..counts[side]).filter_map(|index| Some((id(side, index)?, side, index as u32))));
        }
        // Ids mostly rise through a file, so this is little more than a merge. It keeps the old side first.
        holders.sort_by(|a, b| a.0.cmp(&b.0));
        let mut pairing = Self::new(counts);
        for namesakes in holders.chunk_by(|a, b| a.0 == b.0) {
            match *namesakes {
                [(_, side, index)] => pairing.firm[side][index as usize] = true,
                [(_, Side::Old, old), (_, Side::New, new)] => {
                    let pair = Both { old: old as usize, new: new as usize };
                    pairing.join_if_free(pair);
                    pairing.firm.old[pair.old] = true;
                    pairing.firm.new[pair.new] = true;
                }
                _ => {}
            }
        }
        pairing
    }

    pub fn partner(&self, side: Side, index: usize) -> Option<usize> {
        self.partners[side][index]
    }

    /// In the new side's order.
    pub fn pairs(&self) -> impl Iterator<Item = Both<usize>> {
        self.partners.new.iter().enumerate().filter_map(|(new, old)| Some(Both { old: (*old)?, new }))
    }

    pub fn unpaired(&self, side: Side) -> impl Iterator<Item = usize> {
        (0..self.partners[side].len()).filter(move |&index| self.partners[side][index].is_none())
    }

    /// Pairs what is left and has equal keys, first with first.
    pub fn pair_in_order<K: Hash + Eq>(&mut self, key: impl Fn(Side, usize) -> Option<K>) {
        self.pair_groups(key, Self::join_in_order);
    }

    /// Pairs what is left and has equal keys, the nearest first.
    pub fn pair_nearest<K: Hash + Eq>(
        &mut self,
        key: impl Fn(Side, usize) -> Option<K>,
        distance: impl Fn(Both<usize>) -> f64,
    ) {
        self.pair_groups(key, |pairing, group| {
            if group.old.len() * group.new.len() > MOST_PAIRS_MEASURED {
                return pairing.join_in_order(group);
            }
            let pairs = group.old.iter().flat_map(|&old| group.new.iter().map(move |&new| Both { old, new }));
            let mut measured: Vec<_> = pairs.map(|pair| (distance(pair), pair)).collect();
            measured.sort_by(|a, b| a.0.total_cmp(&b.0));
            for (_, pair) in measured {
                pairing.join_if_free(pair);
            }
        });
    }

    fn pair_groups<K: Hash + Eq>(&mut self, key: impl Fn(Side, usize) -> Option<K>, join: impl Fn(&mut Self, &Group)) {
        // Loose old things may pair with anything; firm ones only with loose new things.
        for old_is_firm in [false, true] {
            let free: Both<Vec<usize>> = Both {
                old: self.unpaired(Side::Old).filter(|&index| self.firm.old[index] == old_is_firm).collect(),
                new: self.unpaired(Side::New).filter(|&index| !(old_is_firm && self.firm.new[index])).collect(),
            };
            if free.old.is_empty() || free.new.is_empty() {
                continue;
            }
            let mut groups: FxHashMap<K, Group> = FxHashMap::default();
            for side in Side::BOTH {
                for &index in &free[side] {
                    if let Some(key) = key(side, index) {
                        groups.entry(key).or_default()[side].push(index);
                    }
                }
            }
            for group in groups.values() {
                join(self, group);
            }
        }
    }

    fn join_in_order(&mut self, group: &Group) {
        for (&old, &new) in group.old.iter().zip(&group.new) {
            self.join_if_free(Both { old, new });
        }
    }

    fn join_if_free(&mut self, pair: Both<usize>) {
        if self.partners.old[pair.old].is_none() && self.partners.new[pair.new].is_none() {
            self.partners.old[pair.old] = Some(pair.new);
            self.partners.new[pair.new] = Some(pair.old);
        }
    }
}

/// Of pairs in the new side's order, the fewest whose moving explains that order.
pub(super) fn reordered(pairs: &[Both<usize>]) -> Vec<Both<usize>> {
    // The longest rising run of old indices stayed put. `ends[n]` ends the best run of n + 1.
    let mut ends: Vec<usize> = Vec::new();
    let mut previous = Vec::with_capacity(pairs.len());
    for (at, pair) in pairs.iter().enumerate() {
        let length = ends.partition_point(|&end| pairs[end].old < pair.old);
        previous.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) => *end = at,
            None => ends.push(at),
        }
    }
    let mut stayed = vec![false; pairs.len()];
    for at in std::iter::successors(ends.last().copied(), |&at| previous[at]) {
        stayed[at] = true;
    }
    (0..pairs.len()).filter(|&at| !stayed[at]).map(|at| pairs[at]).collect()
}

//! Which old thing is which new thing. Things are known by their index.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Both, Side};

/// In a group with more possible pairs than this, the order of the file decides rather than distance.
const MOST_PAIRS_MEASURED: usize = 1 << 14;

type Group = Both<SmallVec<[usize; 2]>>;

#[derive(Debug)]
pub(super) struct Pairing {
    partners: Both<Vec<Option<usize>>>,
    /// It has an id that nothing else has. Two such things are the same only if their ids are.
    firm: Both<Vec<bool>>,
}

/// The things of one side that have some id.
#[derive(Clone, Copy, Default)]
struct Holders {
    count: u32,
    last: u32,
}

impl Pairing {
    /// With nothing paired yet.
    pub fn new(counts: Both<usize>) -> Self {
        Self { partners: counts.map(|count| vec![None; count]), firm: counts.map(|count| vec![false; count]) }
    }

    /// Pairs the things whose id neither side repeats.
    pub fn by_id<K: Hash + Eq>(counts: Both<usize>, id: impl Fn(Side, usize) -> Option<K>) -> Self {
        let mut holders: FxHashMap<K, Both<Holders>> = FxHashMap::default();
        holders.reserve(counts.new);
        for side in Side::BOTH {
            for index in 0..counts[side] {
                let Some(id) = id(side, index) else { continue };
                let holder = &mut holders.entry(id).or_default()[side];
                holder.count += 1;
                holder.last = index as u32;
            }
        }
        let mut pairing = Self::new(counts);
        for holders in holders.into_values().filter(|holders| holders.old.count <= 1 && holders.new.count <= 1) {
            let indices = holders.map(|holder| (holder.count == 1).then_some(holder.last as usize));
            for side in Side::BOTH {
                let Some(index) = indices[side] else { continue };
                pairing.firm[side][index] = true;
                pairing.partners[side][index] = indices[side.other()];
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

//! Whether a state is new, and keeping it if it is.

use smallvec::SmallVec;

use super::{AfterAHit, Explorer, Novelty, Purpose, Stage};
use crate::play::reach::lattice::{Grain, mix};
use crate::play::reach::node::{Node, NodeId, Tightness};

type NoveltyKeys = SmallVec<(Novelty, u64), 8>;

impl Explorer<'_> {
    /// By which a state's place is new or not, outside a tube.
    #[inline]
    pub(super) fn grain_of(&self, node: &Node) -> Grain {
        let is_rough = self.after_a_hit == AfterAHit::Rough && node.probe.player.invincible_secs > 0.0;
        if is_rough { Grain::Rough } else { Grain::Coarse }
    }

    #[inline]
    fn keys_of(&self, node: &Node) -> NoveltyKeys {
        let (level, lattice, probe) = (self.level, self.lattice, &node.probe);
        let surroundings = lattice.surroundings(level, self.timetable, probe);
        let mut keys = NoveltyKeys::new();
        let grain = self.grain_of(node);
        keys.push((Novelty::Place, lattice.bucket(level, probe, grain).wrapping_add(surroundings)));
        let add_timings = |keys: &mut NoveltyKeys, grain: Grain, novelty: Novelty| {
            let phases = lattice.phases(level, self.timetable, probe, grain);
            if !phases.is_empty() {
                let bucket = lattice.bucket(level, probe, grain);
                keys.extend(phases.into_iter().map(|phase| (novelty, mix((bucket, phase)))));
            }
        };
        add_timings(&mut keys, Grain::Rough, if node.is_hurt { Novelty::HurtTiming } else { Novelty::Timing });
        if let Some(tube) = &self.tube
            && grain != Grain::Rough
            && tube.holds(probe.player.feet(level))
        {
            keys.push((Novelty::FinePlace, lattice.bucket(level, probe, tube.grain).wrapping_add(surroundings)));
            if tube.is_timed {
                add_timings(&mut keys, tube.grain, Novelty::FineTiming);
            }
        }
        keys
    }

    /// The first way in which a state is new. With `claims`, it is not new in any of them again.
    #[inline]
    pub(super) fn novelty_of(&mut self, node: &Node, claims: bool) -> Option<Novelty> {
        let rank = node.rank(self.level);
        let mut first: Option<Novelty> = None;
        for (novelty, key) in self.keys_of(node) {
            // Telling an easy jump from one that cannot be missed is not worth trying every timing again.
            let rank =
                if novelty == Novelty::Timing && node.tightness == Tightness::Forgiving { rank + 1 } else { rank };
            if self.seen.get(&key).is_none_or(|best| *best < rank) {
                first = Some(first.map_or(novelty, |first| first.min(novelty)));
                if claims {
                    self.seen.insert(key, rank);
                }
            }
        }
        first
    }

    /// Keeps a state if it is new, and returns its number.
    pub(super) fn offer(&mut self, node: &Node) -> Option<NodeId> {
        let is_measured = node.lands && matches!(self.purpose, Purpose::Routes { tries: 1.. });
        let novelty = self.novelty_of(node, !is_measured);
        if !is_measured {
            self.note(node, novelty.is_some());
        }
        let novelty = novelty?;
        let id = self.keep(node.clone(), novelty);
        self.enqueue(id, novelty, if is_measured { Stage::Landed } else { Stage::Admitted });
        if let Purpose::Escape(spots) = self.purpose
            && node.probe.is_on_foot()
            && spots.contains(&self.lattice.spot(self.level, self.timetable, &node.probe))
        {
            self.escapes.push(id);
        }
        Some(id)
    }

    #[inline]
    pub(super) fn keep(&mut self, node: Node, novelty: Novelty) -> NodeId {
        self.nodes.push(node);
        self.novelties.push(novelty);
        self.nodes.len() as NodeId - 1
    }

    #[inline]
    pub(super) fn note(&mut self, node: &Node, is_new: bool) {
        self.coverage.note(self.level, node);
        if is_new && node.probe.is_on_foot() {
            let best = self.seen.entry(self.lattice.place(self.level, &node.probe)).or_insert(0);
            *best = node.rank(self.level).max(*best);
        }
    }
}

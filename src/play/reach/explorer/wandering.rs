//! Random play from known states. It merges none, so it can find what fell between two buckets.

use xxhash_rust::xxh3::xxh3_64;

use super::{Explorer, Novelty};
use crate::play::Keys;
use crate::play::reach::node::{Node, NodeId, Tightness};

/// About two jumps.
const WANDER_TICKS: u32 = 120;
const LONGEST_HOLD_TICKS: usize = 24;

impl Explorer<'_> {
    /// Plays on at random from one of the first `among` states. Ground that is new is queued, as any other is.
    pub fn wander(&mut self, among: usize, allows_hits: bool) {
        let mut from = self.chance(among) as NodeId;
        let until = self.nodes[from as usize].probe.tick + WANDER_TICKS;
        while self.nodes[from as usize].probe.tick < until && (allows_hits || !self.nodes[from as usize].is_hurt) {
            let options: Vec<_> = self.nodes[from as usize].probe.player.options(self.level).into_iter().collect();
            let keys = options[self.chance(options.len())];
            let Some(node) = self.hold_a_while(from, keys) else { return };
            if node.probe.is_on_foot() && self.novelty_of(&node, false) == Some(Novelty::Place) {
                self.offer(&node);
                return;
            }
            self.coverage.note(self.level, &node);
            from = self.keep(node, Novelty::FineTiming);
        }
    }

    /// It stops early at a landing or a hit, since a route is read by those. None if the way ends.
    fn hold_a_while(&mut self, from: NodeId, keys: Keys) -> Option<Node> {
        let mut node = self.child_of(from, keys);
        // Its jumps are not measured, so it must never pass for an easier way.
        node.tightness = Tightness::Forbidden;
        for _ in 0..=self.chance(LONGEST_HOLD_TICKS) {
            if self.tick(&mut node)? || node.lands {
                break;
            }
        }
        Some(node)
    }

    /// A number below `count`. The same search always draws the same ones.
    fn chance(&mut self, count: usize) -> usize {
        self.draws += 1;
        (xxh3_64(&self.draws.to_le_bytes()) % count as u64) as usize
    }
}

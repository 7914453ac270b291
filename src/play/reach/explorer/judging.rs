//! Measuring the jumps that lead somewhere new, so that the easy ways are the ones that are kept.

use std::cmp::Reverse;

use super::{Entry, Explorer, Novelty, Purpose, Stage};
use crate::play::reach::node::{Node, Tightness, ancestry, holds, last_leg};
use crate::play::timing::{Flight, Jump};

/// How many jumps between the same two places are measured. Any more are taken for hard ones.
const TRIES_PER_WAY: u32 = 3;
const TRIES_IN_A_TUBE: u32 = 24;
/// What a jump costs that lands where the player has been as easily already.
const PUT_OFF_COST: u32 = 240;

/// The best way found to an item or an exit.
pub struct Arrival {
    pub node: Node,
    tries: u32,
}

impl Explorer<'_> {
    pub(super) fn arrive(&mut self, node: &Node, target: usize) {
        let most_tries = match self.purpose {
            Purpose::Routes { tries } => tries,
            Purpose::Scouting if !node.is_hurt => 0,
            Purpose::Scouting | Purpose::Escape(_) => return,
        };
        let merit = |node: &Node| {
            (node.is_hurt, Reverse(node.probe.player.health * i32::from(node.is_hurt)), node.tightness, node.cost)
        };
        let is_exit = self.level.actors[target].parts.leads.is_some();
        let best = self.arrivals.get(&target);
        let is_news = best.is_none_or(|best| best.node.is_hurt && !node.is_hurt);
        let tries = if is_news { 0 } else { best.map_or(0, |best| best.tries) };
        let is_tired = node.in_flight && tries >= most_tries * if is_exit { 8 } else { 1 };
        if !is_news && (is_tired || best.is_some_and(|best| merit(&best.node) <= merit(node))) {
            return;
        }
        let mut node = node.clone();
        if node.in_flight && most_tries > 0 {
            node.tightness = node.tightness.max(self.tightness_of(&node, Some(target)));
        }
        self.exit_news += u32::from(is_news && is_exit);
        let best = self.arrivals.entry(target).or_insert_with(|| Arrival { node: node.clone(), tries });
        best.tries = tries + 1;
        if merit(&node) < merit(&best.node) {
            best.node = node;
        }
    }

    /// The ends of the best ways to those exits that still take a tight jump.
    pub fn tight_exits(&self) -> impl Iterator<Item = &Node> {
        let exits = self.arrivals.iter().filter(|(actor, _)| self.level.actors[**actor].parts.leads.is_some());
        exits.map(|(_, arrival)| &arrival.node).filter(|node| node.tightness >= Tightness::Tight)
    }

    /// The jumps of the flight that ends in a node. No window is counted further than `enough`.
    pub fn jumps_of(&self, last: &Node, target: Option<usize>, enough: u32) -> Vec<Jump> {
        let leg = last_leg(&self.nodes, last, enough.min(90));
        let from = &self.nodes[leg[leg.len() - 1].parent as usize];
        let holds = holds(&self.nodes, leg.into_iter());
        let keys: Vec<_> =
            holds.into_iter().flat_map(|(keys, ticks)| std::iter::repeat_n(keys, ticks as usize)).collect();
        Flight::new(self.level, self.timetable, from.probe.clone(), &keys, target).jumps(enough).collect()
    }

    fn tightness_of(&self, last: &Node, target: Option<usize>) -> Tightness {
        let jumps = self.jumps_of(last, target, Tightness::enough(self.level));
        jumps.iter().map(|jump| Tightness::of(self.level, jump.window)).max().unwrap_or(Tightness::CannotBeMissed)
    }

    /// A landing's turn has come. If its jump turns out tight, it goes to the back of the queue once more.
    pub(super) fn admit_landing(&mut self, entry: Entry, queue: Novelty) -> Option<Novelty> {
        let mut node = self.nodes[entry.node as usize].clone();
        let novelty = self.novelty_of(&node, false)?;
        let best = self.seen.get(&self.lattice.place(self.level, &node.probe));
        let is_known_ground = best.is_some_and(|best| *best >= node.rank(self.level));
        let stage = match entry.stage {
            // Most of these turn out to be nothing new once the walk has had its turn, and are never measured.
            Stage::Landed if is_known_ground => {
                node.cost += PUT_OFF_COST;
                Some(Stage::PutOff)
            }
            Stage::PutOff if novelty != Novelty::Place => None,
            Stage::Landed | Stage::PutOff => {
                let tightness = self.tightness_of_landing(&node);
                node.tightness = node.tightness.max(tightness);
                node.cost += tightness.cost();
                (tightness > Tightness::CannotBeMissed).then_some(Stage::Measured)
            }
            Stage::Measured | Stage::Admitted => None,
        };
        if let Some(stage) = stage {
            self.nodes[entry.node as usize] = node;
            self.enqueue(entry.node, queue.max(novelty), stage);
            return None;
        }
        self.note(&node, true);
        self.novelty_of(&node, true)
    }

    fn tightness_of_landing(&mut self, node: &Node) -> Tightness {
        let take_off = ancestry(&self.nodes, node).skip(1).find(|earlier| earlier.probe.is_on_foot()).unwrap_or(node);
        let way = (self.lattice.place(self.level, &take_off.probe), self.lattice.place(self.level, &node.probe));
        let tries = self.measured.entry(way).or_default();
        *tries += 1;
        let most = if self.tube.is_some() { TRIES_IN_A_TUBE } else { TRIES_PER_WAY };
        if *tries > most { Tightness::Forbidden } else { self.tightness_of(node, None) }
    }
}

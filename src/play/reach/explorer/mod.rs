//! A best-first flood of the states that the real tick leads to.
//!
//! A state is kept if it is new, or better than the one before, in any of a few ways: by its coarse bucket, by
//! that bucket together with where one moving body is, or, within a tube, by the same at a finer grain.

mod holding;
mod judging;
mod novelty;
mod wandering;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::IVec2;
use rustc_hash::{FxHashMap, FxHashSet};

use self::judging::Arrival;
use super::coverage::Coverage;
use super::lattice::{Grain, Lattice, Spot};
use super::near_miss::Tube;
use super::node::{Node, NodeId};
use crate::level::Level;
use crate::play::probe::Probe;
use crate::play::timetable::Timetable;

/// Why a state was kept. Each has a queue, and the earlier are emptied first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Novelty {
    Place,
    FinePlace,
    Timing,
    FineTiming,
    /// The same as `Timing`, for a player who has been hit.
    HurtTiming,
}

/// Lower goes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    priority: u32,
    node: NodeId,
    stage: Stage,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    /// It has claimed its buckets.
    Admitted,
    /// A landing whose jump is yet to be measured. It claims nothing until no easier way is left.
    Landed,
    /// The same, on ground that is known already.
    PutOff,
    Measured,
}

/// What becomes of the states of a player who has been hit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AfterAHit {
    Usual,
    /// They stay in their queues.
    Waits,
    /// Those that are still invincible are told apart only roughly. They are most of all states, and once every target
    /// has an unhurt route they can add only shading and traps.
    Rough,
}

/// What the explorer is for.
pub enum Purpose<'a> {
    /// Routes to everything. Each target's jumps are measured so many times at the most; 0 measures none at all.
    Routes { tries: u32 },
    /// Any unhurt route, however clumsy. The states of the least visited patch go first, so it crosses a level at once.
    Scouting,
    /// Any way to finish, to be hurt or to die, or to one of these spots.
    Escape(&'a FxHashSet<Spot>),
}

pub struct Explorer<'a> {
    pub level: &'a Level,
    pub lattice: &'a Lattice,
    pub timetable: &'a mut Timetable,
    purpose: Purpose<'a>,
    pub nodes: Vec<Node>,
    /// Why each node was kept.
    pub novelties: Vec<Novelty>,
    queues: [BinaryHeap<Reverse<Entry>>; 5],
    /// The best rank with which each key was met.
    seen: FxHashMap<u64, u32>,
    /// How many jumps were measured, by the places that they leave and reach.
    measured: FxHashMap<(u64, u64), u32>,
    /// While scouting, how many states were kept in each patch.
    pub patches: FxHashMap<u64, u32>,
    pub after_a_hit: AfterAHit,
    pub tube: Option<Tube>,
    pub coverage: Coverage,
    pub arrivals: FxHashMap<usize, Arrival>,
    /// Grows whenever an exit gets a first route, or a first unhurt one.
    pub exit_news: u32,
    /// Springs, switches, teleporters and lifts that were used.
    pub used: FxHashSet<usize>,
    /// Nodes from which the player finished, was hurt or died.
    pub escapes: Vec<NodeId>,
    /// Some state was dropped because the timetable had no room for its tick.
    pub ran_out_of_time: bool,
    pub ticks: u64,
    /// How many random numbers were drawn.
    draws: u64,
}

impl<'a> Explorer<'a> {
    pub fn new(
        level: &'a Level,
        lattice: &'a Lattice,
        timetable: &'a mut Timetable,
        purpose: Purpose<'a>,
        from: Probe,
    ) -> Self {
        let mut explorer = Self {
            level,
            lattice,
            timetable,
            purpose,
            nodes: vec![Node::root(from)],
            novelties: vec![Novelty::Place],
            queues: Default::default(),
            seen: FxHashMap::default(),
            measured: FxHashMap::default(),
            patches: FxHashMap::default(),
            after_a_hit: AfterAHit::Usual,
            tube: None,
            coverage: Coverage::new(level),
            arrivals: FxHashMap::default(),
            exit_news: 0,
            used: FxHashSet::default(),
            escapes: Vec::new(),
            ran_out_of_time: false,
            ticks: 0,
            draws: 0,
        };
        explorer.coverage.note(level, &explorer.nodes[0]);
        explorer.enqueue(0, Novelty::Place, Stage::Admitted);
        explorer
    }

    pub fn has_escaped(&self) -> bool {
        matches!(self.purpose, Purpose::Escape(_)) && !self.escapes.is_empty()
    }

    /// Expands one state, from the first of these queues that has any. Returns whether there was one.
    pub fn advance(&mut self, queues: &[Novelty]) -> bool {
        let next = queues.iter().find_map(|&novelty| Some((novelty, self.take_from(novelty)?)));
        let Some((mut novelty, entry)) = next else { return false };
        if entry.stage != Stage::Admitted {
            let Some(admitted) = self.admit_landing(entry, novelty) else { return true };
            novelty = admitted;
        }
        let is_fine = matches!(novelty, Novelty::FinePlace | Novelty::FineTiming);
        let is_timed = matches!(novelty, Novelty::Timing | Novelty::HurtTiming);
        let mut grain = if is_timed { Grain::Rough } else { self.grain_of(&self.nodes[entry.node as usize]) };
        if let Some(tube) = self.tube.as_mut()
            && is_fine
        {
            grain = tube.grain;
            tube.states_left = tube.states_left.saturating_sub(1);
        }
        for keys in self.nodes[entry.node as usize].probe.player.options(self.level) {
            self.hold(entry.node, keys, grain);
        }
        if self.tube.as_ref().is_some_and(|tube| tube.states_left == 0) {
            self.abandon_tube();
        }
        true
    }

    fn take_from(&mut self, novelty: Novelty) -> Option<Entry> {
        let queue = &mut self.queues[novelty as usize];
        // The hurt come last in a queue.
        if self.after_a_hit == AfterAHit::Waits && self.nodes[queue.peek()?.0.node as usize].is_hurt {
            return None;
        }
        Some(queue.pop()?.0)
    }

    /// Searches on within a tube, from states that were already expanded.
    pub fn revisit(&mut self, tube: Tube, seeds: impl Iterator<Item = NodeId>) {
        self.tube = Some(tube);
        self.measured.clear();
        seeds.for_each(|node| self.enqueue(node, Novelty::FinePlace, Stage::Admitted));
    }

    /// Drops the states that only the tube told apart, and the tube.
    fn abandon_tube(&mut self) {
        self.tube = None;
        self.queues[Novelty::FinePlace as usize].clear();
        self.queues[Novelty::FineTiming as usize].clear();
    }

    fn enqueue(&mut self, id: NodeId, novelty: Novelty, stage: Stage) {
        let node = &self.nodes[id as usize];
        let priority = match self.purpose {
            Purpose::Scouting if node.is_hurt => return,
            Purpose::Scouting => {
                let states = self.patches.entry(Lattice::patch(self.level, &node.probe)).or_default();
                *states += 1;
                *states
            }
            Purpose::Routes { .. } | Purpose::Escape(_) => node.hardness(),
        };
        self.queues[novelty as usize].push(Reverse(Entry { priority, node: id, stage }));
    }

    /// The squares, of some side, that the player's feet pass through between a node and its parent.
    pub fn trace(&self, node: &Node, mut square_of: impl FnMut(glam::Vec2) -> IVec2) -> Vec<IVec2> {
        let mut probe = self.nodes[node.parent as usize].probe.clone();
        let mut squares = vec![square_of(probe.player.feet(self.level))];
        while probe.tick < node.probe.tick {
            probe.step(self.level, self.timetable, node.keys);
            squares.push(square_of(probe.player.feet(self.level)));
        }
        squares.dedup();
        squares
    }
}

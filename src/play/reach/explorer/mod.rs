//! A best-first flood of the states that the real tick leads to.
//!
//! A state is kept if it is new, or better than the one before, in any of a few ways: by its coarse bucket, by
//! that bucket together with where one moving body is, or, within a tube, by the same at a finer grain.

mod judging;
mod wandering;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::IVec2;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use self::judging::Arrival;
use super::coverage::Coverage;
use super::lattice::{Grain, Lattice, Spot, mix};
use super::near_miss::Tube;
use super::node::{Node, NodeId, Tightness};
use crate::level::Level;
use crate::play::probe::{Happenings, Probe};
use crate::play::timetable::Timetable;
use crate::play::{Action, Event, Keys};

/// The longest that keys are held, unless the player is waiting for something.
const HOLD_TICKS: u32 = 240;
const KNOWN_IN_A_ROW: u32 = 4;
/// How often a player who is going nowhere looks at what moves nearby.
const LOOK_EVERY: u32 = 4;
/// What a route pays for a change of keys, and for a jump, in ticks.
const CHANGE_COST: u32 = 6;
const JUMP_COST: u32 = 45;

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

type NoveltyKeys = SmallVec<(Novelty, u64), 8>;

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

    /// By which a state's place is new or not, outside a tube.
    #[inline]
    fn grain_of(&self, node: &Node) -> Grain {
        let is_rough = self.after_a_hit == AfterAHit::Rough && node.probe.player.invincible_secs > 0.0;
        if is_rough { Grain::Rough } else { Grain::Coarse }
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

    /// Holds some keys until the state leaves its bucket.
    ///
    /// A jump is followed to its landing even through known air: the longest jump differs from a slightly
    /// shorter one only at its end, and a well-timed one from a badly timed one only where it meets the enemy.
    fn hold(&mut self, from: NodeId, keys: Keys, grain: Grain) {
        let level = self.level;
        let mut node = self.child_of(from, keys);
        let follows_through = (keys - node.probe.player.held).intersects(Keys::BUTTONS);
        let mut bucket = self.lattice.bucket(level, &node.probe, grain);
        // A press in the air can be made from so many states that each is followed only while it finds new ones.
        let mut known_left = if node.probe.is_on_foot() { u32::MAX } else { KNOWN_IN_A_ROW };
        let mut phases = None;
        let mut patience = None;
        for ticks in 1.. {
            let before = (node.probe.player.body, node.probe.player.action, node.probe.player.memory);
            let Some(is_eventful) = self.tick(&mut node) else { return };
            let now = self.lattice.bucket(level, &node.probe, grain);
            let player = &node.probe.player;
            if now != bucket || is_eventful || node.lands {
                let is_thrown = player.action == Action::Hurt;
                let goes_on = if is_thrown { !node.is_hit } else { follows_through && node.in_flight };
                bucket = now;
                let admitted = self.offer(&node);
                if admitted.is_none() && !is_eventful && self.is_setting_off(from, &node, grain) {
                    continue;
                }
                known_left = if admitted.is_some() { known_left.max(KNOWN_IN_A_ROW) } else { known_left - 1 };
                if !goes_on || known_left == 0 {
                    return;
                }
                node.parent = admitted.unwrap_or(node.parent);
                continue;
            }
            if before.0.velocity.y < 0.0 && player.body.velocity.y >= 0.0 {
                self.coverage.note(level, &node);
            }
            let is_still = before == (player.body, player.action, player.memory) && ticks > 1;
            if is_still && (!keys.is_empty() || ticks > *patience.get_or_insert_with(|| self.patience(&node.probe))) {
                return;
            }
            if !is_still && ticks > HOLD_TICKS {
                break;
            }
            if ticks % LOOK_EVERY == 0 && !node.in_flight {
                let seen_now = self.lattice.phases(level, self.timetable, &node.probe, grain);
                let at_first = phases.get_or_insert_with(|| {
                    self.lattice.phases(level, self.timetable, &self.nodes[from as usize].probe, grain)
                });
                if seen_now != *at_first && !seen_now.is_empty() {
                    if self.offer(&node).is_some() || !self.is_setting_off(from, &node, grain) {
                        return;
                    }
                    *at_first = seen_now;
                }
            }
        }
        self.offer(&node);
    }

    /// Whether a walk has yet to leave the place where it began. Until then no known bucket ends it, since the state
    /// that claimed the bucket may only lead back to this one's, and then neither would ever get up to speed.
    #[inline]
    fn is_setting_off(&self, from: NodeId, node: &Node, grain: Grain) -> bool {
        let began = &self.nodes[from as usize].probe;
        // A state that is new only by its timing has a twin that does this.
        grain != Grain::Rough
            && node.probe.is_on_foot()
            && !node.lands
            && node.keys.intersects(Keys::SIDEWAYS)
            && node.probe.player.body.velocity.x != 0.0
            && node.probe.tick < began.tick + HOLD_TICKS
            && self.lattice.column(began, grain) == self.lattice.column(&node.probe, grain)
    }

    /// A state that is about to hold some keys.
    #[inline]
    fn child_of(&self, from: NodeId, keys: Keys) -> Node {
        let mut node = Node { parent: from, keys, lands: false, is_hit: false, ..self.nodes[from as usize].clone() };
        node.cost += if keys == node.probe.player.held { 0 } else { CHANGE_COST };
        node
    }

    /// For how many ticks it is worth standing still: until a block has crumbled, or all nearby has come round.
    fn patience(&self, probe: &Probe) -> u32 {
        let crumbles_at = probe.player.changes.worn().iter().filter_map(|wear| wear.gone_at).max().unwrap_or(0);
        let round = self.timetable.longest_round(self.level, self.lattice.within_range(self.level, probe), probe.tick);
        round.max(2 * crumbles_at.saturating_sub(probe.tick))
    }

    /// Plays a tick of the node's keys. None if its way ends; otherwise whether something lasting happened.
    #[inline]
    fn tick(&mut self, node: &mut Node) -> Option<bool> {
        self.timetable.prepare(self.level, node.probe.tick + 1);
        if !self.timetable.knows(node.probe.tick + 1) {
            self.ran_out_of_time = true;
            return None;
        }
        self.ticks += 1;
        node.cost += 1;
        let happenings = node.probe.step(self.level, self.timetable, node.keys);
        let player = &node.probe.player;
        if !node.in_flight && (player.action == Action::Dash || happenings.events.contains(&Event::Jumped)) {
            node.in_flight = true;
            node.cost += JUMP_COST;
        }
        if let Some(floor) = player.body.contacts.floor {
            self.used.insert(floor.actor as usize);
        }
        let is_quiet = happenings.outcome.is_none() && matches!(happenings.events[..], [] | [Event::Jumped]);
        let is_eventful = if is_quiet { false } else { self.take_in(node, &happenings)? };
        if node.in_flight && node.probe.is_on_foot() {
            node.in_flight = false;
            node.lands = true;
        }
        Some(is_eventful)
    }

    fn take_in(&mut self, node: &mut Node, happenings: &Happenings) -> Option<bool> {
        node.is_hit = happenings.events.contains(&Event::Hurt);
        node.is_hurt |= node.is_hit;
        if (node.is_hit || happenings.is_fatal() || happenings.outcome.is_some())
            && self.escapes.last() != Some(&node.parent)
        {
            self.escapes.push(node.parent);
        }
        if happenings.is_fatal() {
            return None;
        }
        for target in happenings.reached() {
            self.arrive(node, target);
        }
        let mut is_lasting = false;
        for event in &happenings.events {
            match *event {
                Event::Bounced(actor) | Event::Switched(actor) | Event::Teleported(actor) => {
                    self.used.insert(actor);
                    is_lasting = true;
                }
                // Forgetting a coin keeps the state small, and changes nothing that comes after.
                Event::Collected(actor) if is_mere_score(self.level, actor) => {
                    node.probe.player.changes.forget(actor as u32)
                }
                Event::Jumped | Event::Checkpoint(_) => {}
                _ => is_lasting = true,
            }
        }
        if happenings.outcome.is_some() {
            self.coverage.note(self.level, node);
            return None;
        }
        Some(is_lasting)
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
    fn novelty_of(&mut self, node: &Node, claims: bool) -> Option<Novelty> {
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
    fn offer(&mut self, node: &Node) -> Option<NodeId> {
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
    fn keep(&mut self, node: Node, novelty: Novelty) -> NodeId {
        self.nodes.push(node);
        self.novelties.push(novelty);
        self.nodes.len() as NodeId - 1
    }

    #[inline]
    fn note(&mut self, node: &Node, is_new: bool) {
        self.coverage.note(self.level, node);
        if is_new && node.probe.is_on_foot() {
            let best = self.seen.entry(self.lattice.place(self.level, &node.probe)).or_insert(0);
            *best = node.rank(self.level).max(*best);
        }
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

fn is_mere_score(level: &Level, actor: usize) -> bool {
    level.actors[actor].parts.pickup.is_some_and(|pickup| pickup.heals == 0 && pickup.key.is_none())
}

//! A state that the search has reached, how good the way there was, and the ways back from it.

use crate::level::Level;
use crate::play::Keys;
use crate::play::probe::Probe;

pub type NodeId = u32;

/// How tight a route's tightest jump is. The search takes the easy ones first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tightness {
    CannotBeMissed,
    Forgiving,
    Tight,
    VeryTight,
    FramePerfect,
    /// Tighter than the rules allow, or not worth measuring.
    Forbidden,
}

#[derive(Debug, Clone)]
pub struct Node {
    pub probe: Probe,
    /// The root's is itself.
    pub parent: NodeId,
    /// Held from the parent for the ticks between the two.
    pub keys: Keys,
    /// Ticks, and more for whatever makes a route harder to follow.
    pub cost: u32,
    pub tightness: Tightness,
    pub is_hurt: bool,
    /// The player has jumped or dashed, and has not landed yet.
    pub in_flight: bool,
    /// Its last tick ended such a flight.
    pub lands: bool,
    /// Its last tick was a hit.
    pub is_hit: bool,
}

impl Tightness {
    /// A window of this many ticks is as good as any wider.
    pub fn enough(level: &Level) -> u32 {
        (level.numbers.least_window_ticks as u32).max(12)
    }

    pub fn of(level: &Level, window: Option<u32>) -> Self {
        match window {
            None => Self::CannotBeMissed,
            Some(ticks) if ticks < level.numbers.least_window_ticks as u32 => Self::Forbidden,
            Some(12..) => Self::Forgiving,
            Some(6..) => Self::Tight,
            Some(3..) => Self::VeryTight,
            Some(_) => Self::FramePerfect,
        }
    }

    /// How many ticks of walking are better than one such jump.
    pub fn cost(self) -> u32 {
        match self {
            Self::CannotBeMissed => 0,
            Self::Forgiving => 30,
            Self::Tight => 200,
            Self::VeryTight => 400,
            Self::FramePerfect | Self::Forbidden => 800,
        }
    }
}

impl Node {
    pub fn root(probe: Probe) -> Self {
        Self {
            probe,
            parent: 0,
            keys: Keys::NONE,
            cost: 0,
            tightness: Tightness::CannotBeMissed,
            is_hurt: false,
            in_flight: false,
            lands: false,
            is_hit: false,
        }
    }

    /// Lower is tried first: never hit, then easier jumps or more health, then less cost.
    pub fn hardness(&self) -> u32 {
        let class =
            if self.is_hurt { 8 + (8 - self.probe.player.health.min(7) as u32).min(7) } else { self.tightness as u32 };
        class << 28 | self.cost.min((1 << 28) - 1)
    }

    /// Higher is better: never hit, then more health, then more invincibility, then easier jumps.
    #[inline]
    pub fn rank(&self, level: &Level) -> u32 {
        let ease = Tightness::Forbidden as u32 - self.tightness as u32;
        if !self.is_hurt {
            return u32::MAX << 3 | ease;
        }
        let player = &self.probe.player;
        let invincibility = (3.0 * player.invincible_secs / level.numbers.invincible_secs.max(0.01)) as u32;
        // Among the hurt, only a forbidden jump is worth searching again to avoid.
        ((player.health.min(1 << 20) as u32) << 2 | invincibility) << 3 | ease.min(1)
    }
}

/// A node and those before it, back to the root.
pub fn ancestry<'a>(nodes: &'a [Node], last: &'a Node) -> impl Iterator<Item = &'a Node> {
    let root_tick = nodes[0].probe.tick;
    std::iter::successors(Some(last), move |node| (node.probe.tick > root_tick).then(|| &nodes[node.parent as usize]))
}

/// The keys from the parent of each of these nodes, which are given latest first, and how long they are held.
pub fn holds<'a>(nodes: &[Node], latest_first: impl Iterator<Item = &'a Node>) -> Vec<(Keys, u32)> {
    let hold = |node: &Node| (node.keys, node.probe.tick - nodes[node.parent as usize].probe.tick);
    let mut holds: Vec<_> = latest_first.map(hold).collect();
    holds.reverse();
    holds
}

/// The nodes of the flight that ends in `last` and of its run-up, latest first.
pub fn last_leg<'a>(nodes: &'a [Node], last: &'a Node, run_up_ticks: u32) -> Vec<&'a Node> {
    let mut take_off = None;
    let is_in_leg = |node: &&Node| {
        if take_off.is_none() && node.probe.is_on_foot() && node.probe.tick < last.probe.tick {
            take_off = Some(node.probe.tick);
        }
        take_off.is_none_or(|tick| node.probe.tick + run_up_ticks > tick)
    };
    ancestry(nodes, last).take_while(is_in_leg).collect()
}

//! Playing on from a state with some keys held, and what happens on the way.

use super::Explorer;
use crate::level::Level;
use crate::play::probe::{Happenings, Probe};
use crate::play::reach::lattice::Grain;
use crate::play::reach::node::{Node, NodeId};
use crate::play::{Action, Event, Keys};

/// The longest that keys are held, unless the player is waiting for something.
const HOLD_TICKS: u32 = 240;
const KNOWN_IN_A_ROW: u32 = 4;
/// How often a player who is going nowhere looks at what moves nearby.
const LOOK_EVERY: u32 = 4;
/// What a route pays for a change of keys, and for a jump, in ticks.
const CHANGE_COST: u32 = 6;
const JUMP_COST: u32 = 45;

impl Explorer<'_> {
    /// Holds some keys until the state leaves its bucket.
    ///
    /// A jump is followed to its landing even through known air: the longest jump differs from a slightly
    /// shorter one only at its end, and a well-timed one from a badly timed one only where it meets the enemy.
    pub(super) fn hold(&mut self, from: NodeId, keys: Keys, grain: Grain) {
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
        // No verdict on a target rests on a rough state alone, so those are spared the cost.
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
    pub(super) fn child_of(&self, from: NodeId, keys: Keys) -> Node {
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
    pub(super) fn tick(&mut self, node: &mut Node) -> Option<bool> {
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
}

fn is_mere_score(level: &Level, actor: usize) -> bool {
    level.actors[actor].parts.pickup.is_some_and(|pickup| pickup.heals == 0 && pickup.key.is_none())
}

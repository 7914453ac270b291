//! Places that the player can get into alive, and then neither finish nor die.
//!
//! Merged states could hide one, so each spot is searched from its own exact state. That ends at the first
//! spot known to have a way out, which is nearly always the next one.

use glam::IVec2;
use rustc_hash::FxHashSet;

use super::campaign::{Campaign, Halt, Lack, Watch, wander};
use super::explorer::{Explorer, Purpose};
use super::lattice::Spot;
use super::node::{Node, NodeId, ancestry, holds};
use super::{Start, Trap};
use crate::level::{Aabb, Level};
use crate::play::{Action, Replay};

#[derive(Default)]
pub struct Traps {
    pub found: Vec<Trap>,
    /// The squares that a trapped player can cover.
    pub squares: FxHashSet<IVec2>,
}

/// On firm ground that stays where it is.
fn stands(level: &Level, node: &Node) -> bool {
    let player = &node.probe.player;
    let contacts = player.body.contacts;
    let stays = contacts.floor.is_none_or(|floor| {
        let parts = &level.actors[floor.actor as usize].parts;
        parts.moves.is_none() && parts.breaks.is_none()
    });
    matches!(player.action, Action::Idle | Action::Walk) && (level.rules.top_down || contacts.below && stays)
}

fn spot_of(explorer: &Explorer, node: &Node) -> Spot {
    explorer.lattice.spot(explorer.level, explorer.timetable, &node.probe)
}

/// The spots on the ways to an explorer's escapes.
fn ways_out(explorer: &Explorer) -> Vec<Spot> {
    let mut is_done = vec![false; explorer.nodes.len()];
    let mut spots = Vec::new();
    for &last in &explorer.escapes {
        let mut id = last as usize;
        while !std::mem::replace(&mut is_done[id], true) {
            let node = &explorer.nodes[id];
            if stands(explorer.level, node) {
                spots.push(spot_of(explorer, node));
            }
            id = node.parent as usize;
        }
    }
    spots
}

impl Traps {
    /// Looks at every spot that an explorer has stood in.
    pub fn search(&mut self, explorer: &mut Explorer, start: Start, watch: Watch) -> Result<(), Halt> {
        let level = explorer.level;
        let mut free: FxHashSet<_> = ways_out(explorer).into_iter().collect();
        let mut caught = FxHashSet::default();
        for id in 0..explorer.nodes.len() {
            let node = &explorer.nodes[id];
            if !stands(level, node) {
                continue;
            }
            let spot = spot_of(explorer, node);
            if free.contains(&spot) || caught.contains(&spot) {
                continue;
            }
            watch(explorer)?;
            let from = node.probe.clone();
            let mut local = Explorer::new(level, explorer.lattice, explorer.timetable, Purpose::Escape(&free), from);
            let mut campaign = Campaign::new();
            let ended = campaign
                .flood(&mut local, |_| Lack::AnUnhurtRoute, None, watch)
                .and_then(|()| campaign.refine(&mut local, |_| Lack::AnUnhurtRoute, watch))
                .and_then(|()| wander(&mut local, |_| Lack::AnUnhurtRoute, watch));
            explorer.ticks += local.ticks;
            match ended {
                Err(Halt::Answered) => {
                    let spots = ways_out(&local);
                    free.extend(spots.into_iter().chain([spot]));
                }
                Err(halt) => return Err(halt),
                Ok(()) if local.ran_out_of_time => return Err(Halt::OutOfBudget),
                Ok(()) => {
                    let standing = || local.nodes.iter().filter(|node| stands(level, node));
                    caught.extend(standing().map(|node| spot_of(&local, node)));
                    let area = standing().map(|node| node.probe.player.bounds(level)).reduce(Aabb::union);
                    let squares = local.coverage.squares.values();
                    self.squares.extend(squares.flat_map(|square| local.coverage.covered_from(level, square)));
                    self.add(explorer, id as NodeId, area.unwrap_or_default(), start);
                }
            }
        }
        Ok(())
    }

    fn add(&mut self, explorer: &Explorer, entry: NodeId, area: Aabb, start: Start) {
        if let Some(known) = self.found.iter_mut().find(|trap| trap.area.overlaps(area)) {
            known.area = known.area.union(area);
            return;
        }
        let nodes = &explorer.nodes;
        let node = &nodes[entry as usize];
        let replay = Replay::new(start, holds(nodes, ancestry(nodes, node)));
        self.found.push(Trap { area, feet: node.probe.player.feet(explorer.level), replay });
    }
}

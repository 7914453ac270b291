//! What an answer from before a save still says about the level after it.

use std::sync::Arc;

use super::near_miss::area_of_plot;
use super::{Progress, Reach, Route, Target, Verdict};
use crate::level::{Actor, Level, Parts};
use crate::play::crowd::takes_part;
use crate::play::kinship::Kinship;
use crate::play::{Event, World};

/// The actors that can change a run, with their indices.
fn cast(level: &Level) -> impl Iterator<Item = (usize, &Actor)> {
    let matters = |(index, actor): &(usize, &Actor)| takes_part(level, *index, true) && actor.parts != Parts::default();
    level.actors.iter().map(Arc::as_ref).enumerate().filter(matters)
}

fn plays_alike(a: &Actor, b: &Actor) -> bool {
    let corners = |actor: &Actor| -> Vec<_> {
        let pieces = if actor.is_box() { Vec::new() } else { actor.pieces_at(actor.position) };
        pieces.iter().map(|piece| (piece.bounds, piece.corners().to_vec())).collect()
    };
    let body = |actor: &Actor| (actor.id, actor.position, actor.offset, actor.size, actor.falls, actor.health);
    body(a) == body(b) && a.parts == b.parts && a.behaviour == b.behaviour && corners(a) == corners(b)
}

impl Reach {
    /// The whole answer, if nothing that it rests on differs between the levels.
    pub fn kept_for(&self, old: &Level, new: &Level) -> Option<Self> {
        let rules = |level: &Level| {
            (
                level.movement,
                level.numbers,
                level.rules.engine,
                level.rules.is_guess(),
                level.terrain.bounds,
                level.terrain.tile,
            )
        };
        // SunnyLand's solids push in file order, so it matters which come before the player.
        let before_player = |level: &Level| cast(level).filter(|(index, _)| Some(*index) < level.spawn).count();
        let has_same_cast = cast(old).count() == cast(new).count()
            && cast(old).zip(cast(new)).all(|((_, a), (_, b))| plays_alike(a, b))
            && before_player(old) == before_player(new);
        let has_same_ground = || {
            let mut areas = self.plots.iter().map(|plot| area_of_plot(old, *plot));
            areas.all(|area| old.obstacles_in(area) == new.obstacles_in(area))
        };
        let is_same = self.progress != Progress::Searching
            && rules(old) == rules(new)
            && plays_alike(&old.player, &new.player)
            && has_same_cast
            && has_same_ground();
        if !is_same {
            return None;
        }
        let kinship = Kinship::between(old, new);
        let mut kept = self.clone();
        for target in &mut kept.targets {
            target.actor = kinship.actor(target.actor as u32)? as usize;
            for hit in target.route.iter_mut().flat_map(|route| &mut route.hits) {
                hit.harm = kinship.harm(hit.harm);
            }
        }
        Some(kept)
    }

    /// The old shading, and each unhurt route to an exit that still works. A search must find the rest.
    pub fn replayed_in(&self, new: &Level) -> Self {
        let routes = self.exits().filter(|exit| exit.verdict == Verdict::Safe);
        let targets = routes.filter_map(|exit| {
            let route = exit.route.as_ref()?;
            let mut world = World::new(new, &self.question.start);
            let mut is_hurt = false;
            for keys in route.replay.ticks() {
                if world.outcome.is_some() {
                    return None;
                }
                world.step(new, keys, |event| is_hurt |= matches!(event, Event::Hurt | Event::Died | Event::Respawned));
            }
            if is_hurt {
                return None;
            }
            let actor = world.outcome?.exit()?;
            // The edit may have changed a jump's window and still let it land.
            Some(Target { actor, route: Some(Route { jumps: Vec::new(), ..route.clone() }), ..exit.clone() })
        });
        Self { targets: targets.collect(), traps: Vec::new(), progress: Progress::Searching, ..self.clone() }
    }

    /// The same, marked as not yet final.
    pub fn provisional(&self) -> Self {
        Self { progress: Progress::Searching, ..self.clone() }
    }

    /// A first route is clumsy, so its windows say nothing of how hard the level is.
    pub(super) fn without_allowed_windows(mut self, level: &Level) -> Self {
        let routes = self.targets.iter_mut().filter_map(|target| target.route.as_mut());
        routes.filter(|route| !route.is_too_tight(level)).for_each(|route| route.jumps.clear());
        self
    }

    /// This answer, with the other's routes wherever those are better. Both must be about one level.
    pub(super) fn with_routes_of(mut self, other: &Self) -> Self {
        for better in other.targets.iter().filter(|target| target.route.is_some()) {
            let own = self.targets.iter_mut().find(|target| target.actor == better.actor);
            if let Some(own) = own.filter(|own| better.verdict < own.verdict) {
                *own = better.clone();
            }
        }
        self
    }

    pub(super) fn withdraw_negatives_unless_finished(&mut self) {
        if self.progress == Progress::Finished {
            return;
        }
        for target in &mut self.targets {
            if target.verdict == Verdict::NoRoute {
                target.verdict = Verdict::Unknown;
                target.miss = None;
            }
        }
    }
}

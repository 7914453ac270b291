//! Every body but the player, stepped tick by tick.
//!
//! SunnyLand tests all pairs of bodies in file order. A solid never moves in that pass, and only the
//! player's contacts have effects, so each body can take its own turns alone, with the same result.

use std::sync::Arc;

use glam::Vec2;

use super::creature::Creature;
use super::mover::{self, Bumps, Gait};
use super::step::{Bodies, Sighting, Sightings, is_obstacle};
use super::{Body, DT, Event};
use crate::level::{Aabb, Actor, Behaviour, BoxIndex, Level, Parts};
use crate::rules::Controller;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Member {
    /// Index into the level's actors.
    pub actor: u32,
    pub body: Body,
    pub creature: Creature,
    met_at: Vec2,
    moved: Vec2,
    /// Its box at `met_at`.
    met_bounds: Aabb,
}

#[derive(Debug, Clone)]
pub struct Crowd {
    /// In file order.
    pub members: Vec<Member>,
    /// The indices of those that may yet move.
    restless: Vec<u32>,
    /// Those that push the others out.
    solids: Arc<BoxIndex>,
    has_obstacles: bool,
    tick: u32,
}

/// Whether an actor has a body in a run with or without enemies.
pub fn takes_part(level: &Level, index: usize, enemies: bool) -> bool {
    let actor = &level.actors[index];
    let is_left_out = !enemies && actor.parts.hurts.is_some_and(|hurts| hurts.enemy);
    // What marks the spawn may also be a door.
    let is_player = level.spawn == Some(index) && actor.parts.leads.is_none();
    let is_idle_shape = actor.trigger && actor.parts == Parts::default();
    actor.active && actor.collider.is_some() && !actor.fixed && !is_left_out && !is_idle_shape && !is_player
}

fn pushes_others(actor: &Actor) -> bool {
    actor.parts.blocks.is_some_and(|blocks| blocks.is_solid()) && actor.parts.moves.is_none()
}

impl Crowd {
    pub fn new(level: &Level, enemies: bool) -> Self {
        let actors = (0..level.actors.len()).filter(|index| takes_part(level, *index, enemies));
        Self::of(level, actors.map(|index| Member::new(level, index as u32, 0)).collect(), 0)
    }

    fn of(level: &Level, members: Vec<Member>, tick: u32) -> Self {
        let mut crowd = Self {
            restless: (0..members.len() as u32).collect(),
            has_obstacles: members.iter().any(|member| is_obstacle(level, member.of(level))),
            members,
            solids: Arc::default(),
            tick,
        };
        crowd.index_solids(level);
        crowd
    }

    /// The crowd of an edited level. `before` gives the old index of each actor that was not moved in the
    /// editor, and those carry on as they were.
    pub fn carried_to(&self, level: &Level, enemies: bool, before: impl Fn(u32) -> Option<u32>) -> Self {
        let carry = |index: usize| {
            let mut member = Member::new(level, index as u32, self.tick);
            let old = before(member.actor).and_then(|old| self.member_of(old as usize));
            if let Some(old) = old
                && member.of(level).parts.moves.is_none()
            {
                member.body = Body { falls: member.body.falls, ..old.body };
                member.creature = old.creature;
                member.meet_here(level);
            }
            member
        };
        let actors = (0..level.actors.len()).filter(|index| takes_part(level, *index, enemies));
        Self::of(level, actors.map(carry).collect(), self.tick)
    }

    fn index_solids(&mut self, level: &Level) {
        let solids = self.members.iter().enumerate().filter(|(_, member)| pushes_others(member.of(level)));
        self.solids = Arc::new(BoxIndex::new(solids.map(|(index, member)| (index, member.bounds(level)))));
    }

    /// The indices of the members that may yet move.
    pub(super) fn restless(&self) -> impl Iterator<Item = usize> {
        self.restless.iter().map(|&index| index as usize)
    }

    pub fn member_of(&self, actor: usize) -> Option<&Member> {
        let index = self.members.binary_search_by_key(&actor, |member| member.actor as usize).ok()?;
        Some(&self.members[index])
    }

    pub fn step(&mut self, level: &Level, emit: &mut impl FnMut(Event)) {
        self.tick += 1;
        let mut solid_moved = false;
        for &index in &self.restless {
            let member = &mut self.members[index as usize];
            member.travel(level, self.tick, emit);
            solid_moved |= member.moved != Vec2::ZERO && pushes_others(member.of(level));
        }
        if solid_moved {
            self.index_solids(level);
            self.restless = (0..self.members.len() as u32).collect();
        }
        let mut restless = std::mem::take(&mut self.restless);
        restless.retain(|&index| self.finish_turn(level, index as usize));
        self.restless = restless;
    }

    /// Pushes a member out of solids and lets it decide what to do next. Returns whether it may yet move.
    #[inline]
    fn finish_turn(&mut self, level: &Level, index: usize) -> bool {
        let actor = self.members[index].of(level);
        if actor.parts.moves.is_some() {
            return true;
        }
        // Only SunnyLand pushes even triggers and items about.
        let is_loose = actor.falls || actor.behaviour.is_some() || !level.rules.engine.drawn_shapes;
        if is_loose && !self.solids.is_empty() && !pushes_others(actor) {
            self.leave_solids(level, index);
        }
        let member = &mut self.members[index];
        if let Some(behaviour) = actor.behaviour {
            member.creature.behave(behaviour, &mut member.body, actor.position, level.rules.top_down);
            return true;
        }
        let is_still = member.moved == Vec2::ZERO && member.met_at == member.body.position;
        !is_still || member.body.velocity != Vec2::ZERO
    }

    fn leave_solids(&mut self, level: &Level, index: usize) {
        let mut from = 0;
        while let Some(found) = self.solids.next(from, self.members[index].bounds(level)) {
            let solid = self.members[found];
            let member = &mut self.members[index];
            let before = member.body.position;
            member.body.leave(member.of(level), solid.of(level), solid.body.position);
            member.moved += member.body.position - before;
            if level.spawn.is_none_or(|player| (solid.actor as usize) < player) {
                member.meet_here(level);
            }
            from = found + 1;
        }
    }
}

impl Bodies for Crowd {
    fn tick(&self) -> u32 {
        self.tick
    }

    fn has_obstacles(&self) -> bool {
        self.has_obstacles
    }

    #[inline]
    fn near(&self, _: &Level, area: Aabb) -> Sightings {
        self.members.iter().filter(|member| member.met_bounds.overlaps(area)).map(Member::sighting).collect()
    }
}

impl Member {
    fn new(level: &Level, index: u32, tick: u32) -> Self {
        let actor = &level.actors[index as usize];
        let mut member = Self {
            actor: index,
            body: Body::of(actor),
            creature: Creature::default(),
            met_at: Vec2::ZERO,
            moved: Vec2::ZERO,
            met_bounds: Aabb::default(),
        };
        if let Some(motion) = &actor.parts.moves {
            member.body.position += motion.offset_at(tick);
        }
        member.meet_here(level);
        member
    }

    #[inline]
    pub fn of<'a>(&self, level: &'a Level) -> &'a Actor {
        &level.actors[self.actor as usize]
    }

    #[inline]
    pub fn bounds(&self, level: &Level) -> Aabb {
        self.of(level).bounds_at(self.body.position)
    }

    pub fn sighting(&self) -> Sighting {
        Sighting { actor: self.actor, position: self.body.position, met_at: self.met_at, moved: self.moved }
    }

    #[inline]
    fn meet_here(&mut self, level: &Level) {
        self.met_at = self.body.position;
        self.met_bounds = self.bounds(level);
    }

    #[inline]
    fn travel(&mut self, level: &Level, tick: u32, emit: &mut impl FnMut(Event)) {
        let actor = self.of(level);
        let before = self.body;
        let body = &mut self.body;
        if let Some(motion) = &actor.parts.moves {
            body.position = actor.position + motion.offset_at(tick);
        } else {
            let gait = if level.rules.top_down { Gait::from_above() } else { Gait::like_sunnyland(body, actor) };
            body.velocity.y += if body.falls { level.numbers.gravity * DT } else { 0.0 };
            mover::travel(level, body, actor, gait, &[], &mut Bumps::new());
            let most = level.movement.sunnyland.max_speed;
            if level.movement.controller == Controller::Sunnyland {
                body.velocity = body.velocity.clamp(Vec2::splat(-most), Vec2::splat(most));
            } else if body.falls {
                body.velocity.y = body.velocity.y.min(most);
            }
        }
        self.moved = body.position - before.position;
        if matches!(actor.behaviour, Some(Behaviour::Hop { .. })) && body.contacts.below && !before.contacts.below {
            emit(Event::Landed(self.actor as usize));
        }
        self.meet_here(level);
    }

    /// The clip that its behaviour asks for just now.
    pub fn clip_name(&self, level: &Level) -> &'static str {
        match self.of(level).behaviour {
            Some(Behaviour::Hop { .. }) if self.body.velocity.y < 0.0 => "jump",
            Some(Behaviour::Hop { .. }) if !self.body.contacts.below && self.body.falls => "fall",
            behaviour => behaviour.map_or("idle", |behaviour| behaviour.clips()[0]),
        }
    }
}

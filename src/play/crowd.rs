//! Every body but the player.
//!
//! The game tests all pairs of bodies in file order. A solid never moves in that pass, and only the
//! player's contacts have effects, so each body can take its own turns alone, with the same result.

use std::sync::Arc;

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::{Body, DT, Event};
use crate::level::{Aabb, Actor, Behaviour, Finder, Level, Role};
use crate::rules::Numbers;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Mover {
    /// Index into the level's actors.
    pub actor: u32,
    id: u32,
    home: Vec2,
    pub body: Body,
    /// Where it stood when its pair with the player had its turn.
    pub(super) met_at: Vec2,
    pub health: Option<i32>,
    invincible_secs: f32,
    wait_secs: f32,
    pub heads_right: bool,
    pub gone: bool,
}

#[derive(Debug, Clone)]
pub struct Crowd {
    /// In file order.
    pub movers: Vec<Mover>,
    solids: Arc<Finder>,
    /// Of all the movers; only a crowd that is stepped no more has one.
    everyone: Option<Arc<Finder>>,
}

impl Crowd {
    pub fn new(level: &Level, enemies: bool) -> Self {
        let takes_part = |actor: &Actor| match actor.role {
            Role::Player => false,
            Role::Enemy => enemies,
            Role::Scenery => !actor.trigger,
            _ => true,
        };
        let bodies =
            level.actors.iter().zip(0..).filter(|(actor, _)| actor.active && actor.collider.is_some() && !actor.fixed);
        let movers = bodies.filter(|(actor, _)| takes_part(actor)).map(|(actor, index)| Mover {
            actor: index,
            id: actor.id,
            home: actor.position,
            body: Body::of(actor),
            met_at: actor.position,
            health: actor.health,
            invincible_secs: 0.0,
            wait_secs: 0.0,
            heads_right: false,
            gone: false,
        });
        let mut crowd = Self { movers: movers.collect(), solids: Arc::default(), everyone: None };
        crowd.index_solids(level);
        crowd
    }

    /// The crowd of an edited level. Whoever was not moved in the editor carries on as before.
    pub fn carried_to(&self, level: &Level, enemies: bool) -> Self {
        let known: FxHashMap<_, _> = self.movers.iter().map(|mover| (mover.id, mover)).collect();
        let mut crowd = Self::new(level, enemies);
        for mover in &mut crowd.movers {
            if let Some(old) = known.get(&mover.id).filter(|old| old.home == mover.home) {
                let health = mover.health.zip(old.health).map(|(full, left)| full.min(left)).or(mover.health);
                *mover =
                    Mover { actor: mover.actor, body: Body { falls: mover.body.falls, ..old.body }, health, ..**old };
            }
        }
        crowd.index_solids(level);
        crowd
    }

    fn index_solids(&mut self, level: &Level) {
        let solids = self.movers.iter().enumerate().filter(|(_, mover)| mover.of(level).role == Role::Solid);
        self.solids = Arc::new(Finder::new(solids.map(|(index, mover)| (index, mover.bounds(level)))));
    }

    /// A copy that is quick to search.
    pub fn frozen(&self, level: &Level) -> Self {
        let boxes = self.movers.iter().map(|mover| mover.of(level).bounds_at(mover.met_at)).enumerate();
        Self { everyone: Some(Arc::new(Finder::new(boxes))), ..self.clone() }
    }

    /// The first mover, `from` or later, whose box overlaps the player's when their pair has its turn.
    #[inline]
    pub(super) fn next_meeting(&self, level: &Level, from: usize, bounds: Aabb) -> Option<usize> {
        match &self.everyone {
            Some(finder) => finder.next(from, bounds),
            None => {
                let meets = |mover: &Mover| mover.of(level).bounds_at(mover.met_at).overlaps(bounds) && !mover.gone;
                self.movers[from..].iter().position(meets).map(|skipped| from + skipped)
            }
        }
    }

    /// Steps 2, 3 and 5 of a tick.
    pub fn step(&mut self, level: &Level, emit: &mut impl FnMut(Event)) {
        let mut solid_moved = false;
        for mover in self.movers.iter_mut().filter(|mover| !mover.gone) {
            let (actor, before, stood) = (mover.of(level), mover.body.position, mover.body.flags.below);
            mover.body.advance(level, actor, 0.0, false);
            mover.met_at = mover.body.position;
            solid_moved |= actor.role == Role::Solid && mover.body.position != before;
            if matches!(actor.behaviour, Some(Behaviour::Hop { .. })) && mover.body.flags.below && !stood {
                emit(Event::Landed(mover.actor as usize));
            }
        }
        if solid_moved {
            self.index_solids(level);
        }
        if !self.solids.is_empty() {
            (0..self.movers.len()).for_each(|index| self.leave_solids(level, index));
        }
        for mover in self.movers.iter_mut().filter(|mover| !mover.gone) {
            if mover.invincible_secs > 0.0 {
                mover.invincible_secs -= DT;
            }
            if let Some(behaviour) = mover.of(level).behaviour {
                mover.behave(behaviour, level.rules.top_down);
            }
        }
    }

    fn leave_solids(&mut self, level: &Level, index: usize) {
        let (mut mover, mut from) = (self.movers[index], 0);
        let actor = mover.of(level);
        if actor.role == Role::Solid || mover.gone {
            return;
        }
        while let Some(found) = self.solids.next(from, mover.bounds(level)) {
            let solid = &self.movers[found];
            mover.body.leave(actor, solid.of(level), solid.body.position);
            if level.spawn.is_none_or(|player| (solid.actor as usize) < player) {
                mover.met_at = mover.body.position;
            }
            from = found + 1;
        }
        self.movers[index] = mover;
    }

    pub fn mover_of(&self, actor: usize) -> Option<&Mover> {
        self.index_of(actor).map(|index| &self.movers[index])
    }

    fn index_of(&self, actor: usize) -> Option<usize> {
        self.movers.binary_search_by_key(&actor, |mover| mover.actor as usize).ok()
    }

    /// Does to the crowd what the player did.
    pub(super) fn suffer(&mut self, event: Event, numbers: &Numbers) {
        let (Event::Collected(actor) | Event::Stomped(actor)) = event else { return };
        let Some(mover) = self.index_of(actor).map(|index| &mut self.movers[index]) else { return };
        match (event, &mut mover.health) {
            (Event::Collected(_), _) => mover.gone = true,
            (_, Some(health)) if mover.invincible_secs <= 0.0 => {
                *health -= 1;
                (mover.gone, mover.invincible_secs) = (*health <= 0, numbers.invincible_secs);
            }
            _ => {}
        }
    }
}

impl Mover {
    #[inline]
    pub fn of<'a>(&self, level: &'a Level) -> &'a Actor {
        &level.actors[self.actor as usize]
    }

    #[inline]
    pub fn bounds(&self, level: &Level) -> Aabb {
        self.of(level).bounds_at(self.body.position)
    }

    /// The clip that its behaviour asks for just now.
    pub fn clip_name(&self, level: &Level) -> &'static str {
        match self.of(level).behaviour {
            Some(Behaviour::Hop { .. }) if self.body.velocity.y < 0.0 => "jump",
            Some(Behaviour::Hop { .. }) if !self.body.flags.below && self.body.falls => "fall",
            behaviour => behaviour.map_or("idle", |behaviour| behaviour.clips()[0]),
        }
    }

    fn behave(&mut self, behaviour: Behaviour, top_down: bool) {
        let (at, home, flags, velocity) = (self.body.position, self.home, self.body.flags, &mut self.body.velocity);
        match behaviour {
            Behaviour::Patrol { speed, right, .. } if flags.right || at.x >= home.x + right => {
                (velocity.x, self.heads_right) = (-speed, false)
            }
            Behaviour::Patrol { speed, left, .. } if flags.left || at.x <= home.x - left => {
                (velocity.x, self.heads_right) = (speed, true);
            }
            Behaviour::Hover { speed, up, .. } if flags.above || at.y <= home.y - up => velocity.y = speed,
            Behaviour::Hover { speed, down, .. } if flags.below || at.y >= home.y + down => velocity.y = -speed,
            Behaviour::Hop { speed, lift, wait_secs, range, margin } if flags.below && !top_down => {
                self.wait_secs += DT;
                velocity.x = 0.0;
                if self.wait_secs >= wait_secs {
                    let right_end = home.x - margin;
                    self.heads_right ^= match self.heads_right {
                        true => flags.right || at.x >= right_end,
                        false => flags.left || at.x <= right_end - range,
                    };
                    self.wait_secs = 0.0;
                    *velocity = Vec2::new(if self.heads_right { speed } else { -speed }, -lift);
                }
            }
            _ => {}
        }
    }
}

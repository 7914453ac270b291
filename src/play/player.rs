//! The player: all of a run's state that the keys can change.

use glam::Vec2;

use super::controller::Memory;
use super::{Body, Changes, Event, Keys, Start};
use crate::level::{Aabb, Channel, Level};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Action {
    #[default]
    Idle,
    Walk,
    Jump,
    Fall,
    Climb,
    Dash,
    Hurt,
    Dead,
}

impl Action {
    /// The clips that a player's sprite should have.
    pub const CLIPS: [&str; 6] = ["idle", "walk", "jump", "fall", "climb", "hurt"];

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn clip_name(self) -> &'static str {
        match self {
            Self::Dash => Self::Walk.name(),
            Self::Dead => Self::Hurt.name(),
            _ => self.name(),
        }
    }
}

/// What hurt the player. Numbers are indices into the level's actors.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Harm {
    Terrain,
    Actor(u32),
    Crushed,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Player {
    pub body: Body,
    pub action: Action,
    pub faces_left: bool,
    /// The keys of the last tick.
    pub held: Keys,
    pub health: i32,
    pub score: i32,
    pub invincible_secs: f32,
    pub last_harm: Option<Harm>,
    /// How long the action's clip has played.
    pub clip_ticks: u32,
    pub changes: Changes,
    pub(super) hurt_secs: f32,
    /// It has not yet left the door that it came by, or the switch that it flipped.
    pub(super) in_doorway: bool,
    pub(super) on_switch: bool,
    pub(super) memory: Memory,
}

impl Player {
    pub fn new(level: &Level, start: &Start) -> Self {
        let full = full_health(level);
        let mut player = Self {
            body: Body::of(&level.player),
            action: Action::Idle,
            faces_left: false,
            held: start.carried.held,
            health: start.health.unwrap_or(full).clamp(1, full),
            score: start.score,
            invincible_secs: 0.0,
            last_harm: None,
            clip_ticks: 0,
            changes: Changes::default(),
            hurt_secs: 0.0,
            // SunnyLand's exits act even on a player who starts in one.
            in_doorway: !super::mover::is_sunnylands(level),
            on_switch: false,
            memory: Memory::new(start.controller.unwrap_or(level.movement.controller)),
        };
        // A marker says only roughly where a body of the stand-in's size fits.
        let needs_room = level.stand_in || level.rules.engine.drawn_shapes;
        if let Some(feet) = start.from {
            player.stand_at(level, feet.into());
        } else if needs_room {
            player.stand_at(level, level.free_spot_near(player.feet(level)));
        }
        player.arrive(level);
        player.body.velocity = start.carried.velocity.into();
        for number in (0..Channel::COUNT as u8).filter(|number| start.carried.channels >> number & 1 == 1) {
            player.changes.set(Channel(number), true);
        }
        player
    }

    pub fn stand_at(&mut self, level: &Level, feet: Vec2) {
        self.body.position = Aabb::standing_at(feet, level.player.size).min - level.player.offset;
    }

    #[inline]
    pub fn bounds(&self, level: &Level) -> Aabb {
        level.player.bounds_at(self.body.position)
    }

    #[inline]
    pub fn feet(&self, level: &Level) -> Vec2 {
        self.bounds(level).feet()
    }

    /// An invincible player shows for a tenth of a second, then hides for one.
    pub fn blinks_off(&self) -> bool {
        (self.invincible_secs * 10.0) as i32 % 2 == 1
    }

    /// Takes up an action, unless it is under way already.
    #[inline]
    pub(super) fn act(&mut self, action: Action) {
        if self.action == action {
            return;
        }
        if self.action == Action::Climb || action == Action::Climb {
            self.body.falls = action != Action::Climb;
        }
        self.action = action;
        self.clip_ticks = 0;
    }

    #[inline]
    pub(super) fn face(&mut self, direction: f32) {
        if direction != 0.0 {
            self.faces_left = direction < 0.0;
        }
    }

    /// 1 for right, and -1 for left.
    pub(super) fn facing(&self) -> f32 {
        if self.faces_left { -1.0 } else { 1.0 }
    }

    /// Puts the player at rest somewhere else.
    pub(super) fn teleport(&mut self, level: &Level, feet: Vec2) {
        self.body = Body::of(&level.player);
        self.stand_at(level, level.free_spot_near(feet));
        self.action = Action::Idle;
        self.in_doorway = true;
        self.memory = Memory::new(self.memory.controller());
        self.arrive(level);
    }

    pub(super) fn heal(&mut self, level: &Level, points: i32) {
        if self.health > 0 {
            self.health = self.health.saturating_add(points).min(full_health(level));
        }
    }

    /// Nothing protects from a hit that kills outright.
    pub(super) fn take_hit(&mut self, level: &Level, damage: i32, harm: Harm, emit: &mut impl FnMut(Event)) {
        if self.health <= 0 || self.invincible_secs > 0.0 && damage < i32::MAX {
            return;
        }
        let numbers = &level.numbers;
        self.health = self.health.saturating_sub(damage).max(0);
        self.last_harm = Some(harm);
        if self.health > 0 {
            self.act(Action::Hurt);
            self.invincible_secs = numbers.invincible_secs;
            self.hurt_secs = 0.0;
            self.body.velocity = Vec2::new(-self.facing() * numbers.hurt_push, -numbers.hurt_lift);
            emit(Event::Hurt);
        } else {
            self.act(Action::Dead);
            self.body.velocity = Vec2::new(0.0, -numbers.death_lift);
            self.body.falls = true;
            emit(Event::Died);
        }
    }
}

pub(super) fn full_health(level: &Level) -> i32 {
    level.player.health.unwrap_or(1)
}

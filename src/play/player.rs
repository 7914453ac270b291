//! The player's seven states, and its share of a tick.

use glam::Vec2;

use super::body::touches;
use super::{Body, Crowd, DT, Event, Keys, Outcome, Start};
use crate::level::{Aabb, Cell, Level, Role};
use crate::rules::Numbers;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum State {
    #[default]
    Idle,
    Walk,
    Jump,
    Fall,
    Climb,
    Hurt,
    Dead,
}

impl State {
    pub fn name(self) -> &'static str {
        ["idle", "walk", "jump", "fall", "climb", "hurt", "dead"][self as usize]
    }

    pub const CLIPS: [&str; 6] = ["idle", "walk", "jump", "fall", "climb", "hurt"];

    pub fn clip_name(self) -> &'static str {
        Self::CLIPS[(self as usize).min(Self::Hurt as usize)]
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Player {
    pub body: Body,
    pub state: State,
    pub faces_left: bool,
    pub(super) jump_held: bool,
    pub health: i32,
    pub score: i32,
    pub(super) air_secs: f32,
    pub(super) hurt_secs: f32,
    pub invincible_secs: f32,
    /// How long the state's clip has played.
    pub clip_ticks: u32,
}

impl Player {
    pub fn new(level: &Level, start: &Start) -> Self {
        let full = level.player.health.unwrap_or(1);
        let mut player = Self {
            body: Body::of(&level.player),
            health: start.health.unwrap_or(full).clamp(1, full),
            score: start.score,
            ..Self::default()
        };
        // A marker says only roughly where a body of the stand-in's size fits.
        let needs_room = level.stand_in || level.rules.engine.drawn_shapes;
        if let Some(feet) =
            start.from.map(Vec2::from).or_else(|| needs_room.then(|| level.free_spot_near(player.feet(level))))
        {
            player.stand_at(level, feet);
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

    pub fn feet(&self, level: &Level) -> Vec2 {
        self.bounds(level).feet()
    }

    /// An invincible player shows for a tenth of a second, then hides for one.
    pub fn blinks_off(&self) -> bool {
        (self.invincible_secs * 10.0) as i32 % 2 == 1
    }

    /// The player's whole tick, among a crowd that has already had its own.
    /// `is_taken` tells of items that this player has collected but the crowd still holds.
    #[inline]
    pub fn tick(
        &mut self,
        level: &Level,
        crowd: &Crowd,
        keys: Keys,
        is_taken: impl Fn(usize) -> bool,
        emit: &mut impl FnMut(Event),
    ) -> Option<Outcome> {
        let (numbers, alive) = (&level.numbers, self.state != State::Dead);
        self.clip_ticks += u32::from(self.state != State::Climb || keys != Keys::NONE);
        let push = if level.rules.top_down { self.roam(keys, level) } else { self.read_keys(keys, level, emit) };
        self.body.advance(level, &level.player, push, !alive);

        let mut contacts = Vec::new();
        let mut from = 0;
        while alive && let Some(index) = crowd.next_meeting(level, from, self.bounds(level)) {
            let (mover, actor) = (&crowd.movers[index], crowd.movers[index].of(level));
            if actor.role == Role::Solid {
                self.body.leave(&level.player, actor, mover.met_at);
            } else if touches(&level.player, self.body.position, actor, mover.met_at) && !is_taken(mover.actor as usize)
            {
                self.body.flags.on_ladder |= actor.role == Role::Ladder;
                contacts.push(index);
            }
            from = index + 1;
        }
        let under = if alive { level.terrain.sense(self.bounds(level)) } else { Cell::EMPTY };
        self.body.flags.on_ladder |= under.is(Cell::LADDER);

        if self.invincible_secs > 0.0 {
            self.invincible_secs = (self.invincible_secs - DT).max(0.0);
        }
        if level.rules.top_down {
            self.recover(level)
        } else {
            self.update(level)
        }

        let exits = contacts.into_iter().filter_map(|index| self.touch(level, &crowd.movers[index], emit));
        let outcome = exits.fold(None, |_, later| Some(later));
        if under.is(Cell::HAZARD) {
            self.take_damage(numbers, emit);
        }
        if self.body.position.y > level.terrain.bounds.max().y + numbers.fall_margin {
            Some(Outcome::Lost)
        } else {
            outcome
        }
    }

    fn enter(&mut self, state: State) {
        if self.state == State::Climb || state == State::Climb {
            self.body.falls = state != State::Climb;
        }
        (self.state, self.clip_ticks) = (state, 0);
    }

    /// Step 1. Returns the sideways push.
    #[inline]
    fn read_keys(&mut self, keys: Keys, level: &Level, emit: &mut impl FnMut(Event)) -> f32 {
        let (flags, along) = (self.body.flags, keys.direction());
        let jumps = keys.has(Keys::JUMP) && !self.jump_held;
        self.jump_held = keys.has(Keys::JUMP);
        if self.state == State::Climb {
            self.body.velocity = along * level.movement.sunnyland.climb_speed;
            self.face(along.x);
        }
        match self.state {
            State::Idle | State::Walk if flags.on_ladder && keys.has(Keys::UP) => self.enter(State::Climb),
            State::Idle if flags.ladder_top && keys.has(Keys::DOWN) => {
                self.body.position.y += 2.0;
                self.enter(State::Climb);
            }
            State::Idle if along.x != 0.0 => self.enter(State::Walk),
            State::Idle | State::Walk | State::Climb if jumps => {
                self.enter(State::Jump);
                self.body.velocity.y = -level.movement.sunnyland.jump_speed;
                emit(Event::Jumped);
            }
            State::Walk if along.x == 0.0 => self.enter(State::Idle),
            State::Jump | State::Fall if flags.on_ladder && along.y != 0.0 => self.enter(State::Climb),
            State::Walk | State::Jump | State::Fall => {
                if self.body.velocity.x * along.x < 0.0 {
                    self.body.velocity.x = 0.0;
                }
                self.face(along.x);
                return along.x * level.movement.sunnyland.walk_force;
            }
            _ => {}
        }
        0.0
    }

    fn face(&mut self, direction: f32) {
        self.faces_left = if direction == 0.0 { self.faces_left } else { direction < 0.0 };
    }

    /// Step 5.
    #[inline]
    fn update(&mut self, level: &Level) {
        let (flags, velocity) = (self.body.flags, &mut self.body.velocity);
        self.air_secs = if flags.below { 0.0 } else { self.air_secs + DT };
        match self.state {
            State::Idle => velocity.x *= level.movement.sunnyland.friction,
            State::Walk | State::Jump | State::Fall => {
                velocity.x = velocity.x.clamp(-level.movement.sunnyland.walk_speed, level.movement.sunnyland.walk_speed)
            }
            State::Hurt => self.hurt_secs += DT,
            _ => {}
        }
        let next = match self.state {
            State::Idle | State::Walk if self.air_secs > level.movement.sunnyland.grace_secs => State::Fall,
            State::Jump if velocity.y >= 0.0 => State::Fall,
            State::Fall | State::Hurt if flags.below && velocity.x.abs() < 1.0 => State::Idle,
            State::Fall | State::Hurt if flags.below => State::Walk,
            State::Climb if flags.below => State::Idle,
            State::Climb if !flags.on_ladder => State::Fall,
            State::Hurt if self.hurt_secs > level.numbers.hurt_secs => State::Fall,
            _ => return,
        };
        self.enter(next);
    }

    /// Step 1 when play is top-down: eight directions at one speed.
    fn roam(&mut self, keys: Keys, level: &Level) -> f32 {
        if !matches!(self.state, State::Hurt | State::Dead) {
            let along = keys.direction();
            (self.body.velocity, self.body.falls) =
                (along.normalize_or_zero() * level.movement.sunnyland.walk_speed, false);
            self.face(along.x);
            let state = if along == Vec2::ZERO { State::Idle } else { State::Walk };
            if state != self.state {
                self.enter(state);
            }
        }
        0.0
    }

    /// Step 5 when play is top-down.
    fn recover(&mut self, level: &Level) {
        if self.state == State::Hurt {
            self.hurt_secs += DT;
            self.body.velocity = Vec2::new(self.body.velocity.x * level.movement.sunnyland.friction, 0.0);
            if self.hurt_secs > level.numbers.hurt_secs {
                self.enter(State::Idle);
            }
        }
    }

    fn touch(&mut self, level: &Level, mover: &super::Mover, emit: &mut impl FnMut(Event)) -> Option<Outcome> {
        let (numbers, actor) = (&level.numbers, mover.actor as usize);
        let (own, other) = (self.bounds(level), mover.bounds(level));
        let stomps =
            own.overlap(other).x > own.overlap(other).y && own.centre().y < other.centre().y && !level.rules.top_down;
        match mover.of(level).role {
            Role::Enemy if stomps && mover.health.is_some() => {
                self.body.velocity.y = -numbers.stomp_bounce;
                self.score = self.score.saturating_add(numbers.stomp_score as i32);
                emit(Event::Stomped(actor));
            }
            Role::Enemy if stomps => {}
            Role::Enemy | Role::Hazard => self.take_damage(numbers, emit),
            Role::Item { heals, scores } => {
                if heals && self.health > 0 {
                    self.health = self.health.saturating_add(1).min(level.player.health.unwrap_or(1));
                }
                self.score = self.score.saturating_add(if scores { numbers.item_score as i32 } else { 0 });
                emit(Event::Collected(actor));
            }
            Role::NextLevel => return Some(Outcome::NextLevel(actor)),
            Role::Win => return Some(Outcome::Win(actor)),
            _ => {}
        }
        None
    }

    fn take_damage(&mut self, numbers: &Numbers, emit: &mut impl FnMut(Event)) {
        if self.health <= 0 || self.invincible_secs > 0.0 {
            return;
        }
        self.health -= 1;
        if self.health > 0 {
            self.enter(State::Hurt);
            (self.invincible_secs, self.hurt_secs) = (numbers.invincible_secs, 0.0);
            self.body.velocity =
                Vec2::new(if self.faces_left { numbers.hurt_push } else { -numbers.hurt_push }, -numbers.hurt_lift);
            emit(Event::Hurt);
        } else {
            self.enter(State::Dead);
            (self.body.velocity, self.body.falls) = (Vec2::new(0.0, -numbers.death_lift), true);
            emit(Event::Died);
        }
    }
}

//! A platformer made of moves, each of which is off until its numbers are stated.
//!
//! To add a move: give it fields here and rows in `PlatformerSettings`, call it from `steer`, and offer its
//! key in `options`. Its fields are part of the search's key with no more said.

use std::hash::Hash;

use glam::Vec2;

use super::{Moves, Options, STEERING, Turn};
use crate::level::Level;
use crate::play::mover::{self, Gait};
use crate::play::{Action, DT, Keys, Player, TICKS_PER_SEC};
use crate::rules::PlatformerSettings;

/// Each `_ticks` counts down to 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Hash)]
pub struct Platformer {
    /// While a jump off the ground still works.
    grace_ticks: u16,
    /// While an early press waits for the ground.
    buffer_ticks: u16,
    /// While a held jump goes on pushing.
    hold_ticks: u16,
    /// While a wall jump cannot be steered.
    lock_ticks: u16,
    dash_ticks: u16,
    dash_cooldown_ticks: u16,
    air_jumps_used: u8,
    has_dashed: bool,
    /// The rise is the player's own jump, which letting go cuts short.
    is_jumping: bool,
}

fn ticks(secs: f32) -> u16 {
    (secs * TICKS_PER_SEC as f32 + 0.5) as u16
}

/// A setting, or what stands in for it while it is 0.
fn or_else(setting: f32, stand_in: f32) -> f32 {
    if setting > 0.0 { setting } else { stand_in }
}

/// -1 for a wall on the left, 1 for one on the right, and 0 for none.
fn wall_side(player: &Player) -> f32 {
    f32::from(player.body.contacts.right) - f32::from(player.body.contacts.left)
}

impl Platformer {
    fn count_down(&mut self, settings: &PlatformerSettings) {
        let timers = [
            &mut self.buffer_ticks,
            &mut self.hold_ticks,
            &mut self.lock_ticks,
            &mut self.dash_ticks,
            &mut self.dash_cooldown_ticks,
        ];
        timers.into_iter().for_each(|ticks| *ticks = ticks.saturating_sub(1));
        if !settings.ground_jump_kept_in_air {
            self.grace_ticks = self.grace_ticks.saturating_sub(1);
        }
    }

    fn find_footing(&mut self, settings: &PlatformerSettings) {
        self.grace_ticks = ticks(settings.grace_secs) + 1;
        self.air_jumps_used = 0;
        self.has_dashed = false;
    }

    fn can_dash(&self, settings: &PlatformerSettings) -> bool {
        settings.dash_speed > 0.0 && !self.has_dashed && self.dash_ticks == 0 && self.dash_cooldown_ticks == 0
    }

    /// Returns whether the player is dashing, which leaves no room for other moves.
    fn dash(&mut self, settings: &PlatformerSettings, turn: &mut Turn) -> bool {
        if turn.input.pressed.contains(Keys::DASH) && self.can_dash(settings) {
            self.dash_ticks = ticks(settings.dash_secs);
            self.dash_cooldown_ticks = ticks(settings.dash_cooldown_secs);
            self.has_dashed = true;
        }
        if self.dash_ticks > 0 {
            turn.player.body.velocity = Vec2::X * turn.player.facing() * settings.dash_speed;
            turn.player.act(Action::Dash);
        }
        self.dash_ticks > 0
    }

    /// Returns whether the player is on a ladder, which takes the place of jumping and gravity.
    fn climb(&mut self, settings: &PlatformerSettings, turn: &mut Turn) -> bool {
        let player = &mut *turn.player;
        let contacts = player.body.contacts;
        let vertical = turn.input.held.direction().y;
        let takes_hold = match player.action {
            _ if !settings.ladder_needs_key => contacts.on_ladder,
            Action::Climb => contacts.on_ladder && !contacts.below && !turn.input.pressed.contains(Keys::JUMP),
            _ if vertical > 0.0 => contacts.ladder_top || contacts.on_ladder && !contacts.below,
            // Up is still held after a jump off the ladder.
            _ => vertical < 0.0 && contacts.on_ladder && !self.is_jumping,
        };
        if takes_hold && settings.climb_speed > 0.0 {
            player.body.velocity.y = vertical * settings.climb_speed;
            player.act(Action::Climb);
            self.is_jumping = false;
        } else if player.action == Action::Climb {
            player.act(Action::Fall);
        }
        player.action == Action::Climb
    }

    fn can_wall_jump(settings: &PlatformerSettings, player: &Player) -> bool {
        wall_side(player) != 0.0 && (settings.wall_jump_speed_y > 0.0 || settings.wall_jump_speed_x > 0.0)
    }

    fn can_jump(&self, settings: &PlatformerSettings, player: &Player) -> bool {
        self.grace_ticks > 0 || Self::can_wall_jump(settings, player) || self.air_jumps_used < settings.air_jumps
    }

    fn jump(&mut self, settings: &PlatformerSettings, turn: &mut Turn) {
        let player = &mut *turn.player;
        let is_pressed = turn.input.pressed.contains(Keys::JUMP);
        let repeats = settings.jump_repeats_while_held && turn.input.held.contains(Keys::JUMP);
        let speed = if self.grace_ticks > 0 && (is_pressed || repeats || self.buffer_ticks > 0) {
            settings.jump_speed
        } else if !is_pressed {
            return;
        } else if Self::can_wall_jump(settings, player) {
            let away = -wall_side(player);
            player.body.velocity.x = away * settings.wall_jump_speed_x;
            player.face(away);
            self.lock_ticks = ticks(settings.wall_jump_lock_secs);
            or_else(settings.wall_jump_speed_y, settings.jump_speed)
        } else if self.air_jumps_used < settings.air_jumps {
            self.air_jumps_used += 1;
            or_else(settings.air_jump_speed, settings.jump_speed)
        } else {
            self.buffer_ticks = ticks(settings.jump_buffer_secs) + u16::from(settings.jump_buffer_secs > 0.0);
            return;
        };
        player.body.velocity.y = -speed;
        self.hold_ticks = ticks(settings.jump_hold_secs);
        self.grace_ticks = 0;
        self.buffer_ticks = 0;
        self.is_jumping = true;
        turn.jumped = true;
    }

    fn let_go(&mut self, settings: &PlatformerSettings, turn: &mut Turn) {
        if !turn.input.held.contains(Keys::JUMP) {
            self.hold_ticks = 0;
        }
        if turn.input.released.contains(Keys::JUMP) && self.is_jumping {
            turn.player.body.velocity.y *= settings.jump_cut_factor;
        }
    }

    fn run(&self, settings: &PlatformerSettings, turn: &mut Turn) {
        if self.lock_ticks > 0 {
            return;
        }
        let player = &mut *turn.player;
        let side = turn.input.held.direction().x;
        let (on_ground, in_air) = match side != 0.0 {
            true => (settings.acceleration, settings.air_acceleration),
            false => (settings.deceleration, settings.air_deceleration),
        };
        let is_airborne = !player.body.contacts.below && player.action != Action::Climb;
        let change = if is_airborne { or_else(in_air, on_ground) } else { on_ground } * DT;
        let speed = player.body.velocity.x;
        let speed = if change == 0.0 {
            side * settings.walk_speed
        } else if side != 0.0 {
            speed + side * change
        } else {
            speed - speed.clamp(-change, change)
        };
        player.body.velocity.x = speed.clamp(-settings.walk_speed, settings.walk_speed);
        player.face(side);
    }

    fn fall(&self, settings: &PlatformerSettings, turn: &mut Turn) {
        let wall = wall_side(turn.player);
        let pushes_at_wall = wall != 0.0 && wall == turn.input.held.direction().x;
        let velocity = &mut turn.player.body.velocity;
        let factor = if velocity.y > 0.0 {
            settings.fall_gravity_factor
        } else if self.hold_ticks > 0 {
            settings.jump_hold_gravity_factor
        } else {
            1.0
        };
        let fastest = or_else(settings.max_fall_speed, f32::INFINITY);
        let fastest = if pushes_at_wall { or_else(settings.wall_slide_speed, fastest) } else { fastest };
        velocity.y = (velocity.y + settings.gravity * factor * DT).min(fastest);
    }

    /// Whether holding jump gets the player higher than letting go would.
    fn gains_by_holding(&self, settings: &PlatformerSettings, player: &Player) -> bool {
        let is_variable = settings.jump_cut_factor < 1.0 || self.hold_ticks > 0;
        self.is_jumping && is_variable && player.held.contains(Keys::JUMP)
    }
}

impl Moves for Platformer {
    fn arrive(&mut self, level: &Level, player: &mut Player) {
        let bounds = player.bounds(level);
        player.body.falls = true;
        player.body.contacts.below = mover::probe(level, bounds, Vec2::Y * 0.1, Gait::default(), &[]).is_some();
        player.body.contacts.on_ladder = mover::surroundings(level, bounds, Gait::default()).ladder;
        if player.body.contacts.below {
            self.find_footing(&level.movement.platformer);
        }
    }

    #[inline]
    fn steer(&mut self, turn: &mut Turn) -> Gait {
        let settings = &turn.level.movement.platformer;
        if turn.player.action == Action::Hurt {
            *self = Self { air_jumps_used: self.air_jumps_used, has_dashed: self.has_dashed, ..Self::default() };
            self.fall(settings, turn);
        } else if !self.dash(settings, turn) {
            let climbs = self.climb(settings, turn);
            if !climbs {
                self.jump(settings, turn);
                self.let_go(settings, turn);
            }
            self.run(settings, turn);
            if !climbs {
                self.fall(settings, turn);
            }
        }
        let player = &turn.player;
        let climbs = player.action == Action::Climb;
        let presses_down = turn.input.held.contains(Keys::DOWN) && player.action != Action::Hurt;
        Gait {
            first_axis: settings.first_axis,
            step_height: settings.step_height,
            drops: settings.drop_through && presses_down && (player.body.contacts.thin_floor || climbs),
            stands_on_ladders: settings.ladder_needs_key && !climbs,
            ..Gait::after(player.body.contacts)
        }
    }

    #[inline]
    fn settle(&mut self, level: &Level, player: &mut Player) {
        let settings = &level.movement.platformer;
        let contacts = player.body.contacts;
        let velocity = player.body.velocity;
        self.count_down(settings);
        self.is_jumping &= velocity.y < 0.0;
        if !self.is_jumping {
            self.hold_ticks = 0;
        }
        let climbs = player.action == Action::Climb && contacts.on_ladder && !contacts.below;
        if contacts.below || climbs && settings.ladder_needs_key {
            self.find_footing(settings);
        }
        if player.action == Action::Hurt {
            player.hurt_secs += DT;
        }
        let action = match player.action {
            Action::Hurt if !contacts.below && player.hurt_secs <= level.numbers.hurt_secs => Action::Hurt,
            _ if climbs => Action::Climb,
            _ if self.dash_ticks > 0 => Action::Dash,
            _ if contacts.below && velocity.x == 0.0 => Action::Idle,
            _ if contacts.below => Action::Walk,
            _ if velocity.y < 0.0 => Action::Jump,
            _ => Action::Fall,
        };
        player.act(action);
    }

    fn launch(&mut self) {
        *self = Self { dash_cooldown_ticks: self.dash_cooldown_ticks, ..Self::default() };
    }

    #[inline]
    fn options(&self, level: &Level, player: &Player, options: &mut Options) {
        let settings = &level.movement.platformer;
        let contacts = player.body.contacts;
        if self.dash_ticks > 0 {
            return options.push(player.held & Keys::SIDEWAYS);
        }
        if self.gains_by_holding(settings, player) {
            options.extend(STEERING.map(|side| side | Keys::JUMP));
        }
        options.extend(STEERING);
        if self.can_jump(settings, player) && !player.held.contains(Keys::JUMP) {
            options.extend(STEERING.map(|side| side | Keys::JUMP));
        }
        if self.can_dash(settings) && !player.held.contains(Keys::DASH) {
            options.push(Keys::DASH | if player.faces_left { Keys::LEFT } else { Keys::RIGHT });
        }
        if contacts.on_ladder && settings.climb_speed > 0.0 {
            options.extend(STEERING.into_iter().flat_map(|side| [side | Keys::UP, side | Keys::DOWN]));
        } else if contacts.ladder_top || contacts.thin_floor && settings.drop_through {
            options.push(Keys::DOWN);
        }
    }

    #[inline]
    fn key(&self, level: &Level, player: &Player) -> impl Hash {
        let settings = &level.movement.platformer;
        let contacts = player.body.contacts;
        let minds_release = self.gains_by_holding(settings, player) || self.can_jump(settings, player);
        let memory = Self {
            dash_cooldown_ticks: self.dash_cooldown_ticks.min(1),
            lock_ticks: self.lock_ticks.min(1),
            hold_ticks: self.hold_ticks.div_ceil(4),
            is_jumping: false,
            ..*self
        };
        let flags = [
            contacts.below,
            contacts.on_ladder,
            player.action == Action::Climb,
            player.action == Action::Hurt,
            player.held.contains(Keys::JUMP) && minds_release,
            Self::can_wall_jump(settings, player),
            player.faces_left && (self.can_dash(settings) || self.dash_ticks > 0),
            self.momentum(level, player).x.abs() >= settings.walk_speed,
        ];
        (memory, u64::from_le_bytes(flags.map(u8::from)))
    }

    #[inline]
    fn momentum(&self, level: &Level, player: &Player) -> Vec2 {
        let settings = &level.movement.platformer;
        let rates =
            [settings.acceleration, settings.deceleration, settings.air_acceleration, settings.air_deceleration];
        let keeps_x = rates.iter().any(|rate| *rate > 0.0) || self.lock_ticks > 0 || player.action == Action::Hurt;
        player.body.velocity * Vec2::new(keeps_x.into(), (player.action != Action::Climb).into())
    }
}

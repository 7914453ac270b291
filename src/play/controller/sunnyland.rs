//! SunnyLand's player, exactly. The first rule that changes its action ends that half of a tick.

use std::hash::Hash;

use glam::Vec2;

use super::{DIAGONALS, FOUR_WAYS, Moves, Options, STEERING, Turn};
use crate::level::Level;
use crate::play::mover::Gait;
use crate::play::{Action, DT, Keys, Player};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Sunnyland {
    air_secs: f32,
    /// It is rising from a spring or a stomp, which `max_speed` does not hold back.
    launched: bool,
}

/// Returns the sideways push.
#[inline]
fn read_keys(turn: &mut Turn) -> f32 {
    let settings = &turn.level.movement.sunnyland;
    let player = &mut *turn.player;
    let contacts = player.body.contacts;
    let keys = turn.input.held;
    let along = keys.direction();
    if player.action == Action::Climb {
        player.body.velocity = along * settings.climb_speed;
    }
    match player.action {
        Action::Idle | Action::Walk if contacts.on_ladder && keys.contains(Keys::UP) => player.act(Action::Climb),
        Action::Idle if contacts.ladder_top && keys.contains(Keys::DOWN) => {
            player.body.position.y += 2.0;
            player.act(Action::Climb);
        }
        Action::Idle if along.x != 0.0 => player.act(Action::Walk),
        Action::Idle | Action::Walk | Action::Climb if turn.input.pressed.contains(Keys::JUMP) => {
            player.act(Action::Jump);
            player.body.velocity.y = -settings.jump_speed;
            turn.jumped = true;
        }
        Action::Walk if along.x == 0.0 => player.act(Action::Idle),
        Action::Jump | Action::Fall if contacts.on_ladder && along.y != 0.0 => player.act(Action::Climb),
        Action::Walk | Action::Jump | Action::Fall => {
            if player.body.velocity.x * along.x < 0.0 {
                player.body.velocity.x = 0.0;
            }
            player.face(along.x);
            return along.x * settings.walk_force;
        }
        _ => {}
    }
    0.0
}

fn is_walking(player: &Player) -> bool {
    matches!(player.action, Action::Idle | Action::Walk)
}

impl Moves for Sunnyland {
    #[inline]
    fn steer(&mut self, turn: &mut Turn) -> Gait {
        let push = read_keys(turn);
        let body = &mut turn.player.body;
        let gravity = if body.falls { turn.level.movement.sunnyland.gravity } else { 0.0 };
        body.velocity += Vec2::new(push, gravity) * DT;
        Gait::like_sunnyland(body, &turn.level.player)
    }

    #[inline]
    fn settle(&mut self, level: &Level, player: &mut Player) {
        let settings = &level.movement.sunnyland;
        let contacts = player.body.contacts;
        let velocity = &mut player.body.velocity;
        self.launched &= velocity.y < -settings.max_speed;
        if !self.launched {
            *velocity = velocity.clamp(Vec2::splat(-settings.max_speed), Vec2::splat(settings.max_speed));
        }
        self.air_secs = if contacts.below { 0.0 } else { self.air_secs + DT };
        match player.action {
            Action::Idle => velocity.x *= settings.friction,
            Action::Walk | Action::Jump | Action::Fall => {
                velocity.x = velocity.x.clamp(-settings.walk_speed, settings.walk_speed);
            }
            Action::Hurt => player.hurt_secs += DT,
            _ => {}
        }
        let next = match player.action {
            Action::Idle | Action::Walk if self.air_secs > settings.grace_secs => Action::Fall,
            Action::Jump if velocity.y >= 0.0 => Action::Fall,
            Action::Fall | Action::Hurt if contacts.below && velocity.x.abs() < 1.0 => Action::Idle,
            Action::Fall | Action::Hurt if contacts.below => Action::Walk,
            Action::Climb if contacts.below => Action::Idle,
            Action::Climb if !contacts.on_ladder => Action::Fall,
            Action::Hurt if player.hurt_secs > level.numbers.hurt_secs => Action::Fall,
            _ => return,
        };
        player.act(next);
    }

    fn launch(&mut self) {
        self.launched = true;
    }

    #[inline]
    fn options(&self, _: &Level, player: &Player, options: &mut Options) {
        let contacts = player.body.contacts;
        if player.action == Action::Climb {
            options.extend(FOUR_WAYS.into_iter().chain(DIAGONALS));
            options.extend(STEERING.map(|side| side | Keys::JUMP));
            options.push(Keys::NONE);
            return;
        }
        options.extend(STEERING);
        if contacts.on_ladder {
            options.push(Keys::UP);
        }
        if contacts.ladder_top && player.action == Action::Idle {
            options.push(Keys::DOWN);
        }
        if is_walking(player) && !player.held.contains(Keys::JUMP) {
            // From idle, a side key would start a walk and swallow the jump.
            let onward = if player.body.velocity.x < 0.0 { Keys::LEFT } else { Keys::RIGHT };
            options.push(if player.action == Action::Walk { Keys::JUMP | onward } else { Keys::JUMP });
        }
    }

    #[inline]
    fn key(&self, level: &Level, player: &Player) -> impl Hash {
        let contacts = player.body.contacts;
        let action = if player.action == Action::Fall { Action::Jump } else { player.action };
        let grace_ticks = if is_walking(player) { (self.air_secs / DT + 0.5) as i32 } else { 0 };
        let flags = [
            player.body.velocity.x.abs() >= level.movement.sunnyland.walk_speed,
            player.held.contains(Keys::JUMP) && action != Action::Jump,
            contacts.on_ladder,
            contacts.ladder_top,
        ];
        (action, grace_ticks, u32::from_le_bytes(flags.map(u8::from)))
    }

    #[inline]
    fn momentum(&self, _: &Level, player: &Player) -> Vec2 {
        if player.action == Action::Climb { Vec2::ZERO } else { player.body.velocity }
    }
}

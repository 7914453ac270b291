//! What a controller's numbers add up to, found by letting it move in empty space.

use glam::Vec2;

use super::keys::Input;
use super::{Contacts, DT, Keys, Player, Start, TICKS_PER_SEC};
use crate::level::Level;
use crate::rules::Controller;

/// Of one held jump at full speed, in pixels.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Abilities {
    pub jump_height: f32,
    /// How far it goes before it is back at the height that it left.
    pub jump_length: f32,
    /// With the player's own width, and the jump as late as it may be.
    pub widest_gap: f32,
    pub air_secs: f32,
    /// The top speeds sideways and upwards, in px/s.
    pub speed: Vec2,
}

/// Longer than any run-up or jump that a person would wait for.
const MOST_TICKS: u32 = 20 * TICKS_PER_SEC;

/// A tick with nothing to meet but, perhaps, a level floor.
fn glide(level: &Level, player: &mut Player, keys: Keys, on_floor: bool) {
    let input = Input::new(player.held, keys);
    player.held = keys;
    player.steer(level, input, &[], &mut |_| {});
    if on_floor {
        player.body.velocity.y = 0.0;
    }
    player.body.position += player.body.velocity * DT;
    player.body.contacts = Contacts { below: on_floor, ..Contacts::default() };
    player.settle(level);
}

/// The places that a jump passes through, until it is falling below the floor that it left.
fn jump(level: &Level, mut player: Player) -> Vec<Vec2> {
    let mut path = Vec::new();
    for _ in 0..MOST_TICKS {
        glide(level, &mut player, Keys::RIGHT | Keys::JUMP, false);
        path.push(player.body.position);
        if player.body.position.y > 0.0 && player.body.velocity.y >= 0.0 {
            break;
        }
    }
    path
}

impl Abilities {
    /// None if there is no jumping.
    pub fn of(level: &Level) -> Option<Self> {
        if level.rules.top_down {
            return None;
        }
        let mut player = Player::new(level, &Start { from: Some([0.0, 0.0]), ..Start::default() });
        player.body.contacts = Contacts::default();
        for _ in 0..MOST_TICKS {
            glide(level, &mut player, Keys::RIGHT, true);
        }
        player.body.position = Vec2::ZERO;
        let path = jump(level, player.clone());
        let jump_length = path.last()?.x;
        let mut farthest = jump_length;
        let movement = &level.movement;
        let grace_secs = match movement.controller {
            Controller::Sunnyland => movement.sunnyland.grace_secs,
            _ => movement.platformer.grace_secs,
        };
        for _ in 0..(grace_secs / DT).round() as u32 {
            glide(level, &mut player, Keys::RIGHT, false);
            farthest = farthest.max(jump(level, player.clone()).last()?.x);
        }
        Some(Self {
            jump_height: path.iter().fold(0.0, |height, place| height.max(-place.y)),
            jump_length,
            widest_gap: farthest + level.player.size.x,
            speed: Vec2::new(jump_length / path.len() as f32, -path[0].y) / DT,
            air_secs: path.len() as f32 * DT,
        })
    }
}

//! Eight directions at one speed, seen from above.

use std::hash::Hash;

use glam::Vec2;

use super::{DIAGONALS, FOUR_WAYS, Moves, Options, Turn};
use crate::level::Level;
use crate::play::mover::Gait;
use crate::play::{Action, DT, Keys, Player};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct TopDown;

impl Moves for TopDown {
    #[inline]
    fn steer(&mut self, turn: &mut Turn) -> Gait {
        let level = turn.level;
        let player = &mut *turn.player;
        if player.action != Action::Hurt {
            // The keys are directions on screen, whichever way an isometric map's ground runs.
            let along = turn.input.held.direction();
            let on_screen = along.normalize_or_zero() * level.movement.top_down.walk_speed;
            player.body.velocity = level.space().play_from_screen.transform_vector2(on_screen.as_dvec2()).as_vec2();
            player.face(along.x);
            player.act(if along == Vec2::ZERO { Action::Idle } else { Action::Walk });
        }
        Gait::from_above()
    }

    #[inline]
    fn settle(&mut self, level: &Level, player: &mut Player) {
        if player.action == Action::Hurt {
            player.hurt_secs += DT;
            player.body.velocity *= Vec2::X * level.movement.top_down.friction;
            if player.hurt_secs > level.numbers.hurt_secs {
                player.act(Action::Idle);
            }
        }
    }

    fn options(&self, _: &Level, _: &Player, options: &mut Options) {
        options.extend(FOUR_WAYS.into_iter().chain(DIAGONALS));
        options.push(Keys::NONE);
    }

    fn key(&self, _: &Level, player: &Player) -> impl Hash {
        player.action == Action::Hurt
    }

    fn momentum(&self, _: &Level, _: &Player) -> Vec2 {
        Vec2::ZERO
    }
}

//! Steps from the middle of one cell to the middle of the next. A step once begun is finished.

use std::hash::Hash;

use glam::Vec2;

use super::{FOUR_WAYS, Moves, Options, Turn};
use crate::level::{Aabb, Level};
use crate::play::mover::{self, Gait};
use crate::play::{Action, DT, Keys, Player};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Grid {
    /// The middle of the cell that the step under way leads to.
    goal: Option<Vec2>,
    /// The key of the last step. Of two that are held, the newer wins.
    way: Keys,
}

fn middle_of_cell(level: &Level, point: Vec2) -> Vec2 {
    ((point / level.terrain.tile).floor() + 0.5) * level.terrain.tile
}

fn centre_on(level: &Level, player: &mut Player, point: Vec2) {
    player.stand_at(level, point + Vec2::Y * level.player.size.y / 2.0);
}

impl Grid {
    fn begin_step(&mut self, turn: &mut Turn) {
        let level = turn.level;
        let held = turn.input.held;
        let mut ways = FOUR_WAYS;
        ways.sort_by_key(|way| *way == self.way);
        for way in ways.into_iter().filter(|way| held.contains(*way)) {
            let bounds = turn.player.bounds(level);
            let stride = way.direction() * level.terrain.tile;
            turn.player.face(stride.x);
            let Some(stopped) = mover::probe(level, bounds, stride, Gait::from_above(), turn.obstacles) else {
                self.goal = Some(middle_of_cell(level, bounds.centre() + stride));
                self.way = way;
                return;
            };
            // A thing that blocks can be leant on, which is how it is broken or opened. So can the map's edge.
            let is_body = mover::probe(level, bounds, stride, Gait::from_above(), &[]) != Some(stopped);
            let is_edge = !level.terrain.bounds.overlaps(Aabb { min: bounds.min + stride, ..bounds });
            if is_body || is_edge {
                turn.player.body.velocity = stride / DT;
                return;
            }
        }
    }
}

impl Moves for Grid {
    fn arrive(&mut self, level: &Level, player: &mut Player) {
        centre_on(level, player, middle_of_cell(level, player.bounds(level).centre()));
    }

    fn steer(&mut self, turn: &mut Turn) -> Gait {
        let level = turn.level;
        turn.player.body.velocity = Vec2::ZERO;
        if self.goal.is_none() {
            self.arrive(level, turn.player);
            self.begin_step(turn);
        }
        if let Some(goal) = self.goal {
            let way = goal - turn.player.bounds(level).centre();
            turn.player.body.velocity = (way / DT).clamp_length_max(level.movement.grid.walk_speed);
        }
        turn.player.act(if self.goal.is_some() { Action::Walk } else { Action::Idle });
        Gait::from_above()
    }

    fn settle(&mut self, level: &Level, player: &mut Player) {
        let Some(goal) = self.goal else { return };
        let contacts = player.body.contacts;
        let is_stopped = contacts.left || contacts.right || contacts.above || contacts.below;
        if is_stopped || player.bounds(level).centre().distance(goal) < 0.05 {
            self.goal = None;
        }
    }

    fn options(&self, _: &Level, _: &Player, options: &mut Options) {
        if self.goal.is_some() {
            options.push(self.way);
        } else {
            options.extend(FOUR_WAYS);
            options.push(Keys::NONE);
        }
    }

    fn key(&self, _: &Level, _: &Player) -> impl Hash {
        self.goal.map(|goal| goal.as_ivec2())
    }

    fn momentum(&self, _: &Level, _: &Player) -> Vec2 {
        Vec2::ZERO
    }
}

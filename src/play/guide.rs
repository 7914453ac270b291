//! Where a jump from a point would go, by the real tick.

use glam::Vec2;

use super::{Crowd, Event, Keys, Player, Start, State};
use crate::level::Level;

pub struct Arc {
    pub running: bool,
    pub leftwards: bool,
    /// The player's feet after each tick, until the landing.
    pub feet: Vec<Vec2>,
    pub hurts: bool,
}

/// A standing and a running jump to each side, from the ground if that is just below `feet`.
pub fn jump_arcs(level: &Level, crowd: &Crowd, feet: Vec2) -> Vec<Arc> {
    const MOST_TICKS: usize = 240;
    const DROP_TICKS: usize = 16;
    let mut dropped = Player::new(level, &Start { from: Some(feet.into()), ..Start::default() });
    let mut lands =
        || dropped.tick(level, crowd, Keys::NONE, |_| false, &mut |_| {}).is_none() && dropped.body.flags.below;
    let feet = if (0..DROP_TICKS).any(|_| lands()) { dropped.feet(level) } else { feet };
    let arc = |(side, running): (Keys, bool)| {
        let mut player = Player::new(level, &Start { from: Some(feet.into()), ..Start::default() });
        (player.state, player.body.flags.below) = (State::Walk, true);
        player.body.velocity.x = if running { side.direction().x * level.movement.sunnyland.walk_speed } else { 0.0 };
        let mut arc = Arc { running, leftwards: side == Keys::LEFT, feet: vec![feet], hurts: false };
        for tick in 0..MOST_TICKS {
            let mut note = |event: Event| arc.hurts |= matches!(event, Event::Hurt | Event::Died);
            let outcome = player.tick(level, crowd, side | Keys::JUMP, |_| false, &mut note);
            arc.feet.push(player.feet(level));
            if outcome.is_some() || arc.hurts || tick > 0 && !matches!(player.state, State::Jump | State::Fall) {
                break;
            }
        }
        arc
    };
    [(Keys::LEFT, false), (Keys::RIGHT, false), (Keys::LEFT, true), (Keys::RIGHT, true)].map(arc).into()
}

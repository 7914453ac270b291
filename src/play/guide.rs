//! Where a jump from a point would go, by the real tick.

use glam::Vec2;

use super::step::step;
use super::{Action, Crowd, Event, Keys, Player, Start};
use crate::level::Level;

pub struct JumpArc {
    pub running: bool,
    pub leftwards: bool,
    /// The player's feet after each tick, until the landing.
    pub feet: Vec<Vec2>,
    pub hurts: bool,
}

/// A standing and a running jump to each side, from the ground if that is just below `feet`.
pub fn jump_arcs(level: &Level, crowd: &Crowd, feet: Vec2) -> Vec<JumpArc> {
    const MOST_TICKS: usize = 240;
    const DROP_TICKS: usize = 16;
    let mut dropped = Player::new(level, &Start { from: Some(feet.into()), ..Start::default() });
    let mut lands =
        || step(level, crowd, &mut dropped, Keys::NONE, &mut |_| {}).is_none() && dropped.body.contacts.below;
    let feet = if (0..DROP_TICKS).any(|_| lands()) { dropped.feet(level) } else { feet };
    let arc = |(side, running): (Keys, bool)| {
        let mut player = Player::new(level, &Start { from: Some(feet.into()), ..Start::default() });
        (player.action, player.body.contacts.below) = (Action::Walk, true);
        player.body.velocity.x = if running { side.direction().x * level.movement.sunnyland.walk_speed } else { 0.0 };
        let mut arc = JumpArc { running, leftwards: side == Keys::LEFT, feet: vec![feet], hurts: false };
        for tick in 0..MOST_TICKS {
            let mut note = |event: Event| arc.hurts |= matches!(event, Event::Hurt | Event::Died);
            let outcome = step(level, crowd, &mut player, side | Keys::JUMP, &mut note);
            arc.feet.push(player.feet(level));
            if outcome.is_some() || arc.hurts || tick > 0 && !matches!(player.action, Action::Jump | Action::Fall) {
                break;
            }
        }
        arc
    };
    [(Keys::LEFT, false), (Keys::RIGHT, false), (Keys::LEFT, true), (Keys::RIGHT, true)].map(arc).into()
}

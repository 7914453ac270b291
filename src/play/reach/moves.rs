//! Which states count as the same at each grain of the search, and which keys are worth trying.

use std::hash::{Hash, Hasher};

use glam::Vec2;
use rustc_hash::FxHasher;

use crate::level::{Level, floor};
use crate::play::{Action, Player};

pub const GRAINS: usize = 3;

/// The size of a bucket, in SunnyLand's pixels, for x, y and their speeds.
///
/// Footholds are few and decide everything, so they are told apart far more finely than points in the air.
const ON_FOOT: [[f32; 4]; GRAINS] = [[3.0, 4.0, 40.0, 100.0], [1.0, 2.0, 20.0, 50.0], [0.5, 1.0, 10.0, 16.0]];
const IN_AIR: [[f32; 4]; GRAINS] = [[12.0, 12.0, 80.0, 200.0], [5.0, 6.0, 40.0, 100.0], [2.0, 3.0, 20.0, 50.0]];
const TOP_DOWN: [[f32; 4]; GRAINS] = [[6.0, 6.0, 1e9, 1e9], [3.0, 3.0, 1e9, 1e9], [1.5, 1.5, 1e9, 1e9]];

pub struct Buckets {
    /// Buckets per pixel, by whether the player is in the air and by grain.
    density: [[[f32; 4]; GRAINS]; 2],
}

pub fn is_on_foot(player: &Player) -> bool {
    matches!(player.action, Action::Idle | Action::Walk | Action::Climb)
}

impl Buckets {
    pub fn new(level: &Level) -> Self {
        let (top_down, usual) = (
            level.rules.top_down,
            level.rules.movement.resolve(level.movement.controller, crate::rules::Scale::ONE).0.sunnyland,
        );
        let scale = level.scale.player;
        // Speeds are bucketed in proportion to what this game's player can reach.
        let speed = |own: f32, usual: f32| (own / usual.max(1.0)).max(0.01);
        let scales = [
            scale,
            scale,
            speed(level.movement.sunnyland.walk_speed, usual.walk_speed),
            speed(level.movement.sunnyland.jump_speed, usual.jump_speed),
        ];
        let sizes = if top_down { [TOP_DOWN; 2] } else { [ON_FOOT, IN_AIR] };
        let density =
            sizes.map(|grains| grains.map(|sizes| std::array::from_fn(|axis| 1.0 / (sizes[axis] * scales[axis]))));
        Self { density }
    }

    #[inline]
    pub fn key(&self, level: &Level, player: &Player, grain: usize) -> u64 {
        let density = &self.density[usize::from(!is_on_foot(player))][grain];
        let place = player.body.position * Vec2::new(density[0], density[1]);
        let speed = player.momentum(level) * Vec2::new(density[2], density[3]) + 0.5;
        let mut hasher = FxHasher::default();
        [place.x, place.y, speed.x, speed.y].map(floor).hash(&mut hasher);
        player.hash_moves(level, &mut hasher);
        (player.invincible_secs > 0.0, player.changes.channels()).hash(&mut hasher);
        hasher.finish()
    }
}

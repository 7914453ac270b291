//! Which states count as the same at each grain of the search, and which keys are worth trying.

use glam::Vec2;

use crate::level::{Level, floor};
use crate::play::{DT, Keys, Player, State};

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
    top_down: bool,
    walk_speed: f32,
}

pub fn is_on_foot(player: &Player) -> bool {
    matches!(player.state, State::Idle | State::Walk | State::Climb)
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
        Self { density, top_down, walk_speed: level.movement.sunnyland.walk_speed }
    }

    #[inline]
    pub fn key(&self, player: &Player, grain: usize) -> u64 {
        let (body, on_foot) = (&player.body, is_on_foot(player));
        let density = &self.density[usize::from(!on_foot)][grain];
        let place = body.position * Vec2::new(density[0], density[1]);
        // A climber's and a top-down walker's speed is set afresh each tick.
        let carried = if player.state == State::Climb || self.top_down { Vec2::ZERO } else { body.velocity };
        let (across, down) = (floor(carried.x * density[2] + 0.5), floor(carried.y * density[3] + 0.5));
        let grace_ticks = if on_foot && player.state != State::Climb && !self.top_down {
            floor(player.air_secs / DT + 0.5)
        } else {
            0
        };
        let kind = match player.state {
            State::Fall => State::Jump,
            State::Walk if self.top_down => State::Idle,
            state => state,
        };
        let fields = [
            (floor(place.x), 21),
            (floor(place.y), 19),
            (across, 5),
            (down, 6),
            (grace_ticks.min(15), 4),
            (kind as i32, 3),
            (i32::from(carried.x.abs() >= self.walk_speed), 1),
            (i32::from(body.flags.on_ladder), 1),
            (i32::from(body.flags.ladder_top), 1),
            (i32::from(player.invincible_secs > 0.0), 1),
            (i32::from(player.jump_held && on_foot), 1),
        ];
        fields.into_iter().fold(0, |key, (value, bits)| key << bits | value as u64 & ((1 << bits) - 1))
    }

    /// The keys that do something different from one another in a state.
    pub fn choices(&self, player: &Player) -> Vec<Keys> {
        let (sides, flags) = ([Keys::LEFT, Keys::RIGHT], player.body.flags);
        let mut choices = Vec::with_capacity(12);
        let all_directions =
            sides.into_iter().flat_map(|side| [side, side | Keys::UP, side | Keys::DOWN]).chain([Keys::UP, Keys::DOWN]);
        match player.state {
            State::Hurt | State::Dead => choices.push(Keys::NONE),
            _ if self.top_down => choices.extend(all_directions),
            State::Climb => {
                choices.extend(all_directions.chain([Keys::JUMP, Keys::JUMP | Keys::LEFT, Keys::JUMP | Keys::RIGHT]))
            }
            state => {
                choices.extend([Keys::LEFT, Keys::RIGHT, Keys::NONE]);
                choices.extend(flags.on_ladder.then_some(Keys::UP));
                choices.extend((flags.ladder_top && state == State::Idle).then_some(Keys::DOWN));
                if is_on_foot(player) {
                    choices.push(Keys::JUMP);
                    // From idle, a side key would start a walk and swallow the jump.
                    let onward = if player.body.velocity.x < 0.0 { Keys::LEFT } else { Keys::RIGHT };
                    choices.extend((state == State::Walk).then_some(Keys::JUMP | onward));
                }
            }
        }
        choices
    }
}

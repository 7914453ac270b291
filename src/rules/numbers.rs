//! Every number of play, in one table that the file, the sliders and the scaling all use.

use std::ops::RangeInclusive;

/// How a number grows on a map with larger tiles.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    /// Pixels, or pixels per some time: follows the size of the player.
    Length,
    /// Follows the size of the tiles.
    View,
    Plain,
    Whole,
}

pub struct Knob {
    pub section: &'static str,
    pub key: &'static str,
    pub range: RangeInclusive<f32>,
    pub unit: Unit,
    pub about: &'static str,
    pub of: fn(&mut Numbers) -> &mut f32,
}

macro_rules! numbers {
    ($($section:literal $field:ident $range:expr, $unit:ident, $about:literal;)*) => {
        #[derive(Debug, Clone, Copy, Default, PartialEq)]
        pub struct Numbers {
            $(#[doc = $about] pub $field: f32,)*
        }

        pub const KNOBS: &[Knob] = &[$(Knob {
            section: $section,
            key: stringify!($field),
            range: $range,
            unit: Unit::$unit,
            about: $about,
            of: |numbers| &mut numbers.$field,
        },)*];
    };
}

const SPEED: RangeInclusive<f32> = 0.0..=20_000.0;
const FORCE: RangeInclusive<f32> = 0.0..=100_000.0;
const DISTANCE: RangeInclusive<f32> = 0.0..=100_000.0;
const SECONDS: RangeInclusive<f32> = 0.0..=60.0;

numbers! {
    "physics" gravity FORCE, Length, "Downward pull, in px/s²";
    "physics" max_speed 1.0..=20_000.0, Length, "The most that anything moves along an axis, in px/s";
    "physics" walk_force FORCE, Length, "How fast the player gains speed, in px/s²";
    "physics" walk_speed SPEED, Length, "The player's top speed, in px/s";
    "physics" friction 0.0..=1.0, Plain, "The share of its speed that an idle player keeps each tick";
    "physics" jump_speed SPEED, Length, "Upward speed at take-off, in px/s";
    "physics" climb_speed SPEED, Length, "Speed on a ladder, in px/s";
    "physics" grace_secs 0.0..=2.0, Plain, "How long after leaving the ground a jump still works";
    "physics" hurt_push SPEED, Length, "Backward speed after a hit, in px/s";
    "physics" hurt_lift SPEED, Length, "Upward speed after a hit, in px/s";
    "physics" hurt_secs SECONDS, Plain, "The longest that a hit takes away control";
    "physics" death_lift SPEED, Length, "Upward speed on dying, in px/s";
    "physics" invincible_secs SECONDS, Plain, "How long a hit protects from the next";
    "physics" stomp_bounce SPEED, Length, "Upward speed after a stomp, in px/s";
    "physics" fall_margin DISTANCE, Length, "How far below the map the run is lost, in px";
    "play" health 1.0..=1000.0, Whole, "The health of a player that states none";
    "play" stomp_score 0.0..=100_000.0, Whole, "Points for a stomp";
    "play" item_score 0.0..=100_000.0, Whole, "Points for a scoring item";
    "enemies" patrol_speed SPEED, Length, "In px/s";
    "enemies" patrol_range DISTANCE, Length, "How far left of its start a patrol goes, in px";
    "enemies" hover_speed SPEED, Length, "In px/s";
    "enemies" hover_range DISTANCE, Length, "How far above its start a hover goes, in px";
    "enemies" hop_speed SPEED, Length, "Sideways speed of a hop, in px/s";
    "enemies" hop_lift SPEED, Length, "Upward speed of a hop, in px/s";
    "enemies" hop_wait_secs SECONDS, Plain, "The rest between hops";
    "enemies" hop_range DISTANCE, Length, "The width between a hopper's turning points, in px";
    "enemies" hop_margin DISTANCE, Length, "How far left of its start a hopper turns back, in px";
    "enemies" earshot DISTANCE, View, "How near the view's centre a landing is heard, in px";
    "view" width 16.0..=16_384.0, View, "The width of the game's view, in px";
    "view" height 16.0..=16_384.0, View, "The height of the game's view, in px";
    "view" follow 0.0..=60.0, Plain, "How eagerly the camera follows, per second";
}

impl Knob {
    pub fn get(&self, mut numbers: Numbers) -> f32 {
        *(self.of)(&mut numbers)
    }
}

/// The numbers that differ from `base`, as `tilescope.toml` would state them.
pub fn to_toml(numbers: Numbers, base: Numbers) -> String {
    let changed: Vec<_> = KNOBS.iter().filter(|knob| knob.get(numbers) != knob.get(base)).collect();
    let sections = changed.chunk_by(|a, b| a.section == b.section).map(|knobs| {
        let lines: String = knobs.iter().map(|knob| format!("{} = {}\n", knob.key, knob.get(numbers))).collect();
        format!("[{}]\n{lines}", knobs[0].section)
    });
    sections.collect::<Vec<_>>().join("\n")
}

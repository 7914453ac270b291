//! Each controller's own settings.

use crate::rules::knob::Unit::{Choice, Length, Plain, Switch, Whole};
use crate::rules::knob::{DISTANCE, FORCE, FromValue, SECONDS, SHARE, SPEED, settings};

settings! {
    /// The defaults are the game's own.
    SunnylandSettings {
        "physics" gravity: f32 = 980, FORCE, Length, "The downward pull, in px/s²";
        "physics" max_speed: f32 = 500, 1.0..=20_000.0, Length, "The most that anything moves along an axis, in px/s";
        "physics" walk_force: f32 = 200, FORCE, Length, "How fast the player gains speed, in px/s²";
        "physics" walk_speed: f32 = 120, SPEED, Length, "The player's top speed, in px/s";
        "physics" friction: f32 = 0.85, SHARE, Plain, "The share of its speed that an idle player keeps each tick";
        "physics" jump_speed: f32 = 350, SPEED, Length, "The upward speed at take-off, in px/s";
        "physics" climb_speed: f32 = 100, SPEED, Length, "The speed on a ladder, in px/s";
        "physics" grace_secs: f32 = 0.1, 0.0..=2.0, Plain, "How long after leaving the ground a jump still works";
    }
}

settings! {
    /// A move whose number is 0 is off.
    PlatformerSettings {
        "physics" gravity: f32 = 1200, FORCE, Length, "The downward pull, in px/s²";
        "physics" fall_gravity_factor: f32 = 1, 0.0..=20.0, Plain, "Multiplies gravity while falling";
        "physics" max_fall_speed: f32 = 0, SPEED, Length, "The fastest fall, in px/s";
        "physics" walk_speed: f32 = 135, SPEED, Length, "The player's top speed, in px/s";
        "physics" acceleration: f32 = 0, FORCE, Length, "How fast the player gains speed, in px/s²; at once if 0";
        "physics" deceleration: f32 = 0, FORCE, Length, "How fast the player loses it with no key held; at once if 0";
        "physics" air_acceleration: f32 = 0, FORCE, Length, "The acceleration in the air; as on the ground if 0";
        "physics" air_deceleration: f32 = 0, FORCE, Length, "The deceleration in the air; as on the ground if 0";
        "physics" step_height: f32 = 0, DISTANCE, Length, "The highest lip that the player walks up, in px";
        "physics" jump_speed: f32 = 400, SPEED, Length, "The upward speed at take-off, in px/s";
        "physics" jump_height: f32 = 0, DISTANCE, Length, "The jump as a height, in px, in place of a speed";
        "physics" jump_peak_secs: f32 = 0, 0.0..=10.0, Plain, "The time to the jump's peak, in place of gravity";
        "physics" jump_cut_factor: f32 = 1, SHARE, Plain, "Multiplies the upward speed when jump is let go";
        "physics" jump_hold_secs: f32 = 0, SECONDS, Plain, "How long a held jump goes on pushing";
        "physics" jump_hold_gravity_factor: f32 = 0, SHARE, Plain, "Multiplies gravity during that time";
        "physics" grace_secs: f32 = 0, 0.0..=2.0, Plain, "How long after leaving the ground a jump still works";
        "physics" jump_buffer_secs: f32 = 0, 0.0..=2.0, Plain, "How long an early press waits for the ground";
        "physics" jump_repeats_while_held: bool = 0, SHARE, Switch, "A held key jumps again at each landing";
        "physics" air_jumps: u8 = 0, 0.0..=100.0, Whole, "How many more jumps there are between landings";
        "physics" air_jump_speed: f32 = 0, SPEED, Length, "Their upward speed, in px/s; the first jump's if 0";
        "physics" ground_jump_kept_in_air: bool = 0, SHARE, Switch, "Walking off an edge keeps the first jump";
        "physics" wall_slide_speed: f32 = 0, SPEED, Length, "The fastest fall while pushing at a wall, in px/s";
        "physics" wall_jump_speed_x: f32 = 0, SPEED, Length, "A wall jump's speed away from the wall, in px/s";
        "physics" wall_jump_speed_y: f32 = 0, SPEED, Length, "A wall jump's upward speed, in px/s";
        "physics" wall_jump_lock_secs: f32 = 0, SECONDS, Plain, "How long a wall jump cannot be steered";
        "physics" dash_speed: f32 = 0, SPEED, Length, "The speed of a dash, in px/s";
        "physics" dash_secs: f32 = 0.15, SECONDS, Plain, "How long a dash lasts";
        "physics" dash_cooldown_secs: f32 = 0, SECONDS, Plain, "The time from one dash's start to the next";
        "physics" climb_speed: f32 = 0, SPEED, Length, "The speed on a ladder, in px/s";
        "physics" ladder_needs_key: bool = 0, SHARE, Switch, "Up or Down takes hold, jump lets go, and its top is a floor";
        "physics" drop_through: bool = 0, SHARE, Switch, "Down drops through a one-way platform";
        "physics" first_axis: Axis = 0, SHARE, Choice(&["x", "y"]), "The axis along which a tick moves first";
    }
}

settings! {
    TopDownSettings {
        "physics" walk_speed: f32 = 120, SPEED, Length, "The player's speed, in px/s";
        "physics" friction: f32 = 0.85, SHARE, Plain, "The share of its speed that a hit player keeps each tick";
    }
}

settings! {
    GridSettings {
        "physics" walk_speed: f32 = 75, SPEED, Length, "The player's speed from cell to cell, in px/s";
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Axis {
    #[default]
    X,
    Y,
}

impl FromValue for Axis {
    fn from_value(value: f32) -> Self {
        if value == 0.0 { Self::X } else { Self::Y }
    }
}

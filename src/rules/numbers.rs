//! The numbers that hold whatever the controller: hits, scores, enemies and the view.

use super::knob::Unit::{Length, Plain, View, Whole};
use super::knob::{DISTANCE, FORCE, SECONDS, SPEED, settings};

settings! {
    /// The defaults are SunnyLand's.
    Numbers {
        "physics" gravity: f32 = 980, FORCE, Length, "The downward pull, in px/s²";
        "physics" hurt_push: f32 = 100, SPEED, Length, "The backward speed after a hit, in px/s";
        "physics" hurt_lift: f32 = 150, SPEED, Length, "The upward speed after a hit, in px/s";
        "physics" hurt_secs: f32 = 0.4, SECONDS, Plain, "The longest that a hit takes away control";
        "physics" death_lift: f32 = 200, SPEED, Length, "The upward speed on dying, in px/s";
        "physics" invincible_secs: f32 = 2, SECONDS, Plain, "How long a hit protects from the next";
        "physics" stomp_bounce: f32 = 300, SPEED, Length, "The upward speed after a stomp, in px/s";
        "physics" fall_margin: f32 = 100, DISTANCE, Length, "How far below the map the run is lost, in px";
        "play" health: f32 = 3, 1.0..=1000.0, Whole, "The health of a player that states none";
        "play" stomp_score: f32 = 10, 0.0..=100_000.0, Whole, "Points for a stomp";
        "play" item_score: f32 = 5, 0.0..=100_000.0, Whole, "Points for a scoring item";
        "play" least_window_ticks: f32 = 1, 1.0..=30.0, Whole, "The least timing window that a route's jumps may have";
        "enemies" patrol_speed: f32 = 50, SPEED, Length, "A patrol's speed, in px/s";
        "enemies" patrol_range: f32 = 200, DISTANCE, Length, "How far left of its start a patrol goes, in px";
        "enemies" hover_speed: f32 = 50, SPEED, Length, "A hover's speed, in px/s";
        "enemies" hover_range: f32 = 80, DISTANCE, Length, "How far above its start a hover goes, in px";
        "enemies" hop_speed: f32 = 100, SPEED, Length, "A hop's sideways speed, in px/s";
        "enemies" hop_lift: f32 = 300, SPEED, Length, "A hop's upward speed, in px/s";
        "enemies" hop_wait_secs: f32 = 2, SECONDS, Plain, "The rest between hops";
        "enemies" hop_range: f32 = 90, DISTANCE, Length, "The width between a hopper's turning points, in px";
        "enemies" hop_margin: f32 = 10, DISTANCE, Length, "How far left of its start a hopper turns back, in px";
        "enemies" earshot: f32 = 150, DISTANCE, View, "How near the view's centre a landing is heard, in px";
        "view" width: f32 = 640, 16.0..=16_384.0, View, "The width of the game's view, in px";
        "view" height: f32 = 360, 16.0..=16_384.0, View, "The height of the game's view, in px";
        "view" follow: f32 = 5, 0.0..=60.0, Plain, "How eagerly the camera follows, per second";
    }
}

settings! {
    /// The player's box. A side of 0 is taken from its sprite's collider, or from the stand-in.
    PlayerSize {
        "player" width: f32 = 0, 0.0..=4096.0, Length, "The width of the player's box, in px";
        "player" height: f32 = 0, 0.0..=4096.0, Length, "The height of the player's box, in px";
    }
}

impl Default for Numbers {
    fn default() -> Self {
        Self::from_knobs(|knob| knob.default)
    }
}

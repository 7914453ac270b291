//! How a creature moves by itself. Distances are from where it starts, in px; speeds are in px/s.

use glam::Vec2;

use crate::rules::{self, Numbers};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Behaviour {
    /// Walks to and fro, leftwards first.
    Patrol { speed: f32, left: f32, right: f32 },
    /// Rises and sinks, upwards first.
    Hover { speed: f32, up: f32, down: f32 },
    /// Leaps to and fro over `range`, whose right end is `margin` left of its start.
    Hop { speed: f32, lift: f32, wait_secs: f32, range: f32, margin: f32 },
}

impl Behaviour {
    /// With the numbers that the game gives all of its kind.
    pub(super) fn usual(kind: rules::Behaviour, numbers: &Numbers) -> Self {
        match kind {
            rules::Behaviour::Patrol => {
                Self::Patrol { speed: numbers.patrol_speed, left: numbers.patrol_range, right: 0.0 }
            }
            rules::Behaviour::Hover => Self::Hover { speed: numbers.hover_speed, up: numbers.hover_range, down: 0.0 },
            rules::Behaviour::Hop => Self::Hop {
                speed: numbers.hop_speed,
                lift: numbers.hop_lift,
                wait_secs: numbers.hop_wait_secs,
                range: numbers.hop_range,
                margin: numbers.hop_margin,
            },
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Patrol { .. } => "patrol",
            Self::Hover { .. } => "hover",
            Self::Hop { .. } => "hop",
        }
    }

    /// The clips that it plays, the resting one first.
    pub fn clips(self) -> &'static [&'static str] {
        match self {
            Self::Patrol { .. } => &["walk"],
            Self::Hover { .. } => &["fly"],
            Self::Hop { .. } => &["idle", "jump", "fall"],
        }
    }

    /// The two places where it turns back, walls aside, as offsets from its start.
    pub fn ends(self) -> [Vec2; 2] {
        match self {
            Self::Patrol { left, right, .. } => [Vec2::X * right, Vec2::X * -left],
            Self::Hover { up, down, .. } => [Vec2::Y * down, Vec2::Y * -up],
            Self::Hop { range, margin, .. } => [Vec2::ZERO, Vec2::X * (-margin - range)],
        }
    }
}

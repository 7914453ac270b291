//! How a creature moves by itself. Distances are from where it starts, in px; speeds are in px/s.

use glam::Vec2;

use crate::rules::{Detail, Gait, Meaning, Numbers};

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
    /// What the rules leave unsaid comes from the game's numbers for all of its kind.
    pub(super) fn of(gait: Gait, meaning: &Meaning, numbers: &Numbers) -> Option<Self> {
        let speed = |usual: f32| meaning.number(Detail::Speed).map_or(usual, f32::abs);
        let range = |usual: Vec2| meaning.pair(Detail::Range).unwrap_or(usual);
        match gait {
            Gait::Patrol => {
                let range = range(Vec2::X * numbers.patrol_range);
                Some(Self::Patrol { speed: speed(numbers.patrol_speed), left: range.x, right: range.y })
            }
            Gait::Hover => {
                let range = range(Vec2::X * numbers.hover_range);
                Some(Self::Hover { speed: speed(numbers.hover_speed), up: range.x, down: range.y })
            }
            Gait::Hop => {
                let stated = meaning.pair(Detail::Range);
                Some(Self::Hop {
                    speed: speed(numbers.hop_speed),
                    lift: meaning.number(Detail::Strength).unwrap_or(numbers.hop_lift),
                    wait_secs: numbers.hop_wait_secs,
                    range: stated.map_or(numbers.hop_range, Vec2::element_sum),
                    margin: stated.map_or(numbers.hop_margin, |range| -range.y),
                })
            }
            Gait::None => None,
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
            Self::Hop { range, margin, .. } => [Vec2::X * -margin, Vec2::X * (-margin - range)],
        }
    }
}

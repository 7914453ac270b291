//! A setting of play. One table of them serves the file, the sliders, the scaling and the manual.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// What a setting's value is, and how its default grows on a map with larger tiles.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    /// Pixels, or pixels per some time: follows the size of the player.
    Length,
    /// Follows the size of the tiles.
    View,
    Plain,
    Whole,
    /// 0 for false, and 1 for true.
    Switch,
    /// The index of one of these words.
    Choice(&'static [&'static str]),
}

#[derive(Debug)]
pub struct Knob {
    pub section: &'static str,
    pub key: &'static str,
    /// On tiles of 16 px.
    pub default: f32,
    pub range: RangeInclusive<f32>,
    pub unit: Unit,
    pub about: &'static str,
}

/// Settings by section and key.
pub type Values = BTreeMap<(&'static str, &'static str), f32>;

/// How many times SunnyLand's size the player and the tiles are.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Scale {
    pub player: f32,
    pub tiles: f32,
}

pub(super) const SPEED: RangeInclusive<f32> = 0.0..=20_000.0;
pub(super) const FORCE: RangeInclusive<f32> = 0.0..=100_000.0;
pub(super) const DISTANCE: RangeInclusive<f32> = 0.0..=100_000.0;
pub(super) const SECONDS: RangeInclusive<f32> = 0.0..=60.0;
pub(super) const SHARE: RangeInclusive<f32> = 0.0..=1.0;

impl Scale {
    pub const ONE: Self = Self { player: 1.0, tiles: 1.0 };
}

impl Knob {
    pub fn id(&self) -> (&'static str, &'static str) {
        (self.section, self.key)
    }

    /// A value that suits tiles of 16 px, grown to suit a map.
    pub fn scaled(&self, value: f32, scale: Scale) -> f32 {
        match self.unit {
            Unit::Length => value * scale.player,
            Unit::View => value * scale.tiles,
            _ => value,
        }
    }

    /// A value as `tilescope.toml` states it.
    pub fn spell(&self, value: f32) -> String {
        match self.unit {
            Unit::Switch => (value != 0.0).to_string(),
            Unit::Choice(words) => format!("\"{}\"", words[value as usize]),
            _ => value.to_string(),
        }
    }
}

/// A type that a setting's field may have.
pub(super) trait FromValue {
    fn from_value(value: f32) -> Self;
}

impl FromValue for f32 {
    fn from_value(value: f32) -> Self {
        value
    }
}

impl FromValue for bool {
    fn from_value(value: f32) -> Self {
        value != 0.0
    }
}

impl FromValue for u8 {
    fn from_value(value: f32) -> Self {
        value as u8
    }
}

/// Declares a struct of settings together with its table of knobs, a row for each field.
macro_rules! settings {
    ($(#[$meta:meta])* $name:ident {
        $($section:literal $field:ident: $kind:ty = $default:expr, $range:expr, $unit:expr, $about:literal;)*
    }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq)]
        pub struct $name {
            $(#[doc = $about] pub $field: $kind,)*
        }

        impl $name {
            pub const KNOBS: &[$crate::rules::Knob] = &[$($crate::rules::Knob {
                section: $section,
                key: stringify!($field),
                default: $default as f32,
                range: $range,
                unit: $unit,
                about: $about,
            },)*];

            pub(in crate::rules) fn from_knobs(value_of: impl Fn(&$crate::rules::Knob) -> f32) -> Self {
                let mut values = Self::KNOBS.iter().map(value_of);
                Self { $($field: $crate::rules::knob::FromValue::from_value(values.next().unwrap_or_default()),)* }
            }
        }
    };
}

pub(super) use settings;

//! The keys of play.

use glam::Vec2;
use serde::{Deserialize, Serialize};

bitflags::bitflags! {
    /// A replay names each in small letters.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    #[serde(try_from = "Vec<String>", into = "Vec<String>")]
    pub struct Keys: u8 {
        const LEFT = 1;
        const RIGHT = 2;
        const UP = 4;
        const DOWN = 8;
        const JUMP = 16;
        const DASH = 32;
    }
}

/// The keys of one tick, beside those of the tick before.
#[derive(Debug, Clone, Copy)]
pub struct Input {
    pub held: Keys,
    pub pressed: Keys,
    pub released: Keys,
}

impl Keys {
    pub const NONE: Self = Self::empty();
    pub const SIDEWAYS: Self = Self::LEFT.union(Self::RIGHT);
    /// Those that count when they go down, rather than while they are held.
    pub const BUTTONS: Self = Self::JUMP.union(Self::DASH);

    /// Left beats right, and up beats down.
    #[inline]
    pub fn direction(self) -> Vec2 {
        let axis = |back: Self, forth: Self| if self.contains(back) { -1.0 } else { f32::from(self.contains(forth)) };
        Vec2::new(axis(Self::LEFT, Self::RIGHT), axis(Self::UP, Self::DOWN))
    }

    fn names(self) -> impl Iterator<Item = (String, Self)> {
        self.iter_names().map(|(name, key)| (name.to_lowercase(), key))
    }
}

impl Input {
    #[inline]
    pub fn new(before: Keys, held: Keys) -> Self {
        Self { held, pressed: held - before, released: before - held }
    }
}

impl TryFrom<Vec<String>> for Keys {
    type Error = String;
    fn try_from(names: Vec<String>) -> Result<Self, String> {
        let key_named = |name: &String| {
            let known = Self::all().names().find(|(known, _)| known == name);
            known
                .map(|(_, key)| key)
                .ok_or_else(|| format!("unknown key `{name}`; the keys are {}", Vec::from(Self::all()).join(", ")))
        };
        names.iter().map(key_named).collect()
    }
}

impl From<Keys> for Vec<String> {
    fn from(keys: Keys) -> Self {
        keys.names().map(|(name, _)| name).collect()
    }
}

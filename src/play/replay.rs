//! A run as a file: where it starts, and the keys held on each tick.

use std::ops::BitOr;
use std::path::Path;
use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::problem::{Code, Problem, Source};
use crate::read::{Loader, json_problem};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<&'static str>")]
pub struct Keys(u8);

impl Keys {
    pub const NONE: Self = Self(0);
    pub const LEFT: Self = Self(1);
    pub const RIGHT: Self = Self(2);
    pub const UP: Self = Self(4);
    pub const DOWN: Self = Self(8);
    pub const JUMP: Self = Self(16);
    const NAMES: [&str; 5] = ["left", "right", "up", "down", "jump"];

    #[inline]
    pub fn has(self, key: Self) -> bool {
        self.0 & key.0 != 0
    }

    pub fn without(self, key: Self) -> Self {
        Self(self.0 & !key.0)
    }

    /// Left beats right, and up beats down.
    #[inline]
    pub fn direction(self) -> Vec2 {
        let axis = |back: Self, forth: Self| if self.has(back) { -1.0 } else { f32::from(self.has(forth)) };
        Vec2::new(axis(Self::LEFT, Self::RIGHT), axis(Self::UP, Self::DOWN))
    }
}

impl BitOr for Keys {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl TryFrom<Vec<String>> for Keys {
    type Error = String;
    fn try_from(names: Vec<String>) -> Result<Self, String> {
        names.iter().try_fold(Self::NONE, |keys, name| match Self::NAMES.iter().position(|known| known == name) {
            Some(bit) => Ok(keys | Self(1 << bit)),
            None => Err(format!("unknown key `{name}`; the keys are {}", Self::NAMES.join(", "))),
        })
    }
}

impl From<Keys> for Vec<&'static str> {
    fn from(keys: Keys) -> Self {
        Keys::NAMES.into_iter().zip(0..).filter(|(_, bit)| keys.has(Keys(1 << bit))).map(|(name, _)| name).collect()
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Start {
    /// The player's feet; the spawn if None.
    pub from: Option<[f32; 2]>,
    pub enemies: bool,
    /// Carried in from the level before.
    pub health: Option<i32>,
    pub score: i32,
}

impl Default for Start {
    fn default() -> Self {
        Self { from: None, enemies: true, health: None, score: 0 }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replay {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    from: Option<[f32; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    enemies: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    health: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    score: Option<i32>,
    inputs: Vec<Hold>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Hold {
    ticks: u32,
    #[serde(default)]
    keys: Keys,
}

impl Replay {
    /// A day of play.
    pub const MOST_TICKS: u64 = 24 * 3600 * super::TICKS_PER_SEC as u64;

    pub fn new(start: Start, holds: impl IntoIterator<Item = (Keys, u32)>) -> Self {
        let mut inputs: Vec<Hold> = Vec::new();
        for (keys, ticks) in holds.into_iter().filter(|(_, ticks)| *ticks > 0) {
            match inputs.last_mut() {
                Some(last) if last.keys == keys => last.ticks += ticks,
                _ => inputs.push(Hold { ticks, keys }),
            }
        }
        let score = Some(start.score).filter(|score| *score != 0);
        Self { from: start.from, enemies: Some(start.enemies), health: start.health, score, inputs }
    }

    pub fn read(loader: &Loader, path: &Path) -> Result<Self, Problem> {
        Self::parse(&loader.read(|reader| reader.text(&path.into())).0?)
    }

    pub fn parse(source: &Arc<Source>) -> Result<Self, Problem> {
        let replay: Self = serde_json::from_str(&source.text).map_err(|error| {
            let (at, cause) = json_problem(&source.text, &error);
            Problem::error_in(Code::BadFile, source, at, format!("this is not a replay: {cause}"))
        })?;
        let fault = |message: &str| Err(Problem::error(Code::BadFile, source.path.clone(), message));
        if replay.inputs.iter().map(|hold| u64::from(hold.ticks)).sum::<u64>() > Self::MOST_TICKS {
            return fault("the replay is longer than a day");
        }
        if replay.from.is_some_and(|from| Vec2::from(from).abs().max_element() > 1e9) {
            return fault("`from` is far outside any map");
        }
        Ok(replay)
    }

    pub fn start(&self) -> Start {
        Start {
            from: self.from,
            enemies: self.enemies.unwrap_or(true),
            health: self.health,
            score: self.score.unwrap_or(0),
        }
    }

    /// The keys of each tick.
    pub fn ticks(&self) -> impl Iterator<Item = Keys> {
        self.inputs.iter().flat_map(|hold| std::iter::repeat_n(hold.keys, hold.ticks as usize))
    }
}

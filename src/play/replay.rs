//! A run as a file: where it starts, and the keys held on each tick.

use std::path::Path;
use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Keys;
use crate::level::Level;
use crate::problem::{Code, Problem, Source};
use crate::read::{Loader, json_problem};
use crate::rules::Controller;

/// Replays of 0.1.0 have no `format`.
const FORMAT: u32 = 2;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Start {
    /// The player's feet; the spawn if None.
    pub from: Option<[f32; 2]>,
    pub enemies: bool,
    /// Carried in from the level before.
    pub health: Option<i32>,
    pub score: i32,
    /// In place of the level's own.
    pub controller: Option<Controller>,
    pub carried: Carried,
}

/// What comes along from the map before, beside health and score.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Carried {
    /// A bit for each of this level's channels that a key has turned on.
    pub channels: u64,
    pub velocity: [f32; 2],
    /// They do not count as pressed again.
    pub held: Keys,
}

impl Default for Start {
    fn default() -> Self {
        Self { from: None, enemies: true, health: None, score: 0, controller: None, carried: Carried::default() }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replay {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    format: Option<u32>,
    /// The first map of a replay that goes on through doors. One that names none ends at its first exit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub map: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    from: Option<[f32; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    enemies: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    health: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    score: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    carried: Option<Carried>,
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
        let format = start.controller.is_none().then_some(FORMAT);
        let carried = Some(start.carried).filter(|carried| *carried != Carried::default());
        Self {
            format,
            map: None,
            carried,
            from: start.from,
            enemies: Some(start.enemies),
            health: start.health,
            score,
            inputs,
        }
    }

    pub fn through_game_from(self, map: &str) -> Self {
        Self { map: Some(map.to_owned()), ..self }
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
        if replay.format.is_some_and(|format| format > FORMAT) {
            return fault("the replay is from a later version of Tilescope");
        }
        if replay.inputs.iter().map(|hold| u64::from(hold.ticks)).sum::<u64>() > Self::MOST_TICKS {
            return fault("the replay is longer than a day");
        }
        if replay.from.is_some_and(|from| Vec2::from(from).abs().max_element() > 1e9) {
            return fault("`from` is far outside any map");
        }
        if Vec2::from(replay.start().carried.velocity).abs().max_element() > 1e6 {
            return fault("`velocity` is faster than anything can move");
        }
        Ok(replay)
    }

    /// A replay of 0.1.0 was recorded with SunnyLand's movement, so it keeps that unless the rules ask for another.
    pub fn start_in(&self, level: &Level) -> Start {
        let is_by_default = level.movement.controller == Controller::Platformer && !level.rules.movement.is_stated();
        Start { controller: (self.format.is_none() && is_by_default).then_some(Controller::Sunnyland), ..self.start() }
    }

    pub fn start(&self) -> Start {
        Start {
            from: self.from,
            enemies: self.enemies.unwrap_or(true),
            health: self.health,
            score: self.score.unwrap_or(0),
            controller: None,
            carried: self.carried.unwrap_or_default(),
        }
    }

    /// The keys of each tick.
    pub fn ticks(&self) -> impl Iterator<Item = Keys> {
        self.inputs.iter().flat_map(|hold| std::iter::repeat_n(hold.keys, hold.ticks as usize))
    }
}

//! One animation of a tile, whether a clip of the `animation` property or Tiled's own.

use crate::app::Subject;
use crate::draw::Pin;
use crate::inspect::{TILE_ANIMATION, clips_of};
use crate::level::{Clip, Level};
use crate::map::{Gid, Sprite, TileRef};

pub struct Reel<'a> {
    pub name: String,
    pub frames: Vec<Still<'a>>,
    /// None for Tiled's own animation.
    pub clip: Option<Clip>,
}

pub struct Still<'a> {
    /// None if its tile does not exist.
    pub sprite: Option<Sprite<'a>>,
    /// Its column, or its tile's id.
    pub number: u32,
    pub ms: u32,
    pub pin: Pin,
}

impl Still<'_> {
    pub fn is_outside(&self) -> bool {
        self.sprite.is_none_or(|sprite| sprite.image.bitmap.bounds().intersection(sprite.rect) != sprite.rect)
    }
}

/// Another duration and order, to try without touching the file.
#[derive(Clone, PartialEq)]
pub struct Trial {
    pub ms: u32,
    /// As typed.
    pub order: String,
}

impl Trial {
    pub fn numbers(&self) -> Vec<u16> {
        self.order
            .split(|character: char| !character.is_ascii_digit())
            .filter_map(|number| number.parse::<u16>().ok())
            .take(1000)
            .collect()
    }
}

/// The selection's tile and its animations.
pub struct Reels<'a> {
    pub gid: Gid,
    pub tile: TileRef<'a>,
    pub all: Vec<Reel<'a>>,
}

impl<'a> Reels<'a> {
    /// None if the subject has no animation.
    pub fn of(level: &'a Level, subject: Subject) -> Option<Self> {
        let gid = Gid(subject.gid(&level.map)?.id());
        let tile = level.map.tile(gid)?;
        let clips = subject
            .object(&level.map)
            .map_or_else(|| clips_of(level, tile), |index| level.actors[index].clips.to_vec());
        let mut reels = Self { gid, tile, all: Vec::new() };
        reels.all = clips.into_iter().map(|clip| reels.of_clip(clip)).collect();
        reels.all.push(reels.of_tiles(tile.frames().iter().map(|frame| (frame.tile, frame.ms))));
        reels.all.retain(|reel| !reel.frames.is_empty());
        (!reels.all.is_empty()).then_some(reels)
    }

    fn of_clip(&self, clip: Clip) -> Reel<'a> {
        let still = |(frame, column): (usize, &u16)| {
            let rect = clip.rect(frame, self.tile.size());
            let sprite = self.tile.sprite().map(|sprite| Sprite { rect, ..sprite });
            Still { sprite, number: (*column).into(), ms: clip.duration, pin: Pin::Clip { gid: self.gid.id(), rect } }
        };
        Reel { name: clip.name.clone(), frames: clip.frames.iter().enumerate().map(still).collect(), clip: Some(clip) }
    }

    fn of_tiles(&self, frames: impl Iterator<Item = (u32, u32)>) -> Reel<'a> {
        let still = |(id, ms): (u32, u32)| Still {
            sprite: TileRef { id, ..self.tile }.sprite(),
            number: id,
            ms,
            pin: Pin::Tile { gid: self.gid.id(), shown: id },
        };
        Reel { name: TILE_ANIMATION.to_owned(), frames: frames.map(still).collect(), clip: None }
    }

    /// A trial with no frames yet leaves the reel as it is.
    pub fn try_on(&mut self, index: usize, trial: &Trial) {
        let Some(numbers) = Some(trial.numbers()).filter(|numbers| !numbers.is_empty()) else { return };
        self.all[index] = match self.all[index].clip.clone() {
            Some(clip) => self.of_clip(Clip { duration: trial.ms, frames: numbers, ..clip }),
            None => self.of_tiles(numbers.into_iter().map(|id| (id.into(), trial.ms))),
        };
    }

    /// What Tiled would hold: the whole `animation` property, or the tile's list of frames.
    pub fn to_json(&self, index: usize) -> String {
        let value = match &self.all[index] {
            Reel { clip: None, frames, .. } => {
                frames.iter().map(|still| serde_json::json!({"tileid": still.number, "duration": still.ms})).collect()
            }
            _ => serde_json::Value::Object(
                self.all
                    .iter()
                    .filter_map(|reel| Some((reel.name.clone(), serde_json::to_value(reel.clip.as_ref()?).ok()?)))
                    .collect(),
            ),
        };
        value.to_string()
    }
}

impl Reel<'_> {
    pub fn as_trial(&self) -> Trial {
        Trial {
            ms: self.frames[0].ms,
            order: self.frames.iter().map(|still| still.number.to_string()).collect::<Vec<_>>().join(", "),
        }
    }

    pub fn start_of(&self, frame: usize) -> u64 {
        self.frames.iter().take(frame).map(|still| u64::from(still.ms)).sum()
    }
}

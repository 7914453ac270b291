//! The animations of a tile: the clips of its `animation` property, its Aseprite file's tags, and Tiled's own.

use std::path::Path;

use serde_json::json;

use super::trial::Trial;
use crate::app::Subject;
use crate::draw::Pin;
use crate::inspect::TILE_ANIMATION;
use crate::level::{Clip, Level, animation_text, clips_of_tile, parse_clips};
use crate::map::{Gid, Sprite, TileRef, frame_at};
use crate::rules::Preset;

/// The name of the reel that an Aseprite file without tags gets.
const ALL_PAGES: &str = "all frames";

pub struct Reel<'a> {
    pub name: String,
    /// There is at least one.
    pub frames: Vec<Still<'a>>,
    pub kind: ReelKind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ReelKind {
    Clip { row: u16 },
    AsepriteTag,
    TileAnimation,
}

pub struct Still<'a> {
    /// None if its tile or page does not exist.
    pub sprite: Option<Sprite<'a>>,
    /// Its column, its tile's id, or its frame as Aseprite counts them.
    pub number: u32,
    pub ms: u32,
    pub pin: Pin,
}

/// The selection's tile and its animations.
pub struct Reels<'a> {
    pub gid: Gid,
    pub tile: TileRef<'a>,
    /// What the designer calls the thing.
    pub owner: String,
    pub clips: Vec<Clip>,
    pub all: Vec<Reel<'a>>,
    pub broken: Option<BrokenJson<'a>>,
}

pub struct BrokenJson<'a> {
    pub text: &'a str,
    /// A byte offset in `text`.
    pub at: usize,
    pub cause: String,
}

impl<'a> Reels<'a> {
    /// None if the subject has no animation, not even a broken one.
    pub fn of(level: &'a Level, subject: Subject) -> Option<Self> {
        let map = &*level.map;
        let gid = Gid(subject.gid(map)?.id());
        let tile = map.tile(gid)?;
        let object = subject.object(map).map(|index| &map.objects[index]);
        let properties = object.map_or_else(|| map.tile_properties(tile), |object| map.object_properties(object));
        let text = animation_text(&level.rules, properties);
        let clips = clips_of_tile(text, tile);
        let broken = text.and_then(|text| broken_json(level, text));
        let owner = object.map(|object| object.name.to_string()).filter(|name| !name.is_empty());
        let owner = owner.unwrap_or_else(|| name_of(tile));
        let mut reels = Self { gid, tile, owner, clips, all: Vec::new(), broken };

        let mut all: Vec<_> = reels.clips.iter().map(|clip| reels.of_clip(clip)).collect();
        let own_frames = tile.frames().iter().map(|frame| (frame.tile, frame.ms));
        all.push(reels.reel(TILE_ANIMATION, ReelKind::TileAnimation, own_frames));
        if let Some(flipbook) = tile.flipbook().filter(|flipbook| flipbook.tags.is_empty() && flipbook.pages.len() > 1)
        {
            all.push(reels.reel(
                ALL_PAGES,
                ReelKind::AsepriteTag,
                (1..).zip(flipbook.pages.iter().map(|page| page.ms)),
            ));
        }
        all.retain(|reel| !reel.frames.is_empty());
        reels.all = all;
        (!reels.all.is_empty() || reels.broken.is_some()).then_some(reels)
    }

    fn of_clip(&self, clip: &Clip) -> Reel<'a> {
        let (kind, first) =
            if clip.is_tag() { (ReelKind::AsepriteTag, 1) } else { (ReelKind::Clip { row: clip.row }, 0) };
        let numbers = clip.frames.iter().map(|&frame| u32::from(frame) + first);
        self.reel(&clip.name, kind, numbers.zip(clip.durations()))
    }

    /// From each frame's number and milliseconds.
    fn reel(&self, name: &str, kind: ReelKind, frames: impl Iterator<Item = (u32, u32)>) -> Reel<'a> {
        let gid = self.gid.id();
        let still = |(number, ms): (u32, u32)| {
            let pin = match kind {
                ReelKind::Clip { row } => Pin::Clip { gid, rect: Clip::cut(number as u16, row, self.tile.size()) },
                ReelKind::AsepriteTag => Pin::Page { gid, page: (number as u16).wrapping_sub(1) },
                ReelKind::TileAnimation => Pin::Tile { gid, shown: number },
            };
            Still { sprite: pin.sprite(self.tile), number, ms, pin }
        };
        Reel { name: name.to_owned(), frames: frames.map(still).collect(), kind }
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.all.iter().position(|reel| reel.name == name)
    }

    /// A trial with no frames yet leaves the reel as it is.
    pub fn try_on(&mut self, index: usize, trial: &Trial) {
        let saved = &self.all[index];
        let tried = self.reel(&saved.name, saved.kind, trial.frames());
        if !tried.frames.is_empty() {
            self.all[index] = tried;
        }
    }

    /// What Tiled would hold: the whole `animation` property, or the tile's list of frames. A tag is not Tiled's.
    pub fn to_json(&self, index: usize) -> Option<String> {
        let reel = &self.all[index];
        let value = match reel.kind {
            ReelKind::AsepriteTag => return None,
            ReelKind::TileAnimation => {
                reel.frames.iter().map(|still| json!({"tileid": still.number, "duration": still.ms})).collect()
            }
            ReelKind::Clip { .. } => serde_json::Value::Object(self.all.iter().filter_map(Reel::as_entry).collect()),
        };
        Some(value.to_string())
    }
}

/// Under other games' rules, a property of this name may hold anything.
fn broken_json<'a>(level: &Level, text: &'a str) -> Option<BrokenJson<'a>> {
    if level.rules.preset != Preset::Sunnyland && !text.trim_start().starts_with(['{', '｛']) {
        return None;
    }
    let (at, cause) = parse_clips(text).err()?;
    Some(BrokenJson { text, at, cause })
}

fn name_of(tile: TileRef) -> String {
    let own_image = tile.data().and_then(|data| data.image.as_ref()?.0.path.as_deref());
    match own_image.and_then(Path::file_stem) {
        Some(stem) => stem.to_string_lossy().into_owned(),
        None => format!("{} {}", tile.tileset.name, tile.id),
    }
}

impl Reel<'_> {
    fn as_entry(&self) -> Option<(String, serde_json::Value)> {
        let ReelKind::Clip { row } = self.kind else { return None };
        let columns: Vec<_> = self.frames.iter().map(|still| still.number).collect();
        Some((self.name.clone(), json!({"duration": self.frames[0].ms, "row": row, "frames": columns})))
    }

    pub fn start_of(&self, frame: usize) -> u64 {
        self.frames.iter().take(frame).map(|still| u64::from(still.ms)).sum()
    }

    pub fn total_ms(&self) -> u64 {
        self.start_of(self.frames.len())
    }

    /// The frame that shows at a time, and the milliseconds until the next.
    pub fn frame_at(&self, time_ms: u64) -> (usize, Option<u64>) {
        frame_at(self.frames.iter().map(|still| still.ms), time_ms).unwrap_or_default()
    }

    /// The frame that comes some steps after another, round the loop.
    pub fn stepped(&self, frame: usize, steps: isize) -> usize {
        (frame as isize + steps).rem_euclid(self.frames.len() as isize) as usize
    }
}

impl ReelKind {
    /// What a frame's number counts.
    pub fn unit(self) -> &'static str {
        match self {
            Self::Clip { .. } => "column",
            Self::AsepriteTag => "frame",
            Self::TileAnimation => "tile",
        }
    }
}

impl Still<'_> {
    pub fn is_outside(&self) -> bool {
        self.sprite.is_none_or(|sprite| sprite.image.bitmap.bounds().intersection(sprite.rect) != sprite.rect)
    }
}

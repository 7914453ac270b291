//! The JSON that the `animation` and `sound` properties hold, and the tags of Aseprite files, which are clips too.

use std::path::{Path, PathBuf};

use glam::IVec2;
use serde::de::{DeserializeOwned, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::map::{IRect, Inherited, Sprite, Tag, TileRef, frame_at};
use crate::read::{json_problem, resolve};
use crate::rules::Rules;

#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Clip {
    #[serde(skip)]
    pub name: String,
    /// Milliseconds a frame.
    #[serde(default = "usual_duration", deserialize_with = "whole_ms")]
    pub duration: u32,
    #[serde(default)]
    pub row: u16,
    /// Columns of the image, or for a tag, pages of its flipbook.
    pub frames: Vec<u16>,
    /// Each frame of a tag has its own milliseconds.
    #[serde(skip)]
    tag_durations: Option<Vec<u32>>,
}

fn usual_duration() -> u32 {
    100
}

/// The game drops a fraction, as in `62.5`.
fn whole_ms<'a, D: Deserializer<'a>>(parser: D) -> Result<u32, D::Error> {
    f64::deserialize(parser).map(|ms| ms as u32)
}

#[derive(Debug, Clone, PartialEq)]
pub struct Sound {
    pub name: String,
    /// As written: relative to the game's root.
    pub path: String,
}

impl Clip {
    pub fn is_tag(&self) -> bool {
        self.tag_durations.is_some()
    }

    /// Aseprite's tags tend to start with a capital.
    pub fn is_named(&self, name: &str) -> bool {
        if self.is_tag() { self.name.eq_ignore_ascii_case(name) } else { self.name == name }
    }

    /// Each frame's milliseconds.
    pub fn durations(&self) -> impl Iterator<Item = u32> + Clone {
        (0..self.frames.len()).map(|frame| self.tag_durations.as_ref().map_or(self.duration, |own| own[frame]))
    }

    /// A rectangle of an image whose cells have some size.
    pub fn cut(column: u16, row: u16, cell: IVec2) -> IRect {
        IRect::at(IVec2::new(column.into(), row.into()).saturating_mul(cell), cell)
    }

    /// A frame's rectangle in the whole image, whose cells have the tile's size.
    pub fn rect(&self, frame: usize, cell: IVec2) -> IRect {
        Self::cut(if self.is_tag() { 0 } else { self.frames[frame] }, self.row, cell)
    }

    pub fn sprite<'a>(&self, frame: usize, tile: TileRef<'a>) -> Option<Sprite<'a>> {
        if self.is_tag() {
            return tile.sprite_on_page(self.frames[frame]);
        }
        Some(Sprite { rect: self.rect(frame, tile.size()), ..tile.sprite()? })
    }

    /// The frame that shows at a time, and the milliseconds until the next.
    pub fn frame_at(&self, time_ms: u64) -> Option<(usize, Option<u64>)> {
        frame_at(self.durations(), time_ms)
    }
}

/// What the `animation` property holds, under whatever name the game gives it.
pub fn animation_text<'a>(rules: &Rules, properties: Inherited<'a>) -> Option<&'a str> {
    rules.matcher().property(&rules.properties.animation, properties)?.1.value.as_str()
}

/// Those of an `animation` property, or else the tags of the tile's Aseprite file.
pub fn clips_of_tile(animation: Option<&str>, tile: TileRef) -> Vec<Clip> {
    animation.and_then(|text| parse_clips(text).ok()).unwrap_or_else(|| tags_as_clips(tile))
}

pub fn tags_as_clips(tile: TileRef) -> Vec<Clip> {
    let Some(flipbook) = tile.flipbook() else { return Vec::new() };
    let clip = |tag: &Tag| {
        let durations: Vec<_> = tag.frames.iter().map(|&page| flipbook.pages[usize::from(page)].ms).collect();
        Clip {
            name: tag.name.clone(),
            duration: durations[0],
            row: 0,
            frames: tag.frames.clone(),
            tag_durations: Some(durations),
        }
    };
    flipbook.tags.iter().map(clip).collect()
}

impl Sound {
    /// Where the file may be: in the folder of whatever names it, or any folder above.
    pub fn candidates(&self, folder: &Path) -> impl Iterator<Item = PathBuf> {
        folder.ancestors().map(|root| resolve(root, &self.path).to_path_buf())
    }
}

/// An error is a byte offset in `text`, and its cause.
pub fn parse_clips(text: &str) -> Result<Vec<Clip>, (usize, String)> {
    Ok(entries::<Clip>(text)?.into_iter().map(|(name, clip)| Clip { name, ..clip }).collect())
}

pub fn parse_sounds(text: &str) -> Result<Vec<Sound>, (usize, String)> {
    Ok(entries(text)?.into_iter().map(|(name, path)| Sound { name, path }).collect())
}

/// A JSON object's entries, in the order written.
fn entries<T: DeserializeOwned>(text: &str) -> Result<Vec<(String, T)>, (usize, String)> {
    struct InOrder<T>(Vec<(String, T)>);
    impl<'a, T: Deserialize<'a>> Visitor<'a> for InOrder<T> {
        type Value = Vec<(String, T)>;

        fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
            formatter.write_str("names and values in { }")
        }

        fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self::Value, A::Error> {
            while let Some(entry) = map.next_entry()? {
                self.0.push(entry);
            }
            Ok(self.0)
        }
    }
    let mut parser = serde_json::Deserializer::from_str(text);
    let entries = parser.deserialize_map(InOrder(Vec::new())).and_then(|entries| parser.end().map(|()| entries));
    entries.map_err(|error| json_problem(text, &error))
}

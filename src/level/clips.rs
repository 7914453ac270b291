//! The JSON that the `animation` and `sound` properties hold.

use std::path::{Path, PathBuf};

use glam::IVec2;
use serde::de::{DeserializeOwned, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::map::{IRect, frame_at};
use crate::read::{json_problem, resolve};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Clip {
    #[serde(skip)]
    pub name: String,
    /// Milliseconds a frame.
    #[serde(default = "usual_duration", deserialize_with = "whole_ms")]
    pub duration: u32,
    #[serde(default)]
    pub row: u16,
    /// Columns of the image.
    pub frames: Vec<u16>,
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
    /// A frame's rectangle in the whole image, whose cells have the tile's size.
    pub fn rect(&self, frame: usize, cell: IVec2) -> IRect {
        IRect::at(IVec2::new(self.frames[frame].into(), self.row.into()).saturating_mul(cell), cell)
    }

    /// The frame that shows at a time, and the milliseconds until the next.
    pub fn frame_at(&self, time_ms: u64) -> Option<(usize, Option<u64>)> {
        frame_at(self.frames.iter().map(|_| self.duration), time_ms)
    }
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

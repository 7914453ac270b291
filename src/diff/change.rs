//! One thing that was added, removed or changed.

use std::fmt;

use serde::Serialize;

use super::edit::Edits;
use super::{Both, Edit, Field, Side};
use crate::map::Rect;
use crate::problem::count;

#[derive(Debug, Clone, Serialize)]
pub struct Change {
    pub kind: ChangeKind,
    #[serde(flatten)]
    pub subject: Changed,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub edits: Vec<Edit>,
    /// Where it was and where it is. What has neither bears on the whole map.
    #[serde(skip)]
    pub spots: Both<Option<Spot>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ChangeKind {
    Added,
    Removed,
    /// An object whose position is all that differs.
    Moved,
    Changed,
}

/// What a change is about. An `index` is into each side's own list of such things.
#[derive(Debug, Clone, Serialize)]
#[serde(tag = "what", rename_all = "snake_case")]
pub enum Changed {
    Map,
    /// A map's place in a world.
    Placement {
        map: String,
    },
    /// The defaults of one of the project's classes.
    Class {
        name: String,
    },
    Layer {
        name: String,
        #[serde(skip)]
        index: Both<Option<usize>>,
    },
    /// Neighbouring cells of one layer. The area is x, y, width and height in the new map's cells.
    Cells {
        layer: String,
        count: u64,
        area: [i32; 4],
    },
    Object {
        /// None if the file gives it none.
        id: Option<u32>,
        /// Its name, or else its class, or else what it is.
        name: String,
        layer: String,
        #[serde(skip)]
        index: Both<Option<usize>>,
    },
    Tileset {
        name: String,
        #[serde(skip)]
        index: Both<Option<usize>>,
    },
    Tile {
        tileset: String,
        id: u32,
        #[serde(skip)]
        tileset_index: usize,
    },
    /// Tiles whose pixels differ.
    Art {
        tileset: String,
        tiles: Vec<u32>,
        #[serde(skip)]
        tileset_index: usize,
    },
}

/// A box on the new map.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Spot {
    /// The layer in whose screen space `area` is; None for the map's own.
    pub layer: Option<usize>,
    pub area: Rect,
}

impl ChangeKind {
    /// Of a thing that only one side has.
    pub fn only_on(side: Side) -> Self {
        match side {
            Side::Old => Self::Removed,
            Side::New => Self::Added,
        }
    }

    pub fn sign(self) -> char {
        match self {
            Self::Added => '+',
            Self::Removed => '-',
            Self::Moved | Self::Changed => '~',
        }
    }
}

impl Change {
    pub(super) fn new(kind: ChangeKind, subject: Changed) -> Self {
        Self { kind, subject, edits: Vec::new(), spots: Both::default() }
    }

    /// None if there are no edits.
    pub(super) fn edited(edits: Edits, subject: impl FnOnce() -> Changed) -> Option<Self> {
        let kind = match &edits.0[..] {
            [] => return None,
            [only] if only.field == Field::Position => ChangeKind::Moved,
            _ => ChangeKind::Changed,
        };
        Some(Self { edits: edits.0, ..Self::new(kind, subject()) })
    }

    /// Where it is now, or else where it was.
    pub fn spot(&self) -> Option<Spot> {
        self.spots.new.or(self.spots.old)
    }
}

impl fmt::Display for Change {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let kind = self.kind;
        match &self.subject {
            Changed::Map => write!(formatter, "map {kind}"),
            Changed::Placement { map } => write!(formatter, "map {map} {kind}"),
            Changed::Class { name } => write!(formatter, "class {name} {kind}"),
            Changed::Layer { name, .. } => write!(formatter, "layer {name} {kind}"),
            Changed::Cells { layer, count: cells, .. } => {
                let verb = match kind {
                    ChangeKind::Added => "painted",
                    ChangeKind::Removed => "erased",
                    ChangeKind::Moved | ChangeKind::Changed => "changed",
                };
                write!(formatter, "{} {verb} on {layer}", count(*cells as usize, "cell"))
            }
            Changed::Object { id: Some(id), name, layer, .. } => write!(formatter, "{name} #{id} {kind} on {layer}"),
            Changed::Object { id: None, name, layer, .. } => write!(formatter, "{name} {kind} on {layer}"),
            Changed::Tileset { name, .. } => write!(formatter, "tileset {name} {kind}"),
            Changed::Tile { tileset, id, .. } => write!(formatter, "tile {id} of {tileset} {kind}"),
            Changed::Art { tileset, tiles, .. } => match tiles[..] {
                [id] => write!(formatter, "tile {id} of {tileset} redrawn"),
                _ => write!(formatter, "{} tiles of {tileset} redrawn", tiles.len()),
            },
        }
    }
}

//! What the extension and the window tell each other.

use std::path::PathBuf;

use glam::{DVec2, IVec2};
use serde::{Deserialize, Serialize};

use crate::map::{Gid, PaintedCell, PaintedTile, Rect};
use crate::watch::Unsaved;

/// What is going on in Tiled.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct TiledState {
    /// The edition of the script. That of 0.1.0 gives none.
    pub script: String,
    /// Without one, the script cannot look for the edits that Tiled has no signal for.
    pub has_timer: bool,
    /// The map being edited.
    pub map: PathBuf,
    /// A copy of it with edits that have not been saved.
    unsaved: Option<PathBuf>,
    /// The cells that have been painted since the copy, or else since the save.
    painted: Vec<SentCell>,
    /// Differs each time that either of those does.
    pub edited: f64,
    /// The id of the selected object.
    pub object: Option<u32>,
    /// The middle and the size of what Tiled shows.
    view: Option<[f64; 4]>,
    pub play: Option<PlayRequest>,
    /// Differs each time that Preview is chosen.
    pub summoned: f64,
}

/// Its layer, x and y; the place of its tileset, or -1 for none; its id there, and Tiled's flags.
type SentCell = (usize, i32, i32, i32, u32, u32);

/// The bits of a gid, in the order of the flags of Tiled's scripts.
const FLIPS: [u32; 4] = [Gid::HORIZONTAL, Gid::VERTICAL, Gid::DIAGONAL, Gid::HEX_120];

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
pub struct PlayRequest {
    pub x: f64,
    pub y: f64,
    /// Differs for each click.
    pub clicked: f64,
}

impl TiledState {
    pub fn unsaved(&self) -> Unsaved {
        Unsaved {
            copy: self.unsaved.as_deref().map(Into::into),
            painted: self.painted.iter().map(painted_cell).collect(),
        }
    }

    pub fn has_the_edits_of(&self, other: &Self) -> bool {
        self.edited == other.edited && self.unsaved == other.unsaved
    }

    /// What Tiled shows, in the map's screen space.
    pub fn view(&self) -> Option<Rect> {
        let [x, y, width, height] = self.view?;
        let size = DVec2::new(width, height);
        Some(Rect::at(DVec2::new(x, y) - size / 2.0, size))
    }
}

fn painted_cell(&(layer, x, y, tileset, id, flags): &SentCell) -> PaintedCell {
    let flips = (0..FLIPS.len()).filter(|flag| flags >> flag & 1 == 1).map(|flag| FLIPS[flag]).sum();
    let tile = usize::try_from(tileset).ok().map(|tileset| PaintedTile { tileset, id, flips });
    PaintedCell { layer, cell: IVec2::new(x, y), tile }
}

/// What Tiled is asked to open, scroll to and select.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct ShowRequest {
    /// A map or a tileset.
    pub file: PathBuf,
    /// The file is the extension's stand-in for a map that has never been saved.
    pub is_untitled: bool,
    /// In the map's screen space.
    pub centre: Option<[f64; 2]>,
    /// These three are ids.
    pub object: Option<u32>,
    pub layer: Option<u32>,
    pub tile: Option<u32>,
}

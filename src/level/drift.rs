//! A sheet whose size is no multiple of its frames, so that a sprite slides as it plays.

use super::Clip;
use crate::map::TileRef;
use crate::problem::file_name;

#[derive(Debug, Clone, PartialEq)]
pub struct Drift {
    image: String,
    is_across: bool,
    sheet_side: i32,
    frame_side: i32,
    /// The side that would divide the sheet evenly, and how far the last frame in use is off if that is the true one.
    even: Option<(i32, i32)>,
}

impl Drift {
    pub fn of(clips: &[Clip], tile: TileRef) -> Option<Self> {
        let (image, _) = tile.source().filter(|(image, _)| image.image.is_some())?;
        let cut_from_sheet = || clips.iter().filter(|clip| !clip.is_tag());
        let last_column = cut_from_sheet().flat_map(|clip| &clip.frames).copied().max()?;
        let last_row = cut_from_sheet().map(|clip| clip.row).max()?;
        let along = |axis: usize, last: u16| {
            let (sheet_side, frame_side) = (image.size[axis], tile.size()[axis]);
            // The first frame starts in the right place whatever its size.
            if last == 0 || sheet_side % frame_side == 0 {
                return None;
            }
            let count = ((sheet_side + frame_side / 2) / frame_side).max(1);
            let side = sheet_side / count;
            let even = (sheet_side % count == 0).then(|| (side, (side - frame_side).abs() * i32::from(last)));
            let image = image.path.as_deref().map_or_else(|| "the image".to_owned(), file_name);
            Some(Self { image, is_across: axis == 0, sheet_side, frame_side, even })
        };
        along(0, last_column).or_else(|| along(1, last_row))
    }

    pub fn summary(&self) -> String {
        let Self { image, sheet_side, frame_side, .. } = self;
        let extent = if self.is_across { "wide" } else { "high" };
        let effect = match self.even {
            Some((_, off)) => format!("so the sprite drifts by up to {off} px"),
            None => "so the sprite may drift".to_owned(),
        };
        format!("{image} is {sheet_side} px {extent}, which is no multiple of its {frame_side} px frames, {effect}")
    }

    pub fn help(&self) -> String {
        let side = if self.is_across { "width" } else { "height" };
        match self.even {
            Some((even, _)) => format!("Its frames seem to be {even} px. Give the tile that {side} in Tiled."),
            None => format!("Check the tile's {side} in Tiled, or trim the image."),
        }
    }
}

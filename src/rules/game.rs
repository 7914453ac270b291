//! `[game]`: what a game's code does between its maps.

use std::path::Path;

use super::{Names, Rules};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct GameNames {
    /// The first map.
    pub start: Names,
    /// What doors may lead to that is no map.
    pub handled_in_code: Names,
    /// Maps that need no door.
    pub entered_from_code: Names,
}

impl Rules {
    pub fn is_handled_in_code(&self, destination: &str) -> bool {
        self.matcher().is_among(destination, &self.game.handled_in_code)
    }

    pub fn is_entered_from_code(&self, map: &Path) -> bool {
        let mut spellings = [map.file_name(), map.file_stem()].into_iter().flatten();
        spellings.any(|name| self.matcher().is_among(&name.to_string_lossy(), &self.game.entered_from_code))
    }
}

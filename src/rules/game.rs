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
    /// Maps in which doors may arrive anywhere.
    pub unchecked_arrivals: Names,
}

impl Rules {
    pub fn is_handled_in_code(&self, destination: &str) -> bool {
        self.matcher().is_among(destination, &self.game.handled_in_code)
    }

    pub fn is_entered_from_code(&self, map: &Path) -> bool {
        self.is_among(map, &self.game.entered_from_code)
    }

    pub fn takes_any_arrival(&self, map: &Path) -> bool {
        self.is_among(map, &self.game.unchecked_arrivals)
    }

    fn is_among(&self, map: &Path, names: &Names) -> bool {
        let mut spellings = [map.file_name(), map.file_stem()].into_iter().flatten();
        spellings.any(|name| self.matcher().is_among(&name.to_string_lossy(), names))
    }
}

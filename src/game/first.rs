//! The map that a game starts in.

use std::cmp::Reverse;

use super::{Game, MapId, flood};
use crate::level::names_file;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FirstMap {
    pub map: MapId,
    /// Nobody has said so: it is only the map from which most of the game follows.
    pub is_guess: bool,
}

impl FirstMap {
    pub(super) fn of(game: &Game) -> Option<Self> {
        let sure = |map: MapId| Self { map, is_guess: false };
        if let Some(opened) = game.find(&game.snapshot.path) {
            return Some(sure(opened));
        }
        let stated = game.ids().find(|id| game.is_stated_start(*id));
        stated.map(sure).or_else(|| Some(Self { map: likeliest(game)?, is_guess: true }))
    }
}

impl Game {
    pub fn is_stated_start(&self, id: MapId) -> bool {
        let map = &self[id];
        let is_this = |name: &String| names_file(name, &map.path) || *name == map.name || map.path.ends_with(name);
        map.level().is_some_and(|level| level.rules.game.start.0.iter().any(is_this))
    }
}

fn likeliest(game: &Game) -> Option<MapId> {
    let has_spawn = |id: MapId| game[id].level().is_some_and(|level| level.spawn.is_some());
    let mut levels: Vec<_> = game.ids().filter(|id| game[*id].is_listed && game[*id].level().is_some()).collect();
    levels.sort_by_cached_key(|id| (!has_spawn(*id), lowest_number_first(&game[*id].name)));
    // A map that an earlier one leads to cannot lead to more than that does.
    let mut is_covered = vec![false; game.maps.len()];
    let onward = |id: MapId| game.onward_from(id);
    levels.retain(|id| !flood(&mut is_covered, [*id], onward).is_empty());
    let following = |id: MapId| flood(&mut vec![false; game.maps.len()], [id], onward).len();
    levels.into_iter().min_by_key(|id| (!has_spawn(*id), Reverse(following(*id))))
}

/// `level2` comes before `level10`, and both before `bonus`.
fn lowest_number_first(name: &str) -> (bool, Vec<u64>) {
    let runs = name.split(|character: char| !character.is_ascii_digit());
    let numbers: Vec<u64> = runs.filter_map(|digits| digits.parse().ok()).collect();
    (numbers.is_empty(), numbers)
}

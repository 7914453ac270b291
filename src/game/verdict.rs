//! What the search for routes comes to, for one map of a game.

use super::{DoorEnd, Game, MapId};
use crate::play::reach::Verdict;

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum MapVerdict {
    /// Each of its exits is reached from some way in.
    Passable,
    CostsHealth,
    /// Some of its exits are reached, and some are not.
    Partly,
    /// No exit that leads anywhere is reached.
    DeadEnd,
    NoExit,
    /// It has no spawn, and no door says where the player comes in.
    NoStart,
    Unknown,
}

impl MapVerdict {
    pub(super) fn of_unvisited(game: &Game, id: MapId) -> Self {
        let is_playable = game[id].level().is_some_and(|level| level.unplayable().is_none());
        if is_playable { Self::NoStart } else { Self::Unknown }
    }

    /// `doors` has the verdict of each of the game's doors, and `edge` the best of the map's openings in a world.
    pub(super) fn of_exits(game: &Game, id: MapId, doors: &[Option<Verdict>], edge: Option<Verdict>) -> Self {
        let mut exits = Vec::new();
        let mut goals = Vec::new();
        for (door, verdict) in game.doors_of(id).iter().zip(&doors[game[id].doors.clone()]) {
            let verdict = if door.end == DoorEnd::Missing { Some(Verdict::NoRoute) } else { *verdict };
            exits.extend(verdict);
            if door.is_goal(game) {
                goals.extend(verdict);
            }
        }
        // Maps may lie side by side with no way between them being meant.
        if exits.is_empty() || edge < Some(Verdict::Unknown) {
            exits.extend(edge);
        }
        let best = goals.iter().min().or(exits.iter().min());
        match (best, exits.iter().max()) {
            (None, _) => Self::NoExit,
            (Some(Verdict::NoRoute), _) => Self::DeadEnd,
            (Some(Verdict::Unknown), _) | (_, Some(Verdict::Unknown)) => Self::Unknown,
            (_, Some(Verdict::NoRoute)) => Self::Partly,
            (Some(Verdict::CostsHealth), _) => Self::CostsHealth,
            (Some(Verdict::Safe), _) => Self::Passable,
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Passable => "can be finished",
            Self::CostsHealth => "finishing hurts",
            Self::Partly => "some exits cut off",
            Self::DeadEnd => "no way on",
            Self::NoExit => "no exit",
            Self::NoStart => "no way in",
            Self::Unknown => "verdict unknown",
        }
    }
}

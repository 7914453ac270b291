//! The search for routes over a whole game: each map from the places where doors really arrive.

mod outings;
mod tour;
mod variants;
mod visit;

use std::time::Duration;

pub use self::outings::Outings;
use self::tour::Tour;
use self::visit::{Visitor, useful_keys};
use super::{DoorEnd, Game, MapId, MapVerdict};
use crate::play::Replay;
use crate::play::reach::Verdict;
use crate::problem::count;

#[derive(Debug, Clone, Copy)]
pub struct GameQuestion {
    pub enemies: bool,
    /// For one search of one map.
    pub time_a_search: Duration,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Ending {
    Safe,
    CostsHealth,
    NoRoute,
    /// It has neither a win nor levels in a chain.
    OpenWorld,
    Unknown,
}

#[derive(Debug, Clone)]
pub struct GameReach {
    /// For each map. None for one that has not been searched.
    pub maps: Vec<Option<MapVerdict>>,
    /// For each map, whether a route from the first leads into it.
    pub is_entered: Vec<bool>,
    /// For each of the game's doors, its best verdict from any way into its map.
    pub doors: Vec<Option<Verdict>>,
    pub ending: Ending,
    pub win: Option<Playthrough>,
    /// Every map was searched from every way in.
    pub is_complete: bool,
}

#[derive(Debug, Clone)]
pub struct Playthrough {
    pub maps: Vec<MapId>,
    pub replay: Replay,
}

/// Hears what is known so far, now and then.
pub type Interim<'a> = &'a mut dyn FnMut(GameReach);

impl GameReach {
    /// `outings` remembers each search for as long as its level lasts. It stops early once `go_on` says so.
    pub fn search(
        game: &Game,
        question: GameQuestion,
        outings: &mut Outings,
        go_on: &(dyn Fn() -> bool + Sync),
        interim: Interim,
    ) -> Self {
        outings.keep_only_those_of(game);
        let visitor = Visitor { game, question, outings, go_on, useful_keys: useful_keys(game) };
        Tour::new(visitor).run(interim)
    }

    pub fn summary(&self, game: &Game) -> String {
        let Some(first) = game.first else { return "The game has no levels.".to_owned() };
        let name = &game[first.map].name;
        let levels = game.maps.iter().filter(|map| map.level().is_some()).count();
        let entered = self.is_entered.iter().filter(|is_entered| **is_entered).count();
        let coverage = match self.maps[first.map.0] {
            Some(MapVerdict::NoStart) => format!("Its first map, `{name}`, has no spawn to start from."),
            _ => format!("Routes from `{name}` lead into {entered} of {}.", count(levels, "map")),
        };
        let way = self.win.as_ref().map_or_default(|win| count(win.maps.len(), "map"));
        let has_win = game.doors.iter().any(|door| door.end == DoorEnd::Win);
        let mut words = match self.ending {
            Ending::Safe => format!("The game can be won unhurt from `{name}`, through {way}."),
            Ending::CostsHealth => format!("The game can be won from `{name}`, through {way}, at a cost in health."),
            Ending::NoRoute if has_win => format!("No route to a win was found. {coverage}"),
            Ending::NoRoute => format!("The game cannot be won: no exit of it wins. {coverage}"),
            Ending::OpenWorld => format!("The game is an open world, with no ending. {coverage}"),
            Ending::Unknown => format!("It is not known whether the game can be won. {coverage}"),
        };
        if first.is_guess {
            words += " The first map is a guess: name it as `start` under [game] in tilescope.toml.";
        }
        if !self.is_complete {
            words += " The search is not complete.";
        }
        words
    }
}

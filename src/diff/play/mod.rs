//! What a change means for play.

mod collision;
mod problems;
mod routes;
mod searched;

pub use routes::route_consequences;
pub use searched::Searched;
use serde::Serialize;

use super::{Both, Comparison, Side};
use crate::map::Rect;
use crate::problem::Problem;
use crate::snapshot::Part;

/// Of one topic. The rest are counted.
const MOST_TOLD: usize = 40;

#[derive(Debug, Clone, Serialize)]
pub struct Consequence {
    pub topic: Topic,
    pub tone: Tone,
    pub message: String,
    /// On the new map's screen.
    #[serde(skip)]
    pub area: Option<Rect>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    Verdict,
    Trap,
    /// The ticks on which a jump can be taken.
    Window,
    Problem,
    Collision,
}

/// The worst first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    Worse,
    Better,
    Neutral,
}

/// Those that need no search for routes. `unread` is what went wrong in reading each side.
pub fn consequences(comparison: &Comparison, parts: Both<&Part>, unread: Both<&[Problem]>) -> Vec<Consequence> {
    let levels = parts.map(|part| &*part.level);
    if comparison.is_same() && levels.old.rules == levels.new.rules {
        return Vec::new();
    }
    let mut found = worst_few(problems::of_reading(unread));
    if is_whole(comparison) {
        found.extend(worst_few(problems::consequences(comparison, parts)));
    }
    if is_whole(comparison) && !levels.new.map.shows_tileset {
        found.extend(worst_few(collision::consequences(comparison, levels)));
    }
    found
}

/// With a tileset missing, all that could be said of play would be a guess.
fn is_whole(comparison: &Comparison) -> bool {
    Side::BOTH.into_iter().all(|side| comparison.maps[side].tilesets.iter().all(|set| !set.tileset.missing))
}

fn worst_few(mut found: Vec<Consequence>) -> Vec<Consequence> {
    found.sort_by_key(|consequence| consequence.tone);
    if let Some(&Consequence { topic, tone, .. }) = found.get(MOST_TOLD) {
        let message = format!("and {} more like these", found.len() - MOST_TOLD);
        found.truncate(MOST_TOLD);
        found.push(Consequence { topic, tone, message, area: None });
    }
    found
}

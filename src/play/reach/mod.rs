//! Where the player can get to, found by searching the moves of the real tick with enemies left out.

mod moves;
mod search;

use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;

use super::Replay;
use crate::level::Level;

/// The search gives up, and says so, after this many ticks. It holds no more than this many states at once.
#[derive(Debug, Clone, Copy)]
pub struct Budget {
    pub ticks: u64,
    pub states: usize,
}

impl Default for Budget {
    fn default() -> Self {
        Self { ticks: 50_000_000, states: 3_500_000 }
    }
}

/// The best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Safe,
    CostsHealth,
    /// The search has not finished.
    Unknown,
    NoRoute,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        ["safe", "costs-health", "unknown", "no-route"][self as usize]
    }
}

/// An item or an exit.
#[derive(Debug, Clone)]
pub struct Target {
    /// Index into the map's objects.
    pub object: usize,
    pub verdict: Verdict,
    pub replay: Option<Replay>,
    /// The player's feet at each hit on the route.
    pub hits: Vec<Vec2>,
}

impl Target {
    pub fn hit_cells(&self, level: &Level) -> impl Iterator<Item = IVec2> {
        self.hits.iter().map(|feet| level.map.grid.cell_at((feet - Vec2::Y).as_dvec2()))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    Searching,
    Finished,
    OutOfBudget,
}

#[derive(Debug, Clone)]
pub struct Reach {
    pub targets: Vec<Target>,
    /// The squares that the player's box can cover, each with whether it can do so unhurt.
    pub squares: FxHashMap<IVec2, bool>,
    /// The side of a square, in pixels.
    pub square_side: f32,
    pub progress: Progress,
    pub ticks: u64,
}

impl Reach {
    /// Searches from `from`, or from the spawn.
    ///
    /// `interim` is called often, with a fresh answer whenever there is one. It returns whether to go on.
    pub fn search(
        level: &Level,
        from: Option<Vec2>,
        budget: Budget,
        interim: impl FnMut(Option<Self>) -> bool,
    ) -> Self {
        search::Search::new(level, from).run(budget, interim)
    }

    /// The answer to "can this level be finished?".
    pub fn summary(&self, level: &Level) -> &'static str {
        let exits = self.targets.iter().filter(|target| level.actors[target.object].role.is_exit());
        match (exits.map(|exit| exit.verdict).min(), self.progress) {
            (Some(Verdict::Safe), Progress::OutOfBudget) => {
                "The level can be finished unhurt. The rest is incomplete: the search ran out of its budget."
            }
            (Some(Verdict::Safe), _) => "The level can be finished unhurt, with enemies not counted.",
            (_, Progress::Searching) => "Searching for routes…",
            (_, Progress::OutOfBudget) => "The answer is incomplete: the search ran out of its budget.",
            (Some(Verdict::CostsHealth), _) => {
                "The level can be finished, but no route was found that avoids a hit. Enemies are not counted."
            }
            (Some(Verdict::Unknown), _) => "The answer is incomplete: something in the level never comes to rest.",
            (Some(Verdict::NoRoute), _) => "No route to an exit was found, with enemies not counted.",
            (None, _) => "The level has no exit. An object named `win` is one.",
        }
    }

    /// Whether the level has exits and no route to any.
    pub fn is_dead_end(&self, level: &Level) -> bool {
        let mut exits = self.targets.iter().filter(|target| level.actors[target.object].role.is_exit()).peekable();
        exits.peek().is_some() && exits.all(|exit| exit.verdict == Verdict::NoRoute)
    }
}

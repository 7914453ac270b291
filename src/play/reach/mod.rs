//! Where the player can get to, how hard that is, and where the player can get stuck.
//!
//! `docs/architecture.md` says how the parts work together.

mod campaign;
mod coverage;
mod explorer;
mod lattice;
mod near_miss;
mod node;
mod recall;
mod search;
mod summary;
mod traps;

use std::time::Duration;

use glam::{IVec2, Vec2};
use rustc_hash::{FxHashMap, FxHashSet};
pub use summary::Finish;

pub use super::timing::Jump;
use super::{Harm, Replay, Start, TICKS_PER_SEC};
use crate::level::{Aabb, Level};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Question {
    /// Where the player starts, with what, and whether there are enemies.
    pub start: Start,
    /// It stops once every exit has an unhurt route, and leaves out items, windows and traps.
    pub exits_only: bool,
}

/// Past either, the search gives up and says so.
#[derive(Debug, Clone, Copy)]
pub struct Budget {
    pub time: Duration,
    /// Each takes about 200 bytes.
    pub states: usize,
}

impl Default for Budget {
    fn default() -> Self {
        Self { time: Duration::from_millis(4400), states: 3_000_000 }
    }
}

/// The best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Verdict {
    Safe,
    CostsHealth,
    /// The search has not finished, or the rules are guessed.
    Unknown,
    NoRoute,
}

/// An item or an exit.
#[derive(Debug, Clone)]
pub struct Target {
    /// Index into the level's actors.
    pub actor: usize,
    pub is_exit: bool,
    /// It is a door that the player starts at, so reaching it proves nothing.
    pub is_entrance: bool,
    pub verdict: Verdict,
    /// The most forgiving that was found.
    pub route: Option<Route>,
    pub miss: Option<Miss>,
}

#[derive(Debug, Clone)]
pub struct Route {
    pub replay: Replay,
    pub ticks: u32,
    pub jumps: Vec<Jump>,
    pub hits: Vec<Hit>,
    /// The feet after each tick. Only the route to an exit has it.
    pub path: Vec<Vec2>,
}

#[derive(Debug, Clone, Copy)]
pub struct Hit {
    pub feet: Vec2,
    pub harm: Harm,
}

/// From the nearest that the player's feet came, to where they needed to be.
#[derive(Debug, Clone, Copy)]
pub struct Miss {
    pub from: Vec2,
    pub to: Vec2,
    /// What was missed is a ledge on the way, rather than the target itself.
    pub is_ledge: bool,
}

/// A place that the player can get into alive, and then neither finish nor die.
#[derive(Debug, Clone)]
pub struct Trap {
    pub area: Aabb,
    /// The way in, and where it ends.
    pub replay: Replay,
    pub feet: Vec2,
}

/// The best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shade {
    Safe,
    /// Reached only after a hit.
    Costly,
    Trap,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    Searching,
    Finished,
    OutOfBudget,
}

#[derive(Debug, Clone)]
pub struct Reach {
    pub question: Question,
    pub targets: Vec<Target>,
    pub traps: Vec<Trap>,
    /// The squares that the player's box can cover.
    pub squares: FxHashMap<IVec2, Shade>,
    /// The side of a square, in pixels.
    pub square_side: f32,
    pub progress: Progress,
    pub ticks: u64,
    /// The parts of the terrain that the answer rests on.
    plots: FxHashSet<IVec2>,
}

impl Question {
    /// From the free spot nearest to some feet, or else from the spawn.
    pub fn from(level: &Level, feet: Option<Vec2>) -> Self {
        let from = feet.map(|feet| level.free_spot_near(feet).into());
        Self { start: Start { from, ..Start::default() }, exits_only: false }
    }
}

impl Reach {
    /// `interim` is called often, with a fresh answer whenever there is one. It returns whether to go on.
    pub fn search(
        level: &Level,
        question: Question,
        budget: Budget,
        interim: impl FnMut(Option<Self>) -> bool,
    ) -> Self {
        Self::search_after(None, level, question, budget, interim)
    }

    /// The same, when some routes through this very level are `known`.
    pub fn search_after(
        known: Option<&Self>,
        level: &Level,
        question: Question,
        budget: Budget,
        mut interim: impl FnMut(Option<Self>) -> bool,
    ) -> Self {
        search::Search::new(level, question, budget).run(known, &mut interim)
    }
}

impl Verdict {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// As a designer would say it.
    pub fn words(self) -> &'static str {
        match self {
            Self::Safe => "reached unhurt",
            Self::CostsHealth => "costs health",
            Self::Unknown => "not known",
            Self::NoRoute => "no route found",
        }
    }
}

impl Target {
    /// Of its route's tightest jump. None if there is no route, or no jump of it can be missed.
    pub fn window_ticks(&self) -> Option<u32> {
        self.route.as_ref()?.tightest().map(|(_, ticks)| ticks)
    }
}

impl Route {
    pub fn secs(&self) -> f32 {
        self.ticks as f32 / TICKS_PER_SEC as f32
    }

    /// Where the jump with the least window is taken, and that window.
    pub fn tightest(&self) -> Option<(Vec2, u32)> {
        self.jumps.iter().filter_map(|jump| Some((jump.feet, jump.window?))).min_by_key(|(_, ticks)| *ticks)
    }

    pub fn is_too_tight(&self, level: &Level) -> bool {
        self.tightest().is_some_and(|(_, ticks)| ticks < level.numbers.least_window_ticks as u32)
    }
}

impl Miss {
    pub fn pixels(&self) -> f32 {
        self.from.distance(self.to)
    }

    /// Whether it is close enough to be the jump that was meant.
    pub fn is_near(&self, level: &Level) -> bool {
        self.pixels() < 6.0 * level.terrain.tile.x
    }
}

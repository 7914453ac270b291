//! The answer to "can this level be finished?", in a word and in a sentence.

use super::{Progress, Reach, Route, Target, Verdict};
use crate::level::{Destination, Level};
use crate::problem::count;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Finish {
    Unhurt,
    /// There is a route, but it needs a jump that is tighter than the rules allow.
    TooTight,
    Hurt,
    /// Some exits have a route, and others have none.
    SomeExits,
    NoRoute,
    Searching,
    Unknown,
    /// Or none but the door that the player came in by.
    NoExit,
}

impl Reach {
    pub fn exits(&self) -> impl Iterator<Item = &Target> {
        self.targets.iter().filter(|target| target.is_exit)
    }

    /// The exits that would finish the level: those that win, or else all but the way in.
    fn goals(&self, level: &Level) -> Vec<&Target> {
        let wins = |exit: &&Target| {
            level.actors[exit.actor].parts.leads.as_ref().is_some_and(|leads| leads.to == Destination::Win)
        };
        let winning: Vec<_> = self.exits().filter(wins).collect();
        if winning.is_empty() { self.exits().filter(|exit| !exit.is_entrance).collect() } else { winning }
    }

    /// The exit that the verdict on the level is about: the one with the best verdict and the easiest route.
    pub fn best_exit(&self, level: &Level) -> Option<&Target> {
        let hardness = |exit: &&Target| (exit.verdict, std::cmp::Reverse(exit.window_ticks().unwrap_or(u32::MAX)));
        self.goals(level).into_iter().min_by_key(hardness)
    }

    pub(super) fn has_unhurt_finish(&self, level: &Level) -> bool {
        self.best_exit(level).is_some_and(|exit| exit.verdict == Verdict::Safe)
    }

    pub fn finish(&self, level: &Level) -> Finish {
        let is_searching = self.progress == Progress::Searching;
        let Some(best) = self.best_exit(level) else {
            return if is_searching { Finish::Searching } else { Finish::NoExit };
        };
        let is_too_tight = best.route.as_ref().is_some_and(|route| route.is_too_tight(level));
        match best.verdict {
            Verdict::NoRoute => Finish::NoRoute,
            _ if is_searching && (best.verdict != Verdict::Safe || is_too_tight) => Finish::Searching,
            Verdict::Unknown => Finish::Unknown,
            _ if self.exits().any(|exit| exit.verdict == Verdict::NoRoute) => Finish::SomeExits,
            _ if is_too_tight && !level.rules.is_guess() => Finish::TooTight,
            Verdict::CostsHealth => Finish::Hurt,
            Verdict::Safe => Finish::Unhurt,
        }
    }

    pub fn summary(&self, level: &Level) -> String {
        let finish = self.finish(level);
        let mut sentences = vec![self.verdict_in_words(level, finish)];
        let best = self.best_exit(level).and_then(|exit| exit.route.as_ref());
        if let Some(route) = best
            && !matches!(finish, Finish::Searching | Finish::Unknown)
        {
            sentences.push(self.route_in_words(level, route));
        }
        if !self.traps.is_empty() {
            sentences.push(format!("The player can get stuck in {}.", count(self.traps.len(), "trap")));
        }
        if !self.question.start.enemies {
            sentences.push("Enemies are left out.".to_owned());
        }
        if self.progress == Progress::OutOfBudget && finish != Finish::Unknown {
            sentences.push("The rest is incomplete: the search ran out of its budget.".to_owned());
        }
        sentences.join(" ")
    }

    fn verdict_in_words(&self, level: &Level, finish: Finish) -> String {
        let reached = self.exits().filter(|exit| exit.route.is_some()).count();
        let is_guess = level.rules.is_guess();
        let words = match finish {
            Finish::Unhurt if is_guess => "By the guessed rules, the level can be finished unhurt.",
            Finish::Unhurt => "The level can be finished unhurt.",
            Finish::TooTight => "The level can be finished only by a jump that is tighter than the rules allow.",
            Finish::Hurt => "The level can be finished, but no route was found that avoids a hit.",
            Finish::SomeExits => {
                return format!("Only {reached} of the {} exits can be reached.", self.exits().count());
            }
            Finish::NoRoute if reached > 0 => "The level cannot be finished: a door can be reached, but not its goal.",
            Finish::NoRoute => "No route to an exit was found.",
            Finish::Searching => "Searching for routes…",
            Finish::Unknown if is_guess => {
                "There is no verdict, since the rules are guessed. State a preset or the movement in tilescope.toml."
            }
            Finish::Unknown => "The answer is incomplete: the search ran out of its budget.",
            Finish::NoExit if self.exits().next().is_some() => "The only exit is the door that the player starts at.",
            Finish::NoExit => "The level has no exit. An object named `win` is one.",
        };
        words.to_owned()
    }

    fn route_in_words(&self, level: &Level, route: &Route) -> String {
        let length = format!("The route takes {:.1} s", route.secs());
        match route.tightest() {
            Some((feet, ticks)) => {
                let cell = level.cell_under(feet);
                let window = count(ticks as usize, "tick");
                format!("{length}; its tightest jump, at cell {}, {}, has a window of {window}.", cell.x, cell.y)
            }
            None if route.jumps.is_empty() => format!("{length}."),
            None => format!("{length}, and none of its jumps can be missed."),
        }
    }
}

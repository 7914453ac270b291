//! The analyst's searches for routes. Each starts from what the last one found.

use std::sync::Arc;

use super::Analysis;
use crate::check::route_problems;
use crate::level::Level;
use crate::play::reach::{Budget, Progress, Question, Reach};
use crate::problem::Problem;

/// The last search that was finished.
#[derive(Default)]
pub struct Searches {
    last: Option<(Arc<Level>, Arc<Reach>)>,
    problems: Vec<Problem>,
}

impl Searches {
    /// What the last answer still says of a level: all of it, or the routes to exits that still work.
    pub fn recall(&mut self, level: &Arc<Level>, question: Question) -> Option<Arc<Reach>> {
        if self
            .last
            .as_ref()
            .is_none_or(|(old, reach)| old.map.path() != level.map.path() || reach.question != question)
        {
            *self = Self::default();
        }
        let (old, reach) = self.last.as_ref()?;
        if Arc::ptr_eq(old, level) {
            return Some(reach.clone());
        }
        Some(Arc::new(reach.kept_for(old, level).unwrap_or_else(|| reach.replayed_in(level))))
    }

    /// The problems of the last answer. Were they to vanish while the next is sought, that would look like a fix.
    pub fn outdated_problems(&self) -> impl Iterator<Item = Problem> {
        self.problems.iter().cloned().map(|mut problem| {
            problem.outdated = true;
            problem
        })
    }

    /// Returns the final answer and its problems, unless it stopped being wanted.
    pub fn finish(
        &mut self,
        level: &Arc<Level>,
        question: Question,
        recalled: Option<Arc<Reach>>,
        tell: &dyn Fn(Analysis),
        is_wanted: &dyn Fn() -> bool,
    ) -> Option<(Arc<Reach>, Vec<Problem>)> {
        let reach = match recalled {
            Some(whole) if whole.progress != Progress::Searching => whole,
            _ => Arc::new(Reach::search_after(recalled.as_deref(), level, question, Budget::default(), |interim| {
                interim.into_iter().for_each(|reach| tell(Analysis::Reach(Some(Arc::new(reach)))));
                is_wanted()
            })),
        };
        if reach.progress == Progress::Searching {
            return None;
        }
        // What cannot be reached from a spot picked by hand is no fault of the level.
        self.problems = if question.start.from.is_none() { route_problems(level, &reach) } else { Vec::new() };
        self.last = Some((level.clone(), reach.clone()));
        Some((reach, self.problems.clone()))
    }
}

//! The search's answer, together with the level that its indices are about.

use std::sync::Arc;

use crate::level::Level;
use crate::play::Replay;
use crate::play::reach::{Progress, Reach, Target};
use crate::problem::{Evidence, Problem};

#[derive(Clone)]
pub struct Routes {
    pub level: Arc<Level>,
    pub reach: Arc<Reach>,
}

impl Routes {
    pub fn is_final(&self) -> bool {
        self.reach.progress != Progress::Searching
    }

    /// What was found for the object with this id.
    pub fn to_object(&self, id: u32) -> Option<&Target> {
        let index = self.level.map.object_index(id)?;
        self.reach.targets.iter().find(|target| target.actor == index)
    }

    /// The route that the verdict on the level is about.
    pub fn to_exit(&self) -> Option<&Replay> {
        Some(&self.reach.best_exit(&self.level)?.route.as_ref()?.replay)
    }

    /// The run that shows a problem.
    pub fn showing(&self, problem: &Problem) -> Option<&Replay> {
        if !self.is_final() || problem.outdated {
            return None;
        }
        match problem.evidence? {
            Evidence::Route(target) => Some(&self.reach.targets.get(target)?.route.as_ref()?.replay),
            Evidence::Trap(trap) => Some(&self.reach.traps.get(trap)?.replay),
        }
    }

    /// The old shading stays until the new one is in, but its verdicts are about objects that may be gone.
    pub(super) fn carry_to(&mut self, level: &Arc<Level>) {
        if Arc::ptr_eq(&self.level, level) {
            return;
        }
        let reach = Arc::make_mut(&mut self.reach);
        reach.targets.clear();
        reach.progress = Progress::Searching;
        self.level = level.clone();
    }
}

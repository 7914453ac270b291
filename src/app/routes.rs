//! The search's answer, together with the level that its indices are about.

use std::sync::Arc;

use crate::level::Level;
use crate::play::reach::{Progress, Reach, Target};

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
        self.reach.targets.iter().find(|target| target.object == index)
    }

    /// The exit with the best verdict.
    pub fn to_exit(&self) -> Option<&Target> {
        let is_exit = |target: &&Target| self.level.actors[target.object].role.is_exit();
        self.reach.targets.iter().filter(is_exit).min_by_key(|target| target.verdict)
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

//! What the analyst has found out about one snapshot.

use std::sync::Arc;

use glam::Vec2;

use super::routes::Routes;
use crate::play::reach::Reach;
use crate::problem::Problem;
use crate::snapshot::Snapshot;

#[derive(Default)]
pub struct DocumentAnalysis {
    /// What the analyst is working on, or has finished with.
    snapshot: Option<Arc<Snapshot>>,
    /// Those of the save before stay until the new ones are in.
    pub problems: Vec<Problem>,
    /// The problems are those of this very snapshot.
    pub checked: bool,
    /// So are the routes, and they are final.
    pub searched: bool,
    pub routes: Option<Routes>,
    /// Where routes start; the spawn if None.
    pub reach_from: Option<Vec2>,
}

impl DocumentAnalysis {
    /// For a file that was not on show before.
    pub(super) fn of_new(snapshot: &Snapshot) -> Self {
        Self { problems: snapshot.trace.problems.clone(), ..Self::default() }
    }

    pub(super) fn start_on(&mut self, snapshot: Arc<Snapshot>) {
        self.checked = false;
        self.searched = false;
        match (&mut self.routes, snapshot.single()) {
            (Some(routes), Some(part)) => routes.carry_to(&part.level),
            _ => self.routes = None,
        }
        self.snapshot = Some(snapshot);
    }

    pub(super) fn take_problems(&mut self, problems: Vec<Problem>) {
        self.problems = problems;
        self.checked = true;
    }

    pub(super) fn take_reach(&mut self, reach: Option<Arc<Reach>>) {
        let part = self.snapshot.as_ref().and_then(|snapshot| snapshot.single());
        self.routes = match (part, reach) {
            (Some(part), Some(reach)) => Some(Routes { level: part.level.clone(), reach }),
            _ => None,
        };
        self.searched = self.routes.as_ref().is_none_or(Routes::is_final);
    }
}

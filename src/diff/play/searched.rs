//! One side's search for routes.

use std::sync::Arc;

use glam::{IVec2, Vec2};

use super::{Consequence, Tone, Topic, is_whole};
use crate::diff::{Both, Changed, Comparison, Side};
use crate::level::{ActorOrigin, Level};
use crate::map::IRect;
use crate::play::reach::{Budget, Progress, Question, Reach, Target, Verdict};

/// A level, and all that the search found in it.
pub struct Searched {
    pub level: Arc<Level>,
    pub(super) reach: Reach,
}

impl Searched {
    /// Whether a search is worth its time: both levels can be played, and more than their looks differ.
    pub fn may_differ(comparison: &Comparison, levels: Both<&Arc<Level>>) -> bool {
        let can_start = |level: &Level| level.spawn.is_some() && level.unplayable().is_none();
        let takes_part = |side: Side, layer: usize| levels[side].terrain.sheets.iter().any(|it| it.layer == layer);
        let mut edited_layers = comparison.cells.iter().map(|cells| cells.layer);
        let is_about_looks = |subject: &Changed| matches!(subject, Changed::Cells { .. } | Changed::Art { .. });
        let differs = levels.old.rules != levels.new.rules
            || levels.old.actors.len() != levels.new.actors.len()
            || edited_layers.any(|layer| takes_part(Side::Old, layer.old) || takes_part(Side::New, layer.new))
            || !comparison.changes.iter().all(|change| is_about_looks(&change.subject));
        differs && is_whole(comparison) && can_start(levels.old) && can_start(levels.new)
    }

    /// None if it stopped being wanted.
    pub fn search(level: &Arc<Level>, budget: Budget, is_wanted: &dyn Fn() -> bool) -> Option<Self> {
        let reach = Reach::search(level, Question::default(), budget, |_| is_wanted());
        (reach.progress != Progress::Searching).then(|| Self { level: level.clone(), reach })
    }

    /// None if the level has no exit.
    pub(super) fn finishing(&self) -> Option<Verdict> {
        self.reach.best_exit(&self.level).map(|exit| exit.verdict)
    }

    pub(super) fn is_finished(&self) -> bool {
        self.reach.progress == Progress::Finished
    }

    pub(super) fn cell_above(&self, feet: Vec2) -> IVec2 {
        ((feet - Vec2::Y) / self.level.terrain.tile).floor().as_ivec2()
    }

    pub(super) fn name_of(&self, target: &Target) -> String {
        let actor = &self.level.actors[target.actor];
        match actor.origin {
            ActorOrigin::Object(index) => self.level.map.objects[index].title(),
            ActorOrigin::Cell { cell, .. } => format!("the {} at {}, {}", actor.role.name(), cell.x, cell.y),
            _ => format!("the {}", actor.role.name()),
        }
    }

    pub(super) fn cells_of(&self, target: &Target) -> IRect {
        let actor = &self.level.actors[target.actor];
        actor.bounds_at(actor.position).cells_inset(self.level.terrain.tile)
    }

    pub(super) fn consequence(&self, topic: Topic, tone: Tone, message: String, cells: IRect) -> Consequence {
        Consequence { topic, tone, message, area: Some(self.level.map.grid.screen_bounds(cells)) }
    }
}

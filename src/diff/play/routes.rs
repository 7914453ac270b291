//! How the answers of the search for routes differ.

use std::sync::Arc;

use super::{Consequence, Tone, Topic, is_whole, worst_few};
use crate::diff::{Both, Changed, Comparison, Side};
use crate::level::Level;
use crate::play::reach::{Budget, Progress, Reach, Target, Verdict};

/// A level, and all that the search found in it.
pub struct Searched {
    pub level: Arc<Level>,
    reach: Reach,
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
    pub fn search(level: &Arc<Level>, is_wanted: &dyn Fn() -> bool) -> Option<Self> {
        let reach = Reach::search(level, None, Budget::default(), |_| is_wanted());
        (reach.progress != Progress::Searching).then(|| Self { level: level.clone(), reach })
    }

    /// The best verdict of any exit.
    fn finishing(&self) -> Option<Verdict> {
        let exits = self.reach.targets.iter().filter(|target| self.level.actors[target.object].role.is_exit());
        exits.map(|exit| exit.verdict).min()
    }

    fn target_of(&self, object: usize) -> Option<&Target> {
        self.reach.targets.iter().find(|target| target.object == object)
    }
}

fn words(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Safe => "reached unhurt",
        Verdict::CostsHealth => "costs health",
        Verdict::Unknown => "not known",
        Verdict::NoRoute => "no route found",
    }
}

fn tone_of(old: Verdict, new: Verdict) -> Tone {
    if old == Verdict::Unknown || new == Verdict::Unknown {
        Tone::Neutral
    } else if new > old {
        Tone::Worse
    } else {
        Tone::Better
    }
}

pub fn route_consequences(comparison: &Comparison, searched: Both<&Searched>) -> Vec<Consequence> {
    let mut found: Vec<Consequence> = finishing(searched.map(Searched::finishing)).into_iter().collect();
    found.extend(worst_few(verdicts(comparison, searched)));
    found
}

fn finishing(verdicts: Both<Option<Verdict>>) -> Option<Consequence> {
    let (tone, message) = match (verdicts.old, verdicts.new) {
        (old, new) if old == new => return None,
        (_, None) => (Tone::Worse, "the level no longer has an exit"),
        (_, Some(Verdict::Unknown)) => (Tone::Neutral, "whether the level can be finished is no longer known"),
        (None, Some(Verdict::NoRoute)) => (Tone::Worse, "the level has an exit now, but no route to it was found"),
        (_, Some(Verdict::NoRoute)) => (Tone::Worse, "no route to an exit is found any more"),
        (Some(Verdict::Safe), Some(Verdict::CostsHealth)) => (Tone::Worse, "finishing the level now costs health"),
        (_, Some(Verdict::CostsHealth)) => (Tone::Better, "the level can now be finished, at a cost in health"),
        (_, Some(Verdict::Safe)) => (Tone::Better, "the level can now be finished unhurt"),
    };
    Some(Consequence { topic: Topic::Verdict, tone, message: message.to_owned(), area: None })
}

fn verdicts(comparison: &Comparison, searched: Both<&Searched>) -> Vec<Consequence> {
    let of_target = |target: &Target| {
        let object = comparison.maps.new.objects.get(target.object)?;
        let before = comparison.object_partner(Side::New, target.object).and_then(|old| searched.old.target_of(old));
        let now = words(target.verdict);
        let (tone, message) = match before.map(|before| before.verdict) {
            Some(was) if was == target.verdict => return None,
            Some(was) => (tone_of(was, target.verdict), format!("{}: {} → {now}", object.title(), words(was))),
            None if matches!(target.verdict, Verdict::Safe | Verdict::Unknown) => return None,
            None => (Tone::Worse, format!("{}, which is new: {now}", object.title())),
        };
        let area = Some(comparison.object_area(Side::New, target.object));
        Some(Consequence { topic: Topic::Verdict, tone, message, area })
    };
    searched.new.reach.targets.iter().filter_map(of_target).collect()
}

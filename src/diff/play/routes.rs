//! How the answers of the search for routes differ.

use std::sync::Arc;

use glam::{IVec2, Vec2};
use rustc_hash::FxHashSet;

use super::{Consequence, Tone, Topic, is_whole, worst_few};
use crate::diff::{Both, Changed, Comparison, Side};
use crate::level::{ActorOrigin, Level};
use crate::map::IRect;
use crate::play::reach::{Budget, Progress, Question, Reach, Target, Trap, Verdict};
use crate::problem::count;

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
        let reach = Reach::search(level, Question::default(), Budget::default(), |_| is_wanted());
        (reach.progress != Progress::Searching).then(|| Self { level: level.clone(), reach })
    }

    /// The best verdict of any exit.
    fn finishing(&self) -> Option<Verdict> {
        let exits = self.reach.targets.iter().filter(|target| target.is_exit && !target.is_entrance);
        exits.map(|exit| exit.verdict).min()
    }

    fn is_finished(&self) -> bool {
        self.reach.progress == Progress::Finished
    }

    fn cell_above(&self, feet: Vec2) -> IVec2 {
        ((feet - Vec2::Y) / self.level.terrain.tile).floor().as_ivec2()
    }

    fn name_of(&self, target: &Target) -> String {
        let actor = &self.level.actors[target.actor];
        match actor.origin {
            ActorOrigin::Object(index) => self.level.map.objects[index].title(),
            ActorOrigin::Cell { cell, .. } => format!("the {} at {}, {}", actor.role.name(), cell.x, cell.y),
            _ => format!("an {}", actor.role.name()),
        }
    }

    fn cells_of(&self, target: &Target) -> IRect {
        let actor = &self.level.actors[target.actor];
        actor.bounds_at(actor.position).cells_inset(self.level.terrain.tile)
    }
}

/// Each of the new level's targets, with the same one in the old level.
fn paired_targets<'a>(comparison: &Comparison, searched: Both<&'a Searched>) -> Vec<(Option<&'a Target>, &'a Target)> {
    let origin_in_new = |side: Side, index: usize| {
        let origin = searched[side].level.actors[searched[side].reach.targets[index].actor].origin;
        match (side, origin) {
            (Side::Old, ActorOrigin::Object(old)) => comparison.object_partner(side, old).map(ActorOrigin::Object),
            (Side::Old, ActorOrigin::Cell { layer, cell }) => {
                Some(ActorOrigin::Cell { layer: comparison.layer_partner(side, layer)?, cell: cell + comparison.shift })
            }
            _ => Some(origin),
        }
    };
    let Both { old, new } = searched.map(|searched| &searched.reach.targets);
    let old_origins: Vec<_> = (0..old.len()).map(|index| origin_in_new(Side::Old, index)).collect();
    let partner_of = |index: usize| {
        let origin = origin_in_new(Side::New, index);
        old_origins.iter().position(|known| *known == origin).map(|found| &old[found])
    };
    (0..new.len()).map(|index| (partner_of(index), &new[index])).collect()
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
    let targets = paired_targets(comparison, searched);
    found.extend(worst_few(traps(comparison, searched)));
    found.extend(worst_few(verdicts(searched.new, &targets)));
    // A search that was cut short may just have missed the easier way.
    if searched.old.is_finished() && searched.new.is_finished() {
        found.extend(worst_few(windows(searched.new, &targets)));
    }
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

impl Searched {
    fn consequence(&self, topic: Topic, tone: Tone, message: String, cells: IRect) -> Consequence {
        Consequence { topic, tone, message, area: Some(self.level.map.grid.screen_bounds(cells)) }
    }
}

fn verdicts(new: &Searched, targets: &[(Option<&Target>, &Target)]) -> Vec<Consequence> {
    let of_target = |&(before, target): &(Option<&Target>, &Target)| {
        let name = new.name_of(target);
        let now = words(target.verdict);
        let (tone, message) = match before.map(|before| before.verdict) {
            Some(was) if was == target.verdict => return None,
            Some(was) => (tone_of(was, target.verdict), format!("{name}: {} → {now}", words(was))),
            None if matches!(target.verdict, Verdict::Safe | Verdict::Unknown) => return None,
            None => (Tone::Worse, format!("{name}, which is new: {now}")),
        };
        Some(new.consequence(Topic::Verdict, tone, message, new.cells_of(target)))
    };
    targets.iter().filter_map(of_target).collect()
}

/// A trap is new, or gone, only if the other side's search ran to its end.
fn traps(comparison: &Comparison, searched: Both<&Searched>) -> Vec<Consequence> {
    let shift_of = |side: Side| if side == Side::Old { comparison.shift } else { IVec2::ZERO };
    let cells_of = |side: Side, trap: &Trap| {
        let cells = trap.area.cells(searched[side].level.terrain.tile);
        IRect::at(cells.min + shift_of(side), cells.size())
    };
    let mut found = Vec::new();
    for side in Side::BOTH.into_iter().filter(|side| searched[side.other()].is_finished()) {
        for trap in &searched[side].reach.traps {
            let cells = cells_of(side, trap);
            let is_same = |other: &Trap| !cells_of(side.other(), other).intersection(cells).is_empty();
            if searched[side.other()].reach.traps.iter().any(is_same) {
                continue;
            }
            let IVec2 { x, y } = searched[side].cell_above(trap.feet) + shift_of(side);
            let (tone, message) = match side {
                Side::Old => (Tone::Better, format!("the trap at {x}, {y} is gone")),
                Side::New => (Tone::Worse, format!("a new trap at {x}, {y}: the player can get in, but not out")),
            };
            found.push(searched.new.consequence(Topic::Trap, tone, message, cells));
        }
    }
    found
}

/// One jump is told of once, however many targets lie beyond it.
fn windows(new: &Searched, targets: &[(Option<&Target>, &Target)]) -> Vec<Consequence> {
    let mut told = FxHashSet::default();
    let of_target = |&(before, target): &(Option<&Target>, &Target)| {
        let before = before.filter(|before| before.verdict == target.verdict)?.route.as_ref()?;
        let route = target.route.as_ref()?;
        let (feet, ticks) = route.tightest()?;
        let cell = new.cell_above(feet);
        let now = count(ticks as usize, "tick");
        let what = match before.tightest() {
            Some((_, was)) if ticks < was => format!("has a window of {now}, down from {was}"),
            None if route.is_too_tight(&new.level) => format!("is new, and has a window of only {now}"),
            _ => return None,
        };
        let message = format!("the tightest jump to {}, at {}, {}, {what}", new.name_of(target), cell.x, cell.y);
        told.insert(cell).then(|| new.consequence(Topic::Window, Tone::Worse, message, IRect::at(cell, IVec2::ONE)))
    };
    targets.iter().filter_map(of_target).collect()
}

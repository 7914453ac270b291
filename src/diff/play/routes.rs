//! How the answers of two searches for routes differ.

use glam::IVec2;
use rustc_hash::FxHashSet;

use super::{Consequence, Searched, Tone, Topic, worst_few};
use crate::diff::pairing::Pairing;
use crate::diff::{Both, Comparison, Side};
use crate::level::ActorOrigin;
use crate::map::IRect;
use crate::play::reach::{Target, Trap, Verdict};
use crate::problem::count;

/// Each of the new level's targets, with the same one in the old level.
fn paired_targets<'a>(comparison: &Comparison, searched: Both<&'a Searched>) -> Vec<(Option<&'a Target>, &'a Target)> {
    let targets = searched.map(|searched| &searched.reach.targets);
    let origin = |side: Side, index: usize| searched[side].level.actors[targets[side][index].actor].origin;
    let mut pairing = Pairing::new(targets.map(Vec::len));
    pairing.pair_in_order(|side, index| match (side, origin(side, index)) {
        (Side::Old, ActorOrigin::Object(object)) => comparison.object_partner(side, object),
        (Side::New, ActorOrigin::Object(object)) => Some(object),
        _ => None,
    });
    pairing.pair_in_order(|side, index| match (side, origin(side, index)) {
        (Side::Old, ActorOrigin::Cell { cell, .. }) => Some(cell + comparison.shift),
        (Side::New, ActorOrigin::Cell { cell, .. }) => Some(cell),
        _ => None,
    });
    // Those that the rules make come in the same order on both sides.
    pairing.pair_in_order(|side, index| match origin(side, index) {
        ActorOrigin::Object(_) | ActorOrigin::Cell { .. } => None,
        by_rule => Some(std::mem::discriminant(&by_rule)),
    });
    let partner_of = |new: usize| pairing.partner(Side::New, new).map(|old| &targets.old[old]);
    targets.new.iter().enumerate().map(|(index, target)| (partner_of(index), target)).collect()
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
    let mut targets = paired_targets(comparison, searched);
    found.extend(worst_few(traps(comparison, searched)));
    // A search that was cut short may just have missed the better way.
    if searched.old.is_finished() && searched.new.is_finished() {
        found.extend(worst_few(verdicts(searched.new, &targets)));
        found.extend(worst_few(windows(searched.new, &targets)));
    } else {
        targets.retain(|(old, new)| old.is_none_or(is_settled) && is_settled(new));
        found.extend(worst_few(verdicts(searched.new, &targets)));
        let message = "the search for routes ran out of its budget, so they are only partly compared".to_owned();
        found.push(Consequence { topic: Topic::Verdict, tone: Tone::Neutral, message, area: None });
    }
    found
}

/// More searching could not change its verdict.
fn is_settled(target: &Target) -> bool {
    matches!(target.verdict, Verdict::Safe | Verdict::NoRoute)
}

fn finishing(verdicts: Both<Option<Verdict>>) -> Option<Consequence> {
    let (tone, message) = match (verdicts.old, verdicts.new) {
        (old, new) if old == new => return None,
        (_, None) => (Tone::Worse, "the level no longer has an exit"),
        (_, Some(Verdict::Unknown)) => (Tone::Neutral, "whether the level can be finished is no longer known"),
        (Some(Verdict::Unknown), Some(Verdict::NoRoute)) => (Tone::Worse, "no route to an exit is found"),
        (Some(Verdict::Unknown), _) => (Tone::Neutral, "the level can be finished, which was not known before"),
        (None, Some(Verdict::NoRoute)) => (Tone::Worse, "the level has an exit now, but no route to it was found"),
        (_, Some(Verdict::NoRoute)) => (Tone::Worse, "no route to an exit is found any more"),
        (Some(Verdict::Safe), Some(Verdict::CostsHealth)) => (Tone::Worse, "finishing the level now costs health"),
        (_, Some(Verdict::CostsHealth)) => (Tone::Better, "the level can now be finished, at a cost in health"),
        (_, Some(Verdict::Safe)) => (Tone::Better, "the level can now be finished unhurt"),
    };
    Some(Consequence { topic: Topic::Verdict, tone, message: message.to_owned(), area: None })
}

fn verdicts(new: &Searched, targets: &[(Option<&Target>, &Target)]) -> Vec<Consequence> {
    let of_target = |&(before, target): &(Option<&Target>, &Target)| {
        let name = new.name_of(target);
        let now = target.verdict.words();
        let (tone, message) = match before.map(|before| before.verdict) {
            Some(was) if was == target.verdict => return None,
            Some(was) => (tone_of(was, target.verdict), format!("{name}: {} → {now}", was.words())),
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

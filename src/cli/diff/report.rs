//! Reads a pair of files, and finds what there is to say of them.

use super::Arguments;
use super::plan::{Pair, Plan};
use crate::cli::output::{Failure, short_path};
use crate::diff::{
    Both, Change, Comparison, Consequence, Searched, Side, consequences, layout_changes, paired_parts,
    route_consequences, summary,
};
use crate::problem::Problem;
use crate::snapshot::{Part, Snapshot};

pub struct Report {
    pub name: String,
    pub old_name: Option<String>,
    pub outcome: Outcome,
    pub play: Vec<Consequence>,
}

pub enum Outcome {
    Added,
    Untracked,
    Removed,
    /// How a world's maps were added, removed and moved.
    Layout(Vec<Change>),
    Compared(Box<Comparison>),
}

impl Report {
    pub fn is_same(&self) -> bool {
        let is_compared = matches!(self.outcome, Outcome::Layout(_) | Outcome::Compared(_));
        is_compared && self.changes().is_empty() && self.play.is_empty() && self.old_name.is_none()
    }

    pub fn changes(&self) -> &[Change] {
        match &self.outcome {
            Outcome::Added | Outcome::Untracked | Outcome::Removed => &[],
            Outcome::Layout(changes) => changes,
            Outcome::Compared(comparison) => &comparison.changes,
        }
    }

    pub fn summary(&self) -> String {
        let words = match &self.outcome {
            Outcome::Added => "added".to_owned(),
            Outcome::Untracked => "added, and untracked".to_owned(),
            Outcome::Removed => "removed".to_owned(),
            Outcome::Compared(comparison) if comparison.is_same() && !self.play.is_empty() => {
                "only its rules changed".to_owned()
            }
            Outcome::Layout(_) | Outcome::Compared(_) => summary(self.changes()),
        };
        match &self.old_name {
            Some(old_name) => format!("renamed from {old_name}; {words}"),
            None => words,
        }
    }
}

/// Fails if either file cannot be read. Faults in the files that they name are left in the snapshots.
pub fn read(arguments: &Arguments, plan: &Plan, pair: &Pair) -> Result<Both<Option<Snapshot>>, Failure> {
    let snapshots = Both::in_parallel(|side| {
        let request = arguments.rules.request(pair.paths[side].as_ref()?);
        Some(Snapshot::load(&plan.sources[side].loader, &request, None))
    });
    let read = snapshots.as_ref().map(Option::as_ref);
    if Side::BOTH.into_iter().any(|side| read[side].is_some_and(|snapshot| snapshot.kind.is_none())) {
        return Err(Failure::Problems(problems(plan, read)));
    }
    let kinds = snapshots.as_ref().map(|snapshot| snapshot.as_ref()?.kind);
    if kinds.transpose().is_some_and(|kinds| kinds.old != kinds.new) {
        let message = "a map can be compared only with a map, a tileset with a tileset, and a world with a world";
        return Err(Failure::Message(message.to_owned()));
    }
    Ok(snapshots)
}

/// What went wrong in reading either side. A path alone would not tell an old revision's file from today's.
pub fn problems(plan: &Plan, snapshots: Both<Option<&Snapshot>>) -> Vec<Problem> {
    let Both { old, new } = snapshots.map(|snapshot| snapshot.map_or(&[][..], |snapshot| &snapshot.trace.problems));
    let mut problems = Vec::new();
    for problem in old.iter().filter(|problem| new.iter().all(|other| other.message != problem.message)) {
        let mut problem = problem.clone();
        if plan.sources.old.is_from_git() {
            problem.message = format!("in {}: {}", plan.sources.old.label, problem.message);
        }
        problems.push(problem);
    }
    problems.extend_from_slice(new);
    problems
}

/// One report, or for a world that was asked for by name, one more for each of its maps.
pub fn of(arguments: &Arguments, plan: &Plan, pair: &Pair, snapshots: Both<Option<&Snapshot>>) -> Vec<Report> {
    let own = |outcome| Report { name: pair.name.clone(), old_name: pair.old_name.clone(), outcome, play: Vec::new() };
    let snapshots = match snapshots {
        Both { old: Some(old), new: Some(new) } => Both { old, new },
        Both { new: None, .. } => return vec![own(Outcome::Removed)],
        Both { old: None, .. } if pair.is_untracked => return vec![own(Outcome::Untracked)],
        Both { old: None, .. } => return vec![own(Outcome::Added)],
    };
    if let Some(parts) = snapshots.map(Snapshot::single).transpose() {
        let unread = snapshots.map(|snapshot| &snapshot.trace.problems[..]);
        return vec![Report { old_name: pair.old_name.clone(), ..of_map(arguments, pair.name.clone(), parts, unread) }];
    }
    let mut reports = vec![own(Outcome::Layout(layout_changes(snapshots)))];
    if !plan.is_collection {
        for index in paired_parts(snapshots).into_iter().filter_map(Both::transpose) {
            let parts = Both::from_fn(|side| &snapshots[side].parts[index[side]]);
            reports.push(of_map(arguments, short_path(parts.new.level.map.path()), parts, Both::default()));
        }
    }
    reports
}

fn of_map(arguments: &Arguments, name: String, parts: Both<&Part>, unread: Both<&[Problem]>) -> Report {
    let levels = parts.map(|part| &part.level);
    let comparison = Comparison::new(&levels.old.map, &levels.new.map);
    let mut play = Vec::new();
    if !arguments.no_routes
        && Searched::may_differ(&comparison, levels)
        && let Some(searched) =
            Both::in_parallel(|side| Searched::search(levels[side], arguments.budget(), &|| true)).transpose()
    {
        play = route_consequences(&comparison, searched.as_ref());
    }
    play.extend(consequences(&comparison, parts, unread));
    Report { name, old_name: None, outcome: Outcome::Compared(comparison.into()), play }
}

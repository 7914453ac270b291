//! Problems that a designer should hear of.

mod actors;
mod clips;
mod engine_layers;
mod engine_objects;
mod exits;
mod expectations;
mod findings;
mod game;
mod movement;
mod properties;
mod references;
mod routes;
mod structure;

pub use game::check_game;
pub use movement::capped_speeds;
pub use routes::route_problems;

use self::findings::Findings;
use crate::problem::Problem;
use crate::rules::Preset;
use crate::snapshot::{Part, Snapshot};

/// The problems of one map, beyond those met in reading it.
pub fn check_part(part: &Part) -> Vec<Problem> {
    let mut findings = Findings::new(&part.level);
    structure::check(&mut findings);
    references::check(&mut findings);
    if part.level.map.holds_automapping_rules() {
        return findings.finish();
    }
    properties::check(&mut findings);
    actors::check(&mut findings, part);
    exits::check(&mut findings, part);
    expectations::check(&mut findings);
    clips::check(&mut findings);
    if part.level.rules.preset == Preset::Sunnyland {
        engine_layers::check(&mut findings);
        engine_objects::check(&mut findings);
    }
    findings.finish().into_iter().chain(capped_speeds(part)).collect()
}

/// A snapshot's own problems, joined with those that `check_part` and others found in its maps.
pub fn gather(snapshot: &Snapshot, found: impl IntoIterator<Item = Problem>) -> Vec<Problem> {
    let is_silenced = |problem: &&Problem| {
        let silences = |part: &Part| part.level.rules.silences(problem.code);
        !problem.stale && !snapshot.parts.is_empty() && snapshot.parts.iter().all(silences)
    };
    merged(snapshot.trace.problems.iter().filter(|problem| !is_silenced(problem)).cloned().chain(found))
}

/// Errors first. Maps that share a tileset each find its faults; each fault is kept once, at its worst.
pub fn merged(problems: impl IntoIterator<Item = Problem>) -> Vec<Problem> {
    let mut problems: Vec<_> = problems.into_iter().collect();
    let place = |problem: &Problem| (problem.file.clone(), problem.spot.as_ref().map(|spot| spot.1));
    problems.sort_by_cached_key(|problem| (problem.severity, place(problem)));
    let mut seen = rustc_hash::FxHashSet::default();
    problems.retain(|problem| seen.insert((problem.code, place(problem), problem.message.clone())));
    problems
}

//! The search's bad news, as problems.

use super::findings::{Place, located, named};
use crate::level::Level;
use crate::play::reach::{Progress, Reach, Verdict};
use crate::problem::{Problem, Severity};

pub fn route_problems(level: &Level, reach: &Reach) -> Vec<Problem> {
    let problems = reach.targets.iter().filter(|_| reach.progress != Progress::Searching).filter_map(|target| {
        let (object, verdict) = (&level.map.objects[target.object], target.verdict);
        let (message, help) = match (verdict, target.hit_cells(level).next()) {
            (Verdict::NoRoute, _) => (
                format!("no route was found to {}, with enemies not counted", named(object)),
                "The Reach overlay shows how far the player gets. Bring it, or a platform, nearer.".to_owned(),
            ),
            (Verdict::CostsHealth, Some(cell)) => (
                format!("no route was found to {} that avoids a hit, with enemies not counted", named(object)),
                format!(
                    "The best route is hit at cell {}, {}. Make room to get past the hazard there.",
                    cell.x, cell.y
                ),
            ),
            _ => return None,
        };
        let problem =
            Problem::new(Severity::Warning, verdict.name(), level.map.path().clone(), message).with_help(help);
        Some(located(&level.map, problem, Place::Object(object)))
    });
    problems.filter(|problem| !level.rules.silenced.matches(problem.code, false)).collect()
}

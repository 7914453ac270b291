//! The search's bad news, as problems.

use super::findings::{Findings, Place, named};
use crate::level::Level;
use crate::play::reach::{Progress, Reach, Verdict};
use crate::problem::{Code, Problem};

pub fn route_problems(level: &Level, reach: &Reach) -> Vec<Problem> {
    let mut findings = Findings::new(level);
    for target in reach.targets.iter().filter(|_| reach.progress != Progress::Searching) {
        let object = &level.map.objects[target.object];
        let (code, message, help) = match (target.verdict, target.hit_cells(level).next()) {
            (Verdict::NoRoute, _) => (
                Code::NoRoute,
                format!("no route was found to {}, with enemies not counted", named(object)),
                "The Reach overlay shows how far the player gets. Bring it, or a platform, nearer.",
            ),
            (Verdict::CostsHealth, Some(cell)) => (
                Code::CostsHealth,
                format!(
                    "no unhurt route was found to {}, with enemies not counted; the best is hit at cell {}, {}",
                    named(object),
                    cell.x,
                    cell.y
                ),
                "Make room to get past the hazard there.",
            ),
            _ => continue,
        };
        findings.warn(code, Place::Object(object), message).help(help);
    }
    findings.finish()
}

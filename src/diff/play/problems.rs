//! Problems that are new, and those that were mended.

use glam::IVec2;

use super::{Consequence, Tone, Topic};
use crate::check::check_part;
use crate::diff::pairing::Pairing;
use crate::diff::{Both, Comparison, Side};
use crate::map::{IRect, Rect};
use crate::problem::Problem;
use crate::snapshot::Part;

pub fn consequences(comparison: &Comparison, parts: Both<&Part>) -> Vec<Consequence> {
    let problems = Both::in_parallel(|side| check_part(parts[side]));
    let pairing = pair(comparison, &problems);
    let tell = |side: Side, index: usize, tone: Tone, heading: String| {
        let problem = &problems[side][index];
        let message = format!("{heading}: {}", problem.message);
        Consequence { topic: Topic::Problem, tone, message, area: area_of(comparison, side, problem) }
    };
    let mut found = Vec::new();
    for new in pairing.unpaired(Side::New) {
        found.push(tell(Side::New, new, Tone::Worse, format!("new {}", problems.new[new].severity.name())));
    }
    for pair in pairing.pairs() {
        let counts = Both::from_fn(|side| problems[side][pair[side]].count);
        if counts.new > counts.old {
            found.push(tell(
                Side::New,
                pair.new,
                Tone::Worse,
                format!("in {} places, up from {}", counts.new, counts.old),
            ));
        }
    }
    found.extend(pairing.unpaired(Side::Old).map(|old| tell(Side::Old, old, Tone::Better, "mended".to_owned())));
    found
}

/// Only the new ones: an old version's file may be unreadable just because it was never downloaded.
pub fn of_reading(unread: Both<&[Problem]>) -> Vec<Consequence> {
    let mut pairing = Pairing::new(unread.map(<[Problem]>::len));
    pairing.pair_in_order(|side, index| Some(&unread[side][index].message));
    // Two copies of a project differ in the folders that their messages name.
    pairing.pair_in_order(|side, index| Some((unread[side][index].code, &unread[side][index].help)));
    let tell = |problem: &Problem| Consequence {
        topic: Topic::Problem,
        tone: Tone::Worse,
        message: format!("new {}: {problem}", problem.severity.name()),
        area: None,
    };
    pairing.unpaired(Side::New).map(|index| tell(&unread.new[index])).collect()
}

/// A message may hold a gid, a name or a position, which change while the problem stays.
fn pair(comparison: &Comparison, problems: &Both<Vec<Problem>>) -> Pairing {
    let at = |side: Side, index: usize| &problems[side][index];
    let object_in_new = |side: Side, index: usize| {
        let object = comparison.maps[side].object_index(at(side, index).object?)?;
        if side == Side::Old { comparison.object_partner(side, object) } else { Some(object) }
    };
    let mut pairing = Pairing::new(problems.as_ref().map(Vec::len));
    pairing.pair_in_order(|side, index| Some((at(side, index).code, &at(side, index).message, at(side, index).object)));
    pairing.pair_in_order(|side, index| Some((at(side, index).code, object_in_new(side, index)?)));
    pairing.pair_in_order(|side, index| Some((at(side, index).code, &at(side, index).message)));
    pairing.pair_in_order(|side, index| {
        let problem = Some(at(side, index)).filter(|problem| problem.object.is_none())?;
        let without_numbers: String = problem.message.chars().filter(|letter| !letter.is_ascii_digit()).collect();
        Some((problem.code, without_numbers))
    });
    pairing
}

fn area_of(comparison: &Comparison, side: Side, problem: &Problem) -> Option<Rect> {
    if let Some(object) = problem.object.and_then(|id| comparison.maps[side].object_index(id)) {
        return Some(comparison.object_area(side, object));
    }
    let cell = if side == Side::Old { problem.cell? + comparison.shift } else { problem.cell? };
    Some(comparison.maps.new.grid.screen_bounds(IRect::at(cell, IVec2::ONE)))
}

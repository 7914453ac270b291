//! The words of the reach overlay: verdicts, hits, timing windows, misses and traps.

use glam::Vec2;

use super::Overlay;
use crate::level::Level;
use crate::map::Color;
use crate::play::reach::{Reach, Target, Verdict};
use crate::problem::count;

/// A window of fewer ticks is drawn as a warning.
const TIGHT_TICKS: u32 = 8;

pub struct Note {
    pub words: String,
    pub color: Color,
    /// In play's own space.
    pub at: Vec2,
    pub is_above: bool,
}

pub fn notes(level: &Level, reach: &Reach) -> Vec<Note> {
    let mut notes = Vec::new();
    let mut below = |words: String, color: Color, at: Vec2| {
        if !notes.iter().any(|note: &Note| note.at == at) {
            notes.push(Note { words, color, at, is_above: false });
        }
    };
    for trap in &reach.traps {
        below("trap".to_owned(), Overlay::TRAP, trap.area.feet());
    }
    let route = reach.best_exit(level).and_then(|exit| exit.route.as_ref());
    for jump in route.iter().flat_map(|route| &route.jumps) {
        let Some(ticks) = jump.window else { continue };
        let is_tight = ticks < TIGHT_TICKS.max(level.numbers.least_window_ticks as u32);
        below(count(ticks as usize, "tick"), if is_tight { Overlay::COSTLY } else { Color::rgb(0xffffff) }, jump.feet);
    }
    for target in reach.targets.iter().filter(|target| target.verdict != Verdict::Safe) {
        for hit in target.route.iter().flat_map(|route| &route.hits) {
            below("⚡ hit here".to_owned(), Overlay::Hazard.color(), hit.feet);
        }
        if let Some(miss) = target.miss.filter(|miss| miss.is_near(level)) {
            below(format!("short by {:.0} px", miss.pixels().ceil()), Overlay::Hazard.color(), miss.from);
        }
    }
    notes.extend(reach.targets.iter().filter_map(|target| verdict(level, target)));
    notes
}

/// Above the target, since below is usually the platform that leads to it.
fn verdict(level: &Level, target: &Target) -> Option<Note> {
    let (words, color) = match target.verdict {
        Verdict::Safe => ("✔", Overlay::Reach.color()),
        Verdict::CostsHealth => ("costs health", Overlay::COSTLY),
        Verdict::NoRoute => ("no route", Overlay::Hazard.color()),
        Verdict::Unknown => ("?", Overlay::Shape.color()),
    };
    let actor = level.actors.get(target.actor)?;
    let bounds = actor.bounds_at(actor.position);
    Some(Note { words: words.to_owned(), color, at: bounds.centre().with_y(bounds.min.y), is_above: true })
}

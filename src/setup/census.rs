//! What a level's rules make of it, counted by meaning and by reason.

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::level::{ActorOrigin, Level};
use crate::problem::count;
use crate::rules::{Author, Kind, Matches, Meaning, Subject, Thing};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Amount {
    pub cells: usize,
    pub objects: usize,
}

impl Amount {
    const ONE_OBJECT: Self = Self { cells: 0, objects: 1 };

    pub fn of(matches: &Matches) -> Self {
        Self { cells: matches.cell_count(), objects: matches.objects.len() }
    }

    pub fn total(self) -> usize {
        self.cells + self.objects
    }

    fn add(&mut self, more: Self) {
        self.cells += more.cells;
        self.objects += more.objects;
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match (self.cells, self.objects) {
            (0, 0) => write!(formatter, "nothing in this map"),
            (cells, 0) => write!(formatter, "{}", count(cells, "cell")),
            (0, objects) => write!(formatter, "{}", count(objects, "object")),
            (cells, objects) => write!(formatter, "{} and {}", count(cells, "cell"), count(objects, "object")),
        }
    }
}

/// Things that have one meaning for one reason.
#[derive(Debug, Clone, PartialEq)]
pub struct Finding {
    /// A door counts as an exit.
    pub kind: Kind,
    pub reason: String,
    pub author: Author,
    pub amount: Amount,
}

#[derive(Debug, Default)]
pub struct Census {
    pub findings: Vec<Finding>,
    by_reason: FxHashMap<(u8, String), usize>,
}

impl Census {
    pub fn of(level: &Level) -> Self {
        let mut census = Self::default();
        let tiles = &level.terrain.tiles;
        for sheet in &level.terrain.sheets {
            for used in sheet.cells.usage() {
                census.count(&tiles.meaning_of(Some(sheet.layer), used.gid), Amount { cells: used.count, objects: 0 });
            }
        }
        for (index, actor) in level.actors.iter().enumerate().filter(|(_, actor)| actor.active) {
            match (actor.origin, &actor.rule) {
                (_, Some(rule)) if level.spawn == Some(index) => {
                    census.note(Kind::Spawn, rule, level.title_of(index), Amount::ONE_OBJECT);
                }
                (ActorOrigin::Object(object), Some(_)) => {
                    let subject = Subject::object(&level.map, &level.map.objects[object]);
                    census.count(&tiles.book.meaning(subject), Amount::ONE_OBJECT);
                }
                (ActorOrigin::Edge(_) | ActorOrigin::Point, Some(rule)) => {
                    for &kind in rule.is.iter().filter(|kind| **kind != Kind::Spawn) {
                        census.note(kind, rule, level.title_of(index), Amount::ONE_OBJECT);
                    }
                }
                _ => {}
            }
        }
        census.findings.sort_by_key(|finding| finding.kind as u8);
        census.by_reason.clear();
        census
    }

    fn count(&mut self, meaning: &Meaning, amount: Amount) {
        if let (Some(&kind), Some(rule)) = (meaning.kinds().first(), meaning.decider) {
            self.note(kind, rule, rule.selector.reasons(&meaning.subject, meaning.matcher).join(" and "), amount);
        }
    }

    fn note(&mut self, kind: Kind, rule: &Arc<Thing>, reason: String, amount: Amount) {
        let kind = if kind == Kind::Door { Kind::Exit } else { kind };
        let index = *self.by_reason.entry((kind as u8, reason.clone())).or_insert(self.findings.len());
        match self.findings.get_mut(index) {
            Some(finding) => finding.amount.add(amount),
            None => self.findings.push(Finding { kind, reason, author: rule.author, amount }),
        }
    }

    pub fn total(&self, kind: Kind) -> usize {
        self.findings.iter().filter(|finding| finding.kind == kind).map(|finding| finding.amount.total()).sum()
    }
}

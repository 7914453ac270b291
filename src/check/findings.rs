//! Collects one map's problems, grouping repeats.

use std::sync::Arc;

use glam::IVec2;
use rustc_hash::FxHashMap;

use crate::level::{Actor, ActorOrigin, Level};
use crate::map::{Gid, Map, Object, Origin, TileRef};
use crate::problem::{Code, Evidence, Problem, Severity, Source};
use crate::rules::{Author, Preset};

#[derive(Clone, Copy)]
pub enum Place<'a> {
    /// A byte offset in the map's file.
    Map(usize),
    Layer(usize),
    Object(&'a Object),
    Cell {
        layer: usize,
        cell: IVec2,
        gid: Gid,
    },
    Tile(Gid),
}

pub struct Findings<'a> {
    pub level: &'a Level,
    pub map: &'a Map,

    problems: Vec<Problem>,
    by_message: FxHashMap<(Severity, Code, String), usize>,
}

/// A problem that is being reported. It changes nothing if it only repeats an earlier one.
pub struct Report<'p> {
    problem: &'p mut Problem,
    is_first: bool,
}

impl Report<'_> {
    pub fn help(self, help: impl Into<String>) -> Self {
        if self.is_first {
            self.problem.help = Some(help.into());
        }
        self
    }

    /// Points at text other than that of the place.
    pub fn written_at(self, source: &Arc<Source>, offset: usize) -> Self {
        if self.is_first {
            self.problem.point_at(source, offset);
        }
        self
    }

    pub fn at_cell(self, cell: IVec2) -> Self {
        if self.is_first {
            self.problem.cell = Some(cell);
        }
        self
    }

    pub fn shown_by(self, evidence: Evidence) -> Self {
        self.problem.evidence.get_or_insert(evidence);
        self
    }

    /// The place stands for so many.
    pub fn times(self, count: usize) -> Self {
        self.problem.count += count - 1;
        self
    }
}

impl<'a> Findings<'a> {
    pub fn new(level: &'a Level) -> Self {
        Self { level, map: &level.map, problems: Vec::new(), by_message: FxHashMap::default() }
    }

    pub fn error(&mut self, code: Code, place: Place, message: impl Into<String>) -> Report<'_> {
        self.add(Severity::Error, code, place, message.into())
    }

    pub fn warn(&mut self, code: Code, place: Place, message: impl Into<String>) -> Report<'_> {
        self.add(Severity::Warning, code, place, message.into())
    }

    pub fn add(&mut self, severity: Severity, code: Code, place: Place, message: String) -> Report<'_> {
        let next = self.problems.len();
        let index = *self.by_message.entry((severity, code, message.clone())).or_insert(next);
        if index == next {
            self.problems.push(located(
                self.map,
                Problem::new(severity, code, self.map.path().clone(), message),
                place,
            ));
        } else {
            self.problems[index].count += 1;
        }
        Report { problem: &mut self.problems[index], is_first: index == next }
    }

    /// Other games use the same names in their own ways, so under `generic` only clear slips are reported.
    pub fn is_strict(&self) -> bool {
        self.level.rules.preset == Preset::Sunnyland
    }

    pub fn place_of(&self, actor: usize) -> Place<'a> {
        match self.level.actors[actor].origin {
            ActorOrigin::Object(index) => Place::Object(&self.map.objects[index]),
            ActorOrigin::Cell { layer, cell } => {
                let gid = self.map.layers[layer].cells().map_or_default(|cells| cells.get(cell));
                Place::Cell { layer, cell, gid }
            }
            _ => Place::Map(0),
        }
    }

    /// Any actor in a message, in such a way that repeats group.
    pub fn actor_named(&self, actor: usize) -> String {
        match self.level.actors[actor].origin {
            ActorOrigin::Object(index) => named(&self.map.objects[index]),
            ActorOrigin::Cell { layer, .. } => format!("a tile on `{}`", self.map.layers[layer].name),
            _ => self.level.title_of(actor),
        }
    }

    /// The file in which one of an object's properties is written; None for a class's.
    pub fn source_of(&self, object: &'a Object, origin: Origin) -> Option<&'a Arc<Source>> {
        match origin {
            Origin::Object => Some(&self.map.source),
            Origin::Template => object.template.as_ref().map(|template| &template.source),
            Origin::Tile => self.map.tile_of(object).map(|tile| &tile.tileset.source),
            _ => None,
        }
    }

    pub fn finish(mut self) -> Vec<Problem> {
        self.problems.retain(|problem| !self.level.rules.silences(problem.code));
        self.problems
    }
}

fn located(map: &Map, mut problem: Problem, place: Place) -> Problem {
    let (layer, at) = match place {
        Place::Map(at) => (None, at),
        Place::Layer(layer) => (Some(layer), map.layers[layer].at),
        Place::Object(object) => {
            (problem.object, problem.gid) = (Some(object.id), object.is_tile().then_some(object.gid.id()));
            (Some(object.layer), object.at)
        }
        Place::Cell { layer, cell, gid } => {
            (problem.cell, problem.gid) = (Some(cell), Some(gid.id()));
            (Some(layer), map.layers[layer].at)
        }
        Place::Tile(gid) => {
            problem.gid = Some(gid.id());
            (None, 0)
        }
    };
    problem.map = Some(map.path().clone());
    problem.layer = layer.map(|layer| map.layers[layer].name.clone());
    problem.layer_id = layer.map(|layer| map.layers[layer].id).filter(|id| *id != 0);
    if at > 0 { problem.at(&map.source, at) } else { problem }
}

/// Nothing is reported that would be wrong only if a guess were right.
pub fn rests_on_guess(actor: &Actor) -> bool {
    actor.rule.as_ref().is_some_and(|rule| rule.author == Author::Guess)
}

/// An object in a message. It has no id, so that repeats group.
pub fn named(object: &Object) -> String {
    match [&object.name, &object.class].into_iter().find(|name| !name.is_empty()) {
        Some(name) => format!("the object `{name}`"),
        None => format!("a nameless {}", if object.is_tile() { "tile object" } else { object.shape.name() }),
    }
}

/// Nor has a tile: one slip with many tiles selected is one problem.
pub fn tile_named(tile: TileRef) -> String {
    format!("a tile of `{}`", tile.tileset.name)
}

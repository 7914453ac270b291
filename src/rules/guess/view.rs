//! Telling a side view from a view from above. No one sign settles it, so each has a weight.

use std::cell::RefCell;

use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

use crate::map::{Content, Gid, IRect, Layer, Map};
use crate::rules::{Kind, Matcher, Rulebook, Rules, Subject};

/// The most cells along each axis, and the most objects, that are looked at.
const SAMPLED_CELLS: i32 = 48;
const SAMPLED_OBJECTS: usize = 1000;

const SIDE_LAYERS: [&str; 6] = ["*platform*", "*ladder*", "sky*", "*clouds*", "*parallax*", "*mountains*"];
const DEPTH_LAYERS: [&str; 6] = ["background*", "foreground*", "bg", "bg_*", "fg", "back layer*"];
const TOP_LAYERS: [&str; 9] =
    ["above*", "below*", "fringe*", "over", "over1", "overhead*", "*roof*", "*furniture*", "paths"];
/// What only makes sense under gravity.
const SIDE_KINDS: [Kind; 4] = [Kind::OneWay, Kind::Slope, Kind::Ladder, Kind::Lift];

pub(in crate::rules) fn is_seen_from_above(map: &Map, rules: &Rules) -> bool {
    let survey = Survey { map, book: Rulebook::new(rules, map), cells: map.cell_bounds(), known: RefCell::default() };
    let size = survey.cells.size();
    let is_empty = |cell: IVec2| survey.is_empty(cell);
    let is_solid = |cell: IVec2| survey.holds(cell, &[Kind::Solid]);
    let empty = survey.share_of(survey.cells, is_empty);
    let signs_of_side = [
        (3, survey.has_side_things()),
        (2, map.layers.iter().any(scrolls_apart)),
        (2, survey.has_layer(&SIDE_LAYERS)),
        (1, survey.has_layer(&DEPTH_LAYERS)),
        (1, map.layers.iter().any(|layer| matches!(layer.content, Content::Image { .. }))),
        (2, empty > 0.4),
        (1, survey.top_over_bottom(is_empty) > 0.3),
        (2, survey.top_over_bottom(is_solid) < -0.35),
        (1, size.x as f32 >= 2.2 * size.y as f32),
        (1, survey.spawn_stands()),
        (-3, survey.has_layer(&TOP_LAYERS)),
        (-3, super::is_for_grid_engine(map)),
        (-1, empty < 0.04),
    ];
    signs_of_side.iter().filter(|(_, holds)| *holds).map(|(weight, _)| weight).sum::<i32>() < 0
}

fn scrolls_apart(layer: &Layer) -> bool {
    let says_so = layer.properties.iter().any(|property| Matcher::AnyCase.fits("parallax*", &property.name));
    layer.total.parallax != DVec2::ONE || says_so
}

struct Survey<'a> {
    map: &'a Map,
    book: Rulebook,
    cells: IRect,
    /// The kinds of each gid on each layer, as far as they have been asked for.
    known: RefCell<FxHashMap<(usize, Gid), Vec<Kind>>>,
}

impl Survey<'_> {
    fn has_layer(&self, patterns: &[&str]) -> bool {
        self.map.layers.iter().any(|layer| patterns.iter().any(|pattern| Matcher::AnyCase.fits(pattern, &layer.name)))
    }

    fn is_empty(&self, cell: IVec2) -> bool {
        self.map.tile_layers().all(|(_, _, cells)| cells.get(cell).is_empty())
    }

    fn holds(&self, cell: IVec2, kinds: &[Kind]) -> bool {
        let mut known = self.known.borrow_mut();
        self.map.tile_layers().any(|(layer, _, cells)| {
            let gid = cells.get(cell);
            let Some(tile) = self.map.tile(gid) else { return false };
            let ask = || self.book.meaning(Subject::cell(self.map, Some(layer), tile)).kinds().to_vec();
            known.entry((layer, gid)).or_insert_with(ask).iter().any(|kind| kinds.contains(kind))
        })
    }

    fn share_of(&self, area: IRect, test: impl Fn(IVec2) -> bool) -> f32 {
        let counts = area.size().min(IVec2::splat(SAMPLED_CELLS));
        let stride = area.size().as_dvec2() / counts.max(IVec2::ONE).as_dvec2();
        let samples = IRect::at(IVec2::ZERO, counts).points();
        let passing = samples.filter(|sample| test(area.min + (sample.as_dvec2() * stride).as_ivec2()));
        passing.count() as f32 / counts.element_product().max(1) as f32
    }

    /// How much more often a test holds in the top quarter than in the bottom one.
    fn top_over_bottom(&self, test: impl Fn(IVec2) -> bool) -> f32 {
        let quarter = self.cells.size().with_y((self.cells.size().y / 4).max(1));
        let top = IRect::at(self.cells.min, quarter);
        let bottom = IRect { min: self.cells.max - quarter, max: self.cells.max };
        self.share_of(top, &test) - self.share_of(bottom, &test)
    }

    fn has_side_things(&self) -> bool {
        let is_side_thing = |object| self.book.meaning(Subject::object(self.map, object)).is_any(&SIDE_KINDS);
        self.map.objects.iter().take(SAMPLED_OBJECTS).any(is_side_thing)
            || self.share_of(self.cells, |cell| self.holds(cell, &SIDE_KINDS)) > 0.0
    }

    /// Whether the spawn is in the open, right on top of something solid.
    fn spawn_stands(&self) -> bool {
        let is_spawn = |object: &&_| self.book.meaning(Subject::object(self.map, object)).spawn_rule.is_some();
        let Some(spawn) = self.map.objects.iter().take(SAMPLED_OBJECTS).find(is_spawn) else { return false };
        let cell = self.map.grid.cell_at(DVec2::new(spawn.bounds.centre().x, spawn.bounds.max.y - 1.0));
        !self.holds(cell, &[Kind::Solid]) && self.holds(cell.saturating_add(IVec2::Y), &[Kind::Solid])
    }
}

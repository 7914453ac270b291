//! The team's own rules. The names that they demand must be exact, as a game's code would want them.

use std::ops::RangeInclusive;

use glam::{DVec2, IVec2};

use super::findings::{Findings, Place, named, tile_named};
use crate::level::Space;
use crate::map::{Gid, Map, Object, Property, Rect, Shape};
use crate::problem::{Code, count, likely_name};
use crate::rules::{Allowed, Demand, Expectation, Matcher, Names, PropertyDemand, PropertyDemands, Subject};

const EXACT: Matcher = Matcher::ExactCase;
/// Tiled saves positions that were snapped to the grid with a little error.
const SNAPPED_WITHIN: f64 = 0.01;
/// The most values that a message lists.
const LONGEST_LIST: usize = 12;

/// An object, a tile with all the cells of one layer that hold it, or the map.
struct Picked<'a> {
    subject: Subject<'a>,
    place: Place<'a>,
    count: usize,
}

struct Audit<'f, 'a> {
    findings: &'f mut Findings<'a>,
    rule: &'a Expectation,
}

pub fn check(findings: &mut Findings) {
    let (map, rules) = (findings.map, &findings.level.rules);
    for rule in rules.expectations.iter().filter(|rule| !map.shows_tileset && rule.bears_on(map, rules.matcher())) {
        let things = pick(rule, map, rules.matcher());
        let mut audit = Audit { findings, rule };
        for demand in &rule.demands {
            audit.demand(demand, &things);
        }
    }
}

fn pick<'a>(rule: &Expectation, map: &'a Map, matcher: Matcher) -> Vec<Picked<'a>> {
    let matches = rule.selector.find(map, matcher);
    let objects = matches.objects.into_iter().map(|index| &map.objects[index]);
    let mut things: Vec<_> = objects
        .map(|object| Picked { subject: Subject::object(map, object), place: Place::Object(object), count: 1 })
        .collect();
    for (layer, used) in matches.painted {
        let Some(tile) = map.tile(used.gid) else { continue };
        let place = Place::Cell { layer, cell: used.first, gid: used.gid };
        things.push(Picked { subject: Subject::cell(map, Some(layer), tile), place, count: used.count });
    }
    things
}

impl<'a> Picked<'a> {
    fn whole_map(map: &'a Map) -> Self {
        Self { subject: Subject::whole_map(map), place: Place::Map(0), count: 1 }
    }

    fn name(&self) -> String {
        match (self.subject.object, self.subject.tile) {
            (Some(object), _) => named(object),
            (None, Some(tile)) => tile_named(tile),
            (None, None) => "the map".to_owned(),
        }
    }
}

impl<'a> Audit<'_, 'a> {
    fn demand(&mut self, demand: &Demand, things: &[Picked<'a>]) {
        match demand {
            Demand::Layers(names) => self.layers(names),
            Demand::Count(range) => self.count(range, things),
            Demand::Properties(demands) if self.rule.is_about_maps() => {
                self.properties(demands, &Picked::whole_map(self.findings.map));
            }
            Demand::Properties(demands) => things.iter().for_each(|thing| self.properties(demands, thing)),
            Demand::Classes(names) => things.iter().for_each(|thing| self.class(names, thing)),
            Demand::Tilesets(names) => things.iter().for_each(|thing| self.tileset(names, thing)),
            Demand::OnGrid => self.objects(things, is_on_grid, "is off the grid"),
            Demand::InsideMap => self.objects(things, is_inside, "reaches outside the map"),
            Demand::NoEmptyCells => self.empty_cells(),
        }
    }

    /// `fault` reads on from the thing's name.
    fn fail(&mut self, thing: &Picked<'a>, fault: &str, hint: Option<String>) {
        let fact = format!("{} {fault}", thing.name());
        let message = match &self.rule.message {
            Some(own) => format!("{}: {fact}", own.trim_end_matches(['.', ':'])),
            None => fact,
        };
        let help = hint.unwrap_or_else(|| format!("The rule is at line {} of the rules file.", self.rule.line));
        self.findings.add(self.rule.severity, Code::Expectation, thing.place, message).times(thing.count).help(help);
    }

    fn layers(&mut self, wanted: &Names) {
        let map = self.findings.map;
        let names = || map.layers.iter().map(|layer| &*layer.name);
        for name in wanted.0.iter().filter(|wanted| !names().any(|name| EXACT.fits(wanted, name))) {
            let hint = likely_name(name, names()).map(|near| format!("It has `{near}`. Did you mean `{name}`?"));
            self.fail(&Picked::whole_map(map), &format!("has no layer `{name}`"), hint);
        }
    }

    fn count(&mut self, range: &RangeInclusive<usize>, things: &[Picked<'a>]) {
        let found: usize = things.iter().map(|thing| thing.count).sum();
        if range.contains(&found) {
            return;
        }
        let wanted = match (*range.start(), *range.end()) {
            (least, most) if least == most => format!("exactly {least}"),
            (least, _) if found < least => format!("at least {least}"),
            (_, most) => format!("at most {most}"),
        };
        let mut map = Picked::whole_map(self.findings.map);
        if let Some(surplus) = things.last()
            && found > *range.end()
        {
            map.place = surplus.place;
        }
        let fault = format!("has {} like `{}`, and should have {wanted}", count(found, "thing"), self.rule.selector);
        self.fail(&map, &fault, None);
    }

    fn properties(&mut self, demands: &PropertyDemands, thing: &Picked<'a>) {
        let present: Vec<_> = thing.subject.properties.effective().map(|(_, property)| property).collect();
        let is_known = |name: &str| demands.known.iter().any(|demand| EXACT.fits(&demand.name, name));
        let strangers = || present.iter().map(|property| &*property.name).filter(|name| !is_known(name));
        for demand in &demands.known {
            let mut fitting = present.iter().filter(|property| EXACT.fits(&demand.name, &property.name)).peekable();
            if demand.is_required && fitting.peek().is_none() {
                let name = &demand.name;
                let hint =
                    likely_name(name, strangers()).map(|near| format!("It has `{near}`. Did you mean `{name}`?"));
                self.fail(thing, &format!("has no property `{name}`"), hint);
            }
            for property in fitting {
                self.value(demand, property, thing);
            }
        }
        if !demands.is_closed {
            return;
        }
        for name in strangers() {
            let known = Names(demands.known.iter().map(|demand| demand.name.clone()).collect());
            self.fail(thing, &format!("has the unknown property `{name}`"), suggestion(name, &known));
        }
    }

    fn value(&mut self, demand: &PropertyDemand, property: &Property, thing: &Picked<'a>) {
        let Property { name, value, .. } = property;
        match &demand.allowed {
            Allowed::Type(wanted) if !wanted.admits(value) => {
                let fault = format!("has `{name}` of type {}, and not {}", value.kind(), <&str>::from(wanted));
                self.fail(thing, &fault, None);
            }
            Allowed::Values(values) if !EXACT.is_among(&value.to_string(), values) => {
                let fault = format!("has `{name}` = `{value}`, which is none of its values");
                self.fail(thing, &fault, suggestion(&value.to_string(), values));
            }
            Allowed::Type(_) | Allowed::Values(_) => {}
        }
    }

    fn class(&mut self, known: &Names, thing: &Picked<'a>) {
        let class = thing.subject.class;
        if !class.is_empty() && !EXACT.is_among(class, known) {
            self.fail(thing, &format!("has the unknown class `{class}`"), suggestion(class, known));
        }
    }

    fn tileset(&mut self, allowed: &Names, thing: &Picked<'a>) {
        let Some(tile) = thing.subject.tile.filter(|tile| !EXACT.is_among(&tile.tileset.name, allowed)) else { return };
        let layer = thing.subject.layers().next().map_or("", |layer| &layer.name);
        let hint = suggestion(&tile.tileset.name, allowed);
        self.fail(thing, &format!("is from a tileset that does not belong on `{layer}`"), hint);
    }

    fn objects(&mut self, things: &[Picked<'a>], is_right: fn(&Map, &Object) -> bool, fault: &str) {
        let map = self.findings.map;
        for thing in things.iter().filter(|thing| thing.subject.object.is_some_and(|object| !is_right(map, object))) {
            self.fail(thing, fault, None);
        }
    }

    fn empty_cells(&mut self) {
        let map = self.findings.map;
        let is_empty = |cell: &IVec2| map.tile_layers().all(|(_, _, cells)| cells.get(*cell).is_empty());
        let Some((layer, ..)) = map.tile_layers().next() else { return };
        // An infinite map has no edge to be filled up to.
        let mut empty = map.cell_bounds().points().take_while(|_| !map.infinite).filter(is_empty);
        let Some(cell) = empty.next() else { return };
        let place = Place::Cell { layer, cell, gid: Gid(0) };
        let cells = Picked { place, count: 1 + empty.count(), ..Picked::whole_map(map) };
        self.fail(&cells, "has a cell that is empty on every layer", None);
    }
}

fn suggestion(typed: &str, known: &Names) -> Option<String> {
    match likely_name(typed, known.0.iter().map(String::as_str)) {
        Some(likely) => Some(format!("Did you mean `{likely}`?")),
        None if (1..=LONGEST_LIST).contains(&known.0.len()) => Some(format!("Use `{}`.", known.0.join("`, `"))),
        None => None,
    }
}

/// A tile object is as large as its art, so only its position counts.
fn is_on_grid(map: &Map, object: &Object) -> bool {
    let tile = Space::new(&map.grid).tile.as_dvec2();
    let is_snapped = |point: DVec2| point.abs_diff_eq((point / tile).round() * tile, SNAPPED_WITHIN);
    match &object.shape {
        _ if object.is_tile() => is_snapped(object.position),
        Shape::Polygon(_) | Shape::Polyline(_) => object.flat_outline().into_iter().all(is_snapped),
        _ => is_snapped(object.position) && is_snapped(object.size),
    }
}

fn is_inside(map: &Map, object: &Object) -> bool {
    let whole = map.screen_bounds().grown(SNAPPED_WITHIN);
    let Rect { min, max } = object.bounds.moved(map.layers[object.layer].total.offset);
    map.infinite || whole.contains(min) && whole.contains(max)
}

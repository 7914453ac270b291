//! The rules that a click could mean, the widest sensible one first.

use std::cmp::Reverse;

use super::place::{Place, edge_at, places};
use super::{Click, hints};
use crate::draw::Picked;
use crate::level::Level;
use crate::map::{IRect, Layer, Map, Object, Property, Value};
use crate::rules::{Ids, Kind, Names, PropertyTest, Selector, Subject, Test};

const MOST_FOR_ONE_THING: usize = 4;
const MOST_THINGS_BENEATH: usize = 2;
/// A layer that covers this share of the map is a backdrop, or else holds everything.
const FILLED_SHARE: f64 = 0.9;
/// A layer of no more different tiles than this is likely to hold one sort of thing.
const FEW_TILES: usize = 8;
/// A shape that covers more cells than this is a zone, which lies over what a click is aimed at.
const ZONE_CELLS: f64 = 24.0;

#[derive(Debug, Clone, PartialEq)]
pub struct Proposal {
    /// Such as "the layer `Terrain`".
    pub words: String,
    pub selector: Selector,
    /// The thing that it was made from.
    pub target: Option<Picked>,
    /// Where the rule makes a thing that the map does not hold.
    pub place: Option<Place>,
}

impl Proposal {
    /// Where it makes a thing in a level, if it does.
    pub fn cells_in(&self, level: &Level) -> Option<IRect> {
        let is_for_this_map = self.selector.matches(&Subject::whole_map(&level.map), level.rules.matcher());
        if !is_for_this_map {
            return None;
        }
        Some(self.place?.cells(&level.map))
    }
}

/// How likely a designer is to mean a proposal, the least first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    TooWide,
    OnlyThis,
    Possible,
    Likely,
    /// Its name says what was asked for.
    Named,
}

/// What lies under the pointer, in the order in which it is taken to be aimed at.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Aim {
    Named,
    Suitable,
    Unusual,
    Backdrop,
}

/// Empty if there is nothing there to be treated so.
pub fn propose(click: &Click, kind: Kind) -> Vec<Proposal> {
    let mut things: Vec<_> = click.under.iter().filter_map(|picked| Proposing::about(click, kind, *picked)).collect();
    things.sort_by_key(Proposing::aim);
    let prefers_place = things.first().is_none_or(Proposing::yields_to_place);
    if !prefers_place && !is_terrain(kind) && things[0].subject.object.is_some() {
        // The tiles behind a door or a coin are no rivals for it.
        things.retain(|thing| thing.subject.object.is_some() || thing.aim() <= Aim::Suitable);
    }
    let mut things = things.into_iter().map(Proposing::best_first);
    let mut proposals: Vec<_> = things.next().into_iter().flatten().take(MOST_FOR_ONE_THING).collect();
    for beneath in things.filter_map(|mut own| own.next()).take(MOST_THINGS_BENEATH) {
        if proposals.iter().all(|known| known.selector != beneath.selector) {
            proposals.push(beneath);
        }
    }
    let at = if prefers_place { 0 } else { proposals.len() };
    proposals.splice(at..at, places(click, kind));
    proposals
}

/// The proposals for one of the things under the pointer.
struct Proposing<'a> {
    click: &'a Click,
    kind: Kind,
    picked: Picked,
    subject: Subject<'a>,
    layer: &'a Layer,
    found: Vec<(Fit, Proposal)>,
}

impl<'a> Proposing<'a> {
    fn about(click: &'a Click, kind: Kind, picked: Picked) -> Option<Self> {
        let subject = click.subject(picked)?;
        let mut proposing = Self { click, kind, picked, subject, layer: subject.layers().next()?, found: Vec::new() };
        proposing.by_class();
        proposing.by_name();
        proposing.by_properties();
        proposing.by_layer();
        proposing.by_tile();
        proposing.by_id();
        Some(proposing)
    }

    fn best_first(mut self) -> impl Iterator<Item = Proposal> {
        self.found.sort_by_key(|(fit, _)| Reverse(*fit));
        self.found.into_iter().map(|(_, proposal)| proposal)
    }

    fn aim(&self) -> Aim {
        let map = self.subject.map;
        if self.kind == Kind::Nothing {
            let meaning = self.click.meaning(self.subject);
            return if meaning.kinds().is_empty() && meaning.spawn_rule.is_none() {
                Aim::Backdrop
            } else {
                Aim::Suitable
            };
        }
        if self.found.iter().any(|(fit, _)| *fit == Fit::Named) {
            return Aim::Named;
        }
        match self.subject.object {
            Some(object) if is_zone(map, object) => Aim::Backdrop,
            None if fills_map(map, self.layer) => Aim::Backdrop,
            None if !is_terrain(self.kind) => Aim::Unusual,
            _ => Aim::Suitable,
        }
    }

    /// A door may be a painted tile, but the air in front of a painted wall is a place to start.
    fn yields_to_place(&self) -> bool {
        match self.aim() {
            Aim::Named | Aim::Suitable => false,
            Aim::Unusual => self.kind == Kind::Spawn || edge_at(self.click).is_some(),
            Aim::Backdrop => true,
        }
    }

    fn add(&mut self, mut fit: Fit, words: String, selector: impl Into<Selector>) {
        let selector = selector.into();
        let matcher = self.click.level.rules.matcher();
        if !selector.matches(&self.subject, matcher) {
            return;
        }
        // Of several spawns the first is taken, which need not be this one.
        if self.kind == Kind::Spawn && selector.find(self.subject.map, matcher).objects.len() > 1 {
            fit = Fit::TooWide;
        }
        self.found.push((fit, Proposal { words, selector, target: Some(self.picked), place: None }));
    }

    /// `otherwise`, unless the name says what was asked for.
    fn fit_of(&self, name: &str, otherwise: Fit) -> Fit {
        if hints::suggests(name, self.kind, self.click.level.rules.top_down) { Fit::Named } else { otherwise }
    }

    fn by_class(&mut self) {
        let class = self.subject.class;
        if !class.is_empty() {
            self.add(self.fit_of(class, Fit::Likely), format!("the class `{class}`"), Test::Class(Names::one(class)));
        }
    }

    fn by_name(&mut self) {
        let name = self.subject.name();
        if name.is_empty() {
            return;
        }
        // Such as "to farm" and "to town".
        if let Some((first, rest)) = name.split_once([' ', '_', ':'])
            && self.click.map_names.iter().any(|map| map == rest)
        {
            let pattern = format!("{}*", &name[..=first.len()]);
            self.add(Fit::Likely, format!("every name like `{pattern}`"), Test::Name(Names::one(pattern)));
        }
        self.add(self.fit_of(name, Fit::Likely), format!("the name `{name}`"), Test::Name(Names::one(name)));
    }

    fn by_properties(&mut self) {
        let owner = if self.subject.object.is_some() { "object" } else { "tile" };
        for (_, property) in self.subject.properties.effective() {
            let Some((written, telling)) = as_mark(property) else { continue };
            let test = Test::Property(vec![PropertyTest::new(&written)]);
            self.add(self.fit_of(telling, Fit::Possible), format!("every {owner} with `{written}`"), test);
        }
    }

    fn by_layer(&mut self) {
        let name = &self.layer.name;
        let selector = Selector::from(Test::Layer(Names::one(name)));
        let meaning = self.click.meaning(self.subject);
        // The designer has said what this layer is, and is now picking out the exceptions.
        let is_exception = !meaning.is(self.kind) && meaning.decider.is_some_and(|rule| rule.selector == selector);
        let fit = if is_exception || fills_map(self.subject.map, self.layer) {
            Fit::TooWide
        } else if self.holds_one_sort() && (meaning.kinds().is_empty() || meaning.is(self.kind)) {
            self.fit_of(name, Fit::Likely)
        } else {
            self.fit_of(name, Fit::TooWide)
        };
        self.add(fit, format!("the layer `{name}`"), selector);
    }

    fn holds_one_sort(&self) -> bool {
        if let Some(cells) = self.layer.cells() {
            return self.kind == Kind::Solid || is_terrain(self.kind) && cells.usage().len() <= FEW_TILES;
        }
        let map = self.subject.map;
        let is_alike = |other: &Object| other.name == self.subject.name() && map.class_of(other) == self.subject.class;
        let is_unmarked = self.subject.name().is_empty() && self.subject.class.is_empty();
        let is_wall = self.kind == Kind::Solid && self.subject.tile.is_none() && is_unmarked;
        is_wall || map.objects[self.layer.objects()].iter().all(is_alike)
    }

    fn by_tile(&mut self) {
        let Some(tile) = self.subject.tile else { return };
        let name = &tile.tileset.name;
        let tileset = Selector::from(Test::Tileset(Names::one(name)));
        let this_tile = tileset.clone().and(Test::Tiles(Ids::one(tile.id)));
        self.add(Fit::Possible, format!("tile {} of `{name}`", tile.id), this_tile);
        let is_one_of_several = self.subject.map.tilesets.len() > 1;
        let is_layer_named = self.found.iter().any(|(fit, _)| *fit == Fit::Named);
        let fit = if is_one_of_several && !is_layer_named { self.fit_of(name, Fit::TooWide) } else { Fit::TooWide };
        self.add(fit, format!("the tileset `{name}`"), tileset);
    }

    fn by_id(&mut self) {
        if let Some(object) = self.subject.object {
            let this_map = Selector::from(Test::Map(Names::one(self.click.map_name())));
            let selector = this_map.and(Test::Id(Ids::one(object.id)));
            self.add(Fit::OnlyThis, "only this object".to_owned(), selector);
        }
    }
}

/// A property as a selector writes it, and the part that tells what it marks. None for a number or a long text.
fn as_mark(property: &Property) -> Option<(String, &str)> {
    let is_word = |text: &str| text.len() <= 24 && text.starts_with(char::is_alphabetic) && !text.contains(['/', '.']);
    match &property.value {
        Value::Bool(true) => Some((property.name.clone(), &property.name)),
        Value::String(_) if property.value.is_true() && property.value.as_number().is_none() => {
            Some((property.name.clone(), &property.name))
        }
        Value::String(text) if is_word(text) && !text.eq_ignore_ascii_case("false") => {
            Some((format!("{}={text}", property.name), text))
        }
        _ => None,
    }
}

/// What is more often painted than placed.
fn is_terrain(kind: Kind) -> bool {
    matches!(kind, Kind::Solid | Kind::OneWay | Kind::Slope | Kind::Ladder | Kind::Hazard | Kind::Breakable)
}

fn fills_map(map: &Map, layer: &Layer) -> bool {
    let Some(cells) = layer.cells() else { return false };
    let painted: usize = cells.usage().iter().map(|used| used.count).sum();
    painted as f64 >= FILLED_SHARE * map.cell_bounds().area() as f64
}

fn is_zone(map: &Map, object: &Object) -> bool {
    let cells = object.bounds.size() / map.grid.tile.as_dvec2();
    !object.is_tile() && cells.element_product() > ZONE_CELLS
}

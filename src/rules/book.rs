//! All the rules for one map, indexed so that a thing is tried only against those that may match it.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Matcher, Meaning, Names, PropertyTest, Rules, Selector, Sort, Subject, Test, Thing, short_forms};
use crate::map::Map;

/// A rule for more ids than this is tried on everything, rather than listed under each.
const MOST_INDEXED_IDS: u64 = 256;

#[derive(Debug)]
pub struct Rulebook {
    things: Vec<Arc<Thing>>,
    matcher: Matcher,
    /// The rules that need some word of a thing: its name, its class, a property or an id.
    by_word: FxHashMap<u64, Vec<usize>>,
    /// For each layer, the other rules that may match on it.
    by_layer: Vec<Vec<usize>>,
    wordless: Vec<usize>,
    /// For each layer, whether the conventions hold for its cells.
    colliding: Vec<bool>,
}

impl Rulebook {
    pub fn new(rules: &Rules, map: &Map) -> Self {
        let things = short_forms::all_things(rules);
        let matcher = rules.matcher();
        let mut by_word = FxHashMap::<u64, Vec<usize>>::default();
        let mut wordless = Vec::new();
        for (index, thing) in things.iter().enumerate().filter(|(_, thing)| !thing.places_itself()) {
            match needed_words(&thing.selector) {
                Some(words) => words.into_iter().for_each(|word| by_word.entry(word).or_default().push(index)),
                None => wordless.push(index),
            }
        }
        let colliding_layers = short_forms::colliding_layers(rules);
        let mut by_layer = Vec::new();
        let mut colliding = Vec::new();
        for layer in 0..map.layers.len() {
            let subject = Subject::blank(map, Sort::Cell, Some(layer));
            let possible = wordless.iter().filter(|index| may_match_on(&things[**index].selector, &subject, matcher));
            by_layer.push(possible.copied().collect());
            colliding.push(map.shows_tileset || colliding_layers.matches(&subject, matcher));
        }
        Self { things, matcher, by_word, by_layer, wordless, colliding }
    }

    /// Whether the tiles of a layer mean what their properties say.
    pub fn collides(&self, layer: usize) -> bool {
        self.colliding[layer]
    }

    pub fn meaning<'a>(&'a self, subject: Subject<'a>) -> Meaning<'a> {
        let mut candidates: SmallVec<usize, 32> =
            subject.layer.map_or(&self.wordless, |layer| &self.by_layer[layer]).as_slice().into();
        each_word(&subject, |word| candidates.extend(self.by_word.get(&word).into_iter().flatten()));
        candidates.sort_unstable();
        candidates.dedup();
        let skips_conventions = subject.is(Sort::Cell) && subject.layer.is_some_and(|layer| !self.colliding[layer]);
        let mut meaning = Meaning::new(subject, self.matcher);
        for index in candidates {
            let thing = &self.things[index];
            if !(skips_conventions && thing.is_convention()) && thing.selector.matches(&subject, self.matcher) {
                meaning.apply(thing, index);
            }
        }
        meaning
    }

    /// The things that rules make at a point or an edge of this map.
    pub fn placed<'a>(&'a self, map: &'a Map) -> impl Iterator<Item = Meaning<'a>> {
        let subject = Subject::whole_map(map);
        self.things.iter().enumerate().filter_map(move |(index, thing)| {
            if !thing.places_itself() || !thing.selector.matches(&subject, self.matcher) {
                return None;
            }
            let mut meaning = Meaning::new(subject, self.matcher);
            meaning.apply(thing, index);
            Some(meaning)
        })
    }

    /// Two layers with the same answer give each tile the same meaning.
    pub fn layer_signature(&self, map: &Map, layer: usize) -> Vec<bool> {
        let subject = Subject::blank(map, Sort::Cell, Some(layer));
        let mut answers = vec![self.colliding[layer]];
        self.visit_tests(|test| {
            if test.is_about_layer() {
                answers.push(test.passes(&subject, self.matcher));
            }
        });
        answers
    }

    pub fn visit_tests<'a>(&'a self, mut visit: impl FnMut(&'a Test)) {
        self.things.iter().for_each(|thing| thing.selector.visit(&mut visit));
    }
}

/// False only if the layer alone rules the selector out.
fn may_match_on(selector: &Selector, layer: &Subject, matcher: Matcher) -> bool {
    selector.0.iter().all(|test| match test {
        Test::Any(selectors) => selectors.iter().any(|inner| may_match_on(inner, layer, matcher)),
        test => !test.is_about_layer() || test.passes(layer, matcher),
    })
}

/// Words of which a thing must have one for the selector to match. None if it needs none in particular.
fn needed_words(selector: &Selector) -> Option<Vec<u64>> {
    selector.0.iter().find_map(|test| match test {
        Test::Name(Names(names)) | Test::Class(Names(names)) => names.iter().map(|name| literal(name)).collect(),
        Test::Property(tests) => tests.iter().map(property_word).collect(),
        Test::Tiles(ids) | Test::Id(ids) => {
            let count: u64 = ids.0.iter().map(|range| u64::from(range.end() - range.start()) + 1).sum();
            (count <= MOST_INDEXED_IDS).then(|| ids.0.iter().cloned().flatten().map(u64::from).collect())
        }
        Test::Any(selectors) => Some(selectors.iter().map(needed_words).collect::<Option<Vec<_>>>()?.concat()),
        Test::All(selectors) => selectors.iter().find_map(needed_words),
        _ => None,
    })
}

fn literal(pattern: &str) -> Option<u64> {
    (!pattern.contains('*')).then(|| Matcher::fingerprint(pattern))
}

fn with_value(name: u64, value: &str) -> u64 {
    name.rotate_left(1) ^ Matcher::fingerprint(value)
}

fn property_word(test: &PropertyTest) -> Option<u64> {
    let name = literal(&test.name)?;
    Some(test.literal_value().map_or(name, |value| with_value(name, value)))
}

fn each_word(subject: &Subject, mut visit: impl FnMut(u64)) {
    visit(Matcher::fingerprint(subject.name()));
    visit(Matcher::fingerprint(subject.class));
    subject.tile.iter().for_each(|tile| visit(tile.id.into()));
    subject.object.iter().for_each(|object| visit(object.id.into()));
    for (_, property) in subject.properties.all() {
        let name = Matcher::fingerprint(&property.name);
        visit(name);
        match property.value.as_str() {
            Some(text) => visit(with_value(name, text)),
            None => visit(with_value(name, &property.value.to_string())),
        }
    }
}

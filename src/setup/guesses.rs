//! Turning the guesses into rules. Nothing is guessed once a file says how the game plays.

use super::merge::merged;
use crate::level::Level;
use crate::map::Map;
use crate::rules::{
    Author, Ids, Kind, Matcher, Meaning, Names, PropertyTest, Rulebook, Rules, Selector, Sort, Subject, Test, Thing,
};

/// Rules that give a level what it would lose under `unguessed`, and that name only what this game has.
pub(super) fn as_rules(level: &Level, unguessed: &Rules) -> Vec<Thing> {
    let book = &level.terrain.tiles.book;
    let mut meanings: Vec<_> = subjects(&level.map).into_iter().map(|subject| book.meaning(subject)).collect();
    // The unsaved rules will follow these, and so go over them.
    meanings.retain(|meaning| meaning.decider.is_none_or(|rule| rule.author != Author::Unsaved));

    let plain_book = Rulebook::new(unguessed, &level.map);
    let additions: Vec<_> = level.rules.things.iter().filter(|rule| rule.author == Author::Guess).collect();
    let mut things = Vec::new();
    for meaning in &meanings {
        let plain = plain_book.meaning(meaning.subject);
        let is_lost = |kind: &Kind| has(meaning, *kind) && !has(&plain, *kind);
        let decider = meaning.decider.filter(|rule| rule.is.iter().any(is_lost));
        let adds_here = additions
            .iter()
            .copied()
            .filter(|rule| rule.also.iter().any(is_lost) && rule.selector.matches(&meaning.subject, meaning.matcher));
        for rule in decider.into_iter().chain(adds_here) {
            let thing =
                Thing { selector: narrowed(&rule.selector, meaning), author: Author::Unsaved, ..(**rule).clone() };
            if !things.contains(&thing) {
                things.push(thing);
            }
        }
    }
    things.sort_by_key(|thing| (thing.is.is_empty(), thing.is.first().map(|kind| *kind as u8)));
    merged(things.into_iter().map(|thing| with_exceptions(thing, &meanings)).collect())
}

fn has(meaning: &Meaning, kind: Kind) -> bool {
    if kind == Kind::Spawn { meaning.spawn_rule.is_some() } else { meaning.is(kind) }
}

/// A tile that has data counts even where it is not painted, since the game's other maps may use it.
fn subjects(map: &Map) -> Vec<Subject<'_>> {
    let mut subjects = vec![Subject::blank(map, Sort::EmptyCell, None)];
    for (layer, _, cells) in map.tile_layers() {
        let painted = cells.usage().iter().filter_map(|used| map.tile(used.gid));
        let listed = map.listed_tiles().map(|(_, tile)| tile);
        subjects.extend(painted.chain(listed).map(|tile| Subject::cell(map, Some(layer), tile)));
    }
    subjects.extend(map.objects.iter().map(|object| Subject::object(map, object)));
    subjects
}

/// A guess gives way to the conventions, such as a ladder's property on a layer of ground. A rule must say so.
fn with_exceptions(mut thing: Thing, meanings: &[Meaning]) -> Thing {
    let mut exceptions: Vec<Selector> = Vec::new();
    for meaning in meanings.iter().filter(|meaning| thing.selector.matches(&meaning.subject, meaning.matcher)) {
        let is_known = exceptions.iter().any(|known| known.matches(&meaning.subject, meaning.matcher));
        if !is_known && !thing.is.iter().all(|kind| meaning.is(*kind)) {
            exceptions.extend(mark_of(meaning));
        }
    }
    match exceptions.len() {
        0 => {}
        1 => thing.selector.0.extend(exceptions.pop().map(Test::Not)),
        _ => thing.selector.0.push(Test::Not(Test::Any(exceptions).into())),
    }
    thing
}

/// What sets a thing apart: the reason for its own meaning, or else its tile.
fn mark_of(meaning: &Meaning) -> Option<Selector> {
    if let Some(rule) = meaning.decider {
        return Some(narrowed(&rule.selector, meaning));
    }
    let Some(tile) = meaning.subject.tile else {
        return meaning.subject.object.map(|object| Test::Id(Ids::one(object.id)).into());
    };
    Some(Selector(vec![Test::Tileset(Names::one(&tile.tileset.name)), Test::Tiles(Ids::one(tile.id))]))
}

/// Only those of a selector's alternatives by which it matches one thing.
fn narrowed(selector: &Selector, meaning: &Meaning) -> Selector {
    let (subject, matcher) = (&meaning.subject, meaning.matcher);
    let mut tests = Vec::new();
    for test in &selector.0 {
        match test {
            Test::Any(selectors) => {
                let first = selectors.iter().find(|inner| inner.matches(subject, matcher));
                tests.extend(first.into_iter().flat_map(|inner| narrowed(inner, meaning).0));
            }
            Test::Layer(names) => {
                tests.extend(subject.layers().find_map(|layer| spelling(names, &layer.name, matcher)).map(Test::Layer));
            }
            Test::Name(names) => tests.extend(spelling(names, subject.name(), matcher).map(Test::Name)),
            Test::Class(names) => tests.extend(spelling(names, subject.class, matcher).map(Test::Class)),
            Test::Property(choices) => {
                let passes =
                    |one: &&[PropertyTest]| PropertyTest::first_passing(one, subject.properties, matcher).is_some();
                tests.extend(choices.chunks(1).find(passes).map(|one| Test::Property(one.to_vec())));
            }
            Test::On(_) if subject.is(Sort::EmptyCell) => tests.push(test.clone()),
            // The exceptions take their place.
            Test::On(_) | Test::Not(_) => {}
            other => tests.push(other.clone()),
        }
    }
    Selector(tests)
}

/// The pattern that fits a name, or the name as the game spells it.
fn spelling(patterns: &Names, name: &str, matcher: Matcher) -> Option<Names> {
    let pattern = patterns.0.iter().find(|pattern| matcher.fits(pattern, name))?;
    Some(Names::one(if pattern.contains('*') { pattern } else { name }))
}

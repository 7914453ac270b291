//! Keeping the file short: `barrel` and then `crate` are one rule with two names.

use crate::rules::{Ids, Kind, Selector, Test, Thing};

/// Only neighbours are joined, since a rule that moved could pass one that it must go over.
pub(super) fn merged(things: Vec<Thing>) -> Vec<Thing> {
    let mut short: Vec<Thing> = Vec::new();
    for thing in things {
        if let Some(last) = short.last_mut()
            && says_the_same(last, &thing)
            && let Some(selector) = union(&last.selector, &thing.selector)
        {
            last.selector = selector;
        } else {
            short.push(thing);
        }
    }
    short
}

/// Spawns stay apart, since the latest rule for them wins.
fn says_the_same(first: &Thing, second: &Thing) -> bool {
    first.is == second.is && first.details == second.details && !first.also.contains(&Kind::Spawn)
}

/// None unless the two differ only in their last test.
fn union(first: &Selector, second: &Selector) -> Option<Selector> {
    let (first_last, shared) = first.0.split_last()?;
    let (second_last, second_rest) = second.0.split_last()?;
    if shared != second_rest {
        return None;
    }
    let mut joined = first_last.clone();
    match (&mut joined, second_last) {
        (Test::Layer(names), Test::Layer(more))
        | (Test::Name(names), Test::Name(more))
        | (Test::Class(names), Test::Class(more))
        | (Test::Tileset(names), Test::Tileset(more)) => names.0.extend_from_slice(&more.0),
        (Test::Property(tests), Test::Property(more)) => tests.extend_from_slice(more),
        (Test::Tiles(ids), Test::Tiles(more)) | (Test::Id(ids), Test::Id(more)) => *ids = in_runs(ids, more),
        _ => return None,
    }
    Some(Selector(shared.to_vec()).and(joined))
}

fn in_runs(first: &Ids, second: &Ids) -> Ids {
    let mut ranges = [&first.0[..], &second.0[..]].concat();
    ranges.sort_by_key(|range| *range.start());
    let mut runs = Ids::default();
    for range in ranges {
        match runs.0.last_mut() {
            Some(last) if last.end().saturating_add(1) >= *range.start() => {
                *last = *last.start()..=*last.end().max(range.end());
            }
            _ => runs.0.push(range),
        }
    }
    runs
}

//! Chains of levels that never come to a win. A world of doors needs none.

use crate::check::findings::Findings;
use crate::game::{Door, DoorEnd, Game, MapId, flood};
use crate::level::Role;
use crate::problem::{Code, Problem, likely_name};

/// The most maps that a message lists.
const LONGEST_TOLD: usize = 8;

pub fn check(game: &Game) -> Vec<Problem> {
    let ways_in = game.ways_in();
    let mut is_settled = vec![false; game.maps.len()];
    flood(&mut is_settled, game.ids().filter(|id| may_end(game, *id)), |id| ways_in[id.0].iter().copied());

    let first = game.first.map(|first| first.map);
    let mut starts: Vec<_> = game.ids().filter(|id| game[*id].is_listed && promises_an_ending(game, *id)).collect();
    starts.sort_by_key(|id| (Some(*id) != first, !ways_in[id.0].is_empty()));
    let mut problems = Vec::new();
    for start in starts {
        let chain = if is_settled[start.0] { Vec::new() } else { chain_from(game, start) };
        let joins_a_told_chain = chain.iter().filter_map(|door| door.target()).any(|map| is_settled[map.0]);
        if !joins_a_told_chain {
            problems.extend(report(game, &chain));
        }
        flood(&mut is_settled, [start], |id| game.onward_from(id));
    }
    problems
}

/// What is unknown or broken is given the benefit of the doubt.
fn may_end(game: &Game, id: MapId) -> bool {
    game[id].level().is_none() || game.doors_of(id).iter().any(|door| !matches!(door.end, DoorEnd::Map(..)))
}

fn promises_an_ending(game: &Game, id: MapId) -> bool {
    let Some(level) = game[id].level() else { return false };
    let is_in_a_chain = game.doors_of(id).iter().any(|door| level.actors[door.actor].ends_level());
    is_in_a_chain || game.is_stated_start(id) && game.doors.iter().any(|door| door.end == DoorEnd::Win)
}

/// Goes on to new maps for as long as it can, and then back to an old one if it can.
fn chain_from(game: &Game, start: MapId) -> Vec<&Door> {
    let mut is_visited = vec![false; game.maps.len()];
    let mut chain = Vec::new();
    let mut here = start;
    while !std::mem::replace(&mut is_visited[here.0], true) {
        let ways = game.doors_of(here).iter().filter_map(|door| Some((door, door.target()?)));
        let Some((door, next)) = ways.min_by_key(|(_, next)| (is_visited[next.0], *next == here)) else { break };
        chain.push(door);
        here = next;
    }
    chain
}

fn report(game: &Game, chain: &[&Door]) -> Vec<Problem> {
    let Some(blamed) = chain.iter().rfind(|door| game[door.from].is_listed) else { return Vec::new() };
    let Some(level) = game[blamed.from].level() else { return Vec::new() };
    let maps: Vec<_> = std::iter::once(chain[0].from).chain(chain.iter().filter_map(|door| door.target())).collect();
    let mut names: Vec<_> = maps.iter().map(|id| &*game[*id].name).collect();
    if names.len() > LONGEST_TOLD {
        names.splice(LONGEST_TOLD / 2..names.len() - LONGEST_TOLD / 2, ["…"]);
    }
    let help = maps.iter().rev().find_map(|id| near_miss(game, *id)).unwrap_or_else(|| {
        "Give the last level an exit that wins. For a game that never ends, turn this code off.".to_owned()
    });
    let mut findings = Findings::new(level);
    let message = format!("no chain of exits leads to a win: {}", names.join(" → "));
    findings.warn(Code::NoEnding, findings.place_of(blamed.actor), message).help(help);
    findings.finish()
}

fn near_miss(game: &Game, id: MapId) -> Option<String> {
    let level = game[id].level()?;
    let wins = || level.rules.objects.win.0.iter().map(String::as_str);
    let mut idle = level.map.objects.iter().zip(&level.actors).filter(|(_, actor)| actor.role == Role::Scenery);
    idle.find_map(|(object, _)| {
        let meant = likely_name(&object.name, wins()).filter(|meant| *meant != object.name)?;
        Some(format!("`{}` has an object `{}`. Did you mean `{meant}`?", game[id].name, object.name))
    })
}

//! Maps that nothing leads to.

use rustc_hash::FxHashSet;

use crate::check::findings::{Findings, Place};
use crate::game::{Game, MapId};
use crate::level::names_file;
use crate::problem::{Code, Problem, likely_name};

pub fn check(game: &Game) -> Vec<Problem> {
    if !game.snapshot.atlas.is_whole {
        return Vec::new();
    }
    let Some(first) = game.first else { return Vec::new() };
    // A folder in which no map has a door to another is only a folder of maps.
    let joined = game
        .doors
        .iter()
        .filter(|door| !door.is_guess)
        .filter_map(|door| Some([door.from, door.target().filter(|to| *to != door.from)?]));
    let folders: FxHashSet<_> = joined.flatten().map(|id| game[id].path.parent()).collect();
    let ways_in = game.ways_in();
    let mut problems = misnamed_start(game, first.map);
    for id in game.ids().filter(|id| ways_in[id.0].is_empty() && *id != first.map && !game.is_stated_start(*id)) {
        let map = &game[id];
        if !map.is_listed || !folders.contains(&map.path.parent()) {
            continue;
        }
        let Some(level) = map.level() else { continue };
        if level.rules.is_entered_from_code(&map.path) {
            continue;
        }
        let help = match first.is_guess {
            true => {
                "Add a door to it. Or name it under [game] in tilescope.toml, as `start` or in `entered_from_code`."
            }
            false => "Add a door to it, or list it under [game] in tilescope.toml, in `entered_from_code`.",
        };
        let mut findings = Findings::new(level);
        findings.warn(Code::StrayMap, Place::Map(0), format!("no door leads to `{}`", map.name)).help(help);
        problems.extend(findings.finish());
    }
    problems
}

/// The rules name a first map that the game does not have.
fn misnamed_start(game: &Game, first: MapId) -> Vec<Problem> {
    if game.is_stated_start(first) {
        return Vec::new();
    }
    let Some(part) = &game[first].part else { return Vec::new() };
    let Some(file) = &part.rules_file else { return Vec::new() };
    // Only a part of the game may have been asked for.
    let is_all_here = file.starts_with(&game.snapshot.path) || file.parent() == game.snapshot.path.parent();
    let is_missing = |name: &&String| is_all_here && !game.maps.iter().any(|map| names_file(name, &map.path));
    let report = |name: &String| {
        let message = format!("the game is said to start in `{name}`, but there is no such map");
        let problem = Problem::error(Code::BadRules, file.clone(), message);
        match likely_name(name, game.maps.iter().map(|map| &*map.name)) {
            Some(likely) => problem.with_help(format!("Did you mean `{likely}`?")),
            None => problem,
        }
    };
    part.level.rules.game.start.0.iter().filter(is_missing).map(report).collect()
}

//! `reach` on a folder, a project or a world.

use std::io::Write;
use std::time::{Duration, Instant};

use serde_json::{Value as Json, json};

use super::Format;
use super::output::{Failure, plain, print, print_json, short_path};
use super::progress::Progress;
use crate::game::{Ending, Game, GameQuestion, GameReach, MapId, MapVerdict, Outings};
use crate::play::reach::{Budget, Verdict};

const USUAL_SECONDS: u32 = 60;

pub fn run(game: &Game, enemies: bool, seconds: Option<u32>, format: Format) -> Result<(), Failure> {
    let reach = search(game, enemies, seconds);
    let mut levels = game.ids().filter(|id| game[*id].level().is_some());
    let printed = match format {
        Format::Human => levels.try_for_each(|id| print(&plain(&line(game, &reach, id)))),
        Format::Json => print_json(&json!({
            "verdict": <&str>::from(reach.ending),
            "first": game.first.map(|first| short_path(&game[first.map].path)),
            "route": reach.win.as_ref().map(|win| win.maps.iter().map(|id| short_path(&game[*id].path)).collect::<Json>()),
            "replay": reach.win.as_ref().map(|win| &win.replay),
            "maps": levels.map(|id| map_facts(game, &reach, id)).collect::<Json>(),
            "summary": reach.summary(game),
            "complete": reach.is_complete,
        })),
    };
    if format == Format::Human || !reach.is_complete {
        _ = writeln!(std::io::stderr(), "{}", plain(&reach.summary(game)));
    }
    if reach.ending == Ending::NoRoute { Err(Failure::Reported) } else { printed }
}

/// No one map may take more than its share of the time.
pub fn search(game: &Game, enemies: bool, seconds: Option<u32>) -> GameReach {
    let time = Duration::from_secs(seconds.unwrap_or(USUAL_SECONDS).into());
    let question = GameQuestion { enemies, time_a_search: Budget::default().time.max(time / 12) };
    let started = Instant::now();
    let progress = Progress::new("searching");
    let mut show = |reach: GameReach| progress.show(reach.maps.iter().flatten().count(), game.maps.len());
    GameReach::search(game, question, &mut Outings::default(), &|| started.elapsed() < time, &mut show)
}

/// Each exit of a map, by the index of its actor. A teleporter within the map is none.
fn exits<'a>(game: &'a Game, reach: &'a GameReach, id: MapId) -> impl Iterator<Item = (usize, Verdict)> {
    game.doors_of(id).iter().filter_map(move |door| Some((door.actor, reach.doors[game.door_index(id, door.actor)?]?)))
}

fn verdict_of(reach: &GameReach, id: MapId) -> &'static str {
    reach.maps[id.0].unwrap_or(MapVerdict::Unknown).into()
}

fn line(game: &Game, reach: &GameReach, id: MapId) -> String {
    let mut line = format!("{:<13}{}", verdict_of(reach, id), game[id].name);
    if !reach.is_entered[id.0] {
        line += ", not entered from the first map";
    }
    if !reach.is_complete {
        return line;
    }
    let Some(level) = game[id].level() else { return line };
    let cut_off = exits(game, reach, id).filter(|(_, verdict)| *verdict == Verdict::NoRoute);
    let titles: Vec<_> = cut_off.map(|(actor, _)| level.title_of(actor)).collect();
    if !titles.is_empty() {
        line += &format!(", no route to {}", titles.join(", "));
    }
    line
}

fn map_facts(game: &Game, reach: &GameReach, id: MapId) -> Json {
    let exit_facts = |(actor, verdict): (usize, Verdict)| {
        let level = game[id].level()?;
        let verdict = if verdict == Verdict::NoRoute && !reach.is_complete { Verdict::Unknown } else { verdict };
        let object = level.object_of(actor).map(|object| object.id);
        Some(json!({"object": object, "name": level.title_of(actor), "verdict": verdict.name()}))
    };
    json!({
        "path": short_path(&game[id].path),
        "verdict": verdict_of(reach, id),
        "entered": reach.is_entered[id.0],
        "exits": exits(game, reach, id).filter_map(exit_facts).collect::<Json>(),
    })
}

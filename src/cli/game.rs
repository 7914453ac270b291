//! What the commands do with a folder, a project or a world.

use std::path::{Path, PathBuf};

use serde_json::{Value as Json, json};

use super::RuleArgs;
use super::output::{Failure, fail_on_errors, print_json, short_path, warn_of};
use super::progress::Progress;
pub use crate::game::is_game;
use crate::game::{Door, DoorEnd, Game, GameMap, MapId};
use crate::problem::{Code, Problem};
use crate::snapshot::{Extent, Request, Snapshot, new_loader};

impl RuleArgs {
    pub(super) fn open_game(&self, path: &Path, others: &[PathBuf], extent: Extent) -> Game {
        let mut loader = new_loader();
        loader.hidden_images = false;
        let progress = Progress::new("reading");
        let request = Request { extent: Some(extent), ..self.request(path) };
        Game::new(
            Snapshot::load_game(&loader, &request, others, None, &|done, total| progress.show(done, total)).into(),
        )
    }

    /// A map that cannot be read is warned of and gone round, unless there is no other.
    pub(super) fn open_game_to_play(&self, path: &Path) -> Result<Game, Failure> {
        let game = self.open_game(path, &[], Extent::Everything);
        let problems = &game.snapshot.trace.problems;
        let is_whole = |map: &GameMap| !map.reading_problems.iter().any(Problem::is_error);
        let has_bad_rules = problems.iter().any(|problem| problem.code == Code::BadRules);
        if has_bad_rules || !game.first.is_some_and(|first| is_whole(&game[first.map])) {
            fail_on_errors(problems)?;
        } else {
            warn_of(problems);
        }
        Ok(game)
    }
}

pub fn inspect(path: &Path, rules: &RuleArgs) -> Result<(), Failure> {
    let game = rules.open_game(path, &[], Extent::Neighbours);
    let listed = || game.ids().filter(|id| game[*id].is_listed);
    let maps: Json = listed().map(|id| map_facts(&game, id)).collect();
    let links: Json = listed().flat_map(|id| game.doors_of(id)).filter_map(|door| link_facts(&game, door)).collect();
    let first = game.first.map(|first| json!({"path": short_path(&game[first.map].path), "guess": first.is_guess}));
    print_json(&json!({"maps": maps, "links": links, "first": first}))?;
    fail_on_errors(&game.snapshot.trace.problems)
}

fn map_facts(game: &Game, id: MapId) -> Json {
    let map = &game[id];
    let size = map.part.as_ref().map(|part| part.level.map.cell_bounds().size().to_array());
    let neighbours: Vec<_> = map.neighbours.iter().map(|neighbour| short_path(&game[neighbour.map].path)).collect();
    let wins = game.doors_of(id).iter().any(|door| door.end == DoorEnd::Win);
    json!({"path": short_path(&map.path), "size": size, "wins": wins, "neighbours": neighbours})
}

fn link_facts(game: &Game, door: &Door) -> Option<Json> {
    let (to, feet) = match door.end {
        DoorEnd::Map(to, landing) => (Some(short_path(&game[to].path)), landing.feet()),
        DoorEnd::Missing => (None, None),
        DoorEnd::Win | DoorEnd::Unknown => return None,
    };
    let level = game[door.from].level()?;
    Some(json!({
        "from": short_path(&game[door.from].path),
        "object": level.object_of(door.actor).map(|object| object.id),
        "to": to,
        "arrival": feet.map(|feet| feet.to_array()),
        "broken": door.is_broken(),
    }))
}

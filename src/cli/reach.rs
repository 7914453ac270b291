use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueHint};
use glam::DVec2;
use serde_json::{Value as Json, json};

use super::output::{Failure, plain, print, print_json};
use super::{Format, RuleArgs, numbers};
use crate::inspect::pair;
use crate::level::Level;
use crate::play::TICKS_PER_SEC;
use crate::play::reach::{Budget, Progress, Reach, Target};

#[derive(Args)]
pub struct Arguments {
    #[arg(value_hint = ValueHint::FilePath)]
    map: PathBuf,
    /// Start with the player's feet here, in map pixels, rather than at the spawn
    #[arg(long, value_name = "X,Y", value_parser = numbers::<2>, allow_hyphen_values = true)]
    from: Option<[f64; 2]>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let level = arguments.rules.open_to_play(&arguments.map)?.level;
    if level.spawn.is_none() && arguments.from.is_none() {
        return Err(Failure::about(&arguments.map, "the map has no player; say where to start with --from X,Y"));
    }
    let reach =
        Reach::search(&level, arguments.from.map(|from| DVec2::from(from).as_vec2()), Budget::default(), |_| true);
    let printed = match arguments.format {
        Format::Json => {
            let targets: Json = reach.targets.iter().map(|target| to_json(&level, target)).collect();
            print_json(
                &json!({"targets": targets, "complete": reach.progress == Progress::Finished, "ticks": reach.ticks}),
            )
        }
        Format::Human => reach.targets.iter().try_for_each(|target| print(&line(&level, target))),
    };
    if arguments.format == Format::Human || reach.progress != Progress::Finished {
        _ = writeln!(std::io::stderr(), "{}", reach.summary(&level));
    }
    if reach.is_dead_end(&level) { Err(Failure::Reported) } else { printed }
}

fn to_json(level: &Level, target: &Target) -> Json {
    let object = &level.map.objects[target.object];
    let hits: Json = target.hits.iter().map(|feet| pair(feet.as_dvec2())).collect();
    json!({"object": object.id, "name": object.name, "verdict": target.verdict.name(), "replay": target.replay, "hits": hits})
}

fn line(level: &Level, target: &Target) -> String {
    let kind = if level.actors[target.object].role.is_exit() { "exit" } else { "item" };
    let time = target
        .replay
        .as_ref()
        .map(|replay| format!(", a route of {:.1} s", replay.ticks().count() as f64 / f64::from(TICKS_PER_SEC)));
    let hits: String = target.hit_cells(level).map(|cell| format!(", hit at cell {},{}", cell.x, cell.y)).collect();
    plain(&format!(
        "{:<13}{kind} {}{}{hits}",
        target.verdict.name(),
        level.map.objects[target.object].title(),
        time.unwrap_or_default()
    ))
}

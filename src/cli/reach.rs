use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueHint};
use glam::DVec2;
use indicatif::ProgressBar;
use serde::Serialize;

use super::output::{Failure, plain, print, print_json};
use super::{Format, RuleArgs, game_reach, numbers};
use crate::game::is_game;
use crate::level::Level;
use crate::play::Replay;
use crate::play::reach::{Budget, Finish, Progress, Question, Reach, Target, Trap};
use crate::problem::count;

#[derive(Args)]
pub struct Arguments {
    /// A map; or a folder, project or world, to tell whether the game can be won
    #[arg(value_hint = ValueHint::AnyPath)]
    map: PathBuf,
    /// Start with the player's feet here, in map pixels, rather than at the spawn
    #[arg(long, value_name = "X,Y", value_parser = numbers::<2>, allow_hyphen_values = true)]
    from: Option<[f64; 2]>,
    /// Leave enemies out
    #[arg(long)]
    no_enemies: bool,
    /// Search for this long at the most, rather than for 5 seconds, or 60 in a whole game
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    seconds: Option<u32>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(Serialize)]
struct Report<'a> {
    targets: Vec<TargetFacts<'a>>,
    traps: Vec<TrapFacts<'a>>,
    summary: String,
    complete: bool,
    ticks: u64,
}

#[derive(Serialize)]
struct TargetFacts<'a> {
    /// None for a painted cell or an edge of the map.
    object: Option<u32>,
    name: String,
    exit: bool,
    verdict: &'static str,
    replay: Option<&'a Replay>,
    hits: Vec<[f32; 2]>,
    window_ticks: Option<u32>,
    jumps: Vec<JumpFacts>,
    miss: Option<MissFacts>,
}

#[derive(Serialize)]
struct JumpFacts {
    at: [f32; 2],
    window_ticks: Option<u32>,
}

#[derive(Serialize)]
struct MissFacts {
    from: [f32; 2],
    to: [f32; 2],
    pixels: f32,
}

#[derive(Serialize)]
struct TrapFacts<'a> {
    area: [f32; 4],
    replay: &'a Replay,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    if is_game(&arguments.map) {
        if arguments.from.is_some() {
            return Err(Failure::about(&arguments.map, "--from is for a single map"));
        }
        let game = arguments.rules.open_game_to_play(&arguments.map)?;
        return game_reach::run(&game, !arguments.no_enemies, arguments.seconds, arguments.format);
    }
    let level = arguments.rules.open_to_play(&arguments.map)?.level;
    if level.spawn.is_none() && arguments.from.is_none() {
        return Err(Failure::about(&arguments.map, "the map has no player; say where to start with --from X,Y"));
    }
    let mut question = Question::from(&level, arguments.from.map(|from| level.from_screen(DVec2::from(from))));
    question.start.enemies = !arguments.no_enemies;
    let reach = search(&level, question, arguments.budget());
    let printed = match arguments.format {
        Format::Json => print_json(&serde_json::json!(report(&level, &reach))),
        Format::Human => {
            let targets = reach.targets.iter().map(|target| target_line(&level, target));
            let traps = reach.traps.iter().map(|trap| trap_line(&level, trap));
            targets.chain(traps).try_for_each(|line| print(&plain(&line)))
        }
    };
    let finish = reach.finish(&level);
    if arguments.format == Format::Human || reach.progress != Progress::Finished || finish == Finish::Unknown {
        _ = writeln!(std::io::stderr(), "{}", reach.summary(&level));
    }
    if matches!(finish, Finish::NoRoute | Finish::TooTight) { Err(Failure::Reported) } else { printed }
}

impl Arguments {
    fn budget(&self) -> Budget {
        let usual = Budget::default();
        self.seconds.map_or(usual, |seconds| Budget { time: Duration::from_secs(seconds.into()), ..usual })
    }
}

/// Searches, and shows on a terminal how far it has got.
fn search(level: &Level, question: Question, budget: Budget) -> Reach {
    let spinner = ProgressBar::new_spinner();
    let reach = Reach::search(level, question, budget, |interim| {
        if let Some(reach) = interim {
            let found = reach.targets.iter().filter(|target| target.route.is_some()).count();
            spinner.set_message(format!("Searching: {found} of {} reached", reach.targets.len()));
            spinner.enable_steady_tick(Duration::from_millis(120));
        }
        true
    });
    spinner.finish_and_clear();
    reach
}

fn report<'a>(level: &Level, reach: &'a Reach) -> Report<'a> {
    let trap_facts = |trap: &'a Trap| {
        let area = trap.area;
        TrapFacts { area: [area.min.x, area.min.y, area.size.x, area.size.y], replay: &trap.replay }
    };
    Report {
        targets: reach.targets.iter().map(|target| target_facts(level, target)).collect(),
        traps: reach.traps.iter().map(trap_facts).collect(),
        summary: reach.summary(level),
        complete: reach.progress == Progress::Finished,
        ticks: reach.ticks,
    }
}

fn target_facts<'a>(level: &Level, target: &'a Target) -> TargetFacts<'a> {
    let object = level.object_of(target.actor);
    let route = target.route.as_ref();
    let jumps = route.iter().flat_map(|route| &route.jumps);
    TargetFacts {
        object: object.map(|object| object.id),
        name: object.map_or_else(|| level.title_of(target.actor), |object| object.name.to_string()),
        exit: target.is_exit,
        verdict: target.verdict.name(),
        replay: route.map(|route| &route.replay),
        hits: route.iter().flat_map(|route| &route.hits).map(|hit| hit.feet.into()).collect(),
        window_ticks: target.window_ticks(),
        jumps: jumps.map(|jump| JumpFacts { at: jump.feet.into(), window_ticks: jump.window }).collect(),
        miss: target.miss.map(|miss| MissFacts { from: miss.from.into(), to: miss.to.into(), pixels: miss.pixels() }),
    }
}

fn target_line(level: &Level, target: &Target) -> String {
    let kind = if target.is_exit { "exit" } else { "item" };
    let mut line = format!("{:<13}{kind} {}", target.verdict.name(), level.title_of(target.actor));
    if let Some(route) = &target.route {
        line += &format!(", a route of {:.1} s", route.secs());
        if let Some(ticks) = target.window_ticks() {
            line += &format!(", tightest jump {}", count(ticks as usize, "tick"));
        }
        for cell in route.hits.iter().map(|hit| level.cell_under(hit.feet)) {
            line += &format!(", hit at cell {},{}", cell.x, cell.y);
        }
    }
    if let Some(miss) = target.miss {
        let cell = level.cell_under(miss.from);
        line += &format!(", short by {} px at cell {},{}", miss.pixels().ceil(), cell.x, cell.y);
    }
    line
}

fn trap_line(level: &Level, trap: &Trap) -> String {
    let cell = level.cell_under(trap.feet);
    format!("{:<13}at cell {},{}", "trap", cell.x, cell.y)
}

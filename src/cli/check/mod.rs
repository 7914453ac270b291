mod formats;

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueEnum, ValueHint};
use glam::Vec2;
use rayon::prelude::*;

use self::formats::{to_github, to_json};
use super::RuleArgs;
use super::output::{self, Failure, diagnostic};
use super::progress::Progress;
use crate::check::{check_game, check_part, gather, merged, route_problems};
use crate::game::{Game, MapId};
use crate::level::Level;
use crate::play::reach::{Budget, Question, Reach, Verdict};
use crate::problem::{Problem, count};
use crate::read::is_collection;
use crate::snapshot::Extent;

#[derive(Args)]
pub struct Arguments {
    /// Maps, tilesets, worlds, projects or folders
    #[arg(required = true, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    paths: Vec<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    format: CheckFormat,
    /// Exit with status 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Also search for routes, and warn of items and exits that have no safe one
    #[arg(long)]
    reach: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum CheckFormat {
    #[default]
    Human,
    Json,
    /// Annotations for GitHub Actions
    Github,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let (collections, files): (Vec<_>, Vec<_>) = arguments.paths.iter().cloned().partition(|path| is_collection(path));
    // Each folder or project is a game. The single files make one more, so that they share what they read.
    let games = collections.iter().map(|path| (path, &[][..])).chain(files.split_first());
    let mut problems = Vec::new();
    let mut checked = 0;
    for (path, others) in games {
        let game = arguments.rules.open_game(path, others, Extent::Neighbours);
        checked += game.snapshot.listing.len();
        problems.extend(problems_of(&game, arguments.reach));
    }
    let problems = merged(problems);
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    let printed = match arguments.format {
        CheckFormat::Json => output::print_json(&problems.iter().map(to_json).collect()),
        CheckFormat::Human => problems.iter().try_for_each(|problem| output::print(&(diagnostic(problem) + "\n"))),
        CheckFormat::Github => problems.iter().try_for_each(|problem| output::print(&to_github(problem))),
    };
    if arguments.format != CheckFormat::Json {
        _ = writeln!(
            std::io::stderr(),
            "Checked {}: {}, {}.",
            count(checked, "file"),
            count(errors, "error"),
            count(problems.len() - errors, "warning")
        );
    }
    if errors > 0 || arguments.deny_warnings && !problems.is_empty() { Err(Failure::Reported) } else { printed }
}

fn problems_of(game: &Game, with_routes: bool) -> Vec<Problem> {
    let listed: Vec<_> = game.ids().filter(|id| game[*id].is_listed).collect();
    let progress = Progress::new("checking");
    let check = |id: &MapId| {
        let mut problems = game[*id].part.as_ref().map_or_default(check_part);
        let searched = game[*id].level().filter(|level| level.spawn.is_some() && level.unplayable().is_none());
        if with_routes && let Some(level) = searched {
            problems.extend(route_problems(level, &search(level, game.arrivals_in(*id))));
        }
        progress.step(listed.len());
        problems
    };
    let found: Vec<_> = listed.par_iter().flat_map_iter(check).collect();
    gather(&game.snapshot, found.into_iter().chain(check_game(game)))
}

/// What has no route from the spawn may have one from where a door arrives.
fn search(level: &Level, arrivals: Vec<Vec2>) -> Reach {
    let from = |feet: Option<Vec2>| Reach::search(level, Question::from(level, feet), Budget::default(), |_| true);
    let mut reach = from(None);
    for feet in arrivals {
        if reach.targets.iter().all(|target| target.verdict != Verdict::NoRoute) {
            break;
        }
        for (target, other) in reach.targets.iter_mut().zip(from(Some(feet)).targets) {
            if target.verdict == Verdict::NoRoute && other.verdict != Verdict::NoRoute {
                *target = other;
            }
        }
    }
    reach
}

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use rayon::prelude::*;
use serde_json::{Value as Json, json};

use super::output::{self, Failure, diagnostic, short_path};
use super::{Format, RuleArgs};
use crate::check::{check_part, gather, merged, route_problems};
use crate::play::reach::{Budget, Reach};
use crate::problem::{Problem, count};
use crate::read::{Loader, is_collection};
use crate::snapshot::{Part, Request, Snapshot, new_loader};

#[derive(Args)]
pub struct Arguments {
    /// Maps, tilesets, worlds, projects or folders
    #[arg(required = true, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    paths: Vec<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Exit with status 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Also search for routes, and warn of items and exits that have no safe one
    #[arg(long)]
    reach: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let mut loader = new_loader();
    loader.hidden_images = false;
    let mut problems = Vec::new();
    let mut files = Vec::new();
    for path in &arguments.paths {
        let maps = if is_collection(path) { maps_under(&loader, path, &mut problems) } else { Vec::new() };
        if maps.is_empty() {
            files.push(arguments.rules.request(path));
        }
        let project = path.is_file().then(|| path.clone());
        files.extend(maps.iter().map(|map| Request { project: project.clone(), ..arguments.rules.request(map) }));
    }
    // One after another, so that neighbours share their tilesets and only one map is in memory.
    files.iter().for_each(|file| problems.extend(check_file(arguments, &loader, file)));
    let problems = merged(problems);
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    let printed = match arguments.format {
        Format::Json => output::print_json(&problems.iter().map(to_json).collect()),
        Format::Human => problems.iter().try_for_each(|problem| output::print(&(diagnostic(problem) + "\n"))),
    };
    if arguments.format == Format::Human {
        _ = writeln!(
            std::io::stderr(),
            "Checked {}: {}, {}.",
            count(files.len(), "file"),
            count(errors, "error"),
            count(problems.len() - errors, "warning")
        );
    }
    if errors > 0 || arguments.deny_warnings && !problems.is_empty() { Err(Failure::Reported) } else { printed }
}

/// Adds the folders that could not be searched to `problems`.
fn maps_under(loader: &Loader, collection: &Path, problems: &mut Vec<Problem>) -> Vec<PathBuf> {
    let (maps, trace) = loader.read(|reader| reader.maps_under(&reader.real_path(collection)));
    problems.extend(trace.problems);
    maps.unwrap_or_default()
}

fn check_file(arguments: &Arguments, loader: &Loader, request: &Request) -> Vec<Problem> {
    let snapshot = Snapshot::load(loader, request, None);
    let check = |part: &Part| {
        let (level, mut problems) = (&part.level, check_part(part));
        let is_level = !level.map.holds_automapping_rules();
        if arguments.reach && is_level && level.spawn.is_some() && level.unplayable().is_none() {
            problems.extend(route_problems(level, &Reach::search(level, None, Budget::default(), |_| true)));
        }
        problems
    };
    gather(&snapshot, snapshot.parts.par_iter().flat_map_iter(check).collect::<Vec<_>>())
}

fn to_json(problem: &Problem) -> Json {
    let (line, column) = problem.line_and_column().unzip();
    let mut fields = json!({
        "code": problem.code,
        "severity": problem.severity.name(),
        "message": problem.message,
        "help": problem.help,
        "file": short_path(&problem.file),
        "line": line,
        "column": column,
        "map": problem.map.as_deref().map(short_path),
        "layer": problem.layer,
        "object": problem.object,
        "cell": problem.cell.map(|cell| [cell.x, cell.y]),
        "gid": problem.gid,
        "count": problem.count,
    });
    fields.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !value.is_null()));
    fields
}

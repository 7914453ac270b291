//! `tilescope diff`: two files, two folders, or either against a git revision.

mod json;
mod plan;
mod report;
mod source;
mod text;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, ValueEnum, ValueHint};

use self::plan::{Pair, Plan};
use self::report::{Outcome, Report};
use super::RuleArgs;
use super::output::{self, Failure};
use crate::app::Typesetter;
use crate::diff::{Both, Comparison};
use crate::draw::Triptych;
use crate::play::reach::Budget;
use crate::problem::count;
use crate::read::has_extension;
use crate::snapshot::Snapshot;
use crate::write::{Destination, OutputKind};

const USAGE: &str = "\
tilescope diff [OPTIONS] OLD NEW
       tilescope diff [OPTIONS] PATH [--against REV]";

#[derive(Args)]
#[command(override_usage = USAGE)]
pub struct Arguments {
    /// Two maps, tilesets, worlds or folders; or one, to compare with its version in git
    #[arg(required = true, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    paths: Vec<PathBuf>,
    /// The commit, branch or tag to compare one path with; HEAD if left out
    #[arg(long, value_name = "REV")]
    against: Option<String>,
    #[arg(long, value_enum, default_value_t)]
    format: DiffFormat,
    /// Also draw before, after and difference. For many maps, name a folder to put the pictures in
    #[arg(long, value_name = "OUT.png", value_hint = ValueHint::AnyPath)]
    image: Option<PathBuf>,
    /// Exit with status 1 if anything differs, and 2 if something could not be compared
    #[arg(long)]
    exit_code: bool,
    /// Leave out the search for routes, which tells of changed verdicts and can take seconds
    #[arg(long)]
    no_routes: bool,
    /// Search each map for routes for this long at the most, rather than for 5 seconds
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), conflicts_with = "no_routes")]
    seconds: Option<u32>,
    /// Where the map belongs, when OLD and NEW are lone copies of it, as from git difftool
    #[arg(long, value_name = "MAP", value_hint = ValueHint::FilePath, conflicts_with = "against")]
    path: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleArgs,
}

impl Arguments {
    fn budget(&self) -> Budget {
        let usual = Budget::default();
        self.seconds.map_or(usual, |seconds| Budget { time: Duration::from_secs(seconds.into()), ..usual })
    }
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum DiffFormat {
    #[default]
    Human,
    Json,
    /// For a pull request
    Markdown,
}

/// What a run has found so far.
#[derive(Default)]
struct Tally {
    changed: usize,
    failed: usize,
    /// For JSON, which is printed as one whole.
    entries: Vec<serde_json::Value>,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    if let Some(mistake) = plan::usage_mistake(arguments) {
        exit_in_trouble(Failure::Message(format!("{mistake}; see `tilescope diff --help`")));
    }
    match compare_all(arguments) {
        Ok(tally) if arguments.exit_code && tally.changed > 0 => Err(Failure::Reported),
        Ok(_) => Ok(()),
        Err(Failure::PipeClosed) if arguments.exit_code => Err(Failure::Reported),
        Err(failure) if arguments.exit_code => exit_in_trouble(failure),
        // Git would take a failure as the end, and show none of the other files.
        Err(failure) if plan::is_run_by_git() => {
            _ = output::finish(Err(failure));
            Ok(())
        }
        Err(failure) => Err(failure),
    }
}

/// Status 2: for wrong usage, and for any error once 1 means that something differs.
fn exit_in_trouble(failure: Failure) -> ! {
    _ = output::finish(Err(failure));
    std::process::exit(2)
}

fn compare_all(arguments: &Arguments) -> Result<Tally, Failure> {
    let plan = Plan::of(arguments)?;
    let typesetter = Typesetter::default();
    let mut tally = Tally::default();
    for pair in &plan.pairs {
        match compare(arguments, &plan, pair, &typesetter, &mut tally) {
            Err(Failure::Problems(problems)) if plan.is_collection => {
                output::warn_of(&problems);
                tally.failed += 1;
            }
            result => result?,
        }
    }
    finish(arguments, &plan, &tally)?;
    if tally.failed > 0 {
        return Err(Failure::Message(format!("{} could not be compared", count(tally.failed, "file"))));
    }
    Ok(tally)
}

/// Each report is put out as soon as it is made, so that only one map is in memory.
fn compare(
    arguments: &Arguments,
    plan: &Plan,
    pair: &Pair,
    typesetter: &Typesetter,
    tally: &mut Tally,
) -> Result<(), Failure> {
    let snapshots = report::read(arguments, plan, pair)?;
    let snapshots = snapshots.as_ref().map(Option::as_ref);
    let reports = report::of(arguments, plan, pair, snapshots);
    // A folder's old faults are for `check` to tell.
    if !plan.is_collection || !reports.iter().all(Report::is_same) {
        output::warn_of(&report::problems(plan, snapshots));
    }
    for report in reports {
        if plan.has_many() && report.is_same() {
            continue;
        }
        if let Some(out) = &arguments.image
            && let Outcome::Compared(comparison) = &report.outcome
        {
            let file = if plan.has_many() { picture_in(out, &report)? } else { out.clone() };
            draw(&file, comparison, snapshots, typesetter)?;
        }
        tally.changed += usize::from(!report.is_same());
        match arguments.format {
            DiffFormat::Human => output::print(&text::human(&report, plan))?,
            DiffFormat::Markdown => output::print(&text::markdown(&report, plan))?,
            DiffFormat::Json => tally.entries.push(json::of(&report)),
        }
    }
    Ok(())
}

/// A name for one of many pictures, in a folder that is made if need be.
fn picture_in(folder: &Path, report: &Report) -> Result<PathBuf, Failure> {
    if has_extension(folder, &["png"]) && !folder.is_dir() {
        return Err(Failure::about(folder, "each map gets a picture of its own, so --image must name a folder"));
    }
    std::fs::create_dir_all(folder).map_err(|error| Failure::about(folder, format!("cannot be made: {error}")))?;
    let flat_name = report.name.replace(['/', '\\', ':'], "-");
    Ok(folder.join(format!("{}.diff.png", flat_name.trim_start_matches(['.', '-']))))
}

fn draw(
    file: &Path,
    comparison: &Comparison,
    snapshots: Both<Option<&Snapshot>>,
    typesetter: &Typesetter,
) -> Result<(), Failure> {
    // Neither version's art may be written over.
    let mut destination = None;
    for snapshot in [snapshots.old, snapshots.new].into_iter().flatten() {
        let allowed = Destination::new(file, OutputKind::Png, snapshot);
        destination = Some(allowed.map_err(|refusal| Failure::about(file, refusal.to_string()))?);
    }
    let picture = Triptych::of(comparison, &|label| typesetter.set(label));
    let written = destination.map_or(Ok(()), |destination| destination.write(|out| picture.write_png(out)));
    written.map_err(|error| Failure::about(file, format!("cannot be written: {error}")))
}

fn finish(arguments: &Arguments, plan: &Plan, tally: &Tally) -> Result<(), Failure> {
    for path in plan.untracked_read() {
        let name = output::plain(&output::short_path(&path));
        _ = writeln!(std::io::stderr(), "note: git does not track {name}, so today's stands in for the old one");
    }
    let is_same = tally.changed == 0 && tally.failed == 0;
    match arguments.format {
        DiffFormat::Json if plan.has_many() => {
            output::print_json(&serde_json::json!({ "same": is_same, "maps": tally.entries }))
        }
        DiffFormat::Json => tally.entries.iter().try_for_each(output::print_json),
        DiffFormat::Human | DiffFormat::Markdown if plan.has_many() && is_same => output::print("No map has changed."),
        DiffFormat::Human | DiffFormat::Markdown => Ok(()),
    }
}

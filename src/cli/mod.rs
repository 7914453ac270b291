//! The command line: a file per subcommand.

mod check;
mod diff;
mod game;
mod game_reach;
mod inspect;
mod output;
mod progress;
mod reach;
mod render;
mod sim;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum, ValueHint};

use self::output::Failure;
use crate::read::DocumentKind;
use crate::rules::{Choices, Preset};
use crate::snapshot::{Part, Request, Snapshot, new_loader};
use crate::system;
use crate::tiled::{self, Inbox};

const EXAMPLES: &str = "\
Examples:
  tilescope                        open the demo
  tilescope level1.tmj             watch a map, and redraw it at each save
  tilescope level1.tmj --play      play it from its spawn
  tilescope check maps/            list what is broken in every map of a folder
  tilescope reach level1.tmj       tell whether the level can be finished
  tilescope diff maps/             tell what changed since the last commit

Exit status: 0 done, 1 the input has errors, 2 wrong usage.";

#[derive(Parser)]
#[command(version, about, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// A map, tileset, .world, .tiled-project or folder; the demo if left out
    #[arg(value_hint = ValueHint::AnyPath)]
    path: Option<PathBuf>,
    /// Start playing at once
    #[arg(long)]
    play: bool,
    /// Play with the player's feet at this point, in map pixels
    #[arg(long, value_name = "X,Y", value_parser = numbers::<2>, allow_hyphen_values = true, conflicts_with = "object")]
    from: Option<[f64; 2]>,
    /// Play from the object with this id
    #[arg(long, value_name = "ID")]
    object: Option<u32>,
    /// Look for saves five times a second, and use no file events
    #[arg(long)]
    poll: bool,
    #[command(flatten)]
    rules: RuleArgs,
    /// Show whatever Tiled's extension last asked for
    #[arg(long, hide = true)]
    summoned: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Draw a map or a world to a PNG file, with Tiled's own pixels
    Render(render::Arguments),
    /// Print the facts about a map, a tile, an object or a cell, as JSON
    Inspect(inspect::Arguments),
    /// List what is broken in maps, and how to mend it
    Check(check::Arguments),
    /// Tell what changed in maps: between two files, or since a git commit
    Diff(diff::Arguments),
    /// Play a replay without a window, printing a JSON line for each tick
    Sim(sim::Arguments),
    /// Tell which items and exits the player can get to
    Reach(reach::Arguments),
    /// Add "Preview in Tilescope" and "Play from here" to Tiled
    InstallExtension {
        /// Tiled's extensions folder, if it is not in the usual place
        #[arg(long, value_name = "FOLDER", value_hint = ValueHint::DirPath)]
        dir: Option<PathBuf>,
    },
    /// Print the JSON Schema of tilescope.toml, for editors to complete it by
    Schema,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Start a window for Tiled's extension, unless one is listening
    #[command(hide = true)]
    Summon,
}

#[derive(Args)]
#[command(next_help_heading = "Rules (over tilescope.toml)")]
struct RuleArgs {
    /// Use this file in place of the nearest tilescope.toml
    #[arg(long = "rules", value_name = "FILE", value_hint = ValueHint::FilePath)]
    rules_file: Option<PathBuf>,
    /// Whose conventions and physics to use; found from the map if left out
    #[arg(long)]
    preset: Option<Preset>,
    /// No gravity, and eight directions
    #[arg(long)]
    top_down: bool,
    /// Make every tile of this layer solid; may be repeated
    #[arg(long, value_name = "NAME")]
    solid_layer: Vec<String>,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Format {
    #[default]
    Human,
    Json,
}

impl RuleArgs {
    fn choices(&self) -> Choices {
        Choices {
            rules_file: self.rules_file.as_ref().map(|path| std::path::absolute(path).unwrap_or_else(|_| path.clone())),
            preset: self.preset,
            top_down: self.top_down.then_some(true),
            solid_layers: self.solid_layer.clone(),
            ..Choices::default()
        }
    }

    fn request(&self, path: &std::path::Path) -> Request {
        Request { path: path.to_owned(), choices: self.choices(), ..Request::default() }
    }

    /// Reads one map or tileset. Faults in the files that it names are left in the snapshot.
    fn open(&self, path: &std::path::Path) -> Result<(Snapshot, Part), Failure> {
        let mut loader = new_loader();
        loader.hidden_images = false;
        let snapshot = Snapshot::load(&loader, &self.request(path), None);
        match snapshot.single().cloned() {
            _ if crate::read::is_collection(path) || snapshot.kind == Some(DocumentKind::World) => {
                Err(Failure::about(path, "this command takes a single map"))
            }
            Some(part) => Ok((snapshot, part)),
            None => Err(Failure::Problems(snapshot.trace.problems)),
        }
    }

    /// Reads a map that must be whole, since a missing tileset would change how it plays.
    fn open_to_play(&self, path: &std::path::Path) -> Result<Part, Failure> {
        let (snapshot, part) = self.open(path)?;
        output::fail_on_errors(&snapshot.trace.problems)?;
        output::warn_of(crate::check::capped_speeds(&part).as_slice());
        part.level.unplayable().map_or(Ok(part), |why| Err(Failure::about(path, why)))
    }
}

/// So many numbers, with commas between.
fn numbers<const N: usize>(text: &str) -> Result<[f64; N], String> {
    let numbers: Option<Vec<f64>> =
        text.split(',').map(|part| part.trim().parse().ok().filter(|number: &f64| number.abs() <= 1e9)).collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or_else(|| format!("expected {N} numbers with commas between them"))
}

pub fn main() -> ExitCode {
    output::finish(run(Cli::parse()))
}

fn run(cli: Cli) -> Result<(), Failure> {
    match cli.command {
        Some(Command::Render(arguments)) => render::run(&arguments),
        Some(Command::Inspect(arguments)) => inspect::run(&arguments),
        Some(Command::Check(arguments)) => check::run(&arguments),
        Some(Command::Diff(arguments)) => diff::run(&arguments),
        Some(Command::Sim(arguments)) => sim::run(&arguments),
        Some(Command::Reach(arguments)) => reach::run(&arguments),
        Some(Command::InstallExtension { dir }) => {
            let installation = tiled::install(dir.as_deref(), &Inbox::of_user()?)?;
            installation.0.iter().try_for_each(|sentence| output::print(&output::plain(sentence)))
        }
        Some(Command::Schema) => output::print(&format!("{:#}", crate::rules::schema())),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "tilescope", &mut script);
            output::print(&String::from_utf8_lossy(&script))
        }
        Some(Command::Summon) if Inbox::of_user()?.has_listener()? => Ok(()),
        Some(Command::Summon) => {
            Ok(system::start_detached(system::command(std::env::current_exe()?).arg("--summoned"))?)
        }
        None => window(cli),
    }
}

fn window(cli: Cli) -> Result<(), Failure> {
    use crate::app::{Launch, PlayFrom};
    if let Some(path) = cli.path.as_ref().filter(|path| !path.is_file() && !path.is_dir()) {
        return Err(Failure::Problems(Snapshot::open(path).trace.problems));
    }
    let play = match (cli.from, cli.object) {
        (Some([x, y]), _) => Some(PlayFrom::Point(glam::DVec2::new(x, y))),
        (_, Some(id)) => Some(PlayFrom::Object(id)),
        _ => cli.play.then_some(PlayFrom::Spawn),
    };
    let launch = Launch {
        path: cli.path,
        choices: cli.rules.choices(),
        play,
        poll: cli.poll,
        summoned: cli.summoned,
        data_folder: system::data_folder()?,
    };
    let has_no_console = system::close_own_console();
    let Err(cause) = crate::app::run(launch) else { return Ok(()) };
    let message = format!("cannot open a window: {cause}");
    if has_no_console {
        rfd::MessageDialog::new().set_title("Tilescope").set_description(format!("Tilescope {message}")).show();
    }
    Err(Failure::Message(message))
}

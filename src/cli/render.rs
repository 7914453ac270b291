use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum, ValueHint};
use glam::DVec2;
use indicatif::{ProgressBar, ProgressStyle};

use super::output::Failure;
use super::{RuleArgs, numbers};
use crate::app::Typesetter;
use crate::draw::{Export, Film, Label, Overlay, Overlays, Scene, Stage};
use crate::map::Rect;
use crate::play::reach::{Budget, Question, Reach};
use crate::play::{Replay, Run};
use crate::problem::{Code, likely_name};
use crate::read::{DocumentKind, has_extension, is_collection};
use crate::snapshot::{Extent, Snapshot, new_loader};
use crate::watch::Survey;
use crate::write::{Destination, OutputKind};

#[derive(Args)]
pub struct Arguments {
    /// A map or a .world; or a folder or project, for its overview
    #[arg(value_hint = ValueHint::AnyPath)]
    map: PathBuf,
    /// The picture to write, a .gif for an animated one, or - for standard output
    #[arg(value_name = "OUT.png", value_hint = ValueHint::FilePath)]
    out: PathBuf,
    /// Picture pixels per map pixel
    #[arg(long, value_name = "S", default_value_t = 1.0, value_parser = scale)]
    scale: f64,
    /// How far animations, or the replay, have played
    #[arg(long, value_name = "MS", default_value_t = 0)]
    time: u64,
    /// How long a GIF lasts [default: one loop of the animations, or the rest of the replay]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..))]
    duration: Option<u64>,
    /// Make a GIF of this run, through the game's camera unless a region is given
    #[arg(long, value_name = "REPLAY.json", value_hint = ValueHint::FilePath)]
    replay: Option<PathBuf>,
    /// Only this part, in map pixels
    #[arg(long, value_name = "X,Y,W,H", value_parser = region, allow_hyphen_values = true)]
    region: Option<Rect>,
    /// Leave out a layer or group; may be repeated
    #[arg(long, value_name = "NAME")]
    hide_layer: Vec<String>,
    /// What to draw over the map, with commas between
    #[arg(long, value_delimiter = ',')]
    overlay: Vec<OverlayGroup>,
    /// Draw a world as the overview does, with its names, doors and problems
    #[arg(long)]
    overview: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum OverlayGroup {
    All,
    Collision,
    Slopes,
    Triggers,
    Grid,
    Reach,
}

impl OverlayGroup {
    fn overlays(self) -> Overlays {
        match self {
            Self::All => Overlays::ALL,
            Self::Collision => Overlays::COLLISION,
            Self::Slopes => Overlays::of(&[Overlay::Slope]),
            Self::Triggers => Overlays::TRIGGERS,
            Self::Grid => Overlays::of(&[Overlay::Grid]),
            Self::Reach => Overlays::of(&[Overlay::Reach]),
        }
    }
}

fn scale(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|scale| (1e-6..=1024.0).contains(scale))
        .ok_or_else(|| "expected a number above 0, up to 1024".to_owned())
}

fn region(text: &str) -> Result<Rect, String> {
    let [x, y, width, height] = numbers(text)?;
    (width > 0.0 && height > 0.0)
        .then(|| Rect::at(DVec2::new(x, y), DVec2::new(width, height)))
        .ok_or_else(|| "the width and height must be above 0".to_owned())
}

/// None stands for standard output.
fn destination(out: &Path, kind: OutputKind, snapshot: &Snapshot) -> Result<Option<Destination>, Failure> {
    if out != "-" {
        let destination = Destination::new(out, kind, snapshot);
        return destination.map(Some).map_err(|refusal| Failure::about(out, refusal.to_string()));
    }
    if io::stdout().is_terminal() {
        return Err(Failure::Message("a picture cannot be printed; send it to a file or a pipe".to_owned()));
    }
    Ok(None)
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    if arguments.overview || is_collection(&arguments.map) {
        return overview(arguments);
    }
    let mut loader = new_loader();
    loader.hidden_images = false;
    let snapshot = Snapshot::load(&loader, &arguments.rules.request(&arguments.map), None);
    match snapshot.kind {
        Some(DocumentKind::Tileset) => return Err(Failure::about(&arguments.map, "this is a tileset, not a map")),
        None => return Err(Failure::Problems(snapshot.trace.problems)),
        Some(_) => {}
    }
    let is_animated =
        has_extension(&arguments.out, &["gif"]) || arguments.replay.is_some() || arguments.duration.is_some();
    let destination =
        destination(&arguments.out, if is_animated { OutputKind::Gif } else { OutputKind::Png }, &snapshot)?;
    let layer_names = || snapshot.parts.iter().flat_map(|part| &part.level.map.layers).map(|layer| &*layer.name);
    if let Some(name) = arguments.hide_layer.iter().find(|name| !layer_names().any(|known| known == *name)) {
        let hint = likely_name(name, layer_names()).map(|likely| format!("; did you mean `{likely}`?"));
        return Err(Failure::about(&arguments.map, format!("there is no layer `{name}`{}", hint.unwrap_or_default())));
    }

    let overlays = arguments.overlay.iter().fold(Overlays::NONE, |all, group| all.with(group.overlays()));
    let needs_rules = is_animated || overlays != Overlays::NONE;
    let searched = snapshot
        .single()
        .map(|part| &part.level)
        .filter(|level| overlays.has(Overlay::Reach) && level.spawn.is_some() && level.unplayable().is_none());
    let reach = searched.map(|level| Reach::search(level, Question::default(), Budget::default(), |_| true));
    let stages = snapshot.parts.iter().map(|part| {
        let (map, level) = (&part.level.map, needs_rules.then_some(&*part.level));
        let mut stage = Stage { level, reach: reach.as_ref(), ..Stage::new(map, part.position) };
        for (index, shown) in stage.shown.iter_mut().enumerate() {
            *shown &= !map.lineage(index).any(|layer| arguments.hide_layer.contains(&map.layers[layer].name));
        }
        stage
    });
    let scene =
        Scene { stages: stages.collect(), time_ms: arguments.time, overlays, line_scale: 1.0, ..Scene::default() };
    let picture = picture(arguments, &snapshot, &scene, is_animated)?;
    write(picture, destination, &arguments.out)?;
    // The rules have no bearing on a still picture without overlays.
    let problems: Vec<_> = snapshot
        .trace
        .problems
        .iter()
        .filter(|problem| problem.code != Code::BadRules || needs_rules)
        .cloned()
        .collect();
    super::output::fail_on_errors(&problems)
}

fn overview(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { map, out, time, duration, replay, region, hide_layer, overlay, .. } = arguments;
    let is_animated = *time > 0 || duration.is_some() || replay.is_some();
    if is_animated
        || region.is_some()
        || !hide_layer.is_empty()
        || overlay.iter().any(|group| *group != OverlayGroup::Reach)
    {
        return Err(Failure::about(
            map,
            "an overview takes --scale and --overlay reach, and no other option about the picture",
        ));
    }
    let game = arguments.rules.open_game(map, &[], Extent::Everything);
    if game.snapshot.parts.is_empty() {
        return Err(Failure::Problems(game.snapshot.trace.problems.clone()));
    }
    let destination = destination(out, OutputKind::Png, &game.snapshot)?;
    let mut survey = Survey::new(game, None);
    survey.check();
    survey.draw(usize::MAX);
    if overlay.contains(&OverlayGroup::Reach) {
        survey.take_reach(super::game_reach::search(&survey.game, true, None));
    }
    let overview = survey.overview();
    let export = Export::of_overview(&overview, arguments.scale).map_err(|why| Failure::about(map, why))?;
    write(Picture::Still(export), destination, out)?;
    super::output::fail_on_errors(&survey.game.snapshot.trace.problems)
}

enum Picture<'a> {
    Still(Export<'a>),
    Animated(Box<Film<'a>>),
}

fn picture<'a>(
    arguments: &Arguments,
    snapshot: &Snapshot,
    scene: &'a Scene,
    is_animated: bool,
) -> Result<Picture<'a>, Failure> {
    let refused = |why: String| Failure::about(&arguments.map, why);
    let film = if let Some(replay) = &arguments.replay {
        let run = run_of(replay, snapshot, &arguments.map)?;
        Film::of_run(scene.clone(), run, arguments.region, arguments.scale, arguments.duration)
    } else {
        let is_world = snapshot.kind == Some(DocumentKind::World);
        let export = Export::new(scene, is_world, arguments.region, arguments.scale).map_err(refused)?;
        if !is_animated {
            return Ok(Picture::Still(export));
        }
        Film::of_animations(scene.clone(), export.view, arguments.duration)
    };
    Ok(Picture::Animated(film.map_err(refused)?.into()))
}

fn run_of(replay: &Path, snapshot: &Snapshot, map: &Path) -> Result<Run, Failure> {
    let replay = Replay::read(&new_loader(), replay).map_err(|problem| Failure::Problems(vec![problem]))?;
    let level = &snapshot.single().ok_or_else(|| Failure::about(map, "a replay is played on a single map"))?.level;
    if let Some(why) = level.unplayable() {
        return Err(Failure::about(map, why));
    }
    // A missing tileset would change how it plays.
    if snapshot.trace.problems.iter().any(|problem| problem.is_error()) {
        return Err(Failure::Problems(snapshot.trace.problems.clone()));
    }
    Ok(Run::of_replay(level.clone(), &replay, || true))
}

fn write(picture: Picture, destination: Option<Destination>, out: &Path) -> Result<(), Failure> {
    const STEPS: u64 = 1000;
    let is_quick = matches!(&picture, Picture::Still(export) if export.view.area().area() <= 1 << 25);
    let bar = if is_quick { ProgressBar::hidden() } else { ProgressBar::new(STEPS) };
    let style = ProgressStyle::with_template("rendering {wide_bar} {percent}% · {eta} left");
    bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let progress = |share: f64| {
        bar.set_position((share * STEPS as f64) as u64);
        true
    };
    let typesetter = Typesetter::default();
    let lettering = |label: &Label| typesetter.set(label);
    let write_to = |file: &mut (dyn Write + Send)| match picture {
        Picture::Still(export) => export.write_png(file, &lettering, progress),
        Picture::Animated(film) => film.write_gif(file, &lettering, progress),
    };
    let written = match destination {
        Some(destination) => destination.write(|file| write_to(file)),
        None => write_to(&mut io::stdout()),
    };
    bar.finish_and_clear();
    written.map_err(|error| match error.kind() {
        ErrorKind::BrokenPipe => Failure::PipeClosed,
        _ => Failure::about(out, format!("cannot be written: {error}")),
    })
}

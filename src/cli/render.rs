use std::io::{self, ErrorKind, IsTerminal};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum, ValueHint};
use glam::DVec2;
use indicatif::{ProgressBar, ProgressStyle};

use super::output::Failure;
use super::{RuleArgs, numbers};
use crate::app::Typesetter;
use crate::draw::{Export, Label, Overlay, Overlays, Scene, Stage};
use crate::map::Rect;
use crate::play::reach::{Budget, Reach};
use crate::problem::{Code, likely_name};
use crate::read::{DocumentKind, is_collection};
use crate::snapshot::{Snapshot, new_loader};
use crate::write::{Destination, OutputKind};

#[derive(Args)]
pub struct Arguments {
    /// A map or a .world
    #[arg(value_hint = ValueHint::FilePath)]
    map: PathBuf,
    /// The picture to write, or - for standard output
    #[arg(value_name = "OUT.png", value_hint = ValueHint::FilePath)]
    out: PathBuf,
    /// Picture pixels per map pixel
    #[arg(long, value_name = "S", default_value_t = 1.0, value_parser = scale)]
    scale: f64,
    /// How far tile animations have played
    #[arg(long, value_name = "MS", default_value_t = 0)]
    time: u64,
    /// Only this part, in map pixels
    #[arg(long, value_name = "X,Y,W,H", value_parser = region, allow_hyphen_values = true)]
    region: Option<Rect>,
    /// Leave out a layer or group; may be repeated
    #[arg(long, value_name = "NAME")]
    hide_layer: Vec<String>,
    /// What to draw over the map, with commas between
    #[arg(long, value_delimiter = ',')]
    overlay: Vec<OverlayGroup>,
    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(Clone, Copy, ValueEnum)]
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
fn destination(out: &Path, snapshot: &Snapshot) -> Result<Option<Destination>, Failure> {
    if out != "-" {
        let destination = Destination::new(out, OutputKind::Png, snapshot);
        return destination.map(Some).map_err(|refusal| Failure::about(out, refusal.to_string()));
    }
    if io::stdout().is_terminal() {
        return Err(Failure::Message("a picture cannot be printed; send it to a file or a pipe".to_owned()));
    }
    Ok(None)
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let mut loader = new_loader();
    loader.hidden_images = false;
    let snapshot = Snapshot::load(&loader, &arguments.rules.request(&arguments.map), None);
    match snapshot.kind {
        _ if is_collection(&arguments.map) => {
            return Err(Failure::about(&arguments.map, "render takes a map or a world"));
        }
        Some(DocumentKind::Tileset) => return Err(Failure::about(&arguments.map, "this is a tileset, not a map")),
        None => return Err(Failure::Problems(snapshot.trace.problems)),
        Some(_) => {}
    }
    let destination = destination(&arguments.out, &snapshot)?;
    let layer_names = || snapshot.parts.iter().flat_map(|part| &part.level.map.layers).map(|layer| &*layer.name);
    if let Some(name) = arguments.hide_layer.iter().find(|name| !layer_names().any(|known| known == *name)) {
        let hint = likely_name(name, layer_names()).map(|likely| format!("; did you mean `{likely}`?"));
        return Err(Failure::about(&arguments.map, format!("there is no layer `{name}`{}", hint.unwrap_or_default())));
    }

    let overlays = arguments.overlay.iter().fold(Overlays::NONE, |all, group| all.with(group.overlays()));
    let searched = snapshot
        .single()
        .map(|part| &part.level)
        .filter(|level| overlays.has(Overlay::Reach) && level.spawn.is_some() && level.unplayable().is_none());
    let reach = searched.map(|level| Reach::search(level, None, Budget::default(), |_| true));
    let stages = snapshot.parts.iter().map(|part| {
        let (map, level) = (&part.level.map, (overlays != Overlays::NONE).then_some(&*part.level));
        let mut stage = Stage { level, reach: reach.as_ref(), ..Stage::new(map, part.position) };
        for (index, shown) in stage.shown.iter_mut().enumerate() {
            *shown &= !map.lineage(index).any(|layer| arguments.hide_layer.contains(&map.layers[layer].name));
        }
        stage
    });
    let scene =
        Scene { stages: stages.collect(), time_ms: arguments.time, overlays, line_scale: 1.0, ..Scene::default() };
    let export = Export::new(&scene, snapshot.kind == Some(DocumentKind::World), arguments.region, arguments.scale);
    let export = export.map_err(|why| Failure::about(&arguments.map, why))?;

    let bar = if export.view.area().area() > 1 << 25 {
        ProgressBar::new(export.view.size.y as u64)
    } else {
        ProgressBar::hidden()
    };
    bar.set_style(
        ProgressStyle::with_template("rendering {wide_bar} {percent}% · {eta} left")
            .unwrap_or_else(|_| ProgressStyle::default_bar()),
    );
    let progress = |rows: i32| {
        bar.set_position(rows as u64);
        true
    };
    let typesetter = Typesetter::default();
    let lettering = |label: &Label| typesetter.set(label);
    let written = match destination {
        Some(destination) => destination.write(|file| export.write_png(file, &lettering, progress)),
        None => export.write_png(io::stdout(), &lettering, progress),
    };
    bar.finish_and_clear();
    written.map_err(|error| match error.kind() {
        ErrorKind::BrokenPipe => Failure::PipeClosed,
        _ => Failure::about(&arguments.out, format!("cannot be written: {error}")),
    })?;
    // The rules have no bearing on a picture without overlays.
    let problems: Vec<_> = snapshot
        .trace
        .problems
        .iter()
        .filter(|problem| problem.code != Code::BadRules || overlays != Overlays::NONE)
        .cloned()
        .collect();
    super::output::fail_on_errors(&problems)
}

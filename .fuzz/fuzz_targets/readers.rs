//! Any bytes as a map, tileset, template, world or rules file: read, checked, drawn and played.
//!
//! The seeds decide which front end is worked: `cargo fuzz run --fuzz-dir .fuzz -s none readers FOLDER_OF_TMJ_OR_TMX`.
#![no_main]

use std::sync::LazyLock;

use tilescope::draw::{Overlays, Picture, Scene, Stage, View, labels, pick};
use tilescope::play::{Keys, Start, World};
use tilescope::rules::RulesFile;
use tilescope::snapshot::Snapshot;

static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    tilescope::demo::unpack(folder.path()).unwrap();
    folder
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let path = FOLDER.path().join(if text.contains("\"maps\"") { "fuzzed.world" } else { "fuzzed.tmj" });
    std::fs::write(&path, bytes).unwrap();
    _ = RulesFile::parse(&tilescope::problem::Source::new(&*path, text.into_owned()));
    let snapshot = Snapshot::open(&path);
    let problems = tilescope::check::gather(&snapshot, snapshot.parts.iter().flat_map(tilescope::check::check_part));
    problems.iter().for_each(|problem| _ = problem.line_and_column());
    for level in snapshot.parts.iter().map(|part| &*part.level) {
        tilescope::inspect::map_facts(level);
        (0..level.actors.len().min(8)).for_each(|index| _ = tilescope::inspect::object_facts(level, index));
        let (stage, centre) = (
            Stage { level: Some(level), ..Stage::new(&level.map, Default::default()) },
            level.map.screen_bounds().centre(),
        );
        let scene = Scene { stages: vec![stage], overlays: Overlays::ALL, eye: Some(centre), ..Scene::default() };
        for zoom in [0.05, 1.0] {
            let view = View::centred_on(centre, zoom, glam::IVec2::new(32, 16));
            Picture::default().update(&scene, view, false);
            labels(&scene, &view);
        }
        pick(&scene, centre, 2.0);
        if level.unplayable().is_none() {
            let mut world = World::new(level, &Start::default());
            (0..8).for_each(|_| world.step(level, Keys::RIGHT, |_| {}));
        }
    }
});

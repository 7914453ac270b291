//! `cargo bench` times the demo. `TILESCOPE_MAPS=a.tmj:b.tmx cargo bench` times other maps.

use std::path::PathBuf;
use std::sync::Arc;

use divan::Bencher;
use divan::counter::ItemsCount;
use glam::IVec2;
use tilescope::draw::{Overlays, Picture, Scene, Stage, View, labels, pick, steady_bounds};
use tilescope::inspect::Search;
use tilescope::level::Level;
use tilescope::map::Rect;
use tilescope::play::reach::{Budget, Question, Reach};
use tilescope::play::{Keys, Run, Start, World};
use tilescope::problem::Source;
use tilescope::rules::{Choices, Rules, RulesFile};
use tilescope::snapshot::{Request, Snapshot, new_loader};

const WINDOW: IVec2 = IVec2::new(1280, 800);

fn main() {
    divan::main();
}

#[derive(Clone)]
struct Input(PathBuf);

impl std::fmt::Display for Input {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&tilescope::problem::file_name(&self.0))
    }
}

fn maps() -> Vec<Input> {
    let listed = std::env::var_os("TILESCOPE_MAPS")
        .unwrap_or_else(|| concat!(env!("CARGO_MANIFEST_DIR"), "/assets/demo/meadow.tmj").into());
    std::env::split_paths(&listed).map(Input).collect()
}

fn level(input: &Input) -> Arc<Level> {
    Snapshot::open(&input.0).parts[0].level.clone()
}

/// With every overlay on.
fn scene(snapshot: &Snapshot) -> (Scene<'_>, Rect) {
    let stages = snapshot
        .parts
        .iter()
        .map(|part| Stage { level: Some(&part.level), ..Stage::new(&part.level.map, part.position) });
    let bounds = snapshot
        .parts
        .iter()
        .map(|part| steady_bounds(&part.level.map).moved(part.position))
        .reduce(Rect::union)
        .unwrap_or_default();
    (
        Scene {
            stages: stages.collect(),
            overlays: Overlays::ALL,
            eye: Some(bounds.centre()),
            line_scale: 1.0,
            ..Scene::default()
        },
        bounds,
    )
}

/// To and fro near the spawn, jumping now and then.
fn fidget(tick: usize) -> Keys {
    (if tick % 80 < 40 { Keys::RIGHT } else { Keys::LEFT }) | if tick % 50 == 10 { Keys::JUMP } else { Keys::NONE }
}

#[divan::bench(args = maps(), sample_count = 5)]
fn open(input: &Input) -> Snapshot {
    Snapshot::open(&input.0)
}

/// From a map that is read to its level, under so many rules of the designer's own.
#[divan::bench(args = maps(), consts = [0, 100, 1000])]
fn give_meaning<const RULES: usize>(bencher: Bencher, input: &Input) {
    let rule = |number: usize| format!("[[things]]\nwhere = {{ property = 'kind={number}' }}\nis = 'solid'\n");
    let source = Source::new(std::path::Path::new("tilescope.toml"), (0..RULES).map(rule).collect());
    let file = RulesFile::parse(&source).expect("the rules are valid");
    let map = level(input).map.clone();
    bencher.bench(|| Level::new(map.clone(), Rules::for_map(&map, Some(&file), &Choices::default())));
}

/// After a save of the first map that changes no tile layer.
#[divan::bench(args = maps(), sample_count = 5)]
fn reload(bencher: Bencher, input: &Input) {
    let (mut loader, request) = (new_loader(), Request { path: input.0.clone(), ..Request::default() });
    let before = Snapshot::load(&loader, &request, None);
    let saved = [tilescope::read::Dependency { path: before.parts[0].level.map.path().clone(), listing: None }]
        .into_iter()
        .collect();
    bencher.bench_local(|| {
        loader.invalidate(&saved);
        Snapshot::load(&loader, &request, Some(&before))
    });
}

/// The comparison that outlines a save, at its dearest: the two versions share nothing, so all is looked at.
#[divan::bench(args = maps(), sample_count = 9)]
fn outline_a_save(bencher: Bencher, input: &Input) {
    let [before, after] = [(); 2].map(|()| Snapshot::open(&input.0));
    bencher.bench_local(|| tilescope::diff::outlines(&before, &after));
}

fn draw(bencher: Bencher, input: &Input, zoom: impl Fn(Rect) -> f64) {
    let (snapshot, mut picture) = (Snapshot::open(&input.0), Picture::default());
    let (scene, bounds) = scene(&snapshot);
    let view = View::centred_on(bounds.centre(), zoom(bounds), WINDOW);
    bencher.bench_local(|| (picture.update(&scene, view, false), labels(&scene, &view)));
}

#[divan::bench(args = maps(), sample_count = 9)]
fn draw_at_100(bencher: Bencher, input: &Input) {
    draw(bencher, input, |_| 1.0);
}

#[divan::bench(args = maps(), sample_count = 9)]
fn draw_at_25(bencher: Bencher, input: &Input) {
    draw(bencher, input, |_| 0.25);
}

#[divan::bench(args = maps(), sample_count = 9)]
fn draw_fitted(bencher: Bencher, input: &Input) {
    draw(bencher, input, |bounds| (WINDOW.as_dvec2() / bounds.size()).min_element());
}

#[divan::bench(args = maps(), sample_count = 20)]
fn picking(bencher: Bencher, input: &Input) {
    let snapshot = Snapshot::open(&input.0);
    let (scene, bounds) = scene(&snapshot);
    bencher.bench_local(|| pick(&scene, bounds.centre(), 4.0));
}

#[divan::bench(args = maps(), sample_count = 9)]
fn search(bencher: Bencher, input: &Input) {
    let (snapshot, search) = (Snapshot::open(&input.0), Search::Words("gem".to_owned()));
    bencher.bench_local(|| snapshot.parts.iter().map(|part| search.run(&part.level.map).len()).sum::<usize>());
}

#[divan::bench(args = maps(), sample_count = 3)]
fn check(bencher: Bencher, input: &Input) {
    bencher
        .with_inputs(|| Snapshot::open(&input.0))
        .bench_local_refs(|snapshot| snapshot.parts.iter().flat_map(tilescope::check::check_part).count());
}

#[divan::bench(args = maps(), sample_count = 5)]
fn ticks(bencher: Bencher, input: &Input) {
    let level = level(input);
    let count = (2_000_000 / level.actors.len().max(1)).min(100_000);
    bencher.counter(ItemsCount::new(count)).with_inputs(|| World::new(&level, &Start::default())).bench_local_refs(
        |world| {
            (0..count).for_each(|tick| world.step(&level, fidget(tick), |_| {}));
        },
    );
}

fn scrub(bencher: Bencher, input: &Input, ticks: usize) {
    let mut run = Run::new(level(input), Start::default());
    (0..ticks).for_each(|tick| run.step(fidget(tick), |_| {}));
    assert_eq!(run.last_tick(), ticks, "the run ended early");
    bencher.bench_local(|| run.seek((run.world.tick + 77_777) % ticks, |_| {}));
}

#[divan::bench(args = maps(), sample_count = 50, sample_size = 1)]
fn scrub_a_minute(bencher: Bencher, input: &Input) {
    scrub(bencher, input, 3600);
}

#[divan::bench(args = maps(), sample_count = 50, sample_size = 1)]
fn scrub_an_hour(bencher: Bencher, input: &Input) {
    scrub(bencher, input, 216_000);
}

#[divan::bench(args = maps(), sample_count = 3)]
fn reach(bencher: Bencher, input: &Input) {
    let level = level(input);
    bencher.bench_local(|| Reach::search(&level, Question::default(), Budget::default(), |_| true));
}

/// A save of one map, with a folder open that holds this many other JSON files.
#[divan::bench(args = [100, 1000, 10_000])]
fn save_in_a_folder(bencher: Bencher, others: usize) {
    let folder = tempfile::tempdir().unwrap();
    let map = dunce::canonicalize(tilescope::demo::unpack(folder.path()).unwrap()).unwrap();
    for index in 0..others {
        let data = folder.path().join(format!("data/{}", index / 100));
        std::fs::create_dir_all(&data).unwrap();
        std::fs::write(data.join(format!("{index}.json")), format!("{:?}", [index; 1000])).unwrap();
    }
    let request = Request { path: map.clone(), collection: Some(folder.path().to_owned()), ..Request::default() };
    let saved = [tilescope::read::Dependency { path: map.into(), listing: None }].into_iter().collect();
    let mut loader = new_loader();
    Snapshot::load(&loader, &request, None);
    bencher.bench_local(|| {
        loader.invalidate(&saved);
        Snapshot::load(&loader, &request, None)
    });
}

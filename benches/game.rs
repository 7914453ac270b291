//! A whole game, as the window's overview and `check` read it.
//!
//!     cargo bench --bench game [-- FOLDER...]
//!
//! It times made-up games of 200 and 2,000 maps, then each folder. A folder's rules are `assets/profiles/NAME.toml`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tilescope::draw::View;
use tilescope::game::{Game, GameQuestion, GameReach, Outings};
use tilescope::read::Dependency;
use tilescope::rules::Choices;
use tilescope::snapshot::{Extent, Request, Snapshot, new_loader};
use tilescope::watch::Survey;

const SIDE: usize = 30;
const RULES: &str = r#"
[play]
controller = "grid"

[[things]]
where = { class = "door" }
is = "door"
to = { from = "name" }
"#;

fn main() {
    for maps in [200, 2000] {
        let folder = tempfile::tempdir().unwrap();
        make_game(folder.path(), maps);
        measure(&format!("{maps} maps"), folder.path(), None);
    }
    for folder in std::env::args().skip(1).filter(|word| !word.starts_with("--")).map(PathBuf::from) {
        let name = folder.file_name().unwrap().to_string_lossy();
        let profile = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("assets/profiles/{name}.toml"));
        measure(&name, &folder, profile.exists().then_some(profile));
    }
}

/// Rooms on a square, each with doors to those beside it.
fn make_game(folder: &Path, maps: usize) {
    let pixel = |x: u32, y: u32| image::Rgba([x as u8, y as u8, 90, 255]);
    image::RgbaImage::from_fn(256, 256, pixel).save(folder.join("tiles.png")).unwrap();
    let tileset = json!({"type": "tileset", "name": "tiles", "image": "tiles.png", "tilewidth": 16, "tileheight": 16});
    std::fs::write(folder.join("tiles.tsj"), tileset.to_string()).unwrap();
    std::fs::write(folder.join("tilescope.toml"), RULES).unwrap();
    let columns = maps.isqrt();
    for number in 0..maps {
        let beside = [number.wrapping_sub(1), number + 1, number.wrapping_sub(columns), number + columns];
        let mut objects = vec![json!({"id": 1, "name": "player", "x": 240, "y": 240, "width": 16, "height": 16})];
        for (other, [x, y]) in beside.into_iter().zip([[0, 240], [464, 240], [240, 0], [240, 464]]) {
            let id = objects.len() + 1;
            let door = json!({"id": id, "name": format!("room{other}"), "type": "door", "x": x, "y": y, "width": 16, "height": 16});
            objects.extend((other < maps).then_some(door));
        }
        let tiles = |layer: usize| {
            let data: Value =
                (0..SIDE * SIDE).map(|cell| (cell * (layer + 3) + number * 7 + number / 256) % 256 + 1).collect();
            json!({"type": "tilelayer", "name": format!("art{layer}"), "width": SIDE, "height": SIDE, "data": data})
        };
        let layers =
            [tiles(0), tiles(1), tiles(2), json!({"type": "objectgroup", "name": "things", "objects": objects})];
        let map = json!({"type": "map", "orientation": "orthogonal", "width": SIDE, "height": SIDE, "tilewidth": 16,
            "tileheight": 16, "tilesets": [{"firstgid": 1, "source": "tiles.tsj"}], "layers": layers});
        std::fs::write(folder.join(format!("room{number}.tmj")), map.to_string()).unwrap();
    }
}

fn timed<T>(step: &str, work: impl FnOnce() -> T) -> T {
    let started = Instant::now();
    let result = work();
    println!("  {step:<22}{:>8.1} ms", started.elapsed().as_secs_f64() * 1000.0);
    result
}

fn measure(name: &str, folder: &Path, rules_file: Option<PathBuf>) {
    println!("{name}");
    let choices = Choices { rules_file, ..Choices::default() };
    let request = Request { path: folder.to_owned(), choices, extent: Some(Extent::Everything), ..Request::default() };
    let mut loader = new_loader();
    let snapshot = timed("read", || Snapshot::load(&loader, &request, None));
    let mut survey = timed("doors and layout", || Survey::new(Game::new(snapshot.into()), None));
    timed("check", || survey.check());
    timed("thumbnails", || survey.draw(usize::MAX));
    frame(&survey, 1.0);
    timed("frame, whole game", || frame(&survey, 1.0));
    frame(&survey, 8.0);
    timed("frame, zoomed in", || frame(&survey, 8.0));

    let saved = Dependency { path: survey.game.maps[0].path.clone(), listing: None };
    timed("a save, to its picture", || {
        loader.invalidate(&[saved].into_iter().collect());
        let snapshot = Snapshot::load(&loader, &request, Some(&survey.game.snapshot));
        Survey::new(Game::new(snapshot.into()), Some(&survey)).draw(usize::MAX);
    });
    let question = GameQuestion { enemies: true, time_a_search: Duration::from_secs(4) };
    timed("verdicts", || GameReach::search(&survey.game, question, &mut Outings::default(), &|| true, &mut |_| {}));
}

fn frame(survey: &Survey, magnification: f64) {
    let size = glam::IVec2::new(1280, 720);
    let bounds = survey.layout.bounds();
    let view = View::centred_on(bounds.centre(), magnification * (size.as_dvec2() / bounds.size()).min_element(), size);
    let overview = survey.overview();
    overview.draw(&view, view.area(), &mut vec![0; view.area().area() as usize]);
}

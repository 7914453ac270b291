//! Small projects on disk, and ways to look at them.

pub mod aseprite;
mod game;
mod routes;

use std::path::{Path, PathBuf};
use std::process::Command;

pub use game::*;
use glam::IVec2;
pub use routes::*;
use serde_json::{Value, json};
use tilescope::map::Bitmap;
use tilescope::problem::Problem;
use tilescope::snapshot::Snapshot;

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
pub const WHITE: [u8; 4] = [255; 4];
pub const CLEAR: [u8; 4] = [0; 4];

pub struct Folder {
    pub path: PathBuf,
    _keep: tempfile::TempDir,
}

pub struct Output {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Output {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {}{}", self.out, self.err))
    }
}

pub fn png(width: u32, height: u32, color: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::RgbaImage::from_fn(width, height, |x, y| image::Rgba(color(x, y)))
        .write_to(&mut bytes, image::ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}

/// Four tiles of 4x4: red, green, blue, and one with a different colour in each corner.
pub fn sheet() -> Vec<u8> {
    png(16, 4, |x, y| match x / 4 {
        3 => [[RED, GREEN], [BLUE, WHITE]][y as usize / 2][x as usize % 4 / 2],
        tile => [RED, GREEN, BLUE][tile as usize],
    })
}

pub fn tileset() -> Value {
    json!({"type": "tileset", "name": "tiles", "image": "tiles.png", "imagewidth": 16, "imageheight": 4, "tilewidth": 4, "tileheight": 4})
}

pub fn layer(name: &str, kind: &str, more: Value) -> Value {
    with(json!({"name": name, "type": kind, "visible": true, "opacity": 1}), more)
}

pub fn tiles(name: &str, width: usize, gids: &[u32]) -> Value {
    layer(name, "tilelayer", json!({"width": width, "height": gids.len() / width, "data": gids}))
}

pub fn objects(list: Value) -> Value {
    layer("objects", "objectgroup", json!({"objects": list}))
}

/// A map on `tiles.tsj`.
pub fn map(width: usize, height: usize, layers: Value) -> Value {
    json!({"type": "map", "orientation": "orthogonal", "width": width, "height": height, "tilewidth": 4, "tileheight": 4,
           "tilesets": [{"firstgid": 1, "source": "tiles.tsj"}], "layers": layers})
}

pub fn one_tile(gid: u32) -> Value {
    map(1, 1, json!([tiles("ground", 1, &[gid])]))
}

pub fn with(mut base: Value, more: Value) -> Value {
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    base
}

pub fn property(name: &str, value: Value) -> Value {
    let kind = match &value {
        Value::Bool(_) => "bool",
        Value::Number(_) => "int",
        _ => "string",
    };
    json!({"name": name, "type": kind, "value": value})
}

pub fn pixel(bitmap: &Bitmap, x: i32, y: i32) -> [u8; 4] {
    bitmap.pixel(IVec2::new(x, y)).to_le_bytes()
}

pub fn picture(snapshot: &Snapshot) -> Bitmap {
    let part =
        snapshot.parts.first().unwrap_or_else(|| panic!("nothing was read: {:?}", messages(&snapshot.trace.problems)));
    tilescope::draw::rasterise(&part.level.map).unwrap()
}

pub fn messages(problems: &[Problem]) -> Vec<String> {
    problems.iter().map(Problem::to_string).collect()
}

pub fn problems_of(snapshot: &Snapshot) -> Vec<Problem> {
    tilescope::check::gather(snapshot, snapshot.parts.iter().flat_map(tilescope::check::check_part))
}

impl Folder {
    pub fn empty() -> Self {
        let keep = tempfile::tempdir().unwrap();
        Self { path: dunce::canonicalize(keep.path()).unwrap(), _keep: keep }
    }

    /// With `tiles.png` and `tiles.tsj` in it.
    pub fn new() -> Self {
        let folder = Self::empty();
        folder.write("tiles.png", sheet());
        folder.json("tiles.tsj", &tileset());
        folder
    }

    pub fn at(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.at(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path
    }

    pub fn json(&self, name: &str, value: &Value) -> PathBuf {
        self.write(name, format!("{value:#}"))
    }

    /// Saves as Tiled does: to another name, then a rename.
    pub fn save(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let draft = self.write(&format!("{name}.aB3xYz"), bytes);
        patiently(|| std::fs::rename(&draft, self.at(name)));
    }

    pub fn open(&self, map: &Value) -> Snapshot {
        Snapshot::open(self.json("map.tmj", map))
    }

    /// The picture of a map that must read cleanly.
    pub fn draw(&self, map: &Value) -> Bitmap {
        let snapshot = self.open(map);
        assert_eq!(messages(&snapshot.trace.problems), [""; 0]);
        picture(&snapshot)
    }

    pub fn run(&self, arguments: &[&str]) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tilescope"));
        let output = command
            .args(arguments)
            .current_dir(&self.path)
            .env("TILESCOPE_DATA", self.at("data"))
            .env_remove("DISPLAY")
            .output()
            .unwrap();
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
        Output {
            status: output.status.code().expect("it was killed"),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    pub fn image(&self, name: &str) -> image::RgbaImage {
        image::open(self.at(name)).unwrap().into_rgba8()
    }
}

/// Windows refuses to replace or remove what another thread is reading, and a test saves sooner than any person.
#[track_caller]
pub fn patiently(change: impl Fn() -> std::io::Result<()>) {
    let retries = if cfg!(windows) { 100 } else { 0 };
    for _ in 0..retries {
        if change().is_ok() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    change().unwrap();
}

pub fn demo(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/demo").join(name)
}

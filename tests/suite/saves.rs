//! Each way that a file can be saved, on a real folder with the real watcher.

use std::io::Write;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use serde_json::json;
use tilescope::snapshot::{Request, Snapshot};
use tilescope::watch::{Unsaved, Update, Watcher};

use crate::support::*;

/// How long to wait for what must happen. It is no measure of speed.
pub const PATIENCE: Duration = Duration::from_secs(30);
/// How long to wait for what must not.
const QUIET: Duration = Duration::from_millis(700);

pub struct Watched {
    pub watcher: Watcher,
    pub updates: mpsc::Receiver<Update>,
    pub seen: Vec<Arc<Snapshot>>,
}

pub fn color(snapshot: &Snapshot) -> Option<[u8; 4]> {
    snapshot.parts.last().map(|part| pixel(&tilescope::draw::rasterise(&part.level.map).unwrap(), 0, 0))
}

impl Watched {
    pub fn new(path: std::path::PathBuf, poll: bool) -> Self {
        let (sender, updates) = mpsc::channel();
        let watcher = Watcher::spawn(poll, move |update| _ = sender.send(update));
        watcher.open(Request { path, ..Request::default() });
        let mut watched = Self { watcher, updates, seen: Vec::new() };
        watched.until(|_| true);
        watched
    }

    /// A red map called `map.tmj`.
    pub fn red(folder: &Folder) -> Self {
        Self::new(folder.json("map.tmj", &one_tile(1)), false)
    }

    /// Shows a copy in place of `map.tmj`, as Tiled's extension asks.
    pub fn show_copy(&self, folder: &Folder, copy: std::path::PathBuf) {
        self.watcher
            .show_unsaved(folder.at("map.tmj").into(), Unsaved { copy: Some(copy.into()), painted: Vec::new() });
    }

    #[track_caller]
    pub fn until(&mut self, done: impl Fn(&Snapshot) -> bool) -> Update {
        loop {
            let update = self.updates.recv_timeout(PATIENCE).expect("the save never showed");
            self.seen.push(update.snapshot.clone());
            if done(&update.snapshot) {
                return update;
            }
        }
    }

    #[track_caller]
    pub fn shows(&mut self, wanted: [u8; 4]) -> Update {
        self.until(|snapshot| color(snapshot) == Some(wanted) && snapshot.trace.problems.is_empty())
    }

    /// The snapshot that is left once nothing more comes.
    pub fn settled(&mut self) -> Arc<Snapshot> {
        self.seen.extend(std::iter::from_fn(|| self.updates.recv_timeout(QUIET).ok()).map(|update| update.snapshot));
        self.seen.last().unwrap().clone()
    }

    fn never_complained(&self) -> bool {
        self.seen.iter().all(|snapshot| snapshot.trace.problems.is_empty())
    }
}

pub fn flat(color: [u8; 4]) -> Vec<u8> {
    png(16, 4, |_, _| color)
}

#[test]
fn a_file_renamed_over_the_map_shows_again_and_again() {
    let folder = Folder::new();
    let mut watched = Watched::red(&folder);
    for (gid, color) in [(2, GREEN), (3, BLUE), (1, RED)].repeat(10) {
        folder.save("map.tmj", one_tile(gid).to_string());
        watched.shows(color);
    }
}

#[test]
fn a_file_rewritten_in_pieces_never_flashes_an_error() {
    let folder = Folder::new();
    let mut watched = Watched::red(&folder);
    let mut file = std::fs::File::create(folder.at("map.tmj")).unwrap();
    for piece in one_tile(2).to_string().as_bytes().chunks(90) {
        std::thread::sleep(Duration::from_millis(200));
        file.write_all(piece).unwrap();
    }
    drop(file);
    watched.shows(GREEN);
    assert!(watched.never_complained());
}

#[test]
fn an_image_that_vanishes_keeps_its_old_picture_until_it_is_back() {
    let folder = Folder::new();
    let mut watched = Watched::red(&folder);
    patiently(|| std::fs::remove_file(folder.at("tiles.png")));
    watched.until(|snapshot| snapshot.stale().count() == 1);
    assert!(watched.seen.iter().all(|snapshot| color(snapshot) == Some(RED)));
    folder.write("tiles.png", flat(WHITE));
    watched.shows(WHITE);
}

#[test]
fn a_change_to_any_image_alone_shows() {
    let folder = Folder::new();
    let collection = json!({"firstgid": 10, "tiles": [{"id": 0, "image": "art/one.png"}]});
    let maps = [
        ("tiles.png", one_tile(1)),
        ("art/one.png", with(one_tile(10), json!({"tilesets": [collection]}))),
        ("sky/sky.png", map(1, 1, json!([layer("sky", "imagelayer", json!({"image": "sky/sky.png"}))]))),
    ];
    for (image, map) in maps {
        folder.write(image, flat(RED));
        let mut watched = Watched::new(folder.json("map.tmj", &map), false);
        folder.write(image, flat(BLUE));
        watched.shows(BLUE);
    }
}

#[test]
fn a_template_the_rules_the_project_and_the_world_show() {
    let folder = Folder::new();
    let template = |gid: u32| {
        json!({"type": "template", "tileset": {"firstgid": 1, "source": "../tiles.tsj"}, "object": {"gid": gid}})
            .to_string()
    };
    folder.write("maps/thing.tj", template(1));
    folder.json(
        "maps/a.tmj",
        &with(map(1, 1, json!([objects(json!([{"id": 1, "template": "thing.tj", "y": 4}]))])), json!({"tilesets": []})),
    );
    let world = |x: i32| {
        json!({"maps": [{"fileName": "maps/a.tmj", "x": x, "y": 0}], "patterns": [{"regexp": r"^(\d)_(\d)\.tmj$"}]})
            .to_string()
    };
    let mut watched = Watched::new(folder.write("all.world", world(0)), false);
    folder.save("maps/thing.tj", template(2));
    watched.shows(GREEN);
    folder.save("tilescope.toml", "[physics]\ngravity = 5");
    watched.until(|snapshot| snapshot.parts[0].level.numbers.gravity == 5.0);
    for name in ["Door", "Key"] {
        folder.save(
            "game.tiled-project",
            json!({"propertyTypes": [{"name": name, "type": "class", "members": []}]}).to_string(),
        );
        watched.until(|snapshot| snapshot.parts[0].level.map.types.classes.contains_key(name));
    }
    folder.save("all.world", world(40));
    watched.until(|snapshot| snapshot.parts[0].position.x == 40.0);
    folder.save("1_1.tmj", one_tile(3).to_string());
    watched.shows(BLUE);
}

#[test]
fn of_two_saves_of_equal_size_and_time_the_later_shows_whether_watching_or_polling() {
    for poll in [false, true] {
        let folder = Folder::new();
        let mut watched = Watched::new(folder.write("map.tmj", one_tile(1).to_string()), poll);
        let time = folder.at("map.tmj").metadata().unwrap().modified().unwrap();
        for gid in [2, 3] {
            let draft = folder.write("draft", one_tile(gid).to_string());
            std::fs::File::options().write(true).open(&draft).unwrap().set_modified(time).unwrap();
            patiently(|| std::fs::rename(&draft, folder.at("map.tmj")));
        }
        assert_eq!(watched.shows(BLUE).polling, poll);
        assert_eq!(color(&watched.settled()), Some(BLUE));
    }
}

#[test]
fn watching_survives_a_folder_that_is_deleted_or_swapped() {
    let folder = Folder::empty();
    let fill = |name: &str, gid: u32| {
        folder.write(&format!("{name}/maps/tiles.png"), sheet());
        folder.json(&format!("{name}/maps/tiles.tsj"), &tileset());
        folder.json(&format!("{name}/maps/map.tmj"), &one_tile(gid))
    };
    let mut watched = Watched::new(fill("game", 1), false);
    for (gid, color) in [(2, GREEN), (3, BLUE)].repeat(3) {
        patiently(|| std::fs::remove_dir_all(folder.at("game")));
        fill("game", gid);
        watched.shows(color);
    }
    fill("next", 1);
    patiently(|| std::fs::rename(folder.at("game"), folder.at("old")));
    patiently(|| std::fs::rename(folder.at("next"), folder.at("game")));
    watched.shows(RED);
    watched.settled();
    folder.save("game/maps/map.tmj", one_tile(2).to_string());
    watched.shows(GREEN);
}

#[test]
fn a_missing_tileset_is_picked_up_from_a_folder_that_did_not_exist() {
    let folder = Folder::empty();
    let mut watched = Watched::new(
        folder.json(
            "map.tmj",
            &with(one_tile(2), json!({"tilesets": [{"firstgid": 1, "source": "new/deep/tiles.tsj"}]})),
        ),
        false,
    );
    folder.json("new/deep/tiles.tsj", &with(tileset(), json!({"image": "newer/tiles.png"})));
    watched.until(|snapshot| messages(&snapshot.trace.problems).concat().contains("tiles.png"));
    folder.write("new/deep/newer/tiles.png", sheet());
    watched.shows(GREEN);
}

#[cfg(unix)]
#[test]
fn saves_show_through_symbolic_links() {
    let (folder, elsewhere) = (Folder::new(), Folder::empty());
    patiently(|| std::fs::remove_file(folder.at("tiles.png")));
    std::os::unix::fs::symlink(elsewhere.write("art/real.png", sheet()), folder.at("tiles.png")).unwrap();
    std::os::unix::fs::symlink(folder.json("map.tmj", &one_tile(1)), elsewhere.at("link.tmj")).unwrap();
    let mut watched = Watched::new(elsewhere.at("link.tmj"), false);
    folder.save("map.tmj", one_tile(2).to_string());
    watched.shows(GREEN);
    elsewhere.save("art/real.png", flat(WHITE));
    watched.shows(WHITE);
}

#[test]
fn a_broken_save_leaves_the_last_good_map_marked_stale_until_it_is_mended() {
    let folder = Folder::new();
    let mut watched = Watched::red(&folder);
    for (name, good) in [("map.tmj", one_tile(1)), ("tiles.tsj", tileset())] {
        folder.save(name, "{\n  \"width\": oops\n}");
        let stale = watched.until(|snapshot| snapshot.stale().count() == 1).snapshot;
        assert_eq!(
            (color(&stale), stale.stale().next().unwrap().short_location()),
            (Some(RED), format!("{name}:2:12"))
        );
        folder.save(name, good.to_string());
        watched.shows(RED);
    }
}

#[test]
fn a_map_that_opens_broken_shows_once_it_is_mended() {
    let folder = Folder::new();
    let mut watched = Watched::new(folder.write("map.tmj", "{"), false);
    folder.save("map.tmj", one_tile(3).to_string());
    watched.shows(BLUE);
}

#[test]
fn reading_the_files_or_saving_others_starts_no_reload() {
    let folder = Folder::new();
    let mut watched = Watched::red(&folder);
    Snapshot::open(folder.at("map.tmj"));
    folder.save("notes.txt", "unrelated");
    watched.settled();
    assert_eq!(watched.seen.len(), 1);
}

#[test]
fn only_what_changed_is_read_again_and_outlined() {
    let folder = Folder::new();
    let two_layers = |gid: u32| {
        map(
            3,
            1,
            json!([
                with(tiles("a", 3, &[1, 1, 1]), json!({"id": 1})),
                with(tiles("b", 3, &[0, 0, gid]), json!({"id": 2}))
            ]),
        )
    };
    let mut watched = Watched::new(folder.write("map.tmj", two_layers(2).to_string()), false);
    folder.save("map.tmj", two_layers(3).to_string());
    let update = watched.until(|_| true);
    let [before, after] = [0, 1].map(|index| watched.seen[index].parts[0].level.map.clone());
    assert!(Arc::ptr_eq(&before.tilesets[0].tileset, &after.tilesets[0].tileset));
    assert_eq!(
        [0, 1].map(|index| Arc::ptr_eq(before.layers[index].cells().unwrap(), after.layers[index].cells().unwrap())),
        [true, false]
    );
    assert_eq!(
        update.changes.iter().map(|change| (change.layer, change.area.rounded_out().xywh())).collect::<Vec<_>>(),
        [(Some(1), [8, 0, 4, 4])]
    );
}

#[test]
fn unsaved_work_shows_until_a_real_save_takes_over() {
    let (folder, inbox) = (Folder::new(), Folder::empty());
    let mut watched = Watched::red(&folder);
    let aside = with(
        one_tile(2),
        json!({"tilesets": [{"firstgid": 1, "source": format!("../{}/tiles.tsj", folder.path.file_name().unwrap().display())}]}),
    );
    watched.show_copy(&folder, inbox.json("unsaved.tmj", &aside));
    assert!(watched.shows(GREEN).snapshot.unsaved);
    folder.save("map.tmj", one_tile(3).to_string());
    assert!(!watched.shows(BLUE).snapshot.unsaved);
}

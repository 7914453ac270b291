//! The link with Tiled, with the extension's part played by hand. `tests/desktop` has the real one.

use std::fs;

use eframe::egui::Key;
use glam::DVec2;
use serde_json::{Value, json};
use tilescope::tiled::{self, TiledState};

use crate::saves::{Watched, color};
use crate::support::*;
use crate::window::Window;

fn painted(cells: Value) -> tilescope::watch::Unsaved {
    serde_json::from_value::<TiledState>(json!({"painted": cells})).unwrap().unsaved()
}

#[test]
fn painted_cells_go_over_the_map_until_it_is_saved() {
    let folder = Folder::new();
    let mut watched = Watched::red(&folder);
    // The fourth tile has another colour in each corner, so each flip shows.
    let cases =
        [(json!([0, 1, 0]), GREEN), (json!([0, 3, 1]), GREEN), (json!([0, 3, 2]), BLUE), (json!([-1, 0, 0]), CLEAR)];
    for (tile, wanted) in cases {
        let cells = json!([[0, 0, 0, tile[0], tile[1], tile[2]], [0, 9, -9, 0, 0, 0]]);
        watched.watcher.show_unsaved(folder.at("map.tmj").into(), painted(cells));
        let snapshot = watched.until(|_| true).snapshot;
        assert_eq!(color(&snapshot), Some(wanted));
        assert!(snapshot.unsaved);
    }
    folder.save("map.tmj", one_tile(3).to_string());
    assert!(!watched.shows(BLUE).snapshot.unsaved);
}

#[test]
fn painting_grows_an_infinite_map() {
    let folder = Folder::new();
    let ground = layer("ground", "tilelayer", json!({"chunks": []}));
    let path = folder.json("map.tmj", &with(map(1, 1, json!([ground])), json!({"infinite": true})));
    let mut watched = Watched::new(path.clone(), false);
    watched.watcher.show_unsaved(path.into(), painted(json!([[0, -40, 70, 0, 2, 0]])));
    let snapshot = watched.until(|_| true).snapshot;
    let cells: Vec<_> = snapshot.parts[0].level.map.layers[0].cells().unwrap().filled().collect();
    assert_eq!(cells, [([-40, 70].into(), tilescope::map::Gid(3))]);
}

/// 4,000 pixels wide, with a tile at one column.
fn long_map(column: usize) -> Value {
    let gids: Vec<_> = (0..1000).map(|x| u32::from(x == column)).collect();
    map(1000, 1, json!([with(tiles("ground", 1000, &gids), json!({"id": 1}))]))
}

/// Sends a state, and waits until the window has taken it in.
fn tell(window: &mut Window, folder: &Folder, object: u32, more: Value) {
    let listening = window.data.at("tiled/listening");
    window.until(|_| listening.exists());
    let state = json!({"script": tiled::edition(), "has_timer": true, "map": folder.at("map.tmj"), "object": object});
    window.data.save("tiled/state.json", with(state, more).to_string());
    let subject = tilescope::app::Subject::Object(object);
    window.until(|state| state.view.selection.as_ref().is_some_and(|selection| selection.subject == subject));
}

#[test]
fn the_view_follows_tileds_unless_that_is_switched_off() {
    let folder = Folder::new();
    let mut window = Window::open(folder.json("map.tmj", &long_map(0)));
    tell(&mut window, &folder, 1, json!({"view": [3000, 2, 200, 100]}));
    assert_eq!(window.state().view.camera.centre, DVec2::new(3000.0, 2.0));
    let canvas = window.rect_of("Map");
    assert!(canvas.contains(window.point(2900.0, -48.0)));
    assert!(canvas.contains(window.point(3100.0, 52.0)));

    window.control(Key::L);
    tell(&mut window, &folder, 2, json!({"view": [500, 2, 200, 100]}));
    assert_eq!(window.state().view.camera.centre.x, 3000.0);
    window.control(Key::L);
    assert_eq!(window.state().view.camera.centre.x, 500.0);
}

#[test]
fn a_change_out_of_view_gets_an_arrow_that_leads_there() {
    let folder = Folder::new();
    let mut window = Window::open(folder.json("map.tmj", &long_map(0)));
    window.control(Key::Num0);
    assert!(!window.says("Go to the change"));
    let revision = window.state().document.revision;
    folder.save("map.tmj", long_map(1000).to_string());
    window.until(|state| state.document.revision > revision);
    let canvas = window.rect_of("Map");
    assert!(window.rect_of("Go to the change").center().x < canvas.left() + 40.0);
    window.click("Go to the change");
    assert!(canvas.contains(window.point(2.0, 2.0)));
    assert!(!window.says("Go to the change"));
}

#[test]
fn a_script_of_another_release_is_noticed() {
    let folder = Folder::new();
    let mut window = Window::open(folder.json("map.tmj", &one_tile(1)));
    tell(&mut window, &folder, 1, json!({"summoned": 1}));
    assert!(!window.says("another release"));
    tell(&mut window, &folder, 2, json!({"summoned": 2, "script": ""}));
    assert!(window.says("another release"));
}

#[test]
fn installing_removes_the_old_script_but_not_somebody_elses() {
    let folder = Folder::empty();
    let old = "// Written by `tilescope install-extension`, which replaces it when run again.\nconst PROGRAM = 1;";
    for (text, stays) in [(old, false), ("// My own.", true)] {
        let file = folder.write("extensions/tilescope.js", text);
        assert_eq!(folder.run(&["install-extension", "--dir", "extensions"]).status, 0);
        assert_eq!(file.exists(), stays);
        assert!(fs::read_to_string(folder.at("extensions/tilescope.mjs")).unwrap().contains(&tiled::edition()));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn installing_finds_each_kind_of_tiled_or_says_that_it_will_not_be_seen() {
    let install = |signs: &[&str]| {
        let home = Folder::empty();
        for sign in signs {
            home.write(sign, "");
        }
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_tilescope"));
        command.arg("install-extension").env_clear().env("HOME", &home.path).env("PATH", home.at("bin"));
        let said = String::from_utf8(command.output().unwrap().stdout).unwrap();
        (home, said)
    };
    let ordinary = ".config/tiled/extensions/tilescope.mjs";

    let (home, said) = install(&["bin/tiled"]);
    assert!(home.at(ordinary).exists());
    assert_eq!(said.lines().count(), 1);

    let (home, _) = install(&["bin/tiled", "bin/tiled.ini"]);
    assert!(home.at("bin/extensions/tilescope.mjs").exists());
    assert!(!home.at(ordinary).exists());

    let (home, said) = install(&[".var/app/org.mapeditor.Tiled/cache/x"]);
    assert!(home.at(".var/app/org.mapeditor.Tiled/config/tiled/extensions/tilescope.mjs").exists());
    assert!(said.contains("open Tilescope first"), "{said}");

    assert!(install(&["snap/tiled/current/x"]).1.contains("Snap will not see"));
    assert!(install(&[]).1.contains("program was not found"));
}

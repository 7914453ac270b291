//! Writing a file loses nothing: not a designer's art, not an earlier export, not the demo.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use serde_json::json;
use tilescope::snapshot::Snapshot;
use tilescope::write::{Destination, OutputKind, write_atomically};

use crate::support::*;

fn with_map() -> Folder {
    let folder = Folder::new();
    folder.json("map.tmj", &one_tile(1));
    folder
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn render_leaves_the_image_of_a_tileset_that_cannot_be_read() {
    let folder = with_map();
    for broken in [r#"{"image": "tiles.png", oops"#, "{", ""] {
        folder.write("tiles.tsj", broken);
        let output = folder.run(&["render", "map.tmj", "tiles.png"]);
        assert_eq!(output.status, 1);
        assert!(output.err.contains("may use this file"), "{}", output.err);
    }
    fs::remove_file(folder.at("tiles.tsj")).unwrap();
    folder.run(&["render", "map.tmj", "tiles.png"]);
    assert_eq!(fs::read(folder.at("tiles.png")).unwrap(), sheet());
}

#[test]
fn render_replaces_its_own_picture_even_while_a_tileset_is_missing() {
    let folder = with_map();
    folder.run(&["render", "map.tmj", "out.png"]);
    fs::remove_file(folder.at("tiles.tsj")).unwrap();
    folder.run(&["render", "map.tmj", "out.png", "--scale", "2"]);
    assert_eq!(folder.image("out.png").dimensions(), (8, 8));
}

#[test]
fn render_leaves_the_image_of_a_hidden_layer() {
    let folder = Folder::new();
    folder.write("sky.png", sheet());
    folder.json(
        "map.tmj",
        &map(1, 1, json!([layer("sky", "imagelayer", json!({"image": "sky.png", "visible": false}))])),
    );
    assert!(folder.run(&["render", "map.tmj", "sky.png"]).err.contains("itself uses"));
}

#[test]
fn render_leaves_a_read_only_file() {
    let folder = with_map();
    let out = folder.write("out.png", sheet());
    let mut permissions = out.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&out, permissions).unwrap();
    assert!(folder.run(&["render", "map.tmj", "out.png"]).err.contains("read-only"));
    assert_eq!(fs::read(out).unwrap(), sheet());
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_mode_and_the_link_to_it() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = with_map();
    let out = folder.write("out.png", sheet());
    fs::set_permissions(&out, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&out, folder.at("link.png")).unwrap();
    assert_eq!(folder.run(&["render", "map.tmj", "link.png"]).status, 0);
    assert_eq!(folder.image("out.png").dimensions(), (4, 4));
    assert_eq!(out.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert!(folder.at("link.png").is_symlink());
}

#[test]
fn render_writes_no_png_under_another_name() {
    let folder = with_map();
    let before = names_in(&folder.path);
    for name in ["a.jpg", "picture"] {
        let output = folder.run(&["render", "map.tmj", name]);
        assert_eq!(output.status, 1);
        assert!(output.err.contains("must end in .png"), "{}", output.err);
    }
    assert_eq!(names_in(&folder.path), before);
}

#[test]
fn a_dash_sends_the_picture_down_a_pipe() {
    let folder = with_map();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_tilescope"));
    let output = command.args(["render", "map.tmj", "-"]).current_dir(&folder.path).output().unwrap();
    assert_eq!(image::load_from_memory(&output.stdout).unwrap().into_rgba8()[(0, 0)].0, RED);
    assert!(!folder.at("-").exists());
}

#[test]
fn a_pipe_that_is_closed_early_is_no_error() {
    let folder = with_map();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_tilescope"));
    let output = command.arg("render").arg(folder.at("map.tmj")).arg("-").stdout(writer).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
}

#[test]
fn a_write_that_fails_leaves_the_old_file_and_nothing_else() {
    let folder = Folder::empty();
    let path = folder.write("out.png", "old");
    let result = write_atomically(&path, |file| {
        file.write_all(b"half")?;
        Err(io::ErrorKind::StorageFull.into())
    });
    assert_eq!(result.unwrap_err().kind(), io::ErrorKind::StorageFull);
    assert_eq!(fs::read_to_string(path).unwrap(), "old");
    assert_eq!(names_in(&folder.path), ["out.png"]);
}

/// Windows shows the draft until it is closed, which the end of a process does too.
#[cfg(unix)]
#[test]
fn a_write_under_way_has_no_file_that_a_kill_could_leave() {
    let folder = Folder::empty();
    let write = |file: &mut fs::File| {
        file.write_all(b"half")?;
        assert_eq!(names_in(&folder.path), [""; 0]);
        Ok(())
    };
    write_atomically(&folder.at("out.png"), write).unwrap();
}

#[test]
fn a_replay_replaces_only_another_replay() {
    let folder = with_map();
    let snapshot = Snapshot::open(folder.at("map.tmj"));
    let allows = |text: &str| Destination::new(&folder.write("run.json", text), OutputKind::Replay, &snapshot).is_ok();
    assert!(allows(r#"{"inputs": []}"#));
    assert!(!allows(r#"{"name": "my-game", "version": "1.0.0"}"#));
}

fn is_as_shipped(folder: &Folder, name: &str) -> bool {
    fs::read(folder.at(name)).unwrap() == fs::read(demo(name)).unwrap()
}

/// A copy of the demo from a release whose `gem.tsj` was another, and which had an `old.png` and no rules file.
fn older_demo() -> Folder {
    let folder = Folder::empty();
    tilescope::demo::unpack(&folder.path).unwrap();
    let mut edition: serde_json::Value =
        serde_json::from_slice(&fs::read(folder.at(".edition.json")).unwrap()).unwrap();
    for name in ["gem.tsj", "old.png"] {
        folder.write(name, "older");
        edition[name] = xxhash_rust::xxh3::xxh3_64(b"older").into();
    }
    edition.as_object_mut().unwrap().remove("tilescope.toml");
    fs::remove_file(folder.at("tilescope.toml")).unwrap();
    folder.json(".edition.json", &edition);
    folder
}

#[test]
fn an_older_demo_that_was_never_edited_is_renewed() {
    let folder = older_demo();
    tilescope::demo::unpack(&folder.path).unwrap();
    assert!(is_as_shipped(&folder, "gem.tsj"));
    assert!(is_as_shipped(&folder, "tilescope.toml"));
    assert!(!folder.at("old.png").exists());
}

#[test]
fn an_older_demo_with_an_edit_or_a_map_of_ones_own_stays_as_it_is() {
    for edited in ["meadow.tmj", "mine.tmj"] {
        let folder = older_demo();
        folder.write(edited, "edited");
        tilescope::demo::unpack(&folder.path).unwrap();
        assert_eq!(fs::read_to_string(folder.at(edited)).unwrap(), "edited");
        assert_eq!(fs::read_to_string(folder.at("gem.tsj")).unwrap(), "older");
        assert!(folder.at("old.png").exists());
        assert!(!folder.at("tilescope.toml").exists());
    }
}

#[test]
fn demo_files_that_a_full_disk_cut_short_are_written_again() {
    let folder = Folder::empty();
    folder.write("meadow.tmj", "edited");
    folder.write("terrain.tsj", &fs::read(demo("terrain.tsj")).unwrap()[..4096]);
    folder.write("gem.tsj", "");
    tilescope::demo::unpack(&folder.path).unwrap();
    assert!(is_as_shipped(&folder, "terrain.tsj"));
    assert!(is_as_shipped(&folder, "gem.tsj"));
}

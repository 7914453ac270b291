//! `tilescope diff OLD NEW`.

use serde_json::{Value, json};

use crate::support::*;

/// `old.tmj` and `new.tmj`: red maps of 200x200 cells, the new one with a blue cell in it.
fn one_cell_apart() -> Folder {
    let folder = Folder::new();
    let mut gids = vec![1; 200 * 200];
    folder.write("old.tmj", map(200, 200, json!([tiles("ground", 200, &gids)])).to_string());
    gids[50 * 200 + 120] = 3;
    folder.write("new.tmj", map(200, 200, json!([tiles("ground", 200, &gids)])).to_string());
    folder
}

#[test]
fn it_tells_the_change_in_words_json_and_markdown() {
    let folder = one_cell_apart();
    let told = |format: &str| folder.run(&["diff", "old.tmj", "new.tmj", "--format", format]);
    assert_eq!(
        told("human").out.trim_end(),
        "new.tmj: 1 cell changed\nold.tmj → new.tmj\n\n  Cell 120, 50\n    ~ 1 cell changed on ground\n        \
         tile: tiles 0 → tiles 2"
    );
    assert!(told("markdown").out.contains("- **Cell 120, 50**\n  - 1 cell changed on ground\n"));
    let json = told("json").json();
    assert_eq!(json["same"], false);
    assert_eq!(json["cells"], 1);
    assert_eq!(json["patches"][0]["area"], json!([120, 50, 1, 1]));
}

#[test]
fn the_exit_code_tells_a_difference_from_trouble() {
    let folder = one_cell_apart();
    let status = |arguments: &[&str]| folder.run(&[&["diff"], arguments].concat()).status;
    assert_eq!(status(&["old.tmj", "new.tmj"]), 0);
    assert_eq!(status(&["old.tmj", "old.tmj", "--exit-code"]), 0);
    assert_eq!(status(&["old.tmj", "new.tmj", "--exit-code"]), 1);
    assert_eq!(status(&["old.tmj", "absent.tmj"]), 1);
    assert_eq!(status(&["old.tmj", "absent.tmj", "--exit-code"]), 2);
    assert_eq!(status(&["old.tmj", "new.tmj", "old.tmj"]), 2);
}

#[test]
fn the_picture_is_cropped_to_the_change_and_shows_it_in_the_middle_panel() {
    let folder = one_cell_apart();
    assert_eq!(folder.run(&["diff", "old.tmj", "new.tmj", "--image", "out.png"]).status, 0);
    let picture = folder.image("out.png");
    assert!(picture.height() < 100);
    let count = |panel: u32, color: [u8; 4]| {
        picture.enumerate_pixels().filter(|(x, _, pixel)| x * 3 / picture.width() == panel && pixel.0 == color).count()
    };
    assert_eq!([count(0, RED), count(0, BLUE)], [20 * 20, 0]);
    assert_eq!([count(1, RED), count(1, BLUE)], [20 * 20 - 16, 16]);
    assert_eq!(count(2, RED), 0);
}

#[test]
fn the_picture_is_never_written_over_the_art() {
    let folder = one_cell_apart();
    let output = folder.run(&["diff", "old.tmj", "new.tmj", "--image", "tiles.png"]);
    assert!(output.err.contains("left alone"), "{}", output.err);
    assert_eq!(std::fs::read(folder.at("tiles.png")).unwrap(), sheet());
}

#[test]
fn a_name_from_a_map_stays_text() {
    let folder = Folder::new();
    folder.json("old.tmj", &map(1, 1, json!([objects(json!([]))])));
    folder.json("new.tmj", &map(1, 1, json!([objects(json!([{"id": 1, "name": "\u{1b}[2J<b>[a](b) @all\n# x"}]))])));
    let told = |format: &str| folder.run(&["diff", "old.tmj", "new.tmj", "--format", format]).out;
    assert!(told("human").contains(r"+ \u{1b}[2J<b>[a](b) @all\n# x #1 added"), "{}", told("human"));
    assert!(told("markdown").contains("\\<b\\>\\[a\\](b) @\u{2060}all"), "{}", told("markdown"));
}

#[test]
fn two_folders_are_compared_map_by_map() {
    let folder = Folder::new();
    let beside = |gid: u32| with(one_tile(gid), json!({"tilesets": [{"firstgid": 1, "source": "../tiles.tsj"}]}));
    let files = [("a/same", 1), ("b/same", 1), ("a/edited", 1), ("b/edited", 2), ("a/gone", 1), ("b/fresh", 1)];
    for (name, gid) in files {
        folder.json(&format!("{name}.tmj"), &beside(gid));
    }
    let json = folder.run(&["diff", "a", "b", "--format", "json", "--image", "pictures"]).json();
    let told: Vec<Value> =
        json["maps"].as_array().unwrap().iter().map(|map| json!([map["path"], map["status"]])).collect();
    assert_eq!(json!(told), json!([["edited.tmj", "changed"], ["fresh.tmj", "added"], ["gone.tmj", "removed"]]));
    assert!(folder.at("pictures/edited.tmj.diff.png").is_file());
}

#[test]
fn a_world_tells_which_of_its_maps_moved() {
    let folder = Folder::new();
    folder.json("room.tmj", &one_tile(1));
    for (name, x) in [("old.world", 0), ("new.world", 8)] {
        folder.json(name, &json!({"type": "world", "maps": [{"fileName": "room.tmj", "x": x, "y": 0}]}));
    }
    let out = folder.run(&["diff", "old.world", "new.world"]).out;
    assert!(out.contains("~ map room.tmj moved\n        position: (0, 0) → (8, 0)"), "{out}");
}

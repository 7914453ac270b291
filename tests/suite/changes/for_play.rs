//! What a change means for play.

use serde_json::json;

use crate::support::*;

const ROOM: &str = "
    ............
    ............
    .P...g....W.
    ############";

/// What `diff` says of play once a game has been edited, each as its tone and message.
fn consequences(mut game: Game, edit: impl FnOnce(&mut Game)) -> Vec<String> {
    game.save();
    let before = Folder::empty();
    for entry in std::fs::read_dir(&game.folder.path).unwrap().map(Result::unwrap) {
        std::fs::copy(entry.path(), before.path.join(entry.file_name())).unwrap();
    }
    edit(&mut game);
    game.save();
    let found = game
        .folder
        .run(&["diff", before.at("map.tmj").to_str().unwrap(), "map.tmj", "--format=json", "--seconds=600"])
        .json();
    let line =
        |told: &serde_json::Value| format!("{}: {}", told["tone"].as_str().unwrap(), told["message"].as_str().unwrap());
    found["play"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn a_wall_is_collision_added_and_a_level_that_cannot_be_finished() {
    let told = consequences(Game::new(ROOM), |game| (0..3).for_each(|y| *game.cell(8, y) = json!(1)));
    assert_eq!(told[0], "worse: no route to an exit is found any more");
    assert!(told.contains(&"worse: win #3: reached unhurt → no route found".to_owned()), "{told:?}");
    assert_eq!(told.last().unwrap(), "neutral: collision added: 3 cells from 8, 0 (solid)");
}

#[test]
fn taking_the_wall_away_is_collision_lost_and_a_level_that_can_be() {
    let mut walled = Game::new(ROOM);
    (0..3).for_each(|y| *walled.cell(8, y) = json!(1));
    let told = consequences(walled, |game| (0..3).for_each(|y| *game.cell(8, y) = json!(0)));
    assert_eq!(told[0], "better: the level can now be finished unhurt");
    assert_eq!(told.last().unwrap(), "neutral: collision lost: 3 cells from 8, 0 (solid)");
}

#[test]
fn scenery_means_nothing_for_play() {
    assert_eq!(consequences(Game::new(ROOM), |game| *game.cell(8, 1) = json!(11)), [""; 0]);
}

#[test]
fn a_tiles_new_meaning_reaches_every_cell_that_shows_it() {
    let told = consequences(Game::new(ROOM), |game| {
        game.terrain["tiles"][0]["properties"] = json!([property("unisolid", json!(true))]);
    });
    assert_eq!(told, ["neutral: collision changed: 12 cells from 0, 3 (solid → one-way platform)"]);
}

#[test]
fn an_object_that_blocks_is_collision_too() {
    let crate_at = |x: i32| json!({"name": "crate", "gid": 107, "x": x, "y": 16, "width": 16, "height": 16});
    let told = consequences(Game::new(ROOM), |game| game.add(crate_at(0)));
    assert_eq!(told, ["neutral: collision added: crate #900 (solid)"]);
}

#[test]
fn a_problem_is_told_when_it_is_new_and_when_it_is_mended_but_not_between() {
    let stray = |x: i32| json!({"name": "stray", "x": x, "y": 0, "width": 8, "height": 8});
    let with_stray = || {
        let mut game = Game::new(ROOM);
        game.add(stray(-500));
        game
    };
    let new = consequences(Game::new(ROOM), |game| game.add(stray(-500)));
    assert_eq!(new.len(), 1, "{new:?}");
    assert!(new[0].starts_with("worse: new warning: "), "{new:?}");
    assert_eq!(consequences(with_stray(), |game| game.object("stray")["x"] = json!(-600)), [""; 0]);
    let mended = consequences(with_stray(), |game| game.object("stray")["x"] = json!(0));
    assert!(mended[0].starts_with("better: mended: "), "{mended:?}");
}

#[test]
fn a_lost_tileset_is_a_new_problem_and_no_guess_at_collision() {
    let told = consequences(Game::new(ROOM), |game| game.map["tilesets"][0]["source"] = json!("art/terrain.tsj"));
    assert_eq!(told.len(), 1, "{told:?}");
    assert!(told[0].starts_with("worse: new error: "), "{told:?}");
}

#[test]
fn a_pit_dug_one_cell_deeper_is_a_new_trap() {
    let air = "............ ".repeat(4);
    let pit = Game::new(&format!("{air} P..........W {} ############ ############", "####....#### ".repeat(3)));
    let told = consequences(pit, |game| (4..8).for_each(|x| *game.cell(x, 8) = json!(0)));
    assert!(told[0].starts_with("worse: a new trap at "), "{told:?}");
    assert_eq!(told[1..], ["neutral: collision lost: 4 cells from 4, 8 (solid)"]);
}

#[test]
fn a_wider_gap_is_a_window_that_shrank() {
    let air = ".............. ".repeat(4);
    let gap = Game::new(&format!("{air} P............W #####.....####"));
    let told = consequences(gap, |game| *game.cell(10, 5) = json!(0));
    assert!(told[0].starts_with("worse: the tightest jump to win #2, at "), "{told:?}");
    assert!(told[0].contains("has a window of 7 ticks, down from "), "{told:?}");
}

#[test]
fn a_change_of_physics_alone_is_told() {
    let air = "...... ".repeat(4);
    let ledge = Game::new(&format!("{air} .....W P..### ...### ######")).rules("preset = 'sunnyland'");
    let told = consequences(ledge, |game| {
        game.folder.write("tilescope.toml", "preset = 'sunnyland'\n[physics]\njump_speed = 100");
    });
    assert_eq!(told[0], "worse: no route to an exit is found any more");
}

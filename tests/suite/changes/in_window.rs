//! Comparing in the window.

use eframe::egui::{Key, PointerButton, vec2};
use serde_json::json;
use tilescope::app::{Baseline, State, Subject};
use tilescope::diff::Side;

use super::in_git::{commit, git, repository};
use crate::support::*;
use crate::window::Window;

fn wait_for_summary<'a>(window: &'a mut Window, summary: &str) -> &'a mut Window {
    let is_told = |state: &State| state.changes.compared().is_some_and(|it| it.is_complete && it.summary == summary);
    window.until(is_told)
}

fn save(window: &mut Window, folder: &Folder, map: &serde_json::Value) {
    let revision = window.state().document.revision;
    folder.save("map.tmj", map.to_string());
    window.until(|state| state.document.revision > revision);
}

fn row(gids: &[u32]) -> serde_json::Value {
    map(gids.len(), 1, json!([tiles("ground", gids.len(), gids)]))
}

#[test]
fn the_changes_since_the_last_commit_follow_each_save() {
    let folder = repository();
    let mut window = Window::open(folder.at("map.tmj"));
    wait_for_summary(window.control(Key::D), "no changes");
    assert!(window.says("Nothing has changed since the last commit"));
    save(&mut window, &folder, &one_tile(2));
    wait_for_summary(&mut window, "1 cell changed");
    assert!(window.says("tile: tiles 0 → tiles 1"));
}

#[test]
fn a_commit_from_before_a_rename_can_be_chosen_and_flipped_to() {
    let folder = repository();
    git(&folder, &["mv", "map.tmj", "level.tmj"]);
    commit(&folder, "Rename");
    folder.json("level.tmj", &one_tile(3));
    commit(&folder, "Paint it blue");
    let mut window = Window::open(folder.at("level.tmj"));
    window.control(Key::D).click("Compare with").until(|state| state.changes.commits.is_some()).click("Start");
    wait_for_summary(&mut window, "1 cell changed");
    assert_eq!(window.color_at(1.0, 1.0), BLUE);
    assert_eq!(window.press(Key::X).color_at(1.0, 1.0), RED);
    assert_eq!(window.press(Key::X).color_at(1.0, 1.0), BLUE);
}

#[test]
fn any_save_since_the_window_opened_can_be_compared_with() {
    let folder = Folder::new();
    let mut window = Window::open(folder.json("map.tmj", &row(&[1, 1, 1])));
    for gids in [[2, 1, 1], [2, 2, 1], [2, 2, 2]] {
        save(&mut window, &folder, &row(&gids));
    }
    window.harness.state_mut().state.compare_with(Baseline::LastSave);
    wait_for_summary(&mut window, "1 cell changed").click("Compare with").click("Save 1");
    wait_for_summary(&mut window, "2 cells changed").click("Compare with").click("As opened");
    wait_for_summary(&mut window, "3 cells changed");
}

#[test]
fn a_long_day_keeps_the_map_as_opened_and_only_its_latest_saves() {
    let folder = Folder::new();
    let mut window = Window::open(folder.json("map.tmj", &row(&[1, 1])));
    let path = window.state().document.present().unwrap().path.clone();
    for number in 1..=105 {
        folder.save("map.tmj", row(&[2, 1 + number % 2]).to_string());
        window.until(|state| state.changes.saves.of(&path).any(|save| save.number == number as usize));
    }
    let kept: Vec<_> = window.state().changes.saves.of(&path).map(|save| save.number).collect();
    assert_eq!(kept, [0].into_iter().chain(7..=105).collect::<Vec<_>>());
}

#[test]
fn the_reason_is_given_when_there_is_no_commit_to_compare_with() {
    let folder = Folder::new();
    let mut window = Window::open(folder.json("map.tmj", &one_tile(1)));
    window.control(Key::D).until(|state| state.changes.outcome.is_some());
    assert!(window.says("map.tmj is not in a git repository"));
}

#[test]
fn stepping_selects_each_change_in_turn_and_comes_round() {
    let folder = Folder::new();
    let gems = |y: i32| map(40, 4, json!([objects(json!([{"id": 1, "x": 4, "y": y}, {"id": 2, "x": 150, "y": y}]))]));
    let old = folder.json("old.tmj", &gems(4));
    let mut window = Window::open(folder.json("map.tmj", &gems(8)));
    window.harness.state_mut().state.compare_with(Baseline::File(old));
    wait_for_summary(&mut window, "2 objects moved");
    let visited = [(); 3].map(|()| window.press(Key::N).state().subject());
    assert_eq!(visited, [1, 2, 1].map(Subject::Object));
}

#[test]
fn dragging_the_swipes_line_does_not_pan_the_map() {
    let folder = Folder::new();
    let old = folder.json("old.tmj", &one_tile(1));
    let mut window = Window::open(folder.json("map.tmj", &one_tile(2)));
    window.harness.state_mut().state.compare_with(Baseline::File(old));
    wait_for_summary(&mut window, "1 cell changed").click("Swipe");
    let line = window.rect_of("Swipe line").center();
    window.drag(line, line + vec2(100.0, 0.0), PointerButton::Primary);
    assert!((window.rect_of("Swipe line").center().x - line.x - 100.0).abs() < 1.0);
    assert!(window.state().view.camera.fitted);
}

#[test]
fn the_old_version_can_be_played_until_a_save_brings_todays_back() {
    let mut game = Game::new("...... .P..W. ######");
    let mut window = Window::open(game.save());
    *game.cell(3, 1) = json!(1);
    window.save(&game).harness.state_mut().state.compare_with(Baseline::Save(0));
    wait_for_summary(&mut window, "1 cell changed");
    assert!(window.says("collision added: 1 cell at 3, 1 (solid)"));

    let has_wall = |state: &State| !state.play.current().unwrap().run.level.terrain.cell(3, 1).is_empty();
    window.press(Key::X).press(Key::F5).until(|state| state.play.is_running());
    assert!(!has_wall(window.state()));
    *game.cell(3, 0) = json!(1);
    window.save(&game);
    assert_eq!(window.state().document.shown_side(), Side::New);
    assert!(has_wall(window.state()));
}

#[test]
fn the_overview_marks_the_maps_that_changed_and_follows_saves() {
    let folder = repository();
    folder.json("resaved.tmj", &one_tile(1));
    commit(&folder, "Add a room");
    folder.write("resaved.tmj", one_tile(1).to_string());
    folder.json("fresh.tmj", &one_tile(1));
    let marked = |state: &State| -> Vec<String> {
        let maps = state.changes.game.found.iter().flat_map(|found| &found.maps);
        maps.map(|map| format!("{}: {}", map.path.file_name().unwrap().display(), map.summary)).collect()
    };
    let mut window = Window::open(&folder.path);
    window.until(|state| marked(state) == ["fresh.tmj: added"]);
    folder.save("map.tmj", one_tile(2).to_string());
    window.until(|state| marked(state) == ["fresh.tmj: added", "map.tmj: 1 cell changed"]);
    assert!(window.says("2 changed since the last commit"));

    window.control(Key::D).click("map.tmj: 1 cell changed");
    wait_for_summary(&mut window, "1 cell changed");
    assert!(!window.state().game.is_on_show);
}

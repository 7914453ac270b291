//! The Animation panel, and GIFs from the window.

use eframe::egui::Key;
use serde_json::json;

use super::Window;
use crate::gifs::{blinking, frames_of};
use crate::support::*;

fn with_clips(animation: &str) -> Game {
    let mut game = Game::new("....... ....... P.....W #######");
    set(game.actor("player"), "animation", json!(animation));
    game
}

fn on_the_player(game: &Game) -> Window {
    let mut window = Window::open(game.save());
    window.click_map(8.0, 40.0).press(Key::Period).click("Frame 1");
    window
}

#[test]
fn a_trial_outlives_other_saves_but_not_one_of_its_own_clip() {
    let mut game = with_clips(r#"{"idle": {"frames": [0, 1]}}"#);
    let mut window = on_the_player(&game);
    window.click("Frame order").control(Key::A).type_text("1, 1, 1, 0");
    set(game.actor("player"), "animation", json!(r#"{"idle": {"frames": [0, 1]}, "walk": {"frames": [1]}}"#));
    assert!(window.save(&game).says("frame 1 of 4"));
    set(game.actor("player"), "animation", json!(r#"{"idle": {"frames": [0, 1, 0]}}"#));
    assert!(window.save(&game).says("frame 1 of 3"));
}

#[test]
fn json_that_does_not_parse_is_shown_with_its_place() {
    let game = with_clips("{\"idle\":\n {\"frames\": [0, 1,]}}");
    let mut window = Window::open(game.save());
    window.click_map(8.0, 40.0).press(Key::Period);
    assert!(window.says("cannot be read at line 2, column 18: JSON allows no comma here"));
}

#[test]
fn a_clip_is_compared_with_another_and_with_its_saved_self() {
    let mut window = on_the_player(&with_clips(r#"{"idle": {"frames": [0, 1]}, "walk": {"frames": [1]}}"#));
    assert!(window.click("Compare clips").click("Compare with idle").says("idle · as saved"));
    assert!(window.click("Frame order").type_text(", 0").says("idle · as tried"));
    assert!(!window.click("Clip walk").says("as saved"));
}

#[test]
fn the_zoom_figure_is_the_true_one() {
    let mut window = on_the_player(&with_clips(r#"{"idle": {"frames": [0, 1]}}"#));
    let fitting = ((window.rect_of("Preview").size().min_elem() - 12.0) / 16.0).floor();
    assert!(window.click(&format!("Preview zoom {fitting}00%")).click("200%").says("Preview zoom 200%"));
}

#[test]
fn an_aseprite_files_tags_are_clips_that_step_the_sprite_on_the_map() {
    let folder = Folder::new();
    let page = |color| aseprite::cel(0, 255, 4, &[color; 16]);
    let first = vec![
        aseprite::layer(aseprite::PLAIN),
        aseprite::tags(&[("Hit", 0, 0, 0), ("Idle", 1, 1, 0), ("Run", 1, 2, 0)]),
        page(RED),
    ];
    folder
        .write("hero.aseprite", aseprite::file(4, 4, &[(100, first), (50, vec![page(GREEN)]), (70, vec![page(BLUE)])]));
    folder.json("tiles.tsj", &json!({"type": "tileset", "tiles": [{"id": 0, "image": "hero.aseprite"}]}));
    let mut window = Window::open(
        folder.json("map.tmj", &map(2, 2, json!([objects(json!([{"id": 1, "gid": 1, "x": 0, "y": 4}]))]))),
    );
    assert_eq!(window.color_at(2.0, 2.0), GREEN, "at rest it plays Idle");
    window.click_map(2.0, 2.0).press(Key::Period).click("Clip Run").click("Frame 2").frames(5);
    assert_eq!(window.color_at(2.0, 2.0), BLUE);
}

#[test]
fn the_map_and_the_view_export_as_gifs() {
    let folder = blinking();
    let mut window = Window::open(folder.at("map.tmj"));
    window.state().export_map_gif(Some(folder.at("all.gif")));
    window.wait_for_file(&folder.at("all.gif"));
    assert_eq!(frames_of(&folder, "all.gif").len(), 8);
    window.state().export_view_gif(Some(folder.at("view.gif")));
    window.wait_for_file(&folder.at("view.gif"));
    let zoom = window.state().view.camera.zoom as u32;
    assert_eq!(frames_of(&folder, "view.gif")[0].0.dimensions(), (8 * zoom, 4 * zoom));
}

#[test]
fn a_run_exports_as_a_gif() {
    let game = with_clips(r#"{"idle": {"frames": [0]}}"#);
    let mut window = Window::open(game.save());
    window.press(Key::F5).until(|state| state.play.is_running()).hold(Key::ArrowRight, true).frames(20);
    window.state().export_run_gif(Some(game.folder.at("run.gif")));
    window.wait_for_file(&game.folder.at("run.gif"));
    assert!(frames_of(&game.folder, "run.gif").len() > 5);
}

use eframe::egui::{Key, PointerButton, vec2};
use serde_json::json;
use tilescope::app::{Launch, PlayFrom};
use tilescope::play::{Event, Outcome, Replay, Run};
use tilescope::rules::{Choices, Preset};

use super::Window;
use crate::support::*;

const LEVEL: &str =
    "................ ................ ................ ................ P..g...........W ################";

impl Window {
    fn run(&self) -> &Run {
        &self.state().play.current().expect("nobody is playing").run
    }

    fn feet(&self) -> glam::Vec2 {
        self.run().world.player.feet(&self.run().level)
    }

    fn walk(&mut self, key: Key, frames: usize) -> &mut Self {
        self.hold(key, true).frames(frames).hold(key, false).frames(1)
    }
}

#[test]
fn f5_plays_to_the_win_retry_starts_over_and_escape_returns_to_the_view() {
    let game = Game::new(LEVEL);
    let mut window = Window::open(game.save());
    let camera = window.control(Key::Minus).state().view.camera;
    assert!(window.press(Key::F5).walk(Key::D, 170).says("You won, with a score of 5"));
    assert!(window.click("Retry").run().world.player.score == 0 && !window.says("You won"));
    window.press(Key::Escape);
    assert!(
        window.state().play.current().is_none()
            && window.state().play.trail().is_some()
            && window.state().view.camera == camera
    );
}

#[test]
fn play_starts_at_the_pointer_by_menu_or_key_and_from_the_command_line() {
    let game = Game::new(LEVEL);
    let mut window = Window::open(game.save());
    window.click_at(window.point(100.0, 40.0), PointerButton::Secondary).click("Play from here");
    assert_near(window.run().start.from.unwrap()[0], 100.0, 0.5);
    window.press(Key::Escape);
    window.hover(window.point(150.0, 90.0)).press(Key::P);
    assert_near(window.run().start.from.unwrap()[1], 79.0, 1.5);
    let launch = Launch { path: Some(game.save()), play: Some(PlayFrom::Object(2)), ..Launch::default() };
    assert_eq!(Window::launch(launch, Folder::empty(), [900.0, 600.0]).run().start.from, Some([56.0, 80.0]));
}

#[test]
fn a_tap_shorter_than_a_tick_is_not_lost_even_in_slow_motion() {
    let game = Game::new(LEVEL);
    let mut window = Window::open(game.save());
    let before = window.press(Key::F5).press(Key::T).run().world.tick;
    window.press(Key::Space).frames(37);
    assert_eq!(window.run().marks.iter().map(|mark| mark.event).collect::<Vec<_>>(), [Event::Jumped]);
    assert_near((window.run().world.tick - before) as f64, 10.0, 1.0);
}

#[test]
fn an_exit_loads_the_next_map_with_health_and_score_and_escape_comes_home() {
    let mut game = Game::new(&LEVEL.replace("..g.....", "..g.^..N"));
    let mut next = game.map.clone();
    next["layers"][1]["objects"].as_array_mut().unwrap().truncate(1);
    game.folder.json("next.tmj", &next);
    game.map["class"] = json!("first");
    let mut window = Window::open(game.save());
    window
        .press(Key::F5)
        .hold(Key::ArrowRight, true)
        .until(|state| state.play.current().unwrap().run.level.map.path().ends_with("next.tmj"))
        .hold(Key::ArrowRight, false);
    assert_eq!((window.run().world.player.health, window.run().world.player.score), (2, 5));
    window.press(Key::Escape).until(|state| state.document.parts()[0].level.map.class == "first");
}

#[test]
fn the_timeline_scrubs_steps_and_plays_on_and_the_inspector_is_live() {
    let game = Game::new(LEVEL);
    let mut window = Window::open(game.save());
    window.click_map(8.0, 72.0).press(Key::F5).walk(Key::ArrowRight, 80).press(Key::Enter).click("Timeline tab");
    let (end, track) = (window.run().world.tick, window.rect_of("Timeline"));
    assert!(window.says("velocity") && window.says("below") && window.run().world.player.score == 5);
    let scrubbed =
        window.click_at(track.left_center() + vec2(track.width() / 4.0, 0.0), PointerButton::Primary).run().world.tick;
    assert_near(scrubbed as f64, end as f64 / 4.0, 2.0);
    assert_eq!((window.run().world.player.score, window.run().last_tick()), (0, end));
    assert_eq!(
        (window.press(Key::Comma).run().world.tick, window.press(Key::Period).run().world.tick),
        (scrubbed - 1, scrubbed)
    );
    assert!(window.press(Key::Enter).run().last_tick() < end / 2);
}

#[test]
fn a_save_changes_the_running_level_and_then_redraws_the_trail() {
    let mut game = Game::new(LEVEL);
    let mut window = Window::open(game.save());
    let feet = window.press(Key::F5).walk(Key::ArrowRight, 60).press(Key::Enter).feet();
    *game.cell(8, 4) = json!(1);
    assert_eq!(window.save(&game).feet(), feet);
    assert_eq!(window.press(Key::Enter).walk(Key::ArrowRight, 90).feet().x, 123.0);
    window.press(Key::Escape);
    *game.cell(6, 4) = json!(1);
    window.save(&game).until(|state| state.play.trail().unwrap().trail().next_back().unwrap().x == 91.0);
}

#[test]
fn a_slider_changes_the_physics_and_copies_as_toml() {
    use egui_kittest::kittest::Queryable;
    let game = Game::new(LEVEL);
    let mut window = Window::open(game.save());
    window.press(Key::F5).click("Tuning tab");
    let slider = window.harness.get_by_role_and_label(eframe::egui::accesskit::Role::Slider, "gravity").rect();
    window
        .click_at(slider.left_center() + vec2(1.0, 0.0), PointerButton::Primary)
        .until(|state| state.document.is_current());
    assert_eq!(
        (window.run().level.numbers.gravity, window.click("Copy as TOML").copied.as_str()),
        (0.0, "[play]\ncontroller = \"sunnyland\"\n\n[physics]\ngravity = 0\n")
    );
}

#[test]
fn tuning_shows_the_size_that_the_player_has_and_does_not_take_it_for_a_change() {
    use eframe::egui::accesskit::Role;
    use egui_kittest::kittest::{NodeT, Queryable};
    let game = Game::new(LEVEL);
    let mut window = Window::open(game.save());
    window.click("Tuning tab").frames(3);
    let shown = ["player width", "player height"]
        .map(|name| window.harness.get_by_role_and_label(Role::Slider, name).accesskit_node().numeric_value().unwrap());
    assert_eq!(shown, game.level().player.size.as_dvec2().to_array());
    assert!(window.state().document.request.choices.numbers.is_empty());
}

#[test]
fn show_me_plays_the_route_and_it_saves_as_a_replay() {
    let game = Game::new(LEVEL);
    let mut window = Window::open(game.save());
    window.until(|state| state.analysis.routes.is_some());
    assert!(window.click("Can be finished").says("The level can be finished unhurt"));
    window
        .click("Show me")
        .until(|state| state.play.run().is_some_and(|run| run.world.outcome == Some(Outcome::Win(2))));
    let file = game.folder.at("run.json");
    window.state().save_replay(Some(file.clone()));
    assert_eq!(
        Replay::read(&tilescope::snapshot::new_loader(), &window.wait_for_file(&file).data.path.join(&file)).unwrap(),
        window.run().replay()
    );
}

#[test]
fn a_save_that_walls_off_the_exit_is_reported_and_reach_can_start_beyond_the_wall() {
    let mut game = Game::new(LEVEL);
    let mut window = Window::open(game.save());
    (0..5).for_each(|y| *game.cell(5, y) = json!(1));
    window.save(&game).until(|state| state.analysis.problems.iter().any(|problem| problem.code.name() == "no-route"));
    assert!(window.click("Problems tab").says("No route to an exit was found"));
    window
        .hover(window.point(150.0, 60.0))
        .press(Key::H)
        .until(|state| state.analysis.routes.as_ref().unwrap().reach.targets[1].route.is_some());
    assert!(window.says("From the marked spot"));
}

#[test]
fn play_walks_top_down_with_a_stand_in() {
    let folder = Folder::new();
    let layers = json!([tiles("Ground", 9, &[1; 27]), tiles("Trees", 9, &[0, 0, 0, 0, 0, 0, 0, 2, 0].repeat(3))]);
    let mut window = Window::open(folder.json("map.tmj", &map(9, 3, layers)));
    window.click("Set up this game").click("Top-down").until(|state| state.document.is_current());
    let tree = window.state().document.parts()[0].level.map.grid.centre(glam::ivec2(7, 1));
    window.click("Solid").click_map(tree.x, tree.y).press(Key::F5).until(|state| state.play.current().is_some());
    assert_eq!(window.walk(Key::D, 60).walk(Key::W, 30).feet(), glam::vec2(26.75, 2.5));
}

#[test]
fn the_status_bar_switches_the_preset_and_a_staggered_map_says_why_it_cannot_play() {
    let mut game = Game::new(LEVEL);
    game.map["orientation"] = json!("staggered");
    let mut window = Window::open(game.save());
    window
        .click("Preset")
        .click("generic")
        .until(|state| state.document.parts()[0].level.rules.preset == Preset::Generic);
    assert!(window.press(Key::F5).says("Play needs an orthogonal or isometric map"));
}

#[test]
fn choices_from_the_command_line_hold_beyond_an_exit() {
    let game = Game::new(&LEVEL.replace("..g.....", "..g....N"));
    let mut next = game.map.clone();
    next["layers"][1]["objects"].as_array_mut().unwrap().truncate(1);
    game.folder.json("next.tmj", &next);
    let choices =
        Choices { preset: Some(Preset::Sunnyland), solid_layers: vec!["walls".to_owned()], ..Choices::default() };
    let launch = Launch { path: Some(game.save()), choices: choices.clone(), ..Launch::default() };
    let mut window = Window::launch(launch, Folder::empty(), [1280.0, 800.0]);
    window.press(Key::F5).hold(Key::ArrowRight, true);
    window.until(|state| state.play.run().unwrap().level.map.path().ends_with("next.tmj"));
    assert_eq!(window.state().document.request.choices, choices);
}

#[test]
fn an_hours_replay_is_worked_out_while_the_window_goes_on() {
    let game = Game::new(LEVEL);
    let mut window = Window::open(game.save());
    let hour: Replay = serde_json::from_value(json!({"inputs": [{"ticks": 216_000}]})).unwrap();
    window.harness.state_mut().state.watch(hour.clone());
    assert!(window.state().play.awaits_replay());
    assert!(window.press(Key::Escape).state().play.current().is_none());
    assert!(!window.state().play.is_starting());

    window.harness.state_mut().state.watch(hour);
    window.until(|state| state.play.is_running());
    assert_eq!(window.state().play.run().unwrap().last_tick(), 216_000);
}

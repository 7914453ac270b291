//! The controllers, their settings, and the one mover that all but SunnyLand's share.

use glam::{Vec2, vec2};
use proptest::prelude::*;
use serde_json::{Value, json};
use tilescope::play::{Abilities, Event, Keys, Replay, Run};
use tilescope::problem::{Code, Source};
use tilescope::rules::{Controller, STARTING_POINTS};

use crate::support::*;

const ROOM: &str = "#..................# #..................# #..................# #..................# #..................# \
                    #..................# #..................# #..................# #..................# #..P...............# \
                    ####################";
const FLOOR: f32 = 160.0;

fn rules(controller: &str, physics: &str) -> String {
    format!("preset = 'generic'\n[play]\ncontroller = '{controller}'\n[physics]\n{physics}")
}

/// Gravity 1200, take-off 400 and speed 120, and no other move but those given.
fn platformer(text: &str, physics: &str) -> Game {
    Game::new(text).rules(&rules("platformer", &format!("walk_speed = 120\n{physics}")))
}

/// How high the feet get above the room's floor.
fn peak(game: &Game, holds: &[(Keys, usize)]) -> f32 {
    let mut run = game.play();
    let mut top = FLOOR;
    for &(keys, ticks) in holds {
        run.until(keys, ticks, |run| {
            top = top.min(run.feet().y);
            false
        });
    }
    FLOOR - top
}

fn block(x: f32, y: f32, width: f32, height: f32) -> Value {
    json!({"x": x, "y": y, "width": width, "height": height, "properties": [property("solid", json!(true))]})
}

fn fault(toml: &str) -> String {
    messages(&Game::new(ROOM).rules(toml).open().trace.problems).join("\n")
}

#[test]
fn a_jump_stated_by_height_and_time_has_that_height_and_time() {
    let game = platformer(ROOM, "jump_height = 48\njump_peak_secs = 0.3");
    assert_near(peak(&game, &[(Keys::JUMP, 60)]), 48.0, 0.05);
    assert_near(Abilities::of(&game.level()).unwrap().air_secs, 0.6, 0.02);
    assert_near(peak(&platformer(ROOM, "jump_height = 70\ngravity = 900"), &[(Keys::JUMP, 60)]), 70.0, 0.1);
    assert_near(peak(&platformer(ROOM, "jump_height = 70\njump_speed = 500"), &[(Keys::JUMP, 60)]), 70.0, 0.1);
}

#[test]
fn a_held_jump_pushes_for_a_limited_time_and_a_cut_one_stays_low() {
    let plain = peak(&platformer(ROOM, "jump_speed = 240"), &[(Keys::JUMP, 60)]);
    let held = platformer(ROOM, "jump_speed = 240\njump_hold_secs = 0.2");
    assert_near(peak(&held, &[(Keys::JUMP, 90)]) - plain, 48.0, 0.1);
    assert_near(peak(&held, &[(Keys::JUMP, 6), (Keys::NONE, 60)]) - plain, 24.0, 0.1);
    let twice = platformer(ROOM, "jump_speed = 240\njump_hold_secs = 0.2\nair_jumps = 1");
    assert_near(
        peak(&twice, &[(Keys::JUMP, 23), (Keys::NONE, 1), (Keys::JUMP, 60)]),
        2.0 * f64::from(plain + 48.0),
        0.5,
    );
    assert!(peak(&platformer(ROOM, "jump_cut_factor = 0.3"), &[(Keys::JUMP, 3), (Keys::NONE, 60)]) < 25.0);
}

#[test]
fn a_move_that_is_not_stated_is_off() {
    let twice = [(Keys::JUMP, 19), (Keys::NONE, 1), (Keys::JUMP, 40)];
    assert_near(peak(&platformer(ROOM, ""), &twice), 63.3, 0.1);
    assert_near(peak(&platformer(ROOM, "air_jumps = 1"), &twice), 126.7, 0.1);
    let dashed = |physics: &str| platformer(ROOM, physics).play().hold(Keys::DASH, 9).feet().x - 56.0;
    assert_eq!(dashed(""), 0.0);
    assert_near(dashed("dash_speed = 400"), 60.0, 0.01);
}

#[test]
fn the_air_has_its_own_acceleration() {
    let mut run = platformer(ROOM, "acceleration = 600\nair_acceleration = 60").play();
    assert_near(run.hold(Keys::RIGHT, 2).world.player.body.velocity.x, 20.0, 0.01);
    assert_near(run.hold(Keys::RIGHT | Keys::JUMP, 11).world.player.body.velocity.x, 40.0, 0.01);
}

#[test]
fn down_drops_through_one_platform_and_no_further() {
    let text = ".P. === ... === ###";
    assert_eq!(platformer(text, "").play().hold(Keys::DOWN, 2).hold(Keys::NONE, 60).feet().y, 16.0);
    assert_eq!(platformer(text, "drop_through = true").play().hold(Keys::DOWN, 2).hold(Keys::NONE, 60).feet().y, 48.0);
}

#[test]
fn a_lip_no_higher_than_the_step_is_walked_up() {
    let end = |lip: f32| {
        let mut game = platformer(ROOM, "step_height = 4");
        game.add(block(100.0, FLOOR - lip, 100.0, lip));
        game.play().hold(Keys::RIGHT, 40).feet()
    };
    assert_eq!(end(4.0).y, FLOOR - 4.0);
    assert_eq!(end(5.0), vec2(95.0, FLOOR));
}

#[test]
fn a_ladder_that_needs_a_key_is_passed_climbed_and_stood_on() {
    let game = platformer("..... ..... ..H.. ..H.. P.H.. #####", "climb_speed = 60\nladder_needs_key = true");
    assert_eq!(game.play().hold(Keys::RIGHT, 16).state(), "walk");
    let mut run = game.play();
    assert_eq!(run.hold(Keys::RIGHT, 16).hold(Keys::UP, 70).hold(Keys::NONE, 20).feet().y, 32.0);
    assert_eq!(run.hold(Keys::DOWN, 70).feet().y, 80.0);
}

#[test]
fn climbing_sideways_does_not_turn_sunnylands_player() {
    let mut run = Game::new("HHH HHH HPH ###").play();
    run.hold(Keys::RIGHT, 20).hold(Keys::UP, 5).hold(Keys::LEFT, 3);
    assert_eq!(run.state(), "climb");
    assert!(!run.world.player.faces_left);
}

#[test]
fn a_one_way_tile_does_not_lift_a_jump_that_falls_short_of_it() {
    let game = Game::new("... ... === ... ... .P. ###").rules("preset = 'generic'");
    assert_eq!(game.play().hold(Keys::NONE, 2).hold(Keys::JUMP, 90).feet().y, 96.0);
}

#[test]
fn a_shape_that_juts_a_hair_from_a_wall_is_no_ledge() {
    for (controller, jut) in [("sunnyland", 0.1), ("platformer", 0.1), ("platformer", 0.9)] {
        for (side, x) in [(Keys::LEFT, jut), (Keys::RIGHT, 304.0 - jut)] {
            let mut game = Game::new(ROOM).rules(&rules(controller, "jump_speed = 350\ngravity = 980"));
            game.add(block(x, 120.0, 16.0, 6.0));
            let holds = [(side, 200), (side | Keys::JUMP, 90)];
            assert_near(peak(&game, &holds), 59.6, 0.1);
            assert_eq!(game.play().hold(side, 200).hold(side | Keys::JUMP, 90).feet().y, FLOOR);
        }
    }
    let mut game = Game::new(ROOM).rules(&rules("top-down", ""));
    game.add(block(0.1, 80.0, 16.0, 6.0));
    assert_eq!(game.play().hold(Keys::LEFT | Keys::UP, 200).feet().y, 14.0);
}

#[test]
fn the_grid_finishes_each_step_and_a_fence_blocks_only_from_its_side() {
    let fence = "[[things]]\nwhere = { tiles = 10 }\nis = 'solid'\nsides = ['left']";
    let game = Game::new("..... P.~.. .....").rules(&format!("{}\n{fence}", rules("grid", "walk_speed = 60")));
    let middle = |run: &Playing| run.world.player.bounds(&run.level).centre().round();
    let mut run = game.play();
    assert_eq!(middle(run.hold(Keys::RIGHT, 1).hold(Keys::NONE, 30)), vec2(24.0, 24.0));
    assert_eq!(middle(run.hold(Keys::RIGHT, 60)), vec2(24.0, 24.0));
    run.hold(Keys::UP, 16).hold(Keys::RIGHT, 32).hold(Keys::DOWN, 16);
    assert_eq!(middle(run.hold(Keys::LEFT, 32)), vec2(24.0, 24.0));
}

#[test]
fn on_an_isometric_map_up_is_up_on_screen_and_the_grid_steps_along_its_axes() {
    let moved = |controller: &str| {
        let mut game = Game::new("..... ..... ..P.. ..... .....").rules(&rules(controller, "walk_speed = 60"));
        game.map = with(game.map.clone(), json!({"orientation": "isometric", "tilewidth": 32}));
        let mut run = game.play();
        let start = run.level.to_screen(run.feet());
        run.hold(Keys::UP, 10).hold(Keys::NONE, 20);
        (run.level.to_screen(run.feet()) - start).round().as_vec2()
    };
    assert_eq!(moved("top-down"), vec2(0.0, -10.0));
    assert_eq!(moved("grid"), vec2(16.0, -8.0));
}

#[test]
fn the_players_box_can_be_stated() {
    let game = Game::new(ROOM).rules("preset = 'generic'\n[player]\nwidth = 20\nheight = 30");
    assert_eq!(game.level().player.size, vec2(20.0, 30.0));
    assert_eq!(game.play().hold(Keys::LEFT, 90).feet(), vec2(26.0, FLOOR));
}

#[test]
fn a_key_that_the_controller_does_not_use_is_an_error_that_names_the_right_one() {
    assert!(fault(&rules("platformer", "walk_force = 300")).contains("use `acceleration`"));
    assert!(fault(&rules("sunnyland", "air_jumps = 1")).contains("controller = \"platformer\""));
    assert!(fault(&rules("grid", "gravity = 1")).contains("does not use `gravity`"));
    let overstated = rules("platformer", "gravity = 1\njump_speed = 2\njump_height = 3");
    assert!(fault(&overstated).contains("already decide `jump_height`"));
}

#[test]
fn no_number_silently_caps_another() {
    assert_near(peak(&platformer(ROOM, "jump_speed = 900\ngravity = 4000"), &[(Keys::JUMP, 60)]), 93.9, 0.2);
    let capped = problems_of(&Game::new(ROOM).rules("[physics]\njump_speed = 900").open());
    assert_eq!(capped.iter().map(|problem| problem.code).collect::<Vec<_>>(), [Code::CappedSpeed]);
}

#[test]
fn a_file_or_a_replay_of_the_first_release_keeps_sunnylands_movement() {
    let controller = |toml: &str| Game::new(ROOM).rules(toml).level().movement.controller;
    assert_eq!(controller("preset = 'generic'\n[physics]\njump_speed = 400"), Controller::Sunnyland);
    assert_eq!(controller("preset = 'generic'\n[play]\ntop_down = true\n[physics]\ngravity = 5"), Controller::TopDown);
    assert_eq!(controller("preset = 'generic'\n[physics]\nair_jumps = 1"), Controller::Platformer);

    let level = Game::new(ROOM).rules("preset = 'generic'\n[[things]]\nwhere = { name = 'x' }\nis = 'item'").level();
    let walked = |format: &str| {
        let text = format!(r#"{{{format} "inputs": [{{"ticks": 31, "keys": ["right"]}}]}}"#);
        let replay = Replay::parse(&Source::new(std::path::Path::new("run.json"), text)).unwrap();
        Run::of_replay(level.clone(), &replay, || true).world.player.body.velocity.x
    };
    assert_near(walked(""), 100.0, 0.01);
    assert_eq!(walked(r#""format": 2,"#), level.movement.platformer.walk_speed);
}

#[test]
fn what_tuning_copies_reads_back_the_same_for_each_starting_point() {
    let game = Game::new(ROOM).rules("preset = 'generic'\n[play]\ncontroller = 'platformer'");
    let level = game.level();
    for point in STARTING_POINTS {
        let mut stated = level.rules.movement.clone();
        stated.tuned = point.values(level.scale);
        let toml = format!("preset = 'generic'\n{}", stated.to_toml(Controller::Platformer, level.scale));
        let read = Game::new(ROOM).rules(&toml).level().movement.platformer;
        assert_eq!(read, stated.resolve(Controller::Platformer, level.scale).0.platformer, "{}", point.name);
    }
}

#[test]
fn sunnylands_numbers_add_up_to_what_the_game_does() {
    let abilities = Abilities::of(&Game::new(ROOM).level()).unwrap();
    assert_near(abilities.jump_height, 59.6, 0.05);
    assert_near(abilities.widest_gap, 107.0, 2.5);
}

const EVERY_MOVE: &str = "acceleration = 900\ndeceleration = 900\nair_jumps = 1\nwall_slide_speed = 50\nwall_jump_speed_x = 200\n\
                          dash_speed = 700\nstep_height = 3\ndrop_through = true";

fn movements() -> impl Strategy<Value = String> {
    let all = [
        rules("sunnyland", ""),
        rules("platformer", EVERY_MOVE),
        rules("platformer", "first_axis = 'y'"),
        rules("top-down", ""),
        rules("grid", ""),
    ];
    prop::sample::select(all.to_vec())
}

fn random_keys() -> impl Strategy<Value = Vec<(Keys, usize)>> {
    prop::collection::vec(((0..64u8).prop_map(Keys::from_bits_truncate), 1..30usize), 40)
}

fn path(game: &Game, holds: &[(Keys, usize)]) -> Vec<Vec2> {
    let mut run = game.play();
    let mut path = Vec::new();
    for &(keys, ticks) in holds {
        run.until(keys, ticks, |run| {
            path.push(run.feet());
            false
        });
    }
    assert!(!run.events.contains(&Event::Died));
    path
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_body_never_ends_a_tick_inside_a_solid(
        rocks in prop::collection::vec((80..280, 40..160, 4..50, 4..40, 0..4, 0..180, any::<bool>()), 1..9),
        rules in movements(),
        holds in random_keys(),
    ) {
        let mut game = Game::new(ROOM).rules(&rules);
        for (x, y, width, height, upright, rotation, round) in rocks {
            let rock = block(x as f32 + 0.3, y as f32 + 0.6, width as f32, height as f32);
            game.add(with(rock, json!({"rotation": if upright > 1 { 0 } else { rotation }, "ellipse": round})));
        }
        let level = game.level();
        // SunnyLand's player may sink a pixel into what is to its right or below, as in the game.
        let allowed = if level.movement.controller == Controller::Sunnyland { 1.05 } else { 0.05 };
        for feet in path(&game, &holds) {
            let bounds = tilescope::level::Aabb::standing_at(feet, level.player.size);
            assert!(!level.is_blocked(bounds.grown(-allowed)), "inside at {feet} under {rules}");
        }
    }

    #[test]
    fn a_wall_is_the_same_as_tiles_as_one_rectangle_and_as_many(rules in movements(), holds in random_keys()) {
        let cells = || (6..8).flat_map(|x| (7..10).map(move |y| (x, y)));
        let [mut tiles, mut one, mut many] = [(); 3].map(|()| Game::new(ROOM).rules(&rules));
        cells().for_each(|(x, y)| *tiles.cell(x, y) = json!(1));
        one.add(block(96.0, 112.0, 32.0, 48.0));
        for (x, y) in cells() {
            many.add(block(16.0 * x as f32, 16.0 * y as f32, 16.0, 7.0));
            many.add(block(16.0 * x as f32, 16.0 * y as f32 + 7.0, 16.0, 9.0));
        }
        let on_tiles = path(&tiles, &holds);
        assert_eq!(path(&one, &holds), on_tiles);
        assert_eq!(path(&many, &holds), on_tiles);
    }
}

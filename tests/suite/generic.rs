//! The `generic` preset: other engines' spellings, shapes, scaling and top-down play.

use proptest::prelude::*;
use serde_json::{Value, json};
use tilescope::inspect::explain_painted;
use tilescope::map::Gid;
use tilescope::play::{Keys, Start};
use tilescope::rules::Preset;

use crate::support::*;

const FLOOR: &str = "............ ............ ............ ............ P........... ~~~~~~~~~~~~";

/// No marks of SunnyLand's: the player is a point, and the floor's tile means nothing yet.
fn bare(text: &str) -> Game {
    let mut game = Game::new(text);
    (game.terrain["tiles"], game.actors["tiles"]) = (json!([]), json!([{"id": 0, "image": "actor.png"}]));
    let player = game.object("player");
    *player = json!({"id": player["id"], "name": "Spawn Point", "point": true, "x": player["x"].as_f64().unwrap() + 8.0, "y": player["y"]});
    game.map["layers"][0]["name"] = json!("Ground");
    game
}

fn floor_tile(game: &mut Game, tile: Value) {
    game.terrain["tiles"] = json!([with(json!({"id": 10}), tile)]);
}

fn shapes(list: Value) -> Value {
    json!({"objectgroup": {"objects": list}})
}

fn polygon(points: &[(f32, f32)]) -> Value {
    json!({"x": 0, "y": 0, "polygon": points.iter().map(|(x, y)| json!({"x": x, "y": y})).collect::<Value>()})
}

fn solid(shape: Value) -> Value {
    with(shape, json!({"properties": [property("collidable", json!(true))]}))
}

#[track_caller]
fn assert_stands(game: &Game, y: f64) {
    assert_near(game.play().hold(Keys::NONE, 60).feet().y, y, 0.15);
}

#[test]
fn the_preset_follows_the_tilesets_marks_unless_the_file_says() {
    assert_eq!(Game::new(FLOOR).level().rules.preset, Preset::Sunnyland);
    assert_eq!(bare(FLOOR).level().rules.preset, Preset::Generic);
    assert_eq!(Game::new(FLOOR).rules("preset = 'generic'").level().rules.preset, Preset::Generic);
}

#[test]
fn each_spelling_of_solid_on_a_tile_holds_the_player_and_is_named_as_the_rule() {
    for (name, value) in
        [("collides", json!(true)), ("Collidable", json!("True")), ("blocked", json!("")), ("SOLID", json!(1))]
    {
        let mut game = bare(FLOOR);
        floor_tile(&mut game, json!({"properties": [property(name, value)]}));
        assert_stands(&game, 80.0);
        assert!(explain_painted(&game.level(), 0, Gid(11)).because.unwrap().contains(name));
    }
    let mut game = bare(FLOOR);
    floor_tile(&mut game, json!({"properties": [property("collides", json!("false"))]}));
    assert!(!game.level().has_ground());
}

#[test]
fn a_layer_is_solid_by_name_or_property_even_when_hidden_or_offset() {
    let marks = [
        json!({"name": "My Collisions"}),
        json!({"name": "walls"}),
        json!({"name": "Platforms"}),
        json!({"properties": [property("solid", json!(true))]}),
    ];
    for mark in marks {
        let mut game = bare(FLOOR);
        game.map["layers"][0] = with(with(game.map["layers"][0].clone(), mark), json!({"visible": false}));
        assert_stands(&game, 80.0);
        game.map["layers"][0]["offsety"] = json!(5.5);
        assert_stands(&game, 85.5);
    }
}

#[test]
fn layers_and_objects_give_ladders_hazards_platforms_and_exits() {
    let mut game = bare(FLOOR);
    game.map["layers"][0]["name"] = json!("walls");
    let column: Vec<_> = (0..72).map(|index| if index % 12 == 0 && index < 60 { 11 } else { 0 }).collect();
    game.map["layers"].as_array_mut().unwrap().push(tiles("Ladders", 12, &column));
    assert_eq!(game.play().hold(Keys::UP, 10).state(), "climb");
    game.map["layers"][2]["name"] = json!("Don't Touch");
    assert_eq!(game.play().hold(Keys::NONE, 2).state(), "hurt");
    game.map["layers"][2]["name"] = json!("decor");
    game.add(json!({"type": "platform", "x": 0, "y": 45, "width": 40, "height": 4}));
    assert_near(game.play().hold(Keys::NONE, 2).hold(Keys::JUMP, 70).feet().y, 45.0, 0.15);
    game.add(json!({"type": "spikes", "x": 60, "y": 70, "width": 10, "height": 10}));
    game.add(json!({"type": "exit", "x": 150, "y": 0, "width": 10, "height": 80}));
    let mut run = game.play();
    assert_eq!((run.hold(Keys::RIGHT, 400).outcome().as_deref(), run.world.player.health), (Some("win"), 2));
}

#[test]
fn a_tiles_shape_collides_as_drawn_and_flips_with_it() {
    let mut game = bare(FLOOR);
    floor_tile(&mut game, shapes(json!([{"x": 0, "y": 10, "width": 16, "height": 6}])));
    assert_stands(&game, 90.0);
    *game.cell(0, 5) = json!(Gid::VERTICAL | 11);
    assert_stands(&game, 80.0);
}

#[test]
fn the_player_never_catches_on_the_seams_between_shapes() {
    let mut game = bare(FLOOR);
    floor_tile(&mut game, shapes(json!([polygon(&[(0.0, 4.0), (16.0, 4.0), (16.0, 16.0), (8.0, 9.0), (0.0, 16.0)])])));
    let (mut run, mut speed) = (game.play(), 0.0);
    run.hold(Keys::NONE, 20).until(Keys::RIGHT, 75, |run| {
        let body = run.world.player.body;
        assert!(body.velocity.x >= speed && body.contacts.below, "caught at {}", run.feet());
        speed = body.velocity.x;
        false
    });
    assert_eq!(speed, run.level.movement.platformer.walk_speed);
}

#[test]
fn a_ramp_is_walked_up_and_down_without_leaving_it_and_a_cliff_is_not() {
    let mut game = bare(FLOOR);
    game.map["layers"][0]["name"] = json!("walls");
    game.add(solid(polygon(&[(30.0, 80.0), (70.0, 50.0), (90.0, 50.0), (130.0, 80.0)])));
    game.add(solid(polygon(&[(160.0, 80.0), (168.0, 20.0), (190.0, 80.0)])));
    let (mut run, mut top) = (game.play(), 80.0f32);
    run.hold(Keys::NONE, 5).until(Keys::RIGHT, 200, |run| {
        assert!(run.world.player.body.contacts.below, "at {}", run.feet());
        top = top.min(run.feet().y);
        false
    });
    assert_near(top, 50.0, 0.2);
    assert_near(run.feet().x, 154.5, 1.5);
}

#[test]
fn rotated_and_round_solids_collide_as_drawn() {
    let mut game = bare(FLOOR);
    game.add(solid(json!({"x": 40, "y": 84, "width": 6, "height": 60, "rotation": 90})));
    assert_stands(&game, 84.0);
    let mut game = bare(FLOOR);
    game.add(solid(json!({"x": -12, "y": 86, "width": 40, "height": 40, "ellipse": true})));
    assert_stands(&game, 86.0);
}

#[test]
fn physics_and_the_stand_in_scale_with_the_tiles_but_stated_numbers_do_not() {
    let mut game = bare(FLOOR);
    game.map = with(game.map.clone(), json!({"tilewidth": 64, "tileheight": 64}));
    let level = game.level();
    assert_eq!((level.stand_in, level.player.size.y, level.movement.sunnyland.jump_speed), (true, 76.0, 1400.0));
    assert_eq!(game.rules("[physics]\njump_speed = 500").level().movement.sunnyland.jump_speed, 500.0);
}

#[test]
fn nothing_tunnels_at_any_speed_and_a_tall_player_meets_a_single_cell() {
    let fast = "[physics]\nmax_speed = 20000\nwalk_speed = 20000\nwalk_force = 100000";
    let mut game = bare("............ P........~.. ~~~~~~~~~~~~").rules(fast);
    game.map["layers"][0]["name"] = json!("walls");
    assert_eq!(game.play().hold(Keys::RIGHT, 60).feet().x, 138.5);
    game.add(solid(json!({"x": 100, "y": 0, "polyline": [{"x": 0, "y": 0}, {"x": 0, "y": 32}]})));
    assert_near(game.play().hold(Keys::RIGHT, 60).feet().x, 94.5, 0.15);

    let mut tall = Game::new("...... ....#. P..... ######").rules("preset = 'generic'");
    tall.object("player")["height"] = json!(48);
    assert_eq!(tall.play().hold(Keys::RIGHT, 90).feet().x, 59.0);
}

#[test]
fn an_infinite_map_plays_left_of_and_above_the_origin() {
    let mut game = bare(FLOOR);
    let row: Vec<_> = (0..256).map(|index| u32::from(index >= 240)).collect();
    game.map["infinite"] = json!(true);
    game.map["layers"][0] =
        layer("walls", "tilelayer", json!({"chunks": [{"x": -16, "y": -32, "width": 16, "height": 16, "data": row}]}));
    let mut run = Playing::new(game.level(), Start { from: Some([-100.0, -400.0]), ..Start::default() });
    assert_eq!(run.hold(Keys::NONE, 60).hold(Keys::LEFT, 200).feet(), glam::vec2(-250.5, -272.0));
}

#[test]
fn top_down_has_eight_directions_at_one_speed_and_slides_along_walls() {
    let game = bare("........ .P...~.. .....~.. .....~.. .....~.. ........")
        .rules("[play]\ntop_down = true\n[layers]\nsolid = 'Ground'");
    let mut run = game.play();
    let start = run.hold(Keys::NONE, 30).feet();
    assert_eq!(start, glam::vec2(24.0, 32.0));
    assert_near(run.hold(Keys::RIGHT | Keys::DOWN, 10).feet().distance(start), 20.0, 0.01);
    run.hold(Keys::RIGHT, 40);
    assert_eq!(run.hold(Keys::RIGHT | Keys::UP, 10).feet().x, 75.0);
    assert_eq!(run.hold(Keys::DOWN, 100).feet().y, 96.0, "the bottom is closed");
}

#[test]
fn a_map_that_is_not_orthogonal_says_that_it_cannot_be_played() {
    let mut game = bare(FLOOR);
    game.map["orientation"] = json!("staggered");
    assert_eq!(game.level().unplayable().unwrap(), "Play needs an orthogonal or isometric map; this one is staggered.");
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn no_input_takes_the_player_into_a_shape(
        rocks in prop::collection::vec((30..170, 20..80, 6..40, 6..30, 0..180, any::<bool>()), 1..6),
        holds in prop::collection::vec((0..8usize, 1..40usize), 30),
        top_down in any::<bool>(),
    ) {
        let mut game = bare(FLOOR).rules(&format!("[play]\ntop_down = {top_down}\n[layers]\nsolid = 'Ground'"));
        for (x, y, width, height, rotation, round) in rocks {
            game.add(solid(json!({"x": x, "y": y, "width": width, "height": height, "rotation": rotation, "ellipse": round})));
        }
        let choices = [Keys::NONE, Keys::LEFT, Keys::RIGHT, Keys::JUMP, Keys::RIGHT | Keys::JUMP, Keys::LEFT | Keys::JUMP, Keys::RIGHT | Keys::UP, Keys::DOWN];
        let mut run = game.play();
        for (choice, ticks) in holds {
            run.until(choices[choice], ticks, |run| {
                assert!(!run.level.is_blocked(run.world.player.bounds(&run.level).grown(-1.1)), "inside at {}", run.feet());
                false
            });
        }
    }
}

//! What the presets and the short forms make of a map, and what is guessed without them.

use glam::{ivec2, vec2};
use proptest::prelude::*;
use serde_json::{Value, json};
use tilescope::inspect::{explain_painted, terrain_facts};
use tilescope::level::{Aabb, Cell, Level, Piece, Role};
use tilescope::map::{Gid, contains_point};
use tilescope::rules::Preset;

use crate::support::*;

/// None of SunnyLand's marks: its `~` tiles have the data that is given, and the player is a point.
fn foreign(text: &str, tile: Value) -> Game {
    let mut game = Game::new(text);
    game.terrain["tiles"] = json!([with(json!({"id": 10}), tile)]);
    game.actors["tiles"] = json!([{"id": 0, "image": "actor.png"}]);
    game.map["layers"][0]["name"] = json!("Tiles");
    game
}

fn marked(name: &str, value: Value) -> Value {
    json!({"properties": [property(name, value)]})
}

fn shaped(shape: Value) -> Value {
    json!({"objectgroup": {"objects": [with(json!({"x": 0, "y": 0, "width": 16, "height": 16}), shape)]}})
}

fn rows(level: &Level) -> String {
    terrain_facts(level).unwrap().rows.join(" ")
}

fn role_of_added(game: &Game) -> Role {
    let level = game.level();
    level.actors[level.map.object_index(900).unwrap()].role
}

#[test]
fn each_engines_spelling_gives_its_meaning() {
    let cases = [
        (marked("collide", json!(true)), "#"),
        (marked("ge_collide", json!(true)), "#"),
        (marked("ge_collide_up", json!(true)), "="),
        (marked("OneWay", json!("true")), "="),
        (marked("godot:one_way", json!(true)), "="),
        (shaped(json!({})), "#"),
        (shaped(json!({"type": "one-way"})), "="),
        (shaped(marked("sensor", json!(true))), "."),
        (shaped(marked("unity:isTrigger", json!(true))), "."),
        (shaped(marked("navigation_layer", json!(0))), "."),
        (
            shaped(json!({"properties": [property("occlusion_layer", json!(0)), property("physics_layer", json!(0))]})),
            "#",
        ),
    ];
    for (tile, wanted) in cases {
        assert_eq!(rows(&foreign("~", tile.clone()).rules("preset = 'generic'").level()), wanted, "{tile}");
    }
}

#[test]
fn a_hazard_tile_hurts_only_by_its_shape() {
    let tile = with(marked("hazard", json!(true)), shaped(json!({"y": 13, "height": 3})));
    let level = foreign("~", tile).level();
    let hurts = |y: f32| level.terrain.sense(Aabb { min: vec2(4.0, y), size: vec2(4.0, 4.0) }).is(Cell::HAZARD);
    assert!(!hurts(8.0));
    assert!(hurts(10.0));
}

#[test]
fn a_rectangle_of_negative_size_collides() {
    let mut game = foreign("...", json!({}));
    game.add(with(json!({"x": 32, "y": 16, "width": -16, "height": -16}), marked("solid", json!(true))));
    assert_eq!(rows(&game.level()), ".#.");
}

#[test]
fn an_infinite_maps_world_takes_in_its_objects() {
    let mut game = foreign(".", json!({}));
    game.map["infinite"] = json!(true);
    game.map["layers"][0] = layer("Tiles", "tilelayer", json!({"chunks": []}));
    game.add(json!({"x": -100, "y": 300, "width": 900, "height": 20}));
    let world = game.level().terrain.bounds;
    assert_eq!(world.min.x, -100.0);
    assert_eq!(world.max(), vec2(800.0, 320.0));
}

#[test]
fn an_unknown_tag_undoes_a_solid_only_in_sunnyland() {
    for (preset, wanted) in [("generic", Role::Solid), ("sunnyland", Role::Scenery)] {
        let mut game = Game::new("P.").rules(&format!("preset = '{preset}'"));
        game.add(json!({"width": 8, "height": 8, "properties": [property("solid", json!(true)), property("tag", json!("box"))]}));
        assert_eq!(role_of_added(&game), wanted);
    }
}

#[test]
fn the_short_forms_name_tile_objects_in_any_letter_case() {
    let mut game =
        Game::new("P.").rules("preset = 'generic'\n[objects]\none_way = 'palm'\n[behaviours]\nPALM = 'hover'");
    game.add(json!({"name": "Palm", "gid": 11, "x": 16, "y": 16, "width": 16, "height": 16}));
    assert_eq!(role_of_added(&game), Role::OneWay);
    assert!(game.level().actors[1].behaviour.is_some());
}

#[test]
fn any_case_decides_only_letter_case() {
    let mut game = Game::new("P.").rules("preset = 'generic'\n[engine]\nany_case = false");
    game.add(json!({"type": "exit", "x": 20, "y": 8, "point": true}));
    game.add(json!({"type": "Exit", "x": 20, "y": 8, "point": true}));
    let level = game.level();
    assert_eq!(level.actors[1].size, vec2(16.0, 16.0));
    assert_eq!(level.actors[2].role, Role::Scenery);
}

#[test]
fn another_value_of_a_named_property_says_nothing() {
    let rules = "[layers]\nsolid = 'Tiles'\n[properties]\nsolid = 'kind=wall'";
    assert_eq!(rows(&foreign("~", marked("kind", json!("grass"))).rules(rules).level()), "#");

    let mut game = Game::new("P. #~").rules("[properties]\nhazard = 'kind=lava'");
    game.terrain["tiles"].as_array_mut().unwrap().push(with(json!({"id": 10}), marked("kind", json!("lava"))));
    assert_eq!(messages(&problems_of(&game.open())), [""; 0]);
    assert_eq!(rows(&game.level()), ".. #^");
}

#[test]
fn one_of_sunnylands_marks_does_not_make_a_map_that_games() {
    let game = foreign("~", marked("unisolid", json!(true)));
    assert_eq!(game.level().rules.preset, Preset::Generic);
    assert_eq!(messages(&problems_of(&game.open())), [""; 0]);
}

#[test]
fn arcades_layers_need_no_rules() {
    let mut game = foreign(".. .. .~", shaped(json!({})));
    game.map["layers"][0]["name"] = json!("Coins");
    game.map["layers"][1]["name"] = json!("Moving Platforms");
    let bounds = [property("change_y", json!(2)), property("boundary_top", json!(36))];
    game.add(json!({"gid": 11, "x": 0, "y": 48, "width": 16, "height": 16, "properties": bounds}));
    let level = game.level();
    assert!(level.actors[1].role.is_item());
    let motion = level.actors[0].parts.moves.as_ref().unwrap();
    assert_eq!([5, 10, 15].map(|tick| motion.offset_at(tick).y), [-10.0, -20.0, -10.0]);
}

#[test]
fn rules_are_a_guess_until_a_preset_or_the_movement_is_stated() {
    let is_guess = |rules: &str| foreign("~", json!({})).rules(rules).level().rules.is_guess();
    assert!(is_guess("[layers]\nsolid = 'Tiles'"));
    assert!(!is_guess("preset = 'generic'"));
    assert!(!is_guess("[physics]\njump_speed = 300"));
    assert!(!Game::new("P #").level().rules.is_guess());
}

#[test]
fn the_view_is_guessed_unless_the_file_says_how_the_game_plays() {
    let room = || foreign("~~~~ ~~~~ ~~~~ ~~~~", json!({}));
    assert!(room().level().rules.top_down);
    assert!(!room().rules("preset = 'generic'").level().rules.top_down);
    assert!(!room().rules("[play]\ntop_down = false").level().rules.top_down);
    assert!(!foreign(".... .... .... ~~~~", json!({})).level().rules.top_down);
}

#[test]
fn a_side_view_with_no_marks_stands_on_its_ground_and_says_that_this_is_a_guess() {
    let mut game = foreign(".... .... .... ~~~~", json!({}));
    game.map["layers"][0]["name"] = json!("Terrain");
    let explanation = explain_painted(&game.level(), 0, Gid(11));
    assert_eq!(explanation.meaning, "solid");
    assert_eq!(explanation.because.unwrap(), "a guess from the layer's name, Terrain");
}

#[test]
fn a_tile_that_does_not_collide_says_why_and_names_the_layer_that_would() {
    let mut game = Game::new("P #");
    game.map["layers"].as_array_mut().unwrap().push(tiles("decor", 1, &[1, 11]));
    let level = game.level();
    let because = |layer, gid| explain_painted(&level, layer, Gid(gid)).because.unwrap();
    assert_eq!(because(2, 1), "this layer does not collide; on the layer main it would be: solid");
    assert_eq!(because(0, 11), "nothing marks this tile or its layer");
    assert_eq!(level.actor_at(0, ivec2(0, 1)), None);
}

#[test]
fn another_games_markers_notes_and_unused_ids_are_no_problems() {
    let mut game = foreign("~~", json!({}));
    game.add(json!({"x": 5, "y": 5, "point": true}));
    game.add(json!({"id": 900, "name": "notes", "x": -90, "y": 0, "width": 9, "height": 9}));
    game.terrain["imageheight"] = json!(32);
    assert_eq!(messages(&problems_of(&game.open())), [""; 0]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_pieces_of_a_polygon_cover_just_what_it_does(
        radii in prop::collection::vec(5.0..60.0f64, 4..24),
        spots in prop::collection::vec((-60.0..60.0f32, -60.0..60.0f32), 40),
    ) {
        let turn = std::f64::consts::TAU / radii.len() as f64;
        let corner = |(index, radius): (usize, &f64)| glam::DVec2::from_angle(turn * index as f64) * radius;
        let outline: Vec<_> = radii.iter().enumerate().map(corner).collect();
        let pieces = Piece::cut(&outline, true);
        for (x, y) in spots {
            let speck = Aabb { min: vec2(x, y), size: vec2(0.02, 0.02) };
            let inside = speck.grown(0.05).as_rect().corners().map(|corner| contains_point(&outline, corner));
            if inside.iter().all(|each| *each == inside[0]) {
                prop_assert_eq!(pieces.iter().any(|piece| piece.overlaps(speck)), inside[0], "at {}, {}", x, y);
            }
        }
    }
}

#[test]
fn on_a_grid_engine_map_a_cell_with_no_tile_is_guessed_to_block() {
    assert_eq!(rows(&foreign("~.~", marked("ge_collide", json!(false))).level()), ".#.");
}

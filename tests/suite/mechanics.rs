//! Each mechanic of the SunnyLand engine, on a small level.

use serde_json::json;
use tilescope::map::Gid;
use tilescope::play::{Event, Keys, Start};

use crate::support::*;

const ROOM: &str =
    "............ ............ ............ ............ ............ ............ ..P......... ############";

fn room_with(row: &str) -> Game {
    Game::new(&ROOM.replace("..P.........", row))
}

#[test]
fn a_jump_peaks_at_the_games_height_and_lands() {
    let mut run = Game::new(ROOM).play();
    let mut top = f32::MAX;
    run.hold(Keys::NONE, 5).until(Keys::JUMP, 80, |run| {
        top = top.min(run.feet().y);
        false
    });
    assert_near(112.0 - top, 59.6, 0.05);
    assert_eq!(
        (run.feet().y, run.state(), &run.events[..]),
        (112.0, "idle", &[Event::Jumped][..]),
        "a held key jumps once"
    );
}

#[test]
fn walking_speeds_up_to_its_cap_and_stops_at_a_wall() {
    let mut run = room_with("P.........#.").play();
    assert_eq!(run.hold(Keys::RIGHT, 50).world.player.body.velocity.x, 120.0);
    assert_eq!(run.hold(Keys::RIGHT, 100).feet().x, 155.0);
    assert!(run.world.player.body.contacts.right);
    assert_eq!(run.hold(Keys::LEFT, 200).feet().x, 5.0, "the world's edge holds too");
}

#[test]
fn a_jump_works_for_a_tenth_of_a_second_past_an_edge() {
    for (late, jumps) in [(4, true), (8, false)] {
        let mut run = Game::new("........ ........ ........ ........ P....... ##...... ........ ........").play();
        run.hold(Keys::NONE, 2)
            .until(Keys::RIGHT, 100, |run| !run.world.player.body.contacts.below)
            .hold(Keys::RIGHT, late)
            .hold(Keys::JUMP, 1);
        assert_eq!(run.events.contains(&Event::Jumped), jumps);
    }
}

#[test]
fn a_one_way_platform_is_passed_from_below_and_stood_on() {
    let mut run = Game::new("... ... ... === ... .P. ###").play();
    assert_eq!(run.hold(Keys::NONE, 2).hold(Keys::JUMP, 60).feet().y, 48.0);
}

#[test]
fn a_ceiling_stops_a_jump() {
    let mut run = Game::new("... ### ... .P. ###").play();
    assert_eq!(
        run.hold(Keys::NONE, 2).until(Keys::JUMP, 30, |run| run.world.player.body.contacts.above).feet().y,
        46.0
    );
}

#[test]
fn a_ladder_is_climbed_stood_on_and_climbed_down() {
    let mut run = Game::new(".... .... .H.. .H.. PH.. ####").play();
    run.until(Keys::RIGHT, 60, |run| run.feet().x > 21.0).hold(Keys::UP, 10);
    assert_eq!(run.state(), "climb");
    assert_eq!(run.hold(Keys::UP, 40).hold(Keys::NONE, 30).feet().y, 32.0);
    assert!(run.world.player.body.contacts.ladder_top);
    assert_eq!(run.hold(Keys::DOWN, 60).feet().y, 80.0);
}

#[test]
fn each_slope_holds_the_player_at_its_true_height() {
    // The box's higher corner rests on the surface: 13/16 of the way up the slope.
    for (symbol, height) in [("/", 13.0), (r"\", 13.0), ("a", 6.5), ("d", 6.5), ("b", 14.5), ("c", 14.5)] {
        let mut run = Game::new(&format!(".P. ... .{symbol}. ###")).play();
        assert_near(48.0 - run.hold(Keys::NONE, 60).feet().y, height, 0.01);
    }
}

#[test]
fn a_flipped_slope_slopes_the_other_way() {
    let mut game = Game::new("....... ....... ###/..P #######");
    *game.cell(3, 2) = json!(Gid::HORIZONTAL | 5);
    assert_eq!(game.play().hold(Keys::LEFT, 120).feet(), glam::vec2(5.0, 32.0));
}

#[test]
fn hazards_hurt_then_spare_then_kill() {
    for row in ["P.^^^^^^^^^^", "P.ssssssssss"] {
        let mut run = room_with(row).play();
        run.until(Keys::RIGHT, 100, |run| run.state() == "hurt");
        assert_eq!((run.world.player.health, run.world.player.body.velocity), (2, glam::vec2(-100.0, -150.0)));
        assert_eq!(run.hold(Keys::RIGHT, 115).world.player.health, 2, "invincible for two seconds");
        assert_eq!(run.hold(Keys::RIGHT, 600).outcome().as_deref(), Some("lost"));
        assert_eq!(run.events, [Event::Hurt, Event::Hurt, Event::Died]);
    }
}

#[test]
fn a_solid_object_blocks_by_its_whole_image_and_can_be_stood_on() {
    assert_eq!(room_with("P..X........").play().hold(Keys::RIGHT, 90).feet().x, 43.0);
    assert_eq!(Game::new("P . X #").play().hold(Keys::NONE, 60).feet().y, 32.0);
}

#[test]
fn a_gem_scores_and_a_fruit_heals_up_to_full() {
    let level = room_with("P.g.f.f.....").level();
    let mut run = Playing::new(level, Start { health: Some(2), score: 7, ..Start::default() });
    run.hold(Keys::RIGHT, 100);
    assert_eq!((run.world.player.score, run.world.player.health, run.feet_of("gem")), (12, 3, None));
}

#[test]
fn a_stomp_kills_and_bounces_but_a_touch_from_the_side_hurts() {
    let mut stomp = Game::new("P . o #").play();
    stomp.until(Keys::NONE, 60, |run| !run.events.is_empty());
    assert_eq!(
        (stomp.world.player.score, stomp.world.player.body.velocity.y, stomp.feet_of("opossum")),
        (10, -300.0, None)
    );
    assert_eq!(room_with("P...o.......").play().hold(Keys::NONE, 90).world.player.health, 2);
}

#[test]
fn an_enemy_with_more_health_survives_and_is_invincible_for_a_while() {
    let mut game = Game::new(". . . . P . o #");
    set(game.actor("opossum"), "health", json!(2));
    let mut run = game.play();
    run.until(Keys::NONE, 100, |run| run.world.player.score >= 20);
    assert_eq!((run.world.player.score, run.feet_of("opossum").is_some()), (20, true));
    assert_eq!(run.hold(Keys::NONE, 200).feet_of("opossum"), None);
}

fn extent(run: &mut Playing, name: &str, axis: usize) -> (f32, f32) {
    let (mut low, mut high) = (f32::MAX, f32::MIN);
    run.until(Keys::NONE, 1200, |run| {
        let at = run.feet_of(name).unwrap()[axis];
        (low, high) = (low.min(at), high.max(at));
        false
    });
    (low, high)
}

#[test]
fn each_behaviour_keeps_to_its_range() {
    let level = |symbol: &str| {
        Game::new(&format!(
            "{}P#...................{symbol}.. ########################",
            "........................ ".repeat(7)
        ))
        .play()
    };
    let (left, right) = extent(&mut level("o"), "opossum", 0);
    assert_near(right - left, 200.0, 2.0);
    let (top, bottom) = extent(&mut level("e"), "eagle", 1);
    assert_near(bottom - top, 80.0, 2.0);
    let mut hop = level("r");
    let (left, right) = extent(&mut hop, "frog", 0);
    assert!((100.0..140.0).contains(&(right - left)), "{left} to {right}");
    assert!(hop.events.contains(&Event::Landed(1)));
}

#[test]
fn exits_end_the_run_and_a_pit_loses_it() {
    assert_eq!(room_with("P..W........").play().hold(Keys::RIGHT, 90).outcome().as_deref(), Some("win"));
    assert_eq!(room_with("P..N........").play().hold(Keys::RIGHT, 90).outcome().as_deref(), Some("next_level:next"));
    assert_eq!(Game::new("P. .#").play().hold(Keys::NONE, 90).outcome().as_deref(), Some("lost"));
}

#[test]
fn round_and_polygon_triggers_fire_by_their_true_outline() {
    // Each shape's box holds the player at the spawn; its outline does not.
    let triangle = json!({"x": 0, "y": 0, "polygon": [{"x": 0, "y": 0}, {"x": 150, "y": 0}, {"x": 150, "y": 126}]});
    for shape in [json!({"x": 36, "y": 0, "width": 110, "height": 110, "ellipse": true}), triangle] {
        let mut game = Game::new(ROOM);
        game.add(with(shape, json!({"name": "win"})));

        let mut run = game.play();
        assert_eq!(run.hold(Keys::NONE, 1).outcome(), None);
        assert_eq!(run.hold(Keys::RIGHT, 120).outcome().as_deref(), Some("win"));
    }
}

#[test]
fn a_circle_collides_as_a_circle() {
    let touches = |round: bool| {
        let mut game = Game::new(ROOM);
        game.actor("gem")["objectgroup"] =
            json!({"objects": [{"x": 0, "y": 0, "width": 16, "height": 16, "ellipse": round}]});
        game.add(json!({"name": "gem", "gid": 102, "x": 43.5, "y": 99.5, "width": 16, "height": 16}));
        game.play().hold(Keys::NONE, 5).world.player.score > 0
    };
    assert_eq!((touches(false), touches(true)), (true, false));
}

#[test]
fn an_objects_own_properties_win_over_its_tiles() {
    let mut game = room_with("P..X........");
    set(game.object("crate"), "solid", json!(false));
    assert!(game.play().hold(Keys::RIGHT, 90).feet().x > 80.0);
}

#[test]
fn solids_push_in_file_order_even_in_a_large_crowd() {
    let feet = |extra: usize| {
        let mut game = Game::new(ROOM);
        for (name, gid, x) in [("crate", 107, 100), ("gem", 102, 110), ("crate", 107, 122)] {
            game.add(json!({"name": name, "gid": gid, "x": x, "y": 40, "width": 16, "height": 16}));
        }
        (0..extra)
            .for_each(|_| game.add(json!({"name": "far", "gid": 107, "x": 170, "y": 16, "width": 16, "height": 16})));
        game.play().hold(Keys::NONE, 1).feet_of("gem").unwrap()
    };
    // Out of the first crate into the second, which has the last word.
    assert_eq!((feet(0).x, feet(100).x), (117.0, 117.0));
}

#[test]
fn hidden_layers_take_no_part_and_the_camera_stays_in_the_world() {
    let mut game = Game::new(&format!("P{} {}", ".".repeat(59), "#".repeat(60)));
    let mut run = game.play();
    assert_eq!(run.hold(Keys::RIGHT, 600).world.camera, glam::vec2(320.0, 0.0));
    game.map["layers"][0]["visible"] = json!(false);
    assert_eq!(game.play().hold(Keys::NONE, 100).outcome().as_deref(), Some("lost"));
}

#[test]
fn a_spot_inside_a_wall_moves_to_the_nearest_free_one() {
    let level = Game::new("..... P.... ##### #####").level();
    assert_eq!(level.free_spot_near(glam::vec2(40.0, 20.0)), glam::vec2(40.0, 20.0));
    assert_eq!(level.free_spot_near(glam::vec2(40.0, 44.0)), glam::vec2(40.0, 32.0));
}

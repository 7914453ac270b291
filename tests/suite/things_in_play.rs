//! Lifts, springs, keys, switches and the rest: each plays, rewinds, survives an edit, and is used by the search.

use std::assert_matches;

use serde_json::{Value, json};
use tilescope::play::{Event, Keys, Outcome, Run, Start};

use crate::support::*;

const RULES: &str = r#"
preset = "generic"
[play]
controller = "platformer"
[physics]
walk_speed = 120
[[things]]
where = { class = "lift" }
is = "lift"
path = "track"
speed = 40
[[things]]
where = { class = "press" }
is = "solid"
also = "lift"
path = "track"
speed = 40
[[things]]
where = { class = "spring" }
is = "spring"
strength = 600
[[things]]
where = { class = "key" }
is = "key"
channel = "red"
[[things]]
where = { class = "lever" }
is = "switch"
channel = "red"
on_key = true
[[things]]
where = { class = "lock" }
is = "lock"
channel = "red"
[[things]]
where = { class = "pad" }
is = "teleporter"
arrive = "beyond"
[[things]]
where = { class = "flag" }
is = "checkpoint"
[[things]]
where = { class = "crumbly" }
is = "breakable"
breaks_from = ["top"]
delay_secs = 0.5
"#;

fn game(text: &str, things: &[Value]) -> Game {
    let mut game = Game::new(text).rules(RULES);
    things.iter().for_each(|thing| game.add(thing.clone()));
    game
}

/// In cells.
fn thing(class: &str, x: f32, y: f32, width: f32, height: f32) -> Value {
    json!({"type": class, "x": x * 16.0, "y": y * 16.0, "width": width * 16.0, "height": height * 16.0})
}

/// In cells.
fn track(x: f32, y: f32, across: f32, down: f32) -> Value {
    let points = json!([{"x": 0, "y": 0}, {"x": across * 16.0, "y": down * 16.0}]);
    json!({"name": "track", "x": x * 16.0, "y": y * 16.0, "polyline": points})
}

fn exit_verdict(game: &Game) -> &'static str {
    search(&game.level()).exits().next().unwrap().verdict.name()
}

fn high_ledge() -> String {
    format!("{} .......W {} P....### ########", "........ ".repeat(3), ".....### ".repeat(6))
}

const GATED: &str = "########## .......... ...P.....W ##########";

fn gate() -> Value {
    thing("lock", 6.0, 1.0, 1.0, 2.0)
}

#[test]
fn a_lift_carries_its_rider_up_and_across() {
    let air = "............ ".repeat(6);
    let mut run =
        game(&format!("{air} .P.......... {air}"), &[thing("lift", 0.0, 7.0, 3.0, 0.5), track(1.5, 7.25, 4.0, -3.0)])
            .play();
    run.hold(Keys::NONE, 60);
    assert_near(run.feet().x, 24.0 + 32.0, 0.7);
    assert_near(run.feet().y, 112.0 - 24.0, 0.05);
    assert_eq!(run.world.player.body.contacts.floor.unwrap().velocity.round(), glam::vec2(32.0, -24.0));
}

#[test]
fn the_search_waits_for_a_lift_and_rides_it() {
    let lift = [thing("lift", 2.0, 2.0, 2.0, 0.5), track(3.0, 2.25, 0.0, 7.0)];
    assert_eq!(exit_verdict(&game(&high_ledge(), &lift)), "safe");
    assert_eq!(exit_verdict(&game(&high_ledge(), &lift).rules(&RULES.replace("speed = 40", "speed = 3"))), "safe");
    assert_eq!(exit_verdict(&game(&high_ledge(), &[])), "no-route");
}

#[test]
fn a_solid_lift_crushes_a_player_who_has_no_room() {
    let mut run = game("#.# #.# #.# #P# ###", &[thing("press", 1.0, 0.0, 1.0, 2.0), track(1.5, 1.0, 0.0, 2.0)]).play();
    run.hold(Keys::NONE, 300);
    assert_eq!(run.world.outcome, Some(Outcome::Lost));
    assert_eq!(run.world.cause_of_loss(&run.level), "crushed");
}

#[test]
fn a_spring_throws_the_player_by_its_strength_and_the_search_uses_it() {
    let sprung = game(&high_ledge(), &[thing("spring", 3.0, 10.5, 1.0, 0.5)]);
    let mut run = sprung.play();
    run.until(Keys::RIGHT, 60, |run| !run.events.is_empty());
    assert_eq!(run.world.player.body.velocity.y, -600.0);
    assert_eq!(exit_verdict(&sprung), "safe");
}

#[test]
fn a_lock_blocks_until_its_key_is_fetched() {
    let locked = game(GATED, &[gate(), thing("key", 0.0, 2.0, 1.0, 1.0)]);
    assert_eq!(locked.play().hold(Keys::RIGHT, 90).feet().x, 91.0);
    assert_eq!(locked.play().hold(Keys::LEFT, 40).hold(Keys::RIGHT, 90).outcome().as_deref(), Some("win"));
    assert_eq!(exit_verdict(&locked), "safe");
    assert_eq!(exit_verdict(&game(GATED, &[gate(), thing("key", 8.0, 2.0, 1.0, 1.0)])), "no-route");
}

#[test]
fn a_switch_that_waits_for_a_key_press_opens_its_lock() {
    let switched = game(GATED, &[gate(), thing("lever", 0.0, 2.0, 1.0, 1.0)]);
    assert_eq!(switched.play().hold(Keys::LEFT, 40).hold(Keys::RIGHT, 90).outcome(), None);
    assert!(switched.play().hold(Keys::LEFT, 40).hold(Keys::UP, 1).hold(Keys::RIGHT, 90).outcome().is_some());
    assert_eq!(exit_verdict(&switched), "safe");
}

#[test]
fn a_teleporter_takes_the_player_and_the_search_past_a_wall() {
    let beyond = json!({"name": "beyond", "point": true, "x": 120, "y": 32});
    let padded = game(".....#.... P....#...W ##########", &[thing("pad", 3.0, 1.0, 1.0, 1.0), beyond]);
    assert_eq!(padded.play().hold(Keys::RIGHT, 90).outcome().as_deref(), Some("win"));
    assert_eq!(exit_verdict(&padded), "safe");
}

#[test]
fn a_fall_ends_at_the_last_checkpoint() {
    let mut run = game("...... P..... ####..", &[thing("flag", 2.0, 1.0, 1.0, 1.0)]).play();
    run.until(Keys::RIGHT, 200, |run| run.events.contains(&Event::Respawned));
    assert_eq!(run.world.outcome, None);
    assert_eq!(run.feet(), glam::vec2(40.0, 32.0));
}

#[test]
fn a_breakable_block_holds_for_its_delay_and_the_search_waits_for_it() {
    let crumbly = game(".P. #.# #W# ###", &[thing("crumbly", 1.0, 1.0, 1.0, 1.0)]);
    assert_eq!(crumbly.play().hold(Keys::NONE, 28).feet().y, 16.0);
    assert!(crumbly.play().hold(Keys::NONE, 60).outcome().is_some());
    assert_eq!(exit_verdict(&crumbly), "safe");
}

#[test]
fn a_key_is_put_back_by_a_rewind_and_kept_through_an_edit() {
    let mut locked = game(GATED, &[gate(), thing("key", 0.0, 2.0, 1.0, 1.0)]);
    let mut run = Run::new(locked.level(), Start::default());
    (0..40).for_each(|_| run.step(Keys::LEFT, |_| {}));
    let note = json!({"id": 77, "name": "note", "point": true});
    locked.map["layers"][1]["objects"].as_array_mut().unwrap().insert(0, note);
    run.move_to(locked.level());
    let gate = run.level.map.object_index(900).unwrap();
    assert!(run.world.is_gone(&run.level, gate));
    run.seek(3, |_| {});
    assert!(!run.world.is_gone(&run.level, gate));
    run.seek(40, |_| {});
    (0..90).for_each(|_| run.step(Keys::RIGHT, |_| {}));
    assert_matches!(run.ending, Some(Outcome::Win(_)));
}

//! `tilescope.toml`.

use std::assert_matches;

use serde_json::json;
use tilescope::level::{Behaviour, Role};
use tilescope::play::Keys;
use tilescope::rules::Preset;

use crate::support::*;

const LEVEL: &str = "...... P.X..o ######";

#[test]
fn it_sets_numbers_layers_property_names_and_behaviours() {
    let toml = "[physics]\nwalk_speed = 60.5\n[view]\nwidth = 320\n[layers]\ncolliding = ['floor']\n[properties]\nsolid = 'wall'\n[behaviours]\nrat = 'hover'\nopossum = 'none'";
    let mut game = Game::new(LEVEL).rules(toml);
    game.map["layers"][0]["name"] = json!("floor");
    game.terrain["tiles"][0]["properties"][0]["name"] = json!("wall");
    assert_eq!(game.level().actors[2].behaviour, None);
    game.object("opossum")["name"] = json!("rat");
    let mut run = game.play();
    run.hold(Keys::RIGHT, 30);
    assert_eq!((run.world.player.body.velocity.x, run.feet().y, run.level.view_size().x), (60.5, 32.0, 320.0));
    assert_eq!(run.level.actors[1].role, Role::Scenery);
    assert_matches!(run.level.actors[2].behaviour, Some(Behaviour::Hover { .. }));
}

#[test]
fn it_is_found_from_the_maps_folder_upwards_with_a_byte_order_mark_and_crlf() {
    let folder = Folder::new();
    folder.write("tilescope.toml", "\u{feff}preset = \"sunnyland\"\r\n[physics]\r\ngravity = 1_000\r\n");
    let map = with(one_tile(1), json!({"tilesets": []}));
    let level = tilescope::snapshot::Snapshot::open(folder.json("a/b/map.tmj", &map)).parts[0].level.clone();
    assert_eq!((level.rules.preset, level.numbers.gravity), (Preset::Sunnyland, 1000.0));
}

#[test]
fn an_unknown_key_or_an_absurd_value_is_an_error_with_its_line() {
    let cases = [
        ("[physics]\ngravty = 1", "2:1: unknown key `gravty`; did you mean `gravity`?"),
        ("gravity = 1", "1:1: unknown key `gravity` here; it belongs under [physics]"),
        ("\n[phisics]", "2:2: unknown key `phisics`; did you mean `physics`?"),
        ("[physics]\n\ngravity = -5", "3:11: `gravity` must be a number from 0 to 100000"),
        ("[physics]\ngravity = nan", "2:11: `gravity` must be a number"),
        ("[physics]\ngravity = '9'", "2:11: `gravity` must be a number"),
        ("[play]\nhealth = 1.5", "2:10: `health` must be a whole number"),
        ("[play]\npreset = 'generic'", "2:1: `preset` belongs at the top"),
        ("preset = 'mario'", "1:10: this must be one of \"sunnyland\", \"generic\""),
        ("[behaviours]\nbat = 'fly'", "2:7: this must be one of \"patrol\""),
        ("[check]\noff = ['engine-flop']", "2:8: unknown check code `engine-flop`; did you mean `engine-flip`?"),
        ("[physics\n", "1:9:"),
    ];
    for (toml, wanted) in cases {
        let problems = messages(&Game::new(LEVEL).rules(toml).open().trace.problems);
        assert!(
            problems.len() == 1 && problems[0].starts_with(&format!("tilescope.toml:{wanted}")),
            "{toml}: {problems:?}"
        );
    }
}

//! Each check code that holds for any game: it fires on a fault, and not on the clean level.

use serde_json::{Value, json};
use tilescope::problem::Problem;
use tilescope::snapshot::Snapshot;

use crate::support::*;

const CLEAN: &str = r"
    ..........e...
    ..H==.g.......
    P.H.o./#\X^rsW
    ##############";

pub fn problems_after(edit: impl FnOnce(&mut Game)) -> Vec<Problem> {
    let mut game = Game::new(CLEAN);
    edit(&mut game);
    problems_of(&game.open())
}

/// The edit gives this one problem and no other.
#[track_caller]
pub fn fires(code: &str, severity: &str, edit: impl FnOnce(&mut Game)) -> Problem {
    let problems = problems_after(edit);
    assert_eq!(
        problems.iter().map(|problem| (problem.code.name(), problem.severity.name())).collect::<Vec<_>>(),
        [(code, severity)],
        "{:?}",
        messages(&problems)
    );
    assert!(problems[0].help.is_some());
    problems[0].clone()
}

#[track_caller]
pub fn quiet(edit: impl FnOnce(&mut Game)) {
    assert_eq!(messages(&problems_after(edit)), [""; 0]);
}

fn character_at(problem: &Problem) -> char {
    let (source, offset) = problem.spot.as_ref().unwrap();
    source.text[*offset..].chars().next().unwrap()
}

#[test]
fn a_clean_level_has_no_problems() {
    quiet(|_| {});
}

#[test]
fn missing_file() {
    let problem = fires("missing-file", "error", |game| game.terrain["image"] = json!("gone.png"));
    assert!(problem.file.ends_with("terrain.tsj") && problem.line_and_column().is_some());
    let file = |name: &str| json!([{"name": "script", "type": "file", "value": name}]);
    fires("missing-file", "warning", |game| game.map["properties"] = file("gone.lua"));
    quiet(|game| game.map["properties"] = file("actor.png"));
}

#[test]
fn unknown_gid_is_grouped_with_a_count() {
    let problem = fires("unknown-gid", "error", |game| {
        [(3, 12), (4, 12), (5, 50)].into_iter().for_each(|(x, gid)| *game.cell(x, 0) = json!(gid))
    });
    assert_eq!(
        (problem.count, problem.cell, problem.layer.as_deref(), problem.gid),
        (3, Some(glam::ivec2(3, 0)), Some("main"), Some(12))
    );
    quiet(|game| *game.cell(3, 0) = json!(11));
}

#[test]
fn stale_image_size() {
    assert!(
        fires("stale-image-size", "warning", |game| game.terrain["imagewidth"] = json!(160))
            .message
            .contains("numbered differently")
    );
    quiet(|game| game.terrain["imagewidth"] = Value::Null);
}

#[test]
fn duplicate_id() {
    fires("duplicate-id", "warning", |game| {
        game.object("gem")["id"] = json!(1);
        game.map["properties"] = json!([{"name": "hero", "type": "object", "value": 1}]);
    });
    quiet(|game| game.object("gem")["id"] = json!(1));
    quiet(|game| game.map["layers"][1]["id"] = json!(1));
    quiet(|game| ["gem", "eagle"].into_iter().for_each(|name| game.object(name)["id"] = Value::Null));
}

#[test]
fn dangling_reference() {
    let refer = |id: u32| {
        move |game: &mut Game| {
            game.object("gem")["properties"] =
                json!([{"name": "opens", "type": "list", "value": [{"type": "object", "value": id}]}])
        }
    };
    fires("dangling-reference", "warning", refer(77));
    quiet(refer(1));
    quiet(refer(0));
}

#[test]
fn empty_object() {
    assert_eq!(
        fires("empty-object", "warning", |game| game.add(json!({"x": 5, "y": 5, "point": true}))).object,
        Some(900)
    );
    fires("empty-object", "warning", |game| game.object("win")["width"] = json!(0));
    fires("empty-object", "warning", |game| game.object("crate")["width"] = json!(0));
    quiet(|game| game.add(json!({"x": 5, "y": 5, "point": true, "name": "waypoint"})));
}

#[test]
fn outside_map() {
    fires("outside-map", "warning", |game| game.object("gem")["x"] = json!(-40));
    quiet(|game| game.object("gem")["x"] = json!(-8));
}

#[test]
fn missing_level() {
    let exit = |game: &mut Game| {
        game.add(json!({"name": "two", "x": 0, "y": 0, "width": 4, "height": 4, "properties": [property("tag", json!("next_level"))]}))
    };
    fires("missing-level", "error", exit);
    quiet(|game| {
        exit(game);
        game.folder.write("two.tmj", "");
    });
}

#[test]
fn missing_sound() {
    let sound = |game: &mut Game| set(game.actor("player"), "sound", json!(r#"{"jump": "audio/jump.wav"}"#));
    fires("missing-sound", "warning", sound);
    quiet(|game| {
        sound(game);
        game.folder.write("audio/jump.wav", "");
    });
}

#[test]
fn bad_slope() {
    fires("bad-slope", "warning", |game| set(&mut game.terrain["tiles"][4], "slope", json!("1_1")));
    quiet(|game| set(&mut game.terrain["tiles"][4], "slope", json!("2_1")));
}

#[test]
fn frame_outside_image() {
    let frames = |column: u32| {
        move |game: &mut Game| {
            set(
                game.actor("gem"),
                "animation",
                json!(format!(r#"{{"idle": {{"frames": [0, {column}], "duration": 62.5}}}}"#)),
            )
        }
    };
    fires("frame-outside-image", "warning", frames(2));
    quiet(frames(1));
    fires("frame-outside-image", "warning", |game| {
        game.terrain["tiles"][0]["animation"] = json!([{"tileid": 40, "duration": 100}])
    });
}

#[test]
fn missing_clip() {
    let clip = |name: &'static str| {
        move |game: &mut Game| {
            set(game.actor("opossum"), "animation", json!(format!(r#"{{"{name}": {{"frames": [0]}}}}"#)))
        }
    };
    assert!(fires("missing-clip", "warning", clip("Walk")).help.as_ref().unwrap().contains("Rename the clip `Walk`"));
    quiet(clip("walk"));
    fires("missing-clip", "warning", |game| set(game.actor("player"), "animation", Value::Null));
}

#[test]
fn misspelt_property() {
    let named =
        |name: &'static str| move |game: &mut Game| game.terrain["tiles"][0]["properties"][0]["name"] = json!(name);
    for name in ["soild", "Solid", "solid ", "solidd"] {
        assert!(fires("misspelt-property", "warning", named(name)).message.contains("did you mean `solid`?"));
    }
    ["wealth", "round", "scope", "tags", "wizard", "speed"].into_iter().for_each(|name| quiet(named(name)));
    let on_three_tiles =
        |game: &mut Game| (0..3).for_each(|tile| set(&mut game.terrain["tiles"][tile], "hazzard", json!(true)));
    assert_eq!(fires("misspelt-property", "warning", on_three_tiles).count, 3);
}

#[test]
fn misplaced_property() {
    fires("misplaced-property", "warning", |game| set(game.object("crate"), "ladder", json!(true)));
    fires("misplaced-property", "warning", |game| set(&mut game.terrain["tiles"][0], "health", json!(2)));
    fires("misplaced-property", "warning", |game| set(&mut game.map["layers"][0], "solid", json!(true)));
    quiet(|game| set(game.object("crate"), "ladder", json!(false)));
}

#[test]
fn inside_solid() {
    fires("inside-solid", "warning", |game| *game.cell(0, 2) = json!(1));
    fires("inside-solid", "warning", |game| game.object("opossum")["x"] = json!(144));
    quiet(|game| game.object("player")["y"] = json!(50));
}

#[test]
fn bad_json_in_a_property_points_at_the_very_character() {
    let cases = [
        ("{\n \"idle\": {\"frames\": [0, 1],}\n}", ','),
        ("{\"待机\": {“frames”: [0]}}", '“'),
        ("{\"idle\"：{\"frames\": [0]}}", '：'),
    ];
    for (text, character) in cases {
        let in_json = fires("bad-animation", "error", |game| set(game.actor("gem"), "animation", json!(text)));
        assert_eq!(character_at(&in_json), character);

        let folder = Folder::new();
        let escaped = text.replace('"', "&quot;");
        for written in [
            format!(r#"value="{}"/>"#, escaped.replace('\n', "&#10;")),
            format!(">{}</property>", escaped.replace('\n', "\r\n")),
        ] {
            let tileset = format!(
                r#"<tileset name="t" tilewidth="4" tileheight="4"><image source="tiles.png"/><tile id="0"><properties><property name="animation" {written}</properties></tile></tileset>"#
            );
            let in_xml = problems_of(&Snapshot::open(folder.write("t.tsx", tileset)));
            assert_eq!(
                character_at(in_xml.iter().find(|problem| problem.code.name() == "bad-animation").unwrap()),
                character
            );
        }
    }
    fires("bad-sound", "error", |game| set(game.actor("player"), "sound", json!("jump.wav")));
    quiet(|game| set(game.actor("player"), "sound", json!("{}")));
}

#[test]
fn a_code_can_be_turned_off() {
    quiet(|game| {
        game.object("gem")["x"] = json!(-40);
        game.folder.write("tilescope.toml", "[check]\noff = ['outside-map']");
    });
}

#[test]
fn other_games_may_use_the_same_names_in_their_own_way() {
    quiet(|game| {
        game.folder.write("tilescope.toml", "preset = 'generic'");
        for (name, value) in [
            ("animation", json!("idle")),
            ("sound", json!("boom.wav")),
            ("health", json!("lots")),
            ("sounds", json!(1)),
        ] {
            set(game.actor("crate"), name, value);
        }
        set(&mut game.terrain["tiles"][0], "slope", json!("left"));
    });
}

//! Each subcommand, as a script would call it.

use serde_json::{Value, json};

use crate::support::*;

fn level() -> Game {
    let game = Game::new("......... ......... P.g./#..W #########");
    game.save();
    game
}

#[test]
fn render_scales_crops_hides_and_overlays() {
    let folder = Folder::new();
    folder.json(
        "map.tmj",
        &map(
            2,
            1,
            json!([
                tiles("under", 2, &[1, 2]),
                layer("group", "group", json!({"layers": [tiles("over", 2, &[0, 3])]}))
            ]),
        ),
    );
    let rendered = |options: &[&str]| {
        assert_eq!(folder.run(&[&["render", "map.tmj", "out.png"], options].concat()).status, 0);
        folder.image("out.png")
    };
    assert_eq!((rendered(&[]).dimensions(), rendered(&[])[(5, 1)].0), ((8, 4), BLUE));
    assert_eq!(rendered(&["--hide-layer", "group"])[(5, 1)].0, GREEN);
    let part = rendered(&["--region", "-1,0,3,2", "--scale", "3"]);
    assert_eq!((part.dimensions(), part[(2, 0)].0, part[(3, 0)].0), ((9, 6), CLEAR, RED));
    assert_ne!(rendered(&["--scale", "4", "--overlay", "grid,slopes"]), rendered(&["--scale", "4"]));
    assert!(folder.run(&["render", "map.tmj", "out.png", "--hide-layer", "ovr"]).err.contains("did you mean `over`?"));
}

#[test]
fn shapes_and_text_are_drawn_only_with_an_overlay() {
    let folder = Folder::new();
    let text = json!({"id": 1, "x": 2, "y": 2, "width": 60, "height": 20, "text": {"text": "HH", "color": "#00ff00", "pixelsize": 30}});
    folder.json("map.tmj", &map(16, 10, json!([objects(json!([text]))])));
    let green = |options: &[&str]| {
        folder.run(&[&["render", "map.tmj", "out.png"], options].concat());
        folder.image("out.png").pixels().filter(|pixel| pixel[1] > 200 && pixel[0] < 50 && pixel[3] > 100).count()
    };
    assert!(green(&[]) == 0 && green(&["--overlay", "triggers"]) > 50);
}

#[test]
fn wrong_usage_exits_with_2() {
    let folder = level().folder;
    let cases: [&[&str]; 6] = [
        &["render", "map.tmj"],
        &["render", "map.tmj", "o.png", "--scale", "0"],
        &["render", "map.tmj", "o.png", "--overlay", "fog"],
        &["inspect", "map.tmj", "--gid", "1", "--object", "1"],
        &["reach", "map.tmj", "--from", "1"],
        &["check"],
    ];
    assert_eq!(cases.map(|arguments| folder.run(arguments).status), [2; 6]);
}

#[test]
fn inspect_gives_the_facts_of_a_gid_an_object_a_cell_and_the_map() {
    let folder = level().folder;
    let facts = |options: &[&str]| folder.run(&[&["inspect", "map.tmj"], options].concat()).json();
    let gem = facts(&["--gid", "102"]);
    assert_eq!((&gem["tileset"], &gem["id"], &gem["rect"]), (&json!("actors"), &json!(1), &json!([0, 0, 16, 16])));
    assert_eq!(gem["properties"]["tag"], json!({"type": "string", "value": "item", "from": "tile"}));
    assert_eq!(gem["animations"]["idle"][1], json!({"rect": [16, 0, 16, 16], "ms": 100}));
    assert_eq!(facts(&["--object", "1"])["collider"], json!({"shape": "rectangle", "box": [3, 34, 10, 14]}));
    assert_eq!(facts(&["--cell", "4,2"])["layers"][0]["meaning"], "slope, rising from the floor to full height");
    assert_eq!((&facts(&[])["width"], &facts(&[])["layers"][1]["name"]), (&json!(9), &json!("objects")));
    assert_eq!(
        [["--gid", "99"], ["--object", "9"], ["--cell", "9,0"]]
            .map(|option| folder.run(&["inspect", "map.tmj", option[0], option[1]]).status),
        [1; 3]
    );
}

#[test]
fn check_reads_like_a_compiler_and_fails_on_warnings_only_when_asked() {
    let mut game = level();
    assert_eq!(game.folder.run(&["check", ".", "--format", "json", "--deny-warnings", "--reach"]).json(), json!([]));
    game.terrain["tiles"][0]["properties"][0]["name"] = json!("soild");
    game.save();
    game.folder.json("second.tmj", &game.map);
    let human = game.folder.run(&["check", "."]);
    assert!(
        human.status == 0
            && ["warning[misspelt-property]", "terrain.tsj:14:11", r#""name": "soild""#, "help: Rename"]
                .iter()
                .all(|part| human.out.contains(part)),
        "{}",
        human.out
    );
    let strict = game.folder.run(&["check", ".", "--format", "json", "--deny-warnings"]);
    assert_eq!((strict.status, strict.json().as_array().unwrap().len()), (1, 1), "two maps share the one fault");
    assert_eq!(
        ["file", "line", "layer", "cell", "gid"].map(|key| strict.json()[0][key].clone()),
        [json!("terrain.tsj"), json!(14), json!("main"), json!([5, 2]), json!(1)]
    );
}

#[test]
fn a_route_from_reach_plays_in_sim_and_stops_at_the_outcome() {
    let folder = level().folder;
    let report = folder.run(&["reach", "map.tmj", "--format", "json"]).json();
    assert_eq!((&report["targets"][1]["name"], &report["targets"][1]["verdict"]), (&json!("win"), &json!("safe")));
    let mut replay = report["targets"][1]["replay"].clone();
    replay["inputs"].as_array_mut().unwrap().push(json!({"ticks": 50, "keys": []}));
    folder.json("route.json", &replay);
    let lines: Vec<Value> = folder
        .run(&["sim", "map.tmj", "route.json"])
        .out
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!((&lines[0]["tick"], &lines[0]["actors"]), (&json!(1), &json!({"2": [40, 48]})));
    assert_eq!(lines.iter().position(|line| line["outcome"] == "win"), Some(lines.len() - 1));
}

#[test]
fn reach_fails_when_no_exit_has_a_route_and_sim_refuses_a_bad_replay() {
    let game = Game::new("P#W ###");
    game.save();
    let output = game.folder.run(&["reach", "map.tmj"]);
    assert!(output.status == 1 && output.out.starts_with("no-route"));
    assert_eq!(game.folder.run(&["reach", "map.tmj", "--from", "40,16"]).status, 0);
    for (replay, cause) in [
        (r#"{"inputs": [{"ticks": 1, "keys": ["fly"]}]}"#, "unknown key `fly`"),
        (r#"{"inputs": [{"ticks": 4000000000}]}"#, "longer than a day"),
    ] {
        game.folder.write("bad.json", replay);
        let output = game.folder.run(&["sim", "map.tmj", "bad.json"]);
        assert!(output.status == 1 && output.err.contains(cause), "{}", output.err);
    }
}

#[test]
fn the_extension_installs_with_this_programs_path_and_completions_print() {
    let folder = Folder::empty();
    assert_eq!(folder.run(&["install-extension", "--dir", "Tiled ext"]).status, 0);
    let script = std::fs::read_to_string(folder.at("Tiled ext/tilescope.mjs")).unwrap();
    let quoted = script.lines().find_map(|line| line.strip_circumfix("const PROGRAM = ", ';')).unwrap();
    let program: String = serde_json::from_str(quoted).unwrap();
    assert_eq!(dunce::canonicalize(program).unwrap(), dunce::canonicalize(env!("CARGO_BIN_EXE_tilescope")).unwrap());
    assert!(script.contains("TilescopePreview"));
    assert!(folder.run(&["completions", "bash"]).out.contains("--deny-warnings"));
}

#[test]
fn unpacking_the_demo_restores_what_is_missing_and_keeps_edits() {
    let folder = Folder::empty();
    let level = tilescope::demo::unpack(&folder.path).unwrap();
    std::fs::write(&level, "edited").unwrap();
    std::fs::remove_file(folder.at("images/gem.png")).unwrap();
    tilescope::demo::unpack(&folder.path).unwrap();
    assert_eq!(
        (std::fs::read_to_string(level).unwrap().as_str(), folder.at("images/gem.png").exists()),
        ("edited", true)
    );
}

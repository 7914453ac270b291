use super::*;

#[test]
fn a_chain_that_ends_in_a_win_has_no_problems() {
    let maps = Maps::new(RULES);
    maps.add("level1", HALL, [exit("level2", 5, 1)]).add("level2", LAST, []);
    assert_eq!(maps.codes("."), [""; 0]);
}

#[test]
fn a_loop_of_levels_has_no_ending_from_the_folder_or_from_one_map() {
    let maps = Maps::new(RULES);
    maps.add("level1", HALL, [exit("level2", 5, 1)]).add("level2", HALL, [exit("level1", 5, 1)]);
    assert_eq!(maps.codes("."), ["level2.tmj: no-ending"]);
    assert_eq!(maps.problems(".")[0]["message"], "no chain of exits leads to a win: level1 → level2 → level1");
    assert_eq!(maps.codes("level1.tmj"), ["level1.tmj: no-ending"]);
}

#[test]
fn a_world_of_doors_needs_no_ending() {
    let maps = Maps::new(RULES);
    maps.add("farm", HALL, [door(5, 1, json!({"to": "town"}))]).add("town", HALL, [door(5, 1, json!({"to": "farm"}))]);
    assert_eq!(maps.codes("."), [""; 0]);
}

#[test]
fn a_win_in_the_wrong_letter_case_is_a_near_miss() {
    let maps = Maps::new("preset = \"sunnyland\"");
    maps.add("level1", HALL, [exit("level2", 5, 1)]).add("level2", HALL, [marker("Win", 5, 1)]);
    assert_eq!(maps.codes("."), ["level1.tmj: no-ending", "level2.tmj: misspelt-name"]);
    assert_eq!(maps.problems(".")[1]["help"], "Did you mean `win`?");
}

#[test]
fn each_way_that_a_door_can_be_broken_is_told() {
    let cases = [
        (json!({"to": "celar"}), "missing-level", "Did you mean `cellar`?"),
        (json!({"to": "cellar", "at": "stair"}), "missing-arrival", "Did you mean `stairs`?"),
        (json!({"to": "cellar", "x": 40, "y": 1}), "missing-arrival", "That map is 6x3."),
        (json!({"to": "cellar", "x": 2, "y": 2}), "arrival-in-wall", "Move the arrival, or clear the wall there."),
    ];
    for (properties, code, help) in cases {
        let maps = Maps::new(RULES);
        maps.add("house", HALL, [door(5, 1, properties)]).add("cellar", HALL, [marker("stairs", 2, 1)]);
        assert_eq!(maps.codes("house.tmj"), [format!("house.tmj: {code}")]);
        assert_eq!(maps.problems("house.tmj")[0]["help"], help);
    }
}

#[test]
fn a_map_that_nothing_leads_to_is_a_stray_but_not_among_unrelated_maps() {
    let maps = Maps::new(RULES);
    maps.add("bonus", LAST, []).add("level2", LAST, []);
    assert_eq!(maps.codes("."), [""; 0]);
    maps.add("level1", HALL, [exit("level2", 5, 1)]);
    assert_eq!(maps.codes("."), ["bonus.tmj: stray-map"]);
}

#[test]
fn what_the_code_of_a_game_handles_can_be_declared() {
    let game = "[game]\nstart = \"a\"\nhandled_in_code = \"menu\"\nentered_from_code = \"secret*\"\nunchecked_arrivals = \"b\"";
    let maps = Maps::new(&format!("{RULES}\n{game}"));
    maps.add("a", HALL, [door(3, 1, json!({"to": "menu"})), door(5, 1, json!({"to": "b", "at": "nowhere"}))]);
    maps.add("b", HALL, []).add("secret1", HALL, []);
    assert_eq!(maps.codes("."), [""; 0]);
    maps.folder.write("tilescope.toml", RULES);
    assert_eq!(maps.codes("."), ["a.tmj: missing-level", "a.tmj: missing-arrival", "secret1.tmj: stray-map"]);
}

#[test]
fn a_misspelt_first_map_is_an_error() {
    let maps = Maps::new(&format!("{RULES}\n[game]\nstart = \"levl1\""));
    maps.add("level1", LAST, []);
    assert_eq!(maps.problems(".")[0]["help"], "Did you mean `level1`?");
}

#[test]
fn the_faults_of_a_map_behind_a_door_are_not_blamed_on_the_one_that_was_asked_for() {
    let maps = Maps::new(RULES);
    maps.add("house", HALL, [door(5, 1, json!({"to": "cellar"}))]).folder.write("cellar.tmj", "{");
    assert_eq!(maps.codes("house.tmj"), [""; 0]);
    assert_eq!(maps.codes("."), ["cellar.tmj: bad-file"]);
}

#[test]
fn inspect_lists_the_links_of_a_folder() {
    let maps = Maps::new(RULES);
    maps.add("a", HALL, [door(3, 1, json!({"to": "gone"})), door(5, 1, json!({"to": "b"}))]).add("b", LAST, []);
    let facts = maps.folder.run(&["inspect", "."]).json();
    let link = |link: &Value| json!([link["from"], link["object"], link["to"]]);
    let links: Value = facts["links"].as_array().unwrap().iter().map(link).collect();
    assert_eq!(links, json!([["a.tmj", 900, null], ["a.tmj", 901, "b.tmj"]]));
}

#[test]
fn an_annotation_for_github_is_one_line_whatever_the_map_says() {
    let maps = Maps::new(RULES);
    maps.add("a,b", HALL, [door(5, 1, json!({"to": "100%\n::stop-commands::x"}))]);
    let output = maps.folder.run(&["check", ".", "--format", "github"]);
    assert_eq!(output.status, 1);
    assert_eq!(output.out.lines().count(), 1);
    assert!(output.out.starts_with("::error file=a%2Cb.tmj,line="), "{}", output.out);
    assert!(output.out.contains(",title=missing-level::the door `door #900` leads to `100%25"), "{}", output.out);
}

#[test]
fn nothing_is_held_against_doors_that_are_only_guessed() {
    let maps = Maps::new("");
    std::fs::remove_file(maps.folder.at("tilescope.toml")).unwrap();
    let warp =
        |name: &str, to: &str| having(with(marker(name, 0, 0), json!({"type": "warp"})), json!({"dest_map": to}));
    let map = |warps: Value| map(4, 4, json!([tiles("ground", 4, &[0; 16]), objects(warps)]));
    maps.folder.write("tiles.png", sheet());
    maps.folder.json("tiles.tsj", &tileset());
    maps.folder.json("a.tmj", &map(json!([warp("exit", "b")])));
    maps.folder.json("b.tmj", &map(json!([warp("stairs", "gone")])));
    maps.folder.json("c.tmj", &map(json!([])));
    assert_eq!(maps.folder.run(&["inspect", "."]).json()["links"][0]["to"], "b.tmj");
    assert_eq!(maps.codes("."), [""; 0]);
}

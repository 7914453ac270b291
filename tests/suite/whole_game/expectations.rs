use super::*;

/// What one rule says of a map with a chest, each problem as `message | help`.
fn said(rule: &str, properties: Value) -> Vec<String> {
    let maps = Maps::new(&format!("preset = \"generic\"\n[[expect]]\n{rule}"));
    maps.add("cave", LAST, [having(with(marker("box", 2, 1), json!({"type": "chest"})), properties)]);
    let line = |problem: &Value| format!("{} | {}", text(&problem["message"]), problem["help"].as_str().unwrap_or(""));
    maps.problems(".").iter().map(line).collect()
}

#[test]
fn rules_that_hold_say_nothing() {
    let rules = [
        "layers = ['main', 'obj*']",
        "where = { name = 'player' }\ncount = 1",
        "where = { class = 'chest' }\nhas = { gold = 'int' }\nmay_have = ['trap']\nno_other_properties = true",
        "classes = ['chest']\non_grid = true\ninside_map = true",
        "where = { layer = 'main' }\ntilesets = 'terrain'",
        "where = { map = 'town*' }\nlayers = 'shops'",
    ];
    for rule in rules {
        assert_eq!(said(rule, json!({"gold": 5})), [""; 0], "{rule}");
    }
}

#[test]
fn each_demand_says_what_is_wrong_and_what_was_meant() {
    let cases = [
        ("layers = 'Main'", "the map has no layer `Main` | It has `main`. Did you mean `Main`?"),
        ("has = 'music'", "the map has no property `music`"),
        ("where = { class = 'chest' }\nat_least = 2", "and should have at least 2"),
        ("where = { on = 'object' }\nat_most = 2", "the map has 3 things like"),
        ("where = { class = 'chest' }\nhas = 'loot'", "has no property `loot` | It has `lot`. Did you mean `loot`?"),
        ("where = { class = 'chest' }\nhas = { lot = 'int' }", "has `lot` of type string, and not int"),
        ("where = { class = 'chest' }\nhas = { lot = ['sword', 'bow'] }", "Did you mean `sword`?"),
        ("where = { class = 'chest' }\nno_other_properties = true", "has the unknown property `lot`"),
        ("classes = ['chests', 'npc']", "has the unknown class `chest` | Did you mean `chests`?"),
        ("where = { layer = 'main' }\ntilesets = 'walls'", "is from a tileset that does not belong on `main`"),
        ("no_empty_cells = true", "has a cell that is empty on every layer"),
    ];
    for (rule, wanted) in cases {
        let found = said(rule, json!({"lot": "swrod"}));
        assert_eq!(found.len(), 1, "{rule}: {found:?}");
        assert!(found[0].contains(wanted), "{rule}: {found:?}");
    }
}

#[test]
fn objects_off_the_grid_or_over_the_edge_get_the_teams_own_message_and_severity() {
    let maps = Maps::new("[[expect]]\non_grid = true\ninside_map = true\nmessage = 'Snap it.'\nseverity = 'warning'");
    maps.add("cave", LAST, [with(marker("sign", 5, 0), json!({"x": 83}))]);
    let problems = maps.problems(".");
    assert_eq!(problems[0]["message"], "Snap it: the object `sign` is off the grid");
    assert_eq!(problems[1]["message"], "Snap it: the object `sign` reaches outside the map");
    assert_eq!(maps.folder.run(&["check", "."]).status, 0);
}

#[test]
fn a_rule_that_is_misspelt_or_empty_is_an_error() {
    assert!(said("on_gird = true", json!({}))[0].contains("did you mean `on_grid`?"));
    assert!(said("has = { a = 'strng' }", json!({}))[0].contains("did you mean \"string\"?"));
    assert!(said("where = { class = 'chest' }", json!({}))[0].contains("this rule expects nothing"));
}

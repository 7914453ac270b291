use super::*;

impl Maps {
    fn reach(&self, path: &str) -> Value {
        self.folder.run(&["reach", path, "--format", "json", "--seconds", "3000"]).json()
    }

    /// A line for each tick.
    fn sim(&self, path: &str, replay: &Value) -> Vec<Value> {
        self.folder.json("run.json", replay);
        let output = self.folder.run(&["sim", path, "run.json"]);
        assert_eq!(output.err, "");
        output.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn rightwards(map: Value, ticks: u32) -> Value {
    json!({"format": 2, "map": map, "inputs": [{"ticks": ticks, "keys": ["right"]}]})
}

#[test]
fn a_replay_arrives_where_the_door_says_with_the_health_that_it_had() {
    let maps = Maps::new(RULES);
    maps.add("a", HALL, [door(3, 1, json!({"to": "b", "at": "mat"}))]).add("b", LAST, [marker("mat", 3, 1)]);
    let ticks = maps.sim("a.tmj", &with(rightwards(json!("a"), 200), json!({"health": 2})));
    let arrived = ticks.iter().find(|tick| tick["map"] == "b").unwrap();
    assert_near(arrived["x"].as_f64().unwrap(), 56.0, 3.0);
    assert_eq!(arrived["health"], 2);
    assert_eq!(ticks.last().unwrap()["outcome"], "win");
}

#[test]
fn a_replay_that_names_no_map_ends_at_the_first_door() {
    let maps = Maps::new(RULES);
    maps.add("a", HALL, [door(3, 1, json!({"to": "b"}))]).add("b", LAST, []);
    assert_eq!(maps.sim("a.tmj", &rightwards(Value::Null, 200)).last().unwrap()["outcome"], "next_level:b");
}

#[test]
fn a_key_is_fetched_from_one_map_for_a_lock_two_maps_on() {
    let maps = Maps::new(RULES);
    let key = with(marker("Red", 0, 1), json!({"type": "key"}));
    maps.add("1", "...... ..P... ######", [key, door(5, 1, json!({"to": "2"}))]);
    maps.add("2", HALL, [door(5, 1, json!({"to": "3"}))]);
    maps.add("3", HALL, [door(5, 1, json!({"to": "4", "needs": "red"}))]).add("4", LAST, []);
    assert_eq!(maps.sim(".", &rightwards(json!("1"), 400)).last().unwrap()["map"], "3");
    let reach = maps.reach(".");
    assert_eq!(reach["verdict"], "safe");
    assert_eq!(maps.sim(".", &reach["replay"]).last().unwrap()["outcome"], "win");
}

#[test]
fn a_part_of_a_map_is_reachable_only_if_a_door_arrives_there() {
    let maps = Maps::new(&format!("{RULES}\n[game]\nstart = 'split'"));
    maps.add("split", "...#... P..#..W #######", [door(2, 1, json!({"to": "tunnel"}))]);
    maps.add("tunnel", HALL, [door(5, 1, json!({"to": "split", "x": 4, "y": 1}))]);
    assert_eq!(maps.reach(".")["route"], json!(["split.tmj", "tunnel.tmj", "split.tmj"]));
    assert_eq!(maps.folder.run(&["check", ".", "--reach", "--deny-warnings"]).status, 0);

    maps.add("tunnel", HALL, [door(5, 1, json!({"to": "split", "x": 1, "y": 1}))]);
    let reach = maps.reach(".");
    assert_eq!(reach["verdict"], "no-route");
    assert_eq!(reach["maps"][0]["verdict"], "dead-end");
    assert_eq!(maps.folder.run(&["reach", ".", "--seconds", "3000"]).status, 1);
    assert!(maps.folder.run(&["check", ".", "--reach"]).out.contains("no-route"));
}

#[test]
fn a_world_is_walked_and_fallen_through_but_not_into_a_wall() {
    let maps = Maps::new(RULES);
    maps.add("a", HALL, []).add("b", "...... ...... ##....", []).add("c", "...... .....W ######", []);
    maps.world(&[("a", 0, 0), ("b", 6, 0), ("c", 6, 3)]);
    assert_eq!(maps.sim("all.world", &rightwards(json!("a"), 400)).last().unwrap()["outcome"], "win");
    assert_eq!(maps.reach("all.world")["route"], json!(["a.tmj", "b.tmj", "c.tmj"]));

    maps.add("b", "#..... #..... ##....", []);
    assert_eq!(maps.sim("all.world", &rightwards(json!("a"), 400)).last().unwrap()["map"], "a");
    assert_eq!(maps.reach("all.world")["verdict"], "no-route");
}

#[test]
fn the_edges_of_a_world_are_crossed_from_above_and_on_a_grid() {
    for controller in ["top-down", "grid"] {
        let maps = Maps::new(&RULES.replace("platformer", controller));
        maps.add("a", "#.# #P# ###", []).add("b", "#W# #.# #.#", []).world(&[("a", 0, 3), ("b", 0, 0)]);
        let reach = maps.reach("all.world");
        assert_eq!(reach["verdict"], "safe", "{controller}");
        assert_eq!(maps.sim("all.world", &reach["replay"]).last().unwrap()["outcome"], "win", "{controller}");
    }
}

#[test]
fn an_open_world_is_neither_won_nor_lost() {
    let maps = Maps::new(RULES);
    maps.add("farm", HALL, [door(5, 1, json!({"to": "town"}))]).add("town", HALL, [door(5, 1, json!({"to": "farm"}))]);
    assert_eq!(maps.reach(".")["verdict"], "open-world");
}

//! `[[things]]`: selectors, and what each kind of thing becomes.

use std::path::Path;
use std::sync::Arc;

use glam::{Vec2, ivec2, vec2};
use serde_json::{Value, json};
use strum::VariantNames;
use tilescope::inspect::{Found, Search, object_facts, terrain_facts};
use tilescope::level::{Actor, ActorOrigin, Arrival, Behaviour, Destination, Level, Role, Sides};
use tilescope::problem::Source;
use tilescope::rules::{Choices, Detail, Kind, Matcher, Preset, RulesFile, Selector, Sort, TestKey};
use tilescope::snapshot::{Request, Snapshot, new_loader};

use crate::support::*;

const MANUAL: &str = include_str!("../../docs/things.md");

/// Its `~` tiles, of id 10, lie on the layer `main`.
fn game(rules: &str) -> Game {
    Game::new("...... P.~~.. ######").rules(&format!("preset = 'generic'\n{rules}"))
}

fn rows(level: &Level) -> String {
    terrain_facts(level).unwrap().rows.join(" ")
}

fn rectangle(name: &str, [x, y, width, height]: [i32; 4], properties: &[(&str, Value)]) -> Value {
    let properties: Value = properties.iter().map(|(name, value)| property(name, value.clone())).collect();
    json!({"name": name, "x": x, "y": y, "width": width, "height": height, "properties": properties})
}

fn actor(level: &Level, id: u32) -> &Actor {
    &level.actors[level.map.object_index(id).unwrap()]
}

fn parse(text: &str) -> RulesFile {
    RulesFile::parse(&Source::new(Path::new("tilescope.toml"), text.to_owned())).unwrap()
}

#[test]
fn a_later_rule_goes_over_an_earlier_one_and_over_the_preset() {
    let solid = "[[things]]\nwhere = { tiles = '9-10' }\nis = 'solid'\n";
    let ladder = "[[things]]\nwhere = { layer = 'MAIN', tileset = 'terr*' }\nis = 'ladder'\n";
    assert_eq!(rows(&game(solid).level()), "...... ..##.. ######");
    assert_eq!(rows(&game(&format!("{solid}{ladder}")).level()), "...... ..HH.. HHHHHH");
    assert_eq!(rows(&game(&format!("{ladder}{solid}")).level()), "...... ..##.. HHHHHH");
    assert_eq!(rows(&game("[[things]]\nis = 'nothing'").level()), "...... ...... ......");
}

#[test]
fn each_test_of_a_selector_picks_what_it_says() {
    let mut game = game("");
    game.add(with(rectangle("Saw 1", [0, 0, 4, 4], &[("speed", json!(3))]), json!({"type": "blade"})));
    game.add(json!({"name": "saw 2", "point": true, "properties": [property("on", json!(false))]}));
    let level = game.level();
    let cases: [(&str, &[u32], usize); 14] = [
        ("name = 'saw*'", &[900, 901], 0),
        ("class = 'blade'", &[900], 0),
        ("property = 'speed=3'", &[900], 0),
        ("property = 'on'", &[], 0),
        ("property = 'on=false'", &[901], 0),
        ("property = 'sp*=*'", &[900], 0),
        ("property = { speed = 3, on = false }", &[], 0),
        ("on = 'point'", &[901], 0),
        ("id = '900-901', not = { on = 'point' }", &[900], 0),
        ("layer = 'main', property = 'solid'", &[], 6),
        ("layer = 'main', not = { tiles = 0 }", &[], 2),
        ("[{ tiles = 10 }, { class = 'blade' }]", &[900], 2),
        ("map = 'map', has_shapes = true", &[1], 0),
        ("map = 'other'", &[], 0),
    ];
    for (text, ids, cells) in cases {
        let selector = Selector::parse(text).unwrap();
        let found = selector.find(&level.map, Matcher::AnyCase);
        let found_ids: Vec<_> = found.objects.iter().map(|index| level.map.objects[*index].id).collect();
        assert_eq!(found_ids, ids, "{text}");
        assert_eq!(found.cell_count(), cells, "{text}");
        assert_eq!(Selector::parse(&selector.to_string()).unwrap().find(&level.map, Matcher::AnyCase), found, "{text}");
    }
    let searched = Search::parse("class = \"blade\", on = \"rectangle\"").unwrap().run(&level.map);
    assert_eq!(searched, [Found::Object(1)]);
}

#[test]
fn a_tile_blocks_from_the_sides_that_its_rules_add_up_to() {
    let rule = |sides: &str| format!("[[things]]\nwhere = {{ tiles = 10 }}\nalso = 'solid'\nsides = {sides}\n");
    let level = game(&(rule("'top'") + &rule("['left']"))).level();
    let pieces = level.terrain.pieces_in(level.space().cell_area(ivec2(2, 1)).grown(-1.0));
    assert_eq!(pieces[0].blocks.unwrap().sides, Sides::TOP | Sides::LEFT);
}

#[test]
fn a_slope_by_tile_id_has_the_stated_surface() {
    let level = game("[[things]]\nwhere = { tiles = 10 }\nis = 'slope'\nheights = [0.25, 0.75]").level();
    let pieces = level.terrain.pieces_in(level.space().cell_area(ivec2(2, 1)).grown(-1.0));
    let corners: Vec<_> = pieces[0].corners().iter().map(|corner| pieces[0].bounds.min + corner).collect();
    assert_eq!(corners, [vec2(32.0, 28.0), vec2(48.0, 20.0), vec2(48.0, 32.0), vec2(32.0, 32.0)]);
}

#[test]
fn painted_cells_edges_and_points_become_actors_after_the_objects() {
    let level = game(
        "[[things]]\nwhere = { tiles = 10 }\nis = 'item'\nscore = 7
        [[things]]\nedge = 'right'\nis = 'exit'\n[[things]]\nat_cell = [4, 1]\nis = 'spawn'",
    )
    .level();
    let titles: Vec<_> = (1..level.actors.len()).map(|index| level.title_of(index)).collect();
    assert_eq!(titles, ["main at cell 2, 1", "main at cell 3, 1", "the right edge", "the point 72, 32"]);
    assert_eq!(level.actors[1].origin, ActorOrigin::Cell { layer: 0, cell: ivec2(2, 1) });
    assert_eq!(level.actors[1].parts.pickup.unwrap().score, 7);
    assert_eq!(level.actors[3].bounds_at(level.actors[3].position).max(), vec2(96.0, 48.0));
    assert_eq!(level.arrival(&Arrival::Spawn), Some(vec2(72.0, 32.0)));
}

#[test]
fn a_collected_cell_is_no_longer_drawn() {
    use tilescope::draw::{Picture, Playing, Scene, Stage, View};
    let mut run = game("[[things]]\nwhere = { tiles = 10 }\nis = 'item'").play();
    let pixel_of_coin = |run: &crate::support::Playing| {
        let playing = Some(Playing { before: &run.world, now: &run.world, blend: 1.0 });
        let stage = Stage { level: Some(&run.level), playing, ..Stage::new(&run.level.map, glam::DVec2::ZERO) };
        let view = View { zoom: 1.0, corner: glam::dvec2(34.0, 18.0), size: ivec2(1, 1) };
        let mut picture = Picture::default();
        picture.update(&Scene { stages: vec![stage], ..Scene::default() }, view, false);
        picture.pixels[0]
    };
    assert_ne!(pixel_of_coin(&run), 0);
    run.hold(tilescope::play::Keys::RIGHT, 120);
    assert_eq!(pixel_of_coin(&run), 0);
}

#[test]
fn doors_read_their_map_and_place_from_properties_names_and_patterns() {
    let mut game = game(
        r#"[[things]]
        where = { name = "to *" }
        is = "door"
        to = { from = "name", pattern = "to (.+)" }
        arrive = "from {map}"
        [[things]]
        where = { property = "act*=go *" }
        is = "door"
        on_key = true
        to = { property = "act*", pattern = 'go ([^,]+)' }
        arrive_cell = [{ property = "act*", pattern = ',(\d+)' }, 1]"#,
    );
    game.add(rectangle("to town", [0, 0, 4, 4], &[]));
    game.add(rectangle("", [0, 0, 4, 4], &[("act1", json!("say hi")), ("act2", json!("go cave.tmj,5"))]));
    game.add(rectangle("", [0, 0, 4, 4], &[("act1", json!("go map.tmj,4"))]));
    let level = game.level();
    let leads = |id| actor(&level, id).parts.leads.clone().unwrap();
    assert_eq!(leads(900).to, Destination::Map { name: "town".into(), arrival: Arrival::Named("from map".into()) });
    assert_eq!(leads(901).to, Destination::Map { name: "cave.tmj".into(), arrival: Arrival::Cell(ivec2(5, 1)) });
    assert!(leads(901).on_key);
    assert_eq!(leads(902).to, Destination::Here(vec2(72.0, 32.0)));
    assert_eq!(terrain_facts(&level).unwrap().exits, [900, 901]);
}

#[test]
fn each_kind_of_path_takes_a_thing_where_it_says() {
    let after_a_second = |path: &str| {
        let mut game = game(&format!("[[things]]\nwhere = {{ name = 'lift' }}\nis = 'lift'\n{path}"));
        game.add(rectangle("lift", [10, 10, 40, 4], &[("pace", json!(5)), ("line", json!("rail"))]));
        game.add(json!({"name": "rail", "x": 30, "y": 0, "polyline": [{"x": 0, "y": 0}, {"x": 0, "y": 90}]}));
        game.add(json!({"name": "end", "x": 10, "y": 70, "point": true}));
        let level = game.level();
        let lift = actor(&level, 900);
        lift.bounds_at(lift.position + lift.parts.moves.as_ref().unwrap().offset_at(60)).centre()
    };
    let cases = [
        ("path = { property = 'line' }\nspeed = { property = 'pace', times = 3 }", vec2(30.0, 15.0)),
        ("path = 'rail'\nspeed = 15\nreverse = true", vec2(30.0, 75.0)),
        ("path = 902\nspeed = 15", vec2(30.0, 27.0)),
        ("path = 'long-side'\nspeed = 15\nsize = [8, 2]", vec2(25.0, 12.0)),
        ("path = 'bounds'\nvelocity = [60, 0]\nright = 90", vec2(50.0, 12.0)),
        ("path = 'swing'\nradius = 10\nspeed = 90", vec2(30.0, 22.0)),
    ];
    for (path, wanted) in cases {
        let found = after_a_second(path);
        assert!(found.abs_diff_eq(wanted, 0.01), "{path}: {found}");
    }
}

#[test]
fn a_lift_whose_line_is_missing_is_reported() {
    let mut game = game("[[things]]\nwhere = { name = 'lift' }\nis = 'lift'\npath = 'rail'");
    game.add(rectangle("lift", [10, 10, 40, 4], &[]));
    let problems = messages(&problems_of(&game.open()));
    assert!(problems.iter().any(|problem| problem.contains("`lift` follows `rail`, but this map has no such")));
}

#[test]
fn keys_and_switches_are_tied_to_their_locks_and_the_inspector_says_so() {
    let rule = |kind: &str| {
        format!("[[things]]\nwhere = {{ name = '{kind}' }}\nis = '{kind}'\nchannel = {{ property = 'colour' }}\n")
    };
    let mut game = game(&["key", "lock", "switch"].map(rule).concat());
    for (name, colour, x) in [("key", "red", 0), ("switch", "blue", 10), ("lock", "Red", 20), ("lock", "blue", 30)] {
        game.add(rectangle(name, [x, 0, 4, 4], &[("colour", json!(colour))]));
    }
    let level = game.level();
    let links: Vec<_> = level.links().iter().map(|link| (level.actors[link.actor].id, link.to)).collect();
    assert_eq!(links, [(900, vec2(22.0, 2.0)), (901, vec2(32.0, 2.0))]);
    let explanation = object_facts(&level, 1).explanation.unwrap();
    assert_eq!(explanation.because.unwrap(), "its name, key, by the rule at line 2");
    assert_eq!(explanation.does, ["It opens the locks on the channel red."]);
}

#[test]
fn a_rule_with_no_kind_changes_only_numbers() {
    let mut game = game(
        "[[things]]\nwhere = { name = 'bug' }\nis = 'enemy'\nbehaviour = 'patrol'\nspeed = 5
        [[things]]\nwhere = { property = 'far=*' }\nrange = [{ property = 'far' }, 3]",
    );
    game.add(rectangle("bug", [0, 0, 4, 4], &[("far", json!(40))]));
    let level = game.level();
    assert_eq!(actor(&level, 900).role, Role::Enemy);
    assert_eq!(actor(&level, 900).behaviour, Some(Behaviour::Patrol { speed: 5.0, left: 40.0, right: 3.0 }));
}

#[test]
fn among_a_thousand_rules_the_last_that_matches_decides() {
    let rule = |number: i32| {
        let selector = [format!("name = 'n{number}'"), format!("property = 'kind={number}'")];
        format!("[[things]]\nwhere = [{{ {} }}]\nis = 'spring'\nstrength = {number}\n", selector.join(" }, { "))
    };
    let mut game = game(&(0..1000).map(rule).collect::<String>());
    game.add(rectangle("N12", [0, 0, 4, 4], &[("kind", json!(777))]));
    game.add(rectangle("N912", [0, 0, 4, 4], &[("Kind", json!("777"))]));
    let level = game.level();
    assert_eq!([900, 901].map(|id| actor(&level, id).parts.bounces), [Some(777.0), Some(912.0)]);
}

#[test]
fn a_faulty_rule_is_an_error_that_says_where_and_what_would_be_right() {
    let cases = [
        ("is = 'sold'", "2:6: unknown value \"sold\"; did you mean \"solid\"?"),
        ("where = { layr = 'a' }\nis = 'solid'", "2:11: unknown key `layr`; did you mean `layer`?"),
        ("layer = 'a'\nis = 'solid'", "2:1: `layer` belongs in the selector"),
        ("where = 'a'\nis = 'solid'", "2:9: a selector is written like"),
        ("where = { tiles = '9-2' }\nis = 'solid'", "2:19: ids are written like"),
        ("where = { layer = 'a' }", "1:1: this rule does not say what the things are"),
        ("is = 'solid'\nstrength = 3", "3:1: `strength` does nothing here; it is for what is \"spring\""),
        ("is = 'lift'", "1:1: a lift needs a path"),
        ("is = 'spring'\nstrength = -1", "3:12: `strength` must be a number from 0"),
        ("is = 'door'\nto = { from = 'name', pattern = '(' }", "3:33: this is no regular expression"),
    ];
    for (rule, wanted) in cases {
        let source = Source::new(Path::new("t.toml"), format!("[[things]]\n{rule}"));
        let problem = RulesFile::parse(&source).unwrap_err().to_string();
        assert!(problem.starts_with(&format!("t.toml:{wanted}")), "{rule}: {problem}");
    }
}

#[test]
fn a_chosen_file_stands_in_for_the_nearest_and_unsaved_rules_go_over_it() {
    let game = game("[[things]]\nwhere = { tiles = 0 }\nis = 'hazard'");
    let other = game.folder.write("elsewhere/other.toml", "[[things]]\nwhere = { tiles = 10 }\nis = 'ladder'");
    let open = |choices: Choices| {
        let request = Request { path: game.save(), choices, ..Request::default() };
        Snapshot::load(&new_loader(), &request, None).parts[0].level.clone()
    };
    let chosen = Choices { rules_file: Some(other), ..Choices::default() };
    assert_eq!(rows(&open(chosen.clone())), "...... ..HH.. ######");
    let draft = Some(Arc::from("[[things]]\nwhere = { tiles = 10 }\nis = 'one-way'"));
    assert_eq!(rows(&open(Choices { draft, ..chosen })), "...... ..==.. ######");
}

#[test]
fn on_an_isometric_map_things_lie_in_tileds_object_space() {
    let mut game = game("");
    game.map = with(game.map.clone(), json!({"orientation": "isometric", "tilewidth": 32}));
    game.add(rectangle("", [64, 0, 16, 16], &[("solid", json!(true))]));
    let level = game.level();
    assert_eq!(rows(&level), "....#. ...... ######");
    assert_eq!(level.to_screen(vec2(72.0, 8.0)), level.map.grid.centre(ivec2(4, 0)));
    assert_eq!(level.from_screen(level.map.grid.centre(ivec2(0, 0))), Vec2::splat(8.0));
}

#[test]
fn every_profile_and_example_is_read_and_its_rules_are_written_back_the_same() {
    let profiles = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/profiles")).unwrap();
    let profiles = profiles.map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap());
    let examples = MANUAL.split("```toml").skip(1).map(|rest| rest.split("```").next().unwrap().to_owned());
    for text in profiles.chain(examples) {
        let file = parse(&text);
        for thing in &file.over(Preset::Sunnyland).things {
            let reread = parse(&thing.to_string());
            let again = &reread.over(Preset::Sunnyland).things[0];
            assert_eq!((&again.is, &again.also, &again.details), (&thing.is, &thing.also, &thing.details));
            assert_eq!(again.selector.to_string(), thing.selector.to_string());
        }
    }
}

#[test]
fn the_manual_has_every_word_and_key() {
    for word in [Kind::VARIANTS, Sort::VARIANTS, Detail::VARIANTS, TestKey::VARIANTS].concat() {
        assert!(MANUAL.contains(&format!("`{word}`")), "{word}");
    }
}

#[test]
fn the_shipped_schema_is_the_one_that_the_program_prints() {
    let shipped: Value = serde_json::from_str(include_str!("../../assets/tilescope.schema.json")).unwrap();
    assert_eq!(shipped, tilescope::rules::schema(), "run `tilescope schema > assets/tilescope.schema.json`");
}

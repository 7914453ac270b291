//! The rules that clicks make, and the file that they are saved in.

use std::fs;

use glam::{DVec2, Vec2};
use serde_json::{Value, json};
use tilescope::draw::{Scene, Stage, pick};
use tilescope::level::{Destination, Role};
use tilescope::rules::{Choices, Controller, Kind, Preset, STARTING_POINTS, Thing};
use tilescope::setup::{Census, Click, Draft, DraftRule, Field, folders_for, propose, save};
use tilescope::snapshot::{Request, Snapshot, new_loader};

use crate::support::*;

/// A map of 8x4 cells of 16 px, beside the maps `cave` and `town`.
struct Project {
    folder: Folder,
    choices: Choices,
    draft: Draft,
}

fn row_of(name: &str, y: usize, gids: [u32; 8]) -> Value {
    let mut cells = [0; 32];
    cells[y * 8..][..8].copy_from_slice(&gids);
    tiles(name, 8, &cells)
}

fn thing(id: u32, x: u32, more: Value) -> Value {
    with(json!({"id": id, "x": x * 16, "y": 16, "width": 16, "height": 16}), more)
}

fn grid_of_16(layers: Value) -> Value {
    with(map(8, 4, layers), json!({"tilewidth": 16, "tileheight": 16}))
}

impl Project {
    fn of_map(map: Value) -> Self {
        let folder = Folder::new();
        for name in ["map.tmj", "cave.tmj", "town.tmj"] {
            folder.json(name, &map);
        }
        Self { folder, choices: Choices::default(), draft: Draft::default() }
    }

    fn of_layers(layers: Value) -> Self {
        Self::of_map(grid_of_16(layers))
    }

    fn of_objects(list: Value) -> Self {
        Self::of_layers(json!([row_of("Rock", 3, [1; 8]), objects(list)]))
    }

    fn open_with(&self, choices: Choices) -> Snapshot {
        let request = Request { path: self.folder.at("map.tmj"), choices, ..Request::default() };
        let snapshot = Snapshot::load(&new_loader(), &request, None);
        assert_eq!(messages(&snapshot.trace.problems), [""; 0]);
        snapshot
    }

    fn open(&self) -> Snapshot {
        self.open_with(Choices { draft: self.draft.text(), ..self.choices.clone() })
    }

    fn click(&self, x: u32, y: u32) -> Click {
        let level = self.open().parts[0].level.clone();
        let point = Vec2::new(x as f32, y as f32) * 16.0 + 8.0;
        let scene = Scene { stages: vec![Stage::new(&level.map, DVec2::ZERO)], ..Scene::default() };
        let under = pick(&scene, point.as_dvec2(), 2.0).into_iter().map(|(_, picked)| picked).collect();
        Click { level: level.clone(), point, under, map_names: ["cave", "map", "town"].map(String::from).into() }
    }

    fn proposed(&self, x: u32, y: u32, kind: Kind) -> String {
        propose(&self.click(x, y), kind)[0].words.clone()
    }

    fn treat(&mut self, x: u32, y: u32, kind: Kind) -> &mut DraftRule {
        let index = self.draft.add(DraftRule::new(self.click(x, y), kind).unwrap());
        &mut self.draft.rules[index]
    }

    fn text(&self) -> String {
        self.draft.things().iter().map(Thing::to_string).collect()
    }

    fn save(&self) -> Result<String, String> {
        let choices = Choices { draft: self.draft.text(), ..self.choices.clone() };
        let request = Request { path: self.folder.at("map.tmj"), choices, ..Request::default() };
        let level = Snapshot::load(&new_loader(), &request, None).parts[0].level.clone();
        let path = self.folder.at("tilescope.toml");
        save(&path, &self.draft.things(), &level, &self.choices)?;
        Ok(fs::read_to_string(path).unwrap())
    }

    #[track_caller]
    fn assert_saving_changes_nothing(&self) -> String {
        let before = self.open().parts[0].level.clone();
        let text = self.save().unwrap();
        let after = self.open_with(Choices::default()).parts[0].level.clone();
        let (counted_before, counted_after) = (Census::of(&before), Census::of(&after));
        for name in <Kind as strum::VariantNames>::VARIANTS {
            let kind = name.parse().unwrap();
            assert_eq!(counted_after.total(kind), counted_before.total(kind), "{name} in {text}");
        }
        assert_eq!(after.movement.controller, before.movement.controller, "{text}");
        if before.movement.controller == Controller::Platformer {
            assert_eq!(after.movement.platformer, before.movement.platformer, "{text}");
        }
        assert!(!after.rules.is_guess());
        text
    }
}

#[test]
fn a_click_on_ground_proposes_its_layer_and_not_the_grass_or_the_water_over_it() {
    let water = json!({"id": 1, "name": "water", "x": 0, "y": 0, "width": 128, "height": 64});
    let layers = json!([row_of("Terrain", 3, [1; 8]), row_of("Grass", 3, [2; 8]), objects(json!([water]))]);
    let project = Project::of_layers(layers);
    let proposals = propose(&project.click(2, 3), Kind::Solid);
    assert_eq!(proposals[0].words, "the layer `Terrain`");
    assert!(proposals.iter().any(|proposal| proposal.words == "the layer `Grass`"));
    assert!(proposals.iter().any(|proposal| proposal.words == "the name `water`"));
}

#[test]
fn a_property_that_says_so_is_proposed_before_the_layer() {
    let mut map = grid_of_16(json!([row_of("Stuff", 3, [1, 1, 2, 2, 1, 1, 2, 2])]));
    let marked = json!([{"id": 0, "properties": [property("blocksMovement", json!(true))]}]);
    map["tilesets"][0] = with(tileset(), json!({"firstgid": 1, "tiles": marked}));
    assert_eq!(Project::of_map(map).proposed(0, 3, Kind::Solid), "every tile with `blocksMovement`");
}

#[test]
fn a_layer_that_fills_the_map_is_not_proposed_first() {
    let project = Project::of_layers(json!([tiles("Everything", 8, &[1, 2].repeat(16))]));
    assert!(project.proposed(1, 1, Kind::Solid).starts_with("tile 1 of"));
}

#[test]
fn a_second_meaning_on_a_solid_layer_picks_out_tiles_and_they_share_one_rule() {
    let mut project = Project::of_layers(json!([row_of("Rock", 3, [1, 1, 2, 3, 1, 1, 1, 1])]));
    project.treat(0, 3, Kind::Solid);
    project.treat(2, 3, Kind::Ladder);
    project.treat(3, 3, Kind::Ladder);
    assert_eq!(project.draft.things().len(), 2);
    assert!(project.text().contains(r#"tiles = "1-2""#), "{}", project.text());
    let census = Census::of(&project.open().parts[0].level);
    assert_eq!(census.total(Kind::Solid), 6);
    assert_eq!(census.total(Kind::Ladder), 2);
}

#[test]
fn the_spawn_is_the_very_object_that_was_clicked_and_survives_a_wider_rule() {
    let marker = |id, x| thing(id, x, json!({"type": "marker"}));
    let mut project = Project::of_objects(json!([marker(1, 1), marker(2, 5)]));
    project.treat(5, 1, Kind::Spawn);
    project.treat(1, 1, Kind::Item);
    assert_eq!(project.open().parts[0].level.spawn, Some(1));
}

#[test]
fn a_spawn_in_the_air_is_a_cell_of_this_map_and_a_second_click_moves_it() {
    let mut project = Project::of_objects(json!([]));
    project.treat(1, 2, Kind::Spawn);
    project.treat(4, 2, Kind::Spawn);
    assert_eq!(project.text(), "[[things]]\nwhere = { map = \"map\" }\nis = \"spawn\"\nat_cell = [4, 2]\n");
}

#[test]
fn an_exit_in_the_last_column_is_the_edge() {
    let mut project = Project::of_objects(json!([]));
    project.treat(7, 1, Kind::Exit);
    assert_eq!(project.text(), "[[things]]\nis = \"exit\"\nedge = \"right\"\n");
}

#[test]
fn a_door_finds_its_map_and_its_place_however_the_game_writes_them() {
    let text = |name: &str, value: &str| property(name, json!(value));
    let cases = [
        (
            json!({"properties": [text("dest_map", "cave"), text("dest_x", "3"), text("dest_y", "2")]}),
            "Cell(IVec2(3, 2))",
        ),
        (json!({"properties": [text("act10", "teleport cave.tmj,3,2,0.3")]}), "Cell(IVec2(3, 2))"),
        (json!({"properties": [text("goesTo", "cave.tmj#mouth")]}), "Named(\"mouth\")"),
        (json!({"properties": [text("level", "cave"), text("to", "mouth")]}), "Named(\"mouth\")"),
        (json!({"name": "to cave"}), "Spawn"),
    ];
    for (door, wanted) in cases {
        let mut project = Project::of_objects(json!([thing(1, 2, door.clone())]));
        project.treat(2, 1, Kind::Exit);
        let level = project.open().parts[0].level.clone();
        let Destination::Map { name, arrival } = &level.actors[0].parts.leads.as_ref().unwrap().to else {
            panic!("{door} leads to no map")
        };
        assert_eq!(name.trim_end_matches(".tmj"), "cave", "{door}");
        assert_eq!(format!("{arrival:?}"), wanted, "{door}");
    }
}

#[test]
fn a_lift_takes_its_path_and_its_speed_from_what_it_has() {
    let properties = json!([property("speed", json!(60)), property("flip", json!(true))]);
    let mut project = Project::of_objects(json!([thing(1, 1, json!({"width": 80, "properties": properties}))]));
    project.treat(2, 1, Kind::Lift);
    let wanted = "path = \"long-side\"\nspeed = { property = \"speed\" }\nreverse = { property = \"flip\" }\n";
    assert!(project.text().ends_with(wanted), "{}", project.text());
    assert_eq!(project.open().parts[0].level.actors[0].role, Role::Lift);
}

#[test]
fn a_teleporter_does_nothing_until_it_is_shown_where_it_leads() {
    let mut project = Project::of_objects(json!([thing(1, 1, json!({"name": "pad"}))]));
    let there = project.click(6, 2);
    assert_eq!(project.treat(1, 1, Kind::Teleporter).lacks(), Some(Field::Arrival));
    assert_eq!(project.draft.text(), None);
    assert!(project.draft.rules[0].answer_at(Field::Arrival, &there));
    let level = project.open().parts[0].level.clone();
    assert_eq!(level.actors[0].parts.leads.as_ref().unwrap().to, Destination::Here(Vec2::new(104.0, 48.0)));
}

#[test]
fn every_answer_to_every_proposal_is_a_rule_that_can_be_read_back() {
    let properties =
        json!([property("a=b \"*", json!("cave (1)")), property("speed", json!(-3)), property("on", json!(true))]);
    let odd = thing(1, 1, json!({"name": "[x\n cave", "type": "'''\\", "properties": properties}));
    let project = Project::of_objects(json!([odd]));
    let click = project.click(1, 1);
    for name in <Kind as strum::VariantNames>::VARIANTS {
        let first = DraftRule::new(click.clone(), name.parse().unwrap()).unwrap();
        let mut rules = Vec::new();
        for index in 0..first.proposals().len() {
            rules.push(first.clone());
            rules.last_mut().unwrap().choose(index);
        }
        for (field, _) in first.fields() {
            for answer in first.answers_to(field) {
                rules.push(first.clone());
                rules.last_mut().unwrap().answer(field, answer);
            }
        }
        project.open_with(Choices { draft: Draft { rules }.text(), ..Choices::default() });
    }
}

#[test]
fn a_first_file_gives_the_very_game_that_was_on_show() {
    let mut project = Project::of_objects(json!([thing(1, 6, json!({"name": "pennant"}))]));
    project.choices.top_down = Some(false);
    project.treat(0, 3, Kind::Solid);
    project.treat(6, 1, Kind::Exit);
    let text = project.assert_saving_changes_nothing();
    assert!(text.contains("[play]\ncontroller = \"platformer\"\n"), "{text}");
}

#[test]
fn every_controller_and_starting_point_can_be_saved_over_any_movement() {
    let files = [
        "[play]\ntop_down = false\n[physics]\nwalk_force = 300 # tuned\n",
        "[physics]\njump_height = 50\njump_peak_secs = 0.4\n",
        "play = { controller = \"grid\" }\nphysics = { walk_speed = 50 }\nthings = []\n",
        "physics.air_jumps = 1\n",
    ];
    for file in files {
        let mut project = Project::of_objects(json!([]));
        project.treat(0, 3, Kind::Solid);
        let scale = project.open().parts[0].level.scale;
        let others =
            [Controller::Sunnyland, Controller::TopDown, Controller::Grid].map(|other| (other, Default::default()));
        let points = STARTING_POINTS.iter().map(|point| (Controller::Platformer, point.values(scale)));
        for (controller, numbers) in points.chain(others) {
            project.folder.write("tilescope.toml", file);
            project.choices = Choices { controller: Some(controller), numbers, ..Choices::default() };
            project.assert_saving_changes_nothing();
        }
    }
}

#[test]
fn a_first_save_gives_maps_of_every_tile_size_the_same_movement() {
    let mut project = Project::of_objects(json!([]));
    project.choices.top_down = Some(false);
    project.treat(0, 3, Kind::Solid);
    project.save().unwrap();
    let movement = || project.open_with(Choices::default()).parts[0].level.movement.platformer;
    let saved = movement();
    let larger = with(grid_of_16(json!([row_of("Rock", 3, [1; 8])])), json!({"tilewidth": 64, "tileheight": 64}));
    project.folder.json("map.tmj", &larger);
    assert_eq!(movement(), saved);
}

#[test]
fn a_file_of_the_first_release_keeps_its_movement() {
    let mut project = Project::of_objects(json!([]));
    project.folder.write("tilescope.toml", "[physics]\ngravity = 700\n");
    project.choices.top_down = Some(false);
    project.treat(0, 3, Kind::Solid);
    assert!(project.assert_saving_changes_nothing().contains("controller = \"sunnyland\""));
}

#[test]
fn saving_keeps_the_comments_the_order_and_the_line_endings() {
    let old = "\u{feff}# Our game\n\n[[things]] # first\nis = 'item'\nwhere = { name = \"x\" }\n\n\
               [physics]\n# Heavy\ngravity   = 1_200.0\njump_speed = 90 # px/s\nwalk_force = 5 # old\n\n\
               [play]\ncontroller = 'sunnyland' # for now\n# The end\n";
    let mut project = Project::of_objects(json!([]));
    project.folder.write("tilescope.toml", old.replace('\n', "\r\n"));
    project.choices.controller = Some(Controller::Platformer);
    project.choices.numbers.insert(("physics", "jump_speed"), 333.0);
    project.treat(0, 3, Kind::Solid);
    let changed =
        old.replace("= 90", "= 333").replace("walk_force", "# walk_force").replace("'sunnyland'", "\"platformer\"");
    let wanted = changed + "\n[[things]]\nwhere = { layer = \"Rock\" }\nis = \"solid\"\n";
    assert_eq!(project.save().unwrap(), wanted.replace('\n', "\r\n"));
}

#[test]
fn a_file_that_cannot_be_read_is_left_as_it_is() {
    for broken in [&b"[play\n"[..], b"[play]\ncontroler = 1\n", b"# caf\xe9\n"] {
        let project = Project::of_objects(json!([]));
        let path = project.folder.write("tilescope.toml", broken);
        assert!(project.save().is_err());
        assert_eq!(fs::read(path).unwrap(), broken);
    }
}

#[test]
fn the_choices_of_the_first_release_are_saved_too() {
    let mut project = Project::of_objects(json!([]));
    let solid_layers = vec!["Rock".to_owned()];
    project.choices =
        Choices { preset: Some(Preset::Generic), top_down: Some(true), solid_layers, ..Choices::default() };
    assert_eq!(Census::of(&project.open().parts[0].level).total(Kind::Solid), 8);
    project.assert_saving_changes_nothing();
}

#[test]
fn the_file_is_offered_beside_the_tiled_project_or_in_the_opened_folder_or_beside_the_map() {
    let folder = Folder::empty();
    let map = folder.write("game/maps/one.tmj", "");
    let best = |opened: Option<&str>| {
        let (folders, best) = folders_for(&map, opened.map(|name| folder.at(name)).as_deref());
        folders[best].clone()
    };
    assert_eq!(best(None), folder.at("game/maps"));
    assert_eq!(best(Some("game")), folder.at("game"));
    folder.write("game/game.tiled-project", "{}");
    assert_eq!(best(Some("game/maps")), folder.at("game"));
}

fn guessable_game() -> Project {
    let placed = [("flag", 6), ("floor_spike", 3), ("spawn", 0), ("boulder", 4)];
    let placed: Value = (1..).zip(placed).map(|(id, (name, x))| thing(id, x, json!({"name": name}))).collect();
    let layers =
        json!([row_of("Terrain", 3, [1, 1, 2, 3, 1, 1, 1, 1]), row_of("Platforms", 0, [1; 8]), objects(placed)]);
    let mut map = grid_of_16(layers);
    let marked = json!([
        {"id": 1, "properties": [property("ladder", json!(true))]},
        {"id": 2, "properties": [property("solid", json!(false))]},
    ]);
    map["tilesets"][0] = with(tileset(), json!({"firstgid": 1, "tiles": marked}));
    let mut project = Project::of_map(map);
    project.choices.top_down = Some(false);
    project
}

#[test]
fn the_guesses_that_were_on_show_are_saved_as_rules() {
    let project = guessable_game();
    let census = Census::of(&project.open().parts[0].level);
    let kinds = [Kind::Solid, Kind::OneWay, Kind::Ladder, Kind::Hazard, Kind::Exit, Kind::Spawn];
    assert_eq!(kinds.map(|kind| census.total(kind)), [6, 8, 1, 1, 1, 1]);
    let text = project.assert_saving_changes_nothing();
    assert!(text.contains("where = { name = \"flag\" }\nis = \"exit\""), "{text}");
}

#[test]
fn a_click_on_something_else_solid_does_not_undo_the_guessed_ground() {
    let mut project = guessable_game();
    project.treat(4, 1, Kind::Solid);
    assert_eq!(Census::of(&project.open().parts[0].level).total(Kind::Solid), 7);
    project.assert_saving_changes_nothing();
}

#[test]
fn the_guess_that_empty_cells_block_is_saved_too() {
    let mut map = grid_of_16(json!([row_of("Path", 3, [2; 8])]));
    let marked = json!([{"id": 0, "properties": [property("ge_collide", json!(true))]}]);
    map["tilesets"][0] = with(tileset(), json!({"firstgid": 1, "tiles": marked}));
    let text = Project::of_map(map).assert_saving_changes_nothing();
    assert!(text.contains("where = { on = \"empty-cell\" }\nis = \"solid\""), "{text}");
}

#[test]
fn a_speed_that_would_be_a_crawl_is_taken_to_be_by_the_frame() {
    let properties = json!([property("velX", json!("2.5"))]);
    let mut project = Project::of_objects(json!([thing(1, 1, json!({"width": 80, "properties": properties}))]));
    project.treat(2, 1, Kind::Enemy);
    assert!(project.text().ends_with("speed = { property = \"velX\", times = 60 }\n"), "{}", project.text());
}

#[test]
fn the_demo_leads_to_a_level_with_rules_of_its_own() {
    let cavern = Snapshot::open(demo("cavern.tmj"));
    assert!(cavern.parts[0].level.actors.iter().any(|actor| actor.next_map() == Some("ruins/ruins")));
    let ruins = Snapshot::open(demo("ruins/ruins.tmj"));
    assert_eq!(messages(&problems_of(&ruins)), [""; 0]);
    let level = &ruins.parts[0].level;
    assert_eq!(level.movement.platformer.air_jumps, 1);
    for role in [Role::Lift, Role::Spring, Role::Key, Role::Lock, Role::Win] {
        assert!(level.actors.iter().any(|actor| actor.role == role), "{role:?}");
    }
}

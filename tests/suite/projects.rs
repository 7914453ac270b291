//! What a Tiled project, a world or a link makes of the maps in it.

use serde_json::{Value, json};
use tilescope::inspect::object_facts;
use tilescope::snapshot::{Request, Snapshot, new_loader};

use crate::support::*;

fn class(name: &str, uses: &[&str], members: Value) -> Value {
    json!({"name": name, "type": "class", "useAs": uses, "members": members})
}

fn with_object(object: Value) -> Value {
    map(9, 9, json!([objects(json!([with(json!({"id": 1, "width": 4, "height": 4}), object)]))]))
}

fn properties_of_object(snapshot: &Snapshot) -> Value {
    json!(object_facts(&snapshot.parts[0].level, 0))["properties"].clone()
}

fn file_property(name: &str, path: &str) -> Value {
    json!({"name": name, "type": "file", "value": path})
}

#[test]
fn object_types_give_defaults_from_xml_and_from_json() {
    let xml = r#"<objecttypes><objecttype name="Mob"><property name="hp" type="int" default="5"/></objecttype></objecttypes>"#;
    let json = json!([{"name": "Mob", "properties": [property("hp", json!(5))]}]).to_string();
    for types in [xml, &json] {
        let folder = Folder::new();
        folder.write("types", types);
        folder.json("game.tiled-project", &json!({"objectTypesFile": "types"}));
        assert_eq!(properties_of_object(&folder.open(&with_object(json!({"type": "Mob"}))))["hp"]["value"], 5);
    }
}

#[test]
fn a_class_lends_its_members_only_to_what_it_is_for() {
    let folder = Folder::new();
    let types = [
        class("Mob", &["layer"], json!([property("depth", json!(1))])),
        class("Mob", &["object"], json!([property("hp", json!(5))])),
    ];
    folder.json("game.tiled-project", &json!({"propertyTypes": types}));
    let properties = properties_of_object(&folder.open(&with_object(json!({"type": "Mob"}))));
    assert_eq!(properties.as_object().unwrap().keys().collect::<Vec<_>>(), ["hp"]);
}

#[test]
fn an_opened_project_gives_its_classes_to_maps_outside_its_folder() {
    let folder = Folder::empty();
    let types = [class("Link", &["property"], json!([{"name": "to", "type": "object", "value": 0}]))];
    let project = folder.json("editor/game.tiled-project", &json!({"folders": ["../maps"], "propertyTypes": types}));
    let link = json!({"name": "door", "type": "class", "propertytype": "Link", "value": {"to": 7}});
    folder.json("maps/a.tmj", &with(with_object(json!({"properties": [link]})), json!({"tilesets": []})));
    assert_eq!(properties_of_object(&Snapshot::open(project))["door"]["members"]["to"]["type"], "object");
    let said = folder.run(&["check", "editor/game.tiled-project"]).out;
    assert!(said.contains("the member `to` of the property `door` refers to object 7"), "{said}");
}

#[test]
fn a_classs_default_file_is_found_from_the_project() {
    let folder = Folder::new();
    let members = json!([file_property("icon", "tiles.png"), file_property("cry", "gone.ogg")]);
    folder.json("game.tiled-project", &json!({"propertyTypes": [class("Mob", &["property"], members)]}));
    let mob = json!({"name": "mob", "type": "class", "propertytype": "Mob", "value": {}});
    let map = with(with_object(json!({"properties": [mob]})), json!({"tilesets": []}));
    let problems = problems_of(&Snapshot::open(folder.json("maps/a.tmj", &map)));
    assert_eq!(problems.len(), 1, "{:?}", messages(&problems));
    assert!(problems[0].message.contains("gone.ogg"));
    assert!(problems[0].file.ends_with("game.tiled-project"));
}

#[test]
fn a_message_about_a_list_item_names_its_property() {
    let list = json!({"name": "route", "type": "list", "value": [{"type": "object", "value": 1}, {"type": "object", "value": 8}]});
    let problems = problems_of(&Folder::new().open(&with_object(json!({"properties": [list]}))));
    assert_eq!(problems[0].message, "item 2 of the property `route` refers to object 8, which is not in the map");
}

#[test]
fn classes_that_would_unfold_into_millions_are_checked_and_shown_from_the_outside_in() {
    let folder = Folder::new();
    let of_class = |name: String, depth: usize| json!({"name": name, "type": "class", "propertytype": format!("C{depth}"), "value": {}});
    let members = |depth: usize| (0..10).map(|index| of_class(format!("m{index}"), depth + 1)).collect();
    let types: Vec<_> = (0..8).map(|depth| class(&format!("C{depth}"), &["property"], members(depth))).collect();
    folder.json("game.tiled-project", &json!({"propertyTypes": types}));
    let snapshot = folder.open(&with_object(json!({"properties": [of_class("c".to_owned(), 0)]})));
    assert_eq!(messages(&problems_of(&snapshot)), [""; 0]);
    let value = &properties_of_object(&snapshot)["c"]["value"];
    assert_eq!(value["m9"]["m9"].as_object().unwrap().len(), 10);
    assert_eq!(value["m9"]["m9"]["m9"], json!({}));
}

#[test]
fn the_warning_of_a_file_property_goes_when_its_file_appears() {
    let (folder, mut loader) = (Folder::new(), new_loader());
    let path = folder.json("map.tmj", &with_object(json!({"properties": [file_property("script", "lua/door.lua")]})));
    let request = Request { path, ..Request::default() };
    let before = Snapshot::load(&loader, &request, None);
    assert!(problems_of(&before)[0].message.contains("names lua/door.lua, which does not exist"));
    folder.write("lua/door.lua", "");
    let watched = before.trace.dependencies.keys().filter(|watched| watched.path.ends_with("lua/door.lua"));
    loader.invalidate(&watched.cloned().collect());
    assert_eq!(messages(&problems_of(&Snapshot::load(&loader, &request, Some(&before)))), [""; 0]);
}

#[test]
fn file_properties_of_unsaved_work_read_as_they_will_once_saved() {
    let (folder, mut loader) = (Folder::new(), new_loader());
    let path = folder.json("maps/map.tmj", &one_tile(1));
    let properties = [file_property("icon", "../../tiles.png"), file_property("cry", "../../maps/gone.ogg")];
    let aside = with(with_object(json!({"properties": properties})), json!({"tilesets": []}));
    loader.substitute(path.clone().into(), Some(folder.json("tiled/inbox/copy.tmj", &aside).into()));
    let snapshot = Snapshot::load(&loader, &Request { path, ..Request::default() }, None);
    assert_eq!(properties_of_object(&snapshot)["icon"]["value"], "../tiles.png");
    let said: Vec<_> = problems_of(&snapshot).iter().map(|problem| problem.message.clone()).collect();
    assert_eq!(said, ["the property `cry` names gone.ogg, which does not exist"]);
}

#[test]
fn an_automapping_rule_map_opens_and_is_not_judged_as_a_level() {
    let folder = Folder::new();
    folder.write("tilescope.toml", "preset = \"sunnyland\"");
    let layers = json!([tiles("input_ground", 2, &[1, 13]), tiles("output_ground", 2, &[2, 0])]);
    let sets = json!([{"firstgid": 1, "source": "tiles.tsj"}, {"firstgid": 9, "source": ":/automap-tiles.tsx"}]);
    let snapshot = folder.open(&with(map(2, 1, layers), json!({"tilesets": sets})));
    assert_eq!(messages(&problems_of(&snapshot)), [""; 0]);
    assert_ne!(pixel(&picture(&snapshot), 5, 1), CLEAR);
}

#[test]
fn a_worlds_patterns_may_look_around_and_a_bad_one_is_only_a_warning() {
    let folder = Folder::new();
    for name in ["r_0_0.tmj", "r_1_0.tmj", "r_2_0.tmj"] {
        folder.json(name, &one_tile(2));
    }
    let patterns =
        [r"(?<=r_)(?!0_0)(\d+)_(\d+)", r"r_(\d+", r"r_(\d+)"].map(|regexp| json!({"regexp": regexp, "multiplierX": 4}));
    let snapshot = Snapshot::open(folder.json("all.world", &json!({"patterns": patterns})));
    assert_eq!(snapshot.parts.iter().map(|part| part.position.x).collect::<Vec<_>>(), [4.0, 8.0]);
    assert_eq!(snapshot.trace.problems.iter().map(|problem| problem.is_error()).collect::<Vec<_>>(), [false; 2]);
    let output = folder.run(&["render", "all.world", "out.png"]);
    assert_eq!(output.status, 0);
    assert!(output.err.contains("this pattern is left out"), "{}", output.err);
}

#[cfg(unix)]
#[test]
fn paths_start_from_a_linked_folder_as_given_and_else_from_where_it_really_is() {
    let folder = Folder::new();
    let naming = |source: &str| with(one_tile(2), json!({"tilesets": [{"firstgid": 1, "source": source}]}));
    folder.json("game/beside-link.tmj", &naming("../tiles.tsj"));
    folder.json("store/deep/worlds/inside.tmj", &naming("../../tiles.tsj"));
    folder.json("store/deep/beside-target.tmj", &naming("../../tiles.tsj"));
    let maps = ["../beside-link.tmj", "inside.tmj", "../beside-target.tmj"].map(|name| json!({"fileName": name}));
    folder.json("store/deep/worlds/all.world", &json!({"maps": maps}));
    std::os::unix::fs::symlink(folder.at("store/deep/worlds"), folder.at("game/worlds")).unwrap();
    let snapshot = Snapshot::open(folder.at("game/worlds/all.world"));
    assert_eq!(messages(&snapshot.trace.problems), [""; 0]);
    assert_eq!(snapshot.parts.len(), 3);
}

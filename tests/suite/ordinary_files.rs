//! Files as people really save them.

use glam::DVec2;
use serde_json::json;
use tilescope::inspect::map_facts;
use tilescope::map::{Gid, Rect};
use tilescope::snapshot::Snapshot;

use crate::support::*;

const TMX: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="1" height="1" tilewidth="4" tileheight="4">
 <properties><property name="story">one
two &amp; 三</property></properties>
 <tileset firstgid="1" source="tiles.tsj"/>
 <layer name="ground" width="1" height="1"><data encoding="csv">
2
</data></layer>
</map>"#;

#[test]
fn marks_line_ends_utf16_and_extensions_change_nothing() {
    let folder = Folder::new();
    let json = format!("{:#}", with(one_tile(2), json!({"properties": [property("story", json!("one\ntwo & 三"))]})));
    for text in [&json, TMX] {
        let utf16 =
            |order: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(order).collect::<Vec<_>>();
        let variants = [
            text.into(),
            format!("\u{feff}{text}").into(),
            text.replace('\n', "\r\n").into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ];
        for (bytes, name) in variants.into_iter().zip(["a.json", "a.xml", "A.TMX", "A.TMJ", "map"]) {
            let snapshot = Snapshot::open(folder.write(name, bytes));
            assert_eq!(pixel(&picture(&snapshot), 0, 0), GREEN);
            assert_eq!(json!(map_facts(&snapshot.parts[0].level))["properties"]["story"]["value"], "one\ntwo & 三");
        }
    }
}

#[test]
fn chinese_names_spaces_escaped_slashes_and_backslashes_open_and_images_are_relative_to_their_tileset() {
    let folder = Folder::empty();
    folder.write("美术 素材/图片/草地.png", sheet());
    folder.json("美术 素材/地块.tsj", &with(tileset(), json!({"image": r"图片\草地.png"})));
    let text = with(one_tile(3), json!({"tilesets": [{"firstgid": 1, "source": "../美术 素材/地块.tsj"}]}))
        .to_string()
        .replace('/', r"\/");
    let snapshot = Snapshot::open(folder.write("关卡 一/森林.tmj", text));
    assert_eq!((pixel(&picture(&snapshot), 0, 0), snapshot.trace.problems.len()), (BLUE, 0));
}

#[test]
fn a_name_in_the_wrong_case_is_answered_with_the_file_that_exists() {
    let folder = Folder::new();
    folder.write("art/sheet.png", sheet());
    folder.json("tiles.tsj", &with(tileset(), json!({"image": "Art/Sheet.png"})));
    let problems = messages(&folder.open(&one_tile(1)).trace.problems);
    // Where the disk ignores case, it simply opens.
    assert!(
        folder.at("Art/Sheet.png").exists()
            || problems[0].contains(&format!("but {} does", folder.at("art/sheet.png").display())),
        "{problems:?}"
    );
}

#[test]
fn a_flipped_tiles_shape_flips_too_in_a_cell_and_as_an_object() {
    let folder = Folder::new();
    folder.json(
        "tiles.tsj",
        &with(
            tileset(),
            json!({"tiles": [{"id": 0, "objectgroup": {"objects": [{"x": 0, "y": 0, "width": 1, "height": 2}]}}]}),
        ),
    );
    let gid = Gid::HORIZONTAL | Gid::VERTICAL | 1;
    let snapshot = folder.open(&map(
        1,
        1,
        json!([tiles("a", 1, &[gid]), objects(json!([{"id": 1, "gid": gid, "x": 0, "y": 4}]))]),
    ));
    let (level, wanted) = (&snapshot.parts[0].level, Rect::at(DVec2::new(3.0, 2.0), DVec2::new(1.0, 2.0)));
    assert_eq!(Rect::around(level.terrain.tiles.outlines_of(0, Gid(gid))[0].points.clone()), wanted);
    assert_eq!(level.actors[0].bounds_at(level.actors[0].position).as_rect(), wanted);
}

#[test]
fn every_kind_of_property_is_shown_with_the_projects_defaults() {
    let folder = Folder::new();
    let members = json!([{"name": "glow", "type": "color", "value": "#ff00ff00"}, {"name": "mass", "type": "float", "value": 1.5}]);
    let types = json!([{"name": "Light", "type": "class", "members": members}, {"name": "Sides", "type": "enum", "values": ["up", "down", "left"], "valuesAsFlags": true}]);
    folder.json("game.tiled-project", &json!({"propertyTypes": types}));
    let in_json = json!([
        {"name": "lamp", "type": "class", "propertytype": "Light", "value": {"mass": 2}},
        {"name": "open", "type": "int", "propertytype": "Sides", "value": 5},
        {"name": "path", "type": "list", "value": [{"type": "object", "value": 3}, {"type": "file", "value": "a.png"}]},
        {"name": "new", "type": "vector", "value": "1;2", "novel": true},
    ]);
    let in_xml = r#"<properties><property name="lamp" type="class" propertytype="Light"><properties><property name="mass" type="float" value="2"/></properties></property>
        <property name="open" type="int" propertytype="Sides" value="5"/><property name="new" type="vector" value="1;2"><novel/></property>
        <property name="path" type="list"><item type="object" value="3"/><item type="file" value="a.png"/></property></properties>"#;
    let xml =
        format!(r#"<map orientation="orthogonal" width="1" height="1" tilewidth="4" tileheight="4">{in_xml}</map>"#);
    for snapshot in
        [folder.open(&with(one_tile(1), json!({"properties": in_json}))), Snapshot::open(folder.write("map.tmx", xml))]
    {
        let properties = &json!(map_facts(&snapshot.parts[0].level))["properties"];
        assert_eq!(properties["lamp"]["value"], json!({"glow": "#ff00ff00", "mass": 2.0}));
        assert_eq!(
            (&properties["open"]["label"], &properties["path"]["value"]),
            (&json!("up, left"), &json!([3, "a.png"]))
        );
        assert_eq!(
            (&properties["path"]["members"]["0"]["type"], &properties["new"]["type"], &properties["new"]["value"]),
            (&json!("object"), &json!("vector"), &json!("1;2"))
        );
    }
}

#[test]
fn what_is_missing_gets_a_placeholder_and_a_problem_and_the_rest_is_drawn() {
    let folder = Folder::new();
    let sets = json!([{"firstgid": 1, "source": "tiles.tsj"}, {"firstgid": 10, "source": "gone.tsx"}, with(tileset(), json!({"firstgid": 20, "image": "gone.png"}))]);
    let layers = json!([
        tiles("a", 3, &[2, 10, 20]),
        objects(json!([{"id": 1, "template": "gone.tx"}])),
        layer("sky", "imagelayer", json!({"image": "sky.png"}))
    ]);
    let snapshot = folder.open(&with(map(3, 1, layers), json!({"tilesets": sets})));
    let drawn = picture(&snapshot);
    assert_eq!(pixel(&drawn, 1, 1), GREEN);
    assert!([5, 9].map(|x| pixel(&drawn, x, 1)).iter().all(|color| color[0] > 200 && color[1] < 100), "a red cross");
    assert_eq!(
        problems_of(&snapshot).iter().map(|problem| problem.code.name()).collect::<Vec<_>>(),
        ["missing-file"; 4]
    );
}

#[test]
fn json_that_only_looks_like_tile_data_is_left_alone() {
    let tricky = json!([property("note", json!(r#""data": [1, 2"#)), {"name": "bag", "type": "class", "value": {"data": [1, 2]}}]);
    let text = with(one_tile(2), json!({"properties": tricky})).to_string().replace("[2]", "[ 2.0 ]");
    let folder = Folder::new();
    let snapshot = Snapshot::open(folder.write("map.tmj", text));
    let properties = &json!(map_facts(&snapshot.parts[0].level))["properties"];
    assert_eq!(
        (&properties["note"]["value"], &properties["bag"]["value"]["data"]),
        (&json!(r#""data": [1, 2"#), &json!("[1,2]"))
    );
    assert_eq!(snapshot.parts[0].level.map.layers[0].cells().unwrap().get(glam::IVec2::ZERO), Gid(2));
}

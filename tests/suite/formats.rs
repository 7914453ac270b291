//! A map reads the same however it is stored.

use std::io::Write;

use base64::Engine;
use proptest::prelude::*;
use serde_json::{Value, json};
use tilescope::inspect::{map_facts, object_facts};
use tilescope::snapshot::Snapshot;

use crate::support::*;

const ENCODINGS: [&str; 5] = ["csv", "", "gzip", "zlib", "zstd"];

pub fn packed(gids: &[u32], compression: &str) -> String {
    let bytes: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let mut packed = Vec::new();
    match compression {
        "gzip" => flate2::write::GzEncoder::new(&mut packed, Default::default()).write_all(&bytes).unwrap(),
        "zlib" => flate2::write::ZlibEncoder::new(&mut packed, Default::default()).write_all(&bytes).unwrap(),
        "zstd" => packed = zstd::encode_all(&bytes[..], 1).unwrap(),
        _ => packed = bytes,
    }
    base64::engine::general_purpose::STANDARD.encode(packed)
}

#[derive(Debug, Clone)]
struct Model {
    orientation: &'static str,
    width: usize,
    gids: Vec<u32>,
    /// The chunk's corner, if the map is infinite.
    chunk: Option<(i32, i32)>,
    offset: i32,
    name: String,
    /// x, y, rotation, and gid or 0.
    objects: Vec<(i32, i32, i32, u32)>,
}

fn model() -> impl Strategy<Value = Model> {
    let orientation = prop::sample::select(vec!["orthogonal", "isometric", "staggered", "hexagonal", "oblique"]);
    let grid = (1..6usize, 1..5usize).prop_flat_map(|(width, height)| {
        (
            Just(width),
            prop::collection::vec((0..5u32, 0..16u32).prop_map(|(id, flips)| id | flips << 28), width * height),
        )
    });
    let objects = prop::collection::vec((-9..30, -9..30, 0..360, 0..5u32), 0..4);
    (orientation, grid, prop::option::of((-40..40, -40..40)), -6..6, "[a-z <>&\"'\\\\/\n地图é]{0,12}", objects)
        .prop_map(|(orientation, (width, gids), chunk, offset, name, objects)| Model {
            orientation,
            width,
            gids,
            chunk,
            offset,
            name,
            objects,
        })
}

impl Model {
    fn json(&self, encoding: &str) -> String {
        let (width, height) = (self.width, self.gids.len() / self.width);
        let data = if encoding == "csv" { json!(self.gids) } else { json!(packed(&self.gids, encoding)) };
        let mut cells = json!({"width": width, "height": height, "data": data});
        if let Some((x, y)) = self.chunk {
            cells = json!({"chunks": [with(cells, json!({"x": x, "y": y}))]});
        }
        if encoding != "csv" {
            cells = with(cells, json!({"encoding": "base64", "compression": encoding}));
        }
        let placed = self.objects.iter().zip(1..).map(|((x, y, rotation, gid), id)| {
            json!({"id": id, "name": self.name, "x": x, "y": y, "rotation": rotation, "gid": gid, "width": 6, "height": 3, "properties": [property("note", json!(self.name))]})
        });
        let group = layer(
            "group",
            "group",
            json!({"offsetx": self.offset, "opacity": 0.5, "layers": [layer(&self.name, "tilelayer", cells), objects(placed.collect())]}),
        );
        with(
            map(width, height, json!([group])),
            json!({"orientation": self.orientation, "infinite": self.chunk.is_some(), "hexsidelength": 2, "skewx": 1}),
        )
        .to_string()
    }

    fn xml(&self, encoding: &str) -> String {
        let (width, height) = (self.width, self.gids.len() / self.width);
        let name = self.name.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
        let (attributes, mut data) = match encoding {
            "tiles" => (
                String::new(),
                self.gids
                    .iter()
                    .map(|gid| if *gid == 0 { "<tile/>\n".to_owned() } else { format!("<tile gid=\"{gid}\"/>") })
                    .collect(),
            ),
            "csv" => {
                ("encoding=\"csv\"".to_owned(), self.gids.iter().map(u32::to_string).collect::<Vec<_>>().join(",\n"))
            }
            _ => (
                format!("encoding=\"base64\" compression=\"{encoding}\""),
                format!("\n   {}\n  ", packed(&self.gids, encoding)),
            ),
        };
        if let Some((x, y)) = self.chunk {
            data = format!("<chunk x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\">{data}</chunk>");
        }
        let attribute = name.replace('\n', "&#10;");
        let placed = self.objects.iter().zip(1..).map(|((x, y, rotation, gid), id)| {
            format!(r#"<object id="{id}" name="{attribute}" x="{x}" y="{y}" rotation="{rotation}" gid="{gid}" width="6" height="3"><properties><property name="note">{name}</property></properties></object>"#)
        });
        format!(
            r#"<?xml version="1.0"?><map orientation="{}" infinite="{}" hexsidelength="2" skewx="1" width="{width}" height="{height}" tilewidth="4" tileheight="4">
            <tileset firstgid="1" source="tiles.tsj"/><group name="group" offsetx="{}" opacity="0.5">
            <layer name="{attribute}" width="{width}" height="{height}"><data {attributes}>{data}</data></layer>
            <objectgroup name="objects">{}</objectgroup></group></map>"#,
            self.orientation,
            u8::from(self.chunk.is_some()),
            self.offset,
            placed.collect::<String>(),
        )
    }

    fn spellings(&self) -> Vec<String> {
        ENCODINGS
            .map(|encoding| self.json(encoding))
            .into_iter()
            .chain(ENCODINGS.into_iter().chain(["tiles"]).map(|encoding| self.xml(encoding)))
            .collect()
    }
}

/// Reads, checks and draws, as the window would.
pub fn exercise(snapshot: &Snapshot) {
    problems_of(snapshot).iter().for_each(|problem| _ = problem.line_and_column());
    for part in &snapshot.parts {
        let stage = tilescope::draw::Stage {
            level: Some(&part.level),
            ..tilescope::draw::Stage::new(&part.level.map, part.position)
        };
        let scene = tilescope::draw::Scene {
            stages: vec![stage],
            overlays: tilescope::draw::Overlays::ALL,
            ..Default::default()
        };
        let view =
            tilescope::draw::View::centred_on(part.level.map.screen_bounds().centre(), 2.0, glam::IVec2::splat(48));
        assert!(tilescope::draw::Picture::default().update(&scene, view, false));
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn any_map_reads_the_same_from_json_and_xml_in_every_encoding(model in model()) {
        let folder = Folder::new();
        let readings: Vec<_> = model.spellings().into_iter().map(|text| {
            let snapshot = Snapshot::open(folder.write("map.any", &text));
            assert_eq!(messages(&snapshot.trace.problems), [""; 0], "{text}");
            let level = &snapshot.parts[0].level;
            let objects: Value = (0..level.map.objects.len()).map(|index| json!(object_facts(level, index))).collect();
            (picture(&snapshot), json!(map_facts(level)), objects, level.map.layers[1].cells().unwrap().filled().collect::<Vec<_>>())
        }).collect();
        prop_assert_eq!(readings[0].3.len(), model.gids.iter().filter(|gid| **gid << 4 != 0).count());
        prop_assert_eq!(&readings[0].1["layers"][1]["name"], &json!(model.name));
        readings.iter().try_for_each(|reading| { prop_assert_eq!(reading, &readings[0]); Ok(()) })?;
    }

    #[test]
    fn damaged_bytes_give_a_map_or_a_problem_and_never_a_panic(model in model(), damage in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(b"0919-e.\"<>/[]{},: \xff".to_vec()), 0..4), 1..4)) {
        let folder = Folder::new();
        for text in model.spellings() {
            let mut bytes = text.into_bytes();
            for (index, byte, kind) in &damage {
                let at = index.index(bytes.len());
                match kind {
                    0 => bytes.truncate(at + 1),
                    1 => bytes[at] = *byte,
                    _ => _ = bytes.splice(at..at, vec![*byte; *kind as usize * 2 - 3]),
                }
            }
            let snapshot = Snapshot::open(folder.write("map.any", bytes));
            prop_assert!(snapshot.kind.is_some() || !snapshot.trace.problems.is_empty());
            exercise(&snapshot);
        }
    }
}

#[test]
fn json_from_before_tiled_1_2_reads() {
    let old = json!({"firstgid": 1, "tiles": {"1": {"type": "wall"}}, "tileproperties": {"1": {"cost": 2, "tint": "#ff0000"}}, "tilepropertytypes": {"1": {"tint": "color"}}});
    let map = with(
        one_tile(2),
        json!({"type": null, "version": 1, "properties": {"music": "a.ogg"}, "propertytypes": {"music": "file"}, "tilesets": [with(tileset(), old)]}),
    );
    let level = Folder::new().open(&map).parts[0].level.clone();
    let tile = json!(tilescope::inspect::gid_facts(&level, tilescope::map::Gid(2)));
    assert_eq!(
        (&tile["class"], &tile["properties"]["cost"]["type"], &tile["properties"]["tint"]["value"]),
        (&json!("wall"), &json!("int"), &json!("#ffff0000"))
    );
    assert_eq!(json!(map_facts(&level))["properties"]["music"]["type"], "file");
}

#[test]
fn a_cocos2d_era_tmx_reads_and_its_objects_get_ids() {
    let folder = Folder::new();
    let text = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?><!DOCTYPE map SYSTEM "map.dtd"><map version="1.0" orientation="orthogonal" width="2" height="1" tilewidth="4" tileheight="4">
        <tileset name="t" firstgid="1" tilewidth="4" tileheight="4"><image source="tiles.png" trans="ff0000"/></tileset>
        <layer name="a" width="2" height="1"><data encoding="base64" compression="gzip">{}</data></layer>
        <objectgroup name="o"><object name="one" x="1" y="1"/><object name="two" x="2" y="1"/></objectgroup></map>"#,
        packed(&[1, 2], "gzip")
    );
    let snapshot = Snapshot::open(folder.write("old.tmx", text));
    assert_eq!((pixel(&picture(&snapshot), 0, 0), pixel(&picture(&snapshot), 4, 0)), (CLEAR, GREEN));
    assert_eq!(snapshot.parts[0].level.map.objects.iter().map(|object| object.id).collect::<Vec<_>>(), [1, 2]);
}

#[test]
fn a_template_brings_its_own_tileset_and_each_value_says_where_it_is_from() {
    let folder = Folder::new();
    let members = json!([property("armour", json!(1)), property("speed", json!(1))]);
    folder
        .json("game.tiled-project", &json!({"propertyTypes": [{"name": "Bat", "type": "class", "members": members}]}));
    folder.json("tiles.tsj", &with(tileset(), json!({"tiles": [{"id": 2, "type": "Bat", "properties": [property("speed", json!(2)), property("size", json!(2))]}]})));
    let template = r#"<template><tileset firstgid="7" source="../tiles.tsj"/><object name="bat" gid="9" width="4" height="4" rotation="90">
        <properties><property name="speed" type="int" value="3"/><property name="angry" type="bool" value="true"/></properties></object></template>"#;
    folder.write("templates/bat.tx", template);
    let instance = json!({"id": 1, "template": "templates/bat.tx", "x": 0, "y": 4, "rotation": 0, "properties": [property("speed", json!(4))]});
    let snapshot = folder.open(&with(map(1, 1, json!([objects(json!([instance]))])), json!({"tilesets": []})));
    assert_eq!(pixel(&picture(&snapshot), 1, 1), BLUE);
    let facts = json!(object_facts(&snapshot.parts[0].level, 0));
    assert_eq!((&facts["name"], &facts["class"]), (&json!("bat"), &json!("Bat")));
    assert_eq!(
        ["speed", "angry", "size", "armour"].map(|name| facts["properties"][name]["from"].as_str().unwrap()),
        ["object", "template", "tile", "class"]
    );
    let overridden: Vec<_> = facts["properties"]["speed"]["overrides"]
        .as_array()
        .unwrap()
        .iter()
        .map(|fact| fact["value"].clone())
        .collect();
    assert_eq!(overridden, [3, 2, 1]);
}

#[test]
fn a_world_places_listed_and_matched_maps() {
    let folder = Folder::new();
    [("a.tmj", 1), ("r_1_0.tmj", 2), ("r_2_1.tmj", 3)]
        .iter()
        .for_each(|(name, gid)| _ = folder.json(name, &one_tile(*gid)));
    let pattern =
        json!({"regexp": r"r_(\d+)_(\d+)\.tmj", "multiplierX": 4, "multiplierY": 4, "offsetX": 0, "offsetY": 0});
    folder.json("all.world", &json!({"maps": [{"fileName": "a.tmj", "x": -4, "y": 0}], "patterns": [pattern]}));
    assert_eq!(folder.run(&["render", "all.world", "out.png"]).status, 0);
    let image = folder.image("out.png");
    assert_eq!(
        (image.dimensions(), [(0, 0), (4, 0), (8, 0), (12, 4)].map(|(x, y)| image[(x, y)].0)),
        ((16, 8), [RED, CLEAR, GREEN, BLUE])
    );
}

#[test]
fn a_folder_or_project_lists_its_maps_and_a_tileset_opens_by_itself() {
    let folder = Folder::new();
    folder.json("a/one.tmj", &one_tile(1));
    folder.json("b/two.json", &one_tile(1));
    folder.json("b/package.json", &json!({"name": "no map"}));
    let project = folder.json("game.tiled-project", &json!({"folders": ["b"]}));
    assert_eq!(Snapshot::open(&folder.path).listing, [folder.at("a/one.tmj"), folder.at("b/two.json")]);
    assert_eq!(*Snapshot::open(project).path, folder.at("b/two.json"));
    assert_eq!(pixel(&picture(&Snapshot::open(folder.at("tiles.tsj"))), 9, 1), BLUE);
}

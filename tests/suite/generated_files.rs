//! Maps as other programs write them, which Tiled opens.

use glam::IVec2;
use serde_json::json;
use tilescope::map::{Color, Frame, Gid, Map, TerrainSetKind};
use tilescope::snapshot::Snapshot;

use crate::formats::packed;
use crate::support::*;

/// A map of 2x2 cells on `tiles.tsj`.
fn tmx(inside: &str) -> String {
    let map = r#"<map orientation="orthogonal" width="2" height="2" tilewidth="4" tileheight="4">"#;
    format!(r#"{map}<tileset firstgid="1" source="tiles.tsj"/>{inside}</map>"#)
}

fn open(bytes: impl AsRef<[u8]>) -> Snapshot {
    let folder = Folder::new();
    Snapshot::open(folder.write("map.tmx", bytes))
}

#[track_caller]
fn read_cleanly(bytes: impl AsRef<[u8]>) -> std::sync::Arc<Map> {
    let snapshot = open(bytes);
    assert_eq!(messages(&snapshot.trace.problems), [""; 0]);
    snapshot.parts[0].level.map.clone()
}

#[track_caller]
fn gids_of(text: String) -> [u32; 4] {
    let map = read_cleanly(text);
    [(0, 0), (1, 0), (0, 1), (1, 1)].map(|cell| map.layers[0].cells().unwrap().get(IVec2::from(cell)).0)
}

#[test]
fn xml_is_read_in_the_encoding_that_it_declares() {
    let encodings = [("GBK", "地面"), ("Shift_JIS", "じめん"), ("windows-1252", "Décor"), ("utf-16", "地面")];
    for (label, name) in encodings {
        let text = format!(r#"<?xml version="1.0" encoding="{label}"?>{}"#, tmx(&format!(r#"<group name="{name}"/>"#)));
        // For UTF-16 this gives UTF-8, as .NET's writers do.
        let bytes = encoding_rs::Encoding::for_label(label.as_bytes()).unwrap().encode(&text).0;
        assert_eq!(read_cleanly(bytes).layers[0].name, name);
    }
}

#[test]
fn an_empty_field_is_an_empty_cell_and_a_layer_without_data_is_empty() {
    let csv = |text: &str| {
        gids_of(tmx(&format!(r#"<layer width="2" height="2"><data encoding="csv">{text}</data></layer>"#)))
    };
    assert_eq!(csv("1,,3,4"), [1, 0, 3, 4]);
    assert_eq!(csv(",2 ,\n,"), [0, 2, 0, 0]);
    assert_eq!(csv("1,2,\n3,4,\n"), [1, 2, 3, 4]);
    assert_eq!(csv("\n"), [0; 4]);
    assert_eq!(gids_of(tmx(r#"<layer width="2" height="2"/>"#)), [0; 4]);
    assert_eq!(gids_of(tmx(r#"<layer><data encoding="csv">4,3,2,1</data></layer>"#)), [4, 3, 2, 1]);
}

#[test]
fn gids_may_be_signed_quoted_or_null() {
    let flipped = Gid::HORIZONTAL | 2;
    let of = |data| map(2, 2, json!([with(tiles("a", 2, &[0; 4]), json!({"data": data}))])).to_string();
    assert_eq!(gids_of(of(json!([flipped.cast_signed(), null, 3, flipped]))), [flipped, 0, 3, flipped]);
    assert_eq!(gids_of(of(json!(["1", "2", "3", "4"]))), [1, 2, 3, 4]);
    let object = tmx(&format!(r#"<objectgroup><object id="1" gid="{}"/></objectgroup>"#, flipped.cast_signed()));
    assert_eq!(read_cleanly(object).objects[0].gid, Gid(flipped));
}

#[test]
fn gzip_and_zlib_open_under_each_others_name() {
    for (real, named) in [("gzip", "zlib"), ("zlib", "gzip")] {
        let data = format!(r#"<data encoding="base64" compression="{named}">{}</data>"#, packed(&[1, 2, 3, 4], real));
        assert_eq!(gids_of(tmx(&format!(r#"<layer width="2" height="2">{data}</layer>"#))), [1, 2, 3, 4]);
    }
}

#[test]
fn an_empty_attribute_is_the_default_and_a_colour_may_be_named() {
    let map = read_cleanly(tmx(r#"<group opacity="" visible="" offsetx="" parallaxx="" tintcolor="Orange"/>"#));
    assert_eq!(map.layers[0].own, tilescope::map::Look { tint: Color::rgb(0xffa500), ..Default::default() });
}

#[test]
fn a_tile_takes_frames_from_the_mana_worlds_properties_and_properties_from_its_shapes_group() {
    let properties = |pairs: &[(&str, u32)]| {
        let each = pairs.iter().map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#));
        format!("<properties>{}</properties>", each.collect::<String>())
    };
    let own = properties(&[
        ("animation-frame0", 2),
        ("animation-delay0", 10),
        ("animation-frame1", 1),
        ("animation-delay1", 5),
        ("hp", 1),
    ]);
    let group = properties(&[("hp", 2), ("mass", 3)]);
    let tileset =
        format!(r#"<tileset firstgid="9"><tile id="0">{own}<objectgroup>{group}</objectgroup></tile></tileset>"#);
    let map = read_cleanly(tmx(&tileset));
    let tile = map.tile(Gid(9)).unwrap().data().unwrap();
    assert_eq!(tile.frames, [Frame { tile: 2, ms: 100 }, Frame { tile: 1, ms: 50 }]);
    assert_eq!(tile.properties.get("hp").unwrap().value.to_string(), "1");
    assert_eq!(tile.properties.get("mass").unwrap().value.to_string(), "3");
}

#[test]
fn what_should_be_a_number_and_is_not_is_reported_where_it_stands() {
    let in_xml = |object: &str| tmx(&format!("<objectgroup>\n<object {object}</object></objectgroup>"));
    let in_json = |object| format!("{:#}", map(2, 2, json!([objects(json!([object]))])));
    let cases = [
        (in_xml(r#"x="n/a">"#), "2:9: `x` is `n/a`, which is not a number"),
        (in_xml(r#"y="NaN">"#), "`y` is `NaN`"),
        (in_xml(r#"width="200,5">"#), "`width` is `200,5`"),
        (in_xml(r#"rotation="inf">"#), "`rotation` is `inf`"),
        (in_xml(r#"id="-4">"#), "`id` is `-4`"),
        (in_xml(r#"gid="-1">"#), "`gid` is `-1`, which is not a gid"),
        (in_xml(r#"visible="yes">"#), "`visible` is `yes`, which is not true or false"),
        (in_xml(r#"><polygon points="0,0 1,5,2,5 3,3"/>"#), "`1,5,2,5` is not a point"),
        (in_xml(r#"><properties><property name="hp" type="int" value="lots"/></properties>"#), "holds `lots`"),
        (tmx(r#"<imagelayer x="left"/>"#), "is `left`"),
        (tmx(r#"<group opacity="50%"/>"#), "`opacity` is `50%`"),
        (in_json(json!({"x": "n/a"})), "`x` is `n/a`"),
        (in_json(json!({"y": [1]})), "`y` is `[1]`"),
        (in_json(json!({"polyline": [{"x": 1, "y": "NaN"}]})), "`y` is `NaN`"),
    ];
    for (text, wanted) in cases {
        let snapshot = open(text);
        let said = messages(&snapshot.trace.problems);
        assert_eq!(said.len(), 1, "{wanted}: {said:?}");
        assert!(said[0].contains(wanted), "{said:?}");
        assert_eq!(snapshot.parts.len(), 1, "the rest of the map opens");
    }
    let help = open(in_xml(r#"x="200,5">"#)).trace.problems[0].help.clone();
    assert!(help.unwrap().contains("write 200.5"));
}

#[test]
fn a_missing_template_is_one_problem_however_many_objects_name_it() {
    let problems = open(tmx(&format!("<objectgroup>{}</objectgroup>", r#"<object template="gone.tx"/>"#.repeat(900))))
        .trace
        .problems;
    assert_eq!(problems.iter().map(|problem| problem.count).collect::<Vec<_>>(), [900]);
}

#[test]
fn an_unfinished_merge_is_named_as_one() {
    let conflict = "\n<<<<<<< HEAD\n1,2,3,4\n=======\n4,3,2,1\n>>>>>>> theirs\n";
    let xml = tmx(&format!(r#"<layer width="2" height="2"><data encoding="csv">{conflict}</data></layer>"#));
    let json = map(2, 2, json!([tiles("a", 2, &[7; 4])])).to_string().replace("7,7,7,7", conflict);
    for text in [xml, json] {
        let said = messages(&open(text).trace.problems);
        assert_eq!(said, ["map.tmx:2:1: this file has git conflict markers: a merge was left unfinished"]);
    }
}

#[test]
fn every_isometric_grid_of_even_size_starts_at_the_left_edge() {
    for (width, height) in [(232, 110), (58, 14), (30, 22), (122, 14)] {
        let grid = json!({"orientation": "isometric", "tilewidth": width, "tileheight": height});
        let bounds = read_cleanly(with(map(3, 7, json!([])), grid).to_string()).screen_bounds();
        assert_eq!(bounds.rounded_out().xywh(), [0, 0, 5 * width, 5 * height]);
    }
}

#[test]
fn the_parallax_origin_has_the_sign_of_the_tiled_that_saved_the_map() {
    for (version, shift) in [("1.8.2", -5.0), ("1.10.2", -5.0), ("1.11.0", 5.0), ("2022.03.01", 5.0), ("", 5.0)] {
        let layers = json!([layer("far", "group", json!({"parallaxx": 0.5}))]);
        let snapshot =
            open(with(map(1, 1, layers), json!({"tiledversion": version, "parallaxoriginx": 10})).to_string());
        let level = &snapshot.parts[0].level;
        assert_eq!(level.map.parallax_shift(&level.map.layers[0], glam::DVec2::ZERO).x, shift, "{version}");
    }
}

#[test]
fn terrain_sets_are_read_in_both_formats_and_from_before_tiled_1_5() {
    let xml = r##"<tileset firstgid="9"><wangsets><wangset name="Ground" type="corner"><wangcolor name="Grass" color="#00ff00"/>
        <wangtile tileid="3" wangid="0,1,0,0,0,0,0,1"/></wangset></wangsets></tileset>"##;
    let old = r#"<tileset firstgid="9"><terraintypes><terrain name="Grass"/></terraintypes><tile id="3" terrain="0,0,,"/></tileset>"#;
    let set = json!({"type": "corner", "colors": [{"name": "Grass"}], "wangtiles": [{"tileid": 3, "wangid": [0, 1, 0, 0, 0, 0, 0, 1]}]});
    let json = with(map(1, 1, json!([])), json!({"tilesets": [{"firstgid": 9, "wangsets": [set]}]}));
    for text in [tmx(xml), tmx(old), json.to_string()] {
        let map = read_cleanly(text);
        let set = &map.tilesets.last().unwrap().tileset.terrain_sets[0];
        assert_eq!(set.kind, TerrainSetKind::Corner);
        assert_eq!(set.terrains[0].name, "Grass");
        assert_eq!(set.tiles[&3], [0, 1, 0, 0, 0, 0, 0, 1]);
    }
}

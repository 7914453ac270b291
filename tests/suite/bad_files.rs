//! Bad files are refused with their name and the cause, and exit status 1.

use serde_json::json;

use crate::formats::packed;
use crate::support::*;

#[track_caller]
fn refused(folder: &Folder, name: &str, cause: &str) {
    for arguments in [&["render", name, "out.png"][..], &["check", name], &["inspect", name]] {
        let output = folder.run(arguments);
        let said = output.err + &output.out;
        assert!(output.status == 1 && said.contains(cause) && !said.contains("panicked"), "{arguments:?}: {said}");
    }
}

#[track_caller]
fn refused_text(text: impl AsRef<[u8]>, cause: &str) {
    let folder = Folder::new();
    folder.write("bad.tmj", text);
    refused(&folder, "bad.tmj", cause);
    assert!(folder.run(&["check", "bad.tmj"]).out.contains("bad.tmj") && !folder.at("out.png").exists());
}

#[test]
fn truncated_empty_and_foreign_files() {
    refused_text("", "the file is empty");
    refused_text(&one_tile(1).to_string()[..60], "the JSON ends too early");
    refused_text("<map width=\"1\"><layer>", "the XML ends too early");
    refused_text(sheet(), "not UTF-8 text");
    refused_text("hello", "neither JSON nor XML");
    refused_text("{\"name\": \"package\"}", "not a Tiled map");
    refused_text("<html></html>", "not a Tiled map");
    refused_text("<template><object/></template>", "this is a template, not a map");
    assert!(Folder::new().run(&["render", "tiles.tsj", "out.png"]).err.contains("this is a tileset, not a map"));
    refused(&Folder::new(), "gone.tmj", "gone.tmj does not exist");
}

#[test]
fn a_huge_file_of_other_data_is_not_read_to_its_end() {
    let folder = Folder::new();
    folder.write("data.json", format!("[{}0]", "0,".repeat(1 << 24)));
    assert!(folder.run(&["check", "data.json"]).out.contains("over 16 million"));
    refused_text("<svg><unclosed></svg>", "not a Tiled map");
}

#[test]
fn a_fault_after_the_tile_data_has_its_true_line_and_column() {
    let folder = Folder::new();
    let path = folder.write("map.tmj", "{\"layers\": [{\"data\": [1,\n2,\n3], \"name\": 地}]}");
    assert_eq!(tilescope::snapshot::Snapshot::open(path).trace.problems[0].line_and_column(), Some((3, 13)));
}

#[test]
fn tile_data_of_the_wrong_length_or_kind() {
    let data = |data| map(2, 1, json!([with(tiles("ground", 2, &[1, 1]), data)])).to_string();
    refused_text(data(json!({"data": [1]})), "takes 2 cells, but it holds 1");
    refused_text(data(json!({"data": [1, 1, 1]})), "but it holds more");
    refused_text(data(json!({"data": [1, -1]})), "no gid");
    refused_text(data(json!({"data": [1, 5_000_000_000u64]})), "no gid");
    refused_text(data(json!({"encoding": "base64", "data": "@@"})), "bad base64");
    refused_text(data(json!({"encoding": "base64", "compression": "lzma", "data": ""})), "unknown compression `lzma`");
    for compression in ["gzip", "zlib", "zstd"] {
        refused_text(
            data(
                json!({"encoding": "base64", "compression": compression, "data": packed(&vec![0; 1 << 20], compression)}),
            ),
            "but it holds more",
        );
    }
    refused_text(data(json!({"type": "hologram"})), "unknown layer type `hologram`");
}

#[test]
fn sizes_of_zero_below_zero_and_in_the_billions() {
    for (key, size) in
        [("width", 0i64), ("height", -3), ("width", 4_000_000_000), ("tilewidth", 0), ("tileheight", 4_000_000_000)]
    {
        refused_text(
            with(one_tile(1), json!({key: size})).to_string(),
            &format!("`{key}` is {size}; it must be from 1"),
        );
    }
    refused_text(
        map(1, 1, json!([with(tiles("a", 1, &[1]), json!({"width": 900_000, "height": 900_000}))])).to_string(),
        "the limit is",
    );
    let folder = Folder::new();
    folder.json("wide.tmj", &map(900_000, 900_000, json!([])));
    assert!(folder.run(&["render", "wide.tmj", "out.png"]).err.contains("the picture would be 3600000x3600000"));
}

#[test]
fn an_image_header_that_claims_gigapixels() {
    let (folder, mut bytes) = (Folder::new(), Vec::new());
    png::Encoder::new(&mut bytes, 60_000, 60_000)
        .write_header()
        .unwrap()
        .write_chunk(png::chunk::IDAT, &[0; 8])
        .unwrap();
    folder.write("tiles.png", bytes);
    folder.json("map.tmj", &one_tile(1));
    refused(&folder, "map.tmj", "claims 60000x60000 pixels");
}

#[test]
fn groups_nested_thousands_deep_are_refused_and_fifty_open() {
    let json = |depth: usize| {
        one_tile(1).to_string().replace(
            r#""layers":["#,
            &format!(r#""layers":[{}{},"#, r#"{"type":"group","layers":["#.repeat(depth), "]}".repeat(depth)),
        )
    };
    let xml = |depth: usize| {
        format!(
            r#"<map orientation="orthogonal" width="1" height="1" tilewidth="4" tileheight="4">{}{}</map>"#,
            "<group>".repeat(depth),
            "</group>".repeat(depth)
        )
    };
    for nested in [&json as &dyn Fn(usize) -> String, &xml] {
        refused_text(nested(5000), "nested too deeply");
        let folder = Folder::new();
        assert!(tilescope::snapshot::Snapshot::open(folder.write("deep.tmj", nested(50))).kind.is_some());
    }
}

#[test]
fn a_map_or_template_that_includes_itself() {
    let folder = Folder::new();
    folder.json("mirror.tmj", &map(1, 1, json!([layer("me", "imagelayer", json!({"image": "mirror.tmj"}))])));
    refused(&folder, "mirror.tmj", "mirror.tmj includes itself");
    folder.json("loop.tj", &json!({"type": "template", "object": {"template": "loop.tj"}}));
    folder.json("map.tmj", &map(1, 1, json!([objects(json!([{"id": 1, "template": "loop.tj"}]))])));
    refused(&folder, "map.tmj", "loop.tj includes itself");
}

#[test]
fn xml_entities() {
    refused_text(
        r#"<!DOCTYPE map [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><map width="&b;"/>"#,
        "defines XML entities",
    );
    refused_text(r#"<map width="&b;"/>"#, "bad XML");
}

#[cfg(unix)]
#[test]
fn a_pipe_as_a_path() {
    let folder = Folder::new();
    assert!(std::process::Command::new("mkfifo").arg(folder.at("pipe")).status().unwrap().success());
    refused(&folder, "pipe", "a device or a pipe");
    folder.json("map.tmj", &map(1, 1, json!([layer("sky", "imagelayer", json!({"image": "pipe"}))])));
    refused(&folder, "map.tmj", "a device or a pipe");
    folder.json("good.tmj", &one_tile(1));
    assert!(folder.run(&["render", "good.tmj", "pipe"]).err.contains("not a regular file"));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let mut game = Game::new("P.N ###");
    game.object("next")["name"] = json!("\u{1b}]0;owned\u{7}\u{9b}31m\u{202e}");
    game.save();
    game.folder.write("walk.json", r#"{"inputs": [{"ticks": 90, "keys": ["right"]}]}"#);
    let commands: [&[&str]; 6] = [
        &["check"],
        &["check", "--format", "json"],
        &["inspect", "--object", "2"],
        &["reach"],
        &["reach", "--format", "json"],
        &["sim", "walk.json"],
    ];
    for command in commands {
        let output = game.folder.run(&[&command[..1], &["map.tmj"], &command[1..]].concat());
        let said = output.out + &output.err;
        assert!(
            said.contains("owned") && !said.contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}']),
            "{command:?}: {said}"
        );
    }
}

#[test]
fn render_never_writes_over_a_designers_file() {
    let folder = Folder::new();
    folder.json("map.tmj", &one_tile(1));
    folder.json("other.tmj", &one_tile(1));
    std::fs::create_dir(folder.at("sub")).unwrap();
    for name in ["tiles.png", "sub/../tiles.png", "map.tmj", "other.tmj"] {
        let (before, output) = (std::fs::read(folder.at(name)).unwrap(), folder.run(&["render", "map.tmj", name]));
        assert!(output.status == 1 && output.err.contains("left alone"), "{name}: {}", output.err);
        assert_eq!(std::fs::read(folder.at(name)).unwrap(), before);
    }
}

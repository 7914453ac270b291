//! Each thing that the SunnyLand engine gets wrong: it fires under that preset, and only there.

use serde_json::{Value, json};
use tilescope::map::Gid;

use crate::checks::{fires, problems_after, quiet};
use crate::support::*;

#[track_caller]
fn engine(code: &str, severity: &str, edit: impl Fn(&mut Game)) {
    fires(code, severity, &edit);
    let generic = problems_after(|game| {
        edit(game);
        game.folder.write("tilescope.toml", "preset = 'generic'");
    });
    assert!(generic.iter().all(|problem| problem.code.name() != code), "{:?}", messages(&generic));
}

fn shape(more: Value) -> impl Fn(&mut Game) {
    move |game| game.add(with(json!({"name": "zone", "x": 20, "y": 2, "width": 8, "height": 8}), more.clone()))
}

fn tagged(more: Value) -> Value {
    with(more, json!({"properties": [property("tag", json!("checkpoint"))]}))
}

#[test]
fn flips() {
    engine("engine-flip", "warning", |game| *game.cell(0, 3) = json!(Gid::DIAGONAL | 1));
    engine("engine-flip", "warning", |game| game.object("gem")["gid"] = json!(Gid::HORIZONTAL | 102));
}

#[test]
fn shapes() {
    let points = json!([{"x": 0, "y": 0}, {"x": 5, "y": 0}, {"x": 0, "y": 5}]);
    engine("engine-shape", "error", shape(json!({"polygon": points})));
    for kind in
        [json!({"ellipse": true}), json!({"point": true}), json!({"polyline": points}), json!({"text": {"text": "hi"}})]
    {
        engine("engine-shape", "warning", shape(tagged(kind.clone())));
        quiet(shape(kind));
    }
    quiet(shape(tagged(json!({}))));
}

#[test]
fn groups_and_offsets_count_only_when_shown() {
    let group = |visible: bool| {
        move |game: &mut Game| {
            game.map["layers"].as_array_mut().unwrap().push(layer("folder", "group", json!({"visible": visible})))
        }
    };
    engine("engine-group", "warning", group(true));
    quiet(group(false));
    engine("engine-layer-offset", "warning", |game| game.map["layers"][0]["offsety"] = json!(-0.5));
    quiet(|game| {
        game.map["layers"].as_array_mut().unwrap().push(layer(
            "sky",
            "imagelayer",
            json!({"image": "actor.png", "offsetx": 3}),
        ))
    });
}

#[test]
fn formats() {
    use base64::Engine;
    engine("engine-format", "warning", |game| {
        game.map["tilesets"][0] = with(game.terrain.clone(), json!({"firstgid": 1}))
    });
    engine("engine-format", "warning", |game| game.map["infinite"] = json!(true));
    engine("engine-format", "warning", |game| {
        let data = base64::engine::general_purpose::STANDARD.encode([0; 14 * 4 * 4]);
        game.map["layers"][0] = with(game.map["layers"][0].clone(), json!({"encoding": "base64", "data": data}));
    });
    engine("engine-format", "warning", |game| {
        game.folder.write(
            "more.tsx",
            r#"<tileset name="more" tilewidth="16" tileheight="16"><image source="actor.png"/></tileset>"#,
        );
        game.map["tilesets"].as_array_mut().unwrap().push(json!({"firstgid": 200, "source": "more.tsx"}));
    });
    engine("engine-format", "warning", |game| {
        game.folder.json("zone.tj", &json!({"type": "template", "object": {"width": 4, "height": 4}}));
        game.add(json!({"template": "zone.tj", "x": 1, "y": 1}));
    });
    engine("engine-spacing", "warning", |game| {
        game.folder.write("terrain.png", png(187, 16, |_, _| RED));
        game.terrain = with(game.terrain.clone(), json!({"spacing": 1, "imagewidth": 187}));
    });
}

#[test]
fn tiles_and_their_properties() {
    engine("conflicting-kinds", "warning", |game| {
        game.terrain["tiles"][0]["properties"] =
            json!([property("hazard", json!(false)), property("solid", json!(true))])
    });
    engine("engine-bare-tile", "warning", shape(json!({"gid": 11, "y": 16})));
    engine("property-type", "error", |game| set(&mut game.terrain["tiles"][0], "solid", json!("true")));
    fires("property-type", "warning", |game| set(&mut game.terrain["tiles"][6], "slope", json!(1)));
    engine("engine-override", "warning", |game| set(game.object("opossum"), "health", json!(5)));
    engine("engine-override", "warning", shape(json!({"properties": [property("hazard", json!(true))]})));
    quiet(|game| set(game.object("opossum"), "loot", json!(5)));
}

#[test]
fn colliders() {
    let square = json!({"x": 0, "y": 0, "width": 8, "height": 8});
    let triangle = json!({"x": 0, "y": 0, "polygon": [{"x": 0, "y": 0}, {"x": 5, "y": 0}, {"x": 0, "y": 5}]});
    for shapes in [json!([with(square.clone(), json!({"ellipse": true}))]), json!([triangle]), json!([square, square])]
    {
        engine("engine-collider", "warning", |game| game.actor("gem")["objectgroup"]["objects"] = shapes.clone());
    }
    engine("engine-scaled-collider", "warning", |game| game.object("gem")["width"] = json!(32));
    quiet(|game| game.object("crate")["width"] = json!(17));
    engine("engine-rotation", "warning", |game| game.object("gem")["rotation"] = json!(20));
    engine("gravity-without-collider", "error", |game| game.actor("opossum")["objectgroup"] = Value::Null);
    quiet(|game| game.actor("eagle")["objectgroup"] = Value::Null);
}

#[test]
fn what_the_game_needs() {
    engine("item-without-animation", "error", |game| set(game.actor("gem"), "animation", Value::Null));
    engine("no-main-layer", "error", |game| game.map["layers"][0]["name"] = json!("Main"));
    engine("no-main-layer", "error", |game| game.map["layers"][0]["visible"] = json!(false));
    engine("no-player", "error", |game| game.object("player")["name"] = json!("fox"));
    engine("engine-player-health", "warning", |game| set(game.actor("player"), "health", json!(5)));
    engine("engine-win-tag", "warning", shape(json!({"properties": [property("tag", json!("win"))]})));
    quiet(|game| set(game.object("win"), "tag", json!("win")));
    engine("engine-hidden-object", "warning", |game| game.object("gem")["visible"] = json!(false));
}

#[test]
fn engine_tile_size() {
    fires("engine-tile-size", "warning", |game| game.terrain["tileheight"] = json!(8));
}

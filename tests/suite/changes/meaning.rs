//! What counts as a change, and how it is told.

use glam::IVec2;
use serde_json::{Value, json};
use tilescope::diff::Marks;

use super::{compare, compare_files, told};
use crate::support::*;

fn with_objects(list: Value) -> Value {
    map(8, 8, json!([objects(list)]))
}

fn told_of(old: &Value, new: &Value) -> Vec<String> {
    told(&compare(&Folder::new(), old, new))
}

/// The same map in two folders, whose tilesets or art may differ.
fn told_across(old: &Folder, new: &Folder, map: &Value) -> Vec<String> {
    told(&compare_files(&old.json("map.tmj", map), &new.json("map.tmj", map)))
}

#[test]
fn cells_are_told_as_painted_erased_or_changed() {
    let row = |gids: [u32; 9]| map(9, 1, json!([tiles("ground", 9, &gids)]));
    assert_eq!(
        told_of(&row([0, 0, 0, 0, 1, 0, 0, 0, 2]), &row([3, 0, 0, 0, 0, 0, 0, 0, 2 | 1 << 31])),
        [
            "1 cell painted on ground; tile: none → tiles 2",
            "1 cell erased on ground; tile: tiles 0 → none",
            "1 cell changed on ground; tile: tiles 1 → tiles 1 (horizontal)",
        ]
    );
}

#[test]
fn flip_bits_on_an_empty_cell_are_no_change() {
    assert_eq!(told_of(&one_tile(0), &one_tile(1 << 31)), [""; 0]);
}

#[test]
fn the_same_gid_of_another_tileset_is_a_change() {
    let folder = Folder::new();
    folder.write("other.png", png(16, 4, |_, _| WHITE));
    folder.json("other.tsj", &with(tileset(), json!({"name": "other", "image": "other.png"})));
    let other = with(one_tile(1), json!({"tilesets": [{"firstgid": 1, "source": "other.tsj"}]}));
    assert_eq!(
        told(&compare(&folder, &one_tile(1), &other)),
        ["tileset tiles removed", "tileset other added", "1 cell changed on ground; tile: tiles 0 → other 0"]
    );
}

#[test]
fn a_renamed_tileset_file_changes_no_cell() {
    let folder = Folder::new();
    folder.json("ground.tsj", &tileset());
    let renamed = with(one_tile(1), json!({"tilesets": [{"firstgid": 1, "source": "ground.tsj"}]}));
    assert_eq!(told(&compare(&folder, &one_tile(1), &renamed)), [r#"tileset tiles changed; file: "tiles" → "ground""#]);
}

#[test]
fn a_tileset_that_is_listed_twice_is_one() {
    let twice = json!({"tilesets": [{"firstgid": 1, "source": "tiles.tsj"}, {"firstgid": 5, "source": "tiles.tsj"}]});
    assert_eq!(told_of(&with(one_tile(2), twice.clone()), &with(one_tile(6), twice)), [""; 0]);
}

#[test]
fn an_object_tells_each_old_and_new_value() {
    let old = json!({"id": 7, "name": "gem", "x": 4, "y": 8, "properties": [
        property("worth", json!(1)), property("gone", json!(true)), property("count", json!("3"))]});
    let new = json!({"id": 7, "name": "gem", "x": 4, "y": 9, "visible": false, "properties": [
        property("count", json!(3)), property("hint", json!("up")), property("worth", json!(5))]});
    assert_eq!(
        told_of(&with_objects(json!([old])), &with_objects(json!([new]))),
        [concat!(
            r#"gem #7 changed on objects; position: (4, 8) → (4, 9); visible: true → false; property count: "3" → 3; "#,
            r#"property gone: true → none; property hint: none → "up"; property worth: 1 → 5"#
        )]
    );
}

#[test]
fn a_member_of_a_class_is_told_by_its_path() {
    let with_health = |health: i32| {
        let stats = json!({"name": "stats", "type": "class", "propertytype": "Stats", "value": {"health": health}});
        with_objects(json!([{"id": 1, "name": "bat", "properties": [stats]}]))
    };
    assert_eq!(told_of(&with_health(1), &with_health(2)), ["bat #1 changed on objects; property stats.health: 1 → 2"]);
}

#[test]
fn digits_that_xml_drops_are_no_change_but_a_small_move_is() {
    let at = |x: f64| with_objects(json!([{"id": 1, "x": x, "y": 0}]));
    assert_eq!(told_of(&at(1_233.333_333), &at(1233.33)), [""; 0]);
    assert_eq!(told_of(&at(1233.33), &at(1233.34)).len(), 1);
    assert_eq!(told_of(&at(1_000_000.0), &at(1_000_001.0)).len(), 1);
}

#[test]
fn objects_without_ids_pair_with_their_equals_and_then_with_the_nearest() {
    let walls = |xs: &[i32]| with_objects(xs.iter().map(|x| json!({"type": "wall", "x": x, "y": 0})).collect());
    assert_eq!(
        told_of(&walls(&[0, 10, 20, 30]), &walls(&[30, 21, 10])),
        ["wall removed on objects", "wall moved on objects; position: (20, 0) → (21, 0)"]
    );
}

#[test]
fn objects_that_share_an_id_pair_by_likeness() {
    let both = |first: (&str, i32), second: (&str, i32)| {
        with_objects([first, second].iter().map(|(name, x)| json!({"id": 5, "name": name, "x": x, "y": 0})).collect())
    };
    assert_eq!(
        told_of(&both(("key", 0), ("door", 8)), &both(("door", 8), ("key", 1))),
        ["key #5 moved on objects; position: (0, 0) → (1, 0)"]
    );
}

#[test]
fn being_given_an_id_is_no_change_but_two_ids_are_two_objects() {
    let gem = |id: u32| with_objects(json!([{"id": id, "name": "gem", "x": 1, "y": 2}]));
    assert_eq!(told_of(&gem(0), &gem(9)), [""; 0]);
    assert_eq!(told_of(&gem(8), &gem(9)), ["gem #8 removed on objects", "gem #9 added on objects"]);
}

#[test]
fn a_change_to_a_template_is_a_change_to_its_instances() {
    let with_speed = |speed: i32| {
        let folder = Folder::new();
        let bat = json!({"name": "bat", "properties": [property("speed", json!(speed))]});
        folder.json("bat.tj", &json!({"type": "template", "object": bat}));
        folder
    };
    let own_speed = json!({"id": 2, "template": "bat.tj", "properties": [property("speed", json!(9))]});
    let map = with_objects(json!([{"id": 1, "template": "bat.tj"}, own_speed]));
    assert_eq!(told_across(&with_speed(1), &with_speed(2), &map), ["bat #1 changed on objects; property speed: 1 → 2"]);
}

#[test]
fn a_layer_without_an_id_is_known_by_its_contents_when_renamed() {
    let named = |name: &str| map(2, 1, json!([tiles(name, 2, &[1, 2])]));
    assert_eq!(told_of(&named("a"), &named("b")), [r#"layer b changed; name: "a" → "b""#]);
    let other = map(2, 1, json!([tiles("b", 2, &[2, 1])]));
    assert_eq!(told_of(&named("a"), &other), ["layer a removed", "layer b added"]);
}

#[test]
fn raising_one_layer_is_one_change() {
    let stacked = |names: [&str; 4]| map(1, 1, names.iter().map(|name| tiles(name, 1, &[1])).collect());
    assert_eq!(
        told_of(&stacked(["a", "b", "c", "d"]), &stacked(["b", "c", "d", "a"])),
        ["layer a changed; order: at the bottom → above d"]
    );
}

#[test]
fn a_tiles_properties_shapes_and_frames_are_told_and_its_uses_marked() {
    let [old, new] = [Folder::new(), Folder::new()];
    let tile = json!({"id": 1, "properties": [property("solid", json!(true))],
        "objectgroup": {"objects": [{"id": 1, "x": 0, "y": 2, "width": 4, "height": 2}]},
        "animation": [{"tileid": 2, "duration": 50}]});
    new.json("tiles.tsj", &with(tileset(), json!({"tiles": [tile]})));
    let map = map(3, 1, json!([tiles("ground", 3, &[1, 2, 3])]));
    let comparison = compare_files(&old.json("map.tmj", &map), &new.json("map.tmj", &map));
    assert_eq!(
        told(&comparison),
        [concat!(
            "tile 1 of tiles changed; property solid: none → true; shapes: none → rectangle at (0, 2) of 4x2; ",
            "animation: none → 2 for 50 ms"
        )]
    );
    let areas: Vec<_> = Marks::of(&comparison).areas(&comparison).iter().map(|it| it.rounded_out().xywh()).collect();
    assert_eq!(areas, [[4, 0, 4, 4]]);
}

#[test]
fn a_repainted_sheet_names_the_tiles_that_differ() {
    let [old, new] = [Folder::new(), Folder::new()];
    old.write("tiles.png", png(16, 4, |_, _| RED));
    new.write("tiles.png", png(16, 4, |x, y| if (x, y) == (9, 3) { BLUE } else { RED }));
    assert_eq!(told_across(&old, &new, &one_tile(1)), ["tile 2 of tiles redrawn"]);
}

#[test]
fn a_repainted_image_layer_is_a_change() {
    let [old, new] = [Folder::new(), Folder::new()];
    old.write("sky.png", png(2, 2, |_, _| RED));
    new.write("sky.png", png(2, 2, |_, _| BLUE));
    let map = map(1, 1, json!([layer("sky", "imagelayer", json!({"image": "sky.png"}))]));
    assert_eq!(told_across(&old, &new, &map), ["layer sky changed; pixels changed"]);
}

#[test]
fn objects_tell_the_shift_of_a_map_whose_cells_cannot() {
    let sized = |width: usize, x: i32| {
        let sign = json!({"id": 1, "x": x, "y": 0});
        map(width, 1, json!([tiles("ground", width, &vec![1; width]), objects(json!([sign]))]))
    };
    let comparison = compare(&Folder::new(), &sized(4, 2), &sized(9, 14));
    assert_eq!(comparison.shift, IVec2::new(3, 0));
    assert_eq!(comparison.cell_count(), 5);
}

#[test]
fn the_shift_of_a_large_map_cropped_on_every_side_is_found() {
    let noise = |x: usize, y: usize| 1 + ((x * x * 31 + y * y * 17 + x * y * 7) % 1009 % 3) as u32;
    let window = |left: usize, top: usize, side: usize| {
        let gids: Vec<u32> = (0..side * side).map(|at| noise(left + at % side, top + at / side)).collect();
        map(side, side, json!([tiles("ground", side, &gids)]))
    };
    let comparison = compare(&Folder::new(), &window(0, 0, 400), &window(37, 61, 300));
    assert_eq!(comparison.shift, IVec2::new(-37, -61));
    assert_eq!(comparison.cell_count(), 400 * 400 - 300 * 300);
}

#[test]
fn changes_are_grouped_by_place_however_many_there_are() {
    let side = 300;
    let painted = |gid_at: &dyn Fn(usize, usize) -> u32| {
        let gids: Vec<u32> = (0..side * side).map(|at| gid_at(at % side, at / side)).collect();
        map(side, side, json!([tiles("ground", side, &gids)]))
    };
    let folder = Folder::new();
    let places = |new: Value| -> Vec<String> {
        compare(&folder, &painted(&|_, _| 1), &new).places().iter().map(ToString::to_string).collect()
    };
    let three = painted(&|x, y| if [(5, 5), (7, 6), (200, 90)].contains(&(x, y)) { 2 } else { 1 });
    assert_eq!(places(three), ["Cells 5, 5 to 7, 6", "Cell 200, 90"]);
    assert_eq!(places(painted(&|_, _| 2)), ["Cells 0, 0 to 299, 299"]);
    assert!(places(painted(&|x, y| if x % 9 == 0 && y % 9 == 0 { 2 } else { 1 })).len() <= 200);
}

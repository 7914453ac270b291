//! Tiled's rules for pixels, each on a map of a few tiles.

use base64::Engine;
use glam::{DVec2, IVec2, dvec2, ivec2};
use serde_json::{Value, json};
use tilescope::draw::{Overlay, Overlays, Picked, Picture, Scene, Stage, View, labels, pick};
use tilescope::map::{Bitmap, Gid};
use tilescope::snapshot::Snapshot;

use crate::support::*;

fn corners(bitmap: &Bitmap) -> [[u8; 4]; 4] {
    let last = bitmap.size - 1;
    [(0, 0), (last.x, 0), (0, last.y), (last.x, last.y)].map(|(x, y)| pixel(bitmap, x, y))
}

fn scene(snapshot: &Snapshot, overlays: Overlays) -> Scene<'_> {
    let level = &snapshot.parts[0].level;
    Scene {
        stages: vec![Stage { level: Some(level), ..Stage::new(&level.map, DVec2::ZERO) }],
        overlays,
        line_scale: 1.0,
        ..Scene::default()
    }
}

fn shown(scene: &Scene, view: View) -> Bitmap {
    let mut picture = Picture::default();
    picture.update(scene, view, false);
    Bitmap::new(view.size, picture.pixels)
}

#[test]
fn flips_transpose_first_and_hexagonal_maps_turn_instead() {
    let folder = Folder::new();
    let cases = [
        (0, [RED, GREEN, BLUE, WHITE]),
        (Gid::HORIZONTAL, [GREEN, RED, WHITE, BLUE]),
        (Gid::VERTICAL, [BLUE, WHITE, RED, GREEN]),
        (Gid::DIAGONAL, [RED, BLUE, GREEN, WHITE]),
        (Gid::DIAGONAL | Gid::HORIZONTAL, [BLUE, RED, WHITE, GREEN]),
        (Gid::HEX_120, [RED, GREEN, BLUE, WHITE]),
    ];
    cases.into_iter().for_each(|(flips, wanted)| assert_eq!(corners(&folder.draw(&one_tile(flips | 4))), wanted));
    let turned =
        with(one_tile(Gid::DIAGONAL | Gid::HEX_120 | 4), json!({"orientation": "hexagonal", "hexsidelength": 2}));
    assert_eq!(corners(&folder.draw(&turned)), [WHITE, BLUE, GREEN, RED]);
}

#[test]
fn each_orientation_has_its_size_and_places() {
    let cases = [
        (json!({"orientation": "isometric"}), (8, 8), (6, 3)),
        (json!({"orientation": "staggered"}), (10, 6), (5, 1)),
        (json!({"orientation": "hexagonal", "hexsidelength": 2, "staggeraxis": "x"}), (7, 10), (5, 3)),
        (json!({"orientation": "oblique", "skewx": 2}), (12, 8), (8, 1)),
    ];
    for (grid, size, green) in cases {
        let drawn = Folder::new().draw(&with(map(2, 2, json!([tiles("a", 2, &[0, 2, 0, 0])])), grid.clone()));
        assert_eq!(
            (drawn.size, pixel(&drawn, green.0, green.1), pixel(&drawn, 1, 1)),
            (size.into(), GREEN, CLEAR),
            "{grid}"
        );
    }
}

#[test]
fn render_order_decides_which_oversized_tile_is_on_top() {
    let overlap = |order: &str| {
        pixel(
            &Folder::new()
                .draw(&with(map(2, 1, json!([tiles("a", 2, &[1, 2])])), json!({"tilewidth": 2, "renderorder": order}))),
            3,
            1,
        )
    };
    assert_eq!((overlap("right-down"), overlap("left-up")), (GREEN, RED));
}

#[test]
fn an_infinite_map_is_cut_to_its_blocks_and_far_chunks_cost_nothing() {
    let chunk = |x: i32, gid: u32| json!({"x": x, "y": -1, "width": 1, "height": 1, "data": [gid]});
    let infinite = |chunks: Value| {
        with(map(1, 1, json!([layer("a", "tilelayer", json!({"chunks": chunks}))])), json!({"infinite": true}))
    };
    let folder = Folder::new();
    let drawn = folder.draw(&infinite(json!([chunk(-1, 2), chunk(500, 0)])));
    assert_eq!((drawn.size, pixel(&drawn, 63, 63)), (ivec2(64, 64), GREEN));
    let far = folder.open(&infinite(json!([chunk(0, 1), chunk(1_000_000, 2)])));
    let whole = shown(&scene(&far, Overlays::ALL), View::centred_on(dvec2(2e6, 0.0), 100.0 / 4.2e6, ivec2(100, 10)));
    assert!([RED, GREEN].iter().all(|color| whole.pixels.contains(&u32::from_le_bytes(*color))), "both islands show");
}

#[test]
fn groups_pass_down_offset_opacity_tint_and_visibility() {
    let inner = with(tiles("a", 1, &[4]), json!({"offsetx": 1, "opacity": 0.5, "tintcolor": "#ff80ff"}));
    let group = |visible: bool| {
        map(
            1,
            1,
            json!([layer(
                "g",
                "group",
                json!({"offsetx": 1.5, "opacity": 0.8, "tintcolor": "#00ffff", "visible": visible, "layers": [inner]})
            )]),
        )
    };
    let drawn = Folder::new().draw(&group(true));
    assert_eq!((drawn.size, pixel(&drawn, 2, 3), pixel(&drawn, 6, 3)), (ivec2(7, 4), CLEAR, [0, 51, 102, 102]));
    assert!(Folder::new().draw(&group(false)).pixels.iter().all(|pixel| *pixel == 0));
}

#[test]
fn a_tint_needs_its_hash_mark() {
    let tinted = |tint: &str| {
        pixel(&Folder::new().draw(&map(1, 1, json!([with(tiles("a", 1, &[1]), json!({"tintcolor": tint}))]))), 0, 0)
    };
    assert_eq!([tinted("#800000"), tinted("#800"), tinted("800000")], [[128, 0, 0, 255], [136, 0, 0, 255], RED]);
}

#[test]
fn blend_modes_follow_the_w3c() {
    let folder = Folder::new();
    folder.write("tiles.png", png(8, 4, |x, _| if x < 4 { [51, 51, 51, 255] } else { [153, 153, 153, 255] }));
    let modes = [
        ("normal", 153),
        ("add", 204),
        ("multiply", 31),
        ("screen", 173),
        ("overlay", 61),
        ("darken", 51),
        ("lighten", 153),
    ];
    let more = [
        ("color-dodge", 128),
        ("color-burn", 0),
        ("hard-light", 92),
        ("soft-light", 64),
        ("difference", 102),
        ("exclusion", 143),
        ("novel", 153),
    ];
    for (mode, wanted) in modes.into_iter().chain(more) {
        let drawn =
            folder.draw(&map(1, 1, json!([tiles("a", 1, &[1]), with(tiles("b", 1, &[2]), json!({"mode": mode}))])));
        assert!(pixel(&drawn, 0, 0)[0].abs_diff(wanted) <= 1, "{mode}: {:?}", pixel(&drawn, 0, 0));
    }
}

#[test]
fn a_tileset_can_have_margin_spacing_offset_and_a_render_size() {
    let drawn = |more: Value, gid: u32| {
        Folder::new()
            .draw(&with(one_tile(gid), json!({"tilesets": [with(with(tileset(), more), json!({"firstgid": 1}))]})))
    };
    assert_eq!(
        corners(&drawn(json!({"tilewidth": 2, "tileheight": 2, "margin": 1, "spacing": 2}), 2)),
        [CLEAR, CLEAR, GREEN, CLEAR]
    );
    assert_eq!(corners(&drawn(json!({"tileoffset": {"x": 2, "y": -2}}), 4)), [CLEAR, BLUE, CLEAR, CLEAR]);
    assert_eq!(corners(&drawn(json!({"tilewidth": 8, "tilerendersize": "grid"}), 1)), [RED, GREEN, RED, GREEN]);
    let fitted = drawn(json!({"tilewidth": 8, "tilerendersize": "grid", "fillmode": "preserve-aspect-fit"}), 1);
    assert_eq!([0, 1, 2, 3].map(|y| pixel(&fitted, 0, y)), [CLEAR, RED, RED, CLEAR]);
    assert_eq!(
        corners(&drawn(
            json!({"image": null, "tiles": [{"id": 40, "image": "tiles.png", "x": 10, "y": 0, "width": 4, "height": 4}]}),
            41
        )),
        [BLUE, RED, BLUE, BLUE]
    );
}

#[test]
fn tile_objects_scale_rotate_align_and_sort() {
    let folder = Folder::new();
    let placed =
        |list: Value, order: &str| folder.draw(&map(2, 2, json!([with(objects(list), json!({"draworder": order}))])));
    assert_eq!(
        corners(&placed(json!([{"gid": 4, "x": 0, "y": 0, "width": 8, "height": 8, "rotation": 90}]), "")),
        [BLUE, RED, WHITE, GREEN]
    );
    let pair = json!([{"gid": 1, "x": 0, "y": 6}, {"gid": 2, "x": 0, "y": 5}]);
    assert_eq!([placed(pair.clone(), "topdown"), placed(pair, "index")].map(|drawn| pixel(&drawn, 1, 3)), [RED, GREEN]);
    folder.json("tiles.tsj", &with(tileset(), json!({"objectalignment": "topright"})));
    assert_eq!(corners(&placed(json!([{"gid": 3, "x": 8, "y": 0}]), "")), [CLEAR, BLUE, CLEAR, CLEAR]);
}

#[test]
fn image_layers_repeat_and_come_in_any_format() {
    let folder = Folder::new();
    let repeated = folder.draw(&map(
        10,
        2,
        json!([layer("sky", "imagelayer", json!({"image": "tiles.png", "offsetx": 4, "repeatx": true}))]),
    ));
    assert_eq!([(0, 3), (4, 0), (24, 0), (4, 5)].map(|(x, y)| pixel(&repeated, x, y)), [BLUE, RED, GREEN, CLEAR]);
    for name in ["a.bmp", "a.gif", "a.webp", "a.jpg"] {
        image::RgbImage::from_pixel(4, 4, image::Rgb([0, 0, 255])).save(folder.at(name)).unwrap();
        assert!(
            pixel(&folder.draw(&map(1, 1, json!([layer("a", "imagelayer", json!({"image": name}))]))), 1, 1)[2] > 250
        );
    }
    folder.json("inner.tmj", &one_tile(2));
    assert_eq!(
        pixel(&folder.draw(&map(1, 1, json!([layer("a", "imagelayer", json!({"image": "inner.tmj"}))]))), 1, 1),
        GREEN
    );
    let data = base64::engine::general_purpose::STANDARD.encode(sheet());
    let embedded = format!(
        r#"<tileset tilewidth="4" tileheight="4"><image format="png"><data encoding="base64">{data}</data></image></tileset>"#
    );
    folder.write("tiles.tsj", embedded);
    assert_eq!(pixel(&folder.draw(&one_tile(3)), 0, 0), BLUE);
}

#[test]
fn a_frame_still_shows_when_its_time_is_just_up_and_the_picture_knows_when_it_goes_stale() {
    let folder = Folder::new();
    folder.json(
        "tiles.tsj",
        &with(
            tileset(),
            json!({"tiles": [{"id": 0, "animation": [{"tileid": 1, "duration": 100}, {"tileid": 2, "duration": 50}]}]}),
        ),
    );
    let (snapshot, view) = (folder.open(&one_tile(1)), View { zoom: 1.0, corner: DVec2::ZERO, size: IVec2::splat(4) });
    let at = |time_ms: u64| Scene { time_ms, ..scene(&snapshot, Overlays::NONE) };
    assert_eq!(
        [0, 100, 101, 150, 151].map(|time| pixel(&shown(&at(time), view), 0, 0)),
        [GREEN, GREEN, BLUE, BLUE, GREEN]
    );
    let mut picture = Picture::default();
    assert_eq!([10, 100, 101].map(|time| picture.update(&at(time), view, true)), [true, false, true]);
}

#[test]
fn parallax_follows_the_eye_in_drawing_and_in_picking() {
    let folder = Folder::new();
    let snapshot = folder.open(&with(
        map(4, 1, json!([with(tiles("far", 4, &[2, 0, 0, 0]), json!({"parallaxx": 0.5}))])),
        json!({"parallaxoriginx": 4}),
    ));
    let scene = Scene { eye: Some(dvec2(12.0, 0.0)), ..scene(&snapshot, Overlays::NONE) };
    let drawn = shown(&scene, View { zoom: 1.0, corner: DVec2::ZERO, size: ivec2(16, 4) });
    assert_eq!([7, 8, 11, 12].map(|x| pixel(&drawn, x, 0)), [CLEAR, GREEN, GREEN, CLEAR]);
    assert_eq!(pick(&scene, dvec2(9.0, 1.0), 0.0), [(0, Picked::Cell { layer: 0, cell: IVec2::ZERO })]);
}

#[test]
fn picking_goes_by_what_shows_under_flips_and_rotation() {
    let folder = Folder::new();
    folder.write("tiles.png", png(16, 4, |x, _| if !(2..4).contains(&x) { RED } else { CLEAR }));
    let turned = json!([{"id": 1, "gid": Gid::HORIZONTAL | 1, "x": 0, "y": 0, "rotation": 90}]);
    let snapshot = folder.open(&map(1, 1, json!([tiles("a", 1, &[2]), objects(turned)])));
    let under = |y: f64| {
        pick(&scene(&snapshot, Overlays::NONE), dvec2(1.0, y), 0.0)
            .into_iter()
            .map(|(_, picked)| picked)
            .collect::<Vec<_>>()
    };
    let (object, cell) = (Picked::Object(0), Picked::Cell { layer: 0, cell: IVec2::ZERO });
    assert_eq!((under(3.0), under(1.0)), (vec![object, cell], vec![cell, object]));
}

#[test]
fn a_pan_gives_the_very_picture_that_a_fresh_drawing_does() {
    let snapshot = Snapshot::open(demo("meadow.tmj"));
    let scene = scene(&snapshot, Overlays::ALL);
    for zoom in [0.1, 0.3, 0.6, 1.0, 3.0] {
        let (mut view, mut picture) =
            (View::centred_on(dvec2(500.0, 280.0), zoom, ivec2(300, 200)), Picture::default());
        for step in [(0, 0), (13, 0), (0, -7), (-40, 22), (5, 150)] {
            view.corner += IVec2::from(step).as_dvec2();
            picture.update(&scene, view, true);
            let differing = picture.pixels.iter().zip(shown(&scene, view).pixels).filter(|(kept, fresh)| {
                kept.to_le_bytes().iter().zip(fresh.to_le_bytes()).any(|(a, b)| a.abs_diff(b) > 1)
            });
            assert_eq!(differing.count(), 0, "zoom {zoom}, step {step:?}");
        }
    }
}

#[test]
fn solid_cells_merge_into_one_outline_and_each_kind_has_its_colour() {
    let snapshot = Game::new("...... .##.=. ...... H./.^. P....N").open();
    let view = View { zoom: 1.0, corner: DVec2::ZERO, size: ivec2(96, 80) };
    let drawn = shown(&scene(&snapshot, Overlays::ALL.without(Overlays::of(&[Overlay::Grid]))), view);
    let has = |overlay: Overlay, x: std::ops::Range<i32>, y: i32| {
        x.into_iter().any(|x| pixel(&drawn, x, y) == overlay.color().0)
    };
    assert!(has(Overlay::Solid, 15..17, 24) && has(Overlay::Solid, 47..49, 24) && !has(Overlay::Solid, 18..46, 24));
    assert!(has(Overlay::OneWay, 64..80, 16) && !has(Overlay::OneWay, 64..80, 32));
    assert!(
        has(Overlay::Ladder, 14..17, 56)
            && has(Overlay::Hazard, 62..66, 56)
            && has(Overlay::Slope, 38..42, 56)
            && has(Overlay::Body, 2..4, 72)
    );
    assert_eq!(
        labels(&scene(&snapshot, Overlays::ALL), &view).iter().map(|label| &*label.text).collect::<Vec<_>>(),
        ["→ next"]
    );
}

#[test]
fn zoomed_cells_show_the_pixels_that_the_same_tiles_do_as_objects() {
    let folder = Folder::new();
    const WIDTH: usize = 90;
    // One unbroken row, and one with gaps and flipped tiles.
    let unbroken = [4, 1, 2].into_iter().cycle().take(WIDTH);
    let broken = [4, 0, 4, Gid::HORIZONTAL | 4, 2, 1, 0].into_iter().cycle().take(WIDTH);
    let gids: Vec<u32> = unbroken.chain(broken).collect();
    let as_object = |(index, gid): (usize, &u32)| json!({"id": index + 1, "gid": gid, "x": index % WIDTH * 4, "y": index / WIDTH * 4 + 4});
    let as_objects = objects(gids.iter().enumerate().map(as_object).collect());
    let [cells, objects] =
        [tiles("a", WIDTH, &gids), as_objects].map(|layer| folder.open(&map(WIDTH, 2, json!([layer]))));
    for zoom in [0.8, 1.3, 2.0, 5.5] {
        let view = View { zoom, corner: DVec2::new(-3.0, 1.0), size: IVec2::new(700, 50) };
        let [cells, objects] = [&cells, &objects].map(|snapshot| shown(&scene(snapshot, Overlays::NONE), view));
        assert!(cells == objects, "at {zoom}");
    }
}

#[test]
fn cells_too_small_to_draw_show_as_their_colours() {
    let snapshot = Folder::new().open(&map(3, 3, json!([tiles("a", 3, &[1, 2, 3, 0, 0, 0, 3, 0, 1])])));
    let view = View { zoom: 0.5, corner: DVec2::splat(-1.0), size: IVec2::splat(8) };
    let drawn = shown(&scene(&snapshot, Overlays::NONE), view);
    let row = |y: i32| [0, 1, 2, 3, 5, 6, 7].map(|x| pixel(&drawn, x, y));
    let clear = [0; 4];
    assert_eq!(row(1), [clear, RED, RED, GREEN, BLUE, BLUE, clear]);
    assert_eq!(row(2), row(1));
    assert_eq!(row(3), [clear; 7]);
    assert_eq!(row(6), [clear, BLUE, BLUE, clear, RED, RED, clear]);
}

#[test]
fn a_translucent_pixel_blends_alike_wherever_it_lies_in_a_row() {
    let folder = Folder::new();
    folder.write("below.png", png(7, 256, |_, y| [255 - y as u8, 90, 255, 200]));
    folder.write("above.png", png(7, 256, |_, y| [255, y as u8, 10, y as u8]));
    let layers = ["below.png", "above.png"].map(|image| layer(image, "imagelayer", json!({"image": image})));
    let drawn = folder.draw(&map(1, 1, json!(layers)));
    for y in 0..256 {
        assert_eq!([0, 1, 2, 3].map(|x| pixel(&drawn, x, y)), [pixel(&drawn, 6, y); 4], "in row {y}");
    }
    assert_eq!(pixel(&drawn, 0, 255), [255, 255, 10, 255]);
}

#[test]
fn an_object_too_small_to_draw_shows_as_its_colour() {
    let snapshot = Folder::new().open(&map(9, 9, json!([objects(json!([{"id": 1, "gid": 2, "x": 8, "y": 12}]))])));
    let drawn =
        shown(&scene(&snapshot, Overlays::NONE), View { zoom: 0.25, corner: DVec2::ZERO, size: IVec2::splat(9) });
    assert_eq!(pixel(&drawn, 2, 2), GREEN);
    assert_eq!(drawn.pixels.iter().filter(|pixel| **pixel != 0).count(), 1);
}

#[test]
fn the_picture_rests_between_frames_but_never_for_a_whole_frame_of_an_animation() {
    for (ms, drawn_at_ms, due_at_ms) in [(100, 1, 101), (100, 90, 160), (30, 1, 31), (30, 20, 50)] {
        let folder = Folder::new();
        let frames = [0, 1].map(|tile| json!({"tileid": tile, "duration": ms}));
        folder.json("tiles.tsj", &with(tileset(), json!({"tiles": [{"id": 0, "animation": frames}]})));
        let snapshot = folder.open(&one_tile(1));
        let scene = Scene { time_ms: drawn_at_ms, ..scene(&snapshot, Overlays::NONE) };
        let mut picture = Picture::default();
        picture.update(&scene, View { zoom: 1.0, corner: DVec2::ZERO, size: IVec2::splat(4) }, false);
        assert_eq!(picture.due_at_ms(&scene), Some(due_at_ms));
    }
}

#[test]
fn a_large_export_keeps_every_pixel_whether_it_repeats_or_is_noise() {
    let noise =
        |x: u32, y: u32| (xxhash_rust::xxh3::xxh3_64(&(x << 16 | y).to_le_bytes()) as u32 | 0xff00_0000).to_le_bytes();
    for side in [8, 512] {
        let folder = Folder::new();
        folder.write("sky.png", png(side, side, noise));
        let sky = layer("sky", "imagelayer", json!({"image": "sky.png", "repeaty": true, "repeatx": true}));
        folder.json("map.tmj", &map(128, 2100, json!([sky])));
        assert_eq!(folder.run(&["render", "map.tmj", "out.png"]).status, 0);
        assert!(folder.image("out.png").enumerate_pixels().all(|(x, y, seen)| seen.0 == noise(x % side, y % side)));
        let mut strict = png::DecodeOptions::default();
        strict.set_ignore_adler32(false);
        let file = std::io::Cursor::new(std::fs::read(folder.at("out.png")).unwrap());
        let mut reader = png::Decoder::new_with_options(file, strict).read_info().unwrap();
        reader.next_frame(&mut vec![0; reader.output_buffer_size().unwrap()]).unwrap();
        assert_eq!(std::fs::metadata(folder.at("out.png")).unwrap().len() < 500_000, side == 8);
    }
}

#[test]
fn rows_that_repeat_cost_next_to_nothing_however_wide_they_are() {
    let folder = Folder::new();
    let stripes = |x: u32, _| (xxhash_rust::xxh3::xxh3_64(&x.to_le_bytes()) as u32 | 0xff00_0000).to_le_bytes();
    folder.write("sky.png", png(10_000, 1, stripes));
    let sky = layer("sky", "imagelayer", json!({"image": "sky.png", "repeaty": true}));
    folder.json("map.tmj", &map(2500, 25, json!([sky])));
    assert_eq!(folder.run(&["render", "map.tmj", "out.png"]).status, 0);
    assert!(folder.image("out.png").enumerate_pixels().all(|(x, y, seen)| seen.0 == stripes(x, y)));
    let bytes_of_a_row = 40_000;
    assert!(std::fs::metadata(folder.at("out.png")).unwrap().len() < 2 * bytes_of_a_row);
}

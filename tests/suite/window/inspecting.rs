use eframe::egui::{Key, PointerButton, vec2};
use image::AnimationDecoder;
use serde_json::json;
use tilescope::app::Subject;
use tilescope::map::Gid;

use std::assert_matches;

use super::Window;
use crate::support::*;

fn level() -> Game {
    Game::new("........ .g..g... P..a#..o ########")
}

fn selected_cell(window: &Window) -> (i32, i32) {
    let Subject::Cell { cell, .. } = window.state().subject() else { panic!("{:?}", window.state().subject()) };
    cell.into()
}

#[test]
fn hovering_explains_and_clicking_again_goes_to_what_lies_beneath() {
    let mut game = level();
    *game.cell(0, 2) = json!(11);
    let mut window = Window::open(game.save());
    assert!(window.hover(window.point(56.0, 44.0)).frames(40).says("slope, rising from the floor to half height"));
    assert_eq!(window.click_map(8.0, 40.0).state().subject(), Subject::Object(3));
    assert_eq!(selected_cell(window.frames(40).click_map(8.0, 40.0)), (0, 2));
    assert_eq!(window.frames(40).click_map(8.0, 40.0).state().subject(), Subject::Object(3));
}

#[test]
fn an_object_shows_merged_values_that_copy_unfold_link_and_follow_a_save() {
    let mut game = level();
    game.object("opossum")["properties"] = json!([property("health", json!(77)), property("cry", json!("grr")), {"name": "guards", "type": "object", "value": 2}]);
    let mut window = Window::open(game.save());
    window.click_map(120.0, 40.0);
    assert!(window.says("overrides") && window.says("patrol"));
    assert_eq!(window.click("grr").copied, "grr");
    assert!(!window.says("frames") && window.click("animation").says("frames"));
    set(game.object("opossum"), "health", json!(88));
    assert!(window.save(&game).says("88"));
    assert_eq!(window.click("object 2").state().subject(), Subject::Object(2));
}

#[test]
fn escape_closes_a_menu_before_it_drops_the_selection() {
    let game = level();
    let mut window = Window::open(game.save());
    assert!(window.click_map(120.0, 40.0).click("File menu").says("Open recent"));
    assert!(!window.press(Key::Escape).says("Open recent"));
    assert_eq!(window.state().subject(), Subject::Object(4));
    assert_eq!(window.press(Key::Escape).state().subject(), Subject::Map);
}

#[test]
fn layers_and_tilesets_have_pages() {
    let game = level();
    let mut window = Window::open(game.save());
    assert!(window.click("Inspector tab").click("terrain").says("tile count"));
    assert!(window.click("main").says("collides"));
}

#[test]
fn a_tile_in_the_browser_is_inspected_counted_highlighted_and_stepped_through() {
    let game = level();
    let mut window = Window::open(game.save());
    let plain = window.color_at(22.0, 55.0);
    let corner = window.click("Tilesets tab").rect_of("Tiles").min;
    window.click_at(corner + vec2(16.0, 16.0), PointerButton::Primary);
    assert!(
        window.state().subject() == Subject::Tile(Gid(1))
            && window.says("gid 1: 9 uses")
            && window.color_at(22.0, 55.0) != plain
    );
    assert_eq!(
        [
            selected_cell(window.click("Next use")),
            selected_cell(window.click("Next use")),
            selected_cell(window.click("Previous use"))
        ],
        [(4, 2), (0, 3), (4, 2)]
    );
}

#[test]
fn search_finds_by_name_id_gid_cell_and_property() {
    let game = level();
    let mut window = Window::open(game.save());
    for (typed, count) in [
        ("GEM", "2 matches"),
        ("#4", "1 match"),
        ("gid 102", "3 matches"),
        ("tag=enemy", "4 matches"),
        ("slope", "6 matches"),
        ("nothing", "0 matches"),
        ("3, 2", "1 match"),
    ] {
        assert!(
            window.control(Key::F).click("Clear the search").control(Key::F).type_text(typed).says(count),
            "{typed}"
        );
    }
    assert_eq!(selected_cell(window.press(Key::Enter)), (3, 2));
    assert!(
        window.state().play.current().is_none()
            && window.state().settings.overlays == tilescope::app::Settings::default().overlays,
        "typing runs no command"
    );
}

#[test]
fn the_map_is_coloured_by_a_property() {
    let game = level();
    let mut window = Window::open(game.save());
    window.click("Search tab").click("Colour by").click("tag");
    let colours = &window.state().view.highlight.as_ref().unwrap().colors.objects;
    assert!(colours.len() == 4 && colours[&0] == colours[&1] && colours[&0] != colours[&3] && window.says("enemy"));
}

#[test]
fn stepping_a_clip_moves_the_sprite_on_the_map_and_a_save_keeps_the_frame() {
    let game = level();
    let mut window = Window::open(game.save());
    window.click_map(8.0, 40.0).press(Key::Period).click("Frame 1");
    assert_eq!((window.frames(20).color_at(8.0, 40.0), window.says("frame 1 of 2")), (RED, true));
    assert_eq!((window.press(Key::Comma).frames(20).color_at(8.0, 40.0), window.says("frame 2 of 2")), (BLUE, true));
    game.folder.save("actor.png", png(32, 16, |x, _| if x < 16 { RED } else { GREEN }));
    assert_eq!(
        (window.until(|state| state.document.revision > 1).color_at(8.0, 40.0), window.says("frame 2 of 2")),
        (GREEN, true)
    );
    assert!(window.press(Key::Enter).state().view.pin.is_none());
}

#[test]
fn another_order_is_tried_marked_when_outside_and_copied_as_json() {
    let game = level();
    let mut window = Window::open(game.save());
    window
        .click_map(8.0, 40.0)
        .click("Animation tab")
        .click("Clip walk")
        .click("Frame order")
        .control(Key::A)
        .type_text("1, 0, 5");
    assert!(window.says("Frame 3, outside the image"));
    let copied: serde_json::Value = serde_json::from_str(&window.click("Copy JSON").copied).unwrap();
    assert_eq!(
        (&copied["walk"], &copied["idle"]["frames"]),
        (&json!({"duration": 100, "row": 0, "frames": [1, 0, 5]}), &json!([0, 1]))
    );
}

#[test]
fn tileds_own_animation_is_stepped_too_and_a_clip_exports_as_a_gif() {
    let folder = Folder::new();
    folder.json(
        "tiles.tsj",
        &with(
            tileset(),
            json!({"tiles": [{"id": 0, "animation": [{"tileid": 1, "duration": 100}, {"tileid": 2, "duration": 50}]}]}),
        ),
    );
    let mut window = Window::open(folder.json("map.tmj", &one_tile(1)));
    assert_eq!(window.click_map(2.0, 2.0).click("Animation tab").click("Frame 2").frames(20).color_at(2.0, 2.0), BLUE);
    let state = window.state();
    let frame = |gid: u32, ms: u32| {
        state.document.parts()[0]
            .level
            .map
            .tile(Gid(gid))
            .unwrap()
            .sprite()
            .map(|sprite| (sprite.image.piece(sprite.rect, 0), ms))
            .unwrap()
    };
    let frames = vec![frame(2, 100), frame(3, 50)];
    let clip = tilescope::app::ClipFrames { name: "../Player: walk".to_owned(), frames, size: glam::IVec2::splat(8) };
    assert_eq!(clip.file_stem(), "player-walk");
    state.export_clip_gif(Some(folder.at("clip.gif")), clip);
    window.wait_for_file(&folder.at("clip.gif"));
    let gif = image::codecs::gif::GifDecoder::new(std::io::Cursor::new(std::fs::read(folder.at("clip.gif")).unwrap()))
        .unwrap();
    let frames: Vec<_> = gif
        .into_frames()
        .map(Result::unwrap)
        .map(|frame| (frame.buffer()[(7, 7)].0, frame.delay().numer_denom_ms().0))
        .collect();
    assert_eq!(frames, [(GREEN, 100), (BLUE, 50)]);
}

#[test]
fn a_missing_or_unplayable_sound_gives_a_note_and_nothing_worse() {
    let mut game = level();
    set(game.actor("player"), "sound", json!(r#"{"jump": "gone.wav", "hurt": "actor.png"}"#));
    let mut window = Window::open(game.save());
    assert!(window.click_map(8.0, 40.0).click("Play jump").says("gone.wav does not exist."));
    window.click("Play hurt").until(|state| {
        state.notice.as_ref().is_some_and(|notice| {
            notice.text.contains("no audio device") || notice.text.contains("could not be played")
        })
    });
    assert!(window.control(Key::M).click("Play hurt").says("Sound is muted."));
}

#[test]
fn a_problem_appears_at_the_save_and_a_click_goes_to_it() {
    let mut game = level();
    let mut window = Window::open(game.save());
    game.object("opossum")["x"] = json!(900);
    let in_view = |window: &Window| window.rect_of("Map").contains(window.point(908.0, 40.0));
    assert!(!in_view(window.save(&game)));
    window.click("1 warning").click("the object “opossum” lies wholly outside the map");
    assert_eq!(window.state().subject(), Subject::Object(4));
    assert!(in_view(&window));
}

#[test]
fn a_tileset_opened_alone_shows_its_own_facts_and_its_terrain_sets() {
    let folder = Folder::new();
    let shore = json!({
        "name": "Shore", "type": "corner", "tile": -1,
        "colors": [{"name": "Sand", "color": "#ffff00"}, {"name": "Sea", "color": "#0000ff"}],
        "wangtiles": [{"tileid": 0, "wangid": [0, 1, 0, 2, 0, 2, 0, 1]}, {"tileid": 1, "wangid": [0, 2, 0, 2, 0, 2, 0, 2]}],
    });
    let mut window = Window::open(folder.json("tiles.tsj", &with(tileset(), json!({"wangsets": [shore]}))));
    for words in ["tile count", "Terrain set Shore", "corner set · 2 tiles", "Sand"] {
        assert!(window.says(words), "{words}");
    }
    assert!(!window.says("orientation"));
    assert!(window.click_map(2.0, 2.0).says("top right, top left"));
    assert!(window.says("bottom right, bottom left"));
    assert!(window.click_map(6.0, 2.0).says("all over"));
}

#[test]
fn a_backdrop_has_no_tooltip_but_a_click_selects_it() {
    let mut game = level();
    game.map["layers"].as_array_mut().unwrap().push(layer("sky", "imagelayer", json!({"id": 9, "image": "actor.png"})));
    let mut window = Window::open(game.save());
    window.press(Key::Tab);
    assert!(!window.hover(window.point(8.0, 8.0)).frames(40).says("sky"));
    assert_matches!(window.click_map(8.0, 8.0).state().subject(), Subject::Layer(_));
}

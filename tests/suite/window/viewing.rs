use std::collections::HashSet;

use eframe::egui::os::OperatingSystem;
use eframe::egui::{Event, Key, KeyboardShortcut, Modifiers, MouseWheelUnit, PointerButton, vec2};
use serde_json::json;
use tilescope::app::{Command, Launch, SettingsFile, Subject};
use tilescope::draw::Overlay;

use super::Window;
use crate::support::*;

fn two_layers(top: u32) -> serde_json::Value {
    map(
        2,
        1,
        json!([with(tiles("地面", 2, &[1, 1]), json!({"id": 1})), with(tiles("top", 2, &[0, top]), json!({"id": 2}))]),
    )
}

#[test]
fn no_two_commands_share_a_name() {
    let mut labels = HashSet::new();
    for command in Command::all() {
        assert!(labels.insert(command.about().label), "{command:?}");
    }
}

#[test]
fn no_two_commands_share_a_key_and_none_takes_a_game_key() {
    let game_keys = [Key::W, Key::A, Key::S, Key::D, Key::J, Key::Space];
    for system in [OperatingSystem::Windows, OperatingSystem::Mac] {
        let mut taken: HashSet<_> = game_keys.map(|key| KeyboardShortcut::new(Modifiers::NONE, key)).into();
        for shortcut in Command::all().filter_map(|command| command.shortcut(system)) {
            assert!(taken.insert(shortcut), "{shortcut:?}");
        }
    }
}

#[test]
fn on_macos_the_keys_are_written_with_cmd_and_minimise_keeps_its_own() {
    let context = eframe::egui::Context::default();
    context.set_os(OperatingSystem::Mac);
    assert_eq!(Command::Open.keys(&context), "Cmd+O");
    assert_eq!(Command::Mute.keys(&context), "Cmd+Shift+M");
    context.set_os(OperatingSystem::Windows);
    assert_eq!(Command::Mute.keys(&context), "Ctrl+M");
}

#[test]
fn every_overlay_has_a_key() {
    for overlay in Overlay::ALL {
        let command = Command::all().find(|command| command.overlay() == Some(overlay)).unwrap();
        assert!(command.shortcut(OperatingSystem::Nix).is_some(), "{command:?}");
    }
}

#[test]
fn at_100_percent_the_window_has_the_pixels_of_an_export() {
    let folder = Folder::new();
    let gids: Vec<_> = (0..120).map(|index| (index % 4 + 1) | (index % 8) << 29).collect();
    let turned = objects(json!([{"id": 1, "gid": 4, "x": 11.5, "y": 20, "width": 13, "height": 9, "rotation": 30}]));
    let blended = with(
        tiles("b", 12, &gids.iter().rev().copied().collect::<Vec<_>>()),
        json!({"mode": "screen", "opacity": 0.4}),
    );
    let mut window =
        Window::open(folder.json("map.tmj", &map(12, 10, json!([tiles("a", 12, &gids), blended, turned]))));
    window.control(Key::Num0);
    window.harness.state().state.export_image(Some(folder.at("window.png")));
    window.wait_for_file(&folder.at("window.png"));
    folder.run(&["render", "map.tmj", "out.png"]);
    assert_eq!(folder.image("window.png"), folder.image("out.png"));
    for (x, y, pixel) in folder.image("out.png").enumerate_pixels() {
        assert_eq!(window.color_at(x.into(), y.into()), pixel.0, "at {x}, {y}");
    }
}

#[test]
fn a_save_shows_and_the_view_the_selection_and_hidden_layers_survive_it() {
    let folder = Folder::new();
    let mut window = Window::open(folder.json("map.tmj", &two_layers(2)));
    window.control(Key::Equals).click_map(6.0, 2.0).click("Hide 地面");
    let (camera, subject) = (window.state().view.camera, window.state().subject());
    assert!(matches!(subject, Subject::Cell { .. }) && window.color_at(1.0, 1.0) != RED);
    folder.save("map.tmj", two_layers(3).to_string());
    window.until(|state| state.document.revision > 1);
    assert_eq!(
        (window.color_at(6.0, 2.0), window.state().view.camera, window.state().subject()),
        (BLUE, camera, subject)
    );
    assert!(
        window.color_at(1.0, 1.0) != RED && window.says("gid 3 on top") && window.state().document.changes.len() == 1
    );
    assert_eq!(window.click("Solo 地面").color_at(6.0, 2.0), RED);
}

#[test]
fn a_broken_save_shows_a_banner_over_the_undimmed_map() {
    let folder = Folder::new();
    let mut window = Window::open(folder.json("map.tmj", &two_layers(2)));
    folder.save("map.tmj", "{\n oops");
    window.until(|state| state.document.revision > 1);
    assert!(window.says("map.tmj:2:2") && window.says("last good version") && window.color_at(6.0, 2.0) == GREEN);
    folder.save("map.tmj", two_layers(3).to_string());
    assert!(!window.until(|state| state.document.revision > 2 && state.analysis.checked).says("last good version"));
}

#[test]
fn panning_and_zooming_are_tileds() {
    let mut window = Window::open(demo("meadow.tmj"));
    let start = window.control(Key::Num0).point(576.0, 208.0);
    assert_eq!((window.state().view.camera.zoom, start.distance(window.rect_of("Map").center()) < 1.0), (1.0, true));
    assert_eq!(
        window.drag(start, start + vec2(40.0, -20.0), PointerButton::Middle).point(576.0, 208.0),
        start + vec2(40.0, -20.0)
    );
    let pivot = window.point(500.0, 150.0);
    let wheel = Event::MouseWheel {
        unit: MouseWheelUnit::Line,
        delta: vec2(0.0, 1.0),
        phase: eframe::egui::TouchPhase::Move,
        source: eframe::egui::MouseWheelSource::Wheel,
        modifiers: Modifiers::COMMAND,
    };
    window.hover(pivot).send(wheel).frames(30);
    assert_eq!(window.state().view.camera.zoom, 2.0);
    assert!(window.point(500.0, 150.0).distance(pivot) <= 1.0);
    let canvas = window.control(Key::Slash).rect_of("Map");
    assert!(canvas.contains(window.point(0.0, 0.0)) && canvas.contains(window.point(1152.0, 416.0)));
    assert!(window.press(Key::Tab).rect_of("Map").width() > canvas.width() + 200.0);
}

#[test]
fn overlays_switch_by_key_toolbar_and_palette() {
    let game = Game::new("P.. ###");
    let mut window = Window::open(game.save());
    let outlined = |window: &Window| window.color_at(24.0, 16.0) == Overlay::Solid.color().0;
    assert!(outlined(&window) && !window.state().settings.overlays.has(Overlay::Grid));
    assert!(
        !outlined(window.press(Key::Num1)) && outlined(window.press(Key::Num1)) && !outlined(window.click("Collision"))
    );
    window.control(Key::P).type_text("grid").press(Key::Enter);
    assert!(window.state().settings.overlays.has(Overlay::Grid) && window.state().dialog.is_none());
    assert!(window.press(Key::F1).says("Space or J") && window.press(Key::Escape).state().dialog.is_none());
}

#[test]
fn the_camera_frame_is_dragged_and_parallax_is_the_games() {
    let mut game = Game::new(&format!("P{} {}", ".".repeat(59), "#".repeat(60)));
    game.map["layers"].as_array_mut().unwrap().push(layer(
        "far",
        "imagelayer",
        json!({"image": "actor.png", "parallaxx": 0.25}),
    ));
    let mut window = Window::open(game.save());
    window.control(Key::Num0).press(Key::C);
    window.drag(window.point(400.0, 8.0), window.point(440.0, 8.0), PointerButton::Primary);
    assert_eq!(window.state().view.frame.unwrap().x, 200.0);
    assert_eq!([151.0, 167.0].map(|x| window.color_at(x, 4.0)), [RED, BLUE]);
}

#[test]
fn a_map_in_the_list_opens_and_each_maps_view_is_remembered_across_runs() {
    let folder = Folder::new();
    folder.json("a.tmj", &two_layers(2));
    folder.json("deep/b.tmj", &with(two_layers(3), json!({"tilesets": [{"firstgid": 1, "source": "../tiles.tsj"}]})));
    let mut window = Window::open(&folder.path);
    window.click("a.tmj").until(|state| state.document.is_current()).control(Key::Minus);
    let camera = window.state().view.camera;
    assert_eq!(
        window
            .click(&format!("deep{}b.tmj", std::path::MAIN_SEPARATOR))
            .until(|state| state.document.is_current())
            .color_at(6.0, 2.0),
        BLUE
    );
    window.harness.state_mut().state.save_settings();
    assert_eq!(SettingsFile::open(&window.data.path).1.maps.len(), 2);
    let again =
        Window::launch(Launch { path: Some(folder.at("a.tmj")), ..Launch::default() }, window.data, [1280.0, 800.0]);
    assert!(again.state().view.camera == camera && again.says("a.tmj"));
}

#[test]
fn a_still_map_asks_for_no_more_frames_and_paused_animations_are_still() {
    let waits = |window: &mut Window| {
        window.frames(5).harness.output().viewport_output.values().all(|viewport| viewport.repaint_delay.as_secs() > 60)
    };
    let mut window = Window::open(demo("meadow.tmj"));

    assert!(!waits(&mut window) && waits(window.press(Key::Z)));
}

#[test]
fn what_tiled_sends_opens_selects_and_plays() {
    let (game, other) = (Game::new("P....g.. ########"), Folder::new());
    let mut window = Window::open(other.json("map.tmj", &one_tile(1)));
    let listening = window.data.at("tiled/listening");
    window.until(|_| listening.exists());
    let state =
        json!({"map": game.save(), "object": 2, "play": {"x": 50, "y": 16, "clicked": 1}, "summoned": 1, "edited": 1});
    window.data.save("tiled/state.json", state.to_string());
    window.until(|state| state.play.current().is_some());
    assert_eq!(
        (window.state().play.current().unwrap().run.start.from, window.state().subject()),
        (Some([50.0, 16.0]), Subject::Object(2))
    );
}

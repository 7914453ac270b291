//! The docks, the status bar and the first start.

use eframe::egui::{Key, PointerButton, Rect, pos2, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use serde_json::json;
use tilescope::app::{Launch, Tab};

use super::Window;
use crate::support::*;

const WIDE: [f32; 2] = [1280.0, 800.0];
const NARROW: [f32; 2] = [640.0, 720.0];

/// Each panel, its group in a narrow window, and words that it shows on a small level.
const PANELS: [(&str, &str, &str); 9] = [
    ("Layers", "Browse", "Solo main"),
    ("Maps", "Browse", "map.tmj"),
    ("Search", "Browse", "Colour by"),
    ("Inspector", "Inspect", "orthogonal"),
    ("Tilesets", "Inspect", "Dim unused"),
    ("Animation", "Inspect", "Select an object"),
    ("Problems", "Check", "No problems"),
    ("Timeline", "Playtest", "rewound"),
    ("Tuning", "Playtest", "Copy as TOML"),
];

fn first_start(size: [f32; 2]) -> Window {
    Window::launch(Launch::default(), Folder::empty(), size)
}

fn level() -> Game {
    Game::new("........ .g..g... P..a#..W ########")
}

#[test]
fn at_a_first_start_the_demo_has_over_half_of_the_window() {
    for [width, height] in [WIDE, NARROW, [1200.0, 720.0], [900.0, 600.0]] {
        let window = first_start([width, height]);
        assert!(window.rect_of("Map").area() > width * height / 2.0, "at {width} by {height}");
    }
}

#[test]
fn a_first_start_says_that_this_is_a_demo_until_that_is_dismissed() {
    let mut window = first_start(WIDE);
    for words in ["This is a demo", "Open your map", "Edit the demo in Tiled", "Install the extension"] {
        assert!(window.says(words), "{words}");
    }
    window.click("Do not show this again").harness.state_mut().state.save_settings();
    assert!(!Window::launch(Launch::default(), window.data, WIDE).says("This is a demo"));
    assert!(!Window::open(level().save()).says("This is a demo"));
}

#[test]
fn every_panel_opens_by_its_name_in_a_wide_window() {
    let game = level();
    let mut window = Window::open(game.save());
    for (panel, _, words) in PANELS {
        assert!(window.click(&format!("{panel} tab")).says(words), "{panel}");
    }
}

#[test]
fn a_narrow_window_has_four_named_tabs_that_never_shift() {
    let groups = |window: &Window| -> [Rect; 4] {
        ["Browse", "Inspect", "Check", "Playtest"].map(|group| window.rect_of(&format!("{group} tab")))
    };
    let game = level();
    let mut window = Window::launch(Launch { path: Some(game.save()), ..Launch::default() }, Folder::empty(), NARROW);
    let places = groups(window.click("Browse tab"));
    for (panel, group, words) in PANELS {
        assert!(window.click(&format!("{group} tab")).click(&format!("{panel} tab")).says(words), "{panel}");
        assert_eq!(groups(&window), places, "{panel}");
    }
}

#[test]
fn the_inspector_opens_at_the_first_click_and_the_map_stays_under_the_pointer() {
    let game = level();
    let mut window = Window::open(game.save());
    assert!(!window.state().is_on_show(Tab::Inspector));
    let before = window.point(24.0, 24.0);
    assert!(window.click_map(24.0, 24.0).state().is_on_show(Tab::Inspector));
    assert_eq!(window.point(24.0, 24.0), before);
}

#[test]
fn a_dock_that_opens_does_not_cover_what_was_clicked() {
    let game = level();
    let mut window = Window::open(game.save());
    window.click_map(120.0, 56.0);
    assert!(window.rect_of("Map").contains(window.point(120.0, 56.0)));
}

#[test]
fn play_clears_the_stage_of_all_but_its_own_panels_and_stop_brings_them_back() {
    let game = level();
    let mut window = Window::open(game.save());
    window.click("Tilesets tab").click("Tuning tab").press(Key::F5);
    assert!(!window.state().is_on_show(Tab::Layers));
    assert!(!window.state().is_on_show(Tab::Tilesets));
    assert!(window.state().is_on_show(Tab::Tuning));
    window.click("Stop");
    assert!(window.state().is_on_show(Tab::Layers));
    assert!(window.state().is_on_show(Tab::Tilesets));
}

#[test]
fn the_status_bar_has_the_verdict_and_the_counts_even_with_the_panels_hidden() {
    let mut game = level();
    let mut window = Window::launch(Launch { path: Some(game.save()), ..Launch::default() }, Folder::empty(), NARROW);
    window.press(Key::Tab);
    for words in ["Can be finished", "0 errors", "0 warnings"] {
        assert!(window.says(words), "{words}");
    }
    *game.cell(1, 0) = json!(9999);
    assert!(window.save(&game).click("1 error").state().is_on_show(Tab::Problems));
}

#[test]
fn settings_of_the_first_release_open_with_their_docks() {
    let game = level();
    let data = Folder::empty();
    let settings = json!({
        "overlays": ["Grid"], "light": true, "always_on_top": false, "muted": true, "panels_hidden": false,
        "tabs": ["Objects", "Legend", "Tilesets"], "narrow_tab": "Objects", "bottom_open": true, "maps": [],
    });
    data.json("settings.json", &settings);
    let window = Window::launch(Launch { path: Some(game.save()), ..Launch::default() }, data, WIDE);
    assert!(window.state().notice.is_none());
    assert!(window.state().settings.light);
    assert!(window.state().is_on_show(Tab::Layers));
    assert!(window.state().is_on_show(Tab::Tilesets));
}

#[test]
fn every_button_has_a_name_in_words_and_no_text_has_a_backtick() {
    let mut game = Game::new("........ .g..g... P..a#..o ########");
    game.object("opossum")["x"] = json!(900);
    let mut window = Window::open(game.save());
    for [x, y] in [[8.0, 40.0], [8.0, 56.0]] {
        window.control(Key::Slash).click_map(x, y);
        for (panel, ..) in PANELS {
            window.click(&format!("{panel} tab"));
            for node in window.harness.query_all_by(|_| true) {
                let node = node.accesskit_node();
                let text = node.label().or(node.value()).unwrap_or_default();
                assert!(!text.contains('`'), "{panel}: {text}");
                if node.role() == eframe::egui::accesskit::Role::Button {
                    assert!(text.contains(char::is_alphanumeric), "{panel}: a button is named {text:?}");
                }
            }
        }
    }
}

#[test]
fn help_has_the_manual_and_the_version() {
    let game = level();
    let mut window = Window::open(game.save());
    assert!(window.click("Help menu").click("About Tilescope").says(env!("CARGO_PKG_VERSION")));
    assert!(window.click("Manual").says("Moving about"));
    assert!(!window.says("`"));
}

#[test]
fn the_status_bar_says_that_rules_are_guessed_until_they_are_stated() {
    let folder = Folder::new();
    let mut window = Window::open(folder.json("map.tmj", &one_tile(1)));
    window.click("Preset, guessed").click("generic").until(|state| state.document.is_current());
    assert!(!window.says("guessed"));
}

#[test]
fn a_dock_is_dragged_wider_and_play_still_runs_in_what_is_left() {
    let mut window = first_start([920.0, 720.0]);
    let edge = window.click("Tuning tab").rect_of("Map").left_center() - vec2(2.0, 0.0);
    window.drag(edge, pos2(320.0, edge.y), PointerButton::Primary);
    assert_eq!(window.rect_of("Map").left(), 320.0);
    window.press(Key::F5).click("Layers tab");
    assert!(window.rect_of("Map").width() < 320.0);
    assert!(window.frames(10).state().play.is_running());
}

#[test]
fn a_dock_that_is_opened_by_its_tab_leaves_the_map_centred_in_the_rest() {
    let game = level();
    let mut window = Window::open(game.save());
    let centre = window.control(Key::Minus).state().view.camera.centre;
    assert_eq!(window.click("Tilesets tab").state().view.camera.centre, centre);
}

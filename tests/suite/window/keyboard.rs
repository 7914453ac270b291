//! The window with no pointer.

use std::assert_matches;

use eframe::egui::Key;
use tilescope::app::{Subject, Tab};
use tilescope::draw::Overlay;
use tilescope::map::Gid;

use super::Window;
use crate::support::*;

fn level() -> Game {
    Game::new("........ .g..g... P..a#..W ########")
}

impl Window {
    fn find(&mut self, name: &str) -> &mut Self {
        self.control(Key::P).type_text(name).press(Key::Enter)
    }
}

#[test]
fn the_arrows_pan_the_map() {
    let game = level();
    let mut window = Window::open(game.save());
    let before = window.point(0.0, 0.0);
    let moved = window.press(Key::ArrowRight).press(Key::ArrowUp).point(0.0, 0.0) - before;
    assert_eq!(moved, eframe::egui::vec2(-40.0, 40.0));
}

#[test]
fn f10_opens_the_menus_and_the_arrows_and_enter_work_them() {
    let game = level();
    let mut window = Window::open(game.save());
    assert!(window.press(Key::F10).says("Open recent"));
    assert!(window.press(Key::ArrowRight).press(Key::ArrowRight).says("One-way platforms"));
    window.press(Key::ArrowDown).press(Key::Enter);
    assert!(!window.state().settings.overlays.has(Overlay::Solid));
    assert!(!window.says("One-way platforms"));
}

#[test]
fn the_palette_enters_a_panel_whose_list_the_keys_then_work() {
    let game = level();
    let mut window = Window::open(game.save());
    window.find("layers").press(Key::ArrowDown);
    assert_matches!(window.state().subject(), Subject::Layer(_));
    assert_eq!(window.press(Key::ArrowRight).press(Key::ArrowDown).state().subject(), Subject::Object(1));
    assert_eq!(window.press(Key::ArrowDown).state().subject(), Subject::Object(2));
    assert!(window.press(Key::End).press(Key::Space).says("Show main"));
}

#[test]
fn tab_goes_to_the_next_control_inside_a_panel_and_hides_the_panels_from_the_map() {
    let game = level();
    let mut window = Window::open(game.save());
    assert!(window.find("tilesets").press(Key::Tab).state().is_on_show(Tab::Tilesets));
    assert!(!window.press(Key::Escape).press(Key::Tab).state().is_on_show(Tab::Tilesets));
}

#[test]
fn the_palette_finds_maps_and_says_when_nothing_matches() {
    let game = level();
    game.folder.json("volcano.tmj", &game.map);
    let mut window = Window::open(game.save());
    window.find("volc").until(|state| state.document.is_current());
    assert!(window.state().part().unwrap().level.map.path().ends_with("volcano.tmj"));
    assert!(window.find("xyzzy").says("No command, panel or map matches “xyzzy”"));
}

#[test]
fn in_play_space_jumps_and_presses_no_button() {
    let game = level();
    let mut window = Window::open(game.save());
    window.find("timeline").press(Key::F5).frames(20).press(Key::Space);
    assert_eq!(window.state().play.run().unwrap().marks.len(), 1);
    assert!(window.state().play.is_running());
}

#[test]
fn the_arrows_go_through_the_tiles_of_a_tileset() {
    let game = level();
    let mut window = Window::open(game.save());
    window.find("tilesets").press(Key::Tab).press(Key::Tab).press(Key::Tab).press(Key::Tab);
    assert_eq!(window.press(Key::ArrowRight).state().subject(), Subject::Tile(Gid(1)));
    assert_eq!(window.press(Key::ArrowRight).state().subject(), Subject::Tile(Gid(2)));
}

#[test]
fn a_panel_scrolls_to_the_control_that_tab_goes_to() {
    let game = level();
    let mut window = Window::open(game.save());
    window.harness.set_size([640.0, 420.0].into());
    window.frames(2).find("tuning");
    for _ in 0..20 {
        window.press(Key::Tab);
    }
    let context = &window.harness.ctx;
    let focused = context.memory(|memory| memory.focused()).and_then(|id| context.read_response(id)).unwrap();
    assert!(focused.interact_rect.contains(focused.rect.center()));
}

#[test]
fn tabbing_through_the_numbers_states_none_of_them() {
    let folder = Folder::new();
    let mut window = Window::open(folder.json("map.tmj", &one_tile(1)));
    window.find("tuning");
    for _ in 0..24 {
        window.press(Key::Tab);
    }
    assert!(window.state().document.request.choices.numbers.is_empty());
}

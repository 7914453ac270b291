//! No input at any size of window or dock may bring the window down.

use eframe::egui::os::OperatingSystem;
use eframe::egui::{Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, TouchPhase, vec2};
use egui_kittest::kittest::Queryable;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use tilescope::app::{Command, Launch};

use super::Window;
use crate::support::*;

/// These would start other programs, or write outside the test's folders.
const LEFT_OUT: [Command; 8] = [
    Command::Open,
    Command::OpenFolder,
    Command::ShowInTiled,
    Command::ExportImage,
    Command::InstallExtension,
    Command::SaveReplay,
    Command::LoadReplay,
    Command::Quit,
];

/// A point of the window, from 0 to 1 on each axis.
type Share = [f32; 2];

#[derive(Debug, Clone)]
enum Input {
    Resize([f32; 2]),
    /// One of the canvas's edges, which are the docks' too.
    DragEdge(Index, Share),
    Shortcut(Command),
    Hold(Key),
    Type(String),
    ClickTab(Index),
    ClickMap(Share),
    DragOnMap(Share, Share),
    Wheel(Share, f32, bool),
}

/// A tiling window manager ignores the least size that a window asks for.
fn any_size() -> impl Strategy<Value = [f32; 2]> {
    let side = |most: f32| prop_oneof![1 => 1.0f32..200.0, 4 => 200.0..most];
    (side(1400.0), side(900.0)).prop_map(|(width, height)| [width.round(), height.round()])
}

fn any_input() -> impl Strategy<Value = Input> {
    let share = || [0.0f32..1.0, 0.0f32..1.0];
    let commands: Vec<_> = Command::all().filter(|command| !LEFT_OUT.contains(command)).collect();
    let keys = vec![Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown, Key::End, Key::PageUp, Key::J];
    prop_oneof![
        2 => any_size().prop_map(Input::Resize),
        3 => (any::<Index>(), share()).prop_map(|(edge, to)| Input::DragEdge(edge, to)),
        6 => select(commands).prop_map(Input::Shortcut),
        1 => Just(Input::Shortcut(Command::Play)),
        2 => select(keys).prop_map(Input::Hold),
        1 => "[0-9#,=é ]{1,4}".prop_map(Input::Type),
        4 => any::<Index>().prop_map(Input::ClickTab),
        3 => share().prop_map(Input::ClickMap),
        1 => (share(), share()).prop_map(|(from, to)| Input::DragOnMap(from, to)),
        1 => (share(), -9.0f32..9.0, any::<bool>()).prop_map(|(at, turn, zooms)| Input::Wheel(at, turn, zooms)),
    ]
}

impl Window {
    fn at_share(&self, [x, y]: Share) -> Pos2 {
        self.harness.ctx.content_rect().lerp_inside(vec2(x, y))
    }

    /// Only the map and the tabs are clicked, since other buttons start programs and file dialogs.
    fn on_map(&self, [x, y]: Share) -> Option<Pos2> {
        let canvas = self.harness.state().canvas.placed?.rect;
        let point = canvas.lerp_inside(vec2(x, y));
        (canvas.is_positive() && !self.is_covered(point)).then_some(point)
    }

    fn is_covered(&self, point: Pos2) -> bool {
        self.harness.ctx.layer_id_at(point).is_some_and(|layer| layer.order != eframe::egui::Order::Background)
    }

    fn give(&mut self, input: Input) {
        match input {
            Input::Resize(size) => _ = self.harness.set_size(size.into()),
            Input::DragEdge(edge, to) => self.drag_edge(edge, to),
            Input::Shortcut(command) => self.press_shortcut(command),
            Input::Hold(key) => _ = self.hold(key, true).frames(6).hold(key, false),
            Input::Type(text) => _ = self.type_text(&text),
            Input::ClickTab(which) => self.click_tab(which),
            Input::ClickMap(at) => {
                if let Some(point) = self.on_map(at) {
                    self.click_at(point, PointerButton::Primary);
                }
            }
            Input::DragOnMap(from, to) => {
                if let Some(from) = self.on_map(from) {
                    self.drag(from, self.at_share(to), PointerButton::Primary);
                }
            }
            Input::Wheel(at, turn, zooms) => {
                self.hover(self.at_share(at)).send(Event::MouseWheel {
                    unit: MouseWheelUnit::Line,
                    delta: vec2(0.0, turn),
                    phase: TouchPhase::Move,
                    source: MouseWheelSource::Wheel,
                    modifiers: if zooms { Modifiers::COMMAND } else { Modifiers::NONE },
                });
            }
        }
        self.frames(2);
    }

    fn drag_edge(&mut self, edge: Index, to: Share) {
        let Some(placed) = self.harness.state().canvas.placed else { return };
        // Just inside the dock, since the canvas takes a drag on the edge itself for a pan.
        let around = placed.rect.expand(2.0);
        let from = *edge.get(&[around.left_center(), around.right_center(), around.center_bottom()]);
        if !self.is_covered(from) {
            self.drag(from, self.at_share(to), PointerButton::Primary);
        }
    }

    fn press_shortcut(&mut self, command: Command) {
        // Enter would run whatever is marked in the palette or has the focus.
        let is_aimed = self.state().dialog.is_some() || self.harness.ctx.memory(|memory| memory.focused()).is_some();
        if let Some(shortcut) = command.shortcut(OperatingSystem::Nix)
            && !(is_aimed && shortcut.logical_key == Key::Enter)
        {
            self.harness.key_press_modifiers(shortcut.modifiers, shortcut.logical_key);
        }
    }

    fn click_tab(&mut self, which: Index) {
        let tabs: Vec<_> = self.harness.query_all_by_label_contains(" tab").map(|tab| tab.rect().center()).collect();
        if !tabs.is_empty() && !self.is_covered(*which.get(&tabs)) {
            self.click_at(*which.get(&tabs), PointerButton::Primary);
        }
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 24,
        rng_seed: RngSeed::Fixed(11),
        max_shrink_iters: 0,
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn random_input_at_random_sizes_leaves_a_window_that_works(
        size in any_size(),
        inputs in prop::collection::vec(any_input(), 120),
    ) {
        let game = Game::new("........ .g..g... P..a#^.o ########");
        let mut window = Window::launch(Launch { path: Some(game.save()), ..Launch::default() }, Folder::empty(), size);
        for input in inputs {
            window.give(input);
            let camera = window.state().view.camera;
            prop_assert!(camera.centre.is_finite(), "{camera:?}");
            prop_assert!(camera.zoom.is_normal(), "{camera:?}");
        }
    }
}

#[test]
fn play_runs_on_a_canvas_that_is_narrower_than_its_caption() {
    let game = Game::new("P....... ########");
    let mut window =
        Window::launch(Launch { path: Some(game.save()), ..Launch::default() }, Folder::empty(), [200.0, 720.0]);
    assert!(window.press(Key::F5).frames(10).state().play.is_running());
}

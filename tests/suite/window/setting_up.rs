use eframe::egui::{Key, PointerButton, ViewportEvent, ViewportId};
use serde_json::{Value, json};
use tilescope::app::{Launch, State, Tab};
use tilescope::level::{Level, Role};
use tilescope::rules::Kind;
use tilescope::setup::Census;

use super::Window;
use crate::support::*;

/// Nothing in it has a name that any convention knows.
fn unknown_game(more_objects: &[Value]) -> Folder {
    let mut placed = vec![
        json!({"id": 1, "name": "bob", "x": 16, "y": 48, "width": 16, "height": 16}),
        json!({"id": 2, "name": "pennant", "x": 160, "y": 48, "width": 16, "height": 16}),
    ];
    placed.extend_from_slice(more_objects);
    let rock = tiles("Rock", 12, &[[0; 12], [0; 12], [0; 12], [0; 12], [1; 12]].concat());
    let hidden = with(objects(json!(placed)), json!({"visible": false}));
    let folder = Folder::new();
    let level = with(map(12, 5, json!([rock, hidden])), json!({"tilewidth": 16, "tileheight": 16}));
    folder.json("map.tmj", &level);
    folder.json("other.tmj", &level);
    folder
}

fn level(state: &State) -> &Level {
    &state.document.parts()[0].level
}

impl Window {
    fn settled(&mut self) -> &mut Self {
        self.until(|state| state.document.is_current())
    }

    fn count_of(&mut self, kind: Kind) -> usize {
        Census::of(level(self.settled().state())).total(kind)
    }

    fn treat_as(&mut self, x: f64, y: f64, kind: &str) -> &mut Self {
        self.click_at(self.point(x, y), PointerButton::Secondary).click("Treat as…").click(kind).settled()
    }
}

#[test]
fn a_game_is_set_up_played_and_saved_by_clicks_alone_in_a_wide_or_a_narrow_window() {
    for size in [[1280.0, 800.0], [640.0, 720.0]] {
        let folder = unknown_game(&[]);
        let launch = Launch { path: Some(folder.at("map.tmj")), ..Launch::default() };
        let mut window = Window::launch(launch, Folder::empty(), size);
        window.click("Set up this game").click("Side view").settled().click_map(100.0, 72.0).settled();
        window.click("Spawn").click_map(24.0, 56.0).settled().click_map(168.0, 56.0).settled();
        window.click("Try it").until(|state| state.play.current().is_some()).hold(Key::ArrowRight, true);
        window.until(|state| state.play.run().unwrap().world.outcome.is_some());
        assert!(window.state().play.run().unwrap().world.player.health > 0);
        assert!(window.state().is_on_show(Tab::Setup));

        let file = folder.at("tilescope.toml");
        assert!(!file.exists(), "only Save writes");
        window.click("Save").wait_for_file(&file).settled();
        assert!(!window.state().has_unsaved_rules());
        assert_eq!(window.count_of(Kind::Solid), 12);

        let again = Window::open(folder.at("other.tmj"));
        assert_eq!(level(again.state()).spawn, Some(0));
        assert_eq!(level(again.state()).actors[1].role, Role::Win);
        assert!(!again.says("Set up this game"));
    }
}

#[test]
fn a_game_that_was_opened_by_its_folder_has_its_rules_saved_there() {
    let folder = unknown_game(&[]);
    for name in ["map.tmj", "other.tmj", "tiles.tsj", "tiles.png"] {
        folder.write(&format!("levels/{name}"), std::fs::read(folder.at(name)).unwrap());
        std::fs::remove_file(folder.at(name)).unwrap();
    }
    let mut window = Window::open(folder.at(""));
    window.until(|state| state.game.survey.is_some()).click("Set up this game").click("Side view").settled();
    window.click_map(100.0, 72.0).settled().click("Save").wait_for_file(&folder.at("tilescope.toml"));
    assert_eq!(window.count_of(Kind::Solid), 12);
    assert!(!folder.at("levels/tilescope.toml").exists());
}

#[test]
fn play_with_nothing_to_stand_on_leads_to_the_set_up() {
    let folder = unknown_game(&[]);
    let choices = tilescope::rules::Choices { top_down: Some(false), ..Default::default() };
    let launch = Launch { path: Some(folder.at("map.tmj")), choices, ..Launch::default() };
    let mut window = Window::launch(launch, Folder::empty(), [1280.0, 800.0]);
    assert!(window.press(Key::F5).says("Nothing in this map is solid yet"));
    assert!(window.state().play.current().is_none());
    assert_eq!(window.click_map(100.0, 72.0).count_of(Kind::Solid), 12);
}

#[test]
fn treat_as_makes_a_rule_that_can_be_narrowed_and_removed() {
    let twin = json!({"id": 3, "name": "pennant", "x": 96, "y": 16, "width": 16, "height": 16});
    let folder = unknown_game(&[twin]);
    let mut window = Window::open(folder.at("map.tmj"));
    assert_eq!(window.treat_as(168.0, 56.0, "Hazard").count_of(Kind::Hazard), 2);
    assert_eq!(window.click("only this object").count_of(Kind::Hazard), 1);
    assert_eq!(window.click("Remove this hazard rule").count_of(Kind::Hazard), 0);
}

#[test]
fn a_lift_is_shown_its_path_on_the_map() {
    let points = json!([{"x": 0, "y": 0}, {"x": 60, "y": 0}]);
    let folder = unknown_game(&[json!({"id": 3, "name": "rail", "x": 60, "y": 20, "polyline": points})]);
    let mut window = Window::open(folder.at("map.tmj"));
    window.treat_as(24.0, 56.0, "Lift").click("Click it on the map").click_map(90.0, 20.0).settled();
    window.click("Speed").click("a number").settled();
    let draft = window.state().document.request.choices.draft.clone().unwrap();
    assert!(draft.ends_with("is = \"lift\"\npath = \"rail\"\nspeed = 48\n"), "{draft}");
}

#[test]
fn unsaved_rules_hold_for_the_same_game_and_wait_while_another_is_open() {
    let folder = unknown_game(&[]);
    let elsewhere = unknown_game(&[]);
    let mut window = Window::open(folder.at("map.tmj"));
    window.treat_as(100.0, 72.0, "Solid");
    for (path, solid) in [(folder.at("other.tmj"), 12), (elsewhere.at("map.tmj"), 0), (folder.at("map.tmj"), 12)] {
        window.harness.state_mut().state.open(path);
        assert_eq!(window.count_of(Kind::Solid), solid);
    }
    assert_eq!(window.click("Discard").count_of(Kind::Solid), 0);
}

#[test]
fn the_offer_can_be_declined_for_the_whole_game() {
    let folder = unknown_game(&[]);
    let mut window = Window::open(folder.at("map.tmj"));
    assert!(window.says("Set up this game"));
    window.click("Do not offer this for this game").harness.state_mut().state.open(folder.at("other.tmj"));
    assert!(!window.settled().says("Set up this game"));
}

#[test]
fn closing_the_window_over_unsaved_rules_is_refused_once() {
    let folder = unknown_game(&[]);
    let mut window = Window::open(folder.at("map.tmj"));
    window.treat_as(100.0, 72.0, "Solid");
    for is_refused in [true, false] {
        window.harness.state_mut().state.notice = None;
        window.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
        assert_eq!(window.frames(3).says("are not saved"), is_refused);
    }
}

#[test]
fn the_demo_lists_the_level_in_its_subfolder() {
    let mut window = Window::launch(Launch::default(), Folder::empty(), [1280.0, 800.0]);
    assert!(window.settled().state().document.listing().iter().any(|map| map.ends_with("ruins/ruins.tmj")));
}

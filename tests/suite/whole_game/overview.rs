use eframe::egui::{Key, PointerButton};
use tilescope::app::State;
use tilescope::game::{Ending, Layout, MapId};
use tilescope::snapshot::{Extent, Request, Snapshot, new_loader};

use super::*;
use crate::window::Window;

const BROKEN: [u8; 4] = [0xff, 0x4d, 0x55, 255];

fn house_and_cellar(arrival: &str) -> Maps {
    let maps = Maps::new(RULES);
    maps.add("1-house", HALL, [door(3, 1, json!({"to": "2-cellar", "at": arrival}))]);
    maps.add("2-cellar", "............ P..........W ############", [marker("stairs", 9, 1)]);
    maps
}

fn game_in(maps: &Maps) -> tilescope::game::Game {
    let request = Request { path: maps.folder.path.clone(), extent: Some(Extent::Everything), ..Request::default() };
    tilescope::game::Game::new(Snapshot::load(&new_loader(), &request, None).into())
}

fn is_surveyed(state: &State) -> bool {
    state.game.survey.as_ref().is_some_and(|survey| survey.is_checked && survey.is_drawn())
}

fn open_map(state: &State) -> String {
    tilescope::problem::file_name(&state.document.snapshot.as_ref().unwrap().path)
}

#[test]
fn neighbours_are_laid_out_near_each_other_the_same_way_each_time() {
    let maps = Maps::new(RULES);
    for number in 0..40 {
        maps.add(&format!("m{number}"), HALL, [door(3, 1, json!({"to": format!("m{}", number / 3)}))]);
    }
    let game = game_in(&maps);
    let places = || {
        let layout = Layout::of(&game, None);
        game.ids().map(|id| layout.room_of(id).unwrap()).collect::<Vec<_>>()
    };
    let rooms = places();
    assert_eq!(rooms, places());
    for door in &game.doors {
        let (from, to) = (rooms[door.from.0], rooms[door.target().unwrap().0]);
        assert!(from.centre().distance(to.centre()) < 4.0 * from.size().x, "{}", game[door.from].name);
    }
    assert!(rooms.iter().all(|room| rooms.iter().filter(|other| other.meets(*room)).count() == 1));
}

#[test]
fn render_draws_a_broken_door_in_red() {
    for (arrival, is_broken) in [("stairs", false), ("ladder", true)] {
        let maps = house_and_cellar(arrival);
        assert_eq!(maps.folder.run(&["render", ".", "game.png"]).status, 0);
        assert_eq!(maps.folder.image("game.png").pixels().any(|pixel| pixel.0 == BROKEN), is_broken);
    }
}

#[test]
fn a_folder_opens_as_the_overview_which_follows_saves_and_leads_into_a_map_and_back() {
    let maps = house_and_cellar("stairs");
    let mut window = Window::open(&maps.folder.path);
    window.until(is_surveyed);
    assert!(window.says("2 maps · 1 door"));
    let thumbnail = |window: &Window| window.state().game.survey.as_ref().unwrap().cards[1].thumbnail.clone().unwrap();
    let before = thumbnail(&window);

    maps.add("1-house", HALL, [door(3, 1, json!({"to": "2-cellar", "at": "ladder"}))]);
    window.until(|state| is_surveyed(state) && state.problems().len() == 1);
    assert!(window.says("1 broken door"));
    assert!(std::sync::Arc::ptr_eq(&before, &thumbnail(&window)));

    let room = window.state().game.survey.as_ref().unwrap().layout.room_of(MapId(1)).unwrap();
    let point = window.harness.state().canvas.overview.placed.unwrap().point_of(room.centre());
    window.click_at(point, PointerButton::Primary).until(|state| open_map(state) == "2-cellar.tmj");
    assert!(!window.state().game.is_on_show);
    assert!(window.press(Key::O).state().game.is_on_show);
}

#[test]
fn the_overview_says_whether_the_game_can_be_won_and_can_be_filtered() {
    let maps = house_and_cellar("stairs");
    let mut window = Window::open(&maps.folder.path);
    let ending = |state: &State| Some(state.game.survey.as_ref()?.reach.as_ref()?.ending);
    window.until(|state| ending(state) == Some(Ending::Safe));
    assert!(window.says("Can be won"));
    assert!(window.click("Filter the overview").type_text("CEL").says("1 of 2 maps"));
    window.press(Key::Enter).until(|state| open_map(state) == "2-cellar.tmj");
}

#[test]
fn play_goes_through_a_door_and_rewinds_back_through_it_and_its_replay_crosses() {
    let maps = house_and_cellar("stairs");
    let mut window = Window::open(maps.folder.at("1-house.tmj"));
    window.press(Key::F5).hold(Key::ArrowRight, true);
    window.until(|state| state.play.run().is_some_and(|run| run.ending == Some(tilescope::play::Outcome::Win(1))));
    assert_eq!(open_map(window.hold(Key::ArrowRight, false).state()), "2-cellar.tmj");
    assert_eq!(window.state().play.run().unwrap().start.from, Some([152.0, 32.0]));

    let replay = maps.folder.at("run.json");
    window.state().save_replay(Some(replay.clone()));
    window.wait_for_file(&replay);
    assert!(maps.folder.run(&["sim", ".", "run.json"]).out.trim_end().ends_with(r#""outcome":"win"}"#));

    while window.state().play.current().unwrap().journey.leg() == 1 {
        window.press(Key::Comma);
    }
    window.until(|state| open_map(state) == "1-house.tmj");

    let replay = tilescope::play::Replay::read(&new_loader(), &replay).unwrap();
    window.harness.state_mut().state.watch(replay);
    window.until(|state| {
        state.play.current().is_some_and(|play| play.journey.leg() == 1 && play.run.world.outcome.is_some())
    });
}

#[test]
fn a_level_whose_exit_names_no_map_is_not_green() {
    let maps = Maps::new(RULES);
    maps.add("level1", HALL, [exit("level2", 5, 1)]);
    assert!(Window::open(maps.folder.at("level1.tmj")).says("Exit leads nowhere"));
}

#[test]
fn search_counts_each_cell_of_every_map_and_steps_from_map_to_map() {
    let maps = house_and_cellar("stairs");
    let mut window = Window::open(&maps.folder.path);
    window.until(is_surveyed).control(Key::F).type_text("gid 1");
    assert!(window.says("18 matches in 2 maps"));
    window.click("Previous match").until(|state| open_map(state) == "2-cellar.tmj");
    assert!(window.says("18 of 18 matches"));
    assert!(window.click("Tilesets tab").says("gid 1: 18 uses"));
}

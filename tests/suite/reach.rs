//! The search for routes. Every route that it finds is replayed.

use std::assert_matches;

use serde_json::json;
use tilescope::check::route_problems;
use tilescope::level::Level;
use tilescope::play::reach::{Budget, Finish, Progress, Question, Reach, Shade, Verdict};
use tilescope::play::{Outcome, Run, Start};
use tilescope::problem::{Code, Problem};
use tilescope::snapshot::Snapshot;

use crate::support::*;

fn problems(game: &Game) -> Vec<Problem> {
    let level = game.level();
    route_problems(&level, &search(&level))
}

fn codes(game: &Game) -> Vec<Code> {
    problems(game).iter().map(|problem| problem.code).collect()
}

fn window(game: &Game) -> Option<u32> {
    search(&game.level()).exits().next().unwrap().window_ticks()
}

/// A pit so many tiles deep and four wide, between the player and the exit. `floor` is its lowest row.
fn pit(depth: usize, floor: &str) -> Game {
    let air = "............ ".repeat(4);
    Game::new(&format!("{air} P..........W {} ####{floor}#### ############", "####....#### ".repeat(depth - 1)))
}

#[test]
fn the_highest_ledge_and_the_widest_gap_are_found_and_one_more_tile_is_not() {
    assert_eq!(verdicts(&ledge(3)), ["safe"]);
    assert_eq!(verdicts(&ledge(4)), ["no-route"]);
    assert_eq!(verdicts(&gap(6)), ["safe"]);
    assert_eq!(verdicts(&gap(7)), ["no-route"]);
}

#[test]
fn a_jumps_window_shrinks_with_the_gap_and_a_ledge_cannot_be_missed() {
    assert_eq!(window(&gap(6)), Some(7));
    assert_eq!(window(&gap(5)), Some(15));
    assert_eq!(window(&ledge(3)), None);
}

#[test]
fn the_route_shown_is_the_long_easy_one_rather_than_the_short_stunt() {
    let air = ".................... ".repeat(5);
    let text = format!(
        "{air} P..................W ######H......H###### ######H......H###### ######H......H###### ####################"
    );
    assert!(window(&Game::new(&text)).is_none_or(|ticks| ticks >= 12));
}

#[test]
fn a_jump_tighter_than_the_rules_allow_is_a_problem() {
    let strict = |width: usize| gap(width).rules("preset = 'sunnyland'\n[play]\nleast_window_ticks = 10");
    assert_eq!(codes(&strict(6)), [Code::TightJump]);
    assert_eq!(codes(&strict(5)), []);
    let level = strict(6).level();
    assert_eq!(search(&level).finish(&level), Finish::TooTight);
}

#[test]
fn a_ladder_down_a_narrow_shaft_is_found() {
    assert_eq!(verdicts(&Game::new("....... P...... ###H### ###H### ###H..g #######")), ["safe"]);
}

#[test]
fn the_shading_goes_through_a_gate_of_one_tile_though_nothing_lies_behind_it() {
    let game = Game::new("....#.... ....#.... ....#.... ......... P...#.... #########");
    let reach = search(&game.level());
    assert_eq!(reach.squares.get(&glam::ivec2(16, 9)), Some(&Shade::Safe));
}

#[test]
fn a_gate_of_one_tile_is_found_from_above_with_no_wall_to_line_up_by() {
    let text = r"/#.....##... #\..#.#...^. .g.#.......= ..g...##.#.. ......\.#.H. P......##.#W ##..########";
    let level = Game::new(text).rules("preset = 'generic'\n[play]\ncontroller = 'top-down'").level();
    let reach = search(&level);
    assert_eq!(reach.finish(&level), Finish::Unhurt);
}

#[test]
fn one_strip_of_spikes_is_one_problem_and_it_is_at_the_spikes() {
    let game = Game::new("############ Pg.^^^..gg.W ############");
    assert_eq!(verdicts(&game), ["safe", "costs-health", "costs-health", "costs-health"]);
    let problems = problems(&game);
    assert_eq!(problems.len(), 1);
    assert_eq!(problems[0].code, Code::CostsHealth);
    assert_eq!(problems[0].object, None);
    assert_near(problems[0].cell.unwrap().x, 3.0, 1.0);
}

#[test]
fn a_fruit_on_the_way_makes_a_deadly_stretch_passable() {
    let stretch = |item: &str| Game::new(&format!("{0} P.{1}{item}{1}W {0}", "#".repeat(38), "^".repeat(17)));
    assert_eq!(verdicts(&stretch("g"))[1], "no-route");
    assert_eq!(verdicts(&stretch("f"))[1], "costs-health");
}

#[test]
fn an_enemy_in_a_low_corridor_costs_health_unless_enemies_are_left_out() {
    let game = Game::new("####### P..o..W #######");
    assert_eq!(verdicts(&game), ["costs-health"]);
    let question = Question { start: Start { enemies: false, ..Start::default() }, exits_only: false };
    assert_eq!(search_with(&game.level(), question).targets[0].verdict, Verdict::Safe);
}

#[test]
fn a_bounce_off_an_enemy_reaches_a_ledge_that_no_jump_does() {
    let room = |enemy: &str| {
        let mut game = Game::new(&format!("......... ........W {} P...{enemy}.### #########", "......### ".repeat(3)));
        game = game.rules("[physics]\nstomp_bounce = 340");
        verdicts(&game)
    };
    assert_eq!(room("o"), ["safe"]);
    assert_eq!(room("."), ["no-route"]);
}

#[test]
fn a_stomp_too_precise_for_the_buckets_is_still_found() {
    let text =
        r".g....o#...# ........##H= .^#..g.#g..# ...\....#X=. ...#..#.o.## P.../.../..W ########..## ############";
    let game = Game::new(text).rules("preset = 'generic'\n[play]\ncontroller = 'platformer'");
    assert_eq!(verdicts(&game)[1], "safe");
}

#[test]
fn a_falling_crate_is_waited_for() {
    let mut game = ledge(4);
    set(game.actor("crate"), "gravity", json!(true));
    game.add(json!({"name": "crate", "gid": 107, "x": 40, "y": 16, "width": 16, "height": 16}));
    assert_eq!(verdicts(&game), ["safe"]);
}

#[test]
fn an_item_that_falls_for_ever_spoils_no_verdict() {
    let mut game = gap(9);
    set(game.actor("gem"), "gravity", json!(true));
    game.add(json!({"name": "gem", "gid": 102, "x": 200, "y": 96, "width": 16, "height": 16}));
    assert_eq!(verdicts(&game), ["no-route", "no-route"]);
}

#[test]
fn a_pit_that_cannot_be_left_is_a_trap_and_its_replay_ends_in_it() {
    let level = pit(4, "....").level();
    let reach = search(&level);
    assert_eq!(reach.traps.len(), 1);
    let run = Run::of_replay(level.clone(), &reach.traps[0].replay, || true);
    assert_eq!(run.world.player.feet(&level).y, 144.0);
    assert_eq!(reach.squares.get(&glam::ivec2(12, 17)), Some(&Shade::Trap));
    assert_eq!(codes(&pit(4, "....")), [Code::Trap]);
}

#[test]
fn a_pit_is_no_trap_if_the_player_can_jump_out_or_die() {
    assert_eq!(codes(&pit(3, "....")), []);
    assert_eq!(codes(&pit(5, "^...")), []);
}

#[test]
fn a_low_nook_that_the_player_can_walk_out_of_is_no_trap() {
    let nooks = [
        (r"....#/.g.... g=......##o. #..g......=. ^.g..#...... ..o......#.. P..#H...#.HW #######..###", [136.0, 105.0]),
        (r"..g.....o..# #...^....#.. #..g.#.#./## H.o...#..... ..#..#.#...# P.......#\.W ###..#######", [184.0, 57.0]),
        (r"..##..#.o.#. .../.X..^./X ..HX.......# .#....#..... ....../..... P...#.#.#..W ######..####", [88.0, 9.0]),
    ];
    for (text, nook) in nooks {
        let reach = search(&Game::new(&format!("{text} ############")).rules("preset = 'sunnyland'").level());
        let square = (glam::Vec2::from(nook) / reach.square_side).as_ivec2();
        assert_matches!(reach.squares.get(&square), Some(Shade::Safe | Shade::Costly), "{text}");
    }
}

#[test]
fn a_pit_is_a_trap_once_the_enemy_in_it_is_dead() {
    assert_eq!(codes(&pit(6, "...o")), [Code::Trap]);
}

#[test]
fn no_route_tells_the_nearest_miss_and_what_nearby_has_no_meaning() {
    let mut game = ledge(4);
    game.add(json!({"name": "trampoline", "x": 40, "y": 90, "width": 16, "height": 6}));
    let miss = search(&game.level()).targets[0].miss.unwrap();
    assert_near(miss.pixels(), 4.5, 1.0);
    let problems = problems(&game);
    assert_eq!(problems[0].code, Code::NoRoute);
    assert!(problems[0].help.as_ref().unwrap().contains("trampoline"));
}

#[test]
fn the_door_that_the_player_came_in_by_does_not_finish_a_level() {
    let level = Game::new("....#.. NP..#.N #######").level();
    let reach = search(&level);
    assert_eq!(reach.targets[0].verdict, Verdict::Safe);
    assert_eq!(reach.finish(&level), Finish::NoRoute);
}

#[test]
fn guessed_rules_give_no_negative_verdict() {
    let mut game = ledge(5);
    game.terrain["tiles"] = json!([{"id": 0, "properties": [property("collides", json!(true))]}]);
    game.actors["tiles"] = json!([{"id": 0, "image": "actor.png", "width": 16, "height": 16}]);
    let level = game.level();
    assert_eq!(verdicts(&game), ["unknown"]);
    assert!(search(&level).summary(&level).contains("guessed"));
    assert_eq!(codes(&game), []);
    assert_eq!(verdicts(&game.rules("preset = 'generic'")), ["no-route"]);
}

#[test]
fn out_of_budget_the_verdict_is_unknown_never_no_route() {
    let level = ledge(4).level();
    for budget in [Budget { states: 10, ..ample() }, Budget { time: std::time::Duration::ZERO, ..ample() }] {
        let reach = Reach::search(&level, Question::default(), budget, |_| true);
        assert_eq!(reach.progress, Progress::OutOfBudget);
        assert_eq!(reach.finish(&level), Finish::Unknown);
        assert!(reach.summary(&level).contains("incomplete"));
    }
}

/// Every answer that a search gives, the final one last.
fn answers(level: &Level, budget: Budget) -> Vec<Reach> {
    let mut answers = Vec::new();
    let last = Reach::search(level, Question::default(), budget, |answer| {
        answers.extend(answer);
        true
    });
    answers.push(last);
    answers
}

#[test]
fn a_level_too_long_for_the_budget_still_gets_a_route_to_its_exit() {
    let air = format!("{} ", ".".repeat(122)).repeat(4);
    let level = Game::new(&format!("{air} P{}W {}", "........#..o...#....".repeat(6), "#".repeat(122))).level();
    let answers = answers(&level, Budget { states: 8000, ..ample() });
    assert!(answers.iter().all(|answer| answer.finish(&level) == Finish::Unhurt));
    let last = answers.last().unwrap();
    assert_eq!(last.progress, Progress::OutOfBudget);
    let replay = &last.targets[0].route.as_ref().unwrap().replay;
    assert!(Run::of_replay(level.clone(), replay, || true).ending.and_then(Outcome::exit).is_some());
}

#[test]
fn an_item_that_only_scouting_gets_to_has_the_windows_of_its_jumps() {
    let air = format!("{}######## ", ".".repeat(122)).repeat(5);
    let ground = format!("########...{}", "#".repeat(119));
    let level = Game::new(&format!("{air} P{}g....W {ground} {ground} {ground}", ".".repeat(123))).level();
    let reach = Reach::search(&level, Question::default(), Budget { states: 14_000, ..ample() }, |_| true);
    let gem = &reach.targets[0];
    assert_eq!((reach.progress, gem.is_exit, gem.verdict), (Progress::OutOfBudget, false, Verdict::Safe));
    assert!(gem.window_ticks().is_some());
}

#[test]
fn the_first_route_claims_no_window_and_no_jump_that_the_rules_forbid() {
    let level = gap(6).level();
    let found = answers(&level, ample());
    assert_eq!((found[0].finish(&level), found[0].targets[0].window_ticks()), (Finish::Unhurt, None));
    assert_eq!(found.last().unwrap().targets[0].window_ticks(), Some(7));
    let strict = gap(6).rules("preset = 'sunnyland'\n[play]\nleast_window_ticks = 10").level();
    assert!(answers(&strict, ample()).iter().all(|answer| answer.finish(&strict) != Finish::Unhurt));
}

#[test]
fn a_search_can_be_cancelled_and_can_start_anywhere() {
    let level = ledge(4).level();
    assert_eq!(Reach::search(&level, Question::default(), ample(), |_| false).progress, Progress::Searching);
    let reach = search_with(&level, Question::from(&level, Some(glam::vec2(72.0, 30.0))));
    assert_eq!(reach.targets[0].route.as_ref().unwrap().replay.start().from, Some([72.0, 30.0]));
}

#[test]
fn a_save_that_play_does_not_depend_on_keeps_the_answer() {
    let mut game = gap(5);
    let old = game.level();
    let reach = search(&old);
    *game.cell(2, 2) = json!(11);
    game.map["layers"][1]["objects"]
        .as_array_mut()
        .unwrap()
        .insert(0, json!({"id": 77, "name": "note", "point": true}));
    let kept = reach.kept_for(&old, &game.level()).unwrap();
    assert_eq!(kept.targets[0].actor, reach.targets[0].actor + 1);
    *game.cell(2, 2) = json!(1);
    assert!(reach.kept_for(&old, &game.level()).is_none());
}

#[test]
fn a_route_that_a_save_leaves_intact_is_recalled_and_a_broken_one_is_not() {
    let mut game = gap(5);
    let reach = search(&game.level());
    *game.cell(0, 0) = json!(1);
    assert_eq!(reach.replayed_in(&game.level()).finish(&game.level()), Finish::Unhurt);
    (0..6).for_each(|row| *game.cell(16, row) = json!(1));
    assert_eq!(reach.replayed_in(&game.level()).finish(&game.level()), Finish::Searching);
}

#[test]
fn routes_seen_from_above_go_round_walls_but_not_through_them() {
    for controller in ["top-down", "grid"] {
        let maze = |door: &str| {
            Game::new(&format!("P..#..W ...#... ...{door}... ...#..."))
                .rules(&format!("preset = 'generic'\n[play]\ncontroller = '{controller}'"))
        };
        assert_eq!(verdicts(&maze(".")), ["safe"]);
        assert_eq!(verdicts(&maze("#")), ["no-route"]);
    }
}

#[test]
fn all_of_the_demo_is_safe_with_its_enemies_and_it_has_no_problems() {
    for name in ["meadow.tmj", "cavern.tmj", "ruins/ruins.tmj"] {
        let snapshot = Snapshot::open(demo(name));
        assert_eq!(messages(&problems_of(&snapshot)), [""; 0]);
        let level = &snapshot.parts[0].level;
        let reach = search(level);
        assert!(reach.targets.len() > 10);
        assert_eq!(messages(&route_problems(level, &reach)), [""; 0]);
    }
}

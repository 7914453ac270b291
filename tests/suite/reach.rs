//! The search for routes. Every route that it finds is replayed.

use proptest::prelude::*;
use proptest::test_runner::Config;
use serde_json::json;
use tilescope::check::route_problems;
use tilescope::level::Level;
use tilescope::play::reach::{Budget, Progress, Reach, Verdict};
use tilescope::play::{Event, Keys, Outcome, Run, Start, World};
use tilescope::snapshot::Snapshot;

use crate::support::*;

fn search(level: &std::sync::Arc<Level>) -> Reach {
    let reach = Reach::search(level, None, Budget::default(), |_| true);
    for target in &reach.targets {
        let Some(replay) = &target.replay else { continue };
        let run = Run::of_replay(level.clone(), replay, || true);
        let happened = |event: Event| run.marks.iter().any(|mark| mark.event == event);
        assert!(
            happened(Event::Collected(target.object))
                || matches!(run.ending, Some(Outcome::Win(exit) | Outcome::NextLevel(exit)) if exit == target.object)
        );
        assert_eq!((happened(Event::Hurt), happened(Event::Died)), (target.verdict == Verdict::CostsHealth, false));
    }
    reach
}

fn verdicts(game: &Game) -> Vec<&'static str> {
    search(&game.level()).targets.iter().map(|target| target.verdict.name()).collect()
}

fn ledge(height: usize) -> Game {
    Game::new(&format!("....... ......W {} P...### #######", "....### ".repeat(height - 1)))
}

fn gap(width: usize) -> Game {
    let (air, pit) = (format!("{} ", ".".repeat(width + 9)).repeat(5), ".".repeat(width));
    Game::new(&format!("{air} P....{pit}...W #####{pit}####"))
}

#[test]
fn the_highest_ledge_and_the_widest_gap_are_found_and_one_more_tile_is_not() {
    assert_eq!(
        [ledge(3), ledge(4), gap(6), gap(7)].map(|game| verdicts(&game)[0]),
        ["safe", "no-route", "safe", "no-route"]
    );
}

#[test]
fn a_ladder_down_a_narrow_shaft_is_found() {
    assert_eq!(verdicts(&Game::new("....... P...... ###H### ###H### ###H..g #######")), ["safe"]);
}

#[test]
fn spikes_under_a_low_roof_cost_health_and_the_hit_is_located() {
    let game = Game::new("########## Pg.^^^...W ##########");
    let (level, reach) = (game.level(), search(&game.level()));
    assert_eq!(verdicts(&game), ["safe", "costs-health"]);
    assert_eq!(reach.targets[1].hit_cells(&level).next().unwrap().y, 1);
    let problems = route_problems(&level, &reach);
    assert_eq!((problems.len(), problems[0].code.name(), problems[0].object), (1, "costs-health", Some(3)));
    assert!(problems[0].message.contains("enemies not counted"));
}

#[test]
fn a_fruit_on_the_way_makes_a_deadly_stretch_passable() {
    let stretch = |item: &str| Game::new(&format!("{0} P.{1}{item}{1}W {0}", "#".repeat(38), "^".repeat(17)));
    assert_eq!((verdicts(&stretch("g"))[1], verdicts(&stretch("f"))[1]), ("no-route", "costs-health"));
}

#[test]
fn enemies_are_left_out_and_a_crate_is_waited_for() {
    assert_eq!(verdicts(&Game::new("####### P..o..W #######")), ["safe"]);
    let mut game = ledge(4);
    set(game.actor("crate"), "gravity", json!(true));
    game.add(json!({"name": "crate", "gid": 107, "x": 40, "y": 16, "width": 16, "height": 16}));
    assert_eq!(verdicts(&game), ["safe"]);
}

#[test]
fn no_route_is_a_problem_and_a_safe_level_has_none() {
    let codes = |game: Game| {
        route_problems(&game.level(), &search(&game.level()))
            .iter()
            .map(|problem| problem.code.name())
            .collect::<Vec<_>>()
    };
    assert_eq!((codes(ledge(4)), codes(ledge(3))), (vec!["no-route"], vec![]));
}

#[test]
fn out_of_budget_the_verdict_is_unknown_never_no_route() {
    let level = ledge(4).level();
    let budgets = [10, 3000].map(|states| Budget { states, ..Budget::default() });
    for budget in budgets.into_iter().chain([Budget { ticks: 5000, ..Budget::default() }]) {
        let reach = Reach::search(&level, None, budget, |_| true);
        assert_eq!(
            (reach.progress, reach.targets[0].verdict, reach.is_dead_end(&level)),
            (Progress::OutOfBudget, Verdict::Unknown, false)
        );
        assert!(reach.summary(&level).contains("incomplete"));
    }
}

#[test]
fn a_search_can_be_cancelled_and_can_start_anywhere() {
    let level = ledge(4).level();
    assert_eq!(Reach::search(&level, None, Budget::default(), |_| false).progress, Progress::Searching);
    let reach = Reach::search(&level, Some(glam::vec2(72.0, 30.0)), Budget::default(), |_| true);
    assert_eq!(
        (reach.targets[0].verdict, reach.targets[0].replay.as_ref().unwrap().start().from),
        (Verdict::Safe, Some([72.0, 30.0]))
    );
}

#[test]
fn top_down_routes_go_round_walls_but_not_through_them() {
    let maze = |door: &str| {
        Game::new(&format!("P..#..W ...#... ...{door}... ...#...")).rules("preset = 'generic'\n[play]\ntop_down = true")
    };
    assert_eq!((verdicts(&maze(".")), verdicts(&maze("#"))), (vec!["safe"], vec!["no-route"]));
}

#[test]
fn all_of_the_demo_is_safe_and_it_has_no_problems() {
    for name in ["meadow.tmj", "cavern.tmj"] {
        let snapshot = Snapshot::open(demo(name));
        assert_eq!(messages(&problems_of(&snapshot)), [""; 0]);
        let reach = search(&snapshot.parts[0].level);
        assert!(reach.targets.len() > 10 && reach.targets.iter().all(|target| target.verdict == Verdict::Safe));
    }
}

/// A small level of scattered terrain and gems, with the player in its bottom-left corner.
fn jumble() -> impl Strategy<Value = String> {
    let symbols: Vec<_> = r"................########==H^^/\abcdggX".chars().collect();
    prop::collection::vec(prop::sample::select(symbols), 10 * 7).prop_map(|mut cells| {
        (cells[50], cells[51], cells[60], cells[61]) = ('.', '.', 'P', '.');
        cells.chunks(10).map(|row| String::from_iter(row) + " ").collect::<String>() + "##########"
    })
}

proptest! {
    #![proptest_config(Config { max_shrink_iters: 0, ..seeded(16) })]

    #[test]
    fn the_search_finds_whatever_random_play_does(text in jumble(), holds in prop::collection::vec((0..12usize, 1..30usize), 4000)) {
        let level = Game::new(&text).level();
        let reach = search(&level);
        let (mut world, mut hurt) = (World::new(&level, &Start::default()), false);
        for (choice, ticks) in holds {
            let keys = [Keys::NONE, Keys::LEFT, Keys::RIGHT][choice % 3] | [Keys::NONE, Keys::JUMP, Keys::UP, Keys::DOWN][choice / 3];
            let mut events = Vec::new();
            (0..ticks).for_each(|_| world.step(&level, keys, |event| events.push(event)));
            hurt |= events.contains(&Event::Hurt);
            for target in reach.targets.iter().filter(|target| events.contains(&Event::Collected(target.object))) {
                let worst = if hurt { Verdict::CostsHealth } else { Verdict::Safe };
                prop_assert!(target.verdict <= worst || world.player.health <= 0, "{target:?}");
            }
            if world.player.health <= 0 || world.tick > 1500 {
                (world, hurt) = (World::new(&level, &Start::default()), false);
            }
        }
    }
}

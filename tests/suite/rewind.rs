//! A run's history: winding, playing on, live edits and replays.

use proptest::prelude::*;
use serde_json::json;
use tilescope::play::{Keys, Outcome, Replay, Run, Start};
use tilescope::problem::Source;

use crate::support::*;

const LEVEL: &str = r"
    ......................
    ..........e...g.......
    .....H===.............
    ..g..H.......X........
    P....H..o./#\..^.r..f.
    ######################";

fn keys() -> impl Strategy<Value = Vec<Keys>> {
    let choices =
        [Keys::NONE, Keys::LEFT, Keys::RIGHT, Keys::RIGHT, Keys::RIGHT | Keys::JUMP, Keys::JUMP, Keys::UP, Keys::DOWN];
    prop::collection::vec((prop::sample::select(choices.to_vec()), 1..40usize), 1..25)
        .prop_map(|holds| holds.into_iter().flat_map(|(keys, ticks)| vec![keys; ticks]).collect())
}

fn play(run: &mut Run, keys: &[Keys]) {
    keys.iter().for_each(|keys| run.step(*keys, |_| {}));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn rewinding_and_playing_on_equals_playing_straight_through(first in keys(), detour in keys(), then in keys(), seeks in prop::collection::vec(0..900usize, 0..4)) {
        let level = Game::new(LEVEL).level();
        let (mut straight, mut wound) = (Run::new(level.clone(), Start::default()), Run::new(level, Start::default()));
        play(&mut straight, &[&first[..], &then].concat());
        play(&mut wound, &[&first[..], &detour].concat());
        seeks.into_iter().chain([first.len()]).for_each(|tick| wound.seek(tick, |_| {}));
        play(&mut wound, &then);
        prop_assert_eq!((&wound.world.player, wound.world.camera, wound.world.outcome), (&straight.world.player, straight.world.camera, straight.world.outcome));
        prop_assert_eq!(&wound.world.crowd.members, &straight.world.crowd.members);
        prop_assert_eq!((&wound.marks, wound.replay()), (&straight.marks, straight.replay()));
    }

    #[test]
    fn a_saved_replay_plays_the_same_run(keys in keys()) {
        let level = Game::new(LEVEL).level();
        let mut run = Run::new(level.clone(), Start { from: Some([40.25, 30.5]), health: Some(2), score: 5, ..Start::default() });
        play(&mut run, &keys);
        let text = serde_json::to_string(&run.replay()).unwrap();
        let again = Run::of_replay(level, &Replay::parse(&Source::new(std::path::Path::new("r.json"), text)).unwrap(), || true);
        prop_assert_eq!(again.trail().collect::<Vec<_>>(), run.trail().collect::<Vec<_>>());
    }
}

#[test]
fn an_edit_changes_the_running_level_and_leaves_the_player_and_the_past_alone() {
    let mut game = Game::new("P.g.......g. ############");
    let mut run = Run::new(game.level(), Start::default());
    play(&mut run, &[Keys::RIGHT; 50]);
    let player = run.world.player.clone();
    *game.cell(7, 0) = json!(1);
    game.object("player")["x"] = json!(5);
    run.move_to(game.level());
    assert_eq!(run.world.player, player);
    play(&mut run, &[Keys::RIGHT; 100]);
    assert_eq!((run.world.player.feet(&run.level).x, run.world.player.score), (107.0, 5));
    assert!(run.world.is_gone(&run.level, 1), "the gem stays collected");
    run.seek(50, |_| {});
    assert_eq!(run.world.player, player);
}

#[test]
fn a_wall_painted_over_the_player_moves_them_out() {
    let mut game = Game::new("... .P. ###");
    let mut run = Run::new(game.level(), Start::default());
    *game.cell(1, 1) = json!(1);
    run.move_to(game.level());
    assert!(!run.level.is_blocked(run.world.player.bounds(&run.level)));
}

#[test]
fn a_run_that_an_edit_cuts_short_is_whole_again_once_the_edit_is_undone() {
    let mut game = Game::new("P........................W ##########################");
    let replay = Replay::new(Start::default(), [(Keys::RIGHT, 300)]);
    let floor = std::mem::replace(&mut game.map["layers"][0]["data"], json!(vec![0; 52]));
    let fallen = Run::of_replay(game.level(), &replay, || true);
    assert_eq!(fallen.ending, Some(Outcome::Lost));
    game.map["layers"][0]["data"] = floor;
    assert_eq!(Run::of_replay(game.level(), &fallen.intended(), || true).ending, Some(Outcome::Win(1)));
}

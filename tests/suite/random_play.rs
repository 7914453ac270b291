//! The search against random play, on random levels, for every controller.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::{Config, TestCaseError};
use tilescope::level::Level;
use tilescope::play::reach::{Reach, Verdict};
use tilescope::play::{Event, Keys, Outcome, Run, Start, World};

use crate::support::*;

const MOVEMENTS: [&str; 6] = [
    "preset = 'sunnyland'",
    "preset = 'generic'",
    "preset = 'generic'\n[play]\ncontroller = 'platformer'",
    "preset = 'generic'\n[play]\ncontroller = 'platformer'\n[physics]\njump_speed = 260\nair_jumps = 1\ndash_speed = 300\n\
     wall_jump_speed_x = 140\nwall_jump_lock_secs = 0.1\nclimb_speed = 80",
    "preset = 'generic'\n[play]\ncontroller = 'top-down'",
    "preset = 'generic'\n[play]\ncontroller = 'grid'",
];

/// Keys, and for how many ticks they are held.
struct Holds(Vec<(Keys, usize)>);

/// Thousands of them would bury the level in a failure's report.
impl std::fmt::Debug for Holds {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{} holds", self.0.len())
    }
}

impl Holds {
    fn ticks(&self) -> impl Iterator<Item = Keys> {
        self.0.iter().flat_map(|&(keys, ticks)| std::iter::repeat_n(keys, ticks))
    }
}

/// Scattered terrain, gems and enemies over a row of pits, with the player at the left and the exit at the right.
fn jumble() -> impl Strategy<Value = String> {
    let symbols: Vec<_> = r"......................................########==H^/\ggXo".chars().collect();
    let cells = prop::collection::vec(prop::sample::select(symbols), 12 * 6);
    (cells, 2..9usize, 1..6usize).prop_map(|(mut cells, pit, depth)| {
        for (index, symbol) in [(48, '.'), (49, '.'), (60, 'P'), (61, '.'), (71, 'W')] {
            cells[index] = symbol;
        }
        let rows: String = cells.chunks(12).map(|row| String::from_iter(row) + " ").collect();
        let pitted = format!("{}..{} ", "#".repeat(pit), "#".repeat(10 - pit));
        format!("{rows} {} ############", pitted.repeat(depth))
    })
}

fn holds() -> impl Strategy<Value = Holds> {
    let side = prop::sample::select(vec![Keys::NONE, Keys::LEFT, Keys::RIGHT, Keys::RIGHT]);
    let other = prop::sample::select(vec![Keys::NONE, Keys::JUMP, Keys::JUMP, Keys::UP, Keys::DOWN, Keys::DASH]);
    prop::collection::vec((side, other, 1..30usize).prop_map(|(side, other, ticks)| (side | other, ticks)), 3000)
        .prop_map(Holds)
}

fn check_targets(level: &Level, reach: &Reach, holds: &Holds) -> Result<(), TestCaseError> {
    let mut world = World::new(level, &Start::default());
    let mut worst = Verdict::Safe;
    for keys in holds.ticks() {
        let mut events = Vec::new();
        world.step(level, keys, |event| events.push(event));
        if events.contains(&Event::Hurt) {
            worst = Verdict::CostsHealth;
        }
        let exit = world.outcome.and_then(Outcome::exit);
        let is_reached = |actor: usize| events.contains(&Event::Collected(actor)) || exit == Some(actor);
        for target in reach.targets.iter().filter(|target| is_reached(target.actor) && world.player.health > 0) {
            prop_assert!(target.verdict <= worst, "{} is {:?}", level.title_of(target.actor), target.verdict);
        }
        if world.player.health <= 0 || world.outcome.is_some() || world.tick > 1500 {
            world = World::new(level, &Start::default());
            worst = Verdict::Safe;
        }
    }
    Ok(())
}

fn check_traps(level: &Arc<Level>, reach: &Reach, holds: &Holds) -> Result<(), TestCaseError> {
    for trap in &reach.traps {
        let mut world = Run::of_replay(level.clone(), &trap.replay, || true).world;
        for keys in holds.ticks() {
            world.step(level, keys, |_| {});
            prop_assert!(world.outcome.is_none() && world.player.health > 0, "it left the trap at {}", trap.feet);
        }
    }
    Ok(())
}

/// `RANDOM_LEVELS=200 cargo test random_play` tries many more.
fn cases() -> u32 {
    std::env::var("RANDOM_LEVELS").ok().and_then(|count| count.parse().ok()).unwrap_or(8)
}

proptest! {
    #![proptest_config(Config { max_shrink_iters: 0, ..seeded(cases()) })]

    #[test]
    fn the_search_finds_whatever_random_play_does_and_no_trap_is_left(text in jumble(), holds in holds()) {
        for rules in MOVEMENTS {
            let level = Game::new(&text).rules(rules).level();
            let reach = search(&level);
            let checked = check_targets(&level, &reach, &holds).and_then(|()| check_traps(&level, &reach, &holds));
            assert!(checked.is_ok(), "{checked:?} under {rules:?} on {text}");
        }
    }
}

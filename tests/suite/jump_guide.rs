//! The jump guide.

use std::assert_matches;

use glam::vec2;
use tilescope::play::{Ending, JumpGuide};

use crate::support::*;

/// Of the running jump to the right.
fn ending(game: &Game, x: f32, y: f32) -> Ending {
    let level = game.level();
    let arcs = JumpGuide::new(&level).arcs(&level, vec2(x, y));
    arcs.iter().find(|arc| arc.running && !arc.leftwards).unwrap().ending
}

#[test]
fn a_jump_that_clears_a_gap_lands_and_tells_its_window() {
    let Ending::Lands(Some(ticks)) = ending(&gap(5), 128.0, 90.0) else { panic!("it does not land") };
    assert_near(ticks, 15.0, 1.0);
}

#[test]
fn a_jump_that_misses_tells_by_how_much() {
    let Ending::Short(pixels) = ending(&ledge(4), 50.0, 90.0) else { panic!("it is not short") };
    assert_near(pixels, 4.5, 2.5);
    assert_matches!(ending(&gap(7), 128.0, 90.0), Ending::Short(_));
}

#[test]
fn only_the_run_up_that_is_there_is_used() {
    let mut walled = gap(5);
    *walled.cell(6, 5) = 1.into();
    *walled.cell(6, 4) = 1.into();
    assert_matches!(ending(&gap(5), 126.0, 90.0), Ending::Lands(_));
    assert_matches!(ending(&walled, 126.0, 90.0), Ending::Short(_));
}

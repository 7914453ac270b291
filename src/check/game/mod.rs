//! Problems that no map has by itself.

mod arrivals;
mod endings;
mod strays;

use crate::game::Game;
use crate::problem::Problem;

/// Only the maps that were asked for are blamed.
pub fn check_game(game: &Game) -> Vec<Problem> {
    let mut problems = arrivals::check(game);
    problems.extend(endings::check(game));
    problems.extend(strays::check(game));
    problems
}

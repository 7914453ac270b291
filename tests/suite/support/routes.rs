//! Searching for routes, each of which is then played for real.

use std::sync::Arc;
use std::time::Duration;

use tilescope::level::Level;
use tilescope::play::reach::{Budget, Progress, Question, Reach, Verdict};
use tilescope::play::{Event, Outcome, Run};

use super::Game;

/// So much time that no verdict depends on the machine.
pub fn ample() -> Budget {
    Budget { time: Duration::from_secs(600), ..Budget::default() }
}

pub fn search_with(level: &Arc<Level>, question: Question) -> Reach {
    let reach = Reach::search(level, question, ample(), |_| true);
    assert_eq!(reach.progress, Progress::Finished);
    for target in &reach.targets {
        let Some(route) = &target.route else { continue };
        let run = Run::of_replay(level.clone(), &route.replay, || true);
        let happened = |event: Event| run.marks.iter().any(|mark| mark.event == event);
        let has_left = run.ending.and_then(Outcome::exit) == Some(target.actor);
        assert!(has_left || happened(Event::Collected(target.actor)), "the route to {} fails", target.actor);
        assert_eq!(happened(Event::Hurt), target.verdict != Verdict::Safe);
        assert!(!happened(Event::Died));
    }
    reach
}

pub fn search(level: &Arc<Level>) -> Reach {
    search_with(level, Question::default())
}

pub fn verdicts(game: &Game) -> Vec<&'static str> {
    search(&game.level()).targets.iter().map(|target| target.verdict.name()).collect()
}

/// A ledge so many tiles high, with the exit on top.
pub fn ledge(height: usize) -> Game {
    Game::new(&format!("....... ......W {} P...### #######", "....### ".repeat(height - 1)))
}

/// A bottomless gap so many tiles wide, from x = 128, with the exit beyond.
pub fn gap(width: usize) -> Game {
    let air = format!("{} ", ".".repeat(width + 14)).repeat(5);
    let pit = ".".repeat(width);
    let mut game = Game::new(&format!("{air} P.......{pit}.....W ########{pit}######"));
    // As wide as SunnyLand's fox, for which the windows are known.
    game.actor("player")["objectgroup"]["objects"][0]["width"] = 11.into();
    game
}

//! Play that goes from one map into another, forwards or by rewinding.

use std::path::PathBuf;

use crate::app::state::State;
use crate::play::{Outcome, Replay};

impl State {
    /// The map behind the exit that the run has reached.
    pub(in crate::app) fn next_level(&self) -> Option<PathBuf> {
        let run = &self.play.current()?.run;
        let Outcome::NextLevel(exit) = run.world.outcome? else { return None };
        let name = run.level.actors[exit].next_map()?;
        Some(self.document.single()?.next_levels.get(name)?.to_path_buf())
    }

    /// Goes through the door or over the edge that the run has reached, and tells whether it does.
    pub(in crate::app) fn take_exit(&mut self) -> bool {
        let must_wait = self.next_level().is_some() && self.game.is_awaited();
        let (Some(play), Some(part)) = (self.play.current_mut(), self.document.single()) else { return false };
        play.awaits_game = must_wait;
        if must_wait || !play.is_on(Some(part)) {
            return must_wait;
        }
        let Some(game) = self.game.game() else { return false };
        let Some(entry) = play.crossing(game, part) else { return false };
        play.journey.enter(game, &mut play.run, entry);
        play.watching = false;
        play.paused = false;
        self.show_leg();
        true
    }

    pub(in crate::app) fn take_exit_if_waiting(&mut self) {
        if self.play.current().is_some_and(|play| play.awaits_game) {
            self.take_exit();
        }
    }

    /// Winds to a tick of any leg of the journey, and pauses there.
    pub(super) fn seek_leg(&mut self, leg: usize, tick: usize) {
        let Some(play) = self.play.current_mut() else { return };
        let is_another = leg != play.journey.leg();
        play.journey.turn_to(&mut play.run, leg);
        play.seek(tick);
        play.watching = false;
        if is_another {
            self.show_leg();
        }
    }

    pub(super) fn watch_leg(&mut self, leg: usize) {
        self.seek_leg(leg, 0);
        if let Some(play) = self.play.current_mut() {
            play.watch_from_start();
        }
    }

    pub(super) fn watch_next_leg(&mut self) {
        if let Some(play) = self.play.current() {
            self.watch_leg(play.journey.leg() + 1);
        }
    }

    /// Has the map of the present leg read. The run moves into that version of it when it comes.
    pub(super) fn show_leg(&mut self) {
        let Some(play) = self.play.current_mut() else { return };
        play.settle_in();
        let path = play.run.level.map.path().to_path_buf();
        self.go_to(path);
    }

    /// Of the run under way, or else of the last one, through all its maps.
    pub(in crate::app) fn replay(&self) -> Option<Replay> {
        let journey = match self.play.current() {
            Some(play) => self.game.game().and_then(|game| play.journey.replay(game, &play.run)),
            None => self.game.last_journey.clone(),
        };
        let run = self.play.run()?;
        Some(journey.unwrap_or_else(|| run.replay()))
    }
}

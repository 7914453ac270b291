//! What commands and panels can ask of play.

use super::PlayFrom;
use crate::app::state::State;
use crate::play::Replay;

/// Those that wind the run take up the trail, if nobody is playing.
pub enum PlayAction {
    Watch(Replay),
    WatchFromStart,
    Seek(usize),
    TakeUpTrail,
}

impl PlayAction {
    pub(in crate::app) fn apply(self, state: &mut State) {
        match self {
            Self::Watch(replay) => state.watch(replay),
            Self::WatchFromStart => {
                if let Some(play) = state.resumed_play() {
                    play.watch_from_start();
                }
            }
            Self::Seek(tick) => {
                if let Some(play) = state.resumed_play() {
                    play.seek(tick);
                    play.watching = false;
                }
            }
            Self::TakeUpTrail => _ = state.resumed_play(),
        }
    }
}

impl State {
    pub(in crate::app) fn play_here(&mut self) {
        self.play_from(PlayFrom::Point(self.view.here()));
    }

    /// Once a run has ended, this goes on to the next level or else starts again.
    pub(in crate::app) fn pause_or_resume(&mut self) {
        let Some(play) = self.play.current_mut() else { return };
        if play.run.world.outcome.is_none() {
            play.paused = !play.paused;
        } else if !self.take_exit() {
            self.retry();
        }
    }

    pub(in crate::app) fn step_back(&mut self) {
        if let Some(play) = self.play.current_mut() {
            play.seek(play.run.world.tick.saturating_sub(1));
        }
    }

    pub(in crate::app) fn step_forward(&mut self) {
        if let Some(play) = self.play.current_mut() {
            play.step_forward();
        }
    }

    pub(in crate::app) fn toggle_slow_motion(&mut self) {
        if let Some(play) = self.play.current_mut() {
            play.slow = !play.slow;
        }
    }
}

//! What commands and panels can ask of play.

use super::PlayFrom;
use crate::app::state::State;
use crate::play::Replay;

/// Those that wind the run take up the trail, if nobody is playing.
pub enum PlayAction {
    Watch(Replay),
    WatchFromStart,
    Seek(usize),
    /// To the start of a leg of the journey, by its number.
    SeekLeg(usize),
    TakeUpTrail,
}

impl PlayAction {
    pub(in crate::app) fn apply(self, state: &mut State) {
        match self {
            Self::Watch(replay) => state.watch(replay),
            Self::WatchFromStart => {
                state.resumed_play();
                state.watch_leg(0);
            }
            Self::Seek(tick) => {
                if let Some(play) = state.resumed_play() {
                    play.seek(tick);
                    play.watching = false;
                }
            }
            Self::SeekLeg(leg) => state.seek_leg(leg, 0),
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
            play.paused.toggle();
        } else if !self.take_exit() {
            self.retry();
        }
    }

    pub(in crate::app) fn step_back(&mut self) {
        let Some(play) = self.play.current_mut() else { return };
        match play.journey.leg().checked_sub(1) {
            Some(earlier) if play.run.world.tick == 0 => self.seek_leg(earlier, usize::MAX),
            _ => play.seek(play.run.world.tick.saturating_sub(1)),
        }
    }

    pub(in crate::app) fn step_forward(&mut self) {
        let Some(play) = self.play.current_mut() else { return };
        if play.is_at_its_end() && play.journey.has_more() {
            let later = play.journey.leg() + 1;
            self.seek_leg(later, 0);
        } else {
            play.step_forward();
        }
    }

    pub(in crate::app) fn toggle_slow_motion(&mut self) {
        if let Some(play) = self.play.current_mut() {
            play.slow.toggle();
        }
    }
}

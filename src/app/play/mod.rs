//! Playing in the window: the four states that it can be in, and the moves between them.

mod actions;
mod crossing;
mod playing;
mod sounds;
mod starting;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use actions::PlayAction;
use eframe::egui::Context;
pub use playing::Play;
pub use starting::PlayFrom;

use self::starting::Starting;
use super::camera::Camera;
use super::canvas::Tool;
use super::document::real_path;
use super::settings::Remembered;
use super::state::State;
use crate::level::Level;
use crate::play::{Replay, Run, Start};

#[derive(Default)]
pub enum PlayState {
    #[default]
    Idle,
    /// Waiting for a level to be read, for an answer, or for a replay to be worked out.
    Starting(Box<Starting>),
    Playing(Box<Play>),
    /// The last run lies on the map.
    Trailing(Box<Run>),
}

/// The view that play left, and returns to.
#[derive(Clone)]
struct Home {
    path: PathBuf,
    camera: Camera,
}

impl PlayState {
    /// The play on show. One that is about to be replaced stays, so that the picture does not blink.
    pub fn current(&self) -> Option<&Play> {
        match self {
            Self::Playing(play) => Some(play),
            Self::Starting(starting) => starting.earlier.as_deref(),
            Self::Idle | Self::Trailing(_) => None,
        }
    }

    pub(super) fn current_mut(&mut self) -> Option<&mut Play> {
        match self {
            Self::Playing(play) => Some(play),
            Self::Starting(starting) => starting.earlier.as_deref_mut(),
            Self::Idle | Self::Trailing(_) => None,
        }
    }

    pub fn is_starting(&self) -> bool {
        matches!(self, Self::Starting(_))
    }

    pub fn is_running(&self) -> bool {
        self.current().is_some_and(Play::is_running)
    }

    pub fn trail(&self) -> Option<&Run> {
        if let Self::Trailing(run) = self { Some(run) } else { None }
    }

    /// The run under way, or else the last one.
    pub fn run(&self) -> Option<&Run> {
        self.current().map(|play| &play.run).or(self.trail())
    }

    pub(super) fn clear_trail(&mut self) {
        if self.trail().is_some() {
            *self = Self::Idle;
        }
    }

    pub(super) fn clear_trail_unless_on(&mut self, map: &Path) {
        if self.trail().is_some_and(|run| **run.level.map.path() != *map) {
            self.clear_trail();
        }
    }

    /// The trail's keys, if it was made on another version of the level.
    pub(super) fn trail_to_redo(&self, level: &Arc<Level>) -> Option<Replay> {
        self.trail().filter(|run| !Arc::ptr_eq(&run.level, level)).map(Run::intended)
    }

    pub(super) fn replace_trail(&mut self, redone: Box<Run>) {
        if let Self::Trailing(run) = self {
            *run = redone;
        }
    }

    /// Carries on in a level that was just saved.
    pub(super) fn follow_edit(&mut self, level: &Arc<Level>) {
        if let Some(play) = self.current_mut()
            && play.run.level.map.path() == level.map.path()
        {
            play.move_to(level.clone());
        }
    }

    /// Leaves the state idle.
    fn take_current(&mut self) -> Option<Box<Play>> {
        match std::mem::take(self) {
            Self::Playing(play) => Some(play),
            Self::Starting(starting) => starting.earlier,
            Self::Idle | Self::Trailing(_) => None,
        }
    }

    fn home(&self) -> Option<&Home> {
        match self {
            Self::Playing(play) => Some(&play.home),
            Self::Starting(starting) => starting.home.as_ref(),
            Self::Idle | Self::Trailing(_) => None,
        }
    }
}

impl State {
    fn view_as_home(&self) -> Home {
        Home { path: self.document.request.path.clone(), camera: self.view.camera }
    }

    fn begin(&mut self, run: Run) -> &mut Play {
        let home = self.play.home().cloned().unwrap_or_else(|| self.view_as_home());
        let mut play = Play::new(run, home);
        if let Some(earlier) = self.play.take_current() {
            play.slow = earlier.slow;
            play.needs_zoom = earlier.run.level.map.path() != play.run.level.map.path();
        }
        self.show_overview(false);
        self.game.last_journey = None;
        self.view.tool = Tool::Select;
        self.view.pin = None;
        self.services.waker.wake();
        self.play = PlayState::Playing(Box::new(play));
        self.play.current_mut().expect("play has just begun")
    }

    pub(super) fn retry(&mut self) {
        let (Some(run), Some(part)) = (self.play.run(), self.document.single()) else { return };
        let again = Run::new(part.level.clone(), Start { enemies: true, controller: None, ..run.start });
        let mut journey = self.play.current_mut().map_or_default(|play| std::mem::take(&mut play.journey));
        journey.forget_future();
        self.begin(again).journey = journey;
    }

    /// The play under way, or else the trail taken up again, paused.
    pub(super) fn resumed_play(&mut self) -> Option<&mut Play> {
        match std::mem::take(&mut self.play) {
            PlayState::Trailing(mut run) => {
                if let Some(part) = self.document.single() {
                    run.move_to(part.level.clone());
                }
                self.begin(*run).paused = true;
            }
            other => self.play = other,
        }
        self.play.current_mut()
    }

    /// Returns to the map and the view that play left.
    pub(super) fn stop_play(&mut self) {
        if let Some(home) = self.play.home().cloned()
            && home.path != self.document.request.path
        {
            self.go_to(home.path.clone());
            let choices = self.document.request.choices.clone();
            self.settings.remember(Remembered { path: real_path(&home.path), view: home.camera.stored(), choices });
        }
        self.end_play();
    }

    /// Leaves the run as a trail.
    pub(super) fn end_play(&mut self) {
        if self.play.trail().is_some() {
            return;
        }
        let Some(mut play) = self.play.take_current() else { return };
        self.game.last_journey = self.game.game().and_then(|game| play.journey.replay(game, &play.run));
        play.journey.turn_to(&mut play.run, 0);
        self.view.camera = play.home.camera;
        if play.run.last_tick() > 0 {
            self.play = PlayState::Trailing(Box::new(play.run));
        }
    }

    pub(super) fn advance_play(&mut self, context: &Context, elapsed_secs: f64) {
        if self.dialog.is_none() {
            self.run_ticks(context, elapsed_secs);
        }
        self.start_when_ready();
    }

    fn run_ticks(&mut self, context: &Context, elapsed_secs: f64) {
        let PlayState::Playing(play) = &mut self.play else { return };
        play.read_keys(context);
        let Some(part) = self.document.single().filter(|part| play.is_running() && play.is_on(Some(part))) else {
            return;
        };
        let was_watching = play.watching;
        let tick_before = play.run.world.tick;
        let events =
            play.run_for(elapsed_secs, |play| self.game.game().is_some_and(|game| play.crossing(game, part).is_some()));
        context.request_repaint();
        if !self.settings.muted {
            sounds::play(&self.services.speaker, part, &play.run, events);
        }
        if play.watching && play.is_at_its_end() {
            self.watch_next_leg();
        } else if !was_watching && play.run.world.tick > tick_before {
            self.take_exit();
        }
    }
}

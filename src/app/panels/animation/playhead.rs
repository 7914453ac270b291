//! Where an animation has got to.

use std::time::Duration;

use eframe::egui::Ui;

use super::reel::Reel;
use crate::app::widgets::repaint_in;

pub struct Playhead {
    /// A clip that is compared runs on the same clock.
    clock_ms: f64,
    /// The frame that it is paused at. The clock alone cannot name a frame after one of no duration.
    held: Option<usize>,
    pub speed: f64,
    /// The window's time when the clock last moved.
    moved_at_secs: Option<f64>,
}

impl Default for Playhead {
    fn default() -> Self {
        Self { clock_ms: 0.0, held: None, speed: 1.0, moved_at_secs: None }
    }
}

impl Playhead {
    pub fn is_playing(&self) -> bool {
        self.held.is_none()
    }

    pub fn frame(&self, reel: &Reel) -> usize {
        match self.held {
            Some(frame) => frame.min(reel.frames.len() - 1),
            None => self.frame_beside(reel),
        }
    }

    /// The frame that any reel shows at this moment.
    pub fn frame_beside(&self, reel: &Reel) -> usize {
        reel.frame_at(self.clock_ms as u64).0
    }

    pub fn hold_at(&mut self, reel: &Reel, frame: usize) {
        self.held = Some(frame);
        self.clock_ms = reel.start_of(frame) as f64;
    }

    pub fn step(&mut self, reel: &Reel, steps: isize) {
        self.hold_at(reel, reel.stepped(self.frame(reel), steps));
    }

    pub fn toggle(&mut self, reel: &Reel) {
        if self.held.take().is_none() {
            self.held = Some(self.frame_beside(reel));
        }
        self.moved_at_secs = None;
    }

    /// Plays from the first frame.
    pub fn restart(&mut self) {
        self.held = None;
        self.rewind();
    }

    /// Goes to the first frame, and stays paused if it was.
    pub fn rewind(&mut self) {
        self.clock_ms = 0.0;
        self.held = self.held.map(|_| 0);
        self.moved_at_secs = None;
    }

    /// Moves the clock on, and asks to be drawn again when any of the reels next changes.
    pub fn advance<'a>(&mut self, ui: &Ui, reels: impl Iterator<Item = &'a Reel<'a>>, is_frozen: bool) {
        if is_frozen || !self.is_playing() {
            self.moved_at_secs = None;
            return;
        }
        let now = ui.input(|input| input.time);
        let elapsed_secs = self.moved_at_secs.replace(now).map_or(0.0, |before| now - before);
        self.clock_ms += elapsed_secs * 1000.0 * self.speed;
        if let Some(left_ms) = reels.filter_map(|reel| reel.frame_at(self.clock_ms as u64).1).min() {
            repaint_in(ui.ctx(), Duration::from_secs_f64(left_ms as f64 / 1000.0 / self.speed));
        }
    }
}

//! A run under way: keys and the clock to ticks.

use std::sync::Arc;

use eframe::egui::{self, Context, InputState, Key};

use super::Home;
use crate::draw::Playing;
use crate::game::{Departure, Entry, Game, Journey};
use crate::level::Level;
use crate::play::{Event, Keys, Run, TICKS_PER_SEC, World};
use crate::snapshot::Part;

const BINDINGS: [(Keys, [Key; 2]); 6] = [
    (Keys::LEFT, [Key::ArrowLeft, Key::A]),
    (Keys::RIGHT, [Key::ArrowRight, Key::D]),
    (Keys::UP, [Key::ArrowUp, Key::W]),
    (Keys::DOWN, [Key::ArrowDown, Key::S]),
    (Keys::JUMP, [Key::Space, Key::J]),
    (Keys::DASH, [Key::X, Key::K]),
];

pub struct Play {
    pub run: Run,
    /// The runs in the maps before and after this one.
    pub journey: Journey,
    /// It has reached a door, and the game behind that is still being read.
    pub(super) awaits_game: bool,
    before: World,
    pub paused: bool,
    pub slow: bool,
    /// The record is being played back, until a key takes over.
    pub watching: bool,
    /// The view follows the game's camera.
    pub follows: bool,
    /// The view is yet to be zoomed to the game's.
    pub needs_zoom: bool,
    /// The share of a tick that has passed since the last.
    owed: f64,
    held: Keys,
    /// Pressed since the last tick, however briefly.
    tapped: Keys,
    last_sent: Keys,
    pub(super) home: Home,
}

impl Play {
    pub(super) fn new(run: Run, home: Home) -> Self {
        Self {
            before: run.world.clone(),
            run,
            journey: Journey::default(),
            awaits_game: false,
            paused: false,
            slow: false,
            watching: false,
            follows: true,
            needs_zoom: true,
            owed: 0.0,
            held: Keys::NONE,
            tapped: Keys::NONE,
            last_sent: Keys::NONE,
            home,
        }
    }

    pub fn moment(&self) -> Playing<'_> {
        let blend = if self.is_running() { self.owed as f32 } else { 1.0 };
        Playing { before: &self.before, now: &self.run.world, blend }
    }

    /// The game's clock, which animations follow in play.
    pub fn time_ms(&self) -> u64 {
        self.run.world.tick as u64 * 1000 / u64::from(TICKS_PER_SEC)
    }

    pub fn is_running(&self) -> bool {
        !self.paused && self.run.world.outcome.is_none()
    }

    pub(super) fn move_to(&mut self, level: Arc<Level>) {
        self.run.move_to(level);
        self.before = self.run.world.clone();
    }

    /// Whether its map is the one on show. Just after a door it is not.
    pub fn is_on(&self, part: Option<&Part>) -> bool {
        part.is_some_and(|part| part.level.map.path() == self.run.level.map.path())
    }

    pub(super) fn is_at_its_end(&self) -> bool {
        self.run.world.tick == self.run.last_tick()
    }

    /// Where the last tick has led, if that is into another map.
    pub(super) fn crossing(&self, game: &Game, part: &Part) -> Option<Entry> {
        let Run { start, world, .. } = &self.run;
        game.crossing(&Departure {
            part,
            start,
            keys: &self.journey.keys,
            velocity: self.before.player.body.velocity,
            world,
        })
    }

    /// After the run has been exchanged for that of another leg.
    pub(super) fn settle_in(&mut self) {
        self.before = self.run.world.clone();
        self.needs_zoom = true;
        self.follows = true;
    }

    /// Winds to a tick, and pauses there.
    pub fn seek(&mut self, tick: usize) {
        self.run.seek(tick, |_| {});
        self.before = self.run.world.clone();
        self.paused = true;
        self.follows = true;
    }

    pub fn watch_from_start(&mut self) {
        self.seek(0);
        self.paused = false;
        self.watching = true;
    }

    /// One tick on: through the record if there is more of it, and otherwise by the keys held.
    pub fn step_forward(&mut self) {
        if self.is_at_its_end() {
            self.run.step(self.held, |_| {});
        } else {
            self.run.seek(self.run.world.tick + 1, |_| {});
        }
        self.seek(self.run.world.tick);
    }

    pub(super) fn read_keys(&mut self, context: &Context) {
        self.held = Keys::NONE;
        if !context.text_edit_focused() {
            context.input(|input| {
                self.held = bound_keys(|key| input.key_down(key));
                self.tapped |= bound_keys(|key| went_down(input, key));
            });
        }
        if self.paused {
            self.tapped = Keys::NONE;
        }
        if self.tapped != Keys::NONE {
            self.watching = false;
        }
    }

    /// Plays the ticks that are due, and returns what happened in them. It stops short once it `has_left` the map.
    pub(super) fn run_for(&mut self, elapsed_secs: f64, has_left: impl Fn(&Self) -> bool) -> Vec<Event> {
        let speed = if self.slow { 0.25 } else { 1.0 };
        // After a stall the game waits rather than leaps.
        self.owed += elapsed_secs.min(0.2) * f64::from(TICKS_PER_SEC) * speed;
        let mut events = Vec::new();
        while self.owed >= 1.0 && self.is_running() {
            self.owed -= 1.0;
            self.tick(|event| events.push(event));
            if self.is_at_its_end() && (self.watching || has_left(self)) {
                break;
            }
        }
        self.owed = self.owed.fract();
        self.follows = true;
        events
    }

    fn tick(&mut self, hear: impl FnMut(Event)) {
        self.before.clone_from(&self.run.world);
        if self.watching {
            self.run.seek(self.run.world.tick + 1, hear);
            self.watching = !self.is_at_its_end() || self.journey.has_more();
            self.paused = !self.watching;
            return;
        }
        // A button counts when it goes down, so a second tap must be preceded by a tick without it.
        let put_off = self.tapped & self.last_sent & Keys::BUTTONS;
        self.last_sent = (self.held | self.tapped) - put_off;
        self.tapped = put_off;
        self.journey.forget_future();
        self.run.step(self.last_sent, hear);
    }
}

fn bound_keys(is_on: impl Fn(Key) -> bool) -> Keys {
    let mut all = Keys::NONE;
    for (action, keys) in BINDINGS {
        if keys.into_iter().any(&is_on) {
            all |= action;
        }
    }
    all
}

fn went_down(input: &InputState, wanted: Key) -> bool {
    let is_press = |event: &egui::Event| match event {
        egui::Event::Key { key, pressed: true, repeat: false, .. } => *key == wanted,
        _ => false,
    };
    input.events.iter().any(is_press)
}

//! Playing in the window: keys and the clock to ticks, and going from one level to the next.

use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui::{self, Context, Key};
use glam::{DVec2, Vec2};

use super::camera::Camera;
use super::settings::Remembered;
use super::state::{Dialog, State, Tool};
use crate::draw::Playing;
use crate::level::{Aabb, Level};
use crate::play::{Event, Keys, Outcome, Replay, Run, Start, TICKS_PER_SEC, World};
use crate::snapshot::Part;

const BINDINGS: [(Keys, [Key; 2]); 5] = [
    (Keys::LEFT, [Key::ArrowLeft, Key::A]),
    (Keys::RIGHT, [Key::ArrowRight, Key::D]),
    (Keys::UP, [Key::ArrowUp, Key::W]),
    (Keys::DOWN, [Key::ArrowDown, Key::S]),
    (Keys::JUMP, [Key::Space, Key::J]),
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum PlayFrom {
    Spawn,
    /// The player's feet, or the nearest place to them that is free.
    Point(DVec2),
    /// By its id.
    Object(u32),
}

/// Play that starts once its level is in.
#[derive(Debug, Clone)]
pub struct PendingPlay {
    from: PlayFrom,
    carried: Start,
    /// Where to return to, if play has left the map that it began on.
    home: Option<(PathBuf, Camera)>,
    /// The question of what is solid has been put.
    pub asked: bool,
}

impl From<PlayFrom> for PendingPlay {
    fn from(from: PlayFrom) -> Self {
        Self { from, carried: Start::default(), home: None, asked: false }
    }
}

pub struct Play {
    pub run: Run,
    before: World,
    pub paused: bool,
    pub slow: bool,
    /// The record is being played back, until a key takes over.
    pub watching: bool,
    /// The view follows the game's camera, and is yet to be zoomed to it.
    pub follows: bool,
    pub needs_zoom: bool,
    /// The share of a tick that has passed since the last.
    owed: f64,
    held: Keys,
    /// Pressed since the last tick, however briefly.
    tapped: Keys,
    last_sent: Keys,
    home: (PathBuf, Camera),
}

impl Play {
    pub fn moment(&self) -> Playing<'_> {
        Playing {
            before: &self.before,
            now: &self.run.world,
            blend: if self.is_running() { self.owed as f32 } else { 1.0 },
        }
    }

    pub fn is_running(&self) -> bool {
        !self.paused && self.run.world.outcome.is_none()
    }

    pub fn move_to(&mut self, level: Arc<Level>) {
        self.run.move_to(level);
        self.before = self.run.world.clone();
    }

    pub fn seek(&mut self, tick: usize) {
        self.run.seek(tick, |_| {});
        (self.before, self.paused, self.follows) = (self.run.world.clone(), true, true);
    }

    /// One tick on: through the record if there is more of it, and otherwise by the keys held.
    pub fn step_forward(&mut self) {
        if self.run.world.tick == self.run.last_tick() {
            self.run.step(self.held, |_| {});
        } else {
            self.run.seek(self.run.world.tick + 1, |_| {});
        }
        self.seek(self.run.world.tick);
    }

    fn read_keys(&mut self, context: &Context) {
        let listening = !context.text_edit_focused();
        (self.held, self.tapped) = context.input(|input| {
            let was_pressed = |key: &Key| input.events.iter().any(|event| matches!(event, egui::Event::Key { key: pressed, pressed: true, repeat: false, .. } if pressed == key));
            let bound = |is_on: &dyn Fn(&Key) -> bool| {
                BINDINGS.iter().filter(|(_, keys)| listening && keys.iter().any(is_on)).fold(Keys::NONE, |all, (action, _)| all | *action)
            };
            (bound(&|key| input.key_down(*key)), self.tapped | bound(&was_pressed))
        });
        if self.paused {
            self.tapped = Keys::NONE;
        }
        self.watching &= self.tapped == Keys::NONE;
    }

    fn tick(&mut self, hear: impl FnMut(Event)) {
        self.before.clone_from(&self.run.world);
        if self.watching {
            self.run.seek(self.run.world.tick + 1, hear);
            (self.watching, self.paused) =
                (self.run.world.tick < self.run.last_tick(), self.run.world.tick == self.run.last_tick());
            return;
        }
        // A jump counts when its key goes down, so a second tap must be preceded by a tick without it.
        let retaps = self.tapped.has(Keys::JUMP) && self.last_sent.has(Keys::JUMP);
        self.last_sent = (self.held | self.tapped).without(if retaps { Keys::JUMP } else { Keys::NONE });
        self.tapped = if retaps { Keys::JUMP } else { Keys::NONE };
        self.run.step(self.last_sent, hear);
    }
}

impl State {
    pub fn play_from(&mut self, from: PlayFrom) {
        let (mut pending, world) =
            (PendingPlay::from(from), self.snapshot.clone().filter(|snapshot| snapshot.single().is_none()));
        // In a world, play goes into the map under the point, or else the selected one.
        if let Some(snapshot) = world.filter(|snapshot| !snapshot.parts.is_empty()) {
            let holds = |part: &&Part| matches!(from, PlayFrom::Point(point) if part.level.map.screen_bounds().contains(point - part.position));
            let part = snapshot.parts.iter().rfind(holds).unwrap_or(&snapshot.parts[self.focus()]);
            if let PlayFrom::Point(point) = &mut pending.from {
                *point -= part.position;
            }
            pending.home = Some((snapshot.path.to_path_buf(), self.camera));
            self.go_to(part.level.map.path().to_path_buf());
        }
        self.pending_play = Some(pending);
    }

    pub(super) fn start_pending_play(&mut self) {
        let is_ready = self.is_current() && self.dialog != Some(Dialog::SolidLayers);
        let Some(pending) = self.pending_play.take_if(|_| is_ready) else { return };
        let Some(level) = self.single().map(|part| part.level.clone()) else {
            return if self.parts().is_empty() { self.end_play() } else { self.play_from(pending.from) };
        };
        if let Some(why) = level.unplayable() {
            self.end_play();
            return self.tell(why);
        }
        if !pending.asked && !level.has_ground() {
            (self.pending_play, self.dialog) =
                (Some(PendingPlay { asked: true, ..pending }), Some(Dialog::SolidLayers));
            return;
        }
        let feet = match pending.from {
            PlayFrom::Spawn => None,
            PlayFrom::Point(point) => Some(point.as_vec2()),
            PlayFrom::Object(id) => match super::Subject::Object(id).area(&level.map) {
                Some(area) => Some(Aabb::from_rect(area).feet()),
                None => return self.tell(format!("There is no object {id} to play from.")),
            },
        };
        let start = Start { from: feet.map(|feet| level.free_spot_near(feet).into()), ..pending.carried };
        self.begin(Run::new(level, start), pending.home);
    }

    fn begin(&mut self, run: Run, home: Option<(PathBuf, Camera)>) -> &mut Play {
        let earlier = self.play.take();
        let (slow, needs_zoom) = earlier
            .as_ref()
            .map_or((false, true), |play| (play.slow, play.run.level.map.path() != run.level.map.path()));
        let home = earlier.map(|play| play.home).or(home).unwrap_or_else(|| (self.request.path.clone(), self.camera));
        (self.trail, self.tool, self.pin) = (None, Tool::Select, None);
        self.waker.wake();
        let (held, tapped, last_sent) = Default::default();
        let before = run.world.clone();
        self.play.insert(Play {
            run,
            before,
            paused: false,
            slow,
            watching: false,
            follows: true,
            needs_zoom,
            owed: 0.0,
            held,
            tapped,
            last_sent,
            home,
        })
    }

    pub fn retry(&mut self) {
        if let Some((start, part)) = self.run().map(|run| run.start).zip(self.single()) {
            self.begin(Run::new(part.level.clone(), start), None);
        }
    }

    /// Plays a replay back from its start.
    pub fn watch(&mut self, replay: &Replay) {
        let Some(level) = self.single().map(|part| part.level.clone()) else {
            return;
        };
        if let Some(why) = level.unplayable() {
            return self.tell(why);
        }
        let play = self.begin(Run::of_replay(level, replay, || true), None);
        play.seek(0);
        (play.paused, play.watching) = (false, true);
    }

    /// The play under way, or else the trail taken up again, paused.
    pub fn resumed_play(&mut self) -> Option<&mut Play> {
        if let Some(mut run) = self.trail.take() {
            self.parts().first().into_iter().for_each(|part| run.move_to(part.level.clone()));
            self.begin(run, None).paused = true;
        }
        self.play.as_mut()
    }

    /// Returns to the view that play left.
    pub fn stop_play(&mut self) {
        let home = self.play.as_ref().map(|play| play.home.clone());
        self.pending_play = None;
        if let Some((path, camera)) = home.filter(|(path, _)| *path != self.request.path) {
            self.go_to(path.clone());
            self.settings.remember(Remembered { path, view: camera.stored(), choices: self.request.choices.clone() });
        }
        self.end_play();
    }

    pub(super) fn end_play(&mut self) {
        if let Some(play) = self.play.take() {
            (self.camera, self.trail) = (play.home.1, Some(play.run).filter(|run| run.last_tick() > 0));
        }
    }

    pub(super) fn advance_play(&mut self, context: &Context, elapsed_secs: f64) {
        let Some(play) = self.play.as_mut().filter(|_| self.dialog.is_none()) else { return };
        play.read_keys(context);
        if !play.is_running() {
            return;
        }
        // After a stall the game waits rather than leaps.
        play.owed += elapsed_secs.min(0.2) * f64::from(TICKS_PER_SEC) * if play.slow { 0.25 } else { 1.0 };
        let (mut events, was_watching) = (Vec::new(), play.watching);
        while play.owed >= 1.0 && play.is_running() {
            play.owed -= 1.0;
            play.tick(|event| events.push(event));
        }
        (play.follows, play.owed) = (true, play.owed.fract());
        context.request_repaint();
        let (level, world) = (play.run.level.clone(), &play.run.world);
        let Some(part) = self.snapshot.as_ref().and_then(|snapshot| snapshot.single()) else { return };
        for file in events
            .into_iter()
            .filter_map(|event| part.sounds.get(sound_of(&level, world, event)?))
            .filter(|_| !self.settings.muted)
        {
            self.speaker.play(file.clone(), false);
        }
        if !was_watching {
            self.take_exit();
        }
    }

    /// The map behind the exit that the run has reached.
    pub fn next_level(&self) -> Option<PathBuf> {
        let run = &self.play.as_ref()?.run;
        let Outcome::NextLevel(exit) = run.world.outcome? else { return None };
        Some(self.parts().first()?.next_levels.get(&run.level.map.objects[exit].name)?.to_path_buf())
    }

    /// Goes on to the next level, if there is one to go to, and tells whether there was.
    pub fn take_exit(&mut self) -> bool {
        let Some((next, play)) = self.next_level().zip(self.play.as_ref()) else { return false };
        let player = play.run.world.player;
        let carried = Start { health: Some(player.health), score: player.score, ..Start::default() };
        self.go_to(next);
        self.pending_play = Some(PendingPlay { carried, ..PlayFrom::Spawn.into() });
        true
    }
}

/// The path, as written, of the sound that an event makes.
fn sound_of<'a>(level: &'a Level, world: &World, event: Event) -> Option<&'a str> {
    let (actor, name) = match event {
        Event::Jumped => (&level.player, "jump"),
        Event::Hurt => (&level.player, "hurt"),
        Event::Died => (&level.player, "dead"),
        Event::Landed(actor) => {
            let centre: Vec2 = world.camera + level.view_size() / 2.0;
            let is_heard = world.crowd.mover_of(actor)?.body.position.distance(centre) <= level.numbers.earshot;
            is_heard.then_some((&level.actors[actor], "cry"))?
        }
        Event::Stomped(_) | Event::Collected(_) => return None,
    };
    actor.sounds.iter().find(|sound| sound.name == name).map(|sound| &*sound.path)
}

//! A run with its history: it can be wound to any tick, played on from there, and moved to an edited level.

use std::sync::Arc;

use glam::Vec2;

use super::{Crowd, Event, Keys, Outcome, Player, Replay, Start, World};
use crate::level::Level;

/// About 160 MB.
const MOST_KEPT_MOVERS: usize = 2_400_000;

/// The player after a tick, and the keys that led there.
#[derive(Debug, Clone, Copy)]
struct Moment {
    keys: Keys,
    player: Player,
    camera: Vec2,
    feet: Vec2,
}

/// Something that happened, for the timeline and the trail.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Mark {
    pub tick: usize,
    pub event: Event,
    pub feet: Vec2,
}

#[derive(Debug, Clone)]
pub struct Run {
    pub level: Arc<Level>,
    pub start: Start,
    pub world: World,
    /// One for each tick, and one for the start.
    moments: Vec<Moment>,
    /// The crowd at some ticks. It is too large to keep for all, and can be stepped to the rest.
    crowds: Vec<(usize, Crowd)>,
    /// The ticks between two of them.
    interval: usize,
    pub marks: Vec<Mark>,
    /// How the last tick ended.
    pub ending: Option<Outcome>,
    /// The replay that this run came from, if the run ended before that did.
    cut_short: Option<Replay>,
}

impl Run {
    pub fn new(level: Arc<Level>, start: Start) -> Self {
        let world = World::new(&level, &start);
        let mut run = Self {
            crowds: vec![(0, world.crowd.clone())],
            level,
            start,
            world,
            moments: Vec::new(),
            interval: 16,
            marks: Vec::new(),
            ending: None,
            cut_short: None,
        };
        run.moments.push(run.moment(Keys::NONE));
        run
    }

    /// A replay played to its end, or until `go_on` says to stop.
    pub fn of_replay(level: Arc<Level>, replay: &Replay, go_on: impl Fn() -> bool) -> Self {
        let mut run = Self::new(level, replay.start());
        for keys in replay.ticks() {
            if run.ending.is_some() || !go_on() {
                break;
            }
            run.step(keys, |_| {});
        }
        run.cut_short = Some(replay.clone()).filter(|replay| replay.ticks().count() > run.last_tick());
        run
    }

    pub fn replay(&self) -> Replay {
        Replay::new(self.start, self.moments[1..].iter().map(|moment| (moment.keys, 1)))
    }

    /// All the inputs that were meant, so that an edit that ends the run early does not shorten it for good.
    pub fn intended(&self) -> Replay {
        self.cut_short.clone().unwrap_or_else(|| self.replay())
    }

    pub fn last_tick(&self) -> usize {
        self.moments.len() - 1
    }

    /// Where the player's feet were after each tick.
    pub fn trail(&self) -> impl ExactSizeIterator<Item = Vec2> + DoubleEndedIterator {
        self.moments.iter().map(|moment| moment.feet)
    }

    fn moment(&self, keys: Keys) -> Moment {
        Moment { keys, player: self.world.player, camera: self.world.camera, feet: self.world.player.feet(&self.level) }
    }

    /// Plays one tick from where the run stands. Whatever came after that is forgotten.
    pub fn step(&mut self, keys: Keys, mut hear: impl FnMut(Event)) {
        if self.world.outcome.is_some() {
            return;
        }
        let now = self.world.tick;
        self.cut_short = None;
        self.moments.truncate(now + 1);
        self.crowds.truncate(self.crowds.partition_point(|(tick, _)| *tick <= now));
        self.marks.truncate(self.marks.partition_point(|mark| mark.tick <= now));
        let marked = self.marks.len();
        self.world.step(&self.level, keys, |event| {
            hear(event);
            if !matches!(event, Event::Landed(_)) {
                self.marks.push(Mark { tick: now + 1, event, feet: Vec2::ZERO });
            }
        });
        let moment = self.moment(keys);
        self.marks[marked..].iter_mut().for_each(|mark| mark.feet = moment.feet);
        self.moments.push(moment);
        self.ending = self.world.outcome;
        self.keep_crowd();
    }

    /// Copies start close together, so that seeking is quick, and are thinned as a run outgrows its memory.
    fn keep_crowd(&mut self) {
        if self.crowds.last().is_none_or(|(tick, _)| self.world.tick >= tick + self.interval) {
            self.crowds.push((self.world.tick, self.world.crowd.clone()));
        }
        if self.crowds.len() > 1 && self.crowds.len() * self.world.crowd.movers.len() > MOST_KEPT_MOVERS {
            self.crowds = std::mem::take(&mut self.crowds).into_iter().step_by(2).collect();
            self.interval *= 2;
        }
    }

    /// Winds to a tick of the recorded run, keeping what comes after.
    pub fn seek(&mut self, tick: usize, mut hear: impl FnMut(Event)) {
        let tick = tick.min(self.last_tick());
        let (saved_at, crowd) = &self.crowds[self.crowds.partition_point(|(saved_at, _)| *saved_at <= tick) - 1];
        if tick < self.world.tick || *saved_at > self.world.tick + 1 {
            (self.world.tick, self.world.crowd) = (*saved_at, crowd.carried_to(&self.level, self.start.enemies));
        }
        while self.world.tick < tick {
            // The level may have been edited since, so the player follows the record rather than the keys.
            self.world.player = self.moments[self.world.tick].player;
            self.world.step(&self.level, self.moments[self.world.tick + 1].keys, &mut hear);
        }
        (self.world.player, self.world.camera) = (self.moments[tick].player, self.moments[tick].camera);
        self.world.outcome = self.ending.filter(|_| tick == self.last_tick());
    }

    /// Carries on in an edited level. The player stays where they are, unless that is now inside a wall.
    pub fn move_to(&mut self, level: Arc<Level>) {
        let feet = self.world.player.feet(&self.level);
        let resized = (level.player.offset, level.player.size) != (self.level.player.offset, self.level.player.size);
        let was_free = !self.level.is_blocked(self.world.player.bounds(&self.level).grown(-1.0));
        let same_object = |actor: usize| level.map.object_index(self.level.actors[actor].id);
        self.ending = self.ending.and_then(|ending| match ending {
            Outcome::Win(exit) => same_object(exit).map(Outcome::Win),
            Outcome::NextLevel(exit) => same_object(exit).map(Outcome::NextLevel),
            Outcome::Lost => Some(Outcome::Lost),
        });
        self.world.outcome = self.world.outcome.and(self.ending);
        self.world.crowd = self.world.crowd.carried_to(&level, self.start.enemies);
        let player = &mut self.world.player;
        if resized {
            player.stand_at(&level, feet);
        }
        if was_free && player.health > 0 && level.is_blocked(player.bounds(&level).grown(-1.0)) {
            player.stand_at(&level, level.free_spot_near(feet));
        }
        if level.player.falls != self.level.player.falls {
            player.body.falls = level.player.falls;
        }
        self.level = level;
        let now = self.world.tick;
        self.moments[now] = self.moment(self.moments[now].keys);
    }
}

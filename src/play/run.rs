//! A run with its history: it can be wound to any tick, played on from there, and moved to an edited level.

use std::sync::Arc;

use glam::Vec2;

use super::controller::Memory;
use super::kinship::Kinship;
use super::step::Bodies;
use super::{Changes, Crowd, Event, Keys, Outcome, Player, Replay, Start, World};
use crate::level::Level;

/// About 160 MB.
const MOST_KEPT_MEMBERS: usize = 1_800_000;

/// The player after a tick.
#[derive(Debug, Clone)]
struct Moment {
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
    /// The crowd at some ticks, each with what edits have made of its actors since. It is too large to keep for all.
    crowds: Vec<(Crowd, Arc<Kinship>)>,
    /// The ticks between two of them.
    interval: u32,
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
            crowds: vec![(world.crowd.clone(), Arc::default())],
            level,
            start,
            world,
            moments: Vec::new(),
            interval: 16,
            marks: Vec::new(),
            ending: None,
            cut_short: None,
        };
        run.moments.push(run.moment());
        run
    }

    /// A replay played to its end, or until `go_on` says to stop.
    pub fn of_replay(level: Arc<Level>, replay: &Replay, go_on: impl Fn() -> bool) -> Self {
        let start = replay.start_in(&level);
        let mut run = Self::new(level, start);
        for keys in replay.ticks() {
            if run.ending.is_some() || !go_on() {
                run.cut_short = Some(replay.clone());
                break;
            }
            run.step(keys, |_| {});
        }
        run
    }

    pub fn replay(&self) -> Replay {
        Replay::new(self.start, self.moments[1..].iter().map(|moment| (moment.player.held, 1)))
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

    fn moment(&self) -> Moment {
        let player = self.world.player.clone();
        Moment { feet: player.feet(&self.level), player, camera: self.world.camera }
    }

    /// Plays one tick from where the run stands. Whatever came after that is forgotten.
    pub fn step(&mut self, keys: Keys, mut hear: impl FnMut(Event)) {
        if self.world.outcome.is_some() {
            return;
        }
        let now = self.world.tick;
        self.cut_short = None;
        self.moments.truncate(now + 1);
        self.crowds.truncate(self.crowds_until(now));
        self.marks.truncate(self.marks.partition_point(|mark| mark.tick <= now));
        let marked = self.marks.len();
        self.world.step(&self.level, keys, |event| {
            hear(event);
            if !matches!(event, Event::Landed(_)) {
                self.marks.push(Mark { tick: now + 1, event, feet: Vec2::ZERO });
            }
        });
        let moment = self.moment();
        self.marks[marked..].iter_mut().for_each(|mark| mark.feet = moment.feet);
        self.moments.push(moment);
        self.ending = self.world.outcome;
        self.keep_crowd();
    }

    /// How many of the kept crowds are from a tick or before it.
    fn crowds_until(&self, tick: usize) -> usize {
        self.crowds.partition_point(|(crowd, _)| crowd.tick() as usize <= tick)
    }

    /// Copies start close together, so that seeking is quick, and are thinned as a run outgrows its memory.
    fn keep_crowd(&mut self) {
        let crowd = &self.world.crowd;
        if self.crowds.last().is_none_or(|(last, _)| crowd.tick() >= last.tick() + self.interval) {
            let unedited = self.crowds.last().map(|(_, kinship)| kinship).filter(|kinship| kinship.is_identity());
            self.crowds.push((crowd.clone(), unedited.cloned().unwrap_or_default()));
        }
        if self.crowds.len() > 1 && self.crowds.len() * crowd.members.len() > MOST_KEPT_MEMBERS {
            self.crowds = std::mem::take(&mut self.crowds).into_iter().step_by(2).collect();
            self.interval *= 2;
        }
    }

    /// Winds to a tick of the recorded run, keeping what comes after.
    pub fn seek(&mut self, tick: usize, mut hear: impl FnMut(Event)) {
        let tick = tick.min(self.last_tick());
        let (crowd, kinship) = &self.crowds[self.crowds_until(tick) - 1];
        if tick < self.world.tick || crowd.tick() as usize > self.world.tick + 1 {
            self.world.tick = crowd.tick() as usize;
            self.world.crowd = kinship.carry(crowd, &self.level, self.start.enemies);
        }
        while self.world.tick < tick {
            self.world.step_crowd(&self.level, &mut hear);
        }
        // The level may have been edited since, so the player follows the record rather than the keys.
        self.world.player = self.moments[tick].player.clone();
        self.world.camera = self.moments[tick].camera;
        self.world.outcome = if tick == self.last_tick() { self.ending } else { None };
        let marks = &self.marks[self.marks.partition_point(|mark| mark.tick < tick)..];
        marks.iter().take_while(|mark| mark.tick == tick).for_each(|mark| hear(mark.event));
    }

    /// Carries on in an edited level. The player stays where they are, unless that is now inside a wall.
    pub fn move_to(&mut self, level: Arc<Level>) {
        if Arc::ptr_eq(&level, &self.level) {
            return;
        }
        let kinship = Kinship::between(&self.level, &level);
        self.ending = self.ending.and_then(|ending| kinship.outcome(ending));
        self.world.outcome = self.world.outcome.and(self.ending);
        self.world.crowd = kinship.carry(&self.world.crowd, &level, self.start.enemies);
        self.renumber_history(&kinship);
        let now = self.world.tick;
        self.world.player = self.moments[now].player.clone();
        self.refit_player(&level);
        self.level = level;
        self.moments[now] = self.moment();
    }

    fn renumber_history(&mut self, kinship: &Kinship) {
        let mut last: Option<(Changes, Changes)> = None;
        for moment in &mut self.moments {
            let changes = &mut moment.player.changes;
            last.take_if(|(old, _)| old != changes);
            *changes = last.get_or_insert_with(|| (changes.clone(), kinship.changes(changes))).1.clone();
            moment.player.last_harm = moment.player.last_harm.map(|harm| kinship.harm(harm));
        }
        let mut last: Option<(Arc<Kinship>, Arc<Kinship>)> = None;
        for (_, earlier) in &mut self.crowds {
            last.take_if(|(old, _)| !Arc::ptr_eq(old, earlier));
            *earlier = last.get_or_insert_with(|| (earlier.clone(), Arc::new(earlier.then(kinship)))).1.clone();
        }
    }

    fn refit_player(&mut self, level: &Level) {
        let player = &mut self.world.player;
        let old = player.bounds(&self.level);
        if player.bounds(level) != old {
            player.stand_at(level, old.feet());
        }
        let was_free = !self.level.is_blocked(old.grown(-1.0));
        if was_free && player.health > 0 && level.is_blocked(player.bounds(level).grown(-1.0)) {
            player.stand_at(level, level.free_spot_near(old.feet()));
        }
        if level.movement.controller != self.level.movement.controller {
            player.memory = Memory::new(level.movement.controller);
        }
        if level.player.falls != self.level.player.falls {
            player.body.falls = level.player.falls;
        }
    }
}

//! Where every body is on any tick, for those who do not take the ticks in order.

use std::sync::OnceLock;

use glam::Vec2;

use super::Crowd;
use super::step::{Bodies, Sighting, Sightings, is_obstacle};
use crate::level::{Aabb, BoxIndex, Level, Parts};

/// How many turns of bodies are worked out at the most. Each that is kept takes 28 bytes.
const MOST_TURNS: usize = 5_000_000;
/// Long enough for a patrol to show the whole of its beat.
const LONGEST_ROUND: u32 = 1500;
/// Nobody waits more than five minutes for a lift.
const LONGEST_WAIT: u32 = 18_000;
const EARLY_TICKS: u32 = 4096;

pub struct Timetable {
    /// At the last tick that is known.
    crowd: Crowd,
    /// One for each of the crowd's members.
    tracks: Vec<Track>,
    /// Of the tracks that can matter to the player.
    all: BoxIndex,
    obstacles: BoxIndex,
    moving: BoxIndex,
    has_moving_blocks: bool,
    turns: usize,
    /// Whatever still moves does so by the clock, so every tick is known.
    is_settled: bool,
}

/// Where one body is on each tick.
pub struct Track {
    /// From tick 0 until it comes to rest.
    sightings: Vec<Sighting>,
    by_clock: bool,
    /// The first places of what moves by the clock, which are asked for again and again.
    early: OnceLock<Vec<Vec2>>,
    /// All that its box covers.
    haunt: Aabb,
}

/// The bodies on one tick.
pub struct Frame<'a> {
    timetable: &'a Timetable,
    tick: u32,
}

impl Timetable {
    pub fn new(level: &Level, enemies: bool) -> Self {
        let crowd = Crowd::new(level, enemies);
        let tracks = crowd.members.iter().map(|member| {
            let actor = member.of(level);
            let offsets = actor.parts.moves.iter().flat_map(|motion| motion.track());
            let boxes =
                offsets.map(|offset| actor.bounds_at(actor.position + offset).grown(level.terrain.tile.x / 2.0));
            let mut haunt = boxes.fold(member.bounds(level), Aabb::union);
            if actor.parts.moves.as_ref().is_some_and(|motion| motion.period().is_none()) {
                haunt = haunt.union(level.terrain.bounds);
            }
            Track {
                sightings: vec![member.sighting()],
                by_clock: actor.parts.moves.is_some(),
                early: OnceLock::new(),
                haunt,
            }
        });
        let tracks = tracks.collect();
        let mut timetable = Self {
            tracks,
            crowd,
            all: BoxIndex::default(),
            obstacles: BoxIndex::default(),
            moving: BoxIndex::default(),
            has_moving_blocks: false,
            turns: 0,
            is_settled: false,
        };
        timetable.extend_to(level, LONGEST_ROUND);
        timetable
    }

    /// Whether a tick is known.
    #[inline]
    pub fn knows(&self, tick: u32) -> bool {
        self.is_settled || tick <= self.crowd.tick()
    }

    /// Works out the ticks up to one, as far as there is room for them.
    #[inline]
    pub fn prepare(&mut self, level: &Level, tick: u32) {
        // Whoever asks will also look a little further, to see where things are going.
        let tick = tick + LONGEST_ROUND / 4;
        if !self.knows(tick) && self.turns < MOST_TURNS {
            self.extend_to(level, tick.max(self.crowd.tick() * 3 / 2));
        }
    }

    fn extend_to(&mut self, level: &Level, tick: u32) {
        // What has fallen this far can never be touched again, however long it goes on falling.
        let abyss = level.terrain.bounds.max().y + level.numbers.fall_margin + 2.0 * level.player.size.y;
        while !self.knows(tick) && self.turns < MOST_TURNS {
            let stirring: Vec<_> = self.crowd.restless().collect();
            self.crowd.step(level, &mut |_| {});
            self.turns += stirring.len();
            self.is_settled = true;
            for index in stirring.into_iter().chain(self.crowd.restless()) {
                let member = &self.crowd.members[index];
                let actor = member.of(level);
                let track = &mut self.tracks[index];
                if !track.by_clock && actor.parts != Parts::default() && member.bounds(level).min.y < abyss {
                    track.record(self.crowd.tick(), member.sighting());
                    track.haunt =
                        track.haunt.union(member.bounds(level)).union(actor.bounds_at(member.sighting().met_at));
                    self.is_settled = false;
                }
            }
        }
        let matters = |(index, _): &(usize, &Track)| self.crowd.members[*index].of(level).parts != Parts::default();
        let tracks = || self.tracks.iter().enumerate().filter(matters);
        self.all = BoxIndex::new(tracks().map(|(index, track)| (index, track.haunt)));
        let obstacles = tracks().filter(|(index, _)| is_obstacle(level, self.crowd.members[*index].of(level)));
        self.obstacles = BoxIndex::new(obstacles.map(|(index, track)| (index, track.haunt)));
        let moving = || tracks().filter(|(_, track)| track.by_clock || track.sightings.len() > 2);
        self.has_moving_blocks = moving().any(|(index, _)| self.crowd.members[index].of(level).parts.blocks.is_some());
        self.moving = BoxIndex::new(moving().map(|(index, track)| (index, track.haunt)));
    }

    #[inline]
    pub fn at(&self, tick: u32) -> Frame<'_> {
        Frame { timetable: self, tick }
    }

    /// All that an actor's box ever covers.
    pub fn haunt_of(&self, actor: usize) -> Option<Aabb> {
        let index = self.crowd.members.binary_search_by_key(&actor, |member| member.actor as usize).ok()?;
        Some(self.tracks[index].haunt)
    }

    /// Each actor that has a body, with all that it ever covers.
    pub fn haunts(&self) -> impl Iterator<Item = (usize, Aabb)> {
        self.tracks.iter().map(|track| (track.sightings[0].actor as usize, track.haunt))
    }

    /// Whether anything that moves can be stood on or run into.
    pub fn has_moving_blocks(&self) -> bool {
        self.has_moving_blocks
    }

    /// Calls `visit` with each body that still moves at a tick, and ever comes into an area.
    #[inline]
    pub fn visit_moving(&self, area: Aabb, tick: u32, mut visit: impl FnMut(&Track)) {
        self.moving.any(area, |index| {
            let track = &self.tracks[index];
            if track.by_clock || (tick as usize) < track.sightings.len() {
                visit(track);
            }
            false
        });
    }

    /// The most ticks that anything which moves in an area may take to come round again; 0 if nothing does.
    pub fn longest_round(&self, level: &Level, area: Aabb, tick: u32) -> u32 {
        let mut longest = 0;
        self.visit_moving(area, tick, |track| {
            let period =
                level.actors[track.resting().actor as usize].parts.moves.as_ref().and_then(|motion| motion.period());
            longest = longest.max(period.map_or(LONGEST_ROUND, |ticks| (ticks as u32).min(LONGEST_WAIT) + 1));
        });
        longest
    }

    /// Whether anything that still moves ever comes into an area.
    pub fn stirs_in(&self, area: Aabb, tick: u32) -> bool {
        let mut stirs = false;
        self.visit_moving(area, tick, |_| stirs = true);
        stirs
    }
}

impl Track {
    fn record(&mut self, tick: u32, sighting: Sighting) {
        let resting = self.resting();
        self.sightings.resize(tick as usize, resting);
        self.sightings.push(sighting);
    }

    #[inline]
    fn resting(&self) -> Sighting {
        Sighting { moved: Vec2::ZERO, ..self.sightings[self.sightings.len() - 1] }
    }

    #[inline]
    pub fn at(&self, level: &Level, tick: u32) -> Sighting {
        if !self.by_clock {
            return self.sightings.get(tick as usize).copied().unwrap_or_else(|| self.resting());
        }
        let first = self.sightings[0];
        let actor = &level.actors[first.actor as usize];
        let Some(motion) = &actor.parts.moves else { return first };
        let work_out = |tick: u32| actor.position + motion.offset_at(tick);
        let early = self.early.get_or_init(|| (0..EARLY_TICKS).map(work_out).collect());
        let place_at = |tick: u32| early.get(tick as usize).copied().unwrap_or_else(|| work_out(tick));
        let position = place_at(tick);
        let before = place_at(tick.saturating_sub(1));
        Sighting { position, met_at: position, moved: position - before, ..first }
    }
}

impl Bodies for Frame<'_> {
    #[inline]
    fn tick(&self) -> u32 {
        self.tick
    }

    #[inline]
    fn has_obstacles(&self) -> bool {
        self.timetable.crowd.has_obstacles()
    }

    #[inline]
    fn near(&self, level: &Level, area: Aabb) -> Sightings {
        self.sightings_in(level, &self.timetable.all, area)
    }

    #[inline]
    fn obstacles_near(&self, level: &Level, area: Aabb) -> Sightings {
        self.sightings_in(level, &self.timetable.obstacles, area)
    }
}

impl Frame<'_> {
    #[inline]
    fn sightings_in(&self, level: &Level, haunts: &BoxIndex, area: Aabb) -> Sightings {
        let mut near = Sightings::new();
        haunts.any(area, |index| {
            let sighting = self.timetable.tracks[index].at(level, self.tick);
            if level.actors[sighting.actor as usize].bounds_at(sighting.met_at).overlaps(area) {
                near.push(sighting);
            }
            false
        });
        if near.len() > 1 {
            near.sort_unstable_by_key(|sighting| sighting.actor);
        }
        near
    }
}

//! Which states count as the same. States are exact, so every route replays; only "have we been here?" is rough.

use std::hash::{Hash, Hasher};

use glam::{IVec2, Vec2, Vec4};
use rustc_hash::FxHasher;
use smallvec::SmallVec;

use crate::level::{Aabb, Level, floor, floors};
use crate::play::Abilities;
use crate::play::probe::Probe;
use crate::play::timetable::Timetable;
use crate::rules::Controller;

/// How finely states are told apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grain {
    /// For states that are new only by their timing, of which there are many times more.
    Rough,
    Coarse,
    Medium,
    Fine,
}

/// A bucket's size by grain: x and y in SunnyLand's pixels, and their speeds as shares of the top ones.
///
/// Footholds are few and decide everything, so they are told apart more finely than points in the air.
const ON_FOOT: [[f32; 4]; 4] =
    [[11.0, 8.0, 1.0, 0.6], [6.0, 4.0, 0.5, 0.6], [1.5, 2.0, 0.2, 0.2], [0.5, 1.0, 0.1, 0.06]];
const IN_AIR: [[f32; 4]; 4] =
    [[16.0, 16.0, 1.0, 1.0], [12.0, 12.0, 1.0, 0.6], [5.0, 5.0, 0.34, 0.3], [2.0, 2.5, 0.17, 0.15]];
const FROM_ABOVE: [[f32; 4]; 4] =
    [[8.0, 8.0, 1.0, 1.0], [7.0, 7.0, 1.0, 1.0], [2.5, 2.5, 1.0, 1.0], [1.0, 1.0, 1.0, 1.0]];

/// How far ahead a body is looked at, to tell which way it is going.
const LOOK_AHEAD_TICKS: u32 = 24;

/// With this much invincibility left, it does not matter yet where the enemies are.
const SHIELDED_SECS: f32 = 0.3;

const MOST_PHASES: usize = 3;

pub struct Lattice {
    /// Buckets per unit, by whether the player is in the air and by grain.
    density: [[Vec4; 4]; 2],
    /// The size of one of SunnyLand's pixels in this game.
    pub unit: f32,
    /// How far around a standing player a moving body can matter: about a jump.
    range: Vec2,
    /// Whether states differ by how many healing items are left. It multiplies the work, and seldom matters.
    pub counts_healers: bool,
}

/// A number for each moving body nearby, which says where it is in its round.
pub type Phases = SmallVec<u64, MOST_PHASES>;

/// A place to stand, with what has been done to the level around it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Spot(u64);

#[inline]
pub fn mix(value: impl Hash) -> u64 {
    let mut hasher = FxHasher::default();
    value.hash(&mut hasher);
    hasher.finish()
}

#[inline]
pub fn square_of(point: Vec2, side: Vec2) -> IVec2 {
    floor(point / side)
}

/// A square and the eight around it.
pub fn neighbourhood(square: IVec2) -> impl Iterator<Item = IVec2> {
    (0..9).map(move |index| square + IVec2::new(index % 3 - 1, index / 3 - 1))
}

impl Lattice {
    pub fn new(level: &Level) -> Self {
        let tile = level.terrain.tile;
        let abilities = Abilities::of(level).unwrap_or_default();
        let unit = (tile.min_element() / 16.0).max(level.player.size.y / 32.0);
        // A game of very long jumps needs no finer a lattice than its jumps are.
        let across = unit.max(abilities.jump_length / 140.0);
        let down = unit.max(abilities.jump_height / 90.0);
        let speed = abilities.speed.max(Vec2::splat(60.0 * unit));
        let scales = Vec4::new(across, down, speed.x, speed.y);
        let sizes = if level.rules.top_down { [FROM_ABOVE; 2] } else { [ON_FOOT, IN_AIR] };
        Self {
            density: sizes.map(|grains| grains.map(|sizes| 1.0 / (Vec4::from(sizes) * scales))),
            unit: across.max(down),
            range: Vec2::new(abilities.jump_length, abilities.jump_height) + 2.0 * tile,
            counts_healers: false,
        }
    }

    /// Whether finer grains would find nothing more.
    pub fn is_exact(level: &Level) -> bool {
        level.movement.controller == Controller::Grid
    }

    /// The bucket of the player's own state.
    #[inline]
    pub fn bucket(&self, level: &Level, probe: &Probe, grain: Grain) -> u64 {
        let player = &probe.player;
        let density = self.density[usize::from(!probe.is_on_foot())][grain as usize];
        let momentum = player.momentum(level);
        let place = Vec4::new(player.body.position.x, player.body.position.y, momentum.x, momentum.y) * density;
        // Rising and falling never share a bucket, or a flight would end where it had already been.
        let place = floors(place + 0.5 * Vec4::Z);
        let pair = |a: i32, b: i32| u64::from(a as u32) << 32 | u64::from(b as u32);
        let mut hasher = FxHasher::default();
        hasher.write_u64(pair(place.x, place.y));
        hasher.write_u64(pair(place.z, place.w));
        player.hash_moves(level, &mut hasher);
        let flags = [player.invincible_secs > 0.0, player.body.contacts.at_handle, player.in_doorway, player.on_switch];
        hasher.write_u64(u64::from(u32::from_le_bytes(flags.map(u8::from))) << 8 | grain as u64);
        // One who has just been hit must get past where it last stood with more health, and less time to spare.
        let health = if player.invincible_secs > 0.0 { player.health as u64 } else { 0 };
        hasher.write_u64(player.changes.channels().wrapping_add(health << 40));
        hasher.finish()
    }

    /// Which of the buckets across the level a player on foot is in.
    #[inline]
    pub fn column(&self, probe: &Probe, grain: Grain) -> i32 {
        floor(probe.player.body.position * self.density[0][grain as usize].x).x
    }

    /// What else makes a state new: how much is gone nearby. In the air that shows once the player lands.
    #[inline]
    pub fn surroundings(&self, level: &Level, timetable: &Timetable, probe: &Probe) -> u64 {
        /// More than this, and it is where the player has dug to that tells states apart.
        const MOST_COUNTED: usize = 3;
        let worn = probe.player.changes.worn();
        if worn.is_empty() {
            return 0;
        }
        let heals = |actor: u32| level.actors[actor as usize].parts.pickup.is_some_and(|pickup| pickup.heals > 0);
        let eaten = if self.counts_healers { worn.iter().filter(|wear| heals(wear.actor)).count() } else { 0 };
        let gone =
            if probe.is_on_foot() { self.gone_nearby(level, timetable, probe).take(MOST_COUNTED).count() } else { 0 };
        (eaten as u64) << 8 | gone as u64
    }

    /// The enemies and blocks within range that are no more.
    fn gone_nearby(&self, level: &Level, timetable: &Timetable, probe: &Probe) -> impl Iterator<Item = u32> {
        let area = self.within_range(level, probe);
        let changes = &probe.player.changes;
        changes.worn().iter().map(|wear| wear.actor).filter(move |&actor| {
            level.actors[actor as usize].parts.pickup.is_none()
                && changes.is_gone(actor, probe.tick)
                && timetable.haunt_of(actor as usize).is_some_and(|haunt| haunt.overlaps(area))
        })
    }

    #[inline]
    pub fn within_range(&self, level: &Level, probe: &Probe) -> Aabb {
        let bounds = probe.player.bounds(level);
        Aabb { min: bounds.min - self.range, size: bounds.size + 2.0 * self.range }
    }

    /// Time matters only near what moves, and then only by where each such thing is. Each is taken alone.
    #[inline]
    pub fn phases(&self, level: &Level, timetable: &Timetable, probe: &Probe, grain: Grain) -> Phases {
        let far = self.within_range(level, probe);
        let close = probe.player.bounds(level).grown(24.0 * self.unit);
        let side = if grain <= Grain::Coarse { 14.0 } else { 6.0 } * self.unit;
        let is_shielded = probe.player.invincible_secs > SHIELDED_SECS;
        let mut phases = Phases::new();
        let looks_far = probe.is_on_foot() || timetable.has_moving_blocks();
        timetable.visit_moving(if looks_far { far } else { close }, probe.tick, |track| {
            let now = track.at(level, probe.tick);
            let actor = &level.actors[now.actor as usize];
            let bounds = actor.bounds_at(now.position);
            let is_close = bounds.overlaps(close);
            // A flight is followed to its end from each take-off, so only what can be landed on matters from afar.
            let is_near = is_close || bounds.overlaps(far) && (probe.is_on_foot() || actor.parts.blocks.is_some());
            let matters = is_near && !(is_shielded && actor.parts.hurts.is_some() && actor.parts.blocks.is_none());
            if matters && phases.len() < MOST_PHASES && !probe.player.changes.is_gone(now.actor, probe.tick) {
                let place = square_of(now.position, Vec2::splat(if is_close { side } else { 2.0 * side }));
                let soon = track.at(level, probe.tick + LOOK_AHEAD_TICKS).position;
                let heading = (soon - now.position).as_ivec2().signum();
                phases.push(mix((now.actor, place.x, place.y, heading.x * 3 + heading.y, is_close)));
            }
        });
        phases
    }

    pub fn spot(&self, level: &Level, timetable: &Timetable, probe: &Probe) -> Spot {
        let gone = self.gone_nearby(level, timetable, probe).fold(0, |all, actor| mix((all, actor)));
        Spot(mix((self.place(level, probe), gone)))
    }

    /// The square of four cells that the player is in, whether on foot, and with which keys.
    pub fn patch(level: &Level, probe: &Probe) -> u64 {
        let square = square_of(probe.player.feet(level), 2.0 * level.terrain.tile);
        mix((square.x, square.y, probe.is_on_foot(), probe.player.changes.channels()))
    }

    /// Roughly where the player stands, and with which keys.
    #[inline]
    pub fn place(&self, level: &Level, probe: &Probe) -> u64 {
        let tile = level.terrain.tile;
        let bounds = probe.player.bounds(level);
        let square = match level.rules.top_down {
            true => square_of(bounds.centre(), tile),
            false => square_of(bounds.feet() - 0.5 * Vec2::Y, tile * Vec2::new(1.0, 0.5)),
        };
        mix((square.x, square.y, probe.player.changes.channels()))
    }
}

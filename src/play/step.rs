//! The one tick, which play, the search for routes and the jump guide all call.

use glam::Vec2;
use smallvec::SmallVec;

use super::body::touches;
use super::keys::Input;
use super::mover::{self, Bumps, Gait, Surroundings};
use super::player::full_health;
use super::touch::Touch;
use super::{Action, DT, Event, Harm, Keys, Outcome, Player};
use crate::level::{Aabb, Actor, Cell, Contact, Level, Nature, Obstacle};

/// Where a body is on one tick.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sighting {
    /// Index into the level's actors.
    pub actor: u32,
    pub position: Vec2,
    /// Where it stood when it met the player. In SunnyLand a solid may have pushed it on since.
    pub met_at: Vec2,
    /// How far it has come since the tick before.
    pub moved: Vec2,
}

pub type Sightings = SmallVec<Sighting, 4>;

/// Every body but the player, on one tick. None of them moves because of the player.
pub trait Bodies {
    fn tick(&self) -> u32;

    /// Whether any is an [obstacle](is_obstacle).
    fn has_obstacles(&self) -> bool;

    /// Those whose boxes overlap an area, in the order of their actors.
    fn near(&self, level: &Level, area: Aabb) -> Sightings;

    /// The same, but those that are no obstacle may be left out.
    fn obstacles_near(&self, level: &Level, area: Aabb) -> Sightings {
        self.near(level, area)
    }
}

/// Whether a body stops the player's move. SunnyLand's solids push the player out afterwards instead.
pub fn is_obstacle(level: &Level, actor: &Actor) -> bool {
    actor.parts.blocks.is_some() && !pushes_out(level, actor)
}

fn pushes_out(level: &Level, actor: &Actor) -> bool {
    let parts = &actor.parts;
    let is_plain = parts.moves.is_none() && parts.lock.is_none() && parts.breaks.is_none() && parts.bounces.is_none();
    parts.blocks.is_some_and(|blocks| blocks.is_solid()) && is_plain && mover::is_sunnylands(level)
}

/// Plays the player's part of a tick, among bodies that have had theirs.
#[inline]
pub fn step(
    level: &Level,
    bodies: &impl Bodies,
    player: &mut Player,
    keys: Keys,
    emit: &mut impl FnMut(Event),
) -> Option<Outcome> {
    let input = Input::new(player.held, keys);
    player.held = keys;
    player.clip_ticks += u32::from(player.action != Action::Climb || !keys.is_empty());
    let outcome = if player.action == Action::Dead {
        drift(level, player);
        None
    } else {
        live(level, bodies, player, input, emit)
    };
    if player.body.position.y > level.terrain.bounds.max().y + level.numbers.fall_margin {
        return lose(level, player, emit);
    }
    outcome
}

#[inline]
fn live(
    level: &Level,
    bodies: &impl Bodies,
    player: &mut Player,
    input: Input,
    emit: &mut impl FnMut(Event),
) -> Option<Outcome> {
    let before = player.bounds(level);
    let obstacles = if bodies.has_obstacles() { obstacles_near(level, bodies, player) } else { SmallVec::new() };
    let mut bumps = Bumps::new();
    let gait = player.steer(level, input, &obstacles, emit);
    mover::travel(level, &mut player.body, &level.player, gait, &obstacles, &mut bumps);

    let touched = meet_bodies(level, bodies, player);
    let around = surroundings(level, player.bounds(level), gait);
    player.body.contacts.on_ladder |= around.ladder;
    player.invincible_secs = (player.invincible_secs - DT).max(0.0);
    player.settle(level);

    let mut outcome = None;
    if !touched.is_empty() || !bumps.is_empty() || player.in_doorway || player.on_switch {
        outcome = Touch::new(level, bodies.tick(), input, before).apply(player, &bumps, &touched, emit);
    }
    if player.body.contacts.crushed {
        player.take_hit(level, i32::MAX, Harm::Crushed, emit);
    }
    if around.damage > 0 {
        player.take_hit(level, around.damage, Harm::Terrain, emit);
    }
    outcome
}

/// The dead meet nothing.
fn drift(level: &Level, player: &mut Player) {
    let old = player.bounds(level).min;
    let body = &mut player.body;
    body.contacts = Default::default();
    body.velocity.y += level.numbers.gravity * DT;
    body.position += (old + body.velocity * DT) - old;
    body.velocity = body.velocity.min(Vec2::splat(level.movement.sunnyland.max_speed));
    body.stay_in_bounds(level, &level.player, false);
    player.invincible_secs = (player.invincible_secs - DT).max(0.0);
}

/// Ends the run, unless there is a checkpoint to come back to.
#[cold]
fn lose(level: &Level, player: &mut Player, emit: &mut impl FnMut(Event)) -> Option<Outcome> {
    let Some(checkpoint) = player.changes.checkpoint().map(|actor| &level.actors[actor as usize]) else {
        return Some(Outcome::Lost);
    };
    player.teleport(level, checkpoint.bounds_at(checkpoint.position).feet());
    player.health = full_health(level);
    emit(Event::Respawned);
    None
}

/// The bodies that could stop this tick's move.
fn obstacles_near(level: &Level, bodies: &impl Bodies, player: &Player) -> SmallVec<Obstacle, 2> {
    let reach = 2.0 * player.body.velocity.abs().max_element() * DT + 1.5 * level.terrain.tile.max_element();
    let mut obstacles = SmallVec::<Obstacle, 2>::new();
    for sighting in bodies.obstacles_near(level, player.bounds(level).grown(reach)) {
        let actor = &level.actors[sighting.actor as usize];
        let Some(blocks) = actor.parts.blocks else { continue };
        let is_open = actor.parts.lock.is_some_and(|lock| player.changes.opens(lock));
        if pushes_out(level, actor) || is_open || player.changes.is_gone(sighting.actor, bodies.tick()) {
            continue;
        }
        let first = obstacles.len();
        if actor.is_box() {
            let nature = Nature { blocks: blocks.sides, firm: blocks.firm, ..Nature::default() };
            obstacles.push(Obstacle::of_box(actor.bounds_at(sighting.position), nature));
        } else {
            obstacles.extend(actor.pieces_at(sighting.position).iter().map(Obstacle::of_piece));
        }
        for obstacle in &mut obstacles[first..] {
            obstacle.owner = Some(Contact { actor: sighting.actor, velocity: sighting.moved / DT });
        }
    }
    obstacles
}

/// The bodies that the player touches, in file order. SunnyLand's solids push it out as their turn comes.
#[inline]
fn meet_bodies(level: &Level, bodies: &impl Bodies, player: &mut Player) -> Sightings {
    let mut touched = Sightings::new();
    let mut near = bodies.near(level, player.bounds(level));
    let mut next = 0;
    while let Some(&sighting) = near.get(next) {
        next += 1;
        let actor = &level.actors[sighting.actor as usize];
        if pushes_out(level, actor) {
            player.body.leave(&level.player, actor, sighting.met_at);
            near = bodies.near(level, player.bounds(level));
            next = near.partition_point(|other| other.actor <= sighting.actor);
        } else if !player.changes.is_gone(sighting.actor, bodies.tick())
            && touches(&level.player, player.body.position, actor, sighting.met_at)
        {
            player.body.contacts.on_ladder |= actor.parts.ladder;
            touched.push(sighting);
        }
    }
    touched
}

#[inline]
fn surroundings(level: &Level, bounds: Aabb, gait: Gait) -> Surroundings {
    if !mover::is_sunnylands(level) || level.terrain.may_have_shapes {
        return mover::surroundings(level, bounds, gait);
    }
    let cells = level.terrain.sense(bounds);
    let damage = if cells.is(Cell::HAZARD) { mover::surroundings(level, bounds, gait).damage.max(1) } else { 0 };
    Surroundings { ladder: cells.is(Cell::LADDER), damage }
}

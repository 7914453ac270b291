//! A level in play: the player, the other bodies and the camera.

use glam::Vec2;

use super::step::{Bodies, step};
use super::{Crowd, DT, Harm, Keys, Member, Player, Start};
use crate::level::{Aabb, Destination, Level};

/// Numbers are indices into the level's actors.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    Jumped,
    Hurt,
    Died,
    /// The player came back at a checkpoint.
    Respawned,
    Stomped(usize),
    Collected(usize),
    Bounced(usize),
    Broke(usize),
    Switched(usize),
    Checkpoint(usize),
    Teleported(usize),
    /// A hopper came down.
    Landed(usize),
}

/// Numbers are indices into the level's actors.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Win(usize),
    NextLevel(usize),
    Lost,
}

impl Outcome {
    pub fn exit(self) -> Option<usize> {
        match self {
            Self::Win(exit) | Self::NextLevel(exit) => Some(exit),
            Self::Lost => None,
        }
    }

    pub fn label(self, level: &Level) -> String {
        match self.exit().and_then(|exit| level.actors[exit].parts.leads.as_ref()).map(|leads| &leads.to) {
            Some(Destination::Map { name, .. }) => format!("next_level:{name}"),
            Some(_) => "win".to_owned(),
            None => "lost".to_owned(),
        }
    }
}

#[derive(Debug, Clone)]
pub struct World {
    pub tick: usize,
    pub player: Player,
    pub crowd: Crowd,
    /// The view's top-left corner, on screen.
    pub camera: Vec2,
    pub outcome: Option<Outcome>,
}

impl World {
    pub fn new(level: &Level, start: &Start) -> Self {
        let player = Player::new(level, start);
        let camera = camera_within(level, camera_on(level, &player));
        Self { tick: 0, player, crowd: Crowd::new(level, start.enemies), camera, outcome: None }
    }

    pub fn step(&mut self, level: &Level, keys: Keys, mut emit: impl FnMut(Event)) {
        self.step_crowd(level, &mut emit);
        self.outcome = step(level, &self.crowd, &mut self.player, keys, &mut emit);
        let wanted = camera_on(level, &self.player);
        self.camera = camera_within(level, self.camera.lerp(wanted, level.numbers.follow * DT));
    }

    /// The part of a tick that does not depend on the keys.
    pub(super) fn step_crowd(&mut self, level: &Level, emit: &mut impl FnMut(Event)) {
        let changes = &self.player.changes;
        let tick = self.crowd.tick();
        self.crowd.step(level, &mut |event| {
            if !matches!(event, Event::Landed(actor) if changes.is_gone(actor as u32, tick)) {
                emit(event);
            }
        });
        self.tick += 1;
    }

    /// Whether an actor has been collected, killed or broken, or is a lock that stands open.
    pub fn is_gone(&self, level: &Level, actor: usize) -> bool {
        let parts = &level.actors[actor].parts;
        let changes = &self.player.changes;
        let stands_open = parts.leads.is_none() && parts.lock.is_some_and(|lock| changes.opens(lock));
        stands_open || changes.is_gone(actor as u32, self.crowd.tick())
    }

    /// The bodies that are still there.
    pub fn bodies<'a>(&'a self, level: &'a Level) -> impl Iterator<Item = &'a Member> {
        self.crowd.members.iter().filter(|member| !self.is_gone(level, member.actor as usize))
    }

    /// How a run that was lost came to be, in a few words.
    pub fn cause_of_loss(&self, level: &Level) -> String {
        let fatal_harm = if self.player.health <= 0 { self.player.last_harm } else { None };
        match fatal_harm {
            None => "fell off the map".to_owned(),
            Some(Harm::Terrain) => "killed by a hazard".to_owned(),
            Some(Harm::Crushed) => "crushed".to_owned(),
            Some(Harm::Actor(actor)) => format!("killed by {}", level.title_of(actor as usize)),
        }
    }
}

fn camera_on(level: &Level, player: &Player) -> Vec2 {
    level.to_screen(player.body.position).as_vec2() - level.view_size() / 2.0
}

/// A view's corner, on a whole pixel and inside the world. A world smaller than the view keeps to its corner.
fn camera_within(level: &Level, corner: Vec2) -> Vec2 {
    let world = Aabb::from_rect(level.terrain.bounds.as_rect().through(&level.space().screen_from_play));
    corner.round().min(world.max() - level.view_size()).max(world.min)
}

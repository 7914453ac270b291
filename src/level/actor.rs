//! Anything that play treats as a thing of its own: an object, or a painted cell or edge that needs a body.

use std::sync::Arc;

use glam::{IVec2, Vec2};

use super::{Aabb, Behaviour, Blocks, Clip, Collider, Destination, Parts, Piece, Sound};
use crate::rules::{Author, Detail, Edge, Kind, Thing};

/// What an actor was made from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum ActorOrigin {
    /// An index into the map's objects, which is also the actor's own.
    Object(usize),
    Cell {
        layer: usize,
        cell: IVec2,
    },
    /// A run of cells that are empty on every layer.
    EmptyCells,
    Edge(Edge),
    /// A place that a rule states.
    #[default]
    Point,
}

/// The one word for what an actor mainly is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Role {
    /// It does nothing to the player.
    #[default]
    Scenery,
    Player,
    Enemy,
    Item,
    Hazard,
    Solid,
    #[strum(serialize = "one-way platform")]
    OneWay,
    Ladder,
    #[strum(serialize = "exit to another level")]
    NextLevel,
    #[strum(serialize = "exit that wins")]
    Win,
    Teleporter,
    Lift,
    Spring,
    Key,
    Lock,
    Switch,
    Checkpoint,
    #[strum(serialize = "breakable block")]
    Breakable,
}

#[derive(Debug, Clone, Default)]
pub struct Actor {
    /// 0 unless it is an object.
    pub id: u32,
    pub origin: ActorOrigin,
    /// Hidden things take no part.
    pub active: bool,
    pub parts: Parts,
    pub role: Role,
    /// The rule that said what it is.
    pub rule: Option<Arc<Thing>>,
    pub position: Vec2,
    /// None if it has no body.
    pub collider: Option<Collider>,
    /// The collider's box from the position, kept at hand for the tick.
    pub offset: Vec2,
    pub size: Vec2,
    /// It never meets tiles.
    pub trigger: bool,
    /// Wholly part of the terrain, rather than a body.
    pub fixed: bool,
    pub falls: bool,
    /// It was made from its own object alone, so it holds for as long as that is unchanged.
    pub is_self_contained: bool,
    pub health: Option<i32>,
    pub behaviour: Option<Behaviour>,
    pub clips: Arc<[Clip]>,
    pub sounds: Arc<[Sound]>,
}

impl Role {
    pub(super) fn of(parts: &Parts) -> Self {
        match parts {
            Parts { leads: Some(leads), .. } => match leads.to {
                Destination::Win => Self::Win,
                Destination::Map { .. } => Self::NextLevel,
                Destination::Here(_) => Self::Teleporter,
            },
            Parts { pickup: Some(pickup), .. } if pickup.key.is_some() => Self::Key,
            Parts { pickup: Some(_), .. } => Self::Item,
            Parts { hurts: Some(hurts), .. } if hurts.enemy => Self::Enemy,
            Parts { hurts: Some(_), .. } => Self::Hazard,
            Parts { lock: Some(_), .. } => Self::Lock,
            Parts { switch: Some(_), .. } => Self::Switch,
            Parts { bounces: Some(_), .. } => Self::Spring,
            Parts { breaks: Some(_), .. } => Self::Breakable,
            Parts { checkpoint: true, .. } => Self::Checkpoint,
            Parts { ladder: true, .. } => Self::Ladder,
            Parts { blocks: Some(_), moves: Some(_), .. } => Self::Lift,
            Parts { blocks: Some(blocks), .. } if blocks.is_solid() => Self::Solid,
            Parts { blocks: Some(_), .. } => Self::OneWay,
            _ => Self::Scenery,
        }
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn is_exit(self) -> bool {
        matches!(self, Self::NextLevel | Self::Win)
    }

    pub fn is_item(self) -> bool {
        self == Self::Item
    }
}

impl Actor {
    #[inline]
    pub fn bounds_at(&self, position: Vec2) -> Aabb {
        Aabb { min: position + self.offset, size: self.size }
    }

    /// A solid body that stands in the way where it is placed.
    pub fn pushes(&self) -> bool {
        let is_there = self.parts.moves.is_none() && self.parts.lock.is_none_or(|lock| !lock.inverted);
        let is_body = self.active && !self.fixed && self.collider.is_some();
        is_body && is_there && self.parts.blocks.is_some_and(Blocks::is_solid)
    }

    #[inline]
    pub fn is_box(&self) -> bool {
        self.collider.as_ref().is_none_or(|collider| collider.drawn.is_none())
    }

    /// The map that it leads to, as the designer wrote it.
    pub fn next_map(&self) -> Option<&str> {
        match &self.parts.leads.as_ref()?.to {
            Destination::Map { name, .. } => Some(name),
            _ => None,
        }
    }

    /// Whether it is an exit that finishes a level, rather than a door of a world that can be roamed.
    pub fn ends_level(&self) -> bool {
        let is_exit = |rule: &Arc<Thing>| rule.is.iter().chain(&rule.also).any(|kind| *kind == Kind::Exit);
        self.rule.as_ref().is_some_and(is_exit) && !self.leads_by_guess()
    }

    /// A convention that says nothing of where a thing leads keeps what a guess said of that.
    pub fn leads_by_guess(&self) -> bool {
        let Some(rule) = &self.rule else { return false };
        let keeps_guess = rule.is_convention() && rule.detail(Detail::To).is_none() && self.next_map().is_some();
        rule.author == Author::Guess || keeps_guess
    }

    /// Its outline as convex pieces, each with what the actor does by standing there.
    pub fn pieces_at(&self, position: Vec2) -> Vec<Piece> {
        let mut pieces = match self.collider.as_ref().and_then(|collider| collider.drawn.as_ref()) {
            Some(drawn) => drawn.pieces.iter().map(|piece| piece.moved(position)).collect(),
            None => Piece::cut(&self.bounds_at(position).as_rect().corners(), true),
        };
        // A collision shape may have a meaning of its own.
        for piece in pieces.iter_mut().filter(|piece| piece.blocks.is_none() && !piece.ladder && piece.damage == 0) {
            piece.blocks = self.parts.blocks;
            piece.ladder = self.parts.ladder;
            piece.damage = self.parts.hazard_damage();
        }
        pieces
    }

    pub fn clip(&self, name: &str) -> Option<&Clip> {
        self.clips.iter().find(|clip| clip.is_named(name))
    }

    /// Whether its `animation` property gives it clips, rather than its Aseprite file.
    pub fn has_own_clips(&self) -> bool {
        self.clips.first().is_some_and(|clip| !clip.is_tag())
    }

    /// The clip that plays while nothing happens.
    pub fn resting_clip(&self) -> Option<&Clip> {
        self.clip(self.behaviour.map_or("idle", |behaviour| behaviour.clips()[0])).or(self.clips.first())
    }

    pub(super) fn with_collider(self, collider: Option<Collider>) -> Self {
        let bounds = collider.as_ref().map_or_default(|collider| collider.bounds);
        Self { collider, offset: bounds.min, size: bounds.size, ..self }
    }

    /// A player for a map that has no sprite of one.
    pub(super) fn stand_in(feet: Vec2, size: Vec2, falls: bool) -> Self {
        let position = Aabb::standing_at(feet, size).min;
        let actor = Self { active: true, role: Role::Player, position, falls, ..Self::default() };
        actor.with_collider(Some(Collider::plain(Aabb { min: Vec2::ZERO, size })))
    }
}

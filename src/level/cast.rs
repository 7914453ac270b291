//! Making the actors.

use std::sync::Arc;

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::body::Bodies;
use super::clips::tags_as_clips;
use super::directory::Directory;
use super::equip::Equipping;
use super::roster::{Entry, Roster};
use super::{Aabb, Actor, ActorOrigin, Behaviour, Clip, Collider, Role, Sound, Terrain, parse_clips, parse_sounds};
use crate::rules::{Detail, Gait, Kind, Meaning, Movement, Names, Numbers};

/// Something that a rule asks of an actor, and that cannot be done.
#[derive(Debug, Clone)]
pub struct Flaw {
    pub actor: usize,
    /// It reads on from the actor's name.
    pub message: String,
}

#[derive(Debug, Default)]
pub(super) struct Cast {
    pub actors: Vec<Arc<Actor>>,
    pub channels: Vec<String>,
    pub flaws: Vec<Flaw>,
}

/// The player comes first, since the game's numbers follow its size and the other actors follow those.
pub(super) struct Casting<'a> {
    terrain: &'a Terrain,
    roster: Roster<'a>,
    /// By object.
    kept: &'a [Option<Arc<Actor>>],
    pub spawn: Option<usize>,
    making: Making<'a>,
}

/// What many objects share is worked out once.
struct Making<'a> {
    terrain: &'a Terrain,
    bodies: Bodies<'a>,
    clips: FxHashMap<&'a str, Arc<[Clip]>>,
    /// By tile.
    tags: FxHashMap<u32, Arc<[Clip]>>,
    sounds: FxHashMap<&'a str, Arc<[Sound]>>,
}

impl<'a> Casting<'a> {
    pub fn new(terrain: &'a Terrain, kept: &'a [Option<Arc<Actor>>]) -> Self {
        let roster = Roster::new(terrain, kept);
        let bodies = Bodies::new(&terrain.tiles);
        let making = Making {
            terrain,
            bodies,
            clips: FxHashMap::default(),
            tags: FxHashMap::default(),
            sounds: FxHashMap::default(),
        };
        Self { terrain, spawn: roster.spawn(), roster, kept, making }
    }

    /// The player, if the spawn is a tile object.
    pub fn own_player(&mut self) -> Option<Actor> {
        let entry = self.roster.entry(self.spawn?)?;
        entry.meaning.subject.object?.is_tile().then(|| self.making.bare_actor(entry, true))
    }

    /// Where a stand-in starts: on the spawn, or else in the middle of the map.
    pub fn spawn_feet(&self) -> Vec2 {
        let tiles = &self.terrain.tiles;
        let Some(entry) = self.spawn.and_then(|index| self.roster.entry(index)) else {
            return tiles.space.play_from_screen.transform_point2(tiles.map.screen_bounds().centre()).as_vec2();
        };
        entry.meaning.subject.object.map_or(entry.area, |object| tiles.space.area_of(&tiles.map, object)).feet()
    }

    pub fn finish(mut self, numbers: &Numbers, movement: &Movement, directory: &Directory) -> Cast {
        let space = &self.terrain.tiles.space;
        let mut equipping = Equipping { space, numbers, movement, directory, channels: Vec::new(), flaws: Vec::new() };
        let mut cast = Cast { actors: Vec::with_capacity(self.roster.count), ..Cast::default() };
        let mut entries = self.roster.entries.iter();
        for index in 0..self.roster.count {
            if let Some(Some(kept)) = self.kept.get(index) {
                cast.actors.push(kept.clone());
                continue;
            }
            let Some(entry) = entries.next() else { break };
            let is_spawn = self.spawn == Some(index);
            let mut actor = self.making.bare_actor(entry, is_spawn);
            let parts = equipping.parts(&entry.meaning, actor.bounds_at(actor.position));
            if is_spawn {
                // A door that the player starts at is still a door.
                if actor.trigger {
                    actor.parts.leads = parts.leads;
                }
            } else {
                actor.parts = parts;
                self.making.animate(&mut actor, &entry.meaning, numbers);
            }
            if !is_spawn || actor.parts.leads.is_some() {
                actor.role = Role::of(&actor.parts);
                actor.rule = entry.meaning.decider.cloned();
            }
            actor.is_self_contained = equipping.flaws.is_empty() && !involves_others(&entry.meaning);
            cast.flaws.extend(equipping.flaws.drain(..).map(|message| Flaw { actor: index, message }));
            cast.actors.push(Arc::new(actor));
        }
        if self.roster.is_cut_short
            && let Some(actor) = cast.actors.len().checked_sub(1)
        {
            let message = "is the last cell that can be made a thing of its own; the rest do nothing".to_owned();
            cast.flaws.push(Flaw { actor, message });
        }
        cast.channels = equipping.channels;
        cast
    }
}

/// Spawns compete, channels are numbered across the map, and paths and doors name other objects.
fn involves_others(meaning: &Meaning) -> bool {
    meaning.spawn_rule.is_some()
        || meaning.mentions(Detail::Path)
        || meaning.is_any(&[Kind::Lift, Kind::Door, Kind::Teleporter, Kind::Key, Kind::Lock, Kind::Switch])
}

impl<'a> Making<'a> {
    fn text(meaning: &Meaning<'a>, names: &Names) -> Option<&'a str> {
        meaning.matcher.property(names, meaning.subject.properties)?.1.value.as_str()
    }

    /// An actor with its body, but no parts.
    fn bare_actor(&mut self, entry: &Entry<'a>, is_spawn: bool) -> Actor {
        let (meaning, tiles) = (&entry.meaning, &self.terrain.tiles);
        let names = &tiles.rules.properties;
        let mut actor = Actor { origin: entry.origin, active: entry.active, trigger: true, ..Actor::default() };
        actor.position = entry.area.min;
        let collider = match entry.origin {
            ActorOrigin::Object(index) => {
                let object = &tiles.map.objects[index];
                actor.id = object.id;
                actor.position = self.bodies.position_of(object);
                actor.trigger = !object.is_tile();
                self.bodies.of_object(object, meaning, is_spawn)
            }
            ActorOrigin::Cell { layer, cell } => {
                tiles.map.layers[layer].cells().and_then(|cells| self.bodies.of_cell(layer, cells.get(cell)))
            }
            _ => Some(Collider::plain(Aabb { min: Vec2::ZERO, size: entry.area.size })),
        };
        if let Some(text) = Self::text(meaning, &names.animation) {
            actor.clips =
                self.clips.entry(text).or_insert_with(|| parse_clips(text).unwrap_or_default().into()).clone();
        }
        if actor.clips.is_empty()
            && let Some(object) = meaning.subject.object
            && let Some(tile) = tiles.map.tile_of(object)
        {
            actor.clips = self.tags.entry(object.gid.id()).or_insert_with(|| tags_as_clips(tile).into()).clone();
        }
        if let Some(text) = Self::text(meaning, &names.sound) {
            let parse = || parse_sounds(text).unwrap_or_default().into();
            actor.sounds = self.sounds.entry(text).or_insert_with(parse).clone();
        }
        let own =
            |names: &Names| meaning.matcher.property(names, meaning.subject.properties).map(|(_, found)| &found.value);
        let health = meaning.number(Detail::Health).map(f64::from).or_else(|| own(&names.health)?.as_number());
        actor.health = health.map(|points| (points as i32).max(1));
        let has_gravity = !actor.trigger && own(&names.gravity).map_or(is_spawn, |value| value.is_true());
        actor.falls = meaning.flag(Detail::Falls).unwrap_or(has_gravity) && collider.is_some() && !tiles.rules.top_down;
        if is_spawn {
            actor.role = Role::Player;
            actor.rule = meaning.spawn_rule.map(|(_, rule)| rule.clone());
        }
        actor.with_collider(collider)
    }

    /// Settles how an actor with its parts moves, or that it is part of the terrain.
    fn animate(&self, actor: &mut Actor, meaning: &Meaning<'a>, numbers: &Numbers) {
        let rules = &self.terrain.tiles.rules;
        // The SunnyLand engine moves only tile objects, and its frogs only if they have clips.
        let can_move = |gait: &Gait| {
            let has_clips = || Self::text(meaning, &rules.properties.animation).is_some();
            meaning.is_stated() || !actor.trigger && (*gait != Gait::Hop || has_clips())
        };
        let gait = meaning.word(Detail::Behaviour).filter(can_move);
        if actor.collider.is_some() && actor.parts.moves.is_none() {
            actor.behaviour = gait.and_then(|gait| Behaviour::of(gait, meaning, numbers));
        }
        if actor.parts.moves.is_some() || gait == Some(Gait::Hover) {
            actor.falls = false;
        }
        if actor.falls || actor.behaviour.is_some() {
            actor.trigger = false;
            return;
        }
        let is_terrain = actor.collider.is_some() && actor.parts.is_terrain();
        // There solids push, and hazards are pushed, like any other body.
        let is_sunnyland_body = !rules.engine.drawn_shapes
            && !meaning.is_stated()
            && actor.parts.blocks.is_none_or(|blocks| blocks.is_solid() && actor.is_box());
        actor.fixed = is_terrain && !is_sunnyland_body;
    }
}

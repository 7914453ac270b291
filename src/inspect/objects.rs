//! The facts about objects.

use serde::Serialize;

use super::explain::explain_actor;
use super::tiles::{Animations, animations};
use super::{Facts, Named, Number, ShapeFacts, pair, properties};
use crate::level::{Actor, Level};
use crate::map::Orientation;

#[derive(Debug, Serialize)]
pub struct ObjectDetails {
    id: u32,
    name: String,
    class: String,
    layer: String,
    gid: Option<u32>,
    flips: Vec<&'static str>,
    template: Option<String>,
    shape: &'static str,
    position: [Number; 2],
    size: [Number; 2],
    rotation: Number,
    visible: bool,
    role: &'static str,
    body: &'static str,
    collider: Option<ShapeFacts>,
    health: Option<i32>,
    behaviour: Option<&'static str>,
    animations: Animations,
    sounds: Named<String>,
}

fn body_words(actor: &Actor) -> &'static str {
    match actor {
        Actor { active: false, .. } => "none: it is hidden",
        Actor { collider: None, .. } => "none",
        Actor { fixed: true, .. } => "part of the ground",
        _ if actor.parts.moves.is_some() => "follows its path",
        Actor { falls: true, .. } => "falls",
        Actor { trigger: true, .. } if actor.parts.blocks.is_none() => "trigger",
        _ => "does not fall",
    }
}

pub fn object_facts(level: &Level, index: usize) -> Facts<ObjectDetails> {
    let map = &*level.map;
    let object = &map.objects[index];
    let actor = &level.actors[index];
    let bounds = actor.bounds_at(actor.position).as_rect();
    let details = ObjectDetails {
        id: object.id,
        name: object.name.to_string(),
        class: map.class_of(object).to_owned(),
        layer: map.layers[object.layer].name.clone(),
        gid: object.is_tile().then_some(object.gid.id()),
        flips: object.gid.flip_names(map.grid.orientation == Orientation::Hexagonal),
        template: object.template.as_ref().map(|template| template.source.path.to_string_lossy().into_owned()),
        shape: if object.is_tile() { "tile" } else { object.shape.name() },
        position: pair(object.position),
        size: pair(map.size_of(object)),
        rotation: Number(object.rotation),
        visible: object.visible,
        role: actor.role.name(),
        body: body_words(actor),
        collider: actor.collider.as_ref().map(|collider| ShapeFacts::new(collider.shape, bounds)),
        health: actor.health,
        behaviour: actor.behaviour.map(|behaviour| behaviour.name()),
        animations: animations(map.tile_of(object), &actor.clips),
        sounds: Named(actor.sounds.iter().map(|sound| (sound.name.clone(), sound.path.clone())).collect()),
    };
    let properties = properties::facts(map, map.object_properties(object));
    Facts { details, explanation: Some(explain_actor(level, index)), properties }
}

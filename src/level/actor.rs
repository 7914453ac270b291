//! What the game makes of each object.

use std::sync::Arc;

use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;

use super::cell::property_rule;
use super::collider::{self, Collider};
use super::{
    Aabb, Arrival, Behaviour, Blocks, Cell, Clip, Destination, Hurts, Leads, Parts, Pickup, Piece, Sound,
    layer_meaning, parse_clips, parse_sounds,
};
use crate::map::{IRect, Inherited, Map, Object, Shape};
use crate::rules::{self, Names, Numbers, Rules};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Role {
    /// It does nothing to the player.
    #[default]
    Scenery,
    Player,
    Enemy,
    Item {
        heals: bool,
        scores: bool,
    },
    Hazard,
    Solid,
    OneWay,
    Ladder,
    /// Loads the map that the object's name gives.
    NextLevel,
    Win,
}

#[derive(Debug, Clone, Default)]
pub struct Actor {
    pub id: u32,
    /// Hidden things take no part.
    pub active: bool,
    pub parts: Parts,
    pub role: Role,
    /// The rule that gave it its role.
    pub rule: Option<Arc<str>>,
    pub position: Vec2,
    /// None if it has no body.
    pub collider: Option<Collider>,
    /// The collider's box from the position, kept at hand for the tick.
    pub offset: Vec2,
    pub size: Vec2,
    /// A shape object: it never meets tiles.
    pub trigger: bool,
    /// Wholly part of the terrain, rather than a body.
    pub fixed: bool,
    pub falls: bool,
    pub health: Option<i32>,
    pub behaviour: Option<Behaviour>,
    pub clips: Arc<[Clip]>,
    pub sounds: Arc<[Sound]>,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::Scenery => "scenery",
            Self::Player => "player",
            Self::Enemy => "enemy",
            Self::Item { .. } => "item",
            Self::Hazard => "hazard",
            Self::Solid => "solid",
            Self::OneWay => "one-way platform",
            Self::Ladder => "ladder",
            Self::NextLevel => "exit to another level",
            Self::Win => "exit that wins",
        }
    }

    fn parts(self, object: &Object, numbers: &Numbers) -> Parts {
        let mut parts = Parts::default();
        match self {
            Self::Scenery | Self::Player => {}
            Self::Enemy | Self::Hazard => parts.hurts = Some(Hurts { damage: 1, enemy: self == Self::Enemy }),
            Self::Item { heals, scores } => {
                let score = if scores { numbers.item_score as i32 } else { 0 };
                parts.pickup = Some(Pickup { heals: heals.into(), score, key: None });
            }
            Self::Solid => parts.blocks = Some(Blocks::SOLID),
            Self::OneWay => parts.blocks = Some(Blocks::ONE_WAY),
            Self::Ladder => parts.ladder = true,
            Self::NextLevel => {
                let to = Destination::Map { name: object.name.clone(), arrival: Arrival::Spawn };
                parts.leads = Some(Leads { to, on_key: false });
            }
            Self::Win => parts.leads = Some(Leads { to: Destination::Win, on_key: false }),
        }
        parts
    }

    pub fn is_exit(self) -> bool {
        matches!(self, Self::NextLevel | Self::Win)
    }

    pub fn is_item(self) -> bool {
        matches!(self, Self::Item { .. })
    }
}

impl Actor {
    #[inline]
    pub fn bounds_at(&self, position: Vec2) -> Aabb {
        Aabb { min: position + self.offset, size: self.size }
    }

    /// A solid body, which pushes others out.
    pub fn pushes(&self) -> bool {
        self.active && self.role == Role::Solid && !self.fixed && self.collider.is_some()
    }

    #[inline]
    pub fn is_box(&self) -> bool {
        self.collider.as_ref().is_none_or(|collider| collider.drawn.is_none())
    }

    /// Its outline as convex pieces, each with what the actor does by standing there.
    pub fn pieces_at(&self, position: Vec2) -> Vec<Piece> {
        let mut pieces = match self.collider.as_ref().and_then(|collider| collider.drawn.as_ref()) {
            Some(drawn) => drawn.pieces.iter().map(|piece| piece.moved(position)).collect(),
            None => Piece::cut(&self.bounds_at(position).as_rect().corners(), true),
        };
        for piece in &mut pieces {
            piece.blocks = self.parts.blocks;
            piece.ladder = self.parts.ladder;
            piece.damage = self.parts.hazard_damage();
        }
        pieces
    }

    pub fn clip(&self, name: &str) -> Option<&Clip> {
        self.clips.iter().find(|clip| clip.name == name)
    }

    /// The clip that plays while nothing happens.
    pub fn resting_clip(&self) -> Option<&Clip> {
        self.clip(self.behaviour.map_or("idle", |behaviour| behaviour.clips()[0])).or(self.clips.first())
    }

    pub(super) fn with_collider(self, collider: Option<Collider>) -> Self {
        let bounds = collider.as_ref().map(|collider| collider.bounds).unwrap_or_default();
        Self { collider, offset: bounds.min, size: bounds.size, ..self }
    }

    /// A player for a map that has none, standing on the spawn marker if there is one.
    pub(super) fn stand_in(map: &Map, spawn: Option<usize>, top_down: bool) -> Self {
        let side = map.grid.tile.y as f32 / 16.0;
        let size = if top_down { Vec2::splat(10.0) } else { Vec2::new(11.0, 19.0) } * side;
        let area = spawn.map_or_else(
            || map.screen_bounds(),
            |index| map.objects[index].bounds.moved(map.layers[map.objects[index].layer].total.offset),
        );
        let feet = if spawn.is_some() { Aabb::from_rect(area).feet() } else { area.centre().as_vec2() };
        let actor = Self {
            active: true,
            role: Role::Player,
            position: Aabb::standing_at(feet, size).min,
            falls: !top_down,
            ..Self::default()
        };
        actor.with_collider(Some(Collider::plain(Aabb { min: Vec2::ZERO, size })))
    }
}

/// What many objects share is worked out once.
struct Casting<'a> {
    map: &'a Map,
    rules: &'a Rules,
    layers: Vec<Option<(Role, Arc<str>)>>,
    clips: FxHashMap<&'a str, Arc<[Clip]>>,
    sounds: FxHashMap<&'a str, Arc<[Sound]>>,
    visible_parts: FxHashMap<u32, IRect>,
}

/// An actor for each object, and the index of the player's.
pub(super) fn cast(map: &Map, rules: &Rules) -> (Vec<Actor>, Option<usize>) {
    let roles = [
        (Cell::SOLID, Role::Solid),
        (Cell::ONE_WAY, Role::OneWay),
        (Cell::LADDER, Role::Ladder),
        (Cell::HAZARD, Role::Hazard),
    ];
    let layer_role = |layer: usize| {
        let (cell, rule) = layer_meaning(map, rules, layer)?;
        roles.iter().find(|(kind, _)| *kind == cell).map(|(_, role)| (*role, rule.into()))
    };
    let (clips, sounds, visible_parts) = Default::default();
    let mut casting =
        Casting { map, rules, layers: (0..map.layers.len()).map(layer_role).collect(), clips, sounds, visible_parts };
    let candidates = || map.objects.iter().enumerate().filter(|(_, object)| casting.is_active(object));
    let spawn = (candidates().find(|(_, object)| casting.called(object, &rules.objects.player).is_some()))
        .or_else(|| candidates().find(|(_, object)| casting.tag(map.object_properties(object)) == Some("player")))
        .map(|(index, _)| index);
    (map.objects.iter().enumerate().map(|(index, object)| casting.actor(object, spawn == Some(index))).collect(), spawn)
}

/// Fills in what depends on the game's numbers, which themselves depend on the player's size.
pub(super) fn give_numbers(actors: &mut [Actor], map: &Map, rules: &Rules, numbers: &Numbers) {
    for (actor, object) in actors.iter_mut().zip(&map.objects) {
        actor.parts = actor.role.parts(object, numbers);
        if actor.behaviour.is_some() {
            actor.behaviour = behaviour_of(map, rules, object).map(|kind| Behaviour::usual(kind, numbers));
        }
    }
}

fn behaviour_of(map: &Map, rules: &Rules, object: &Object) -> Option<rules::Behaviour> {
    let labels = [&*object.name, if rules.engine.any_case { map.class_of(object) } else { "" }];
    labels.into_iter().find_map(|label| rules.behaviours.get(label).copied())
}

impl<'a> Casting<'a> {
    fn is_active(&self, object: &Object) -> bool {
        object.visible && self.map.layers[object.layer].total.visible
            || self.rules.engine.hidden_layers && !object.is_tile()
    }

    fn text(&self, names: &Names, properties: Inherited<'a>) -> Option<&'a str> {
        names.find(properties, self.rules.engine.any_case)?.1.value.as_str()
    }

    fn tag(&self, properties: Inherited<'a>) -> Option<&'a str> {
        self.text(&self.rules.properties.tag, properties).filter(|tag| !tag.is_empty())
    }

    /// The rule by which an object goes by one of some names.
    fn called(&self, object: &Object, names: &Names) -> Option<Arc<str>> {
        let any_case = self.rules.engine.any_case;
        let labels = [("name", object.name.as_str()), ("class", if any_case { self.map.class_of(object) } else { "" })];
        let (kind, label) =
            labels.into_iter().find(|(_, label)| !label.is_empty() && names.matches(label, any_case))?;
        Some(format!("its {kind}, {label}").into())
    }

    fn role(&self, object: &'a Object, properties: Inherited<'a>) -> Option<(Role, Arc<str>)> {
        let (objects, names, any_case) = (&self.rules.objects, &self.rules.properties, self.rules.engine.any_case);
        let item = || Role::Item {
            heals: self.called(object, &objects.healing).is_some(),
            scores: self.called(object, &objects.scoring).is_some(),
        };
        let named = |names: &Names, role: Role| Some((role, self.called(object, names)?));
        let marked =
            |names: &Names, role: Role| Some((role, property_rule("object", names.on(properties, any_case)?).into()));
        if let Some(tag) = self.tag(properties) {
            let role = match &*if any_case { tag.to_ascii_lowercase().into() } else { std::borrow::Cow::Borrowed(tag) }
            {
                "enemy" => Role::Enemy,
                "item" => item(),
                "hazard" => Role::Hazard,
                "solid" => Role::Solid,
                "next_level" => Role::NextLevel,
                "win" => Role::Win,
                _ => return named(&objects.win, Role::Win),
            };
            return Some((role, format!("its tag, {tag}").into()));
        }
        let passable = names.solid.switch(properties, any_case).is_some_and(|(on, _)| !on);
        let has_shapes = || self.map.tile_of(object).is_some_and(|tile| tile.shapes().iter().any(Object::has_extent));
        // A class `platform` is one-way; an object that is merely named so is usually plain ground.
        let platform = objects
            .one_way
            .matches(self.map.class_of(object), any_case)
            .then(|| (Role::OneWay, format!("its class, {}", self.map.class_of(object)).into()));
        (marked(&names.hazard, Role::Hazard))
            .or_else(|| named(&objects.hazard, Role::Hazard))
            .or_else(|| marked(&names.one_way, Role::OneWay).filter(|_| any_case))
            .or(platform)
            .or_else(|| named(&objects.win, Role::Win))
            .or_else(|| self.called(object, &objects.item).map(|rule| (item(), rule)))
            .or_else(|| named(&objects.enemy, Role::Enemy))
            .or_else(|| marked(&names.solid, Role::Solid))
            .or_else(|| self.layers[object.layer].clone().filter(|_| !passable))
            .or_else(|| {
                (self.rules.engine.drawn_shapes && !passable && has_shapes())
                    .then(|| (Role::Solid, "its tile's collision shapes".into()))
            })
    }

    fn collider(&mut self, object: &Object, role: Role, properties: Inherited) -> Option<Collider> {
        let (map, engine, names) = (self.map, self.rules.engine, &self.rules.properties);
        let Some(tile) = map.tile_of(object) else {
            // Other engines mark an exit or an item with a point.
            let side = map.grid.tile.as_vec2();
            let marks = engine.any_case && object.shape == Shape::Point && (role.is_exit() || role.is_item());
            return Collider::of_shape_object(object, engine)
                .or_else(|| marks.then(|| Collider::plain(Aabb { min: -side / 2.0, size: side })));
        };
        let whole = || Collider::of_image(map, object, tile, IRect::at(IVec2::ZERO, tile.size()), engine);
        let is_solid =
            matches!(role, Role::Solid | Role::OneWay) || names.solid.on(properties, engine.any_case).is_some();
        if is_solid && !engine.drawn_shapes {
            return Some(whole());
        }
        Collider::of_tile_shapes(map, object, tile, engine).or_else(|| is_solid.then(whole)).or_else(|| {
            let needs_body = role == Role::Player
                || engine.any_case && role != Role::Scenery
                || names.gravity.find(properties, engine.any_case).is_some();
            let part = needs_body
                .then(|| *self.visible_parts.entry(object.gid.id()).or_insert_with(|| collider::visible_part(tile)))?;
            Some(Collider::of_image(map, object, tile, part, engine))
        })
    }

    fn actor(&mut self, object: &'a Object, is_player: bool) -> Actor {
        let (rules, properties) = (self.rules, self.map.object_properties(object));
        let (names, any_case) = (&rules.properties, rules.engine.any_case);
        let (role, rule) = match is_player {
            true => (Role::Player, self.called(object, &rules.objects.player).or(Some("its tag, player".into()))),
            false => self.role(object, properties).map_or((Role::Scenery, None), |(role, rule)| (role, Some(rule))),
        };
        let (animation, sound) = (self.text(&names.animation, properties), self.text(&names.sound, properties));
        let clips = animation
            .map(|text| self.clips.entry(text).or_insert_with(|| parse_clips(text).unwrap_or_default().into()).clone());
        let sounds = sound.map(|text| {
            self.sounds.entry(text).or_insert_with(|| parse_sounds(text).unwrap_or_default().into()).clone()
        });
        let collider = self.collider(object, role, properties);
        let can_move = object.is_tile() && collider.is_some();
        let behaviour = behaviour_of(self.map, rules, object)
            .filter(|behaviour| can_move && !is_player && (*behaviour != rules::Behaviour::Hop || animation.is_some()));
        let gravity = names.gravity.switch(properties, any_case).map_or(is_player, |(on, _)| on);
        let falls = gravity && can_move && !rules.top_down && behaviour != Some(rules::Behaviour::Hover);
        let stays = !falls && behaviour.is_none();
        let is_plain_body =
            !rules.engine.drawn_shapes && collider.as_ref().is_some_and(|collider| collider.drawn.is_none());
        let health = names.health.find(properties, any_case).and_then(|(_, property)| property.value.as_number());
        let actor = Actor {
            id: object.id,
            active: self.is_active(object),
            role,
            rule,
            position: collider::position(self.map, object, rules.engine),
            trigger: !object.is_tile(),
            fixed: collider.is_some()
                && match role {
                    Role::OneWay => true,
                    Role::Solid => stays && !is_plain_body,
                    Role::Ladder | Role::Hazard => stays && rules.engine.drawn_shapes,
                    _ => false,
                },
            falls,
            health: health.map(|points| (points as i32).max(1)),
            behaviour: behaviour.map(|kind| Behaviour::usual(kind, &Numbers::default())),
            clips: clips.unwrap_or_default(),
            sounds: sounds.unwrap_or_default(),
            ..Actor::default()
        };
        actor.with_collider(collider)
    }
}

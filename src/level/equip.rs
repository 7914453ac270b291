//! Giving an actor the parts that its meaning calls for.

use std::path::Path;

use super::directory::Directory;
use super::effect::{damage_of, sides_of};
use super::paths::motion_of;
use super::{
    Aabb, Arrival, Breaks, Channel, Destination, Effect, Hurts, Leads, Lock, Parts, Pickup, Sides, Space, Switch,
};
use crate::map::Value;
use crate::rules::{Controller, Detail, Gait, Kind, Meaning, Movement, Numbers};

/// A spring that states no strength is so many times as strong as a jump.
const USUAL_SPRING: f32 = 1.5;

/// Whether the terrain alone cannot stand for it.
pub(super) fn needs_actor(meaning: &Meaning) -> bool {
    let is_terrain =
        |kind: &Kind| matches!(kind, Kind::Solid | Kind::OneWay | Kind::Slope | Kind::Ladder | Kind::Hazard);
    let moves = meaning.mentions(Detail::Path)
        || meaning.is_set(Detail::Falls)
        || meaning.word(Detail::Behaviour).is_some_and(|gait: Gait| gait != Gait::None);
    meaning.spawn_rule.is_some() || !meaning.kinds().iter().all(is_terrain) || moves && !meaning.kinds().is_empty()
}

pub(super) struct Equipping<'a> {
    pub space: &'a Space,
    pub numbers: &'a Numbers,
    pub movement: &'a Movement,
    pub directory: &'a Directory,
    /// Their names, by number.
    pub channels: Vec<String>,
    /// What could not be made of the thing in hand.
    pub flaws: Vec<String>,
}

impl Equipping<'_> {
    /// `body` is the thing's box where it is placed.
    pub fn parts(&mut self, meaning: &Meaning, body: Aabb) -> Parts {
        let effect = Effect::of(meaning);
        let mut parts = Parts { blocks: effect.blocks, ladder: effect.ladder, ..Parts::default() };
        for kind in meaning.kinds() {
            self.add(&mut parts, *kind, meaning);
        }
        match motion_of(meaning, body, self.space, self.directory) {
            Ok(motion) => parts.moves = motion,
            Err(flaw) => self.flaws.push(flaw),
        }
        parts
    }

    fn add(&mut self, parts: &mut Parts, kind: Kind, meaning: &Meaning) {
        let on_key = || meaning.is_set(Detail::OnKey);
        match kind {
            Kind::Hazard | Kind::Enemy => {
                parts.hurts = Some(Hurts { damage: damage_of(meaning), enemy: meaning.is(Kind::Enemy) });
            }
            Kind::Exit => parts.leads = Some(Leads { to: exit_to(meaning), on_key: on_key() }),
            Kind::Door | Kind::Teleporter => {
                parts.leads = self.door_to(meaning).map(|to| Leads { to, on_key: on_key() })
            }
            Kind::Spring => {
                parts.bounces = Some(meaning.number(Detail::Strength).unwrap_or(USUAL_SPRING * self.jump_speed()));
            }
            Kind::Item | Kind::Key => {
                let key = if meaning.is(Kind::Key) { self.channel(meaning) } else { None };
                let heals = meaning.number(Detail::Heals).unwrap_or(0.0) as i32;
                parts.pickup = Some(Pickup { heals, score: self.score(meaning), key });
            }
            Kind::Lock => {
                let inverted = meaning.is_set(Detail::Inverted);
                parts.lock = self.channel(meaning).map(|channel| Lock { channel, inverted });
            }
            Kind::Switch => {
                let toggles = meaning.is_set(Detail::Toggles);
                parts.switch = self.channel(meaning).map(|channel| Switch { channel, toggles, on_key: on_key() });
            }
            Kind::Checkpoint => parts.checkpoint = true,
            Kind::Breakable => {
                let from = sides_of(meaning, Detail::BreaksFrom).unwrap_or(Sides::BOTTOM);
                parts.breaks = Some(Breaks { from, delay_secs: meaning.number(Detail::DelaySecs).unwrap_or(0.0) });
            }
            Kind::Nothing | Kind::Spawn | Kind::Solid | Kind::OneWay | Kind::Slope | Kind::Ladder | Kind::Lift => {}
        }
    }

    fn jump_speed(&self) -> f32 {
        match self.movement.controller {
            Controller::Sunnyland => self.movement.sunnyland.jump_speed,
            _ => self.movement.platformer.jump_speed,
        }
    }

    fn score(&self, meaning: &Meaning) -> i32 {
        let usual = self.numbers.item_score as i32;
        match meaning.value(Detail::Score) {
            Some(Value::Bool(true)) => usual,
            Some(_) => meaning.number(Detail::Score).unwrap_or(0.0) as i32,
            None if meaning.is_stated() && meaning.is(Kind::Item) => usual,
            None => 0,
        }
    }

    /// Those that name no channel share one.
    fn channel(&mut self, meaning: &Meaning) -> Option<Channel> {
        let name = meaning.text(Detail::Channel).unwrap_or_default();
        if let Some(known) = self.channels.iter().position(|known| meaning.matcher.fits(known, &name)) {
            return Some(Channel(known as u8));
        }
        if self.channels.len() == Channel::COUNT {
            self.flaws.push(format!("is on a channel past the {} that a map can have", Channel::COUNT));
            return None;
        }
        self.channels.push(name);
        Some(Channel(self.channels.len() as u8 - 1))
    }

    /// None for a door that is only a place to arrive.
    fn door_to(&mut self, meaning: &Meaning) -> Option<Destination> {
        let subject = &meaning.subject;
        let arrival = arrival_of(meaning);
        let name = meaning.text(Detail::To);
        let stays = name.as_deref().is_none_or(|name| names_file(name, subject.map.path()));
        if stays && arrival != Arrival::Spawn {
            if let Some(feet) = self.directory.feet_at(subject.map, self.space, &arrival, subject.object) {
                return Some(Destination::Here(feet));
            }
            if let (None, Arrival::Named(place)) = (&name, &arrival) {
                self.flaws.push(format!("leads to `{place}`, but this map has nothing of that name"));
            }
        }
        Some(Destination::Map { name: name?, arrival })
    }
}

/// Whether a map's name as a designer wrote it, with or without its extension, is that of a file.
pub fn names_file(name: &str, path: &Path) -> bool {
    let name = std::ffi::OsStr::new(name.trim_start_matches("./"));
    path.file_name() == Some(name) || path.file_stem() == Some(name)
}

fn exit_to(meaning: &Meaning) -> Destination {
    if !meaning.mentions(Detail::To) {
        return Destination::Win;
    }
    Destination::Map { name: meaning.text(Detail::To).unwrap_or_default(), arrival: arrival_of(meaning) }
}

fn arrival_of(meaning: &Meaning) -> Arrival {
    if let Some(name) = meaning.text(Detail::Arrive) {
        let left = meaning.subject.map.path().file_stem().unwrap_or_default().to_string_lossy();
        return Arrival::Named(name.replace("{map}", &left));
    }
    if let Some(cell) = meaning.pair(Detail::ArriveCell) {
        return Arrival::Cell(cell.floor().as_ivec2());
    }
    meaning.pair(Detail::ArriveAt).map_or(Arrival::Spawn, Arrival::Point)
}

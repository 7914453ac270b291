//! Which actors of an edited level are those of the level before.

use rustc_hash::FxHashMap;

use super::{Changes, Crowd, Harm, Outcome};
use crate::level::{Actor, Channel, Level};

/// An actor that was moved in the editor counts as new. The default is no edit at all.
#[derive(Debug, Default)]
pub struct Kinship(Option<Pairs>);

#[derive(Debug)]
struct Pairs {
    /// By the old index.
    actors: Vec<Option<u32>>,
    channels: FxHashMap<Channel, Channel>,
}

fn identity(actor: &Actor) -> (u32, [u32; 2]) {
    (actor.id, actor.position.to_array().map(f32::to_bits))
}

/// The channel that an actor turns on.
fn channel_of(actor: &Actor) -> Option<Channel> {
    let key = actor.parts.pickup.and_then(|pickup| pickup.key);
    key.or(actor.parts.switch.map(|switch| switch.channel))
}

impl Kinship {
    pub fn between(old: &Level, new: &Level) -> Self {
        let places: FxHashMap<_, _> = new.actors.iter().map(|actor| identity(actor)).zip(0..).collect();
        let mut pairs = Pairs { actors: Vec::new(), channels: FxHashMap::default() };
        for (index, actor) in old.actors.iter().enumerate() {
            let has_stayed = new.actors.get(index).is_some_and(|other| identity(other) == identity(actor));
            let now = if has_stayed { Some(index as u32) } else { places.get(&identity(actor)).copied() };
            pairs.actors.push(now);
            let channel_now = now.and_then(|now| channel_of(&new.actors[now as usize]));
            pairs.channels.extend(channel_of(actor).zip(channel_now));
        }
        Self(Some(pairs))
    }

    pub fn is_identity(&self) -> bool {
        self.0.is_none()
    }

    /// The actors of this edit followed by another.
    pub fn then(&self, later: &Self) -> Self {
        let Some(pairs) = self.0.as_ref().or(later.0.as_ref()) else { return Self(None) };
        let actors = (0..pairs.actors.len() as u32).map(|old| later.actor(self.actor(old)?));
        Self(Some(Pairs { actors: actors.collect(), channels: FxHashMap::default() }))
    }

    pub fn actor(&self, old: u32) -> Option<u32> {
        self.0.as_ref().map_or(Some(old), |pairs| *pairs.actors.get(old as usize)?)
    }

    pub fn changes(&self, changes: &Changes) -> Changes {
        let Some(pairs) = &self.0 else { return changes.clone() };
        changes.renumbered(|actor| self.actor(actor), |channel| pairs.channels.get(&channel).copied())
    }

    pub fn harm(&self, harm: Harm) -> Harm {
        match harm {
            Harm::Actor(actor) => self.actor(actor).map_or(Harm::Terrain, Harm::Actor),
            other => other,
        }
    }

    pub fn outcome(&self, outcome: Outcome) -> Option<Outcome> {
        let now = |exit: usize| self.actor(exit as u32).map(|exit| exit as usize);
        match outcome {
            Outcome::Win(exit) => now(exit).map(Outcome::Win),
            Outcome::NextLevel(exit) => now(exit).map(Outcome::NextLevel),
            Outcome::Lost => Some(Outcome::Lost),
        }
    }

    /// A crowd as it is in the edited level.
    pub fn carry(&self, crowd: &Crowd, level: &Level, enemies: bool) -> Crowd {
        if self.is_identity() {
            return crowd.clone();
        }
        let members = crowd.members.iter().filter_map(|member| Some((self.actor(member.actor)?, member.actor)));
        let before: FxHashMap<_, _> = members.collect();
        crowd.carried_to(level, enemies, |actor| before.get(&actor).copied())
    }
}

//! What a run has done to the level: what is gone or hurt, what is switched on, and the last checkpoint.

use std::sync::Arc;

use crate::level::{Channel, Lock};

/// Shared until it is written to, since a rewind and a search keep one for every state.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Changes(Option<Arc<Record>>);

#[derive(Debug, Clone, Default, PartialEq)]
struct Record {
    /// A bit for each [`Channel`].
    channels: u64,
    checkpoint: Option<u32>,
    /// In the order of their actors.
    worn: Vec<Wear>,
}

/// What has befallen one actor.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Wear {
    pub actor: u32,
    pub hits: i32,
    /// The tick from which it can be hit again.
    pub safe_until: u32,
    /// The tick from which it is gone.
    pub gone_at: Option<u32>,
}

impl Changes {
    fn record(&mut self) -> &mut Record {
        Arc::make_mut(self.0.get_or_insert_default())
    }

    #[inline]
    pub fn worn(&self) -> &[Wear] {
        self.0.as_ref().map_or(&[], |record| &record.worn)
    }

    #[inline]
    pub fn wear_of(&self, actor: u32) -> Option<&Wear> {
        let worn = self.worn();
        worn.binary_search_by_key(&actor, |wear| wear.actor).ok().map(|index| &worn[index])
    }

    pub(super) fn wear(&mut self, actor: u32) -> &mut Wear {
        let worn = &mut self.record().worn;
        let index = worn.binary_search_by_key(&actor, |wear| wear.actor).unwrap_or_else(|index| {
            worn.insert(index, Wear { actor, hits: 0, safe_until: 0, gone_at: None });
            index
        });
        &mut worn[index]
    }

    #[inline]
    pub fn is_gone(&self, actor: u32, tick: u32) -> bool {
        self.wear_of(actor).and_then(|wear| wear.gone_at).is_some_and(|gone_at| tick >= gone_at)
    }

    #[inline]
    pub fn channels(&self) -> u64 {
        self.0.as_ref().map_or(0, |record| record.channels)
    }

    pub fn is_on(&self, channel: Channel) -> bool {
        self.channels() >> channel.0 & 1 == 1
    }

    pub fn set(&mut self, channel: Channel, on: bool) {
        if self.is_on(channel) != on {
            self.record().channels ^= 1 << channel.0;
        }
    }

    pub fn opens(&self, lock: Lock) -> bool {
        self.is_on(lock.channel) != lock.inverted
    }

    pub fn checkpoint(&self) -> Option<u32> {
        self.0.as_ref()?.checkpoint
    }

    pub(super) fn set_checkpoint(&mut self, actor: u32) {
        self.record().checkpoint = Some(actor);
    }

    pub(super) fn forget(&mut self, actor: u32) {
        self.record().worn.retain(|wear| wear.actor != actor);
    }

    /// The same changes in a level whose actors and channels are numbered otherwise.
    pub(super) fn renumbered(
        &self,
        actor: impl Fn(u32) -> Option<u32>,
        channel: impl Fn(Channel) -> Option<Channel>,
    ) -> Self {
        let mut changes = Self::default();
        for wear in self.worn() {
            if let Some(actor) = actor(wear.actor) {
                *changes.wear(actor) = Wear { actor, ..*wear };
            }
        }
        let channels = (0..Channel::COUNT as u8).map(Channel).filter(|old| self.is_on(*old));
        channels.filter_map(channel).for_each(|channel| changes.set(channel, true));
        self.checkpoint().and_then(actor).into_iter().for_each(|actor| changes.set_checkpoint(actor));
        changes
    }
}

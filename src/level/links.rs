//! What in a level acts on something elsewhere in it.

use glam::Vec2;

use super::{Actor, Channel, Destination, Level};

/// A channel with more keys or locks than this shows the links of only so many.
const MOST_LINKED: usize = 12;

/// From a key or a switch to a lock, or from a door to where it leads.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Link {
    pub actor: usize,
    pub to: Vec2,
}

fn opens(actor: &Actor) -> Option<Channel> {
    let key = actor.parts.pickup.and_then(|pickup| pickup.key);
    key.or(actor.parts.switch.map(|switch| switch.channel))
}

impl Level {
    pub fn links(&self) -> &[Link] {
        self.links.get_or_init(|| {
            let active = || self.actors.iter().enumerate().filter(|(_, actor)| actor.active);
            let mut links = Vec::new();
            for (index, actor) in active() {
                if let Some(Destination::Here(feet)) = actor.parts.leads.as_ref().map(|leads| &leads.to) {
                    links.push(Link { actor: index, to: feet - Vec2::Y * self.terrain.tile.y / 2.0 });
                }
            }
            for channel in (0..self.channels.len()).map(|number| Channel(number as u8)) {
                let locks = active().filter(|(_, actor)| actor.parts.lock.is_some_and(|lock| lock.channel == channel));
                let ends: Vec<_> =
                    locks.take(MOST_LINKED).map(|(_, lock)| lock.bounds_at(lock.position).centre()).collect();
                for (opener, _) in active().filter(|(_, actor)| opens(actor) == Some(channel)).take(MOST_LINKED) {
                    links.extend(ends.iter().map(|end| Link { actor: opener, to: *end }));
                }
            }
            links
        })
    }
}

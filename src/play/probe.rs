//! A player at some tick, who can be copied and played on to see what would happen.

use smallvec::SmallVec;

use super::step::step;
use super::timetable::Timetable;
use super::{Action, Event, Keys, Outcome, Player};
use crate::level::Level;

#[derive(Debug, Clone)]
pub struct Probe {
    pub player: Player,
    pub tick: u32,
}

/// What one tick brought.
#[derive(Default)]
pub struct Happenings {
    pub events: SmallVec<Event, 2>,
    pub outcome: Option<Outcome>,
}

impl Probe {
    #[inline]
    pub fn step(&mut self, level: &Level, timetable: &Timetable, keys: Keys) -> Happenings {
        self.tick += 1;
        let mut events = SmallVec::new();
        let outcome = step(level, &timetable.at(self.tick), &mut self.player, keys, &mut |event| events.push(event));
        Happenings { events, outcome }
    }

    /// Standing, walking or climbing. Seen from above, that is always.
    #[inline]
    pub fn is_on_foot(&self) -> bool {
        matches!(self.player.action, Action::Idle | Action::Walk | Action::Climb)
    }
}

impl Happenings {
    #[inline]
    pub fn is_fatal(&self) -> bool {
        self.outcome == Some(Outcome::Lost)
            || self.events.iter().any(|event| matches!(event, Event::Died | Event::Respawned))
    }

    /// The items and the exit that were reached.
    pub fn reached(&self) -> impl Iterator<Item = usize> {
        let items = self.events.iter().filter_map(|event| match event {
            Event::Collected(actor) => Some(*actor),
            _ => None,
        });
        items.chain(self.outcome.and_then(Outcome::exit))
    }
}

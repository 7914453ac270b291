//! Commands: what has a name, a place in a menu and perhaps a key.

mod behaviour;
mod effects;
mod keys;
mod table;

use eframe::egui::KeyboardShortcut;
pub use keys::{Keyboard, command_key, map_has_the_keys};
use lucide_icons::Icon;
use strum::IntoEnumIterator;
pub use table::Command;

use super::state::State;
use crate::draw::Overlay;

pub struct About {
    pub label: &'static str,
    pub tooltip: &'static str,
    pub icon: Icon,
    shortcut: Option<KeyboardShortcut>,
}

pub struct Menu {
    pub name: &'static str,
    pub sections: &'static [&'static [Command]],
}

impl Command {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::iter()
    }

    /// The one overlay that it switches, if that is what it does.
    pub fn overlay(self) -> Option<Overlay> {
        self.behaviour().overlay()
    }

    /// Whether a switch is on; None for a command that is no switch.
    pub fn is_on(self, state: &State) -> Option<bool> {
        self.behaviour().is_on(state)
    }

    pub fn is_available(self, state: &State) -> bool {
        (self.behaviour().is_available)(state)
    }

    pub(super) fn run(self, state: &mut State) {
        if self.is_available(state) {
            self.behaviour().run(state);
        }
    }
}

//! Which docks are open, and on which panel.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use super::{State, Tab};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Dock {
    Left,
    Right,
    Bottom,
    /// A narrow window has this one in place of the three.
    #[strum(serialize = "dock")]
    Narrow,
}

/// The tabs of a narrow window's dock, each of which holds a few panels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::EnumIter, strum::IntoStaticStr)]
pub enum Group {
    Browse,
    Inspect,
    Check,
    /// These stay open when play clears the stage.
    Playtest,
}

impl Dock {
    pub fn tabs(self) -> impl Iterator<Item = Tab> {
        Tab::iter().filter(move |tab| tab.about().dock == self)
    }
}

impl Group {
    pub fn tabs(self) -> impl Iterator<Item = Tab> {
        Tab::iter().filter(move |tab| tab.about().group == self)
    }
}

/// What is remembered between runs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DockSettings {
    pub panels_hidden: bool,
    /// Of the left, right and bottom dock.
    tabs: [Tab; 3],
    narrow_tab: Tab,
    left_open: bool,
    right_open: bool,
    bottom_open: bool,
    narrow_open: bool,
}

impl Default for DockSettings {
    fn default() -> Self {
        Self {
            panels_hidden: false,
            tabs: [Tab::Layers, Tab::Inspector, Tab::Problems],
            narrow_tab: Tab::Problems,
            left_open: true,
            right_open: true,
            bottom_open: false,
            narrow_open: false,
        }
    }
}

impl DockSettings {
    /// The panel that a dock is left open on.
    pub fn open_tab(&self, dock: Dock) -> Option<Tab> {
        let [left, right, bottom] = self.tabs;
        match dock {
            Dock::Left => self.left_open.then_some(left),
            Dock::Right => self.right_open.then_some(right),
            Dock::Bottom => self.bottom_open.then_some(bottom),
            Dock::Narrow => self.narrow_open.then_some(self.narrow_tab),
        }
    }

    fn set_open(&mut self, dock: Dock, open: bool) {
        match dock {
            Dock::Left => self.left_open = open,
            Dock::Right => self.right_open = open,
            Dock::Bottom => self.bottom_open = open,
            Dock::Narrow => self.narrow_open = open,
        }
    }

    pub(super) fn set_tab(&mut self, dock: Dock, tab: Tab) {
        let [left, right, bottom] = &mut self.tabs;
        match dock {
            Dock::Left => *left = tab,
            Dock::Right => *right = tab,
            Dock::Bottom => *bottom = tab,
            Dock::Narrow => self.narrow_tab = tab,
        }
    }
}

/// How the docks stand in this run.
#[derive(Default)]
pub struct Arrangement {
    pub is_narrow: bool,
    /// Once on show a dock stays, even with nothing to say, so that the map does not jump about.
    on_show: FxHashSet<Dock>,
    last_of_group: FxHashMap<Group, Tab>,
    is_cleared_for_play: bool,
    /// The panel that the keyboard is to enter.
    pub(super) entering: Option<Tab>,
    pub(super) entering_menus: bool,
}

impl Arrangement {
    /// The panel that a group's tab leads to.
    pub fn tab_of(&self, group: Group) -> Option<Tab> {
        self.last_of_group.get(&group).copied().or(group.tabs().next())
    }

    fn dock_of(&self, tab: Tab) -> Dock {
        if self.is_narrow { Dock::Narrow } else { tab.about().dock }
    }
}

impl State {
    /// The panel that a dock shows; None while it is shut.
    pub fn tab_on_show(&self, dock: Dock) -> Option<Tab> {
        if self.settings.docks.panels_hidden || !self.arrangement.on_show.contains(&dock) {
            return None;
        }
        self.settings.docks.open_tab(dock)
    }

    pub fn is_on_show(&self, tab: Tab) -> bool {
        self.tab_on_show(self.arrangement.dock_of(tab)) == Some(tab)
    }

    pub(super) fn show_panel(&mut self, tab: Tab) {
        let dock = self.arrangement.dock_of(tab);
        self.settings.docks.panels_hidden = false;
        self.settings.docks.set_open(dock, true);
        self.settings.docks.set_tab(dock, tab);
        self.arrangement.on_show.insert(dock);
        self.arrangement.last_of_group.insert(tab.about().group, tab);
    }

    /// Shows a panel, and gives it the keyboard.
    pub(super) fn enter_panel(&mut self, tab: Tab) {
        self.show_panel(tab);
        self.arrangement.entering = Some(tab);
    }

    pub(super) fn shut_dock(&mut self, dock: Dock) {
        self.settings.docks.set_open(dock, false);
        self.arrangement.on_show.remove(&dock);
    }

    /// Shows the inspector, unless that would cover another panel that follows the selection.
    pub(super) fn show_selection(&mut self) {
        if self.settings.docks.panels_hidden {
            return;
        }
        let dock = self.arrangement.dock_of(Tab::Inspector);
        let covered = self.tab_on_show(dock);
        if covered.is_some_and(|tab| tab.about().group == Group::Inspect) {
            return;
        }
        // The map must not shrink from under the pointer, which may click again for what lies beneath.
        if covered.is_none() && dock == Dock::Right {
            self.view.camera.fitted = false;
        }
        self.show_panel(Tab::Inspector);
    }

    /// Clears the stage as play begins. Outside play, brings on the open docks that have something to say.
    pub(super) fn arrange(&mut self, mut has_something_to_say: impl FnMut(Tab, &Self) -> bool) {
        let is_playing = self.play.current().is_some();
        let play_began = is_playing && !self.arrangement.is_cleared_for_play;
        self.arrangement.is_cleared_for_play = is_playing;
        for dock in Dock::iter() {
            let Some(tab) = self.settings.docks.open_tab(dock) else { continue };
            if play_began && tab.about().group != Group::Playtest {
                self.arrangement.on_show.remove(&dock);
            } else if !is_playing && has_something_to_say(tab, self) {
                self.arrangement.on_show.insert(dock);
            }
        }
    }
}

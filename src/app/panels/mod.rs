//! The panels, and the one table of them. Each keeps only its own small state.

mod animation;
mod changes;
mod fact_table;
mod inspector;
mod layers;
mod maps;
mod problems;
mod scope;
mod search;
mod terrain;
mod tilesets;
mod timeline;
mod tuning;
mod uses;

use eframe::egui::Ui;
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;
pub use timeline::mark_look;
pub use tuning::{choose_movement, own_knobs};

use super::context::AppContext;
use super::docks::{Dock, Group};
use super::setup::SetupPanel;
use super::widgets::hint;
use super::{Command, State};
use crate::snapshot::Part;

macro_rules! panels {
    ($($(#[$attribute:meta])* $tab:ident $name:literal $dock:ident $group:ident $tooltip:literal => $panel:expr;)*) => {
        /// A panel, by the name that the settings keep.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::EnumIter)]
        pub enum Tab { $($(#[$attribute])* $tab,)* }

        impl Tab {
            pub fn about(self) -> AboutPanel {
                match self {
                    $(Self::$tab => AboutPanel { name: $name, tooltip: $tooltip, dock: Dock::$dock, group: Group::$group },)*
                }
            }

            fn new_panel(self) -> Box<dyn Panel> {
                match self { $(Self::$tab => Box::new($panel),)* }
            }
        }
    };
}

// A row is a tab, its name, its dock in a wide window, its group in a narrow one, a tooltip and the panel.
// A group has room for three.
panels! {
    #[serde(alias = "Objects")]
    Layers "Layers" Left Browse "The map's layers and objects, to select, hide or solo" => layers::Layers::default();
    Maps "Maps" Left Browse "The other maps of this folder, project or world" => maps::Maps;
    Search "Search" Left Browse "Find things, or colour the map by a property" => search::SearchPanel::default();
    #[serde(alias = "Legend")]
    Inspector "Inspector" Right Inspect "The facts about what is selected" => inspector::Inspector::default();
    Problems "Problems" Bottom Check "What is broken, and whether the level can be finished" => problems::Problems;
    Changes "Changes" Bottom Check "What changed since a commit, a save or another file" => changes::ChangesPanel;
    Tilesets "Tilesets" Bottom Inspect "Every tile, with its collision" => tilesets::Tilesets::default();
    Animation "Animation" Bottom Inspect "Step through the selection's clips" => animation::Animation::default();
    Timeline "Timeline" Bottom Playtest "Rewind the run" => timeline::Timeline;
    Tuning "Tuning" Right Playtest "Try other numbers for movement" => tuning::Tuning;
    Setup "Set-up" Right Playtest "Say what is solid, where the player starts and how it moves" => SetupPanel::default();
}

pub struct AboutPanel {
    pub name: &'static str,
    pub tooltip: &'static str,
    pub dock: Dock,
    pub group: Group,
}

pub trait Panel {
    fn show(&mut self, ui: &mut Ui, app: &AppContext);

    /// Its dock stays shut while it has not, unless a person opens that.
    fn has_something_to_say(&self, _state: &State) -> bool {
        true
    }

    /// Runs before each frame is drawn, whether or not the panel is on show.
    fn begin_frame(&mut self, _app: &AppContext) {}

    /// Hears each command just before it runs, whether or not the panel is on show.
    fn hear(&mut self, _command: Command, _app: &AppContext) {}
}

pub struct Panels(Vec<(Tab, Box<dyn Panel>)>);

impl Default for Panels {
    fn default() -> Self {
        Self(Tab::iter().map(|tab| (tab, tab.new_panel())).collect())
    }
}

impl Panels {
    pub fn get(&mut self, wanted: Tab) -> &mut dyn Panel {
        let (_, panel) = self.0.iter_mut().find(|(tab, _)| *tab == wanted).expect("every tab has its panel");
        panel.as_mut()
    }

    pub fn begin_frame(&mut self, app: &AppContext) {
        for (_, panel) in &mut self.0 {
            panel.begin_frame(app);
        }
    }

    pub fn hear(&mut self, command: Command, app: &AppContext) {
        for (_, panel) in &mut self.0 {
            panel.hear(command, app);
        }
    }
}

/// The map that the panels are about. If there is none, this says how to open one.
pub fn map_or_hint<'a>(ui: &mut Ui, app: &AppContext<'a>) -> Option<&'a Part> {
    let part = app.state.part();
    if part.is_none() {
        hint(ui, &format!("Open a map with {}, or drop one on the window.", Command::Open.keys(ui.ctx())));
    }
    part
}

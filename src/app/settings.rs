//! What the window remembers between runs.

use std::path::{Path, PathBuf};

use eframe::egui::{Context, ThemePreference, ViewportCommand, WindowLevel};
use serde::{Deserialize, Serialize};

use crate::draw::{Overlay, Overlays};
use crate::rules::Choices;

const MOST_REMEMBERED: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tab {
    Layers,
    Objects,
    Maps,
    Search,
    Inspector,
    Legend,
    Tuning,
    Animation,
    Tilesets,
    Problems,
    Timeline,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub overlays: Overlays,
    pub light: bool,
    pub always_on_top: bool,
    pub muted: bool,
    pub panels_hidden: bool,
    /// The open tab of the left, right and bottom dock.
    pub tabs: [Tab; 3],
    /// The open tab of the one dock of a narrow window.
    pub narrow_tab: Tab,
    pub bottom_open: bool,
    /// The latest first.
    pub maps: Vec<Remembered>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Remembered {
    pub path: PathBuf,
    /// The centre's x and y, and the zoom; None while the map is fitted.
    pub view: Option<[f64; 3]>,
    pub choices: Choices,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            overlays: Overlays::ALL.without(Overlays::of(&[Overlay::Grid, Overlay::Reach])),
            light: false,
            always_on_top: false,
            muted: false,
            panels_hidden: false,
            tabs: [Tab::Layers, Tab::Inspector, Tab::Problems],
            narrow_tab: Tab::Problems,
            bottom_open: true,
            maps: Vec::new(),
        }
    }
}

impl Settings {
    pub(super) fn apply(&self, context: &Context) {
        context.set_theme(if self.light { ThemePreference::Light } else { ThemePreference::Dark });
        context.send_viewport_cmd(ViewportCommand::WindowLevel(if self.always_on_top {
            WindowLevel::AlwaysOnTop
        } else {
            WindowLevel::Normal
        }));
    }

    pub fn recall(&self, path: &Path) -> Option<&Remembered> {
        self.maps.iter().find(|map| map.path == path)
    }

    pub fn remember(&mut self, map: Remembered) {
        self.maps.retain(|known| known.path != map.path);
        // JSON cannot hold a path that is not Unicode.
        if map.path.to_str().is_some() {
            self.maps.insert(0, map);
        }
        self.maps.truncate(MOST_REMEMBERED);
    }

    pub fn show(&mut self, tab: Tab) {
        self.tabs[tab.dock()] = tab;
        self.narrow_tab = tab;
        self.bottom_open |= tab.dock() == 2;
        self.panels_hidden = false;
    }
}

impl Tab {
    pub const DOCKS: [&[Self]; 3] = [
        &[Self::Layers, Self::Objects, Self::Maps, Self::Search],
        &[Self::Inspector, Self::Legend, Self::Tuning],
        &[Self::Animation, Self::Tilesets, Self::Problems, Self::Timeline],
    ];

    /// The tab that a narrow window shows once something is picked on the map: this one, if it follows the selection.
    pub(super) fn after_picking(self) -> Self {
        if matches!(self, Self::Animation | Self::Tilesets) { self } else { Self::Inspector }
    }

    fn dock(self) -> usize {
        Self::DOCKS.iter().position(|tabs| tabs.contains(&self)).unwrap_or(0)
    }
}

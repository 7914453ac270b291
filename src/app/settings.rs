//! What the window remembers between runs.

use std::path::{Path, PathBuf};

use eframe::egui::{Context, ThemePreference, ViewportCommand, WindowLevel};
use serde::{Deserialize, Serialize};

use super::docks::DockSettings;
use crate::draw::{Overlay, Overlays};
use crate::rules::Choices;

const MOST_REMEMBERED: usize = 200;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub overlays: Overlays,
    pub light: bool,
    pub always_on_top: bool,
    pub muted: bool,
    /// The view scrolls and zooms with Tiled's.
    pub follows_tiled: bool,
    /// The words about the demo were dismissed.
    pub welcomed: bool,
    /// The folders of the games for which the set-up is no longer offered.
    pub declined_setups: Vec<PathBuf>,
    #[serde(flatten)]
    pub docks: DockSettings,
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
            follows_tiled: true,
            welcomed: false,
            declined_setups: Vec::new(),
            docks: DockSettings::default(),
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
}

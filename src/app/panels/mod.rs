//! The panels, and the one table of them. Each keeps only its own small state.

mod animation;
pub mod dialogs;
mod fact_table;
mod inspector;
mod layers;
mod legend;
mod maps;
mod objects;
mod problems;
mod reel;
mod search;
pub mod status;
mod tilesets;
mod timeline;
pub mod toolbar;
mod tuning;

use eframe::egui::Ui;
pub use timeline::mark_look;

use super::context::AppContext;
use super::widgets::hint;
use super::{Command, Tab};
use crate::snapshot::Part;

pub trait Panel {
    fn show(&mut self, ui: &mut Ui, app: &AppContext);

    /// Runs before each frame is drawn, whether or not the panel is on show.
    fn begin_frame(&mut self, _app: &AppContext) {}

    /// Hears each command just before it runs, whether or not the panel is on show.
    fn hear(&mut self, _command: Command, _app: &AppContext) {}
}

impl Tab {
    fn new_panel(self) -> Box<dyn Panel> {
        match self {
            Self::Layers => Box::<layers::Layers>::default(),
            Self::Objects => Box::new(objects::Objects),
            Self::Maps => Box::new(maps::Maps),
            Self::Search => Box::<search::SearchPanel>::default(),
            Self::Inspector => Box::<inspector::Inspector>::default(),
            Self::Legend => Box::<legend::Legend>::default(),
            Self::Tuning => Box::new(tuning::Tuning),
            Self::Animation => Box::<animation::Animation>::default(),
            Self::Tilesets => Box::<tilesets::Tilesets>::default(),
            Self::Problems => Box::new(problems::Problems),
            Self::Timeline => Box::new(timeline::Timeline),
        }
    }
}

pub struct Panels(Vec<(Tab, Box<dyn Panel>)>);

impl Default for Panels {
    fn default() -> Self {
        Self(Tab::DOCKS.concat().into_iter().map(|tab| (tab, tab.new_panel())).collect())
    }
}

impl Panels {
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

    pub fn show(&mut self, ui: &mut Ui, app: &AppContext, wanted: Tab) {
        if let Some((_, panel)) = self.0.iter_mut().find(|(tab, _)| *tab == wanted) {
            panel.show(ui, app);
        }
    }
}

/// The map that the panels are about. If there is none, this says how to open one.
fn map_or_hint<'a>(ui: &mut Ui, app: &AppContext<'a>) -> Option<&'a Part> {
    let part = app.state.part();
    if part.is_none() {
        hint(ui, &format!("Open a map with {}, or drop one on the window.", Command::Open.keys(ui.ctx())));
    }
    part
}

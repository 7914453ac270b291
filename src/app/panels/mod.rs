//! The panels. Each keeps only its own small state.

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

use super::surface::Textures;
use super::widgets::hint;
use super::{State, Tab};

#[derive(Default)]
pub struct Panels {
    pub textures: Textures,
    pub animation: animation::Animation,
    pub search: search::SearchPanel,
    pub dialogs: dialogs::Dialogs,
    inspector: inspector::Inspector,
    layers: layers::Layers,
    legend: legend::Legend,
    tilesets: tilesets::Tilesets,
}

impl Panels {
    /// Works out what the panels add to the map, whether or not they are on show.
    pub fn begin_frame(&mut self, state: &mut State) {
        state.view.highlight = self.search.highlight(state);
        self.animation.follow(state);
    }

    pub fn show(&mut self, ui: &mut Ui, state: &mut State, tab: Tab) {
        let snapshot = state.document.snapshot.clone();
        match (tab, snapshot.as_ref().and_then(|snapshot| snapshot.parts.get(state.focus()))) {
            (Tab::Maps, _) => maps::show(ui, state),
            (Tab::Problems, _) => problems::show(ui, state),
            (Tab::Legend, _) => self.legend.show(ui, state, &mut self.textures),
            (_, None) => hint(ui, "Open a map with Ctrl+O, or drop one on the window."),
            (Tab::Layers, Some(part)) => self.layers.show(ui, state, part),
            (Tab::Objects, Some(part)) => objects::show(ui, state, part),
            (Tab::Search, Some(part)) => self.search.show(ui, state, part),
            (Tab::Inspector, Some(part)) => self.inspector.show(ui, state, part, &mut self.textures),
            (Tab::Tuning, Some(part)) => tuning::show(ui, state, part),
            (Tab::Animation, Some(part)) => self.animation.show(ui, state, part, &mut self.textures),
            (Tab::Tilesets, Some(part)) => self.tilesets.show(ui, state, part),
            (Tab::Timeline, Some(_)) => timeline::show(ui, state),
        }
    }
}

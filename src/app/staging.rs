//! The window's state as a scene to draw.

use std::sync::Arc;

use super::State;
use super::view::MapHighlight;
use super::visibility::Visibility;
use crate::draw::{Overlay, Overlays, Pin, Scene, Stage};
use crate::play::reach::Reach;
use crate::snapshot::Snapshot;

/// All that decides the map's picture, apart from time, play and the view. It can go to another thread.
#[derive(Clone)]
pub struct Staging {
    pub snapshot: Arc<Snapshot>,
    visibility: Visibility,
    overlays: Overlays,
    reach: Option<Arc<Reach>>,
    highlight: Option<MapHighlight>,
    /// With the index of the map that it is on.
    pin: Option<(usize, Pin)>,
}

impl Staging {
    pub fn of(state: &State) -> Option<Self> {
        let overlays = state.settings.overlays;
        let routes = if overlays.has(Overlay::Reach) { state.analysis.routes.as_ref() } else { None };
        Some(Self {
            snapshot: state.document.snapshot.clone()?,
            visibility: state.view.visibility.clone(),
            overlays,
            reach: routes.map(|routes| routes.reach.clone()),
            highlight: state.view.highlight.clone(),
            pin: state.view.pin.map(|pin| (state.focus(), pin)),
        })
    }

    pub fn looks_like(&self, other: &Self) -> bool {
        let reach = |staging: &Self| staging.reach.as_ref().map(Arc::as_ptr);
        let colors = |staging: &Self| staging.highlight.as_ref().map(|highlight| Arc::as_ptr(&highlight.colors));
        Arc::ptr_eq(&self.snapshot, &other.snapshot)
            && reach(self) == reach(other)
            && colors(self) == colors(other)
            && self.visibility == other.visibility
            && self.overlays == other.overlays
            && self.pin == other.pin
    }

    pub fn scene(&self, time_ms: u64) -> Scene<'_> {
        let stages = self.snapshot.parts.iter().enumerate().map(|(index, part)| {
            let map = &*part.level.map;
            let highlight = self.highlight.as_ref().filter(|highlight| highlight.map == *map.path());
            Stage {
                shown: self.visibility.shown(map),
                level: Some(&part.level),
                pin: self.pin.filter(|(pinned, _)| *pinned == index).map(|(_, pin)| pin),
                reach: self.reach.as_deref(),
                highlight: highlight.map(|highlight| &*highlight.colors),
                ..Stage::new(map, part.position)
            }
        });
        Scene { stages: stages.collect(), time_ms, overlays: self.overlays, line_scale: 1.0, ..Scene::default() }
    }
}

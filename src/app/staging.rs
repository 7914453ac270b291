//! The window's state as a scene to draw.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::State;
use super::selection::LayerKey;
use crate::draw::{Highlight, Overlays, Pin, Scene, Stage};
use crate::map::Map;
use crate::play::reach::Reach;
use crate::snapshot::Snapshot;

/// The layers that were hidden, shown or soloed here. The files never learn of it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Visibility {
    switched: FxHashMap<(Arc<Path>, LayerKey), bool>,
    solo: Option<(Arc<Path>, LayerKey)>,
}

fn key(map: &Map, layer: usize) -> (Arc<Path>, LayerKey) {
    (map.path().clone(), LayerKey::of(map, layer))
}

impl Visibility {
    /// The layer's own switch, whatever its groups' say.
    pub fn is_on(&self, map: &Map, layer: usize) -> bool {
        let switched = (!self.switched.is_empty()).then(|| self.switched.get(&key(map, layer))).flatten();
        switched.copied().unwrap_or(map.layers[layer].own.visible)
    }

    pub fn toggle(&mut self, map: &Map, layer: usize) {
        // A switch that agrees with the file follows the file again.
        match !self.is_on(map, layer) {
            on if on == map.layers[layer].own.visible => self.switched.remove(&key(map, layer)),
            on => self.switched.insert(key(map, layer), on),
        };
    }

    pub fn is_solo(&self, map: &Map, layer: usize) -> bool {
        self.solo == Some(key(map, layer))
    }

    pub fn toggle_solo(&mut self, map: &Map, layer: usize) {
        self.solo = (!self.is_solo(map, layer)).then(|| key(map, layer));
    }

    pub fn shown(&self, map: &Map) -> Vec<bool> {
        let solo = self.solo.as_ref().filter(|(path, _)| path == map.path()).and_then(|(_, layer)| layer.find(map));
        let is_shown = |layer: usize| {
            let is_in = solo.is_none_or(|solo| map.lineage(layer).any(|index| index == solo));
            is_in && map.lineage(layer).take_while(|index| Some(*index) != solo).all(|index| self.is_on(map, index))
        };
        (0..map.layers.len()).map(is_shown).collect()
    }
}

/// All that decides the map's picture, apart from time, play and the view. It can go to another thread.
#[derive(Clone)]
pub struct Staging {
    pub snapshot: Arc<Snapshot>,
    visibility: Visibility,
    overlays: Overlays,
    reach: Option<Arc<Reach>>,
    highlight: Option<(Arc<Path>, Arc<Highlight>)>,
    pin: Option<Pin>,
    focus: usize,
}

impl Staging {
    pub fn of(state: &State) -> Option<Self> {
        let overlays = state.settings.overlays;
        Some(Self {
            snapshot: state.snapshot.clone()?,
            visibility: state.visibility.clone(),
            overlays,
            reach: state.reach.clone().filter(|_| overlays.has(crate::draw::Overlay::Reach)),
            highlight: state.highlight.clone(),
            pin: state.pin,
            focus: state.pin.map_or(0, |_| state.focus()),
        })
    }

    pub fn looks_like(&self, other: &Self) -> bool {
        let shared = |staging: &Self| {
            (
                Arc::as_ptr(&staging.snapshot),
                staging.reach.as_ref().map(Arc::as_ptr),
                staging.highlight.as_ref().map(|(_, colors)| Arc::as_ptr(colors)),
            )
        };
        shared(self) == shared(other)
            && (&self.visibility, self.overlays, self.pin, self.focus)
                == (&other.visibility, other.overlays, other.pin, other.focus)
    }

    pub fn scene(&self, time_ms: u64) -> Scene<'_> {
        let stages = self.snapshot.parts.iter().enumerate().map(|(index, part)| {
            let map = &*part.level.map;
            Stage {
                shown: self.visibility.shown(map),
                level: Some(&part.level),
                pin: self.pin.filter(|_| index == self.focus),
                reach: self.reach.as_deref(),
                highlight: self.highlight.as_ref().filter(|(path, _)| path == map.path()).map(|(_, colors)| &**colors),
                ..Stage::new(map, part.position)
            }
        });
        Scene { stages: stages.collect(), time_ms, overlays: self.overlays, line_scale: 1.0, ..Scene::default() }
    }
}

//! The layers that were hidden, shown or soloed in the window. The files never learn of it.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::selection::LayerKey;
use crate::map::Map;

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

//! What is selected, named in ways that survive a reload.

use std::path::Path;
use std::sync::Arc;

use glam::IVec2;

use crate::draw::Picked;
use crate::map::{Gid, Map, Rect};
use crate::snapshot::Part;

/// A layer's id, or its place in an old file that has none.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct LayerKey(u32, usize);

impl LayerKey {
    pub fn of(map: &Map, index: usize) -> Self {
        let id = map.layers[index].id;
        Self(id, if id == 0 { index } else { 0 })
    }

    pub fn find(self, map: &Map) -> Option<usize> {
        (0..map.layers.len()).find(|&index| Self::of(map, index) == self)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Subject {
    Map,
    Layer(LayerKey),
    /// By its place among the map's tilesets.
    Tileset(usize),
    Tile(Gid),
    /// By its id.
    Object(u32),
    Cell {
        layer: Option<LayerKey>,
        cell: IVec2,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub struct Selection {
    pub map: Arc<Path>,
    pub subject: Subject,
}

impl Selection {
    pub fn on(part: &Part, subject: Subject) -> Self {
        Self { map: part.level.map.path().clone(), subject }
    }

    pub fn is_on(&self, part: &Part) -> bool {
        self.map == *part.level.map.path()
    }
}

impl Subject {
    pub fn picked(map: &Map, picked: Picked) -> Self {
        match picked {
            Picked::Object(index) => Self::Object(map.objects[index].id),
            Picked::Cell { layer, cell } => Self::Cell { layer: Some(LayerKey::of(map, layer)), cell },
            Picked::ImageLayer(layer) => Self::Layer(LayerKey::of(map, layer)),
        }
    }

    pub fn object(self, map: &Map) -> Option<usize> {
        if let Self::Object(id) = self { map.object_index(id) } else { None }
    }

    pub fn layer(self, map: &Map) -> Option<usize> {
        match self {
            Self::Layer(key) | Self::Cell { layer: Some(key), .. } => key.find(map),
            Self::Cell { layer: None, cell } => {
                map.tile_layers().rfind(|(_, _, cells)| !cells.get(cell).is_empty()).map(|(index, ..)| index)
            }
            _ => self.object(map).map(|index| map.objects[index].layer),
        }
    }

    /// The tile that it is, or shows.
    pub fn gid(self, map: &Map) -> Option<Gid> {
        let gid = match self {
            Self::Tile(gid) => gid,
            Self::Cell { cell, .. } => map.layers[self.layer(map)?].cells()?.get(cell),
            _ => map.objects[self.object(map)?].gid,
        };
        Some(gid).filter(|gid| !gid.is_empty())
    }

    /// Its box in the map's screen space, parallax aside.
    pub fn area(self, map: &Map) -> Option<Rect> {
        let area = match self {
            Self::Cell { cell, .. } => Rect::around(map.grid.outline(cell)),
            _ => map.objects[self.object(map)?].bounds,
        };
        Some(self.layer(map).map_or(area, |layer| area.moved(map.layers[layer].total.offset)))
    }
}

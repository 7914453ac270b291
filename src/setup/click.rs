//! A click on a map, with all that a rule for it may be made from.

use std::sync::Arc;

use glam::{IVec2, Vec2};

use crate::draw::Picked;
use crate::level::Level;
use crate::map::Object;
use crate::rules::{Meaning, Subject};

#[derive(Debug, Clone)]
pub struct Click {
    /// As it was then, so that indices hold through any later save.
    pub level: Arc<Level>,
    /// In the space of play.
    pub point: Vec2,
    /// The topmost first.
    pub under: Vec<Picked>,
    /// The names of the game's maps, without their extensions.
    pub map_names: Arc<[String]>,
}

impl Click {
    pub fn cell(&self) -> IVec2 {
        self.level.map.grid.cell_at(self.level.to_screen(self.point))
    }

    /// None for an image layer, and for a tile that no tileset has.
    pub(super) fn subject(&self, picked: Picked) -> Option<Subject<'_>> {
        let map = &*self.level.map;
        match picked {
            Picked::Object(index) => Some(Subject::object(map, &map.objects[index])),
            Picked::Cell { layer, cell } => {
                let tile = map.tile(map.layers[layer].cells()?.get(cell))?;
                Some(Subject::cell(map, Some(layer), tile))
            }
            Picked::ImageLayer(_) => None,
        }
    }

    pub(super) fn meaning<'a>(&'a self, subject: Subject<'a>) -> Meaning<'a> {
        self.level.terrain.tiles.book.meaning(subject)
    }

    /// The smallest object there, since a large one is mostly a zone round what was aimed at.
    pub(super) fn object(&self) -> Option<&Object> {
        let objects = self.under.iter().filter_map(|picked| self.subject(*picked)?.object);
        objects.min_by_key(|object| object.bounds.size().element_product() as u64)
    }

    pub(super) fn map_name(&self) -> String {
        self.level.map.path().file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }
}

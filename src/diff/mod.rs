//! What differs between two versions of a map, by meaning: tiles rather than gids, and a resize as a shift.
//! No I/O.

mod cell_set;
mod cells;
mod change;
mod cluster;
mod edit;
mod images;
mod layers;
mod marks;
mod numbering;
mod objects;
mod outline;
mod pairing;
mod places;
mod play;
mod settings;
mod shift;
mod sides;
mod tilesets;
mod world;

use std::sync::Arc;

pub use cell_set::{CellSet, Patch};
pub use cells::LayerCells;
pub use change::{Change, ChangeKind, Changed, Spot};
pub use cluster::merge_areas;
pub use edit::{Datum, Edit, Field};
use glam::{DVec2, IVec2};
pub use marks::{CellMarks, Marks, ShapeMark};
pub use outline::{ChangedArea, outlines};
pub use places::{Place, summary};
pub use play::{Consequence, Searched, Tone, Topic, consequences, route_consequences};
use rayon::prelude::*;
pub use sides::{Both, Side};
pub use world::{layout_changes, paired_parts};

use self::cells::Overlap;
use self::numbering::Numbering;
use self::pairing::Pairing;
use crate::map::{Cells, Map};

#[derive(Debug)]
pub struct Comparison {
    pub maps: Both<Arc<Map>>,
    /// How many cells a resize moved the old contents by.
    pub shift: IVec2,
    /// Where the old map's origin lies on the new map's screen.
    pub screen_shift: DVec2,
    pub changes: Vec<Change>,
    /// Only for the layers in which some differ.
    pub cells: Vec<LayerCells>,
    layers: Pairing,
    objects: Pairing,
}

/// Two maps, and what makes their numbers comparable.
struct Versions<'a> {
    maps: Both<&'a Map>,
    numbering: Numbering,
    shift: IVec2,
}

impl Versions<'_> {
    /// What takes a side's cells to the new map's.
    fn cell_shift(&self, side: Side) -> IVec2 {
        if side == Side::Old { self.shift } else { IVec2::ZERO }
    }

    /// The same for objects' positions.
    fn pixel_shift(&self, side: Side) -> DVec2 {
        shift::in_pixels(&self.maps.new.grid, self.cell_shift(side))
    }

    fn screen_shift(&self) -> DVec2 {
        let origins = self.maps.map(|map| map.grid.screen_from_pixel());
        origins.new.transform_point2(self.pixel_shift(Side::Old)) - origins.old.translation
    }
}

impl Comparison {
    pub fn new(old: &Arc<Map>, new: &Arc<Map>) -> Self {
        let maps: Both<&Map> = Both { old, new };
        // The map that lays out a tileset is made up, so only the tileset is compared.
        let is_map = !(old.shows_tileset && new.shows_tileset);
        let numbering = Numbering::new(maps);
        let shift = if is_map && shift::was_resized(maps) { find_shift(maps, &numbering) } else { IVec2::ZERO };
        let versions = Versions { maps, numbering, shift };
        let mut layers = layers::pair(maps);
        layers::pair_the_rest(&versions, &mut layers);
        let objects = objects::pair(&versions, &layers);

        let mut changes = Vec::new();
        let mut cells = Vec::new();
        if is_map {
            cells = differing_cells(&versions, &layers);
            changes.extend(settings::map_change(maps, shift));
            changes.extend(layers::changes(&versions, &layers, &objects));
        }
        changes.extend(settings::class_changes(maps));
        changes.extend(tilesets::changes(&versions));
        changes.extend(cells.iter().flat_map(|layer| layer.changes(&versions)));
        changes.extend(objects::changes(&versions, &layers, &objects));
        let screen_shift = versions.screen_shift();
        Self { maps: Both { old: old.clone(), new: new.clone() }, shift, screen_shift, changes, cells, layers, objects }
    }

    /// Nothing differs that a designer would care about.
    pub fn is_same(&self) -> bool {
        self.changes.is_empty()
    }

    /// How many cells differ, over the layers that both maps have.
    pub fn cell_count(&self) -> u64 {
        self.cells.iter().map(|layer| layer.cells.count()).sum()
    }

    /// The index of the same layer on the other side.
    pub fn layer_partner(&self, side: Side, layer: usize) -> Option<usize> {
        self.layers.partner(side, layer)
    }

    /// The index of the same object on the other side.
    pub fn object_partner(&self, side: Side, object: usize) -> Option<usize> {
        self.objects.partner(side, object)
    }
}

fn tile_layers(maps: Both<&Map>, pair: Both<usize>) -> Option<Both<&Arc<Cells>>> {
    Both::from_fn(|side| maps[side].layers[pair[side]].cells()).transpose()
}

fn find_shift(maps: Both<&Map>, numbering: &Numbering) -> IVec2 {
    // Contents cannot tell which layer is which until the shift is known, so names and order must do.
    let mut layers = layers::pair(maps);
    layers::pair_by_name(maps, &mut layers);
    if layers.pairs().all(|pair| tile_layers(maps, pair).is_none()) {
        layers.pair_in_order(|side, index| Some(maps[side].layers[index].kind()));
    }
    let tile_layers: Vec<_> = layers.pairs().filter_map(|pair| tile_layers(maps, pair)).collect();
    shift::find(maps, &tile_layers, numbering)
}

fn differing_cells(versions: &Versions, layers: &Pairing) -> Vec<LayerCells> {
    let compare = |layer: Both<usize>| {
        let layers = tile_layers(versions.maps, layer)?;
        let cells = Overlap { layers, shift: versions.shift, numbering: &versions.numbering }.differing();
        (!cells.is_empty()).then_some(LayerCells { layer, cells })
    };
    // Waking other threads costs more than comparing a small map.
    let pairs: Vec<_> = layers.pairs().collect();
    let is_small = versions.maps.new.cell_bounds().area() < 1 << 18;
    pairs.into_par_iter().with_min_len(if is_small { usize::MAX } else { 1 }).filter_map(compare).collect()
}

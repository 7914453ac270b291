//! Tiled's data as plain types, and grid geometry. No I/O.
//!
//! Three spaces are kept apart. *Cells* count tiles. *Pixels* are what objects store. *Screen* is the
//! unzoomed picture; it equals pixel space unless the map is isometric or oblique.

mod blend;
mod cells;
mod color;
mod custom_types;
mod gid;
mod grid;
mod image;
mod layer;
mod object;
mod painted;
mod property;
mod rect;
mod showcase;
mod terrain_set;
mod tileset;

use std::path::Path;
use std::sync::Arc;

pub use blend::BlendMode;
pub use cells::{BLOCK, Blocks, Cells, Usage};
pub use color::{Color, faded};
pub use custom_types::{Class, CustomTypes, Enum, Uses};
pub use gid::{Gid, GidTable};
use glam::{DAffine2, DVec2, IVec2};
pub use grid::{Grid, Orientation};
pub use image::{Bitmap, Flipbook, Image, ImageRef, Page, Tag};
pub use layer::{Content, Layer, Look};
pub use object::{Object, Shape, Template, Text, contains_point, sides};
pub use painted::{PaintedCell, PaintedTile};
pub use property::{Inherited, Origin, Properties, Property, Value};
pub use rect::{IRect, Rect};
use rustc_hash::FxHashSet;
pub use terrain_set::{TerrainColor, TerrainSet, TerrainSetKind};
pub use tileset::{Frame, Sprite, Tile, TileRef, Tileset, frame_at};

use crate::problem::Source;

#[derive(Debug, Clone)]
pub struct Map {
    pub source: Arc<Source>,
    pub class: String,
    pub grid: Grid,
    pub size: IVec2,
    pub infinite: bool,
    pub background: Option<Color>,
    pub parallax_origin: DVec2,
    /// As the Tiled that saved the map did, if that was before 1.11. Later ones add it.
    pub subtracts_parallax_origin: bool,
    pub properties: Properties,
    /// Sorted by first gid.
    pub tilesets: Vec<TilesetUse>,
    /// Bottom first; a group comes before what it holds.
    pub layers: Vec<Layer>,
    /// The objects of all layers, in file order.
    pub objects: Vec<Object>,
    pub types: Arc<CustomTypes>,
    /// The paths in its own `file` properties that name nothing, as they are written.
    pub missing_files: FxHashSet<String>,
    /// Made up to lay out a tileset that was opened by itself.
    pub shows_tileset: bool,
}

#[derive(Debug, Clone)]
pub struct TilesetUse {
    pub first_gid: u32,
    pub tileset: Arc<Tileset>,
    /// Byte offset of the reference in the map's file.
    pub at: usize,
}

impl Map {
    pub fn path(&self) -> &Arc<Path> {
        &self.source.path
    }

    /// The tile that a gid names, whether or not its tileset really has it: see [`TileRef::exists`].
    pub fn tile(&self, gid: Gid) -> Option<TileRef<'_>> {
        let set = &self.tilesets[self.tileset_index(gid)?];
        Some(TileRef { tileset: &set.tileset, id: gid.id() - set.first_gid })
    }

    pub fn tileset_index(&self, gid: Gid) -> Option<usize> {
        if gid.is_empty() {
            return None;
        }
        self.tilesets.partition_point(|set| set.first_gid <= gid.id()).checked_sub(1)
    }

    /// Every tile that has an entry in its tileset, with its gid.
    pub fn listed_tiles(&self) -> impl Iterator<Item = (Gid, TileRef<'_>)> {
        let ends = self.tilesets.iter().skip(1).map(|next| next.first_gid).chain([Gid::MAX_ID]);
        self.tilesets.iter().zip(ends).flat_map(|(set, end)| {
            let ids = set.tileset.tiles.range(..end - set.first_gid);
            ids.map(|(&id, _)| (Gid(set.first_gid + id), TileRef { tileset: &set.tileset, id }))
        })
    }

    pub fn tile_of(&self, object: &Object) -> Option<TileRef<'_>> {
        self.tile(object.gid)
    }

    pub fn object_index(&self, id: u32) -> Option<usize> {
        self.objects.iter().position(|object| object.id == id)
    }

    /// Each tile layer with its index, bottom first.
    pub fn tile_layers(&self) -> impl DoubleEndedIterator<Item = (usize, &Layer, &Arc<Cells>)> {
        self.layers.iter().enumerate().filter_map(|(index, layer)| Some((index, layer, layer.cells()?)))
    }

    /// A layer's index, then those of the groups round it.
    pub fn lineage(&self, layer: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(layer), |&index| self.layers[index].parent)
    }

    /// Whether this is no level, but rules for Tiled's Automapping: it has layers such as `input_x` and `output_x`.
    pub fn holds_automapping_rules(&self) -> bool {
        let has_layer = |prefix: &str| {
            self.layers.iter().any(|layer| layer.name.contains('_') && layer.name.to_lowercase().starts_with(prefix))
        };
        has_layer("input") && has_layer("output")
    }

    /// The cells that the map covers.
    pub fn cell_bounds(&self) -> IRect {
        if !self.infinite {
            return IRect::at(IVec2::ZERO, self.size);
        }
        let used = self.tile_layers().map(|(_, _, cells)| cells.bounds()).filter(|bounds| !bounds.is_empty());
        used.reduce(IRect::union).unwrap_or(IRect::at(IVec2::ZERO, IVec2::ONE))
    }

    /// The screen box round the map's cells.
    pub fn screen_bounds(&self) -> Rect {
        self.grid.screen_bounds(self.cell_bounds())
    }

    /// How far parallax moves a layer when the view is centred on a screen point.
    pub fn parallax_shift(&self, layer: &Layer, view_centre: DVec2) -> DVec2 {
        (DVec2::ONE - layer.total.parallax) * (view_centre + self.added_parallax_origin())
    }

    /// What parallax adds to the view's centre.
    pub fn added_parallax_origin(&self) -> DVec2 {
        if self.subtracts_parallax_origin { -self.parallax_origin } else { self.parallax_origin }
    }

    /// Takes the pixels of a cell's tile to the screen, relative to the cell's foot.
    pub fn foot_from_tile(&self, gid: Gid, tile: TileRef) -> DAffine2 {
        let size = if tile.tileset.fits_grid { self.grid.tile } else { tile.size() };
        tile.foot_from_image(gid, size.as_dvec2(), self.grid.orientation == Orientation::Hexagonal)
    }

    /// The class of an object, which its tile lends it if it has none.
    pub fn class_of<'a>(&'a self, object: &'a Object) -> &'a str {
        match self.tile_of(object).and_then(TileRef::data) {
            Some(tile) if object.class.is_empty() => &tile.class,
            _ => &object.class,
        }
    }

    /// Every property that bears on an object.
    pub fn object_properties<'a>(&'a self, object: &'a Object) -> Inherited<'a> {
        let uses = if object.class.is_empty() { Uses::OBJECT | Uses::TILE } else { Uses::OBJECT };
        Inherited([
            (Origin::Object, Some(&object.properties)),
            (Origin::Template, object.template.as_ref().map(|template| &template.object.properties)),
            (Origin::Tile, self.tile_of(object).and_then(TileRef::data).map(|tile| &tile.properties)),
            (Origin::Class, self.types.members(self.class_of(object), uses)),
        ])
    }

    pub fn tile_properties<'a>(&'a self, tile: TileRef<'a>) -> Inherited<'a> {
        match tile.data() {
            Some(tile) => self.with_class(Origin::Tile, &tile.properties, &tile.class),
            None => Inherited([(Origin::Tile, None); 4]),
        }
    }

    /// The properties of a layer, tileset or map over those of its class.
    pub fn with_class<'a>(&'a self, origin: Origin, own: &'a Properties, class: &str) -> Inherited<'a> {
        let uses = match origin {
            Origin::Object | Origin::Template => Uses::OBJECT,
            Origin::Tile => Uses::TILE,
            Origin::Class => Uses::PROPERTY,
            Origin::Layer => Uses::LAYER,
            Origin::Tileset => Uses::TILESET,
            Origin::Map => Uses::MAP,
        };
        Inherited([
            (origin, Some(own)),
            (Origin::Class, self.types.members(class, uses)),
            (origin, None),
            (origin, None),
        ])
    }
}

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DAffine2, DMat2, DVec2, IVec2};

use super::{Flipbook, Gid, IRect, Image, ImageRef, Object, Properties, TerrainSet};
use crate::problem::Source;

#[derive(Debug, Default)]
pub struct Tileset {
    /// The file that holds it: the map's own, if it is embedded.
    pub source: Arc<Source>,
    pub at: usize,
    pub embedded: bool,
    /// Of what an embedded one says, however that is laid out.
    pub content_hash: Option<u64>,
    /// Its file could not be read, so every tile is a placeholder.
    pub missing: bool,
    pub name: String,
    pub class: String,
    pub tile_size: IVec2,
    pub margin: i32,
    pub spacing: i32,
    pub offset: DVec2,
    /// Where a tile object's position lies in its box, from 0 to 1 on each axis.
    pub alignment: Option<DVec2>,
    pub fits_grid: bool,
    pub keeps_aspect: bool,
    /// None for a collection of images.
    pub sheet: Option<ImageRef>,
    /// The tiles that have an entry in the file.
    pub tiles: BTreeMap<u32, Tile>,
    pub properties: Properties,
    pub terrain_sets: Vec<TerrainSet>,
    /// The greatest width and height of any tile.
    pub largest: IVec2,
}

#[derive(Debug, Default)]
pub struct Tile {
    pub class: String,
    /// In a collection, the tile's image and its part of it.
    pub image: Option<(ImageRef, IRect)>,
    pub properties: Properties,
    /// What was drawn in the collision editor.
    pub shapes: Vec<Object>,
    pub frames: Vec<Frame>,
    pub at: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Frame {
    pub tile: u32,
    pub ms: u32,
}

/// A rectangle of an image.
#[derive(Debug, Clone, Copy)]
pub struct Sprite<'a> {
    pub image: &'a Arc<Image>,
    pub rect: IRect,
}

impl Tileset {
    /// One that is embedded is read anew with its map, so it is told by its text and the files that it names.
    pub fn is_same_as(&self, other: &Self) -> bool {
        if std::ptr::eq(self, other) {
            return true;
        }
        self.content_hash.is_some()
            && self.content_hash == other.content_hash
            && self.named_files().eq(other.named_files())
    }

    /// The address of each of its images and templates as read.
    fn named_files(&self) -> impl Iterator<Item = Option<usize>> {
        let own_images = self.tiles.values().filter_map(|tile| Some(&tile.image.as_ref()?.0));
        let images = self.sheet.iter().chain(own_images).map(|named| Some(Arc::as_ptr(named.image.as_ref()?).addr()));
        let shapes = self.tiles.values().flat_map(|tile| &tile.shapes);
        images.chain(shapes.map(|shape| Some(Arc::as_ptr(shape.template.as_ref()?).addr())))
    }

    /// Columns and rows, as cut from the real image.
    pub fn sheet_cells(&self) -> IVec2 {
        let Some(sheet) = &self.sheet else { return IVec2::ZERO };
        ((sheet.size - self.margin + self.spacing) / (self.tile_size + self.spacing).max(IVec2::ONE)).max(IVec2::ZERO)
    }

    /// One more than the highest tile id.
    pub fn id_span(&self) -> u32 {
        let listed = self.tiles.last_key_value().map_or(0, |(id, _)| id + 1);
        listed.max(self.sheet_count())
    }

    fn sheet_count(&self) -> u32 {
        self.sheet_cells().as_u64vec2().element_product().min(Gid::MAX_ID.into()) as u32
    }

    pub fn tile_count(&self) -> usize {
        if self.sheet.is_some() { self.sheet_count() as usize } else { self.tiles.len() }
    }

    pub fn ids(&self) -> impl Iterator<Item = u32> {
        let listed = self.sheet.is_none().then(|| self.tiles.keys().copied());
        (0..self.sheet_count()).chain(listed.into_iter().flatten())
    }
}

/// A tile id within a tileset.
#[derive(Debug, Clone, Copy)]
pub struct TileRef<'a> {
    pub tileset: &'a Arc<Tileset>,
    pub id: u32,
}

impl<'a> TileRef<'a> {
    pub fn data(self) -> Option<&'a Tile> {
        self.tileset.tiles.get(&self.id)
    }

    pub fn shapes(self) -> &'a [Object] {
        self.data().map_or(&[], |tile| &tile.shapes)
    }

    pub fn frames(self) -> &'a [Frame] {
        self.data().map_or(&[], |tile| &tile.frames)
    }

    pub fn exists(self) -> bool {
        self.source().is_some()
    }

    /// The image that holds the tile, and the tile's part of it.
    pub fn source(self) -> Option<(&'a ImageRef, IRect)> {
        let set = &**self.tileset;
        if self.id >= set.sheet_count() {
            return self.data()?.image.as_ref().map(|(image, rect)| (image, *rect));
        }
        let (id, columns) = (self.id as i32, set.sheet_cells().x);
        let corner = IVec2::new(id % columns, id / columns) * (set.tile_size + set.spacing) + set.margin;
        Some((set.sheet.as_ref()?, IRect::at(corner, set.tile_size)))
    }

    pub fn sprite(self) -> Option<Sprite<'a>> {
        let (image, rect) = self.source().filter(|(_, rect)| !rect.is_empty())?;
        Some(Sprite { image: image.image.as_ref()?, rect })
    }

    /// The frames and tags of its image, if that is an Aseprite file.
    pub fn flipbook(self) -> Option<&'a Flipbook> {
        self.sprite()?.image.flipbook.as_ref()
    }

    /// The tile as it is in another frame of its Aseprite file.
    pub fn sprite_on_page(self, page: u16) -> Option<Sprite<'a>> {
        Some(Sprite { image: &self.flipbook()?.pages.get(usize::from(page))?.image, ..self.sprite()? })
    }

    pub fn size(self) -> IVec2 {
        let own = self.source().map(|(_, rect)| rect).filter(|rect| !rect.is_empty());
        own.map_or(self.tileset.tile_size, IRect::size).max(IVec2::ONE)
    }

    /// The tile that shows at a time, and the milliseconds until that changes.
    pub fn shown_at(self, time_ms: u64) -> (Self, Option<u64>) {
        // In Tiled a frame still shows at the very millisecond when its time is up.
        match frame_at(self.frames().iter().map(|frame| frame.ms), time_ms.saturating_sub(1)) {
            Some((index, left_ms)) => (Self { id: self.frames()[index].tile, ..self }, left_ms),
            None => (self, None),
        }
    }

    /// Takes the tile's pixels into a box of `size` whose bottom-left corner is the origin.
    pub fn foot_from_image(self, gid: Gid, size: DVec2, hexagonal: bool) -> DAffine2 {
        let own = self.size().as_dvec2();
        let stretch = size / own;
        let scale = if self.tileset.keeps_aspect { DVec2::splat(stretch.min_element()) } else { stretch };
        let filled = if gid.has(Gid::DIAGONAL) && !hexagonal { DVec2::new(size.y, size.x) } else { size };
        let centre = self.tileset.offset * scale + filled * DVec2::new(0.5, -0.5);
        DAffine2::from_mat2_translation(gid.turn(hexagonal) * DMat2::from_diagonal(scale), centre)
            * DAffine2::from_translation(-own / 2.0)
    }
}

/// The frame of a looping animation that shows at a time, and the milliseconds until the next.
/// A frame of no duration stays for ever.
pub fn frame_at(durations_ms: impl Iterator<Item = u32> + Clone, time_ms: u64) -> Option<(usize, Option<u64>)> {
    let durations = durations_ms.map(u64::from);
    let (count, loops) = (durations.clone().count(), durations.clone().all(|ms| ms > 0));
    let mut left = if loops { time_ms.checked_rem(durations.clone().sum())? } else { time_ms };
    for (index, ms) in durations.enumerate() {
        if ms == 0 || left < ms {
            return Some((index, (ms > 0 && count > 1).then(|| ms - left)));
        }
        left -= ms;
    }
    None
}

//! The pixels of one layer in one frame.

use std::borrow::Cow;

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::LayerFlags;
use aseprite_loader::binary::image::Image;
use glam::{IVec2, Vec2Swizzles};

use super::{AsepriteFile, DAMAGED, Layer};
use crate::map::{Color, IRect};

pub struct Cel<'a> {
    file: &'a AsepriteFile<'a>,
    corner: IVec2,
    content: Content<'a>,
    is_background: bool,
    pub opacity: f32,
    pub mode: BlendMode,
}

enum Content<'a> {
    Pixels(&'a Image<'a>),
    Tiles(Tilemap<'a>),
}

struct Tilemap<'a> {
    cells: IVec2,
    packed_cells: &'a [u8],
    tile_size: IVec2,
    tile_count: u64,
    /// Each tile's pixels, one tile after another.
    packed_tiles: &'a [u8],
    id_mask: u32,
    horizontal_mask: u32,
    vertical_mask: u32,
    diagonal_mask: u32,
}

impl<'a> Cel<'a> {
    pub(super) fn new(file: &'a AsepriteFile, layer: &Layer, chunk: &'a CelChunk) -> Result<Self, String> {
        let content = match chunk.content {
            CelContent::Image(ref image) => Content::Pixels(image),
            CelContent::CompressedTilemap {
                width,
                height,
                bits_per_tile: 32,
                bitmask_tile_id,
                bitmask_x_flip,
                bitmask_y_flip,
                bitmask_diagonal_flip,
                data,
            } => {
                let tileset = file.tilesets.iter().find(|tileset| Some(tileset.id) == layer.chunk.tileset_index);
                let tileset = tileset.filter(|tileset| tileset.width > 0 && tileset.height > 0).ok_or(DAMAGED)?;
                Content::Tiles(Tilemap {
                    cells: IVec2::new(width.into(), height.into()),
                    packed_cells: data,
                    tile_size: IVec2::new(tileset.width.into(), tileset.height.into()),
                    tile_count: tileset.number_of_tiles.into(),
                    packed_tiles: tileset.tiles.as_ref().ok_or("its tiles are kept in another Aseprite file")?.data,
                    id_mask: bitmask_tile_id,
                    // The library reads these two in the wrong order.
                    horizontal_mask: bitmask_y_flip,
                    vertical_mask: bitmask_x_flip,
                    diagonal_mask: bitmask_diagonal_flip,
                })
            }
            _ => return Err(DAMAGED.to_owned()),
        };
        Ok(Self {
            file,
            corner: IVec2::new(chunk.x.into(), chunk.y.into()),
            content,
            is_background: layer.chunk.flags.contains(LayerFlags::BACKGROUND),
            opacity: layer.opacity * f32::from(chunk.opacity) / 255.0,
            mode: layer.chunk.blend_mode,
        })
    }

    /// How many pixels drawing it will unpack and visit.
    pub fn cost(&self) -> u64 {
        match &self.content {
            Content::Pixels(image) => u64::from(image.width) * u64::from(image.height),
            Content::Tiles(tilemap) => {
                (area(tilemap.cells) + tilemap.tile_count).saturating_mul(area(tilemap.tile_size))
            }
        }
    }

    pub fn visit_pixels(&self, canvas: IRect, mut visit: impl FnMut(IVec2, Color)) -> Result<(), String> {
        let depth = self.file.header.color_depth.pixel_size().ok_or(DAMAGED)?;
        match &self.content {
            Content::Pixels(image) => {
                let size = IVec2::new(image.width.into(), image.height.into());
                let length = area(size) as usize * depth;
                let bytes = match image.compressed {
                    true => Cow::Owned(inflate(image.data, length)?),
                    false => Cow::Borrowed(image.data.get(..length).ok_or(DAMAGED)?),
                };
                for at in IRect::at(self.corner, size).intersection(canvas).points() {
                    visit(at, self.color(&bytes[index_in(size, at - self.corner) * depth..][..depth]));
                }
            }
            Content::Tiles(tilemap) => {
                let cells = inflate(tilemap.packed_cells, area(tilemap.cells) as usize * 4)?;
                let tile_length = area(tilemap.tile_size) as usize * depth;
                let tiles = inflate(tilemap.packed_tiles, tilemap.tile_count as usize * tile_length)?;
                let covered = IRect::at(self.corner, tilemap.cells.saturating_mul(tilemap.tile_size));
                for at in covered.intersection(canvas).points() {
                    let cell = index_in(tilemap.cells, (at - self.corner) / tilemap.tile_size);
                    let cell = u32::from_le_bytes(cells.as_chunks().0[cell]);
                    let tile = tiles.chunks_exact(tile_length).nth((cell & tilemap.id_mask) as usize);
                    let within = tilemap.unflipped((at - self.corner) % tilemap.tile_size, cell);
                    if let (Some(tile), Some(within)) = (tile, within) {
                        visit(at, self.color(&tile[index_in(tilemap.tile_size, within) * depth..][..depth]));
                    }
                }
            }
        }
        Ok(())
    }

    fn color(&self, pixel: &[u8]) -> Color {
        match *pixel {
            [red, green, blue, alpha] => Color([red, green, blue, alpha]),
            [grey, alpha] => Color([grey, grey, grey, alpha]),
            _ => {
                let entry = self.file.palette.colors[usize::from(pixel[0])];
                Color([entry.red, entry.green, entry.blue, if self.is_background { 255 } else { entry.alpha }])
            }
        }
    }
}

impl Tilemap<'_> {
    /// The pixel of its tile that a cell shows at a point. A turned tile that is not square leaves gaps.
    fn unflipped(&self, mut at: IVec2, cell: u32) -> Option<IVec2> {
        if cell & self.horizontal_mask != 0 {
            at.x = self.tile_size.x - 1 - at.x;
        }
        if cell & self.vertical_mask != 0 {
            at.y = self.tile_size.y - 1 - at.y;
        }
        if cell & self.diagonal_mask != 0 {
            at = at.yx();
        }
        at.cmplt(self.tile_size).all().then_some(at)
    }
}

fn area(size: IVec2) -> u64 {
    size.as_u64vec2().element_product()
}

fn index_in(size: IVec2, at: IVec2) -> usize {
    at.y as usize * size.x as usize + at.x as usize
}

fn inflate(packed: &[u8], length: usize) -> Result<Vec<u8>, &'static str> {
    let mut bytes = vec![0; length];
    std::io::Read::read_exact(&mut flate2::bufread::ZlibDecoder::new(packed), &mut bytes).map_err(|_| DAMAGED)?;
    Ok(bytes)
}

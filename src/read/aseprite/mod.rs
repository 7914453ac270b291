//! Aseprite's own files. The library parses their chunks, but cannot draw tilemaps, hidden groups or faded cels.

mod blend;
mod cel;

use aseprite_loader::binary::chunk::{Chunk, parse_chunk};
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerFlags, LayerType};
use aseprite_loader::binary::chunks::tags::{self, AnimationDirection};
use aseprite_loader::binary::chunks::tileset::TilesetChunk;
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::header::{Header, parse_header};
use aseprite_loader::binary::palette::{Palette, create_palette};
use aseprite_loader::binary::raw_frame::RawFrame;
use glam::{IVec2, UVec2};
use rayon::prelude::*;

use self::cel::Cel;
use super::limits;
use crate::map::{Bitmap, Color, IRect, Tag};

const DAMAGED: &str = "the Aseprite file is damaged or cut short";
/// In the header's flags.
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_HAVE_OPACITY: u32 = 2;
/// In a layer's flags. The library's constant for it is wrong.
const REFERENCE_LAYER: u16 = 0x40;

pub fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

pub struct AsepriteFile<'a> {
    header: Header,
    palette: Palette,
    layers: Vec<Layer<'a>>,
    tilesets: Vec<TilesetChunk<'a>>,
    frames: Vec<Frame<'a>>,
    pub tags: Vec<Tag>,
}

struct Layer<'a> {
    chunk: LayerChunk<'a>,
    /// With that of the groups round it, and 0 if it is hidden.
    opacity: f32,
}

struct Frame<'a> {
    ms: u32,
    /// Sorted by layer.
    cels: Vec<CelChunk<'a>>,
}

impl<'a> AsepriteFile<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, String> {
        let (mut rest, header) = parse_header(bytes).map_err(|_| DAMAGED)?;
        if header.frames == 0 {
            return Err(DAMAGED.into());
        }
        let raw_frames = (0..header.frames).map(|_| next_frame(&mut rest, &header));
        let raw_frames: Vec<_> = raw_frames.collect::<Option<_>>().ok_or(DAMAGED)?;
        let palette = match header.color_depth {
            ColorDepth::Indexed => create_palette(&header, &raw_frames).map_err(|_| DAMAGED)?,
            _ => Palette::default(),
        };
        let mut file =
            Self { header, palette, layers: Vec::new(), tilesets: Vec::new(), frames: Vec::new(), tags: Vec::new() };
        let mut group_opacities = Vec::new();
        for raw_frame in raw_frames {
            let mut cels = Vec::new();
            for chunk in raw_frame.chunks {
                match chunk {
                    Chunk::Layer(layer) => file.add_layer(layer, &mut group_opacities),
                    Chunk::Tileset(tileset) => file.tilesets.push(tileset),
                    Chunk::Tags(chunk) => file.add_tags(&chunk.tags),
                    Chunk::Cel(cel) => cels.push(cel),
                    _ => {}
                }
            }
            cels.sort_by_key(|cel| cel.layer_index);
            file.frames.push(Frame { ms: raw_frame.duration.into(), cels });
        }
        Ok(file)
    }

    /// `outer` holds the opacity of the latest layer at each depth.
    fn add_layer(&mut self, chunk: LayerChunk<'a>, outer: &mut Vec<f32>) {
        outer.truncate(chunk.child_level.into());
        let is_shown = chunk.flags.contains(LayerFlags::VISIBLE) && chunk.flags.bits() & REFERENCE_LAYER == 0;
        let opacity_flag = if chunk.layer_type == LayerType::Group { GROUPS_HAVE_OPACITY } else { LAYERS_HAVE_OPACITY };
        let own = if self.header.flags & opacity_flag == 0 { 1.0 } else { f32::from(chunk.opacity) / 255.0 };
        let opacity = if is_shown { own * outer.last().unwrap_or(&1.0) } else { 0.0 };
        outer.push(opacity);
        self.layers.push(Layer { chunk, opacity });
    }

    fn add_tags(&mut self, tags: &[tags::Tag]) {
        let room = limits::ASEPRITE_TAGS - self.tags.len();
        let whole_tags = tags.iter().filter(|tag| *tag.frames.end() < self.header.frames);
        self.tags.extend(whole_tags.take(room).map(|tag| Tag { name: tag.name.to_owned(), frames: play_order(tag) }));
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.header.width.into(), self.header.height.into())
    }

    /// Each frame with its milliseconds. A file too large to hold them all gives only the first, which Tiled shows.
    pub fn draw_frames(&self) -> Result<Vec<(Bitmap, u32)>, String> {
        let mut room = limits::ASEPRITE_PIXELS;
        let mut drawable = Vec::new();
        for frame in &self.frames {
            let cels = self.cels_of(frame)?;
            let pixels =
                cels.iter().map(Cel::cost).fold(self.size().as_u64vec2().element_product(), u64::saturating_add);
            let Some(left) = room.checked_sub(pixels) else {
                drawable.truncate(1);
                break;
            };
            room = left;
            drawable.push((cels, frame.ms));
        }
        if drawable.is_empty() {
            return Err(format!("its layers hold over {} megapixels", limits::ASEPRITE_PIXELS / 1_000_000));
        }
        drawable.par_iter().map(|(cels, ms)| Ok((self.flatten(cels)?, *ms))).collect()
    }

    /// Those that show, bottom first.
    fn cels_of<'s>(&'s self, frame: &'s Frame<'a>) -> Result<Vec<Cel<'s>>, String> {
        let mut chunks: Vec<_> = frame.cels.iter().collect();
        chunks.sort_by_key(|cel| (i32::from(cel.layer_index) + i32::from(cel.z_index), cel.z_index));
        let mut cels = Vec::new();
        for chunk in chunks {
            let layer = self.layers.get(usize::from(chunk.layer_index)).ok_or(DAMAGED)?;
            if layer.opacity > 0.0 {
                cels.push(Cel::new(self, layer, self.follow_link(chunk).ok_or(DAMAGED)?)?);
            }
        }
        Ok(cels)
    }

    fn follow_link<'s>(&'s self, cel: &'s CelChunk<'a>) -> Option<&'s CelChunk<'a>> {
        let CelContent::LinkedCel { frame_position } = cel.content else { return Some(cel) };
        let cels = &self.frames.get(usize::from(frame_position))?.cels;
        let index = cels.binary_search_by_key(&cel.layer_index, |other| other.layer_index).ok()?;
        Some(&cels[index])
    }

    fn flatten(&self, cels: &[Cel]) -> Result<Bitmap, String> {
        let canvas = IRect::at(IVec2::ZERO, self.size().as_ivec2());
        let mut colors = vec![Color([0; 4]); canvas.area() as usize];
        for cel in cels {
            cel.visit_pixels(canvas, |at, color| {
                let below = &mut colors[(at.y * canvas.max.x + at.x) as usize];
                *below = blend::lay(color, *below, cel.opacity, cel.mode);
            })?;
        }
        Ok(Bitmap::new(canvas.size(), colors.into_iter().map(Color::premultiplied).collect()))
    }
}

/// Only the chunks that the picture needs are parsed: the library refuses some others, such as a long palette.
fn next_frame<'a>(rest: &mut &'a [u8], header: &Header) -> Option<RawFrame<'a>> {
    const LAYER_CEL_TAGS_TILESET: [u16; 4] = [0x2004, 0x2005, 0x2018, 0x2023];
    const PALETTES: [u16; 3] = [0x0004, 0x0011, 0x2019];
    let word = |bytes: &[u8], at: usize| u16::from_le_bytes([bytes[at], bytes[at + 1]]);
    let (frame_header, mut body) = next_block(rest)?.split_at_checked(16)?;
    let mut chunks = Vec::new();
    while !body.is_empty() {
        let chunk = next_block(&mut body)?;
        let kind = word(chunk, 4);
        let is_needed_palette = PALETTES.contains(&kind) && header.color_depth == ColorDepth::Indexed;
        if is_needed_palette || LAYER_CEL_TAGS_TILESET.contains(&kind) {
            chunks.push(parse_chunk(chunk).ok()?.1);
        }
    }
    Some(RawFrame { duration: word(frame_header, 8), chunks })
}

/// A frame or a chunk. Each starts with its own length, and two bytes that say what it is.
fn next_block<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u32::from_le_bytes(*rest.first_chunk()?) as usize;
    rest.split_off(..length).filter(|block| block.len() >= 6)
}

/// One whole loop of a tag.
fn play_order(tag: &tags::Tag) -> Vec<u16> {
    use AnimationDirection::{PingPong, PingPongReverse, Reverse};
    let mut frames: Vec<_> = tag.frames.clone().collect();
    if matches!(tag.animation_direction, Reverse | PingPongReverse) {
        frames.reverse();
    }
    if matches!(tag.animation_direction, PingPong | PingPongReverse)
        && let [_, between @ .., _] = &frames.clone()[..]
    {
        frames.extend(between.iter().rev());
    }
    frames
}

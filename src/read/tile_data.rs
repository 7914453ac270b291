//! A tile layer's gids, from any encoding.

use std::borrow::Cow;
use std::io::{self, Read};
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use glam::IVec2;
use rayon::prelude::*;
use xxhash_rust::xxh3::Xxh3Default;

use super::limits;
use super::node::{Item, Node};
use super::parsing::File;
use crate::map::{BLOCK, Blocks, Cells, Gid, IRect};
use crate::problem::Problem;

pub const GZIP_MARK: [u8; 2] = [0x1f, 0x8b];

/// A layer's data, located but not yet decoded.
pub struct TileData<'a> {
    /// The whole layer, or its chunks.
    parts: Vec<Part<'a>>,
    sparse: bool,
    pub base64: bool,
    compression: &'a str,
    name: &'a str,
}

struct Part<'a> {
    rect: IRect,
    text: Cow<'a, str>,
    at: usize,
}

impl<'a> TileData<'a> {
    /// `finite_size` is that of the map, unless it is infinite.
    pub fn locate(file: File, layer: &'a Node, finite_size: Option<IVec2>) -> Result<Self, Problem> {
        let infinite = finite_size.is_none();
        let corner = |node: &Node| -> Result<IVec2, Problem> {
            let [x, y] =
                ["x", "y"].map(|key| node.whole(file.source, key, -limits::CELL_DISTANCE..=limits::CELL_DISTANCE));
            Ok(IVec2::new(x?, y?))
        };
        let part = |node: &'a Node, origin: IVec2| {
            let [width, height] = ["width", "height"].map(|key| node.whole(file.source, key, 0..=limits::MAP_SIDE));
            let text = match node.get("data") {
                Some(Item::Numbers(text)) => Cow::Borrowed(*text),
                Some(Item::Text(text)) => Cow::Borrowed(&**text),
                Some(Item::List(items)) if items.iter().all(|item| !matches!(item, Item::List(_) | Item::Node(_))) => {
                    Cow::Owned(items.iter().map(|item| item.to_text() + ",").collect())
                }
                None => Cow::Borrowed(""),
                Some(_) => return Err(file.fault(node.offset_of("data"), "tile data must be a flat list of numbers")),
            };
            let stated = IVec2::new(width?, height?);
            let size = if node.has("width") || node.has("height") { stated } else { finite_size.unwrap_or(stated) };
            Ok(Part { rect: IRect::at(origin + corner(node)?, size), text, at: node.offset_of("data") })
        };
        let mut parts = Vec::new();
        if layer.has("chunks") {
            let origin = corner(layer)?;
            parts = layer.children("chunks").map(|chunk| part(chunk, origin)).collect::<Result<_, _>>()?;
        } else {
            // An infinite layer with no tiles has neither chunks nor data.
            parts.extend(Some(part(layer, IVec2::ZERO)?).filter(|whole| !infinite || !whole.text.trim().is_empty()));
        }
        let base64 = match layer.text("encoding") {
            "base64" => true,
            "csv" | "" => false,
            other => return Err(file.fault(layer.offset_of("encoding"), format!("unknown encoding `{other}`"))),
        };
        let compression = layer.text("compression");
        if base64 && !matches!(compression, "" | "gzip" | "zlib" | "zstd") {
            return Err(file.fault(layer.offset_of("compression"), format!("unknown compression `{compression}`")));
        }
        let sparse = infinite || layer.has("chunks");
        Ok(Self { parts, sparse, base64, compression, name: layer.text("name") })
    }

    /// The most cells that decoding can keep in memory.
    pub fn cell_count(&self) -> u64 {
        let blocks = |rect: IRect| IRect { min: rect.min & -BLOCK, max: (rect.max + BLOCK - 1) & -BLOCK };
        self.parts
            .iter()
            .map(|part| if self.sparse { blocks(part.rect) } else { part.rect }.area())
            .fold(0, u64::saturating_add)
    }

    pub fn decode(&self, file: File) -> Result<Arc<Cells>, Problem> {
        let mut hash = Xxh3Default::new();
        hash.update(format!("{} {} {}", self.sparse, self.base64, self.compression).as_bytes());
        for part in &self.parts {
            hash.update(bytemuck::cast_slice(&part.rect.xywh()));
            hash.update(part.text.as_bytes());
        }
        file.reader.shared_cells(hash.digest128(), || {
            let gids = |part: &Part| {
                self.gids(part).map_err(|(offset, cause)| {
                    let in_source = file.source.text.substr_range(&part.text);
                    let at = in_source.zip(offset).map_or(part.at, |(range, offset)| range.start + offset);
                    file.fault(at, format!("the tile data of layer `{}` {cause}", self.name))
                })
            };
            if !self.sparse {
                return Ok(Cells::dense(self.parts[0].rect, gids(&self.parts[0])?));
            }
            let mut blocks = Blocks::default();
            for batch in self.parts.chunks(1024) {
                for (part, gids) in batch.iter().zip(batch.par_iter().map(gids).collect::<Vec<_>>()) {
                    for (row, y) in gids?.chunks(part.rect.size().x.max(1) as usize).zip(0..) {
                        blocks.set_row(part.rect.min + IVec2::Y * y, row);
                    }
                }
            }
            Ok(Cells::sparse(blocks))
        })
    }

    /// A failure gives the offset in the text, if one character is at fault.
    fn gids(&self, part: &Part) -> Result<Vec<u32>, (Option<usize>, String)> {
        let wanted = part.rect.area() as usize;
        if part.text.trim_start().is_empty() {
            return Ok(vec![0; wanted]);
        }
        let gids = match self.base64 {
            true => {
                unpack(&part.text, self.compression, wanted).map_err(|cause| (None, format!("is damaged: {cause}")))?
            }
            false => parse_numbers(&part.text, wanted)
                .map_err(|at| (Some(at), "holds something that is no gid".to_owned()))?,
        };
        if gids.len() == wanted {
            return Ok(gids);
        }
        let found = if gids.len() > wanted { "more".to_owned() } else { gids.len().to_string() };
        let size = part.rect.size();
        Err((None, format!("has the wrong length: {}x{} takes {wanted} cells, but it holds {found}", size.x, size.y)))
    }
}

/// Stops one number past `wanted`. Nothing between two commas is an empty cell.
fn parse_numbers(text: &str, wanted: usize) -> Result<Vec<u32>, usize> {
    let bytes = text.as_bytes();
    let mut gids = Vec::with_capacity(wanted.min(bytes.len() / 2 + 1));
    let is_gap = |byte: u8| byte == b',' || byte.is_ascii_whitespace();
    let mut at = 0;
    let mut field_is_empty = true;
    while at < bytes.len() && gids.len() <= wanted {
        if is_gap(bytes[at]) {
            if bytes[at] == b',' && std::mem::replace(&mut field_is_empty, true) {
                gids.push(0);
            }
            at += 1;
            continue;
        }
        let start = at;
        let mut number = 0u32;
        while at < bytes.len() && bytes[at].is_ascii_digit() {
            number = number.wrapping_mul(10).wrapping_add(u32::from(bytes[at] - b'0'));
            at += 1;
        }
        if at - start > 9 || at < bytes.len() && !is_gap(bytes[at]) {
            at += bytes[at..].iter().take_while(|byte| !is_gap(**byte)).count();
            number = unusual_gid(&text[start..at]).ok_or(start)?;
        }
        gids.push(number);
        field_is_empty = bytes.get(at) == Some(&b',');
        at += 1;
    }
    if field_is_empty && gids.len() + 1 == wanted {
        gids.push(0);
    }
    Ok(gids)
}

/// A long or signed number, or what scripts write: `3.0` for 3, and `null` for a gap in an array.
fn unusual_gid(text: &str) -> Option<u32> {
    match text {
        "null" => Some(0),
        _ => text.parse().ok().or_else(|| Some(Gid::from_number(text.parse().ok()?)?.0)),
    }
}

pub fn from_base64(text: &str) -> Result<Vec<u8>, base64::DecodeError> {
    let text = text.trim();
    match memchr::memchr3(b'\n', b'\r', b' ', text.as_bytes()) {
        Some(_) => STANDARD_PAD_INDIFFERENT.decode(text.split_ascii_whitespace().collect::<String>()),
        None => STANDARD_PAD_INDIFFERENT.decode(text),
    }
}

/// Stops one cell past `wanted`, however far the data would inflate.
fn unpack(text: &str, compression: &str, wanted: usize) -> io::Result<Vec<u32>> {
    let packed = from_base64(text).map_err(|error| io::Error::other(format!("bad base64: {error}")))?;
    let stream: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zstd" => Box::new(zstd::Decoder::with_buffer(&packed[..])?),
        // Tiled tells gzip from zlib by the data, so generators get away with the wrong name.
        _ if packed.starts_with(&GZIP_MARK) => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
        _ => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
    };
    let (mut stream, mut gids, mut filled) = (stream, vec![0u32; wanted + 1], 0);
    while let length @ 1.. = stream.read(&mut bytemuck::cast_slice_mut(&mut gids)[filled..])? {
        filled += length;
        if filled > wanted * 4 {
            return Ok(gids);
        }
    }
    gids.truncate(filled / 4);
    gids.iter_mut().for_each(|gid| *gid = u32::from_le(*gid));
    Ok(gids)
}

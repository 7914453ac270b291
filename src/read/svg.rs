//! SVG images, drawn at the size that they state.

use std::io::Read;

use glam::{UVec2, Vec2};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{ImageHrefResolver, Options, Resolvers, Tree};

use super::files::decode_text;
use super::limits;
use super::tile_data::GZIP_MARK;
use crate::map::Bitmap;

/// Reads a picture that an SVG file names.
pub type ReadLinked<'a> = &'a (dyn Fn(&str) -> Option<Vec<u8>> + Sync);

pub fn is_svg(bytes: &[u8]) -> bool {
    let text = bytes.trim_prefix("\u{feff}".as_bytes());
    text.trim_ascii_start().starts_with(b"<") || bytes.starts_with(&GZIP_MARK)
}

pub struct Svg(Tree);

impl Svg {
    pub fn parse(bytes: &[u8], read_linked: ReadLinked) -> Result<Self, String> {
        let mut unpacked = Vec::new();
        let bytes = if bytes.starts_with(&GZIP_MARK) {
            let mut stream = flate2::bufread::GzDecoder::new(bytes).take(limits::PACKED_SVG_BYTES);
            stream.read_to_end(&mut unpacked).map_err(|error| error.to_string())?;
            &unpacked
        } else {
            bytes
        };
        let text = decode_text(bytes).0;
        // Qt, which draws for Tiled, takes an inch for 90 pixels.
        let options = Options { dpi: 90.0, max_depth: limits::SVG_DEPTH, ..Options::default() };
        let recognise = ImageHrefResolver::default_data_resolver();
        let resolve_string = Box::new(|name: &str, options: &Options, resolvers: &Resolvers| {
            recognise("text/plain", read_linked(name)?.into(), options, resolvers)
        });
        let resolvers = Resolvers { image_href: ImageHrefResolver { resolve_string, ..ImageHrefResolver::default() } };
        Tree::from_str(&text, &options, &resolvers).map(Self).map_err(|error| error.to_string())
    }

    fn exact_size(&self) -> Vec2 {
        Vec2::new(self.0.size().width(), self.0.size().height())
    }

    /// Qt drops a fraction of a pixel.
    pub fn size(&self) -> UVec2 {
        (self.exact_size() + 1e-3).as_uvec2().max(UVec2::ONE)
    }

    pub fn draw(&self) -> Result<Bitmap, String> {
        let size = self.size();
        let mut pixmap = Pixmap::new(size.x, size.y).ok_or("it is too wide")?;
        let scale = size.as_vec2() / self.exact_size();
        resvg::render(&self.0, Transform::from_scale(scale.x, scale.y), &mut pixmap.as_mut());
        let pixels = pixmap.data().as_chunks().0.iter().map(|&pixel| u32::from_le_bytes(pixel));
        Ok(Bitmap::new(size.as_ivec2(), pixels.collect()))
    }
}

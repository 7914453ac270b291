use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use glam::{IVec2, UVec2};
use image::{DynamicImage, ImageDecoder, ImageReader};

use super::files::has_extension;
use super::loader::{File, Reader};
use super::node::Node;
use super::{limits, tile_data};
use crate::map::{Bitmap, Color, Image, ImageRef};
use crate::problem::{Code, Problem};

#[derive(Clone, Copy)]
pub enum Wanted {
    /// Pixels, with those of one colour made transparent.
    Pixels(Option<Color>),
    Size,
}

/// The image that a tileset, tile or layer names or embeds. One that fails is reported, and has no pixels.
pub fn image_ref(file: File, node: &Node, wanted: Wanted) -> Option<ImageRef> {
    let (written, embedded, at) = (node.text("image"), node.text("imagedata"), node.offset_of("image"));
    if written.is_empty() && embedded.is_empty() {
        return None;
    }
    let stated = node.pair("imagewidth", "imageheight", 0.0).as_ivec2();
    let stated_size = Some(stated).filter(|size| size.min_element() > 0 && size.max_element() <= 1 << 16);
    let path = (!written.is_empty()).then(|| file.resolve(written));
    let pixels = |image: Arc<Image>| (image.bitmap.size, Some(image));
    let read = match (&path, wanted) {
        (Some(path), Wanted::Size) if !is_map(path) => file.reader.image_size(path).map(|size| (size, None)),
        (Some(path), _) => file.reader.image(path, wanted.transparent()).map(pixels),
        (None, _) => tile_data::from_base64(embedded)
            .map_err(|error| error.to_string())
            .and_then(|bytes| decode(&bytes, wanted.transparent()))
            .map(|bitmap| pixels(Arc::new(Image::new(bitmap))))
            .map_err(|cause| {
                file.fault(node.offset_of("imagedata"), format!("the embedded image is unreadable: {cause}"))
            }),
    };
    let (size, image) = read.unwrap_or_else(|problem| {
        file.reader.report_named(problem, file.source, at);
        (stated_size.unwrap_or_default(), None)
    });
    Some(ImageRef { path, image, size, stated_size, at })
}

impl Wanted {
    fn transparent(self) -> Option<Color> {
        match self {
            Self::Pixels(color) => color,
            Self::Size => None,
        }
    }
}

fn is_map(path: &Path) -> bool {
    has_extension(path, &["tmx", "tmj", "json"])
}

fn unreadable(path: &Arc<Path>, cause: String) -> Problem {
    Problem::error(Code::BadFile, path.clone(), format!("cannot be read as an image: {cause}"))
}

impl Reader<'_> {
    fn image(&self, path: &Arc<Path>, transparent: Option<Color>) -> Result<Arc<Image>, Problem> {
        self.memo(path, transparent.map_or(0, |color| color.with_alpha(255).premultiplied().into()), |reader| {
            let bitmap = match is_map(path) {
                true => (reader.loader.rasterise)(&*reader.map(path)?),
                false => decode(&reader.bytes(path)?, transparent),
            };
            bitmap.map(Image::new).map_err(|cause| unreadable(path, cause))
        })
    }

    fn image_size(&self, path: &Arc<Path>) -> Result<IVec2, Problem> {
        decoder(&self.bytes(path)?).map(|(_, size)| size).map_err(|cause| unreadable(path, cause))
    }
}

fn decoder(bytes: &[u8]) -> Result<(impl ImageDecoder, IVec2), String> {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|error| error.to_string())?;
    if reader.format().is_none() {
        return Err("it is not a PNG, JPEG, BMP, GIF or WebP file".to_owned());
    }
    let decoder = reader.into_decoder().map_err(|error| error.to_string())?;
    let size = UVec2::from(decoder.dimensions());
    if !(1..=limits::IMAGE_PIXELS).contains(&size.as_u64vec2().element_product()) {
        return Err(format!(
            "it claims {}x{} pixels; the limit is {} megapixels",
            size.x,
            size.y,
            limits::IMAGE_PIXELS / 1_000_000
        ));
    }
    Ok((decoder, size.as_ivec2()))
}

fn decode(bytes: &[u8], transparent: Option<Color>) -> Result<Bitmap, String> {
    let (decoder, size) = decoder(bytes)?;
    let rgba = DynamicImage::from_decoder(decoder).map_err(|error| error.to_string())?.into_rgba8();
    let transparent = transparent.map(|color| color.with_alpha(255));
    let pixels = rgba.as_chunks().0.iter().map(|&pixel| match Color(pixel) {
        color if Some(color) == transparent => 0,
        color => color.premultiplied(),
    });
    Ok(Bitmap::new(size, pixels.collect()))
}

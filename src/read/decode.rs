//! An image file's bytes to pixels.

use std::io::Cursor;
use std::sync::Arc;

use glam::{IVec2, UVec2};
use image::{ColorType, DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use super::aseprite::{AsepriteFile, is_aseprite};
use super::limits;
use super::svg::{ReadLinked, Svg, is_svg};
use crate::map::{Bitmap, Color, Flipbook, Image, Page};

/// An image whose size is known, and within the limit, but whose pixels have not been made yet.
pub struct Undecoded<'a> {
    pub size: IVec2,
    format: Format<'a>,
}

enum Format<'a> {
    Raster(Box<dyn ImageDecoder + 'a>),
    Aseprite(Box<AsepriteFile<'a>>),
    Svg(Box<Svg>),
}

impl<'a> Undecoded<'a> {
    /// The bytes tell the format. Only TGA has no mark, and goes by the file's extension.
    pub fn new(bytes: &'a [u8], extension: &str, read_linked: ReadLinked) -> Result<Self, String> {
        let named_tga = extension.eq_ignore_ascii_case("tga").then_some(ImageFormat::Tga);
        let (size, format) = if let Some(format) = image::guess_format(bytes).ok().or(named_tga) {
            let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder();
            let decoder = decoder.map_err(|error| error.to_string())?;
            (UVec2::from(decoder.dimensions()), Format::Raster(Box::new(decoder)))
        } else if is_aseprite(bytes) {
            let file = AsepriteFile::parse(bytes)?;
            (file.size(), Format::Aseprite(file.into()))
        } else if is_svg(bytes) {
            let svg = Svg::parse(bytes, read_linked)?;
            (svg.size(), Format::Svg(svg.into()))
        } else {
            return Err("it is not PNG, JPEG, Aseprite, SVG or any other format that Tilescope reads".to_owned());
        };
        if !(1..=limits::IMAGE_PIXELS).contains(&size.as_u64vec2().element_product()) {
            let megapixels = limits::IMAGE_PIXELS / 1_000_000;
            return Err(format!("it claims {}x{} pixels; the limit is {megapixels} megapixels", size.x, size.y));
        }
        Ok(Self { size: size.as_ivec2(), format })
    }

    /// Pixels of the `transparent` colour are cleared.
    pub fn decode(self, transparent: Option<Color>) -> Result<Image, String> {
        let image_of = |bitmap: Bitmap| match transparent {
            Some(color) => Image::new(without(bitmap, color)),
            None => Image::new(bitmap),
        };
        match self.format {
            Format::Raster(decoder) => raster(decoder, self.size).map(image_of).map_err(|error| error.to_string()),
            Format::Svg(svg) => svg.draw().map(image_of),
            Format::Aseprite(file) => {
                let frames = file.draw_frames()?.into_iter();
                let pages = frames.map(|(bitmap, ms)| Page { image: Arc::new(image_of(bitmap)), ms }).collect();
                Ok(Image::of_flipbook(Flipbook { pages, tags: file.tags }))
            }
        }
    }
}

fn raster(decoder: impl ImageDecoder, size: IVec2) -> image::ImageResult<Bitmap> {
    let mut pixels = vec![0; size.as_usizevec2().element_product()];
    let bytes = bytemuck::cast_slice_mut(&mut pixels);
    match decoder.color_type() {
        ColorType::Rgba8 => decoder.read_image(bytes)?,
        _ => bytes.copy_from_slice(&DynamicImage::from_decoder(decoder)?.into_rgba8()),
    }
    premultiply(&mut pixels);
    Ok(Bitmap::new(size, pixels))
}

fn premultiply(pixels: &mut [u32]) {
    let alpha_of = |pixel: &u32| u32::from_le(*pixel) >> 24;
    for run in pixels.chunks_mut(64) {
        // Most art has no half-transparent pixels, and without them this is done on many pixels at once.
        if run.iter().map(alpha_of).fold(true, |all, alpha| all & (alpha == 0 || alpha == 255)) {
            run.iter_mut().for_each(|pixel| *pixel = if alpha_of(pixel) == 0 { 0 } else { u32::from_le(*pixel) });
        } else {
            run.iter_mut().for_each(|pixel| *pixel = Color(pixel.to_ne_bytes()).premultiplied());
        }
    }
}

fn without(mut bitmap: Bitmap, color: Color) -> Bitmap {
    let unwanted = color.with_alpha(255).premultiplied();
    for pixel in bitmap.pixels.iter_mut().filter(|pixel| **pixel == unwanted) {
        *pixel = 0;
    }
    Bitmap::new(bitmap.size, bitmap.pixels)
}

//! An animation as a GIF file.

use std::io::{self, Write};
use std::sync::Arc;

use glam::{DAffine2, IVec2};
use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, Frame, RgbaImage};

use super::band::Band;
use super::export::straighten;
use super::paint::Paint;
use crate::map::{Bitmap, IRect};

/// Each frame is stretched to `size`, and shows for its milliseconds.
pub fn write_gif(mut file: impl Write, frames: &[(Arc<Bitmap>, u32)], size: IVec2) -> io::Result<()> {
    // The encoder writes its last byte when it is dropped, where a full disk would go unnoticed.
    let mut bytes = Vec::new();
    let mut encoder = GifEncoder::new_with_speed(&mut bytes, 10);
    encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
    for (bitmap, ms) in frames {
        let area = IRect::at(IVec2::ZERO, size);
        let mut pixels = vec![0; area.area() as usize];
        Band::new(area, &mut pixels).draw(
            bitmap,
            &DAffine2::from_scale(size.as_dvec2() / bitmap.size.as_dvec2()),
            &Paint::PLAIN,
        );
        straighten(&mut pixels);
        let image = RgbaImage::from_raw(size.x as u32, size.y as u32, bytemuck::cast_slice(&pixels).to_vec());
        let frame = Frame::from_parts(image.unwrap_or_default(), 0, 0, Delay::from_numer_denom_ms(*ms, 1));
        encoder.encode_frame(frame).map_err(io::Error::other)?;
    }
    drop(encoder);
    file.write_all(&bytes)
}

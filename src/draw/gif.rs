//! Pictures as a looping GIF file. Each frame holds only what changed, and they are packed on all cores.

use std::borrow::Cow;
use std::collections::hash_map::Entry;
use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use glam::IVec2;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::map::{Color, IRect};

/// Browsers show a shorter frame for a tenth of a second.
pub const SHORTEST_FRAME_MS: u64 = 20;
/// How many pixels wait to be packed together.
const BATCH_PIXELS: u64 = 1 << 22;
const CLEAR: u32 = 0;

pub struct GifWriter<W: Write> {
    encoder: Encoder<W>,
    area: IRect,
    /// What a viewer shows before `latest` is drawn. Pixels are opaque, or else `CLEAR`.
    canvas: Vec<u32>,
    /// It is kept until the next picture says how long it lasts, and whether it must be wiped.
    latest: Option<Vec<u32>>,
    elapsed_ms: f64,
    /// A GIF counts in hundredths of a second. Rounding the total keeps a long one in time.
    written_hundredths: u64,
    patches: Vec<Patch>,
}

struct Patch {
    area: IRect,
    pixels: Vec<u32>,
    hundredths: u16,
    disposal: DisposalMethod,
}

impl<W: Write> GifWriter<W> {
    pub fn new(file: W, size: IVec2) -> io::Result<Self> {
        let too_large = |_| io::Error::other("a GIF can be 65,535 pixels a side at most");
        let [width, height] = size.to_array().map(|side| u16::try_from(side).map_err(too_large));
        let mut encoder = Encoder::new(file, width?, height?, &[]).map_err(as_io)?;
        encoder.set_repeat(Repeat::Infinite).map_err(as_io)?;
        let area = IRect::at(IVec2::ZERO, size);
        let canvas = vec![CLEAR; area.area() as usize];
        Ok(Self { encoder, area, canvas, latest: None, elapsed_ms: 0.0, written_hundredths: 0, patches: Vec::new() })
    }

    /// `pixels` are premultiplied, and fill the GIF.
    pub fn add(&mut self, mut pixels: Vec<u32>, ms: f64) -> io::Result<()> {
        for pixel in pixels.iter_mut().filter(|pixel| **pixel >> 24 != 255) {
            *pixel = if *pixel >> 24 < 128 {
                CLEAR
            } else {
                Color::from_premultiplied(*pixel).with_alpha(255).premultiplied()
            };
        }
        if self.latest.as_ref() != Some(&pixels) {
            if let Some(latest) = self.latest.take() {
                // A frame can only paint over the last, so a pixel that turns clear needs that one wiped.
                let uncovers = latest.iter().zip(&pixels).any(|(old, new)| *new == CLEAR && *old != CLEAR);
                self.queue(latest, uncovers)?;
            }
            self.latest = Some(pixels);
        }
        self.elapsed_ms += ms;
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        let latest = self.latest.take().ok_or_else(|| io::Error::other("there is no frame to save"))?;
        self.queue(latest, false)?;
        self.write_patches()?;
        self.encoder.into_inner().map_err(as_io)?.flush()
    }

    fn queue(&mut self, picture: Vec<u32>, is_wiped: bool) -> io::Result<()> {
        let due = ((self.elapsed_ms / 10.0).round() as u64).saturating_sub(self.written_hundredths);
        let hundredths = due.clamp(SHORTEST_FRAME_MS / 10, u16::MAX.into());
        self.written_hundredths += hundredths;
        let area =
            if is_wiped || self.written_hundredths == hundredths { self.area } else { self.changed_area(&picture) };
        let width = self.area.max.x as usize;
        let changed = |at: IVec2| {
            let index = at.y as usize * width + at.x as usize;
            if picture[index] == self.canvas[index] { CLEAR } else { picture[index] }
        };
        let disposal = if is_wiped { DisposalMethod::Background } else { DisposalMethod::Keep };
        self.patches.push(Patch {
            area,
            pixels: area.points().map(changed).collect(),
            hundredths: hundredths as u16,
            disposal,
        });
        self.canvas = picture;
        if is_wiped {
            self.canvas.fill(CLEAR);
        }
        if self.patches.iter().map(|patch| patch.area.area()).sum::<u64>() > BATCH_PIXELS {
            self.write_patches()?;
        }
        Ok(())
    }

    fn changed_area(&self, picture: &[u32]) -> IRect {
        let width = self.area.max.x as usize;
        let changed_in_row = |(y, (old, new)): (i32, (&[u32], &[u32]))| {
            let differs = |x: &usize| old[*x] != new[*x];
            let left = (0..width).find(differs)?;
            let right = (0..width).rfind(differs)?;
            Some(IRect { min: IVec2::new(left as i32, y), max: IVec2::new(right as i32 + 1, y + 1) })
        };
        let rows = (0..).zip(self.canvas.chunks(width).zip(picture.chunks(width)));
        rows.filter_map(changed_in_row).reduce(IRect::union).unwrap_or(IRect::at(IVec2::ZERO, IVec2::ONE))
    }

    fn write_patches(&mut self) -> io::Result<()> {
        let frames: Vec<_> = self.patches.par_drain(..).map(Patch::pack).collect();
        frames.iter().try_for_each(|frame| self.encoder.write_lzw_pre_encoded_frame(frame).map_err(as_io))
    }
}

impl Patch {
    fn pack(self) -> Frame<'static> {
        let [left, top, width, height] = self.area.xywh().map(|length| length as u16);
        let mut frame = exactly(&self.pixels).unwrap_or_else(|| {
            let mut bytes: Vec<_> = self.pixels.iter().flat_map(|pixel| pixel.to_le_bytes()).collect();
            Frame::from_rgba_speed(width, height, &mut bytes, 10)
        });
        frame = Frame { left, top, width, height, delay: self.hundredths, dispose: self.disposal, ..frame };
        frame.make_lzw_pre_encoded();
        frame
    }
}

/// None if there are too many colours to keep them all. Pixel art seldom has.
fn exactly(pixels: &[u32]) -> Option<Frame<'static>> {
    let mut palette = vec![0; 3];
    let mut known = FxHashMap::from_iter([(CLEAR, 0u8)]);
    let mut indices = Vec::with_capacity(pixels.len());
    for run in pixels.chunk_by(|a, b| a == b) {
        let next = known.len();
        let index = match known.entry(run[0]) {
            Entry::Occupied(entry) => *entry.get(),
            Entry::Vacant(entry) => {
                palette.extend(&run[0].to_le_bytes()[..3]);
                *entry.insert(u8::try_from(next).ok()?)
            }
        };
        indices.resize(indices.len() + run.len(), index);
    }
    Some(Frame { palette: Some(palette), transparent: Some(0), buffer: Cow::Owned(indices), ..Frame::default() })
}

fn as_io(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

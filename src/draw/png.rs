//! Rows of pixels as a PNG file.

use std::io::{self, BufWriter, Write};

use flate2::Compression;
use flate2::write::DeflateEncoder;
use glam::IVec2;
use rayon::prelude::*;
use simd_adler32::Adler32;

use crate::map::Color;
use crate::write::MADE_BY;

/// Higher levels take up to twice as long, for a tenth less.
const LEVEL: Compression = Compression::new(4);
/// How many pixels one core packs at a time. Each piece starts with no memory of the last.
const PIECE_PIXELS: usize = 1 << 17;
/// A picture up to this size is searched for repeats, whatever it shows.
const SMALL_PIXELS: i64 = 1 << 21;
/// The PNG filter that stores each byte less the one above it. Of them all, it suits tile art best.
const UP: u8 = 2;
const UNFILTERED: u8 = 0;
const ZLIB_HEADER: [u8; 2] = [0x78, 0x5e];
const LAST_EMPTY_BLOCK: [u8; 2] = [0x03, 0x00];

/// Whether to look for repeats. That makes tile art many times smaller, and is quickest where it finds the most.
#[derive(Clone, Copy)]
pub enum Packing {
    Repeats,
    /// Noise has too few to be worth the time.
    Noise,
}

impl Packing {
    /// `sample` draws some of the picture's rows.
    pub fn for_picture(size: IVec2, sample: impl FnOnce() -> Vec<u32>) -> io::Result<Self> {
        if size.as_i64vec2().element_product() <= SMALL_PIXELS {
            return Ok(Self::Repeats);
        }
        let piece = Piece::pack(None, &sample(), size.x as usize)?;
        let share_left = piece.packed.len() as f64 / piece.length as f64;
        Ok(if share_left < 0.3 { Self::Repeats } else { Self::Noise })
    }

    /// Each strip is whole rows of premultiplied pixels.
    pub fn write(self, file: impl Write, size: IVec2, strips: impl Iterator<Item = Vec<u32>>) -> io::Result<()> {
        let mut encoder = png::Encoder::new(BufWriter::new(file), size.x as u32, size.y as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.add_text_chunk(MADE_BY.0.to_owned(), MADE_BY.1.to_owned())?;
        let mut data = ImageData(encoder.write_header().map_err(cause)?);
        match self {
            Self::Repeats => write_in_pieces(&mut data, size.x as usize, strips)?,
            Self::Noise => write_noise(&mut data, size.x as usize, strips)?,
        }
        data.0.finish().map_err(cause)
    }
}

/// The library's own conversion would hide that a pipe was merely closed.
fn cause(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(cause) => cause,
        other => other.into(),
    }
}

/// Takes the zlib stream of a picture. Each write is a chunk of the file.
struct ImageData<W: Write>(png::Writer<W>);

impl<W: Write> Write for ImageData<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write_chunk(png::chunk::IDAT, bytes).map_err(cause)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The pieces are packed on all cores, which the library cannot do.
fn write_in_pieces(data: &mut dyn Write, width: usize, strips: impl Iterator<Item = Vec<u32>>) -> io::Result<()> {
    let mut checksum = Adler32::new().finish();
    data.write_all(&ZLIB_HEADER)?;
    for strip in strips {
        let length = PIECE_PIXELS.next_multiple_of(width);
        let pieces = strip.par_chunks(length).enumerate().map(|(index, rows)| {
            let above = strip[..index * length].rchunks(width).next();
            Piece::pack(above, rows, width)
        });
        for piece in pieces.collect::<io::Result<Vec<_>>>()? {
            checksum = piece.checksum_after(checksum);
            data.write_all(&piece.packed)?;
        }
    }
    data.write_all(&[&LAST_EMPTY_BLOCK[..], &checksum.to_be_bytes()].concat())
}

/// The `png` crate's own stream does the same, but takes half as long again whenever it is not inlined.
fn write_noise(data: &mut dyn Write, width: usize, strips: impl Iterator<Item = Vec<u32>>) -> io::Result<()> {
    let mut stream = fdeflate::Compressor::new(BufWriter::with_capacity(1 << 18, data))?;
    for strip in strips {
        each_line(None, &strip, width, |line| stream.write_data(line))?;
    }
    stream.finish()?.flush()
}

/// Gives each row as the file has it before packing. `above` is the row before the first, if that is at hand.
fn each_line(
    above: Option<&[u32]>,
    pixels: &[u32],
    width: usize,
    mut take: impl FnMut(&[u8]) -> io::Result<()>,
) -> io::Result<()> {
    let mut previous = above.map_or_else(|| vec![0; width], <[u32]>::to_vec);
    straighten(&mut previous);
    let mut current = vec![0; width];
    let mut line = vec![if above.is_some() { UP } else { UNFILTERED }; 1 + 4 * width];
    for row in pixels.chunks_exact(width) {
        current.copy_from_slice(row);
        straighten(&mut current);
        let pairs = bytemuck::cast_slice::<_, u8>(&current).iter().zip(bytemuck::cast_slice(&previous));
        for (difference, (byte, &byte_above)) in line[1..].iter_mut().zip(pairs) {
            *difference = byte.wrapping_sub(byte_above);
        }
        take(&line)?;
        line[0] = UP;
        std::mem::swap(&mut previous, &mut current);
    }
    Ok(())
}

/// Some rows as deflate blocks that end on a whole byte, so that others can follow.
struct Piece {
    packed: Vec<u8>,
    /// Of the bytes before packing.
    length: usize,
    checksum: u32,
}

impl Piece {
    fn pack(above: Option<&[u32]>, pixels: &[u32], width: usize) -> io::Result<Self> {
        let mut stream = DeflateEncoder::new(Vec::new(), LEVEL);
        let mut checksum = Adler32::new();
        each_line(above, pixels, width, |line| {
            checksum.write(line);
            stream.write_all(line)
        })?;
        let length = pixels.len() * 4 + pixels.len() / width;
        Ok(Self { packed: stream.flush_finish()?, length, checksum: checksum.finish() })
    }

    /// The Adler-32 of some earlier bytes and these together.
    fn checksum_after(&self, earlier: u32) -> u32 {
        const MODULUS: u64 = 65_521;
        let halves = |checksum: u32| (u64::from(checksum & 0xffff), u64::from(checksum >> 16));
        let (earlier_low, earlier_high) = halves(earlier);
        let (low, high) = halves(self.checksum);
        // Each of the two began its low half at 1.
        let carried = earlier_low + MODULUS - 1;
        let high = (earlier_high + high + carried * self.length as u64) % MODULUS;
        (high << 16 | ((carried + low) % MODULUS)) as u32
    }
}

/// From premultiplied pixels to the bytes of a file.
fn straighten(pixels: &mut [u32]) {
    for run in pixels.chunks_mut(64) {
        // Most runs are opaque or empty, and these tests are done on many pixels at once.
        let is_opaque = run.iter().fold(u32::MAX, |all, pixel| all & pixel) >> 24 == 255;
        let is_empty = || run.iter().fold(0, |any, pixel| any | pixel) == 0;
        if cfg!(target_endian = "big") || !(is_opaque || is_empty()) {
            run.iter_mut().for_each(|pixel| *pixel = u32::from_ne_bytes(Color::from_premultiplied(*pixel).0));
        }
    }
}

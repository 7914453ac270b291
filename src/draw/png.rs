//! Rows of pixels as a PNG file.

use std::io::{self, BufWriter, Write};
use std::sync::{Mutex, PoisonError};

use flate2::Compression;
use flate2::write::DeflateEncoder;
use glam::IVec2;
use rayon::prelude::*;
use simd_adler32::Adler32;

use crate::map::{Color, IRect};
use crate::write::MADE_BY;

/// Higher levels take up to twice as long, for a tenth less.
const LARGE_LEVEL: Compression = Compression::new(4);
/// The file of a small picture is small at any level, and this one packs it in half the time.
const SMALL_LEVEL: Compression = Compression::new(2);
/// A picture is cut into this many pieces for the cores to share, unless that makes them too small or too large.
const PIECES: i64 = 16;
/// Each piece is packed with no memory of the last, so small ones make a larger file.
const LEAST_PIECE_PIXELS: i64 = 1 << 16;
const MOST_PIECE_PIXELS: i64 = 1 << 19;
/// Fewer rows than this would cut every tile into many parts.
const LEAST_ROWS: i32 = 16;
/// How many pixels are drawn between two writes to the file.
const BATCH_PIXELS: u64 = 1 << 24;
const NOISE_STRIP_PIXELS: i64 = 1 << 20;
/// A picture up to this size is searched for repeats, whatever it shows.
const SMALL_PIXELS: i64 = 1 << 21;
/// Rows from this many places tell how much a larger one repeats.
const SAMPLES: i32 = 4;
const SAMPLE_PIXELS: i32 = 1 << 14;
/// The PNG filter that stores each byte less the one above it. Of them all, it suits tile art best.
const UP: u8 = 2;
const UNFILTERED: u8 = 0;
const ZLIB_HEADER: [u8; 2] = [0x78, 0x5e];
const LAST_EMPTY_BLOCK: [u8; 2] = [0x03, 0x00];

/// A picture that is drawn as it is written, so that its size is not bound by memory.
pub struct Png<'a> {
    pub size: IVec2,
    /// Fills some whole rows with premultiplied pixels.
    pub draw: &'a (dyn Fn(IRect, &mut [u32]) + Sync),
}

/// Hears how many rows are done. Its error ends the writing.
type Progress<'a> = &'a mut dyn FnMut(i32) -> io::Result<()>;

impl Png<'_> {
    /// `progress` hears the share that is done, and returns whether to go on.
    pub fn write(&self, file: impl Write + Send, mut progress: impl FnMut(f64) -> bool) -> io::Result<()> {
        let mut encoder = png::Encoder::new(BufWriter::new(file), self.size.x as u32, self.size.y as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.add_text_chunk(MADE_BY.0.to_owned(), MADE_BY.1.to_owned())?;
        let mut data = ImageData(encoder.write_header().map_err(cause)?);
        let mut tell = |rows: i32| {
            let is_wanted = progress(f64::from(rows) / f64::from(self.size.y));
            is_wanted.ok_or_else(|| io::Error::other("it was stopped"))
        };
        if self.is_noise()? {
            self.write_noise(&mut data, &mut tell)?;
        } else {
            self.write_in_pieces(&mut data, &mut tell)?;
        }
        data.0.finish().map_err(cause)
    }

    /// Looking for repeats makes tile art many times smaller. Noise has too few to be worth the time.
    fn is_noise(&self) -> io::Result<bool> {
        if self.pixels() <= SMALL_PIXELS {
            return Ok(false);
        }
        let rows = (SAMPLE_PIXELS / self.size.x).max(2);
        let tops = (0..SAMPLES).map(|index| self.size.y / (2 * SAMPLES) * (2 * index + 1));
        let (mut packer, mut pixels) = (Packer::new(LARGE_LEVEL), Vec::new());
        for top in tops {
            self.draw_into(&mut pixels, self.strip(top, rows));
            packer.pixels.extend_from_slice(&pixels);
        }
        let piece = packer.pack(self.size.x as usize, 0)?;
        Ok(piece.packed.len() as f64 >= 0.3 * piece.length as f64)
    }

    fn pixels(&self) -> i64 {
        self.size.as_i64vec2().element_product()
    }

    fn draw_into(&self, pixels: &mut Vec<u32>, strip: IRect) {
        pixels.resize(strip.area() as usize, 0);
        (self.draw)(strip, pixels);
    }

    fn strip(&self, top: i32, rows: i32) -> IRect {
        IRect::at(IVec2::Y * top, IVec2::new(self.size.x, rows.min(self.size.y - top)))
    }

    /// The whole picture, in strips of about so many pixels.
    fn strips(&self, pixels: i64) -> Vec<IRect> {
        let rows = (pixels as i32 / self.size.x).max(LEAST_ROWS);
        (0..self.size.y).step_by(rows as usize).map(|top| self.strip(top, rows)).collect()
    }

    /// The pieces are packed on all cores, which the library cannot do.
    fn write_in_pieces(&self, data: &mut dyn Write, progress: Progress) -> io::Result<()> {
        let strips = self.strips((self.pixels() / PIECES).clamp(LEAST_PIECE_PIXELS, MOST_PIECE_PIXELS));
        let strips_in_batch = ((BATCH_PIXELS / strips[0].area()) as usize).max(rayon::current_num_threads());
        let level = if self.pixels() <= SMALL_PIXELS { SMALL_LEVEL } else { LARGE_LEVEL };
        let idle_packers = Mutex::new(Vec::new());
        let idle = || idle_packers.lock().unwrap_or_else(PoisonError::into_inner);
        let pack = |strip: &IRect| {
            let reused = idle().pop();
            let mut packer = reused.unwrap_or_else(|| Packer::new(level));
            // The row above is drawn again, since the first row is stored as its difference from that.
            let rows_above = strip.min.y.min(1);
            self.draw_into(&mut packer.pixels, IRect { min: strip.min - IVec2::Y * rows_above, ..*strip });
            let piece = packer.pack(self.size.x as usize, rows_above as usize);
            idle().push(packer);
            piece
        };
        let mut checksum = Adler32::new().finish();
        data.write_all(&ZLIB_HEADER)?;
        for batch in strips.chunks(strips_in_batch) {
            for piece in batch.par_iter().with_max_len(1).map(pack).collect::<io::Result<Vec<_>>>()? {
                checksum = piece.checksum_after(checksum);
                data.write_all(&piece.packed)?;
            }
            progress(batch[batch.len() - 1].max.y)?;
        }
        data.write_all(&[&LAST_EMPTY_BLOCK[..], &checksum.to_be_bytes()].concat())
    }

    /// The `png` crate's own stream does the same, but takes half as long again whenever it is not inlined.
    fn write_noise(&self, data: &mut (dyn Write + Send), progress: Progress) -> io::Result<()> {
        let mut stream = fdeflate::Compressor::new(BufWriter::with_capacity(1 << 18, data))?;
        let mut pack = |pixels: &[u32]| each_line(pixels, self.size.x as usize, 0, |line| stream.write_data(line));
        let (mut drawn, mut next) = (Vec::new(), Vec::new());
        for strip in self.strips(NOISE_STRIP_PIXELS) {
            // One strip is packed while the next is drawn.
            rayon::join(|| pack(&drawn), || self.draw_into(&mut next, strip)).0?;
            std::mem::swap(&mut drawn, &mut next);
            progress(strip.max.y)?;
        }
        pack(&drawn)?;
        stream.finish()?.flush()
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

/// Gives each row as the file has it before packing. The `rows_above` at the start belong to an earlier piece.
fn each_line(
    pixels: &[u32],
    width: usize,
    rows_above: usize,
    mut take: impl FnMut(&[u8]) -> io::Result<()>,
) -> io::Result<()> {
    let mut previous = vec![0; width];
    let mut current = vec![0; width];
    let mut line = vec![UNFILTERED; 1 + 4 * width];
    for (index, row) in pixels.chunks_exact(width).enumerate() {
        current.copy_from_slice(row);
        straighten(&mut current);
        let pairs = bytemuck::cast_slice::<_, u8>(&current).iter().zip(bytemuck::cast_slice(&previous));
        for (difference, (byte, &byte_above)) in line[1..].iter_mut().zip(pairs) {
            *difference = byte.wrapping_sub(byte_above);
        }
        if index >= rows_above {
            take(&line)?;
        }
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

/// The memory that making a piece takes. It is used again, since the system is slow to give out fresh pages.
struct Packer {
    pixels: Vec<u32>,
    stream: DeflateEncoder<Vec<u8>>,
}

impl Packer {
    fn new(level: Compression) -> Self {
        Self { pixels: Vec::new(), stream: DeflateEncoder::new(Vec::new(), level) }
    }

    fn pack(&mut self, width: usize, rows_above: usize) -> io::Result<Piece> {
        let (mut checksum, mut length) = (Adler32::new(), 0);
        each_line(&self.pixels, width, rows_above, |line| {
            length += line.len();
            checksum.write(line);
            self.stream.write_all(line)
        })?;
        self.stream.flush()?;
        let packed = std::mem::take(self.stream.get_mut());
        // This writes a last block, which a piece must not have.
        self.stream.reset(Vec::new())?;
        Ok(Piece { packed, length, checksum: checksum.finish() })
    }
}

impl Piece {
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

//! A scene as a PNG file, written strip by strip so that its size is not bound by memory.

use std::io::{self, BufWriter, Write};
use std::sync::mpsc;

use glam::{DVec2, IVec2};
use rayon::prelude::*;

use super::band::Band;
use super::compose::compose;
use super::label::draw_labels;
use super::{Lettering, Scene, Stage, View, labels};
use crate::map::{Bitmap, Color, Content, IRect, Layer, Map, Rect};
use crate::read::limits;
use crate::write::MADE_BY;

const MOST_SIDE: f64 = 262_144.0;
const MOST_PIXELS: f64 = (1u64 << 32) as f64;
/// Looking for repeats makes tile art several times smaller. Past this size it can cost more time than the drawing.
const PACKED_PIXELS: i64 = 1 << 22;
const STRIP_PIXELS: i32 = 1 << 20;

/// The part of the screen that Tiled exports for a map.
pub fn export_bounds(map: &Map) -> Rect {
    bounds_with(map, map.layers.iter())
}

/// The same without the layers that have parallax, which in a window lie somewhere else.
pub fn steady_bounds(map: &Map) -> Rect {
    bounds_with(map, map.layers.iter().filter(|layer| layer.total.parallax == DVec2::ONE))
}

fn bounds_with<'a>(map: &Map, layers: impl Iterator<Item = &'a Layer>) -> Rect {
    let (mut bounds, mut before, mut after) = (map.screen_bounds(), DVec2::ZERO, DVec2::ZERO);
    for layer in layers {
        let offset = layer.total.offset;
        match &layer.content {
            Content::Tiles { .. } => (before, after) = (before.max((-offset).ceil()), after.max(offset.ceil())),
            Content::Image { image: Some(image), repeat } if image.size.min_element() > 0 => {
                let wider = bounds.union(Rect { min: offset.floor(), max: (offset + image.size.as_dvec2()).ceil() });
                bounds = Rect {
                    min: DVec2::select(*repeat, bounds.min, wider.min),
                    max: DVec2::select(*repeat, bounds.max, wider.max),
                };
            }
            _ => {}
        }
    }
    Rect { min: bounds.min - before, max: bounds.max + after }
}

/// A whole map in memory, for use as another's image.
pub fn rasterise(map: &Map) -> Result<Bitmap, String> {
    let scene = Scene { stages: vec![Stage::new(map, DVec2::ZERO)], ..Scene::default() };
    let view = Export::new(&scene, false, None, 1.0)?.view;
    if view.area().area() > limits::IMAGE_PIXELS {
        return Err(format!("as an image this map would be {}x{} pixels", view.size.x, view.size.y));
    }
    let mut pixels = vec![0; view.area().area() as usize];
    compose(&scene, &view, view.area(), &mut pixels);
    Ok(Bitmap::new(view.size, pixels))
}

pub struct Export<'a> {
    scene: &'a Scene<'a>,
    pub view: View,
}

impl<'a> Export<'a> {
    /// Of a region of the screen, or else of everything.
    pub fn new(scene: &'a Scene<'a>, is_world: bool, region: Option<Rect>, scale: f64) -> Result<Self, String> {
        let boxes = scene.stages.iter().map(|stage| {
            if is_world { stage.map.screen_bounds() } else { export_bounds(stage.map) }.moved(stage.position)
        });
        let region = region.or_else(|| boxes.reduce(Rect::union)).ok_or("the world holds no maps")?;
        let size = (region.size() * scale + 1e-6).floor().max(DVec2::ONE);
        if size.max_element() > MOST_SIDE || size.element_product() > MOST_PIXELS {
            return Err(format!(
                "the picture would be {}x{} pixels; the limit is {MOST_SIDE} a side and 4 gigapixels in all. Choose a smaller scale or a region",
                size.x, size.y
            ));
        }
        Ok(Self { scene, view: View { zoom: scale, corner: region.min * scale, size: size.as_ivec2() } })
    }

    /// `progress` hears the share that is done, and returns whether to go on.
    pub fn write_png(
        &self,
        file: impl Write + Send,
        lettering: Lettering,
        mut progress: impl FnMut(f64) -> bool,
    ) -> io::Result<()> {
        let (view, size) = (&self.view, self.view.size);
        let labels = labels(self.scene, view);
        let rows = (STRIP_PIXELS / size.x).max(64);
        let (finished, strips) = mpsc::sync_channel::<Vec<u32>>(1);
        let (recycle, spare) = mpsc::channel();
        std::thread::scope(|threads| {
            let encoder = threads.spawn(move || -> io::Result<()> {
                let mut buffered = BufWriter::with_capacity(1 << 18, file);
                let mut encoder = png::Encoder::new(&mut buffered, size.x as u32, size.y as u32);
                encoder.set_color(png::ColorType::Rgba);
                encoder.add_text_chunk(MADE_BY.0.to_owned(), MADE_BY.1.to_owned())?;
                encoder.set_compression(png::Compression::Fastest);
                if size.as_i64vec2().element_product() <= PACKED_PIXELS {
                    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
                    encoder.set_filter(png::Filter::NoFilter);
                }
                let mut writer = encoder.write_header()?;
                let mut stream = writer.stream_writer_with_size(1 << 18)?;
                for strip in strips {
                    stream.write_all(bytemuck::cast_slice(&strip))?;
                    _ = recycle.send(strip);
                }
                stream.finish()?;
                writer.finish()?;
                buffered.flush()
            });
            for top in (0..size.y).step_by(rows as usize) {
                let area = IRect::at(IVec2::Y * top, IVec2::new(size.x, rows)).intersection(view.area());
                let mut strip: Vec<u32> = spare.try_recv().unwrap_or_default();
                strip.resize(area.area() as usize, 0);
                compose(self.scene, view, area, &mut strip);
                draw_labels(&mut Band::new(area, &mut strip), &labels, lettering);
                strip.par_chunks_mut(1 << 16).for_each(straighten);
                if finished.send(strip).is_err() || !progress(f64::from(area.max.y) / f64::from(size.y)) {
                    break;
                }
            }
            drop(finished);
            encoder.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }
}

/// From premultiplied pixels to the bytes of a file.
fn straighten(pixels: &mut [u32]) {
    for run in pixels.chunks_mut(64) {
        // Most runs are opaque, and this test is done on many pixels at once.
        if cfg!(target_endian = "big") || run.iter().fold(u32::MAX, |all, pixel| all & pixel) >> 24 != 255 {
            run.iter_mut().for_each(|pixel| *pixel = u32::from_ne_bytes(Color::from_premultiplied(*pixel).0));
        }
    }
}

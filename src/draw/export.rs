//! What an export of a scene shows, and how large it is.

use std::io::{self, Write};

use glam::DVec2;

use super::band::Band;
use super::compose::compose;
use super::label::draw_labels;
use super::png::Png;
use super::{Lettering, Overview, Scene, Stage, View, labels};
use crate::map::{Bitmap, Content, IRect, Layer, Map, Rect};
use crate::read::limits;

const MOST_SIDE: f64 = 262_144.0;
const MOST_PIXELS: f64 = (1u64 << 32) as f64;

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
    motif: Motif<'a>,
    pub view: View,
}

#[derive(Clone, Copy)]
enum Motif<'a> {
    Scene(&'a Scene<'a>),
    Overview(&'a Overview<'a>),
}

impl<'a> Export<'a> {
    /// Of a region of the screen, or else of everything.
    pub fn new(scene: &'a Scene<'a>, is_world: bool, region: Option<Rect>, scale: f64) -> Result<Self, String> {
        let boxes = scene.stages.iter().map(|stage| {
            if is_world { stage.map.screen_bounds() } else { export_bounds(stage.map) }.moved(stage.position)
        });
        let region = region.or_else(|| boxes.reduce(Rect::union)).ok_or("the world holds no maps")?;
        Self::of(Motif::Scene(scene), region, scale)
    }

    /// At a scale of 1 there is room for each map's name and verdict.
    pub fn of_overview(overview: &'a Overview<'a>, scale: f64) -> Result<Self, String> {
        const SHARE_OF_LAYOUT: f64 = 0.36;
        const WORLD_SIDE: f64 = 4096.0;
        let bounds = overview.layout.bounds();
        let usual = if overview.layout.is_world { WORLD_SIDE / bounds.size().max_element() } else { SHARE_OF_LAYOUT };
        Self::of(Motif::Overview(overview), bounds, usual.min(1.0) * scale)
    }

    fn of(motif: Motif<'a>, region: Rect, scale: f64) -> Result<Self, String> {
        let size = (region.size() * scale + 1e-6).floor().max(DVec2::ONE);
        if size.max_element() > MOST_SIDE || size.element_product() > MOST_PIXELS {
            return Err(format!(
                "the picture would be {}x{} pixels; the limit is {MOST_SIDE} a side and 4 gigapixels in all. Choose a smaller scale or a region",
                size.x, size.y
            ));
        }
        Ok(Self { motif, view: View { zoom: scale, corner: region.min * scale, size: size.as_ivec2() } })
    }

    /// `progress` hears the share that is done, and returns whether to go on.
    pub fn write_png(
        &self,
        file: impl Write + Send,
        lettering: Lettering,
        progress: impl FnMut(f64) -> bool,
    ) -> io::Result<()> {
        let view = &self.view;
        let labels = match self.motif {
            Motif::Scene(scene) => labels(scene, view),
            Motif::Overview(overview) => overview.captions(view),
        };
        let draw = |area: IRect, pixels: &mut [u32]| {
            match self.motif {
                Motif::Scene(scene) => _ = compose(scene, view, area, pixels),
                Motif::Overview(overview) => overview.draw(view, area, pixels),
            }
            draw_labels(&mut Band::new(area, pixels), &labels, lettering);
        };
        Png { size: view.size, draw: &draw }.write(file, progress)
    }
}

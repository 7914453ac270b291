//! Before, after and difference, side by side and cropped to what changed.

use std::io::{self, Write};

use glam::{DAffine2, DVec2, IVec2};

use super::band::Band;
use super::changes::ChangeMarks;
use super::compose::compose;
use super::label::draw_labels;
use super::paint::Paint;
use super::png::Png;
use super::{Label, Lettering, Scene, Stage, View};
use crate::diff::{Both, Comparison, Marks, Side, merge_areas};
use crate::map::{Bitmap, Color, IRect, Rect};

/// A larger change is drawn smaller.
const LONGEST_SIDE: f64 = 1024.0;
/// Room for the captions.
const NARROWEST_PANEL: i32 = 96;
/// How many cells of the surroundings show.
const MARGIN_CELLS: f64 = 2.0;
/// Changes that lie far apart get a row each, up to this many.
const MOST_ROWS: usize = 6;
const GUTTER: i32 = 8;
const CAPTION_HEIGHT: i32 = 24;
const PAPER: Color = Color::rgb(0x14171c);
const EMPTY: Color = Color::rgb(0x2a313c);

pub struct Triptych(Bitmap);

impl Triptych {
    pub fn of(comparison: &Comparison, lettering: Lettering) -> Self {
        let marks = Marks::of(comparison);
        let views: Vec<View> = crops(comparison, &marks).into_iter().map(view_of).collect();
        let column = views.iter().map(|view| view.size.x).fold(NARROWEST_PANEL, i32::max) + GUTTER;
        let height: i32 = views.iter().map(|view| view.size.y + GUTTER).sum();
        let area = IRect::at(IVec2::ZERO, IVec2::new(3 * column + GUTTER, CAPTION_HEIGHT + height));
        let mut pixels = vec![PAPER.premultiplied(); area.area() as usize];
        let mut sheet = Band::new(area, &mut pixels);
        let mut paste = |row: [Bitmap; 3], top: i32| {
            for (bitmap, index) in row.iter().zip(0..) {
                let corner = IVec2::new(GUTTER + index * column, top);
                sheet.draw(bitmap, &DAffine2::from_translation(corner.as_dvec2()), &Paint::PLAIN);
            }
        };
        let mut top = CAPTION_HEIGHT;
        for view in &views {
            paste(panels(comparison, &marks, view), top);
            top += view.size.y + GUTTER;
        }
        let captions = [(0, "Before"), (1, "After"), (2, "Difference")];
        let captions = captions.map(|(index, words)| caption(words, IVec2::new(GUTTER + index * column, 4)));
        draw_labels(&mut sheet, &captions, lettering);
        Self(Bitmap::new(area.size(), pixels))
    }

    pub fn write_png(&self, file: impl Write + Send) -> io::Result<()> {
        let draw = |strip: IRect, pixels: &mut [u32]| {
            let first = strip.min.y as usize * self.0.size.x as usize;
            pixels.copy_from_slice(&self.0.pixels[first..][..pixels.len()]);
        };
        Png { size: self.0.size, draw: &draw }.write(file, |_| true)
    }
}

fn caption(words: &str, at: IVec2) -> Label {
    Label {
        text: words.to_owned(),
        color: Color::rgb(0xe6eaf0),
        height: 13.0,
        at: at.as_dvec2(),
        box_size: DVec2::ZERO,
        align: DVec2::ZERO,
        degrees: 0.0,
        wrap: false,
        underline: false,
        strike_out: false,
        plate: false,
        wanted: Rect::default(),
    }
}

/// The parts of the new map's screen to show.
fn crops(comparison: &Comparison, marks: &Marks) -> Vec<Rect> {
    let Both { old, new } = &comparison.maps;
    let whole = new.screen_bounds().union(old.screen_bounds().moved(comparison.screen_shift));
    let margin = MARGIN_CELLS * f64::from(new.grid.tile.max_element());
    let with_margin = |area: Rect| {
        let limit = whole.union(area.grown(4.0));
        Rect { min: (area.min - margin).max(limit.min), max: (area.max + margin).min(limit.max) }
    };
    let apart = merge_areas(marks.areas(comparison), 4.0 * margin);
    let Some(all) = apart.iter().copied().reduce(Rect::union) else { return vec![whole] };
    if old.size != new.size && !new.infinite {
        vec![whole.union(all)]
    } else if all.size().max_element() > LONGEST_SIDE / 2.0 && apart.len() <= MOST_ROWS {
        apart.into_iter().map(with_margin).collect()
    } else {
        vec![with_margin(all)]
    }
}

fn view_of(crop: Rect) -> View {
    // Halving keeps pixel art even.
    let halvings = (crop.size().max_element() / LONGEST_SIDE).log2().ceil().max(0.0);
    let zoom = 0.5f64.powf(halvings);
    let size = (crop.size() * zoom).ceil().as_ivec2().clamp(IVec2::ONE, IVec2::splat(LONGEST_SIDE as i32));
    View { zoom, corner: (crop.min * zoom).floor(), size }
}

fn panels(comparison: &Comparison, marks: &Marks, view: &View) -> [Bitmap; 3] {
    let scenes = Both::from_fn(|side| {
        let map = &comparison.maps[side];
        let position = if side == Side::Old { comparison.screen_shift } else { DVec2::ZERO };
        let background = map.background.map_or(EMPTY, |color| color.over(EMPTY)).premultiplied();
        Scene { stages: vec![Stage::new(map, position)], background, line_scale: 1.0, ..Scene::default() }
    });
    let mut pictures = scenes.as_ref().map(|scene| {
        let mut pixels = vec![0; view.area().area() as usize];
        compose(scene, view, view.area(), &mut pixels);
        pixels
    });
    let pairs = pictures.old.iter().zip(&pictures.new);
    let mut difference: Vec<u32> = pairs.map(|(&old, &new)| if old == new { dimmed(new) } else { new }).collect();
    let marks =
        ChangeMarks { comparison, marks, scene: &scenes.new, stage: &scenes.new.stages[0], view, filled: false };
    marks.draw(&mut difference);
    for side in Side::BOTH {
        marks.draw_unseen(&mut pictures[side], side);
    }
    [pictures.old, pictures.new, difference].map(|pixels| Bitmap::new(view.size, pixels))
}

/// A dark grey that still shows the shapes.
fn dimmed(pixel: u32) -> u32 {
    let [red, green, blue, _] = pixel.to_le_bytes().map(u32::from);
    let grey = (16 + (red + 2 * green + blue) / 12) as u8;
    u32::from_le_bytes([grey, grey, grey, 255])
}

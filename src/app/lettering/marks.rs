//! A label as rectangles of the font atlas. Lengths are in view pixels, from the corner of the label's box.

use std::ops::RangeInclusive;
use std::sync::Arc;

use eframe::egui::epaint::text::{Glyph, PlacedRow};
use eframe::egui::text::LayoutJob;
use eframe::egui::{Align, Color32, FontId, Galley, Vec2};
use glam::{DVec2, IVec2};

use crate::draw::Label;
use crate::map::{IRect, Rect};

/// Laying text out draws every letter of it. So larger text is measured at this height, and only what shows is
/// set at its own.
const MEASURED_HEIGHT: f64 = 32.0;
/// Letters larger than this are stretched from it.
const LARGEST_HEIGHT: f64 = 256.0;
/// Large text is set in runs of this many letters, which stay the same as the view moves.
const RUN_LENGTHS: RangeInclusive<usize> = 6..=32;
/// From here on, scripts have no spaces between words, and their letters do not join.
const FIRST_CJK: char = '\u{2e80}';

pub struct Mark {
    pub place: Rect,
    /// None for a solid line.
    pub texels: Option<IRect>,
    /// An emoji does not take the colour of the text.
    pub has_own_color: bool,
}

pub type LayOut<'a> = &'a mut dyn FnMut(LayoutJob) -> Arc<Galley>;

pub struct Marks {
    pub marks: Vec<Mark>,
    /// The box round all the text, shown or not.
    pub bounds: Rect,
    /// The whole text, at the height at which it was measured.
    pub measured: Arc<Galley>,
}

/// Each size is drawn into the font atlas anew, so sizes are whole.
fn whole_height(height: f64, most: f64) -> f64 {
    height.round().clamp(1.0, most)
}

fn job(text: String, height: f64, pixels_per_point: f64) -> LayoutJob {
    LayoutJob::simple(text, FontId::proportional((height / pixels_per_point) as f32), Color32::WHITE, f32::INFINITY)
}

fn wide(vector: Vec2) -> DVec2 {
    DVec2::new(vector.x.into(), vector.y.into())
}

pub fn marks_of(label: &Label, pixels_per_point: f64, lay_out: LayOut) -> Marks {
    let is_large = label.height.round() > MEASURED_HEIGHT;
    // From the points of the measured text to pixels.
    let scale = pixels_per_point * if is_large { label.height / MEASURED_HEIGHT } else { 1.0 };
    let mut whole = job(label.text.clone(), whole_height(label.height, MEASURED_HEIGHT), pixels_per_point);
    if label.wrap && label.box_size.x > 0.0 {
        whole.wrap.max_width = (label.box_size.x / scale) as f32;
    }
    whole.halign = match label.align.x {
        ..0.25 => Align::Min,
        0.75.. => Align::Max,
        _ => Align::Center,
    };
    let measured = lay_out(whole);
    let size = wide(measured.size()) * scale;
    let bounds = Rect::at(((label.box_size - size) * label.align).round(), size);
    let origin = bounds.min - wide(measured.rect.min.to_vec2()) * scale;
    // Letters stick out of their rows.
    let wanted =
        label.wanted.through(&label.view_from_box().inverse()).intersection(label.reach()).grown(label.height / 4.0);

    let mut marks = Vec::new();
    for row in &measured.rows {
        let area = Rect::at(origin + wide(row.pos.to_vec2()) * scale, wide(row.size) * scale);
        if !area.meets(wanted) {
            continue;
        }
        if is_large {
            add_large_letters(&mut marks, label, row, area, wanted, pixels_per_point, lay_out);
        } else {
            add_letters(&mut marks, row, area.min, scale);
        }
        add_lines(&mut marks, label, row, area.min, scale);
    }
    let marks = marks.into_iter().filter(|mark| mark.place.meets(wanted)).filter_map(|mark| mark.cut_to(label.reach()));
    Marks { marks: marks.collect(), bounds, measured }
}

fn add_letters(marks: &mut Vec<Mark>, row: &PlacedRow, corner: DVec2, scale: f64) {
    for glyph in row.glyphs.iter().filter(|glyph| !glyph.uv_rect.is_nothing()) {
        let [min, max] = [glyph.uv_rect.min, glyph.uv_rect.max].map(|[x, y]| IVec2::new(x.into(), y.into()));
        let at = corner + wide(glyph.pos.to_vec2() + glyph.uv_rect.offset) * scale;
        let place = Rect::at(at.round(), (wide(glyph.uv_rect.size) * scale).round());
        marks.push(Mark { place, texels: Some(IRect { min, max }), has_own_color: glyph.is_color });
    }
}

fn add_large_letters(
    marks: &mut Vec<Mark>,
    label: &Label,
    row: &PlacedRow,
    area: Rect,
    wanted: Rect,
    pixels_per_point: f64,
    lay_out: LayOut,
) {
    let height = whole_height(label.height, LARGEST_HEIGHT);
    let along = |x: f32| area.min.x + f64::from(x) * pixels_per_point * label.height / MEASURED_HEIGHT;
    for run in runs(&row.glyphs) {
        let left = along(run.iter().map(|glyph| glyph.pos.x).fold(f32::INFINITY, f32::min));
        let right = along(run.iter().map(|glyph| glyph.max_x()).fold(f32::NEG_INFINITY, f32::max));
        if right < wanted.min.x || left > wanted.max.x {
            continue;
        }
        let galley = lay_out(job(run.iter().map(|glyph| glyph.chr).collect(), height, pixels_per_point));
        for row in &galley.rows {
            add_letters(marks, row, DVec2::new(left, area.min.y), pixels_per_point * label.height / height);
        }
    }
}

/// They end between words if they can, since letters within one may join.
fn runs(glyphs: &[Glyph]) -> impl Iterator<Item = &[Glyph]> {
    let mut length = 0;
    glyphs.split_inclusive(move |glyph| {
        length += 1;
        let ends_word = glyph.chr.is_whitespace() || glyph.chr >= FIRST_CJK;
        let ends_run = length == *RUN_LENGTHS.end() || ends_word && length >= *RUN_LENGTHS.start();
        if ends_run {
            length = 0;
        }
        ends_run
    })
}

fn add_lines(marks: &mut Vec<Mark>, label: &Label, row: &PlacedRow, corner: DVec2, scale: f64) {
    let Some(first) = row.glyphs.first() else { return };
    let Some(last) = row.glyphs.iter().rfind(|glyph| !glyph.chr.is_whitespace()) else { return };
    let baseline = corner + wide(first.pos.to_vec2()) * scale;
    let size = DVec2::new(f64::from(last.max_x() - first.pos.x) * scale, label.height / 14.0).round().max(DVec2::ONE);
    for (is_wanted, below_baseline) in [(label.underline, 0.08), (label.strike_out, -0.3)] {
        if is_wanted {
            let at = baseline + DVec2::Y * below_baseline * label.height;
            marks.push(Mark { place: Rect::at(at.round(), size), texels: None, has_own_color: false });
        }
    }
}

impl Mark {
    fn cut_to(self, area: Rect) -> Option<Self> {
        let place = self.place.intersection(area);
        if place.size().min_element() <= 0.0 {
            return None;
        }
        let Some(texels) = self.texels else { return Some(Self { place, ..self }) };
        let texel = |point: DVec2| {
            let share = (point - self.place.min) / self.place.size();
            texels.min + (share * texels.size().as_dvec2()).round().as_ivec2()
        };
        let texels = IRect { min: texel(place.min), max: texel(place.max) };
        (!texels.is_empty()).then_some(Self { place, texels: Some(texels), ..self })
    }
}

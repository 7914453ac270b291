//! The words over a map. Setting them in type is left to whoever has fonts.

use glam::{DAffine2, DVec2};

use super::band::Band;
use super::overlay::{is_overlaid, overlay_of};
use super::paint::Paint;
use super::verdicts::notes;
use super::{Overlay, Scene, Stage, View};
use crate::level::{Level, Role};
use crate::map::{Bitmap, Color, Object, Rect, Shape, Text};

/// More than this at once could not be read anyway.
const MOST_LABELS: usize = 400;
const MOST_CHARACTERS: usize = 4000;

/// Lengths are in view pixels.
#[derive(Debug, Clone, PartialEq)]
pub struct Label {
    pub text: String,
    pub color: Color,
    pub height: f64,
    /// The corner of the box that the text is aligned in, and the point that it turns about.
    pub at: DVec2,
    pub box_size: DVec2,
    pub align: DVec2,
    pub degrees: f64,
    pub wrap: bool,
    pub underline: bool,
    pub strike_out: bool,
    /// A caption stands on a dark plate; a text object does not.
    pub plate: bool,
    /// The part of the view for which it is wanted. Only the letters there need be set.
    pub wanted: Rect,
}

/// Sets a label in type: each letter's picture, and what takes that to the view.
pub type Lettering<'a> = &'a (dyn Fn(&Label) -> Vec<(DAffine2, Bitmap)> + Sync);

pub(super) fn draw_labels(band: &mut Band, labels: &[Label], lettering: Lettering) {
    let wanted = band.area.as_rect();
    for label in labels.iter().filter(|label| label.reach().through(&label.view_from_box()).meets(wanted)) {
        for (view_from_bitmap, bitmap) in lettering(&Label { wanted, ..label.clone() }) {
            band.draw(&bitmap, &view_from_bitmap, &Paint::PLAIN);
        }
    }
}

impl Label {
    /// Words on a plate, of which `align` lies at a point.
    pub(super) fn caption(text: String, color: Color, height: f64, at: DVec2, align: DVec2) -> Self {
        Self {
            text,
            color,
            height,
            at,
            box_size: DVec2::ZERO,
            align,
            degrees: 0.0,
            wrap: false,
            underline: false,
            strike_out: false,
            plate: true,
            wanted: Rect::default(),
        }
    }

    pub fn view_from_box(&self) -> DAffine2 {
        DAffine2::from_angle_translation(self.degrees.to_radians(), self.at.round())
    }

    /// What the text stays within, from the corner of its box. As in Tiled, it is cut off at a box that has a size.
    pub fn reach(&self) -> Rect {
        if self.box_size.min_element() > 0.0 {
            return Rect::at(DVec2::ZERO, self.box_size);
        }
        let counts = DVec2::new(self.text.chars().count() as f64, self.text.lines().count() as f64);
        let most = self.box_size + (counts + 1.0) * 2.0 * self.height;
        Rect { min: -most, max: most }
    }

    /// Where the top-left corner of text of some size goes.
    pub fn corner(&self, text_size: DVec2) -> DVec2 {
        self.at + DVec2::from_angle(self.degrees.to_radians()).rotate((self.box_size - text_size) * self.align)
    }
}

pub fn labels(scene: &Scene, view: &View) -> Vec<Label> {
    let staged = scene.stages.iter().filter_map(|stage| Some((stage, stage.level?)));
    let all = staged
        .flat_map(|(stage, level)| object_labels(scene, stage, level, view).chain(verdict_labels(scene, stage, view)));
    uncluttered(all.take(if view.size.element_product() > 1 << 24 { 100 * MOST_LABELS } else { MOST_LABELS }))
}

/// Of captions that would cover one another, a repeat is dropped and any other steps aside, if it can.
fn uncluttered(labels: impl Iterator<Item = Label>) -> Vec<Label> {
    let mut placed: Vec<(Rect, Label)> = Vec::new();
    for mut label in labels {
        // Fonts are not known here, so the size is an estimate.
        let size = DVec2::new(0.55 * label.text.chars().count() as f64 + 0.6, 1.35) * label.height;
        let step = DVec2::Y * (size.y + 1.0) * if label.align.y > 0.5 { -1.0 } else { 1.0 };
        for _ in 0..3 {
            let area = Rect::at(label.corner(size), size);
            let mut recent = placed.iter().rev().take(MOST_LABELS).filter(|(_, other)| label.plate && other.plate);
            match recent.find(|(taken, _)| taken.meets(area)) {
                Some((_, other)) if other.text == label.text => break,
                Some(_) => label.at += step,
                None => {
                    placed.push((area, label));
                    break;
                }
            }
        }
    }
    placed.into_iter().map(|(_, label)| label).collect()
}

/// Centred above a point of the view, or below it.
fn caption(scene: &Scene, text: String, color: Color, at: DVec2, above: bool) -> Label {
    let scale = scene.line_scale.max(1.0);
    let (at, align) = (at + DVec2::Y * scale * if above { -7.0 } else { 5.0 }, DVec2::new(0.5, f64::from(above)));
    Label::caption(text, color, 12.0 * scale, at, align)
}

fn text_label(text: &Text, object: &Object, at: DVec2, view: &View) -> Label {
    Label {
        text: text.text.chars().take(MOST_CHARACTERS).collect(),
        color: text.color,
        height: text.pixel_size * view.zoom,
        at,
        box_size: object.size * view.zoom,
        align: text.align,
        degrees: object.rotation,
        wrap: text.wrap,
        underline: text.underline,
        strike_out: text.strike_out,
        plate: false,
        wanted: view.area().as_rect(),
    }
}

fn object_labels<'a>(
    scene: &'a Scene,
    stage: &'a Stage,
    level: &'a Level,
    view: &'a View,
) -> impl Iterator<Item = Label> {
    let (map, screen) = (stage.map, view.screen_of(view.area()));
    let wanted = map
        .objects
        .iter()
        .zip(&level.actors)
        .enumerate()
        .filter(|(_, (object, actor))| !object.is_tile() || actor.role.is_exit());
    wanted.filter_map(move |(index, (object, actor))| {
        let overlay = Some(overlay_of(object, actor)).filter(|overlay| scene.overlays.has(*overlay))?;
        let offset = stage.offset_of(&map.layers[object.layer], scene.eye) + stage.shift_of(index)?;
        let bounds = Some(object.bounds.moved(offset))
            .filter(|bounds| bounds.meets(screen) && is_overlaid(stage, object, actor))?;
        let words = match (&object.shape, actor.role) {
            (Shape::Text(text), Role::Scenery) => {
                let at = view.to_view(map.grid.screen_from_pixel().transform_point2(object.position) + offset);
                let label = text_label(text, object, at, view);
                return (label.height >= 3.0).then_some(label);
            }
            (_, Role::NextLevel) => format!("→ {}", actor.next_map().unwrap_or_default()),
            (_, Role::Win) => "win".to_owned(),
            // Zoomed far out, names would bury the map.
            _ if view.zoom * f64::from(map.grid.tile.max_element()) < 6.0 => return None,
            (_, Role::Scenery) => Some(object.name.to_string()).filter(|name| !name.is_empty())?,
            (_, Role::Solid | Role::OneWay | Role::Ladder | Role::Hazard | Role::Breakable) => return None,
            (_, role) => role.name().to_owned(),
        };
        let top = DVec2::new(
            bounds.centre().x,
            bounds.min.y.max(screen.min.y + 30.0 * scene.line_scale / view.zoom).min(bounds.max.y),
        );
        Some(caption(scene, words.chars().take(60).collect(), overlay.color(), view.to_view(top), true))
    })
}

fn verdict_labels<'a>(scene: &'a Scene, stage: &'a Stage, view: &'a View) -> impl Iterator<Item = Label> {
    let notes = match (stage.level, stage.reach) {
        (Some(level), Some(reach)) if scene.overlays.has(Overlay::Reach) => notes(level, reach),
        _ => Vec::new(),
    };
    let labels = notes.into_iter().filter_map(move |note| {
        let at = view.to_view(stage.position + stage.level?.to_screen(note.at));
        Some(caption(scene, note.words, note.color, at, note.is_above))
    });
    labels.filter(|label| view.area().as_rect().contains(label.at))
}

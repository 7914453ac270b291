//! Labels set in type: on the window, or into bitmaps for an export.

mod marks;

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use eframe::egui::epaint::text::{Fonts, TextOptions};
use eframe::egui::epaint::{Mesh, TextShape, WHITE_UV};
use eframe::egui::{self, Color32, FontId, Painter, Pos2, Vec2, pos2, vec2};
use glam::{DAffine2, DVec2, IVec2};

use self::marks::{Mark, Marks, marks_of};
use super::surface::{Placed, color};
use super::theme;
use crate::draw::Label;
use crate::map::{Bitmap, Rect};

const PADDING: Vec2 = vec2(4.0, 1.0);

pub fn paint(painter: &Painter, placed: &Placed, label: &Label) {
    if label.plate {
        paint_caption(painter, placed, label);
    } else {
        paint_text_object(painter, placed, label);
    }
}

fn paint_caption(painter: &Painter, placed: &Placed, label: &Label) {
    let font = FontId::proportional((label.height as f32).round() / placed.pixels_per_point);
    let galley = painter.layout_no_wrap(label.text.clone(), font, color(label.color));
    let size = galley.size() * placed.pixels_per_point;
    let mut corner = placed.point_of_view(label.corner(DVec2::new(size.x.into(), size.y.into())));
    // A caption at the edge of the view moves in, to stay whole.
    corner.x = corner.x.min(placed.rect.right() - galley.size().x - PADDING.x).max(placed.rect.left() + PADDING.x);
    painter.rect_filled(egui::Rect::from_min_size(corner, galley.size()).expand2(PADDING), 3.0, theme::PLATE);
    painter.galley(corner, galley, Color32::WHITE);
}

fn paint_text_object(painter: &Painter, placed: &Placed, label: &Label) {
    let Marks { marks, measured, .. } =
        marks_of(label, placed.pixels_per_point.into(), &mut |job| painter.layout_job(job));
    if marks.is_empty() {
        return;
    }
    let view_from_box = label.view_from_box();
    let mut mesh = Mesh::default();
    for mark in &marks {
        let first = mesh.vertices.len() as u32;
        let texels = mark.texels.map(|texels| texels.as_rect().corners());
        for (index, corner) in mark.place.corners().into_iter().enumerate() {
            let uv = texels.map_or(WHITE_UV, |texels| pos2(texels[index].x as f32, texels[index].y as f32));
            let pos = placed.point_of_view(view_from_box.transform_point2(corner));
            mesh.vertices.push(egui::epaint::Vertex { pos, uv, color: ink(label, mark) });
        }
        mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|index| first + index));
    }
    // The mesh goes inside a galley, since only there may it count in texels of an atlas that is still growing.
    let mut galley = Arc::unwrap_or_clone(measured);
    galley.rows.truncate(1);
    galley.rows[0].pos = Pos2::ZERO;
    galley.mesh_bounds = mesh.calc_bounds();
    let row = Arc::make_mut(&mut galley.rows[0].row);
    row.glyphs.clear();
    row.visuals.mesh_bounds = galley.mesh_bounds;
    row.visuals.mesh = mesh;
    painter.add(TextShape::new(Pos2::ZERO, galley.into(), Color32::WHITE));
}

fn ink(label: &Label, mark: &Mark) -> Color32 {
    if mark.has_own_color { Color32::WHITE } else { color(label.color) }
}

/// Sets labels with no window. The fonts are loaded only if there is a label.
pub struct Typesetter(LazyLock<Mutex<Fonts>>);

fn options() -> TextOptions {
    // Room for all the large letters that one strip of an export can show.
    TextOptions { max_texture_side: 8192, ..TextOptions::default() }
}

impl Default for Typesetter {
    fn default() -> Self {
        Self(LazyLock::new(|| {
            let system = Arc::new(egui_system_font_provider::SystemFontProvider::new());
            Fonts::new(options(), theme::fonts()).with_font_providers(vec![system]).into()
        }))
    }
}

impl Typesetter {
    pub fn set(&self, label: &Label) -> Vec<(DAffine2, Bitmap)> {
        let mut fonts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        fonts.begin_pass(options(), Default::default());
        let set = marks_of(label, 1.0, &mut |job| fonts.with_pixels_per_point(1.0).layout_job(job));
        let atlas = fonts.texture_atlas().image();
        let stamp = |place: Rect, size: IVec2, colors: Vec<Color32>| {
            let box_from_bitmap =
                DAffine2::from_scale_angle_translation(place.size() / size.as_dvec2(), 0.0, place.min);
            let pixels = colors.into_iter().map(|color| u32::from_le_bytes(color.to_array()));
            (label.view_from_box() * box_from_bitmap, Bitmap::new(size, pixels.collect()))
        };
        let mut stamps = Vec::new();
        if label.plate {
            let padding = DVec2::new(PADDING.x.into(), PADDING.y.into());
            let plate = Rect { min: set.bounds.min - padding, max: set.bounds.max + padding };
            stamps.push(stamp(plate, IVec2::ONE, vec![theme::PLATE]));
        }
        for mark in &set.marks {
            let ink = ink(label, mark);
            stamps.push(match mark.texels {
                Some(texels) => {
                    let colors = texels.points().map(|at| atlas[(at.x as usize, at.y as usize)] * ink);
                    stamp(mark.place, texels.size(), colors.collect())
                }
                None => stamp(mark.place, IVec2::ONE, vec![ink]),
            });
        }
        stamps
    }
}

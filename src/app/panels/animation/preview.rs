//! One frame, large, with what helps to judge it.

use std::sync::Arc;

use eframe::egui::emath::GuiRounding;
use eframe::egui::{Align2, Color32, Event, FontId, Painter, Rect, Sense, Shape, Stroke, Ui, Vec2, pos2, vec2};
use glam::IVec2;
use lucide_icons::Icon;
use strum::{IntoStaticStr, VariantArray};

use super::reel::Reel;
use crate::app::context::AppContext;
use crate::app::surface::{Textures, WHOLE_TEXTURE, color};
use crate::app::theme;
use crate::app::widgets::{icon_button, named, scale_to_fit, sized};
use crate::draw::Overlay;
use crate::map::{Bitmap, Color, IRect, Sprite, TileRef};

pub const BEFORE: Color32 = Color32::from_rgb(255, 82, 92);
pub const AFTER: Color32 = Color32::from_rgb(64, 150, 255);
const ZOOMS: [f32; 10] = [0.5, 1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0, 32.0];
/// With fewer screen pixels to an art pixel, a grid would hide the art.
const LEAST_GRID_ZOOM: f32 = 3.0;
const MARGIN: f32 = 6.0;

#[derive(Clone, Copy, Default, PartialEq, IntoStaticStr, VariantArray)]
enum Backdrop {
    #[default]
    Checkerboard,
    #[strum(serialize = "The map's colour")]
    Map,
    Black,
    Grey,
    White,
    Magenta,
}

#[derive(Default)]
pub struct Preview {
    pub onion_skin: bool,
    backdrop: Backdrop,
    pixel_grid: bool,
    collision: bool,
    flipped: bool,
    /// Screen pixels to an art pixel. None fits the frame in.
    zoom: Option<f32>,
    /// How far a frame that is too large has been dragged.
    pan: Vec2,
    /// The onion skins that were last drawn, each beside the frame that it was made from.
    ghosts: Vec<(Arc<Bitmap>, Arc<Bitmap>)>,
}

/// A frame of a reel.
pub struct Shot<'a> {
    pub tile: TileRef<'a>,
    pub reel: &'a Reel<'a>,
    pub frame: usize,
    /// Only shots that are compared have one.
    pub title: Option<String>,
}

impl Preview {
    /// All shots share one zoom, so that their sizes can be compared.
    pub fn zoom_for(&self, shots: &[Shot], room: Rect, pixels_per_point: f32) -> f32 {
        let largest = shots.iter().map(|shot| shot.tile.size()).fold(IVec2::ONE, IVec2::max);
        let each = vec2(room.width() / shots.len() as f32, room.height()) - Vec2::splat(2.0 * MARGIN);
        self.zoom.unwrap_or_else(|| scale_to_fit(largest, each * pixels_per_point))
    }

    pub fn controls(&mut self, ui: &mut Ui, zoom: f32) {
        self.pixel_grid ^= icon_button(ui, Icon::Grid3x3, "Pixel grid", self.pixel_grid).clicked();
        self.collision ^= icon_button(ui, Icon::SquareDashed, "Collision shapes", self.collision).clicked();
        self.flipped ^= icon_button(ui, Icon::ArrowLeftRight, "Flip the preview", self.flipped).clicked();
        let backdrops = ui.menu_button(Icon::PaintBucket.unicode().to_string(), |ui| {
            for &backdrop in Backdrop::VARIANTS {
                ui.selectable_value(&mut self.backdrop, backdrop, <&str>::from(backdrop));
            }
        });
        backdrops.response.accessible_name("Background").on_hover_text("Background");
        let zooms = ui.menu_button(percent(zoom), |ui| {
            ui.selectable_value(&mut self.zoom, None, "Fit");
            for zoom in ZOOMS {
                ui.selectable_value(&mut self.zoom, Some(zoom), percent(zoom));
            }
        });
        let name = format!("Preview zoom {}", percent(zoom));
        zooms.response.accessible_name(name).on_hover_text("Zoom. At 100%, a pixel of the art is one of the screen");
    }

    pub fn show(&mut self, ui: &mut Ui, app: &AppContext, room: Rect, shots: &[Shot], zoom: f32) {
        let response = named(ui.interact(room, ui.scope_id().with("preview"), Sense::CLICK | Sense::DRAG), "Preview");
        if response.hovered() {
            self.turn_wheel(ui, zoom);
        }
        if response.double_clicked() {
            self.zoom = None;
        }
        let each = vec2(room.width() / shots.len() as f32, room.height());
        let scale = zoom / ui.pixels_per_point();
        let spare = (sized(shots[0].tile.size(), scale) - each).max(Vec2::ZERO) / 2.0;
        self.pan = (self.pan + response.drag_delta()).clamp(-spare, spare);

        let earlier_ghosts = std::mem::take(&mut self.ghosts);
        for (index, shot) in shots.iter().enumerate() {
            let place = Rect::from_min_size(room.min + Vec2::X * each.x * index as f32, each);
            let place = if index > 0 { place.with_min_x(place.left() + 3.0) } else { place };
            let painter = ui.painter_at(place);
            let size = sized(shot.tile.size(), scale);
            let corner = (place.center() + self.pan - size / 2.0).round_to_pixels(ui.pixels_per_point());
            let canvas = Rect::from_min_size(corner, size);
            self.paint_backdrop(ui, app, &painter, canvas, scale);
            self.paint_frames(app, &painter, canvas, shot, &earlier_ghosts);
            if self.pixel_grid && zoom >= LEAST_GRID_ZOOM {
                paint_grid(&painter, canvas, scale);
            }
            if self.collision {
                self.paint_shapes(&painter, canvas, shot.tile, scale);
            }
            paint_words(ui, &painter, place, shot);
        }
    }

    fn turn_wheel(&mut self, ui: &Ui, zoom: f32) {
        let turn_of = |event: &Event| match event {
            Event::MouseWheel { delta, .. } => delta.y,
            _ => 0.0,
        };
        let turn: f32 = ui.input(|input| input.events.iter().map(turn_of).sum());
        if turn > 0.0 {
            self.zoom = ZOOMS.into_iter().find(|step| *step > zoom).or(self.zoom);
        } else if turn < 0.0 {
            self.zoom = ZOOMS.into_iter().rfind(|step| *step < zoom).or(self.zoom);
        }
    }

    fn paint_backdrop(&self, ui: &Ui, app: &AppContext, painter: &Painter, canvas: Rect, scale: f32) {
        let surround = theme::canvas(ui.visuals());
        painter.rect_filled(painter.clip_rect(), 4.0, color(surround));
        let map_color = app.state.part().and_then(|part| part.level.map.background);
        let fill = match self.backdrop {
            Backdrop::Checkerboard => return paint_checkerboard(ui, painter, canvas, scale),
            Backdrop::Map => color(map_color.map_or(surround, |own| own.over(surround))),
            Backdrop::Black => Color32::BLACK,
            Backdrop::Grey => Color32::from_gray(128),
            Backdrop::White => Color32::WHITE,
            Backdrop::Magenta => Color32::MAGENTA,
        };
        painter.rect_filled(canvas, 0.0, fill);
    }

    fn paint_frames(
        &mut self,
        app: &AppContext,
        painter: &Painter,
        canvas: Rect,
        shot: &Shot,
        earlier_ghosts: &[(Arc<Bitmap>, Arc<Bitmap>)],
    ) {
        let uv = if self.flipped { Rect::from_min_max(pos2(1.0, 0.0), pos2(0.0, 1.0)) } else { WHOLE_TEXTURE };
        let sprite_at = |steps| shot.reel.frames[shot.reel.stepped(shot.frame, steps)].sprite;
        if self.onion_skin {
            for (steps, tint) in [(-1, BEFORE), (1, AFTER)] {
                let Some(sprite) = sprite_at(steps) else { continue };
                let ghost = self.ghost_of(sprite, earlier_ghosts);
                painter.image(app.textures.of(painter.ctx(), &ghost), canvas, uv, tint.gamma_multiply(0.7));
            }
        }
        if let Some(sprite) = sprite_at(0) {
            painter.image(app.textures.of_sprite(painter.ctx(), sprite), canvas, uv, Color32::WHITE);
        }
    }

    /// A pale copy, since a tint does not show on dark art.
    fn ghost_of(&mut self, sprite: Sprite, earlier: &[(Arc<Bitmap>, Arc<Bitmap>)]) -> Arc<Bitmap> {
        let pale = |pixel: &u32| {
            let Color([red, green, blue, alpha]) = Color::from_premultiplied(*pixel);
            let grey = 191 + red.max(green).max(blue) / 4;
            Color([grey, grey, grey, alpha]).premultiplied()
        };
        let frame = Textures::piece_of(sprite);
        let known = earlier.iter().find(|(from, _)| Arc::ptr_eq(from, &frame)).map(|(_, ghost)| ghost.clone());
        let ghost = known.unwrap_or_else(|| Arc::new(Bitmap::new(frame.size, frame.pixels.iter().map(pale).collect())));
        self.ghosts.push((frame, ghost.clone()));
        ghost
    }

    fn paint_shapes(&self, painter: &Painter, canvas: Rect, tile: TileRef, scale: f32) {
        let place = |point: glam::DVec2| {
            let along = point.as_vec2() * scale;
            pos2(if self.flipped { canvas.right() - along.x } else { canvas.left() + along.x }, canvas.top() + along.y)
        };
        let stroke = Stroke::new(1.0, color(Overlay::TileShape.color()));
        for shape in tile.shapes() {
            painter.add(Shape::closed_line(shape.flat_outline().into_iter().map(place).collect(), stroke));
        }
    }
}

fn percent(zoom: f32) -> String {
    format!("{:.0}%", zoom * 100.0)
}

/// The squares of some size, counted from a canvas's corner, that a painter can show.
fn squares_in_view(painter: &Painter, canvas: Rect, side: f32) -> IRect {
    let shown = canvas.intersect(painter.clip_rect());
    let (min, max) = (((shown.min - canvas.min) / side).floor(), ((shown.max - canvas.min) / side).ceil());
    IRect { min: IVec2::new(min.x as i32, min.y as i32), max: IVec2::new(max.x as i32, max.y as i32) }
}

/// Its squares are whole pixels of the art, and its greys are middling, so that dark and light outlines both show.
fn paint_checkerboard(ui: &Ui, painter: &Painter, canvas: Rect, scale: f32) {
    let [plain, marked] = if ui.visuals().dark_mode { [92, 108] } else { [186, 204] }.map(Color32::from_gray);
    painter.rect_filled(canvas, 0.0, plain);
    let side = scale * ((14.0 / scale).ceil() as u32).next_power_of_two() as f32;
    for square in squares_in_view(painter, canvas, side).points().filter(|square| square.element_sum() % 2 == 0) {
        let square = Rect::from_min_size(canvas.min + sized(square, side), Vec2::splat(side));
        painter.rect_filled(square.intersect(canvas), 0.0, marked);
    }
}

fn paint_grid(painter: &Painter, canvas: Rect, scale: f32) {
    // A middling grey shows on dark and on light.
    let stroke = Stroke::new(1.0 / painter.pixels_per_point(), Color32::from_rgba_unmultiplied(70, 74, 88, 110));
    let pixels = squares_in_view(painter, canvas, scale);
    for column in pixels.min.x..=pixels.max.x {
        painter.vline(canvas.left() + column as f32 * scale, canvas.y_range(), stroke);
    }
    for row in pixels.min.y..=pixels.max.y {
        painter.hline(canvas.x_range(), canvas.top() + row as f32 * scale, stroke);
    }
}

fn paint_words(ui: &Ui, painter: &Painter, place: Rect, shot: &Shot) {
    let on_plate = |at, align: Align2, text: String, ink| {
        let galley = painter.layout_no_wrap(text, FontId::proportional(11.0), ink);
        let rect = align.anchor_size(at, galley.size());
        painter.rect_filled(rect.expand2(vec2(4.0, 1.0)), 3.0, theme::PLATE);
        painter.galley(rect.min, galley, ink);
    };
    if let Some(title) = &shot.title {
        on_plate(place.left_top() + vec2(7.0, 4.0), Align2::LEFT_TOP, title.clone(), Color32::WHITE);
        named(
            ui.interact(place.with_max_y(place.top() + 18.0), ui.scope_id().with(place.left() as i32), Sense::hover()),
            title,
        );
    }
    if shot.reel.frames[shot.frame].is_outside() {
        on_plate(place.center(), Align2::CENTER_CENTER, "outside the image".to_owned(), BEFORE);
    }
}

//! Pixels from `draw`, on screen.

use std::cell::RefCell;
use std::sync::Arc;

use eframe::egui::{
    Color32, ColorImage, Context, Painter, Pos2, Rect, TextureHandle, TextureId, TextureOptions, Vec2,
    emath::GuiRounding, pos2, vec2,
};
use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

use crate::draw::{Picture, Scene, View};
use crate::map::{Bitmap, Color, Sprite};

pub const WHOLE_TEXTURE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

pub fn color(color: Color) -> Color32 {
    let [red, green, blue, alpha] = color.premultiplied().to_le_bytes();
    Color32::from_rgba_premultiplied(red, green, blue, alpha)
}

fn image(size: IVec2, pixels: &[u32]) -> ColorImage {
    let colors = pixels
        .iter()
        .map(|pixel| pixel.to_le_bytes())
        .map(|[red, green, blue, alpha]| Color32::from_rgba_premultiplied(red, green, blue, alpha));
    ColorImage::new(size.as_usizevec2().into(), colors.collect())
}

/// A view laid on the window, pixel for pixel.
#[derive(Debug, Clone, Copy)]
pub struct Placed {
    pub view: View,
    pub rect: Rect,
    pub pixels_per_point: f32,
}

impl Placed {
    /// `view` is given the size in pixels that fits `rect`.
    pub fn new(rect: Rect, pixels_per_point: f32, view: impl FnOnce(IVec2) -> View) -> Self {
        let rect = rect.round_to_pixels(pixels_per_point);
        let size = (rect.size() * pixels_per_point).round();
        Self { view: view(IVec2::new(size.x as i32, size.y as i32).max(IVec2::ONE)), rect, pixels_per_point }
    }

    pub fn point_of_view(&self, pixel: DVec2) -> Pos2 {
        // Far outside the window, egui's `f32` geometry would fall apart.
        let pixel = pixel.clamp(DVec2::splat(-1e6), DVec2::splat(1e6));
        self.rect.min + vec2(pixel.x as f32, pixel.y as f32) / self.pixels_per_point
    }

    pub fn point_of(&self, screen: DVec2) -> Pos2 {
        self.point_of_view(self.view.to_view(screen))
    }

    pub fn rect_of(&self, area: crate::map::Rect) -> Rect {
        Rect::from_min_max(self.point_of(area.min), self.point_of(area.max))
    }

    pub fn screen_at(&self, point: Pos2) -> DVec2 {
        let pixel = (point - self.rect.min) * self.pixels_per_point;
        self.view.to_screen(DVec2::new(pixel.x.into(), pixel.y.into()))
    }

    /// A distance on the window, in map pixels.
    pub fn span_of(&self, delta: Vec2) -> DVec2 {
        DVec2::new(delta.x.into(), delta.y.into()) * self.point_size()
    }

    /// The map pixels that one point spans.
    pub fn point_size(&self) -> f64 {
        f64::from(self.pixels_per_point) / self.view.zoom
    }
}

/// A kept picture and its one texture.
#[derive(Default)]
pub struct Surface {
    pub picture: Picture,
    texture: Option<TextureHandle>,
}

impl Surface {
    pub fn show(&mut self, painter: &Painter, placed: &Placed, scene: &Scene, same_scene: bool) {
        let has_changed = self.picture.update(scene, placed.view, same_scene);
        self.present(painter, placed, has_changed);
    }

    /// Shows the picture's pixels as they are.
    pub fn present(&mut self, painter: &Painter, placed: &Placed, has_changed: bool) {
        if has_changed || self.texture.is_none() {
            let image = image(placed.view.size, &self.picture.pixels);
            match &mut self.texture {
                // Written in place, which spares the driver a new allocation each frame.
                Some(texture) if texture.resolution() == image.resolution() => {
                    texture.set_partial([0, 0], image, TextureOptions::NEAREST)
                }
                texture => *texture = Some(painter.ctx().load_texture("map", image, TextureOptions::NEAREST)),
            }
        }
        if let Some(texture) = &self.texture {
            painter.image(texture.id(), placed.rect, WHOLE_TEXTURE, Color32::WHITE);
        }
    }
}

/// Textures for the small pictures in panels. One that goes unused for a frame is freed.
#[derive(Default)]
pub struct Textures {
    /// By the bitmap's address, which cannot be reused while the bitmap is held.
    held: RefCell<FxHashMap<usize, HeldTexture>>,
}

struct HeldTexture {
    _bitmap: Arc<Bitmap>,
    texture: TextureHandle,
    used: bool,
}

impl Textures {
    const LARGEST: i32 = 2048;

    pub fn of(&self, context: &Context, bitmap: &Arc<Bitmap>) -> TextureId {
        let options = TextureOptions { minification: eframe::egui::TextureFilter::Linear, ..TextureOptions::NEAREST };
        let load = || HeldTexture {
            _bitmap: bitmap.clone(),
            texture: context.load_texture("sprite", image(bitmap.size, &bitmap.pixels), options),
            used: true,
        };
        let mut held = self.held.borrow_mut();
        let entry = held.entry(Arc::as_ptr(bitmap).addr()).or_insert_with(load);
        entry.used = true;
        entry.texture.id()
    }

    pub fn of_sprite(&self, context: &Context, sprite: Sprite) -> TextureId {
        self.of(context, &Self::piece_of(sprite))
    }

    /// Made smaller if it is too large for a texture.
    pub fn piece_of(sprite: Sprite) -> Arc<Bitmap> {
        let excess = (sprite.rect.size().max_element().max(1) as u32).div_ceil(Self::LARGEST as u32);
        sprite.image.piece(sprite.rect, excess.next_power_of_two().ilog2())
    }

    pub fn end_frame(&mut self) {
        self.held.get_mut().retain(|_, held| std::mem::take(&mut held.used));
    }
}

//! One of Aseprite's layers laid over those below, in straight colours.

use aseprite_loader::binary::blend_mode::BlendMode as Mode;
use glam::{Vec3, Vec4};

use crate::map::{BlendMode, Color};

pub fn lay(top: Color, below: Color, opacity: f32, mode: Mode) -> Color {
    match (top.0[3], below.0[3]) {
        (0, _) => return below,
        (255, _) if opacity == 1.0 && mode == Mode::Normal => return top,
        (alpha, 0) => return top.with_alpha((f32::from(alpha) * opacity).round() as u8),
        _ => {}
    }
    let [top, below] = [top, below].map(|color| Vec4::from_array(color.0.map(f32::from)) / 255.0);
    let top_alpha = top.w * opacity;
    let alpha = top_alpha + below.w * (1.0 - top_alpha);
    // The mode counts for less where the layers are see-through.
    let strength = 1.0 - (1.0 - below.w) * (1.0 - below.w * top_alpha);
    let paint = top.truncate().lerp(blend(mode, below.truncate(), top.truncate()), strength);
    let laid = below.truncate().lerp(paint, top_alpha / alpha).extend(alpha);
    Color((laid * 255.0).round().to_array().map(|channel| channel as u8))
}

fn blend(mode: Mode, below: Vec3, top: Vec3) -> Vec3 {
    let each = |mix: &dyn Fn(f32, f32) -> f32| Vec3::from_array(std::array::from_fn(|i| mix(below[i], top[i])));
    let as_in_tiled = |mode: BlendMode| each(&|below, top| mode.mix(below, top));
    match mode {
        Mode::Normal | Mode::Unknown(_) => top,
        Mode::Multiply => as_in_tiled(BlendMode::Multiply),
        Mode::Screen => as_in_tiled(BlendMode::Screen),
        Mode::Overlay => as_in_tiled(BlendMode::Overlay),
        Mode::Darken => as_in_tiled(BlendMode::Darken),
        Mode::Lighten => as_in_tiled(BlendMode::Lighten),
        Mode::ColorDodge => as_in_tiled(BlendMode::ColorDodge),
        Mode::ColorBurn => as_in_tiled(BlendMode::ColorBurn),
        Mode::HardLight => as_in_tiled(BlendMode::HardLight),
        Mode::SoftLight => as_in_tiled(BlendMode::SoftLight),
        Mode::Difference => as_in_tiled(BlendMode::Difference),
        Mode::Exclusion => as_in_tiled(BlendMode::Exclusion),
        Mode::Addition => (below + top).min(Vec3::ONE),
        Mode::Subtract => (below - top).max(Vec3::ZERO),
        Mode::Divide => each(&|below, top| if below == 0.0 { 0.0 } else { (below / top).min(1.0) }),
        Mode::Hue => with_luminosity(with_saturation(top, saturation(below)), luminosity(below)),
        Mode::Saturation => with_luminosity(with_saturation(below, saturation(top)), luminosity(below)),
        Mode::Color => with_luminosity(top, luminosity(below)),
        Mode::Luminosity => with_luminosity(below, luminosity(top)),
    }
}

fn luminosity(color: Vec3) -> f32 {
    color.dot(Vec3::new(0.3, 0.59, 0.11))
}

fn saturation(color: Vec3) -> f32 {
    color.max_element() - color.min_element()
}

fn with_saturation(color: Vec3, wanted: f32) -> Vec3 {
    let present = saturation(color);
    if present > 0.0 { (color - color.min_element()) * wanted / present } else { Vec3::ZERO }
}

fn with_luminosity(color: Vec3, wanted: f32) -> Vec3 {
    let from_grey = color - luminosity(color);
    // Towards grey, as far as it takes to bring every channel into range.
    let room_below = wanted / -from_grey.min_element().min(-f32::EPSILON);
    let room_above = (1.0 - wanted) / from_grey.max_element().max(f32::EPSILON);
    wanted + from_grey * room_below.min(room_above).min(1.0)
}

//! Colour arithmetic on premultiplied pixels.

use bytemuck::cast;
use wide::{u16x8, u32x4};

pub use crate::map::faded;
use crate::map::{BlendMode, Color, Layer};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Paint {
    pub tint: Color,
    /// Out of 255.
    pub opacity: u32,
    pub mode: BlendMode,
}

#[inline(always)]
pub fn over(top: u32, below: u32) -> u32 {
    top.wrapping_add(faded(below, 255 - (top >> 24)))
}

/// The same as [`over`], four pixels at a time. Left to itself the compiler multiplies in 32 bits, at half the speed.
#[inline]
fn row_over(target: &mut [u32], source: &[u32]) {
    let length = target.len().min(source.len());
    let (target_fours, target_rest) = target[..length].as_chunks_mut::<4>();
    let (source_fours, source_rest) = source[..length].as_chunks::<4>();
    for (below, &top) in target_fours.iter_mut().zip(source_fours) {
        let top = u32x4::from_array(top);
        let share_left = u32x4::splat(255) - (top >> 24);
        let factors: u16x8 = cast(share_left | share_left << 16);
        let scaled = |channels: u16x8| -> u16x8 {
            let product = channels * factors + u16x8::splat(128);
            (product + (product >> 8)) >> 8
        };
        let pairs: u16x8 = cast(*below);
        let faded: u32x4 = cast(scaled(pairs & u16x8::splat(255)) | scaled(pairs >> 8) << 8);
        *below = (top + faded).to_array();
    }
    for (below, &top) in target_rest.iter_mut().zip(source_rest) {
        *below = over(top, *below);
    }
}

impl Paint {
    pub const PLAIN: Self = Self { tint: Color::WHITE, opacity: 255, mode: BlendMode::Normal };

    pub fn of(layer: &Layer, opacity: f64) -> Self {
        Self {
            tint: layer.total.tint,
            opacity: (layer.total.opacity * opacity * 255.0).round() as u32,
            mode: layer.mode,
        }
    }

    #[inline]
    pub fn row(&self, target: &mut [u32], source: &[u32], opaque: bool) {
        if *self != Self::PLAIN {
            self.special_row(target, source);
        } else if opaque {
            target.copy_from_slice(source);
        } else {
            row_over(target, source);
        }
    }

    fn special_row(&self, target: &mut [u32], source: &[u32]) {
        let pairs = target.iter_mut().zip(source);
        if self.mode == BlendMode::Normal && self.tint == Color::WHITE {
            pairs.for_each(|(below, &top)| *below = over(faded(top, self.opacity), *below));
        } else {
            pairs.filter(|(_, top)| **top != 0).for_each(|(below, &top)| *below = self.mix(top, *below));
        }
    }

    fn mix(&self, top: u32, below: u32) -> u32 {
        let unit = |bytes: [u8; 4]| bytes.map(|byte| f32::from(byte) / 255.0);
        let (mut top, below, tint) = (unit(top.to_le_bytes()), unit(below.to_le_bytes()), unit(self.tint.0));
        if self.tint != Color::WHITE {
            // Tiled multiplies over white, which lightens translucent pixels.
            let alpha = top[3] * tint[3];
            top = std::array::from_fn(|i| if i == 3 { alpha } else { tint[i] * (top[i] + 1.0 - top[3]) * alpha });
        }
        let (top_alpha, below_alpha, opacity) = (top[3], below[3], self.opacity as f32 / 255.0);
        let channel = |i: usize| {
            let full = match self.mode {
                BlendMode::Add => (top[i] + below[i]).min(1.0),
                _ if i == 3 || self.mode == BlendMode::Normal || top_alpha * below_alpha == 0.0 => {
                    top[i] + below[i] * (1.0 - top_alpha)
                }
                mode => {
                    let blended = mode.mix((below[i] / below_alpha).min(1.0), (top[i] / top_alpha).min(1.0));
                    top[i] * (1.0 - below_alpha) + below[i] * (1.0 - top_alpha) + top_alpha * below_alpha * blended
                }
            };
            ((below[i] + (full - below[i]) * opacity) * 255.0 + 0.5) as u8
        };
        u32::from_le_bytes(std::array::from_fn(channel))
    }
}

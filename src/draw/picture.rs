//! The window's picture, kept between frames so that a pan draws only what comes into view.

use glam::IVec2;

use super::compose::compose;
use super::tiles::sooner;
use super::{Scene, View};
use crate::map::IRect;

/// Every frame of the window costs the same, however little changes. So an animation that turns this soon after
/// the last frame waits, and shares the next with others.
const REST_MS: u32 = 70;

#[derive(Default)]
pub struct Picture {
    /// Premultiplied.
    pub pixels: Vec<u32>,
    pub view: View,
    /// The scene's time at which an animation in view next moves on.
    pub stale_at_ms: Option<u64>,
    drawn_at_ms: u64,
    /// Less than the usual rest if an animation would lose frames by that. Found when first needed.
    rest_ms: Option<u32>,
    eye: Option<glam::DVec2>,
}

impl Picture {
    /// Brings the picture up to date, and tells whether it changed.
    /// `same_scene` says that nothing but the time and the eye differs from the last call.
    pub fn update(&mut self, scene: &Scene, view: View, same_scene: bool) -> bool {
        if !same_scene {
            self.rest_ms = None;
        }
        let in_date =
            scene.time_ms >= self.drawn_at_ms && self.stale_at_ms.is_none_or(|stale_at| scene.time_ms < stale_at);
        let same_look = same_scene && in_date && (scene.eye == self.eye || !scene.has_parallax());
        let moved = view.corner - self.view.corner;
        let can_shift = same_look
            && (view.zoom, view.size) == (self.view.zoom, self.view.size)
            && moved.abs().cmplt(view.size.as_dvec2()).all();
        if can_shift && view == self.view {
            return false;
        }
        (self.view, self.eye, self.drawn_at_ms) = (view, scene.eye, scene.time_ms);
        let stale_at = |changes_in_ms: Option<u64>| changes_in_ms.map(|wait| scene.time_ms + wait);
        if can_shift {
            for strip in self.shift(moved.as_ivec2()) {
                let mut fresh = vec![0; strip.area() as usize];
                self.stale_at_ms = sooner(self.stale_at_ms, stale_at(compose(scene, &view, strip, &mut fresh)));
                for (row, y) in fresh.chunks(strip.size().x.max(1) as usize).zip(strip.min.y..) {
                    self.pixels[(y * view.size.x + strip.min.x) as usize..][..row.len()].copy_from_slice(row);
                }
            }
        } else {
            self.pixels.resize(view.area().area() as usize, 0);
            self.stale_at_ms = stale_at(compose(scene, &view, view.area(), &mut self.pixels));
        }
        true
    }

    /// The scene's time at which to draw again, if nothing else happens first.
    pub fn due_at_ms(&mut self, scene: &Scene) -> Option<u64> {
        let stale_at_ms = self.stale_at_ms?;
        let rest_ms = *self.rest_ms.get_or_insert_with(|| scene.shortest_frame_ms().unwrap_or(0).min(REST_MS));
        Some(stale_at_ms.max(self.drawn_at_ms + u64::from(rest_ms)))
    }

    /// Moves the pixels as the view moves `by`, and returns the two strips that this leaves undrawn.
    fn shift(&mut self, by: IVec2) -> [IRect; 2] {
        let (size, distance) = (self.view.size, by.y * self.view.size.x + by.x);
        // Rows wrap into one another, but only within the strips.
        match usize::try_from(distance) {
            Ok(distance) => self.pixels.copy_within(distance.., 0),
            Err(_) => self.pixels.copy_within(..(size.element_product() + distance) as usize, -distance as usize),
        }
        let kept = self.view.area().intersection(IRect::at(-by, size));
        let rows = if by.y < 0 { (0, kept.min.y) } else { (kept.max.y, size.y) };
        let columns = if by.x < 0 { (0, kept.min.x) } else { (kept.max.x, size.x) };
        [
            IRect { min: IVec2::new(0, rows.0), max: IVec2::new(size.x, rows.1) },
            IRect { min: IVec2::new(columns.0, kept.min.y), max: IVec2::new(columns.1, kept.max.y) },
        ]
    }
}

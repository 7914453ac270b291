//! Where the canvas looks.

use glam::{DVec2, IVec2};

use crate::draw::View;
use crate::map::Rect;

const STEPS: [f64; 22] = [
    0.001, 0.002, 0.004, 0.008, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.33, 0.5, 0.75, 1.0, 2.0, 3.0, 4.0, 6.0, 8.0,
    12.0, 16.0, 32.0, CLOSEST,
];
const CLOSEST: f64 = 64.0;
const CLOSEST_FIT: f64 = 8.0;
/// On both sides together, in points.
const FIT_MARGIN: f64 = 24.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Camera {
    pub centre: DVec2,
    /// 1 is 100%.
    pub zoom: f64,
    /// It follows the map's and the window's size, until it is moved by hand.
    pub fitted: bool,
    /// An area that the next frame's view should not stray from needlessly.
    pub within: Option<Rect>,
    /// An area that the next frame's view should show whole.
    pub to_fit: Option<Rect>,
}

impl Default for Camera {
    fn default() -> Self {
        Self { centre: DVec2::ZERO, zoom: 1.0, fitted: true, within: None, to_fit: None }
    }
}

impl Camera {
    /// `density` is how many screen pixels 100% gives to a map pixel.
    pub fn view(&self, size: IVec2, density: f64) -> View {
        View::centred_on(self.centre, self.zoom * density, size)
    }

    pub fn fit(&mut self, area: Rect, size: IVec2, density: f64) {
        let room = (size.as_dvec2() - FIT_MARGIN * density).max(DVec2::ONE);
        let fitting = (room / area.size().max(DVec2::ONE)).min_element();
        // Whole multiples keep pixel art even.
        let even = if fitting >= 1.0 { fitting.floor() } else { fitting };
        self.centre = area.centre();
        self.zoom = (even / density).min(CLOSEST_FIT);
    }

    /// Looks as near to `wanted` as keeps the view filled with `area`, or centres that if it is too small.
    pub fn look_within(&mut self, wanted: DVec2, area: Rect, size: IVec2, density: f64) {
        let slack = ((area.size() - size.as_dvec2() / (self.zoom * density)) / 2.0).max(DVec2::ZERO);
        self.centre = wanted.clamp(area.centre() - slack, area.centre() + slack);
    }

    /// As the settings keep it.
    pub fn stored(&self) -> Option<[f64; 3]> {
        (!self.fitted).then_some([self.centre.x, self.centre.y, self.zoom])
    }

    pub fn restored([x, y, zoom]: [f64; 3]) -> Self {
        Self { centre: DVec2::new(x, y), zoom: zoom.clamp(1e-9, CLOSEST), fitted: false, within: None, to_fit: None }
    }

    pub fn look_at(&mut self, centre: DVec2) {
        self.centre = centre;
        self.fitted = false;
    }

    /// Zooms, keeping a screen point where it is.
    pub fn zoom_about(&mut self, pivot: DVec2, zoom: f64) {
        let zoom = zoom.clamp(STEPS[0].min(self.zoom), CLOSEST);
        self.look_at(pivot + (self.centre - pivot) * self.zoom / zoom);
        self.zoom = zoom;
    }

    pub fn zoom_to(&mut self, zoom: f64) {
        self.zoom_about(self.centre, zoom);
    }

    pub fn step_zoom(&mut self, inwards: bool) {
        self.zoom_to(self.next_zoom(inwards));
    }

    pub fn next_zoom(&self, inwards: bool) -> f64 {
        let step = if inwards {
            STEPS.into_iter().find(|step| *step > self.zoom * 1.01)
        } else {
            STEPS.into_iter().rfind(|step| *step < self.zoom * 0.99)
        };
        step.unwrap_or(self.zoom)
    }
}

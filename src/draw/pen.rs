//! Patterned lines and fills. Patterns are fixed to the map, so a band or a pan never shifts them.

use glam::{DVec2, IVec2};

use super::band::{Band, floor, sampled};
use super::paint::{faded, over};
use crate::map::{Color, IRect, Rect, sides};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Hatch {
    None,
    Wash,
    Rising,
    Falling,
    Cross,
    Rungs,
    Dots,
}

#[derive(Debug, Clone, Copy)]
pub struct Style {
    pub color: Color,
    pub width: f64,
    /// The length of a dash and of the gap after it.
    pub dash: Option<(f64, f64)>,
    pub hatch: Hatch,
}

pub struct Pen<'a, 'b> {
    pub band: &'a mut Band<'b>,
    /// The view's corner, as far as patterns care.
    phase: IVec2,
    scale: f64,
}

impl<'a, 'b> Pen<'a, 'b> {
    pub fn new(band: &'a mut Band<'b>, view_corner: DVec2, scale: f64) -> Self {
        Self { band, phase: view_corner.rem_euclid(DVec2::splat(1024.0)).as_ivec2(), scale: scale.max(1.0) }
    }

    pub fn outline(&mut self, points: &[DVec2], closed: bool, style: &Style) {
        let mut travelled = 0.0;
        for (from, to) in sides(points, closed) {
            self.line_from(*from, *to, style, travelled);
            travelled += from.distance(*to);
        }
    }

    pub fn line(&mut self, from: DVec2, to: DVec2, style: &Style) {
        // Drawn the same way round from either side, so that neighbouring cells' dashes join up.
        let (from, to) = if (from.x, from.y) <= (to.x, to.y) { (from, to) } else { (to, from) };
        self.line_from(from, to, style, from.element_sum() + f64::from(self.phase.element_sum()));
    }

    fn line_from(&mut self, from: DVec2, to: DVec2, style: &Style, travelled: f64) {
        let (half, span, area) = ((style.width * self.scale).round().max(1.0) / 2.0, to - from, self.band.area);
        let reach = sampled(Rect { min: from.min(to), max: from.max(to) }.grown(half));
        let (along, across) = if span.x.abs() >= span.y.abs() { (0, 1) } else { (1, 0) };
        let (clipped, color) = (reach.intersection(area), style.color.premultiplied());
        if span[across].abs() < 1e-6 && style.dash.is_none() {
            return self.cover(clipped, |_| color);
        }
        if clipped.is_empty() || span[along] == 0.0 {
            return;
        }
        let (slope, stretch) = (span[across] / span[along], span.length() / span[along].abs());
        for step in clipped.min[along]..clipped.max[along] {
            let run = f64::from(step) + 0.5 - from[along];
            let in_gap = |(dash, gap): (f64, f64)| {
                let distance = (travelled + run * span[along].signum() * stretch) / self.scale;
                // `rem_euclid` is a slow library call.
                distance - f64::from(floor(distance / (dash + gap))) * (dash + gap) >= dash
            };
            if style.dash.is_some_and(in_gap) {
                continue;
            }
            let middle = from[across] + run * slope;
            let (low, high) = match span[across].abs() < 1e-6 {
                true => (reach.min[across].into(), reach.max[across].into()),
                false => (middle - half * stretch, middle + half * stretch),
            };
            for side in floor(low).max(clipped.min[across])..(floor(high) + 1).min(clipped.max[across]) {
                let coverage = (high.min(f64::from(side) + 1.0) - low.max(side.into())).clamp(0.0, 1.0);
                let (x, y) = if along == 0 { (step, side) } else { (side, step) };
                let pixel = &mut self.band.row(y, x..x + 1)[0];
                *pixel = over(faded(color, (coverage * 255.0) as u32), *pixel);
            }
        }
    }

    #[inline]
    fn cover(&mut self, area: IRect, color: impl Fn(IVec2) -> u32) {
        let area = area.intersection(self.band.area);
        for y in if area.is_empty() { 0..0 } else { area.min.y..area.max.y } {
            let row = self.band.row(y, area.min.x..area.max.x).iter_mut().zip(area.min.x..);
            row.for_each(|(pixel, x)| *pixel = over(color(IVec2::new(x, y) + self.phase), *pixel));
        }
    }

    pub fn fill_rect(&mut self, rect: Rect, style: &Style) {
        self.hatch(sampled(rect), style);
    }

    fn hatch(&mut self, area: IRect, style: &Style) {
        let (color, shift) = (style.color.premultiplied(), i32::from(self.scale >= 1.5));
        let (wash, ink) = (faded(color, 34), faded(color, 120));
        let pick = |on: bool| if on { ink } else { wash };
        let on_line = |value: i32| (value >> shift) & 7 == 0;
        match style.hatch {
            Hatch::None => {}
            Hatch::Wash => self.cover(area, |_| faded(color, 58)),
            Hatch::Rising => self.cover(area, |at| pick(on_line(at.x + at.y))),
            Hatch::Falling => self.cover(area, |at| pick(on_line(at.x - at.y))),
            Hatch::Cross => self.cover(area, |at| pick(on_line(at.x + at.y) || on_line(at.x - at.y))),
            Hatch::Rungs => self.cover(area, |at| pick(on_line(at.y * 2))),
            Hatch::Dots => self.cover(area, |at| if on_line(at.x) && on_line(at.y) { ink } else { faded(color, 18) }),
        }
    }

    /// By the even-odd rule. The edge is hard; an outline covers it.
    pub fn fill(&mut self, points: &[DVec2], style: &Style) {
        let bounds = Rect::around(points.iter().copied());
        let area = sampled(bounds).intersection(self.band.area);
        if style.hatch == Hatch::None || area.is_empty() {
            return;
        }
        if points.len() == 4 && bounds.corners().iter().all(|corner| points.contains(corner)) {
            return self.hatch(area, style);
        }
        let mut crossings = Vec::new();
        for y in area.min.y..area.max.y {
            let level = f64::from(y) + 0.5;
            let sides = sides(points, true).filter(|(a, b)| (a.y > level) != (b.y > level));
            crossings.clear();
            crossings.extend(sides.map(|(a, b)| floor(a.x + (level - a.y) / (b.y - a.y) * (b.x - a.x) + 0.5)));
            crossings.sort_unstable();
            for &[from, to] in crossings.as_chunks().0 {
                self.hatch(IRect { min: IVec2::new(from, y), max: IVec2::new(to, y + 1) }, style);
            }
        }
    }

    pub fn shape(&mut self, points: &[DVec2], closed: bool, style: &Style) {
        if let [point] = points {
            let diamond = [DVec2::X, DVec2::Y, -DVec2::X, -DVec2::Y].map(|tip| point + tip * 5.0 * self.scale);
            return self.shape(&diamond, true, &Style { dash: None, hatch: Hatch::Wash, ..*style });
        }
        if closed {
            self.fill(points, style);
        }
        self.outline(points, closed, style);
    }
}

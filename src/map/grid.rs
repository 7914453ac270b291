use glam::{DAffine2, DMat2, DVec2, IVec2, Vec2Swizzles};
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::{IRect, Rect};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Orientation {
    #[default]
    Orthogonal,
    Isometric,
    Staggered,
    Hexagonal,
    Oblique,
}

impl Orientation {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// Where cells lie on screen.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Grid {
    pub orientation: Orientation,
    pub tile: IVec2,
    /// The map's height in cells, which sets an isometric map's origin.
    pub rows: i32,
    pub hex_side: i32,
    pub stagger_x: bool,
    pub stagger_even: bool,
    pub skew: DVec2,
    pub right_to_left: bool,
    pub bottom_up: bool,
}

/// A staggered or hexagonal grid, seen with its stagger axis pointing down.
struct Honeycomb {
    half_width: f64,
    cap: f64,
    side: f64,
    swapped: bool,
    even: bool,
}

impl Honeycomb {
    fn swap<V: Vec2Swizzles>(&self, vector: V) -> V {
        if self.swapped { vector.yx() } else { vector }
    }

    fn is_shifted(&self, row: i32) -> bool {
        (row & 1 == 1) != self.even
    }

    fn shift(&self, row: i32) -> f64 {
        if self.is_shifted(row) { self.half_width } else { 0.0 }
    }

    fn pitch(&self) -> DVec2 {
        DVec2::new(2.0 * self.half_width, self.cap + self.side)
    }

    fn cell_size(&self) -> DVec2 {
        self.swap(self.pitch() + DVec2::Y * self.cap)
    }

    fn corner(&self, cell: IVec2) -> DVec2 {
        let cell = self.swap(cell);
        self.swap(cell.as_dvec2() * self.pitch() + DVec2::X * self.shift(cell.y))
    }

    fn cell_at(&self, screen: DVec2) -> IVec2 {
        let (point, pitch) = (self.swap(screen), self.pitch());
        let mut row = (point.y / pitch.y).floor() as i32;
        let from_middle = ((point.x - self.shift(row)).rem_euclid(pitch.x) - self.half_width).abs();
        if (point.y - f64::from(row) * pitch.y) * self.half_width < self.cap * from_middle {
            row = row.saturating_sub(1);
        }
        self.swap(IVec2::new(((point.x - self.shift(row)) / pitch.x).floor() as i32, row))
    }
}

impl Grid {
    fn honeycomb(&self) -> Option<Honeycomb> {
        let side = match self.orientation {
            Orientation::Hexagonal => self.hex_side,
            Orientation::Staggered => 0,
            _ => return None,
        };
        let tile = if self.stagger_x { self.tile.yx() } else { self.tile };
        let cap = (tile.y - side) / 2;
        Some(Honeycomb {
            half_width: (tile.x / 2).max(1).into(),
            cap: cap.max(1 - side).into(),
            side: side.into(),
            swapped: self.stagger_x,
            even: self.stagger_even,
        })
    }

    pub fn screen_from_pixel(&self) -> DAffine2 {
        let tile = self.tile.as_dvec2();
        match self.orientation {
            Orientation::Isometric => {
                let across = tile.x / (2.0 * tile.y);
                let origin = DVec2::X * (f64::from(self.rows) * tile.x / 2.0).floor();
                DAffine2::from_cols(DVec2::new(across, 0.5), DVec2::new(-across, 0.5), origin)
            }
            Orientation::Oblique => {
                DAffine2::from_mat2(DMat2::from_cols_array(&[1.0, self.skew.y / tile.x, self.skew.x / tile.y, 1.0]))
            }
            _ => DAffine2::IDENTITY,
        }
    }

    /// Takes fractional cells to the screen, on the grids where that is linear.
    pub fn screen_from_cell(&self) -> Option<DAffine2> {
        let cell = match self.orientation {
            Orientation::Staggered | Orientation::Hexagonal => return None,
            Orientation::Isometric => self.tile.yy(),
            _ => self.tile,
        };
        Some(self.screen_from_pixel() * DAffine2::from_scale(cell.as_dvec2()))
    }

    fn linear(&self) -> DAffine2 {
        self.screen_from_cell().unwrap_or_default()
    }

    /// The screen point on which the bottom-left corner of a cell's image stands.
    #[inline]
    pub fn foot(&self, cell: IVec2) -> DVec2 {
        let (at, tile) = (cell.as_dvec2(), self.tile.as_dvec2());
        match self.orientation {
            Orientation::Orthogonal => (at + DVec2::Y) * tile,
            Orientation::Oblique => (at + DVec2::Y) * tile + (at + DVec2::Y).yx() * self.skew,
            Orientation::Isometric => {
                let origin = (i64::from(self.rows) * i64::from(self.tile.x) / 2) as f64;
                DVec2::new(origin + (at.x - at.y - 1.0) * tile.x / 2.0, (at.x + at.y) * tile.y / 2.0 + tile.y)
            }
            _ => self.honeycomb().map_or(at, |comb| comb.corner(cell) + DVec2::Y * comb.cell_size().y),
        }
    }

    pub fn centre(&self, cell: IVec2) -> DVec2 {
        match self.honeycomb() {
            Some(comb) => comb.corner(cell) + comb.cell_size() / 2.0,
            None => self.linear().transform_point2(cell.as_dvec2() + 0.5),
        }
    }

    /// A cell's corners on screen, relative to its centre. They are the same for every cell.
    pub fn corners(&self) -> Vec<DVec2> {
        let Some(comb) = self.honeycomb() else {
            let unit = Rect::at(DVec2::splat(-0.5), DVec2::ONE);
            return unit.corners().map(|corner| self.linear().transform_vector2(corner)).to_vec();
        };
        let (wide, flat, tip) = (comb.half_width, comb.side / 2.0, comb.side / 2.0 + comb.cap);
        let corners = [(0.0, -tip), (wide, -flat), (wide, flat), (0.0, tip), (-wide, flat), (-wide, -flat)];
        let mut corners = corners.map(|corner| comb.swap(DVec2::from(corner))).to_vec();
        corners.dedup();
        corners
    }

    pub fn outline(&self, cell: IVec2) -> Vec<DVec2> {
        let centre = self.centre(cell);
        self.corners().into_iter().map(|corner| centre + corner).collect()
    }

    pub fn cell_at(&self, screen: DVec2) -> IVec2 {
        self.cell_finder()(screen)
    }

    /// [`Self::cell_at`] with its set-up done once.
    pub fn cell_finder(&self) -> impl Fn(DVec2) -> IVec2 + use<> {
        let (comb, cell_from_screen) = (self.honeycomb(), self.linear().inverse());
        // The nudge keeps a point on a cell's top or left edge inside it despite the inverse's rounding.
        let floor =
            |value: f64| (value + 1e-9) as i32 - i32::from(value < -1e-9 && value > -2e9 && value.fract() != 0.0);
        move |screen| match &comb {
            Some(comb) => comb.cell_at(screen),
            None => {
                let cell = cell_from_screen.transform_point2(screen);
                IVec2::new(floor(cell.x), floor(cell.y))
            }
        }
    }

    /// The screen box that Tiled gives a range of cells.
    pub fn screen_bounds(&self, cells: IRect) -> Rect {
        if let Some(comb) = self.honeycomb() {
            let (first, count) = (comb.swap(cells.min), comb.swap(cells.size()));
            let (shift, overhang) = if count.y > 1 { (0.0, comb.half_width) } else { (comb.shift(first.y), 0.0) };
            let min = first.as_dvec2() * comb.pitch() + DVec2::X * shift;
            return Rect::at(
                comb.swap(min),
                comb.swap(count.as_dvec2() * comb.pitch() + DVec2::new(overhang, comb.cap)),
            );
        }
        if self.orientation == Orientation::Isometric {
            // From whole numbers, since a hair under a whole pixel would be cut down to the one before.
            let (first, count) = (cells.min.as_dvec2(), cells.size().as_dvec2());
            let half_tile = self.tile.as_dvec2() / 2.0;
            let corner = DVec2::new(first.x - first.y - count.y, first.x + first.y) * half_tile;
            let origin = self.screen_from_pixel().translation;
            return Rect::at(origin + corner.trunc(), (count.element_sum() * half_tile).floor());
        }
        let exact = cells.as_rect().through(&self.linear());
        Rect { min: (exact.min + 1e-6).floor(), max: (exact.max - 1e-6).ceil() }
    }

    /// Visits, in drawing order, at least those cells of `within` whose foot lies in `feet`.
    #[inline]
    pub fn visit(&self, feet: Rect, within: IRect, mut visit: impl FnMut(IVec2)) {
        if let Some(comb) = self.honeycomb() {
            let (corners, pitch) = (feet.moved(-DVec2::Y * comb.cell_size().y), comb.swap(comb.pitch()));
            let range = Rect { min: corners.min / pitch - 1.0, max: corners.max / pitch + 1.0 };
            let range = range.rounded_out().intersection(within);
            let passes: &[Option<bool>] = if comb.swapped { &[Some(false), Some(true)] } else { &[None] };
            for y in range.min.y..range.max.y {
                for low in passes {
                    let columns =
                        (range.min.x..range.max.x).filter(|&x| low.is_none_or(|low| comb.is_shifted(x) == low));
                    columns.for_each(|x| visit(IVec2::new(x, y)));
                }
            }
        } else if self.orientation == Orientation::Isometric {
            let (origin, half) = (self.foot(IVec2::ZERO), self.tile.as_dvec2() / 2.0);
            let (min, max) = (((feet.min - origin) / half).floor(), ((feet.max - origin) / half).ceil());
            let (min, max) = (min.as_ivec2().as_i64vec2(), max.as_ivec2().as_i64vec2());
            let (first, last) = (within.min.as_i64vec2(), within.max.as_i64vec2() - 1);
            for sum in min.y.max(first.element_sum())..=max.y.min(last.element_sum()) {
                let from = ((sum + min.x) >> 1).max(first.x).max(sum - last.y);
                let to = ((sum + max.x + 1) >> 1).min(last.x).min(sum - first.y);
                (from..=to).for_each(|x| visit(IVec2::new(x as i32, (sum - x) as i32)));
            }
        } else {
            let cells = feet.through(&self.linear().inverse());
            let range =
                Rect { min: cells.min - DVec2::Y, max: cells.max + DVec2::X }.rounded_out().intersection(within);
            let size = range.size();
            for row in 0..size.y {
                let y = if self.bottom_up { range.max.y - 1 - row } else { range.min.y + row };
                for column in 0..size.x {
                    visit(IVec2::new(
                        if self.right_to_left { range.max.x - 1 - column } else { range.min.x + column },
                        y,
                    ));
                }
            }
        }
    }

    /// Visits at least those cells of `within` that show in a screen area.
    pub fn visit_area(&self, area: Rect, within: IRect, visit: impl FnMut(IVec2)) {
        let cell = Rect::around(self.outline(IVec2::ZERO)).moved(-self.foot(IVec2::ZERO));
        self.visit(Rect { min: area.min - cell.max, max: area.max - cell.min }, within, visit);
    }
}

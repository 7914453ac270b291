use glam::{DAffine2, DVec2, IVec2};

/// A box of whole cells or pixels; `max` lies outside it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct IRect {
    pub min: IVec2,
    pub max: IVec2,
}

impl IRect {
    pub fn at(min: IVec2, size: IVec2) -> Self {
        Self { min, max: min.saturating_add(size) }
    }

    pub fn size(self) -> IVec2 {
        self.max.saturating_sub(self.min).max(IVec2::ZERO)
    }

    pub fn area(self) -> u64 {
        self.size().as_u64vec2().element_product()
    }

    pub fn is_empty(self) -> bool {
        self.max.cmple(self.min).any()
    }

    #[inline]
    pub fn contains(self, point: IVec2) -> bool {
        point.x >= self.min.x && point.y >= self.min.y && point.x < self.max.x && point.y < self.max.y
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// Row by row, from the top left.
    pub fn points(self) -> impl Iterator<Item = IVec2> {
        (self.min.y..self.max.y).flat_map(move |y| (self.min.x..self.max.x).map(move |x| IVec2::new(x, y)))
    }

    pub fn as_rect(self) -> Rect {
        Rect { min: self.min.as_dvec2(), max: self.max.as_dvec2() }
    }

    pub fn xywh(self) -> [i32; 4] {
        [self.min.x, self.min.y, self.size().x, self.size().y]
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Rect {
    pub min: DVec2,
    pub max: DVec2,
}

impl Rect {
    pub fn at(min: DVec2, size: DVec2) -> Self {
        Self { min, max: min + size }
    }

    pub fn around(points: impl IntoIterator<Item = DVec2>) -> Self {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union).unwrap_or_default()
    }

    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    pub fn centre(self) -> DVec2 {
        (self.min + self.max) / 2.0
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [DVec2; 4] {
        [self.min, DVec2::new(self.max.x, self.min.y), self.max, DVec2::new(self.min.x, self.max.y)]
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Inside out if they do not meet.
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    pub fn moved(self, by: DVec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub fn grown(self, by: f64) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub fn contains(self, point: DVec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    /// Touching edges count.
    pub fn meets(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// The box round this one after a transform.
    pub fn through(self, transform: &DAffine2) -> Self {
        Self::around(self.corners().map(|corner| transform.transform_point2(corner)))
    }

    pub fn rounded_out(self) -> IRect {
        IRect { min: self.min.floor().as_ivec2(), max: self.max.ceil().as_ivec2() }
    }
}

//! The two sides of a comparison.

use std::ops::{Index, IndexMut};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    Old,
    New,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Old, Self::New];

    pub fn other(self) -> Self {
        match self {
            Self::Old => Self::New,
            Self::New => Self::Old,
        }
    }
}

/// A value for each side.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize)]
pub struct Both<T> {
    pub old: T,
    pub new: T,
}

impl<T> Both<T> {
    pub fn from_fn(mut make: impl FnMut(Side) -> T) -> Self {
        Self { old: make(Side::Old), new: make(Side::New) }
    }

    /// Makes the two at the same time.
    pub fn in_parallel(make: impl Fn(Side) -> T + Sync) -> Self
    where
        T: Send,
    {
        let (old, new) = rayon::join(|| make(Side::Old), || make(Side::New));
        Self { old, new }
    }

    pub fn map<U>(self, mut convert: impl FnMut(T) -> U) -> Both<U> {
        Both { old: convert(self.old), new: convert(self.new) }
    }

    pub fn as_ref(&self) -> Both<&T> {
        Both { old: &self.old, new: &self.new }
    }
}

impl<T> Both<Option<T>> {
    /// A value on one side alone.
    pub fn only(side: Side, value: T) -> Self {
        let mut both = Self { old: None, new: None };
        both[side] = Some(value);
        both
    }

    /// None unless both sides have a value.
    pub fn transpose(self) -> Option<Both<T>> {
        Some(Both { old: self.old?, new: self.new? })
    }
}

impl<T> Index<Side> for Both<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::Old => &self.old,
            Side::New => &self.new,
        }
    }
}

impl<T> IndexMut<Side> for Both<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Old => &mut self.old,
            Side::New => &mut self.new,
        }
    }
}

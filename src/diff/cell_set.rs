//! A set of cells, at a bit a cell.

use glam::IVec2;

use super::cluster::cluster;
use crate::map::{Cells, Gid, IRect};

/// Cells this near to one another make one patch.
const PATCH_GAP: f64 = 2.0;
/// With more strips than this, the gaps within a strip are not looked at.
const MOST_STRIPS_SPLIT: usize = 4096;

/// Some of the 64 cells that go rightwards from one.
#[derive(Debug, Clone, Copy)]
pub(super) struct Strip {
    pub start: IVec2,
    pub bits: u64,
}

#[derive(Debug, Default)]
pub struct CellSet {
    /// By row, then by first cell. The first bit of each is set, and no two share a cell.
    strips: Vec<Strip>,
    patches: Vec<Patch>,
}

/// Neighbouring cells of a set.
#[derive(Debug, Clone, Copy)]
pub struct Patch {
    pub area: IRect,
    pub count: u64,
}

impl Strip {
    pub const LENGTH: usize = 64;

    /// None if it would be empty.
    #[inline]
    pub fn of(start: IVec2, members: impl Iterator<Item = bool>) -> Option<Self> {
        let bits = members.enumerate().fold(0, |bits, (x, member)| bits | u64::from(member) << x);
        (bits != 0).then(|| Self { start, bits }.trimmed())
    }

    fn trimmed(self) -> Self {
        let skipped = self.bits.trailing_zeros();
        Self { start: self.start + IVec2::X * skipped as i32, bits: self.bits >> skipped }
    }

    pub fn count(self) -> u64 {
        self.bits.count_ones().into()
    }

    fn area(self) -> IRect {
        IRect::at(self.start, IVec2::new(self.bits.ilog2() as i32 + 1, 1))
    }

    fn contains(self, cell: IVec2) -> bool {
        self.area().contains(cell) && self.bits >> (cell.x - self.start.x) & 1 == 1
    }

    /// Its unbroken runs.
    fn runs(self) -> impl Iterator<Item = Self> {
        let mut left = self.bits;
        std::iter::from_fn(move || {
            // Adding the lowest bit carries through its run, and so clears it.
            let later = left & left.wrapping_add(left.isolate_lowest_one());
            let bits = std::mem::replace(&mut left, later) ^ later;
            (bits != 0).then(|| Self { start: self.start, bits }.trimmed())
        })
    }
}

/// A layer's stored cells in pieces that each fit a strip.
pub(super) fn pieces(start: IVec2, run: &[u32]) -> impl Iterator<Item = (IVec2, &[u32])> {
    let starts = (0..).step_by(Strip::LENGTH).map(move |x| start + IVec2::X * x);
    starts.zip(run.chunks(Strip::LENGTH))
}

impl CellSet {
    pub(super) fn new(mut strips: Vec<Strip>) -> Self {
        if strips.len() <= MOST_STRIPS_SPLIT {
            strips = strips.into_iter().flat_map(Strip::runs).collect();
        }
        strips.sort_unstable_by_key(|strip| (strip.start.y, strip.start.x));
        let clusters = cluster(strips.iter().map(|strip| strip.area().as_rect()), PATCH_GAP);
        let patches = clusters.into_iter().map(|cluster| Patch {
            area: cluster.area.rounded_out(),
            count: cluster.members.iter().map(|&index| strips[index].count()).sum(),
        });
        Self { patches: patches.collect(), strips }
    }

    /// The cells of a layer whose tile is wanted, moved by `shift`.
    pub(super) fn select(cells: &Cells, shift: IVec2, wanted: impl Fn(Gid) -> bool) -> Self {
        let pieces = cells.runs().flat_map(|(start, run)| pieces(start + shift, run));
        let strips = pieces.filter_map(|(start, gids)| Strip::of(start, gids.iter().map(|&gid| wanted(Gid(gid)))));
        Self::new(strips.collect())
    }

    pub fn count(&self) -> u64 {
        self.patches.iter().map(|patch| patch.count).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.strips.is_empty()
    }

    /// No two overlap.
    pub fn patches(&self) -> &[Patch] {
        &self.patches
    }

    /// Parts of rows that between them hold every cell.
    pub(super) fn rows(&self) -> impl Iterator<Item = IRect> {
        self.strips.iter().map(|strip| strip.area())
    }

    pub fn contains(&self, cell: IVec2) -> bool {
        let after = self.strips.partition_point(|strip| (strip.start.y, strip.start.x) <= (cell.y, cell.x));
        // Strips from two sources may interleave, so the nearest is not always the one.
        let near = |strip: &&Strip| strip.start.y == cell.y && cell.x - strip.start.x < Strip::LENGTH as i32;
        self.strips[..after].iter().rev().take_while(near).any(|strip| strip.contains(cell))
    }

    /// The cells that lie in an area.
    pub fn within(&self, area: IRect) -> impl Iterator<Item = IVec2> {
        let first = self.strips.partition_point(|strip| strip.start.y < area.min.y);
        let rows = self.strips[first..].iter().take_while(move |strip| strip.start.y < area.max.y);
        rows.flat_map(move |strip| strip.area().intersection(area).points().filter(|&cell| strip.contains(cell)))
    }
}

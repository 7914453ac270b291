use std::ops::RangeInclusive;
use std::sync::OnceLock;

use glam::IVec2;
use rustc_hash::FxHashMap;

use super::{Gid, GidTable, IRect};

/// The side of the blocks in which an infinite layer is kept.
pub const BLOCK: i32 = 16;
const BLOCK_CELLS: usize = (BLOCK * BLOCK) as usize;

/// The gids of one tile layer.
#[derive(Debug)]
pub struct Cells {
    bounds: IRect,
    store: Store,
    summary: Summary,
    usage: OnceLock<Vec<Usage>>,
}

#[derive(Debug, PartialEq)]
enum Store {
    Dense(Vec<u32>),
    Sparse(Blocks),
}

/// The cells of an infinite layer while it is being read. Only blocks that hold a tile exist.
#[derive(Debug, Default, PartialEq)]
pub struct Blocks(FxHashMap<IVec2, Box<[u32; BLOCK_CELLS]>>);

/// How often a layer uses a gid, flips included.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Usage {
    pub gid: Gid,
    pub count: usize,
    pub first: IVec2,
}

#[inline]
fn block_and_index(cell: IVec2) -> (IVec2, usize) {
    let within = cell & (BLOCK - 1);
    (cell - within, (within.y * BLOCK + within.x) as usize)
}

impl Blocks {
    /// Sets a run of cells rightwards from `start`.
    pub fn set_row(&mut self, mut start: IVec2, mut gids: &[u32]) {
        while !gids.is_empty() {
            let (block, index) = block_and_index(start);
            let (run, rest) = gids.split_at(gids.len().min((block.x + BLOCK - start.x) as usize));
            if run.iter().any(|&gid| !Gid(gid).is_empty()) {
                let block = self.0.entry(block).or_insert_with(|| Box::new([0; BLOCK_CELLS]));
                block[index..][..run.len()].copy_from_slice(run);
            }
            start.x += run.len() as i32;
            gids = rest;
        }
    }

    pub fn cell_count(&self) -> usize {
        self.0.len() * BLOCK_CELLS
    }
}

impl Cells {
    /// `gids` holds `bounds` row by row.
    pub fn dense(bounds: IRect, gids: Vec<u32>) -> Self {
        assert_eq!(bounds.area(), gids.len() as u64);
        Self { bounds, summary: Summary::of([&gids[..]]), store: Store::Dense(gids), usage: OnceLock::new() }
    }

    pub fn sparse(blocks: Blocks) -> Self {
        let boxes = blocks.0.keys().map(|&corner| IRect::at(corner, IVec2::splat(BLOCK)));
        let bounds = boxes.reduce(IRect::union).unwrap_or_default();
        let summary = Summary::of(blocks.0.values().map(|block| &block[..]));
        Self { bounds, summary, store: Store::Sparse(blocks), usage: OnceLock::new() }
    }

    /// A copy in which some cells have other gids. It grows to hold them.
    pub fn with(&self, edits: &[(IVec2, Gid)]) -> Self {
        if let Store::Dense(gids) = &self.store
            && edits.iter().all(|(cell, _)| self.bounds.contains(*cell))
        {
            let mut gids = gids.clone();
            for (cell, gid) in edits {
                let within = *cell - self.bounds.min;
                gids[within.y as usize * self.bounds.size().x as usize + within.x as usize] = gid.0;
            }
            return Self::dense(self.bounds, gids);
        }
        let mut blocks = Blocks::default();
        for (start, run) in self.runs() {
            blocks.set_row(start, run);
        }
        for (cell, gid) in edits {
            let (block, index) = block_and_index(*cell);
            blocks.0.entry(block).or_insert_with(|| Box::new([0; BLOCK_CELLS]))[index] = gid.0;
        }
        blocks.0.retain(|_, block| block.iter().any(|&gid| !Gid(gid).is_empty()));
        Self::sparse(blocks)
    }

    pub fn bounds(&self) -> IRect {
        self.bounds
    }

    /// From the lowest tile id in use to the highest; empty for an empty layer.
    pub fn id_range(&self) -> RangeInclusive<u32> {
        self.summary.ids.clone()
    }

    /// Whether any cell has one of some flip bits.
    pub fn has_flip(&self, flips: u32) -> bool {
        self.summary.flips & flips != 0
    }

    #[inline]
    pub fn get(&self, cell: IVec2) -> Gid {
        Gid(self.run_at(cell, 1).map_or(0, |run| run[0]))
    }

    /// The stored gids from a cell on; None where nothing is stored. They match [`Self::runs`].
    #[inline]
    pub fn run_at(&self, cell: IVec2, length: usize) -> Option<&[u32]> {
        if !self.bounds.contains(cell) {
            return None;
        }
        let (gids, index) = match &self.store {
            Store::Dense(gids) => {
                let (within, width) = (cell - self.bounds.min, self.bounds.max.x - self.bounds.min.x);
                (&gids[..], within.y as usize * width as usize + within.x as usize)
            }
            Store::Sparse(blocks) => {
                let (block, index) = block_and_index(cell);
                (&blocks.0.get(&block)?[..], index)
            }
        };
        gids.get(index..index + length)
    }

    /// Of a finite layer only.
    pub fn whole_row(&self, y: i32) -> Option<&[u32]> {
        match self.store {
            Store::Dense(_) => self.run_at(self.bounds.min.with_y(y), self.bounds.size().x as usize),
            Store::Sparse(_) => None,
        }
    }

    /// The top-left cells of an infinite layer's blocks; nothing for a finite layer.
    pub fn blocks(&self) -> Option<impl ExactSizeIterator<Item = IVec2>> {
        match &self.store {
            Store::Dense(_) => None,
            Store::Sparse(blocks) => Some(blocks.0.keys().copied()),
        }
    }

    /// All stored cells, as runs that go rightwards from a cell.
    pub fn runs(&self) -> Box<dyn Iterator<Item = (IVec2, &[u32])> + '_> {
        fn rows(corner: IVec2, gids: &[u32], width: i32) -> impl Iterator<Item = (IVec2, &[u32])> {
            gids.chunks(width.max(1) as usize).zip(0..).map(move |(row, y)| (corner + IVec2::new(0, y), row))
        }
        match &self.store {
            Store::Dense(gids) => Box::new(rows(self.bounds.min, gids, self.bounds.size().x)),
            Store::Sparse(blocks) => {
                let mut sorted: Vec<_> = blocks.0.iter().collect();
                sorted.sort_unstable_by_key(|(corner, _)| (corner.y, corner.x));
                Box::new(sorted.into_iter().flat_map(|(&corner, block)| rows(corner, &block[..], BLOCK)))
            }
        }
    }

    /// Every cell that holds a tile.
    pub fn filled(&self) -> impl Iterator<Item = (IVec2, Gid)> {
        let cells = self
            .runs()
            .flat_map(|(start, run)| run.iter().zip(0..).map(move |(&gid, x)| (start + IVec2::X * x, Gid(gid))));
        cells.filter(|(_, gid)| !gid.is_empty())
    }

    /// The gids in use, in order of first appearance. Counted once, on first call.
    pub fn usage(&self) -> &[Usage] {
        self.usage.get_or_init(|| {
            let mut usage: Vec<Usage> = Vec::new();
            let mut slots: [GidTable<u32>; 16] = Default::default();
            for (start, run) in self.runs() {
                for (&gid, x) in run.iter().zip(0..) {
                    let (gid, slots) = (Gid(gid), &mut slots[(gid >> 28) as usize]);
                    match slots.get(gid) {
                        0 => {
                            usage.push(Usage { gid, count: 1, first: start + IVec2::X * x });
                            slots.set(gid, usage.len() as u32);
                        }
                        slot => usage[slot as usize - 1].count += 1,
                    }
                }
            }
            usage.retain(|used| !used.gid.is_empty());
            usage
        })
    }
}

impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        self.bounds == other.bounds && self.store == other.store
    }
}

/// What one quick pass over the gids can tell.
#[derive(Debug)]
struct Summary {
    ids: RangeInclusive<u32>,
    flips: u32,
}

impl Summary {
    fn of<'a>(runs: impl IntoIterator<Item = &'a [u32]>) -> Self {
        // Subtracting one wraps the empty cell to the top, so that the loop needs no branch.
        let (mut below_lowest, mut highest, mut bits) = (Gid::MAX_ID as i32, 0, 0);
        for run in runs {
            for &gid in run {
                below_lowest = below_lowest.min(Gid(gid.wrapping_sub(1)).id() as i32);
                highest = highest.max(Gid(gid).id() as i32);
                bits |= gid;
            }
        }
        Self { ids: below_lowest as u32 + 1..=highest as u32, flips: Gid(bits).flips() }
    }
}

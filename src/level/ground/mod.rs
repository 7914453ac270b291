//! The terrain as obstacles, sorted into bins as play first comes near them.

mod merge;
mod obstacle;

use std::sync::OnceLock;

use glam::{IVec2, Vec2};
pub use obstacle::{Contact, Leeway, Nature, Normal, Obstacle};

use super::{Aabb, Level, Sides, Terrain, floor};
use crate::map::IRect;

/// In cells.
const BIN_SIDE: f32 = 2.0;
/// A page is 2⁴ bins a side.
const PAGE_BITS: i32 = 4;
/// Pages are hashed into 2⁴ chains a side.
const CHAIN_BITS: i32 = 4;

#[derive(Debug)]
pub struct Ground {
    bins_per_pixel: Vec2,
    /// A bin also holds what lies this far to its right and below, so that one serves the player's whole move.
    reach: Vec2,
    has_bottom: bool,
    chains: OnceLock<Vec<OnceLock<Box<Page>>>>,
}

#[derive(Debug)]
struct Page {
    place: IVec2,
    bins: Vec<OnceLock<Box<[Obstacle]>>>,
    next: OnceLock<Box<Page>>,
}

/// The index of a place in a square table that wraps round.
#[inline]
fn slot(place: IVec2, bits: i32) -> usize {
    let mask = (1 << bits) - 1;
    ((place.y & mask) << bits | place.x & mask) as usize
}

fn empty_table<T>(bits: i32) -> Vec<OnceLock<T>> {
    (0..1 << (2 * bits)).map(|_| OnceLock::new()).collect()
}

impl Level {
    /// Calls `visit` with each obstacle near an area, the world's walls included. Some may come twice.
    #[inline]
    pub fn visit_ground<'a>(&'a self, area: Aabb, visit: impl FnMut(&'a Obstacle)) {
        self.ground.visit(&self.terrain, area, visit);
    }

    /// The obstacles of an area, each once. They are worked out afresh.
    pub fn obstacles_in(&self, area: Aabb) -> Vec<Obstacle> {
        self.ground.obstacles_in(&self.terrain, area)
    }
}

impl Ground {
    pub(super) fn new(tile: Vec2, player: Vec2, has_bottom: bool) -> Self {
        let reach = player.min(8.0 * tile) + 1.5 * tile.max(player / 2.0).min(4.0 * tile);
        Self { bins_per_pixel: 1.0 / (BIN_SIDE * tile), reach, has_bottom, chains: OnceLock::new() }
    }

    #[inline]
    fn visit<'a>(&'a self, terrain: &Terrain, area: Aabb, mut visit: impl FnMut(&'a Obstacle)) {
        let bin_of = |point: Vec2| floor(point * self.bins_per_pixel);
        let first = bin_of(area.min);
        let mut visit_bin = |bin: IVec2| {
            self.bin(terrain, bin).iter().filter(|obstacle| obstacle.is_near(area)).for_each(&mut visit);
        };
        if area.size.cmple(self.reach).all() {
            return visit_bin(first);
        }
        let world = terrain.bounds;
        let last = bin_of((area.max() - self.reach).min(world.max()));
        let first = first.max(bin_of(world.min) - 1);
        IRect { min: first, max: last.max(first) + 1 }.points().for_each(visit_bin);
    }

    #[inline]
    fn bin(&self, terrain: &Terrain, bin: IVec2) -> &[Obstacle] {
        let place = bin >> PAGE_BITS;
        let mut link = &self.chains.get_or_init(|| empty_table(CHAIN_BITS))[slot(place, CHAIN_BITS)];
        loop {
            let page =
                link.get_or_init(|| Box::new(Page { place, bins: empty_table(PAGE_BITS), next: OnceLock::new() }));
            if page.place == place {
                return page.bins[slot(bin, PAGE_BITS)].get_or_init(|| self.fill(terrain, bin));
            }
            link = &page.next;
        }
    }

    #[cold]
    fn fill(&self, terrain: &Terrain, bin: IVec2) -> Box<[Obstacle]> {
        let side = 1.0 / self.bins_per_pixel;
        self.obstacles_in(terrain, Aabb { min: bin.as_vec2() * side, size: side + self.reach }.grown(0.5)).into()
    }

    fn obstacles_in(&self, terrain: &Terrain, area: Aabb) -> Vec<Obstacle> {
        let mut obstacles: Vec<_> = terrain.pieces_in(area).iter().map(Obstacle::of_piece).collect();
        let tops: Vec<_> = obstacles.iter().filter_map(|ladder| top_of(terrain, ladder)).collect();
        obstacles.extend(tops);
        let mut obstacles = merge::join_boxes(obstacles);
        obstacles.extend(self.walls(terrain.bounds, area));
        obstacles
    }

    /// The parts of an area that lie beyond the world's edges.
    fn walls(&self, world: Aabb, area: Aabb) -> impl Iterator<Item = Obstacle> {
        let area = area.grown(self.reach.max_element());
        let (min, max) = (area.min, area.max());
        let bottom = if self.has_bottom { world.max().y } else { max.y };
        let sides = [
            (min, max.with_x(world.min.x)),
            (min.with_x(world.max().x), max),
            (min, max.with_y(world.min.y)),
            (min.with_y(bottom), max),
        ];
        sides.into_iter().filter(|(min, max)| min.cmplt(*max).all()).map(|(min, max)| {
            let mut wall = Obstacle::of_box(Aabb::default(), Nature { blocks: Sides::all(), ..Nature::default() });
            wall.min = min;
            wall.max = max;
            wall
        })
    }
}

/// What can be stood on at the top of a ladder, unless the ladder goes on above.
fn top_of(terrain: &Terrain, ladder: &Obstacle) -> Option<Obstacle> {
    if !ladder.nature.ladder || !ladder.nature.blocks.is_empty() {
        return None;
    }
    let bounds = Aabb { min: ladder.min, size: ladder.max - ladder.min };
    let above = Aabb::standing_at(bounds.centre().with_y(bounds.min.y - 0.25), Vec2::splat(0.5));
    if terrain.pieces_in(above).iter().any(|piece| piece.ladder && piece.bounds.overlaps(above)) {
        return None;
    }
    Some(Obstacle::of_box(bounds, Nature { blocks: Sides::TOP, ladder_top: true, ..Nature::default() }))
}

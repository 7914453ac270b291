//! Places that the terrain offers the player's feet, whether or not there is a way to them.

use glam::Vec2;

use super::mover::{self, Gait};
use crate::level::{Aabb, Leeway, Level, Obstacle, Sides};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ledge {
    pub feet: Vec2,
    /// It is a floor or a ladder, rather than a narrow way to pass through.
    pub holds: bool,
}

/// The least of the player's box that must be over a floor to stand on it.
const TOEHOLD: f32 = 1.1;

/// Along each floor, at each end of each ladder, and in the mouth of each narrow way. None is in a hazard.
pub fn ledges_in(level: &Level, area: Aabb) -> Vec<Ledge> {
    let mut ledges = Vec::new();
    for obstacle in level.obstacles_in(area) {
        add_ledges(level, &obstacle, area, &mut ledges);
    }
    ledges
}

pub fn add_ledges(level: &Level, obstacle: &Obstacle, area: Aabb, ledges: &mut Vec<Ledge>) {
    let size = level.player.size;
    let world = level.terrain.bounds.grown(0.01);
    let mut add = |feet: Vec2, holds: bool| {
        let bounds = Aabb::standing_at(feet, size);
        let is_in = world.min.cmple(bounds.min).all() && bounds.max().cmple(world.max()).all();
        let is_wanted = area.grown(size.max_element()).overlaps(bounds) && is_in;
        if is_wanted && mover::is_free(level, bounds) && mover::surroundings(level, bounds, Gait::default()).damage == 0
        {
            ledges.push(Ledge { feet, holds });
        }
    };
    if obstacle.nature.ladder {
        let x = (obstacle.min.x + obstacle.max.x) / 2.0;
        add(Vec2::new(x, obstacle.min.y + TOEHOLD), true);
        add(Vec2::new(x, obstacle.max.y + size.y - 2.0 * TOEHOLD), true);
    }
    if obstacle.nature.blocks.contains(Sides::TOP) && !level.rules.top_down {
        floor_points(level, obstacle, area).for_each(|feet| add(feet, true));
    }
    if obstacle.is_solid() {
        corner_points(obstacle, size).filter(|feet| is_hemmed_in(level, *feet)).for_each(|feet| add(feet, false));
    }
}

fn floor_points(level: &Level, obstacle: &Obstacle, area: Aabb) -> impl Iterator<Item = Vec2> {
    let size = level.player.size;
    let overhang = size.x / 2.0 - TOEHOLD;
    let first = (obstacle.min.x - overhang).max(area.min.x - size.x);
    let last = (obstacle.max.x + overhang).min(area.max().x + size.x);
    let steps = ((last - first) / level.terrain.tile.x * 2.0).ceil().max(1.0);
    (0..=steps as u32).filter_map(move |step| {
        let above = Vec2::new(first + (last - first) * step as f32 / steps, obstacle.min.y);
        if obstacle.is_box() {
            return Some(above);
        }
        let drop = Vec2::Y * (obstacle.max.y - obstacle.min.y + 2.0);
        let bounds = Aabb::standing_at(above - Vec2::Y, size);
        let (share, normal) = obstacle.cast(bounds, drop, Leeway::at(above))?;
        normal.is_floor().then(|| bounds.feet() + drop * share)
    })
}

/// The player's feet when its box lies flush against each side, just past each corner.
fn corner_points(obstacle: &Obstacle, size: Vec2) -> impl Iterator<Item = Vec2> {
    let least = obstacle.min - size;
    let most = obstacle.max;
    let inset = size / 2.0;
    let beside = [least.x, most.x]
        .into_iter()
        .flat_map(move |x| [Vec2::new(x, least.y + inset.y), Vec2::new(x, most.y - inset.y)]);
    let over = [least.y, most.y]
        .into_iter()
        .flat_map(move |y| [Vec2::new(least.x + inset.x, y), Vec2::new(most.x - inset.x, y)]);
    beside.chain(over).map(move |min| Aabb { min, size }.feet())
}

/// Whether there is less than a cell to spare across some axis.
fn is_hemmed_in(level: &Level, feet: Vec2) -> bool {
    let bounds = Aabb::standing_at(feet, level.player.size);
    let is_stopped =
        |way: Vec2| mover::probe(level, bounds, way * level.terrain.tile, Gait::from_above(), &[]).is_some();
    Vec2::AXES.into_iter().any(|axis| is_stopped(axis) && is_stopped(-axis))
}

//! Moving a box against the grid's cells, as the SunnyLand engine does.

use glam::Vec2;

use super::Body;
use crate::level::{Aabb, Cell, Level, floor};

/// Returns the box's new corner, and sets the body's flags and velocity.
#[inline]
pub fn slide(level: &Level, body: &mut Body, mut bounds: Aabb, mut step: Vec2) -> Vec2 {
    // The game takes one step however long, and so can pass through a thin wall.
    let longest = (step.abs() / level.terrain.tile).max_element();
    let parts = if level.rules.engine.whole_edges { floor(longest * 1.25).min(1000) + 1 } else { 1 };
    step /= parts as f32;
    for _ in 0..parts {
        bounds.min = slide_once(level, body, bounds, step);
        step = Vec2::select(body.velocity.cmpeq(Vec2::ZERO), Vec2::ZERO, step);
    }
    bounds.min
}

#[inline]
fn slide_once(level: &Level, body: &mut Body, old: Aabb, step: Vec2) -> Vec2 {
    let (terrain, size, whole_edges) = (&level.terrain, old.size, level.rules.engine.whole_edges);
    let (tile, side_view) = (terrain.tile, !level.rules.top_down);
    // The game's far edge is a whole pixel inside, which lets a box sink that far into a wall.
    let inset = if side_view { 1.0 } else { 0.01 };
    let between = |first: i32, last: i32| if whole_edges { first + 1..last.min(first + 4096) } else { 0..0 };
    let standing_on = |row: i32, height: f32| (row + 1) as f32 * tile.y - size.y - height;
    let mut new = old.min + step;

    if step.x != 0.0 {
        let edge = if step.x > 0.0 { new.x + size.x } else { new.x };
        let column = floor(edge / tile.x);
        let (top, bottom) = (floor(old.min.y / tile.y), floor((old.min.y + size.y - inset) / tile.y));
        let lower = terrain.cell(column, bottom);
        let is_solid = |row: i32| terrain.cell(column, row).is(Cell::SOLID);
        if lower.is(Cell::SOLID) || is_solid(top) || between(top, bottom).any(is_solid) {
            body.velocity.x = 0.0;
            if step.x > 0.0 {
                (new.x, body.flags.right) = (column as f32 * tile.x - size.x, true);
            } else {
                (new.x, body.flags.left) = ((column + 1) as f32 * tile.x, true);
            }
        } else if let Some(slope) = lower.slope().filter(|_| side_view) {
            let height = slope.height_at(edge - column as f32 * tile.x, tile);
            if height > 0.0 && new.y > standing_on(bottom, height) {
                (new.y, body.flags.below) = (standing_on(bottom, height), true);
            }
        }
    }
    if step.y == 0.0 {
        return new;
    }

    // The game looks under where the box was, and so can cut into a corner.
    let x = if whole_edges { new.x } else { old.min.x };
    let (first, last) = (floor(x / tile.x), floor((x + size.x - inset) / tile.x));
    let row = floor(if step.y > 0.0 { new.y + size.y } else { new.y } / tile.y);
    let (left, right) = (terrain.cell(first, row), terrain.cell(last, row));
    let all = between(first, last).fold(left.with(right), |all, column| all.with(terrain.cell(column, row)));
    if step.y < 0.0 {
        if all.is(Cell::SOLID) {
            (new.y, body.velocity.y, body.flags.above) = ((row + 1) as f32 * tile.y, 0.0, true);
        }
        return new;
    }
    let row_top = row as f32 * tile.y - size.y;
    let landing = if all.is(Cell::SOLID) || side_view && all.is(Cell::ONE_WAY) {
        Some(row_top)
    } else if left.is(Cell::LADDER) && right.is(Cell::LADDER) {
        body.flags.ladder_top =
            body.falls && !terrain.cell(first, row - 1).with(terrain.cell(last, row - 1)).is(Cell::LADDER);
        body.flags.ladder_top.then_some(row_top)
    } else if side_view && all.is(Cell::SLOPE) {
        let height = |cell: Cell, x: f32, column: i32| {
            cell.slope().map_or(0.0, |slope| slope.height_at(x - column as f32 * tile.x, tile))
        };
        let height = height(left, x, first).max(height(right, x + size.x, last));
        Some(standing_on(row, height)).filter(|surface| height > 0.0 && new.y > *surface)
    } else {
        None
    };
    if let Some(y) = landing {
        (new.y, body.velocity.y, body.flags.below) = (y, 0.0, true);
    }
    new
}

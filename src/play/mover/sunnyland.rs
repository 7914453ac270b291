//! Moving a box against the grid's cells, exactly as the SunnyLand engine does.
//!
//! It looks only at the two ends of a leading edge, and takes one step however long.

use glam::{Vec2, Vec2Swizzles, Vec4};

use crate::level::{Aabb, Cell, Terrain, floors};
use crate::play::Body;

/// The game takes a box's far edges this much inside it.
pub const INSET: f32 = 1.0;

/// Returns the box's new corner, and sets the body's contacts and velocity.
#[inline]
pub fn slide(terrain: &Terrain, body: &mut Body, old: Aabb, step: Vec2) -> Vec2 {
    let mut new = old.min + step;
    if step.x != 0.0 {
        across(terrain, body, old, &mut new, step.x > 0.0);
    }
    if step.y != 0.0 {
        up_or_down(terrain, body, old, &mut new, step.y > 0.0);
    }
    new
}

/// The top of a box that stands so high above the bottom of a row.
#[inline]
fn standing_on(terrain: &Terrain, size: Vec2, row: i32, height: f32) -> f32 {
    (row + 1) as f32 * terrain.tile.y - size.y - height
}

#[inline]
fn across(terrain: &Terrain, body: &mut Body, old: Aabb, new: &mut Vec2, rightwards: bool) {
    let tile = terrain.tile;
    let edge = if rightwards { new.x + old.size.x } else { new.x };
    let [column, top, bottom, _] =
        floors(Vec4::new(edge, old.min.y, old.max().y - INSET, 0.0) / tile.xyyy()).to_array();
    let lower = terrain.cell(column, bottom);
    if lower.is(Cell::SOLID) || terrain.cell(column, top).is(Cell::SOLID) {
        body.velocity.x = 0.0;
        if rightwards {
            new.x = column as f32 * tile.x - old.size.x;
            body.contacts.right = true;
        } else {
            new.x = (column + 1) as f32 * tile.x;
            body.contacts.left = true;
        }
    } else if let Some(slope) = lower.slope() {
        let height = slope.height_at(edge - column as f32 * tile.x, tile);
        let surface = standing_on(terrain, old.size, bottom, height);
        if height > 0.0 && new.y > surface {
            new.y = surface;
            body.contacts.below = true;
        }
    }
}

/// The game looks under where the box was, and so can cut into a corner.
#[inline]
fn up_or_down(terrain: &Terrain, body: &mut Body, old: Aabb, new: &mut Vec2, downwards: bool) {
    let tile = terrain.tile;
    let edge = if downwards { new.y + old.size.y } else { new.y };
    let [row, first, last, _] = floors(Vec4::new(edge, old.min.x, old.max().x - INSET, 0.0) / tile.yxxx()).to_array();
    let left = terrain.cell(first, row);
    let right = terrain.cell(last, row);
    let either = |kind: Cell| left.is(kind) || right.is(kind);
    if !downwards {
        if either(Cell::SOLID) {
            new.y = (row + 1) as f32 * tile.y;
            body.velocity.y = 0.0;
            body.contacts.above = true;
        }
        return;
    }
    let row_top = row as f32 * tile.y - old.size.y;
    let landing = if either(Cell::SOLID) || either(Cell::ONE_WAY) {
        Some(row_top)
    } else if left.is(Cell::LADDER) && right.is(Cell::LADDER) {
        let goes_on = [first, last].into_iter().any(|column| terrain.cell(column, row - 1).is(Cell::LADDER));
        body.contacts.ladder_top = body.falls && !goes_on;
        body.contacts.ladder_top.then_some(row_top)
    } else {
        let height = |cell: Cell, x: f32, column: i32| {
            cell.slope().map_or(0.0, |slope| slope.height_at(x - column as f32 * tile.x, tile))
        };
        let height = height(left, old.min.x, first).max(height(right, old.min.x + old.size.x, last));
        Some(standing_on(terrain, old.size, row, height)).filter(|surface| height > 0.0 && new.y > *surface)
    };
    if let Some(y) = landing {
        new.y = y;
        body.velocity.y = 0.0;
        body.contacts.below = true;
    }
}

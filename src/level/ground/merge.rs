//! Joining boxes of one nature, so that a wall is the same as cells, as one rectangle and as many.

use super::Obstacle;
use crate::level::Sides;

pub fn join_boxes(obstacles: Vec<Obstacle>) -> Vec<Obstacle> {
    let (boxes, mut others): (Vec<_>, Vec<_>) = obstacles.into_iter().partition(Obstacle::is_box);
    let rows = join_along(boxes, 0, Sides::LEFT | Sides::RIGHT);
    others.extend(join_along(rows, 1, Sides::TOP | Sides::BOTTOM));
    others
}

/// `ends` are the faces that a join along the axis hides.
fn join_along(mut boxes: Vec<Obstacle>, axis: usize, ends: Sides) -> Vec<Obstacle> {
    let across = 1 - axis;
    let lane = |obstacle: &Obstacle| (obstacle.nature, obstacle.min[across].to_bits(), obstacle.max[across].to_bits());
    boxes.sort_by(|a, b| lane(a).cmp(&lane(b)).then(a.min[axis].total_cmp(&b.min[axis])));
    boxes.dedup_by(|next, last| {
        // Each of a stack of one-way platforms has a top of its own.
        let hides_a_face = next.nature.blocks.intersects(ends) && !next.is_solid();
        let joins = !hides_a_face && lane(next) == lane(last) && next.min[axis] <= last.max[axis];
        if joins {
            last.max[axis] = last.max[axis].max(next.max[axis]);
        }
        joins
    });
    boxes
}

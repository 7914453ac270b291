//! Cutting a polygon into upright trapezoids, in one sweep from left to right.

use glam::Vec2;
use rustc_hash::FxHashMap;

/// Two sides that swap places by less than this, in px, only touch.
const SLACK: f32 = 0.01;

/// From left to right; never upright.
#[derive(Clone, Copy)]
struct Side {
    from: Vec2,
    to: Vec2,
}

impl Side {
    fn at(self, x: f32) -> Vec2 {
        if x >= self.to.x {
            return self.to;
        }
        Vec2::new(x, self.from.y + (self.to.y - self.from.y) * (x - self.from.x) / (self.to.x - self.from.x))
    }
}

/// Each clockwise on screen, and some of them triangles. None if the outline crosses itself.
pub(super) fn trapezoids(outline: &[Vec2]) -> Option<Vec<Vec<Vec2>>> {
    let ends = crate::map::sides(outline, true).filter(|(a, b)| a.x != b.x);
    let mut sides: Vec<_> =
        ends.map(|(&a, &b)| if a.x < b.x { Side { from: a, to: b } } else { Side { from: b, to: a } }).collect();
    sides.sort_by(|a, b| a.from.x.total_cmp(&b.from.x));
    let mut stops: Vec<_> = outline.iter().map(|point| point.x).collect();
    stops.sort_by(f32::total_cmp);
    stops.dedup();

    let mut done = Vec::new();
    let mut waiting = (0..sides.len()).peekable();
    let mut crossing = Vec::new();
    // By its top and bottom side: where each trapezoid that is still growing began.
    let mut growing = FxHashMap::<[usize; 2], f32>::default();
    for (index, &left) in stops.iter().enumerate() {
        let right = stops.get(index + 1).copied().unwrap_or(left);
        crossing.retain(|side: &usize| sides[*side].to.x > left);
        while let Some(side) = waiting.next_if(|side| sides[*side].from.x <= left) {
            crossing.push(side);
        }
        let height = |side: usize| sides[side].at(left).y + sides[side].at(right).y;
        crossing.sort_by(|a, b| height(*a).total_cmp(&height(*b)));
        let swaps =
            |pair: &[usize]| [left, right].iter().any(|x| sides[pair[0]].at(*x).y > sides[pair[1]].at(*x).y + SLACK);
        if crossing.windows(2).any(swaps) {
            return None;
        }
        let mut ended = std::mem::take(&mut growing);
        for pair in crossing.as_chunks().0 {
            growing.insert(*pair, ended.remove(pair).unwrap_or(left));
        }
        done.extend(ended.into_iter().map(|([top, bottom], start)| between(sides[top], sides[bottom], start, left)));
    }
    Some(done)
}

fn between(top: Side, bottom: Side, left: f32, right: f32) -> Vec<Vec2> {
    let mut corners = vec![top.at(left), top.at(right)];
    corners.extend([right, left].into_iter().filter(|x| bottom.at(*x).y > top.at(*x).y).map(|x| bottom.at(x)));
    corners
}

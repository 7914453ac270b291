//! The grid of each orientation.

use glam::{DVec2, IVec2, ivec2};
use proptest::prelude::*;
use strum::VariantArray;
use tilescope::map::{Grid, IRect, Orientation, Rect, contains_point};

use crate::support::seeded;

fn grid() -> impl Strategy<Value = Grid> {
    (prop::sample::select(Orientation::VARIANTS), 4..20, 4..20, 0..6, any::<[bool; 4]>(), -3..4, -3..4).prop_map(
        |(orientation, width, height, side, flags, skew_x, skew_y)| Grid {
            orientation,
            tile: ivec2(width, height) * 2,
            rows: 7,
            hex_side: side,
            stagger_x: flags[0],
            stagger_even: flags[1],
            skew: ivec2(skew_x, skew_y).as_dvec2(),
            right_to_left: flags[2],
            bottom_up: flags[3],
        },
    )
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_cell_under_a_point_is_the_one_whose_outline_holds_it(grid in grid(), x in -300.0..300.0, y in -300.0..300.0) {
        let (point, cell) = (DVec2::new(x, y), grid.cell_at(DVec2::new(x, y)));
        prop_assert!(contains_point(&grid.outline(cell), point));
        prop_assert_eq!(grid.cell_at(grid.centre(cell)), cell);
    }

    #[test]
    fn play_rounds_down_exactly(whole in -70_000..70_000, any in -1e9..1e9f32) {
        let whole = whole as f32;
        let values = [whole.next_down(), whole, whole.next_up(), any];
        prop_assert_eq!(tilescope::level::floors(values.into()).to_array(), values.map(|value| value.floor() as i32));
    }

    #[test]
    fn every_cell_whose_foot_is_in_an_area_is_visited_once(grid in grid(), x in -150..150, y in -150..150, side in 0..90i32) {
        let (area, within) = (Rect::at(ivec2(x, y).as_dvec2(), DVec2::splat(side.into())), IRect::at(IVec2::splat(-9), ivec2(20, 17)));
        let mut visited = Vec::new();
        grid.visit(area, within, |cell| visited.push(cell));
        for cell in within.points() {
            let times = visited.iter().filter(|other| **other == cell).count();
            prop_assert!(times == 1 || times == 0 && !area.contains(grid.foot(cell)), "{} was visited {} times", cell, times);
        }
        prop_assert!(visited.iter().all(|cell| within.contains(*cell)));
    }
}

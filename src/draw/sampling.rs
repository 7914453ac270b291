//! Cells that are too small to show more than a colour.

use glam::{DVec2, IVec2};

use super::View;
use super::band::{Band, SAMPLE, floor, sampled};
use super::paint::Paint;
use crate::map::{BLOCK, Cells, Gid, Grid, IRect, Orientation};

/// Gives each pixel the colour of the gid under it. `cells` bounds the work.
pub fn sample_cells(
    band: &mut Band,
    view: &View,
    grid: &Grid,
    offset: DVec2,
    cells: &Cells,
    paint: &Paint,
    mut color: impl FnMut(Gid) -> u32,
) {
    let view_from_layer = view.view_from(offset);
    let block_px = f64::from(BLOCK * grid.tile.min_element()) * view.zoom;
    if let Some(blocks) = cells.blocks().filter(|blocks| block_px < 2.0 && blocks.len() < 100_000) {
        // Sampling would miss an island smaller than a pixel.
        for block in blocks {
            let at = view_from_layer.transform_point2(grid.centre(block));
            let dot = IRect::at(IVec2::new(floor(at.x), floor(at.y)), IVec2::splat(2)).intersection(band.area);
            if dot.is_empty() {
                continue;
            }
            let mut colors = IRect::at(block, IVec2::splat(BLOCK)).points().map(|cell| color(cells.get(cell)));
            let shown = colors.find(|color| *color != 0).unwrap_or(0);
            for point in dot.points() {
                paint.row(band.row(point.y, point.x..point.x + 1), &[shown], false);
            }
        }
        return;
    }
    let area = sampled(grid.screen_bounds(cells.bounds()).through(&view_from_layer)).intersection(band.area);
    if area.is_empty() {
        return;
    }
    let cell_at = grid.cell_finder();
    let under = |x: i32, y: i32| cell_at(view.to_screen(IVec2::new(x, y).as_dvec2() + SAMPLE) - offset);
    if grid.orientation == Orientation::Orthogonal {
        return sample_upright(band, area, under, cells, paint, color);
    }
    let mut colors = Vec::new();
    for y in area.min.y..area.max.y {
        colors.clear();
        colors.extend((area.min.x..area.max.x).map(|x| color(cells.get(under(x, y)))));
        paint.row(band.row(y, area.min.x..area.max.x), &colors, false);
    }
}

/// Here every row of pixels crosses the same columns, and some rows are alike.
fn sample_upright(
    band: &mut Band,
    area: IRect,
    under: impl Fn(i32, i32) -> IVec2,
    cells: &Cells,
    paint: &Paint,
    mut color: impl FnMut(Gid) -> u32,
) {
    let bounds = cells.bounds();
    let columns: Vec<_> = (area.min.x..area.max.x).map(|x| under(x, 0).x).collect();
    let rows: Vec<_> = (area.min.y..area.max.y).map(|y| (y, under(area.min.x, y).y)).collect();
    let mut colors = vec![0; columns.len()];
    for alike in rows.chunk_by(|a, b| a.1 == b.1) {
        let row = alike[0].1;
        let pixels = colors.iter_mut().zip(&columns);
        match cells.whole_row(row) {
            Some(gids) => {
                let gid_in = |column: i32| gids.get((column - bounds.min.x) as usize).copied().unwrap_or(0);
                pixels.for_each(|(pixel, &column)| *pixel = color(Gid(gid_in(column))));
            }
            None => pixels.for_each(|(pixel, &column)| *pixel = color(cells.get(IVec2::new(column, row)))),
        }
        if colors.iter().fold(0, |any, color| any | color) == 0 {
            continue;
        }
        let is_opaque = colors.iter().fold(u32::MAX, |all, color| all & color) >> 24 == 255;
        for &(y, _) in alike {
            paint.row(band.row(y, area.min.x..area.max.x), &colors, is_opaque);
        }
    }
}

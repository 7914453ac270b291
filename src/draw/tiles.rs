//! Tile layers.

use std::sync::{Arc, LazyLock};

use glam::{DAffine2, DVec2, IVec2};

use super::band::Band;
use super::lattice::Lattice;
use super::paint::Paint;
use super::sampling::sample_cells;
use super::{Stage, View};
use crate::level::{Cell, Level, Sheet};
use crate::map::{Bitmap, Cells, Color, Gid, GidTable, Grid, IRect, Map, Orientation, Rect, Sprite};

/// Cells smaller than this many view pixels are sampled rather than drawn.
const SMALLEST_DRAWN: f64 = 3.0;
/// So many cells are tested for being empty in one go.
const SKIPPED_AT_ONCE: usize = 32;

/// A bitmap ready to draw.
pub struct Stamp {
    pub bitmap: Arc<Bitmap>,
    pub view_from_bitmap: DAffine2,
}

impl Stamp {
    /// `view_from_tile` places a tile of `size`; the sprite is stretched to fill it.
    pub fn new(sprite: Option<Sprite>, size: IVec2, view_from_tile: DAffine2, zoom: f64) -> Self {
        let bitmap = sprite.map_or_else(placeholder, |sprite| {
            let stretch = view_from_tile.matrix2.determinant().abs().sqrt();
            // At full size and above, Tiled's own nearest-pixel look is kept even for shrunken objects.
            let level = if zoom < 1.0 { (1.0 / stretch + 1e-9).log2().clamp(0.0, 30.0) as u32 } else { 0 };
            sprite.image.piece(sprite.rect, level)
        });
        Self {
            view_from_bitmap: view_from_tile * DAffine2::from_scale(size.as_dvec2() / bitmap.size.as_dvec2()),
            bitmap,
        }
    }
}

/// What stands in for a tile that cannot be drawn: a dark box with a red cross.
fn placeholder() -> Arc<Bitmap> {
    static BITMAP: LazyLock<Arc<Bitmap>> = LazyLock::new(|| {
        let size = IVec2::splat(16);
        let on_line = |at: IVec2| at.x == at.y || at.x + at.y == 15 || at.min_element() == 0 || at.max_element() == 15;
        let color = |at: IVec2| if on_line(at) { Color::rgb(0xe5484d) } else { Color::rgb(0x1a1113).with_alpha(170) };
        Arc::new(Bitmap::new(size, IRect::at(IVec2::ZERO, size).points().map(|at| color(at).premultiplied()).collect()))
    });
    BITMAP.clone()
}

struct CellStamp {
    /// From the cell's foot.
    stamp: Stamp,
    /// It covers its cell exactly, unflipped.
    fills_cell: bool,
}

/// The one colour that a tile shows from afar.
pub fn average_color(map: &Map, gid: Gid) -> u32 {
    const PLACEHOLDER: u32 = 0xff20_2060;
    match map.tile(gid).and_then(|tile| tile.shown_at(0).0.sprite()) {
        Some(sprite) => sprite.image.piece(sprite.rect, 30).pixels[0],
        None if gid.is_empty() => 0,
        None => PLACEHOLDER,
    }
}

/// What a band has worked out about one map's tiles.
#[derive(Default)]
pub struct TileCache {
    /// By flips: one more than an index into `stamps`.
    slots: [GidTable<u32>; 16],
    stamps: Vec<CellStamp>,
    averages: GidTable<Option<u32>>,
    /// Until the first of the tiles drawn shows another frame.
    pub changes_in_ms: Option<u64>,
}

impl TileCache {
    #[inline]
    fn bitmap(&self, number: usize) -> &Bitmap {
        &self.stamps[number].stamp.bitmap
    }

    #[cold]
    fn add_average(&mut self, map: &Map, gid: Gid) -> u32 {
        let color = average_color(map, gid);
        self.averages.set(gid, Some(color));
        color
    }
}

pub fn sooner(a: Option<u64>, b: Option<u64>) -> Option<u64> {
    a.into_iter().chain(b).min()
}

pub struct TileLayer<'a> {
    stage: &'a Stage<'a>,
    /// While it is played, some of its cells may be actors.
    played: Option<(&'a Level, &'a Sheet)>,
    cells: &'a Cells,
    offset: DVec2,
    paint: Paint,
    /// The box, from a cell's foot, that any of the layer's tiles stays within.
    extent: Rect,
}

impl<'a> TileLayer<'a> {
    /// None if nothing of it shows in a screen area.
    pub fn new(
        stage: &'a Stage<'a>,
        layer: usize,
        cells: &'a Cells,
        offset: DVec2,
        paint: Paint,
        area: Rect,
    ) -> Option<Self> {
        let extent = tile_extent(stage.map, cells)?;
        let slack = extent.min.abs().max(extent.max.abs()).max_element() + f64::from(stage.map.grid.tile.max_element());
        let covered = stage.map.grid.screen_bounds(cells.bounds()).moved(offset).grown(slack);
        let level = if stage.playing.is_some() { stage.level } else { None };
        let played =
            level.and_then(|level| Some((level, level.terrain.sheets.iter().find(|sheet| sheet.layer == layer)?)));
        covered.meets(area).then_some(Self { stage, played, cells, offset, paint, extent })
    }

    /// How far play has moved a cell's tile; None if it is gone.
    #[inline]
    fn shift_of(&self, cell: IVec2, gid: Gid) -> Option<DVec2> {
        let played = self.played.filter(|(_, sheet)| sheet.meaning(gid).is(Cell::ACTOR));
        match played.and_then(|(level, sheet)| level.actor_at(sheet.layer, cell)) {
            Some(actor) => self.stage.shift_of(actor),
            None => Some(DVec2::ZERO),
        }
    }

    pub fn draw(&self, band: &mut Band, view: &View, time_ms: u64, cache: &mut TileCache) {
        let map = self.stage.map;
        if is_tiny(&map.grid, view) {
            let average = |gid: Gid| cache.averages.get(gid).unwrap_or_else(|| cache.add_average(map, gid));
            return sample_cells(band, view, &map.grid, self.offset, self.cells, &self.paint, average);
        }
        let area = view.screen_of(band.area).moved(-self.offset);
        let origin = view.to_view(self.offset);
        let feet = Rect { min: area.min - self.extent.max, max: area.max - self.extent.min };
        let may_use_lattice = map.grid.orientation == Orientation::Orthogonal && view.zoom != 1.0;
        let cell_size = map.grid.tile.as_dvec2() * view.zoom;
        let mut lattice: Option<Lattice> = None;
        self.visit_filled(feet, |cell, gid| {
            let Some(shift) = self.shift_of(cell, gid) else { return };
            let number = match cache.slots[(gid.0 >> 28) as usize].get(gid) {
                0 => self.prepare(gid, view.zoom, time_ms, cache),
                slot => slot as usize - 1,
            };
            let CellStamp { stamp, fills_cell } = &cache.stamps[number];
            let lies_on_lattice = may_use_lattice && *fills_cell && shift == DVec2::ZERO;
            if lies_on_lattice && lattice.is_none() {
                lattice = Some(Lattice::new(band.area, origin, cell_size, stamp.bitmap.size));
            }
            if let Some(lattice) = &mut lattice {
                let joins = lies_on_lattice && lattice.bitmap_size == stamp.bitmap.size;
                if !joins || !lattice.runs_on_to(cell) {
                    lattice.draw_run(band, &self.paint, |number| cache.bitmap(number));
                }
                if joins {
                    return lattice.add(cell, number);
                }
            }
            let mut place = stamp.view_from_bitmap;
            place.translation += origin + (map.grid.foot(cell) + shift) * view.zoom;
            band.draw(&stamp.bitmap, &place, &self.paint);
        });
        if let Some(lattice) = &mut lattice {
            lattice.draw_run(band, &self.paint, |number| cache.bitmap(number));
        }
    }

    /// In drawing order, at least the cells with a tile whose foot lies in `feet`.
    #[inline]
    fn visit_filled(&self, feet: Rect, mut visit: impl FnMut(IVec2, Gid)) {
        let grid = &self.stage.map.grid;
        let goes_by_stored_rows = grid.orientation == Orientation::Orthogonal
            && !grid.right_to_left
            && !grid.bottom_up
            && self.cells.blocks().is_none();
        if !goes_by_stored_rows {
            return grid.visit(feet, self.cells.bounds(), |cell| {
                let gid = self.cells.get(cell);
                if !gid.is_empty() {
                    visit(cell, gid);
                }
            });
        }
        let tile = grid.tile.as_dvec2();
        let range = Rect { min: feet.min / tile - DVec2::Y, max: feet.max / tile + DVec2::X };
        let range = range.rounded_out().intersection(self.cells.bounds());
        for y in range.min.y..range.max.y {
            let row = self.cells.run_at(IVec2::new(range.min.x, y), range.size().x as usize).unwrap_or_default();
            for (gids, left) in row.chunks(SKIPPED_AT_ONCE).zip((range.min.x..).step_by(SKIPPED_AT_ONCE)) {
                if gids.iter().fold(0, |any, gid| any | gid) == 0 {
                    continue;
                }
                for (&gid, x) in gids.iter().zip(left..) {
                    if !Gid(gid).is_empty() {
                        visit(IVec2::new(x, y), Gid(gid));
                    }
                }
            }
        }
    }

    /// Adds a stamp to the cache, and returns its number.
    #[cold]
    fn prepare(&self, gid: Gid, zoom: f64, time_ms: u64, cache: &mut TileCache) -> usize {
        let (map, zoomed) = (self.stage.map, DAffine2::from_scale(DVec2::splat(zoom)));
        let stamp = match map.tile(gid) {
            Some(tile) => {
                let (sprite, changes_in_ms) = self.stage.frame_of(gid, tile, time_ms);
                cache.changes_in_ms = sooner(cache.changes_in_ms, changes_in_ms);
                Stamp::new(sprite, tile.size(), zoomed * map.foot_from_tile(gid, tile), zoom)
            }
            None => Stamp::new(
                None,
                map.grid.tile,
                zoomed * DAffine2::from_translation(-DVec2::Y * f64::from(map.grid.tile.y)),
                zoom,
            ),
        };
        let cell_size = map.grid.tile.as_dvec2() * zoom;
        let scale = cell_size / stamp.bitmap.size.as_dvec2();
        let filling = DAffine2::from_scale_angle_translation(scale, 0.0, -DVec2::Y * cell_size.y);
        cache.stamps.push(CellStamp { fills_cell: stamp.view_from_bitmap.abs_diff_eq(filling, 1e-9), stamp });
        cache.slots[(gid.0 >> 28) as usize].set(gid, cache.stamps.len() as u32);
        cache.stamps.len() - 1
    }
}

/// The box, from a cell's foot, that any tile of a layer stays within. None for an empty layer.
pub fn tile_extent(map: &Map, cells: &Cells) -> Option<Rect> {
    let (ids, grid) = (Some(cells.id_range()).filter(|ids| !ids.is_empty())?, map.grid.tile.as_dvec2());
    let [first, last] = [*ids.start(), *ids.end()].map(|id| map.tileset_index(Gid(id)));
    let extents = map.tilesets[first.unwrap_or(0)..last.map_or(0, |last| last + 1)].iter().map(|set| {
        let set = &set.tileset;
        // Flips may swap a tile's sides, and a hexagonal map turns it about its centre.
        let side = if set.fits_grid { grid.max_element() } else { set.largest.max_element().into() };
        let turning = if map.grid.orientation == Orientation::Hexagonal { side * 0.75 } else { 0.0 };
        let square = Rect::at(DVec2::new(0.0, -side), DVec2::splat(side)).grown(turning);
        if set.fits_grid { square.grown(set.offset.abs().max_element() * side) } else { square.moved(set.offset) }
    });
    Some(extents.fold(Rect::at(DVec2::new(0.0, -grid.y), grid), Rect::union))
}

pub fn is_tiny(grid: &Grid, view: &View) -> bool {
    view.zoom < 1.0 && f64::from(grid.tile.max_element()) * view.zoom < SMALLEST_DRAWN
}

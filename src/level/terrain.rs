//! Everything that stays put and has a meaning. It reads the map's own cells, so it costs nothing to build.

use std::sync::{Arc, OnceLock};

use glam::{IVec2, Vec2};

use super::{Aabb, Actor, Blocks, BoxIndex, Cell, Piece, Sheet, TileRules};
use crate::map::{Gid, IRect, Rect};

/// The room, in tiles, above an infinite map, whose cells may end just above its highest platform.
const HEADROOM: f64 = 32.0;

#[derive(Debug)]
pub struct Terrain {
    pub tiles: TileRules,
    pub tile: Vec2,
    /// The world. Its bottom is open, unless play is top-down.
    pub bounds: Aabb,
    pub sheets: Vec<Sheet>,
    /// How many cells beyond its own a tile's shapes may reach.
    pub overhang: i32,
    fixtures: Vec<Piece>,
    fixture_index: BoxIndex,
    /// Whether anything here can be off the grid.
    pub may_have_shapes: bool,
    /// Whether a ladder or a hazard can be other than a whole cell.
    senses_shapes: bool,
    /// The cells of a level of ordinary size, worked out when it is first played.
    flat: OnceLock<Option<(IRect, Vec<Cell>)>>,
}

impl Terrain {
    pub(super) fn of_tiles(tiles: TileRules) -> Self {
        let mut sheets = tiles.sheets();
        let bounds = world_of(&tiles, &sheets);
        sheets.retain(Sheet::means_anything);
        let leaves_grid = |sheet: &Sheet| {
            let has_turned_slopes =
                sheet.legend.kinds.is(Cell::SLOPE) && sheet.cells.has_flip(Gid::VERTICAL | Gid::DIAGONAL);
            sheet.shift.is_none() || sheet.legend.kinds.is(Cell::SHAPED) || has_turned_slopes
        };
        Self {
            tile: tiles.space.tile,
            bounds,
            overhang: sheets.iter().map(|sheet| sheet.legend.overhang).max().unwrap_or(0),
            fixtures: Vec::new(),
            fixture_index: BoxIndex::default(),
            may_have_shapes: sheets.iter().any(leaves_grid),
            senses_shapes: sheets.iter().any(|sheet| sheet.legend.kinds.is(Cell::SHAPED_HAZARD | Cell::SHAPED_LADDER)),
            flat: OnceLock::new(),
            sheets,
            tiles,
        }
    }

    pub(super) fn add_fixtures(&mut self, actors: &[Arc<Actor>]) {
        let fixed = actors.iter().filter(|actor| actor.active && actor.fixed);
        self.fixtures = fixed.flat_map(|actor| actor.pieces_at(actor.position)).collect();
        self.fixture_index = BoxIndex::new(self.fixtures.iter().map(|piece| piece.bounds.grown(0.01)).enumerate());
        self.may_have_shapes |= self.fixtures.iter().any(|piece| piece.blocks.is_some());
        self.senses_shapes |= self.fixtures.iter().any(|piece| piece.ladder || piece.damage > 0);
    }

    /// A cell of the grid, over all sheets that lie on it.
    #[inline]
    pub fn cell(&self, x: i32, y: i32) -> Cell {
        match self.flat.get_or_init(|| self.flatten()) {
            Some((area, _)) if !area.contains(IVec2::new(x, y)) => Cell::EMPTY,
            Some((area, cells)) => cells[((y - area.min.y) * (area.max.x - area.min.x) + x - area.min.x) as usize],
            None => self.layered_cell(x, y),
        }
    }

    fn flatten(&self) -> Option<(IRect, Vec<Cell>)> {
        const MOST_CELLS: u64 = 1 << 17;
        let area_of =
            |sheet: &Sheet| Some(IRect::at(sheet.cells.bounds().min + sheet.shift?, sheet.cells.bounds().size()));
        let area = self.sheets.iter().filter_map(area_of).reduce(IRect::union)?;
        if area.area().saturating_mul(self.sheets.len() as u64) > MOST_CELLS {
            return None;
        }
        Some((area, area.points().map(|cell| self.layered_cell(cell.x, cell.y)).collect()))
    }

    /// The same as [`Self::cell`], with no set-up.
    pub fn layered_cell(&self, x: i32, y: i32) -> Cell {
        let mut cell = Cell::EMPTY;
        for sheet in &self.sheets {
            if let Some(shift) = sheet.shift {
                cell = cell.with(sheet.meaning_at(IVec2::new(x, y) - shift));
            }
        }
        cell
    }

    /// Every meaning under a box. Ladders and hazards count by their shapes, fixed objects among them.
    #[inline]
    pub fn sense(&self, bounds: Aabb) -> Cell {
        let mut found = if self.senses_shapes { self.sense_shapes(bounds) } else { Cell::EMPTY };
        if !self.may_have_shapes
            && let Some(Some((area, cells))) = self.flat.get()
        {
            let range = bounds.cells_inset(self.tile).intersection(*area);
            for y in range.min.y..range.max.y {
                let row_start = (y - area.min.y) * area.size().x - area.min.x;
                for x in range.min.x..range.max.x {
                    found = found.with(cells[(row_start + x) as usize]);
                }
            }
            return found;
        }
        for sheet in &self.sheets {
            let range = bounds.moved(-sheet.offset).cells_inset(self.tile).intersection(sheet.cells.bounds());
            found = range.points().fold(found, |found, cell| found.with(sheet.meaning_at(cell)));
        }
        found
    }

    fn sense_shapes(&self, bounds: Aabb) -> Cell {
        let mut found = Cell::EMPTY;
        for piece in self.pieces_of_kind(bounds, Cell::SHAPED_HAZARD | Cell::SHAPED_LADDER) {
            if piece.ladder && piece.overlaps(bounds) {
                found |= Cell::LADDER;
            }
            if piece.damage > 0 && piece.overlaps(bounds) {
                found |= Cell::HAZARD;
            }
        }
        found
    }

    pub(super) fn blocks_anything(&self) -> bool {
        let blocks = |sheet: &Sheet| sheet.cells.usage().iter().any(|used| sheet.meaning(used.gid).is(Cell::BLOCKING));
        self.fixtures.iter().any(|piece| piece.blocks.is_some()) || self.sheets.iter().any(blocks)
    }

    /// Whether something that blocks, and that the grid cannot express, lies in an area.
    pub fn has_shapes_in(&self, area: Aabb) -> bool {
        let is_shaped = |(sheet, cell): (&Sheet, IVec2)| {
            let kind = if sheet.shift.is_some() { Cell::SHAPED } else { Cell::BLOCKING | Cell::LADDER };
            sheet.meaning_at(cell).is(kind)
        };
        self.fixture_index.all(area).any(|index| self.fixtures[index].blocks.is_some())
            || self.cells_near(area).any(is_shaped)
    }

    fn cells_near(&self, area: Aabb) -> impl Iterator<Item = (&Sheet, IVec2)> {
        self.sheets.iter().flat_map(move |sheet| {
            let cells = area.moved(-sheet.offset).cells(self.tile);
            let cells = IRect { min: cells.min - sheet.legend.overhang, max: cells.max + sheet.legend.overhang };
            cells.intersection(sheet.cells.bounds()).points().map(move |cell| (sheet, cell))
        })
    }

    /// Everything fixed that has a meaning in an area, the grid's cells included.
    pub fn pieces_in(&self, area: Aabb) -> Vec<Piece> {
        self.pieces_of_kind(area, Cell::all() - Cell::ACTOR)
    }

    /// The fixed objects in an area, and the cells of some kind.
    fn pieces_of_kind(&self, area: Aabb, kind: Cell) -> Vec<Piece> {
        let mut pieces: Vec<_> = self.fixture_index.all(area).map(|index| self.fixtures[index].clone()).collect();
        for (sheet, cell) in self.cells_near(area).filter(|(sheet, cell)| sheet.meaning_at(*cell).is(kind)) {
            let corner = cell.as_vec2() * self.tile + sheet.offset;
            let own = self.tiles.pieces_of(sheet, sheet.cells.get(cell));
            let placed = own.iter().map(|piece| piece.moved(corner));
            pieces.extend(placed.filter(|piece| piece.bounds.grown(0.01).overlaps(area)));
        }
        pieces
    }

    /// Whether a box reaches into solid ground.
    pub fn is_blocked(&self, bounds: Aabb) -> bool {
        let bounds = bounds.grown(-0.01);
        let cells = bounds.cells(self.tile).intersection(self.bounds.cells(self.tile));
        let reaches_into = |piece: &Piece| piece.blocks.is_some_and(Blocks::is_solid) && piece.overlaps(bounds);
        cells.points().any(|cell| self.cell(cell.x, cell.y).is(Cell::SOLID))
            || self.fixture_index.any(bounds, |index| reaches_into(&self.fixtures[index]))
            || self.pieces_in(bounds).iter().any(reaches_into)
    }
}

fn world_of(tiles: &TileRules, sheets: &[Sheet]) -> Aabb {
    let (map, space) = (&*tiles.map, &tiles.space);
    let layers = sheets.iter().map(|sheet| sheet.cells.bounds()).reduce(IRect::union);
    let cells = match layers {
        Some(layers) if !map.infinite => layers,
        _ => map.cell_bounds(),
    };
    let mut world = if space.is_projected {
        Rect { min: cells.min.as_dvec2() * space.tile.as_dvec2(), max: cells.max.as_dvec2() * space.tile.as_dvec2() }
    } else {
        map.grid.screen_bounds(cells)
    };
    if map.infinite {
        let in_play = map.objects.iter().filter(|object| map.layers[object.layer].total.parallax == glam::DVec2::ONE);
        world = in_play.map(|object| space.area_of(map, object).as_rect()).fold(world, Rect::union);
        if !tiles.rules.top_down {
            world.min.y -= HEADROOM * f64::from(space.tile.y);
        }
    }
    Aabb::from_rect(world)
}

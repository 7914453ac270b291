//! Everything that stays put and collides. It reads the map's own cells, so it costs nothing to build.

use std::sync::{Arc, OnceLock};

use glam::{DVec2, IVec2, Vec2};
use rustc_hash::FxHashMap;

use super::{Aabb, Actor, Blocks, Cell, Finder, Piece, layer_meaning, tile_meaning};
use crate::map::{Cells, Gid, GidTable, IRect, Map, Origin, Rect, Shape};
use crate::rules::Rules;

/// A tile layer that takes part.
#[derive(Debug, Clone)]
pub struct Sheet {
    pub layer: usize,
    pub cells: Arc<Cells>,
    /// In pixels; zero if the engine ignores it.
    pub offset: Vec2,
    /// The offset in cells, if it is a whole number of them.
    pub shift: Option<IVec2>,
    /// The meaning of tiles that have none of their own.
    pub fill: Cell,
}

#[derive(Debug)]
pub struct Terrain {
    map: Arc<Map>,
    rules: Arc<Rules>,
    pub tile: Vec2,
    /// The world. Its bottom is open, unless play is top-down.
    pub bounds: Aabb,
    pub sheets: Vec<Sheet>,
    meanings: GidTable<Option<Cell>>,
    /// By tile id and flips; cut when first needed.
    tile_pieces: FxHashMap<u32, [OnceLock<Vec<Piece>>; 8]>,
    /// How many cells beyond its own a tile's shapes may reach.
    pub overhang: i32,
    fixtures: Vec<Piece>,
    fixture_finder: Finder,
    /// A cell's square at the origin.
    square: Vec<Piece>,
    /// Whether anything here can be off the grid.
    pub may_have_shapes: bool,
    /// The cells of a level of ordinary size, worked out when it is first played.
    flat: OnceLock<Option<(IRect, Vec<Cell>)>>,
}

impl Terrain {
    pub(super) fn new(map: &Arc<Map>, rules: &Arc<Rules>, actors: &[Actor]) -> Self {
        let (tile, engine) = (map.grid.tile.as_vec2(), rules.engine);
        let (mut meanings, mut tile_pieces, mut overhang) = (GidTable::default(), FxHashMap::default(), 0);
        let mut kinds = Cell::EMPTY;
        for (gid, tile_ref) in map.listed_tiles() {
            let Some((cell, _)) = tile_meaning(map, rules, tile_ref) else { continue };
            meanings.set(gid, Some(cell));
            kinds = kinds.with(cell);
            if cell.is(Cell::SHAPED) || cell.is(Cell::SLOPE) {
                tile_pieces.insert(gid.id(), Default::default());
            }
            if cell.is(Cell::SHAPED) {
                let drawn = Rect::around(tile_ref.shapes().iter().flat_map(|shape| shape.flat_outline()));
                let own = tile_ref.size().as_dvec2();
                let beyond = (-drawn.min).max(drawn.max - own).max(DVec2::ZERO) + tile_ref.tileset.offset.abs();
                let span = if own == tile.as_dvec2() { beyond } else { beyond + own.max_element() };
                overhang = overhang.max((span.max_element() / f64::from(tile.min_element())).ceil().min(64.0) as i32);
            }
        }
        let sheet = |(index, layer, cells): (usize, &crate::map::Layer, &Arc<Cells>)| {
            let fill = layer_meaning(map, rules, index).map_or(Cell::EMPTY, |(cell, _)| cell);
            let named = rules.layers.colliding.matches(&layer.name, engine.any_case) || map.shows_tileset;
            let takes_part = (layer.total.visible || engine.hidden_layers) && (named || fill != Cell::EMPTY);
            let offset = if engine.layer_offsets { layer.total.offset.as_vec2() } else { Vec2::ZERO };
            let on_grid = offset == Vec2::ZERO || map.grid.orientation == crate::map::Orientation::Orthogonal;
            let shift = Some(offset / tile)
                .filter(|_| on_grid)
                .filter(|cells| cells.fract() == Vec2::ZERO && cells.abs().max_element() < 1e8);
            takes_part.then(|| Sheet {
                layer: index,
                cells: cells.clone(),
                offset,
                shift: shift.map(|cells| cells.as_ivec2()),
                fill,
            })
        };
        let mut sheets: Vec<_> = map.tile_layers().filter_map(sheet).collect();
        let layers = sheets.iter().map(|sheet| sheet.cells.bounds()).reduce(IRect::union).filter(|_| !map.infinite);
        let mut world = map.grid.screen_bounds(layers.unwrap_or_else(|| map.cell_bounds()));
        if map.infinite && !rules.top_down {
            // Its cells may end just above the highest platform.
            world.min.y -= 32.0 * f64::from(tile.y);
        }
        sheets.retain(|sheet| sheet.fill != Cell::EMPTY || !meanings.is_empty());

        let fixed = actors.iter().filter(|actor| actor.active && actor.fixed);
        let fixtures: Vec<_> = fixed.flat_map(|actor| actor.pieces_at(actor.position)).collect();
        let square = Piece::cut(&Shape::Rectangle.points(tile.as_dvec2()), true);
        let leaves_grid = |sheet: &Sheet| {
            sheet.shift.is_none() || kinds.is(Cell::SLOPE) && sheet.cells.has_flip(Gid::VERTICAL | Gid::DIAGONAL)
        };
        Self {
            may_have_shapes: kinds.is(Cell::SHAPED) || !fixtures.is_empty() || sheets.iter().any(leaves_grid),
            flat: OnceLock::new(),
            map: map.clone(),
            rules: rules.clone(),
            tile,
            bounds: Aabb::from_rect(world),
            sheets,
            meanings,
            tile_pieces,
            overhang,
            fixture_finder: Finder::new(fixtures.iter().map(|piece| piece.bounds.grown(0.01)).enumerate()),
            fixtures,
            square,
        }
    }

    /// What a gid means on a sheet.
    #[inline]
    pub fn meaning(&self, sheet: &Sheet, gid: Gid) -> Cell {
        if gid.is_empty() {
            return Cell::EMPTY;
        }
        match self.meanings.get(gid) {
            Some(cell) if !sheet.fill.is(Cell::HAZARD.with(Cell::LADDER)) => cell.flipped_as(gid),
            _ => sheet.fill,
        }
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
        let areas = self
            .sheets
            .iter()
            .filter_map(|sheet| Some(IRect::at(sheet.cells.bounds().min + sheet.shift?, sheet.cells.bounds().size())));
        let area = areas
            .reduce(IRect::union)
            .filter(|area| area.area().saturating_mul(self.sheets.len() as u64) <= MOST_CELLS)?;
        Some((area, area.points().map(|cell| self.layered_cell(cell.x, cell.y)).collect()))
    }

    /// The same as [`Self::cell`], with no set-up.
    pub fn layered_cell(&self, x: i32, y: i32) -> Cell {
        let mut cell = Cell::EMPTY;
        for sheet in &self.sheets {
            if let Some(shift) = sheet.shift {
                cell = cell.with(self.meaning(sheet, sheet.cells.get(IVec2::new(x, y) - shift)));
            }
        }
        cell
    }

    /// Every meaning under a box.
    #[inline]
    pub fn sense(&self, bounds: Aabb) -> Cell {
        let mut found = Cell::EMPTY;
        if let Some(Some((area, _))) = self.flat.get().filter(|_| !self.may_have_shapes) {
            let range = bounds.cells_inset(self.tile).intersection(*area);
            for y in range.min.y..range.max.y {
                found = (range.min.x..range.max.x).fold(found, |found, x| found.with(self.cell(x, y)));
            }
            return found;
        }
        for piece in self.fixture_finder.all(bounds).map(|index| &self.fixtures[index]) {
            if piece.ladder && piece.overlaps(bounds) {
                found = found.with(Cell::LADDER);
            }
            if piece.damage > 0 && piece.overlaps(bounds) {
                found = found.with(Cell::HAZARD);
            }
        }
        for sheet in &self.sheets {
            let mut range = Aabb { min: bounds.min - sheet.offset, size: bounds.size }.cells_inset(self.tile);
            range = range.intersection(sheet.cells.bounds());
            for y in range.min.y..range.max.y {
                for x in range.min.x..range.max.x {
                    found = found.with(self.meaning(sheet, sheet.cells.get(IVec2::new(x, y))));
                }
            }
        }
        found
    }

    pub(super) fn blocks_anything(&self) -> bool {
        let blocks =
            |sheet: &Sheet| sheet.cells.usage().iter().any(|used| self.meaning(sheet, used.gid).is(Cell::BLOCKING));
        self.fixtures.iter().any(|piece| piece.blocks.is_some()) || self.sheets.iter().any(blocks)
    }

    /// Whether something that the grid cannot express lies in an area.
    pub fn has_shapes_in(&self, area: Aabb) -> bool {
        let shaped = |(sheet, cell): (&Sheet, IVec2)| {
            let kind = if sheet.shift.is_some() { Cell::SHAPED } else { Cell::BLOCKING.with(Cell::LADDER) };
            self.meaning(sheet, sheet.cells.get(cell)).is(kind)
        };
        self.fixture_finder.all(area).any(|index| self.fixtures[index].blocks.is_some())
            || self.cells_near(area).any(shaped)
    }

    fn cells_near(&self, area: Aabb) -> impl Iterator<Item = (&Sheet, IVec2)> {
        self.sheets.iter().flat_map(move |sheet| {
            let cells = Aabb { min: area.min - sheet.offset, ..area }.cells(self.tile);
            let cells = IRect { min: cells.min - self.overhang, max: cells.max + self.overhang };
            cells.intersection(sheet.cells.bounds()).points().map(move |cell| (sheet, cell))
        })
    }

    /// Everything fixed that has a meaning in an area, the grid's cells included.
    pub fn pieces_in(&self, area: Aabb) -> Vec<Piece> {
        let mut pieces: Vec<_> = self.fixture_finder.all(area).map(|index| self.fixtures[index].clone()).collect();
        for (sheet, cell) in self.cells_near(area) {
            let (gid, corner) = (sheet.cells.get(cell), cell.as_vec2() * self.tile + sheet.offset);
            let meaning = self.meaning(sheet, gid);
            if meaning == Cell::EMPTY {
                continue;
            }
            let own = if meaning.is(Cell::SHAPED.with(Cell::SLOPE)) { self.pieces_of(gid) } else { &self.square };
            let placed = own.iter().map(|piece| {
                let blocks = match piece.blocks.or(meaning.is(Cell::BLOCKING).then_some(Blocks::SOLID)) {
                    Some(_) if meaning.is(Cell::ONE_WAY) || sheet.fill == Cell::ONE_WAY => Some(Blocks::ONE_WAY),
                    blocks => blocks,
                };
                piece.moved(corner).meaning(blocks, meaning.is(Cell::LADDER), meaning.is(Cell::HAZARD).into())
            });
            pieces.extend(placed.filter(|piece| piece.bounds.grown(0.01).overlaps(area)));
        }
        pieces
    }

    /// The outlines by which a sloped or shaped tile collides, from its cell's top-left corner:
    /// each with whether it is closed, and whether it is one-way.
    pub fn outlines_of(&self, gid: Gid) -> Vec<(Vec<DVec2>, bool, bool)> {
        let (map, rules, size) = (&*self.map, &*self.rules, self.tile.as_dvec2());
        if let Some(slope) = self.meanings.get(gid).and_then(Cell::slope) {
            let place = |corner: Vec2| (gid.turn(false) * (corner.as_dvec2() - 0.5) + 0.5) * size;
            return vec![(slope.polygon().into_iter().map(place).collect(), true, false)];
        }
        let Some(tile) = map.tile(gid) else { return Vec::new() };
        let (names, any_case, foot_from_tile) =
            (&rules.properties, rules.engine.any_case, map.foot_from_tile(gid, tile));
        let all_one_way = names.one_way.on(map.tile_properties(tile), any_case).is_some();
        let outlines = tile.shapes().iter().filter(|shape| shape.has_extent()).filter_map(|shape| {
            let properties = map.with_class(Origin::Object, &shape.properties, &shape.class);
            let one_way = names.one_way.on(properties, any_case).is_some()
                || rules.objects.one_way.matches(&shape.class, any_case);
            let points = shape
                .flat_outline()
                .into_iter()
                .map(|point| foot_from_tile.transform_point2(point) + DVec2::Y * size.y);
            let passable = names.solid.switch(properties, any_case).is_some_and(|(on, _)| !on);
            (!passable).then(|| (points.collect(), shape.shape.is_closed(), one_way || all_one_way))
        });
        outlines.collect()
    }

    /// [`Self::outlines_of`], cut into convex pieces.
    pub fn pieces_of(&self, gid: Gid) -> &[Piece] {
        let cut = || {
            self.outlines_of(gid)
                .iter()
                .flat_map(|(points, closed, one_way)| {
                    let blocks = Some(if *one_way { Blocks::ONE_WAY } else { Blocks::SOLID });
                    Piece::cut(points, *closed).into_iter().map(move |piece| piece.meaning(blocks, false, 0))
                })
                .collect()
        };
        self.tile_pieces.get(&gid.id()).map_or(&[], |by_flips| by_flips[(gid.0 >> 29) as usize].get_or_init(cut))
    }

    /// Whether a box reaches into solid ground.
    pub fn is_blocked(&self, bounds: Aabb) -> bool {
        let bounds = bounds.grown(-0.01);
        let cells = bounds.cells(self.tile).intersection(self.bounds.cells(self.tile));
        let reaches_into = |piece: &Piece| piece.blocks.is_some_and(Blocks::is_solid) && piece.overlaps(bounds);
        cells.points().any(|cell| self.cell(cell.x, cell.y).is(Cell::SOLID))
            || self.pieces_in(bounds).iter().any(reaches_into)
    }
}

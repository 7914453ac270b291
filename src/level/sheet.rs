//! Tile layers under the rules. What a tile means is worked out for each tile, never for each cell.

use std::sync::{Arc, RwLock};

use glam::{DVec2, IVec2, Vec2};
use rustc_hash::FxHashMap;

use super::equip::needs_actor;
use super::form::TileForm;
use super::{Cell, Effect, Outline, Piece, Space};
use crate::map::{Cells, Gid, GidTable, Map, Orientation, Rect, TileRef};
use crate::rules::{Form, Meaning, Rulebook, Rules, Sort, Subject, Test};

/// Of a tileset that claims more tiles, the rest count as tiles that no rule names.
const MOST_NAMED_TILES: u32 = 1 << 18;
/// In cells.
const FURTHEST_OVERHANG: f64 = 64.0;

/// A tile layer that takes part.
#[derive(Debug, Clone)]
pub struct Sheet {
    pub layer: usize,
    pub cells: Arc<Cells>,
    /// In the space of play; zero if the engine ignores it.
    pub offset: Vec2,
    /// The offset in cells, if it is a whole number of them.
    pub shift: Option<IVec2>,
    pub(super) legend: Arc<Legend>,
}

/// What each tile means. Layers that the rules cannot tell apart share one.
#[derive(Debug, Default)]
pub(super) struct Legend {
    named: GidTable<Option<Cell>>,
    /// The meaning of tiles that have no data and that no rule names.
    plain: Cell,
    /// Every meaning that some tile has.
    pub kinds: Cell,
    /// How many cells beyond its own a tile's shapes may reach.
    pub overhang: i32,
    /// Cut when first needed.
    pieces: RwLock<FxHashMap<Gid, Arc<[Piece]>>>,
}

/// The rules as they bear on one map's tiles.
#[derive(Debug)]
pub struct TileRules {
    pub(super) map: Arc<Map>,
    pub(super) rules: Arc<Rules>,
    pub book: Rulebook,
    pub space: Space,
}

impl Sheet {
    #[inline]
    pub fn meaning(&self, gid: Gid) -> Cell {
        if gid.is_empty() {
            return Cell::EMPTY;
        }
        self.legend.named.get(gid).unwrap_or(self.legend.plain).flipped_as(gid)
    }

    #[inline]
    pub fn meaning_at(&self, cell: IVec2) -> Cell {
        self.meaning(self.cells.get(cell))
    }

    pub fn means_anything(&self) -> bool {
        !self.legend.kinds.is_empty()
    }
}

impl TileRules {
    pub(super) fn new(map: &Arc<Map>, rules: &Arc<Rules>) -> Self {
        Self { map: map.clone(), rules: rules.clone(), book: Rulebook::new(rules, map), space: Space::new(&map.grid) }
    }

    /// The layers that collide, or on which some tile has a meaning.
    pub(super) fn sheets(&self) -> Vec<Sheet> {
        let (map, engine) = (&*self.map, self.rules.engine);
        let named_tiles = self.named_tiles();
        let mut legends = FxHashMap::<Vec<bool>, Arc<Legend>>::default();
        let mut sheets = Vec::new();
        for (layer, _, cells) in map.tile_layers().filter(|(_, layer, _)| layer.total.visible || engine.hidden_layers) {
            let signature = self.book.layer_signature(map, layer);
            let legend = legends.entry(signature).or_insert_with(|| self.legend(layer, &named_tiles).into());
            if legend.kinds.is_empty() && !self.book.collides(layer) {
                continue;
            }
            let offset = if engine.layer_offsets { self.space.offset_of(map, layer) } else { Vec2::ZERO };
            sheets.push(Sheet {
                layer,
                cells: cells.clone(),
                offset,
                shift: self.shift_of(offset),
                legend: legend.clone(),
            });
        }
        sheets
    }

    fn shift_of(&self, offset: Vec2) -> Option<IVec2> {
        let cells = offset / self.space.tile;
        let is_regular = !matches!(self.map.grid.orientation, Orientation::Staggered | Orientation::Hexagonal);
        let is_whole = cells.fract() == Vec2::ZERO && cells.abs().max_element() < 1e8;
        (offset == Vec2::ZERO || is_regular && is_whole).then(|| cells.as_ivec2())
    }

    /// The tiles that may differ from a plain one: those with data, and those that a rule may name.
    fn named_tiles(&self) -> Vec<(Gid, TileRef<'_>)> {
        let mut named_ids = 0;
        self.book.visit_tests(|test| match test {
            Test::Tileset(_) => named_ids = u32::MAX,
            Test::Tiles(ids) => {
                named_ids = ids.0.iter().map(|range| range.end().saturating_add(1)).fold(named_ids, u32::max)
            }
            _ => {}
        });
        let mut tiles: Vec<_> = self.map.listed_tiles().collect();
        for set in &self.map.tilesets {
            let ids = 0..named_ids.min(set.tileset.id_span()).min(MOST_NAMED_TILES);
            let gids = ids.filter(|id| !set.tileset.tiles.contains_key(id)).map(|id| Gid(set.first_gid + id));
            tiles.extend(gids.filter_map(|gid| Some((gid, self.map.tile(gid)?))));
        }
        tiles
    }

    fn legend(&self, layer: usize, named_tiles: &[(Gid, TileRef)]) -> Legend {
        let mut legend = Legend::default();
        let plain = self.book.meaning(Subject::blank(&self.map, Sort::Cell, Some(layer)));
        legend.plain = self.note(&mut legend, &plain);
        for (gid, tile) in named_tiles {
            let cell = self.note(&mut legend, &self.book.meaning(Subject::cell(&self.map, Some(layer), *tile)));
            if cell != legend.plain {
                legend.named.set(*gid, Some(cell));
            }
        }
        legend
    }

    /// A tile's cell, which the legend's totals then take in.
    fn note(&self, legend: &mut Legend, meaning: &Meaning) -> Cell {
        let mut cell = Cell::EMPTY;
        if needs_actor(meaning) {
            cell = Cell::ACTOR;
        } else if !Effect::of(meaning).is_nothing() {
            let form = self.form_of(meaning);
            cell = form.as_cell(meaning);
            if cell.is(Cell::ANY_SHAPE) {
                legend.overhang = legend.overhang.max(self.overhang_of(&form, meaning));
            }
        }
        legend.kinds |= cell;
        cell
    }

    fn form_of<'a>(&self, meaning: &Meaning<'a>) -> TileForm<'a> {
        let is_ladder = Effect::of(meaning) == Effect { ladder: true, ..Effect::default() };
        let usual = if self.rules.engine.drawn_shapes && !is_ladder { Form::Drawn } else { Form::Whole };
        TileForm::of(&self.book, meaning, usual, self.space.tile)
    }

    fn overhang_of(&self, form: &TileForm, meaning: &Meaning) -> i32 {
        let cell = self.space.tile.as_dvec2();
        let beyond = match form {
            TileForm::Picture => {
                let extent = |set: &crate::map::TilesetUse| set.tileset.largest.as_dvec2() + set.tileset.offset.abs();
                self.map.tilesets.iter().map(extent).fold(cell, DVec2::max) - cell
            }
            _ => {
                let outlines = form.outlines_in_cell(meaning, &self.space, Gid(0));
                let drawn = Rect::around(outlines.iter().flat_map(|outline| outline.points.iter().copied()));
                (-drawn.min).max(drawn.max - cell).max(DVec2::ZERO)
            }
        };
        // A flip can send a shape to any side of an image that is not the size of its cell.
        let image = meaning.subject.tile.map(TileRef::size).filter(|size| *size != self.map.grid.tile);
        let reach = beyond.max_element() + image.map_or(0.0, |size| size.max_element().into());
        (reach / cell.min_element()).ceil().min(FURTHEST_OVERHANG) as i32
    }

    /// With no layer, it is the tile's meaning on any layer that collides.
    pub fn meaning_of(&self, layer: Option<usize>, gid: Gid) -> Meaning<'_> {
        let subject = match self.map.tile(gid) {
            Some(tile) => Subject::cell(&self.map, layer, tile),
            None => Subject::blank(&self.map, Sort::Cell, layer),
        };
        self.book.meaning(subject)
    }

    /// The outlines by which a painted tile counts, from its cell's first corner.
    pub fn outlines_of(&self, layer: usize, gid: Gid) -> Vec<Outline> {
        let meaning = self.meaning_of(Some(layer), gid);
        self.form_of(&meaning).outlines_in_cell(&meaning, &self.space, gid)
    }

    /// [`Self::outlines_of`], cut into convex pieces.
    pub(super) fn pieces_of(&self, sheet: &Sheet, gid: Gid) -> Arc<[Piece]> {
        let cache = &sheet.legend.pieces;
        if let Some(pieces) = cache.read().ok().and_then(|cache| cache.get(&gid).cloned()) {
            return pieces;
        }
        let pieces: Arc<[Piece]> = self.outlines_of(sheet.layer, gid).iter().flat_map(Outline::pieces).collect();
        if let Ok(mut cache) = cache.write() {
            cache.insert(gid, pieces.clone());
        }
        pieces
    }

    /// What a painted tile does, in words.
    pub fn words_for(&self, meaning: &Meaning, gid: Gid) -> String {
        let effect = Effect::of(meaning);
        let form = self.form_of(meaning);
        let cell = form.as_cell(meaning).flipped_as(gid);
        if needs_actor(meaning) {
            let spawn = meaning.spawn_rule.map(|_| "spawn");
            return meaning.kinds().iter().map(<&str>::from).chain(spawn).collect::<Vec<_>>().join("; ");
        }
        if effect.is_nothing() || cell.is_empty() {
            return "no collision".to_owned();
        }
        match (cell.slope(), form) {
            (Some(slope), _) => slope.words(),
            (None, TileForm::Ramp(slope)) if gid.flips() == 0 => slope.words(),
            (None, TileForm::Whole) => effect.words(),
            _ if cell.is(Cell::ANY_SHAPE) => format!("{}; collides as drawn", effect.words()),
            _ => effect.words(),
        }
    }
}

//! Everything on the map that a comparison's changes touch, for drawing.
//!
//! This goes further than the changes' own spots: to the cells of a layer that was added, and to every
//! use of a tile that changed. That takes a pass over the map, so it is done only when asked for.

use glam::{DVec2, IVec2};

use super::{Both, CellSet, Change, ChangeKind, Changed, Comparison, Field, Side, Spot};
use crate::map::{Content, Gid, GidTable, Map, Rect};

#[derive(Debug, Default)]
pub struct Marks {
    /// Beyond the comparison's own differing cells.
    pub cells: Vec<CellMarks>,
    pub shapes: Vec<ShapeMark>,
}

#[derive(Debug)]
pub struct CellMarks {
    pub kind: ChangeKind,
    /// The layer of the new map that they move with.
    pub layer: Option<usize>,
    pub cells: CellSet,
}

/// An outline in a layer's screen space.
#[derive(Debug)]
pub struct ShapeMark {
    pub kind: ChangeKind,
    /// It shows where the thing was.
    pub side: Side,
    pub layer: Option<usize>,
    pub points: Vec<DVec2>,
    pub closed: bool,
    pub bounds: Rect,
    /// It outlines a tile or an image, rather than a bare shape.
    pub has_picture: bool,
}

impl ShapeMark {
    fn new(kind: ChangeKind, side: Side, layer: Option<usize>, points: Vec<DVec2>) -> Self {
        let bounds = Rect::around(points.iter().copied());
        Self { kind, side, layer, points, closed: true, bounds, has_picture: true }
    }
}

impl Marks {
    pub fn of(comparison: &Comparison) -> Self {
        let mut marks = Self::default();
        let map = &comparison.maps.new;
        let mut tiles = GidTable::default();
        let mut touch = |tileset: usize, id: u32| {
            let gid = Gid(map.tilesets[tileset].first_gid.saturating_add(id));
            if map.tileset_index(gid) == Some(tileset) {
                tiles.set(gid, true);
            }
        };
        for change in &comparison.changes {
            match &change.subject {
                Changed::Object { index, .. } => marks.add_object(comparison, change, *index),
                Changed::Layer { index, .. } if changes_the_look(change) => marks.add_layer(comparison, change, *index),
                Changed::Tile { id, tileset_index, .. } => touch(*tileset_index, *id),
                Changed::Art { tiles, tileset_index, .. } => tiles.iter().for_each(|&id| touch(*tileset_index, id)),
                _ => {}
            }
        }
        if !tiles.is_empty() {
            marks.add_uses(map, &tiles);
        }
        marks
    }

    /// The boxes that hold every mark and every differing cell.
    pub fn spots<'a>(&'a self, comparison: &'a Comparison) -> impl Iterator<Item = Spot> {
        let grid = &comparison.maps.new.grid;
        let differing = comparison.cells.iter().map(|cells| (Some(cells.layer.new), &cells.cells));
        let sets = differing.chain(self.cells.iter().map(|marks| (marks.layer, &marks.cells)));
        let of_cells = sets.flat_map(move |(layer, cells)| {
            cells.patches().iter().map(move |patch| Spot { layer, area: grid.screen_bounds(patch.area) })
        });
        self.shapes.iter().map(|shape| Spot { layer: shape.layer, area: shape.bounds }).chain(of_cells)
    }

    /// The same on the new map's screen.
    pub fn areas(&self, comparison: &Comparison) -> Vec<Rect> {
        self.spots(comparison).map(|spot| comparison.area_of(spot)).collect()
    }

    fn add_object(&mut self, comparison: &Comparison, change: &Change, index: Both<Option<usize>>) {
        let stayed = change.spots.old == change.spots.new;
        for side in Side::BOTH.into_iter().filter(|&side| side == Side::New || !stayed) {
            let (Some(index), Some(spot)) = (index[side], change.spots[side]) else { continue };
            let map = &comparison.maps[side];
            let object = &map.objects[index];
            let moved = spot.area.min - object.bounds.min;
            let points = map.outline_of(object).into_iter().map(|point| point + moved).collect();
            let mark = ShapeMark::new(change.kind, side, spot.layer, points);
            self.shapes.push(ShapeMark { closed: object.shape.is_closed(), has_picture: object.is_tile(), ..mark });
        }
    }

    fn add_layer(&mut self, comparison: &Comparison, change: &Change, index: Both<Option<usize>>) {
        let side = if index.new.is_some() { Side::New } else { Side::Old };
        let Some(own) = index[side] else { return };
        let kind = change.kind;
        match &comparison.maps[side].layers[own].content {
            Content::Tiles { cells, .. } => {
                let shift = if side == Side::Old { comparison.shift } else { IVec2::ZERO };
                let cells = CellSet::select(cells, shift, |gid| !gid.is_empty());
                self.cells.push(CellMarks { kind, layer: index.new, cells });
            }
            Content::Image { image: Some(image), .. } => {
                let corner = match side {
                    Side::Old => comparison.screen_shift + comparison.maps.old.layers[own].total.offset,
                    Side::New => DVec2::ZERO,
                };
                let points = Rect::at(corner, image.size.as_dvec2()).corners().to_vec();
                self.shapes.push(ShapeMark::new(kind, side, index.new, points));
            }
            _ => {}
        }
    }

    fn add_uses(&mut self, map: &Map, tiles: &GidTable<bool>) {
        let kind = ChangeKind::Changed;
        for (layer, _, cells) in map.tile_layers() {
            let cells = CellSet::select(cells, IVec2::ZERO, |gid| tiles.get(gid));
            self.cells.push(CellMarks { kind, layer: Some(layer), cells });
        }
        for object in map.objects.iter().filter(|object| tiles.get(object.gid)) {
            self.shapes.push(ShapeMark::new(kind, Side::New, Some(object.layer), map.outline_of(object)));
        }
    }
}

/// Marking all of a layer that was only renamed or restacked would bury the real edits.
fn changes_the_look(change: &Change) -> bool {
    let shows = |field: &Field| matches!(field, Field::Image | Field::Pixels | Field::Offset | Field::Visible);
    change.kind != ChangeKind::Changed || change.edits.iter().any(|edit| shows(&edit.field))
}

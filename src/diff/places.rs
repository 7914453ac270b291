//! Changes grouped by where they are, and counted in words.

use std::fmt;

use super::cluster::cluster;
use super::{Change, ChangeKind, Changed, Comparison, Side, Spot};
use crate::map::{IRect, Rect};
use crate::problem::count;

/// Changes this many cells apart are still in one place.
const PLACE_GAP: f64 = 3.0;

#[derive(Debug, Clone)]
pub struct Place {
    /// On the new map's screen. None for the changes that bear on the whole map.
    pub area: Option<Rect>,
    /// The same in cells.
    pub cells: Option<IRect>,
    /// Indices into the comparison's changes.
    pub changes: Vec<usize>,
}

impl Comparison {
    /// A spot on the new map's screen, as an export would have it.
    pub fn area_of(&self, spot: Spot) -> Rect {
        spot.layer.map_or(spot.area, |layer| spot.area.moved(self.maps.new.layers[layer].total.offset))
    }

    /// The box on the new map's screen round an object of either map.
    pub(super) fn object_area(&self, side: Side, index: usize) -> Rect {
        let map = &self.maps[side];
        let object = &map.objects[index];
        let area = object.bounds.moved(map.layers[object.layer].total.offset);
        if side == Side::Old { area.moved(self.screen_shift) } else { area }
    }

    /// The whole map first, then in reading order. Every change is in one.
    pub fn places(&self) -> Vec<Place> {
        let mut located = Vec::new();
        let mut general = Vec::new();
        for (index, change) in self.changes.iter().enumerate() {
            match change.spot().map(|spot| self.area_of(spot)).filter(|area| area.size().is_finite()) {
                Some(area) => located.push((index, area)),
                None => general.push(index),
            }
        }
        let mut places = Vec::new();
        if !general.is_empty() {
            places.push(Place { area: None, cells: None, changes: general });
        }
        let gap = PLACE_GAP * f64::from(self.maps.new.grid.tile.max_element());
        for near in cluster(located.iter().map(|(_, area)| *area), gap) {
            let mut changes: Vec<usize> = near.members.iter().map(|&member| located[member].0).collect();
            changes.sort_unstable();
            places.push(Place { area: Some(near.area), cells: self.cells_of(&changes), changes });
        }
        places
    }

    fn cells_of(&self, changes: &[usize]) -> Option<IRect> {
        let cell_at = self.maps.new.grid.cell_finder();
        let cells_of = |&index: &usize| {
            let change = &self.changes[index];
            if let Changed::Cells { area: [x, y, width, height], .. } = change.subject {
                return Some(IRect::at([x, y].into(), [width, height].into()));
            }
            let area = change.spot()?.area;
            let inside = Rect { min: area.min, max: (area.max - 0.01).max(area.min) };
            inside.corners().map(|corner| IRect::at(cell_at(corner), glam::IVec2::ONE)).into_iter().reduce(IRect::union)
        };
        changes.iter().filter_map(cells_of).reduce(IRect::union)
    }
}

/// Such as `12 cells changed, 2 objects added, 1 moved`.
pub fn summary(changes: &[Change]) -> String {
    let mut tallies: Vec<(&str, ChangeKind, usize)> = Vec::new();
    for change in changes {
        let (noun, kind, number) = match &change.subject {
            Changed::Map => ("map setting", ChangeKind::Changed, change.edits.len()),
            Changed::Placement { .. } => ("map", change.kind, 1),
            Changed::Class { .. } => ("class default", ChangeKind::Changed, change.edits.len()),
            Changed::Layer { .. } => ("layer", change.kind, 1),
            Changed::Cells { count, .. } => ("cell", ChangeKind::Changed, *count as usize),
            Changed::Object { .. } => ("object", change.kind, 1),
            Changed::Tileset { .. } => ("tileset", change.kind, 1),
            Changed::Tile { .. } => ("tile", change.kind, 1),
            Changed::Art { tiles, .. } => ("tile picture", change.kind, tiles.len()),
        };
        match tallies.iter_mut().find(|tally| (tally.0, tally.1) == (noun, kind)) {
            Some(tally) => tally.2 += number,
            None => tallies.push((noun, kind, number)),
        }
    }
    if tallies.is_empty() {
        return "no changes".to_owned();
    }
    let mut words = Vec::new();
    for of_one_noun in tallies.chunk_by_mut(|a, b| a.0 == b.0) {
        of_one_noun.sort_by_key(|&(_, kind, _)| kind);
        for (index, (noun, kind, number)) in of_one_noun.iter().enumerate() {
            let counted = if index == 0 { count(*number, noun) } else { number.to_string() };
            words.push(format!("{counted} {kind}"));
        }
    }
    words.join(", ")
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Some(cells) = self.cells else { return formatter.write_str("Whole map") };
        let IRect { min, max } = cells;
        if cells.area() <= 1 {
            write!(formatter, "Cell {}, {}", min.x, min.y)
        } else {
            write!(formatter, "Cells {}, {} to {}, {}", min.x, min.y, max.x - 1, max.y - 1)
        }
    }
}

//! What differs in the map's own values, and in the project's classes that it uses.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::IVec2;

use super::edit::Edits;
use super::{Both, Change, Changed, Datum, Field};
use crate::map::{Grid, Map, Orientation, Uses};

pub(super) fn map_change(maps: Both<&Map>, shift: IVec2) -> Option<Change> {
    let mut edits = Edits::default();
    // An infinite map's stated size means nothing.
    if !maps.old.infinite && !maps.new.infinite {
        edits.compare(Field::Size, maps.map(|map| map.size));
    }
    edits.compare(Field::Shift, Both { old: IVec2::ZERO, new: shift });
    edits.compare(Field::Infinite, maps.map(|map| map.infinite));
    compare_grids(&mut edits, maps.map(|map| &map.grid));
    edits.compare(Field::Class, maps.map(|map| &*map.class));
    edits.compare(Field::Background, maps.map(|map| map.background));
    edits.compare(Field::ParallaxOrigin, maps.map(|map| map.parallax_origin));
    edits.compare_properties(maps.map(|map| &map.properties));
    Change::edited(edits, || Changed::Map)
}

fn compare_grids(edits: &mut Edits, grids: Both<&Grid>) {
    let render_order = |grid: &Grid| {
        let across = if grid.right_to_left { "left" } else { "right" };
        let down = if grid.bottom_up { "up" } else { "down" };
        Datum::Words(format!("{across}-{down}"))
    };
    let stagger = |grid: &Grid| {
        let index = if grid.stagger_even { "even" } else { "odd" };
        let lines = if grid.stagger_x { "columns" } else { "rows" };
        Datum::Words(format!("{index} {lines}"))
    };
    edits.compare(Field::Orientation, grids.map(|grid| Datum::words(grid.orientation.name())));
    edits.compare(Field::TileSize, grids.map(|grid| grid.tile));
    edits.compare(Field::RenderOrder, grids.map(render_order));
    let orientation = grids.new.orientation;
    if matches!(orientation, Orientation::Staggered | Orientation::Hexagonal) {
        edits.compare(Field::Stagger, grids.map(stagger));
    }
    if orientation == Orientation::Hexagonal {
        edits.compare(Field::HexSide, grids.map(|grid| grid.hex_side));
    }
    if orientation == Orientation::Oblique {
        edits.compare(Field::Skew, grids.map(|grid| grid.skew));
    }
}

pub(super) fn class_changes(maps: Both<&Map>) -> Vec<Change> {
    let map = maps.new;
    if Arc::ptr_eq(&maps.old.types, &map.types) || map.types.classes.is_empty() {
        return Vec::new();
    }
    let mut used: BTreeSet<&str> = map.objects.iter().map(|object| map.class_of(object)).collect();
    used.extend(map.layers.iter().map(|layer| &*layer.class));
    used.extend(map.listed_tiles().filter_map(|(_, tile)| Some(&*tile.data()?.class)));
    used.insert(&map.class);
    let change_of = |name: &str| {
        let mut edits = Edits::default();
        edits.compare_properties(maps.map(|map| map.types.members(name, Uses::all())).transpose()?);
        Change::edited(edits, || Changed::Class { name: name.to_owned() })
    };
    used.into_iter().filter_map(change_of).collect()
}

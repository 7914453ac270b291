//! Two snapshots compared, and the rows in which the Changes panel lists the result.

use std::sync::Arc;

use glam::DVec2;

use crate::diff::{Both, Change, Comparison, Consequence, Marks, Side, layout_changes, paired_parts, summary};
use crate::map::Rect;
use crate::problem::{count, file_name};
use crate::snapshot::Snapshot;

#[derive(Clone)]
pub struct Compared {
    pub snapshots: Both<Arc<Snapshot>>,
    /// One, unless these are worlds.
    pub maps: Arc<[ComparedMap]>,
    pub summary: String,
    /// Those about play come first.
    pub rows: Vec<Row>,
    /// The routes have been compared too.
    pub is_complete: bool,
}

pub struct ComparedMap {
    /// Indices into the snapshots' parts.
    pub part: Both<usize>,
    pub comparison: Comparison,
    pub marks: Marks,
}

/// A `map` is an index into [`Compared::maps`], and a `change` into that map's changes.
#[derive(Clone)]
pub enum Row {
    Heading(String),
    /// Of the first map.
    Consequence(Box<Consequence>),
    Layout(Box<Change>),
    Change {
        map: usize,
        change: usize,
    },
    Edit {
        map: usize,
        change: usize,
        edit: usize,
    },
}

impl Row {
    /// Stepping stops at it.
    pub fn is_stop(&self) -> bool {
        !matches!(self, Self::Heading(_) | Self::Edit { .. })
    }
}

impl ComparedMap {
    fn new(snapshots: Both<&Snapshot>, part: Both<usize>) -> Self {
        let maps = Both::from_fn(|side| &snapshots[side].parts[part[side]].level.map);
        let comparison = Comparison::new(maps.old, maps.new);
        Self { part, marks: Marks::of(&comparison), comparison }
    }

    fn rows(&self, map: usize, prefix: &str) -> Vec<Row> {
        let mut rows = Vec::new();
        for place in self.comparison.places() {
            rows.push(Row::Heading(format!("{prefix}{place}")));
            for change in place.changes {
                rows.push(Row::Change { map, change });
                let edits = 0..self.comparison.changes[change].edits.len();
                rows.extend(edits.map(|edit| Row::Edit { map, change, edit }));
            }
        }
        rows
    }
}

impl Compared {
    pub(super) fn new(snapshots: Both<Arc<Snapshot>>) -> Self {
        let both = snapshots.as_ref().map(Arc::as_ref);
        if both.new.single().is_none() {
            return Self::of_worlds(snapshots);
        }
        let map = ComparedMap::new(both, Both { old: 0, new: 0 });
        let summary = summary(&map.comparison.changes);
        Self { rows: map.rows(0, ""), maps: [map].into(), summary, snapshots, is_complete: false }
    }

    fn of_worlds(snapshots: Both<Arc<Snapshot>>) -> Self {
        let both = snapshots.as_ref().map(Arc::as_ref);
        let pairs = paired_parts(both).into_iter().filter_map(Both::transpose);
        let maps: Arc<[ComparedMap]> = pairs.map(|part| ComparedMap::new(both, part)).collect();
        let layout = layout_changes(both);
        let edited = maps.iter().filter(|map| !map.comparison.is_same()).count();
        let mut rows = Vec::new();
        let mut words = format!("{} edited", count(edited, "map"));
        if !layout.is_empty() {
            words = format!("{words}, {}", summary(&layout));
            rows.push(Row::Heading("Layout".to_owned()));
            rows.extend(layout.into_iter().map(|change| Row::Layout(change.into())));
        }
        for (index, map) in maps.iter().enumerate() {
            rows.extend(map.rows(index, &format!("{} · ", file_name(map.comparison.maps.new.path()))));
        }
        Self { snapshots, maps, summary: words, rows, is_complete: true }
    }

    pub(super) fn with_consequences(&self, consequences: &[Consequence], is_complete: bool) -> Self {
        let heading = (!consequences.is_empty()).then(|| Row::Heading("In play".to_owned()));
        let consequences = consequences.iter().map(|consequence| Row::Consequence(consequence.clone().into()));
        let rows = heading.into_iter().chain(consequences).chain(self.rows.iter().cloned()).collect();
        Self {
            rows,
            is_complete,
            snapshots: self.snapshots.clone(),
            maps: self.maps.clone(),
            summary: self.summary.clone(),
        }
    }

    pub(super) fn is_of(&self, snapshots: &Both<Arc<Snapshot>>) -> bool {
        Arc::ptr_eq(&self.snapshots.old, &snapshots.old) && Arc::ptr_eq(&self.snapshots.new, &snapshots.new)
    }

    /// Where the origin of a new map lies while one side's snapshot is on show.
    pub fn origin_of(&self, map: &ComparedMap, shown: Side) -> DVec2 {
        let position = self.snapshots[shown].parts[map.part[shown]].position;
        if shown == Side::Old { position - map.comparison.screen_shift } else { position }
    }

    /// Where a row's subject lies while one side's snapshot is on show.
    pub fn area_of(&self, row: &Row, shown: Side) -> Option<Rect> {
        let (map, area) = match *row {
            Row::Heading(_) | Row::Layout(_) => return None,
            Row::Consequence(ref consequence) => (self.maps.first()?, consequence.area?),
            Row::Change { map, change } | Row::Edit { map, change, .. } => {
                let comparison = &self.maps[map].comparison;
                let change = &comparison.changes[change];
                (&self.maps[map], comparison.area_of(change.spots[shown].or(change.spot())?))
            }
        };
        Some(area.moved(self.origin_of(map, shown)))
    }
}

//! A report as JSON.

use serde::Serialize;

use super::report::{Outcome, Report};
use crate::diff::{Change, ChangeKind, Changed, Consequence};

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Status {
    Same,
    Changed,
    Added,
    Untracked,
    Removed,
}

#[derive(Default, Serialize)]
struct ByKind<'a> {
    added: Vec<&'a Change>,
    removed: Vec<&'a Change>,
    /// Those that only moved, too.
    changed: Vec<&'a Change>,
}

#[derive(Default, Serialize)]
struct Lists<'a> {
    patches: Vec<&'a Change>,
    objects: ByKind<'a>,
    layers: ByKind<'a>,
    tilesets: ByKind<'a>,
    tiles: ByKind<'a>,
    /// Of the map itself, its project's classes, and a world's layout.
    settings: Vec<&'a Change>,
}

#[derive(Serialize)]
struct Entry<'a> {
    path: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    renamed_from: Option<&'a str>,
    status: Status,
    same: bool,
    shift: [i32; 2],
    cells: u64,
    #[serde(flatten)]
    lists: Lists<'a>,
    play: &'a [Consequence],
}

impl<'a> ByKind<'a> {
    fn list_for(&mut self, kind: ChangeKind) -> &mut Vec<&'a Change> {
        match kind {
            ChangeKind::Added => &mut self.added,
            ChangeKind::Removed => &mut self.removed,
            ChangeKind::Moved | ChangeKind::Changed => &mut self.changed,
        }
    }
}

impl<'a> Lists<'a> {
    fn of(changes: &'a [Change]) -> Self {
        let mut lists = Self::default();
        for change in changes {
            let list = match change.subject {
                Changed::Map | Changed::Class { .. } | Changed::Placement { .. } => &mut lists.settings,
                Changed::Cells { .. } => &mut lists.patches,
                Changed::Object { .. } => lists.objects.list_for(change.kind),
                Changed::Layer { .. } => lists.layers.list_for(change.kind),
                Changed::Tileset { .. } => lists.tilesets.list_for(change.kind),
                Changed::Tile { .. } | Changed::Art { .. } => lists.tiles.list_for(change.kind),
            };
            list.push(change);
        }
        lists
    }
}

pub fn of(report: &Report) -> serde_json::Value {
    let status = match report.outcome {
        Outcome::Added => Status::Added,
        Outcome::Untracked => Status::Untracked,
        Outcome::Removed => Status::Removed,
        _ if report.is_same() => Status::Same,
        _ => Status::Changed,
    };
    let mut entry = Entry {
        path: &report.name,
        renamed_from: report.old_name.as_deref(),
        status,
        same: report.is_same(),
        shift: [0, 0],
        cells: 0,
        lists: Lists::of(report.changes()),
        play: &report.play,
    };
    if let Outcome::Compared(comparison) = &report.outcome {
        entry.shift = comparison.shift.into();
        entry.cells = comparison.cell_count();
    }
    serde_json::json!(entry)
}

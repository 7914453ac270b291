//! Comparing two versions of a map.

mod any_map;
mod command;
mod for_play;
mod in_git;
mod in_window;
mod meaning;

use std::path::Path;

use serde_json::Value;
use tilescope::diff::Comparison;
use tilescope::snapshot::Snapshot;

use crate::support::*;

fn compare_files(old: &Path, new: &Path) -> Comparison {
    let [old, new] = [old, new].map(|path| {
        let snapshot = Snapshot::open(path);
        assert_eq!(messages(&snapshot.trace.problems), [""; 0]);
        snapshot.parts[0].level.map.clone()
    });
    Comparison::new(&old, &new)
}

fn compare(folder: &Folder, old: &Value, new: &Value) -> Comparison {
    compare_files(&folder.json("old.tmj", old), &folder.json("new.tmj", new))
}

/// A line for each change, with its edits after it.
fn told(comparison: &Comparison) -> Vec<String> {
    let line = |change: &tilescope::diff::Change| {
        let edits = change.edits.iter().map(|edit| format!("; {edit}"));
        change.to_string() + &edits.collect::<String>()
    };
    comparison.changes.iter().map(line).collect()
}

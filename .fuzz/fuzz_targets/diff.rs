//! Any two maps compared. The bytes are one map; the other is those bytes less a line, or the demo.
//!
//! `cargo fuzz run --fuzz-dir .fuzz -s none diff FOLDER_OF_TMJ_OR_TMX`
#![no_main]

use std::sync::{Arc, LazyLock};

use tilescope::diff::{Comparison, Marks};
use tilescope::map::Map;
use tilescope::snapshot::Snapshot;

static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    tilescope::demo::unpack(folder.path()).unwrap();
    folder
});
static DEMO: LazyLock<Arc<Map>> = LazyLock::new(|| open("meadow.tmj").unwrap());

fn open(name: &str) -> Option<Arc<Map>> {
    Some(Snapshot::open(FOLDER.path().join(name)).single()?.level.map.clone())
}

fn read(bytes: &[u8]) -> Option<Arc<Map>> {
    std::fs::write(FOLDER.path().join("fuzzed.tmj"), bytes).unwrap();
    open("fuzzed.tmj")
}

/// Without one of its lines, which the bytes themselves choose.
fn shortened(bytes: &[u8]) -> Vec<u8> {
    let mut lines: Vec<&[u8]> = bytes.split(|&byte| byte == b'\n').collect();
    lines.remove(bytes.iter().map(|&byte| usize::from(byte)).sum::<usize>() % lines.len());
    lines.join(&b'\n')
}

fn compare(old: &Arc<Map>, new: &Arc<Map>) {
    let comparison = Comparison::new(old, new);
    let placed: usize = comparison.places().iter().map(|place| place.changes.len()).sum();
    assert_eq!(placed, comparison.changes.len());
    for change in &comparison.changes {
        assert!(!change.to_string().is_empty());
        assert!(change.edits.iter().all(|edit| !edit.to_string().is_empty()));
    }
    Marks::of(&comparison).areas(&comparison);
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(map) = read(bytes) else { return };
    let itself = Comparison::new(&map, &read(bytes).unwrap());
    assert!(itself.is_same(), "{:?}", itself.changes);
    for other in read(&shortened(bytes)).iter().chain([&*DEMO]) {
        compare(&map, other);
        compare(other, &map);
    }
});

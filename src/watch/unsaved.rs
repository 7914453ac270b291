//! Unsaved work from Tiled, which stands in for a map until that is really saved.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::read::{Dependency, Loader, Stamp};

/// For each map that has a stand-in, the hash of its own file when that began.
#[derive(Default)]
pub struct UnsavedWork(FxHashMap<Arc<Path>, Option<u64>>);

impl UnsavedWork {
    /// Tells whether the map must be read again.
    pub fn set(&mut self, loader: &mut Loader, map: Arc<Path>, side_file: Option<Arc<Path>>) -> bool {
        if side_file.is_some() {
            self.0.entry(map.clone()).or_insert_with(|| Stamp::on_disk(&map).content);
        } else if self.0.remove(&map).is_none() {
            return false;
        }
        loader.substitute(map, side_file);
        true
    }

    /// Only new bytes are a save. A reload, a lost event or a change of attributes is none.
    pub fn yield_to_saves(&mut self, loader: &mut Loader, changed: &FxHashSet<Dependency>) {
        let is_saved = |map: &Arc<Path>, hash: &mut Option<u64>| {
            let is_touched = changed.contains(&Dependency { path: map.clone(), listing: None });
            is_touched && Stamp::on_disk(map).content.is_some_and(|now| Some(now) != *hash)
        };
        for (map, _) in self.0.extract_if(is_saved) {
            loader.substitute(map, None);
        }
    }
}

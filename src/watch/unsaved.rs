//! Unsaved work from Tiled, which goes over a map until that is really saved.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::map::PaintedCell;
use crate::read::{Dependency, Loader, Stamp};

/// How a map in Tiled differs from its file. By default it does not.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Unsaved {
    /// A file to read in its place.
    pub copy: Option<Arc<Path>>,
    /// Cells to lay over that.
    pub painted: Vec<PaintedCell>,
}

#[derive(Default)]
pub struct UnsavedMaps(FxHashMap<Arc<Path>, Overlaid>);

struct Overlaid {
    /// The hash of the map's own file when this began.
    saved_hash: Option<u64>,
    copy: Option<Arc<Path>>,
}

impl UnsavedMaps {
    /// Tells whether the snapshot is now out of date.
    pub fn set(&mut self, loader: &mut Loader, map: Arc<Path>, unsaved: Unsaved) -> bool {
        if unsaved == Unsaved::default() {
            let was_overlaid = self.0.remove(&map).is_some();
            if was_overlaid {
                uncover(loader, map);
            }
            return was_overlaid;
        }
        let begin = || Overlaid { saved_hash: Stamp::on_disk(&map).content, copy: None };
        let overlaid = self.0.entry(map.clone()).or_insert_with(begin);
        // A stroke alone has no file read again. A copy that is rewritten is noticed as any other file is.
        if overlaid.copy != unsaved.copy {
            overlaid.copy.clone_from(&unsaved.copy);
            loader.substitute(map.clone(), unsaved.copy);
        }
        loader.paint(map, unsaved.painted);
        true
    }

    /// Only new bytes are a save. A reload, a lost event or a change of attributes is none.
    pub fn yield_to_saves(&mut self, loader: &mut Loader, changed: &FxHashSet<Dependency>) {
        let is_saved = |map: &Arc<Path>, overlaid: &mut Overlaid| {
            let is_touched = changed.contains(&Dependency { path: map.clone(), listing: None });
            is_touched && Stamp::on_disk(map).content.is_some_and(|now| Some(now) != overlaid.saved_hash)
        };
        for (map, _) in self.0.extract_if(is_saved) {
            uncover(loader, map);
        }
    }
}

fn uncover(loader: &mut Loader, map: Arc<Path>) {
    loader.substitute(map.clone(), None);
    loader.paint(map, Vec::new());
}

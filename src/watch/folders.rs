//! Which folders to watch, and which dependencies an event in them touches.
//!
//! Folders are watched rather than files, because a safe save replaces the file.

use std::path::{Path, PathBuf};

use notify::event::{EventKind, ModifyKind};
use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher, WatcherKind};
use rustc_hash::FxHashSet;

use super::index::Index;
use crate::read::Dependency;
use crate::snapshot::Snapshot;

/// How far above the map's own folder a single root lies. Windows lets only what is below it be deleted freely.
const FEWEST_STEPS_UP: usize = 2;
const MOST_STEPS_UP: usize = 4;

pub struct Folders {
    watcher: RecommendedWatcher,
    watched: FxHashSet<PathBuf>,
    index: Index,
    /// Links or folders may have moved since the index was built.
    is_outdated: bool,
}

impl Folders {
    pub fn new(handler: impl notify::EventHandler) -> notify::Result<Self> {
        let kinds = EventKindMask::CORE | EventKindMask::ACCESS_CLOSE;
        let watcher = RecommendedWatcher::new(handler, Config::default().with_event_kinds(kinds))?;
        Ok(Self { watcher, watched: FxHashSet::default(), index: Index::default(), is_outdated: true })
    }

    /// Whether the system says when a writer closes a file.
    pub fn reports_closing() -> bool {
        RecommendedWatcher::kind() == WatcherKind::Inotify
    }

    /// Watches what a snapshot read. Tells whether any watch is new; an error means that a needed one failed.
    pub fn follow(&mut self, snapshot: &Snapshot) -> notify::Result<bool> {
        if !self.is_outdated && self.index.is_of(&snapshot.trace) {
            return Ok(false);
        }
        let index = Index::of(&snapshot.trace);
        // Linux has no watch for a whole tree, and those of single folders are cheap. On Windows each would stop
        // the folders above it from being renamed, and macOS allows few.
        let (wanted, mode) = if cfg!(any(windows, target_os = "macos")) {
            (single_root(&snapshot.path, &index.homes).into_iter().collect(), RecursiveMode::Recursive)
        } else {
            (index.folders.clone(), RecursiveMode::NonRecursive)
        };
        self.unwatch(|folder| !wanted.contains(folder));
        let mut any_new = false;
        for folder in wanted {
            if self.watched.contains(&folder) {
                continue;
            }
            match self.watcher.watch(&folder, mode) {
                Ok(()) => any_new |= self.watched.insert(folder),
                Err(error) if index.homes.contains(&folder) && folder.exists() => return Err(error),
                // It vanished just now, or is an unreadable folder far above. The patrol sees to both.
                Err(_) => {}
            }
        }
        self.index = index;
        self.is_outdated = false;
        Ok(any_new)
    }

    /// The dependencies that an event may have changed.
    pub fn touched_by(&mut self, event: &Event) -> Vec<Dependency> {
        let changes_names = matches!(
            event.kind,
            EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)) | EventKind::Any
        );
        let mut touched = Vec::new();
        for path in &event.paths {
            let named = self.index.named(path);
            touched.extend_from_slice(named);
            if !changes_names {
                continue;
            }
            let behind = self.index.behind(path);
            touched.extend_from_slice(behind);
            touched.extend(self.index.listings_of(path).cloned());
            // A watch follows the old folder, not its name; and a link may lead somewhere new.
            if !behind.is_empty() || !named.is_empty() && path.is_symlink() {
                self.forget(path);
            }
        }
        touched
    }

    /// Drops the watches at and below a path, so that the next `follow` sets them up afresh.
    fn forget(&mut self, path: &Path) {
        self.unwatch(|folder| folder.starts_with(path));
        self.is_outdated = true;
    }

    pub fn forget_all(&mut self) {
        self.forget(Path::new(""));
    }

    fn unwatch(&mut self, is_unwanted: impl Fn(&PathBuf) -> bool) {
        for folder in self.watched.extract_if(is_unwanted) {
            _ = self.watcher.unwatch(&folder);
        }
    }
}

/// A folder that holds the map and the files near it. Those farther off are left to the patrol.
fn single_root(map: &Path, homes: &FxHashSet<PathBuf>) -> Option<PathBuf> {
    let own = dunce::canonicalize(map.ancestors().find(|folder| folder.is_dir())?).ok()?;
    let user_home = std::env::home_dir().unwrap_or_default();
    // So much goes on under these that their events would keep the watcher busy.
    let is_too_wide = |folder: &Path| folder.parent().is_none() || user_home.starts_with(folder);
    let mut root = own.as_path();
    let candidates = own.ancestors().take(MOST_STEPS_UP + 1).take_while(|above| !is_too_wide(above));
    for (steps_up, above) in candidates.enumerate() {
        let holds_more = homes.iter().any(|home| home.starts_with(above) && !home.starts_with(root));
        if steps_up <= FEWEST_STEPS_UP || holds_more {
            root = above;
        }
    }
    Some(root.to_owned())
}

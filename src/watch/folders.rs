//! Which folders to watch, and which dependencies an event in them touches.
//!
//! Folders are watched rather than files, because a safe save replaces the file. All folders above
//! are watched too, since any of them may be deleted, renamed or not exist yet.

use std::path::{Path, PathBuf};

use notify::event::{EventKind, ModifyKind};
use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher, WatcherKind};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::read::{Dependency, Trace};

pub struct Folders {
    watcher: RecommendedWatcher,
    watched: FxHashSet<PathBuf>,
    /// Each dependency under its own real path, and under every folder on the way to it.
    reached_through: FxHashMap<PathBuf, Vec<Dependency>>,
    /// Listings, by their real folder.
    listings: FxHashMap<PathBuf, Vec<Dependency>>,
    /// The dependencies that the two maps were built from.
    indexed: FxHashSet<Dependency>,
}

impl Folders {
    pub fn new(handler: impl notify::EventHandler) -> notify::Result<Self> {
        let watcher = RecommendedWatcher::new(
            handler,
            Config::default().with_event_kinds(EventKindMask::CORE | EventKindMask::ACCESS_CLOSE),
        )?;
        let (watched, reached_through, listings, indexed) = Default::default();
        Ok(Self { watcher, watched, reached_through, listings, indexed })
    }

    /// Whether the system says when a writer closes a file.
    pub fn reports_closing() -> bool {
        RecommendedWatcher::kind() == WatcherKind::Inotify
    }

    /// Watches what a trace read. Tells whether any watch is new; an error means that a needed one failed.
    pub fn follow(&mut self, trace: &Trace) -> notify::Result<bool> {
        if self.indexed.len() == trace.dependencies.len()
            && trace.dependencies.keys().all(|dependency| self.indexed.contains(dependency))
        {
            return Ok(false);
        }
        self.indexed = trace.dependencies.keys().cloned().collect();
        (self.reached_through, self.listings) = Default::default();
        let (mut real_folders, mut wanted, mut needed) =
            (FxHashMap::default(), FxHashSet::default(), FxHashSet::default());
        for (dependency, stamp) in &trace.dependencies {
            let target = dunce::canonicalize(&dependency.path).ok();
            let steps = dependency.path.ancestors().chain(target.iter().flat_map(|target| target.ancestors()));
            let mut names = FxHashSet::default();
            for (folder, name) in steps.filter_map(|step| Some((step.parent()?, step.file_name()?))) {
                let real: &Option<PathBuf> = real_folders
                    .entry(folder.to_owned())
                    .or_insert_with(|| dunce::canonicalize(folder).ok().filter(|real| real.is_dir()));
                names.extend(real.as_ref().map(|real| real.join(name)));
                wanted.extend(real.clone());
            }
            names.into_iter().for_each(|name| self.reached_through.entry(name).or_default().push(dependency.clone()));
            match target {
                Some(folder) if dependency.listing.is_some() => {
                    wanted.insert(folder.clone());
                    self.listings.entry(folder).or_default().push(dependency.clone());
                }
                Some(file) if stamp.content.is_some() => needed.extend(file.parent().map(Path::to_owned)),
                _ => {}
            }
        }
        for folder in self.watched.extract_if(|folder| !wanted.contains(folder)) {
            _ = self.watcher.unwatch(&folder);
        }
        let mut any_new = false;
        for folder in wanted.into_iter().filter(|folder| !self.watched.contains(folder)).collect::<Vec<_>>() {
            match self.watcher.watch(&folder, RecursiveMode::NonRecursive) {
                Ok(()) => any_new |= self.watched.insert(folder),
                Err(error) if needed.contains(&folder) && folder.exists() => return Err(error),
                // It vanished just now, or is an unreadable folder far above.
                Err(_) if !folder.exists() => (any_new, self.indexed) = (true, FxHashSet::default()),
                Err(_) => {}
            }
        }
        Ok(any_new)
    }

    /// The dependencies that an event may have changed.
    pub fn touched_by(&mut self, event: &Event) -> Vec<Dependency> {
        let renames = matches!(
            event.kind,
            EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)) | EventKind::Any
        );
        let mut touched = Vec::new();
        for path in &event.paths {
            let through = self.reached_through.get(path).map_or(&[][..], Vec::as_slice);
            if !renames {
                touched.extend(
                    through
                        .iter()
                        .filter(|dependency| dependency.listing.is_none() && !self.watched.contains(path))
                        .cloned(),
                );
                continue;
            }
            touched.extend(through.iter().cloned());
            let listed = path.parent().and_then(|folder| self.listings.get(folder)).into_iter().flatten();
            touched.extend(
                listed
                    .filter(|dependency| {
                        dependency.listing.is_some_and(|listing| listing.includes(path) || path.is_dir())
                    })
                    .cloned(),
            );
            // A watch follows the old folder, not its name; and a link may lead somewhere new.
            if self.watched.contains(path) || !through.is_empty() && (path.is_symlink() || !path.is_file()) {
                self.forget(path);
            }
        }
        touched
    }

    /// Drops the watches at and below a path, so that the next `follow` sets them up afresh.
    pub fn forget(&mut self, path: &Path) {
        for folder in self.watched.extract_if(|folder| folder.starts_with(path)) {
            _ = self.watcher.unwatch(&folder);
        }
        self.indexed.clear();
    }
}

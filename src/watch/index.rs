//! From the real paths that events name to the dependencies that they touch.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::read::{Dependency, Listing, Trace};

type ByPath = FxHashMap<PathBuf, Vec<Dependency>>;

#[derive(Default)]
pub struct Index {
    dependencies: FxHashSet<Dependency>,
    /// Each dependency under its own name and, if that is a link, under its target's.
    named: ByPath,
    /// Each dependency under every folder and link on the way to it.
    behind: ByPath,
    /// Listings, by their real folder.
    listings: ByPath,
    /// The folders that hold a file which was read, or whose maps are listed.
    pub homes: FxHashSet<PathBuf>,
    /// Those, and every folder on the way to any dependency.
    pub folders: FxHashSet<PathBuf>,
}

impl Index {
    pub fn of(trace: &Trace) -> Self {
        let mut index = Self::default();
        let mut real_folders = FxHashMap::default();
        for (dependency, stamp) in &trace.dependencies {
            index.dependencies.insert(dependency.clone());
            index.add_steps(&dependency.path, dependency, &mut real_folders);
            let Ok(target) = dunce::canonicalize(&dependency.path) else { continue };
            if *target != *dependency.path {
                index.add_steps(&target, dependency, &mut real_folders);
            }
            if dependency.listing.is_some_and(Listing::is_of_a_folder) {
                if dependency.listing == Some(Listing::Maps) {
                    index.homes.insert(target.clone());
                }
                index.folders.insert(target.clone());
                index.listings.entry(target).or_default().push(dependency.clone());
            } else if stamp.content.is_some() {
                index.homes.extend(target.parent().map(Path::to_owned));
            }
        }
        index
    }

    fn add_steps(
        &mut self,
        path: &Path,
        dependency: &Dependency,
        real_folders: &mut FxHashMap<PathBuf, Option<PathBuf>>,
    ) {
        for step in path.ancestors() {
            let (Some(folder), Some(name)) = (step.parent(), step.file_name()) else { continue };
            let find_real = || dunce::canonicalize(folder).ok().filter(|real| real.is_dir());
            let Some(real) = real_folders.entry(folder.to_owned()).or_insert_with(find_real) else { continue };
            self.folders.insert(real.clone());
            let is_folder = step != path || dependency.listing.is_some_and(Listing::is_of_a_folder);
            let by_path = if is_folder { &mut self.behind } else { &mut self.named };
            by_path.entry(real.join(name)).or_default().push(dependency.clone());
        }
    }

    pub fn is_of(&self, trace: &Trace) -> bool {
        self.dependencies.len() == trace.dependencies.len()
            && trace.dependencies.keys().all(|dependency| self.dependencies.contains(dependency))
    }

    /// The dependencies that are this very file.
    pub fn named(&self, path: &Path) -> &[Dependency] {
        self.named.get(path).map_or(&[], Vec::as_slice)
    }

    /// Those that are reached through this folder or link.
    pub fn behind(&self, path: &Path) -> &[Dependency] {
        self.behind.get(path).map_or(&[], Vec::as_slice)
    }

    /// The listings that this path would be in.
    pub fn listings_of(&self, path: &Path) -> impl Iterator<Item = &Dependency> {
        let beside = path.parent().and_then(|folder| self.listings.get(folder));
        let may_hold = move |listing: Listing| listing.includes(path) || listing == Listing::Maps && path.is_dir();
        beside.into_iter().flatten().filter(move |dependency| dependency.listing.is_some_and(may_hold))
    }
}

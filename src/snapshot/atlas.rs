//! Reading every map of a game at once: those that were asked for, and those that their doors lead to.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use glam::DVec2;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use rustc_hash::FxHashSet;

use super::{Part, Request, Snapshot, parts};
use crate::panics;
use crate::problem::{Code, Problem};
use crate::read::{Document, DocumentKind, Loader, PlacedMap, Reader, has_extension, is_collection};

/// How far beyond the maps that were asked for to read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// Through one door, and along a chain of levels to its end.
    Neighbours,
    /// Through every door.
    Everything,
}

/// Where each part of a game's snapshot came from.
#[derive(Debug, Clone, Default)]
pub struct Atlas {
    pub pages: Vec<AtlasPage>,
    pub worlds: Vec<WorldPlan>,
    /// A folder or a project was asked for, so no map of the game is left out.
    pub is_whole: bool,
}

#[derive(Debug, Clone)]
pub struct AtlasPage {
    pub path: Arc<Path>,
    /// An index into the snapshot's parts. None if the map could not be read.
    pub part: Option<usize>,
    /// It was asked for, rather than found behind a door.
    pub is_listed: bool,
    /// Those met in reading it.
    pub problems: Vec<Problem>,
}

#[derive(Debug, Clone)]
pub struct WorldPlan {
    pub path: Arc<Path>,
    pub positions: Vec<(Arc<Path>, DVec2)>,
}

/// Hears how many files have been read, and how many are known of.
pub type ReadingProgress<'a> = &'a (dyn Fn(usize, usize) + Sync);

struct FileRead {
    path: Arc<Path>,
    document: Option<Document>,
    problems: Vec<Problem>,
}

struct Gathering<'a> {
    reader: &'a Reader<'a>,
    loader: &'a Loader,
    request: &'a Request,
    previous: Option<&'a Snapshot>,
    progress: ReadingProgress<'a>,
    project: Option<Arc<Path>>,
    seen: FxHashSet<Arc<Path>>,
    atlas: Atlas,
    parts: Vec<Part>,
}

/// Runs work on a whole game on threads of its own. On the shared ones, a frame would wait for it to end.
pub fn in_background<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| ThreadPoolBuilder::new().build().ok());
    match &*POOL {
        Some(pool) => pool.install(work),
        None => work(),
    }
}

impl Snapshot {
    /// Reads `request.path` and the `others` as one game. Only the listed maps' problems are in the trace.
    pub fn load_game(
        loader: &Loader,
        request: &Request,
        others: &[PathBuf],
        previous: Option<&Self>,
        progress: ReadingProgress,
    ) -> Self {
        let ((path, listing, atlas, parts), trace) = loader.read(|reader| {
            let path = reader.real_path(&request.path);
            let is_whole = is_collection(&path);
            let mut listing = if is_whole { list(reader, &path) } else { vec![request.path.clone()] };
            listing.extend_from_slice(others);
            let mut gathering = Gathering {
                reader,
                loader,
                request,
                previous,
                progress,
                project: (is_whole && !reader.is_folder(&path)).then(|| path.clone()),
                seen: FxHashSet::default(),
                atlas: Atlas { is_whole, ..Atlas::default() },
                parts: Vec::new(),
            };
            gathering.add_listed(&listing);
            gathering.follow_doors();
            (path, listing, gathering.atlas, gathering.parts)
        });
        let kind = (!parts.is_empty()).then_some(DocumentKind::World);
        Self { request: request.clone(), path, kind, parts, listing, atlas, trace, unsaved: false }
    }
}

fn list(reader: &Reader, collection: &Arc<Path>) -> Vec<PathBuf> {
    let listing = reader.maps_under(collection).map_err(|problem| reader.report(problem));
    if listing.as_ref().is_ok_and(Vec::is_empty) {
        reader.report(Problem::error(Code::MissingFile, collection.clone(), "it holds no Tiled maps"));
    }
    listing.unwrap_or_default()
}

impl Gathering<'_> {
    /// Worlds come last, when the maps that they share with the listing have been read.
    fn add_listed(&mut self, listing: &[PathBuf]) {
        let (worlds, mut maps): (Vec<_>, Vec<_>) =
            listing.iter().cloned().partition(|path| has_extension(path, &["world"]));
        self.add(&maps, true);
        maps.clear();
        for FileRead { path, document, problems } in self.read(&worlds) {
            for problem in problems {
                self.reader.report(problem);
            }
            let placed = document.map_or_default(|document| document.maps);
            let positions: Vec<_> = placed.iter().map(|placed| (placed.map.path().clone(), placed.position)).collect();
            maps.extend(positions.iter().filter(|(map, _)| !self.seen.contains(map)).map(|(map, _)| map.to_path_buf()));
            self.atlas.worlds.push(WorldPlan { path, positions });
        }
        self.add(&maps, true);
    }

    fn follow_doors(&mut self) {
        let listed = self.parts.len();
        let mut followed = 0;
        while followed < self.parts.len() {
            let mut beyond = Vec::new();
            for (index, part) in self.parts.iter().enumerate().skip(followed) {
                let follows_all = index < listed || self.request.extent == Some(Extent::Everything);
                let doors = part.level.actors.iter().filter(|actor| follows_all || actor.ends_level());
                let paths = doors.filter_map(|door| door.next_map()).filter_map(|name| part.next_levels.get(name));
                beyond.extend(paths.filter(|path| !self.seen.contains(*path)).map(|path| path.to_path_buf()));
            }
            followed = self.parts.len();
            beyond.sort();
            beyond.dedup();
            self.add(&beyond, false);
        }
    }

    fn read(&self, paths: &[PathBuf]) -> Vec<FileRead> {
        let done = AtomicUsize::new(self.seen.len());
        let read = |path: &PathBuf| {
            let (document, problems) = self.reader.apart(|reader| {
                reader.document(path, self.project.as_ref()).map_err(|problem| reader.report(problem)).ok()
            });
            (self.progress)(done.fetch_add(1, Ordering::Relaxed) + 1, self.seen.len() + paths.len());
            FileRead { path: self.reader.real_path(path), document, problems }
        };
        paths.par_iter().map(read).collect()
    }

    fn add(&mut self, paths: &[PathBuf], is_listed: bool) {
        if paths.is_empty() {
            return;
        }
        let first_page = self.atlas.pages.len();
        let mut maps = Vec::new();
        for FileRead { path, document, problems } in self.read(paths) {
            if !self.seen.insert(path.clone()) {
                continue;
            }
            if is_listed {
                problems.iter().for_each(|problem| self.reader.report(problem.clone()));
            }
            let document = document.filter(|document| document.kind != DocumentKind::World);
            let part = document.is_some().then_some(self.parts.len() + maps.len());
            for placed in document.into_iter().flat_map(|document| document.maps) {
                maps.push(PlacedMap { map: self.loader.with_painted_cells(&placed.map), ..placed });
            }
            self.atlas.pages.push(AtlasPage { path, part, is_listed, problems });
        }
        match panics::catching(|| parts(self.reader, &maps, &self.request.choices, self.previous)) {
            Ok(parts) => self.parts.extend(parts),
            Err(panic) => {
                self.reader.report(panic.about(&self.request.path));
                for page in &mut self.atlas.pages[first_page..] {
                    page.part = None;
                }
            }
        }
    }
}

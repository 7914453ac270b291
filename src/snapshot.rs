//! Everything that one path opens as, read at one moment. It never changes afterwards.

mod atlas;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::DVec2;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::atlas::{Atlas, AtlasPage, Extent, WorldPlan, in_background};
use crate::level::{Actor, Level};
use crate::panics::{self, Panic};
use crate::problem::{Code, Problem};
use crate::read::{Dependency, DocumentKind, Loader, PlacedMap, Reader, Stamp, Trace, is_collection};
use crate::rules::{Choices, Rules, RulesFile};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Request {
    /// A map, tileset, world, project or folder.
    pub path: PathBuf,
    /// The project or folder whose maps to list, when `path` is one of them.
    pub collection: Option<PathBuf>,
    /// With one, `path` is read as a game, and every map of that is a part.
    pub extent: Option<Extent>,
    pub choices: Choices,
    /// Lets whoever asks recognise the answer.
    pub serial: u64,
}

#[derive(Debug, Clone)]
pub struct Snapshot {
    pub request: Request,
    /// The file on show, with links followed. For a project or folder it is the first map.
    pub path: Arc<Path>,
    /// None if it could not be read.
    pub kind: Option<DocumentKind>,
    pub parts: Vec<Part>,
    /// The maps of the collection, or else those beside `path`.
    pub listing: Vec<PathBuf>,
    /// Empty unless this is a game.
    pub atlas: Atlas,
    pub trace: Trace,
    /// It shows work that Tiled has not saved.
    pub unsaved: bool,
}

/// One map of a snapshot.
#[derive(Debug, Clone)]
pub struct Part {
    pub level: Arc<Level>,
    pub position: DVec2,
    pub rules_file: Option<Arc<Path>>,
    /// The files that exist of those that `sound` properties name, by the path as written.
    pub sounds: FxHashMap<String, Arc<Path>>,
    /// The maps that exist of those that exits name.
    pub next_levels: FxHashMap<String, Arc<Path>>,
    /// What an exit that leads nowhere may have been meant to name. Empty if there is no such exit.
    pub maps_beside: Vec<PathBuf>,
}

impl Part {
    /// Whether checking the other would find the same.
    pub fn checks_like(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.level, &other.level)
            && self.sounds == other.sounds
            && self.next_levels == other.next_levels
            && self.maps_beside == other.maps_beside
    }

    /// Whether an actor names a map that does not exist, and that the game's code does not handle.
    pub fn leads_nowhere(&self, actor: &Actor) -> bool {
        let is_known = |name: &str| self.next_levels.contains_key(name) || self.level.rules.is_handled_in_code(name);
        actor.next_map().is_some_and(|name| !is_known(name))
    }
}

pub fn new_loader() -> Loader {
    Loader::new(crate::draw::rasterise)
}

impl Snapshot {
    /// Reads a path afresh, with nothing chosen.
    pub fn open(path: impl AsRef<Path>) -> Self {
        Self::load(&new_loader(), &Request { path: path.as_ref().to_owned(), ..Request::default() }, None)
    }

    /// Levels whose map and rules have not changed are shared with `previous`.
    pub fn load(loader: &Loader, request: &Request, previous: Option<&Self>) -> Self {
        if request.extent.is_some() {
            return in_background(|| Self::load_game(loader, request, &[], previous, &|_, _| {}));
        }
        let ((path, kind, parts, listing), trace) = loader.read(|reader| {
            let given = reader.real_path(&request.path);
            let collection = if is_collection(&given) {
                Some(given.clone())
            } else {
                request.collection.as_deref().map(|path| reader.real_path(path))
            };
            let listing = match &collection {
                Some(collection) => {
                    reader.maps_under(collection).map_err(|problem| reader.report(problem)).unwrap_or_default()
                }
                None => reader.maps_in(given.parent().unwrap_or(&given)),
            };
            let as_given = match listing.first() {
                Some(first) if is_collection(&given) => first,
                _ => &request.path,
            };
            let path = reader.real_path(as_given);
            let is_listed = || listing.iter().any(|listed| *listed == *path || listed == as_given);
            let project = collection.filter(|collection| !reader.is_folder(collection) && is_listed());
            let document = match is_collection(&path) {
                true => Err(Problem::error(Code::MissingFile, path.clone(), "it holds no Tiled maps")),
                false => reader.document(as_given, project.as_ref()),
            };
            let mut document = document.map_err(|problem| reader.report(problem)).ok();
            for placed in document.iter_mut().flat_map(|document| &mut document.maps) {
                placed.map = loader.with_painted_cells(&placed.map);
            }
            let maps = document.as_ref().map_or(&[][..], |document| &document.maps);
            // Caught here, where the files that were read are known, so that a save of any of them is noticed.
            let parts = panics::catching(|| parts(reader, maps, &request.choices, previous)).unwrap_or_else(|panic| {
                let last_good = previous.filter(|previous| previous.path == path);
                reader.report(stale_after(&panic, &path));
                last_good.map_or_default(|previous| previous.parts.clone())
            });
            (path, document.map(|document| document.kind), parts, listing)
        });
        let unsaved = parts.iter().any(|part| loader.has_unsaved_work(part.level.map.path()));
        Self { request: request.clone(), unsaved, path, kind, parts, listing, atlas: Atlas::default(), trace }
    }

    /// What stands in for a snapshot that could not be made: the last one of that path, marked stale.
    pub(crate) fn after_panic(request: &Request, previous: Option<&Self>, panic: &Panic) -> Self {
        let mut snapshot = match previous.filter(|previous| previous.request.path == request.path) {
            Some(previous) => Self { request: request.clone(), ..previous.clone() },
            None => Self::unread(request),
        };
        snapshot.trace.problems.retain(|problem| problem.code != Code::InternalError);
        snapshot.trace.problems.push(stale_after(panic, &snapshot.path));
        snapshot
    }

    fn unread(request: &Request) -> Self {
        let path: Arc<Path> = std::path::absolute(&request.path).unwrap_or_else(|_| request.path.clone()).into();
        let mut trace = Trace::default();
        trace.dependencies.insert(Dependency { path: path.clone(), listing: None }, Stamp::on_disk(&path));
        Self {
            request: request.clone(),
            path,
            kind: None,
            parts: Vec::new(),
            listing: Vec::new(),
            atlas: Atlas::default(),
            trace,
            unsaved: false,
        }
    }

    /// The one map, unless this is a world.
    pub fn single(&self) -> Option<&Part> {
        if self.kind == Some(DocumentKind::World) { None } else { self.parts.first() }
    }

    /// The problems of files whose last good version is on show.
    pub fn stale(&self) -> impl Iterator<Item = &Problem> {
        self.trace.problems.iter().filter(|problem| problem.stale)
    }
}

fn stale_after(panic: &Panic, file: &Path) -> Problem {
    let mut problem = panic.about(file);
    problem.stale = true;
    problem
}

fn parts(reader: &Reader, maps: &[PlacedMap], choices: &Choices, previous: Option<&Snapshot>) -> Vec<Part> {
    let folders: FxHashSet<_> = maps.iter().map(|placed| placed.map.source.folder()).collect();
    let files: FxHashMap<_, _> =
        folders.into_iter().map(|folder| (folder, RulesFile::find(reader, folder, choices))).collect();
    let known: FxHashMap<_, _> =
        previous.iter().flat_map(|previous| &previous.parts).map(|part| (part.level.map.path(), &part.level)).collect();
    let part = |PlacedMap { map, position }: &PlacedMap| {
        let file = files[map.source.folder()].as_deref();
        let rules = Rules::for_map(map, file, choices);
        let before = known.get(map.path()).copied();
        let same = before.filter(|level| Arc::ptr_eq(&level.map, map) && level.rules == rules);
        let level = same.cloned().unwrap_or_else(|| Level::after(before.map(Arc::as_ref), map.clone(), rules).into());
        let rules_file = file.and_then(|file| file.path.clone());
        let mut part = Part {
            position: *position,
            rules_file,
            sounds: sounds(reader, &level),
            next_levels: next_levels(reader, &level),
            maps_beside: Vec::new(),
            level,
        };
        if part.level.actors.iter().any(|actor| part.leads_nowhere(actor)) {
            part.maps_beside = reader.maps_in(map.source.folder());
        }
        part
    };
    maps.par_iter().map(part).collect()
}

fn sounds(reader: &Reader, level: &Level) -> FxHashMap<String, Arc<Path>> {
    let (map, mut tried, mut found) = (&level.map, FxHashSet::default(), FxHashMap::default());
    for (object, actor) in map.objects.iter().zip(&level.actors) {
        for sound in actor.sounds.iter().filter(|sound| tried.insert(&sound.path)) {
            let folders =
                map.tile_of(object).map(|tile| tile.tileset.source.folder()).into_iter().chain([map.source.folder()]);
            let file =
                folders.flat_map(|folder| sound.candidates(folder)).map(Arc::from).find(|path| reader.exists(path));
            found.extend(file.map(|file| (sound.path.clone(), file)));
        }
    }
    found
}

fn next_levels(reader: &Reader, level: &Level) -> FxHashMap<String, Arc<Path>> {
    let names: FxHashSet<_> = level.actors.iter().filter_map(|actor| actor.next_map()).collect();
    let own = level.map.path().extension().unwrap_or_default().to_string_lossy();
    let extensions = [&own, "tmj", "tmx", "json"];
    let find = |name: &str| {
        let as_written = crate::read::has_extension(Path::new(name), &extensions).then(|| name.to_owned());
        let spellings = as_written.into_iter().chain(extensions.map(|extension| format!("{name}.{extension}")));
        let mut paths = spellings.map(|spelling| crate::read::resolve(level.map.source.folder(), &spelling));
        Some((name.to_owned(), reader.real_path(&paths.find(|path| reader.exists(path))?)))
    };
    names.into_iter().filter_map(find).collect()
}

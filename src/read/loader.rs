//! Remembers what each file gave, so that a reload reads only what changed.

use std::any::{Any, TypeId};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use rustc_hash::{FxHashMap, FxHashSet};

use super::batches::{Batch, KnownBatches};
use super::dependency::{Dependency, Listing, Stamp};
use super::files::{self, Spellings};
use super::storage::{Disk, Entry, EntryKind, Storage};
use super::{limits, paths};
use crate::map::{Bitmap, Cells, Map, PaintedCell};
use crate::panics;
use crate::problem::{Code, Problem, Source, file_name};

/// What a piece of reading touched, and what it found wrong.
#[derive(Debug, Clone, Default)]
pub struct Trace {
    pub dependencies: FxHashMap<Dependency, Stamp>,
    pub problems: Vec<Problem>,
}

impl Trace {
    /// Paths are slow to hash, so it looks up those of the smaller set.
    fn rests_on_any(&self, files: &FxHashSet<Dependency>) -> bool {
        if files.len() < self.dependencies.len() {
            files.iter().any(|file| self.dependencies.contains_key(file))
        } else {
            self.dependencies.keys().any(|dependency| files.contains(dependency))
        }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    kind: TypeId,
    path: Arc<Path>,
    variant: u64,
}

#[derive(Clone)]
struct Memory {
    value: Arc<dyn Any + Send + Sync>,
    trace: Arc<Trace>,
    current: bool,
}

pub struct Loader {
    storage: Arc<dyn Storage>,
    entries: Mutex<FxHashMap<Key, Memory>>,
    /// Tile layers by the hash of their data.
    layers: Mutex<FxHashMap<u128, Weak<Cells>>>,
    /// The objects that each file held when it was last read.
    batches: Mutex<FxHashMap<Arc<Path>, KnownBatches>>,
    /// Kept for one load.
    spellings: Spellings,
    /// Files to read in place of others: Tiled's copies of unsaved work.
    substitutes: FxHashMap<Arc<Path>, Arc<Path>>,
    /// Cells that have been painted in Tiled, by their map.
    painted: FxHashMap<Arc<Path>, Vec<PaintedCell>>,
    /// Draws a map that serves as an image.
    pub(super) rasterise: fn(&Map) -> Result<Bitmap, String>,
    /// Decode the images of hidden layers, which an export has no use for.
    pub hidden_images: bool,
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Loader {
    pub fn new(rasterise: fn(&Map) -> Result<Bitmap, String>) -> Self {
        Self {
            storage: Arc::new(Disk),
            entries: Mutex::default(),
            layers: Mutex::default(),
            batches: Mutex::default(),
            spellings: Spellings::default(),
            substitutes: FxHashMap::default(),
            painted: FxHashMap::default(),
            rasterise,
            hidden_images: true,
        }
    }

    /// The same for files that are not on the disk.
    pub fn reading_from(self, storage: Arc<dyn Storage>) -> Self {
        Self { storage, ..self }
    }

    /// Runs a whole load, then forgets the files that it no longer needed.
    pub fn read<T>(&self, load: impl FnOnce(&Reader) -> T) -> (T, Trace) {
        let reader = Reader { loader: self, chain: Vec::new(), trace: Mutex::default() };
        let value = load(&reader);
        let mut trace = reader.into_trace();
        let used: FxHashSet<_> = trace.dependencies.keys().map(|dependency| &dependency.path).collect();
        lock(&self.entries).retain(|key, memory| {
            // A change to what is no longer watched would go unheard.
            memory.current &= memory.trace.dependencies.keys().all(|needed| trace.dependencies.contains_key(needed));
            used.contains(&key.path)
        });
        lock(&self.batches).retain(|path, known| {
            known.retain(|batch| batch.trace.dependencies.keys().all(|needed| trace.dependencies.contains_key(needed)));
            used.contains(path)
        });
        self.spellings.forget();
        lock(&self.layers).retain(|_, cells| cells.strong_count() > 0);
        tidy(&mut trace.problems);
        (value, trace)
    }

    /// Marks for re-reading all that rests on these.
    pub fn invalidate(&mut self, changed: &FxHashSet<Dependency>) {
        for entry in lock(&self.entries).values_mut() {
            entry.current &= !entry.trace.rests_on_any(changed);
        }
        for known in lock(&self.batches).values_mut() {
            known.retain(|batch| !batch.trace.rests_on_any(changed));
        }
    }

    /// Reads `side_file` wherever `path` is wanted, until `path` itself changes or None is given.
    pub fn substitute(&mut self, path: Arc<Path>, side_file: Option<Arc<Path>>) {
        self.invalidate(&FxHashSet::from_iter([Dependency { path: path.clone(), listing: None }]));
        match side_file {
            Some(side_file) => self.substitutes.insert(path, side_file),
            None => self.substitutes.remove(&path),
        };
    }

    pub fn is_substituted(&self, path: &Path) -> bool {
        self.substitutes.contains_key(path)
    }

    /// Lays these cells over a map from now on, in place of any before.
    pub fn paint(&mut self, map: Arc<Path>, cells: Vec<PaintedCell>) {
        if cells.is_empty() {
            self.painted.remove(&map);
        } else {
            self.painted.insert(map, cells);
        }
    }

    /// The map as it was read stays remembered, so a stroke costs no parsing.
    pub fn with_painted_cells(&self, map: &Arc<Map>) -> Arc<Map> {
        self.painted.get(map.path()).map_or_else(|| map.clone(), |cells| map.painted_with(cells).into())
    }

    pub fn has_unsaved_work(&self, map: &Path) -> bool {
        self.is_substituted(map) || self.painted.contains_key(map)
    }

    pub(super) fn take_batches(&self, path: &Path) -> KnownBatches {
        lock(&self.batches).remove(path).unwrap_or_default()
    }

    pub(super) fn keep_batch(&self, path: &Arc<Path>, batch: Arc<Batch>) {
        lock(&self.batches).entry(path.clone()).or_default().insert(batch);
    }

    pub(super) fn side_file_of(&self, path: &Path) -> Option<&Arc<Path>> {
        self.substitutes.get(path)
    }
}

/// Threads report in any order, and two maps that share a tileset both report its problems.
fn tidy(problems: &mut Vec<Problem>) {
    let key =
        |problem: &Problem| (problem.file.clone(), problem.spot.as_ref().map(|spot| spot.1), problem.message.clone());
    problems.sort_by_cached_key(key);
    problems.dedup_by(|a, b| key(a) == key(b));
    // One missing template may be named by thousands of objects.
    let mut grouped: Vec<Problem> = Vec::new();
    let mut firsts = FxHashMap::default();
    for problem in problems.drain(..) {
        let first = *firsts.entry((problem.file.clone(), problem.message.clone())).or_insert(grouped.len());
        match grouped.get_mut(first) {
            Some(first) => first.count += problem.count,
            None => grouped.push(problem),
        }
    }
    *problems = grouped;
}

/// The reading of one file. It may be shared between threads.
pub struct Reader<'a> {
    pub(super) loader: &'a Loader,
    /// The files whose reading led here.
    chain: Vec<Key>,
    trace: Mutex<Trace>,
}

impl Reader<'_> {
    fn into_trace(self) -> Trace {
        self.trace.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// What is asked of it directly is not watched.
    pub fn storage(&self) -> &dyn Storage {
        &*self.loader.storage
    }

    /// Does a piece of reading whose trace is wanted by itself.
    pub(super) fn traced<T>(&self, read: impl FnOnce(&Reader) -> T) -> (T, Trace) {
        let reader = Reader { loader: self.loader, chain: self.chain.clone(), trace: Mutex::default() };
        (read(&reader), reader.into_trace())
    }

    pub(super) fn absorb(&self, other: &Trace) {
        let mut trace = lock(&self.trace);
        trace.dependencies.extend(other.dependencies.iter().map(|(dependency, stamp)| (dependency.clone(), *stamp)));
        trace.problems.extend(other.problems.iter().cloned());
    }

    fn depend(&self, path: &Arc<Path>, listing: Option<Listing>, stamp: Stamp) {
        lock(&self.trace).dependencies.insert(Dependency { path: path.clone(), listing }, stamp);
    }

    /// Hands back the problems that some reading meets, rather than reporting them.
    pub fn apart<T>(&self, read: impl FnOnce(&Reader) -> T) -> (T, Vec<Problem>) {
        let (value, mut trace) = self.traced(read);
        let mut problems = std::mem::take(&mut trace.problems);
        tidy(&mut problems);
        self.absorb(&trace);
        (value, problems)
    }

    pub fn report(&self, problem: Problem) {
        lock(&self.trace).problems.push(problem);
    }

    /// Reports a file that `source` names at `at`; if it is missing, the fault lies with the name.
    pub(super) fn report_named(&self, problem: Problem, source: &Arc<Source>, at: usize) {
        let help = format!("Restore {}, or point Tiled at its new place.", file_name(&problem.file));
        self.report(if problem.code == Code::MissingFile { problem.with_help(help).at(source, at) } else { problem });
    }

    pub(super) fn bytes(&self, path: &Arc<Path>) -> Result<Vec<u8>, Problem> {
        if let Some(bytes) = paths::built_in(path) {
            return Ok(bytes.to_vec());
        }
        let (bytes, stamp) = files::read_bytes(self.storage(), path);
        self.depend(path, None, stamp);
        bytes.map_err(|error| files::unreadable(self.storage(), &self.loader.spellings, path, &error))
    }

    pub fn text(&self, path: &Arc<Path>) -> Result<Arc<Source>, Problem> {
        let on_disk = self.loader.substitutes.get(path).inspect(|_| _ = self.exists(path)).unwrap_or(path);
        files::decode(path.clone(), self.bytes(on_disk)?)
    }

    /// What a path names, if anything. A change in that is watched for.
    pub(super) fn entry(&self, path: &Arc<Path>) -> Option<Entry> {
        let entry = self.storage().entry(path).ok();
        let dependency = Dependency { path: path.clone(), listing: None };
        lock(&self.trace).dependencies.entry(dependency).or_insert(Stamp::of(entry));
        entry
    }

    /// Whether a path names a file.
    pub fn exists(&self, path: &Arc<Path>) -> bool {
        self.entry(path).is_some_and(|entry| entry.kind == EntryKind::File)
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        self.storage().entry(path).is_ok_and(|entry| entry.kind == EntryKind::Folder)
    }

    pub(super) fn list(&self, folder: &Path, listing: Listing) -> Vec<PathBuf> {
        let (paths, stamp) = listing.scan(self.storage(), folder);
        self.depend(&folder.into(), Some(listing), stamp);
        paths
    }

    /// Calls `read` unless its result is known. If it fails, the last good result is kept and marked stale.
    pub fn memo<T: Any + Send + Sync>(
        &self,
        path: &Arc<Path>,
        variant: u64,
        read: impl FnOnce(&Reader) -> Result<T, Problem>,
    ) -> Result<Arc<T>, Problem> {
        let key = Key { kind: TypeId::of::<T>(), path: path.clone(), variant };
        if self.chain.contains(&key) || self.chain.len() > limits::FILE_DEPTH {
            return Err(Problem::error(Code::BadFile, path.clone(), format!("{} includes itself", file_name(path))));
        }
        let known = lock(&self.loader.entries).get(&key).cloned();
        let entry = match known {
            Some(entry) if entry.current => entry,
            last_good => {
                let chain = self.chain.iter().chain([&key]).cloned().collect();
                let reader = Reader { loader: self.loader, chain, trace: Mutex::default() };
                let result = panics::catching(|| read(&reader)).unwrap_or_else(|panic| Err(panic.about(path)));
                let mut trace = reader.into_trace();
                tidy(&mut trace.problems);
                match result {
                    Ok(value) => {
                        self.remember(key, Memory { value: Arc::new(value), trace: trace.into(), current: true })
                    }
                    Err(problem) => self.fall_back(last_good, trace, problem)?,
                }
            }
        };
        self.absorb(&entry.trace);
        Ok(entry.value.downcast().expect("entries are keyed by their type"))
    }

    /// If another thread has just read the same file, its result is shared.
    fn remember(&self, key: Key, entry: Memory) -> Memory {
        let mut entries = lock(&self.loader.entries);
        let slot = entries.entry(key).or_insert_with(|| entry.clone());
        if !slot.current {
            *slot = entry;
        }
        slot.clone()
    }

    fn fall_back(&self, last_good: Option<Memory>, mut failed: Trace, mut problem: Problem) -> Result<Memory, Problem> {
        let Some(entry) = last_good else {
            self.absorb(&Trace { problems: Vec::new(), ..failed });
            return Err(problem);
        };
        // The old value's files stay watched and remembered, under their present stamps.
        for dependency in entry.trace.dependencies.keys().filter(|dependency| dependency.listing.is_none()) {
            failed
                .dependencies
                .entry(dependency.clone())
                .or_insert_with(|| Stamp::of(self.storage().entry(&dependency.path).ok()));
        }
        problem.stale = true;
        failed.problems = entry.trace.problems.iter().cloned().chain([problem]).collect();
        Ok(Memory { trace: failed.into(), ..entry })
    }

    pub(super) fn shared_cells(
        &self,
        hash: u128,
        read: impl FnOnce() -> Result<Cells, Problem>,
    ) -> Result<Arc<Cells>, Problem> {
        if let Some(cells) = lock(&self.loader.layers).get(&hash).and_then(Weak::upgrade) {
            return Ok(cells);
        }
        let cells = Arc::new(read()?);
        lock(&self.loader.layers).insert(hash, Arc::downgrade(&cells));
        Ok(cells)
    }
}

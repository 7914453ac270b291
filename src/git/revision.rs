//! A commit as a source of files, at the paths that they have in the work tree.
//!
//! Files outside the repository, and those that git does not track, have only one version: the disk's.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use path_clean::PathClean;
use rustc_hash::FxHashMap;

use super::blobs::Blobs;
use super::repository::{fields, path_from};
use super::{GitError, ObjectId, Repository, lfs};
use crate::read::{Child, Disk, Entry, EntryKind, Storage};

const MOST_LINKS: usize = 32;

pub struct Revision {
    pub commit: ObjectId,
    top: Arc<Store>,
    /// What each folder holds, by its path. Each is listed when it is first needed.
    folders: Mutex<FxHashMap<PathBuf, Arc<Folder>>>,
    tracked: BTreeSet<PathBuf>,
    untracked_read: Mutex<BTreeSet<PathBuf>>,
}

/// The repository, or one of its submodules.
struct Store {
    repository: Repository,
    blobs: Mutex<Option<Blobs>>,
    lfs: OnceLock<Result<PathBuf, GitError>>,
}

type Folder = BTreeMap<OsString, Node>;

#[derive(Clone)]
struct Node {
    kind: NodeKind,
    id: ObjectId,
    length: u64,
    store: Arc<Store>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum NodeKind {
    File,
    Link,
    Folder,
    Submodule,
}

/// Where a path leads, with links followed.
enum Found {
    Committed(PathBuf, Node),
    Outside(PathBuf),
    Untracked(PathBuf),
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Store {
    fn new(repository: Repository) -> Arc<Self> {
        Arc::new(Self { repository, blobs: Mutex::default(), lfs: OnceLock::new() })
    }

    fn list(self: &Arc<Self>, folder: &ObjectId) -> Result<Folder, GitError> {
        let listed = self.repository.ask(["ls-tree", "--full-tree", "--long", "-z", folder.as_str()])?;
        Ok(fields(&listed).filter_map(|line| self.parse_entry(line)).collect())
    }

    /// From `MODE TYPE HASH LENGTH<tab>NAME`.
    fn parse_entry(self: &Arc<Self>, line: &[u8]) -> Option<(OsString, Node)> {
        let tab = memchr::memchr(b'\t', line)?;
        let words: Vec<&str> = str::from_utf8(&line[..tab]).ok()?.split_whitespace().collect();
        let [mode, _, id, length] = words[..] else { return None };
        let kind = match mode {
            "040000" => NodeKind::Folder,
            "120000" => NodeKind::Link,
            "160000" => NodeKind::Submodule,
            _ => NodeKind::File,
        };
        let id = ObjectId::parse(id.as_bytes())?;
        let node = Node { kind, id, length: length.parse().unwrap_or(0), store: self.clone() };
        Some((path_from(&line[tab + 1..]).into(), node))
    }

    fn read(&self, id: &ObjectId) -> io::Result<Vec<u8>> {
        let mut running = lock(&self.blobs);
        let mut blobs = running.take().map_or_else(|| Blobs::start(&self.repository), Ok)?;
        let contents = blobs.read(id)?;
        *running = Some(blobs);
        drop(running);
        let Some(hash) = lfs::pointer(&contents) else { return Ok(contents) };
        let store = self.lfs.get_or_init(|| lfs::store(&self.repository));
        lfs::read(store.as_ref().map_err(|error| io::Error::other(error.clone()))?, hash)
    }
}

impl Node {
    fn is_folder(&self) -> bool {
        matches!(self.kind, NodeKind::Folder | NodeKind::Submodule)
    }
}

/// As the disk would find it.
fn child_named<'a>(folder: &'a Folder, name: &OsStr) -> Option<&'a Node> {
    let exact = folder.get(name);
    if exact.is_some() || !cfg!(any(windows, target_os = "macos")) {
        return exact;
    }
    folder.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, node)| node)
}

impl Revision {
    pub fn new(repository: &Repository, commit: ObjectId) -> Result<Self, GitError> {
        Ok(Self {
            commit,
            tracked: repository.tracked_files()?,
            top: Store::new(repository.clone()),
            folders: Mutex::default(),
            untracked_read: Mutex::default(),
        })
    }

    /// Whether the commit itself has a file or folder at a path.
    pub fn holds(&self, path: &Path) -> bool {
        matches!(self.find(path), Ok(Found::Committed(..)))
    }

    /// Whether a file, or anything in a folder, is committed or staged today.
    pub fn is_tracked(&self, path: &Path) -> bool {
        self.tracked.range(path.to_owned()..).next().is_some_and(|first| first.starts_with(path))
    }

    /// The name that one of today's files has in this commit; None if it was added since.
    pub fn name_of(&self, path: &Path) -> Result<Option<PathBuf>, GitError> {
        if self.holds(path) {
            return Ok(Some(path.to_owned()));
        }
        if !self.is_tracked(path) {
            return Err(GitError::Untracked(path.to_owned()));
        }
        let repository = &self.top.repository;
        if let Some(name) = repository.renamed_since(&self.commit, path)? {
            return Ok(Some(name));
        }
        // It may have changed too much since for git to see the rename in one step.
        Ok(repository.history(path)?.into_iter().map(|commit| commit.path).find(|name| self.holds(name)))
    }

    /// The files that were read from the disk because git does not track them.
    pub fn untracked_read(&self) -> Vec<PathBuf> {
        lock(&self.untracked_read).iter().cloned().collect()
    }

    fn folder(&self, path: &Path, node: &Node) -> io::Result<Arc<Folder>> {
        if let Some(known) = lock(&self.folders).get(path) {
            return Ok(known.clone());
        }
        let listed = match node.kind {
            NodeKind::Folder => node.store.list(&node.id).map_err(io::Error::other)?,
            NodeKind::Submodule => Store::new(Repository { root: path.to_owned() }).list(&node.id).map_err(|_| {
                io::Error::other("its submodule lacks that version: run `git submodule update --init`, and fetch in it")
            })?,
            NodeKind::File | NodeKind::Link => return Err(ErrorKind::NotADirectory.into()),
        };
        Ok(lock(&self.folders).entry(path.to_owned()).or_insert(listed.into()).clone())
    }

    fn find(&self, path: &Path) -> io::Result<Found> {
        self.find_through(&path.clean(), MOST_LINKS)
    }

    fn find_through(&self, path: &Path, links_left: usize) -> io::Result<Found> {
        let links_left = links_left.checked_sub(1).ok_or_else(|| io::Error::other("its links go round in a circle"))?;
        let root = &self.top.repository.root;
        let Ok(inside) = path.strip_prefix(root) else {
            return match Disk.real_path(path) {
                Ok(real) if real.starts_with(root) => self.find_through(&real, links_left),
                _ => Ok(Found::Outside(path.to_owned())),
            };
        };
        let mut reached = root.clone();
        let mut node = Node { kind: NodeKind::Folder, id: self.commit.clone(), length: 0, store: self.top.clone() };
        let mut names = inside.components();
        while let Some(name) = names.next() {
            node = match child_named(&*self.folder(&reached, &node)?, name.as_os_str()) {
                Some(child) => child.clone(),
                None if self.is_tracked(path) => return Err(ErrorKind::NotFound.into()),
                None => return Ok(Found::Untracked(path.to_owned())),
            };
            if node.kind == NodeKind::Link {
                let target = reached.join(path_from(&node.store.read(&node.id)?));
                return self.find_through(&target.join(names.as_path()).clean(), links_left);
            }
            reached.push(name);
        }
        Ok(Found::Committed(reached, node))
    }
}

impl Storage for Revision {
    fn entry(&self, path: &Path) -> io::Result<Entry> {
        match self.find(path)? {
            Found::Committed(_, node) => {
                let kind = if node.is_folder() { EntryKind::Folder } else { EntryKind::File };
                Ok(Entry { kind, length: node.length, modified: None })
            }
            Found::Outside(path) | Found::Untracked(path) => Disk.entry(&path),
        }
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match self.find(path)? {
            Found::Committed(_, node) if node.is_folder() => Err(ErrorKind::IsADirectory.into()),
            Found::Committed(_, node) => node.store.read(&node.id),
            Found::Outside(path) => Disk.read(&path),
            Found::Untracked(path) => Disk.read(&path).inspect(|_| _ = lock(&self.untracked_read).insert(path.clone())),
        }
    }

    fn children(&self, folder: &Path) -> io::Result<Vec<Child>> {
        let (real, node) = match self.find(folder)? {
            Found::Committed(real, node) => (real, node),
            Found::Outside(path) | Found::Untracked(path) => return Disk.children(&path),
        };
        let committed = self.folder(&real, &node)?;
        let child = |(name, node): (&OsString, &Node)| Child { path: folder.join(name), is_folder: node.is_folder() };
        let is_untracked_file = |child: &Child| {
            let is_committed = child.path.file_name().is_some_and(|name| committed.contains_key(name));
            !child.is_folder && !is_committed && !self.is_tracked(&child.path)
        };
        let untracked = Disk.children(folder).unwrap_or_default().into_iter().filter(is_untracked_file);
        Ok(committed.iter().map(child).chain(untracked).collect())
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        match self.find(path)? {
            Found::Committed(real, _) => Ok(real),
            Found::Outside(path) | Found::Untracked(path) => Disk.real_path(&path),
        }
    }
}

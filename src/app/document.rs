//! The open document: what was asked for, and the latest snapshot of it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::news::{News, Waker};
use crate::diff::{ChangedArea, Side};
use crate::read::is_collection;
use crate::rules::Choices;
use crate::snapshot::{Part, Request, Snapshot};
use crate::tiled::Inbox;
use crate::watch::{Update, Watcher};

pub struct OpenDocument {
    pub request: Request,
    /// The one on show, which may be an old version.
    pub snapshot: Option<Arc<Snapshot>>,
    /// The files as they are, while an old version is on show.
    set_aside: Option<Arc<Snapshot>>,
    /// Grows whenever the snapshot does.
    pub revision: u64,
    pub reload_took: Duration,
    pub polling: bool,
    /// What is on show is edited in Tiled, or has no file of its own yet. Kept, since finding out takes the disk.
    pub unsaved: bool,
    pub is_demo: bool,
    /// What the last save changed.
    pub changes: Vec<ChangedArea>,
    pub changed_at: Instant,
    /// The choices came from the command line, so they hold for every map of this game.
    pub(super) choices_are_given: bool,
    pub(super) watcher: Watcher,
}

impl OpenDocument {
    pub(super) fn new(poll: bool, waker: Waker) -> Self {
        Self {
            request: Request::default(),
            snapshot: None,
            set_aside: None,
            revision: 0,
            reload_took: Duration::ZERO,
            polling: poll,
            unsaved: false,
            is_demo: false,
            changes: Vec::new(),
            changed_at: Instant::now(),
            choices_are_given: false,
            watcher: Watcher::spawn(poll, move |update| _ = waker.send(News::Update(update))),
        }
    }

    /// The files as they are, even while an old version is on show.
    pub fn present(&self) -> Option<&Arc<Snapshot>> {
        self.set_aside.as_ref().or(self.snapshot.as_ref())
    }

    pub fn shown_side(&self) -> Side {
        if self.set_aside.is_some() { Side::Old } else { Side::New }
    }

    pub(super) fn show_instead(&mut self, old: Arc<Snapshot>) {
        self.set_aside = self.present().cloned();
        self.show(old);
    }

    pub(super) fn show_present(&mut self) {
        if let Some(present) = self.set_aside.take() {
            self.show(present);
        }
    }

    fn show(&mut self, snapshot: Arc<Snapshot>) {
        self.snapshot = Some(snapshot);
        self.revision += 1;
        self.changes.clear();
    }

    pub fn parts(&self) -> &[Part] {
        self.snapshot.as_ref().map_or(&[], |snapshot| &snapshot.parts)
    }

    /// The one map on show, unless this is a world.
    pub fn single(&self) -> Option<&Part> {
        self.snapshot.as_ref()?.single()
    }

    /// The maps of the open folder or project, or else those beside the open map.
    pub fn listing(&self) -> &[PathBuf] {
        self.present().map_or(&[], |snapshot| &snapshot.listing)
    }

    /// The deepest folder that holds every map of the listing, from which their names are given.
    pub fn listed_folder(&self) -> &Path {
        let listing = self.listing();
        let holds_all = |folder: &&Path| listing.iter().all(|path| path.starts_with(folder));
        let first = listing.first().map(PathBuf::as_path).or(self.snapshot.as_ref().map(|snapshot| &*snapshot.path));
        first.and_then(|first| first.ancestors().skip(1).find(holds_all)).unwrap_or(Path::new(""))
    }

    /// The snapshot answers the latest request.
    pub fn is_current(&self) -> bool {
        self.present().is_some_and(|snapshot| snapshot.request.serial == self.request.serial)
    }

    pub(super) fn lists(&self, path: &Path) -> bool {
        let real = real_path(path);
        self.listing().iter().any(|listed| listed == path || *listed == real)
    }

    /// Asks for another file. The open folder or project stays if it lists that file.
    pub(super) fn ask_for(&mut self, path: PathBuf, choices: Choices) {
        // Links stay as they are, so that retargeting one is noticed.
        let path = std::path::absolute(&path).unwrap_or(path);
        if is_collection(&path) {
            self.request.collection = Some(path.clone());
        } else if !self.lists(&path) {
            self.request.collection = None;
        }
        self.request.path = path;
        self.choose(choices);
    }

    /// Changes what goes over the rules.
    pub(super) fn choose(&mut self, choices: Choices) {
        self.request.choices = choices;
        self.ask_again();
    }

    /// Makes a fresh request, which only a snapshot read from now on answers.
    pub(super) fn ask_again(&mut self) {
        self.request.serial += 1;
        self.watcher.open(self.request.clone());
    }

    /// Returns the snapshot that was on show before.
    pub(super) fn adopt(&mut self, update: Update, inbox: &Inbox) -> Option<Arc<Snapshot>> {
        self.revision += 1;
        self.reload_took = update.took;
        self.polling = update.polling;
        self.unsaved = update.snapshot.unsaved || inbox.holds(&update.snapshot.path);
        self.changes = update.changes;
        self.changed_at = Instant::now();
        self.snapshot.replace(update.snapshot)
    }
}

/// The one spelling by which a file is listed and remembered.
pub(super) fn real_path(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

//! Decides when to read again, and when a fault is real rather than a save under way.

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode, Event, EventKind, ModifyKind, RenameMode};
use rustc_hash::FxHashSet;

use super::folders::Folders;
use super::{Message, Update, changes};
use crate::problem::{Code, Problem};
use crate::read::{Dependency, Loader};
use crate::snapshot::{Request, Snapshot, new_loader};

/// After an event that does not mark the end of a save.
const SETTLE: Duration = Duration::from_millis(25);
/// After a write, where the system will say when the writer has finished.
const AWAIT_CLOSE: Duration = Duration::from_millis(300);
/// How long a file must stay unreadable before that is shown.
const BROKEN_GRACE: Duration = Duration::from_millis(500);
/// The same for a file that is missing or still open for writing.
const ABSENT_GRACE: Duration = Duration::from_millis(2000);
const POLL_INTERVAL: Duration = Duration::from_millis(200);
/// A file's time may be this coarse, so until then only its bytes can show a second save.
const CLOCK_GRAIN: Duration = Duration::from_secs(3);

pub struct Worker<F> {
    deliver: F,
    loader: Loader,
    request: Option<Request>,
    /// None while polling.
    folders: Option<Folders>,
    latest: Option<Arc<Snapshot>>,
    shown: Option<Arc<Snapshot>>,
    changed: FxHashSet<Dependency>,
    /// Files that have been written to and not closed.
    being_written: FxHashSet<Dependency>,
    read_at: Option<Instant>,
    /// When to show `latest`, which is newly broken.
    show_at: Option<Instant>,
    poll_at: Option<Instant>,
    last_read: (Instant, Duration),
}

impl<F: FnMut(Update)> Worker<F> {
    pub fn new(poll: bool, events: Sender<Message>, deliver: F) -> Self {
        let folders = (!poll).then(|| Folders::new(move |event| _ = events.send(Message::Event(event))).ok()).flatten();
        let (request, latest, shown, changed, being_written, read_at, show_at, poll_at) = Default::default();
        let last_read = (Instant::now(), Duration::ZERO);
        Self {
            deliver,
            loader: new_loader(),
            request,
            folders,
            latest,
            shown,
            changed,
            being_written,
            read_at,
            show_at,
            poll_at,
            last_read,
        }
    }

    pub fn run(mut self, messages: &Receiver<Message>) {
        loop {
            let first = match [self.read_at, self.show_at, self.poll_at].into_iter().flatten().min() {
                Some(deadline) => messages.recv_timeout(deadline.saturating_duration_since(Instant::now())),
                None => messages.recv().map_err(|_| RecvTimeoutError::Disconnected),
            };
            if matches!(first, Err(RecvTimeoutError::Disconnected)) {
                return;
            }
            for message in first.into_iter().chain(messages.try_iter().take(10_000)) {
                match message {
                    Message::Event(event) => self.hear(event),
                    Message::Open(request) => {
                        self.request = Some(request);
                        self.read_after(Duration::ZERO);
                    }
                    Message::Reload => self.doubt_everything(),
                    Message::Substitute(path, side_file) => self.substitute(path, side_file),
                    Message::Stop => return,
                }
            }
            let is_due = |time: &mut Option<Instant>| time.take_if(|time| *time <= Instant::now()).is_some();
            if is_due(&mut self.poll_at) {
                self.poll();
            }
            if is_due(&mut self.read_at) {
                self.read();
            }
            if is_due(&mut self.show_at) && self.read_at.is_none() {
                self.show();
            }
        }
    }

    fn read_after(&mut self, wait: Duration) {
        let time = Instant::now() + wait;
        self.read_at = Some(self.read_at.map_or(time, |sooner| sooner.min(time)));
    }

    fn substitute(&mut self, path: Arc<Path>, side_file: Option<Arc<Path>>) {
        if side_file.is_some() || self.loader.is_substituted(&path) {
            self.loader.substitute(path, side_file);
            self.read_after(Duration::ZERO);
        }
    }

    fn doubt_everything(&mut self) {
        self.changed.extend(self.latest.iter().flat_map(|latest| latest.trace.dependencies.keys().cloned()));
        self.folders.iter_mut().for_each(|folders| folders.forget(Path::new("")));
        self.read_after(Duration::ZERO);
    }

    fn hear(&mut self, event: notify::Result<Event>) {
        let Some(event) = event.ok().filter(|event| !event.need_rescan()) else { return self.doubt_everything() };
        let (wait, writing) = match event.kind {
            EventKind::Access(AccessKind::Close(AccessMode::Write)) => (Duration::ZERO, false),
            EventKind::Modify(ModifyKind::Name(RenameMode::To)) => (Duration::ZERO, false),
            // Reading is no change, and a rename's two halves have been heard already.
            EventKind::Access(_) | EventKind::Modify(ModifyKind::Name(RenameMode::Both)) => return,
            EventKind::Modify(ModifyKind::Data(_)) if Folders::reports_closing() => (AWAIT_CLOSE, true),
            _ => (SETTLE, false),
        };
        let (Some(folders), Some(latest)) = (&mut self.folders, &self.latest) else { return };
        let mut touched = folders.touched_by(&event);
        // For a listing, or a change of mere attributes, the disk must confirm it.
        let only_attributes = matches!(event.kind, EventKind::Modify(ModifyKind::Metadata(_)));
        touched.retain(|dependency| match latest.trace.dependencies.get(dependency) {
            Some(stamp)
                if dependency.listing.is_some()
                    && event.paths.iter().all(|path| !dependency.path.starts_with(path)) =>
            {
                dependency.differs_from(*stamp, false)
            }
            Some(stamp) if only_attributes => stamp.content.is_none() || dependency.differs_from(*stamp, false),
            _ => true,
        });
        for dependency in touched {
            _ = if writing {
                self.being_written.insert(dependency.clone())
            } else {
                self.being_written.remove(&dependency)
            };
            self.changed.insert(dependency);
            self.read_after(wait);
        }
    }

    fn poll(&mut self) {
        self.poll_at = Some(Instant::now() + POLL_INTERVAL);
        self.compare_with_disk(self.last_read.0.elapsed() < CLOCK_GRAIN);
    }

    fn compare_with_disk(&mut self, thorough: bool) {
        let dependencies = self.latest.iter().flat_map(|latest| &latest.trace.dependencies);
        let differing: Vec<_> = dependencies
            .filter(|(dependency, stamp)| dependency.differs_from(**stamp, thorough))
            .map(|(dependency, _)| dependency.clone())
            .collect();
        if !differing.is_empty() {
            self.changed.extend(differing);
            self.read_after(Duration::ZERO);
        }
    }

    fn read(&mut self) {
        let (Some(request), started) = (&self.request, Instant::now()) else { return };
        for saved in self.changed.iter().filter(|dependency| dependency.listing.is_none()) {
            // A real save takes over from unsaved work.
            if self.loader.is_substituted(&saved.path) {
                self.loader.substitute(saved.path.clone(), None);
            }
        }
        self.loader.invalidate(&std::mem::take(&mut self.changed));
        let snapshot = Arc::new(Snapshot::load(&self.loader, request, self.latest.as_deref()));
        self.last_read = (Instant::now(), started.elapsed());
        self.being_written.retain(|dependency| snapshot.trace.dependencies.contains_key(dependency));
        self.show_at = self.grace_for(&snapshot).map(|grace| Instant::now() + grace);
        self.latest = Some(snapshot.clone());
        if self.show_at.is_none() {
            self.show();
        }
        match self.folders.as_mut().map(|folders| folders.follow(&snapshot.trace)) {
            Some(Ok(false)) => {}
            // Something may have changed between the reading and the watching.
            Some(Ok(true)) => self.compare_with_disk(true),
            Some(Err(_)) | None => (self.folders, self.poll_at) = (None, Some(Instant::now() + POLL_INTERVAL)),
        }
    }

    /// How long to wait before showing a snapshot in which a file has newly failed.
    fn grace_for(&self, snapshot: &Snapshot) -> Option<Duration> {
        let shown = self.shown.as_ref().filter(|shown| shown.request == snapshot.request)?;
        let is_known = |problem: &Problem| shown.stale().any(|known| known.file == problem.file);
        let is_absent = |problem: &Problem| {
            problem.code == Code::MissingFile || self.being_written.iter().any(|open| open.path == problem.file)
        };
        let graces = snapshot
            .stale()
            .filter(|problem| !is_known(problem))
            .map(|problem| if is_absent(problem) { ABSENT_GRACE } else { BROKEN_GRACE });
        // A folder that is being replaced holds no maps for a moment.
        graces.chain((snapshot.kind.is_none() && shown.kind.is_some()).then_some(ABSENT_GRACE)).max()
    }

    fn show(&mut self) {
        let Some(snapshot) = self.latest.clone() else { return };
        let changes = self
            .shown
            .as_ref()
            .filter(|shown| shown.path == snapshot.path)
            .map(|shown| changes::between(shown, &snapshot));
        (self.deliver)(Update {
            snapshot: snapshot.clone(),
            changes: changes.unwrap_or_default(),
            took: self.last_read.1,
            polling: self.folders.is_none(),
        });
        self.shown = Some(snapshot);
    }
}

//! Decides when to read again, and when a fault is real rather than a save under way.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode, Event, EventKind, ModifyKind, RenameMode};
use rustc_hash::FxHashSet;

use super::folders::Folders;
use super::patrol::Patrol;
use super::unsaved::UnsavedMaps;
use super::{AFTER_THE_PICTURE, Message, Update};
use crate::diff::outlines;
use crate::panics;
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
/// Between the patrol's rounds, while it is all that there is, or a fault waits to be shown.
const BRISK_PATROL: Duration = Duration::from_millis(200);
/// Otherwise it rests 200 times as long as a round takes, within these bounds.
const PATROL_REST: (Duration, Duration) = (Duration::from_secs(1), Duration::from_secs(4));
/// So that a flood of events cannot put off reading for ever.
const MOST_MESSAGES_AT_ONCE: usize = 10_000;

pub struct Worker<F> {
    deliver: F,
    loader: Loader,
    request: Option<Request>,
    /// None while polling.
    folders: Option<Folders>,
    patrol: Patrol,
    unsaved: UnsavedMaps,
    latest: Option<Arc<Snapshot>>,
    latest_took: Duration,
    shown: Option<Arc<Snapshot>>,
    pending: Pending,
    /// Files that have been written to and not closed.
    being_written: FxHashSet<Dependency>,
    read_at: Option<Instant>,
    /// When to show `latest`, which is newly broken.
    show_at: Option<Instant>,
    patrol_at: Option<Instant>,
}

/// The reasons to read again.
#[derive(Default)]
struct Pending {
    was_asked: bool,
    changed: FxHashSet<Dependency>,
    /// These count only if the disk confirms it.
    suspected: FxHashSet<Dependency>,
}

impl<F: FnMut(Update)> Worker<F> {
    pub fn new(poll: bool, events: Sender<Message>, deliver: F) -> Self {
        let pass_on = move |event| _ = events.send(Message::Event(event));
        Self {
            deliver,
            loader: new_loader(),
            request: None,
            folders: if poll { None } else { Folders::new(pass_on).ok() },
            patrol: Patrol::default(),
            unsaved: UnsavedMaps::default(),
            latest: None,
            latest_took: Duration::ZERO,
            shown: None,
            pending: Pending::default(),
            being_written: FxHashSet::default(),
            read_at: None,
            show_at: None,
            patrol_at: None,
        }
    }

    pub fn run(mut self, messages: &Receiver<Message>) {
        loop {
            match panics::catching(|| self.turn(messages)) {
                Ok(ControlFlow::Continue(())) => {}
                Ok(ControlFlow::Break(())) => return,
                Err(panic) => self.recover(&panic),
            }
        }
    }

    /// Waits for messages or a deadline, and acts on them.
    fn turn(&mut self, messages: &Receiver<Message>) -> ControlFlow<()> {
        let deadline = [self.read_at, self.show_at, self.patrol_at].into_iter().flatten().min();
        let wait = deadline.map_or(Duration::MAX, |deadline| deadline.saturating_duration_since(Instant::now()));
        let first = messages.recv_timeout(wait);
        if matches!(first, Err(RecvTimeoutError::Disconnected)) {
            return ControlFlow::Break(());
        }
        for message in first.into_iter().chain(messages.try_iter().take(MOST_MESSAGES_AT_ONCE)) {
            match message {
                Message::Event(event) => self.hear(event),
                Message::Open(request) => {
                    self.request = Some(request);
                    self.read_at_once();
                }
                Message::Reload => self.reload(),
                Message::Unsaved(map, unsaved) => {
                    if self.unsaved.set(&mut self.loader, map, unsaved) {
                        self.read_at_once();
                    }
                }
                Message::Stop => return ControlFlow::Break(()),
            }
        }
        if take_if_due(&mut self.patrol_at) {
            self.patrol();
        }
        if take_if_due(&mut self.read_at) {
            self.read_what_changed();
        }
        if self.read_at.is_some() && self.show_at.is_some() {
            // The reading that is to come may mend the fault.
            self.show_at = self.show_at.max(self.read_at);
        } else if take_if_due(&mut self.show_at) {
            self.show();
        }
        ControlFlow::Continue(())
    }

    /// Shows the last picture as stale, and goes on watching its files.
    fn recover(&mut self, panic: &panics::Panic) {
        let Some(request) = &self.request else { return };
        let snapshot = Arc::new(Snapshot::after_panic(request, self.latest.as_deref(), panic));
        self.latest = Some(snapshot.clone());
        self.show_at = None;
        // With nothing to compare it with, as that may be what panicked.
        self.shown = None;
        self.show();
        _ = panics::catching(|| {
            self.hand_to_patrol(&snapshot);
            self.watch_latest();
        });
    }

    fn read_after(&mut self, wait: Duration) {
        bring_forward(&mut self.read_at, wait);
    }

    fn read_at_once(&mut self) {
        self.pending.was_asked = true;
        self.read_after(Duration::ZERO);
    }

    fn reload(&mut self) {
        if let Some(latest) = &self.latest {
            self.pending.changed.extend(latest.trace.dependencies.keys().cloned());
        }
        self.doubt_the_watches();
        self.read_at_once();
    }

    fn doubt_the_watches(&mut self) {
        if let Some(folders) = &mut self.folders {
            folders.forget_all();
        }
    }

    fn hear(&mut self, event: notify::Result<Event>) {
        let Some(event) = event.ok().filter(|event| !event.need_rescan()) else {
            // Events were lost. New watches are followed by a round of the patrol.
            self.doubt_the_watches();
            return self.read_after(BRISK_PATROL);
        };
        let is_open_write = matches!(event.kind, EventKind::Modify(ModifyKind::Data(_))) && Folders::reports_closing();
        let wait = match event.kind {
            EventKind::Access(AccessKind::Close(AccessMode::Write)) => Duration::ZERO,
            EventKind::Modify(ModifyKind::Name(RenameMode::To)) => Duration::ZERO,
            // Reading is no change, and a rename's two halves have been heard already.
            EventKind::Access(_) | EventKind::Modify(ModifyKind::Name(RenameMode::Both)) => return,
            _ if is_open_write => AWAIT_CLOSE,
            _ => SETTLE,
        };
        // The open map has a watcher of its own, whose picture comes first.
        let is_whole_game = self.request.as_ref().is_some_and(|request| request.extent.is_some());
        let wait = if is_whole_game { wait.max(AFTER_THE_PICTURE) } else { wait };
        // Windows does not say whether the contents changed, or only the attributes.
        let is_vague = matches!(event.kind, EventKind::Modify(ModifyKind::Metadata(_) | ModifyKind::Any));
        let Some(folders) = &mut self.folders else { return };
        for dependency in folders.touched_by(&event) {
            if is_open_write {
                self.being_written.insert(dependency.clone());
            } else {
                self.being_written.remove(&dependency);
            }
            if is_vague || dependency.listing.is_some() {
                self.pending.suspected.insert(dependency);
            } else {
                self.pending.changed.insert(dependency);
            }
            self.read_after(wait);
        }
    }

    fn patrol(&mut self) {
        let started = Instant::now();
        // If events have told of a save, the patrol would only find that one, perhaps half done.
        if self.read_at.is_none() {
            let unheard = self.patrol.round();
            if !unheard.is_empty() {
                self.doubt_the_watches();
            }
            self.note_changes(unheard);
        }
        self.plan_patrol(started.elapsed());
    }

    fn plan_patrol(&mut self, last_took: Duration) {
        let rest = if self.folders.is_none() || self.show_at.is_some() {
            BRISK_PATROL.max(last_took)
        } else {
            (last_took * 200).clamp(PATROL_REST.0, PATROL_REST.1)
        };
        bring_forward(&mut self.patrol_at, rest);
    }

    fn note_changes(&mut self, changed: Vec<Dependency>) {
        if !changed.is_empty() {
            self.pending.changed.extend(changed);
            self.read_after(Duration::ZERO);
        }
    }

    fn read_what_changed(&mut self) {
        let Pending { was_asked, mut changed, suspected } = std::mem::take(&mut self.pending);
        for dependency in suspected {
            let stamp = self.latest.as_ref().and_then(|latest| latest.trace.dependencies.get(&dependency));
            if !changed.contains(&dependency) && stamp.is_some_and(|stamp| dependency.has_changed(*stamp)) {
                changed.insert(dependency);
            }
        }
        if was_asked || !changed.is_empty() {
            self.read(&changed);
        }
        self.watch_latest();
    }

    fn read(&mut self, changed: &FxHashSet<Dependency>) {
        let Some(request) = &self.request else { return };
        let started = Instant::now();
        self.unsaved.yield_to_saves(&mut self.loader, changed);
        self.loader.invalidate(changed);
        let snapshot = Arc::new(Snapshot::load(&self.loader, request, self.latest.as_deref()));
        self.latest_took = started.elapsed();
        self.being_written.retain(|dependency| snapshot.trace.dependencies.contains_key(dependency));
        self.show_at = self.grace_for(&snapshot).map(|grace| Instant::now() + grace);
        // Before anything else, since the patrol knows a link's target only from its own first look.
        self.hand_to_patrol(&snapshot);
        self.latest = Some(snapshot);
        if self.show_at.is_none() {
            self.show();
        }
    }

    fn hand_to_patrol(&mut self, snapshot: &Snapshot) {
        let changed_again = self.patrol.adopt(&snapshot.trace);
        self.note_changes(changed_again);
    }

    fn watch_latest(&mut self) {
        let Some(snapshot) = self.latest.clone() else { return };
        let followed = self.folders.as_mut().map(|folders| folders.follow(&snapshot));
        match followed {
            // Something may have changed while its folder was not watched.
            Some(Ok(true)) => bring_forward(&mut self.patrol_at, SETTLE),
            Some(Err(_)) => self.folders = None,
            Some(Ok(false)) | None => {}
        }
        self.plan_patrol(Duration::ZERO);
    }

    /// How long to wait before showing a snapshot in which a file has newly failed.
    fn grace_for(&self, snapshot: &Snapshot) -> Option<Duration> {
        let shown = self.shown.as_ref().filter(|shown| shown.request == snapshot.request)?;
        // A folder that is being replaced holds no maps for a moment.
        if snapshot.kind.is_none() && shown.kind.is_some() {
            return Some(ABSENT_GRACE);
        }
        let is_new = |problem: &&Problem| !shown.stale().any(|known| known.file == problem.file);
        let grace = |problem: &Problem| {
            let is_absent = problem.code == Code::MissingFile || self.is_being_written(&problem.file);
            if is_absent { ABSENT_GRACE } else { BROKEN_GRACE }
        };
        snapshot.stale().filter(is_new).map(grace).max()
    }

    fn is_being_written(&self, file: &Path) -> bool {
        self.being_written.iter().any(|open| *open.path == *file)
    }

    fn show(&mut self) {
        let Some(snapshot) = self.latest.clone() else { return };
        let changes = match &self.shown {
            Some(shown) if shown.path == snapshot.path => outlines(shown, &snapshot),
            _ => Default::default(),
        };
        let polling = self.folders.is_none();
        (self.deliver)(Update { snapshot: snapshot.clone(), changes, took: self.latest_took, polling });
        self.shown = Some(snapshot);
    }
}

fn take_if_due(deadline: &mut Option<Instant>) -> bool {
    deadline.take_if(|time| *time <= Instant::now()).is_some()
}

fn bring_forward(deadline: &mut Option<Instant>, wait: Duration) {
    let time = Instant::now() + wait;
    *deadline = Some(deadline.map_or(time, |sooner| sooner.min(time)));
}

//! The thread that reads the old version and compares it. A newer job cancels the one before.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak, mpsc};
use std::time::Duration;

use super::old_version::{OldReader, OldVersion};
use super::{Baseline, ChangedMaps, Compared};
use crate::app::news::{News, Waker};
use crate::diff::{Both, Searched, consequences, route_consequences};
use crate::git::{Commit, GitError};
use crate::panics::catching;
use crate::play::reach::Budget;
use crate::snapshot::Snapshot;

/// Long enough for the frame that shows a save to have the processor to itself.
const AFTER_THE_PICTURE: Duration = Duration::from_millis(40);

pub enum ChangesNews {
    /// With the number of its job.
    Outcome(u64, Result<Arc<Compared>, String>),
    Commits(Arc<Path>, Result<Vec<Commit>, GitError>),
    Maps(ChangedMaps),
    /// From the file dialog.
    Chosen(Baseline),
}

struct Job {
    number: u64,
    old: OldVersion,
    new: Arc<Snapshot>,
}

pub(super) struct Comparer {
    jobs: mpsc::Sender<Job>,
    latest: Arc<AtomicU64>,
}

impl Comparer {
    pub fn spawn(waker: Waker) -> Self {
        let (jobs, queue) = mpsc::channel();
        let latest = Arc::new(AtomicU64::new(0));
        let mut worker = Worker {
            waker,
            latest: latest.clone(),
            old_reader: OldReader::default(),
            old_searched: None,
            answered: Weak::new(),
        };
        std::thread::spawn(move || {
            while let Ok(mut job) = queue.recv() {
                while let Ok(newer) = queue.recv_timeout(AFTER_THE_PICTURE) {
                    job = newer;
                }
                worker.work_on(&job);
            }
        });
        Self { jobs, latest }
    }

    pub fn start(&self, old: OldVersion, new: Arc<Snapshot>) {
        _ = self.jobs.send(Job { number: self.latest.fetch_add(1, Ordering::Relaxed) + 1, old, new });
    }

    pub fn cancel(&self) {
        self.latest.fetch_add(1, Ordering::Relaxed);
    }

    pub fn is_latest(&self, number: u64) -> bool {
        self.latest.load(Ordering::Relaxed) == number
    }
}

impl Drop for Comparer {
    fn drop(&mut self) {
        self.cancel();
    }
}

struct Worker {
    waker: Waker,
    latest: Arc<AtomicU64>,
    old_reader: OldReader,
    old_searched: Option<Searched>,
    /// The last whole answer, for as long as the window holds it.
    answered: Weak<Compared>,
}

impl Worker {
    fn tell(&self, job: &Job, outcome: Result<Arc<Compared>, String>) {
        self.waker.send(News::Changes(ChangesNews::Outcome(job.number, outcome)));
    }

    fn work_on(&mut self, job: &Job) {
        let outcome =
            catching(|| self.compare(job)).unwrap_or_else(|panic| Err(panic.about(&job.new.path).message.clone()));
        if self.latest.load(Ordering::Relaxed) == job.number {
            self.answered = outcome.as_ref().map_or_default(Arc::downgrade);
            self.tell(job, outcome);
        }
    }

    /// What needs no search is told on the way.
    fn compare(&mut self, job: &Job) -> Result<Arc<Compared>, String> {
        let snapshots = Both { old: self.old_reader.read(&job.old, &job.new)?, new: job.new.clone() };
        if let Some(answer) = self.answered.upgrade().filter(|answer| answer.is_of(&snapshots)) {
            return Ok(answer);
        }
        let compared = Compared::new(snapshots);
        let snapshots = compared.snapshots.as_ref().map(Arc::as_ref);
        let Some(parts) = snapshots.map(Snapshot::single).transpose() else { return Ok(compared.into()) };
        let comparison = &compared.maps[0].comparison;
        let mut found = consequences(comparison, parts, snapshots.map(|snapshot| &snapshot.trace.problems[..]));

        let levels = parts.map(|part| &part.level);
        if Searched::may_differ(comparison, levels) {
            self.tell(job, Ok(compared.with_consequences(&found, false).into()));
            let is_wanted = || self.latest.load(Ordering::Relaxed) == job.number;
            let known = self.old_searched.take().filter(|known| Arc::ptr_eq(&known.level, levels.old));
            self.old_searched = known.or_else(|| Searched::search(levels.old, Budget::default(), &is_wanted));
            if let Some(old) = &self.old_searched
                && let Some(new) = &Searched::search(levels.new, Budget::default(), &is_wanted)
            {
                found.splice(0..0, route_consequences(comparison, Both { old, new }));
            }
        }
        Ok(compared.with_consequences(&found, true).into())
    }
}

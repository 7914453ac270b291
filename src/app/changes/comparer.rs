//! The thread that reads the old version and compares it. A newer job cancels the one before.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use super::{Baseline, Compared};
use crate::app::news::{News, Waker};
use crate::diff::{Both, Searched, consequences, route_consequences};
use crate::git::{Commit, GitError, ObjectId, Repository, Revision};
use crate::panics::catching;
use crate::problem::file_name;
use crate::read::Loader;
use crate::snapshot::{Request, Snapshot, new_loader};

/// Long enough for the frame that shows a save to have the processor to itself.
const AFTER_THE_PICTURE: Duration = Duration::from_millis(40);

pub enum ChangesNews {
    /// With the number of its job.
    Outcome(u64, Result<Arc<Compared>, String>),
    Commits(Arc<Path>, Result<Vec<Commit>, GitError>),
    /// From the file dialog.
    Chosen(Baseline),
}

/// Where an old version comes from.
pub(super) enum OldVersion {
    Kept(Arc<Snapshot>),
    LastCommit,
    Commit(Commit),
    File(PathBuf),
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
        let mut worker = Worker { waker, latest: latest.clone(), committed: None, old_searched: None };
        std::thread::spawn(move || {
            while let Ok(mut job) = queue.recv() {
                while let Ok(newer) = queue.recv_timeout(AFTER_THE_PICTURE) {
                    job = newer;
                }
                if let Err(panic) = catching(|| worker.work_on(&job)) {
                    let why = panic.about(&job.new.path).message.clone();
                    worker.waker.send(News::Changes(ChangesNews::Outcome(job.number, Err(why))));
                }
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
    /// Both are kept, so that each save costs only the comparison and its own search.
    committed: Option<Committed>,
    old_searched: Option<Searched>,
}

/// A map as one commit has it.
struct Committed {
    commit: ObjectId,
    /// Today's name for it.
    path: Arc<Path>,
    loader: Loader,
    snapshot: Arc<Snapshot>,
}

fn request_for(path: PathBuf, like: &Snapshot) -> Request {
    Request { path, choices: like.request.choices.clone(), ..Request::default() }
}

impl Worker {
    fn work_on(&mut self, job: &Job) {
        let latest = self.latest.clone();
        let is_wanted = || latest.load(Ordering::Relaxed) == job.number;
        let waker = self.waker.clone();
        let tell = |outcome| _ = waker.send(News::Changes(ChangesNews::Outcome(job.number, outcome)));
        let compared = match self.read_old(job) {
            Ok(old) => Compared::new(Both { old, new: job.new.clone() }),
            Err(why) => return tell(Err(why)),
        };
        let snapshots = compared.snapshots.as_ref().map(Arc::as_ref);
        let (Some(parts), Some(map)) = (snapshots.map(Snapshot::single).transpose(), compared.maps.first()) else {
            return tell(Ok(compared.into()));
        };
        let mut found = consequences(&map.comparison, parts, snapshots.map(|snapshot| &snapshot.trace.problems[..]));
        tell(Ok(compared.with_consequences(&found, false).into()));

        let levels = parts.map(|part| &part.level);
        if Searched::may_differ(&map.comparison, levels) {
            self.old_searched.take_if(|known| !Arc::ptr_eq(&known.level, levels.old));
            self.old_searched = self.old_searched.take().or_else(|| Searched::search(levels.old, &is_wanted));
            if let (Some(old), Some(new)) = (&self.old_searched, &Searched::search(levels.new, &is_wanted)) {
                found.splice(0..0, route_consequences(&map.comparison, Both { old, new }));
            }
        }
        tell(Ok(compared.with_consequences(&found, true).into()));
    }

    fn read_old(&mut self, job: &Job) -> Result<Arc<Snapshot>, String> {
        let new = &job.new;
        let old = match &job.old {
            OldVersion::Kept(snapshot) => snapshot.clone(),
            OldVersion::File(path) => Snapshot::load(&new_loader(), &request_for(path.clone(), new), None).into(),
            OldVersion::LastCommit => self.read_committed(None, new)?,
            OldVersion::Commit(commit) => self.read_committed(Some(commit), new)?,
        };
        match old.trace.problems.first() {
            Some(problem) if old.kind.is_none() => Err(format!("the old version cannot be read: {problem}")),
            _ if old.kind != new.kind => Err(format!("{} is another kind of file", file_name(&old.path))),
            _ => Ok(old),
        }
    }

    fn read_committed(&mut self, commit: Option<&Commit>, new: &Snapshot) -> Result<Arc<Snapshot>, String> {
        let words = |error: GitError| error.to_string();
        let repository = Repository::around(&new.path).map_err(words)?;
        let id =
            commit.map_or_else(|| repository.commit_named("HEAD"), |commit| Ok(commit.id.clone())).map_err(words)?;
        if let Some(known) = self.committed.as_mut().filter(|known| known.commit == id && known.path == new.path) {
            if known.snapshot.request.choices != new.request.choices {
                let request = request_for(known.snapshot.request.path.clone(), new);
                known.snapshot = Snapshot::load(&known.loader, &request, Some(&known.snapshot)).into();
            }
            return Ok(known.snapshot.clone());
        }
        let revision = Revision::new(&repository, id.clone()).map_err(words)?;
        let old_path = match commit {
            Some(commit) => Some(commit.path.clone()),
            None => revision.name_of(&new.path).map_err(words)?,
        };
        let old_path = old_path.ok_or_else(|| format!("{} is new since the last commit", file_name(&new.path)))?;
        let loader = new_loader().reading_from(Arc::new(revision));
        let snapshot = Arc::new(Snapshot::load(&loader, &request_for(old_path, new), None));
        // A file that was missing may be fetched before the next try.
        let is_whole = snapshot.trace.problems.is_empty();
        self.committed =
            is_whole.then(|| Committed { commit: id, path: new.path.clone(), loader, snapshot: snapshot.clone() });
        Ok(snapshot)
    }
}

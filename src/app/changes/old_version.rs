//! Reading the version that the open map is compared with. It is kept, so that a save does not read it again.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::git::{Commit, GitError, ObjectId, Repository, Revision};
use crate::problem::file_name;
use crate::read::Loader;
use crate::snapshot::{Request, Snapshot, new_loader};

pub(super) enum OldVersion {
    Saved(Arc<Snapshot>),
    LastCommit,
    Commit(Commit),
    File(PathBuf),
}

#[derive(Default)]
pub(super) struct OldReader {
    last: Option<LastRead>,
}

struct LastRead {
    origin: OldOrigin,
    loader: Loader,
    snapshot: Arc<Snapshot>,
}

#[derive(PartialEq)]
enum OldOrigin {
    /// With today's name for the map.
    Commit(ObjectId, Arc<Path>),
    File(PathBuf),
}

impl OldReader {
    /// An error is a reason, to follow a colon.
    pub fn read(&mut self, version: &OldVersion, new: &Snapshot) -> Result<Arc<Snapshot>, String> {
        let words = |error: GitError| error.to_string();
        let old = match version {
            OldVersion::Saved(snapshot) => snapshot.clone(),
            OldVersion::File(path) => self.read_file(path, new),
            OldVersion::Commit(commit) => self.read_commit(Some(commit), new).map_err(words)?,
            OldVersion::LastCommit => self.read_commit(None, new).map_err(words)?,
        };
        match old.trace.problems.first() {
            Some(problem) if old.kind.is_none() => Err(format!("the old version cannot be read: {problem}")),
            _ if old.kind != new.kind => Err(format!("{} is another kind of file", file_name(&old.path))),
            _ => Ok(old),
        }
    }

    fn read_file(&mut self, path: &Path, new: &Snapshot) -> Arc<Snapshot> {
        let origin = OldOrigin::File(path.to_owned());
        self.last.take_if(|last| {
            let mut dependencies = last.snapshot.trace.dependencies.iter();
            last.origin != origin || dependencies.any(|(dependency, stamp)| dependency.seems_changed(*stamp))
        });
        self.kept(&origin, new).unwrap_or_else(|| self.read_afresh(origin, new_loader(), path.to_owned(), new))
    }

    /// The last commit, unless another is given.
    fn read_commit(&mut self, commit: Option<&Commit>, new: &Snapshot) -> Result<Arc<Snapshot>, GitError> {
        let repository = Repository::around(&new.path)?;
        let id = match commit {
            Some(commit) => commit.id.clone(),
            None => repository.commit_named("HEAD")?,
        };
        let origin = OldOrigin::Commit(id.clone(), new.path.clone());
        // A file that could not be read may have been fetched since.
        self.last.take_if(|last| last.snapshot.trace.problems.len() > new.trace.problems.len());
        if let Some(kept) = self.kept(&origin, new) {
            return Ok(kept);
        }
        let revision = Revision::new(&repository, id)?;
        let path = revision.name_of(&new.path)?.ok_or_else(|| GitError::AddedSince(new.path.to_path_buf()))?;
        Ok(self.read_afresh(origin, new_loader().reading_from(Arc::new(revision)), path, new))
    }

    /// Under the same choices of rules as `new`.
    fn kept(&mut self, origin: &OldOrigin, new: &Snapshot) -> Option<Arc<Snapshot>> {
        let last = self.last.as_mut().filter(|last| last.origin == *origin)?;
        if last.snapshot.request.choices != new.request.choices {
            let request = request_like(new, last.snapshot.request.path.clone());
            last.snapshot = Snapshot::load(&last.loader, &request, Some(&last.snapshot)).into();
        }
        Some(last.snapshot.clone())
    }

    fn read_afresh(&mut self, origin: OldOrigin, loader: Loader, path: PathBuf, new: &Snapshot) -> Arc<Snapshot> {
        let snapshot = Arc::new(Snapshot::load(&loader, &request_like(new, path), None));
        self.last = Some(LastRead { origin, loader, snapshot: snapshot.clone() });
        snapshot
    }
}

fn request_like(new: &Snapshot, path: PathBuf) -> Request {
    Request { path, serial: 0, ..new.request.clone() }
}

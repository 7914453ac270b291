//! Where one side's files come from: the disk, a commit, or a lone copy among either.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::cli::output::Failure;
use crate::diff::{Both, Side};
use crate::git::{GitError, ObjectId, Repository, Revision, StandIn};
use crate::read::{Disk, Loader, Storage};
use crate::snapshot::new_loader;

/// What git passes, on every system, for the side on which a file does not exist.
pub const NO_FILE: &str = "/dev/null";
pub const WORKING_FILES: &str = "working files";

pub struct Source {
    pub loader: Loader,
    pub label: String,
    pub revision: Option<Arc<Revision>>,
}

impl Source {
    pub fn disk(label: impl Into<String>) -> Self {
        Self { loader: new_loader(), label: label.into(), revision: None }
    }

    pub fn committed(revision: &Arc<Revision>, label: &str) -> Self {
        let loader = new_loader().reading_from(revision.clone());
        Self { loader, label: label.to_owned(), revision: Some(revision.clone()) }
    }

    /// A lone copy of a map, among the files of the commit that it came from, or else among today's.
    pub fn around_copy(copy: &Path, home: &Path, side: Side) -> Result<Self, Failure> {
        if copy == home {
            return Ok(Self::disk(WORKING_FILES));
        }
        let revision = match Repository::around(home) {
            Ok(repository) => match commit_of_copy(&repository, copy, home, side)? {
                Some(commit) => Some(Arc::new(Revision::new(&repository, commit)?)),
                None => None,
            },
            Err(GitError::NotInstalled | GitError::NoRepository(_)) => None,
            Err(error) => return Err(error.into()),
        };
        let (rest, label): (Arc<dyn Storage>, _) = match &revision {
            Some(revision) => (revision.clone(), revision.commit.short()),
            None => (Arc::new(Disk), "an uncommitted version"),
        };
        let storage = StandIn { path: home.to_owned(), copy: copy.to_owned(), rest };
        Ok(Self { loader: new_loader().reading_from(Arc::new(storage)), label: label.to_owned(), revision })
    }

    pub fn is_from_git(&self) -> bool {
        self.revision.is_some()
    }

    pub fn maps_under(&self, collection: &Path) -> Result<Vec<PathBuf>, Failure> {
        let (listed, _) = self.loader.read(|reader| reader.maps_under(&collection.into()));
        listed.map_err(|problem| Failure::Problems(vec![problem]))
    }
}

fn commit_of_copy(repository: &Repository, copy: &Path, home: &Path, side: Side) -> Result<Option<ObjectId>, GitError> {
    let contents = if copy.is_file() { repository.hash_of(copy, home)? } else { None };
    contents.map_or(Ok(None), |contents| repository.commit_holding(home, &contents, side))
}

/// Where the copies that `git difftool` hands over belong. They keep the map's file name, but not its folder.
pub fn home_of(copies: Both<&PathBuf>) -> Result<PathBuf, Failure> {
    // Only `--extcmd` is told, in this way.
    if let Some(told) = std::env::var_os("BASE") {
        return Ok(told.into());
    }
    if copies.new.is_relative() {
        return Ok(copies.new.clone());
    }
    let copy = if copies.new == Path::new(NO_FILE) { copies.old } else { copies.new };
    let name = copy.file_name().unwrap_or_default();
    let repository = Repository::around(&std::env::current_dir()?)?;
    let mut namesakes: Vec<PathBuf> =
        repository.tracked_files()?.into_iter().filter(|file| file.ends_with(name)).collect();
    if namesakes.len() > 1 {
        let once_held =
            |side: Side, home: &Path| matches!(commit_of_copy(&repository, copies[side], home, side), Ok(Some(_)));
        namesakes.sort_by_cached_key(|home| Side::BOTH.into_iter().filter(|&side| !once_held(side, home)).count());
    }
    Ok(namesakes.into_iter().next().unwrap_or_else(|| name.into()))
}

use std::path::PathBuf;
use std::{fmt, io};

use crate::problem::file_name;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum GitError {
    NotInstalled,
    NoRepository(PathBuf),
    NoCommits,
    UnknownRevision(String),
    Untracked(PathBuf),
    /// It is tracked, but the commit in question does not hold it.
    AddedSince(PathBuf),
    /// In git's own words.
    Failed(String),
}

impl fmt::Display for GitError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotInstalled => write!(formatter, "git is not installed, or is not on the PATH"),
            Self::NoRepository(path) => write!(formatter, "{} is not in a git repository", file_name(path)),
            Self::NoCommits => write!(formatter, "the git repository has no commits yet"),
            Self::UnknownRevision(name) => write!(formatter, "git knows no commit, branch or tag `{name}`"),
            Self::Untracked(path) => {
                write!(formatter, "{} is untracked: git has no earlier version of it", file_name(path))
            }
            Self::AddedSince(path) => write!(formatter, "{} was added since then", file_name(path)),
            Self::Failed(words) => write!(formatter, "git failed: {words}"),
        }
    }
}

impl std::error::Error for GitError {}

/// Of starting git, or talking to it.
impl From<io::Error> for GitError {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::NotFound { Self::NotInstalled } else { Self::Failed(error.to_string()) }
    }
}

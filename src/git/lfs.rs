//! Git LFS keeps a small pointer in the commit, and the file itself in a store beside the repository.
//!
//! The store is read directly, since `git lfs smudge` would download and write to it.

use std::io;
use std::path::PathBuf;

use super::repository::path_from;
use super::{GitError, Repository};

const LONGEST_POINTER: usize = 1024;

/// The hash of the file that some contents point to, if they are a pointer.
pub(super) fn pointer(contents: &[u8]) -> Option<&str> {
    if contents.len() > LONGEST_POINTER || !contents.starts_with(b"version https://git-lfs.") {
        return None;
    }
    let hash = str::from_utf8(contents).ok()?.lines().find_map(|line| line.strip_prefix("oid sha256:"))?;
    (hash.len() == 64 && hash.bytes().all(|digit| digit.is_ascii_hexdigit())).then_some(hash)
}

pub(super) fn store(repository: &Repository) -> Result<PathBuf, GitError> {
    let git_folder = repository.ask(["rev-parse", "--git-common-dir"])?;
    let chosen = repository.ask(["config", "--default=lfs", "--get", "lfs.storage"])?;
    let folders = [git_folder, chosen].map(|line| path_from(line.trim_ascii_end()));
    Ok(repository.root.join(&folders[0]).join(&folders[1]).join("objects"))
}

pub(super) fn read(store: &std::path::Path, hash: &str) -> io::Result<Vec<u8>> {
    std::fs::read(store.join(&hash[..2]).join(&hash[2..4]).join(hash)).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => {
            io::Error::other("that version is in Git LFS and has not been downloaded: run `git lfs fetch --all`")
        }
        _ => error,
    })
}

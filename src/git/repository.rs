//! Finding a repository, and running git in it.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::GitError;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Repository {
    /// The top of the work tree, with links followed.
    pub root: PathBuf,
}

/// The hash of a commit, folder or file. Being all hex digits, it can never pass for an option.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct ObjectId(String);

impl ObjectId {
    /// None for anything but a hash, and for the zeros that stand for none.
    pub fn parse(text: &[u8]) -> Option<Self> {
        let digits = text.trim_ascii();
        let is_hash = digits.iter().all(u8::is_ascii_hexdigit) && digits.iter().any(|&digit| digit != b'0');
        is_hash.then(|| Self(String::from_utf8_lossy(digits).into_owned()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn short(&self) -> &str {
        &self.0[..self.0.len().min(7)]
    }
}

/// A path as git prints it.
pub(super) fn path_from(bytes: &[u8]) -> PathBuf {
    #[cfg(unix)]
    return <OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into();
    #[cfg(not(unix))]
    return String::from_utf8_lossy(bytes).into_owned().into();
}

/// The fields of what git prints with `-z`.
pub(super) fn fields(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.split_inclusive(|&byte| byte == 0).map(|field| field.trim_suffix(b"\0"))
}

impl Repository {
    /// The repository that holds a path, which need not exist.
    pub fn around(path: &Path) -> Result<Self, GitError> {
        let no_repository = || GitError::NoRepository(path.to_owned());
        let folder = path.ancestors().find(|folder| folder.is_dir()).ok_or_else(no_repository)?;
        match (Self { root: folder.to_owned() }).ask(["rev-parse", "--show-toplevel"]) {
            Ok(top) => {
                let top = path_from(top.trim_suffix(b"\n"));
                Ok(Self { root: dunce::canonicalize(top).map_err(|_| no_repository())? })
            }
            Err(GitError::Failed(words)) if words.contains("not a git repository") => Err(no_repository()),
            Err(error) => Err(error),
        }
    }

    pub(super) fn command(&self) -> Command {
        let mut git = crate::system::command("git");
        git.current_dir(&self.root).stdin(Stdio::null());
        // A repository's settings may name a program to run whenever its index is read.
        git.args(["--no-optional-locks", "--literal-pathspecs", "-c", "core.fsmonitor=false"]);
        git.env("GIT_NO_LAZY_FETCH", "1").env("LC_ALL", "C");
        // When git itself has started this program, these are relative to another folder.
        for name in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
            git.env_remove(name);
        }
        git
    }

    /// What git prints.
    pub(super) fn ask(&self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<Vec<u8>, GitError> {
        let output = self.command().args(arguments).output()?;
        if output.status.success() {
            return Ok(output.stdout);
        }
        let words = String::from_utf8_lossy(&output.stderr);
        Err(GitError::Failed(words.lines().next().unwrap_or_default().trim_start_matches("fatal: ").to_owned()))
    }

    /// The same, with a path after the arguments.
    pub(super) fn ask_about(&self, arguments: &[&str], path: &Path) -> Result<Vec<u8>, GitError> {
        self.ask(arguments.iter().map(OsStr::new).chain([OsStr::new("--"), path.as_os_str()]))
    }

    fn object_named(&self, name: &str) -> Option<ObjectId> {
        ObjectId::parse(&self.ask(["rev-parse", "--verify", "--quiet", "--end-of-options", name]).ok()?)
    }

    /// The commit that a branch, tag, hash or the like names.
    pub fn commit_named(&self, name: &str) -> Result<ObjectId, GitError> {
        // In two steps, since a suffix would become part of a name such as `:/message`.
        let commit = self.object_named(name).and_then(|id| self.object_named(&format!("{}^{{commit}}", id.as_str())));
        commit.ok_or_else(|| if name == "HEAD" { GitError::NoCommits } else { GitError::UnknownRevision(name.into()) })
    }

    /// Every file that is committed or staged.
    pub fn tracked_files(&self) -> Result<BTreeSet<PathBuf>, GitError> {
        Ok(fields(&self.ask(["ls-files", "-z"])?).map(|name| self.root.join(path_from(name))).collect())
    }
}

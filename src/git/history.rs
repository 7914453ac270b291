//! A file's commits, and the names that it had in them.

use std::path::{Path, PathBuf};

use super::repository::{fields, path_from};
use super::{GitError, ObjectId, Repository};
use crate::diff::Side;

/// Older versions than these of a file are not looked through.
const MOST_COMMITS: &str = "--max-count=500";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Commit {
    pub id: ObjectId,
    pub author: String,
    /// As `2024-05-31`.
    pub date: String,
    pub subject: String,
    /// The file's name in this commit.
    pub path: PathBuf,
}

impl Repository {
    /// The commits that changed a file, newest first, through renames.
    pub fn history(&self, path: &Path) -> Result<Vec<Commit>, GitError> {
        let head = self.commit_named("HEAD")?;
        let mut path = self.renamed_since(&head, path)?.unwrap_or_else(|| path.to_owned());
        let format = "--format=%H%x00%an%x00%as%x00%s";
        let arguments =
            ["log", "--follow", "--no-show-signature", "--encoding=UTF-8", "--name-status", "-z", MOST_COMMITS, format];
        let log = self.ask_about(&arguments, &path)?;
        let mut fields = fields(&log).peekable();
        let mut commits = Vec::new();
        while let Some(id) = fields.next().and_then(ObjectId::parse) {
            let [author, date, subject] =
                std::array::from_fn(|_| String::from_utf8_lossy(fields.next().unwrap_or_default()).into_owned());
            // A merge lists no file.
            let status = fields.next_if(|field| field.starts_with(b"\n")).and_then(|field| field.get(1).copied());
            let first_name = status.and_then(|_| fields.next()).map(|name| self.root.join(path_from(name)));
            if status != Some(b'D') {
                commits.push(Commit { id, author, date, subject, path: path.clone() });
            }
            match status {
                // What the file was copied from is another file.
                Some(b'C') => break,
                Some(b'R') => _ = fields.next(),
                _ => {}
            }
            path = first_name.unwrap_or(path);
        }
        Ok(commits)
    }

    /// The name that a staged or committed file had in a commit, if git sees it as renamed since.
    pub(super) fn renamed_since(&self, commit: &ObjectId, path: &Path) -> Result<Option<PathBuf>, GitError> {
        let arguments =
            ["diff-index", "--cached", "-M", "--diff-filter=R", "--name-status", "-z", commit.as_str(), "--"];
        let renames = self.ask(arguments)?;
        let names: Vec<PathBuf> = fields(&renames).map(|name| self.root.join(path_from(name))).collect();
        Ok(names.as_chunks().0.iter().find(|[_status, _from, to]| to == path).map(|[_, from, _]| from.clone()))
    }

    /// The hash that a file would have if it were committed at `path`.
    pub fn hash_of(&self, file: &Path, path: &Path) -> Result<Option<ObjectId>, GitError> {
        let path = format!("--path={}", path.trim_prefix(&self.root).display());
        // Git LFS's filter would store the file.
        let no_lfs = ["-c", "filter.lfs.clean=", "-c", "filter.lfs.process=", "-c", "filter.lfs.required=false"];
        Ok(ObjectId::parse(&self.ask_about(&[&no_lfs[..], &["hash-object", &path]].concat(), file)?))
    }

    fn holds(&self, commit: &ObjectId, path: &Path, contents: &ObjectId) -> bool {
        let listed = self.ask_about(&["ls-tree", commit.as_str()], path).unwrap_or_default();
        memchr::memmem::find(&listed, contents.as_str().as_bytes()).is_some()
    }

    /// A commit in which a file had some contents. Git hands a diff tool only those.
    ///
    /// For the old side it is the last such commit and for the new side the first, so that the two sides of
    /// one commit's change are its parent and itself.
    pub fn commit_holding(&self, path: &Path, contents: &ObjectId, side: Side) -> Result<Option<ObjectId>, GitError> {
        let head = self.commit_named("HEAD").ok();
        if side == Side::Old && head.as_ref().is_some_and(|head| self.holds(head, path, contents)) {
            return Ok(head);
        }
        let find = format!("--find-object={}", contents.as_str());
        let arguments =
            ["log", "--all", "--full-history", "--no-show-signature", "--no-patch", "--format=%H %P", &find];
        // Git refuses to look for contents that it has never stored.
        let log = self.ask_about(&arguments, path).unwrap_or_default();
        // Each of these commits either brought the contents in or replaced them.
        let lines = || log.split(|&byte| byte == b'\n').map(|line| line.split(|&byte| byte == b' '));
        let commits = lines().filter_map(|mut ids| ObjectId::parse(ids.next()?));
        let parent_of =
            |mut ids: std::slice::Split<u8, _>| if side == Side::Old { ObjectId::parse(ids.nth(1)?) } else { None };
        let parents = lines().filter_map(parent_of);
        Ok(parents.chain(commits).find(|commit| self.holds(commit, path, contents)))
    }
}

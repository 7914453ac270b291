//! From the arguments to what is compared with what.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Arguments;
use super::source::{NO_FILE, Source, WORKING_FILES, home_of};
use crate::cli::output::{Failure, short_path};
use crate::diff::{Both, Side};
use crate::git::{GitError, Repository, Revision};
use crate::read::{Storage, has_extension, is_collection};

pub struct Plan {
    pub sources: Both<Source>,
    pub pairs: Vec<Pair>,
    /// The pairs are the maps of a folder or a project.
    pub is_collection: bool,
}

pub struct Pair {
    pub name: String,
    /// The name that it had, if it was renamed.
    pub old_name: Option<String>,
    pub paths: Both<Option<PathBuf>>,
    pub is_untracked: bool,
}

impl From<GitError> for Failure {
    fn from(error: GitError) -> Self {
        match error {
            GitError::NotInstalled | GitError::NoRepository(_) | GitError::Untracked(_) => {
                Self::Message(format!("{error}. To compare two files, name both"))
            }
            _ => Self::Message(error.to_string()),
        }
    }
}

/// As an external diff driver, or through `git difftool`.
pub fn is_run_by_git() -> bool {
    std::env::var_os("GIT_DIFF_PATH_TOTAL").is_some()
}

pub fn usage_mistake(arguments: &Arguments) -> Option<&'static str> {
    match arguments.paths.len() {
        1 if arguments.path.is_some() => Some("--path goes with OLD and NEW"),
        1 => None,
        2 | 7..=9 if arguments.against.is_some() => Some("--against goes with one path"),
        2 => None,
        // Git gives a driver each side's file, hash and mode.
        7..=9 if arguments.paths[3].to_str().is_some_and(|mode| mode == "." || mode.parse::<u32>().is_ok()) => None,
        _ => Some("expected one path or two"),
    }
}

/// With links followed, as far as it exists.
fn real(path: &Path) -> Result<PathBuf, Failure> {
    let path = std::path::absolute(path)?;
    let resolved = path.ancestors().find_map(|there| Some((there, dunce::canonicalize(there).ok()?)));
    let Some((there, mut real)) = resolved else { return Ok(path) };
    real.extend(path.strip_prefix(there).into_iter().flatten());
    Ok(real)
}

impl Pair {
    fn new(paths: Both<Option<PathBuf>>) -> Self {
        let names = paths.as_ref().map(|path| path.as_deref().map(short_path));
        let name = names.new.or_else(|| names.old.clone()).unwrap_or_default();
        Self { old_name: names.old.filter(|old| *old != name), name, paths, is_untracked: false }
    }
}

impl Plan {
    pub fn of(arguments: &Arguments) -> Result<Self, Failure> {
        match (&arguments.paths[..], &arguments.path) {
            ([path], _) => Self::against(&real(path)?, arguments.against.as_deref().unwrap_or("HEAD")),
            ([old, new], Some(home)) => Self::of_copies(Both { old, new }, Both { old: home, new: home }),
            ([old, new], None) if is_run_by_git() => {
                let copies = Both { old, new };
                let home = &home_of(copies)?;
                Self::of_copies(copies, Both { old: home, new: home })
            }
            ([old, new], None) => Self::between(Both { old, new }),
            ([home, old, _, _, new, _, _, renamed @ ..], _) => {
                Self::of_copies(Both { old, new }, Both { old: home, new: renamed.first().unwrap_or(home) })
            }
            _ => Err(Failure::Message("expected one path or two".to_owned())),
        }
    }

    /// Whether there may be more reports than one.
    pub fn has_many(&self) -> bool {
        let is_world = |pair: &Pair| has_extension(pair.name.as_ref(), &["world"]);
        self.is_collection || self.pairs.iter().any(is_world)
    }

    /// The files of an old version that git has no old version of.
    pub fn untracked_read(&self) -> Vec<PathBuf> {
        let mut read =
            self.sources.old.revision.iter().flat_map(|revision| revision.untracked_read()).collect::<Vec<_>>();
        read.retain(|path| self.pairs.iter().all(|pair| pair.paths.new.as_ref() != Some(path)));
        read
    }

    fn between(given: Both<&PathBuf>) -> Result<Self, Failure> {
        let sources = given.map(|path| Source::disk(path.to_string_lossy()));
        let paths = Both { old: real(given.old)?, new: real(given.new)? };
        let is_collection = is_collection(&paths.new);
        if is_collection != crate::read::is_collection(&paths.old) && paths.old.exists() && paths.new.exists() {
            return Err(Failure::Message("a folder can be compared only with another folder".to_owned()));
        }
        if !is_collection || !paths.old.exists() {
            let pair = Pair { old_name: None, ..Pair::new(paths.map(Some)) };
            return Ok(Self { sources, pairs: vec![pair], is_collection: false });
        }
        let tops = paths.as_ref().map(|path| if path.is_dir() { path } else { path.parent().unwrap_or(path) });
        let mut names: Both<BTreeSet<PathBuf>> = Both::default();
        for side in Side::BOTH {
            let maps = sources[side].maps_under(&paths[side])?;
            names[side] = maps.iter().map(|map| map.trim_prefix(tops[side]).to_owned()).collect();
        }
        let pair = |name: &PathBuf| Pair {
            name: name.to_string_lossy().into_owned(),
            old_name: None,
            paths: Both::from_fn(|side| names[side].contains(name).then(|| tops[side].join(name))),
            is_untracked: false,
        };
        Ok(Self { pairs: names.old.union(&names.new).map(pair).collect(), sources, is_collection })
    }

    fn of_copies(copies: Both<&PathBuf>, homes: Both<&PathBuf>) -> Result<Self, Failure> {
        let mut sources = Both::from_fn(|_| Source::disk("nothing"));
        let mut paths = Both::default();
        for side in Side::BOTH.into_iter().filter(|&side| copies[side] != Path::new(NO_FILE)) {
            let home = real(homes[side])?;
            sources[side] = Source::around_copy(&real(copies[side])?, &home, side)?;
            paths[side] = Some(home);
        }
        Ok(Self { sources, pairs: vec![Pair::new(paths)], is_collection: false })
    }

    fn against(path: &Path, name: &str) -> Result<Self, Failure> {
        let repository = Repository::around(path)?;
        let revision = Arc::new(Revision::new(&repository, repository.commit_named(name)?)?);
        let sources = Both { old: Source::committed(&revision, name), new: Source::disk(WORKING_FILES) };
        if !path.exists() && !revision.holds(path) {
            return Err(Failure::about(path, format!("there is no such file, here or in {name}")));
        }
        let was_folder = !path.exists() && revision.children(path).is_ok();
        if is_collection(path) || was_folder {
            let pairs = pairs_under(path, &sources, &revision)?;
            return Ok(Self { sources, pairs, is_collection: true });
        }
        let paths = Both { old: revision.name_of(path)?, new: path.exists().then(|| path.to_owned()) };
        Ok(Self { sources, pairs: vec![Pair::new(paths)], is_collection: false })
    }
}

fn pairs_under(collection: &Path, sources: &Both<Source>, revision: &Revision) -> Result<Vec<Pair>, Failure> {
    let mut old_maps = BTreeSet::new();
    if revision.holds(collection) {
        old_maps.extend(sources.old.maps_under(collection)?.into_iter().filter(|map| revision.holds(map)));
    }
    let new_maps = if collection.exists() { sources.new.maps_under(collection)? } else { Vec::new() };
    let mut pairs = Vec::new();
    for new in new_maps {
        let (old, is_untracked) = match revision.name_of(&new) {
            Err(GitError::Untracked(_)) => (None, true),
            old => (old?, false),
        };
        old.iter().for_each(|old| _ = old_maps.remove(old));
        pairs.push(Pair { is_untracked, ..Pair::new(Both { old, new: Some(new) }) });
    }
    pairs.extend(old_maps.into_iter().map(|old| Pair::new(Both::only(Side::Old, old))));
    pairs.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(pairs)
}

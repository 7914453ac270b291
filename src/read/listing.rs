//! Finding the maps in a folder or a project. Each folder and file is remembered, so a save reads none again.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use rustc_hash::FxHashSet;

use super::dependency::{CACHE_TAG, GITIGNORE, Listing};
use super::files::has_extension;
use super::loader::Reader;
use super::storage::EntryKind;
use crate::problem::{Code, Problem, Severity, file_name};

/// Whether a path stands for many maps: it is a folder or a project.
pub fn is_collection(path: &Path) -> bool {
    Listing::Projects.includes(path) || path.is_dir()
}

/// What one folder holds that matters to the search.
#[derive(Default)]
struct Contents {
    folders: Vec<PathBuf>,
    files: Vec<PathBuf>,
    /// Links that lead nowhere.
    dead_links: Vec<PathBuf>,
    has_gitignore: bool,
    is_cache: bool,
}

struct MapsUnder(Vec<PathBuf>);
struct HoldsMap(bool);

/// The `.gitignore` files that bear on a folder, the outermost first.
#[derive(Clone, Default)]
struct IgnoreRules(Vec<Arc<Gitignore>>);

impl IgnoreRules {
    fn ignore(&self, path: &Path, is_folder: bool) -> bool {
        let mut verdicts = self.0.iter().rev().map(|rules| rules.matched(path, is_folder));
        verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
    }
}

/// A folder that is yet to be searched.
struct Visit {
    folder: Arc<Path>,
    rules: IgnoreRules,
}

impl Reader<'_> {
    /// The maps and worlds of a project, or of a folder and those below it.
    pub fn maps_under(&self, path: &Arc<Path>) -> Result<Vec<PathBuf>, Problem> {
        let found = self.memo(path, 0, |reader| {
            let roots = if reader.is_folder(path) { vec![path.clone()] } else { reader.project_folders(path)? };
            Ok(MapsUnder(reader.search(&roots)))
        })?;
        Ok(found.0.clone())
    }

    /// The maps and worlds in one folder, by their names alone.
    pub fn maps_in(&self, folder: &Path) -> Vec<PathBuf> {
        let mut maps = self.list(folder, Listing::Maps);
        maps.retain(|path| is_surely_map(path));
        maps
    }

    fn search(&self, roots: &[Arc<Path>]) -> Vec<PathBuf> {
        let real_roots: Vec<_> = roots.iter().map(|root| self.real_folder(root)).collect();
        let mut pending: Vec<_> =
            roots.iter().map(|root| Visit { folder: root.clone(), rules: self.rules_from_above(root) }).collect();
        // Links wait until last, so that a folder which is also there by its own name is listed under that.
        let mut links = Vec::new();
        let mut searched = FxHashSet::default();
        let mut maps = Vec::new();
        while let Some(Visit { folder, mut rules }) = pending.pop().or_else(|| links.pop()) {
            let real = self.real_folder(&folder);
            if !searched.insert(real.clone()) {
                continue;
            }
            let contents = self.contents(&folder);
            if contents.is_cache && !roots.contains(&folder) {
                continue;
            }
            if contents.has_gitignore {
                rules.0.extend(self.gitignore(&folder));
            }
            maps.extend(contents.files.iter().filter(|file| !rules.ignore(file, false) && self.is_map(file)).cloned());
            for link in contents.dead_links.iter().filter(|link| !rules.ignore(link, true)) {
                self.report(unlisted(link, Severity::Warning, Code::MissingFile, "it is a link that leads nowhere"));
            }
            for inner in contents.folders.iter().filter(|inner| !rules.ignore(inner, true)) {
                let visit = Visit { folder: inner.as_path().into(), rules: rules.clone() };
                let target = self.real_folder(inner);
                if target.parent() == Some(&real) && target.file_name() == inner.file_name() {
                    pending.push(visit);
                } else if !real_roots.iter().any(|root| root.starts_with(&target)) {
                    // A link back up would take in everything beside the folder that was asked for.
                    links.push(visit);
                }
            }
        }
        maps.sort();
        maps
    }

    fn real_folder(&self, folder: &Path) -> PathBuf {
        self.storage().real_path(folder).unwrap_or_else(|_| folder.to_owned())
    }

    fn contents(&self, folder: &Arc<Path>) -> Arc<Contents> {
        self.memo(folder, 0, |reader| Ok(reader.read_contents(folder))).unwrap_or_default()
    }

    fn read_contents(&self, folder: &Path) -> Contents {
        let mut contents = Contents::default();
        let paths = self.list(folder, Listing::Maps);
        if paths.is_empty()
            && let Err(error) = self.storage().children(folder)
        {
            self.report(match error.kind() {
                ErrorKind::NotFound => unlisted(folder, Severity::Warning, Code::MissingFile, "it does not exist"),
                _ => unlisted(folder, Severity::Error, Code::BadFile, &error.to_string()),
            });
        }
        for path in paths {
            let name = file_name(&path);
            contents.has_gitignore |= name == GITIGNORE;
            contents.is_cache |= name == CACHE_TAG;
            if name.starts_with('.') || name == "node_modules" {
                continue;
            }
            match self.storage().entry(&path) {
                Ok(entry) if entry.kind == EntryKind::Folder => contents.folders.push(path),
                // Asking again through the reader has the link watched.
                Err(_) if path.extension().is_none() && self.entry(&path.as_path().into()).is_none() => {
                    contents.dead_links.push(path);
                }
                _ => contents.files.push(path),
            }
        }
        contents
    }

    fn is_map(&self, path: &Path) -> bool {
        if !has_extension(path, &["json", "xml"]) {
            return is_surely_map(path);
        }
        let look = |reader: &Reader| Ok(HoldsMap(!reader.list(path, Listing::PossibleMap).is_empty()));
        self.memo(&path.into(), 0, look).is_ok_and(|found| found.0)
    }

    fn gitignore(&self, folder: &Path) -> Option<Arc<Gitignore>> {
        let file: Arc<Path> = folder.join(GITIGNORE).into();
        let read = |reader: &Reader| {
            let bytes = reader.bytes(&file).unwrap_or_default();
            let mut builder = GitignoreBuilder::new(folder);
            for line in encoding_rs::UTF_8.decode(&bytes).0.lines() {
                // Git too passes over a pattern that it cannot read.
                _ = builder.add_line(None, line);
            }
            Ok(builder.build().unwrap_or_else(|_| Gitignore::empty()))
        };
        self.memo(&file, 0, read).ok()
    }

    /// The rules of the repository that holds a folder. One that they leave out was asked for by name, so has none.
    fn rules_from_above(&self, root: &Path) -> IgnoreRules {
        let is_repository = |folder: &Path| self.storage().entry(&folder.join(".git")).is_ok();
        let Some(steps_up) = root.ancestors().position(is_repository) else { return IgnoreRules::default() };
        let way_up: Vec<_> = root.ancestors().take(steps_up + 1).collect();
        let mut rules = IgnoreRules::default();
        for step in way_up.windows(2).rev() {
            let (inner, outer) = (step[0], step[1]);
            rules.0.extend(self.gitignore(outer));
            if rules.ignore(inner, true) {
                return IgnoreRules::default();
            }
        }
        rules
    }
}

fn unlisted(folder: &Path, severity: Severity, code: Code, cause: &str) -> Problem {
    Problem::new(severity, code, folder, format!("no maps are read from {}: {cause}", file_name(folder)))
}

fn is_surely_map(path: &Path) -> bool {
    has_extension(path, &["tmx", "tmj", "world"])
}

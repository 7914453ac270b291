//! Finding the maps in a folder or a project.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::dependency::Listing;
use super::files::{has_extension, read_bytes};
use super::loader::Reader;
use super::storage::Storage;
use crate::problem::{Problem, file_name};

/// Whether a path stands for many maps: it is a folder or a project.
pub fn is_collection(path: &Path) -> bool {
    Listing::Projects.includes(path) || path.is_dir()
}

impl Reader<'_> {
    /// The maps and worlds of a project, or of a folder and those below it.
    pub fn maps_under(&self, path: &Arc<Path>) -> Result<Vec<PathBuf>, Problem> {
        let mut pending = if self.is_folder(path) { vec![path.clone()] } else { self.project_folders(path)? };
        let mut maps = Vec::new();
        while let Some(folder) = pending.pop() {
            for path in self.list(&folder, Listing::Maps) {
                let name = file_name(&path);
                if name.starts_with('.') || name == "node_modules" || path.join("CACHEDIR.TAG").exists() {
                    continue;
                } else if self.is_folder(&path) && !path.is_symlink() {
                    pending.push(path.into());
                } else if is_surely_map(&path)
                    || has_extension(&path, &["json", "xml"]) && holds_map(self.storage(), &path)
                {
                    maps.push(path);
                }
            }
        }
        maps.sort();
        maps.dedup();
        Ok(maps)
    }

    /// The maps and worlds in one folder, by their names alone.
    pub fn maps_in(&self, folder: &Path) -> Vec<PathBuf> {
        self.list(folder, Listing::Maps).into_iter().filter(|path| is_surely_map(path)).collect()
    }
}

fn is_surely_map(path: &Path) -> bool {
    has_extension(path, &["tmx", "tmj", "world"])
}

/// By its keys rather than by parsing, so that a broken map is listed too.
fn holds_map(storage: &dyn Storage, path: &Path) -> bool {
    let bytes = read_bytes(storage, path).0.unwrap_or_default();
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let holds = |word: &str| memchr::memmem::find(text.as_bytes(), word.as_bytes()).is_some();
    holds("orientation") && holds("tilewidth") && (holds("\"layers\"") || holds("<map"))
}

//! Tiled projects, and finding the maps in a folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::files::{Listing, has_extension, read_bytes};
use super::loader::Reader;
use super::node::Item;
use super::property;
use crate::map::CustomTypes;
use crate::problem::{Problem, file_name};

struct Project {
    types: Arc<CustomTypes>,
    folders: Vec<Arc<Path>>,
}

/// Whether a path stands for many maps: it is a folder or a project.
pub fn is_collection(path: &Path) -> bool {
    Listing::Projects.includes(path) || path.is_dir()
}

impl Reader<'_> {
    fn project(&self, path: &Arc<Path>) -> Result<Arc<Project>, Problem> {
        self.memo(path, 0, |reader| {
            reader.parse(path, |file, root| {
                let mut types = CustomTypes::default();
                for node in root.children("propertyTypes") {
                    let name = node.text("name").to_owned();
                    if node.text("type") == "class" {
                        types.classes.insert(name, property::listed(node, "members"));
                    } else {
                        types.enums.insert(
                            name,
                            (node.list("values").iter().map(Item::to_text).collect(), node.is("valuesAsFlags")),
                        );
                    }
                }
                let folders = root.list("folders").iter().map(|folder| file.resolve(&folder.to_text())).collect();
                Ok(Project { types: types.into(), folders })
            })
        })
    }

    /// The classes and enums of the nearest project at or above a folder.
    pub(super) fn custom_types(&self, folder: &Path) -> Arc<CustomTypes> {
        let nearest = folder.ancestors().find_map(|folder| self.list(folder, Listing::Projects).into_iter().next());
        let project = nearest.and_then(|path| self.project(&path.into()).map_err(|problem| self.report(problem)).ok());
        project.map(|project| project.types.clone()).unwrap_or_default()
    }

    /// The maps and worlds of a project, or of a folder and those below it.
    pub fn maps_under(&self, path: &Arc<Path>) -> Result<Vec<PathBuf>, Problem> {
        let mut pending = if path.is_dir() { vec![path.clone()] } else { self.project(path)?.folders.clone() };
        let mut maps = Vec::new();
        while let Some(folder) = pending.pop() {
            for path in self.list(&folder, Listing::Maps) {
                let name = file_name(&path);
                if name.starts_with('.') || name == "node_modules" || path.join("CACHEDIR.TAG").exists() {
                    continue;
                } else if path.is_dir() && !path.is_symlink() {
                    pending.push(path.into());
                } else if is_surely_map(&path) || has_extension(&path, &["json", "xml"]) && holds_map(&path) {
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
fn holds_map(path: &Path) -> bool {
    let bytes = read_bytes(path).0.unwrap_or_default();
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let holds = |word: &str| memchr::memmem::find(text.as_bytes(), word.as_bytes()).is_some();
    holds("orientation") && holds("tilewidth") && (holds("\"layers\"") || holds("<map"))
}

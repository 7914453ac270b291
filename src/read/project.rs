//! Tiled projects.

use std::path::Path;
use std::sync::Arc;

use super::dependency::Listing;
use super::loader::Reader;
use super::node::Item;
use super::property;
use crate::map::CustomTypes;
use crate::problem::Problem;

struct Project {
    types: Arc<CustomTypes>,
    folders: Vec<Arc<Path>>,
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

    /// The folders in which a project keeps its maps.
    pub(super) fn project_folders(&self, path: &Arc<Path>) -> Result<Vec<Arc<Path>>, Problem> {
        Ok(self.project(path)?.folders.clone())
    }
}

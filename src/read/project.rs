//! Tiled projects.

use std::path::Path;
use std::sync::Arc;

use super::dependency::Listing;
use super::file_properties::visit_paths;
use super::loader::Reader;
use super::node::{Item, Node, ROOT_LIST};
use super::parsing::File;
use super::property;
use crate::map::{Class, CustomTypes, Enum, Uses};
use crate::problem::{Problem, Severity};

struct Project {
    types: Arc<CustomTypes>,
    folders: Vec<Arc<Path>>,
}

/// The classes of Tiled before 1.9, which have a file of their own.
struct ObjectTypes(Vec<(String, Class)>);

struct NearestProject(Option<Arc<Path>>);

impl Reader<'_> {
    fn project(&self, path: &Arc<Path>) -> Result<Arc<Project>, Problem> {
        self.memo(path, 0, |reader| reader.parse(path, |file, root| Ok(project(file, root))))
    }

    fn object_types(&self, path: &Arc<Path>) -> Result<Arc<ObjectTypes>, Problem> {
        self.memo(path, 0, |reader| {
            reader.parse(path, |file, root| {
                let named = |node: &Node| {
                    (node.text("name").to_owned(), class(file, node, "properties", Uses::OBJECT | Uses::TILE))
                };
                Ok(ObjectTypes(root.children(ROOT_LIST).map(named).collect()))
            })
        })
    }

    /// Remembered, since each of a thousand maps in one folder asks.
    fn nearest_project(&self, folder: &Path) -> Option<Arc<Path>> {
        let nearest = self.memo(&folder.into(), 0, |reader| {
            let first_in = |folder| reader.list(folder, Listing::Projects).into_iter().next();
            Ok(NearestProject(folder.ancestors().find_map(first_in).map(Arc::from)))
        });
        nearest.ok()?.0.clone()
    }

    /// The classes and enums of the project that was opened, or else of the nearest at or above a folder.
    pub(super) fn custom_types(&self, opened: Option<&Arc<Path>>, folder: &Path) -> Arc<CustomTypes> {
        let Some(path) = opened.cloned().or_else(|| self.nearest_project(folder)) else { return Arc::default() };
        match self.project(&path) {
            Ok(project) => project.types.clone(),
            Err(problem) => {
                self.report(problem);
                Arc::default()
            }
        }
    }

    /// The folders in which a project keeps its maps.
    pub(super) fn project_folders(&self, path: &Arc<Path>) -> Result<Vec<Arc<Path>>, Problem> {
        Ok(self.project(path)?.folders.clone())
    }
}

fn project(file: File, root: &Node) -> Project {
    let mut types = CustomTypes::default();
    let mut declared = Vec::new();
    for node in root.children("propertyTypes") {
        let name = node.text("name").to_owned();
        if node.text("type") == "class" {
            declared.push((name, class(file, node, "members", uses(node))));
        } else {
            let values = node.list("values").iter().map(Item::to_text).collect();
            types.enums.insert(name, Enum { values, are_flags: file.is(node, "valuesAsFlags") });
        }
    }
    // Of two classes with one name, the first that fits counts. A project that still has object types does not
    // say what its classes are for, so they come second.
    for (name, class) in object_types(file, root).into_iter().chain(declared) {
        types.classes.entry(name).or_default().push(class);
    }
    let folders = root.list("folders").iter().map(|folder| file.resolve(&folder.to_text())).collect();
    Project { types: types.into(), folders }
}

fn object_types(file: File, project: &Node) -> Vec<(String, Class)> {
    let written = project.text("objectTypesFile");
    if written.is_empty() {
        return Vec::new();
    }
    match file.reader.object_types(&file.resolve(written)) {
        Ok(types) => types.0.clone(),
        Err(mut problem) => {
            // Tiled goes on without them.
            problem.severity = Severity::Warning;
            file.reader.report_named(problem, file.source, project.offset_of("objectTypesFile"));
            Vec::new()
        }
    }
}

fn uses(class: &Node) -> Uses {
    if !class.has("useAs") {
        return Uses::all();
    }
    class.list("useAs").iter().filter_map(|name| Uses::from_name(&name.to_text().to_uppercase())).collect()
}

fn class(file: File, node: &Node, members_key: &str, uses: Uses) -> Class {
    let mut members = property::listed(file, node, members_key);
    let mut missing_files = Vec::new();
    visit_paths(&mut members, &mut |written, at| {
        if file.reader.entry(&file.resolve(written)).is_none() {
            missing_files.push((written.clone(), at));
        }
    });
    Class { members, uses, source: file.source.clone(), missing_files }
}

//! The files that `file` properties name. They are looked for while reading, so that they are watched.

use rustc_hash::{FxHashMap, FxHashSet};

use super::parsing::File;
use super::paths::{is_url, written_from};
use crate::map::{Map, Properties, Value};

/// Gives the members of a map's class values their types, and notes which of the files that it names are missing.
pub fn settle(file: File, map: &mut Map) {
    let is_unsaved = file.reader.loader.is_substituted(&file.source.path);
    let of_layers = map.layers.iter_mut().map(|layer| &mut layer.properties);
    let of_objects = map.objects.iter_mut().map(|object| &mut object.properties);
    let mut found = FxHashMap::default();
    let mut missing = FxHashSet::default();
    for properties in of_layers.chain(of_objects).chain([&mut map.properties]) {
        map.types.restore_types(properties);
        visit_paths(properties, &mut |written, _| {
            let (target, exists) = found.entry(written.clone()).or_insert_with(|| {
                let target = file.resolve(written);
                let exists = file.reader.entry(&target).is_some();
                (target, exists)
            });
            // Tiled writes the paths of unsaved work from the folder of its copy.
            if is_unsaved {
                *written = written_from(file.source.folder(), target);
            }
            if !*exists {
                missing.insert(written.clone());
            }
        });
    }
    map.missing_files = missing;
}

/// Visits each path to a local file, however deep it lies, with the byte offset of its property.
pub fn visit_paths(properties: &mut Properties, visit: &mut impl FnMut(&mut String, usize)) {
    for property in &mut properties.0 {
        match &mut property.value {
            Value::File(written) if !written.is_empty() && !is_url(written) => visit(written, property.at),
            Value::Class(members) | Value::List(members) => visit_paths(members, visit),
            _ => {}
        }
    }
}

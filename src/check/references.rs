//! Properties that name an object or a file which is not there.

use rustc_hash::FxHashSet;

use super::findings::{Findings, Place};
use crate::map::{Properties, Property, Value};
use crate::problem::Code;

pub fn check(findings: &mut Findings) {
    let map = findings.map;
    let ids: FxHashSet<_> = map.objects.iter().map(|object| object.id).collect();
    let mut check_all = |properties: &Properties, place: Place| {
        for property in properties.iter() {
            let reference = Reference { ids: &ids, place, at: property.at };
            reference.check(findings, property, &|| format!("the property `{}`", property.name));
        }
    };
    check_all(&map.properties, Place::Map(0));
    for (index, layer) in map.layers.iter().enumerate() {
        check_all(&layer.properties, Place::Layer(index));
    }
    for object in &map.objects {
        check_all(&object.properties, Place::Object(object));
    }
    class_defaults(findings);
}

/// What stays the same for all that one property holds.
struct Reference<'a> {
    ids: &'a FxHashSet<u32>,
    place: Place<'a>,
    at: usize,
}

impl Reference<'_> {
    fn check(&self, findings: &mut Findings, property: &Property, named: &dyn Fn() -> String) {
        let map = findings.map;
        match &property.value {
            Value::Object(id) if *id != 0 && !self.ids.contains(id) => {
                let message = format!("{} refers to object {id}, which is not in the map", named());
                let report = findings.warn(Code::DanglingReference, self.place, message);
                report.help("Pick the object again, or clear the property.").written_at(&map.source, self.at);
            }
            Value::File(path) if map.missing_files.contains(path) => {
                let message = format!("{} names {path}, which does not exist", named());
                let report = findings.warn(Code::MissingFile, self.place, message);
                report.help("Pick the file again, or clear the property.").written_at(&map.source, self.at);
            }
            Value::Class(members) => {
                for member in members.iter() {
                    self.check(findings, member, &|| format!("the member `{}` of {}", member.name, named()));
                }
            }
            Value::List(items) => {
                for (number, item) in (1..).zip(items.iter()) {
                    self.check(findings, item, &|| format!("item {number} of {}", named()));
                }
            }
            _ => {}
        }
    }
}

fn class_defaults(findings: &mut Findings) {
    for (name, classes) in &findings.map.types.classes {
        for class in classes {
            for (path, at) in &class.missing_files {
                let message = format!("a member of the class `{name}` names {path}, which does not exist");
                let report = findings.warn(Code::MissingFile, Place::Map(0), message);
                report.help("Pick the file again in Tiled's Custom Types Editor.").written_at(&class.source, *at);
            }
        }
    }
}

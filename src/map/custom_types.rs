//! The classes and enums of a Tiled project.

use std::collections::VecDeque;
use std::sync::Arc;

use bitflags::bitflags;
use rustc_hash::FxHashMap;

use super::{Color, Properties, Property, Value};
use crate::problem::Source;

/// Ten members in each of eight nested classes would unfold into a hundred million.
const MOST_UNFOLDED_MEMBERS: usize = 2000;
const MOST_UNFOLDED_DEPTH: usize = 8;

#[derive(Debug, Default)]
pub struct CustomTypes {
    /// Classes with different uses may share a name.
    pub classes: FxHashMap<String, Vec<Class>>,
    pub enums: FxHashMap<String, Enum>,
}

#[derive(Debug, Clone)]
pub struct Class {
    pub members: Properties,
    pub uses: Uses,
    pub source: Arc<Source>,
    /// The files that its members name by default and that do not exist: as written, and where in `source`.
    pub missing_files: Vec<(String, usize)>,
}

#[derive(Debug)]
pub struct Enum {
    pub values: Vec<String>,
    pub are_flags: bool,
}

bitflags! {
    /// What may be of a class. The names are those of a project's `useAs`.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub struct Uses: u8 {
        const PROPERTY = 1;
        const MAP = 1 << 1;
        const LAYER = 1 << 2;
        const OBJECT = 1 << 3;
        const TILE = 1 << 4;
        const TILESET = 1 << 5;
    }
}

impl CustomTypes {
    /// The members of a class, with their defaults, if it has one of some uses.
    pub fn members(&self, class: &str, uses: Uses) -> Option<&Properties> {
        let class = self.classes.get(class)?.iter().find(|class| class.uses.intersects(uses))?;
        Some(&class.members)
    }

    /// JSON stores a class's members without their types. This adds no member, so it costs what the file holds.
    pub fn restore_types(&self, properties: &mut Properties) {
        for property in &mut properties.0 {
            let (Value::Class(members) | Value::List(members)) = &mut property.value else { continue };
            if let Some(declared) = self.members(&property.custom_type, Uses::PROPERTY) {
                adopt_types(members, declared);
            }
            self.restore_types(members);
        }
    }

    /// A class value with its defaults for the members that the file leaves out. Of a vast one, only the
    /// outer classes are unfolded, and those within stay as they are written.
    pub fn complete(&self, property: &Property) -> Property {
        let mut whole = property.clone();
        let mut room = MOST_UNFOLDED_MEMBERS;
        let mut pending = VecDeque::from([(&mut whole, Vec::new())]);
        while let Some((property, mut outer)) = pending.pop_front() {
            let (Value::Class(members) | Value::List(members)) = &mut property.value else { continue };
            if let Some((name, _)) = self.classes.get_key_value(&property.custom_type)
                && let Some(declared) = self.members(name, Uses::PROPERTY)
            {
                // A class that holds itself would otherwise unfold for ever.
                if outer.contains(&name) || outer.len() == MOST_UNFOLDED_DEPTH {
                    continue;
                }
                if room == 0 {
                    break;
                }
                room = room.saturating_sub(declared.0.len());
                outer.push(name);
                adopt_types(members, declared);
                fill_in(members, declared);
                members.0.sort_by(|a, b| a.name.cmp(&b.name));
            }
            pending.extend(members.0.iter_mut().map(|member| (member, outer.clone())));
        }
        whole
    }

    /// The names behind an enum that is stored as a number.
    pub fn enum_label(&self, property: &Property) -> Option<String> {
        let Value::Int(number) = property.value else { return None };
        let declared = self.enums.get(&property.custom_type)?;
        let is_chosen =
            |index: i64| if declared.are_flags { index < 63 && number >> index & 1 == 1 } else { index == number };
        let chosen = (0..).zip(&declared.values).filter(|(index, _)| is_chosen(*index));
        Some(chosen.map(|(_, name)| name.as_str()).collect::<Vec<_>>().join(", "))
    }
}

fn adopt_types(members: &mut Properties, declared: &Properties) {
    for member in &mut members.0 {
        let Some(declared) = declared.get(&member.name) else { continue };
        member.custom_type.clone_from(&declared.custom_type);
        member.value = match (&member.value, &declared.value) {
            (Value::Int(number), Value::Float(_)) => Value::Float(*number as f64),
            (Value::Int(id), Value::Object(_)) => Value::Object(*id as u32),
            (Value::String(text), Value::Color(_)) => Value::Color(Color::parse(text)),
            (Value::String(text), Value::File(_)) => Value::File(text.clone()),
            _ => continue,
        };
    }
}

fn fill_in(members: &mut Properties, defaults: &Properties) {
    let written = members.0.len();
    for default in defaults.iter() {
        let own = members.0[..written].iter_mut().find(|member| member.name == default.name);
        match (own.map(|own| &mut own.value), &default.value) {
            (None, _) => members.0.push(default.clone()),
            (Some(Value::Class(own)), Value::Class(preset)) => fill_in(own, preset),
            _ => {}
        }
    }
}

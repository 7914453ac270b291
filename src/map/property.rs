use std::fmt;

use rustc_hash::FxHashMap;

use super::Color;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Properties(pub Vec<Property>);

#[derive(Debug, Clone)]
pub struct Property {
    pub name: String,
    pub value: Value,
    /// The name of its class or enum; empty for a plain value.
    pub custom_type: String,
    /// Byte offsets, in the file that holds it, of its name's key and its value's key.
    pub at: usize,
    pub value_at: usize,
}

impl Property {
    /// JSON stores a class's members without their types.
    fn adopt_type(&mut self, declared: &Self) {
        self.custom_type.clone_from(&declared.custom_type);
        match (&mut self.value, &declared.value) {
            (Value::Int(number), Value::Float(_)) => self.value = Value::Float(*number as f64),
            (Value::Int(id), Value::Object(_)) => self.value = Value::Object(*id as u32),
            (Value::String(text), Value::Color(_)) => self.value = Value::Color(Color::parse(text)),
            (Value::String(text), Value::File(_)) => self.value = Value::File(text.clone()),
            (Value::Class(own), Value::Class(preset)) => {
                let unset: Vec<_> = preset.iter().filter(|member| own.get(&member.name).is_none()).cloned().collect();
                own.0.extend(unset);
            }
            _ => {}
        }
    }
}

impl PartialEq for Property {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.value, &self.custom_type) == (&other.name, &other.value, &other.custom_type)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    Bool(bool),
    Int(i64),
    Float(f64),
    String(String),
    Color(Option<Color>),
    File(String),
    Object(u32),
    Class(Properties),
    List(Properties),
    Unknown { kind: String, text: String },
}

impl Value {
    pub fn kind(&self) -> &str {
        match self {
            Self::Bool(_) => "bool",
            Self::Int(_) => "int",
            Self::Float(_) => "float",
            Self::String(_) => "string",
            Self::Color(_) => "color",
            Self::File(_) => "file",
            Self::Object(_) => "object",
            Self::Class(_) => "class",
            Self::List(_) => "list",
            Self::Unknown { kind, .. } => kind,
        }
    }

    /// Also true for the ways that people write it in an untyped file: `"True"`, `"1"`, `1`.
    pub fn is_true(&self) -> bool {
        match self {
            Self::Bool(value) => *value,
            Self::String(text) if text.trim().eq_ignore_ascii_case("true") => true,
            _ => self.as_number().is_some_and(|number| number != 0.0),
        }
    }

    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Int(value) => Some(*value as f64),
            Self::Float(value) => Some(*value),
            Self::String(text) => text.trim().parse().ok(),
            _ => None,
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::String(text) | Self::File(text) => Some(text),
            _ => None,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(formatter),
            Self::Int(value) => value.fmt(formatter),
            Self::Float(value) => value.fmt(formatter),
            Self::Object(id) => id.fmt(formatter),
            Self::Color(color) => color.map_or(Ok(()), |color| color.fmt(formatter)),
            Self::String(text) | Self::File(text) | Self::Unknown { text, .. } => text.fmt(formatter),
            Self::Class(members) => {
                let members: Vec<_> =
                    members.iter().map(|member| format!("{}: {}", member.name, member.value)).collect();
                write!(formatter, "{{{}}}", members.join(", "))
            }
            Self::List(items) => {
                write!(
                    formatter,
                    "[{}]",
                    items.iter().map(|item| item.value.to_string()).collect::<Vec<_>>().join(", ")
                )
            }
        }
    }
}

impl Properties {
    pub fn get(&self, name: &str) -> Option<&Property> {
        self.iter().find(|property| property.name == name)
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Property> {
        self.0.iter()
    }
}

/// Where a property's value is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Object,
    Template,
    Tile,
    Class,
    Layer,
    Tileset,
    Map,
}

impl Origin {
    pub fn name(self) -> &'static str {
        ["object", "template", "tile", "class", "layer", "tileset", "map"][self as usize]
    }
}

/// Sets of properties, each overriding those after it.
#[derive(Debug, Clone, Copy)]
pub struct Inherited<'a>(pub(super) [(Origin, Option<&'a Properties>); 4]);

impl<'a> Inherited<'a> {
    /// Every value, overridden ones too, the strongest first.
    pub fn all(self) -> impl Iterator<Item = (Origin, &'a Property)> {
        let sets = self.0.into_iter().filter_map(|(origin, properties)| Some((origin, properties?)));
        sets.flat_map(|(origin, properties)| properties.iter().map(move |property| (origin, property)))
    }

    pub fn get(self, name: &str) -> Option<(Origin, &'a Property)> {
        self.all().find(|(_, property)| property.name == name)
    }

    /// The values that count.
    pub fn effective(self) -> impl Iterator<Item = (Origin, &'a Property)> {
        let mut seen = rustc_hash::FxHashSet::default();
        self.all().filter(move |(_, property)| seen.insert(property.name.as_str()))
    }
}

/// The classes and enums of a Tiled project.
#[derive(Debug, Default)]
pub struct CustomTypes {
    pub classes: FxHashMap<String, Properties>,
    /// Each enum's values, and whether they combine as flags.
    pub enums: FxHashMap<String, (Vec<String>, bool)>,
}

impl CustomTypes {
    /// A class value with its members' types restored, and its defaults for those that the file leaves out.
    pub fn complete(&self, property: &Property) -> Property {
        self.complete_within(property, &mut Vec::new())
    }

    fn complete_within(&self, property: &Property, outer: &mut Vec<String>) -> Property {
        let mut whole = property.clone();
        match &mut whole.value {
            Value::List(items) => items.0.iter_mut().for_each(|item| *item = self.complete_within(item, outer)),
            // A class that holds itself would otherwise unfold for ever.
            Value::Class(members) if !outer.contains(&property.custom_type) && outer.len() < 8 => {
                for default in self.classes.get(&property.custom_type).into_iter().flat_map(Properties::iter) {
                    match members.0.iter_mut().find(|member| member.name == default.name) {
                        Some(member) => member.adopt_type(default),
                        None => members.0.push(default.clone()),
                    }
                }
                outer.push(property.custom_type.clone());
                members.0.iter_mut().for_each(|member| *member = self.complete_within(member, outer));
                members.0.sort_by(|a, b| a.name.cmp(&b.name));
                outer.pop();
            }
            _ => {}
        }
        whole
    }

    /// The names behind an enum that is stored as a number.
    pub fn enum_label(&self, property: &Property) -> Option<String> {
        let (Value::Int(number), (values, flags)) = (&property.value, self.enums.get(&property.custom_type)?) else {
            return None;
        };
        let chosen = |index: i64| if *flags { index < 63 && number >> index & 1 == 1 } else { index == *number };
        Some(
            values
                .iter()
                .zip(0..)
                .filter(|&(_, index)| chosen(index))
                .map(|(name, _)| &**name)
                .collect::<Vec<_>>()
                .join(", "),
        )
    }
}

use std::fmt;

use strum::IntoStaticStr;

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

impl PartialEq for Property {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.value == other.value && is_same_text(&self.custom_type, &other.custom_type)
    }
}

/// `==` hands two empty strings to `memcmp`, whose AVX-512 form stalls on their dangling pointers.
pub(super) fn is_same_text(a: &str, b: &str) -> bool {
    if a.is_empty() { b.is_empty() } else { a == b }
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
#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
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
        self.into()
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

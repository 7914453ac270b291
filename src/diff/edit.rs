//! One value that differs, with what it was and what it is.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use glam::{DVec2, IVec2};
use serde::Serialize;

use super::Both;
use crate::map::{Color, Properties, Property, Value};

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Edit {
    #[serde(flatten)]
    pub field: Field,
    pub old: Datum,
    pub new: Datum,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, strum::IntoStaticStr)]
#[serde(tag = "field", content = "name", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Field {
    Alignment,
    Animation,
    Background,
    BlendMode,
    Class,
    Color,
    DrawOrder,
    File,
    FitsGrid,
    Group,
    HexSide,
    Image,
    ImageRect,
    ImageSize,
    Infinite,
    KeepsAspect,
    Layer,
    Margin,
    Name,
    ObjectOrder,
    Offset,
    Opacity,
    Order,
    Orientation,
    Parallax,
    ParallaxOrigin,
    Pixels,
    Points,
    Position,
    /// A member of a class is named `property.member`.
    Property(String),
    PropertyType(String),
    /// Whether its file could be read.
    Readable,
    RenderOrder,
    Repeat,
    Rotation,
    Shape,
    /// How many cells a resize moved the contents by.
    Shift,
    Shapes,
    Size,
    Skew,
    Spacing,
    Stagger,
    Text,
    TextStyle,
    Tile,
    TileSize,
    Tint,
    Visible,
}

/// A value as a report shows it.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Datum {
    #[default]
    Nothing,
    Flag(bool),
    Whole(i64),
    Number(f64),
    Pair([f64; 2]),
    Points(Vec<[f64; 2]>),
    /// As the designer typed it.
    Text(String),
    /// A description of ours.
    Words(String),
}

/// Tiled's XML keeps six digits of a measure, and its JSON all of them.
fn same_measure(a: f64, b: f64) -> bool {
    let gap = (a - b).abs();
    if gap < 1e-6 {
        return true;
    }
    if a.fract() == 0.0 && b.fract() == 0.0 {
        return false;
    }
    let sixth_digit = 10f64.powf(a.abs().max(b.abs()).log10().floor() - 5.0);
    gap <= 0.501 * sixth_digit
}

impl Datum {
    pub(super) fn words(words: impl Into<String>) -> Self {
        Self::Words(words.into())
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        let same_pair = |a: &[f64; 2], b: &[f64; 2]| same_measure(a[0], b[0]) && same_measure(a[1], b[1]);
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => same_measure(*a, *b),
            (Self::Pair(a), Self::Pair(b)) => same_pair(a, b),
            (Self::Points(a), Self::Points(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same_pair(a, b)),
            _ => self == other,
        }
    }
}

/// The edits of one thing, as they are found.
#[derive(Default)]
pub(super) struct Edits(pub Vec<Edit>);

impl Edits {
    pub fn push(&mut self, field: Field, values: Both<Datum>) {
        self.0.push(Edit { field, old: values.old, new: values.new });
    }

    /// Notes a value if it differs.
    pub fn compare<T: PartialEq + Into<Datum>>(&mut self, field: Field, values: Both<T>) {
        if values.old == values.new {
            return;
        }
        let values = values.map(Into::into);
        if !Datum::is_like(&values.old, &values.new) {
            self.push(field, values);
        }
    }

    pub fn compare_properties(&mut self, properties: Both<&Properties>) {
        if properties.old != properties.new {
            self.compare_listed(properties.map(Properties::iter));
        }
    }

    /// Of two properties with one name, the first counts.
    pub fn compare_listed<'a>(&mut self, properties: Both<impl Iterator<Item = &'a Property>>) {
        let mut flat = properties.map(flattened);
        let names: BTreeSet<String> = flat.old.keys().chain(flat.new.keys()).cloned().collect();
        for name in names {
            let old = flat.old.remove(&name).unwrap_or_default();
            let new = flat.new.remove(&name).unwrap_or_default();
            if old.value != new.value && old.value.to_string() != new.value.to_string() {
                self.push(Field::Property(name), Both { old: old.value, new: new.value });
            } else if old.kind != new.kind {
                self.push(Field::PropertyType(name), Both { old: old.kind, new: new.kind }.map(Datum::words));
            }
        }
    }
}

#[derive(Default)]
struct FlatProperty<'a> {
    /// Empty for a member of a class, since JSON does not store their types.
    kind: &'a str,
    value: Datum,
}

fn flattened<'a>(properties: impl Iterator<Item = &'a Property>) -> BTreeMap<String, FlatProperty<'a>> {
    let mut flat = BTreeMap::new();
    for property in properties {
        if flat.contains_key(&property.name) {
            continue;
        }
        let kind = if property.custom_type.is_empty() { property.value.kind() } else { &property.custom_type };
        let value = match &property.value {
            Value::Class(members) => {
                add_members(&property.name, members, &mut flat);
                Datum::words(kind)
            }
            value => value.into(),
        };
        flat.insert(property.name.clone(), FlatProperty { kind, value });
    }
    flat
}

fn add_members(owner: &str, members: &Properties, flat: &mut BTreeMap<String, FlatProperty>) {
    for member in members.iter() {
        let name = format!("{owner}.{}", member.name);
        match &member.value {
            Value::Class(inner) => add_members(&name, inner, flat),
            value => _ = flat.insert(name, FlatProperty { kind: "", value: value.into() }),
        }
    }
}

impl From<&Value> for Datum {
    fn from(value: &Value) -> Self {
        match value {
            Value::Bool(flag) => Self::Flag(*flag),
            Value::Int(whole) => Self::Whole(*whole),
            Value::Object(id) => Self::Whole((*id).into()),
            Value::Float(number) => Self::Number(*number),
            other => Self::Text(other.to_string()),
        }
    }
}

impl From<bool> for Datum {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<i32> for Datum {
    fn from(whole: i32) -> Self {
        Self::Whole(whole.into())
    }
}

impl From<f64> for Datum {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<DVec2> for Datum {
    fn from(pair: DVec2) -> Self {
        Self::Pair(pair.into())
    }
}

impl From<IVec2> for Datum {
    fn from(pair: IVec2) -> Self {
        pair.as_dvec2().into()
    }
}

impl From<&[DVec2]> for Datum {
    fn from(points: &[DVec2]) -> Self {
        Self::Points(points.iter().map(DVec2::to_array).collect())
    }
}

impl From<&str> for Datum {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<Color> for Datum {
    fn from(color: Color) -> Self {
        Self::Words(color.to_string())
    }
}

impl<T: Into<Datum>> From<Option<T>> for Datum {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Nothing, Into::into)
    }
}

impl fmt::Display for Datum {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        // A position that has been shifted carries the noise of the sum.
        let tidy = |number: f64| (number * 1e6).round() / 1e6;
        let pair = |[x, y]: &[f64; 2]| format!("({}, {})", tidy(*x), tidy(*y));
        match self {
            Self::Nothing => formatter.write_str("none"),
            Self::Flag(flag) => flag.fmt(formatter),
            Self::Whole(whole) => whole.fmt(formatter),
            Self::Number(number) => number.fmt(formatter),
            Self::Pair(both) => formatter.write_str(&pair(both)),
            Self::Points(points) => formatter.write_str(&points.iter().map(pair).collect::<Vec<_>>().join(" ")),
            Self::Text(text) => write!(formatter, "\"{text}\""),
            Self::Words(words) => formatter.write_str(words),
        }
    }
}

impl fmt::Display for Field {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Property(name) => write!(formatter, "property {name}"),
            Self::PropertyType(name) => write!(formatter, "type of {name}"),
            other => formatter.write_str(&<&str>::from(other).replace('_', " ")),
        }
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if self.field == Field::Shift {
            return write!(formatter, "contents shifted by {} cells", self.new);
        }
        if self.old == self.new {
            return write!(formatter, "{} changed", self.field);
        }
        write!(formatter, "{}: {} → {}", self.field, self.old, self.new)
    }
}

//! The tree that both front ends produce. It has the shape of Tiled's JSON.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::batches::{Cutter, KnownBatches, Stretch};
use super::json::Skeleton;
use super::{limits, xml};
use crate::map::Color;
use crate::problem::{Code, Problem, Source};

/// The key under which a file that is one long list holds it.
pub const ROOT_LIST: &str = "items";

#[derive(Debug, Default)]
pub struct Node<'a> {
    /// Byte offset in the source.
    pub at: usize,
    pub fields: Vec<Field<'a>>,
}

#[derive(Debug)]
pub struct Field<'a> {
    pub key: Cow<'a, str>,
    pub value: Item<'a>,
    pub at: usize,
}

#[derive(Debug)]
pub enum Item<'a> {
    Null,
    Bool(bool),
    Number(f64),
    Text(Cow<'a, str>),
    List(Vec<Item<'a>>),
    Node(Node<'a>),
    /// Numbers between commas, not parsed yet: an unchanged layer never needs to be.
    Numbers(&'a str),
    /// A run of the objects in a list, not parsed yet either.
    Batches(Arc<[Stretch]>),
}

/// By what it holds, wherever that is in the file.
impl Hash for Node<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.fields.len().hash(state);
        for field in &self.fields {
            (&field.key, &field.value).hash(state);
        }
    }
}

impl Hash for Item<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::mem::discriminant(self).hash(state);
        match self {
            Self::Null => {}
            Self::Bool(flag) => flag.hash(state),
            Self::Number(number) => number.to_bits().hash(state),
            Self::Text(text) => text.hash(state),
            Self::Numbers(text) => text.hash(state),
            Self::List(items) => items.hash(state),
            Self::Node(node) => node.hash(state),
            Self::Batches(stretches) => stretches.iter().for_each(|stretch| stretch.text.hash(state)),
        }
    }
}

impl<'a> Item<'a> {
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Text(text) => text.trim().parse().ok().filter(|number: &f64| number.is_finite()),
            _ => None,
        }
    }

    pub fn flag(&self) -> Option<bool> {
        match self {
            Self::Bool(flag) => Some(*flag),
            Self::Text(text) if text.trim().eq_ignore_ascii_case("true") => Some(true),
            Self::Text(text) if text.trim().eq_ignore_ascii_case("false") => Some(false),
            _ => self.number().map(|number| number != 0.0),
        }
    }

    pub fn node(&self) -> Option<&Node<'a>> {
        match self {
            Self::Node(node) => Some(node),
            _ => None,
        }
    }

    /// Generators write these for a value that they do not have.
    pub fn is_blank(&self) -> bool {
        match self {
            Self::Null => true,
            Self::Text(text) => text.trim().is_empty(),
            _ => false,
        }
    }

    /// As much of the value as a message has room for.
    pub fn excerpt(&self) -> String {
        self.to_text().chars().take(40).collect()
    }

    /// The value as a person would write it.
    pub fn to_text(&self) -> String {
        match self {
            Self::Null => String::new(),
            Self::Bool(flag) => flag.to_string(),
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text.to_string(),
            Self::Batches(_) => "…".to_owned(),
            Self::Numbers(text) => format!("[{text}]"),
            Self::List(items) => format!("[{}]", items.iter().map(Self::to_text).collect::<Vec<_>>().join(", ")),
            Self::Node(node) => {
                let fields: Vec<_> =
                    node.fields.iter().map(|field| format!("{}: {}", field.key, field.value.to_text())).collect();
                format!("{{{}}}", fields.join(", "))
            }
        }
    }
}

impl<'a> Node<'a> {
    pub fn field(&self, key: &str) -> Option<&Field<'a>> {
        self.fields.iter().find(|field| field.key == key)
    }

    pub fn get(&self, key: &str) -> Option<&Item<'a>> {
        self.field(key).map(|field| &field.value).filter(|item| !matches!(item, Item::Null))
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    /// Where a key is, or else where the node is.
    pub fn offset_of(&self, key: &str) -> usize {
        self.field(key).map_or(self.at, |field| field.at)
    }

    /// Empty if absent.
    pub fn text(&self, key: &str) -> &str {
        match self.get(key) {
            Some(Item::Text(text)) => text,
            _ => "",
        }
    }

    /// `class` in Tiled 1.9, `type` before and after.
    pub fn class(&self) -> &str {
        [self.text("class"), self.text("type")].into_iter().find(|name| !name.is_empty()).unwrap_or("")
    }

    /// Tiled takes digits without their `#` for no colour, except for a transparent colour.
    pub fn color(&self, key: &str) -> Option<Color> {
        match self.text(key) {
            text if key == "transparentcolor" || text.starts_with('#') => Color::parse(text),
            name => Color::named(name),
        }
    }

    pub fn child(&self, key: &str) -> Option<&Node<'a>> {
        self.get(key)?.node()
    }

    pub fn list(&self, key: &str) -> &[Item<'a>] {
        match self.get(key) {
            Some(Item::List(items)) => items,
            _ => &[],
        }
    }

    pub fn children(&self, key: &str) -> impl Iterator<Item = &Node<'a>> {
        self.list(key).iter().filter_map(Item::node)
    }

    /// A whole number that must lie in a range. It may be left out only if the range holds 0.
    pub fn whole(&self, source: &Arc<Source>, key: &str, range: RangeInclusive<i64>) -> Result<i32, Problem> {
        let item = self.get(key).filter(|item| !item.is_blank());
        let number = item.map_or(Some(0.0), Item::number).map(|number| number as i64);
        number.filter(|number| range.contains(number)).map(|number| number as i32).ok_or_else(|| {
            let found = item.map_or("missing".to_owned(), Item::excerpt);
            let message = format!("`{key}` is {found}; it must be from {} to {}", range.start(), range.end());
            Problem::error_in(Code::BadFile, source, self.offset_of(key), message)
        })
    }

    /// What kind of Tiled file this is the root of. Old JSON does not say.
    pub fn file_kind(&self) -> &str {
        let telling = [("layers", "map"), ("object", "template"), ("maps", "world"), ("tilewidth", "tileset")];
        match self.text("type") {
            "" => telling.into_iter().find(|(key, _)| self.has(key)).map_or("", |(_, kind)| kind),
            kind => kind,
        }
    }

    pub fn expect_kind(&self, source: &Arc<Source>, wanted: &str) -> Result<(), Problem> {
        let message = match self.file_kind() {
            kind if kind == wanted => return Ok(()),
            kind @ ("map" | "tileset" | "template" | "world") => format!("this is a {kind}, not a {wanted}"),
            _ => format!("this is not a Tiled {wanted}"),
        };
        Err(Problem::error(Code::BadFile, source.path.clone(), message))
    }
}

/// Parses a file of either format and hands its tree to `build`.
pub fn with_tree<T>(
    source: &Arc<Source>,
    known: &KnownBatches,
    build: impl FnOnce(&Node) -> Result<T, Problem>,
) -> Result<T, Problem> {
    let cutter = Cutter::new(&source.text, known);
    let built = if source.text.trim_start().is_empty() {
        Err(Problem::error(Code::BadFile, source.path.clone(), "the file is empty"))
    } else if source.is_xml() {
        xml::parse(source, cutter).and_then(|root| build(&root))
    } else {
        Skeleton::new(source, cutter).parse().and_then(|root| build(&root))
    };
    built.map_err(|problem| unfinished_merge(source).unwrap_or(problem))
}

/// Parses the objects in a stretch of a file, and hands them to `build`.
pub fn with_objects<T>(
    source: &Arc<Source>,
    range: Range<usize>,
    build: impl FnOnce(&[Item]) -> T,
) -> Result<T, Problem> {
    if source.is_xml() {
        Ok(build(xml::parse_objects(source, range)?.list("objects")))
    } else {
        Ok(build(Skeleton::of_items(source, range).parse()?.list(ROOT_LIST)))
    }
}

fn unfinished_merge(source: &Arc<Source>) -> Option<Problem> {
    let mut markers = memchr::memmem::find_iter(source.text.as_bytes(), "<<<<<<< ");
    let at = markers.find(|&at| at == 0 || source.text[..at].ends_with('\n'))?;
    let message = "this file has git conflict markers: a merge was left unfinished";
    Some(Problem::error_in(Code::BadFile, source, at, message).with_help("Keep one side, and delete the markers."))
}

pub fn too_deep() -> String {
    format!("things are nested too deeply here; groups may be {} deep", limits::GROUP_DEPTH)
}

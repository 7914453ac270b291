//! The JSON front end.

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};

use super::limits;
use super::node::{Field, Item, Node, ROOT_LIST, too_deep};
use crate::problem::{Code, Problem, Source};

const TOO_MANY: &str = "too many values";

/// A JSON file with the insides of its `"data": [...]` arrays lifted out.
///
/// They are nearly all of a large map. Found by a byte search, they cost serde nothing, and each
/// can then be parsed on its own thread or recognised as unchanged.
pub struct Skeleton<'a> {
    source: &'a Arc<Source>,
    text: String,
    lifts: Vec<Lift>,
}

struct Lift {
    /// Offsets in the skeleton.
    key_at: usize,
    gap_at: usize,
    /// Offsets in the source.
    numbers: Range<usize>,
}

impl<'a> Skeleton<'a> {
    pub fn new(source: &'a Arc<Source>) -> Self {
        const KEY: &str = "\"data\"";
        let (whole, finder) = (source.text.as_str(), memchr::memmem::Finder::new(KEY));
        let (mut text, mut lifts, mut copied, mut searched) = (String::new(), Vec::new(), 0, 0);
        while let Some(found) = finder.find(&whole.as_bytes()[searched..]) {
            let key_at = searched + found;
            searched = key_at + KEY.len();
            let array = whole[searched..].trim_start().strip_prefix(':').map(str::trim_start);
            let Some(inside) = array.and_then(|rest| rest.strip_prefix('[')) else { continue };
            let end = memchr::memchr3(b']', b'[', b'"', inside.as_bytes());
            let Some(length) = end.filter(|&end| inside.as_bytes()[end] == b']') else { continue };
            let start = whole.len() - inside.len();
            let key_at = text.len() + key_at - copied;
            text.push_str(&whole[copied..start]);
            lifts.push(Lift { key_at, gap_at: text.len(), numbers: start..start + length });
            (copied, searched) = (start + length, start + length);
        }
        text.push_str(&whole[copied..]);
        Self { source, text, lifts }
    }

    fn source_offset(&self, offset: usize) -> usize {
        match self.lifts[..self.lifts.partition_point(|lift| lift.gap_at <= offset)].last() {
            Some(lift) => lift.numbers.end + offset - lift.gap_at,
            None => offset,
        }
    }

    pub fn parse(&self) -> Result<Node<'_>, Problem> {
        let mut parser = serde_json::Deserializer::from_str(&self.text);
        let seed = Seed { skeleton: self, last_key_at: &Cell::new(0), values: &Cell::new(0) };
        match seed.deserialize(&mut parser).and_then(|item| parser.end().map(|()| item)) {
            Ok(Item::Node(node)) => Ok(node),
            Ok(value) => Ok(Node { at: 0, fields: vec![Field { key: ROOT_LIST.into(), value, at: 0 }] }),
            Err(error) => {
                let (offset, cause) = json_problem(&self.text, &error);
                let message = match self.text.trim_start().starts_with(['{', '[']) {
                    true => cause,
                    false => "this is not a Tiled file: it is neither JSON nor XML".to_owned(),
                };
                Err(Problem::error_in(Code::BadFile, self.source, self.source_offset(offset), message))
            }
        }
    }
}

/// The byte offset in `text` of a JSON error, and its cause in words.
pub fn json_problem(text: &str, error: &serde_json::Error) -> (usize, String) {
    if error.is_eof() {
        return (text.trim_end().len(), "the JSON ends too early".to_owned());
    }
    let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let offset = text.floor_char_boundary(line_start + error.column().saturating_sub(1));
    let description = error.to_string();
    let cause = description.rsplit_once(" at line ").map_or(&*description, |(cause, _)| cause);
    match (cause, text[offset..].chars().next()) {
        ("recursion limit exceeded", _) => (offset, too_deep()),
        (TOO_MANY, _) => (
            offset,
            format!(
                "this is no Tiled file, or too large a one: it holds over {} million keys and values",
                limits::JSON_VALUES / 1_000_000
            ),
        ),
        ("trailing comma", _) => (text[..offset].rfind(',').unwrap_or(offset), "JSON allows no comma here".to_owned()),
        (_, Some(found)) if !found.is_ascii() && error.is_syntax() => {
            (offset, format!("`{found}` (U+{:04X}) is not JSON punctuation; type the plain ASCII mark", found as u32))
        }
        _ => (offset, format!("bad JSON: {cause}")),
    }
}

#[derive(Clone, Copy)]
struct Seed<'a, 'b> {
    skeleton: &'a Skeleton<'a>,
    /// Stands in for the place of a key with escapes, which is not borrowed from the text.
    last_key_at: &'b Cell<usize>,
    values: &'b Cell<usize>,
}

impl<'a> DeserializeSeed<'a> for Seed<'a, '_> {
    type Value = Item<'a>;

    fn deserialize<D: serde::Deserializer<'a>>(self, parser: D) -> Result<Item<'a>, D::Error> {
        if self.values.replace(self.values.get() + 1) > limits::JSON_VALUES {
            return Err(Error::custom(TOO_MANY));
        }
        parser.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for Seed<'a, '_> {
    type Value = Item<'a>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("any value")
    }

    fn visit_unit<E: Error>(self) -> Result<Item<'a>, E> {
        Ok(Item::Null)
    }

    fn visit_bool<E: Error>(self, flag: bool) -> Result<Item<'a>, E> {
        Ok(Item::Bool(flag))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Item<'a>, E> {
        Ok(Item::Number(number as f64))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Item<'a>, E> {
        Ok(Item::Number(number as f64))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Item<'a>, E> {
        Ok(Item::Number(number))
    }

    fn visit_borrowed_str<E: Error>(self, text: &'a str) -> Result<Item<'a>, E> {
        Ok(Item::Text(text.into()))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Item<'a>, E> {
        Ok(Item::Text(text.to_owned().into()))
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Item<'a>, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(self)? {
            items.push(item);
        }
        Ok(Item::List(items))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut entries: A) -> Result<Item<'a>, A::Error> {
        let (skeleton, mut fields) = (self.skeleton, Vec::new());
        while let Some(Item::Text(key)) = entries.next_key_seed(self)? {
            if let Cow::Borrowed(key) = key {
                self.last_key_at.set(key.as_ptr().addr() - skeleton.text.as_ptr().addr() - 1);
            }
            let key_at = self.last_key_at.get();
            let mut value = entries.next_value_seed(self)?;
            if key == "data"
                && let Ok(index) = skeleton.lifts.binary_search_by_key(&key_at, |lift| lift.key_at)
            {
                value = Item::Numbers(&skeleton.source.text[skeleton.lifts[index].numbers.clone()]);
            }
            fields.push(Field { key, value, at: skeleton.source_offset(key_at) });
        }
        let at = fields.first().map_or_else(|| skeleton.source_offset(self.last_key_at.get()), |field| field.at);
        Ok(Item::Node(Node { at, fields }))
    }
}

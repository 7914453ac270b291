//! The JSON front end.

use std::cell::Cell;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::batches::{Cutter, Stretch};
use super::limits;
use super::node::{Field, Item, Node, ROOT_LIST, too_deep};
use crate::problem::{Code, Problem, Source};

const TOO_MANY: &str = "too many values";

/// A JSON file with the insides of its `"data": [...]` arrays, and of its long `"objects": [...]`, lifted out.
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
    inside: Range<usize>,
    /// None for tile data.
    batches: Option<Arc<[Stretch]>>,
}

impl<'a> Skeleton<'a> {
    pub fn new(source: &'a Arc<Source>, mut cutter: Cutter) -> Self {
        const KEYS: [&str; 2] = ["\"data\"", "\"objects\""];
        let whole = source.text.as_str();
        let finders = KEYS.map(memchr::memmem::Finder::new);
        let find =
            |key: usize, from: usize| finders[key].find(&whole.as_bytes()[from..]).map_or(whole.len(), |at| from + at);
        let mut skeleton = Self { source, text: String::new(), lifts: Vec::new() };
        let mut next = [find(0, 0), find(1, 0)];
        let mut copied = 0;
        loop {
            let key = usize::from(next[1] < next[0]);
            let key_at = next[key];
            if key_at == whole.len() {
                break;
            }
            let mut searched = key_at + KEYS[key].len();
            let lifted = array_start(whole, searched).and_then(|start| match key {
                0 => Some((numbers_at(whole, start)?, None)),
                _ => objects_at(whole, start, &mut cutter).map(|(inside, batches)| (inside, Some(batches))),
            });
            if let Some((inside, batches)) = lifted {
                let key_at = skeleton.text.len() + key_at - copied;
                skeleton.text.push_str(&whole[copied..inside.start]);
                copied = inside.end;
                searched = inside.end;
                skeleton.lifts.push(Lift { key_at, gap_at: skeleton.text.len(), inside, batches });
            }
            for key in (0..KEYS.len()).filter(move |&key| next[key] < searched) {
                next[key] = find(key, searched);
            }
        }
        skeleton.text.push_str(&whole[copied..]);
        skeleton
    }

    /// Some of the items of a list, as a list of their own.
    pub fn of_items(source: &'a Arc<Source>, range: Range<usize>) -> Self {
        let all_before = Lift { key_at: 0, gap_at: 1, inside: 0..range.start, batches: None };
        Self { source, text: format!("[{}]", &source.text[range]), lifts: vec![all_before] }
    }

    fn source_offset(&self, offset: usize) -> usize {
        match self.lifts[..self.lifts.partition_point(|lift| lift.gap_at <= offset)].last() {
            Some(lift) => lift.inside.end + offset - lift.gap_at,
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

/// The offset just inside the array that follows a key, if one does.
fn array_start(whole: &str, after_key: usize) -> Option<usize> {
    let inside = whole[after_key..].trim_start().strip_prefix(':')?.trim_start().strip_prefix('[')?;
    Some(whole.len() - inside.len())
}

fn numbers_at(whole: &str, start: usize) -> Option<Range<usize>> {
    let end = start + memchr::memchr3(b']', b'[', b'"', &whole.as_bytes()[start..])?;
    (whole.as_bytes()[end] == b']').then_some(start..end)
}

fn objects_at(whole: &str, start: usize, cutter: &mut Cutter) -> Option<(Range<usize>, Arc<[Stretch]>)> {
    let object_after = |at: usize| {
        let rest = if at == start { &whole[at..] } else { whole[at..].trim_ascii_start().strip_prefix(',')? };
        let rest = Some(rest.trim_ascii_start()).filter(|rest| rest.starts_with('{'))?;
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<IgnoredAny>();
        values.next()?.ok()?;
        let start = whole.len() - rest.len();
        Some(start..start + values.byte_offset())
    };
    let stretches = cutter.cut(start, object_after).ok()?;
    let end = stretches.last()?.range.end;
    // Anything else is for serde to find fault with.
    whole[end..].trim_ascii_start().starts_with(']').then(|| (start..end, stretches.into()))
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
            if let Some(place) = skeleton.text.substr_range(&key) {
                self.last_key_at.set(place.start - 1);
            }
            let key_at = self.last_key_at.get();
            let mut value = entries.next_value_seed(self)?;
            if matches!(&*key, "data" | "objects")
                && let Ok(index) = skeleton.lifts.binary_search_by_key(&key_at, |lift| lift.key_at)
            {
                value = match &skeleton.lifts[index] {
                    Lift { batches: Some(batches), .. } => Item::List(vec![Item::Batches(batches.clone())]),
                    Lift { inside, .. } => Item::Numbers(&skeleton.source.text[inside.clone()]),
                };
            }
            fields.push(Field { key, value, at: skeleton.source_offset(key_at) });
        }
        let at = fields.first().map_or_else(|| skeleton.source_offset(self.last_key_at.get()), |field| field.at);
        Ok(Item::Node(Node { at, fields }))
    }
}

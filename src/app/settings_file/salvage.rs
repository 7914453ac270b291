//! Getting all that can be got out of damaged JSON.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value as Json};

/// Settings are nested far less than this.
const DEEPEST: usize = 16;

/// The members of the object in a text, whatever its commas, and even if it is cut short.
pub fn fields(text: &str) -> Map<String, Json> {
    let mut rest = text.split_once('{').map_or("", |(_, inside)| inside);
    members(&mut rest, 0)
}

fn members(rest: &mut &str, depth: usize) -> Map<String, Json> {
    let mut members = Map::new();
    while let Some(key) = next_value(rest, depth) {
        let Json::String(key) = key else { continue };
        let Some(after_colon) = rest.trim_start().strip_prefix(':') else { continue };
        *rest = after_colon;
        let Some(value) = next_value(rest, depth) else { break };
        members.insert(key, value);
    }
    members
}

/// Takes a value off the front of a text. None at the end of the list or object that holds it.
fn next_value(rest: &mut &str, depth: usize) -> Option<Json> {
    let is_separator = |character: char| character == ',' || character.is_whitespace();
    *rest = rest.trim_start_matches(is_separator);
    if depth >= DEEPEST {
        return None;
    }
    let first = rest.chars().next()?;
    if matches!(first, '{' | '[' | '}' | ']') {
        *rest = &rest[1..];
        return match first {
            '{' => Some(Json::Object(members(rest, depth + 1))),
            '[' => Some(std::iter::from_fn(|| next_value(rest, depth + 1)).collect()),
            _ => None,
        };
    }
    let mut values = serde_json::Deserializer::from_str(rest).into_iter();
    if let Some(Ok(value)) = values.next() {
        *rest = &rest[values.byte_offset()..];
        return Some(value);
    }
    // What is no JSON stands as text, up to the next separator.
    let (word, after) = rest.split_at(rest.find([',', '\n', '}', ']']).unwrap_or(rest.len()));
    *rest = after;
    Some(word.into())
}

/// The default, with every part of `fields` laid over it that its type accepts.
pub fn what_fits<T: Default + Serialize + DeserializeOwned>(fields: &Map<String, Json>) -> T {
    let mut whole = serde_json::to_value(T::default()).unwrap_or_default();
    graft::<T>(&mut whole, "", &Json::Object(fields.clone()));
    T::deserialize(&whole).unwrap_or_default()
}

/// Puts `value`, or as much of it as fits, at a JSON pointer that exists. Tells whether anything did.
fn graft<T: DeserializeOwned>(whole: &mut Json, pointer: &str, value: &Json) -> bool {
    if put_if_it_fits::<T>(whole, pointer, value.clone()) {
        return true;
    }
    match value {
        Json::Object(members) => {
            let is_object = whole.pointer(pointer).is_some_and(Json::is_object);
            if !is_object && !put_if_it_fits::<T>(whole, pointer, Map::new().into()) {
                return false;
            }
            for (key, member) in members.iter().filter(|(key, _)| !key.contains(['/', '~'])) {
                graft_new::<T>(whole, pointer, member, |object| {
                    object.as_object_mut()?.entry(key).or_insert(Json::Null);
                    Some(key.clone())
                });
            }
            true
        }
        Json::Array(items) if put_if_it_fits::<T>(whole, pointer, Json::Array(Vec::new())) => {
            for item in items {
                graft_new::<T>(whole, pointer, item, |list| {
                    let list = list.as_array_mut()?;
                    list.push(Json::Null);
                    Some((list.len() - 1).to_string())
                });
            }
            true
        }
        // A list of fixed length keeps its default at each place that does not fit.
        Json::Array(items) => {
            let fitted =
                items.iter().enumerate().filter(|(index, item)| graft::<T>(whole, &format!("{pointer}/{index}"), item));
            fitted.count() > 0
        }
        _ => false,
    }
}

/// Grafts a value into a list or object, at the place that `make_room` makes and names.
fn graft_new<T: DeserializeOwned>(
    whole: &mut Json,
    container: &str,
    value: &Json,
    make_room: impl FnOnce(&mut Json) -> Option<String>,
) {
    let before = whole.clone();
    let place = whole.pointer_mut(container).and_then(make_room);
    if !place.is_some_and(|place| graft::<T>(whole, &format!("{container}/{place}"), value)) {
        *whole = before;
    }
}

fn put_if_it_fits<T: DeserializeOwned>(whole: &mut Json, pointer: &str, value: Json) -> bool {
    let mut attempt = whole.clone();
    let Some(place) = attempt.pointer_mut(pointer) else { return false };
    *place = value;
    let fits = T::deserialize(&attempt).is_ok();
    if fits {
        *whole = attempt;
    }
    fits
}

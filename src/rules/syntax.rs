//! Reading TOML values, with errors that say where and what would be right.

use std::str::FromStr;

use strum::VariantNames;
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::Names;
use crate::map::Value;
use crate::problem::likely_name;

/// A byte offset and what is wrong there.
pub type Fault = (usize, String);
pub type Item<'a> = Spanned<DeValue<'a>>;

pub fn fault<T>(at: &Spanned<T>, message: impl Into<String>) -> Fault {
    (at.span().start, message.into())
}

/// A table's entries as they stand in the file.
pub fn in_order<'t, 'a>(table: &'t DeTable<'a>) -> Vec<(&'t Spanned<DeString<'a>>, &'t Item<'a>)> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    entries
}

/// Reads each entry of a list, or else the one value.
pub fn each<'a, T>(item: &Item<'a>, read: impl Fn(&Item<'a>) -> Result<T, Fault>) -> Result<Vec<T>, Fault> {
    item.get_ref().as_array().map_or(std::slice::from_ref(item), |items| items).iter().map(read).collect()
}

/// The inverse of [`each`].
pub fn one_or_many<T: Into<toml_edit::Value>>(values: impl IntoIterator<Item = T>) -> toml_edit::Value {
    let mut values: Vec<toml_edit::Value> = values.into_iter().map(T::into).collect();
    if values.len() == 1 { values.remove(0) } else { values.into_iter().collect() }
}

pub fn number(value: &DeValue) -> Option<f64> {
    match value {
        DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(|whole| whole as f64),
        DeValue::Float(float) => float.as_str().parse().ok(),
        _ => None,
    }
}

pub fn scalar(value: &DeValue) -> Option<Value> {
    match value {
        DeValue::Boolean(flag) => Some(Value::Bool(*flag)),
        DeValue::String(text) => Some(Value::String(text.to_string())),
        other => number(other).map(Value::Float),
    }
}

pub fn flag(key: &str, item: &Item) -> Result<bool, Fault> {
    item.get_ref().as_bool().ok_or_else(|| fault(item, format!("`{key}` must be true or false")))
}

pub fn names(key: &str, item: &Item) -> Result<Names, Fault> {
    let name = |entry: &Item| {
        let name = entry.get_ref().as_str().map(str::to_owned);
        name.ok_or_else(|| fault(item, format!("`{key}` must be a name in quotes, or a list of them")))
    };
    each(item, name).map(Names)
}

pub fn none_of(item: &Item, options: &[&str]) -> Fault {
    let typed = item.get_ref().as_str();
    match typed.and_then(|typed| Some((typed, likely_name(typed, options.iter().copied())?))) {
        Some((typed, likely)) => fault(item, format!("unknown value \"{typed}\"; did you mean \"{likely}\"?")),
        None => fault(item, format!("this must be one of \"{}\"", options.join("\", \""))),
    }
}

/// One of an enum's names, in quotes.
pub fn word<T: FromStr + VariantNames>(item: &Item) -> Result<T, Fault> {
    item.get_ref().as_str().and_then(|text| text.parse().ok()).ok_or_else(|| none_of(item, T::VARIANTS))
}

/// One of an enum's names, as a key.
pub fn key<T: FromStr + VariantNames>(key: &Spanned<DeString>) -> Result<T, Fault> {
    key.get_ref().parse().map_err(|_| unknown_key(key, T::VARIANTS))
}

pub fn unknown_key(key: &Spanned<DeString>, known: &[&str]) -> Fault {
    let typed = key.get_ref();
    match likely_name(typed, known.iter().copied()) {
        Some(likely) => fault(key, format!("unknown key `{typed}`; did you mean `{likely}`?")),
        None => fault(key, format!("unknown key `{typed}`; the keys here are {}", known.join(", "))),
    }
}

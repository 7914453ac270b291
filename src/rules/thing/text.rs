//! Rules as TOML.

use std::fmt;
use std::sync::Arc;

use strum::VariantNames;
use toml::de::DeTable;
use toml_edit::{InlineTable, Table};

use super::{Author, Detail, Given, Kind, Pattern, Reading, Side, TextSource, Thing, ValueType};
use crate::map::Value;
use crate::rules::syntax::{self, Fault, Item, fault, one_or_many};
use crate::rules::{Selector, Test, TestKey};

/// No number of a rule may be larger, of either sign.
const LARGEST: f64 = 1e7;

impl Thing {
    /// Reads the value of the key `things`.
    pub(in crate::rules) fn read_all(
        item: &Item,
        author_at: impl Fn(usize) -> Author,
    ) -> Result<Vec<Arc<Self>>, Fault> {
        let tables = item.get_ref().as_array().ok_or_else(|| fault(item, "each rule starts with [[things]]"))?;
        tables.iter().map(|table| Self::read(table, author_at(table.span().start)).map(Arc::new)).collect()
    }

    fn read(item: &Item, author: Author) -> Result<Self, Fault> {
        let table = item.get_ref().as_table().ok_or_else(|| fault(item, "each rule starts with [[things]]"))?;
        let mut thing = Self { author, ..Self::default() };
        let mut keys = Vec::new();
        for (key, value) in syntax::in_order(table) {
            match &**key.get_ref() {
                "where" => thing.selector = Selector::read(value)?,
                "is" => thing.is = syntax::each(value, syntax::word)?,
                "also" => thing.also = syntax::each(value, syntax::word)?,
                name if TestKey::VARIANTS.contains(&name) => {
                    return Err(fault(key, format!("`{name}` belongs in the selector: where = {{ {name} = … }}")));
                }
                name => {
                    let known = || [&["where", "is", "also"], Detail::VARIANTS].concat();
                    let detail = name.parse().map_err(|_| syntax::unknown_key(key, &known()))?;
                    thing.details.push((detail, read_given(detail, value)?));
                    keys.push(key);
                }
            }
        }
        for ((detail, _), key) in thing.details.iter().zip(keys) {
            thing.check_use_of(*detail).map_err(|message| fault(key, message))?;
        }
        thing.check_whole().map_err(|message| fault(item, message))?;
        Ok(thing)
    }

    fn check_use_of(&self, detail: Detail) -> Result<(), String> {
        let kinds = detail.kinds();
        if self.is.is_empty() || kinds.is_empty() || self.is.iter().chain(&self.also).any(|kind| kinds.contains(kind)) {
            return Ok(());
        }
        let names: Vec<&str> = kinds.iter().map(<&str>::from).collect();
        Err(format!("`{}` does nothing here; it is for what is \"{}\"", detail.name(), names.join("\" or \"")))
    }

    fn check_whole(&self) -> Result<(), &'static str> {
        let has_any = |details: &[Detail]| details.iter().any(|detail| self.detail(*detail).is_some());
        let says_kind = !self.is.is_empty() || !self.also.is_empty();
        if !says_kind && (self.details.is_empty() || self.places_itself()) {
            return Err(r#"this rule does not say what the things are: add, say, is = "solid""#);
        }
        if self.places_itself() && !self.selector.0.iter().all(|test| matches!(test, Test::Map(_))) {
            return Err("a rule with `at`, `at_cell` or `edge` makes a new thing, so its `where` can name only maps");
        }
        if self.is.contains(&Kind::Slope) && !has_any(&[Detail::Heights, Detail::Tops, Detail::Shape]) {
            return Err(r#"a slope needs its surface: add heights = [0, 1], or shape = "picture""#);
        }
        if self.is.contains(&Kind::Lift) && !has_any(&[Detail::Path]) {
            return Err(r#"a lift needs a path: add, say, path = "long-side" or path = { property = "line" }"#);
        }
        let leads = self.is.contains(&Kind::Door) || self.is.contains(&Kind::Teleporter);
        if leads && !has_any(&[Detail::To, Detail::Arrive, Detail::ArriveCell, Detail::ArriveAt]) {
            return Err("this must lead somewhere: add `to`, `arrive`, `arrive_cell` or `arrive_at`");
        }
        Ok(())
    }

    /// An entry for the array of tables `things`.
    pub fn to_toml(&self) -> Table {
        let mut table = Table::new();
        if !self.selector.0.is_empty() {
            table.insert("where", self.selector.to_toml().into());
        }
        for (key, kinds) in [("is", &self.is), ("also", &self.also)] {
            if !kinds.is_empty() {
                table.insert(key, one_or_many(kinds.iter().map(<&str>::from)).into());
            }
        }
        for (detail, given) in &self.details {
            table.insert(detail.name(), write_given(given).into());
        }
        table
    }
}

/// As it would stand in `tilescope.toml`.
impl fmt::Display for Thing {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "[[things]]\n{}", self.to_toml())
    }
}

fn read_given(detail: Detail, item: &Item) -> Result<Given, Fault> {
    let name = detail.name();
    match (detail.value_type(), item.get_ref().as_array()) {
        (ValueType::Pair, Some(entries)) if entries.len() == 2 => {
            syntax::each(item, |entry| read_single(name, ValueType::Number, entry)).map(Given::List)
        }
        (ValueType::Pair, _) => Err(fault(item, format!("`{name}` must be two numbers, such as [16, 8]"))),
        (ValueType::Sides, Some(_)) => {
            syntax::each(item, |entry| read_single(name, ValueType::Sides, entry)).map(Given::List)
        }
        (wanted, _) => read_single(name, wanted, item),
    }
}

fn read_single(name: &str, wanted: ValueType, item: &Item) -> Result<Given, Fault> {
    match item.get_ref().as_table() {
        Some(table) => Ok(Given::Read(Box::new(read_reading(name, wanted, item, table)?))),
        None => read_constant(name, wanted, item).map(Given::Constant),
    }
}

fn read_constant(name: &str, wanted: ValueType, item: &Item) -> Result<Value, Fault> {
    let must_be = |what: &str| Err(fault(item, format!(r#"`{name}` must be {what}, or {{ property = "…" }}"#)));
    let words = if let ValueType::Word(words) = wanted { words } else { Side::VARIANTS };
    match (wanted, syntax::scalar(item.get_ref())) {
        (ValueType::Flag, Some(flag @ Value::Bool(_))) => Ok(flag),
        (ValueType::Flag, _) => must_be("true or false"),
        (ValueType::Text, Some(text @ (Value::String(_) | Value::Float(_)))) => Ok(text),
        (ValueType::Text, _) => must_be("a text in quotes"),
        (ValueType::Amount, Some(Value::Float(number))) if (0.0..=LARGEST).contains(&number) => {
            Ok(Value::Float(number))
        }
        (ValueType::Amount, _) => must_be(&format!("a number from 0 to {LARGEST}")),
        (ValueType::Number, Some(Value::Float(number))) if number.abs() <= LARGEST => Ok(Value::Float(number)),
        (ValueType::Number | ValueType::Pair, _) => must_be(&format!("a number from -{LARGEST} to {LARGEST}")),
        (_, Some(Value::String(word))) if words.contains(&&*word) => Ok(Value::String(word)),
        _ => Err(syntax::none_of(item, words)),
    }
}

fn read_reading(name: &str, wanted: ValueType, item: &Item, table: &DeTable) -> Result<Reading, Fault> {
    let mut source = None;
    let mut reading = Reading { source: TextSource::Name, pattern: None, times: None, default: None };
    for (key, value) in syntax::in_order(table) {
        let text = || value.get_ref().as_str().ok_or_else(|| fault(value, "this must be a text in quotes"));
        match &**key.get_ref() {
            "property" => source = Some(TextSource::Property(text()?.to_owned())),
            "from" if TextSource::WORDS.contains(&text()?) => source = text()?.parse().ok(),
            "from" => return Err(syntax::none_of(value, &TextSource::WORDS)),
            "pattern" => {
                let regex = fancy_regex::Regex::new(text()?)
                    .map_err(|error| fault(value, format!("this is no regular expression: {error}")))?;
                reading.pattern = Some(Pattern(regex));
            }
            "times" => {
                let times = syntax::number(value.get_ref()).filter(|times| times.abs() <= LARGEST);
                reading.times = Some(times.ok_or_else(|| fault(value, "`times` must be a number"))?);
            }
            "default" => reading.default = Some(read_constant(name, wanted, value)?),
            _ => return Err(syntax::unknown_key(key, &["property", "from", "pattern", "times", "default"])),
        }
    }
    let lacking = r#"say what to read: { property = "speed" }, or { from = "name" }"#;
    reading.source = source.ok_or_else(|| fault(item, lacking))?;
    Ok(reading)
}

fn write_given(given: &Given) -> toml_edit::Value {
    let reading = match given {
        Given::Constant(value) => return write_constant(value),
        Given::List(entries) => return entries.iter().map(write_given).collect(),
        Given::Read(reading) => reading,
    };
    let mut table = InlineTable::new();
    match &reading.source {
        TextSource::Property(name) => table.insert("property", name.into()),
        other => table.insert("from", <&str>::from(other).into()),
    };
    if let Some(Pattern(regex)) = &reading.pattern {
        table.insert("pattern", regex.as_str().into());
    }
    if let Some(times) = reading.times {
        table.insert("times", write_constant(&Value::Float(times)));
    }
    if let Some(default) = &reading.default {
        table.insert("default", write_constant(default));
    }
    table.into()
}

fn write_constant(value: &Value) -> toml_edit::Value {
    match *value {
        Value::Bool(flag) => flag.into(),
        Value::Int(whole) => whole.into(),
        Value::Float(number) if number.fract() == 0.0 => (number as i64).into(),
        Value::Float(number) => number.into(),
        _ => value.to_string().into(),
    }
}

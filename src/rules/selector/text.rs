//! Selectors as TOML.

use std::fmt;
use std::ops::RangeInclusive;

use toml::de::{DeTable, DeValue};
use toml_edit::InlineTable;

use super::{Ids, PropertyTest, Selector, Test, TestKey};
use crate::rules::Names;
use crate::rules::syntax::{self, Fault, Item, one_or_many};

impl Selector {
    /// Reads `{ layer = "Ground", tiles = "1-9" }`, with or without its braces.
    pub fn parse(typed: &str) -> Result<Self, String> {
        let typed = typed.trim();
        let text =
            if typed.starts_with(['{', '[']) { format!("where = {typed}") } else { format!("where = {{ {typed} }}") };
        let table = DeTable::parse(&text).map_err(|error| error.message().to_owned())?;
        let item = table.get_ref().get("where").ok_or("this is no selector")?;
        Self::read(item).map_err(|(_, message)| message)
    }

    /// A table of tests, or a list of tables of which any may match.
    pub(in crate::rules) fn read(item: &Item) -> Result<Self, Fault> {
        if item.get_ref().is_array() {
            return Ok(Test::Any(syntax::each(item, Self::read)?).into());
        }
        let Some(table) = item.get_ref().as_table() else {
            return Err(syntax::fault(
                item,
                r#"a selector is written like { layer = "Ground" } or { class = "door" }"#,
            ));
        };
        let tests = syntax::in_order(table).into_iter().map(|(key, value)| read_test(syntax::key(key)?, value));
        Ok(Self(tests.collect::<Result<_, _>>()?))
    }

    pub fn to_toml(&self) -> toml_edit::Value {
        if let [Test::Any(selectors)] = &self.0[..] {
            return toml_edit::Value::from_iter(selectors.iter().map(Self::to_toml));
        }
        let mut table = InlineTable::new();
        for test in &self.0 {
            let key: &str = TestKey::from(test).into();
            if table.contains_key(key) {
                let each = self.0.iter().cloned().map(Self::from).collect();
                return Self::from(Test::All(each)).to_toml();
            }
            table.insert(key, write_test(test));
        }
        table.into()
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.to_toml().fmt(formatter)
    }
}

fn read_test(key: TestKey, item: &Item) -> Result<Test, Fault> {
    let name: &str = key.into();
    let names = || syntax::names(name, item);
    Ok(match key {
        TestKey::Map => Test::Map(names()?),
        TestKey::Layer => Test::Layer(names()?),
        TestKey::LayerProperty => read_properties(name, item, Test::LayerProperty)?,
        TestKey::Name => Test::Name(names()?),
        TestKey::Class => Test::Class(names()?),
        TestKey::Property => read_properties(name, item, Test::Property)?,
        TestKey::Tileset => Test::Tileset(names()?),
        TestKey::Tiles => Test::Tiles(read_ids(item)?),
        TestKey::Id => Test::Id(read_ids(item)?),
        TestKey::On => Test::On(syntax::each(item, syntax::word)?),
        TestKey::HasShapes => Test::HasShapes(syntax::flag(name, item)?),
        TestKey::Any => Test::Any(syntax::each(item, Selector::read)?),
        TestKey::All => Test::All(syntax::each(item, Selector::read)?),
        TestKey::Not => Test::Not(Selector::read(item)?),
    })
}

/// Of a list one must hold. Of a table, such as `{ kind = "lava", deep = true }`, all must.
fn read_properties(key: &str, item: &Item, test: fn(Vec<PropertyTest>) -> Test) -> Result<Test, Fault> {
    let Some(table) = item.get_ref().as_table() else {
        return Ok(test(PropertyTest::each_of(&syntax::names(key, item)?)));
    };
    let mut each = Vec::new();
    for (name, wanted) in syntax::in_order(table) {
        let value = syntax::scalar(wanted.get_ref())
            .ok_or_else(|| syntax::fault(wanted, "a property's value is a text, a number, true or false"))?;
        let one = PropertyTest { name: name.get_ref().to_string(), value: Some(value.to_string()) };
        each.push(Selector::from(test(vec![one])));
    }
    Ok(Test::All(each))
}

fn read_ids(item: &Item) -> Result<Ids, Fault> {
    let ranges = |entry: &Item| {
        let text = match entry.get_ref() {
            DeValue::String(text) => Some(text.to_string()),
            other => syntax::number(other).map(|number| number.to_string()),
        };
        let ranges: Option<Vec<_>> = text.and_then(|text| text.split(',').map(read_range).collect());
        ranges.ok_or_else(|| syntax::fault(entry, r#"ids are written like 7, "26-77" or [7, "26-77"], lowest first"#))
    };
    Ok(Ids(syntax::each(item, ranges)?.concat()))
}

fn read_range(text: &str) -> Option<RangeInclusive<u32>> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let range = first.trim().parse().ok()?..=last.trim().parse().ok()?;
    (!range.is_empty()).then_some(range)
}

fn write_range(range: &RangeInclusive<u32>) -> toml_edit::Value {
    if range.start() == range.end() {
        i64::from(*range.start()).into()
    } else {
        format!("{}-{}", range.start(), range.end()).into()
    }
}

fn write_test(test: &Test) -> toml_edit::Value {
    match test {
        Test::Map(Names(names))
        | Test::Layer(Names(names))
        | Test::Name(Names(names))
        | Test::Class(Names(names))
        | Test::Tileset(Names(names)) => one_or_many(names),
        Test::LayerProperty(tests) | Test::Property(tests) => one_or_many(tests.iter().map(PropertyTest::to_string)),
        Test::Tiles(ids) | Test::Id(ids) => one_or_many(ids.0.iter().map(write_range)),
        Test::On(sorts) => one_or_many(sorts.iter().map(<&str>::from)),
        Test::HasShapes(wanted) => (*wanted).into(),
        Test::Any(selectors) | Test::All(selectors) => selectors.iter().map(Selector::to_toml).collect(),
        Test::Not(inner) => inner.to_toml(),
    }
}

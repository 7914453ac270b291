//! `[[expect]]` as TOML.

use super::{Allowed, Demand, Expectation, PropertyDemand, PropertyDemands, PropertyType};
use crate::problem::{Severity, Source};
use crate::rules::syntax::{self, Fault, Item};
use crate::rules::{Names, Selector};

#[derive(Clone, Copy, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(in crate::rules) enum ExpectKey {
    Where,
    Message,
    Severity,
    Layers,
    Count,
    AtLeast,
    AtMost,
    Has,
    MayHave,
    NoOtherProperties,
    Classes,
    OnGrid,
    InsideMap,
    Tilesets,
    NoEmptyCells,
}

impl Expectation {
    pub(in crate::rules) fn read_all(item: &Item, source: &Source) -> Result<Vec<Self>, Fault> {
        syntax::each(item, |entry| read(entry, source.line_at(entry.span().start).0))
    }
}

fn read(item: &Item, line: usize) -> Result<Expectation, Fault> {
    let table =
        item.get_ref().as_table().ok_or_else(|| syntax::fault(item, "write [[expect]], with its keys below"))?;
    let mut rule = Expectation {
        selector: Selector::default(),
        demands: Vec::new(),
        message: None,
        severity: Severity::Error,
        line,
    };
    let mut properties = PropertyDemands::default();
    for (key, value) in syntax::in_order(table) {
        let name = &**key.get_ref();
        let names = || syntax::names(name, value);
        let when_set = |demand: Demand| syntax::flag(name, value).map(|is_set| is_set.then_some(demand));
        match syntax::key(key)? {
            ExpectKey::Where => rule.selector = Selector::read(value)?,
            ExpectKey::Message => rule.message = Some(read_message(value)?),
            ExpectKey::Severity => rule.severity = syntax::word(value)?,
            ExpectKey::Layers => rule.demands.push(Demand::Layers(names()?)),
            ExpectKey::Count => rule.demands.push(Demand::Count(read_count(value)?..=read_count(value)?)),
            ExpectKey::AtLeast => rule.demands.push(Demand::Count(read_count(value)?..=usize::MAX)),
            ExpectKey::AtMost => rule.demands.push(Demand::Count(0..=read_count(value)?)),
            ExpectKey::Has => properties.known.extend(read_properties(name, value, true)?),
            ExpectKey::MayHave => properties.known.extend(read_properties(name, value, false)?),
            ExpectKey::NoOtherProperties => properties.is_closed = syntax::flag(name, value)?,
            ExpectKey::Classes => rule.demands.push(Demand::Classes(names()?)),
            ExpectKey::OnGrid => rule.demands.extend(when_set(Demand::OnGrid)?),
            ExpectKey::InsideMap => rule.demands.extend(when_set(Demand::InsideMap)?),
            ExpectKey::Tilesets => rule.demands.push(Demand::Tilesets(names()?)),
            ExpectKey::NoEmptyCells => rule.demands.extend(when_set(Demand::NoEmptyCells)?),
        }
    }
    if properties != PropertyDemands::default() {
        rule.demands.push(Demand::Properties(properties));
    }
    if rule.demands.is_empty() {
        return Err(syntax::fault(item, "this rule expects nothing; give it a key such as `has`, `count` or `layers`"));
    }
    if rule.is_about_maps() && rule.demands.iter().any(|demand| matches!(demand, Demand::Count(_))) {
        return Err(syntax::fault(item, r#"say what to count, such as where = { name = "player" }"#));
    }
    Ok(rule)
}

fn read_message(item: &Item) -> Result<String, Fault> {
    item.get_ref().as_str().map(str::to_owned).ok_or_else(|| syntax::fault(item, "a message is written in quotes"))
}

fn read_count(item: &Item) -> Result<usize, Fault> {
    let count = syntax::number(item.get_ref()).filter(|count| *count >= 0.0 && count.fract() == 0.0);
    count.map(|count| count as usize).ok_or_else(|| syntax::fault(item, "a count is a whole number, 0 or more"))
}

/// A list of names, or a table from each name to a type or a list of values.
fn read_properties(key: &str, item: &Item, is_required: bool) -> Result<Vec<PropertyDemand>, Fault> {
    let Some(table) = item.get_ref().as_table() else {
        let of_any_type = |name| PropertyDemand { name, is_required, allowed: Allowed::Type(PropertyType::Any) };
        return Ok(syntax::names(key, item)?.0.into_iter().map(of_any_type).collect());
    };
    let mut demands = Vec::new();
    for (name, wanted) in syntax::in_order(table) {
        let allowed = match wanted.get_ref().is_array() {
            true => Allowed::Values(Names(syntax::each(wanted, read_value)?)),
            false => Allowed::Type(syntax::word(wanted)?),
        };
        demands.push(PropertyDemand { name: name.get_ref().to_string(), is_required, allowed });
    }
    Ok(demands)
}

fn read_value(item: &Item) -> Result<String, Fault> {
    let value = syntax::scalar(item.get_ref()).map(|value| value.to_string());
    value.ok_or_else(|| syntax::fault(item, "a property's value is a text, a number, true or false"))
}

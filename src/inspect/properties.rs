//! Custom properties, with where each value comes from.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value as Json, json};

use super::Named;
use crate::map::{Inherited, Map, Property, Value};

pub type PropertyFacts = Named<PropertyFact>;

#[derive(Debug, Clone, Serialize)]
pub struct PropertyFact {
    #[serde(rename = "type")]
    pub kind: String,
    /// What a game would read.
    pub value: Json,
    /// The name of its class or enum.
    #[serde(rename = "propertytype", skip_serializing_if = "String::is_empty")]
    pub custom_type: String,
    /// The names behind an enum that is stored as a number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// What a class or a list holds, with its types.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub members: Option<PropertyFacts>,
    /// None for a member.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub overrides: Vec<PropertyFact>,
}

/// Sorted by name.
pub fn facts(map: &Map, properties: Inherited) -> PropertyFacts {
    let mut all = BTreeMap::<String, PropertyFact>::new();
    for (origin, property) in properties.all() {
        let fact = PropertyFact { from: Some(origin.name()), ..typed(map, &map.types.complete(property)) };
        match all.get_mut(&property.name) {
            Some(winner) => winner.overrides.push(fact),
            None => _ = all.insert(property.name.clone(), fact),
        }
    }
    Named(all.into_iter().collect())
}

fn typed(map: &Map, property: &Property) -> PropertyFact {
    let members = match &property.value {
        Value::Class(members) => Some(members.iter().map(|member| (member.name.clone(), typed(map, member))).collect()),
        Value::List(items) => {
            Some(items.iter().enumerate().map(|(index, item)| (index.to_string(), typed(map, item))).collect())
        }
        _ => None,
    };
    PropertyFact {
        kind: property.value.kind().to_owned(),
        value: plain(&property.value),
        custom_type: property.custom_type.clone(),
        label: map.types.enum_label(property),
        members: members.map(Named),
        from: None,
        overrides: Vec::new(),
    }
}

fn plain(value: &Value) -> Json {
    match value {
        Value::Bool(flag) => json!(flag),
        Value::Int(number) => json!(number),
        Value::Float(number) => json!(number),
        Value::Object(id) => json!(id),
        Value::Class(members) => {
            Json::Object(members.iter().map(|member| (member.name.clone(), plain(&member.value))).collect())
        }
        Value::List(items) => items.iter().map(|item| plain(&item.value)).collect(),
        text => json!(text.to_string()),
    }
}

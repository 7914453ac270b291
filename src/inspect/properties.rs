use serde_json::{Value as Json, json};

use crate::map::{Inherited, Map, Property, Value};

/// Each property by name: its type and value, where that comes from, and what it overrides.
pub fn facts(map: &Map, properties: Inherited) -> Json {
    let mut all = serde_json::Map::new();
    for (origin, property) in properties.all() {
        let mut fact = typed(map, &map.types.complete(property));
        fact["from"] = json!(origin.name());
        match all.get_mut(&property.name).and_then(Json::as_object_mut) {
            Some(winner) => winner
                .entry("overrides")
                .or_insert(json!([]))
                .as_array_mut()
                .into_iter()
                .for_each(|losers| losers.push(fact.clone())),
            None => _ = all.insert(property.name.clone(), fact),
        }
    }
    all.sort_keys();
    Json::Object(all)
}

fn typed(map: &Map, property: &Property) -> Json {
    let mut fact = json!({"type": property.value.kind(), "value": plain(&property.value)});
    if !property.custom_type.is_empty() {
        fact["propertytype"] = json!(property.custom_type);
    }
    if let Some(label) = map.types.enum_label(property) {
        fact["label"] = json!(label);
    }
    // `value` is what a game would read; `members` keeps the types of what is inside it.
    match &property.value {
        Value::Class(members) => {
            fact["members"] =
                Json::Object(members.iter().map(|member| (member.name.clone(), typed(map, member))).collect())
        }
        Value::List(items) => {
            fact["members"] = Json::Object(
                items.iter().zip(0..).map(|(item, index)| (format!("{index}"), typed(map, item))).collect(),
            )
        }
        _ => {}
    }
    fact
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

use super::node::{Item, Node};
use crate::map::{Color, Properties, Property, Value};

/// The custom properties of a map, layer, object, tileset or tile.
pub fn properties(owner: &Node) -> Properties {
    match owner.get("properties") {
        Some(Item::Node(values)) => keyed(values, owner.child("propertytypes")),
        _ => listed(owner, "properties"),
    }
}

pub fn listed(owner: &Node, key: &str) -> Properties {
    Properties(owner.children(key).map(property).collect())
}

/// The form of JSON before 1.2, and of a class value's members.
pub fn keyed(values: &Node, kinds: Option<&Node>) -> Properties {
    let members = values.fields.iter().map(|field| Property {
        name: field.key.to_string(),
        value: value(kinds.map_or("", |kinds| kinds.text(&field.key)), &field.value),
        custom_type: String::new(),
        at: field.at,
        value_at: field.at,
    });
    Properties(members.collect())
}

fn property(node: &Node) -> Property {
    let value = match (node.text("type"), node.get("value")) {
        ("class", Some(Item::Node(members))) => Value::Class(keyed(members, None)),
        ("class", _) => Value::Class(properties(node)),
        ("list", None) => Value::List(Properties::default()),
        (kind, item) => value(kind, item.unwrap_or(&Item::Null)),
    };
    // Project files spell it with a capital.
    let custom_type = [node.text("propertytype"), node.text("propertyType")].concat();
    Property {
        name: node.text("name").to_owned(),
        value,
        custom_type,
        at: node.offset_of("name"),
        value_at: node.offset_of("value"),
    }
}

fn value(kind: &str, item: &Item) -> Value {
    let typed = match (kind, item) {
        ("" | "list", Item::List(items)) => {
            let bare = |item: &Item| Property {
                name: String::new(),
                value: value("", item),
                custom_type: String::new(),
                at: 0,
                value_at: 0,
            };
            Some(Value::List(Properties(
                items.iter().map(|item| item.node().map_or_else(|| bare(item), property)).collect(),
            )))
        }
        ("", Item::Node(members)) => Some(Value::Class(keyed(members, None))),
        ("", Item::Bool(_)) | ("bool", _) => item.flag().map(Value::Bool),
        ("", Item::Number(number)) if number.fract() != 0.0 => Some(Value::Float(*number)),
        ("", Item::Number(_)) | ("int", _) => item.number().map(|number| Value::Int(number as i64)),
        ("float", _) => item.number().map(Value::Float),
        ("object", _) => item.number().map(|id| Value::Object(id as u32)),
        ("color", _) => Some(Value::Color(Color::parse(&item.to_text()))),
        ("file", _) => Some(Value::File(item.to_text())),
        ("" | "string", _) => Some(Value::String(item.to_text())),
        _ => None,
    };
    typed.unwrap_or_else(|| Value::Unknown { kind: kind.to_owned(), text: item.to_text() })
}

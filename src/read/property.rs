use super::node::{Item, Node};
use super::parsing::{File, how_to_mend};
use crate::map::{Color, Properties, Property, Value};

/// The custom properties of a map, layer, object, tileset or tile.
pub fn properties(file: File, owner: &Node) -> Properties {
    match owner.get("properties") {
        Some(Item::Node(values)) => keyed(file, values, owner.child("propertytypes")),
        _ => listed(file, owner, "properties"),
    }
}

pub fn listed(file: File, owner: &Node, key: &str) -> Properties {
    Properties(owner.children(key).map(|node| property(file, node)).collect())
}

/// The form of JSON before 1.2, and of a class value's members.
pub fn keyed(file: File, values: &Node, kinds: Option<&Node>) -> Properties {
    let members = values.fields.iter().map(|field| Property {
        name: field.key.to_string(),
        value: value(file, kinds.map_or("", |kinds| kinds.text(&field.key)), &field.value, field.at),
        custom_type: String::new(),
        at: field.at,
        value_at: field.at,
    });
    Properties(members.collect())
}

fn property(file: File, node: &Node) -> Property {
    let value_at = node.offset_of("value");
    let value = match (node.text("type"), node.get("value")) {
        ("class", Some(Item::Node(members))) => Value::Class(keyed(file, members, None)),
        ("class", _) => Value::Class(properties(file, node)),
        ("list", None) => Value::List(Properties::default()),
        (kind, item) => value(file, kind, item.unwrap_or(&Item::Null), value_at),
    };
    // Project files spell it with a capital.
    let custom_type = [node.text("propertytype"), node.text("propertyType")].concat();
    Property { name: node.text("name").to_owned(), value, custom_type, at: node.offset_of("name"), value_at }
}

fn list_item(file: File, item: &Item, at: usize) -> Property {
    match item {
        Item::Node(node) => property(file, node),
        bare => {
            let value = value(file, "", bare, at);
            Property { name: String::new(), value, custom_type: String::new(), at, value_at: at }
        }
    }
}

fn value(file: File, kind: &str, item: &Item, at: usize) -> Value {
    let typed = match (kind, item) {
        ("" | "list", Item::List(items)) => {
            Some(Value::List(Properties(items.iter().map(|item| list_item(file, item, at)).collect())))
        }
        ("", Item::Node(members)) => Some(Value::Class(keyed(file, members, None))),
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
    typed.unwrap_or_else(|| {
        warn_of_mistyped(file, kind, item, at);
        Value::Unknown { kind: kind.to_owned(), text: item.to_text() }
    })
}

fn warn_of_mistyped(file: File, kind: &str, item: &Item, at: usize) {
    let wanted = match kind {
        _ if item.is_blank() => return,
        "int" | "float" | "object" => "a number",
        "bool" => "true or false",
        _ => return,
    };
    let found = item.excerpt();
    let message = format!("a property of type {kind} holds `{found}`, which is not {wanted}");
    file.reader.report(file.warning(at, message).with_help(how_to_mend(&found, wanted)));
}

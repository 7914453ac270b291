//! The JSON Schema of `tilescope.toml`, made from the same tables that the file is read by.

use serde_json::{Value as Json, json};
use strum::{EnumMessage, VariantArray, VariantNames};

use super::expect::ExpectKey;
use super::file::{Slot, slots};
use super::{Controller, Detail, Gait, Kind, Knob, Preset, Rules, Side, Sort, TestKey, TextSource, Unit, ValueType};
use crate::problem::{Code, Severity};

pub fn schema() -> Json {
    let mut schema = table(json!({
        "preset": described(json!({"enum": Preset::VARIANTS}), "Whose conventions hold; found from the map if left out"),
        "things": described(json!({"type": "array", "items": thing()}), "What things are; a later rule goes over an earlier"),
        "expect": described(json!({"type": "array", "items": expectation()}), "What must be true of the maps"),
        "behaviours": {"type": "object", "additionalProperties": {"enum": Gait::VARIANTS}},
        "play": table(json!({
            "controller": described(json!({"enum": <Controller as VariantNames>::VARIANTS}), "How the player moves"),
            "top_down": described(json!({"type": "boolean"}), "The game is seen from above"),
        })),
    }));
    let mut add = |section: &str, key: &str, value: Json| {
        let section = &mut schema["properties"][section];
        if section.is_null() {
            *section = table(json!({}));
        }
        section["properties"][key] = value;
    };
    for knob in <Controller as VariantArray>::VARIANTS.iter().rev().flat_map(|controller| controller.all_knobs()) {
        add(knob.section, knob.key, described(setting(knob), knob.about));
    }
    for (section, key, slot) in slots(&mut Rules::default()) {
        let value = match slot {
            Slot::Flag(_) => json!({"type": "boolean"}),
            Slot::Names(_) => one_or_many(json!({"type": "string"})),
            Slot::Codes(_) => one_or_many(json!({"enum": Code::VARIANTS})),
        };
        add(section, key, value);
    }
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!(super::FILE_NAME);
    schema["definitions"] = json!({"selector": one_or_many(selector()), "reading": reading()});
    schema
}

fn table(properties: Json) -> Json {
    json!({"type": "object", "additionalProperties": false, "properties": properties})
}

fn described(mut value: Json, about: &str) -> Json {
    value["description"] = json!(about);
    value
}

fn one_or_many(one: Json) -> Json {
    json!({"anyOf": [one, {"type": "array", "items": one}]})
}

fn any_selector() -> Json {
    json!({"allOf": [{"$ref": "#/definitions/selector"}]})
}

fn setting(knob: &Knob) -> Json {
    let kind = match knob.unit {
        Unit::Switch => return json!({"type": "boolean"}),
        Unit::Choice(words) => return json!({"enum": words}),
        Unit::Whole => "integer",
        _ => "number",
    };
    json!({"type": kind, "minimum": knob.range.start(), "maximum": knob.range.end()})
}

fn selector() -> Json {
    let names = || one_or_many(json!({"type": "string"}));
    let mut keys = json!({});
    for key in <TestKey as VariantArray>::VARIANTS {
        let value = match key {
            TestKey::Property | TestKey::LayerProperty => json!({"anyOf": [names(), {"type": "object"}]}),
            TestKey::Tiles | TestKey::Id => one_or_many(json!({"type": ["integer", "string"]})),
            TestKey::On => one_or_many(json!({"enum": Sort::VARIANTS})),
            TestKey::HasShapes => json!({"type": "boolean"}),
            TestKey::Any | TestKey::All | TestKey::Not => any_selector(),
            TestKey::Map | TestKey::Layer | TestKey::Name | TestKey::Class | TestKey::Tileset => names(),
        };
        keys[<&str>::from(key)] = described(value, key.get_documentation().unwrap_or_default());
    }
    table(keys)
}

fn reading() -> Json {
    table(json!({
        "property": described(json!({"type": "string"}), "The property to read; its name may hold *"),
        "from": described(json!({"enum": TextSource::WORDS}), "What to read, if not a property"),
        "pattern": described(json!({"type": "string"}), "A regular expression whose first group is the value"),
        "times": described(json!({"type": "number"}), "Multiplies the value"),
        "default": described(json!({}), "The value for a thing that lacks it"),
    }))
}

fn given(wanted: ValueType) -> Json {
    let or_read = |constant: Json| json!({"anyOf": [constant, {"$ref": "#/definitions/reading"}]});
    match wanted {
        ValueType::Flag => or_read(json!({"type": "boolean"})),
        ValueType::Text => or_read(json!({"type": ["string", "number"]})),
        ValueType::Number => or_read(json!({"type": "number"})),
        ValueType::Amount => or_read(json!({"type": "number", "minimum": 0})),
        ValueType::Pair => json!({"type": "array", "items": given(ValueType::Number), "minItems": 2, "maxItems": 2}),
        ValueType::Sides => one_or_many(or_read(json!({"enum": Side::VARIANTS}))),
        ValueType::Word(words) => or_read(json!({"enum": words})),
    }
}

fn expectation() -> Json {
    let names = || one_or_many(json!({"type": "string"}));
    let mut keys = json!({});
    for name in ExpectKey::VARIANTS {
        keys[name] = match name.parse() {
            Ok(ExpectKey::Where) => any_selector(),
            Ok(ExpectKey::Message) => json!({"type": "string"}),
            Ok(ExpectKey::Severity) => json!({"enum": Severity::VARIANTS}),
            Ok(ExpectKey::Layers | ExpectKey::Classes | ExpectKey::Tilesets) => names(),
            Ok(ExpectKey::Count | ExpectKey::AtLeast | ExpectKey::AtMost) => json!({"type": "integer", "minimum": 0}),
            Ok(ExpectKey::Has | ExpectKey::MayHave) => json!({"anyOf": [names(), {"type": "object"}]}),
            _ => json!({"type": "boolean"}),
        };
    }
    table(keys)
}

fn thing() -> Json {
    let kinds = || one_or_many(json!({"enum": Kind::VARIANTS}));
    let mut keys = json!({
        "where": described(any_selector(), "Which things; all if left out"),
        "is": described(kinds(), "What they are, in place of what earlier rules said"),
        "also": described(kinds(), "What they are besides"),
    });
    for detail in <Detail as VariantArray>::VARIANTS {
        keys[detail.name()] = described(given(detail.value_type()), detail.get_documentation().unwrap_or_default());
    }
    table(keys)
}

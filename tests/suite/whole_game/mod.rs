//! Games of several maps, through the command line.

mod checking;
mod expectations;
mod overview;
mod travelling;

use serde_json::{Value, json};

use crate::support::*;

pub const RULES: &str = r#"
preset = "generic"

[play]
controller = "platformer"

[[things]]
where = { class = "door" }
is = "door"
to = { property = "to" }
arrive = { property = "at" }
arrive_cell = [{ property = "x" }, { property = "y" }]

[[things]]
where = { class = "door", property = "needs=*" }
also = "lock"
channel = { property = "needs" }

[[things]]
where = { class = "key" }
is = "key"
channel = { from = "name" }
"#;

/// Maps written as text, as for [`Game`], in one folder.
pub struct Maps {
    pub folder: Folder,
}

impl Maps {
    pub fn new(rules: &str) -> Self {
        let game = Game::new("#").rules(rules);
        std::fs::remove_file(game.save()).unwrap();
        Self { folder: game.folder }
    }

    pub fn add(&self, name: &str, text: &str, objects: impl IntoIterator<Item = Value>) -> &Self {
        let mut game = Game::new(text);
        for object in objects {
            game.add(object);
        }
        self.folder.save(&format!("{name}.tmj"), format!("{:#}", game.map));
        self
    }

    pub fn world(&self, places: &[(&str, i32, i32)]) -> &Self {
        let place =
            |(name, x, y): &(&str, i32, i32)| json!({"fileName": format!("{name}.tmj"), "x": x * 16, "y": y * 16});
        self.folder.json("all.world", &json!({"type": "world", "maps": places.iter().map(place).collect::<Value>()}));
        self
    }

    pub fn problems(&self, path: &str) -> Vec<Value> {
        self.folder.run(&["check", path, "--format", "json"]).json().as_array().unwrap().clone()
    }

    /// Each problem as `file: code`.
    pub fn codes(&self, path: &str) -> Vec<String> {
        let short = |problem: &Value| format!("{}: {}", text(&problem["file"]), text(&problem["code"]));
        self.problems(path).iter().map(short).collect()
    }
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is no text"))
}

pub fn marker(name: &str, x: i32, y: i32) -> Value {
    json!({"name": name, "x": x * 16, "y": y * 16, "width": 16, "height": 16})
}

pub fn having(object: Value, properties: Value) -> Value {
    let list: Value =
        properties.as_object().unwrap().iter().map(|(name, value)| property(name, value.clone())).collect();
    with(object, json!({"properties": list}))
}

pub fn door(x: i32, y: i32, properties: Value) -> Value {
    having(with(marker("", x, y), json!({"type": "door"})), properties)
}

/// One that finishes its level.
pub fn exit(to: &str, x: i32, y: i32) -> Value {
    having(marker(to, x, y), json!({"tag": "next_level"}))
}

pub const HALL: &str = "...... P..... ######";
pub const LAST: &str = "...... P....W ######";

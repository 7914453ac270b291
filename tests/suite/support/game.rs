//! Levels written as text, on tilesets that follow SunnyLand's conventions.

use std::sync::Arc;

use serde_json::{Value, json};
use tilescope::level::Level;
use tilescope::play::{Event, Keys, Start, World};
use tilescope::snapshot::Snapshot;

use super::*;

/// In the order of their gids, from 1. `~` is a tile with no meaning.
const TERRAIN: &str = r"#=H^/\abcd~";
/// In the order of their gids, from 101: player, gem, fruit, opossum, eagle, frog, crate, spikes.
const ACTORS: &str = "PgfoerXs";
const NAMES: [&str; 8] = ["player", "gem", "fruit", "opossum", "eagle", "frog", "crate", "spikes"];

/// Every actor's sprite is 16x16. Its collider is 10x14 and stands in the middle of the bottom edge.
pub struct Game {
    pub folder: Folder,
    pub map: Value,
    pub terrain: Value,
    pub actors: Value,
}

fn clips(names: &[&str]) -> Value {
    let clips: serde_json::Map<_, _> = names.iter().map(|name| (name.to_string(), json!({"frames": [0, 1]}))).collect();
    property("animation", json!(Value::Object(clips).to_string()))
}

fn actor_tiles() -> Value {
    let (tag, falls, health) = (
        |tag: &str| property("tag", json!(tag)),
        property("gravity", json!(true)),
        |points: i32| property("health", json!(points)),
    );
    let properties = [
        json!([clips(&["idle", "walk", "jump", "fall", "climb", "hurt"]), falls, health(3), tag("player")]),
        json!([clips(&["idle"]), tag("item")]),
        json!([clips(&["idle"]), tag("item")]),
        json!([clips(&["walk"]), falls, health(1), tag("enemy")]),
        json!([clips(&["fly"]), health(1), tag("enemy")]),
        json!([clips(&["idle", "jump", "fall"]), falls, health(1), tag("enemy")]),
        json!([property("solid", json!(true))]),
        json!([property("hazard", json!(true))]),
    ];
    let collider = json!({"objects": [{"id": 1, "x": 3, "y": 2, "width": 10, "height": 14}]});
    let tile = |(id, properties): (usize, Value)| json!({"id": id, "image": "actor.png", "imagewidth": 32, "imageheight": 16, "width": 16, "height": 16, "properties": properties, "objectgroup": collider});
    properties.into_iter().enumerate().map(tile).collect()
}

impl Game {
    /// Also: `W` is a trigger that wins, and `N` one that leads to the map `next`.
    pub fn new(text: &str) -> Self {
        let rows: Vec<_> = text.split_whitespace().collect();
        let (mut gids, mut placed) = (Vec::new(), Vec::new());
        for (y, row) in rows.iter().enumerate() {
            assert_eq!(row.len(), rows[0].len(), "row {y}");
            for (x, symbol) in row.chars().enumerate() {
                gids.push(TERRAIN.find(symbol).map_or(0, |index| index as u32 + 1));
                let base = json!({"id": placed.len() + 1, "x": x * 16, "y": y * 16, "width": 16, "height": 16});
                placed.extend(match (symbol, ACTORS.find(symbol)) {
                    ('W', _) => Some(with(base, json!({"name": "win"}))),
                    ('N', _) => {
                        Some(with(base, json!({"name": "next", "properties": [property("tag", json!("next_level"))]})))
                    }
                    (_, actor) => actor
                        .map(|index| with(base, json!({"name": NAMES[index], "gid": 101 + index, "y": y * 16 + 16}))),
                });
            }
        }
        let flags = ["solid", "unisolid", "ladder", "hazard"].map(|name| property(name, json!(true)));
        let slopes = ["0_1", "1_0", "0_2", "2_1", "1_2", "2_0"].map(|name| property("slope", json!(name)));
        let terrain: Value = flags
            .into_iter()
            .chain(slopes)
            .enumerate()
            .map(|(id, property)| json!({"id": id, "properties": [property]}))
            .collect();
        let folder = Folder::empty();
        folder.write("terrain.png", png(176, 16, |x, _| [20 * (x / 16) as u8, 90, 40, 255]));
        folder.write("actor.png", png(32, 16, |x, _| if x < 16 { RED } else { BLUE }));
        let layers = json!([
            with(tiles("main", rows[0].len(), &gids), json!({"id": 1})),
            with(objects(placed.into()), json!({"id": 2}))
        ]);
        let tilesets = json!([{"firstgid": 1, "source": "terrain.tsj"}, {"firstgid": 101, "source": "actors.tsj"}]);
        let tileset = json!({"type": "tileset", "tilewidth": 16, "tileheight": 16});
        Self {
            folder,
            map: with(
                map(rows[0].len(), rows.len(), layers),
                json!({"tilewidth": 16, "tileheight": 16, "tilesets": tilesets}),
            ),
            terrain: with(
                tileset.clone(),
                json!({"name": "terrain", "image": "terrain.png", "imagewidth": 176, "imageheight": 16, "tiles": terrain}),
            ),
            actors: with(tileset, json!({"name": "actors", "tiles": actor_tiles()})),
        }
    }

    pub fn rules(self, toml: &str) -> Self {
        self.folder.write("tilescope.toml", toml);
        self
    }

    pub fn object(&mut self, name: &str) -> &mut Value {
        self.map["layers"][1]["objects"]
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .find(|object| object["name"] == name)
            .unwrap()
    }

    /// Its id is 900 and up.
    pub fn add(&mut self, object: Value) {
        let list = self.map["layers"][1]["objects"].as_array_mut().unwrap();
        list.push(with(
            json!({"id": 900 + list.iter().filter(|other| other["id"].as_u64() >= Some(900)).count()}),
            object,
        ));
    }

    pub fn actor(&mut self, name: &str) -> &mut Value {
        &mut self.actors["tiles"][NAMES.iter().position(|known| *known == name).unwrap()]
    }

    pub fn cell(&mut self, x: usize, y: usize) -> &mut Value {
        let width = self.map["width"].as_u64().unwrap() as usize;
        &mut self.map["layers"][0]["data"][y * width + x]
    }

    pub fn save(&self) -> std::path::PathBuf {
        for (name, value) in [("terrain.tsj", &self.terrain), ("actors.tsj", &self.actors), ("map.tmj", &self.map)] {
            self.folder.save(name, format!("{value:#}"));
        }
        self.folder.at("map.tmj")
    }

    pub fn open(&self) -> Snapshot {
        Snapshot::open(self.save())
    }

    pub fn level(&self) -> Arc<Level> {
        let snapshot = self.open();
        assert_eq!(messages(&snapshot.trace.problems), [""; 0]);
        snapshot.parts[0].level.clone()
    }

    pub fn play(&self) -> Playing {
        Playing::new(self.level(), Start::default())
    }
}

/// Sets a property of a tile or object, or with null removes it.
pub fn set(owner: &mut Value, name: &str, value: Value) {
    let mut list = owner["properties"].as_array().cloned().unwrap_or_default();
    list.retain(|known| known["name"] != name);
    list.extend((!value.is_null()).then(|| property(name, value)));
    owner["properties"] = list.into();
}

pub struct Playing {
    pub level: Arc<Level>,
    pub world: World,
    pub events: Vec<Event>,
}

impl Playing {
    pub fn new(level: Arc<Level>, start: Start) -> Self {
        Self { world: World::new(&level, &start), level, events: Vec::new() }
    }

    /// Holds keys until a condition holds, the run ends, or the ticks are up.
    pub fn until(&mut self, keys: Keys, ticks: usize, mut done: impl FnMut(&Self) -> bool) -> &mut Self {
        for _ in 0..ticks {
            self.world.step(&self.level, keys, |event| self.events.push(event));
            if self.world.outcome.is_some() || done(self) {
                break;
            }
        }
        self
    }

    pub fn hold(&mut self, keys: Keys, ticks: usize) -> &mut Self {
        self.until(keys, ticks, |_| false)
    }

    pub fn feet(&self) -> glam::Vec2 {
        self.world.player.feet(&self.level)
    }

    pub fn state(&self) -> &'static str {
        self.world.player.action.name()
    }

    pub fn feet_of(&self, name: &str) -> Option<glam::Vec2> {
        let index = self.level.map.objects.iter().position(|object| object.name == name).unwrap();
        self.world
            .bodies(&self.level)
            .find(|member| member.actor as usize == index)
            .map(|member| member.bounds(&self.level).feet())
    }

    pub fn outcome(&self) -> Option<String> {
        self.world.outcome.map(|outcome| outcome.label(&self.level))
    }
}

#[track_caller]
pub fn assert_near(found: impl Into<f64>, wanted: f64, within: f64) {
    let found = found.into();
    assert!((found - wanted).abs() <= within, "{found} is not within {within} of {wanted}");
}

/// Seeded, so that a failure repeats.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(2027),
        failure_persistence: None,
        ..Default::default()
    }
}

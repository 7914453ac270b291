//! What properties mean and how things move: the presets, and `tilescope.toml` over them.

mod file;
mod knob;
mod movement;
mod names;
mod numbers;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

pub use file::{FILE_NAME, RulesFile};
pub use knob::{Knob, Scale, Unit, Values};
pub use movement::{
    Axis, Controller, GridSettings, Movement, PlatformerSettings, STARTING_POINTS, StartingPoint, StatedMovement,
    SunnylandSettings, TICKS_PER_SEC, TopDownSettings,
};
pub use names::Names;
pub use numbers::{Numbers, PlayerSize};

use crate::map::{Map, Property};
use crate::problem::Source;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, clap::ValueEnum, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Preset {
    #[default]
    Sunnyland,
    Generic,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Behaviour {
    Patrol,
    Hover,
    Hop,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Rules {
    pub preset: Preset,
    pub movement: StatedMovement,
    pub top_down: bool,
    pub engine: Engine,
    pub layers: LayerNames,
    pub properties: PropertyNames,
    pub objects: ObjectNames,
    pub behaviours: BTreeMap<String, Behaviour>,
    /// Check codes to keep quiet about.
    pub silenced: Names,
}

/// Habits that differ between engines.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Engine {
    /// Test every cell along a leading edge, rather than its two ends.
    pub whole_edges: bool,
    pub layer_offsets: bool,
    pub scaled_collider_offsets: bool,
    pub turned_colliders: bool,
    /// Tiles' collision shapes block, and solid objects are part of the ground.
    pub drawn_shapes: bool,
    pub hidden_layers: bool,
    /// Names match in any letter case, and an object's class serves as well as its name.
    pub any_case: bool,
    pub scale_with_tiles: bool,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct LayerNames {
    /// Layers whose tiles mean what their properties say.
    pub colliding: Names,
    /// Layers on which everything has one meaning.
    pub solid: Names,
    pub one_way: Names,
    pub ladder: Names,
    pub hazard: Names,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct PropertyNames {
    pub solid: Names,
    pub hazard: Names,
    pub one_way: Names,
    pub ladder: Names,
    pub slope: Names,
    pub tag: Names,
    pub gravity: Names,
    pub health: Names,
    pub animation: Names,
    pub sound: Names,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct ObjectNames {
    pub player: Names,
    pub win: Names,
    pub item: Names,
    pub enemy: Names,
    pub hazard: Names,
    pub one_way: Names,
    pub healing: Names,
    pub scoring: Names,
}

/// What was chosen in the window or on the command line. It goes over the file.
#[derive(Debug, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Choices {
    pub preset: Option<Preset>,
    pub top_down: Option<bool>,
    pub solid_layers: Vec<String>,
    #[serde(skip)]
    pub controller: Option<Controller>,
    #[serde(skip)]
    pub numbers: Values,
}

impl Preset {
    pub const ALL: [Self; 2] = [Self::Sunnyland, Self::Generic];

    pub fn name(self) -> &'static str {
        ["sunnyland", "generic"][self as usize]
    }

    pub fn rules(self) -> &'static Rules {
        static RULES: [LazyLock<Rules>; 2] = [
            LazyLock::new(|| over(Rules::default(), include_str!("sunnyland.toml"))),
            LazyLock::new(|| over(Preset::Sunnyland.rules().clone(), include_str!("generic.toml"))),
        ];
        fn over(mut rules: Rules, text: &str) -> Rules {
            let source = Source::new(std::path::Path::new("preset"), text.to_owned());
            file::apply(&source, &mut rules).expect("the presets are valid");
            Rules { movement: StatedMovement::default(), ..rules }
        }
        &RULES[self as usize]
    }

    /// `sunnyland` if the map's tilesets carry that game's own marks.
    pub fn detect(map: &Map) -> Self {
        let is_mark = |property: &Property| match (property.name.as_str(), property.value.as_str()) {
            ("unisolid", _) => true,
            ("slope", Some(text)) => matches!(text.as_bytes(), [b'0'..=b'2', b'_', b'0'..=b'2']),
            ("animation", Some(text)) => text.trim_start().starts_with(['{', '｛']),
            _ => false,
        };
        let mut tiles = map.tilesets.iter().flat_map(|set| set.tileset.tiles.values());
        if tiles.any(|tile| tile.properties.iter().any(is_mark)) { Self::Sunnyland } else { Self::Generic }
    }
}

impl Behaviour {
    pub const ALL: [Self; 3] = [Self::Patrol, Self::Hover, Self::Hop];

    pub fn name(self) -> &'static str {
        ["patrol", "hover", "hop"][self as usize]
    }

    /// The clips that it plays, the resting one first.
    pub fn clips(self) -> &'static [&'static str] {
        match self {
            Self::Patrol => &["walk"],
            Self::Hover => &["fly"],
            Self::Hop => &["idle", "jump", "fall"],
        }
    }
}

impl Rules {
    pub fn for_map(map: &Map, file: Option<&RulesFile>, choices: &Choices) -> Arc<Self> {
        let preset = choices.preset.or(file.and_then(|file| file.preset)).unwrap_or_else(|| Preset::detect(map));
        let mut rules = file.map_or(preset.rules(), |file| file.over(preset)).clone();
        rules.top_down = choices.controller.map(Controller::is_top_down).or(choices.top_down).unwrap_or(rules.top_down);
        rules.movement.controller = choices.controller.or(rules.movement.controller);
        rules.layers.solid.0.extend(choices.solid_layers.iter().cloned());
        rules.movement.tuned = choices.numbers.clone();
        Arc::new(rules)
    }

    pub fn controller(&self) -> Controller {
        self.movement.controller_for(self.preset, self.top_down)
    }
}

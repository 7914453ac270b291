//! What properties mean and how things move: the presets, and `tilescope.toml` over them.

mod book;
mod expect;
mod file;
mod game;
mod guess;
mod knob;
mod matcher;
mod meaning;
mod movement;
mod numbers;
mod preset;
mod schema;
mod selector;
mod short_forms;
mod subject;
mod syntax;
mod thing;

use std::path::PathBuf;
use std::sync::Arc;

pub use book::Rulebook;
pub use expect::{Allowed, Demand, Expectation, PropertyDemand, PropertyDemands, PropertyType};
pub use file::{FILE_NAME, RulesFile};
pub use game::GameNames;
pub use knob::{Knob, Scale, Unit, Values};
pub use matcher::{Matcher, Names};
pub use meaning::Meaning;
pub use movement::{
    Axis, Controller, GridSettings, Movement, PlatformerSettings, STARTING_POINTS, StartingPoint, StatedMovement,
    SunnylandSettings, TICKS_PER_SEC, TopDownSettings,
};
pub use numbers::{Numbers, PlayerSize};
pub use preset::Preset;
pub use schema::schema;
pub use selector::{Ids, Matches, PropertyTest, Selector, Test, TestKey};
pub use short_forms::SLOPES;
pub use subject::{Sort, Subject};
pub use thing::{
    Author, Detail, Edge, Form, Gait, Given, Kind, Pattern, Reading, Route, Side, TextSource, Thing, ValueType,
};

use crate::map::{Map, Orientation};
use crate::problem::Code;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Rules {
    pub preset: Preset,
    pub movement: StatedMovement,
    pub top_down: bool,
    pub engine: Engine,
    pub layers: LayerNames,
    pub properties: PropertyNames,
    pub objects: ObjectNames,
    /// By objects' names; a later one goes over an earlier.
    pub behaviours: Vec<(String, Gait)>,
    /// The preset's `[[things]]`, then the file's.
    pub things: Vec<Arc<Thing>>,
    pub game: GameNames,
    pub expectations: Vec<Arc<Expectation>>,
    /// Check codes to keep quiet about.
    pub silenced: Names,
    is_guess: bool,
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
    /// Names match in any letter case. Ask [`Rules::matcher`].
    pub any_case: bool,
    /// In the short forms, an object's class serves as well as its name.
    pub class_as_name: bool,
    /// A layer's properties give a meaning to all that is on it.
    pub layer_properties: bool,
    /// A point, or a tile object with no collision shape, gets a body if it has a meaning.
    pub implied_bodies: bool,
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
    pub passable: Names,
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
    /// Read in place of the nearest `tilescope.toml`.
    #[serde(skip)]
    pub rules_file: Option<PathBuf>,
    /// Rules that are not saved, in the file's own form. They go over it.
    #[serde(skip)]
    pub draft: Option<Arc<str>>,
    #[serde(skip)]
    pub controller: Option<Controller>,
    #[serde(skip)]
    pub numbers: Values,
}

impl Rules {
    pub fn for_map(map: &Map, file: Option<&RulesFile>, choices: &Choices) -> Arc<Self> {
        let stated_preset = choices.preset.or(file.and_then(|file| file.preset));
        let preset = stated_preset.unwrap_or_else(|| Preset::detect(map));
        let mut rules = file.map_or(preset.rules(), |file| file.over(preset)).clone();
        let chosen_view = choices.controller.map(Controller::is_top_down).or(choices.top_down);
        let stated_view = chosen_view.or(file.is_some_and(|file| file.states_view).then_some(rules.top_down));
        rules.top_down = stated_view.unwrap_or(map.grid.orientation != Orientation::Orthogonal);
        rules.layers.solid.0.extend(choices.solid_layers.iter().cloned());
        // A file that says how the game plays, and not that it is seen from above, is for a side view.
        let file_is_silent = file.is_none_or(|file| file.preset.is_none()) && !rules.movement.is_stated();
        if preset == Preset::Generic && file_is_silent && !map.shows_tileset {
            // One click in the set-up must not change what is guessed of everything else.
            let unsaved: Vec<_> = rules.things.extract_if(.., |thing| thing.author == Author::Unsaved).collect();
            guess::add_things(map, &mut rules);
            rules.top_down = stated_view.unwrap_or_else(|| rules.top_down || guess::is_seen_from_above(map, &rules));
            if !rules.top_down {
                guess::add_ground(map, &mut rules);
            }
            rules.things.extend(unsaved);
        }
        rules.movement.controller = choices.controller.or(rules.movement.controller);
        rules.movement.tuned = choices.numbers.clone();
        let is_known = stated_preset.is_some() || preset == Preset::Sunnyland;
        rules.is_guess = !(is_known || rules.movement.is_stated() || stated_view == Some(true));
        Arc::new(rules)
    }

    /// Whether nobody has said how the game plays, so that no verdict against a level can be trusted.
    pub fn is_guess(&self) -> bool {
        self.is_guess
    }

    pub fn matcher(&self) -> Matcher {
        if self.engine.any_case { Matcher::AnyCase } else { Matcher::ExactCase }
    }

    pub fn silences(&self, code: Code) -> bool {
        self.silenced.matches(code.into(), false)
    }

    pub fn controller(&self) -> Controller {
        self.movement.controller_for(self.preset, self.top_down)
    }
}

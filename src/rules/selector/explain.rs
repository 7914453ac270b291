//! Why a selector matches something, in a designer's words.

use super::{PropertyTest, Selector, Test, layer_named, layer_property};
use crate::map::Property;
use crate::rules::{Matcher, Sort, Subject};

impl Selector {
    /// What it is about a matching subject that makes it match. Empty if the selector takes in everything.
    pub fn reasons(&self, subject: &Subject, matcher: Matcher) -> Vec<String> {
        self.0.iter().flat_map(|test| reasons(test, subject, matcher)).collect()
    }
}

fn reasons(test: &Test, subject: &Subject, matcher: Matcher) -> Vec<String> {
    let owner = if subject.is(Sort::Cell) { "tile" } else { "object" };
    let reason = match test {
        Test::Layer(names) => {
            layer_named(subject, names, matcher).map(|layer| format!("the layer's name, {}", layer.name))
        }
        Test::LayerProperty(tests) => layer_property(subject, tests, matcher).map(|found| having("layer", found)),
        Test::Name(_) => Some(format!("its name, {}", subject.name())),
        Test::Class(_) => Some(format!("its class, {}", subject.class)),
        Test::Property(tests) => {
            PropertyTest::first_passing(tests, subject.properties, matcher).map(|found| having(owner, found))
        }
        Test::Tileset(_) => subject.tile.map(|tile| format!("its tileset, {}", tile.tileset.name)),
        Test::Tiles(_) => subject.tile.map(|tile| format!("its tile id, {}", tile.id)),
        Test::Id(_) => subject.object.map(|object| format!("its id, {}", object.id)),
        Test::HasShapes(true) if subject.is(Sort::Cell) => Some("the tile's collision shapes".to_owned()),
        Test::HasShapes(true) => Some("its tile's collision shapes".to_owned()),
        Test::Any(selectors) => {
            let first = selectors.iter().find(|inner| inner.passes(subject, matcher));
            return first.map_or_default(|inner| inner.reasons(subject, matcher));
        }
        Test::All(selectors) => return selectors.iter().flat_map(|inner| inner.reasons(subject, matcher)).collect(),
        Test::Map(_) | Test::On(_) | Test::HasShapes(false) | Test::Not(_) => None,
    };
    reason.into_iter().collect()
}

fn having(owner: &str, property: &Property) -> String {
    format!("the {owner}'s property {} = {}", property.name, property.value)
}

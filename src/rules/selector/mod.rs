//! The one way to say "these things", for tiles and objects alike.

mod explain;
mod find;
mod property;
mod text;

use std::ops::RangeInclusive;

pub use self::find::Matches;
pub use self::property::PropertyTest;
use super::{Matcher, Names, Sort, Subject};
use crate::map::{Layer, Origin, Property};

/// It matches what passes all of its tests, and so everything if it has none.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Selector(pub Vec<Test>);

/// Where a test holds a list, any one entry will do.
#[derive(Debug, Clone, PartialEq, strum::EnumDiscriminants)]
#[strum_discriminants(
    name(TestKey),
    derive(strum::EnumString, strum::IntoStaticStr, strum::VariantNames, strum::VariantArray, strum::EnumMessage),
    strum(serialize_all = "snake_case")
)]
pub enum Test {
    /// The map's file name, with or without its extension
    Map(Names),
    /// The name of the layer, or of a group round it
    Layer(Names),
    /// A property of the layer, or of a group round it
    LayerProperty(Vec<PropertyTest>),
    /// The object's name
    Name(Names),
    /// The class of the object or the tile
    Class(Names),
    /// A property that is true, or name=value, or name=* for any value
    Property(Vec<PropertyTest>),
    /// The name of the tile's tileset
    Tileset(Names),
    /// Tile ids within their tileset, such as [3, "26-77"]
    Tiles(Ids),
    /// Object ids
    Id(Ids),
    /// What sort of thing it is
    On(Vec<Sort>),
    /// Whether its tile has collision shapes
    HasShapes(bool),
    /// Selectors of which one must match
    Any(Vec<Selector>),
    /// Selectors that must all match
    All(Vec<Selector>),
    /// A selector that must not match
    Not(Selector),
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Ids(pub Vec<RangeInclusive<u32>>);

impl Ids {
    pub fn one(id: u32) -> Self {
        Self(std::iter::once(id..=id).collect())
    }

    pub fn contains(&self, id: u32) -> bool {
        self.0.iter().any(|range| range.contains(&id))
    }
}

impl From<Test> for Selector {
    fn from(test: Test) -> Self {
        Self(vec![test])
    }
}

impl Selector {
    pub fn and(mut self, test: Test) -> Self {
        self.0.push(test);
        self
    }

    /// Collision shapes and empty cells are matched only by a selector whose `on` names them.
    pub fn matches(&self, subject: &Subject, matcher: Matcher) -> bool {
        match subject.sort {
            Some(sort @ (Sort::CollisionShape | Sort::EmptyCell)) if !self.names_sort(sort) => false,
            _ => self.passes(subject, matcher),
        }
    }

    fn passes(&self, subject: &Subject, matcher: Matcher) -> bool {
        self.0.iter().all(|test| test.passes(subject, matcher))
    }

    fn names_sort(&self, sort: Sort) -> bool {
        self.0.iter().any(|test| match test {
            Test::On(sorts) => sorts.contains(&sort),
            Test::Any(selectors) | Test::All(selectors) => selectors.iter().any(|inner| inner.names_sort(sort)),
            _ => false,
        })
    }

    /// Visits every test, those within `any`, `all` and `not` too.
    pub fn visit<'a>(&'a self, visit: &mut impl FnMut(&'a Test)) {
        for test in &self.0 {
            visit(test);
            match test {
                Test::Any(selectors) | Test::All(selectors) => selectors.iter().for_each(|inner| inner.visit(visit)),
                Test::Not(inner) => inner.visit(visit),
                _ => {}
            }
        }
    }
}

impl Test {
    pub(super) fn passes(&self, subject: &Subject, matcher: Matcher) -> bool {
        match self {
            Self::Map(names) => {
                let path = subject.map.path();
                let spellings = [path.file_name(), path.file_stem()];
                spellings.into_iter().flatten().any(|name| matcher.is_among(&name.to_string_lossy(), names))
            }
            Self::Layer(names) => layer_named(subject, names, matcher).is_some(),
            Self::LayerProperty(tests) => layer_property(subject, tests, matcher).is_some(),
            Self::Name(names) => is_labelled(subject.name(), names, matcher),
            Self::Class(names) => is_labelled(subject.class, names, matcher),
            Self::Property(tests) => PropertyTest::first_passing(tests, subject.properties, matcher).is_some(),
            Self::Tileset(names) => subject.tile.is_some_and(|tile| matcher.is_among(&tile.tileset.name, names)),
            Self::Tiles(ids) => subject.tile.is_some_and(|tile| ids.contains(tile.id)),
            Self::Id(ids) => subject.object.is_some_and(|object| ids.contains(object.id)),
            Self::On(sorts) => sorts.iter().any(|sort| subject.is(*sort)),
            Self::HasShapes(wanted) => subject.has_shapes() == *wanted,
            Self::Any(selectors) => selectors.iter().any(|inner| inner.passes(subject, matcher)),
            Self::All(selectors) => selectors.iter().all(|inner| inner.passes(subject, matcher)),
            Self::Not(inner) => !inner.passes(subject, matcher),
        }
    }

    /// Whether it gives one answer for everything on a layer.
    pub(super) fn is_about_layer(&self) -> bool {
        matches!(self, Self::Map(_) | Self::Layer(_) | Self::LayerProperty(_))
    }
}

/// `*` asks for some label; only `""` asks for none.
fn is_labelled(label: &str, names: &Names, matcher: Matcher) -> bool {
    if label.is_empty() { names.0.iter().any(String::is_empty) } else { matcher.is_among(label, names) }
}

fn layer_named<'a>(subject: &Subject<'a>, names: &Names, matcher: Matcher) -> Option<&'a Layer> {
    subject.layers().find(|layer| matcher.is_among(&layer.name, names))
}

fn layer_property<'a>(subject: &Subject<'a>, tests: &[PropertyTest], matcher: Matcher) -> Option<&'a Property> {
    subject.layers().find_map(|layer| {
        let properties = subject.map.with_class(Origin::Layer, &layer.properties, &layer.class);
        PropertyTest::first_passing(tests, properties, matcher)
    })
}

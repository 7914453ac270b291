//! One `[[expect]]` rule: what a team wants to be true of its maps.

mod text;

use std::ops::RangeInclusive;

pub(super) use self::text::ExpectKey;
use super::{Matcher, Names, Selector, Subject, Test};
use crate::map::{Map, Value};
use crate::problem::Severity;

#[derive(Debug, Clone, PartialEq)]
pub struct Expectation {
    pub selector: Selector,
    pub demands: Vec<Demand>,
    /// In the team's own words.
    pub message: Option<String>,
    pub severity: Severity,
    /// Where it stands in its file.
    pub line: usize,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Demand {
    Layers(Names),
    Count(RangeInclusive<usize>),
    Properties(PropertyDemands),
    Classes(Names),
    OnGrid,
    InsideMap,
    Tilesets(Names),
    NoEmptyCells,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct PropertyDemands {
    pub known: Vec<PropertyDemand>,
    /// No other property may be there.
    pub is_closed: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct PropertyDemand {
    /// It may hold `*`.
    pub name: String,
    pub is_required: bool,
    pub allowed: Allowed,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Allowed {
    Type(PropertyType),
    /// Each may hold `*`.
    Values(Names),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum PropertyType {
    Any,
    /// An int, a float, or a string that holds one.
    Number,
    Bool,
    Int,
    Float,
    String,
    Color,
    File,
    Object,
    Class,
    List,
}

impl PropertyType {
    pub fn admits(self, value: &Value) -> bool {
        match self {
            Self::Any => true,
            Self::Number => value.as_number().is_some(),
            tiled => value.kind() == <&str>::from(tiled),
        }
    }
}

impl Expectation {
    /// Whether `where` lets this map in at all.
    pub fn bears_on(&self, map: &Map, matcher: Matcher) -> bool {
        let mut tests = self.selector.0.iter().filter(|test| is_about_maps(test));
        tests.all(|test| test.passes(&Subject::whole_map(map), matcher))
    }

    /// Whether `where` picks maps, rather than things in them.
    pub fn is_about_maps(&self) -> bool {
        self.selector.0.iter().all(is_about_maps)
    }
}

fn is_about_maps(test: &Test) -> bool {
    match test {
        Test::Map(_) => true,
        Test::Not(inner) => inner.0.iter().all(is_about_maps),
        Test::Any(selectors) | Test::All(selectors) => selectors.iter().flat_map(|inner| &inner.0).all(is_about_maps),
        _ => false,
    }
}

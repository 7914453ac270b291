//! One `[[things]]` rule: these things are such and such, with these numbers.

mod detail;
mod given;
mod text;

pub use self::detail::{Detail, Edge, Form, Gait, Route, Side, ValueType};
pub use self::given::{Given, Pattern, Reading, TextSource};
use super::Selector;

/// What `is` and `also` can say.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Kind {
    Nothing,
    Solid,
    OneWay,
    Slope,
    Ladder,
    Hazard,
    Spawn,
    Exit,
    Door,
    Teleporter,
    Lift,
    Spring,
    Key,
    Lock,
    Switch,
    Checkpoint,
    Breakable,
    Item,
    Enemy,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Thing {
    pub selector: Selector,
    /// Replaces what earlier rules said. Empty in a rule that only adds or adjusts.
    pub is: Vec<Kind>,
    pub also: Vec<Kind>,
    pub details: Vec<(Detail, Given)>,
    pub author: Author,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Author {
    /// A preset or a short form. It speaks only of layers that collide, and keeps the details of earlier rules.
    Convention,
    /// Like a convention, but only while the game has no rules of its own.
    Guess,
    /// A `[[things]]` table at this line of a file.
    File(usize),
    /// A `[[things]]` table that is in no file yet.
    #[default]
    Unsaved,
}

impl Thing {
    pub fn new(selector: impl Into<Selector>, kind: Kind) -> Self {
        Self { selector: selector.into(), is: vec![kind], ..Self::default() }
    }

    pub fn with(mut self, detail: Detail, given: impl Into<Given>) -> Self {
        self.details.push((detail, given.into()));
        self
    }

    pub fn detail(&self, wanted: Detail) -> Option<&Given> {
        self.details.iter().find(|(detail, _)| *detail == wanted).map(|(_, given)| given)
    }

    /// Whether it makes something that the map does not hold, at a point or along an edge.
    pub fn places_itself(&self) -> bool {
        self.details.iter().any(|(detail, _)| matches!(detail, Detail::At | Detail::AtCell | Detail::Edge))
    }

    pub fn is_convention(&self) -> bool {
        matches!(self.author, Author::Convention | Author::Guess)
    }
}

//! The keys that a rule may have besides `where`, `is` and `also`. Reading, the schema and the manual follow this table.

use strum::{EnumMessage, EnumString, IntoStaticStr, VariantArray, VariantNames};

use super::Kind;

#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames, VariantArray, EnumMessage)]
#[strum(serialize_all = "snake_case")]
pub enum Detail {
    /// Makes a thing that stands on this point, in px
    At,
    /// Makes a thing that fills this cell
    AtCell,
    /// Makes a thing along this edge of the map
    Edge,
    /// What it collides by
    Shape,
    /// The width and height of a box to collide by, round its centre
    Size,
    /// Where that box starts instead, from its top-left corner
    Offset,
    /// The only sides that block
    Sides,
    /// The only sides that do not block
    OpenSides,
    /// The player cannot drop through it
    Firm,
    /// A slope's height at its left and right edge, from 0 to 1
    Heights,
    /// A slope's surface at its left and right edge, in px below the tile's top
    Tops,
    /// The health that a touch takes
    Damage,
    /// A touch kills
    Kills,
    /// The map that it leads to
    To,
    /// The name of the object at which the player arrives; {map} stands for the map that is left
    Arrive,
    /// The cell at which the player arrives
    ArriveCell,
    /// The point on which the player arrives, in px
    ArriveAt,
    /// It waits for Up, and does not act on a touch
    OnKey,
    /// "long-side", "bounds", "swing", or the name or id of a line or point to follow
    Path,
    /// In px/s, or degrees a second for a swing
    Speed,
    /// It starts at the far end of its path
    Reverse,
    /// Its first speed across and down between bounds, in px/s
    Velocity,
    /// The x at which its left side turns back
    Left,
    /// The x at which its right side turns back
    Right,
    /// The y at which its top turns back
    Top,
    /// The y at which its bottom turns back
    Bottom,
    /// Its velocity and bounds count y upwards from the map's bottom
    YUp,
    /// How far from its pivot it swings, in px
    Radius,
    /// Where a swing starts, in degrees clockwise from the right
    FromAngle,
    /// Where a swing turns back; without it, it goes round
    ToAngle,
    /// The upward speed that a spring gives, or of a hop, in px/s
    Strength,
    /// The name that ties keys and switches to their locks
    Channel,
    /// The lock is open until its channel shuts it
    Inverted,
    /// Each use of the switch flips its channel
    Toggles,
    /// The sides from which the player breaks it
    BreaksFrom,
    /// How long it holds before it breaks
    DelaySecs,
    /// The health that it restores
    Heals,
    /// The points that it gives
    Score,
    /// How it moves by itself
    Behaviour,
    /// How far it goes left and right of its start, or up and down, in px
    Range,
    /// The stomps that an enemy takes; without it, it cannot be stomped
    Health,
    /// Gravity pulls it
    Falls,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ValueType {
    Flag,
    Text,
    /// Of either sign.
    Number,
    /// Not negative.
    Amount,
    Pair,
    Sides,
    Word(&'static [&'static str]),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Edge {
    Left,
    Right,
    Top,
    Bottom,
}

/// A side as a map may spell it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Side {
    Left,
    Right,
    Top,
    Bottom,
    Up,
    Down,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Form {
    /// Its collision shapes, if it has any.
    Drawn,
    /// Its cell, its image or its box.
    Whole,
    /// The convex outline of what is opaque in its tile.
    Picture,
    /// The cells that it covers, its edges rounded to the grid.
    Cells,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Gait {
    Patrol,
    Hover,
    Hop,
    None,
}

/// The values of `path` that name no object.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Route {
    LongSide,
    Bounds,
    Swing,
}

impl Detail {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn value_type(self) -> ValueType {
        use Detail::*;
        match self {
            Firm | Kills | OnKey | Reverse | YUp | Inverted | Toggles | Falls => ValueType::Flag,
            To | Arrive | Path | Channel => ValueType::Text,
            Speed | Left | Right | Top | Bottom | FromAngle | ToAngle | Score => ValueType::Number,
            Damage | Radius | Strength | DelaySecs | Heals | Health => ValueType::Amount,
            At | AtCell | Size | Offset | Heights | Tops | ArriveCell | ArriveAt | Velocity | Range => ValueType::Pair,
            Sides | OpenSides | BreaksFrom => ValueType::Sides,
            Edge => ValueType::Word(self::Edge::VARIANTS),
            Shape => ValueType::Word(Form::VARIANTS),
            Behaviour => ValueType::Word(Gait::VARIANTS),
        }
    }

    /// The kinds that it does something for; empty if it suits any.
    pub fn kinds(self) -> &'static [Kind] {
        use Detail::*;
        match self {
            Sides | OpenSides | Firm | Heights | Tops => {
                &[Kind::Solid, Kind::OneWay, Kind::Slope, Kind::Lift, Kind::Lock, Kind::Breakable]
            }
            Damage | Kills => &[Kind::Hazard, Kind::Enemy],
            To | Arrive | ArriveCell | ArriveAt => &[Kind::Exit, Kind::Door, Kind::Teleporter],
            OnKey => &[Kind::Exit, Kind::Door, Kind::Teleporter, Kind::Switch],
            Strength => &[Kind::Spring, Kind::Enemy],
            Channel => &[Kind::Key, Kind::Lock, Kind::Switch],
            Inverted => &[Kind::Lock],
            Toggles => &[Kind::Switch],
            BreaksFrom | DelaySecs => &[Kind::Breakable],
            Heals | Score => &[Kind::Item, Kind::Key],
            _ => &[],
        }
    }
}

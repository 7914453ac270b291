//! What the search for routes comes to, for one map of a game.

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum MapVerdict {
    /// Each of its exits is reached from some way in.
    Passable,
    CostsHealth,
    /// Some of its exits are reached, and some are not.
    Partly,
    /// No exit that leads anywhere is reached.
    DeadEnd,
    NoExit,
    /// It has no spawn, and no door says where the player comes in.
    NoStart,
    Unknown,
}

impl MapVerdict {
    pub fn words(self) -> &'static str {
        match self {
            Self::Passable => "can be finished",
            Self::CostsHealth => "finishing hurts",
            Self::Partly => "some exits cut off",
            Self::DeadEnd => "no way on",
            Self::NoExit => "no exit",
            Self::NoStart => "no way in",
            Self::Unknown => "verdict unknown",
        }
    }
}

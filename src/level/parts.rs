//! What a thing does. A thing is any few of these parts, each with its own numbers.

use glam::Vec2;

use super::Motion;

bitflags::bitflags! {
    /// The faces of something that stop a body which comes from outside.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub struct Sides: u8 {
        const LEFT = 1;
        const RIGHT = 2;
        const TOP = 4;
        const BOTTOM = 8;
    }
}

/// Ties keys and switches to what they open. A level has at most [`Channel::COUNT`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Channel(pub u8);

impl Channel {
    pub const COUNT: usize = 64;
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Parts {
    pub blocks: Option<Blocks>,
    pub ladder: bool,
    pub hurts: Option<Hurts>,
    /// A path that it follows by the clock, through any wall.
    pub moves: Option<Motion>,
    /// The upward speed that it gives a player who comes down on it, in px/s.
    pub bounces: Option<f32>,
    pub leads: Option<Leads>,
    pub pickup: Option<Pickup>,
    pub lock: Option<Lock>,
    pub switch: Option<Switch>,
    /// A player who touched it comes back here after dying.
    pub checkpoint: bool,
    pub breaks: Option<Breaks>,
}

impl Parts {
    /// Whether it blocks, hurts or is climbed, and never does anything else.
    pub fn is_terrain(&self) -> bool {
        let hurts = self.hurts.filter(|hurts| !hurts.enemy);
        let lasting = Self { blocks: self.blocks, ladder: self.ladder, hurts, ..Self::default() };
        *self == lasting && lasting != Self::default()
    }

    /// The damage of touching it, an enemy's aside.
    pub fn hazard_damage(&self) -> i32 {
        self.hurts.filter(|hurts| !hurts.enemy).map_or(0, |hurts| hurts.damage)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Blocks {
    /// All four for a solid, and the top for a one-way platform.
    pub sides: Sides,
    /// The player cannot drop through it, even if only its top blocks.
    pub firm: bool,
}

impl Blocks {
    pub const SOLID: Self = Self { sides: Sides::all(), firm: true };
    pub const ONE_WAY: Self = Self { sides: Sides::TOP, firm: false };

    pub fn is_solid(self) -> bool {
        self.sides.is_all()
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Hurts {
    /// `i32::MAX` kills, whatever the health.
    pub damage: i32,
    /// It does no harm from above, and is left out of a run with no enemies.
    pub enemy: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Leads {
    pub to: Destination,
    /// It waits for Up, rather than acting on a touch.
    pub on_key: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Destination {
    Win,
    /// Another map, named as the designer wrote it.
    Map {
        name: String,
        arrival: Arrival,
    },
    /// A place of this map, for the player's feet.
    Here(Vec2),
}

/// Where the player comes into a map.
#[derive(Debug, Clone, PartialEq)]
pub enum Arrival {
    Spawn,
    /// The object of this name.
    Named(String),
    Cell(glam::IVec2),
    /// The player's feet.
    Point(Vec2),
}

/// It is gone once the player has touched it.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Pickup {
    pub heals: i32,
    pub score: i32,
    /// It is a key, and turns this channel on.
    pub key: Option<Channel>,
}

/// While it is shut, a thing blocks if it has that part, and leads nowhere.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lock {
    pub channel: Channel,
    /// It is open at first, and the channel shuts it.
    pub inverted: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Switch {
    pub channel: Channel,
    /// Each use flips the channel. Otherwise the first turns it on for good.
    pub toggles: bool,
    /// It waits for Up, rather than acting on a touch.
    pub on_key: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Breaks {
    /// The faces on which the player must run into it.
    pub from: Sides,
    /// How long it holds after that.
    pub delay_secs: f32,
}

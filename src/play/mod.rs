//! A deterministic tick over a small, cloneable state; replays; the search for routes.

mod abilities;
mod body;
mod changes;
mod controller;
mod creature;
mod crowd;
mod guide;
mod keys;
mod kinship;
mod ledges;
mod mover;
mod player;
mod probe;
pub mod reach;
mod replay;
mod run;
mod step;
mod timetable;
mod timing;
mod touch;
mod world;

pub use abilities::Abilities;
pub use body::{Body, Contacts};
pub use changes::Changes;
pub use crowd::{Crowd, Member};
pub use guide::{Ending, JumpArc, JumpGuide};
pub use keys::Keys;
pub use player::{Action, Harm, Player};
pub use replay::{Carried, Replay, Start};
pub use run::{Mark, Run};
pub use world::{Event, Outcome, World};

pub use crate::rules::TICKS_PER_SEC;

const DT: f32 = 1.0 / TICKS_PER_SEC as f32;

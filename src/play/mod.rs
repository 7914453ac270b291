//! A deterministic tick over a small, cloneable state; replays; the search for routes.

mod body;
mod crowd;
mod grid_move;
mod guide;
mod player;
pub mod reach;
mod replay;
mod run;
mod sweep;
mod world;

pub use body::{Body, Flags};
pub use crowd::{Crowd, Mover};
pub use guide::{Arc as JumpArc, jump_arcs};
pub use player::{Player, State};
pub use replay::{Keys, Replay, Start};
pub use run::{Mark, Run};
pub use world::{Event, Outcome, World};

pub use crate::rules::TICKS_PER_SEC;

const DT: f32 = 1.0 / TICKS_PER_SEC as f32;

//! Tilescope: a live preview, inspector and play-tester for Tiled maps.
//!
//! Data flows one way through the modules; `docs/architecture.md` draws it.

pub mod app;
pub mod check;
pub mod cli;
mod code;
pub mod demo;
pub mod diff;
pub mod draw;
pub mod game;
pub mod git;
pub mod inspect;
pub mod level;
pub mod map;
mod panics;
pub mod play;
pub mod problem;
pub mod read;
pub mod rules;
pub mod setup;
pub mod snapshot;
mod system;
pub mod tiled;
pub mod watch;
pub mod write;

//! Bytes to [`map`](crate::map) values. The JSON and XML front ends both give a [`node::Node`] tree,
//! and everything after that is written once. Reading reports located problems and carries on.

mod aseprite;
mod batches;
mod decode;
mod dependency;
mod file_properties;
mod files;
mod image;
mod json;
mod layer;
pub mod limits;
mod listing;
mod loader;
mod map;
mod node;
mod object;
mod object_list;
mod parsing;
mod paths;
mod project;
mod property;
mod storage;
mod svg;
mod terrain_sets;
mod tile_data;
mod tileset;
mod world;
mod xml;

pub use dependency::{Dependency, Listing, Stamp};
pub use files::has_extension;
pub use json::json_problem;
pub use listing::is_collection;
pub use loader::{Loader, Reader, Trace};
pub use paths::resolve;
pub use storage::{Child, Disk, Entry, EntryKind, Storage};
pub use world::{Document, DocumentKind, PlacedMap};

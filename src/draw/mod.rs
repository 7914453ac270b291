//! A region of a map at a zoom, to pixels. The window and PNG export share all of it.
//!
//! The cost of a picture follows its own size, not the map's: only what is in view is visited, from
//! smaller copies when zoomed out, and cells under a few pixels are sampled rather than drawn.

mod band;
mod changes;
mod compose;
mod export;
mod film;
mod gif;
mod label;
mod lattice;
mod overlay;
mod overview;
mod paint;
mod pen;
mod pick;
mod picture;
mod png;
mod sampling;
mod scene;
mod specks;
mod tiles;
mod triptych;
mod verdicts;

pub use changes::{ChangeMarks, change_color};
pub use export::{Export, export_bounds, rasterise, steady_bounds};
pub use film::{Film, LONGEST_FILM_MS, ms_of, write_clip_gif};
pub use label::{Label, Lettering, labels};
pub use overlay::{Highlight, Overlay, Overlays, swatch};
pub use overview::{Card, Overview, OverviewColors, thumbnail};
pub use pick::{Picked, pick};
pub use picture::Picture;
pub use scene::{Pin, Playing, Scene, Stage, View, eye_of_game};
pub use triptych::Triptych;

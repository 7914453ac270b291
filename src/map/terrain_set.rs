//! What Tiled's terrain brush knows of a tileset. Files call these Wang sets.

use rustc_hash::FxHashMap;
use strum::{EnumString, IntoStaticStr};

use super::Color;

#[derive(Debug, Clone, PartialEq)]
pub struct TerrainSet {
    pub name: String,
    pub kind: TerrainSetKind,
    pub terrains: Vec<TerrainColor>,
    /// By tile id, the terrain of each edge and corner, clockwise from the top edge. They count from 1; 0 is none.
    pub tiles: FxHashMap<u32, [u8; 8]>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum TerrainSetKind {
    Corner,
    Edge,
    #[default]
    Mixed,
}

#[derive(Debug, Clone, PartialEq)]
pub struct TerrainColor {
    pub name: String,
    /// None in files from before Tiled 1.5.
    pub color: Option<Color>,
}

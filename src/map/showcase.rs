//! A made-up map that lays out every tile of a tileset, so that one can be drawn and inspected like the other.

use std::sync::Arc;

use glam::{DVec2, IVec2};

use super::{Cells, Content, CustomTypes, Grid, IRect, Layer, Look, Map, Tileset, TilesetUse};

const MOST_TILES: usize = 1 << 22;

impl Map {
    /// A sheet keeps its own columns. A collection gets `columns`, or else a square.
    pub fn showcase(tileset: Arc<Tileset>, first_gid: u32, columns: Option<i32>, types: Arc<CustomTypes>) -> Self {
        let mut gids: Vec<u32> = tileset.ids().take(MOST_TILES).map(|id| id + first_gid).collect();
        let columns = if tileset.sheet.is_some() {
            tileset.sheet_cells().x
        } else {
            columns.unwrap_or(gids.len().isqrt() as i32 + 1)
        };
        let columns = columns.clamp(1, gids.len().max(1) as i32);
        let size = IVec2::new(columns, gids.len().div_ceil(columns as usize).max(1) as i32);
        gids.resize(size.as_usizevec2().element_product(), 0);
        let layer = Layer {
            id: 1,
            name: tileset.name.clone(),
            class: String::new(),
            parent: None,
            own: Look::default(),
            total: Look::default(),
            mode: Default::default(),
            properties: Default::default(),
            content: Content::Tiles { cells: Cells::dense(IRect::at(IVec2::ZERO, size), gids).into(), base64: false },
            at: 0,
        };
        Self {
            source: tileset.source.clone(),
            class: String::new(),
            grid: Grid { tile: tileset.largest.max(IVec2::ONE), rows: size.y, ..Grid::default() },
            size,
            infinite: false,
            background: None,
            parallax_origin: DVec2::ZERO,
            subtracts_parallax_origin: false,
            missing_files: Default::default(),
            properties: Default::default(),
            tilesets: vec![TilesetUse { first_gid, tileset, at: 0 }],
            layers: vec![layer],
            objects: Vec::new(),
            types,
            shows_tileset: true,
        }
    }
}

//! Cells that have been painted in Tiled, laid over the map as it was last written.

use std::sync::Arc;

use glam::IVec2;

use super::{Content, Gid, Map};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PaintedCell {
    /// By its place among the tile layers, since an old file has no ids.
    pub layer: usize,
    pub cell: IVec2,
    /// None if it was erased.
    pub tile: Option<PaintedTile>,
}

/// Tiled numbers gids afresh for each file that it writes, so a tile is named without one.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PaintedTile {
    /// By its place among the map's tilesets.
    pub tileset: usize,
    pub id: u32,
    /// As a gid has them.
    pub flips: u32,
}

impl Map {
    pub fn painted_with(&self, painted: &[PaintedCell]) -> Self {
        let mut map = self.clone();
        for (place, (index, _, _)) in self.tile_layers().enumerate() {
            let on_layer = painted.iter().filter(|painted| painted.layer == place);
            // Tiled reports the whole of a brush, even where that hangs over the edge.
            let inside = on_layer.filter(|painted| self.infinite || self.cell_bounds().contains(painted.cell));
            let gids: Vec<_> = inside.map(|painted| (painted.cell, self.gid_of(painted.tile))).collect();
            if let Content::Tiles { cells, .. } = &mut map.layers[index].content
                && !gids.is_empty()
            {
                *cells = Arc::new(cells.with(&gids));
            }
        }
        map
    }

    fn gid_of(&self, tile: Option<PaintedTile>) -> Gid {
        let Some(tile) = tile else { return Gid::default() };
        let first_gid = self.tilesets.get(tile.tileset).map_or(Gid::MAX_ID, |set| set.first_gid);
        Gid(first_gid.saturating_add(tile.id).min(Gid::MAX_ID) | tile.flips)
    }
}

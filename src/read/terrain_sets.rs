//! A tileset's terrain sets.

use super::node::{Item, Node};
use super::parsing::File;
use crate::map::{TerrainColor, TerrainSet, TerrainSetKind};

/// `tiles` are the tileset's entries, with their ids.
pub fn terrain_sets(file: File, tileset: &Node, tiles: &[(u32, &Node)]) -> Vec<TerrainSet> {
    let sets = tileset.children("wangsets").map(|set| {
        let tile = |tile: &Node| Some((file.unsigned(tile, "tileid"), numbers(tile.get("wangid")?)?.map(|n| n as u8)));
        TerrainSet {
            name: set.text("name").to_owned(),
            kind: set.text("type").parse().unwrap_or_default(),
            terrains: set.children("colors").map(terrain).collect(),
            tiles: set.children("wangtiles").filter_map(tile).collect(),
        }
    });
    sets.chain(old_terrains(tileset, tiles)).collect()
}

/// Before Tiled 1.5, a tileset had one list of terrains, and each tile named one for each corner, from 0.
fn old_terrains(tileset: &Node, tiles: &[(u32, &Node)]) -> Option<TerrainSet> {
    let corners = |(id, tile): &(u32, &Node)| {
        let corners = numbers(tile.get("terrain")?)?.map(|index| (index + 1.0) as u8);
        let [top_left, top_right, bottom_left, bottom_right] = corners;
        Some((*id, [0, top_right, 0, bottom_right, 0, bottom_left, 0, top_left]))
    };
    tileset.has("terrains").then(|| TerrainSet {
        name: "Terrains".to_owned(),
        kind: TerrainSetKind::Corner,
        terrains: tileset.children("terrains").map(terrain).collect(),
        tiles: tiles.iter().filter_map(corners).collect(),
    })
}

fn terrain(node: &Node) -> TerrainColor {
    TerrainColor { name: node.text("name").to_owned(), color: node.color("color") }
}

/// From a list, or from text with commas. A blank is -1.
fn numbers<const COUNT: usize>(item: &Item) -> Option<[f64; COUNT]> {
    let numbers: Vec<_> = match item {
        Item::List(items) => items.iter().map(|item| item.number().unwrap_or(-1.0)).collect(),
        _ => item.to_text().split(',').map(|part| part.trim().parse().unwrap_or(-1.0)).collect(),
    };
    numbers.try_into().ok()
}

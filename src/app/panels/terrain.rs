//! Tiled's terrain sets, on the inspector's pages of a tileset and of a tile.

use eframe::egui::{Color32, Rect, Sense, Ui, Vec2, vec2};

use crate::app::surface::color;
use crate::app::widgets::{one_line, section, swatch};
use crate::map::{TerrainColor, TerrainSet, TileRef, Tileset};
use crate::problem::count;

/// A tile's edges and corners in Tiled's order, each with its square in a grid of three by three.
const PLACES: [(&str, Vec2); 8] = [
    ("top", vec2(1.0, 0.0)),
    ("top right", vec2(2.0, 0.0)),
    ("right", vec2(2.0, 1.0)),
    ("bottom right", vec2(2.0, 2.0)),
    ("bottom", vec2(1.0, 2.0)),
    ("bottom left", vec2(0.0, 2.0)),
    ("left", vec2(0.0, 1.0)),
    ("top left", vec2(0.0, 0.0)),
];
const SQUARE: f32 = 13.0;

pub fn of_tileset(ui: &mut Ui, tileset: &Tileset) {
    for set in &tileset.terrain_sets {
        section(ui, &format!("Terrain set {}", one_line(&set.name)));
        let kind: &str = set.kind.into();
        ui.weak(format!("{kind} set · {}", count(set.tiles.len(), "tile")));
        for (terrain, number) in set.terrains.iter().zip(1..=u8::MAX) {
            let tiles = set.tiles.values().filter(|places| places.contains(&number)).count();
            terrain_row(ui, terrain, &count(tiles, "tile"));
        }
    }
}

pub fn of_tile(ui: &mut Ui, tile: TileRef) {
    for set in &tile.tileset.terrain_sets {
        let Some(places) = set.tiles.get(&tile.id) else { continue };
        section(ui, &format!("Terrain set {}", one_line(&set.name)));
        ui.horizontal_top(|ui| {
            diagram(ui, set, places);
            ui.vertical(|ui| {
                for (terrain, number) in set.terrains.iter().zip(1..=u8::MAX) {
                    if places.contains(&number) {
                        terrain_row(ui, terrain, &where_it_lies(places, number));
                    }
                }
            });
        });
    }
}

fn where_it_lies(places: &[u8; 8], number: u8) -> String {
    let is_set = |place: &&u8| **place != 0;
    let holds_every_corner = places.iter().skip(1).step_by(2).all(|corner| *corner == number);
    if holds_every_corner && places.iter().filter(is_set).all(|place| *place == number) {
        return "all over".to_owned();
    }
    let mut names = Vec::new();
    for (place, (name, _)) in places.iter().zip(PLACES) {
        if *place == number {
            names.push(name);
        }
    }
    names.join(", ")
}

fn terrain_row(ui: &mut Ui, terrain: &TerrainColor, detail: &str) {
    ui.horizontal_wrapped(|ui| {
        swatch(ui, color_of(terrain));
        ui.label(one_line(&terrain.name));
        ui.weak(detail);
    });
}

fn diagram(ui: &mut Ui, set: &TerrainSet, places: &[u8; 8]) {
    let (whole, _) = ui.allocate_exact_size(Vec2::splat(3.0 * SQUARE), Sense::hover());
    ui.painter().rect_filled(whole, 2.0, ui.visuals().widgets.inactive.bg_fill);
    for (number, (_, square)) in places.iter().zip(PLACES) {
        if let Some(terrain) = usize::from(*number).checked_sub(1).and_then(|index| set.terrains.get(index)) {
            let rect = Rect::from_min_size(whole.min + square * SQUARE, Vec2::splat(SQUARE));
            ui.painter().rect_filled(rect.shrink(1.0), 2.0, color_of(terrain));
        }
    }
}

fn color_of(terrain: &TerrainColor) -> Color32 {
    terrain.color.map_or(Color32::GRAY, color)
}

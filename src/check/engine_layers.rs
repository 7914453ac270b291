//! What the SunnyLand engine skips or misreads of a map's format, tilesets and layers.

use glam::DVec2;

use super::findings::{Findings, Place};
use crate::map::{Content, Gid, Orientation};
use crate::problem::Code;

pub fn check(findings: &mut Findings) {
    tilesets(findings);
    if !findings.map.shows_tileset {
        format(findings);
        layers(findings);
    }
}

fn format(findings: &mut Findings) {
    let map = findings.map;
    let faults = [
        (
            map.source.is_xml(),
            "the map is XML; the game reads only JSON",
            "Save it with the file type JSON, as a .tmj.",
        ),
        (map.infinite, "the map is infinite; the game skips its tile layers", "Untick Infinite in Map Properties."),
        (
            map.grid.orientation != Orientation::Orthogonal,
            "the map is not orthogonal; the game draws it as if it were",
            "Change the orientation in Map Properties.",
        ),
    ];
    for (_, message, help) in faults.into_iter().filter(|fault| fault.0) {
        findings.warn(Code::EngineFormat, Place::Map(0), message).help(help);
    }
}

fn tilesets(findings: &mut Findings) {
    for set in findings.map.tilesets.iter().filter(|set| !set.tileset.missing) {
        let (tileset, name) = (&set.tileset, &set.tileset.name);
        if tileset.embedded || tileset.source.is_xml() {
            let message = format!(
                "the tileset `{name}` is {}; the game skips it",
                if tileset.embedded { "embedded" } else { "XML" }
            );
            findings
                .warn(Code::EngineFormat, Place::Map(set.at), message)
                .help("Export it as a .tsj file, and use that.");
        }
        let place = Place::Tile(Gid(set.first_gid));
        if tileset.sheet.is_some() && (tileset.margin != 0 || tileset.spacing != 0) {
            let message = format!("the tileset `{name}` has a margin or spacing; the game cuts the wrong pixels");
            findings
                .warn(Code::EngineSpacing, place, message)
                .written_at(&tileset.source, tileset.at)
                .help("Pack the sheet with no gaps.");
        }
        let (own, cell) = (tileset.tile_size, findings.map.grid.tile);
        if tileset.sheet.is_some() && own != cell && !findings.map.shows_tileset {
            let message = format!(
                "the tiles of `{name}` are {}x{}; the game cuts its image by the map's {}x{}, and scales sprites and colliders to fit",
                own.x, own.y, cell.x, cell.y
            );
            findings
                .warn(Code::EngineTileSize, place, message)
                .written_at(&tileset.source, tileset.at)
                .help("Make it a collection of images, and give each tile its rectangle of the image.");
        }
        if tileset.offset != DVec2::ZERO || tileset.alignment.is_some_and(|anchor| anchor != DVec2::Y) {
            let message = format!(
                "the tileset `{name}` has a drawing offset or an object alignment; the game ignores it, so things stand elsewhere"
            );
            findings
                .warn(Code::EngineFormat, place, message)
                .written_at(&tileset.source, tileset.at)
                .help("Reset both in Tileset Properties.");
        }
    }
}

fn layers(findings: &mut Findings) {
    let (map, rules) = (findings.map, &findings.level.rules);
    let mut colliding = 0;
    for (index, layer) in map.layers.iter().enumerate().filter(|(_, layer)| layer.total.visible) {
        let (place, name) = (Place::Layer(index), &layer.name);
        match &layer.content {
            Content::Group => {
                findings
                    .warn(Code::EngineGroup, place, format!("`{name}` is a group; the game skips it and all in it"))
                    .help("Move its layers out of it.");
                continue;
            }
            Content::Image { .. } => continue,
            Content::Objects { .. } => {}
            Content::Tiles { cells, base64 } => {
                colliding += usize::from(rules.matcher().is_among(name, &rules.layers.colliding));
                if *base64 {
                    let message = "tile data is stored as base64; the game skips such a layer";
                    findings
                        .warn(Code::EngineFormat, place, message)
                        .help("Set Tile Layer Format to CSV in Map Properties.");
                }
                for used in cells.usage().iter().filter(|used| used.gid.flips() != 0) {
                    let message =
                        format!("a tile on `{name}` is flipped or rotated; the game drops it, picture and collision");
                    let report = findings.warn(
                        Code::EngineFlip,
                        Place::Cell { layer: index, cell: used.first, gid: used.gid },
                        message,
                    );
                    report.times(used.count).help("Add the turned picture to the tileset as a tile of its own.");
                }
            }
        }
        if layer.own.offset != DVec2::ZERO && !rules.engine.layer_offsets {
            let message = format!(
                "the layer `{name}` has an offset of {}, {}; the game ignores it",
                layer.own.offset.x, layer.own.offset.y
            );
            findings.warn(Code::EngineLayerOffset, place, message).help("Set the layer's offset to 0, 0.");
        }
    }
    let wanted = rules.layers.colliding.0.join("` or `");
    if colliding == 0 {
        let message = format!("there is no visible tile layer named `{wanted}`; the game quits");
        findings
            .error(Code::NoMainLayer, Place::Map(0), message)
            .help(format!("Name the layer that the player walks on `{wanted}`, and show it."));
    } else if colliding > rules.layers.colliding.0.len() && !wanted.contains('*') {
        let message = format!("more than one layer is named `{wanted}`; the game collides with only the first");
        findings.warn(Code::EngineFormat, Place::Map(0), message).help("Merge them, or rename the others.");
    }
}

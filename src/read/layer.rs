use glam::{BVec2, IVec2};
use rayon::prelude::*;

use super::image::{Wanted, image_ref};
use super::node::{Node, too_deep};
use super::object_list::ObjectList;
use super::parsing::File;
use super::tile_data::TileData;
use super::{limits, property};
use crate::map::{Color, Content, Layer, Look, Object};
use crate::problem::Problem;

/// A map's layers, flattened, and the objects of them all.
pub fn layers(file: File, map: &Node, finite_size: Option<IVec2>) -> Result<(Vec<Layer>, Vec<Object>), Problem> {
    let mut found = Vec::new();
    flatten(file, map, None, 0, &mut found)?;
    let locate = |node| TileData::locate(file, node, finite_size);
    let data = found.iter().map(|(node, _)| (node.text("type") == "tilelayer").then(|| locate(node)).transpose());
    let data: Vec<_> = data.collect::<Result<_, _>>()?;
    let cells = data.iter().flatten().map(TileData::cell_count).fold(0, u64::saturating_add);
    if cells > limits::CELLS {
        let message = format!("the tile layers hold {cells} cells in all; the limit is {}", limits::CELLS);
        return Err(file.fault(map.offset_of("width"), message));
    }

    let contents: Vec<_> =
        found.par_iter().zip(data).map(|((node, layer), data)| content(file, node, layer, data)).collect();
    let contents: Vec<_> = contents.into_iter().collect::<Result<_, _>>()?;
    let mut layers = Vec::new();
    let mut objects = Vec::with_capacity(contents.iter().map(|(_, own)| own.len()).sum());
    for ((_, mut layer), (mut content, own)) in found.into_iter().zip(contents) {
        if let Content::Objects { range, .. } = &mut content {
            *range = objects.len()..objects.len() + own.len();
            own.add_to(&mut objects, layers.len());
        }
        layer.content = content;
        layers.push(layer);
    }
    Ok((layers, objects))
}

fn flatten<'a>(
    file: File,
    holder: &'a Node<'a>,
    parent: Option<usize>,
    depth: usize,
    found: &mut Vec<(&'a Node<'a>, Layer)>,
) -> Result<(), Problem> {
    for node in holder.children("layers") {
        if depth > limits::GROUP_DEPTH {
            return Err(file.fault(node.at, too_deep()));
        }
        let own = Look {
            // Tiled hides a JSON layer that has no such key.
            visible: file.flag(node, "visible").unwrap_or(node.has("visible")),
            opacity: file.number(node, "opacity").unwrap_or(node.has("opacity").into()).clamp(0.0, 1.0),
            tint: node.color("tintcolor").unwrap_or(Color::WHITE),
            offset: file.pair(node, "offsetx", "offsety", 0.0),
            parallax: file.pair(node, "parallaxx", "parallaxy", 1.0),
        };
        let layer = Layer {
            id: file.unsigned(node, "id"),
            name: node.text("name").to_owned(),
            class: node.text("class").to_owned(),
            parent,
            own,
            total: parent.map_or(own, |parent| own.within(found[parent].1.total)),
            mode: node.text("mode").parse().unwrap_or_default(),
            properties: property::properties(file, node),
            content: Content::Group,
            at: node.offset_of("name"),
        };
        found.push((node, layer));
        flatten(file, node, Some(found.len() - 1), depth + 1, found)?;
    }
    Ok(())
}

fn content(file: File, node: &Node, layer: &Layer, data: Option<TileData>) -> Result<(Content, ObjectList), Problem> {
    let content = match (node.text("type"), data) {
        (_, Some(data)) => Content::Tiles { cells: data.decode(file)?, base64: data.base64 },
        ("objectgroup", _) => {
            Content::Objects { range: 0..0, top_down: node.text("draworder") != "index", color: node.color("color") }
        }
        ("imagelayer", _) => {
            let shown = layer.total.visible || file.reader.loader.hidden_images;
            let wanted = if shown { Wanted::Pixels(node.color("transparentcolor")) } else { Wanted::Size };
            Content::Image {
                image: image_ref(file, node, wanted),
                repeat: BVec2::new(file.is(node, "repeatx"), file.is(node, "repeaty")),
            }
        }
        ("group", _) => Content::Group,
        (other, _) => return Err(file.fault(node.offset_of("type"), format!("unknown layer type `{other}`"))),
    };
    Ok((content, ObjectList::of(file, node)?))
}

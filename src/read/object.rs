use std::path::Path;
use std::sync::Arc;

use glam::{DVec2, IVec2};
use smol_str::SmolStr;

use super::loader::Reader;
use super::node::{Item, Node};
use super::parsing::File;
use super::{property, tileset};
use crate::map::{Color, Object, Shape, Template, Text};
use crate::problem::Problem;

impl Reader<'_> {
    fn template(&self, path: &Arc<Path>) -> Result<Arc<Template>, Problem> {
        self.memo(path, 0, |reader| {
            reader.parse(path, |file, root| {
                root.expect_kind(file.source, "template")?;
                let node = root.child("object").ok_or_else(|| file.fault(root.at, "the template holds no object"))?;
                let tileset = root.child("tileset").map(|node| tileset::tileset_use(file, node, IVec2::splat(16)));
                Ok(Template { source: file.source.clone(), object: object(file, node), tileset: tileset.transpose()? })
            })
        })
    }
}

/// An object over its template. A gid that comes from the template is left for the map to fill in.
pub fn object(file: File, node: &Node) -> Object {
    let template = Some(node.text("template")).filter(|written| !written.is_empty()).and_then(|written| {
        let read = file.reader.template(&file.resolve(written));
        read.map_err(|problem| file.reader.report_named(problem, file.source, node.offset_of("template"))).ok()
    });
    let plain = Object { opacity: 1.0, visible: true, ..Object::default() };
    let base = template.as_ref().map_or(&plain, |template| &template.object);
    let or_base = |own: &str, base: &str| SmolStr::new(if own.is_empty() { base } else { own });
    let size = file.pair(node, "width", "height", 0.0);
    Object {
        id: file.unsigned(node, "id"),
        name: or_base(node.text("name"), &base.name),
        class: or_base(node.class(), &base.class),
        position: file.pair(node, "x", "y", 0.0),
        size: if template.is_none() || size.min_element() > 0.0 { size } else { base.size },
        rotation: file.number(node, "rotation").unwrap_or(base.rotation),
        opacity: file.number(node, "opacity").unwrap_or(base.opacity).clamp(0.0, 1.0),
        visible: file.flag(node, "visible").unwrap_or(base.visible),
        gid: file.gid(node),
        shape: shape(file, node).unwrap_or_else(|| base.shape.clone()),
        properties: property::properties(file, node),
        at: node.offset_of("id"),
        is_instance: node.has("template"),
        template,
        ..Object::default()
    }
}

fn shape(file: File, node: &Node) -> Option<Shape> {
    let flagged = [("ellipse", Shape::Ellipse), ("capsule", Shape::Capsule), ("point", Shape::Point)];
    if let Some((_, shape)) = flagged.into_iter().find(|(key, _)| file.is(node, key)) {
        Some(shape)
    } else if node.has("polygon") {
        Some(Shape::Polygon(points(file, node, "polygon")))
    } else if node.has("polyline") {
        Some(Shape::Polyline(points(file, node, "polyline")))
    } else {
        node.child("text").map(|node| text(file, node))
    }
}

fn points(file: File, object: &Node, key: &str) -> Vec<DVec2> {
    let point = |item: &Item| {
        if item.node().is_none() {
            let message = format!("`{}` is not a point, so it is left out of the {key}", item.excerpt());
            let help = "Write an x and a y, each with a point for decimals.";
            file.reader.report(file.fault(object.offset_of(key), message).with_help(help));
        }
        Some(file.pair(item.node()?, "x", "y", 0.0))
    };
    object.list(key).iter().filter_map(point).collect()
}

fn text(file: File, node: &Node) -> Shape {
    let align = |key: &str| match node.text(key) {
        "center" => 0.5,
        "right" | "bottom" => 1.0,
        _ => 0.0,
    };
    Shape::Text(Box::new(Text {
        text: node.text("text").to_owned(),
        color: node.color("color").unwrap_or(Color::rgb(0)),
        pixel_size: file.number(node, "pixelsize").unwrap_or(16.0),
        wrap: file.is(node, "wrap"),
        underline: file.is(node, "underline"),
        strike_out: file.is(node, "strikeout"),
        align: DVec2::new(align("halign"), align("valign")),
    }))
}

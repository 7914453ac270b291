use std::path::Path;
use std::sync::Arc;

use glam::{DVec2, IVec2};

use super::loader::{File, Reader};
use super::node::Node;
use super::{property, tileset};
use crate::map::{Color, Gid, Object, Shape, Template, Text};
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
    let or_base = |own: &str, base: &str| if own.is_empty() { base } else { own }.to_owned();
    let size = node.pair("width", "height", 0.0);
    Object {
        id: node.id("id"),
        name: or_base(node.text("name"), &base.name),
        class: or_base(node.class(), &base.class),
        position: node.pair("x", "y", 0.0),
        size: if template.is_none() || size.min_element() > 0.0 { size } else { base.size },
        rotation: node.number("rotation").unwrap_or(base.rotation),
        opacity: node.number("opacity").unwrap_or(base.opacity).clamp(0.0, 1.0),
        visible: node.flag("visible").unwrap_or(base.visible),
        gid: Gid(node.id("gid")),
        shape: shape(node).unwrap_or_else(|| base.shape.clone()),
        properties: property::properties(node),
        at: node.offset_of("id"),
        is_instance: node.has("template"),
        template,
        ..Object::default()
    }
}

fn shape(node: &Node) -> Option<Shape> {
    let points = |key: &str| node.has(key).then(|| node.children(key).map(|point| point.pair("x", "y", 0.0)).collect());
    let flagged = [("ellipse", Shape::Ellipse), ("capsule", Shape::Capsule), ("point", Shape::Point)];
    (flagged.into_iter().find(|(key, _)| node.is(key)).map(|(_, shape)| shape))
        .or_else(|| points("polygon").map(Shape::Polygon))
        .or_else(|| points("polyline").map(Shape::Polyline))
        .or_else(|| node.child("text").map(text))
}

fn text(node: &Node) -> Shape {
    let align = |key: &str| match node.text(key) {
        "center" => 0.5,
        "right" | "bottom" => 1.0,
        _ => 0.0,
    };
    Shape::Text(Box::new(Text {
        text: node.text("text").to_owned(),
        color: node.color("color").unwrap_or(Color::rgb(0)),
        pixel_size: node.number("pixelsize").unwrap_or(16.0),
        wrap: node.is("wrap"),
        align: DVec2::new(align("halign"), align("valign")),
    }))
}

//! The XML front end: it gives TMX elements the shape that the same data has in JSON.

use std::borrow::Cow;
use std::io::BufRead;
use std::ops::Range;
use std::sync::Arc;

use quick_xml::events::attributes::Attributes;
use quick_xml::events::{BytesRef, Event};
use quick_xml::{XmlVersion, escape};

use super::batches::Cutter;
use super::limits;
use super::node::{Field, Item, Node, ROOT_LIST, too_deep};
use crate::problem::{Code, Problem, Source};

struct Element<'a> {
    tag: &'a str,
    node: Node<'a>,
    text: Cow<'a, str>,
    /// The offset of the `>` before the text.
    text_at: usize,
}

pub fn parse<'a>(source: &'a Arc<Source>, cutter: Cutter) -> Result<Node<'a>, Problem> {
    parse_range(source, 0..source.text.len(), Some(cutter))
}

/// Some of the objects of a group, as a group of their own.
pub fn parse_objects(source: &Arc<Source>, range: Range<usize>) -> Result<Node<'_>, Problem> {
    parse_range(source, range, None)
}

/// The `object` element that follows an offset.
fn object_after(whole: &str, at: usize) -> Option<Range<usize>> {
    let rest = Some(whole[at..].trim_ascii_start()).filter(|rest| rest.starts_with("<object "))?;
    let mut reader = quick_xml::Reader::from_str(rest);
    if let Event::Start(start) = reader.read_event().ok()? {
        reader.read_to_end(start.name()).ok()?;
    }
    let start = whole.len() - rest.len();
    Some(start..start + reader.buffer_position() as usize)
}

/// A whole file has a `cutter`, and a batch that was cut from one has none.
fn parse_range<'a>(
    source: &'a Arc<Source>,
    range: Range<usize>,
    mut cutter: Option<Cutter>,
) -> Result<Node<'a>, Problem> {
    let whole = source.text.as_str();
    let mut reader = quick_xml::Reader::from_str(&whole[range.clone()]);
    let mut open: Vec<Element> = Vec::new();
    if cutter.is_none() {
        open.push(Element { tag: "objectgroup", node: Node::default(), text: Cow::Borrowed(""), text_at: 0 });
    }
    let fail = |at: usize, cause: String| Problem::error_in(Code::BadFile, source, at, cause);
    let mut tried_until = 0;
    loop {
        let at = range.start + reader.buffer_position() as usize;
        if let (Some(cutter), Some(group)) = (&mut cutter, open.last_mut())
            && group.tag == "objectgroup"
            && at > tried_until
            && whole[..at].ends_with('>')
        {
            match cutter.cut(at, |at| object_after(whole, at)) {
                Ok(stretches) => {
                    tried_until = stretches.last().map_or(at, |last| last.range.end);
                    reader.stream().consume(tried_until - at);
                    push(&mut group.node, "objects", Item::Batches(stretches.into()));
                }
                Err(end) => tried_until = end,
            }
            continue;
        }
        let event = reader.read_event();
        let event =
            event.map_err(|error| fail(range.start + reader.error_position() as usize, format!("bad XML: {error}")))?;
        let end = range.start + reader.buffer_position() as usize;
        let closes = matches!(event, Event::Empty(_) | Event::End(_));
        match (event, open.last_mut()) {
            (Event::Start(start) | Event::Empty(start), _) => {
                if open.len() > 2 * limits::GROUP_DEPTH {
                    return Err(fail(at, too_deep()));
                }
                // Sliced from the source again, so that attributes borrow from it rather than from the event.
                let inside = &whole[at + 1..][..start.len()];
                let tag = &inside[..start.name().0.len()];
                if open.is_empty() && !matches!(tag, "map" | "tileset" | "template" | "objecttypes") {
                    return Ok(Node::default());
                }
                let node = attributes(inside, tag.len(), at).map_err(|cause| fail(at, format!("bad XML: {cause}")))?;
                open.push(Element { tag, node, text: Cow::Borrowed(""), text_at: end - 1 });
            }
            (Event::Text(text), Some(element)) if element.tag == "data" => element.append(text.into_inner()),
            (Event::Text(text), Some(element)) => element.append(text.xml10_content()),
            (Event::CData(text), Some(element)) => element.append(text.xml10_content()),
            (Event::GeneralRef(name), Some(element)) => element.append(entity(&name).map_err(|cause| fail(at, cause))?),
            (Event::DocType(text), _) if text.contains("<!ENTITY") => {
                return Err(fail(at, "the file defines XML entities, which Tiled never writes".to_owned()));
            }
            (Event::Eof, Some(group)) if cutter.is_none() => return Ok(std::mem::take(&mut group.node)),
            (Event::Eof, _) => return Err(fail(whole.trim_end().len(), "the XML ends too early".to_owned())),
            _ => {}
        }
        if closes && let Some(mut element) = open.pop() {
            match open.last_mut() {
                Some(parent) => parent.adopt(element),
                None => {
                    element.node.fields.retain(|field| field.key != "type");
                    set(&mut element.node, "type", Item::Text(element.tag.into()));
                    return Ok(element.node);
                }
            }
        }
    }
}

fn attributes(inside: &str, from: usize, at: usize) -> Result<Node<'_>, quick_xml::Error> {
    let mut fields = Vec::new();
    for attribute in Attributes::new(inside, from).with_checks(false) {
        let attribute = attribute?;
        let key = attribute.key.0;
        // Generators write an empty attribute for one that they have no value for.
        if attribute.value.is_empty() && key != "value" {
            continue;
        }
        let value = Item::Text(attribute.normalized_value(XmlVersion::Implicit1_0)?);
        fields.push(Field { key: key.into(), value, at: at + 1 + key.as_ptr().addr() - inside.as_ptr().addr() });
    }
    Ok(Node { at, fields })
}

fn entity(name: &BytesRef) -> Result<Cow<'static, str>, String> {
    match (name.resolve_char_ref(), escape::resolve_predefined_entity(name)) {
        (Ok(Some(character)), _) => Ok(character.to_string().into()),
        (_, Some(text)) => Ok(text.into()),
        _ => Err(format!("bad XML: unknown entity `&{};`", &**name)),
    }
}

fn set<'a>(node: &mut Node<'a>, key: &'a str, value: Item<'a>) {
    node.fields.push(Field { key: key.into(), value, at: node.at });
}

fn rename(node: &mut Node, from: &str, to: &'static str) {
    if let Some(field) = node.fields.iter_mut().find(|field| field.key == from) {
        field.key = to.into();
    }
}

fn push<'a>(node: &mut Node<'a>, key: &'a str, item: Item<'a>) {
    match node.fields.iter_mut().rev().find(|field| field.key == key) {
        Some(Field { value: Item::List(items), .. }) => items.push(item),
        _ => set(node, key, Item::List(vec![item])),
    }
}

impl<'a> Element<'a> {
    fn append(&mut self, text: Cow<'a, str>) {
        let holds_text = matches!(self.tag, "data" | "chunk" | "property" | "item" | "text");
        let is_padding = matches!(self.tag, "data" | "chunk") && text.trim_start().is_empty();
        if holds_text && !is_padding {
            self.text += text;
        }
    }

    /// Files a finished child element under the key that JSON uses for it.
    fn adopt(&mut self, child: Element<'a>) {
        let Element { tag, mut node, text, text_at } = child;
        let parent = &mut self.node;
        match (self.tag, tag) {
            ("data" | "chunk", "tile") => {
                let gid = Some(node.text("gid")).filter(|gid| !gid.is_empty());
                self.text.to_mut().extend([gid.unwrap_or("0"), ","]);
            }
            ("map" | "group", "layer" | "objectgroup" | "imagelayer" | "group") => {
                node.fields.retain(|field| field.key != "type");
                set(&mut node, "type", Item::Text(if tag == "layer" { "tilelayer" } else { tag }.into()));
                // The first of two equal keys counts, so these are only defaults.
                set(&mut node, "visible", Item::Bool(true));
                set(&mut node, "opacity", Item::Number(1.0));
                if tag == "imagelayer" && !node.has("offsetx") {
                    node.fields.retain(|field| field.key != "offsety");
                    rename(&mut node, "x", "offsetx");
                    rename(&mut node, "y", "offsety");
                }
                push(parent, "layers", Item::Node(node));
            }
            (_, "data" | "chunk") => {
                node.fields.push(Field { key: "data".into(), value: Item::Text(text), at: text_at });
                if tag == "chunk" {
                    push(parent, "chunks", Item::Node(node))
                } else {
                    parent.fields.extend(node.fields)
                }
            }
            (_, "image") => parent.fields.extend(node.fields.into_iter().filter_map(|field| {
                let renames = [
                    ("source", "image"),
                    ("width", "imagewidth"),
                    ("height", "imageheight"),
                    ("trans", "transparentcolor"),
                    ("data", "imagedata"),
                    ("format", "imageformat"),
                ];
                Some(Field { key: renames.iter().find(|(from, _)| field.key == *from)?.1.into(), ..field })
            })),
            ("objecttypes", "objecttype") => push(parent, ROOT_LIST, Item::Node(node)),
            (_, "property" | "item") => {
                rename(&mut node, "default", "value");
                if !node.has("value") && node.text("type") != "list" {
                    node.fields.push(Field { key: "value".into(), value: Item::Text(text), at: text_at });
                }
                push(parent, if tag == "item" { "value" } else { "properties" }, Item::Node(node));
            }
            (_, "properties" | "animation" | "wangsets" | "terraintypes") => parent.fields.extend(node.fields),
            ("wangsets", "wangset") => push(parent, "wangsets", Item::Node(node)),
            ("wangset", "wangcolor") => push(parent, "colors", Item::Node(node)),
            ("wangset", "wangtile") => push(parent, "wangtiles", Item::Node(node)),
            ("terraintypes", "terrain") => push(parent, "terrains", Item::Node(node)),
            (_, "frame") => push(parent, "animation", Item::Node(node)),
            ("map", "tileset") => push(parent, "tilesets", Item::Node(node)),
            ("tileset", "tile") => push(parent, "tiles", Item::Node(node)),
            ("objectgroup", "object") => push(parent, "objects", Item::Node(node)),
            ("object", "ellipse" | "point" | "capsule") => set(parent, tag, Item::Bool(true)),
            ("object", "polygon" | "polyline") => {
                let at = node.offset_of("points");
                parent.fields.push(Field { key: tag.into(), value: points(node.text("points"), at), at });
            }
            ("object", "text") => {
                set(&mut node, "text", Item::Text(text));
                set(parent, tag, Item::Node(node));
            }
            (_, "tileoffset" | "objectgroup" | "object" | "tileset") => set(parent, tag, Item::Node(node)),
            _ => {}
        }
    }
}

/// What is not two numbers stays text, to be reported.
fn points(text: &str, at: usize) -> Item<'static> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        let mut node = Node { at, fields: Vec::new() };
        set(&mut node, "x", Item::Number(Item::Text(x.into()).number()?));
        set(&mut node, "y", Item::Number(Item::Text(y.into()).number()?));
        Some(Item::Node(node))
    };
    Item::List(
        text.split_whitespace().map(|pair| point(pair).unwrap_or_else(|| Item::Text(pair.to_owned().into()))).collect(),
    )
}

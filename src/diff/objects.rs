//! Which object is which, and what differs in each.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use glam::{DVec2, I64Vec2, IVec2};
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHasher};

use super::cells::tile_name;
use super::edit::Edits;
use super::pairing::Pairing;
use super::{Both, Change, ChangeKind, Changed, Datum, Field, Side, Spot, Versions};
use crate::map::{Object, Property, Shape, Text};

/// What an object is like, to pair it by when it has no id.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Likeness<'a> {
    name: (&'a str, &'a str),
    position: I64Vec2,
    /// A hash of all else.
    look: u64,
}

/// Coarse enough that the spelling of a number seldom matters. Where it does, the nearest is paired anyway.
fn rounded(point: DVec2) -> I64Vec2 {
    (point * 8.0).round().as_i64vec2()
}

/// Those written on the object, then those of its template. A tile's belong to the tile.
fn own_properties(object: &Object) -> impl Iterator<Item = &Property> {
    let of_template = object.template.iter().flat_map(|template| template.object.properties.iter());
    object.properties.iter().chain(of_template)
}

fn points(shape: &Shape) -> Option<&[DVec2]> {
    match shape {
        Shape::Polygon(points) | Shape::Polyline(points) => Some(points),
        _ => None,
    }
}

pub(super) fn likeness<'a>(versions: &Versions<'a>, side: Side, index: usize) -> Likeness<'a> {
    let map = versions.maps[side];
    let object = &map.objects[index];
    let mut look = FxHasher::default();
    rounded(map.size_of(object)).hash(&mut look);
    rounded(DVec2::new(object.rotation, object.opacity)).hash(&mut look);
    (object.visible, object.shape.name(), versions.numbering.tile(side, object.gid)).hash(&mut look);
    for &point in points(&object.shape).unwrap_or_default() {
        rounded(point).hash(&mut look);
    }
    if let Shape::Text(text) = &object.shape {
        text.text.hash(&mut look);
    }
    let mut properties: Vec<u64> = own_properties(object)
        .map(|property| FxBuildHasher.hash_one((&property.name, property.value.to_string())))
        .collect();
    properties.sort_unstable();
    properties.hash(&mut look);
    Likeness {
        name: (&object.name, map.class_of(object)),
        position: rounded(object.position + versions.pixel_shift(side)),
        look: look.finish(),
    }
}

/// By id where both have one of their own; otherwise equal ones first, then by name and class.
pub(super) fn pair(versions: &Versions, layers: &Pairing) -> Pairing {
    let at = |side: Side, index: usize| &versions.maps[side].objects[index];
    let id = |side: Side, index: usize| Some(at(side, index)).filter(|object| !object.id_is_made_up).map(|it| it.id);
    let mut pairing = Pairing::by_id(versions.maps.map(|map| map.objects.len()), id);

    let like = |side: Side, index: usize| likeness(versions, side, index);
    let new_layer = |side: Side, index: usize| match side {
        Side::Old => layers.partner(side, at(side, index).layer),
        Side::New => Some(at(side, index).layer),
    };
    let distance = |pair: Both<usize>| {
        let old = at(Side::Old, pair.old).position + versions.pixel_shift(Side::Old);
        old.distance_squared(at(Side::New, pair.new).position)
    };
    pairing.pair_in_order(|side, index| Some((like(side, index), new_layer(side, index))));
    pairing.pair_in_order(|side, index| Some(like(side, index)));
    pairing.pair_in_order(|side, index| Some(Likeness { look: 0, ..like(side, index) }));
    pairing.pair_nearest(|side, index| Some(Likeness { position: I64Vec2::ZERO, ..like(side, index) }), distance);
    pairing.pair_nearest(|side, index| Some((like(side, index).name, new_layer(side, index))), distance);
    pairing.pair_nearest(|side, index| Some(like(side, index).name), distance);
    pairing.pair_nearest(id, distance);
    pairing
}

pub(super) fn changes(versions: &Versions, layers: &Pairing, objects: &Pairing) -> Vec<Change> {
    let located = |mut change: Change, index: Both<Option<usize>>| {
        change.spots = Both::from_fn(|side| index[side].map(|index| spot(versions, layers, side, index)));
        change
    };
    let only_on = |side: Side, own: usize| {
        let index = Both::only(side, own);
        located(Change::new(ChangeKind::only_on(side), subject(versions, side, own, index)), index)
    };
    let of_new = |new: usize| {
        let Some(old) = objects.partner(Side::New, new) else { return Some(only_on(Side::New, new)) };
        let pair = Both { old, new };
        let change =
            Change::edited(edits(versions, layers, pair), || subject(versions, Side::New, new, pair.map(Some)));
        Some(located(change?, pair.map(Some)))
    };
    let mut changes: Vec<Change> = objects.unpaired(Side::Old).map(|old| only_on(Side::Old, old)).collect();
    changes.par_extend((0..versions.maps.new.objects.len()).into_par_iter().with_min_len(4096).filter_map(of_new));
    changes
}

fn subject(versions: &Versions, side: Side, own: usize, index: Both<Option<usize>>) -> Changed {
    let map = versions.maps[side];
    let object = &map.objects[own];
    let written = [&object.name, map.class_of(object)].into_iter().find(|name| !name.is_empty());
    let name = written.map(str::to_owned).or_else(|| tile_name(map, object.gid));
    Changed::Object {
        id: (!object.id_is_made_up).then_some(object.id),
        name: name.unwrap_or_else(|| object.shape.name().to_owned()),
        layer: map.layers[object.layer].name.clone(),
        index,
    }
}

fn spot(versions: &Versions, layers: &Pairing, side: Side, index: usize) -> Spot {
    let map = versions.maps[side];
    let object = &map.objects[index];
    if side == Side::New {
        return Spot { layer: Some(object.layer), area: object.bounds };
    }
    let layer = layers.partner(side, object.layer);
    let new_offset = layer.map_or(DVec2::ZERO, |layer| versions.maps.new.layers[layer].total.offset);
    let offset = map.layers[object.layer].total.offset - new_offset;
    Spot { layer, area: object.bounds.moved(versions.screen_shift() + offset) }
}

fn edits(versions: &Versions, layers: &Pairing, pair: Both<usize>) -> Edits {
    let maps = versions.maps;
    let objects = Both::from_fn(|side| &maps[side].objects[pair[side]]);
    let mut edits = Edits::default();
    let has_same_tile =
        versions.numbering.tile(Side::Old, objects.old.gid) == versions.numbering.tile(Side::New, objects.new.gid);
    let has_same_layer = layers.partner(Side::Old, objects.old.layer) == Some(objects.new.layer);
    // Nearly every object, at nearly every save.
    if has_same_tile && has_same_layer && versions.shift == IVec2::ZERO && objects.old.is_same_as(objects.new) {
        return edits;
    }
    edits.compare(Field::Name, objects.map(|object| &*object.name));
    // Some versions of Tiled write out the class and size that an object has from its tile, and some do not.
    if objects.old.class != objects.new.class {
        edits.compare(Field::Class, Both::from_fn(|side| maps[side].class_of(objects[side])));
    }
    edits.compare(Field::Position, Both::from_fn(|side| objects[side].position + versions.pixel_shift(side)));
    if objects.old.size != objects.new.size {
        edits.compare(Field::Size, Both::from_fn(|side| maps[side].size_of(objects[side])));
    }
    if !has_same_tile {
        let name = |side: Side| tile_name(maps[side], objects[side].gid).map_or(Datum::Nothing, Datum::Words);
        edits.push(Field::Tile, Both::from_fn(name));
    }
    if !has_same_layer {
        edits.push(Field::Layer, Both::from_fn(|side| maps[side].layers[objects[side].layer].name.as_str().into()));
    }
    compare_form(&mut edits, objects);
    edits
}

/// Whether two of a tile's collision shapes differ.
pub(super) fn shapes_differ(shapes: Both<&Object>) -> bool {
    let mut edits = Edits::default();
    edits.compare(Field::Name, shapes.map(|shape| &*shape.name));
    edits.compare(Field::Class, shapes.map(|shape| &*shape.class));
    edits.compare(Field::Position, shapes.map(|shape| shape.position));
    edits.compare(Field::Size, shapes.map(|shape| shape.size));
    compare_form(&mut edits, shapes);
    !edits.0.is_empty()
}

pub(super) fn outlines_differ(shapes: Both<&Shape>) -> bool {
    let mut edits = Edits::default();
    compare_shapes(&mut edits, shapes);
    !edits.0.is_empty()
}

/// The values that mean the same without a map.
fn compare_form(edits: &mut Edits, objects: Both<&Object>) {
    edits.compare(Field::Rotation, objects.map(|object| object.rotation));
    edits.compare(Field::Visible, objects.map(|object| object.visible));
    edits.compare(Field::Opacity, objects.map(|object| object.opacity));
    if objects.old.shape != objects.new.shape {
        compare_shapes(edits, objects.map(|object| &object.shape));
    }
    let templates = objects.map(|object| object.template.as_ref().map(Arc::as_ptr));
    if objects.old.properties != objects.new.properties || templates.old != templates.new {
        edits.compare_listed(objects.map(own_properties));
    }
}

fn compare_shapes(edits: &mut Edits, shapes: Both<&Shape>) {
    edits.compare(Field::Shape, shapes.map(|shape| Datum::words(shape.name())));
    edits.compare(Field::Points, shapes.map(points));
    let (Shape::Text(old), Shape::Text(new)) = (shapes.old, shapes.new) else { return };
    let texts = Both { old, new };
    edits.compare(Field::Text, texts.map(|text| &*text.text));
    let styles = texts.map(|text| Text { text: String::new(), ..Text::clone(text) });
    if styles.old != styles.new {
        edits.push(
            Field::TextStyle,
            styles.map(|style| Datum::Words(format!("{} px {}", style.pixel_size, style.color))),
        );
    }
}

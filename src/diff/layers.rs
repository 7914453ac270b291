//! Which layer is which, and what differs in their own values.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::edit::Edits;
use super::pairing::{Pairing, reordered};
use super::{Both, Change, ChangeKind, Changed, Datum, Field, Side, Versions, images, objects};
use crate::map::{Content, Layer, Map};

/// By id where both have one, or else by name.
pub(super) fn pair(maps: Both<&Map>) -> Pairing {
    let at = |side: Side, index: usize| &maps[side].layers[index];
    let mut pairing = Pairing::by_id(maps.map(|map| map.layers.len()), |side, index| {
        let layer = at(side, index);
        (layer.id != 0).then(|| (layer.id, layer.kind()))
    });
    // A name that several layers have is left until their contents can be compared.
    let unique_names = Pairing::by_id(maps.map(|map| map.layers.len()), |side, index| Some(name_of(at(side, index))));
    pairing.pair_in_order(|side, index| unique_names.partner(side, index).map(|_| name_of(at(side, index))));
    pairing
}

fn name_of(layer: &Layer) -> (&str, &str) {
    (&layer.name, layer.kind())
}

/// Pairs the layers without ids that share a name or were renamed.
pub(super) fn pair_the_rest(versions: &Versions, pairing: &mut Pairing) {
    let at = |side: Side, index: usize| &versions.maps[side].layers[index];
    pairing.pair_in_order(|side, index| Some((name_of(at(side, index)), contents_hash(versions, side, index))));
    pair_by_name(versions.maps, pairing);
    pairing.pair_in_order(|side, index| Some((at(side, index).kind(), contents_hash(versions, side, index))));
}

pub(super) fn pair_by_name(maps: Both<&Map>, pairing: &mut Pairing) {
    pairing.pair_in_order(|side, index| Some(name_of(&maps[side].layers[index])));
}

fn hash_in_any_order(items: impl Iterator<Item = impl Hash>) -> u64 {
    // The square keeps two tiles that trade places from cancelling out.
    let hashes = items.map(|item| FxBuildHasher.hash_one(item));
    hashes.fold(0, |sum, hash| sum.wrapping_add(hash.wrapping_mul(hash.rotate_left(32) | 1)))
}

fn contents_hash(versions: &Versions, side: Side, index: usize) -> u64 {
    let map = versions.maps[side];
    match &map.layers[index].content {
        Content::Tiles { cells, .. } => {
            let shift = versions.cell_shift(side);
            hash_in_any_order(cells.filled().map(|(cell, gid)| (cell + shift, versions.numbering.tile(side, gid))))
        }
        Content::Objects { range, .. } => {
            hash_in_any_order(range.clone().map(|object| objects::likeness(versions, side, object)))
        }
        Content::Image { image, .. } => FxBuildHasher.hash_one(image.as_ref().and_then(images::file_name)),
        Content::Group => {
            let inside = map.layers[index + 1..].iter().take_while(|layer| layer.parent >= Some(index));
            hash_in_any_order(inside.map(name_of))
        }
    }
}

pub(super) fn changes(versions: &Versions, layers: &Pairing, objects: &Pairing) -> Vec<Change> {
    let subject = |side: Side, index: Both<Option<usize>>, own: usize| Changed::Layer {
        name: versions.maps[side].layers[own].name.clone(),
        index,
    };
    let mut changes = Vec::new();
    for side in Side::BOTH {
        for index in layers.unpaired(side) {
            changes.push(Change::new(ChangeKind::only_on(side), subject(side, Both::only(side, index), index)));
        }
    }
    let mut restacked = restacked(versions.maps, layers);
    for pair in layers.pairs() {
        let mut edits = own_edits(versions, pair);
        if !has_same_group(versions.maps, layers, pair) {
            let group = |side: Side| {
                let layers = &versions.maps[side].layers;
                layers[pair[side]].parent.map(|group| &*layers[group].name).into()
            };
            edits.push(Field::Group, Both::from_fn(group));
        }
        if let Some(order) = restacked.remove(&pair.new) {
            edits.push(Field::Order, order);
        }
        if objects_were_restacked(versions.maps, objects, pair) {
            edits.push(Field::ObjectOrder, Both::default());
        }
        changes.extend(Change::edited(edits, || subject(Side::New, pair.map(Some), pair.new)));
    }
    changes
}

fn has_same_group(maps: Both<&Map>, layers: &Pairing, pair: Both<usize>) -> bool {
    match (maps.old.layers[pair.old].parent, maps.new.layers[pair.new].parent) {
        (Some(old), Some(new)) => layers.partner(Side::Old, old) == Some(new),
        (old, new) => old == new,
    }
}

/// The layers that were raised or lowered within their group, by new index, with where they lay and lie.
fn restacked(maps: Both<&Map>, layers: &Pairing) -> FxHashMap<usize, Both<Datum>> {
    let mut groups: FxHashMap<Option<usize>, Vec<Both<usize>>> = FxHashMap::default();
    for pair in layers.pairs().filter(|&pair| has_same_group(maps, layers, pair)) {
        groups.entry(maps.new.layers[pair.new].parent).or_default().push(pair);
    }
    let moved = groups.values().flat_map(|siblings| reordered(siblings));
    moved.map(|pair| (pair.new, Both::from_fn(|side| place_in_stack(maps[side], pair[side])))).collect()
}

fn place_in_stack(map: &Map, index: usize) -> Datum {
    match map.layers[..index].iter().rfind(|below| below.parent == map.layers[index].parent) {
        Some(below) => Datum::Words(format!("above {}", below.name)),
        None => Datum::words("at the bottom"),
    }
}

/// Only where the order of the file is the order of drawing.
fn objects_were_restacked(maps: Both<&Map>, objects: &Pairing, layer: Both<usize>) -> bool {
    let Content::Objects { range, top_down: false, .. } = &maps.new.layers[layer.new].content else { return false };
    let before = range.clone().filter_map(|index| objects.partner(Side::New, index));
    !before.filter(|&old| maps.old.objects[old].layer == layer.old).is_sorted()
}

fn own_edits(versions: &Versions, pair: Both<usize>) -> Edits {
    let layers = Both::from_fn(|side| &versions.maps[side].layers[pair[side]]);
    let mut edits = Edits::default();
    edits.compare(Field::Name, layers.map(|layer| &*layer.name));
    edits.compare(Field::Class, layers.map(|layer| &*layer.class));
    edits.compare(Field::Visible, layers.map(|layer| layer.own.visible));
    edits.compare(Field::Opacity, layers.map(|layer| layer.own.opacity));
    edits.compare(Field::Tint, layers.map(|layer| layer.own.tint));
    edits.compare(Field::Parallax, layers.map(|layer| layer.own.parallax));
    edits.compare(Field::BlendMode, layers.map(|layer| layer.mode.name()));
    // A resize moves an image layer by its offset.
    let offsets = layers.map(|layer| layer.own.offset);
    let is_image = matches!(layers.new.content, Content::Image { .. });
    if !(is_image && offsets.new.abs_diff_eq(offsets.old + versions.pixel_shift(Side::Old), 1e-3)) {
        edits.compare(Field::Offset, offsets);
    }
    match (&layers.old.content, &layers.new.content) {
        (
            Content::Objects { top_down: old_top_down, color: old_color, .. },
            Content::Objects { top_down, color, .. },
        ) => {
            let order = |top_down: &bool| if *top_down { "top down" } else { "manual" };
            edits.compare(Field::DrawOrder, Both { old: old_top_down, new: top_down }.map(order));
            edits.compare(Field::Color, Both { old: *old_color, new: *color });
        }
        (Content::Image { image: old_image, repeat: old_repeat }, Content::Image { image, repeat }) => {
            let images = Both { old: old_image.as_ref(), new: image.as_ref() };
            images::compare_files(&mut edits, images);
            if images.transpose().is_some_and(images::pixels_differ) {
                edits.push(Field::Pixels, Both::default());
            }
            edits.compare(Field::Repeat, Both { old: *old_repeat, new: *repeat }.map(glam::IVec2::from));
        }
        _ => {}
    }
    edits.compare_properties(layers.map(|layer| &layer.properties));
    edits
}

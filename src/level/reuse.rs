//! Which actors of the level before a save still hold after it.

use std::cell::LazyCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Actor, Level};
use crate::map::{Layer, Map, Object};
use crate::rules::Rules;

/// For each of the map's objects, the actor that it would be made into again.
pub(super) fn kept_actors<'a>(before: &'a Level, map: &Map, rules: &Arc<Rules>) -> Vec<Option<&'a Actor>> {
    if before.rules != *rules || !has_same_setting(&before.map, map) {
        return Vec::new();
    }
    let old = &before.map.objects;
    let index_by_id = || old.iter().enumerate().map(|(index, object)| (object.id, index)).collect::<FxHashMap<_, _>>();
    let by_id = LazyCell::new(index_by_id);
    let mut next = 0;
    let kept = |object: &Object| {
        let is_in_step = old.get(next).is_some_and(|old| old.id == object.id);
        let index = if is_in_step { next } else { *by_id.get(&object.id)? };
        next = index + 1;
        let actor = &before.actors[index];
        (actor.is_self_contained && old[index].is_same_as(object)).then_some(actor)
    };
    map.objects.iter().map(kept).collect()
}

/// All that an object's meaning can rest on, apart from objects.
fn has_same_setting(old: &Map, new: &Map) -> bool {
    let has_same_tilesets = old.tilesets.len() == new.tilesets.len()
        && old
            .tilesets
            .iter()
            .zip(&new.tilesets)
            .all(|(old, new)| old.first_gid == new.first_gid && old.tileset.is_same_as(&new.tileset));
    let has_same_layers = old.layers.len() == new.layers.len()
        && old.layers.iter().zip(&new.layers).all(|(old, new)| is_same_layer(old, new));
    let has_no_types = |map: &Map| map.types.classes.is_empty() && map.types.enums.is_empty();
    let has_same_types = Arc::ptr_eq(&old.types, &new.types) || has_no_types(old) && has_no_types(new);
    has_same_tilesets
        && has_same_layers
        && has_same_types
        && old.path() == new.path()
        && old.grid == new.grid
        && old.class == new.class
        && old.properties == new.properties
}

fn is_same_layer(old: &Layer, new: &Layer) -> bool {
    old.name == new.name
        && old.class == new.class
        && old.parent == new.parent
        && old.own == new.own
        && old.properties == new.properties
}

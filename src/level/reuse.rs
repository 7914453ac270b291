//! Which actors of the level before a save still hold after it.

use std::sync::{Arc, LazyLock};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Actor, ActorOrigin, Level};
use crate::map::{Layer, Map, Object};
use crate::rules::Rules;

/// For each of the map's objects, the actor that it would be made into again.
pub(super) fn kept_actors(before: &Level, map: &Map, rules: &Arc<Rules>) -> Vec<Option<Arc<Actor>>> {
    if before.rules != *rules || !has_same_setting(&before.map, map) {
        return Vec::new();
    }
    let old = &before.map.objects;
    let index_by_id = || old.iter().enumerate().map(|(index, object)| (object.id, index)).collect::<FxHashMap<_, _>>();
    let by_id = LazyLock::new(index_by_id);
    let kept = |next: &mut usize, (index, object): (usize, &Object)| {
        let is_at = |index: &usize| old.get(*index).is_some_and(|old| old.id == object.id);
        let old_index = [index, *next].into_iter().find(is_at).or_else(|| by_id.get(&object.id).copied())?;
        *next = old_index + 1;
        let actor = &before.actors[old_index];
        if !actor.is_self_contained || !old[old_index].is_same_as(object) {
            return None;
        }
        if old_index == index {
            return Some(actor.clone());
        }
        Some(Arc::new(Actor { origin: ActorOrigin::Object(index), ..Actor::clone(actor) }))
    };
    map.objects.par_iter().enumerate().with_min_len(4096).map_with(0, kept).collect()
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

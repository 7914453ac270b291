//! Finding the object that a rule's value names.

use std::sync::OnceLock;

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::{Arrival, Space};
use crate::map::{Map, Object, Value};
use crate::rules::Matcher;

#[derive(Debug)]
pub(super) struct Directory {
    matcher: Matcher,
    by_name: OnceLock<FxHashMap<u64, Vec<usize>>>,
    by_id: OnceLock<FxHashMap<u32, usize>>,
}

impl Directory {
    pub fn new(matcher: Matcher) -> Self {
        Self { matcher, by_name: OnceLock::new(), by_id: OnceLock::new() }
    }

    fn with_id<'a>(&self, map: &'a Map, id: u32) -> Option<&'a Object> {
        let index = || map.objects.iter().enumerate().rev().map(|(index, object)| (object.id, index)).collect();
        self.by_id.get_or_init(index).get(&id).map(|index| &map.objects[*index])
    }

    fn named<'a>(&self, map: &'a Map, name: &str) -> impl Iterator<Item = &'a Object> {
        let by_name = self.by_name.get_or_init(|| {
            let mut by_name = FxHashMap::<u64, Vec<usize>>::default();
            for (index, object) in map.objects.iter().enumerate().filter(|(_, object)| !object.name.is_empty()) {
                by_name.entry(Matcher::fingerprint(&object.name)).or_default().push(index);
            }
            by_name
        });
        let alike = by_name.get(&Matcher::fingerprint(name)).into_iter().flatten();
        alike.map(|index| &map.objects[*index]).filter(move |object| self.matcher.fits(name, &object.name))
    }

    /// The first suitable object that a value refers to, names, or gives the id of.
    pub fn find<'a>(&self, map: &'a Map, value: &Value, suits: impl Fn(&Object) -> bool) -> Option<&'a Object> {
        if let Value::Object(id) = value {
            return self.with_id(map, *id).filter(|object| suits(object));
        }
        let text = value.to_string();
        let by_name = self.named(map, &text).find(|object| suits(object));
        by_name.or_else(|| self.with_id(map, text.parse().ok()?).filter(|object| suits(object)))
    }

    /// Where the feet go. None for the spawn, which only the level knows, and for a name that the map lacks.
    pub fn feet_at(&self, map: &Map, space: &Space, arrival: &Arrival, leaving: Option<&Object>) -> Option<Vec2> {
        let name = match arrival {
            Arrival::Spawn => return None,
            Arrival::Point(feet) => return Some(*feet),
            Arrival::Cell(cell) => return Some(space.cell_area(*cell).feet()),
            Arrival::Named(name) => name,
        };
        let is_other = |object: &Object| leaving.is_none_or(|leaving| !std::ptr::eq(leaving, object));
        if let Some(object) = self.find(map, &Value::String(name.clone()), is_other) {
            return Some(space.area_of(map, object).feet());
        }
        let (layer, _, cells) = map.tile_layers().find(|(_, layer, _)| self.matcher.fits(name, &layer.name))?;
        let (cell, _) = cells.filled().next()?;
        Some(space.cell_area(cell).feet() + space.offset_of(map, layer))
    }
}

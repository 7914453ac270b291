//! Finding things in a map, and colouring it by a property.

use std::collections::{BTreeMap, BTreeSet};

use glam::IVec2;
use rayon::prelude::*;

use crate::draw::Highlight;
use crate::map::{Color, Gid, Inherited, Map, TileRef};
use crate::rules::{Matcher, Selector};

/// Indices are into the map's own lists.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Found {
    Cell(IVec2),
    Object(usize),
    Tile(Gid),
    Layer(usize),
}

/// What was typed, understood.
#[derive(Debug, Clone, PartialEq)]
pub enum Search {
    /// `12,7`
    Cell(IVec2),
    /// `53` is either; `gid 53` and `#53` are one.
    Number { gid: Option<u32>, object: Option<u32> },
    /// `solid=true`, or `solid=` for any value.
    Property(String, String),
    /// `class = "warp"`, as a rule's `where` would say it.
    Selector(Selector),
    /// Part of a name, a class or a property's name.
    Words(String),
}

fn holds(text: &str, lower: &str) -> bool {
    match text.is_ascii() {
        true => text.as_bytes().windows(lower.len().max(1)).any(|part| part.eq_ignore_ascii_case(lower.as_bytes())),
        false => text.to_lowercase().contains(lower),
    }
}

impl Search {
    /// None for nothing but spaces.
    pub fn parse(typed: &str) -> Option<Self> {
        if let Some(selector) = Selector::parse(typed).ok().filter(|selector| !selector.0.is_empty()) {
            return Some(Self::Selector(selector));
        }
        let typed = Some(typed.trim().to_lowercase()).filter(|typed| !typed.is_empty())?;
        let after = |prefixes: &[&str]| {
            prefixes.iter().find_map(|prefix| typed.strip_prefix(prefix)?.trim_matches([' ', ':']).parse::<u32>().ok())
        };
        let cell = typed
            .trim_start_matches("cell")
            .split_once(',')
            .and_then(|(x, y)| Some(IVec2::new(x.trim().parse().ok()?, y.trim().parse().ok()?)));
        let (gid, object) = (after(&["", "gid"]), after(&["", "#", "id", "object"]));
        Some(match (cell, typed.split_once('=')) {
            (Some(cell), _) => Self::Cell(cell),
            _ if gid.or(object).is_some() => Self::Number { gid: gid.map(|gid| Gid(gid).id()), object },
            (_, Some((name, value))) => {
                Self::Property(name.trim().to_owned(), value.trim().trim_matches('"').to_owned())
            }
            _ => Self::Words(typed),
        })
    }

    fn fits(&self, labels: [&str; 2], properties: Inherited) -> bool {
        match self {
            Self::Words(words) => {
                labels.iter().any(|label| holds(label, words))
                    || properties.all().any(|(_, property)| holds(&property.name, words))
            }
            Self::Property(name, value) => {
                let found = properties
                    .all()
                    .find(|(_, property)| property.name.len() == name.len() && holds(&property.name, name));
                found.is_some_and(|(_, property)| {
                    value.is_empty() || property.value.to_string().to_lowercase() == *value
                })
            }
            _ => false,
        }
    }

    pub fn run(&self, map: &Map) -> Vec<Found> {
        let (gid, id) = match self {
            Self::Cell(cell) => {
                return map.cell_bounds().contains(*cell).then_some(Found::Cell(*cell)).into_iter().collect();
            }
            Self::Selector(selector) => return selected(selector, map),
            Self::Number { gid, object } => (gid.map(Gid), *object),
            _ => (None, None),
        };
        let objects = map.objects.par_iter().enumerate().with_min_len(2048).filter(|(_, object)| {
            Some(object.id) == id
                || object.is_tile() && Some(Gid(object.gid.id())) == gid
                || self.fits([&object.name, map.class_of(object)], map.object_properties(object))
        });
        let tiles = map.listed_tiles().filter(|(_, tile)| {
            self.fits([tile.data().map_or("", |data| &data.class), ""], map.tile_properties(*tile))
        });
        let tiles =
            gid.filter(|gid| map.tile(*gid).is_some_and(TileRef::exists)).into_iter().chain(tiles.map(|(gid, _)| gid));
        let layers = map.layers.iter().enumerate().filter(|(_, layer)| {
            self.fits(
                [&layer.name, &layer.class],
                map.with_class(crate::map::Origin::Layer, &layer.properties, &layer.class),
            )
        });
        let objects: Vec<_> = objects.map(|(index, _)| Found::Object(index)).collect();
        objects.into_iter().chain(tiles.map(Found::Tile)).chain(layers.map(|(index, _)| Found::Layer(index))).collect()
    }
}

fn selected(selector: &Selector, map: &Map) -> Vec<Found> {
    let matches = selector.find(map, Matcher::AnyCase);
    let tiles: BTreeSet<_> = matches.painted.iter().map(|(_, used)| Gid(used.gid.id())).collect();
    matches.objects.into_iter().map(Found::Object).chain(tiles.into_iter().map(Found::Tile)).collect()
}

/// The names of all the properties of a map's tiles and objects.
pub fn property_names(map: &Map) -> BTreeSet<&str> {
    let tiles = map.listed_tiles().map(|(_, tile)| map.tile_properties(tile));
    let all = tiles.chain(map.objects.iter().map(|object| map.object_properties(object)));
    all.flat_map(Inherited::all).map(|(_, property)| &*property.name).collect()
}

/// A colour for each value of a property, on every tile and object that has it.
pub fn colour_by(map: &Map, name: &str) -> (Highlight, BTreeMap<String, Color>) {
    const PALETTE: [u32; 10] =
        [0x4cc9f0, 0xf7b32b, 0xf25f8b, 0x7ae582, 0xb388ff, 0xff8a5b, 0x2ec4b6, 0xe9ff70, 0x5b8cff, 0xd4a373];
    let (mut highlight, mut legend) = (Highlight::default(), BTreeMap::new());
    let mut colour_of = |properties: Inherited| {
        let (value, next) = (&properties.get(name)?.1.value, Color::rgb(PALETTE[legend.len() % PALETTE.len()]));
        let own = if let crate::map::Value::Color(Some(color)) = value { color.with_alpha(255) } else { next };
        Some(*legend.entry(value.to_string()).or_insert(own))
    };
    for (gid, tile) in map.listed_tiles() {
        colour_of(map.tile_properties(tile)).into_iter().for_each(|color| highlight.tiles.set(gid, Some(color)));
    }
    highlight.objects = map
        .objects
        .iter()
        .enumerate()
        .filter_map(|(index, object)| Some((index, colour_of(map.object_properties(object))?)))
        .collect();
    (highlight, legend)
}

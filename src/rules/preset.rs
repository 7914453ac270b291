//! The built-in rules, and telling which of them a map was made for.

use std::sync::LazyLock;

use super::{Author, Rules, StatedMovement, file};
use crate::map::{Map, Property};
use crate::problem::Source;

#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Hash,
    clap::ValueEnum,
    serde::Serialize,
    serde::Deserialize,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Preset {
    #[default]
    Sunnyland,
    Generic,
}

impl Preset {
    pub const ALL: [Self; 2] = [Self::Sunnyland, Self::Generic];

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn rules(self) -> &'static Rules {
        static SUNNYLAND: LazyLock<Rules> = LazyLock::new(|| over(Rules::default(), include_str!("sunnyland.toml")));
        static GENERIC: LazyLock<Rules> = LazyLock::new(|| over(SUNNYLAND.clone(), include_str!("generic.toml")));
        match self {
            Self::Sunnyland => &SUNNYLAND,
            Self::Generic => &GENERIC,
        }
    }

    /// `sunnyland` if the map is plainly that game's. Any one of its marks may be another game's too.
    pub fn detect(map: &Map) -> Self {
        let tiles = map.tilesets.iter().flat_map(|set| set.tileset.tiles.values());
        let marks: Marks = tiles.flat_map(|tile| tile.properties.iter()).map(mark_of).collect();
        let has_main = map.tile_layers().any(|(_, layer, _)| layer.name == "main");
        let has_player = map.objects.iter().any(|object| object.is_tile() && object.name == "player");
        let is_plain = match marks.iter().count() {
            0 => false,
            1 => marks != Marks::TAG && has_main && has_player && !map.source.is_xml(),
            2 => has_main || has_player || map.shows_tileset,
            _ => true,
        };
        if is_plain { Self::Sunnyland } else { Self::Generic }
    }
}

fn over(mut rules: Rules, text: &str) -> Rules {
    let source = Source::new(std::path::Path::new("preset"), text.to_owned());
    file::apply(&source, &mut rules, |_| Author::Convention).expect("the presets are valid");
    Rules { movement: StatedMovement::default(), ..rules }
}

bitflags::bitflags! {
    /// What SunnyLand's tilesets carry.
    #[derive(Clone, Copy, PartialEq)]
    struct Marks: u8 {
        const UNISOLID = 1;
        const SLOPE = 2;
        const CLIPS = 4;
        const TAG = 8;
    }
}

fn mark_of(property: &Property) -> Marks {
    match (property.name.as_str(), property.value.as_str()) {
        ("unisolid", _) => Marks::UNISOLID,
        ("slope", Some(text)) if matches!(text.as_bytes(), [b'0'..=b'2', b'_', b'0'..=b'2']) => Marks::SLOPE,
        ("animation", Some(text)) if text.trim_start().starts_with(['{', '｛']) => Marks::CLIPS,
        ("tag", Some("player" | "enemy" | "item")) => Marks::TAG,
        _ => Marks::empty(),
    }
}

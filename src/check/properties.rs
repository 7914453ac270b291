//! Convention properties that are misspelt, misplaced, of the wrong type or unreadable.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::findings::{Findings, Place, named, tile_named};
use crate::level::{parse_clips, parse_sounds};
use crate::map::{Map, Origin, Properties, Property, Value};
use crate::problem::{Code, Severity, Source};
use crate::rules::{Names, Rules, SLOPES};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Convention {
    Solid,
    Hazard,
    OneWay,
    Ladder,
    Slope,
    Tag,
    Gravity,
    Health,
    Animation,
    Sound,
}

fn conventions(rules: &Rules) -> [(Convention, &Names); 10] {
    use Convention::*;
    let names = &rules.properties;
    [
        (Solid, &names.solid),
        (Hazard, &names.hazard),
        (OneWay, &names.one_way),
        (Ladder, &names.ladder),
        (Slope, &names.slope),
        (Tag, &names.tag),
        (Gravity, &names.gravity),
        (Health, &names.health),
        (Animation, &names.animation),
        (Sound, &names.sound),
    ]
}

pub fn convention_of(rules: &Rules, name: &str) -> Option<Convention> {
    // `kind=lava` names one value of a property that is the game's own, and may be of any type.
    let is_named = |entry: &String| !entry.contains('=') && rules.matcher().fits(entry, name);
    conventions(rules).into_iter().find(|(_, names)| names.0.iter().any(is_named)).map(|(convention, _)| convention)
}

impl Convention {
    /// Whether it gives a cell its kind.
    pub fn is_for_cells(self) -> bool {
        matches!(self, Self::Solid | Self::Hazard | Self::OneWay | Self::Ladder | Self::Slope)
    }

    pub fn is_for_objects(self) -> bool {
        !matches!(self, Self::OneWay | Self::Ladder | Self::Slope)
    }

    fn kind(self) -> &'static str {
        match self {
            Self::Slope | Self::Tag | Self::Animation | Self::Sound => "string",
            Self::Health => "int",
            _ => "bool",
        }
    }
}

/// Some properties, and how to speak of them.
struct Owner<'a> {
    name: String,
    place: Place<'a>,
    source: &'a Arc<Source>,
    properties: &'a Properties,
    /// What a fault amounts to: an unused tile cannot crash the game yet.
    severity: Severity,
}

/// Where a tile is first used, in what is shown.
#[derive(Default, Clone, Copy)]
struct TileUse<'a> {
    as_cell: Option<Place<'a>>,
    as_object: Option<Place<'a>>,
}

/// By tile id.
fn tile_uses(map: &Map) -> FxHashMap<u32, TileUse<'_>> {
    let mut uses = FxHashMap::<u32, TileUse>::default();
    for (layer, _, cells) in map.tile_layers().filter(|(_, layer, _)| layer.total.visible && !map.shows_tileset) {
        for used in cells.usage() {
            let place = Place::Cell { layer, cell: used.first, gid: used.gid };
            uses.entry(used.gid.id()).or_default().as_cell.get_or_insert(place);
        }
    }
    for object in map.objects.iter().filter(|object| object.is_tile() && map.layers[object.layer].total.visible) {
        uses.entry(object.gid.id()).or_default().as_object.get_or_insert(Place::Object(object));
    }
    uses
}

pub fn check(findings: &mut Findings) {
    let (map, uses) = (findings.map, tile_uses(findings.map));
    for (gid, tile) in map.listed_tiles() {
        let Some(data) = tile.data().filter(|data| !data.properties.0.is_empty()) else { continue };
        let used = uses.get(&gid.id()).copied().unwrap_or_default();
        let place = used.as_object.or(used.as_cell);
        let severity = if place.is_some() || map.shows_tileset { Severity::Error } else { Severity::Warning };
        let owner = Owner {
            name: tile_named(tile),
            place: place.unwrap_or(Place::Tile(gid)),
            source: &tile.tileset.source,
            properties: &data.properties,
            severity,
        };
        check_owner(findings, &owner);
        conflicts(findings, &owner);
        if let Some(place) = used.as_cell
            && used.as_object.is_none()
            && findings.is_strict()
        {
            misplaced(
                findings,
                &Owner { place, ..owner },
                |convention| !convention.is_for_cells(),
                "tile layers",
                "Place the tile as an object.",
            );
        } else if let Some(place) = used.as_object
            && used.as_cell.is_none()
            && findings.is_strict()
        {
            misplaced(
                findings,
                &Owner { place, ..owner },
                |convention| !convention.is_for_objects(),
                "objects",
                "Paint the tile on the colliding layer.",
            );
        }
    }
    for object in &map.objects {
        let template = object.template.as_ref().map(|template| (&template.source, &template.object.properties));
        for (source, properties) in [(&map.source, &object.properties)]
            .into_iter()
            .chain(template)
            .filter(|(_, properties)| !properties.0.is_empty())
        {
            let owner = Owner {
                name: named(object),
                place: Place::Object(object),
                source,
                properties,
                severity: Severity::Error,
            };
            check_owner(findings, &owner);
            let is_lenient = !findings.is_strict();
            let is_misplaced = |convention: Convention| {
                !(convention.is_for_objects() || is_lenient && convention != Convention::Slope)
            };
            misplaced(
                findings,
                &owner,
                is_misplaced,
                "objects",
                "Set it on a tile, and paint that tile on the colliding layer.",
            );
        }
    }
    if findings.level.rules.engine.layer_properties {
        return;
    }
    for (index, layer) in map.layers.iter().enumerate() {
        let name = format!("the layer `{}`", layer.name);
        let owner = Owner {
            name,
            place: Place::Layer(index),
            source: &map.source,
            properties: &layer.properties,
            severity: Severity::Warning,
        };
        misplaced(findings, &owner, Convention::is_for_cells, "a layer", "Set it on the tiles, in their tileset.");
    }
}

fn check_owner(findings: &mut Findings, owner: &Owner) {
    let (rules, strict) = (&*findings.level.rules, findings.is_strict());
    for property in owner.properties.iter() {
        let (name, who, text) = (&property.name, &owner.name, property.value.as_str().unwrap_or(""));
        let Some(convention) = convention_of(rules, name) else {
            if let Some(meant) = meant_name(rules, name, strict).filter(|meant| owner.properties.get(meant).is_none()) {
                let message = format!("{who} has the property `{name}`, which has no effect; did you mean `{meant}`?");
                findings
                    .warn(Code::MisspeltProperty, owner.place, message)
                    .written_at(owner.source, property.at)
                    .help(format!("Rename it to `{meant}`."));
            }
            continue;
        };
        let (found, wanted) = (property.value.kind(), convention.kind());
        let fits = found == wanted
            || matches!((wanted, &property.value), ("int", Value::Float(_)) | ("string", Value::File(_)));
        let holds_json = strict || text.trim_start().starts_with(['{', '｛']);
        match convention {
            _ if !fits && strict => {
                let message = format!("`{name}` on {who} has the type {found}; the game expects {wanted}, and crashes");
                let report = findings
                    .add(owner.severity, Code::PropertyType, owner.place, message)
                    .written_at(owner.source, property.at);
                report.help(format!("In Tiled, right-click the property and choose Convert To > {wanted}."));
            }
            Convention::Slope
                if SLOPES.iter().all(|(name, _)| *name != text)
                    && (strict || text.starts_with(|first: char| first.is_ascii_digit()) && text.contains('_')) =>
            {
                let message =
                    format!("{who} has the slope `{text}`, which is none that the game knows, so nothing stands on it");
                let report =
                    findings.warn(Code::BadSlope, owner.place, message).written_at(owner.source, property.value_at);
                report.help(format!(
                    "Use one of {}: the height at the left and right edge, where 0 is none, 1 full and 2 half.",
                    SLOPES.map(|(name, _)| name).join(", ")
                ));
            }
            Convention::Animation if holds_json => {
                let example = r#"{"walk": {"duration": 100, "row": 1, "frames": [0, 1, 2]}}"#;
                unreadable(findings, owner, property, Code::BadAnimation, parse_clips(text).err(), example);
            }
            Convention::Sound if holds_json => unreadable(
                findings,
                owner,
                property,
                Code::BadSound,
                parse_sounds(text).err(),
                r#"{"jump": "audio/jump.mp3"}"#,
            ),
            _ => {}
        }
    }
}

fn unreadable(
    findings: &mut Findings,
    owner: &Owner,
    property: &Property,
    code: Code,
    fault: Option<(usize, String)>,
    example: &str,
) {
    let (Some((offset, cause)), Some(text)) = (fault, property.value.as_str()) else { return };
    let effect = if findings.is_strict() { "The game drops the object, and may then crash" } else { "It is ignored" };
    let message = format!("`{}` on {} cannot be read: {cause}. {effect}", property.name, owner.name);
    let at = offset_in_file(owner.source, property.value_at, text[..offset].chars().count());
    findings
        .add(owner.severity, code, owner.place, message)
        .written_at(owner.source, at)
        .help(format!("It should look like {example}"));
}

/// Where the nth character of a string value is written, past the file's own escapes.
fn offset_in_file(source: &Source, value_at: usize, characters: usize) -> usize {
    let (text, is_xml) = (source.text.get(value_at..).unwrap_or(""), source.is_xml());
    let after_key = if is_xml { 0 } else { text.find(':').unwrap_or(0) };
    let mut at = text[after_key..].find(['"', '\'', '>']).map_or(0, |quote| after_key + quote + 1);
    for _ in 0..characters {
        at += match text.as_bytes().get(at..).unwrap_or_default() {
            [b'\\', b'u', b'd' | b'D', b'8' | b'9' | b'a' | b'b' | b'A' | b'B', ..] if !is_xml => 12,
            [b'\\', b'u', ..] if !is_xml => 6,
            [b'\\', ..] if !is_xml => 2,
            [b'\r', b'\n', ..] => 2,
            rest @ [b'&', ..] if is_xml => memchr::memchr(b';', rest).map_or(1, |end| end + 1),
            [first, ..] => first.leading_ones().max(1) as usize,
            [] => 0,
        };
    }
    value_at + at
}

/// The convention that a name is most likely a slip for.
fn meant_name<'a>(rules: &'a Rules, typed: &str, strict: bool) -> Option<&'a str> {
    let typed = typed.trim().to_lowercase();
    let is_slip = |known: &&str| {
        let known = known.to_lowercase();
        if typed.len().abs_diff(known.len()) > 1 || typed.chars().next() != known.chars().next() {
            return false;
        }
        let is_swap = strsim::osa_distance(&typed, &known) == 1 && strsim::levenshtein(&typed, &known) == 2;
        let is_near = strict
            && known.len() >= 5
            && strsim::levenshtein(&typed, &known) == 1
            && !["scope", "slot", "sold"].contains(&&*typed);
        typed == known || is_swap || is_near
    };
    conventions(rules)
        .into_iter()
        .flat_map(|(_, names)| &names.0)
        .map(String::as_str)
        .filter(|name| !name.contains('='))
        .find(is_slip)
}

fn misplaced(
    findings: &mut Findings,
    owner: &Owner,
    is_misplaced: impl Fn(Convention) -> bool,
    used_on: &str,
    help: &str,
) {
    for property in owner.properties.iter().filter(|property| property.value != Value::Bool(false)) {
        if convention_of(&findings.level.rules, &property.name).is_some_and(&is_misplaced) {
            let message = format!("{} has `{}`, which does nothing on {used_on}", owner.name, property.name);
            findings
                .warn(Code::MisplacedProperty, owner.place, message)
                .written_at(owner.source, property.at)
                .help(help);
        }
    }
}

fn conflicts(findings: &mut Findings, owner: &Owner) {
    let gives_kind = |property: &&Property| {
        convention_of(&findings.level.rules, &property.name).is_some_and(Convention::is_for_cells)
    };
    if let [first, second, ..] = owner.properties.iter().filter(gives_kind).collect::<Vec<_>>()[..]
        && findings.is_strict()
    {
        let message = format!(
            "{} has both `{}` and `{}`; the game reads only `{1}` = {}",
            owner.name, first.name, second.name, first.value
        );
        let report = findings.warn(Code::ConflictingKinds, owner.place, message).written_at(owner.source, second.at);
        report.help("Keep one of them. Remove the other altogether: false is not enough.");
    }
}

/// Where an object's property of some convention is written, for pointing at it.
pub fn written<'a>(findings: &Findings<'a>, object: &'a crate::map::Object, names: &Names) -> (&'a Arc<Source>, usize) {
    let found = findings.level.rules.matcher().property(names, findings.map.object_properties(object));
    let located =
        found.and_then(|(origin, property): (Origin, _)| Some((findings.source_of(object, origin)?, property.at)));
    located.unwrap_or((&findings.map.source, object.at))
}

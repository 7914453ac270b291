//! What a map that has no rules most likely means.

mod view;

use std::sync::{Arc, LazyLock};

pub(super) use self::view::is_seen_from_above;
use super::{Author, Kind, Matcher, Names, Rulebook, Rules, Sort, Subject, Test, Thing, file};
use crate::map::Map;
use crate::problem::Source;

const GROUND_LAYERS: [&str; 5] = ["terrain", "ground", "solid", "solids", "blocks"];
const PLATFORM_LAYER: &str = "platforms";

pub(super) fn add_things(map: &Map, rules: &mut Rules) {
    static WORDS: LazyLock<Vec<Arc<Thing>>> = LazyLock::new(|| {
        let source = Source::new(std::path::Path::new("guesses"), include_str!("words.toml").to_owned());
        let mut rules = Rules::default();
        file::apply(&source, &mut rules, |_| Author::Guess).expect("the guesses are valid");
        rules.things
    });
    rules.things.splice(0..0, WORDS.iter().cloned());
    if is_for_grid_engine(map) {
        let void = Thing::new(Test::On(vec![Sort::EmptyCell]), Kind::Solid);
        rules.things.push(Arc::new(Thing { author: Author::Guess, ..void }));
    }
}

/// That engine is only for games seen from above, and nobody walks where there is no tile.
fn is_for_grid_engine(map: &Map) -> bool {
    let mut tiles = map.tilesets.iter().flat_map(|set| set.tileset.tiles.values());
    tiles.any(|tile| tile.properties.iter().any(|property| property.name.starts_with("ge_collide")))
}

/// A side view needs something to stand on. If no mark gives any, a layer that is named like ground does.
pub(super) fn add_ground(map: &Map, rules: &mut Rules) {
    let is_named = |name: &str, wanted: &str| Matcher::AnyCase.fits(wanted, name);
    let names = map.tile_layers().map(|(_, layer, _)| &layer.name);
    let ground: Vec<_> = names.filter(|name| GROUND_LAYERS.iter().any(|word| is_named(name, word))).cloned().collect();
    if ground.is_empty() {
        return;
    }
    let book = Rulebook::new(rules, map);
    let is_solid = |subject: Subject| book.meaning(subject).is_any(&[Kind::Solid, Kind::Slope]);
    let has_solid_objects =
        map.objects.iter().any(|object| !object.is_tile() && is_solid(Subject::object(map, object)));
    let mut others = map.tile_layers().filter(|(_, layer, _)| !is_named(&layer.name, PLATFORM_LAYER));
    let has_solid_layers = others.any(|(layer, ..)| is_solid(Subject::blank(map, Sort::Cell, Some(layer))));
    let has_solid_tiles = map.listed_tiles().any(|(_, tile)| is_solid(Subject::cell(map, None, tile)));
    if has_solid_objects || has_solid_layers || has_solid_tiles {
        return;
    }
    let solid = super::short_forms::unless_passable(rules, Test::Layer(Names(ground))).and(Test::On(vec![Sort::Cell]));
    rules.things.push(Arc::new(Thing { author: Author::Guess, ..Thing::new(solid, Kind::Solid) }));
    // Beside a layer of ground, platforms are what can be jumped through.
    rules.layers.one_way.0.push(PLATFORM_LAYER.to_owned());
}

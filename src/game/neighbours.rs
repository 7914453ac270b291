//! The maps that a world lays side by side.

use glam::Vec2;

use super::{Game, MapId};
use crate::level::{Aabb, BoxIndex};
use crate::snapshot::WorldPlan;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Neighbour {
    pub map: MapId,
    /// Where its origin lies, from that of the map that it is a neighbour of.
    pub offset: Vec2,
}

struct Laid {
    map: MapId,
    origin: Vec2,
    bounds: Aabb,
}

pub(super) fn all(game: &Game) -> Vec<(MapId, Neighbour)> {
    game.snapshot.atlas.worlds.iter().flat_map(|world| in_world(game, world)).collect()
}

fn in_world(game: &Game, world: &WorldPlan) -> Vec<(MapId, Neighbour)> {
    let lay = |(path, position): &(_, glam::DVec2)| {
        let map = game.find(std::sync::Arc::as_ref(path))?;
        let bounds = Aabb::from_rect(game[map].level()?.map.screen_bounds().moved(*position));
        Some(Laid { map, origin: position.as_vec2(), bounds })
    };
    let laid: Vec<_> = world.positions.iter().filter_map(lay).collect();
    let boxes = BoxIndex::new(laid.iter().map(|map| map.bounds).enumerate());
    let mut pairs = Vec::new();
    for here in &laid {
        for there in boxes.all(here.bounds.grown(1.0)).map(|index| &laid[index]) {
            let shares_more_than_a_corner = here.bounds.overlap(there.bounds).max_element() > 0.0;
            if there.map != here.map && shares_more_than_a_corner {
                pairs.push((here.map, Neighbour { map: there.map, offset: there.origin - here.origin }));
            }
        }
    }
    pairs
}

//! A map under rules: what blocks, what hurts, who is who. Overlays, inspector, checks and play all
//! read this, so they cannot disagree.

mod aabb;
mod actor;
mod behaviour;
mod body;
mod box_index;
mod cast;
mod cell;
mod clips;
mod collider;
mod directory;
mod drift;
mod effect;
mod equip;
mod form;
mod ground;
mod links;
mod motion;
mod parry;
mod parts;
mod paths;
mod piece;
mod places;
mod reuse;
mod roster;
mod sheet;
mod slabs;
mod space;
mod terrain;

use std::sync::{Arc, OnceLock};

pub use aabb::{Aabb, floor, floors};
pub use actor::{Actor, ActorOrigin, Role};
pub use behaviour::Behaviour;
pub use box_index::BoxIndex;
pub use cast::Flaw;
pub use cell::{Cell, Slope};
pub use clips::{Clip, Sound, animation_text, clips_of_tile, parse_clips, parse_sounds};
pub use collider::Collider;
pub use drift::Drift;
pub use effect::{Effect, Outline};
pub use equip::names_file;
use glam::{IVec2, Vec2};
pub use ground::{Contact, Leeway, Nature, Normal, Obstacle};
pub use links::Link;
pub use motion::{Motion, Path, Shuttle, Swing};
pub use parry::{from_parry, to_parry};
pub use parts::{Arrival, Blocks, Breaks, Channel, Destination, Hurts, Leads, Lock, Parts, Pickup, Sides, Switch};
pub use piece::Piece;
use rustc_hash::FxHashMap;
pub use sheet::{Sheet, TileRules};
pub use space::Space;
pub use terrain::Terrain;

use self::cast::{Cast, Casting};
use self::directory::Directory;
use crate::map::{Map, Orientation};
use crate::rules::{Controller, Movement, Numbers, Rules, Scale};

/// The tile height, and the tallest player, that the presets' numbers suit.
const USUAL_TILE: f32 = 16.0;
const USUAL_PLAYER: f32 = 32.0;

#[derive(Debug)]
pub struct Level {
    pub map: Arc<Map>,
    pub rules: Arc<Rules>,
    /// The rules' numbers, scaled to this map.
    pub numbers: Numbers,
    pub movement: Movement,
    /// By which the default numbers have grown.
    pub scale: Scale,
    pub terrain: Terrain,
    ground: ground::Ground,
    /// One for each of the map's objects, at the same index; then those made of cells, edges and points.
    /// Those that a save left alone are shared with the level before it.
    pub actors: Vec<Arc<Actor>>,
    /// The actor that is the player, or that marks where the stand-in starts.
    pub spawn: Option<usize>,
    pub player: Actor,
    /// The player has no sprite of its own.
    pub stand_in: bool,
    /// The name of each [`Channel`], by its number.
    pub channels: Vec<String>,
    pub flaws: Vec<Flaw>,
    directory: Directory,
    /// The solid bodies where they start; indexed when first asked for.
    solids: OnceLock<BoxIndex>,
    links: OnceLock<Vec<Link>>,
    /// The actors of painted cells, by layer and cell.
    painted: OnceLock<FxHashMap<(usize, IVec2), usize>>,
}

/// Gives the player's box the size that the rules state. Its feet stay where they are.
fn fit_player(player: &mut Actor, rules: &Rules, tile: Vec2) {
    /// A box that stays within its cell touches nothing in the next.
    const SHARE_OF_CELL: f32 = 0.75;
    let stated = rules.movement.player_size();
    let stated = Vec2::new(stated.width, stated.height);
    let mut size = Vec2::select(stated.cmpgt(Vec2::ZERO), stated, player.size);
    if rules.controller() == Controller::Grid {
        size = size.min(tile * SHARE_OF_CELL);
    }
    if size != player.size {
        let bounds = Aabb::standing_at(player.bounds_at(Vec2::ZERO).feet(), size);
        *player = player.clone().with_collider(Some(Collider::plain(bounds)));
    }
}

fn stand_in_size(rules: &Rules, tile: Vec2) -> Vec2 {
    let usual = if rules.top_down { Vec2::splat(10.0) } else { Vec2::new(11.0, 19.0) };
    usual * (tile.y / USUAL_TILE)
}

fn scale_of(rules: &Rules, tile: Vec2, player: Vec2) -> Scale {
    if !rules.engine.scale_with_tiles {
        return Scale::ONE;
    }
    let tiles = tile.y / USUAL_TILE;
    Scale { player: tiles.max(player.y / USUAL_PLAYER), tiles }
}

impl Level {
    pub fn new(map: Arc<Map>, rules: Arc<Rules>) -> Self {
        Self::after(None, map, rules)
    }

    /// The same level as [`Self::new`] makes, with the actors of unchanged objects taken from an earlier one.
    pub fn after(before: Option<&Self>, map: Arc<Map>, rules: Arc<Rules>) -> Self {
        let kept = before.map_or_default(|before| reuse::kept_actors(before, &map, &rules));
        let mut terrain = Terrain::of_tiles(TileRules::new(&map, &rules));
        let mut casting = Casting::new(&terrain, &kept);
        let spawn = casting.spawn;
        let own = casting.own_player();
        let stand_in = own.is_none();
        let mut player = own.unwrap_or_else(|| {
            Actor::stand_in(casting.spawn_feet(), stand_in_size(&rules, terrain.tile), !rules.top_down)
        });
        fit_player(&mut player, &rules, terrain.tile);
        let scale = scale_of(&rules, terrain.tile, player.size);
        if before.is_some_and(|before| before.scale != scale) {
            return Self::new(map, rules);
        }
        let (movement, numbers) = rules.movement.resolve(rules.controller(), scale);
        player.health.get_or_insert(numbers.health as i32);
        let directory = Directory::new(rules.matcher());
        let Cast { mut actors, channels, flaws } = casting.finish(&numbers, &movement, &directory);
        if !stand_in && let Some(index) = spawn {
            actors[index] = Arc::new(player.clone());
        }
        terrain.add_fixtures(&actors);
        let solids = OnceLock::new();
        let ground = ground::Ground::new(terrain.tile, player.size, rules.top_down);
        Self {
            ground,
            map,
            rules,
            numbers,
            movement,
            scale,
            terrain,
            actors,
            spawn,
            player,
            stand_in,
            channels,
            flaws,
            directory,
            solids,
            links: OnceLock::new(),
            painted: OnceLock::new(),
        }
    }

    pub fn view_size(&self) -> Vec2 {
        Vec2::new(self.numbers.width, self.numbers.height)
    }

    /// Why the level cannot be played, if it cannot.
    pub fn unplayable(&self) -> Option<String> {
        let orientation = self.map.grid.orientation;
        if self.map.shows_tileset {
            return Some("Play needs a map; this is a tileset.".to_owned());
        }
        match orientation {
            Orientation::Orthogonal => None,
            Orientation::Isometric if self.rules.top_down => None,
            Orientation::Isometric => Some("An isometric map is played from above; choose top-down.".to_owned()),
            _ => Some(format!("Play needs an orthogonal or isometric map; this one is {}.", orientation.name())),
        }
    }

    /// Whether anything at all would hold the player up.
    pub fn has_ground(&self) -> bool {
        self.terrain.blocks_anything() || self.actors.iter().any(|actor| actor.active && actor.parts.blocks.is_some())
    }

    /// Whether a box overlaps something solid.
    pub fn is_blocked(&self, bounds: Aabb) -> bool {
        let solids = self.solids.get_or_init(|| {
            let pushing = self.actors.iter().enumerate().filter(|(_, actor)| actor.pushes());
            BoxIndex::new(pushing.map(|(index, actor)| (index, actor.bounds_at(actor.position))))
        });
        self.terrain.is_blocked(bounds) || solids.next(0, bounds).is_some()
    }

    /// The place nearest to `feet` where the player fits; `feet` itself if there is none nearby.
    pub fn free_spot_near(&self, feet: Vec2) -> Vec2 {
        const RINGS: i32 = 160;
        let (world, size) = (self.terrain.bounds, self.player.size);
        let margin = Vec2::new(size.x / 2.0, size.y);
        let inside = |feet: Vec2| feet.min(world.max() - margin * Vec2::X).max(world.min + margin);
        let (start, step) = (inside(feet), self.terrain.tile.min_element() / 4.0);
        let is_free = |feet: &Vec2| !self.is_blocked(Aabb::standing_at(*feet, size));
        let ring = |radius: i32| {
            let sides = (-radius..=radius)
                .flat_map(move |along| [(along, -radius), (-radius, along), (radius, along), (along, radius)]);
            let spots = sides.map(|(x, y)| inside(start + Vec2::new(x as f32, y as f32) * step));
            spots.filter(is_free).min_by(|a, b| a.distance_squared(start).total_cmp(&b.distance_squared(start)))
        };
        (0..RINGS).find_map(ring).unwrap_or(start)
    }
}

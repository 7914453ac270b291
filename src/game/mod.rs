//! A whole game: its maps, the doors between them, and what the player carries through those.
//! The window, `check` and the search share it.

mod crossing;
mod door;
mod first;
mod journey;
mod layout;
mod neighbours;
mod reach;
mod verdict;

use std::ops::{Index, Range};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::Vec2;
use rustc_hash::FxHashMap;

pub use self::crossing::{Departure, Entry, Keyring, Traveller};
pub use self::door::{Door, DoorEnd, Landing};
pub use self::first::FirstMap;
pub use self::journey::Journey;
pub use self::layout::Layout;
pub use self::neighbours::Neighbour;
pub use self::reach::{Ending, GameQuestion, GameReach, Outings, Playthrough};
pub use self::verdict::MapVerdict;
use crate::level::Level;
use crate::problem::Problem;
use crate::read::{has_extension, is_collection};
use crate::snapshot::{Part, Snapshot};

/// Whether a path stands for many maps: it is a folder, a project or a world.
pub fn is_game(path: &Path) -> bool {
    is_collection(path) || has_extension(path, &["world"])
}

/// A map's place in [`Game::maps`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MapId(pub usize);

#[derive(Debug)]
pub struct Game {
    /// From [`Snapshot::load_game`].
    pub snapshot: Arc<Snapshot>,
    pub maps: Vec<GameMap>,
    /// In the order of their maps.
    pub doors: Vec<Door>,
    /// None if it has no levels.
    pub first: Option<FirstMap>,
    by_path: FxHashMap<Arc<Path>, MapId>,
}

#[derive(Debug)]
pub struct GameMap {
    pub path: Arc<Path>,
    /// Its path from the folder that holds all the maps, without its extension.
    pub name: String,
    /// None if it could not be read.
    pub part: Option<Part>,
    /// It was asked for, rather than found behind a door.
    pub is_listed: bool,
    pub reading_problems: Vec<Problem>,
    /// The maps that a world lays against it.
    pub neighbours: Vec<Neighbour>,
    doors: Range<usize>,
}

impl GameMap {
    /// None for a tileset, for Automapping's rules, and for a map that could not be read.
    pub fn level(&self) -> Option<&Arc<Level>> {
        let level = &self.part.as_ref()?.level;
        (!level.map.shows_tileset && !level.map.holds_automapping_rules()).then_some(level)
    }
}

impl Index<MapId> for Game {
    type Output = GameMap;

    fn index(&self, id: MapId) -> &GameMap {
        &self.maps[id.0]
    }
}

impl Game {
    pub fn new(snapshot: Arc<Snapshot>) -> Self {
        let pages = &snapshot.atlas.pages;
        let folder = shared_folder(pages.iter().filter(|page| page.is_listed).map(|page| &*page.path));
        let maps = pages.iter().map(|page| GameMap {
            path: page.path.clone(),
            name: name_within(&folder, &page.path),
            part: page.part.map(|part| snapshot.parts[part].clone()),
            is_listed: page.is_listed,
            reading_problems: page.problems.clone(),
            neighbours: Vec::new(),
            doors: 0..0,
        });
        let by_path = pages.iter().enumerate().map(|(index, page)| (page.path.clone(), MapId(index))).collect();
        let mut game = Self { maps: maps.collect(), doors: Vec::new(), first: None, by_path, snapshot };
        for id in game.ids() {
            let start = game.doors.len();
            game.doors.extend(door::doors_of(&game, id));
            game.maps[id.0].doors = start..game.doors.len();
        }
        for (id, neighbour) in neighbours::all(&game) {
            game.maps[id.0].neighbours.push(neighbour);
        }
        game.first = FirstMap::of(&game);
        game
    }

    pub fn ids(&self) -> impl Iterator<Item = MapId> + use<> {
        (0..self.maps.len()).map(MapId)
    }

    /// By its real path.
    pub fn find(&self, path: &Path) -> Option<MapId> {
        self.by_path.get(path).copied()
    }

    /// By its name, or else by the last part of that, which is the same from whatever folder the game is read.
    pub fn find_named(&self, name: &str) -> Option<MapId> {
        let stem = Path::new(name).file_name();
        self.ids()
            .find(|id| self[*id].name == name)
            .or_else(|| self.ids().find(|id| self[*id].path.file_stem() == stem))
    }

    /// The place in [`Self::doors`] of an actor of a map.
    pub fn door_index(&self, id: MapId, actor: usize) -> Option<usize> {
        Some(self[id].doors.start + self.doors_of(id).binary_search_by_key(&actor, |door| door.actor).ok()?)
    }

    pub fn doors_of(&self, id: MapId) -> &[Door] {
        &self.doors[self[id].doors.clone()]
    }

    /// The other maps that a map's doors and edges lead to, perhaps with repeats.
    pub fn onward_from(&self, id: MapId) -> impl Iterator<Item = MapId> {
        let by_door = self.doors_of(id).iter().filter_map(Door::target);
        by_door.chain(self[id].neighbours.iter().map(|neighbour| neighbour.map)).filter(move |other| *other != id)
    }

    /// Where the doors of other maps put the player's feet in one.
    pub fn arrivals_in(&self, id: MapId) -> Vec<Vec2> {
        let Some(level) = self[id].level() else { return Vec::new() };
        let mut arrivals = Vec::new();
        for door in self.doors.iter().filter(|door| door.from != id) {
            if let DoorEnd::Map(to, landing) = door.end
                && to == id
                && let Some(feet) = landing.feet().map(|feet| level.free_spot_near(feet))
                && !arrivals.contains(&feet)
            {
                arrivals.push(feet);
            }
        }
        arrivals
    }

    /// For each map, the other maps that lead to it.
    pub fn ways_in(&self) -> Vec<Vec<MapId>> {
        let mut sources = vec![Vec::new(); self.maps.len()];
        for id in self.ids() {
            for target in self.onward_from(id) {
                sources[target.0].push(id);
            }
        }
        sources
    }
}

/// The seeds and all that steps lead to from them, nearest first. What is `seen` is passed over, and the rest marked.
pub fn flood<I: Iterator<Item = MapId>>(
    seen: &mut [bool],
    seeds: impl IntoIterator<Item = MapId>,
    steps: impl Fn(MapId) -> I,
) -> Vec<MapId> {
    let mut is_new = |id: &MapId| !std::mem::replace(&mut seen[id.0], true);
    let mut found: Vec<_> = seeds.into_iter().filter(&mut is_new).collect();
    let mut next = 0;
    while let Some(&id) = found.get(next) {
        found.extend(steps(id).filter(&mut is_new));
        next += 1;
    }
    found
}

fn shared_folder<'a>(mut paths: impl Iterator<Item = &'a Path>) -> PathBuf {
    let mut folder = paths.next().and_then(Path::parent).map_or_default(Path::to_owned);
    for path in paths {
        while !path.starts_with(&folder) && folder.pop() {}
    }
    folder
}

fn name_within(folder: &Path, path: &Path) -> String {
    let short = path.strip_prefix(folder).ok().or(path.file_name().map(Path::new)).unwrap_or(path);
    short.with_extension("").to_string_lossy().replace('\\', "/")
}

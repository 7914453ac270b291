//! A whole map's meaning at a glance: a character for each cell.

use glam::{IVec2, Vec2};
use rayon::prelude::*;
use serde::Serialize;

use crate::level::{Aabb, Actor, BoxIndex, Destination, Level, Piece, Sides, names_file};

const MOST_CELLS: u64 = 1 << 26;
/// The side of the speck that stands for a cell's centre, in px.
const SPECK: f32 = 0.02;

#[derive(Debug, Serialize)]
pub struct TerrainFacts {
    pub view: View,
    /// None also if the spawn is no object.
    pub spawn: Option<u32>,
    /// The objects that leave the map or win.
    pub exits: Vec<u32>,
    /// The first cell of the first row.
    pub origin: [i32; 2],
    pub rows: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum View {
    Side,
    Top,
}

/// Of two in one place, the later shows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    Nothing,
    OneWay,
    Ladder,
    Solid,
    Hazard,
}

impl View {
    pub fn of(level: &Level) -> Self {
        if level.rules.top_down { Self::Top } else { Self::Side }
    }
}

impl Mark {
    fn of(piece: &Piece, view: View) -> Self {
        let sides = piece.blocks.map_or(Sides::empty(), |blocks| blocks.sides);
        if piece.damage > 0 {
            Self::Hazard
        } else if sides.is_all() {
            Self::Solid
        } else if piece.ladder {
            Self::Ladder
        } else if view == View::Side && sides.contains(Sides::TOP) {
            Self::OneWay
        } else {
            Self::Nothing
        }
    }

    fn symbol(self) -> char {
        match self {
            Self::Nothing => '.',
            Self::OneWay => '=',
            Self::Ladder => 'H',
            Self::Solid => '#',
            Self::Hazard => '^',
        }
    }
}

pub fn terrain_facts(level: &Level) -> Result<TerrainFacts, String> {
    let cells = level.map.cell_bounds();
    if cells.area() > MOST_CELLS {
        return Err(format!("the map spans {} cells, and at most {MOST_CELLS} can be listed", cells.area()));
    }
    let view = View::of(level);
    let bodies = level.actors.iter().filter(|actor| stands_still(actor));
    let bodies: Vec<_> = bodies.flat_map(|actor| actor.pieces_at(actor.position)).collect();
    let boxes = BoxIndex::new(bodies.iter().map(|piece| piece.bounds).enumerate());
    let symbol_at = |cell: IVec2| {
        let speck = Aabb { min: level.space().cell_area(cell).centre(), size: Vec2::splat(SPECK) };
        let fixed = level.terrain.pieces_in(speck);
        let near = fixed.iter().chain(boxes.all(speck).map(|index| &bodies[index]));
        let marks = near.filter(|piece| piece.overlaps(speck)).map(|piece| Mark::of(piece, view));
        marks.max().unwrap_or(Mark::Nothing).symbol()
    };
    let row = |y: i32| (cells.min.x..cells.max.x).map(|x| symbol_at(IVec2::new(x, y))).collect();
    let objects = &level.actors[..level.map.objects.len()];
    Ok(TerrainFacts {
        view,
        spawn: level.spawn.and_then(|spawn| level.object_of(spawn)).map(|object| object.id),
        exits: objects.iter().filter(|actor| is_exit(level, actor)).map(|actor| actor.id).collect(),
        origin: cells.min.into(),
        rows: (cells.min.y..cells.max.y).into_par_iter().map(row).collect(),
    })
}

/// A body that play keeps apart from the terrain, though it stays where it is.
fn stands_still(actor: &Actor) -> bool {
    let moves = actor.falls || actor.behaviour.is_some() || actor.parts.moves.is_some();
    let is_open = actor.parts.lock.is_some_and(|lock| lock.inverted);
    actor.active && !actor.fixed && actor.collider.is_some() && !moves && !is_open
}

fn is_exit(level: &Level, actor: &Actor) -> bool {
    if !actor.active {
        return false;
    }
    match actor.parts.leads.as_ref().map(|leads| &leads.to) {
        Some(Destination::Win) => true,
        Some(Destination::Map { name, .. }) => !names_file(name, level.map.path()),
        Some(Destination::Here(_)) | None => false,
    }
}

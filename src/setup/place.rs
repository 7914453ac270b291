//! Rules that make a thing which the map does not hold.

use glam::IVec2;

use super::{Click, Proposal};
use crate::map::{IRect, Map};
use crate::rules::{Detail, Edge, Given, Kind, Names, Selector, Test};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Place {
    Cell(IVec2),
    Edge(Edge),
}

impl Place {
    pub(super) fn detail(self) -> (Detail, Given) {
        match self {
            Self::Cell(cell) => (Detail::AtCell, cell.as_dvec2().to_array().into()),
            Self::Edge(edge) => (Detail::Edge, <&str>::from(edge).into()),
        }
    }

    pub(super) fn cells(self, map: &Map) -> IRect {
        let mut cells = map.cell_bounds();
        match self {
            Self::Cell(cell) => cells = IRect::at(cell, IVec2::ONE),
            Self::Edge(Edge::Left) => cells.max.x = cells.min.x + 1,
            Self::Edge(Edge::Right) => cells.min.x = cells.max.x - 1,
            Self::Edge(Edge::Top) => cells.max.y = cells.min.y + 1,
            Self::Edge(Edge::Bottom) => cells.min.y = cells.max.y - 1,
        }
        cells
    }
}

/// Many games keep the spawn and the level's end in their code.
pub(super) fn places(click: &Click, kind: Kind) -> Vec<Proposal> {
    let mut places = Vec::new();
    let cell = click.cell();
    if !matches!(kind, Kind::Spawn | Kind::Exit | Kind::Checkpoint) || !click.level.map.cell_bounds().contains(cell) {
        return places;
    }
    let this_map = Selector::from(Test::Map(Names::one(click.map_name())));
    let mut add = |words: String, selector: &Selector, place: Place| {
        places.push(Proposal { words, selector: selector.clone(), target: None, place: Some(place) });
    };
    if let Some(edge) = edge_at(click)
        && kind == Kind::Exit
    {
        let name: &str = edge.into();
        add(format!("the {name} edge of every map"), &Selector::default(), Place::Edge(edge));
        add(format!("the {name} edge of this map"), &this_map, Place::Edge(edge));
    }
    add(format!("cell {}, {} of this map", cell.x, cell.y), &this_map, Place::Cell(cell));
    places
}

pub(super) fn edge_at(click: &Click) -> Option<Edge> {
    let is_there = |edge: &Edge| Place::Edge(*edge).cells(&click.level.map).contains(click.cell());
    [Edge::Right, Edge::Left, Edge::Top, Edge::Bottom].into_iter().find(is_there)
}

//! Where things are in a level, and what to call them.

use std::sync::Arc;

use glam::{DVec2, IVec2, Vec2};

use super::{Actor, ActorOrigin, Arrival, Level, Space};
use crate::map::Object;
use crate::rules::{Sort, Subject};

impl Level {
    pub fn space(&self) -> &Space {
        &self.terrain.tiles.space
    }

    /// A point of play, on the map's picture.
    pub fn to_screen(&self, point: Vec2) -> DVec2 {
        self.space().screen_from_play.transform_point2(point.as_dvec2())
    }

    /// A point of the map's picture, in play.
    pub fn from_screen(&self, point: DVec2) -> Vec2 {
        self.space().play_from_screen.transform_point2(point).as_vec2()
    }

    /// The cell that some feet stand in.
    pub fn cell_under(&self, feet: Vec2) -> IVec2 {
        ((feet - Vec2::Y) / self.terrain.tile).floor().as_ivec2()
    }

    /// Where the player's feet go. None if the map has no such place.
    pub fn arrival(&self, arrival: &Arrival) -> Option<Vec2> {
        match arrival {
            Arrival::Spawn => self.spawn.map(|_| self.player.bounds_at(self.player.position).feet()),
            _ => self.directory.feet_at(&self.map, self.space(), arrival, None),
        }
    }

    /// None for an actor that was made of a cell, an edge or a point.
    pub fn object_of(&self, actor: usize) -> Option<&Object> {
        self.map.objects.get(actor)
    }

    /// The actor that a painted cell has become, if any.
    pub fn actor_at(&self, layer: usize, cell: IVec2) -> Option<usize> {
        let entry = |(index, actor): (usize, &Arc<Actor>)| match actor.origin {
            ActorOrigin::Cell { layer, cell } => Some(((layer, cell), index)),
            _ => None,
        };
        let painted = self.painted.get_or_init(|| self.actors.iter().enumerate().filter_map(entry).collect());
        painted.get(&(layer, cell)).copied()
    }

    /// Any actor as a designer would name it.
    pub fn title_of(&self, actor: usize) -> String {
        let actor = &self.actors[actor];
        let bounds = actor.bounds_at(actor.position);
        match actor.origin {
            ActorOrigin::Object(index) => self.map.objects[index].title(),
            ActorOrigin::Cell { layer, cell } => {
                format!("{} at cell {}, {}", self.map.layers[layer].name, cell.x, cell.y)
            }
            ActorOrigin::EmptyCells => {
                let cell = bounds.cells(self.terrain.tile).min;
                format!("the empty cells from {}, {}", cell.x, cell.y)
            }
            ActorOrigin::Edge(edge) => format!("the {} edge", <&str>::from(edge)),
            ActorOrigin::Point => format!("the point {}, {}", bounds.feet().x, bounds.feet().y),
        }
    }

    /// Why an actor is what it is, if any rule speaks of it.
    pub fn because(&self, actor: &Actor) -> Option<String> {
        let map = &*self.map;
        let subject = match actor.origin {
            ActorOrigin::Object(index) => Subject::object(map, &map.objects[index]),
            ActorOrigin::Cell { layer, cell } => {
                self.terrain.tiles.meaning_of(Some(layer), map.layers[layer].cells()?.get(cell)).subject
            }
            ActorOrigin::EmptyCells => Subject::blank(map, Sort::EmptyCell, None),
            ActorOrigin::Edge(_) | ActorOrigin::Point => Subject::whole_map(map),
        };
        Some(actor.rule.as_ref()?.reason(&subject, self.rules.matcher()))
    }
}

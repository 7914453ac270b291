//! The flat space in which a level is played.
//!
//! It is the space of Tiled's object positions. On an isometric map its cells are squares of the tile height.

use glam::{DAffine2, DVec2, IVec2, Vec2};

use super::Aabb;
use crate::map::{Grid, Map, Object, Orientation, Rect};

#[derive(Debug, Clone, Copy)]
pub struct Space {
    pub tile: Vec2,
    pub screen_from_play: DAffine2,
    pub play_from_screen: DAffine2,
    /// The screen shows it turned or sheared.
    pub is_projected: bool,
}

impl Space {
    pub fn new(grid: &Grid) -> Self {
        let tile = if grid.orientation == Orientation::Isometric { IVec2::splat(grid.tile.y) } else { grid.tile };
        let screen_from_play = grid.screen_from_pixel();
        Self {
            tile: tile.as_vec2(),
            screen_from_play,
            play_from_screen: screen_from_play.inverse(),
            is_projected: screen_from_play != DAffine2::IDENTITY,
        }
    }

    /// How far a layer's offset, which is on screen, moves what is on it.
    pub fn offset_of(&self, map: &Map, layer: usize) -> Vec2 {
        self.play_from_screen.transform_vector2(map.layers[layer].total.offset).as_vec2()
    }

    /// An object's outline, before its layer's offset.
    pub fn outline_of(&self, map: &Map, object: &Object) -> Vec<DVec2> {
        if !object.is_tile() && object.rotation == 0.0 {
            return object.flat_outline();
        }
        map.outline_of(object).into_iter().map(|point| self.play_from_screen.transform_point2(point)).collect()
    }

    /// The box that an object takes up. A sprite that stands upright on projected ground takes up one cell.
    pub fn area_of(&self, map: &Map, object: &Object) -> Aabb {
        let area = match (self.is_projected, object.is_tile()) {
            (false, _) => Aabb::from_rect(object.bounds),
            (true, false) => Aabb::from_rect(Rect::around(self.outline_of(map, object))),
            (true, true) => Aabb { min: object.position.as_vec2() - self.tile, size: self.tile },
        };
        area.moved(self.offset_of(map, object.layer))
    }

    pub fn cell_area(&self, cell: IVec2) -> Aabb {
        Aabb { min: cell.as_vec2() * self.tile, size: self.tile }
    }

    /// The screen point of a cell's first corner, from which its outlines are measured.
    pub fn corner_on_screen(&self, grid: &Grid, cell: IVec2) -> DVec2 {
        if self.is_projected {
            self.screen_from_play.transform_point2(self.cell_area(cell).min.as_dvec2())
        } else {
            grid.foot(cell) - DVec2::Y * f64::from(grid.tile.y)
        }
    }
}

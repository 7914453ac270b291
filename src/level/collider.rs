//! The box and outline by which an object collides.

use std::sync::Arc;

use glam::{DAffine2, DVec2, IVec2, Vec2};

use super::{Aabb, Piece};
use crate::map::{IRect, Map, Object, Rect, Shape, TileRef};
use crate::rules::Engine;

/// Relative to the object's position.
#[derive(Debug, Clone)]
pub struct Collider {
    pub bounds: Aabb,
    /// What it was drawn as.
    pub shape: &'static str,
    /// None if the box is the whole truth.
    pub drawn: Option<Arc<Drawn>>,
}

#[derive(Debug)]
pub struct Drawn {
    /// Each with whether it is closed.
    pub outlines: Vec<(Vec<DVec2>, bool)>,
    pub pieces: Vec<Piece>,
}

/// Tiled takes a side of 0 to mean the tile's own. The SunnyLand engine scales by it all the same.
fn body_size(map: &Map, object: &Object, engine: Engine) -> DVec2 {
    if engine.drawn_shapes || object.size == DVec2::ZERO { map.size_of(object) } else { object.size }
}

/// The top-left corner of a tile object's sprite, or a shape's own position.
pub fn position(map: &Map, object: &Object, engine: Engine) -> Vec2 {
    let stored = object.position.as_vec2() + map.layers[object.layer].total.offset.as_vec2();
    if object.is_tile() {
        stored - map.anchor_of(object).as_vec2() * body_size(map, object, engine).as_vec2()
    } else {
        stored
    }
}

impl Collider {
    pub fn plain(bounds: Aabb) -> Self {
        Self { bounds, shape: "rectangle", drawn: None }
    }

    fn drawn(shape: &'static str, outlines: Vec<(Vec<DVec2>, bool)>) -> Self {
        let bounds = Rect::around(outlines.iter().flat_map(|(points, _)| points.iter().copied()));
        let pieces = outlines.iter().flat_map(|(points, closed)| Piece::cut(points, *closed)).collect();
        // A straight line still needs a box that something can overlap.
        let bounds = Aabb { size: bounds.size().as_vec2().max(Vec2::splat(0.01)), min: bounds.min.as_vec2() };
        Self { bounds, shape, drawn: Some(Arc::new(Drawn { outlines, pieces })) }
    }

    pub fn of_shape_object(object: &Object, engine: Engine) -> Option<Self> {
        let is_box = matches!(object.shape, Shape::Rectangle | Shape::Text(_));
        if !object.has_extent() {
            None
        } else if is_box && (object.rotation == 0.0 || !engine.turned_colliders) {
            Some(Self::plain(Aabb { min: Vec2::ZERO, size: object.size.as_vec2() }))
        } else {
            let points = object.flat_outline().into_iter().map(|point| point - object.position).collect();
            Some(Self::drawn(shape_name(object, DVec2::ONE), vec![(points, object.shape.is_closed())]))
        }
    }

    /// From what the collision editor drew on the object's tile.
    pub fn of_tile_shapes(map: &Map, object: &Object, tile: TileRef, engine: Engine) -> Option<Self> {
        let sized = tile.shapes().iter().filter(|shape| shape.has_extent());
        let shapes: Vec<_> = sized.take(if engine.drawn_shapes { usize::MAX } else { 1 }).collect();
        (!shapes.is_empty()).then(|| Self::placed(map, object, tile, &shapes, engine))
    }

    /// From a rectangle of the object's image.
    pub fn of_image(map: &Map, object: &Object, tile: TileRef, part: IRect, engine: Engine) -> Self {
        let shape = Object { position: part.min.as_dvec2(), size: part.size().as_dvec2(), ..Object::default() };
        Self::placed(map, object, tile, &[&shape], Engine { scaled_collider_offsets: true, ..engine })
    }

    fn placed(map: &Map, object: &Object, tile: TileRef, shapes: &[&Object], engine: Engine) -> Self {
        let (size, first) = (body_size(map, object, engine), shapes[0]);
        let (box_from_tile, scale) = (map.box_from_tile(object, tile), size / tile.size().as_dvec2());
        let turned = engine.turned_colliders && object.rotation != 0.0;
        // The SunnyLand engine scales a collider's size but not its offset. It never sees a flipped one.
        let unscaled = !engine.scaled_collider_offsets && object.gid.flips() == 0;
        let slip = if unscaled { first.position - first.position * scale } else { DVec2::ZERO };
        if shapes.len() == 1 && first.shape == Shape::Rectangle && first.rotation == 0.0 && !turned {
            if object.gid.flips() != 0 || tile.tileset.keeps_aspect {
                return Self::plain(Aabb::from_rect(Rect::at(first.position, first.size).through(&box_from_tile)));
            }
            // In the game's own `f32` arithmetic.
            let size = first.size.as_vec2() * (size.as_vec2() / tile.size().as_vec2());
            return Self::plain(Aabb { min: ((first.position + tile.tileset.offset) * scale + slip).as_vec2(), size });
        }
        let pivot = map.anchor_of(object) * size;
        let turn = DAffine2::from_angle(if turned { object.rotation.to_radians() } else { 0.0 });
        let place = DAffine2::from_translation(pivot) * turn * DAffine2::from_translation(slip - pivot) * box_from_tile;
        let outline = |shape: &&Object| {
            (
                shape.flat_outline().into_iter().map(|point| place.transform_point2(point)).collect(),
                shape.shape.is_closed(),
            )
        };
        Self::drawn(shape_name(first, scale), shapes.iter().map(outline).collect())
    }
}

fn shape_name(shape: &Object, scale: DVec2) -> &'static str {
    let size = shape.size * scale;
    if shape.shape == Shape::Ellipse && (size.x - size.y).abs() < 1e-3 { "circle" } else { shape.shape.name() }
}

/// The part of a tile's image that is not transparent.
pub fn visible_part(tile: TileRef) -> IRect {
    let visible = tile.sprite().and_then(|sprite| {
        let points = sprite.rect.points().filter(|point| sprite.image.bitmap.pixel(*point) >> 24 >= 128);
        points.map(|point| IRect::at(point - sprite.rect.min, IVec2::ONE)).reduce(IRect::union)
    });
    visible.unwrap_or(IRect::at(IVec2::ZERO, tile.size()))
}

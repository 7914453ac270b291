//! The box and outline by which an actor collides.

use std::sync::Arc;

use glam::{DAffine2, DVec2, Vec2};

use super::{Aabb, Effect, Outline, Piece, Space};
use crate::map::{IRect, Map, Object, Rect, Shape, TileRef};
use crate::rules::Engine;

/// Relative to the actor's position.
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
    pub outlines: Vec<Outline>,
    pub pieces: Vec<Piece>,
}

/// Tiled takes a side of 0 to mean the tile's own. The SunnyLand engine scales by it all the same.
pub(super) fn body_size(map: &Map, object: &Object, engine: Engine) -> DVec2 {
    if engine.drawn_shapes || object.size == DVec2::ZERO { map.size_of(object) } else { object.size }
}

impl Collider {
    pub fn plain(bounds: Aabb) -> Self {
        Self { bounds, shape: "rectangle", drawn: None }
    }

    pub(super) fn drawn(shape: &'static str, outlines: Vec<Outline>) -> Self {
        let bounds = Rect::around(outlines.iter().flat_map(|outline| outline.points.iter().copied()));
        let pieces = outlines.iter().flat_map(Outline::pieces).collect();
        // A straight line still needs a box that something can overlap.
        let bounds = Aabb { size: bounds.size().as_vec2().max(Vec2::splat(0.01)), min: bounds.min.as_vec2() };
        Self { bounds, shape, drawn: Some(Arc::new(Drawn { outlines, pieces })) }
    }

    pub(super) fn of_shape_object(map: &Map, space: &Space, object: &Object, engine: Engine) -> Self {
        let is_box = matches!(object.shape, Shape::Rectangle | Shape::Text(_));
        if is_box && (object.rotation == 0.0 || !engine.turned_colliders) {
            // A rectangle that was dragged up or to the left may have a negative size.
            let size = object.size.as_vec2();
            return Self::plain(Aabb { min: size.min(Vec2::ZERO), size: size.abs() });
        }
        let points = space.outline_of(map, object).into_iter().map(|point| point - object.position).collect();
        let outline = Outline { points, closed: object.shape.is_closed(), effect: Effect::default() };
        Self::drawn(shape_name(object, DVec2::ONE), vec![outline])
    }

    /// From a rectangle of the object's image.
    pub(super) fn of_image(
        map: &Map,
        space: &Space,
        object: &Object,
        tile: TileRef,
        part: IRect,
        engine: Engine,
    ) -> Self {
        let shape = Object { position: part.min.as_dvec2(), size: part.size().as_dvec2(), ..Object::default() };
        let engine = Engine { scaled_collider_offsets: true, ..engine };
        Self::placed(map, space, object, tile, &[(&shape, Effect::default())], engine)
    }

    /// From shapes in the pixels of the object's tile. None if there are none.
    pub(super) fn of_tile_shapes(
        map: &Map,
        space: &Space,
        object: &Object,
        tile: TileRef,
        shapes: &[(&Object, Effect)],
        engine: Engine,
    ) -> Option<Self> {
        (!shapes.is_empty()).then(|| Self::placed(map, space, object, tile, shapes, engine))
    }

    fn placed(
        map: &Map,
        space: &Space,
        object: &Object,
        tile: TileRef,
        shapes: &[(&Object, Effect)],
        engine: Engine,
    ) -> Self {
        let (first, _) = shapes[0];
        let size = body_size(map, object, engine);
        let scale = size / tile.size().as_dvec2();
        let box_from_tile = map.box_from_tile(object, tile);
        let turned = engine.turned_colliders && object.rotation != 0.0;
        // The SunnyLand engine scales a collider's size but not its offset. It never sees a flipped one.
        let unscaled = !engine.scaled_collider_offsets && object.gid.flips() == 0;
        let slip = if unscaled { first.position - first.position * scale } else { DVec2::ZERO };
        let is_one_box = shapes.len() == 1 && first.shape == Shape::Rectangle && first.rotation == 0.0;
        if is_one_box && !turned && !space.is_projected {
            if object.gid.flips() != 0 || tile.tileset.keeps_aspect || first.size.min_element() < 0.0 {
                return Self::plain(Aabb::from_rect(Rect::at(first.position, first.size).through(&box_from_tile)));
            }
            // In the game's own `f32` arithmetic.
            let size = first.size.as_vec2() * (size.as_vec2() / tile.size().as_vec2());
            return Self::plain(Aabb { min: ((first.position + tile.tileset.offset) * scale + slip).as_vec2(), size });
        }
        let place = if space.is_projected {
            DAffine2::from_translation(-object.position) * space.play_from_screen * map.screen_from_tile(object, tile)
        } else {
            let pivot = map.anchor_of(object) * size;
            let turn = DAffine2::from_angle(if turned { object.rotation.to_radians() } else { 0.0 });
            DAffine2::from_translation(pivot) * turn * DAffine2::from_translation(slip - pivot) * box_from_tile
        };
        let outline = |(shape, effect): &(&Object, Effect)| Outline {
            points: shape.flat_outline().into_iter().map(|point| place.transform_point2(point)).collect(),
            closed: shape.shape.is_closed(),
            effect: *effect,
        };
        Self::drawn(shape_name(first, scale), shapes.iter().map(outline).collect())
    }
}

fn shape_name(shape: &Object, scale: DVec2) -> &'static str {
    let size = shape.size * scale;
    if shape.shape == Shape::Ellipse && (size.x - size.y).abs() < 1e-3 { "circle" } else { shape.shape.name() }
}

//! Choosing where an actor is, and what it collides by.

use glam::{DVec2, IVec2, Vec2};
use rustc_hash::FxHashMap;

use super::form::{TileForm, opaque_box, opaque_outline, stated_box};
use super::{Aabb, Collider, Effect, Outline, TileRules, collider};
use crate::map::{IRect, Object, Rect, Shape, TileRef};
use crate::rules::{Detail, Form, Kind, Meaning, PropertyTest, Route};

pub(super) struct Bodies<'a> {
    tiles: &'a TileRules,
    solid: Vec<PropertyTest>,
    /// By tile id.
    opaque_boxes: FxHashMap<u32, IRect>,
}

impl<'a> Bodies<'a> {
    pub fn new(tiles: &'a TileRules) -> Self {
        let solid = PropertyTest::each_of(&tiles.rules.properties.solid);
        Self { tiles, solid, opaque_boxes: FxHashMap::default() }
    }

    /// The top-left corner of a tile object's sprite, or else the object's own position.
    pub fn position_of(&self, object: &Object) -> Vec2 {
        let TileRules { map, rules, space, .. } = self.tiles;
        let stored = object.position.as_vec2() + space.offset_of(map, object.layer);
        if object.is_tile() && !space.is_projected {
            stored - map.anchor_of(object).as_vec2() * collider::body_size(map, object, rules.engine).as_vec2()
        } else {
            stored
        }
    }

    pub fn of_object(&mut self, object: &Object, meaning: &Meaning, is_player: bool) -> Option<Collider> {
        match meaning.subject.tile {
            Some(tile) => self.of_tile_object(object, tile, meaning, is_player),
            None => self.of_shape_object(object, meaning),
        }
    }

    fn of_shape_object(&self, object: &Object, meaning: &Meaning) -> Option<Collider> {
        let TileRules { map, rules, space, .. } = self.tiles;
        let area = || space.area_of(map, object).moved(-self.position_of(object));
        let centred = |size: Vec2| Collider::plain(Aabb { min: area().centre() - size / 2.0, size });
        if meaning.mentions(Detail::Size)
            && let Some(stated) = stated_box(meaning, area().size)
        {
            return Some(Collider::plain(Aabb::from_rect(stated).moved(area().min)));
        }
        if meaning.word(Detail::Path) == Some(Route::LongSide) {
            // The rectangle is only its path.
            let side = if meaning.is(Kind::Enemy) { Vec2::splat(area().size.min_element()) } else { space.tile };
            return Some(centred(side));
        }
        if !object.has_extent() {
            return self.marks_a_body(object, meaning).then(|| centred(space.tile));
        }
        match meaning.word(Detail::Shape) {
            Some(Form::Whole) => Some(Collider::plain(area())),
            Some(Form::Cells) if object.shape.is_closed() => {
                let area = space.area_of(map, object);
                let min = (area.min / space.tile).round() * space.tile;
                let size = (area.size / space.tile).round().max(Vec2::ONE) * space.tile;
                Some(Collider::plain(Aabb { min: min - self.position_of(object), size }))
            }
            _ => Some(Collider::of_shape_object(map, space, object, rules.engine)),
        }
    }

    /// Whether something of no size stands for a thing of a tile's size. A point on a layer of walls does not.
    fn marks_a_body(&self, object: &Object, meaning: &Meaning) -> bool {
        if meaning.is_stated() {
            return meaning.kinds().iter().any(|kind| !matches!(kind, Kind::Solid | Kind::OneWay | Kind::Slope));
        }
        let is_marker = object.shape == Shape::Point && meaning.is_any(&[Kind::Exit, Kind::Door, Kind::Item]);
        is_marker && self.tiles.rules.engine.implied_bodies
    }

    fn of_tile_object(
        &mut self,
        object: &Object,
        tile: TileRef,
        meaning: &Meaning,
        is_player: bool,
    ) -> Option<Collider> {
        let TileRules { map, rules, space, book } = self.tiles;
        let engine = rules.engine;
        let properties = meaning.subject.properties;
        let blocks = !is_player && Effect::of(meaning).blocks.is_some();
        let is_solid = blocks || PropertyTest::first_passing(&self.solid, properties, meaning.matcher).is_some();
        let usual = if is_solid && !engine.drawn_shapes { Form::Whole } else { Form::Drawn };
        let size = tile.size().as_dvec2();
        let polygon = |points: Vec<DVec2>| {
            let shape = Object { shape: Shape::Polygon(points), ..Object::default() };
            Collider::of_tile_shapes(map, space, object, tile, &[(&shape, Effect::default())], engine)
        };
        let part = match TileForm::of(book, meaning, usual, map.size_of(object).as_vec2()) {
            TileForm::Box(stated) => return Some(Collider::plain(Aabb::from_rect(stated))),
            TileForm::Ramp(slope) => return polygon(slope.polygon().iter().map(|at| at.as_dvec2() * size).collect()),
            TileForm::Picture => return polygon(opaque_outline(tile)),
            TileForm::Shapes(mut shapes) => {
                shapes.truncate(if engine.drawn_shapes { usize::MAX } else { 1 });
                return Collider::of_tile_shapes(map, space, object, tile, &shapes, engine);
            }
            TileForm::Whole if is_solid || meaning.word(Detail::Shape) == Some(Form::Whole) => {
                IRect::at(IVec2::ZERO, tile.size())
            }
            TileForm::Whole => {
                let is_implied = !meaning.kinds().is_empty() && (engine.implied_bodies || meaning.is_stated());
                let has_gravity = meaning.matcher.property(&rules.properties.gravity, properties).is_some();
                if !(is_player || is_implied || has_gravity) {
                    return None;
                }
                *self.opaque_boxes.entry(object.gid.id()).or_insert_with(|| opaque_box(tile))
            }
        };
        if space.is_projected {
            return Some(Collider::plain(space.area_of(map, object).moved(-self.position_of(object))));
        }
        Some(Collider::of_image(map, space, object, tile, part, engine))
    }

    /// From the cell's first corner.
    pub fn of_cell(&self, layer: usize, gid: crate::map::Gid) -> Option<Collider> {
        let outlines = self.tiles.outlines_of(layer, gid);
        let is_box = |Outline { points, closed, .. }: &Outline| {
            let corners = Rect::around(points.iter().copied()).corners();
            *closed && points.len() == 4 && corners.iter().all(|corner| points.contains(corner))
        };
        match &outlines[..] {
            [] => None,
            [only] if is_box(only) => Some(Collider::plain(Aabb::from_rect(Rect::around(only.points.iter().copied())))),
            _ => Some(Collider::drawn("polygon", outlines)),
        }
    }
}

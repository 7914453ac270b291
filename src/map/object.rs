use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{DAffine2, DMat2, DVec2};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::property::is_same_text;
use super::{Color, Gid, Map, Orientation, Properties, Rect, TileRef, TilesetUse};
use crate::problem::Source;

/// An object, with its template's values already filled in, properties apart.
#[derive(Debug, Clone, Default)]
pub struct Object {
    pub id: u32,
    /// The file gives it no id, as old files do, so this one means nothing in another version of the map.
    pub id_is_made_up: bool,
    pub name: SmolStr,
    pub class: SmolStr,
    /// Index into the map's layers.
    pub layer: usize,
    pub position: DVec2,
    /// As stored: a tile object may leave it at zero. See [`Map::size_of`].
    pub size: DVec2,
    /// Clockwise, in degrees.
    pub rotation: f64,
    pub opacity: f64,
    pub visible: bool,
    pub gid: Gid,
    pub shape: Shape,
    pub properties: Properties,
    pub template: Option<Arc<Template>>,
    /// It names a template, whether or not that could be read.
    pub is_instance: bool,
    /// The screen box round the object, before its layer's offset.
    pub bounds: Rect,
    pub at: usize,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub enum Shape {
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    Polygon(Vec<DVec2>),
    Polyline(Vec<DVec2>),
    Text(Box<Text>),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Text {
    pub text: String,
    pub color: Color,
    pub pixel_size: f64,
    pub wrap: bool,
    pub underline: bool,
    pub strike_out: bool,
    /// Per axis: 0 for the left or top of the box, 1 for its right or bottom.
    pub align: DVec2,
}

#[derive(Debug)]
pub struct Template {
    pub source: Arc<Source>,
    /// Its gid belongs to `tileset`, not to any map.
    pub object: Object,
    pub tileset: Option<TilesetUse>,
}

/// Exact at right angles, so that turned pixel art stays on its pixels.
pub(super) fn rotation(degrees: f64) -> DMat2 {
    if degrees == 0.0 {
        return DMat2::IDENTITY;
    }
    let turn = DMat2::from_angle(degrees.to_radians());
    if degrees % 90.0 == 0.0 { DMat2::from_cols(turn.x_axis.round(), turn.y_axis.round()) } else { turn }
}

impl Shape {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Rectangle => "rectangle",
            Self::Ellipse => "ellipse",
            Self::Capsule => "capsule",
            Self::Point => "point",
            Self::Polygon(_) => "polygon",
            Self::Polyline(_) => "polyline",
            Self::Text(_) => "text",
        }
    }

    pub fn is_closed(&self) -> bool {
        !matches!(self, Self::Point | Self::Polyline(_))
    }

    /// The outline relative to the object's position; curves become many short sides.
    pub fn points(&self, size: DVec2) -> Vec<DVec2> {
        const SIDES: u32 = 40;
        let round = |radius: DVec2| {
            let point = move |side: u32| {
                let direction = DVec2::from_angle(TAU * f64::from(side) / f64::from(SIDES));
                let quadrant = DVec2::from_angle(TAU * (f64::from(side) + 0.5) / f64::from(SIDES)).signum();
                let next = DVec2::from_angle(TAU * f64::from(side + 1) / f64::from(SIDES));
                [direction, next].map(|along| size / 2.0 + quadrant * (size / 2.0 - radius) + along * radius)
            };
            let mut points: Vec<DVec2> = (0..SIDES).flat_map(point).collect();
            points.dedup_by(|a, b| a.abs_diff_eq(*b, 1e-9));
            points.pop_if(|last| size.x > 2.0 * radius.x - 1e-9 && (last.y - size.y / 2.0).abs() < 1e-9);
            points
        };
        match self {
            Self::Rectangle | Self::Text(_) => Rect::at(DVec2::ZERO, size).corners().to_vec(),
            Self::Ellipse => round(size / 2.0),
            Self::Capsule => round(DVec2::splat(size.min_element() / 2.0)),
            Self::Point => vec![DVec2::ZERO],
            Self::Polygon(points) | Self::Polyline(points) => points.clone(),
        }
    }
}

impl Object {
    /// Whether it says all the same, its id and its place in the file apart.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.position == other.position
            && self.size == other.size
            && self.rotation == other.rotation
            && self.opacity == other.opacity
            && self.visible == other.visible
            && self.gid == other.gid
            && self.layer == other.layer
            && is_same_text(&self.name, &other.name)
            && is_same_text(&self.class, &other.class)
            && self.shape == other.shape
            && self.properties == other.properties
            && self.template.as_ref().map(Arc::as_ptr) == other.template.as_ref().map(Arc::as_ptr)
    }

    pub fn is_tile(&self) -> bool {
        !self.gid.is_empty()
    }

    /// The outline of a tile's collision shape, in the tile's own pixels.
    pub fn flat_outline(&self) -> Vec<DVec2> {
        let turn = rotation(self.rotation);
        self.shape.points(self.size).into_iter().map(|point| self.position + turn * point).collect()
    }

    /// Whether a shape object covers any area or length.
    pub fn has_extent(&self) -> bool {
        match &self.shape {
            Shape::Point => false,
            Shape::Polygon(points) | Shape::Polyline(points) => points.len() > 1,
            _ => self.size.abs().min_element() > 0.0,
        }
    }

    /// The object as a designer would name it.
    pub fn title(&self) -> String {
        match [&self.name, &self.class].into_iter().find(|name| !name.is_empty()) {
            Some(name) => format!("{name} #{}", self.id),
            None => format!("{} #{}", if self.is_tile() { "tile" } else { self.shape.name() }, self.id),
        }
    }
}

impl Map {
    /// An object's size; a tile object that states none has its tile's.
    pub fn size_of(&self, object: &Object) -> DVec2 {
        match self.tile_of(object) {
            Some(tile) => DVec2::select(object.size.cmpeq(DVec2::ZERO), tile.size().as_dvec2(), object.size),
            None => object.size,
        }
    }

    /// Where a tile object's position lies in its box, from 0 to 1 on each axis.
    pub fn anchor_of(&self, object: &Object) -> DVec2 {
        let usual = if self.grid.orientation == Orientation::Isometric { DVec2::new(0.5, 1.0) } else { DVec2::Y };
        self.tile_of(object).and_then(|tile| tile.tileset.alignment).unwrap_or(usual)
    }

    /// Takes a tile object's unturned box, from (0, 0) to its size, to the screen.
    pub fn screen_from_box(&self, object: &Object) -> DAffine2 {
        let origin = self.grid.screen_from_pixel().transform_point2(object.position);
        DAffine2::from_mat2_translation(rotation(object.rotation), origin)
            * DAffine2::from_translation(-self.anchor_of(object) * self.size_of(object))
    }

    /// Takes the pixels of a tile object's image to its box.
    pub fn box_from_tile(&self, object: &Object, tile: TileRef) -> DAffine2 {
        let (size, hexagonal) = (self.size_of(object), self.grid.orientation == Orientation::Hexagonal);
        DAffine2::from_translation(DVec2::Y * size.y) * tile.foot_from_image(object.gid, size, hexagonal)
    }

    /// Takes the pixels of a tile object's image to the screen.
    pub fn screen_from_tile(&self, object: &Object, tile: TileRef) -> DAffine2 {
        self.screen_from_box(object) * self.box_from_tile(object, tile)
    }

    /// Gives each object its bounds.
    pub fn measure_objects(&mut self) {
        let screen_from_pixel = self.grid.screen_from_pixel();
        let mut objects = std::mem::take(&mut self.objects);
        // Many tile objects differ only in where they are.
        let measure = |known: &mut FxHashMap<_, Rect>, object: &mut Object| {
            if !object.is_tile() {
                object.bounds = self.bounds_of(object);
                return;
            }
            let &mut Object { gid, size, rotation, .. } = object;
            let at_origin = known
                .entry((gid, [size.x, size.y, rotation].map(f64::to_bits)))
                .or_insert_with(|| self.bounds_of(&Object { gid, size, rotation, ..Object::default() }));
            object.bounds = at_origin.moved(screen_from_pixel.transform_vector2(object.position));
        };
        objects.par_iter_mut().with_min_len(2048).for_each_init(FxHashMap::default, measure);
        self.objects = objects;
    }

    /// The box round [`Self::outline_of`].
    fn bounds_of(&self, object: &Object) -> Rect {
        match self.tile_of(object) {
            Some(tile) => Rect::at(DVec2::ZERO, tile.size().as_dvec2()).through(&self.screen_from_tile(object, tile)),
            None => Rect::around(self.outline_of(object)),
        }
    }

    /// An object's outline on screen, before its layer's offset.
    pub fn outline_of(&self, object: &Object) -> Vec<DVec2> {
        let (mut points, screen_from_own) = match self.tile_of(object) {
            Some(tile) => (Shape::Rectangle.points(tile.size().as_dvec2()), self.screen_from_tile(object, tile)),
            None if object.is_tile() => (Shape::Rectangle.points(object.size), self.screen_from_box(object)),
            None => {
                let project = self.grid.screen_from_pixel();
                let lie = if matches!(object.shape, Shape::Text(_)) { DMat2::IDENTITY } else { project.matrix2 };
                let origin = project.transform_point2(object.position);
                (
                    object.shape.points(object.size),
                    DAffine2::from_mat2_translation(rotation(object.rotation) * lie, origin),
                )
            }
        };
        points.iter_mut().for_each(|point| *point = screen_from_own.transform_point2(*point));
        points
    }
}

/// Each point with the next, and the last with the first if the line is closed.
pub fn sides<T>(points: &[T], closed: bool) -> impl Iterator<Item = (&T, &T)> {
    let back_to_start = if closed { points.first() } else { None };
    points.iter().zip(points.iter().skip(1).chain(back_to_start))
}

/// The even-odd rule.
pub fn contains_point(polygon: &[DVec2], point: DVec2) -> bool {
    let crosses = |(a, b): &(&DVec2, &DVec2)| {
        (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    sides(polygon, true).filter(crosses).count() % 2 == 1
}

//! Whatever a rule can be asked about.

use crate::map::{Inherited, Layer, Map, Object, Origin, Properties, Shape, TileRef};

/// What a selector's `on` can name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Sort {
    /// A tile that is painted on a tile layer.
    Cell,
    Object,
    TileObject,
    Rectangle,
    Ellipse,
    Point,
    Polygon,
    Polyline,
    Text,
    /// A shape in a tile's collision editor.
    CollisionShape,
    /// A cell that is empty on every layer.
    EmptyCell,
}

#[derive(Debug, Clone, Copy)]
pub struct Subject<'a> {
    pub map: &'a Map,
    /// `Cell`, `Object`, `CollisionShape` or `EmptyCell`; None for the map itself.
    pub sort: Option<Sort>,
    pub layer: Option<usize>,
    pub tile: Option<TileRef<'a>>,
    pub object: Option<&'a Object>,
    pub class: &'a str,
    pub properties: Inherited<'a>,
}

impl<'a> Subject<'a> {
    pub fn whole_map(map: &'a Map) -> Self {
        let properties = map.with_class(Origin::Map, &map.properties, &map.class);
        Self { map, sort: None, layer: None, tile: None, object: None, class: &map.class, properties }
    }

    /// Something of which nothing is known but its sort and its layer.
    pub fn blank(map: &'a Map, sort: Sort, layer: Option<usize>) -> Self {
        static NONE: Properties = Properties(Vec::new());
        let properties = map.with_class(Origin::Tile, &NONE, "");
        Self { map, sort: Some(sort), layer, tile: None, object: None, class: "", properties }
    }

    /// With no layer, it stands for the tile on any layer that collides.
    pub fn cell(map: &'a Map, layer: Option<usize>, tile: TileRef<'a>) -> Self {
        let class = tile.data().map_or("", |data| &data.class);
        Self { tile: Some(tile), class, properties: map.tile_properties(tile), ..Self::blank(map, Sort::Cell, layer) }
    }

    pub fn object(map: &'a Map, object: &'a Object) -> Self {
        Self {
            map,
            sort: Some(Sort::Object),
            layer: Some(object.layer),
            tile: map.tile_of(object),
            object: Some(object),
            class: map.class_of(object),
            properties: map.object_properties(object),
        }
    }

    /// One of the collision shapes of this subject's tile.
    pub fn collision_shape(self, shape: &'a Object) -> Self {
        Self {
            sort: Some(Sort::CollisionShape),
            object: Some(shape),
            class: &shape.class,
            properties: self.map.with_class(Origin::Object, &shape.properties, &shape.class),
            ..self
        }
    }

    pub fn name(&self) -> &'a str {
        self.object.map_or("", |object| &object.name)
    }

    /// Its layer, then the groups round that.
    pub fn layers(&self) -> impl Iterator<Item = &'a Layer> {
        let map = self.map;
        self.layer.into_iter().flat_map(|layer| map.lineage(layer)).map(|index| &map.layers[index])
    }

    pub fn has_shapes(&self) -> bool {
        self.tile.is_some_and(|tile| tile.shapes().iter().any(Object::has_extent))
    }

    pub fn is(&self, sort: Sort) -> bool {
        let is_placed = self.sort == Some(Sort::Object);
        self.sort == Some(sort) || is_placed && self.object.is_some_and(|object| sort_of(object) == sort)
    }
}

fn sort_of(object: &Object) -> Sort {
    match object.shape {
        _ if object.is_tile() => Sort::TileObject,
        Shape::Rectangle => Sort::Rectangle,
        Shape::Ellipse | Shape::Capsule => Sort::Ellipse,
        Shape::Point => Sort::Point,
        Shape::Polygon(_) => Sort::Polygon,
        Shape::Polyline(_) => Sort::Polyline,
        Shape::Text(_) => Sort::Text,
    }
}

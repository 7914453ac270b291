//! The facts about a map and all in it. `tilescope inspect` prints them; the inspector lays them out.

mod explain;
mod layers;
mod objects;
mod properties;
mod search;
mod terrain;
mod tiles;

use glam::DVec2;
use serde::{Serialize, Serializer};

pub use self::explain::{Explanation, explain_painted};
pub use self::layers::{layer_facts, map_facts, map_summary, tileset_facts};
pub use self::objects::object_facts;
pub use self::properties::{PropertyFact, PropertyFacts};
pub use self::search::{Found, Search, colour_by, property_names};
pub use self::terrain::{TerrainFacts, View, terrain_facts};
pub use self::tiles::{TILE_ANIMATION, cell_facts, clips_of, gid_facts, layer_cell_facts};
use crate::map::{ImageRef, Rect};

/// All that is known of one thing. `D` holds what is particular to its sort.
#[derive(Debug, Serialize)]
pub struct Facts<D> {
    #[serde(flatten)]
    pub details: D,
    #[serde(flatten)]
    pub explanation: Option<Explanation>,
    pub properties: PropertyFacts,
}

/// It is written without the noise of binary fractions, and without `.0`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Number(pub f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let value = (self.0 * 1e4).round() / 1e4;
        if value.fract() == 0.0 && value.abs() < 1e15 {
            serializer.serialize_i64(value as i64)
        } else {
            serializer.serialize_f64(value)
        }
    }
}

pub fn pair(point: DVec2) -> [Number; 2] {
    [Number(point.x), Number(point.y)]
}

/// Entries that are written as one JSON object, in their order.
#[derive(Debug, Clone)]
pub struct Named<T>(pub Vec<(String, T)>);

impl<T: Serialize> Serialize for Named<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

#[derive(Debug, Serialize)]
pub struct ShapeFacts {
    shape: &'static str,
    #[serde(rename = "box")]
    bounds: [Number; 4],
}

impl ShapeFacts {
    fn new(shape: &'static str, bounds: Rect) -> Self {
        Self { shape, bounds: [bounds.min.x, bounds.min.y, bounds.size().x, bounds.size().y].map(Number) }
    }
}

fn image_name(image: &ImageRef) -> String {
    image.path.as_ref().map_or("(embedded)".to_owned(), |path| path.to_string_lossy().into_owned())
}

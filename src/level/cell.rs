//! What a tile means.

use glam::Vec2;

use crate::map::{Gid, Layer, Map, Origin, Property, Shape, TileRef};
use crate::rules::Rules;

/// What fills a cell. Several layers may each add a meaning.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Cell(u8);

/// The floor's height at a cell's left and right edge, in halves of the cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Slope(u8, u8);

const SLOPES: [(&str, Slope); 6] = [
    ("0_1", Slope(0, 2)),
    ("1_0", Slope(2, 0)),
    ("0_2", Slope(0, 1)),
    ("2_0", Slope(1, 0)),
    ("2_1", Slope(1, 2)),
    ("1_2", Slope(2, 1)),
];

impl Slope {
    pub fn names() -> [&'static str; 6] {
        SLOPES.map(|(name, _)| name)
    }

    /// Measured up from the cell's bottom, at a distance from its left edge.
    #[inline]
    pub fn height_at(self, x: f32, tile: Vec2) -> f32 {
        let along = (x / tile.x).clamp(0.0, 1.0);
        let (rise, low, high) = if self.0 < self.1 { (along, self.0, self.1) } else { (1.0 - along, self.1, self.0) };
        rise * tile.y * (f32::from(high - low) / 2.0) + tile.y * (f32::from(low) / 2.0)
    }

    /// The ground under the surface, in a cell of side 1. The surface is the first side.
    pub fn polygon(self) -> Vec<Vec2> {
        let top = |x: f32, halves: u8| Vec2::new(x, 1.0 - f32::from(halves) / 2.0);
        let mut corners = vec![top(0.0, self.0), top(1.0, self.1), Vec2::ONE, Vec2::Y];
        corners.dedup();
        corners.pop_if(|last| *last == top(0.0, self.0));
        corners
    }

    fn words(self) -> String {
        let height = |halves: u8| ["the floor", "half height", "full height"][halves as usize];
        format!(
            "slope, {} from {} to {}",
            if self.0 < self.1 { "rising" } else { "falling" },
            height(self.0),
            height(self.1)
        )
    }
}

impl Cell {
    pub const EMPTY: Self = Self(0);
    pub const SOLID: Self = Self(1);
    pub const ONE_WAY: Self = Self(2);
    pub const LADDER: Self = Self(4);
    pub const HAZARD: Self = Self(8);
    /// Collides by its pieces: see [`Terrain::pieces_of`](super::Terrain::pieces_of).
    pub const SHAPED: Self = Self(16);
    /// Any of the six: the top bits hold which.
    pub const SLOPE: Self = Self(0xe0);
    pub const BLOCKING: Self = Self(Self::SOLID.0 | Self::ONE_WAY.0 | Self::SHAPED.0 | Self::SLOPE.0);

    pub fn slope_named(name: &str) -> Option<Self> {
        SLOPES.iter().position(|(known, _)| *known == name).map(|index| Self((index as u8 + 1) << 5))
    }

    #[inline]
    pub fn is(self, kind: Self) -> bool {
        self.0 & kind.0 != 0
    }

    #[inline]
    pub fn slope(self) -> Option<Slope> {
        SLOPES.get(usize::from(self.0 >> 5).wrapping_sub(1)).map(|(_, slope)| *slope)
    }

    /// Both meanings; of two slopes, the first.
    #[inline]
    pub fn with(self, other: Self) -> Self {
        Self(self.0 | if self.is(Self::SLOPE) { other.0 & !Self::SLOPE.0 } else { other.0 })
    }

    /// A mirrored slope slopes the other way. Any other turn makes it a shape like any other.
    #[inline]
    pub fn flipped_as(self, gid: Gid) -> Self {
        match self.is(Self::SLOPE) {
            true if gid.has(Gid::VERTICAL | Gid::DIAGONAL) => Self::SHAPED,
            true if gid.has(Gid::HORIZONTAL) => Self(((((self.0 >> 5) - 1) ^ 1) + 1) << 5),
            _ => self,
        }
    }

    pub fn words(self) -> String {
        let kinds = [
            (Self::SOLID, "solid"),
            (Self::ONE_WAY, "one-way platform, solid from above"),
            (Self::LADDER, "ladder"),
            (Self::HAZARD, "hazard, hurts the player"),
            (Self::SHAPED, "collides as drawn"),
        ];
        let words = kinds.into_iter().filter(|(kind, _)| self.is(*kind)).map(|(_, words)| words.to_owned());
        let words: Vec<_> = words.chain(self.slope().map(Slope::words)).collect();
        if words.is_empty() { "no collision".to_owned() } else { words.join("; ") }
    }
}

pub(super) fn property_rule(owner: &str, property: &Property) -> String {
    format!("the {owner}'s property {} = {}", property.name, property.value)
}

/// What a tile means on a colliding layer, and the rule that says so. None if nothing speaks of it.
pub fn tile_meaning(map: &Map, rules: &Rules, tile: TileRef) -> Option<(Cell, String)> {
    let (names, any_case, properties) = (&rules.properties, rules.engine.any_case, map.tile_properties(tile));
    let by = |cell: Cell| move |property: &Property| (cell, property_rule("tile", property));
    let slope = || {
        let (_, property) = names.slope.find(properties, any_case)?;
        Some(by(Cell::slope_named(property.value.as_str()?)?)(property))
    };
    let shapes: Vec<_> = tile.shapes().iter().filter(|shape| rules.engine.drawn_shapes && shape.has_extent()).collect();
    let drawn = |cell: Cell| match shapes[..] {
        [] => cell,
        [only] if only.shape == Shape::Rectangle && only.rotation == 0.0 && only.properties.0.is_empty() => {
            let fills = tile.size() == map.grid.tile
                && tile.tileset.offset == only.position
                && only.size == tile.size().as_dvec2();
            if fills { cell } else { Cell::SHAPED }
        }
        _ => Cell::SHAPED,
    };
    let solid = names.solid.switch(properties, any_case);
    // In the game's own order, which decides when a tile has two.
    (names.hazard.on(properties, any_case).map(by(Cell::HAZARD)))
        .or_else(|| names.ladder.on(properties, any_case).map(by(Cell::LADDER)))
        .or_else(slope)
        .or_else(|| solid.filter(|(on, _)| *on && !any_case).map(|(_, property)| by(drawn(Cell::SOLID))(property)))
        // Other engines mark a platform both solid and one-way.
        .or_else(|| names.one_way.on(properties, any_case).map(by(drawn(Cell::ONE_WAY))))
        .or_else(|| solid.map(|(on, property)| by(if on { drawn(Cell::SOLID) } else { Cell::EMPTY })(property)))
        .or_else(|| (!shapes.is_empty()).then(|| (drawn(Cell::SOLID), "the tile's collision shapes".to_owned())))
}

/// The meaning that a layer, or a group round it, gives to everything on it.
pub fn layer_meaning(map: &Map, rules: &Rules, layer: usize) -> Option<(Cell, String)> {
    let (names, any_case) = (&rules.properties, rules.engine.any_case);
    let kinds = [
        (Cell::HAZARD, &rules.layers.hazard, &names.hazard),
        (Cell::LADDER, &rules.layers.ladder, &names.ladder),
        (Cell::ONE_WAY, &rules.layers.one_way, &names.one_way),
        (Cell::SOLID, &rules.layers.solid, &names.solid),
    ];
    let of = |layer: &Layer| {
        kinds.iter().find_map(|(cell, layer_names, property_names)| {
            // The SunnyLand engine reads no property of a layer.
            let property = property_names
                .on(map.with_class(Origin::Layer, &layer.properties, &layer.class), any_case)
                .filter(|_| any_case);
            let by_name =
                || layer_names.matches(&layer.name, any_case).then(|| format!("the layer's name, {}", layer.name));
            Some((*cell, property.map(|property| property_rule("layer", property)).or_else(by_name)?))
        })
    };
    map.lineage(layer).find_map(|index| of(&map.layers[index]))
}

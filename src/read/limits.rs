//! What counts as too large. `docs/limits.md` gives the same figures to users.

pub const FILE_BYTES: u64 = 512 << 20;
pub const MAP_SIDE: i64 = 1_000_000;
pub const TILE_SIDE: i64 = 16_384;
/// Over all the tile layers of one map.
pub const CELLS: u64 = 1 << 27;
/// How far from the origin a layer or chunk may start, in cells.
pub const CELL_DISTANCE: i64 = 100_000_000;
pub const IMAGE_PIXELS: u64 = 1 << 27;
/// Over all the frames and layers of one Aseprite file.
pub const ASEPRITE_PIXELS: u64 = 1 << 26;
pub const ASEPRITE_TAGS: usize = 1000;
/// What a `.svgz` file may unpack to.
pub const PACKED_SVG_BYTES: u64 = 32 << 20;
pub const SVG_DEPTH: u32 = 100;
/// Keys and values in one JSON file, tile data aside.
pub const JSON_VALUES: usize = 1 << 24;
pub const GROUP_DEPTH: usize = 50;
/// Files that name one another, as a map does that serves as another's image.
pub const FILE_DEPTH: usize = 16;
/// Any position, size or offset, in pixels.
pub const COORDINATE: f64 = 1e10;

use std::path::Path;
use std::sync::Arc;

use glam::IVec2;
use rayon::prelude::*;

use super::loader::Reader;
use super::node::Node;
use super::parsing::File;
use super::world::Approach;
use super::{file_properties, layer, limits, property, tileset};
use crate::map::{CustomTypes, Gid, Grid, Map, Object, Tileset, TilesetUse};
use crate::problem::{Code, Problem};

impl Reader<'_> {
    pub fn map(&self, path: &Path) -> Result<Arc<Map>, Problem> {
        self.map_in(None, path)
    }

    pub(super) fn map_in(&self, project: Option<&Arc<Path>>, path: &Path) -> Result<Arc<Map>, Problem> {
        let map = self.map_or_tileset(&self.approach(path, project))?;
        if map.shows_tileset {
            return Err(Problem::error(Code::BadFile, path, "this is a tileset, not a map"));
        }
        Ok(map)
    }

    pub(super) fn map_or_tileset(&self, approach: &Approach) -> Result<Arc<Map>, Problem> {
        self.memo(&approach.real, approach.variant(), |reader| {
            reader.parse_as(&approach.real, &approach.given, |file, root| {
                let types = reader.custom_types(approach.project, file.source.folder());
                if root.file_kind() == "tileset" {
                    return Ok(Map::showcase(tileset::tileset(file, root, false)?.into(), 1, None, types));
                }
                root.expect_kind(file.source, "map")?;
                map(file, root, types)
            })
        })
    }
}

fn map(file: File, node: &Node, types: Arc<CustomTypes>) -> Result<Map, Problem> {
    let infinite = file.is(node, "infinite");
    let [width, height] =
        ["width", "height"].map(|key| node.whole(file.source, key, i64::from(!infinite)..=limits::MAP_SIDE));
    let size = IVec2::new(width?, height?);
    let grid = grid(file, node, size.y)?;
    let tilesets =
        node.list("tilesets").par_iter().filter_map(|item| Some(tileset::tileset_use(file, item.node()?, grid.tile)));
    let (layers, tilesets) =
        rayon::join(|| layer::layers(file, node, (!infinite).then_some(size)), || tilesets.collect::<Vec<_>>());
    let ((layers, objects), mut tilesets) = (layers?, tilesets.into_iter().collect::<Result<Vec<_>, _>>()?);
    tilesets.sort_by_key(|set| set.first_gid);
    let mut map = Map {
        source: file.source.clone(),
        class: node.text("class").to_owned(),
        grid,
        size,
        infinite,
        background: node.color("backgroundcolor"),
        parallax_origin: file.pair(node, "parallaxoriginx", "parallaxoriginy", 0.0),
        subtracts_parallax_origin: is_saved_before(node, [1, 11]),
        properties: property::properties(file, node),
        tilesets,
        layers,
        objects,
        types,
        missing_files: Default::default(),
        shows_tileset: false,
    };
    adopt_template_tiles(&mut map);
    file_properties::settle(file, &mut map);
    map.measure_objects();
    make_up_ids(&mut map.objects);
    Ok(map)
}

/// Old files have none.
fn make_up_ids(objects: &mut [Object]) {
    if objects.iter().all(|object| object.id != 0) {
        return;
    }
    let mut last_id = objects.iter().map(|object| object.id).max().unwrap_or(0);
    for object in objects.iter_mut().filter(|object| object.id == 0) {
        last_id = last_id.saturating_add(1);
        object.id = last_id;
        object.id_is_made_up = true;
    }
}

/// A map that no Tiled has saved follows the latest.
fn is_saved_before(map: &Node, version: [u32; 2]) -> bool {
    let mut numbers = map.text("tiledversion").split('.').map_while(|part| part.parse().ok());
    matches!((numbers.next(), numbers.next()), (Some(major), Some(minor)) if [major, minor] < version)
}

fn grid(file: File, node: &Node, rows: i32) -> Result<Grid, Problem> {
    let name = node.text("orientation");
    let unknown = |_| file.fault(node.offset_of("orientation"), format!("unknown orientation `{name}`"));
    let length = |key: &str, least: i64| node.whole(file.source, key, least..=limits::TILE_SIDE);
    let grid = Grid {
        orientation: name.parse().map_err(unknown)?,
        tile: IVec2::new(length("tilewidth", 1)?, length("tileheight", 1)?),
        rows,
        hex_side: length("hexsidelength", -limits::TILE_SIDE)?.max(0),
        stagger_x: node.text("staggeraxis") == "x",
        stagger_even: node.text("staggerindex") == "even",
        skew: IVec2::new(length("skewx", -limits::TILE_SIDE)?, length("skewy", -limits::TILE_SIDE)?).as_dvec2(),
        right_to_left: node.text("renderorder").starts_with("left"),
        bottom_up: node.text("renderorder").ends_with("up"),
    };
    if grid.screen_from_pixel().matrix2.determinant().abs() < 1e-9 {
        return Err(file.fault(node.offset_of("skewx"), "this skew flattens the map into a line"));
    }
    Ok(grid)
}

/// Gives template instances a gid of this map, adding the template's tileset if the map lacks it.
fn adopt_template_tiles(map: &mut Map) {
    for object in map.objects.iter_mut().filter(|object| !object.is_tile()) {
        let Some(template) = object.template.as_ref().filter(|template| template.object.is_tile()) else { continue };
        let Some(theirs) = &template.tileset else { continue };
        let listed = map
            .tilesets
            .iter()
            .find(|ours| !ours.tileset.embedded && ours.tileset.source.path == theirs.tileset.source.path);
        let first_gid = listed.map(|ours| ours.first_gid).unwrap_or_else(|| {
            let span = |last: &Tileset| if last.missing { 1 << 16 } else { last.id_span().max(1) };
            let first_gid = map.tilesets.last().map_or(1, |last| last.first_gid + span(&last.tileset)).min(Gid::MAX_ID);
            map.tilesets.push(TilesetUse { first_gid, tileset: theirs.tileset.clone(), at: object.at });
            first_gid
        });
        object.gid = template.object.gid.with_id(first_gid + template.object.gid.id().saturating_sub(theirs.first_gid));
    }
}

//! What holds for any map: it equals itself however it is written, and planted edits are found exactly.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;

use base64::Engine;
use glam::IVec2;
use proptest::collection::{btree_map, btree_set, vec};
use proptest::prelude::*;
use serde_json::{Value, json};
use tilescope::diff::{ChangeKind, Changed, Comparison};
use tilescope::map::IRect;

use super::{compare_files, told};
use crate::support::*;

const TILESETS: [&str; 3] = ["a", "b", "c"];
const LAYERS: usize = 2;
const TILE: i32 = 4;

#[derive(Debug, Clone, Copy, PartialEq)]
struct Tile {
    tileset: usize,
    id: u32,
    flips: u32,
}

#[derive(Debug, Clone)]
struct Thing {
    id: u32,
    position: IVec2,
    tile: Option<Tile>,
    speed: i32,
}

/// A map as its designer thinks of it.
#[derive(Debug, Clone)]
struct Design {
    size: IVec2,
    layers: Vec<Vec<Option<Tile>>>,
    things: Vec<Thing>,
}

#[derive(Debug, Clone, Copy)]
enum Packing {
    Plain,
    Base64,
    Zlib,
    Gzip,
    Zstd,
}

/// One of the ways to write a design down.
#[derive(Debug, Clone)]
struct Spelling {
    xml: bool,
    packing: Packing,
    first_gids: Vec<u32>,
    embedded: bool,
    ids: bool,
    /// The width of an infinite map's chunks. Only JSON is written so.
    chunk: Option<i32>,
}

fn any_tile() -> impl Strategy<Value = Tile> {
    (0..TILESETS.len(), 0..4u32, 0..8u32).prop_map(|(tileset, id, flips)| Tile { tileset, id, flips: flips << 29 })
}

fn any_design() -> impl Strategy<Value = Design> {
    (4..80i32, 4..20i32).prop_flat_map(|(width, height)| {
        let layers = vec(vec(prop::option::weighted(0.7, any_tile()), (width * height) as usize), LAYERS);
        let things = vec((-50..200i32, -50..200i32, prop::option::of(any_tile()), 0..3i32), 0..8);
        (layers, things).prop_map(move |(layers, things)| {
            let thing = |((x, y, tile, speed), id)| Thing { id, position: IVec2::new(x, y), tile, speed };
            Design { size: IVec2::new(width, height), layers, things: things.into_iter().zip(1..).map(thing).collect() }
        })
    })
}

fn any_spelling() -> impl Strategy<Value = Spelling> {
    let packings = [Packing::Plain, Packing::Base64, Packing::Zlib, Packing::Gzip, Packing::Zstd];
    let slots = btree_set(0..100u32, TILESETS.len()).prop_map(Vec::from_iter).prop_shuffle();
    (any::<[bool; 3]>(), prop::sample::select(packings.to_vec()), slots).prop_map(|(flags, packing, slots)| {
        let [xml, embedded, ids] = flags;
        let first_gids = slots.iter().map(|slot| 1 + 4 * slot).collect();
        Spelling { xml, packing, first_gids, embedded, ids, chunk: None }
    })
}

impl Design {
    fn area(&self) -> IRect {
        IRect::at(IVec2::ZERO, self.size)
    }

    fn tile(&self, layer: usize, cell: IVec2) -> Option<Tile> {
        if !self.area().contains(cell) {
            return None;
        }
        self.layers[layer][(cell.y * self.size.x + cell.x) as usize]
    }

    fn resized(&self, size: IVec2, shift: IVec2) -> Self {
        let layer = |layer| IRect::at(IVec2::ZERO, size).points().map(|cell| self.tile(layer, cell - shift)).collect();
        let moved = |thing: &Thing| Thing { position: thing.position + shift * TILE, ..thing.clone() };
        Self { size, layers: (0..LAYERS).map(layer).collect(), things: self.things.iter().map(moved).collect() }
    }
}

impl Spelling {
    fn gid(&self, tile: Option<Tile>) -> u32 {
        tile.map_or(0, |tile| (self.first_gids[tile.tileset] + tile.id) | tile.flips)
    }

    fn gids(&self, design: &Design, layer: usize, area: IRect) -> Vec<u32> {
        area.points().map(|cell| self.gid(design.tile(layer, cell))).collect()
    }

    fn id(&self, id: u32) -> u32 {
        if self.ids { id } else { 0 }
    }

    fn compression(&self) -> &str {
        match self.packing {
            Packing::Plain | Packing::Base64 => "",
            Packing::Zlib => "zlib",
            Packing::Gzip => "gzip",
            Packing::Zstd => "zstd",
        }
    }

    /// None if they are written as numbers.
    fn packed(&self, gids: &[u32]) -> Option<String> {
        let bytes: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
        let level = flate2::Compression::fast();
        let mut packed = Vec::new();
        match self.packing {
            Packing::Plain => return None,
            Packing::Base64 => packed = bytes,
            Packing::Zlib => flate2::write::ZlibEncoder::new(&mut packed, level).write_all(&bytes).unwrap(),
            Packing::Gzip => flate2::write::GzEncoder::new(&mut packed, level).write_all(&bytes).unwrap(),
            Packing::Zstd => packed = zstd::bulk::compress(&bytes, 1).unwrap(),
        }
        Some(base64::engine::general_purpose::STANDARD.encode(packed))
    }

    fn json_layer(&self, design: &Design, index: usize) -> Value {
        let data = |area: IRect| {
            let gids = self.gids(design, index, area);
            let data = self.packed(&gids).map_or(json!(gids), Value::String);
            json!({"x": area.min.x, "y": area.min.y, "width": area.size().x, "height": area.size().y, "data": data})
        };
        let cells = match self.chunk {
            None => data(design.area()),
            Some(width) => {
                let lefts = (-width..design.size.x).step_by(width as usize);
                let areas = lefts.map(|x| IRect::at(IVec2::X * x, IVec2::new(width, design.size.y)));
                json!({"chunks": areas.map(data).collect::<Vec<_>>()})
            }
        };
        let encoding = if matches!(self.packing, Packing::Plain) { "csv" } else { "base64" };
        let own = json!({"id": self.id(index as u32 + 1), "encoding": encoding, "compression": self.compression()});
        layer(&format!("layer{index}"), "tilelayer", with(own, cells))
    }

    fn json(&self, design: &Design) -> String {
        let tilesets = TILESETS.iter().zip(&self.first_gids).map(|(name, first_gid)| {
            let named = if self.embedded { named_tileset(name) } else { json!({"source": format!("{name}.tsj")}) };
            with(named, json!({"firstgid": first_gid}))
        });
        let things = design.things.iter().map(|thing| {
            json!({"id": self.id(thing.id), "class": "bat", "x": thing.position.x, "y": thing.position.y,
                   "gid": self.gid(thing.tile), "properties": [property("speed", json!(thing.speed))]})
        });
        let mut layers: Vec<Value> = (0..LAYERS).map(|index| self.json_layer(design, index)).collect();
        layers.push(objects(things.collect()));
        let more = json!({"tilesets": tilesets.collect::<Vec<_>>(), "infinite": self.chunk.is_some()});
        with(map(design.size.x as usize, design.size.y as usize, layers.into()), more).to_string()
    }

    fn xml(&self, design: &Design) -> String {
        let size = format!(r#"width="{}" height="{}""#, design.size.x, design.size.y);
        let tile_size = r#"tilewidth="4" tileheight="4""#;
        let mut text = format!(r#"<map orientation="orthogonal" {size} {tile_size}>"#);
        for (name, first_gid) in TILESETS.iter().zip(&self.first_gids) {
            text += &if self.embedded {
                format!(
                    r#"<tileset firstgid="{first_gid}" name="{name}" {tile_size}><image source="{name}.png"/></tileset>"#
                )
            } else {
                format!(r#"<tileset firstgid="{first_gid}" source="{name}.tsj"/>"#)
            };
        }
        for index in 0..LAYERS {
            let gids = self.gids(design, index, design.area());
            let data = match self.packed(&gids) {
                Some(packed) => format!(r#"encoding="base64" compression="{}">{packed}"#, self.compression()),
                None => format!(r#"encoding="csv">{}"#, gids.iter().map(u32::to_string).collect::<Vec<_>>().join(",")),
            };
            let id = self.id(index as u32 + 1);
            text += &format!(r#"<layer id="{id}" name="layer{index}" {size}><data {data}</data></layer>"#);
        }
        text += r#"<objectgroup name="objects">"#;
        for Thing { id, position: IVec2 { x, y }, tile, speed } in &design.things {
            let own = format!(r#"id="{}" type="bat" x="{x}.0" y="{y}" gid="{}""#, self.id(*id), self.gid(*tile));
            let speed = format!(r#"<property name="speed" type="int" value="{speed}"/>"#);
            text += &format!("<object {own}><properties>{speed}</properties></object>");
        }
        text + "</objectgroup></map>"
    }

    fn write(&self, folder: &Folder, name: &str, design: &Design) -> PathBuf {
        if self.xml && self.chunk.is_none() {
            folder.write(&format!("{name}.tmx"), self.xml(design))
        } else {
            folder.write(&format!("{name}.tmj"), self.json(design))
        }
    }
}

fn named_tileset(name: &str) -> Value {
    with(tileset(), json!({"name": name, "image": format!("{name}.png")}))
}

fn compare([old, new]: [&Design; 2], spellings: &[Spelling; 2]) -> Comparison {
    let folder = Folder::empty();
    for (name, color) in TILESETS.iter().zip([RED, GREEN, BLUE]) {
        folder.write(&format!("{name}.png"), png(16, 4, |_, _| color));
        folder.json(&format!("{name}.tsj"), &named_tileset(name));
    }
    compare_files(&spellings[0].write(&folder, "old", old), &spellings[1].write(&folder, "new", new))
}

type Cell = (usize, [i32; 2]);

fn cells_found(comparison: &Comparison) -> BTreeSet<Cell> {
    let everywhere = IRect::at(IVec2::splat(-200), IVec2::splat(400));
    let layers = comparison.cells.iter();
    layers.flat_map(|layer| layer.cells.within(everywhere).map(|cell| (layer.layer.new, cell.into()))).collect()
}

/// By looking at every cell in turn.
fn cells_that_differ(old: &Design, new: &Design, shift: IVec2) -> BTreeSet<Cell> {
    let area = new.area().union(IRect::at(shift, old.size));
    let cells = (0..LAYERS).flat_map(|layer| area.points().map(move |cell| (layer, cell)));
    let differing = cells.filter(|&(layer, cell)| old.tile(layer, cell - shift) != new.tile(layer, cell));
    differing.map(|(layer, cell)| (layer, cell.into())).collect()
}

fn objects_found(comparison: &Comparison) -> BTreeSet<(Option<u32>, char)> {
    let changes = comparison.changes.iter();
    let found = changes.filter_map(|change| match change.subject {
        Changed::Object { id, .. } if change.kind == ChangeKind::Moved => Some((id, '>')),
        Changed::Object { id, .. } => Some((id, change.kind.sign())),
        _ => None,
    });
    found.collect()
}

fn any_spellings() -> impl Strategy<Value = [Spelling; 2]> {
    let chunks = prop::option::weighted(0.3, [1..40i32, 1..40i32]);
    ([any_spelling(), any_spelling()], chunks).prop_map(|([old, new], chunks)| {
        [Spelling { chunk: chunks.map(|it| it[0]), ..old }, Spelling { chunk: chunks.map(|it| it[1]), ..new }]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_map_equals_itself_in_every_encoding_and_gid_numbering(design in any_design(), spellings in any_spellings()) {
        prop_assert_eq!(told(&compare([&design, &design], &spellings)), [""; 0]);
    }

    #[test]
    fn planted_cells_are_found_exactly(
        old in any_design(),
        strokes in vec((0..LAYERS, any::<prop::sample::Index>(), prop::option::of(any_tile())), 0..40),
        spellings in any_spellings(),
    ) {
        let mut new = old.clone();
        for (layer, index, tile) in strokes {
            *index.get_mut(&mut new.layers[layer]) = tile;
        }
        let comparison = compare([&old, &new], &spellings);
        let planted = cells_that_differ(&old, &new, IVec2::ZERO);
        prop_assert_eq!(comparison.cell_count(), planted.len() as u64);
        prop_assert_eq!(comparison.is_same(), planted.is_empty());
        prop_assert_eq!(cells_found(&comparison), planted);
    }

    #[test]
    fn planted_object_edits_are_found_exactly(
        old in any_design(),
        edits in btree_map(1..10u32, prop::sample::select(vec!['-', '>', '~']), 0..6),
        spellings in any_spellings(),
    ) {
        let mut new = old.clone();
        let mut planted = BTreeSet::new();
        for (id, sign) in edits {
            match (new.things.iter().position(|thing| thing.id == id), sign) {
                (None, _) => new.things.insert(0, Thing { id, position: IVec2::ZERO, tile: None, speed: 0 }),
                (Some(index), '-') => _ = new.things.remove(index),
                (Some(index), '>') => new.things[index].position.x += 1,
                (Some(index), _) => new.things[index].speed += 1,
            }
            planted.insert((Some(id), if id as usize > old.things.len() { '+' } else { sign }));
        }
        let spellings = spellings.map(|spelling| Spelling { ids: true, ..spelling });
        prop_assert_eq!(objects_found(&compare([&old, &new], &spellings)), planted);
    }

    #[test]
    fn a_resize_is_a_shift_that_moves_no_object(
        old in any_design(),
        before in [-1..9i32, -1..9i32],
        after in [-1..9i32, -1..9i32],
        spellings in [any_spelling(), any_spelling()],
    ) {
        let shift = IVec2::from(before);
        let new = old.resized(old.size + shift + IVec2::from(after), shift);
        prop_assume!(new.size != old.size && new.size.min_element() >= 4);
        let comparison = compare([&old, &new], &spellings);
        prop_assert_eq!(comparison.shift, shift);
        prop_assert_eq!(cells_found(&comparison), cells_that_differ(&old, &new, shift));
        prop_assert_eq!(objects_found(&comparison), BTreeSet::new());
    }
}

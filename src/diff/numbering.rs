//! Which tileset is which, and so a number for each tile that means the same in both maps.

use std::ffi::OsStr;
use std::path::Path;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::pairing::Pairing;
use super::{Both, Side};
use crate::map::{Gid, Map, Tileset};

/// A tileset, a tile's id in it, and flips. Zero is the empty cell.
pub(super) type TileNumber = u64;

#[derive(Debug)]
pub(super) struct Numbering {
    /// Of the two maps' tilesets. One that a map lists twice is paired by its first mention.
    pub tilesets: Pairing,
    /// For each tileset, the index of its first mention.
    pub first_mentions: Both<Vec<usize>>,
    first_gids: Both<Vec<u32>>,
    /// What to add to a gid: one for gids below every tileset, then one for each tileset.
    addends: Both<Vec<u64>>,
    /// Gids are equal exactly when their tiles are, as after most saves.
    pub gids_agree: bool,
}

impl Numbering {
    pub fn new(maps: Both<&Map>) -> Self {
        let first_mentions = maps.map(first_mentions);
        let tilesets = pair_tilesets(maps, &first_mentions);
        let first_gids: Both<Vec<u32>> = maps.map(|map| map.tilesets.iter().map(|set| set.first_gid).collect());
        let addends: Both<Vec<u64>> = Both::from_fn(|side| {
            let addend = |(&first, &first_gid): (&usize, &u32)| {
                let identity = match side {
                    Side::New => first,
                    Side::Old => tilesets.partner(side, first).unwrap_or(first_gids.new.len() + first),
                };
                ((identity as u64 + 1) << 32) - u64::from(first_gid)
            };
            std::iter::once(0).chain(first_mentions[side].iter().zip(&first_gids[side]).map(addend)).collect()
        });
        let has_repeats = first_mentions.new.iter().enumerate().any(|(index, &first)| first != index);
        let gids_agree = first_gids.old == first_gids.new && addends.old == addends.new && !has_repeats;
        Self { tilesets, first_mentions, first_gids, addends, gids_agree }
    }

    #[inline]
    pub fn tile(&self, side: Side, gid: Gid) -> TileNumber {
        if gid.is_empty() {
            return 0;
        }
        let tileset = self.first_gids[side].partition_point(|&first| first <= gid.id());
        u64::from(gid.0) + self.addends[side][tileset]
    }
}

fn sheet_path(tileset: &Tileset) -> Option<&Path> {
    tileset.sheet.as_ref()?.path.as_deref()
}

/// The file that a tileset is known by: its own, or its image if it is embedded.
fn known_by(tileset: &Tileset) -> Option<&Path> {
    if tileset.embedded { sheet_path(tileset) } else { Some(&tileset.source.path) }
}

fn known_name(tileset: &Tileset) -> &OsStr {
    known_by(tileset).and_then(Path::file_name).unwrap_or(tileset.name.as_ref())
}

fn first_mentions(map: &Map) -> Vec<usize> {
    let mut seen = FxHashMap::default();
    let mut firsts = Vec::new();
    for (index, used) in map.tilesets.iter().enumerate() {
        let tileset = &used.tileset;
        firsts.push(*seen.entry((known_by(tileset), &tileset.name, tileset.tile_size)).or_insert(index));
    }
    firsts
}

fn pair_tilesets<'a>(maps: Both<&'a Map>, first_mentions: &Both<Vec<usize>>) -> Pairing {
    let at = |side: Side, index: usize| -> Option<&'a Tileset> {
        (first_mentions[side][index] == index).then(|| &*maps[side].tilesets[index].tileset)
    };
    let mut pairing = Pairing::new(maps.map(|map| map.tilesets.len()));
    // Two tilesets of a map may have one file name, so the closer matches go first.
    pairing.pair_in_order(|side, index| at(side, index).map(|set| (known_by(set), &set.name, set.tile_size)));
    pairing.pair_in_order(|side, index| at(side, index).map(|set| (known_name(set), &set.name, set.tile_size)));
    pairing.pair_in_order(|side, index| at(side, index).map(known_name));
    // Embedded, moved out to a file, renamed, or saved in the other format.
    pairing.pair_in_order(|side, index| {
        let tileset = at(side, index)?;
        Some((sheet_path(tileset)?.file_name()?, tileset.tile_size))
    });
    pairing.pair_in_order(|side, index| at(side, index).filter(|set| set.sheet.is_none()).map(|set| &set.name));
    pairing.pair_in_order(|side, index| at(side, index).filter(|set| !set.embedded)?.source.path.file_stem());
    // Its image was renamed.
    pairing.pair_in_order(|side, index| {
        let tileset = at(side, index)?;
        let pixels = &tileset.sheet.as_ref()?.image.as_ref()?.bitmap.pixels;
        Some((xxh3_64(bytemuck::cast_slice(pixels)), tileset.tile_size))
    });
    pairing
}

//! The versions of each map that the window has seen since it opened.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use rustc_hash::FxHashSet;

use crate::app::release::release;
use crate::map::{Content, ImageRef, Map};
use crate::snapshot::Snapshot;

/// Past this the oldest saves are forgotten, though never the open map's first or its last two.
/// Until it is reached, each save needs new memory from the system, which is most of a large save's time.
const MOST_BYTES: u64 = 64 << 20;
/// A save also holds many small things that its bytes leave out, and those add up over a day.
const MOST_SAVES: usize = 100;
/// A guess at an object and its actor.
const BYTES_AN_OBJECT: u64 = 1024;

pub struct Save {
    /// Among its own map's saves. The map as it was opened is 0.
    pub number: usize,
    pub seen_at: Instant,
    pub snapshot: Arc<Snapshot>,
    /// What it holds beyond what the save before it does.
    bytes: u64,
}

/// The oldest first.
#[derive(Default)]
pub struct Saves(Vec<Save>);

impl Saves {
    pub fn of<'a>(&'a self, path: &'a Path) -> impl DoubleEndedIterator<Item = &'a Save> {
        self.0.iter().filter(move |save| *save.snapshot.path == *path)
    }

    /// The save before the one on show. Unsaved work comes after the last save.
    pub(super) fn before<'a>(&'a self, shown: &'a Snapshot) -> Option<&'a Save> {
        self.of(&shown.path).rev().take(if shown.unsaved { 1 } else { 2 }).last()
    }

    /// `looks_changed` says that it differs from the snapshot before it, which a tileset's save may cause.
    pub(super) fn note(&mut self, snapshot: &Arc<Snapshot>, looks_changed: bool) {
        if snapshot.unsaved || snapshot.parts.is_empty() {
            return;
        }
        let last = self.0.iter().rposition(|save| save.snapshot.path == snapshot.path);
        if let Some(last) = last
            && !looks_changed
            && has_same_maps(&self.0[last].snapshot, snapshot)
        {
            return release(std::mem::replace(&mut self.0[last].snapshot, snapshot.clone()));
        }
        let last = last.map(|last| &self.0[last]);
        let number = last.map_or(0, |last| last.number + 1);
        let bytes = bytes_beyond(snapshot, last.map(|last| &*last.snapshot));
        // A map that was only looked at has no history to keep.
        if let Some(glanced_at) = self.0.pop_if(|save| save.number == 0 && save.snapshot.path != snapshot.path) {
            release(glanced_at.snapshot);
        }
        self.0.push(Save { number, seen_at: Instant::now(), snapshot: snapshot.clone(), bytes });
        self.trim(&snapshot.path, number);
    }

    fn trim(&mut self, open: &Path, latest: usize) {
        let may_go = |save: &Save| *save.snapshot.path != *open || (save.number > 0 && save.number + 1 < latest);
        while (self.0.len() > MOST_SAVES || self.0.iter().map(|save| save.bytes).sum::<u64>() > MOST_BYTES)
            && let Some(oldest) = self.0.iter().position(may_go)
        {
            release(self.0.remove(oldest).snapshot);
        }
    }
}

fn maps(snapshot: &Snapshot) -> impl Iterator<Item = &Arc<Map>> {
    snapshot.parts.iter().map(|part| &part.level.map)
}

fn has_same_maps(old: &Snapshot, new: &Snapshot) -> bool {
    let is_same = |(old, new): (&Arc<Map>, &Arc<Map>)| Arc::ptr_eq(old, new) || old.source.text == new.source.text;
    let places = |snapshot: &Snapshot| snapshot.parts.iter().map(|part| part.position).collect::<Vec<_>>();
    places(old) == places(new) && maps(old).zip(maps(new)).all(is_same)
}

/// The address and the size of each large thing that a map holds, and may share with another.
fn large_things(map: &Arc<Map>) -> Vec<(usize, u64)> {
    let pixels = |image: &ImageRef| {
        let image = image.image.as_ref()?;
        Some((Arc::as_ptr(image).addr(), 4 * image.bitmap.pixels.len() as u64))
    };
    let own = 2 * map.source.text.len() as u64 + BYTES_AN_OBJECT * map.objects.len() as u64;
    let mut things = vec![(Arc::as_ptr(map).addr(), own)];
    for layer in &map.layers {
        match &layer.content {
            Content::Tiles { cells, .. } => {
                let blocks = cells.blocks().map(|blocks| blocks.len() as u64 * crate::map::BLOCK.pow(2) as u64);
                things.push((Arc::as_ptr(cells).addr(), 4 * blocks.unwrap_or(cells.bounds().area())));
            }
            Content::Image { image, .. } => things.extend(image.as_ref().and_then(pixels)),
            Content::Objects { .. } | Content::Group => {}
        }
    }
    things.extend(map.tilesets.iter().filter_map(|set| pixels(set.tileset.sheet.as_ref()?)));
    things
}

fn bytes_beyond(snapshot: &Snapshot, before: Option<&Snapshot>) -> u64 {
    let shared = before.into_iter().flat_map(maps).flat_map(large_things);
    let mut counted: FxHashSet<usize> = shared.map(|(address, _)| address).collect();
    let things = maps(snapshot).flat_map(large_things);
    things.filter(|(address, _)| counted.insert(*address)).map(|(_, bytes)| bytes).sum()
}

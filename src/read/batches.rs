//! Long lists of objects, cut into batches, so that they are parsed on all cores and a save parses only those
//! whose text changed.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use super::loader::Trace;
use crate::map::Object;

const BATCH_OBJECTS: usize = 256;
/// A shorter list is parsed with the rest of its file.
const LEAST_OBJECTS: usize = 64;
/// Past these, objects are parsed with the rest of the file, and so count towards its limit.
const MOST_OBJECTS: usize = 1 << 20;

/// Objects that follow one another, as the file has them.
#[derive(Debug)]
pub struct Batch {
    pub text: Fingerprint,
    /// The byte offset that their own offsets go with.
    pub start: usize,
    pub objects: Vec<Object>,
    /// Their templates, and the folder from which those were found.
    pub trace: Trace,
    pub folder: PathBuf,
}

#[derive(Debug, Clone, Copy, Hash)]
pub struct Fingerprint {
    first_object: u64,
    whole: u128,
    length: usize,
}

/// A stretch of a file that holds one batch.
#[derive(Debug)]
pub struct Stretch {
    pub range: Range<usize>,
    pub text: Fingerprint,
    /// What the same text gave last time.
    pub known: Option<Arc<Batch>>,
}

/// The batches of one file, by their first object's text.
#[derive(Debug, Default, Clone)]
pub struct KnownBatches(FxHashMap<u64, Arc<Batch>>);

impl KnownBatches {
    pub fn insert(&mut self, batch: Arc<Batch>) {
        self.0.insert(batch.text.first_object, batch);
    }

    pub fn retain(&mut self, keep: impl Fn(&Batch) -> bool) {
        self.0.retain(|_, batch| keep(batch));
    }

    /// Those that hold for a file whose paths start from a folder.
    pub fn in_folder(mut self, folder: &Path) -> Self {
        self.retain(|batch| batch.trace.dependencies.is_empty() || batch.folder == folder);
        self
    }
}

/// Cuts up the lists of one file.
pub struct Cutter<'a> {
    text: &'a str,
    known: &'a KnownBatches,
    objects_cut: usize,
}

impl<'a> Cutter<'a> {
    pub fn new(text: &'a str, known: &'a KnownBatches) -> Self {
        Self { text, known, objects_cut: 0 }
    }

    /// Cuts the objects from `start` on, or gives the offset up to which that is not worth trying again.
    /// `object_after` finds the object that follows an offset, if one does and is well formed.
    pub fn cut(
        &mut self,
        start: usize,
        object_after: impl Fn(usize) -> Option<Range<usize>>,
    ) -> Result<Vec<Stretch>, usize> {
        let mut stretches = Vec::new();
        // The new objects since the last stretch.
        let mut pending: Vec<Range<usize>> = Vec::new();
        let mut count = 0;
        let mut at = start;
        while let Some(object) = object_after(at) {
            let known = self.known_at(&object);
            if known.is_some() || pending.len() == BATCH_OBJECTS {
                stretches.extend(self.stretch_of(&pending));
                pending.clear();
            }
            if let Some(batch) = known {
                at = object.start + batch.text.length;
                count += batch.objects.len();
                stretches.push(Stretch { range: object.start..at, text: batch.text, known: Some(batch.clone()) });
            } else {
                at = object.end;
                count += 1;
                pending.push(object);
            }
        }
        if count < LEAST_OBJECTS || self.objects_cut + count > MOST_OBJECTS {
            return Err(at);
        }
        self.objects_cut += count;
        stretches.extend(self.stretch_of(&pending));
        Ok(stretches)
    }

    fn hash_of(&self, object: &Range<usize>) -> u64 {
        xxh3_64(&self.text.as_bytes()[object.clone()])
    }

    fn known_at(&self, first_object: &Range<usize>) -> Option<&'a Arc<Batch>> {
        if self.known.0.is_empty() {
            return None;
        }
        let batch = self.known.0.get(&self.hash_of(first_object))?;
        let text = self.text.as_bytes()[first_object.start..].get(..batch.text.length)?;
        (xxh3_128(text) == batch.text.whole).then_some(batch)
    }

    fn stretch_of(&self, objects: &[Range<usize>]) -> Option<Stretch> {
        let range = objects.first()?.start..objects.last()?.end;
        let whole = xxh3_128(&self.text.as_bytes()[range.clone()]);
        let text = Fingerprint { first_object: self.hash_of(&objects[0]), whole, length: range.len() };
        Some(Stretch { range, text, known: None })
    }
}

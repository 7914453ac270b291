//! Looking at the files now and then, for the changes of which no event tells.
//!
//! Shares send none, and neither does a save through a hard link, or behind a link that now leads elsewhere.
//! A round asks only for each file's facts. Bytes are read when those give cause.

use std::fs::Metadata;
use std::time::{Duration, Instant, SystemTime};

use rustc_hash::FxHashMap;

use crate::read::{Dependency, Listing, Stamp, Trace};

/// A file's time may be this coarse, so until then only its bytes can show a second save.
const CLOCK_GRAIN: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Patrol {
    sightings: FxHashMap<Dependency, Sighting>,
}

struct Sighting {
    /// What the snapshot had at the time.
    stamp: Stamp,
    /// None if nothing was there.
    fingerprint: Option<Fingerprint>,
    /// When to compare the contents, even if the fingerprint has stayed the same.
    second_look: Option<Instant>,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Fingerprint {
    /// Tells one file from another that has taken its place.
    identity: Identity,
    length: u64,
    modified: Option<SystemTime>,
    /// When the contents or the permissions last changed, which no program can set back.
    changed: (i64, i64),
}

#[cfg(unix)]
type Identity = u64;
#[cfg(not(unix))]
type Identity = Option<SystemTime>;

impl Fingerprint {
    fn of(dependency: &Dependency) -> Option<Self> {
        let metadata = std::fs::metadata(&dependency.path).ok()?;
        let whole = Self::from(&metadata);
        // Of a folder that is not listed, it does not matter what it holds.
        if metadata.is_dir() && dependency.listing.is_none() {
            return Some(Self { identity: whole.identity, ..Self::default() });
        }
        Some(whole)
    }

    fn is_recent(&self) -> bool {
        self.modified.is_some_and(|modified| modified + CLOCK_GRAIN > SystemTime::now())
    }
}

impl From<&Metadata> for Fingerprint {
    fn from(metadata: &Metadata) -> Self {
        #[cfg(unix)]
        let (identity, changed) = {
            use std::os::unix::fs::MetadataExt;
            (metadata.ino(), (metadata.ctime(), metadata.ctime_nsec()))
        };
        #[cfg(not(unix))]
        let (identity, changed) = (metadata.created().ok(), (0, 0));
        Self { identity, length: metadata.len(), modified: metadata.modified().ok(), changed }
    }
}

impl Patrol {
    /// Takes note of the files that a new snapshot has read. Returns those that have changed again already.
    pub fn adopt(&mut self, trace: &Trace) -> Vec<Dependency> {
        self.sightings.retain(|dependency, _| trace.dependencies.contains_key(dependency));
        let mut changed = Vec::new();
        for (dependency, &stamp) in &trace.dependencies {
            let earlier = self.sightings.get(dependency);
            if earlier.is_some_and(|earlier| earlier.stamp == stamp) {
                continue;
            }
            let fingerprint = Fingerprint::of(dependency);
            // A share's clock may be far from ours, so a file that was just saved is recent whatever its time says.
            let is_recent = earlier.is_some() || fingerprint.is_some_and(|fingerprint| fingerprint.is_recent());
            let second_look = if is_recent { second_look_at(dependency) } else { None };
            self.sightings.insert(dependency.clone(), Sighting { stamp, fingerprint, second_look });
            if dependency.seems_changed(stamp) {
                changed.push(dependency.clone());
            }
        }
        changed
    }

    /// The files that are no longer as the snapshot read them.
    pub fn round(&mut self) -> Vec<Dependency> {
        let mut changed = Vec::new();
        for (dependency, sighting) in &mut self.sightings {
            if sighting.look_again(dependency) {
                changed.push(dependency.clone());
            }
        }
        changed
    }
}

impl Sighting {
    /// Tells whether the file has changed.
    fn look_again(&mut self, dependency: &Dependency) -> bool {
        let fingerprint = Fingerprint::of(dependency);
        if fingerprint != self.fingerprint {
            self.fingerprint = fingerprint;
            self.second_look = second_look_at(dependency);
            // With no contents to compare, the change may be a link's new target, or a permission to read.
            return self.stamp.content.is_none() || dependency.has_changed(self.stamp);
        }
        let is_due = self.second_look.take_if(|time| *time <= Instant::now()).is_some();
        is_due && dependency.has_changed(self.stamp)
    }
}

fn second_look_at(dependency: &Dependency) -> Option<Instant> {
    // A file does not turn into a map and keep its length.
    (dependency.listing != Some(Listing::PossibleMap)).then(|| Instant::now() + CLOCK_GRAIN)
}

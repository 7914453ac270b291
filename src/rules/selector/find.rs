//! All that a selector matches in a map.

use rayon::prelude::*;

use super::Selector;
use crate::map::{Map, Usage};
use crate::rules::{Matcher, Subject};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Matches {
    /// Indices into the map's objects.
    pub objects: Vec<usize>,
    /// Each painted gid that matches, with the index of its layer.
    pub painted: Vec<(usize, Usage)>,
}

impl Matches {
    pub fn cell_count(&self) -> usize {
        self.painted.iter().map(|(_, used)| used.count).sum()
    }
}

impl Selector {
    pub fn find(&self, map: &Map, matcher: Matcher) -> Matches {
        let is_match = |index: &usize| self.matches(&Subject::object(map, &map.objects[*index]), matcher);
        let objects = (0..map.objects.len()).into_par_iter().with_min_len(2048).filter(is_match).collect();
        let mut painted = Vec::new();
        for (layer, _, cells) in map.tile_layers() {
            for used in cells.usage() {
                let subject = map.tile(used.gid).map(|tile| Subject::cell(map, Some(layer), tile));
                if subject.is_some_and(|subject| self.matches(&subject, matcher)) {
                    painted.push((layer, *used));
                }
            }
        }
        Matches { objects, painted }
    }
}

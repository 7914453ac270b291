//! The rules that have been clicked together, and are not saved yet.

use std::sync::Arc;

use super::DraftRule;
use super::merge::merged;
use crate::rules::{Kind, Thing};

#[derive(Debug, Clone, Default)]
pub struct Draft {
    /// In the order in which they were made.
    pub rules: Vec<DraftRule>,
}

impl Draft {
    /// Returns its index.
    pub fn add(&mut self, rule: DraftRule) -> usize {
        self.rules.retain(|earlier| !rule.replaces(earlier));
        self.rules.push(rule);
        self.rules.len() - 1
    }

    /// As the file will have them.
    pub fn things(&self) -> Vec<Thing> {
        let mut things: Vec<_> = self.rules.iter().filter_map(DraftRule::to_thing).collect();
        // A wide rule would otherwise undo a spawn that was clicked before it.
        things.sort_by_key(|thing| thing.also.contains(&Kind::Spawn));
        merged(things)
    }

    /// What goes over the file; None if there is nothing.
    pub fn text(&self) -> Option<Arc<str>> {
        let tables: Vec<_> = self.things().iter().map(Thing::to_string).collect();
        (!tables.is_empty()).then(|| tables.join("\n").into())
    }
}

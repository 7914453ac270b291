//! What differs in how a world lays out its maps.

use std::path::Path;

use super::edit::Edits;
use super::pairing::Pairing;
use super::{Both, Change, ChangeKind, Changed, Field, Side};
use crate::problem::file_name;
use crate::snapshot::Snapshot;

/// Which of two worlds' parts show the same map; one that only one world has stands alone.
pub fn paired_parts(worlds: Both<&Snapshot>) -> Vec<Both<Option<usize>>> {
    let path = |side: Side, index: usize| -> &Path { worlds[side].parts[index].level.map.path() };
    let mut pairing = Pairing::new(worlds.map(|world| world.parts.len()));
    pairing.pair_in_order(|side, index| path(side, index).strip_prefix(worlds[side].path.parent()?).ok());
    pairing.pair_in_order(|side, index| path(side, index).file_name());
    pairing.pair_in_order(|side, index| path(side, index).file_stem());
    let alone = |side: Side| pairing.unpaired(side).map(move |index| Both::only(side, index));
    pairing.pairs().map(|pair| pair.map(Some)).chain(alone(Side::Old)).chain(alone(Side::New)).collect()
}

pub fn layout_changes(worlds: Both<&Snapshot>) -> Vec<Change> {
    let change_of = |index: Both<Option<usize>>| {
        let parts = Both::from_fn(|side| index[side].map(|index| &worlds[side].parts[index]));
        let subject = Changed::Placement { map: file_name(parts.new.or(parts.old)?.level.map.path()) };
        let Some(parts) = parts.transpose() else {
            return Some(Change::new(
                if parts.new.is_some() { ChangeKind::Added } else { ChangeKind::Removed },
                subject,
            ));
        };
        let mut edits = Edits::default();
        edits.compare(Field::Position, parts.map(|part| part.position));
        Change::edited(edits, || subject)
    };
    paired_parts(worlds).into_iter().filter_map(change_of).collect()
}

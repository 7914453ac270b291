//! The objects of a layer or of a tile, whether parsed with their file or in batches.

use std::sync::Arc;

use rayon::prelude::*;

use super::batches::{Batch, Stretch};
use super::node::{self, Item, Node};
use super::object::object;
use super::parsing::File;
use crate::map::{Object, Properties, Value};
use crate::problem::Problem;

pub struct ObjectList(Vec<Piece>);

enum Piece {
    One(Box<Object>),
    /// With the byte offset at which it now starts.
    Many(Arc<Batch>, usize),
}

impl ObjectList {
    pub fn of(file: File, group: &Node) -> Result<Self, Problem> {
        let mut pieces = Vec::new();
        for item in group.list("objects") {
            match item {
                Item::Node(node) => pieces.push(Piece::One(object(file, node).into())),
                Item::Batches(stretches) => {
                    let read = |stretch: &Stretch| Ok(Piece::Many(batch(file, stretch)?, stretch.range.start));
                    pieces.extend(stretches.par_iter().map(read).collect::<Result<Vec<_>, Problem>>()?);
                }
                _ => {}
            }
        }
        Ok(Self(pieces))
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|piece| if let Piece::Many(batch, _) = piece { batch.objects.len() } else { 1 }).sum()
    }

    pub fn add_to(self, objects: &mut Vec<Object>, layer: usize) {
        for piece in self.0 {
            match piece {
                Piece::One(object) => objects.push(Object { layer, ..*object }),
                Piece::Many(batch, start) => {
                    let shift = start.wrapping_sub(batch.start);
                    objects.extend(batch.objects.iter().map(|object| {
                        let mut object = object.clone();
                        object.layer = layer;
                        object.at = object.at.wrapping_add(shift);
                        shift_offsets(&mut object.properties, shift);
                        object
                    }));
                }
            }
        }
    }
}

fn batch(file: File, stretch: &Stretch) -> Result<Arc<Batch>, Problem> {
    let batch = match &stretch.known {
        Some(known) => known.clone(),
        None => {
            let (objects, trace) = file.reader.traced(|reader| {
                let file = file.read_by(reader);
                node::with_objects(file.source, stretch.range.clone(), |items| {
                    items.iter().filter_map(Item::node).map(|node| object(file, node)).collect()
                })
            });
            let folder = file.folder().to_owned();
            Arc::new(Batch { text: stretch.text, start: stretch.range.start, objects: objects?, trace, folder })
        }
    };
    file.reader.absorb(&batch.trace);
    // A problem points into this version of the file, so it must be found anew in the next.
    if batch.trace.problems.is_empty() {
        file.reader.loader.keep_batch(&file.source.path, batch.clone());
    }
    Ok(batch)
}

fn shift_offsets(properties: &mut Properties, shift: usize) {
    for property in &mut properties.0 {
        property.at = property.at.wrapping_add(shift);
        property.value_at = property.value_at.wrapping_add(shift);
        if let Value::Class(members) | Value::List(members) = &mut property.value {
            shift_offsets(members, shift);
        }
    }
}

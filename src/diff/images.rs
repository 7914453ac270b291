//! What differs between two images. Nothing is said of the pixels of one that could not be read.

use std::sync::Arc;

use super::edit::Edits;
use super::{Both, Field};
use crate::map::{Image, ImageRef, Page, Sprite};

pub(super) fn file_name(image: &ImageRef) -> Option<&str> {
    image.path.as_ref()?.file_name()?.to_str()
}

pub(super) fn compare_files(edits: &mut Edits, images: Both<Option<&ImageRef>>) {
    edits.compare(Field::Image, images.map(|image| image.and_then(file_name)));
    if let Some(named) = images.transpose() {
        edits.compare(Field::Readable, named.map(|image| image.image.is_some()));
    }
    if let Some(read) = images.map(|image| image?.image.as_ref()).transpose() {
        edits.compare(Field::ImageSize, read.map(|image| image.bitmap.size));
    }
}

pub(super) fn pixels_differ(images: Both<&ImageRef>) -> bool {
    let Some(Both { old, new }) = images.map(|image| image.image.as_ref()).transpose() else { return false };
    !Arc::ptr_eq(old, new) && (old.bitmap != new.bitmap || flipbooks_differ(old, new))
}

/// An Aseprite file's later frames, timing and tags.
fn flipbooks_differ(old: &Image, new: &Image) -> bool {
    let (Some(old), Some(new)) = (&old.flipbook, &new.flipbook) else { return false };
    let same_page = |(old, new): (&Page, &Page)| old.ms == new.ms && old.image.bitmap == new.image.bitmap;
    old.tags != new.tags || old.pages.len() != new.pages.len() || !old.pages.iter().zip(&new.pages).all(same_page)
}

pub(super) fn sprites_differ(Both { old, new }: Both<Sprite>) -> bool {
    fn rows(sprite: Sprite<'_>) -> impl Iterator<Item = &[u32]> {
        let rect = sprite.rect.intersection(sprite.image.bitmap.bounds());
        let columns = rect.min.x as usize..rect.max.x.max(rect.min.x) as usize;
        (rect.min.y..rect.max.y).filter_map(move |y| sprite.image.bitmap.row(y).get(columns.clone()))
    }
    !rows(old).eq(rows(new))
}

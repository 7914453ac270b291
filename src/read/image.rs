//! The images that Tiled's files name or embed.

use std::path::Path;
use std::sync::Arc;

use glam::IVec2;

use super::decode::Undecoded;
use super::files::has_extension;
use super::loader::Reader;
use super::node::Node;
use super::parsing::File;
use super::paths::resolve;
use super::tile_data;
use crate::map::{Color, Image, ImageRef};
use crate::problem::{Code, Problem};

#[derive(Clone, Copy)]
pub enum Wanted {
    /// Pixels, with those of one colour made transparent.
    Pixels(Option<Color>),
    Size,
}

/// The image that a tileset, tile or layer names or embeds. One that fails is reported, and has no pixels.
pub fn image_ref(file: File, node: &Node, wanted: Wanted) -> Option<ImageRef> {
    let written = node.text("image");
    if written.is_empty() && node.text("imagedata").is_empty() {
        return None;
    }
    let at = node.offset_of("image");
    let stated = file.pair(node, "imagewidth", "imageheight", 0.0).as_ivec2();
    let stated_size = Some(stated).filter(|size| size.min_element() > 0 && size.max_element() <= 1 << 16);
    let path = (!written.is_empty()).then(|| file.resolve(written));
    let with_size = |image: Arc<Image>| (image.bitmap.size, Some(image));
    let read = match (&path, wanted) {
        (Some(path), Wanted::Size) if !is_map(path) => file.reader.image_size(path).map(|size| (size, None)),
        (Some(path), _) => file.reader.image(path, wanted.transparent()).map(with_size),
        (None, _) => embedded(file, node, wanted.transparent()).map(with_size),
    };
    let (size, image) = read.unwrap_or_else(|problem| {
        file.reader.report_named(problem, file.source, at);
        (stated_size.unwrap_or_default(), None)
    });
    Some(ImageRef { path, image, size, stated_size, at })
}

fn embedded(file: File, node: &Node, transparent: Option<Color>) -> Result<Arc<Image>, Problem> {
    let bytes = tile_data::from_base64(node.text("imagedata")).map_err(|error| error.to_string());
    let image =
        bytes.and_then(|bytes| Undecoded::new(&bytes, node.text("imageformat"), &|_| None)?.decode(transparent));
    let fault = |cause| file.fault(node.offset_of("imagedata"), format!("the embedded image is unreadable: {cause}"));
    image.map(Arc::new).map_err(fault)
}

impl Wanted {
    fn transparent(self) -> Option<Color> {
        match self {
            Self::Pixels(color) => color,
            Self::Size => None,
        }
    }
}

fn is_map(path: &Path) -> bool {
    has_extension(path, &["tmx", "tmj", "json"])
}

fn unreadable(path: &Arc<Path>, cause: String) -> Problem {
    Problem::error(Code::BadFile, path.clone(), format!("cannot be read as an image: {cause}"))
}

impl Reader<'_> {
    fn image(&self, path: &Arc<Path>, transparent: Option<Color>) -> Result<Arc<Image>, Problem> {
        let variant = transparent.map_or(0, |color| color.with_alpha(255).premultiplied().into());
        self.memo(path, variant, |reader| {
            if is_map(path) {
                let bitmap = (reader.loader.rasterise)(&*reader.map(path)?);
                return bitmap.map(Image::new).map_err(|cause| unreadable(path, cause));
            }
            reader.with_undecoded(path, |image| image.decode(transparent))
        })
    }

    fn image_size(&self, path: &Arc<Path>) -> Result<IVec2, Problem> {
        self.with_undecoded(path, |image| Ok(image.size))
    }

    fn with_undecoded<T>(
        &self,
        path: &Arc<Path>,
        then: impl FnOnce(Undecoded) -> Result<T, String>,
    ) -> Result<T, Problem> {
        let bytes = self.bytes(path)?;
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let read_linked = |written: &str| self.bytes(&resolve(path.parent()?, written)).ok();
        Undecoded::new(&bytes, &extension, &read_linked).and_then(then).map_err(|cause| unreadable(path, cause))
    }
}

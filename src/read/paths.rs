//! Paths as Tiled's files write them.

use std::borrow::Cow;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use path_clean::PathClean;
use percent_encoding::percent_decode_str;

/// Stand-ins for the files that are built into Tiled, which it names `:/NAME`.
const BUILT_IN: [(&str, &[u8]); 2] = [
    (":/automap-tiles.tsx", include_bytes!("../../assets/automapping/tiles.tsx")),
    (":/automap-tiles.svg", include_bytes!("../../assets/automapping/tiles.svg")),
];

pub fn built_in(path: &Path) -> Option<&'static [u8]> {
    BUILT_IN.into_iter().find(|(name, _)| path == Path::new(name)).map(|(_, bytes)| bytes)
}

/// The file that a path in a Tiled file names.
pub fn resolve(folder: &Path, written: &str) -> Arc<Path> {
    let written = written.replace('\\', "/");
    let resource = written.trim_prefix("qrc");
    if resource.starts_with(":/") {
        return Path::new(resource).into();
    }
    folder.join(&*from_file_url(&written).unwrap_or(Cow::Borrowed(&written))).clean().into()
}

/// Whether a path names something on the web, or inside Tiled or a game.
pub fn is_url(written: &str) -> bool {
    let is_resource = written.starts_with(":/") || written.starts_with("qrc:/") || written.starts_with("ext:");
    is_resource || written.contains("://") && from_file_url(written).is_none()
}

fn from_file_url(url: &str) -> Option<Cow<'_, str>> {
    let (scheme, rest) = url.split_once(':')?;
    if !scheme.eq_ignore_ascii_case("file") {
        return None;
    }
    // Any other host stays, as `//host/share` is how Windows names one.
    let local = ["//localhost", "//"].into_iter().filter_map(|host| rest.strip_prefix(host));
    let path = local.into_iter().find(|path| path.starts_with('/')).unwrap_or(rest);
    let has_drive =
        cfg!(windows) && path.split('/').find(|part| !part.is_empty()).is_some_and(|top| top.ends_with(':'));
    Some(percent_decode_str(if has_drive { path.trim_start_matches('/') } else { path }).decode_utf8_lossy())
}

/// How a file in `folder` would name `target`.
pub fn written_from(folder: &Path, target: &Path) -> String {
    let Some(shared) = folder.ancestors().find(|above| target.starts_with(above)) else {
        return target.to_string_lossy().replace('\\', "/");
    };
    let depth = shared.components().count();
    let up = folder.components().skip(depth).map(|_| Component::ParentDir);
    let path: PathBuf = up.chain(target.components().skip(depth)).collect();
    path.clean().to_string_lossy().replace('\\', "/")
}

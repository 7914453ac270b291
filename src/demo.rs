//! The demo game that is built into the program.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

static DEMO: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/demo");
const FIRST_LEVEL: &str = "meadow.tmj";

/// Writes whichever of the demo's files a folder lacks, and returns the first level. Edits are never overwritten.
pub fn unpack(folder: &Path) -> io::Result<PathBuf> {
    let mut pending = vec![&DEMO];
    while let Some(dir) = pending.pop() {
        fs::create_dir_all(folder.join(dir.path()))?;
        for file in dir.files() {
            match File::create_new(folder.join(file.path())) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                created => created?.write_all(file.contents())?,
            }
        }
        pending.extend(dir.dirs());
    }
    Ok(folder.join(FIRST_LEVEL))
}

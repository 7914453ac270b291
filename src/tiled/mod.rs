//! Working with the Tiled editor: its extension, what that sends, and opening files there.

mod inbox;

use std::io;
use std::path::{Path, PathBuf};

pub use inbox::{Inbox, TiledState};

use crate::system;

const SCRIPT: &str = include_str!("../../assets/extension/tilescope.js");

/// Where Tiled looks for a user's extensions.
pub fn extensions_folder() -> io::Result<PathBuf> {
    let base = directories::BaseDirs::new().ok_or_else(|| io::Error::other("there is no home folder"))?;
    let settings = match std::env::consts::OS {
        "windows" => base.config_local_dir().join("Tiled"),
        "macos" => base.preference_dir().join("Tiled"),
        _ => base.config_dir().join("tiled"),
    };
    Ok(settings.join("extensions"))
}

/// Writes the extension, set up to start this very program. Returns its file.
pub fn install_extension(folder: &Path, inbox: &Inbox) -> io::Result<PathBuf> {
    // As JSON strings, so that no path can become code.
    let quoted = |path: &Path| serde_json::Value::from(path.to_string_lossy()).to_string();
    let settings =
        format!("const PROGRAM = {};\nconst INBOX = {};\n", quoted(&std::env::current_exe()?), quoted(&inbox.folder));
    let file = folder.join("tilescope.js");
    std::fs::create_dir_all(folder)?;
    std::fs::create_dir_all(&inbox.folder)?;
    std::fs::write(
        &file,
        format!("// Written by `tilescope install-extension`, which replaces it when run again.\n{settings}\n{SCRIPT}"),
    )?;
    Ok(file)
}

pub fn open_in_tiled(file: &Path) -> io::Result<()> {
    // An absolute path can never be taken for an option.
    let file = std::path::absolute(file)?;
    let installed = ["/Applications/Tiled.app/Contents/MacOS/Tiled", r"C:\Program Files\Tiled\tiled.exe"]
        .into_iter()
        .find(|path| Path::new(path).exists());
    let program = std::env::var_os("TILED").unwrap_or_else(|| installed.unwrap_or("tiled").into());
    system::start_detached(system::command(program).arg(file))
}

//! Working with the Tiled editor: its extension, what that sends, and opening files there.

mod inbox;

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub use inbox::{Inbox, TiledState};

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

/// Starts a program that outlives this one.
pub fn start_detached(command: &mut Command) -> io::Result<()> {
    let mut child = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    std::thread::spawn(move || child.wait());
    Ok(())
}

pub fn open_in_tiled(file: &Path) -> io::Result<()> {
    // An absolute path can never be taken for an option.
    let file = std::path::absolute(file)?;
    let installed = ["/Applications/Tiled.app/Contents/MacOS/Tiled", r"C:\Program Files\Tiled\tiled.exe"]
        .into_iter()
        .find(|path| Path::new(path).exists());
    let program = std::env::var_os("TILED").unwrap_or_else(|| installed.unwrap_or("tiled").into());
    start_detached(Command::new(program).arg(file))
}

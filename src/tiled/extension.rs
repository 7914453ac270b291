//! Installing the script in Tiled, and telling whether the one that is there is current.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use super::Inbox;
use super::places::{self, Home, Packaging};
use crate::write::write_atomically;

/// A module, so that its names are its own. Tiled gives all `.js` extensions one scope.
const FILE: &str = "tilescope.mjs";
const FILE_OF_0_1_0: &str = "tilescope.js";
const FIRST_LINE: &str = "// Written by `tilescope install-extension`, which replaces it when run again.\n";
const SCRIPT: &str = concat!(
    include_str!("../../assets/extension/edits.js"),
    "\n",
    include_str!("../../assets/extension/link.js"),
    "\n",
    include_str!("../../assets/extension/commands.js"),
);

/// What an install did, in sentences.
pub struct Installation(pub Vec<String>);

/// Differs whenever the script does.
pub fn edition() -> String {
    format!("{:016x}", xxh3_64(SCRIPT.as_bytes()))
}

/// Writes the extension, set up to start this very program, into `folder` or else for every Tiled that is found.
pub fn install(folder: Option<&Path>, inbox: &Inbox) -> io::Result<Installation> {
    if let Some(folder) = folder {
        return Ok(Installation(vec![installed(&write_script(folder, inbox)?)]));
    }
    let mut homes = places::homes();
    let mut sentences = Vec::new();
    if homes.is_empty() {
        homes.push(places::ordinary_home().ok_or_else(|| io::Error::other("there is no home folder"))?);
    }
    for home in homes {
        sentences.push(install_for(&home, inbox)?);
    }
    if !places::program().is_some_and(|program| program.is_file()) {
        let advice = "If yours is a portable one, it will not see this: set TILED to its program and install again.";
        sentences.push(format!("Tiled's program was not found. {advice}"));
    }
    Ok(Installation(sentences))
}

fn install_for(home: &Home, inbox: &Inbox) -> io::Result<String> {
    if home.packaging == Packaging::Snap {
        return Ok("Tiled's Snap will not see the extension: its sandbox hides Tilescope's folder.".to_owned());
    }
    let sentence = installed(&write_script(&home.extensions(), inbox)?);
    Ok(match home.packaging {
        Packaging::Flatpak => format!("{sentence} Tiled's Flatpak cannot start programs, so open Tilescope first."),
        _ => sentence,
    })
}

fn installed(file: &Path) -> String {
    format!("Installed {}. Its commands are in Tiled's Map menu.", file.display())
}

fn write_script(folder: &Path, inbox: &Inbox) -> io::Result<PathBuf> {
    let program = quoted(&std::env::current_exe()?);
    let script = format!("{FIRST_LINE}const PROGRAM = {program};\n{}{}\n{SCRIPT}", inbox_line(inbox), edition_line());
    let file = folder.join(FILE);
    let write = || {
        fs::create_dir_all(folder)?;
        write_atomically(&file, |file| file.write_all(script.as_bytes()))?;
        let old = folder.join(FILE_OF_0_1_0);
        if script_at(&old).is_some() {
            fs::remove_file(old)?;
        }
        Ok(())
    };
    write().map_err(|error: io::Error| io::Error::other(format!("cannot install in {}: {error}", folder.display())))?;
    fs::create_dir_all(&inbox.folder)?;
    Ok(file)
}

/// As a JSON string, so that no path can become code.
fn quoted(path: &Path) -> String {
    serde_json::Value::from(path.to_string_lossy()).to_string()
}

fn inbox_line(inbox: &Inbox) -> String {
    format!("const INBOX = {};\n", quoted(&inbox.folder))
}

fn edition_line() -> String {
    format!("const EDITION = \"{}\";\n", edition())
}

/// None if there is no such file, or it is somebody else's.
fn script_at(file: &Path) -> Option<String> {
    fs::read_to_string(file).ok().filter(|script| script.starts_with(FIRST_LINE))
}

/// The installed scripts that talk to this inbox.
fn scripts_for(inbox: &Inbox) -> Vec<String> {
    let mut scripts = Vec::new();
    for home in places::homes() {
        scripts.extend([FILE, FILE_OF_0_1_0].iter().filter_map(|name| script_at(&home.extensions().join(name))));
    }
    scripts.retain(|script| script.contains(&inbox_line(inbox)));
    scripts
}

pub fn is_installed(inbox: &Inbox) -> bool {
    scripts_for(inbox).iter().any(|script| script.contains(&edition_line()))
}

pub fn has_outdated_script(inbox: &Inbox) -> bool {
    scripts_for(inbox).iter().any(|script| !script.contains(&edition_line()))
}

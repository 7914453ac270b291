//! Where Tiled and its settings are, in each of the ways that it can be installed.

use std::path::PathBuf;

use directories::BaseDirs;

const FLATPAK: &str = "org.mapeditor.Tiled";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Packaging {
    Ordinary,
    /// It keeps its settings beside its program, because a `tiled.ini` is there.
    Portable,
    Flatpak,
    Snap,
}

/// The folder in which one Tiled keeps its settings.
#[derive(Debug, Clone)]
pub struct Home {
    pub packaging: Packaging,
    pub folder: PathBuf,
}

impl Home {
    pub fn extensions(&self) -> PathBuf {
        self.folder.join("extensions")
    }
}

/// The program that `TILED` names, or else one on the `PATH` or in a usual place.
pub fn program() -> Option<PathBuf> {
    let named = std::env::var_os("TILED").filter(|named| !named.is_empty()).map(PathBuf::from);
    if let Some(named) = named {
        return Some(on_path(&named).unwrap_or(named));
    }
    let mut usual = vec![
        PathBuf::from("/Applications/Tiled.app/Contents/MacOS/Tiled"),
        PathBuf::from("/var/lib/flatpak/exports/bin").join(FLATPAK),
    ];
    usual.extend(std::env::var_os("ProgramFiles").map(|programs| PathBuf::from(programs).join("Tiled/tiled.exe")));
    usual.extend(BaseDirs::new().map(|base| base.data_dir().join("flatpak/exports/bin").join(FLATPAK)));
    let name = PathBuf::from("tiled").with_extension(std::env::consts::EXE_EXTENSION);
    on_path(&name).or_else(|| usual.into_iter().find(|program| program.is_file()))
}

fn on_path(name: &std::path::Path) -> Option<PathBuf> {
    let folders = std::env::var_os("PATH")?;
    std::env::split_paths(&folders).map(|folder| folder.join(name)).find(|program| program.is_file())
}

/// Where an ordinary Tiled keeps its settings, whether or not there is one.
pub fn ordinary_home() -> Option<Home> {
    let base = BaseDirs::new()?;
    let folder = match std::env::consts::OS {
        "windows" => base.config_local_dir().join("Tiled"),
        "macos" => base.preference_dir().join("Tiled"),
        _ => base.config_dir().join("tiled"),
    };
    Some(Home { packaging: Packaging::Ordinary, folder })
}

/// The settings of each Tiled that there is a sign of.
pub fn homes() -> Vec<Home> {
    let mut homes = Vec::new();
    let program = program().and_then(|program| dunce::canonicalize(program).ok());
    let beside_program = program.as_deref().and_then(|program| program.parent());
    let portable = beside_program.filter(|folder| folder.join("tiled.ini").is_file());
    homes.extend(portable.map(|folder| Home { packaging: Packaging::Portable, folder: folder.to_owned() }));

    if let Some(base) = BaseDirs::new() {
        let flatpak = base.home_dir().join(".var/app").join(FLATPAK);
        if flatpak.is_dir() || program.as_ref().is_some_and(|program| program.ends_with(FLATPAK)) {
            homes.push(Home { packaging: Packaging::Flatpak, folder: flatpak.join("config/tiled") });
        }
        let snap = base.home_dir().join("snap/tiled/current");
        if snap.is_dir() {
            homes.push(Home { packaging: Packaging::Snap, folder: snap.join(".config/tiled") });
        }
    }

    // What a Flatpak or a Snap puts on the `PATH` leads to a launcher of another name.
    let is_launcher = |program: &PathBuf| program.ends_with(FLATPAK) || program.ends_with("snap");
    let has_ordinary_program = portable.is_none() && program.is_some_and(|program| !is_launcher(&program));
    homes.extend(ordinary_home().filter(|home| has_ordinary_program || home.folder.is_dir()));
    homes
}

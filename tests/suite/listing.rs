//! Which maps a folder stands for, and what is read to find that out.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use tilescope::read::{Child, Dependency, Disk, Entry, Storage};
use tilescope::snapshot::{Request, Snapshot, new_loader};

use crate::saves::Watched;
use crate::support::*;

fn with_maps(names: &[&str]) -> Folder {
    let folder = Folder::new();
    for name in names {
        folder.json(name, &with(one_tile(0), serde_json::json!({"tilesets": []})));
    }
    folder
}

fn listed(snapshot: &Snapshot, folder: &Folder) -> Vec<String> {
    let short = |path: &PathBuf| path.strip_prefix(&folder.path).unwrap().to_string_lossy().replace('\\', "/");
    snapshot.listing.iter().map(short).collect()
}

#[test]
fn what_git_ignores_is_neither_listed_nor_watched() {
    let folder =
        with_maps(&["game/a.tmj", "game/a.old.tmj", "game/dist/b.tmj", "game/more/c.old.tmj", "game/more/d.json"]);
    folder.write(".git/HEAD", "");
    folder.write(".gitignore", "\u{feff}dist/\r\n*.old.tmj\r\n");
    folder.write("game/more/.gitignore", "!c.old.tmj");
    let snapshot = Snapshot::open(folder.at("game"));
    assert_eq!(listed(&snapshot, &folder), ["game/a.tmj", "game/more/c.old.tmj", "game/more/d.json"]);
    assert!(!snapshot.trace.dependencies.keys().any(|dependency| dependency.path.starts_with(folder.at("game/dist"))));
}

#[test]
fn an_ignored_folder_that_is_asked_for_by_name_is_listed() {
    let folder = with_maps(&["dist/maps/a.tmj"]);
    folder.write(".git/HEAD", "");
    folder.write(".gitignore", "*");
    assert_eq!(listed(&Snapshot::open(folder.at("dist")), &folder), ["dist/maps/a.tmj"]);
}

#[test]
fn the_list_follows_new_maps_new_rules_and_a_file_that_becomes_a_map() {
    let folder = with_maps(&["a.tmj"]);
    folder.write("deep/later.json", "{}");
    let mut watched = Watched::new(folder.path.clone(), false);
    folder.json("deep/later.json", &one_tile(1));
    watched.until(|snapshot| listed(snapshot, &folder) == ["a.tmj", "deep/later.json"]);
    folder.json("new.v2/b.tmj", &one_tile(1));
    watched.until(|snapshot| listed(snapshot, &folder) == ["a.tmj", "deep/later.json", "new.v2/b.tmj"]);
    folder.write(".gitignore", "deep");
    watched.until(|snapshot| listed(snapshot, &folder) == ["a.tmj", "new.v2/b.tmj"]);
}

#[test]
fn saving_json_that_is_no_map_starts_no_reload() {
    let folder = with_maps(&["a.tmj"]);
    folder.write("scores.json", "[]");
    let mut watched = Watched::new(folder.path.clone(), false);
    folder.write("scores.json", "[1, 2]");
    watched.settled();
    assert_eq!(watched.seen.len(), 1);
}

/// The disk, with a record of the files and folders that were read.
#[derive(Default)]
struct Recorded(Mutex<Vec<PathBuf>>);

impl Storage for Recorded {
    fn entry(&self, path: &Path) -> io::Result<Entry> {
        Disk.entry(path)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.lock().unwrap().push(path.to_owned());
        Disk.read(path)
    }

    fn children(&self, folder: &Path) -> io::Result<Vec<Child>> {
        self.0.lock().unwrap().push(folder.to_owned());
        Disk.children(folder)
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        Disk.real_path(path)
    }
}

#[test]
fn a_save_reads_nothing_else_under_the_folder() {
    let folder = with_maps(&["a.tmj", "data/b.json"]);
    folder.write("data/items.json", "[]");
    let storage = Arc::new(Recorded::default());
    let mut loader = new_loader().reading_from(storage.clone());
    let request = Request { path: folder.path.clone(), ..Request::default() };
    Snapshot::load(&loader, &request, None);
    assert!(storage.0.lock().unwrap().drain(..).any(|path| path == folder.at("data/items.json")));

    loader.invalidate(&[Dependency { path: folder.at("a.tmj").into(), listing: None }].into_iter().collect());
    assert_eq!(listed(&Snapshot::load(&loader, &request, None), &folder), ["a.tmj", "data/b.json"]);
    let read = storage.0.lock().unwrap();
    assert!(read.contains(&folder.at("a.tmj")));
    assert!(!read.iter().any(|path| path.starts_with(folder.at("data"))), "{read:?}");
}

#[cfg(unix)]
#[test]
fn check_goes_into_linked_folders_once_and_tells_of_a_link_to_nothing() {
    use std::os::unix::fs::symlink;
    let folder = with_maps(&["game/own/a.tmj", "beside/b.tmj"]);
    let elsewhere = Folder::empty();
    elsewhere.write("broken.tmj", "{");
    symlink(&elsewhere.path, folder.at("game/shared.v2")).unwrap();
    symlink(&elsewhere.path, elsewhere.at("loop")).unwrap();
    symlink(&folder.path, folder.at("game/up")).unwrap();
    symlink(folder.at("game/own"), folder.at("game/alias")).unwrap();
    symlink(folder.at("unplugged"), folder.at("game/drive")).unwrap();
    assert_eq!(listed(&Snapshot::open(folder.at("game")), &folder), ["game/own/a.tmj", "game/shared.v2/broken.tmj"]);

    let output = folder.run(&["check", "game"]);
    assert_eq!(output.status, 1);
    assert!(output.out.contains("broken.tmj"), "{}", output.out);
    assert!(output.out.contains("no maps are read from drive"), "{}", output.out);
}

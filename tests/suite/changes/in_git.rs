//! `tilescope diff` against real repositories.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

use crate::support::*;

const PROGRAM: &str = env!("CARGO_BIN_EXE_tilescope");

pub fn git(folder: &Folder, arguments: &[&str]) -> String {
    let mut git = Command::new("git");
    git.current_dir(&folder.path).env("GIT_CONFIG_NOSYSTEM", "1").env("GIT_CONFIG_GLOBAL", folder.at("no-config"));
    git.args(["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "protocol.file.allow=always"]);
    let output = git.args(arguments).output().unwrap();
    assert!(output.status.success(), "git {arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

pub fn commit(folder: &Folder, subject: &str) {
    git(folder, &["add", "--all"]);
    git(folder, &["commit", "--quiet", "--message", subject]);
}

/// With a red `map.tmj` committed.
pub fn repository() -> Folder {
    let folder = Folder::new();
    git(&folder, &["init", "--quiet"]);
    folder.json("map.tmj", &one_tile(1));
    commit(&folder, "Start");
    folder
}

fn diff(folder: &Folder, arguments: &[&str]) -> Value {
    let output = folder.run(&[&["diff", "--format", "json"], arguments].concat());
    assert_eq!(output.err, "");
    output.json()
}

fn error_of(folder: &Folder, arguments: &[&str]) -> String {
    let output = folder.run(&[&["diff"], arguments].concat());
    assert_eq!(output.status, 1, "{}", output.out);
    output.err
}

fn all_white() -> Vec<u8> {
    png(16, 4, |_, _| WHITE)
}

fn files_under(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            files.extend(files_under(&path));
        } else {
            files.insert(path.clone(), std::fs::read(path).unwrap());
        }
    }
    files
}

#[test]
fn a_map_is_compared_with_head_or_any_revision_and_nothing_is_written() {
    let folder = repository();
    folder.json("map.tmj", &one_tile(2));
    commit(&folder, "Paint it green");
    folder.json("tiles.tsj", &tileset());
    let before = files_under(&folder.path);
    assert_eq!(diff(&folder, &["map.tmj"])["same"], true);
    assert_eq!(diff(&folder, &["map.tmj", "--against", "HEAD~1"])["cells"], 1);
    assert_eq!(diff(&folder, &["map.tmj", "--against", ":/Start"])["cells"], 1);
    assert_eq!(diff(&folder, &[".", "--against", "HEAD~1"])["maps"][0]["cells"], 1);
    assert_eq!(files_under(&folder.path), before);
}

#[test]
fn an_old_map_has_the_art_of_its_own_revision() {
    let folder = repository();
    folder.write("tiles.png", all_white());
    assert_eq!(diff(&folder, &["map.tmj"])["tiles"]["changed"][0]["tiles"], json!([0, 1, 2, 3]));
}

#[test]
fn a_map_is_followed_through_renames_though_its_tileset_moved_too() {
    let folder = repository();
    std::fs::create_dir(folder.at("art")).unwrap();
    git(&folder, &["mv", "tiles.tsj", "tiles.png", "art"]);
    git(&folder, &["mv", "map.tmj", "first level.tmj"]);
    let moved = |map: Value| with(map, json!({"tilesets": [{"firstgid": 1, "source": "art/tiles.tsj"}]}));
    folder.json("first level.tmj", &moved(one_tile(1)));
    commit(&folder, "Tidy");
    // On one line, it no longer looks like the first version to git.
    folder.write("first level.tmj", moved(one_tile(2)).to_string());
    commit(&folder, "Paint it green");
    let found = diff(&folder, &["first level.tmj", "--against", "HEAD~2"]);
    assert_eq!(found["renamed_from"], "map.tmj");
    assert_eq!(found["cells"], 1);
}

#[test]
fn a_folder_tells_of_maps_that_were_added_removed_or_never_tracked() {
    let folder = repository();
    folder.write("staged.tmj", map(2, 1, json!([])).to_string());
    git(&folder, &["add", "staged.tmj"]);
    folder.json("loose.tmj", &one_tile(3));
    std::fs::remove_file(folder.at("map.tmj")).unwrap();
    let found = diff(&folder, &["."]);
    let told: Vec<_> = found["maps"].as_array().unwrap().iter().map(|map| [&map["path"], &map["status"]]).collect();
    assert_eq!(json!(told), json!([["loose.tmj", "untracked"], ["map.tmj", "removed"], ["staged.tmj", "added"]]));
}

#[test]
fn art_in_git_lfs_is_read_from_its_store_or_else_the_fetch_is_named() {
    let folder = repository();
    let hash = "ab12".repeat(16);
    folder.write("tiles.png", format!("version https://git-lfs.github.com/spec/v1\noid sha256:{hash}\nsize 99\n"));
    commit(&folder, "Move the art to LFS");
    folder.write("tiles.png", sheet());
    assert!(folder.run(&["diff", "map.tmj"]).err.contains("git lfs fetch"));
    folder.write(&format!(".git/lfs/objects/ab/12/{hash}"), all_white());
    assert_eq!(diff(&folder, &["map.tmj"])["tiles"]["changed"][0]["what"], "art");
}

#[test]
fn art_in_a_submodule_comes_from_the_commit_that_was_recorded() {
    let art = repository();
    let folder = repository();
    git(&folder, &["submodule", "--quiet", "add", art.path.to_str().unwrap(), "art"]);
    folder.json("map.tmj", &with(one_tile(1), json!({"tilesets": [{"firstgid": 1, "source": "art/tiles.tsj"}]})));
    commit(&folder, "Share the art");
    folder.write("art/tiles.png", all_white());
    assert_eq!(diff(&folder, &["map.tmj"])["tiles"]["changed"][0]["what"], "art");
}

#[cfg(unix)]
#[test]
fn a_committed_link_is_followed_within_the_revision() {
    let folder = repository();
    std::os::unix::fs::symlink(".", folder.at("art")).unwrap();
    folder.json("tiles.tsj", &with(tileset(), json!({"image": "art/tiles.png"})));
    commit(&folder, "Link the art");
    folder.write("tiles.png", all_white());
    assert_eq!(diff(&folder, &["map.tmj"])["tiles"]["changed"][0]["what"], "art");
}

#[test]
fn art_that_git_does_not_track_is_todays_and_that_is_said() {
    let folder = repository();
    git(&folder, &["rm", "--quiet", "--cached", "tiles.png"]);
    git(&folder, &["commit", "--quiet", "--message", "Keep the art out"]);
    let output = folder.run(&["diff", "map.tmj", "--exit-code"]);
    assert_eq!(output.status, 0);
    assert!(output.err.contains("git does not track tiles.png"), "{}", output.err);
}

#[test]
fn a_revisions_name_is_never_an_option() {
    let folder = repository();
    let error = error_of(&folder, &["map.tmj", "--against=--output=written"]);
    assert!(error.contains("git knows no commit, branch or tag `--output=written`"), "{error}");
    assert!(!folder.at("written").exists());
}

#[test]
fn each_reason_for_having_no_old_version_is_named() {
    let folder = Folder::new();
    folder.json("map.tmj", &one_tile(1));
    assert!(error_of(&folder, &["map.tmj"]).contains("map.tmj is not in a git repository"));
    git(&folder, &["init", "--quiet"]);
    assert!(error_of(&folder, &["map.tmj"]).contains("no commits yet"));
    commit(&folder, "Start");
    folder.json("loose.tmj", &one_tile(1));
    assert!(error_of(&folder, &["loose.tmj"]).contains("loose.tmj is untracked"));
    assert!(error_of(&folder, &["absent.tmj"]).contains("no such file"));
    folder.write("map.tmj", "{\n<<<<<<< HEAD\n\"width\": 1\n=======\n\"width\": 2\n>>>>>>> other\n}\n");
    assert!(error_of(&folder, &["map.tmj"]).contains("conflict markers"));

    let without_git =
        Command::new(PROGRAM).args(["diff", "map.tmj"]).current_dir(&folder.path).env("PATH", "").output();
    assert!(String::from_utf8(without_git.unwrap().stderr).unwrap().contains("git is not installed"));
}

/// The second commit paints a cell and adds a property to its tile. The third repaints the art.
fn with_three_commits() -> Folder {
    let folder = repository();
    folder.json("map.tmj", &one_tile(2));
    let tile = json!({"id": 1, "properties": [property("worth", json!(5))]});
    folder.json("tiles.tsj", &with(tileset(), json!({"tiles": [tile]})));
    commit(&folder, "Paint it green");
    folder.write("tiles.png", all_white());
    commit(&folder, "Repaint");
    folder
}

fn program_for_a_shell() -> String {
    format!("'{}' diff", PROGRAM.replace('\\', "/"))
}

#[test]
fn as_a_diff_driver_it_finds_each_sides_own_tilesets() {
    let folder = with_three_commits();
    folder.write(".gitattributes", "*.tmj diff=tilescope\n");
    git(&folder, &["config", "diff.tilescope.command", &program_for_a_shell()]);
    let out = git(&folder, &["show", "--ext-diff", "HEAD~1", "--", "map.tmj"]);
    assert!(out.contains("map.tmj: 1 tile changed, 1 cell changed\n"), "{out}");

    folder.json("map.tmj", &one_tile(3));
    assert!(git(&folder, &["diff"]).contains("map.tmj: 1 cell changed\n"));
    assert!(git(&folder, &["show", "--ext-diff", "HEAD~2", "--", "map.tmj"]).contains("map.tmj: added\n"));

    git(&folder, &["mv", "map.tmj", "level.tmj"]);
    let out = git(&folder, &["diff", "HEAD"]);
    assert!(out.contains("level.tmj: renamed from map.tmj; 1 cell changed\n"), "{out}");
}

#[test]
fn as_a_difftool_it_finds_each_sides_own_tilesets() {
    let folder = with_three_commits();
    let command = format!(r#"{} "$LOCAL" "$REMOTE" --path "$MERGED""#, program_for_a_shell());
    git(&folder, &["config", "difftool.tilescope.cmd", &command]);
    git(&folder, &["config", "difftool.untold.cmd", &format!(r#"{} "$LOCAL" "$REMOTE""#, program_for_a_shell())]);
    folder.json("another/map.tmj", &one_tile(4));
    git(&folder, &["add", "another"]);
    for tool in [["--tool", "tilescope"], ["--tool", "untold"], ["--extcmd", &program_for_a_shell()]] {
        let out = git(&folder, &["difftool", "--no-prompt", tool[0], tool[1], "HEAD~2", "HEAD~1", "--", "map.tmj"]);
        assert!(out.contains("map.tmj: 1 tile changed, 1 cell changed\n"), "{out}");
    }
}

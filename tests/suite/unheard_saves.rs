//! Changes of which no file event tells, and faults of Tilescope's own, under the default way of watching.

use std::fs;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};

use serde_json::json;
use tilescope::problem::Code;
use tilescope::snapshot::{Request, Snapshot};
use tilescope::watch::{Analysis, Analyst, Job, Watcher};

use crate::saves::{PATIENCE, Watched, color};
use crate::support::*;

/// No event comes to the map's own folder, just as on a share.
#[test]
fn a_save_through_a_hard_link_shows_even_with_the_same_size_and_time() {
    let folder = Folder::new();
    let elsewhere = Folder::empty();
    let map = folder.write("map.tmj", one_tile(1).to_string());
    let time = map.metadata().unwrap().modified().unwrap();
    fs::hard_link(&map, elsewhere.at("link.tmj")).unwrap();
    let mut watched = Watched::new(map, false);
    let link = elsewhere.write("link.tmj", one_tile(2).to_string());
    fs::File::options().write(true).open(link).unwrap().set_modified(time).unwrap();
    assert!(!watched.shows(GREEN).polling);
    elsewhere.write("link.tmj", one_tile(3).to_string());
    watched.shows(BLUE);
}

#[cfg(unix)]
mod links {
    use std::os::unix::fs::symlink;
    use std::path::Path;

    use super::*;
    use crate::saves::flat;

    fn retarget(link: &Path, target: &Path) {
        let draft = link.with_extension("new");
        symlink(target, &draft).unwrap();
        fs::rename(draft, link).unwrap();
    }

    #[test]
    fn a_linked_folder_that_vanishes_and_returns_is_watched_again() {
        let folder = Folder::new();
        let elsewhere = Folder::empty();
        elsewhere.write("drive/art/tiles.png", sheet());
        symlink(elsewhere.at("drive/art"), folder.at("art")).unwrap();
        folder.json("tiles.tsj", &with(tileset(), json!({"image": "art/tiles.png"})));
        let mut watched = Watched::red(&folder);
        fs::remove_dir_all(elsewhere.at("drive")).unwrap();
        watched.until(|snapshot| snapshot.stale().count() == 1);
        for color in [WHITE, BLUE] {
            elsewhere.write("drive/art/tiles.png", flat(color));
            watched.shows(color);
        }
    }

    #[test]
    fn a_link_that_is_retargeted_is_followed_be_it_to_a_map_or_to_its_folder() {
        for opened in ["current/map.tmj", "current"] {
            let versions = [Folder::new(), Folder::new()];
            versions[0].json("map.tmj", &one_tile(1));
            versions[1].json("map.tmj", &one_tile(2));
            // Two links in a row, of which the second is in no folder that is watched.
            let (folder, elsewhere) = (Folder::empty(), Folder::empty());
            symlink(&versions[0].path, elsewhere.at("latest")).unwrap();
            symlink(elsewhere.at("latest"), folder.at("current")).unwrap();
            let mut watched = Watched::new(folder.at(opened), false);
            retarget(&elsewhere.at("latest"), &versions[1].path);
            watched.shows(GREEN);
            versions[1].save("map.tmj", one_tile(3).to_string());
            watched.shows(BLUE);
        }
    }
}

#[test]
fn unsaved_work_outlasts_a_reload_and_a_change_of_attributes() {
    let folder = Folder::new();
    let mut watched = Watched::red(&folder);
    watched.show_copy(&folder, folder.json("unsaved.draft", &one_tile(2)));
    watched.shows(GREEN);
    let map = fs::File::options().write(true).open(folder.at("map.tmj")).unwrap();
    map.set_modified(std::time::SystemTime::now()).unwrap();
    drop(map);
    watched.watcher.reload();
    watched.until(|_| true);
    assert_eq!(color(&watched.settled()), Some(GREEN));
}

fn naming_a_file(gid: u32, written: &str) -> serde_json::Value {
    with(one_tile(gid), json!({"properties": [{"name": "music", "type": "file", "value": written}]}))
}

#[test]
fn creating_the_file_that_a_property_names_clears_its_warning() {
    let folder = Folder::new();
    let mut watched = Watched::new(folder.json("map.tmj", &naming_a_file(1, "music/theme.ogg")), false);
    assert_eq!(problems_of(&watched.seen[0])[0].code, Code::MissingFile);
    folder.write("music/theme.ogg", "");
    watched.until(|snapshot| problems_of(snapshot).is_empty());
}

#[test]
fn unsaved_work_finds_the_files_that_its_properties_name() {
    let folder = Folder::new();
    folder.write("theme.ogg", "");
    let mut watched = Watched::red(&folder);
    let aside =
        with(naming_a_file(2, "../theme.ogg"), json!({"tilesets": [{"firstgid": 1, "source": "../tiles.tsj"}]}));
    watched.show_copy(&folder, folder.json("inbox/unsaved.tmj", &aside));
    assert_eq!(messages(&problems_of(&watched.shows(GREEN).snapshot)), [""; 0]);
}

#[test]
fn a_panic_on_the_watcher_marks_the_map_stale_and_the_next_save_shows() {
    let folder = Folder::new();
    let (sender, updates) = mpsc::channel();
    let watcher = Watcher::spawn(false, move |update| {
        let is_sound = update.snapshot.trace.problems.is_empty();
        assert!(!is_sound || color(&update.snapshot) != Some(GREEN), "green is not allowed");
        _ = sender.send(update);
    });
    watcher.open(Request { path: folder.json("map.tmj", &one_tile(1)), ..Request::default() });
    let mut watched = Watched { watcher, updates, seen: Vec::new() };
    watched.shows(RED);
    folder.save("map.tmj", one_tile(2).to_string());
    let failed = watched.until(|snapshot| snapshot.stale().count() == 1).snapshot;
    assert_eq!(failed.trace.problems[0].code, Code::InternalError);
    assert!(failed.trace.problems[0].message.contains("green is not allowed"));
    folder.save("map.tmj", one_tile(3).to_string());
    watched.shows(BLUE);
}

#[test]
fn a_panic_on_the_analyst_becomes_a_problem_and_the_next_job_is_done() {
    let (woken, wakes) = mpsc::channel();
    let has_panicked = AtomicBool::new(false);
    let analyst = Analyst::spawn(move || {
        assert!(has_panicked.swap(true, Ordering::Relaxed), "the first answer panics");
        _ = woken.send(());
    });
    let folder = Folder::new();
    let snapshot: Arc<Snapshot> = folder.open(&one_tile(1)).into();
    let reports_a_panic = || {
        analyst.start(Job { snapshot: snapshot.clone(), reach_from: None, trail: None });
        let mut problems = Vec::new();
        loop {
            wakes.recv_timeout(PATIENCE).expect("the job never ended");
            for answer in analyst.answers() {
                match answer {
                    Analysis::Problems(latest) => problems = latest,
                    Analysis::Reach(None) => return problems.iter().any(|problem| problem.code == Code::InternalError),
                    _ => {}
                }
            }
        }
    };
    assert!(reports_a_panic());
    assert!(!reports_a_panic());
}

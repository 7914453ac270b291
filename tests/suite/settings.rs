//! `settings.json` as people, other releases and other windows leave it.

use std::fs;
use std::path::Path;

use tilescope::app::{Remembered, Settings, SettingsFile};
use tilescope::draw::{Overlay, Overlays};

use crate::support::*;

const CLEAN: &str =
    r#"{"light": true, "overlays": ["Grid"], "maps": [{"path": "a.tmj"}, {"path": "b.tmj"}], "muted": true}"#;

/// The settings that a text gives, what a person is told, and the copies that are kept.
fn open(text: &str) -> (Settings, Option<String>, Vec<String>) {
    let folder = Folder::empty();
    folder.write("settings.json", text);
    let (mut file, settings) = SettingsFile::open(&folder.path);
    let notice = file.take_notice();
    file.save(&settings).unwrap();
    assert_eq!(file.take_notice(), None);
    assert_eq!(SettingsFile::open(&folder.path).1, settings);
    let paths = fs::read_dir(&folder.path).unwrap().map(|entry| entry.unwrap().path());
    let copies = paths.filter(|path| path.to_string_lossy().contains("unreadable"));
    (settings, notice, copies.map(|copy| fs::read_to_string(copy).unwrap()).collect())
}

fn map_names(settings: &Settings) -> Vec<&str> {
    settings.maps.iter().map(|map| map.path.to_str().unwrap()).collect()
}

#[test]
fn a_byte_order_mark_changes_nothing() {
    let (clean, notice, copies) = open(CLEAN);
    assert_eq!(clean.overlays, Overlays::of(&[Overlay::Grid]));
    assert_eq!(notice, None);
    assert_eq!(copies, [""; 0]);
    assert_eq!(open(&format!("\u{feff}{CLEAN}")), open(CLEAN));
}

#[test]
fn one_fault_costs_nothing_else_and_a_copy_is_kept() {
    let faults = [
        ("true}", "true,}"),
        ("true,", "true,,"),
        ("true,", "true"),
        (r#""a.tmj""#, r#""a.tmj","#),
        ("true}", "true"),
        (r#""light""#, r#""tabs": ["Layers", "Sprockets", "Problems"], "narrow_tab": "Sprockets", "light""#),
        (r#""light""#, r#""always_on_top": yes, "light""#),
        (r#"["Grid"]"#, r#"["Fog", "Grid"]"#),
        (r#""a.tmj""#, r#""a.tmj", "view": "far""#),
        (r#"{"path": "b.tmj"}"#, r#"{"path": 7}, {"path": "b.tmj"}"#),
    ];
    let clean = open(CLEAN).0;
    for (good, bad) in faults {
        let text = CLEAN.replacen(good, bad, 1);
        let (settings, notice, copies) = open(&text);
        assert_eq!(settings, clean, "{text}");
        assert!(notice.is_some_and(|notice| notice.contains("settings.unreadable")), "{text}");
        assert_eq!(copies, [text]);
    }
}

#[test]
fn a_file_that_is_no_json_at_all_is_kept_too() {
    for text in ["\0\0\0", &"{\"a\":".repeat(5000), "[1]"] {
        let (settings, _, copies) = open(text);
        assert_eq!(settings, Settings::default());
        assert_eq!(copies, [text]);
    }
}

#[test]
fn two_windows_keep_each_others_maps_and_switches() {
    let folder = Folder::empty();
    folder.write("settings.json", r#"{"from_a_later_release": 1, "maps": [{"path": "a.tmj"}, {"path": "b.tmj"}]}"#);
    let visit =
        |name: &str, zoom: f64| Remembered { path: name.into(), view: Some([0.0, 0.0, zoom]), ..Default::default() };
    let (mut first_file, mut first) = SettingsFile::open(&folder.path);
    let (mut second_file, mut second) = SettingsFile::open(&folder.path);
    first.light = true;
    first.remember(visit("b.tmj", 2.0));
    first.remember(visit("first.tmj", 1.0));
    second.muted = true;
    second.remember(visit("second.tmj", 1.0));
    first_file.save(&first).unwrap();
    second_file.save(&second).unwrap();
    first_file.save(&first).unwrap();

    let (_, both) = SettingsFile::open(&folder.path);
    assert_eq!(map_names(&both), ["second.tmj", "first.tmj", "b.tmj", "a.tmj"]);
    assert_eq!(both.recall(Path::new("b.tmj")), Some(&visit("b.tmj", 2.0)));
    assert!(both.light);
    assert!(both.muted);
    assert!(fs::read_to_string(folder.at("settings.json")).unwrap().contains("from_a_later_release"));
}

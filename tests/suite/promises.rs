//! What users rely on: the manual is complete, and what they stored keeps opening.

use strum::VariantNames;
use tilescope::app::{Dock, SettingsFile, Tab};
use tilescope::draw::{Overlay, Overlays};
use tilescope::play::{Keys, Replay, Start};
use tilescope::problem::{Code, Source};
use tilescope::rules::{Controller, Preset, RulesFile};

use crate::support::*;

const COMMAND_LINE: &str = include_str!("../../docs/command-line.md");
const MOVEMENT: &str = include_str!("../../docs/movement.md");
const RULES: &str = include_str!("../../docs/tilescope-toml.md");

fn example(page: &str, language: &str) -> std::sync::Arc<Source> {
    let block = page.split("```").find_map(|block| block.strip_prefix(language)).unwrap();
    Source::new(std::path::Path::new("example"), block.to_owned())
}

#[test]
fn the_manual_lists_every_check_code_and_every_number_with_its_default() {
    for code in Code::VARIANTS {
        assert!(COMMAND_LINE.contains(&format!("`{code}`")), "{code}");
    }
    for knob in [Controller::Sunnyland, Controller::Platformer].into_iter().flat_map(Controller::all_knobs) {
        let row = format!("| `{}` | {} |", knob.key, knob.spell(knob.default));
        assert!(knob.section == "player" || MOVEMENT.contains(&row), "{row}");
    }
}

#[test]
fn the_manuals_examples_are_read_as_they_say() {
    let file = RulesFile::parse(&example(RULES, "toml")).unwrap();
    let rules = file.over(file.preset.unwrap());
    assert_eq!((rules.preset, rules.movement.values[&("physics", "jump_speed")]), (Preset::Generic, 400.0));
    assert!(rules.layers.solid.matches("Walls 2", true) && rules.silenced.matches("outside-map", false));
    let replay = Replay::parse(&example(COMMAND_LINE, "json")).unwrap();
    assert_eq!((replay.ticks().count(), replay.ticks().last()), (31, Some(Keys::RIGHT | Keys::JUMP)));
}

#[test]
fn settings_and_replays_of_version_0_1_open_whole() {
    let folder = Folder::empty();
    folder.write(
        "settings.json",
        r#"{"overlays": ["Solid", "Grid"], "light": true, "always_on_top": true, "muted": true, "panels_hidden": true,
            "tabs": ["Maps", "Tuning", "Timeline"], "narrow_tab": "Legend", "bottom_open": false,
            "maps": [{"path": "a.tmj", "view": [1.0, 2.0, 3.0],
                      "choices": {"preset": "generic", "top_down": true, "solid_layers": ["walls"]}}]}"#,
    );
    let settings = SettingsFile::open(&folder.path).1;
    assert_eq!(settings.overlays, Overlays::of(&[Overlay::Solid, Overlay::Grid]));
    assert!(settings.light);
    assert!(settings.always_on_top);
    assert!(settings.muted);
    assert!(settings.docks.panels_hidden);
    assert_eq!(settings.docks.open_tab(Dock::Left), Some(Tab::Maps));
    assert_eq!(settings.docks.open_tab(Dock::Right), Some(Tab::Tuning));
    assert_eq!(settings.docks.open_tab(Dock::Bottom), None);
    let (map, choices) = (&settings.maps[0], &settings.maps[0].choices);
    assert_eq!(
        (map.view, choices.preset, choices.top_down),
        (Some([1.0, 2.0, 3.0]), Some(Preset::Generic), Some(true))
    );
    assert_eq!(choices.solid_layers, ["walls"]);

    let text =
        r#"{"from": [1, 2], "enemies": false, "health": 2, "score": 5, "inputs": [{"ticks": 2, "keys": ["up"]}]}"#;
    let replay = Replay::parse(&Source::new(folder.at("run.json"), text.to_owned())).unwrap();
    assert_eq!(
        replay.start(),
        Start { from: Some([1.0, 2.0]), enemies: false, health: Some(2), score: 5, ..Start::default() }
    );
    assert_eq!(replay.ticks().collect::<Vec<_>>(), [Keys::UP; 2]);
}

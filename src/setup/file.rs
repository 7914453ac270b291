//! Writing `tilescope.toml`. One that exists keeps its comments, its order and its line endings.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use toml_edit::{Array, Document, DocumentMut, Item, TableLike, Value};

use super::guesses;
use crate::level::Level;
use crate::problem::Source;
use crate::read::has_extension;
use crate::rules::{Choices, Controller, Knob, Rules, RulesFile, Scale, Thing};
use crate::write::write_atomically;

const HEADING: &str = "# How Tilescope reads and plays this game's maps. A later rule goes over an earlier one.\n";
const BYTE_ORDER_MARK: &str = "\u{feff}";
const MOST_FOLDERS: usize = 5;

/// The folders from which a file would be found for a map, and the index of the best:
/// the Tiled project's, or else the one that was opened as the game.
pub fn folders_for(map: &Path, opened: Option<&Path>) -> (Vec<PathBuf>, usize) {
    let below_root = map.ancestors().skip(1).take_while(|folder| folder.parent().is_some());
    let mut folders: Vec<_> = below_root.take(MOST_FOLDERS).map(Path::to_owned).collect();
    if folders.is_empty() {
        folders.extend(map.parent().map(Path::to_owned));
    }
    let holds_project = |folder: &PathBuf| {
        let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.any(|entry| has_extension(&entry.path(), &["tiled-project"]))
    };
    let is_opened = |folder: &PathBuf| Some(folder.as_path()) == opened;
    let best = folders.iter().position(holds_project).or_else(|| folders.iter().position(is_opened)).unwrap_or(0);
    (folders, best)
}

/// Adds some rules, the guesses and all that was chosen over the file, so that the file alone gives the level.
pub fn save(path: &Path, things: &[Thing], level: &Level, choices: &Choices) -> Result<(), String> {
    let old = match fs::read_to_string(path) {
        Ok(text) => text,
        Err(error) if error.kind() == ErrorKind::NotFound => HEADING.to_owned(),
        Err(error) => return Err(error.to_string()),
    };
    let plain = old.trim_start_matches(BYTE_ORDER_MARK).replace("\r\n", "\n");
    let saved = if old == HEADING { None } else { Some(parse(path, &plain)?) };
    // The level may be a moment behind a slider.
    let rules = Rules::for_map(&level.map, saved.as_ref(), choices);

    let mut editing = Editing::new(&plain, &rules, level.scale).map_err(|error| error.to_string())?;
    editing.state_choices(&rules, choices);
    editing.state_movement(&rules, level.scale);
    let without_things = parse(path, &editing.clone().with_things(&[]))?;
    let unguessed = Rules::for_map(&level.map, Some(&without_things), &Choices::default());
    let mut text = editing.with_things(&[&guesses::as_rules(level, &unguessed), things].concat());
    parse(path, &text)?;

    if old.contains("\r\n") {
        text = text.replace('\n', "\r\n");
    }
    if old.starts_with(BYTE_ORDER_MARK) {
        text.insert_str(0, BYTE_ORDER_MARK);
    }
    write_atomically(path, |file| file.write_all(text.as_bytes())).map_err(|error| error.to_string())
}

fn parse(path: &Path, text: &str) -> Result<RulesFile, String> {
    RulesFile::parse(&Source::new(path, text.to_owned())).map_err(|problem| problem.message.clone())
}

#[derive(Clone)]
struct Editing {
    file: DocumentMut,
    /// New sections, which follow all of the file's text.
    added: DocumentMut,
}

impl Editing {
    /// Settings that the file could no longer hold become comments, so that none is lost.
    fn new(text: &str, rules: &Rules, scale: Scale) -> Result<Self, toml_edit::TomlError> {
        let kept: Vec<_> = rules.movement.worth_stating(rules.controller(), scale).map(|(knob, _)| knob.id()).collect();
        let known = <Controller as strum::VariantArray>::VARIANTS.iter().flat_map(|other| other.all_knobs());
        let mut outdated: Vec<_> = known.map(Knob::id).filter(|id| !kept.contains(id)).collect();
        outdated.push(("play", "top_down"));

        let located = Document::parse(text)?;
        let offset_of = |(section, key): &(&str, &str)| Some(located.get(section)?.as_table()?.key(key)?.span()?.start);
        let offsets: Vec<_> = outdated.iter().filter_map(offset_of).collect();
        let mut commented = String::new();
        let mut start = 0;
        for line in text.split_inclusive('\n') {
            if offsets.iter().any(|offset| (start..start + line.len()).contains(offset)) {
                commented += "# ";
            }
            commented += line;
            start += line.len();
        }

        let mut file: DocumentMut = commented.parse()?;
        // A key within braces has no line of its own.
        for (section, key) in outdated {
            if let Some(inline) = file.get_mut(section).and_then(Item::as_inline_table_mut) {
                inline.remove(key);
            }
        }
        Ok(Self { file, added: DocumentMut::new() })
    }

    fn section(&mut self, name: &str) -> &mut dyn TableLike {
        let home = if self.file.contains_key(name) { &mut self.file } else { &mut self.added };
        let section = home.entry(name).or_insert_with(toml_edit::table);
        section.as_table_like_mut().expect("the file was read as rules, whose sections are tables")
    }

    fn state_choices(&mut self, rules: &Rules, choices: &Choices) {
        if let Some(preset) = choices.preset {
            set(self.file.as_table_mut(), "preset", preset.name().into());
        }
        if !choices.solid_layers.is_empty() {
            set(self.section("layers"), "solid", Array::from_iter(&rules.layers.solid.0).into());
        }
    }

    /// A file that names no controller may get SunnyLand's, and a move that it does not state is off.
    fn state_movement(&mut self, rules: &Rules, scale: Scale) {
        let controller = rules.controller();
        set(self.section("play"), "controller", controller.to_string().into());
        for (knob, value) in rules.movement.worth_stating(controller, scale) {
            if rules.movement.values.get(&knob.id()) == Some(&value) {
                continue;
            }
            if let Ok(value) = knob.spell(value).parse() {
                set(self.section(knob.section), knob.key, value);
            }
        }
    }

    fn with_things(mut self, things: &[Thing]) -> String {
        let mut pieces = Vec::new();
        match self.file.get_mut("things").and_then(Item::as_array_mut) {
            Some(inline) => inline.extend(things.iter().map(|thing| thing.to_toml().into_inline_table())),
            None => pieces.extend(things.iter().map(Thing::to_string)),
        }
        pieces.splice(0..0, [self.file.to_string(), self.added.to_string()]);
        let pieces: Vec<_> = pieces.iter().map(|piece| piece.trim_end()).filter(|piece| !piece.is_empty()).collect();
        pieces.join("\n\n") + "\n"
    }
}

/// A value that is there keeps its place and the comment beside it.
fn set(table: &mut dyn TableLike, key: &str, mut value: Value) {
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) if old.as_str().is_some() && old.as_str() == value.as_str() => {}
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => _ = table.insert(key, value.into()),
    }
}

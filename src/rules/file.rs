//! Reading `tilescope.toml`. The presets are written in the same form.

use std::path::Path;
use std::sync::Arc;

use toml::de::DeTable;

pub(super) use super::syntax::Fault;
use super::syntax::{self, Item};
use super::{Author, Choices, Expectation, Names, Preset, Rules, Thing, movement};
use crate::problem::{Code, Problem, Source, likely_name};
use crate::read::Reader;

pub const FILE_NAME: &str = "tilescope.toml";

#[derive(Debug, Clone)]
pub struct RulesFile {
    /// None if there are only unsaved rules.
    pub path: Option<Arc<Path>>,
    pub preset: Option<Preset>,
    /// It says whether the game is seen from the side or from above.
    pub(super) states_view: bool,
    /// The file over each preset, since the window can switch between them.
    over_sunnyland: Rules,
    over_generic: Rules,
}

impl RulesFile {
    /// The chosen file, or else the nearest at or above a folder, under any unsaved rules. Faults are reported.
    pub fn find(reader: &Reader, folder: &Path, choices: &Choices) -> Option<Arc<Self>> {
        let path = match &choices.rules_file {
            Some(chosen) => Some(reader.real_path(chosen)),
            None => folder.ancestors().map(|folder| Arc::from(folder.join(FILE_NAME))).find(|path| reader.exists(path)),
        };
        let saved = path.and_then(|path| {
            let read = reader.memo(&path, 0, |reader| Self::parse(&reader.text(&path)?));
            read.map_err(|problem| reader.report(problem)).ok()
        });
        let Some(draft) = &choices.draft else { return saved };
        let mut drafted = saved.as_deref().cloned().unwrap_or_else(Self::empty);
        match drafted.add(&Source::new(Path::new("unsaved rules"), draft.to_string()), |_| Author::Unsaved) {
            Ok(()) => Some(drafted.into()),
            Err(problem) => {
                reader.report(problem);
                saved
            }
        }
    }

    fn empty() -> Self {
        Self {
            path: None,
            preset: None,
            states_view: false,
            over_sunnyland: Preset::Sunnyland.rules().clone(),
            over_generic: Preset::Generic.rules().clone(),
        }
    }

    pub fn parse(source: &Arc<Source>) -> Result<Self, Problem> {
        let mut file = Self { path: Some(source.path.clone()), ..Self::empty() };
        file.add(source, Author::File)?;
        Ok(file)
    }

    fn add(&mut self, source: &Arc<Source>, author: fn(usize) -> Author) -> Result<(), Problem> {
        self.states_view |= apply(source, &mut self.over_sunnyland, author)?.view;
        if apply(source, &mut self.over_generic, author)?.preset {
            self.preset = Some(self.over_generic.preset);
        }
        self.over_sunnyland.preset = Preset::Sunnyland;
        self.over_generic.preset = Preset::Generic;
        Ok(())
    }

    pub fn over(&self, preset: Preset) -> &Rules {
        match preset {
            Preset::Sunnyland => &self.over_sunnyland,
            Preset::Generic => &self.over_generic,
        }
    }
}

pub(super) enum Slot<'a> {
    Flag(&'a mut bool),
    Names(&'a mut Names),
    Codes(&'a mut Names),
}

/// Each with its section and its key.
pub(super) fn slots(rules: &mut Rules) -> Vec<(&'static str, &'static str, Slot<'_>)> {
    let mut slots = vec![("check", "off", Slot::Codes(&mut rules.silenced))];
    macro_rules! section {
        ($section:ident, $kind:ident: $($key:ident)*) => {
            slots.extend([$((stringify!($section), stringify!($key), Slot::$kind(&mut rules.$section.$key))),*])
        };
    }
    section!(engine, Flag: whole_edges layer_offsets scaled_collider_offsets turned_colliders drawn_shapes);
    section!(engine, Flag: hidden_layers any_case class_as_name layer_properties implied_bodies scale_with_tiles);
    section!(layers, Names: colliding solid one_way ladder hazard);
    section!(properties, Names: solid passable hazard one_way ladder slope tag gravity health animation sound);
    section!(game, Names: start handled_in_code entered_from_code unchecked_arrivals);
    section!(objects, Names: player win item enemy hazard one_way healing scoring);
    slots
}

/// What a file says outright, rather than leaving it to be found from the map.
pub(super) struct Stated {
    preset: bool,
    view: bool,
}

/// `author` is given the line of each of the file's `[[things]]`.
pub(super) fn apply(source: &Arc<Source>, rules: &mut Rules, author: fn(usize) -> Author) -> Result<Stated, Problem> {
    read(source, rules, author).map_err(|(at, message)| Problem::error_in(Code::BadRules, source, at, message))
}

fn read(source: &Source, rules: &mut Rules, author: fn(usize) -> Author) -> Result<Stated, Fault> {
    let table = DeTable::parse(&source.text)
        .map_err(|error| (error.span().map_or(0, |span| span.start), error.message().to_owned()))?;
    let table = table.get_ref();
    for (name, value) in syntax::in_order(table) {
        match &**name.get_ref() {
            "preset" => rules.preset = syntax::word(value)?,
            "things" => rules.things.extend(Thing::read_all(value, |at| author(source.line_at(at).0))?),
            "expect" => rules.expectations.extend(Expectation::read_all(value, source)?.into_iter().map(Arc::new)),
            section => read_section(rules, section, name.span().start, value)?,
        }
    }
    movement::review(rules, table)?;
    let play = table.get("play").and_then(|play| play.get_ref().as_table());
    let view = play.is_some_and(|play| play.contains_key("top_down") || play.contains_key("controller"));
    Ok(Stated { preset: table.contains_key("preset"), view })
}

fn read_section(rules: &mut Rules, section: &str, at: usize, value: &Item) -> Result<(), Fault> {
    let mut sections: Vec<_> = slots(rules).into_iter().map(|(section, ..)| section).collect();
    sections.extend(["behaviours", "expect", "preset", "things"]);
    sections.extend(movement::SECTIONS);
    sections.sort_unstable();
    sections.dedup();
    let entries = if sections.contains(&section) { value.get_ref().as_table() } else { None };
    let entries = entries.ok_or_else(|| (at, unknown(section, &sections)))?;
    if movement::SECTIONS.contains(&section) {
        return movement::read_section(rules, section, entries);
    }
    for (key, value) in syntax::in_order(entries) {
        let name = &**key.get_ref();
        if section == "behaviours" {
            rules.behaviours.push((name.to_owned(), syntax::word(value)?));
            continue;
        }
        let mut slots = slots(rules);
        slots.retain(|(home, ..)| *home == section);
        let keys: Vec<_> = slots.iter().map(|(_, key, _)| *key).collect();
        match slots.into_iter().find(|(_, key, _)| *key == name) {
            None => return Err(syntax::fault(key, unknown(name, &keys))),
            Some((.., Slot::Flag(flag))) => *flag = syntax::flag(name, value)?,
            Some((.., Slot::Names(names))) => *names = syntax::names(name, value)?,
            Some((.., Slot::Codes(codes))) => {
                codes.0 = syntax::each(value, |item| read_code(item).map(|code| code.to_string()))?
            }
        }
    }
    Ok(())
}

fn read_code(item: &Item) -> Result<Code, Fault> {
    let typed = item.get_ref().as_str().ok_or_else(|| syntax::fault(item, "a check code is written in quotes"))?;
    typed.parse().map_err(|_| {
        let likely = likely_name(typed, <Code as strum::VariantNames>::VARIANTS.iter().copied());
        let hint = likely.map_or_default(|code| format!("; did you mean `{code}`?"));
        syntax::fault(item, format!("unknown check code `{typed}`{hint}"))
    })
}

pub(super) fn choice(value: &Item, options: &[&str]) -> Result<usize, Fault> {
    let chosen = options.iter().position(|option| value.get_ref().as_str() == Some(option));
    chosen.ok_or_else(|| syntax::none_of(value, options))
}

pub(super) fn unknown(key: &str, known: &[&str]) -> String {
    let home = slots(&mut Rules::default()).into_iter().rfind(|slot| slot.1 == key).map(|slot| slot.0);
    let home = movement::home_of(key).or(home);
    match (home, likely_name(key, known.iter().copied())) {
        _ if known.contains(&key) => format!("`{key}` is a section: write [{key}] and put its keys below"),
        _ if key == "preset" => "`preset` belongs at the top of the file, before any section".to_owned(),
        (Some(section), _) => format!("unknown key `{key}` here; it belongs under [{section}]"),
        (_, Some(likely)) => format!("unknown key `{key}`; did you mean `{likely}`?"),
        _ => format!("unknown key `{key}`; the keys here are {}", known.join(", ")),
    }
}

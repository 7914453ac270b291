//! Reading `tilescope.toml`. The presets are written in the same form.

use std::path::Path;
use std::sync::Arc;

use strum::VariantNames;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Behaviour, Names, Preset, Rules, movement};
use crate::problem::{Code, Problem, Source, likely_name};
use crate::read::Reader;

pub const FILE_NAME: &str = "tilescope.toml";

#[derive(Debug)]
pub struct RulesFile {
    pub path: Arc<Path>,
    pub preset: Option<Preset>,
    /// The file over each preset, since the window can switch between them.
    over: [Rules; 2],
}

impl RulesFile {
    /// The nearest one at or above a folder. A faulty one is reported.
    pub fn find(reader: &Reader, folder: &Path) -> Option<Arc<Self>> {
        let path =
            folder.ancestors().map(|folder| Arc::from(folder.join(FILE_NAME))).find(|path| reader.exists(path))?;
        reader.memo(&path, 0, |reader| Self::parse(&reader.text(&path)?)).map_err(|problem| reader.report(problem)).ok()
    }

    pub fn parse(source: &Arc<Source>) -> Result<Self, Problem> {
        let mut over = Preset::ALL.map(|preset| preset.rules().clone());
        for rules in &mut over {
            apply(source, rules)?;
        }
        let preset = (over[0].preset == over[1].preset).then_some(over[0].preset);
        over.iter_mut().zip(Preset::ALL).for_each(|(rules, preset)| rules.preset = preset);
        Ok(Self { path: source.path.clone(), preset, over })
    }

    pub fn over(&self, preset: Preset) -> &Rules {
        &self.over[preset as usize]
    }
}

enum Slot<'a> {
    Flag(&'a mut bool),
    Names(&'a mut Names),
}

fn slots(rules: &mut Rules) -> Vec<(&'static str, &'static str, Slot<'_>)> {
    let mut slots = vec![("check", "off", Slot::Names(&mut rules.silenced))];
    macro_rules! section {
        ($section:ident, $kind:ident: $($key:ident)*) => {
            slots.extend([$((stringify!($section), stringify!($key), Slot::$kind(&mut rules.$section.$key))),*])
        };
    }
    section!(engine, Flag: whole_edges layer_offsets scaled_collider_offsets turned_colliders);
    section!(engine, Flag: drawn_shapes hidden_layers any_case scale_with_tiles);
    section!(layers, Names: colliding solid one_way ladder hazard);
    section!(properties, Names: solid hazard one_way ladder slope tag gravity health animation sound);
    section!(objects, Names: player win item enemy hazard one_way healing scoring);
    slots
}

/// A byte offset and what is wrong there.
pub(super) type Fault = (usize, String);

pub(super) fn apply(source: &Arc<Source>, rules: &mut Rules) -> Result<(), Problem> {
    let table = DeTable::parse(&source.text)
        .map_err(|error| (error.span().map_or(0, |span| span.start), error.message().to_owned()));
    let applied = table.and_then(|table| {
        table
            .get_ref()
            .iter()
            .try_for_each(|(name, value)| apply_entry(rules, name.get_ref(), name.span().start, value))?;
        movement::review(rules, table.get_ref())
    });
    applied.map_err(|(at, message)| Problem::error_in(Code::BadRules, source, at, message))
}

fn apply_entry(rules: &mut Rules, section: &str, at: usize, value: &Spanned<DeValue>) -> Result<(), Fault> {
    if section == "preset" {
        rules.preset = Preset::ALL[choice(value, &Preset::ALL.map(Preset::name))?];
        return Ok(());
    }
    let mut sections: Vec<_> = slots(rules)
        .into_iter()
        .map(|(section, ..)| section)
        .chain(["behaviours", "preset"])
        .chain(movement::SECTIONS)
        .collect();
    sections.sort_unstable();
    sections.dedup();
    let entries = value.get_ref().as_table().filter(|_| sections.contains(&section));
    let entries = entries.ok_or_else(|| (at, unknown(section, &sections)))?;
    if movement::SECTIONS.contains(&section) {
        return movement::read_section(rules, section, entries);
    }
    for (key, value) in entries {
        let (at, key) = (key.span().start, &**key.get_ref());
        if section == "behaviours" {
            match Behaviour::ALL.get(choice(value, &["patrol", "hover", "hop", "none"])?) {
                Some(behaviour) => rules.behaviours.insert(key.to_owned(), *behaviour),
                None => rules.behaviours.remove(key),
            };
            continue;
        }
        let (keys, slots): (Vec<_>, Vec<_>) =
            slots(rules).into_iter().filter(|slot| slot.0 == section).map(|slot| (slot.1, slot.2)).unzip();
        let wrong = |wanted: &str| (value.span().start, format!("`{key}` must be {wanted}"));
        match slots.into_iter().zip(&keys).find(|(_, known)| **known == key).map(|(slot, _)| slot) {
            None => return Err((at, unknown(key, &keys))),
            Some(Slot::Flag(flag)) => *flag = value.get_ref().as_bool().ok_or_else(|| wrong("true or false"))?,
            Some(Slot::Names(names)) => {
                let items = value.get_ref().as_array().map_or(std::slice::from_ref(value), |items| items);
                let name = |item: &Spanned<DeValue>| match item.get_ref().as_str() {
                    Some(code) if section == "check" && !Code::VARIANTS.contains(&code) => {
                        let hint = likely_name(code, Code::VARIANTS.iter().copied())
                            .map(|code| format!("; did you mean `{code}`?"));
                        Err((item.span().start, format!("unknown check code `{code}`{}", hint.unwrap_or_default())))
                    }
                    name => name.map(str::to_owned).ok_or_else(|| wrong("a name in quotes, or a list of them")),
                };
                names.0 = items.iter().map(name).collect::<Result<_, _>>()?;
            }
        }
    }
    Ok(())
}

pub(super) fn choice(value: &Spanned<DeValue>, options: &[&str]) -> Result<usize, Fault> {
    let chosen = options.iter().position(|option| value.get_ref().as_str() == Some(option));
    chosen.ok_or_else(|| (value.span().start, format!("this must be one of \"{}\"", options.join("\", \""))))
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

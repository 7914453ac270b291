//! The sections of `tilescope.toml` that hold numbers, and whether they agree with one another.

use strum::VariantArray;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Controller;
use crate::rules::file::{Fault, choice, unknown};
use crate::rules::{Knob, Numbers, Preset, Rules, SunnylandSettings, Unit};

pub const SECTIONS: [&str; 5] = ["play", "player", "physics", "enemies", "view"];

/// Keys that do the same job under different controllers.
const COUNTERPARTS: [(&str, &str); 3] =
    [("walk_force", "acceleration"), ("friction", "deceleration"), ("max_speed", "max_fall_speed")];

/// Any two of these decide the others.
const JUMP_KEYS: [&str; 4] = ["gravity", "jump_speed", "jump_height", "jump_peak_secs"];

fn every_knob() -> impl Iterator<Item = &'static Knob> {
    Controller::VARIANTS.iter().flat_map(|controller| controller.all_knobs())
}

/// The section that a key belongs under, if it is one of these.
pub fn home_of(key: &str) -> Option<&'static str> {
    if matches!(key, "controller" | "top_down") {
        return Some("play");
    }
    every_knob().filter(|knob| knob.key == key).last().map(|knob| knob.section)
}

pub fn read_section(rules: &mut Rules, section: &str, entries: &DeTable) -> Result<(), Fault> {
    for (key, value) in entries {
        let name = &**key.get_ref();
        match (section, name) {
            ("play", "controller") => {
                let controller = Controller::VARIANTS[choice(value, <Controller as strum::VariantNames>::VARIANTS)?];
                rules.movement.controller = Some(controller);
                rules.top_down = controller.is_top_down();
            }
            ("play", "top_down") => rules.top_down = switch(name, value)?,
            _ => {
                let Some(knob) = every_knob().find(|knob| knob.id() == (section, name)) else {
                    return Err((key.span().start, unknown(name, &keys_of(section))));
                };
                rules.movement.values.insert(knob.id(), read_value(knob, value)?);
            }
        }
    }
    Ok(())
}

fn keys_of(section: &str) -> Vec<&'static str> {
    let mut keys: Vec<_> = every_knob().filter(|knob| knob.section == section).map(|knob| knob.key).collect();
    if section == "play" {
        keys.extend(["controller", "top_down"]);
    }
    keys.sort_unstable();
    keys.dedup();
    keys
}

fn switch(key: &str, value: &Spanned<DeValue>) -> Result<bool, Fault> {
    value.get_ref().as_bool().ok_or_else(|| (value.span().start, format!("`{key}` must be true or false")))
}

fn read_value(knob: &Knob, value: &Spanned<DeValue>) -> Result<f32, Fault> {
    let number = match (knob.unit, value.get_ref()) {
        (Unit::Switch, _) => return switch(knob.key, value).map(f32::from),
        (Unit::Choice(words), _) => return choice(value, words).map(|index| index as f32),
        (_, DeValue::Integer(whole)) => i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(|n| n as f32),
        (_, DeValue::Float(float)) => float.as_str().parse().ok(),
        _ => None,
    };
    let is_whole = knob.unit == Unit::Whole;
    let is_sane = |number: &f32| knob.range.contains(number) && (!is_whole || number.fract() == 0.0);
    number.filter(is_sane).ok_or_else(|| {
        let kind = if is_whole { "a whole number" } else { "a number" };
        let range = format!("from {} to {}", knob.range.start(), knob.range.end());
        (value.span().start, format!("`{}` must be {kind} {range}", knob.key))
    })
}

/// A key of one of [`SECTIONS`], and where the file states it.
struct Entry<'a> {
    section: &'a str,
    key: &'a str,
    at: usize,
}

fn entries<'a>(file: &'a DeTable) -> Vec<Entry<'a>> {
    let mut entries = Vec::new();
    for (section, keys) in file.iter().filter(|(section, _)| SECTIONS.contains(&&**section.get_ref())) {
        for key in keys.get_ref().as_table().into_iter().flat_map(DeTable::keys) {
            entries.push(Entry { section: section.get_ref(), key: key.get_ref(), at: key.span().start });
        }
    }
    entries
}

/// Works out which controller a whole file is meant for, and refuses what that would ignore.
pub fn review(rules: &mut Rules, file: &DeTable) -> Result<(), Fault> {
    let entries = entries(file);
    if is_of_first_format(file, &entries) {
        rules.movement.implied = Some(Controller::Sunnyland);
        return Ok(());
    }
    let find = |key: &str| entries.iter().find(|entry| entry.key == key);
    if let (Some(controller), Some(entry)) = (rules.movement.controller, find("top_down")) {
        return Err((entry.at, format!("`top_down` is not needed beside `controller = \"{controller}\"`; remove it")));
    }
    let only_in = |own: Controller, other: Controller| {
        entries.iter().any(|entry| own.has_key(entry.key) && !other.has_key(entry.key))
    };
    let names_sunnyland = file.contains_key("preset") && rules.preset == Preset::Sunnyland;
    if names_sunnyland {
        rules.movement.implied = Some(Controller::Sunnyland);
    } else if only_in(Controller::Platformer, Controller::Sunnyland) {
        rules.movement.implied = Some(Controller::Platformer);
    } else if only_in(Controller::Sunnyland, Controller::Platformer) {
        rules.movement.implied = Some(Controller::Sunnyland);
    }
    let controller = rules.movement.controller_for(rules.preset, rules.top_down);
    if let Some(entry) = entries.iter().find(|entry| !is_used_by(controller, entry)) {
        return Err((entry.at, unused(controller, entry.key)));
    }
    let mut jump: Vec<_> = JUMP_KEYS.into_iter().filter_map(find).collect();
    jump.sort_by_key(|entry| entry.at);
    if let [first, second, third, ..] = jump[..] {
        let message = format!("`{}` and `{}` already decide `{}`; remove one", first.key, second.key, third.key);
        return Err((third.at, message));
    }
    Ok(())
}

/// A file that 0.1.0 could read. That release knew only SunnyLand's movement, and ignored unused keys.
fn is_of_first_format(file: &DeTable, entries: &[Entry]) -> bool {
    const NAMES: [&str; 11] = [
        "preset",
        "physics",
        "play",
        "enemies",
        "view",
        "engine",
        "layers",
        "properties",
        "objects",
        "behaviours",
        "check",
    ];
    let is_old = |entry: &Entry| {
        let mut knobs = SunnylandSettings::KNOBS.iter().chain(Numbers::KNOBS);
        entry.key == "top_down" || entry.key != "least_window_ticks" && knobs.any(|knob| knob.key == entry.key)
    };
    file.keys().all(|name| NAMES.contains(&&**name.get_ref())) && entries.iter().all(is_old)
}

fn is_used_by(controller: Controller, entry: &Entry) -> bool {
    matches!(entry.key, "controller" | "top_down")
        || controller.all_knobs().any(|knob| knob.id() == (entry.section, entry.key))
}

fn unused(controller: Controller, key: &str) -> String {
    let counterpart = COUNTERPARTS.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).find(|(own, _)| *own == key);
    let users = Controller::VARIANTS.iter().filter(|other| other.all_knobs().any(|knob| knob.key == key));
    let users: Vec<_> = users.map(|other| format!("\"{other}\"")).collect();
    let advice = match counterpart.filter(|(_, other)| controller.has_key(other)) {
        Some((_, other)) => format!("use `{other}`, or set"),
        None => "set".to_owned(),
    };
    format!(
        "the controller \"{controller}\" does not use `{key}`; {advice} controller = {} under [play]",
        users.join(" or ")
    )
}

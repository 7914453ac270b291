//! Exits that lead to no map, and objects that were meant to be exits.

use std::path::Path;

use super::findings::{Findings, Place, named};
use crate::level::Role;
use crate::problem::{Code, likely_name};
use crate::snapshot::Part;

pub fn check(findings: &mut Findings, part: &Part) {
    let level = findings.level;
    for (index, actor) in level.actors.iter().enumerate().filter(|(_, actor)| actor.active) {
        if let Some(name) = actor.next_map()
            && part.leads_nowhere(actor)
            && !actor.leads_by_guess()
        {
            missing_level(findings, part, index, name);
        }
    }
    misspelt_wins(findings);
}

/// A door in a message. An object has its id, since each door is mended by itself.
pub fn door_named(findings: &Findings, actor: usize) -> String {
    let noun = if findings.level.actors[actor].ends_level() { "exit" } else { "door" };
    match findings.level.object_of(actor) {
        Some(object) => format!("the {noun} `{}`", object.title()),
        None => findings.actor_named(actor),
    }
}

fn missing_level(findings: &mut Findings, part: &Part, actor: usize, name: &str) {
    let subject = door_named(findings, actor);
    let message = match name {
        "" => format!("{subject} names no map, so it leads nowhere and the game stops there"),
        name => format!("{subject} leads to `{name}`, but there is no such map, so the game stops there"),
    };
    let stems = part.maps_beside.iter().filter_map(|path| path.file_stem()?.to_str());
    let typed = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
    let help = match likely_name(&typed, stems) {
        Some(likely) => format!("Did you mean `{likely}`?"),
        None => "Give the map's file name. If the game's code handles this name, list it under [game] in \
                 tilescope.toml, in `handled_in_code`."
            .to_owned(),
    };
    findings.error(Code::MissingLevel, findings.place_of(actor), message).help(help);
}

/// Only letter case and spaces count here, since `wind` and `bin` are fair names.
fn misspelt_wins(findings: &mut Findings) {
    let level = findings.level;
    let objects = findings.map.objects.iter().zip(&level.actors);
    for (object, _) in objects.filter(|(_, actor)| actor.active && actor.role == Role::Scenery) {
        let wins = &level.rules.objects.win;
        let Some(meant) = wins.0.iter().find(|win| win.eq_ignore_ascii_case(object.name.trim())) else { continue };
        if !level.rules.matcher().is_among(&object.name, wins) {
            let message = format!("{} does nothing; only one named `{meant}` wins the game", named(object));
            findings.warn(Code::MisspeltName, Place::Object(object), message).help(format!("Did you mean `{meant}`?"));
        }
    }
}

//! Clips that will not play as their animator meant.

use super::findings::{Findings, Place, named};
use crate::level::{Actor, Drift, Role};
use crate::map::Object;
use crate::problem::{Code, likely_name};
use crate::rules::Gait;

/// The clip that gives each gait away.
const TELLING_CLIPS: [(&str, Gait); 3] = [("fly", Gait::Hover), ("jump", Gait::Hop), ("walk", Gait::Patrol)];

pub fn check(findings: &mut Findings) {
    for (object, actor) in findings.map.objects.iter().zip(&findings.level.actors) {
        if actor.active && actor.has_own_clips() {
            uneven_sheet(findings, object, actor);
            missing_behaviour(findings, object, actor);
        }
    }
}

fn uneven_sheet(findings: &mut Findings, object: &Object, actor: &Actor) {
    let Some(tile) = findings.map.tile_of(object) else { return };
    let Some(drift) = Drift::of(&actor.clips, tile) else { return };
    let at = tile.data().map_or(tile.tileset.at, |data| data.at);
    let report = findings.warn(Code::UnevenSheet, Place::Object(object), drift.summary());
    report.written_at(&tile.tileset.source, at).help(drift.help());
}

fn missing_behaviour(findings: &mut Findings, object: &Object, actor: &Actor) {
    // One without a collider could not move under any name.
    let could_move = actor.role == Role::Enemy && actor.collider.is_some();
    if !could_move || actor.behaviour.is_some() || actor.parts.moves.is_some() {
        return;
    }
    let Some((clip, gait)) = TELLING_CLIPS.into_iter().find(|(clip, _)| actor.clip(clip).is_some()) else { return };
    let rules = &findings.level.rules;
    let names: Vec<_> = rules.behaviours.iter().filter(|(_, known)| *known == gait).map(|(name, _)| &**name).collect();
    let gait: &str = gait.into();
    let help = match likely_name(&object.name, names.iter().copied()).or(names.first().copied()) {
        Some(name) => format!("Name it `{name}`, or give its own name the behaviour `{gait}` in tilescope.toml."),
        None => format!("Give it the behaviour `{gait}` in tilescope.toml."),
    };
    let message =
        format!("{} is an enemy with the clip `{clip}`, but has no behaviour, so it stands still", named(object));
    findings.warn(Code::MissingBehaviour, Place::Object(object), message).help(help);
}

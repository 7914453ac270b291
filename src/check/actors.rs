//! What will go wrong for an object once the level is played.

use super::findings::{Findings, Place, named};
use super::properties::written;
use crate::level::{Aabb, Actor, Role, parse_clips};
use crate::map::{IRect, Object};
use crate::play::Action;
use crate::problem::{Code, likely_name};
use crate::rules::Preset;
use crate::snapshot::Part;

pub fn check(findings: &mut Findings, part: &Part) {
    let level = findings.level;
    for flaw in level.flaws.iter().filter(|flaw| level.actors[flaw.actor].active) {
        let message = format!("{} {}", findings.actor_named(flaw.actor), flaw.message);
        findings
            .warn(Code::IncompleteThing, findings.place_of(flaw.actor), message)
            .help("Mend the thing, or its rule in tilescope.toml.");
    }
    for (object, actor) in findings.map.objects.iter().zip(&level.actors).filter(|(_, actor)| actor.active) {
        let place = Place::Object(object);
        for sound in actor.sounds.iter().filter(|sound| !part.sounds.contains_key(&sound.path)) {
            let (source, at) = written(findings, object, &level.rules.properties.sound);
            let message =
                format!("the sound `{}` names {}, which does not exist, so it stays silent", sound.name, sound.path);
            findings
                .warn(Code::MissingSound, place, message)
                .written_at(source, at)
                .help("Give its path from the tileset's folder, or from a folder above.");
        }
        clips(findings, object, actor);
        // The game lifts a body that starts a little way into the floor, so only its middle counts.
        let bounds = actor.bounds_at(actor.position);
        let middle = Aabb { min: bounds.min + bounds.size / 4.0, size: bounds.size / 2.0 };
        let moves = matches!(actor.role, Role::Player | Role::Enemy) && object.is_tile() && actor.collider.is_some();
        if moves && level.unplayable().is_none() && level.is_blocked(middle) {
            let message =
                format!("{} starts inside something solid, where it may stick or be thrown out", named(object));
            findings.warn(Code::InsideSolid, place, message).help("Move it into the open.");
        }
    }
}

fn clips<'a>(findings: &mut Findings<'a>, object: &'a Object, actor: &Actor) {
    let (rules, place) = (&findings.level.rules, Place::Object(object));
    let Some(tile) = findings.map.tile_of(object) else { return };
    let map = findings.map;
    let animation = || rules.matcher().property(&rules.properties.animation, map.object_properties(object));
    if let Some(sheet) = tile.sprite().map(|sprite| sprite.image.bitmap.bounds()) {
        let is_outside = |rect: IRect| sheet.intersection(rect) != rect;
        let frame_size = tile.size();
        for clip in actor.clips.iter() {
            if let Some(frame) = (0..clip.frames.len()).find(|&frame| is_outside(clip.rect(frame, frame_size))) {
                let (source, at) = written(findings, object, &rules.properties.animation);
                let cells = sheet.size() / frame_size;
                let message = format!(
                    "the clip `{}` of {} shows column {} of row {}, which is outside the image, so the sprite vanishes",
                    clip.name,
                    named(object),
                    clip.frames[frame],
                    clip.row
                );
                let help = format!("The image has {} columns and {} rows, counted from 0.", cells.x, cells.y);
                findings.warn(Code::FrameOutsideImage, place, message).written_at(source, at).help(help);
            }
        }
    }
    let wanted = match (actor.role, actor.behaviour) {
        (Role::Player, _) => &Action::CLIPS[..],
        (_, Some(behaviour)) => behaviour.clips(),
        (Role::Item, _) if animation().is_some() => &["idle"],
        _ => &[],
    };
    let missing: Vec<_> = wanted.iter().copied().filter(|name| actor.clip(name).is_none()).collect();
    let is_unreadable = || {
        actor.clips.is_empty()
            && animation()
                .is_some_and(|(_, property)| property.value.as_str().is_none_or(|text| parse_clips(text).is_err()))
    };
    // A game that uses no clips at all is not missing any.
    if !missing.is_empty() && !is_unreadable() && (rules.preset == Preset::Sunnyland || actor.has_own_clips()) {
        let message = format!(
            "{} will ask for the clip `{}`, and keep its old picture for lack of it",
            named(object),
            missing.join("`, `")
        );
        let spare = actor.clips.iter().map(|clip| &*clip.name).filter(|name| !wanted.contains(name));
        let help = likely_name(missing[0], spare).map_or("Add it to the `animation` property.".to_owned(), |near| {
            format!("Rename the clip `{near}` to `{}`.", missing[0])
        });
        let (source, at) = written(findings, object, &rules.properties.animation);
        findings.warn(Code::MissingClip, place, message).written_at(source, at).help(help);
    }
}

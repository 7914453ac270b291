//! The sounds that a run's events make.

use glam::Vec2;

use crate::app::sound::Speaker;
use crate::play::{Event, Run};
use crate::snapshot::Part;

pub fn play(speaker: &Speaker, part: &Part, run: &Run, events: Vec<Event>) {
    for event in events {
        if let Some(file) = sound_of(run, event).and_then(|path| part.sounds.get(path)) {
            speaker.play(file.clone(), false);
        }
    }
}

/// The path, as written, of the sound that an event makes.
fn sound_of(run: &Run, event: Event) -> Option<&str> {
    let level = &run.level;
    let (actor, name) = match event {
        Event::Jumped => (&level.player, "jump"),
        Event::Hurt => (&level.player, "hurt"),
        Event::Died => (&level.player, "dead"),
        Event::Landed(actor) => {
            let centre: Vec2 = run.world.camera + level.view_size() / 2.0;
            let distance = run.world.crowd.member_of(actor)?.body.position.distance(centre);
            if distance > level.numbers.earshot {
                return None;
            }
            (&*level.actors[actor], "cry")
        }
        _ => return None,
    };
    actor.sounds.iter().find(|sound| sound.name == name).map(|sound| &*sound.path)
}

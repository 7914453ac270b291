//! What a thing means and why, in a designer's words.

use serde::Serialize;

use crate::level::{Arrival, Behaviour, Blocks, Channel, Destination, Effect, Leads, Level, Motion, Parts};
use crate::map::Gid;
use crate::rules::{Meaning, PropertyTest, Sort, Subject, TICKS_PER_SEC};

const NO_COLLISION: &str = "no collision";

#[derive(Debug, Serialize)]
pub struct Explanation {
    pub meaning: String,
    pub because: Option<String>,
    /// A sentence for each thing that it does, beyond what `meaning` says.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub does: Vec<String>,
}

fn of_meaning(level: &Level, meaning: &Meaning, gid: Gid) -> Explanation {
    Explanation { meaning: level.terrain.tiles.words_for(meaning, gid), because: meaning.because(), does: Vec::new() }
}

/// A tile by itself, as it would be on a layer that collides.
pub(super) fn explain_tile(level: &Level, gid: Gid) -> Explanation {
    of_meaning(level, &level.terrain.tiles.meaning_of(None, gid), gid)
}

/// None unless a rule speaks of everything on the layer.
pub(super) fn explain_layer(level: &Level, layer: usize) -> Option<Explanation> {
    let sort = if level.map.layers[layer].cells().is_some() { Sort::Cell } else { Sort::Object };
    let meaning = level.terrain.tiles.book.meaning(Subject::blank(&level.map, sort, Some(layer)));
    (!meaning.kinds().is_empty()).then(|| of_meaning(level, &meaning, Gid::default()))
}

/// What a tile does on a layer. If nothing, it says why, and where it would do something.
pub fn explain_painted(level: &Level, layer: usize, gid: Gid) -> Explanation {
    let meaning = level.terrain.tiles.meaning_of(Some(layer), gid);
    let has_meaning = !meaning.kinds().is_empty() || meaning.spawn_rule.is_some();
    if has_meaning && takes_part(level, layer) {
        return of_meaning(level, &meaning, gid);
    }
    let cause = match meaning.because() {
        _ if has_meaning => "this layer is hidden, and the game leaves hidden layers out".to_owned(),
        Some(rule) => rule,
        None => cause_of_nothing(level, layer, &meaning),
    };
    let because = match remedy(level, layer, gid) {
        Some(remedy) => format!("{cause}; {remedy}"),
        None => cause,
    };
    Explanation { meaning: NO_COLLISION.to_owned(), because: Some(because), does: Vec::new() }
}

fn takes_part(level: &Level, layer: usize) -> bool {
    level.terrain.sheets.iter().any(|sheet| sheet.layer == layer)
}

fn cause_of_nothing(level: &Level, layer: usize, meaning: &Meaning) -> String {
    if !level.terrain.tiles.book.collides(layer) {
        return "this layer does not collide".to_owned();
    }
    let names = &level.rules.properties;
    let properties = meaning.subject.properties;
    let passable = PropertyTest::first_passing(&PropertyTest::each_of(&names.passable), properties, meaning.matcher);
    match passable.or_else(|| Some(meaning.matcher.property(&names.solid, properties)?.1)) {
        Some(property) => format!("the tile's property {} = {}", property.name, property.value),
        None => "nothing marks this tile or its layer".to_owned(),
    }
}

/// Another layer on which the tile would count.
fn remedy(level: &Level, own: usize, gid: Gid) -> Option<String> {
    let tiles = &level.terrain.tiles;
    let mut others = level.terrain.sheets.iter().filter(|sheet| sheet.layer != own);
    if let Some(sheet) = others.find(|sheet| !sheet.meaning(gid).is_empty()) {
        let words = tiles.words_for(&tiles.meaning_of(Some(sheet.layer), gid), gid);
        return Some(format!("on the layer {} it would be: {words}", level.map.layers[sheet.layer].name));
    }
    let anywhere = tiles.meaning_of(None, gid);
    let wanted = level.rules.layers.colliding.0.first()?;
    if anywhere.kinds().is_empty() || tiles.book.collides(own) {
        return None;
    }
    Some(format!("on a layer named {wanted} it would be: {}", tiles.words_for(&anywhere, gid)))
}

pub(super) fn explain_actor(level: &Level, index: usize) -> Explanation {
    let actor = &level.actors[index];
    let mut does = sentences(level, &actor.parts);
    does.extend(actor.behaviour.map(behaviour_words));
    if actor.parts.hurts.is_some_and(|hurts| hurts.enemy) && actor.health.is_none() {
        does.push("It has no health, so it cannot be stomped.".to_owned());
    }
    if level.spawn == Some(index) && level.stand_in {
        does.push("The player starts here.".to_owned());
    }
    let flaws = level.flaws.iter().filter(|flaw| flaw.actor == index);
    does.extend(flaws.map(|flaw| format!("It {}.", flaw.message)));
    Explanation { meaning: actor.role.name().to_owned(), because: level.because(actor), does }
}

fn sentences(level: &Level, parts: &Parts) -> Vec<String> {
    let channel = |channel: Channel| match &*level.channels[usize::from(channel.0)] {
        "" => String::new(),
        name => format!(" on the channel {name}"),
    };
    let when = |on_key: bool| if on_key { "on Up" } else { "on a touch" };
    let mut all = Vec::new();
    let effect = Effect { blocks: parts.blocks, ladder: parts.ladder, damage: parts.hazard_damage() };
    let needs_no_words = effect.is_nothing() || parts.is_terrain() && is_plain(effect);
    if !needs_no_words {
        all.push(format!("To the touch: {}.", effect.words()));
    }
    all.extend(parts.moves.as_ref().map(motion_words));
    all.extend(parts.bounces.map(|speed| format!("It throws the player up at {speed} px/s.")));
    if let Some(Leads { to, on_key }) = &parts.leads {
        all.push(format!("It {}, {}.", destination_words(to), when(*on_key)));
    }
    if let Some(pickup) = parts.pickup {
        all.extend(pickup.key.map(|key| format!("It opens the locks{}.", channel(key))));
        all.extend((pickup.heals > 0).then(|| format!("It restores {} health.", pickup.heals)));
        all.extend((pickup.score != 0).then(|| format!("It scores {}.", pickup.score)));
    }
    if let Some(lock) = parts.lock {
        let state = if lock.inverted { "open until it is shut" } else { "shut until it is opened" };
        all.push(format!("It is {state} by a key or a switch{}.", channel(lock.channel)));
    }
    if let Some(switch) = parts.switch {
        let verb = if switch.toggles { "flips" } else { "opens" };
        all.push(format!("It {verb} the locks{}, {}.", channel(switch.channel), when(switch.on_key)));
    }
    if parts.checkpoint {
        all.push("A player who has touched it comes back here after dying.".to_owned());
    }
    if let Some(breaks) = parts.breaks {
        let delay = if breaks.delay_secs > 0.0 { format!(" {} s", breaks.delay_secs) } else { String::new() };
        all.push(format!("It breaks{delay} after the player meets its {}.", breaks.from.words()));
    }
    all
}

/// Whether its role says all of it.
fn is_plain(effect: Effect) -> bool {
    let none = Effect::default();
    let blocking = [Blocks::SOLID, Blocks::ONE_WAY].map(|blocks| Effect { blocks: Some(blocks), ..none });
    blocking.contains(&effect) || [Effect { ladder: true, ..none }, Effect { damage: 1, ..none }].contains(&effect)
}

fn motion_words(motion: &Motion) -> String {
    let how = match motion {
        Motion::Path(_) => "follows a path",
        Motion::Bounds(_) => "moves between bounds",
        Motion::Swing(_) => "swings about a pivot",
    };
    match motion.period() {
        Some(ticks) => format!("It {how}, and is back every {:.1} s.", ticks / TICKS_PER_SEC as f32),
        None => format!("It {how}, and never comes back."),
    }
}

fn destination_words(to: &Destination) -> String {
    match to {
        Destination::Win => "wins the game".to_owned(),
        Destination::Here(feet) => format!("leads to {}, {} in this map", feet.x, feet.y),
        Destination::Map { name, arrival } => match arrival {
            Arrival::Spawn => format!("leads to {name}"),
            Arrival::Named(place) => format!("leads to {place} in {name}"),
            Arrival::Cell(cell) => format!("leads to cell {}, {} of {name}", cell.x, cell.y),
            Arrival::Point(feet) => format!("leads to {}, {} in {name}", feet.x, feet.y),
        },
    }
}

fn behaviour_words(behaviour: Behaviour) -> String {
    match behaviour {
        Behaviour::Patrol { speed, left, right } => {
            format!("It walks {left} px to the left and {right} px to the right, at {speed} px/s.")
        }
        Behaviour::Hover { speed, up, down } => format!("It flies {up} px up and {down} px down, at {speed} px/s."),
        Behaviour::Hop { wait_secs, range, .. } => format!("It hops every {wait_secs} s, over {range} px."),
    }
}

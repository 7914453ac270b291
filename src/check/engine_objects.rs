//! What the SunnyLand engine skips, misreads or crashes on among a map's objects.

use glam::DVec2;

use super::findings::{Findings, Place, named, tile_named};
use super::properties::{Convention, convention_of, written};
use crate::level::{Actor, Role};
use crate::map::{Object, Origin, Shape, TileRef};
use crate::problem::Code;
use crate::rules::PropertyTest;

pub fn check(findings: &mut Findings) {
    let (map, level) = (findings.map, findings.level);
    let objects = || map.objects.iter().zip(&level.actors).filter(|(object, _)| map.layers[object.layer].total.visible);
    for (object, actor) in objects() {
        any_object(findings, object, actor);
        match map.tile_of(object) {
            Some(tile) if tile.exists() => tile_object(findings, object, actor, tile),
            None if !object.is_tile() => shape_object(findings, object),
            _ => {}
        }
    }
    let names = &level.rules.objects.player;
    if !map.shows_tileset && !objects().any(|(object, _)| level.rules.matcher().is_among(&object.name, names)) {
        let name = names.0.first().map_or("player", |name| name);
        let place = level.spawn.and_then(|spawn| level.object_of(spawn)).map_or(Place::Map(0), Place::Object);
        findings
            .error(Code::NoPlayer, place, format!("no object is named `{name}`; the game quits"))
            .help(format!("Place the player's tile as an object, and name it `{name}`."));
    }
}

fn any_object<'a>(findings: &mut Findings<'a>, object: &'a Object, actor: &Actor) {
    let (rules, properties, place) =
        (&findings.level.rules, findings.map.object_properties(object), Place::Object(object));
    if object.is_instance {
        findings
            .warn(Code::EngineFormat, place, "an object comes from a template; the game skips it")
            .help("Right-click it and choose Detach.");
    }
    if !object.visible {
        let message = format!("{} is hidden; the game draws and runs it all the same", named(object));
        findings.warn(Code::EngineHiddenObject, place, message).help("Delete it, or move it to a hidden layer.");
    }
    if object.rotation != 0.0 && actor.collider.is_some() && !rules.engine.turned_colliders {
        let message = format!("{} is rotated; the game leaves its box unturned", named(object));
        findings
            .warn(Code::EngineRotation, place, message)
            .help("Set its rotation to 0, or use art that is already turned.");
    }
    if actor.role == Role::Win && !rules.matcher().is_among(&object.name, &rules.objects.win) {
        let message = format!("{} has the tag `win` but not that name; in the game it does nothing", named(object));
        findings.warn(Code::EngineWinTag, place, message).help("Name the object `win`.");
    }
    if actor.role.is_item() && rules.matcher().property(&rules.properties.animation, properties).is_none() {
        let message = format!("{} is an item with no `animation`; the game quits", named(object));
        findings
            .error(Code::ItemWithoutAnimation, place, message)
            .help(r#"Give its tile one, if only {"idle": {"frames": [0]}}"#);
    }
    if actor.role == Role::Player && actor.health != Some(findings.level.numbers.health as i32) && object.is_tile() {
        let (source, at) = written(findings, object, &rules.properties.health);
        let usual = findings.level.numbers.health;
        let message = format!(
            "the player's health is {}; the game gives the player {usual} whatever it says",
            actor.health.unwrap_or(0)
        );
        findings
            .warn(Code::EnginePlayerHealth, place, message)
            .written_at(source, at)
            .help(format!("Set it to {usual}."));
    }
    for (origin, property) in properties.effective().filter(|(origin, _)| *origin != Origin::Tile) {
        let Some(convention) = convention_of(rules, &property.name).filter(|convention| convention.is_for_objects())
        else {
            continue;
        };
        let (holder, help) = match (origin, convention) {
            (Origin::Class, _) => ("class", "Set it on the tile, or on the shape, itself."),
            _ if object.is_tile() => ("own properties", "Set it on the tile, in its tileset."),
            (_, Convention::Solid | Convention::Hazard) => {
                ("own properties", "Paint tiles there, or use a tile object.")
            }
            _ => continue,
        };
        let (source, at) = findings
            .source_of(object, origin)
            .map_or((&findings.map.source, object.at), |source| (source, property.at));
        let message = format!("{} has `{}` in its {holder}; the game ignores it there", named(object), property.name);
        findings.warn(Code::EngineOverride, place, message).written_at(source, at).help(help);
    }
}

fn shape_object(findings: &mut Findings, object: &Object) {
    let (place, rules) = (Place::Object(object), &findings.level.rules);
    let is_tagged = rules.matcher().property(&rules.properties.tag, findings.map.object_properties(object)).is_some()
        || rules.matcher().is_among(&object.name, &rules.objects.win);
    let effect = match object.shape {
        Shape::Polygon(_) => {
            findings
                .error(Code::EngineShape, place, format!("{} is a polygon; the game crashes on it", named(object)))
                .help("Use rectangles.");
            return;
        }
        Shape::Ellipse | Shape::Point if is_tagged => "ignores it",
        Shape::Polyline(_) if is_tagged => "makes it a trigger of no size",
        Shape::Text(_) | Shape::Capsule if is_tagged => "makes it a rectangular trigger",
        _ => return,
    };
    let message =
        format!("{} is a trigger in the shape of a {}; the game {effect}", named(object), object.shape.name())
            .replace("a ellipse", "an ellipse");
    findings.warn(Code::EngineShape, place, message).help("Use a rectangle.");
}

fn tile_object<'a>(findings: &mut Findings<'a>, object: &'a Object, actor: &Actor, tile: TileRef) {
    let (map, rules, place) = (findings.map, &findings.level.rules, Place::Object(object));
    if object.gid.flips() != 0 {
        let message = format!("{} is flipped; the game drops it, picture and collision", named(object));
        findings
            .warn(Code::EngineFlip, place, message)
            .help("Flip it back, or add the mirrored picture as a tile of its own.");
    }
    if object.size.min_element() <= 0.0 {
        let message = format!("{} has a width or height of 0; the game shrinks it to nothing", named(object));
        findings.warn(Code::EmptyObject, place, message).help("Right-click it and choose Reset Tile Size.");
    }
    let Some(data) = tile.data() else {
        let message =
            format!("{} is placed as an object but has no entry in its tileset; the game drops it", tile_named(tile));
        findings
            .warn(Code::EngineBareTile, place, message)
            .help("Give the tile any property, or paint it on a tile layer.");
        return;
    };
    let properties = map.object_properties(object);
    if PropertyTest::first_passing(&PropertyTest::each_of(&rules.properties.solid), properties, rules.matcher())
        .is_some()
    {
        return;
    }
    let shapes: Vec<_> = data.shapes.iter().filter(|shape| shape.has_extent()).collect();
    let fault = match shapes[..] {
        [] => None,
        [first, ..] if first.shape == Shape::Ellipse || first.shape == Shape::Capsule => {
            Some("a round collider; the game uses the box round it")
        }
        [first, ..] if first.shape != Shape::Rectangle => Some("a polygon collider; the game does not see it"),
        [first, ..] if first.rotation != 0.0 => Some("a rotated collider; the game leaves it unturned"),
        [_] => None,
        _ => Some("several collision shapes; the game uses only the first"),
    };
    if let Some(fault) = fault {
        let report = findings.warn(Code::EngineCollider, place, format!("{} has {fault}", tile_named(tile)));
        report.written_at(&tile.tileset.source, shapes[0].at).help("Draw one rectangle in the collision editor.");
    }
    let scale = map.size_of(object) / tile.size().as_dvec2();
    if !rules.engine.scaled_collider_offsets
        && shapes.first().is_some_and(|first| !(first.position * (scale - 1.0)).abs_diff_eq(DVec2::ZERO, 0.01))
    {
        let message = format!(
            "{} is scaled; the game scales its collider's size but not its offset, so the box slips",
            named(object)
        );
        findings
            .warn(Code::EngineScaledCollider, place, message)
            .help("Reset the object's size, or start the collider at the tile's top-left corner.");
    }
    let game_finds_collider = shapes.iter().any(|shape| shape.size.min_element() > 0.0);
    if !game_finds_collider
        && actor.collider.is_some()
        && rules.matcher().property(&rules.properties.gravity, properties).is_some()
    {
        let (source, at) = written(findings, object, &rules.properties.gravity);
        let report = findings.error(
            Code::GravityWithoutCollider,
            place,
            format!("{} has `gravity` but no collider; the game crashes", named(object)),
        );
        report
            .written_at(source, at)
            .help("Draw a rectangle on its tile in the collision editor, or remove `gravity`.");
    }
}

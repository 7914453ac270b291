//! The paths that rules give to lifts, saws and enemies.

use glam::Vec2;

use super::directory::Directory;
use super::{Aabb, Motion, Path, Shuttle, Space, Swing};
use crate::map::{Object, Shape, Value};
use crate::rules::{Detail, Kind, Meaning, Route, TICKS_PER_SEC};

const USUAL_TILES_PER_SEC: f32 = 3.0;
const USUAL_DEGREES_PER_SEC: f32 = 90.0;
const USUAL_RADIUS_IN_TILES: f32 = 2.0;

/// `body` is the thing's box where it is placed. An error says what the thing lacks.
pub(super) fn motion_of(
    meaning: &Meaning,
    body: Aabb,
    space: &Space,
    directory: &Directory,
) -> Result<Option<Motion>, String> {
    let Some(path) = meaning.value(Detail::Path).filter(|path| *path != Value::Object(0)) else { return Ok(None) };
    let subject = &meaning.subject;
    let (mut offsets, closed) = match path.as_str().map(str::parse) {
        _ if path.as_str() == Some("") => return Ok(None),
        Some(Ok(Route::Bounds)) => return Ok(between_bounds(meaning, body, space)),
        Some(Ok(Route::Swing)) => return Ok(Some(swing(meaning, space))),
        Some(Ok(Route::LongSide)) => {
            let area = subject.object.map_or(body, |object| space.area_of(subject.map, object));
            (long_side(area, body, !meaning.is(Kind::Enemy)), false)
        }
        _ => {
            let is_other = |object: &Object| subject.object.is_none_or(|own| !std::ptr::eq(own, object));
            let is_line = |object: &Object| matches!(object.shape, Shape::Polyline(_) | Shape::Polygon(_));
            let line = directory.find(subject.map, &path, |object| is_other(object) && is_line(object));
            let target = line.or_else(|| directory.find(subject.map, &path, is_other));
            let target = target.ok_or_else(|| format!("follows `{path}`, but this map has no such line or point"))?;
            along(meaning, body, space, target)
        }
    };
    if meaning.is_set(Detail::Reverse) {
        offsets.reverse();
    }
    let speed = meaning.number(Detail::Speed).unwrap_or(USUAL_TILES_PER_SEC * space.tile.x);
    Ok(Some(Motion::Path(Path::new(&offsets, closed, speed))))
}

/// From one end of an area to the other. The body's centre goes to the ends, or else the body stays within them.
fn long_side(area: Aabb, body: Aabb, centre_reaches_ends: bool) -> Vec<Vec2> {
    let axis = if area.size.x >= area.size.y { Vec2::X } else { Vec2::Y };
    let length = if centre_reaches_ends { area.size } else { (area.size - body.size).max(Vec2::ZERO) };
    vec![axis * length / -2.0, axis * length / 2.0]
}

/// A thing's centre follows a line or an outline. To a point it goes by its own position.
fn along(meaning: &Meaning, body: Aabb, space: &Space, target: &Object) -> (Vec<Vec2>, bool) {
    let subject = &meaning.subject;
    let position_of = |object: &Object| object.position.as_vec2() + space.offset_of(subject.map, object.layer);
    if matches!(target.shape, Shape::Polyline(_) | Shape::Polygon(_) | Shape::Ellipse) && target.has_extent() {
        let shift = space.offset_of(subject.map, target.layer) - body.centre();
        let offsets = space.outline_of(subject.map, target).iter().map(|point| point.as_vec2() + shift).collect();
        return (offsets, target.shape.is_closed());
    }
    let own = subject.object.map_or(body.centre(), position_of);
    (vec![Vec2::ZERO, position_of(target) - own], false)
}

/// None if it has no speed.
fn between_bounds(meaning: &Meaning, body: Aabb, space: &Space) -> Option<Motion> {
    let y_up = meaning.is_set(Detail::YUp);
    let mut step = meaning.pair(Detail::Velocity)? / TICKS_PER_SEC as f32;
    if y_up {
        step.y = -step.y;
    }
    let map_bottom = meaning.subject.map.size.y as f32 * space.tile.y;
    let height = |detail| meaning.number(detail).map(|y| if y_up { map_bottom - y } else { y });
    let across = Shuttle {
        step: step.x,
        least: meaning.number(Detail::Left).unwrap_or(f32::NEG_INFINITY) - body.min.x,
        most: meaning.number(Detail::Right).unwrap_or(f32::INFINITY) - body.max().x,
    };
    let down = Shuttle {
        step: step.y,
        least: height(Detail::Top).unwrap_or(f32::NEG_INFINITY) - body.min.y,
        most: height(Detail::Bottom).unwrap_or(f32::INFINITY) - body.max().y,
    };
    (step != Vec2::ZERO).then_some(Motion::Bounds([across, down]))
}

/// About the place where the thing is put.
fn swing(meaning: &Meaning, space: &Space) -> Motion {
    Motion::Swing(Swing {
        pivot: Vec2::ZERO,
        radius: meaning.number(Detail::Radius).unwrap_or(USUAL_RADIUS_IN_TILES * space.tile.y),
        from: meaning.number(Detail::FromAngle).unwrap_or(0.0),
        to: meaning.number(Detail::ToAngle),
        degrees_per_sec: meaning.number(Detail::Speed).unwrap_or(USUAL_DEGREES_PER_SEC),
    })
}

//! The overlays that follow objects.

use glam::DVec2;
use rayon::prelude::*;

use super::{Overlay, highlight_style};
use crate::draw::pen::Style;
use crate::draw::{Scene, Stage, View};
use crate::level::{Actor, Level, Role};
use crate::map::{Object, Orientation, Rect, Shape};

/// In view pixels.
const SMALLEST_OUTLINED: f64 = 3.0;

/// An outline in view pixels.
pub struct Figure {
    pub points: Vec<DVec2>,
    pub closed: bool,
    pub style: Style,
    pub bounds: Rect,
}

/// The overlay under which an object's box or outline shows.
pub fn overlay_of(object: &Object, actor: &Actor) -> Overlay {
    match actor.role {
        Role::Solid => Overlay::Solid,
        Role::OneWay => Overlay::OneWay,
        Role::Ladder => Overlay::Ladder,
        Role::Hazard => Overlay::Hazard,
        role if role.is_exit() => Overlay::Trigger,
        _ if object.is_tile() => Overlay::Body,
        Role::Scenery | Role::Player => Overlay::Shape,
        _ => Overlay::Trigger,
    }
}

/// Whether an object has an overlay just now. Hidden ones do if they still take part.
pub fn is_overlaid(stage: &Stage, object: &Object, actor: &Actor) -> bool {
    let in_file = stage.map.layers[object.layer].total.visible && object.visible;
    stage.shown[object.layer] && object.visible || !in_file && actor.active && actor.role != Role::Scenery
}

pub fn figures(scene: &Scene, stage: &Stage, level: &Level, view: &View, screen: Rect) -> Vec<Figure> {
    let offsets: Vec<_> = stage.map.layers.iter().map(|layer| stage.offset_of(layer, scene.eye)).collect();
    let margin = 8.0 * scene.line_scale.max(1.0);
    let objects = stage.map.objects.par_iter().zip(&level.actors).enumerate().with_min_len(1024);
    let figures = objects.flat_map_iter(|(index, (object, actor))| {
        let mut found = Vec::new();
        let highlight = stage.highlight.and_then(|highlight| highlight.objects.get(&index));
        // Zoomed far out, the outlines of specks would bury the map.
        let is_speck = object.is_tile() && object.bounds.size().max_element() * view.zoom < SMALLEST_OUTLINED;
        if is_speck && highlight.is_none() {
            return found;
        }
        let Some(shift) = stage.shift_of(index).filter(|_| is_overlaid(stage, object, actor)) else { return found };
        let offset = offsets[object.layer] + shift;
        let travel =
            actor.behaviour.filter(|_| stage.playing.is_none()).map(|behaviour| behaviour.ends()[1].as_dvec2());
        let slack = margin / view.zoom + travel.map_or(0.0, DVec2::length) + f64::from(actor.size.max_element());
        if !object.bounds.moved(offset).grown(slack).meets(screen) {
            return found;
        }
        let mut add = |points: &[DVec2], origin: DVec2, closed: bool, style: Style| {
            let points: Vec<_> = points.iter().map(|point| view.to_view(point + origin)).collect();
            found.push(Figure { bounds: Rect::around(points.iter().copied()).grown(margin), points, closed, style });
        };
        let (map, overlay) = (stage.map, overlay_of(object, actor));
        let is_flat = map.grid.orientation == Orientation::Orthogonal;
        // A collider's position already holds its layer's offset.
        let body = offset - map.layers[object.layer].total.offset + actor.position.as_dvec2();
        match (
            actor.collider.as_ref().filter(|_| is_flat && (object.is_tile() || actor.role != Role::Scenery)),
            map.tile_of(object),
        ) {
            _ if !scene.overlays.has(overlay)
                || matches!(object.shape, Shape::Text(_)) && actor.role == Role::Scenery => {}
            (Some(collider), _) => match &collider.drawn {
                Some(drawn) => drawn
                    .outlines
                    .iter()
                    .for_each(|outline| add(&outline.points, body, outline.closed, overlay.style())),
                None => add(&collider.bounds.as_rect().corners(), body, true, overlay.style()),
            },
            (None, Some(tile)) if actor.role != Role::Solid || !tile.shapes().is_empty() => {
                let place = map.screen_from_tile(object, tile);
                for shape in tile.shapes() {
                    let points: Vec<_> =
                        shape.flat_outline().into_iter().map(|point| place.transform_point2(point)).collect();
                    add(&points, offset, shape.shape.is_closed(), overlay.style());
                }
            }
            (None, _) if object.is_tile() || object.has_extent() => {
                add(&map.outline_of(object), offset, object.shape.is_closed(), overlay.style())
            }
            (None, _) => add(&[object.bounds.centre()], offset, false, overlay.style()),
        }
        if let Some(travel) = travel.filter(|_| scene.overlays.has(Overlay::Patrol) && is_flat) {
            let (start, cap) =
                (actor.bounds_at(glam::Vec2::ZERO).centre().as_dvec2(), travel.perp().normalize_or_zero() * 5.0);
            add(&[start, start + travel], body, false, Overlay::Patrol.style());
            add(
                &[start + travel - cap, start + travel + cap],
                body,
                false,
                Style { dash: None, ..Overlay::Patrol.style() },
            );
        }
        if let Some(color) = highlight {
            add(&map.outline_of(object), offset, object.shape.is_closed(), highlight_style(*color));
        }
        found
    });
    figures.collect()
}

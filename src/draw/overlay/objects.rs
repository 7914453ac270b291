//! The overlays that follow actors: their bodies, their paths, and what they act on.

use glam::{DVec2, Vec2};
use rayon::prelude::*;

use super::{Overlay, highlight_style};
use crate::draw::pen::Style;
use crate::draw::{Scene, Stage, View, specks};
use crate::level::{Actor, ActorOrigin, Collider, Level, Role};
use crate::map::{Object, Rect, Shape};

/// In view pixels.
const SMALLEST_OUTLINED: f64 = 3.0;
const ARROW_HEAD: f64 = 9.0;
const END_CAP: f64 = 5.0;
const BATCH_ACTORS: usize = 1024;

/// An outline in view pixels.
pub struct Figure {
    pub points: Vec<DVec2>,
    pub closed: bool,
    pub style: Style,
    pub bounds: Rect,
}

fn overlay_of_role(actor: &Actor) -> Option<Overlay> {
    match actor.role {
        Role::Solid | Role::Breakable => Some(Overlay::Solid),
        Role::OneWay => Some(Overlay::OneWay),
        Role::Lift if actor.parts.blocks.is_some_and(|blocks| blocks.is_solid()) => Some(Overlay::Solid),
        Role::Lift => Some(Overlay::OneWay),
        Role::Ladder => Some(Overlay::Ladder),
        Role::Hazard => Some(Overlay::Hazard),
        Role::Scenery | Role::Player | Role::Enemy | Role::Item => None,
        _ => Some(Overlay::Trigger),
    }
}

/// The overlay under which an object's box or outline shows.
pub fn overlay_of(object: &Object, actor: &Actor) -> Overlay {
    overlay_of_role(actor).unwrap_or(match actor.role {
        _ if object.is_tile() => Overlay::Body,
        Role::Scenery | Role::Player => Overlay::Shape,
        _ => Overlay::Trigger,
    })
}

/// Whether an object has an overlay just now. Hidden ones do if they still take part.
pub fn is_overlaid(stage: &Stage, object: &Object, actor: &Actor) -> bool {
    let in_file = stage.map.layers[object.layer].total.visible && object.visible;
    stage.shown[object.layer] && object.visible || !in_file && actor.active && actor.role != Role::Scenery
}

pub fn figures(scene: &Scene, stage: &Stage, level: &Level, view: &View, screen: Rect) -> Vec<Figure> {
    let offsets = stage.map.layers.iter().map(|layer| stage.offset_of(layer, scene.eye)).collect();
    let sketch = Sketch { scene, stage, level, view, screen, offsets, margin: 8.0 * scene.line_scale.max(1.0) };
    let of_batch = |first: usize| {
        let mut found = Vec::new();
        for index in first..level.actors.len().min(first + BATCH_ACTORS) {
            sketch.actor(&mut found, index);
        }
        found
    };
    let batches = (0..level.actors.len()).into_par_iter().step_by(BATCH_ACTORS);
    let mut figures: Vec<_> = batches.flat_map_iter(of_batch).collect();
    if scene.overlays.has(Overlay::Patrol) {
        sketch.links(&mut figures);
    }
    figures
}

struct Sketch<'a> {
    scene: &'a Scene<'a>,
    stage: &'a Stage<'a>,
    level: &'a Level,
    view: &'a View,
    screen: Rect,
    /// Where each layer's origin lies on screen.
    offsets: Vec<DVec2>,
    /// How far a line may reach beyond its points, in view pixels.
    margin: f64,
}

impl Sketch<'_> {
    /// `points` are on screen.
    fn add(&self, found: &mut Vec<Figure>, points: impl IntoIterator<Item = DVec2>, closed: bool, style: Style) {
        let points: Vec<_> = points.into_iter().map(|point| self.view.to_view(point)).collect();
        let bounds = Rect::around(points.iter().copied()).grown(self.margin);
        found.push(Figure { points, closed, style, bounds });
    }

    fn shows(&self, area: Rect) -> bool {
        area.grown(self.margin / self.view.zoom).meets(self.screen)
    }

    /// An offset of play, on screen.
    fn project(&self, offset: DVec2) -> DVec2 {
        self.level.space().screen_from_play.transform_vector2(offset)
    }

    fn actor(&self, found: &mut Vec<Figure>, index: usize) {
        let actor = &self.level.actors[index];
        let object = self.level.object_of(index);
        let origin = match (object, actor.origin) {
            (Some(object), _) if !is_overlaid(self.stage, object, actor) => return,
            // An actor's position already holds its layer's offset.
            (Some(object), _) => self.offsets[object.layer] - self.stage.map.layers[object.layer].total.offset,
            (None, ActorOrigin::Cell { .. }) if actor.role == Role::Scenery => return,
            (None, _) => self.stage.position,
        };
        let Some(shift) = self.stage.shift_of(index) else { return };
        let home = origin + self.level.to_screen(actor.position);
        let is_speck = object.is_some_and(|object| specks::is_speck(object, self.view.zoom));
        if self.scene.overlays.has(Overlay::Patrol) && !is_speck {
            self.path(found, actor, home);
        }
        match (object, &actor.collider) {
            (Some(object), _) => self.object(found, index, object, home + shift, self.offsets[object.layer] + shift),
            (None, Some(collider)) => {
                let usual = if actor.role == Role::Player { Overlay::Shape } else { Overlay::Body };
                let overlay = overlay_of_role(actor).unwrap_or(usual);
                let is_speck = f64::from(actor.size.max_element()) * self.view.zoom < SMALLEST_OUTLINED;
                if self.scene.overlays.has(overlay) && !is_speck {
                    self.collider(found, collider, home + shift, overlay.style());
                }
            }
            (None, None) => {}
        }
    }

    fn collider(&self, found: &mut Vec<Figure>, collider: &Collider, position: DVec2, style: Style) {
        let place = |point: &DVec2| position + self.project(*point);
        let corners = collider.bounds.as_rect().corners().map(|corner| place(&corner));
        if !self.shows(Rect::around(corners)) {
            return;
        }
        match &collider.drawn {
            Some(drawn) => {
                for outline in &drawn.outlines {
                    self.add(found, outline.points.iter().map(place), outline.closed, style);
                }
            }
            None => self.add(found, corners, true, style),
        }
    }

    /// `position` is its actor's on screen, and `offset` that of its layer.
    fn object(&self, found: &mut Vec<Figure>, index: usize, object: &Object, position: DVec2, offset: DVec2) {
        let (map, actor) = (self.stage.map, &self.level.actors[index]);
        let outline = || map.outline_of(object).into_iter().map(|point| point + offset);
        let is_in_view = self.shows(object.bounds.moved(offset));
        let overlay = overlay_of(object, actor);
        // Zoomed far out, the outlines of specks would bury the map.
        let is_speck = object.is_tile() && object.bounds.size().max_element() * self.view.zoom < SMALLEST_OUTLINED;
        let is_text = matches!(object.shape, Shape::Text(_)) && actor.role == Role::Scenery;
        let is_plain_shape = !object.is_tile() && actor.role == Role::Scenery;
        let collider = if is_plain_shape { None } else { actor.collider.as_ref() };
        match collider {
            _ if is_speck || is_text || !self.scene.overlays.has(overlay) => {}
            Some(collider) => self.collider(found, collider, position, overlay.style()),
            None if !is_in_view || map.tile_of(object).is_some() => {}
            None if object.is_tile() || object.has_extent() => {
                self.add(found, outline(), object.shape.is_closed(), overlay.style());
            }
            None => self.add(found, [object.bounds.centre() + offset], false, overlay.style()),
        }
        let highlight = self.stage.highlight.and_then(|highlight| highlight.objects.get(&index));
        if let Some(color) = highlight
            && is_in_view
        {
            self.add(found, outline(), object.shape.is_closed(), highlight_style(*color));
        }
    }

    /// The way that its centre goes, with a cap at each end.
    fn path(&self, found: &mut Vec<Figure>, actor: &Actor, home: DVec2) {
        let track: &[Vec2] = match (&actor.parts.moves, actor.behaviour) {
            (Some(motion), _) => &motion.track(),
            (None, Some(behaviour)) if self.stage.playing.is_none() => &behaviour.ends(),
            _ => return,
        };
        let centre = actor.bounds_at(Vec2::ZERO).centre();
        let points = track.iter().map(|offset| home + self.project((centre + offset).as_dvec2()));
        if !self.shows(Rect::around(points.clone())) {
            return;
        }
        let mut points: Vec<_> = points.collect();
        points.dedup();
        if points.len() < 2 {
            return;
        }
        let style = Overlay::Patrol.style();
        let last = points.len() - 1;
        if points[0].distance(points[last]) > 1.0 {
            for (end, next) in [(points[0], points[1]), (points[last], points[last - 1])] {
                let cap = (next - end).perp().normalize_or_zero() * self.in_view_pixels(END_CAP);
                self.add(found, [end - cap, end + cap], false, Style { dash: None, ..style });
            }
        }
        self.add(found, points, false, style);
    }

    fn in_view_pixels(&self, length: f64) -> f64 {
        length * self.scene.line_scale.max(1.0) / self.view.zoom
    }

    fn links(&self, found: &mut Vec<Figure>) {
        let style = Style { width: 1.0, dash: None, ..Overlay::Trigger.style() };
        for link in self.level.links().iter().filter(|link| self.stage.shift_of(link.actor).is_some()) {
            let actor = &self.level.actors[link.actor];
            let from = self.stage.position + self.level.to_screen(actor.bounds_at(actor.position).centre());
            let to = self.stage.position + self.level.to_screen(link.to);
            if from == to || !self.shows(Rect::around([from, to])) {
                continue;
            }
            let back = (from - to).normalize_or_zero() * self.in_view_pixels(ARROW_HEAD);
            self.add(found, [from, to], false, style);
            let head = [to + back + back.perp() / 2.0, to, to + back - back.perp() / 2.0];
            self.add(found, head, false, Style { width: 2.0, ..style });
        }
    }
}

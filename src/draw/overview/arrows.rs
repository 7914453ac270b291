//! One arrow from map to map for all the doors between them; one for each door that is broken or pointed at.

use glam::{DVec2, Vec2};
use rustc_hash::FxHashSet;

use super::{Overview, line};
use crate::draw::View;
use crate::draw::pen::Pen;
use crate::game::{Door, DoorEnd, MapId};
use crate::map::{Color, Rect};

/// How far beyond its map the arrow of a door to nowhere reaches, in thin lines' widths.
const STUB: f64 = 16.0;

pub(super) struct Arrow {
    from: DVec2,
    to: DVec2,
    color: Color,
    width: f64,
    /// In view pixels.
    head: f64,
    /// Sets it off from the pictures under it.
    casing: Option<Color>,
}

/// In drawing order, under the maps and over them.
#[derive(Default)]
pub(super) struct Arrows {
    pub under: Vec<Arrow>,
    pub over: Vec<Arrow>,
}

impl Arrow {
    pub fn draw(&self, pen: &mut Pen) {
        if !Rect::around([self.from, self.to]).grown(2.0 * self.head).meets(pen.band.area.as_rect()) {
            return;
        }
        let back = (self.from - self.to).normalize_or_zero() * self.head;
        let barbs = [0.45, -0.45].map(|angle| self.to + DVec2::from_angle(angle).rotate(back));
        let styles = self.casing.map(|casing| line(casing, self.width + 2.0)).into_iter();
        for style in styles.chain([line(self.color, self.width)]) {
            for start in [self.from, barbs[0], barbs[1]] {
                pen.line(start, self.to, &style);
            }
        }
    }
}

impl Overview<'_> {
    pub(super) fn arrows(&self, view: &View, is_dimmed: &[bool]) -> Arrows {
        let mut arrows = Arrows::default();
        let mut broken = Vec::new();
        let mut joined = FxHashSet::default();
        for door in &self.game.doors {
            let is_from_pointed = Some(door.from) == self.pointed;
            if door.is_broken() {
                if !is_dimmed[door.from.0] {
                    broken.extend(self.arrow_of(view, door, self.colors.bad));
                }
            } else if let Some(to) = door.target().filter(|to| *to != door.from) {
                if is_from_pointed || Some(to) == self.pointed {
                    let color = if is_from_pointed { self.colors.outward } else { self.colors.inward };
                    arrows.over.extend(self.arrow_of(view, door, color));
                } else if joined.insert((door.from, to)) {
                    let is_faint = is_dimmed[door.from.0] || is_dimmed[to.0];
                    self.add_plain_arrow(&mut arrows, view, door, is_faint);
                }
            }
        }
        arrows.over.extend(broken);
        arrows
    }

    fn add_plain_arrow(&self, arrows: &mut Arrows, view: &View, door: &Door, is_faint: bool) {
        let color = self.colors.line.with_alpha(if is_faint { 50 } else { 255 });
        let Some(from) = self.place_in(view, door.from) else { return };
        let Some(to) = door.target().and_then(|to| self.place_in(view, to)) else { return };
        let head = (from.size().max_element() / 8.0).clamp(3.0 * self.line_scale, 9.0 * self.line_scale);
        if !self.layout.is_world {
            let (from, to) = (way_out(from.grown(2.0), to.centre()), way_out(to.grown(2.0), from.centre()));
            arrows.under.push(Arrow { from, to, color, width: 1.0, head, casing: None });
        } else if !is_faint {
            let arrow = self.arrow_of(view, door, Color::WHITE.with_alpha(140));
            arrows.over.extend(arrow.map(|arrow| Arrow { width: 1.0, head, casing: None, ..arrow }));
        }
    }

    /// From the very door to where it puts the player.
    fn arrow_of(&self, view: &View, door: &Door, color: Color) -> Option<Arrow> {
        let actor = &self.game[door.from].level()?.actors[door.actor];
        let from = self.point_in(view, door.from, actor.bounds_at(actor.position).centre())?;
        let arrival = match door.end {
            DoorEnd::Map(to, landing) => match landing.feet() {
                Some(feet) => self.point_in(view, to, feet),
                None => self.place_in(view, to).map(Rect::centre),
            },
            _ => None,
        };
        let place = self.place_in(view, door.from)?;
        let to = match arrival {
            Some(arrival) => arrival,
            None if self.layout.is_world => from + DVec2::new(0.7, -0.7) * STUB * self.line_scale,
            None => way_out(place.grown(STUB * self.line_scale), from),
        };
        let casing = Some(Color::rgb(0x14161c).with_alpha(170));
        Some(Arrow { from, to, color, width: 2.0, head: 8.0 * self.line_scale, casing })
    }

    /// Where a point of play lies in the view, kept within its map.
    fn point_in(&self, view: &View, id: MapId, point: Vec2) -> Option<DVec2> {
        let (level, place) = (self.game[id].level()?, self.place_in(view, id)?);
        let bounds = level.map.screen_bounds();
        let share = ((level.to_screen(point) - bounds.min) / bounds.size()).clamp(DVec2::ZERO, DVec2::ONE);
        Some(place.min + share * place.size())
    }
}

/// Where a line from the centre of a box through a point leaves the box.
fn way_out(area: Rect, through: DVec2) -> DVec2 {
    let way = (through - area.centre()).normalize_or(DVec2::X);
    area.centre() + way * (area.size() / 2.0 / way.abs()).min_element()
}

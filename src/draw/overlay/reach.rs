//! Where the player can get to, the route to the exit, and the nearest misses.

use glam::{DVec2, IVec2, Vec2};

use super::{Overlay, OverlayPass, casing};
use crate::draw::pen::{Hatch, Pen, Style};
use crate::level::Level;
use crate::map::{Color, IRect, Orientation, Rect};
use crate::play::reach::{Reach, Shade};

pub fn style_of(shade: Shade) -> Style {
    let safe = Overlay::Reach.style();
    match shade {
        Shade::Safe => safe,
        Shade::Costly => Style { color: Overlay::COSTLY, hatch: Hatch::Falling, ..safe },
        Shade::Trap => Style { color: Overlay::TRAP, hatch: Hatch::Cross, ..safe },
    }
}

impl OverlayPass<'_> {
    pub(super) fn draw_reach(&self, pen: &mut Pen) {
        let (Some(reach), Some(level)) = (self.stage.reach, self.stage.level) else { return };
        if !self.scene.overlays.has(Overlay::Reach) {
            return;
        }
        let mut lines = self.shade(pen, level, reach);
        let mut add = |from: Vec2, to: Vec2, color: Color| {
            let style = Style { color, width: 2.0, dash: None, hatch: Hatch::None };
            lines.push((self.in_view(level, from), self.in_view(level, to), style));
        };
        if let Some(route) = reach.best_exit(level).and_then(|exit| exit.route.as_ref()) {
            let middle = Vec2::Y * level.player.size.y / 2.0;
            // A longer step is a teleporter's.
            for ends in route.path.windows(2).filter(|ends| ends[0].distance(ends[1]) < 4.0 * level.terrain.tile.x) {
                add(ends[0] - middle, ends[1] - middle, Color::rgb(0xffffff));
            }
        }
        for miss in reach.targets.iter().filter_map(|target| target.miss).filter(|miss| miss.is_near(level)) {
            add(miss.from, miss.to, Overlay::Hazard.color());
        }
        lines.iter().for_each(|(from, to, style)| pen.line(*from, *to, &casing(*style)));
        lines.iter().for_each(|(from, to, style)| pen.line(*from, *to, style));
    }

    fn in_view(&self, level: &Level, point: Vec2) -> DVec2 {
        self.view.to_view(self.stage.position + level.to_screen(point))
    }

    /// Fills the squares, and returns the lines round them.
    fn shade(&self, pen: &mut Pen, level: &Level, reach: &Reach) -> Vec<(DVec2, DVec2, Style)> {
        let side = f64::from(reach.square_side);
        let area = self.area(pen, self.stage.position).through(&level.space().play_from_screen);
        let in_view = Rect { min: area.min / side, max: area.max / side }.rounded_out();
        let mut edges = Vec::new();
        let mut draw = |square: IVec2, shade: Shade| {
            let style = style_of(shade);
            let corners = IRect::at(square, IVec2::ONE).as_rect().corners();
            let corners = corners.map(|corner| self.in_view(level, (corner * side).as_vec2()));
            if level.map.grid.orientation == Orientation::Orthogonal {
                pen.fill_rect(Rect { min: corners[0], max: corners[2] }, &style);
            } else {
                pen.fill(&corners, &style);
            }
            for (index, outwards) in [-IVec2::Y, IVec2::X, IVec2::Y, -IVec2::X].into_iter().enumerate() {
                // Where two shades meet, a trap draws the line, and otherwise the safer does.
                let yields = |other: &Shade| *other != shade && (shade == Shade::Trap || *other == Shade::Costly);
                if reach.squares.get(&(square + outwards)).is_none_or(yields) {
                    edges.push((corners[index], corners[(index + 1) % 4], Style { hatch: Hatch::None, ..style }));
                }
            }
        };
        if in_view.area() < reach.squares.len() as u64 {
            for square in in_view.points() {
                reach.squares.get(&square).into_iter().for_each(|shade| draw(square, *shade));
            }
        } else {
            let shown = reach.squares.iter().filter(|(square, _)| in_view.contains(**square));
            shown.for_each(|(square, shade)| draw(*square, *shade));
        }
        edges
    }
}

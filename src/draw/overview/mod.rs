//! A whole game as a picture: each map as a thumbnail, and its doors as arrows.

mod arrows;
mod captions;

use std::sync::Arc;

use glam::{DAffine2, DVec2, IVec2};
use rayon::prelude::*;

use super::band::{Band, sampled};
use super::compose::compose;
use super::paint::Paint;
use super::pen::{Hatch, Pen, Style};
use super::{Scene, Stage, View};
use crate::game::{Game, Layout, MapId, MapVerdict};
use crate::map::{Bitmap, Color, IRect, Image, Map, Rect};

/// A thumbnail is stretched no more than this. A larger picture is drawn from the map itself.
const MOST_STRETCH: f64 = 1.3;
const BAND_ROWS: usize = 64;

/// All that is known of a map beside the game itself.
#[derive(Debug, Clone, Default)]
pub struct Card {
    /// None until it has been made.
    pub thumbnail: Option<Arc<Image>>,
    pub errors: usize,
    pub warnings: usize,
    pub verdict: Option<MapVerdict>,
}

#[derive(Clone, Copy)]
pub struct Overview<'a> {
    pub game: &'a Game,
    pub layout: &'a Layout,
    /// For each map.
    pub cards: &'a [Card],
    /// The maps that a filter lets through, for each map; all if None.
    pub matches: Option<&'a [bool]>,
    /// Its doors are picked out.
    pub pointed: Option<MapId>,
    /// The map that is open.
    pub current: Option<MapId>,
    pub colors: &'a OverviewColors,
    /// How many view pixels wide a thin line is.
    pub line_scale: f64,
}

#[derive(Debug, PartialEq)]
pub struct OverviewColors {
    ground: Color,
    blank: Color,
    line: Color,
    outward: Color,
    inward: Color,
    good: Color,
    doubtful: Color,
    bad: Color,
}

impl OverviewColors {
    pub const DARK: Self = Self {
        ground: Color::rgb(0x14161c),
        blank: Color::rgb(0x262a35),
        line: Color::rgb(0x8793ab),
        outward: Color::rgb(0xffe066),
        inward: Color::rgb(0x7cb7ff),
        good: Color::rgb(0x5cd68c),
        doubtful: Color::rgb(0xffbe5c),
        bad: Color::rgb(0xff4d55),
    };
    pub const LIGHT: Self = Self {
        ground: Color::rgb(0xdadee6),
        blank: Color::rgb(0xc4cbd9),
        line: Color::rgb(0x5a657c),
        outward: Color::rgb(0xe08a00),
        inward: Color::rgb(0x1f5fbf),
        good: Color::rgb(0x168048),
        doubtful: Color::rgb(0xb86e00),
        bad: Color::rgb(0xe0141f),
    };
}

/// The more maps a game has, the smaller each thumbnail, so that all of them stay within about 80 MB.
pub fn thumbnail(map: &Map, maps_in_game: usize) -> Image {
    let side = (20e6 / maps_in_game as f64).sqrt().clamp(32.0, 144.0);
    let bounds = map.screen_bounds();
    let zoom = side / bounds.size().max_element().max(1.0);
    let size = (bounds.size() * zoom).round().max(DVec2::ONE).as_ivec2();
    let view = View { zoom, corner: bounds.min * zoom, size };
    Image::new(picture_of(map, &view, view.area()))
}

fn picture_of(map: &Map, view: &View, area: IRect) -> Bitmap {
    let background = map.background.map_or(0, Color::premultiplied);
    let scene = Scene { stages: vec![Stage::new(map, DVec2::ZERO)], background, ..Scene::default() };
    let mut pixels = vec![0; area.area() as usize];
    compose(&scene, view, area, &mut pixels);
    Bitmap::new(area.size(), pixels)
}

/// A map that is in view.
struct Shown {
    id: MapId,
    /// In view pixels.
    place: Rect,
    picture: Option<(Arc<Bitmap>, DAffine2)>,
    is_dimmed: bool,
}

impl Overview<'_> {
    /// Draws an area of the view into `pixels`. The words are left to [`Self::captions`].
    pub fn draw(&self, view: &View, area: IRect, pixels: &mut [u32]) {
        let is_dimmed = self.dimmed();
        let in_view = |id: MapId| {
            let place = self.place_in(view, id).filter(|place| place.grown(4.0).meets(area.as_rect()))?;
            Some(Shown { id, place, picture: self.picture(id, place, area), is_dimmed: is_dimmed[id.0] })
        };
        let shown: Vec<_> = (0..self.cards.len()).into_par_iter().map(MapId).filter_map(in_view).collect();
        let arrows = self.arrows(view, &is_dimmed);
        let width = area.size().x as usize;
        pixels.par_chunks_mut(BAND_ROWS * width).enumerate().for_each(|(index, pixels)| {
            pixels.fill(self.colors.ground.premultiplied());
            let corner = area.min + IVec2::Y * (index * BAND_ROWS) as i32;
            let size = IVec2::new(width as i32, (pixels.len() / width) as i32);
            let mut band = Band::new(IRect::at(corner, size), pixels);
            arrows.under.iter().for_each(|arrow| arrow.draw(&mut Pen::new(&mut band, view.corner, self.line_scale)));
            for map in &shown {
                self.draw_map(&mut band, view, map);
            }
            arrows.over.iter().for_each(|arrow| arrow.draw(&mut Pen::new(&mut band, view.corner, self.line_scale)));
        });
    }

    fn place_in(&self, view: &View, id: MapId) -> Option<Rect> {
        Some(self.layout.place_of(self.game, id)?.through(&view.view_from(DVec2::ZERO)))
    }

    /// For each map, whether a filter or the pointer has put it in the background.
    fn dimmed(&self) -> Vec<bool> {
        let mut is_dimmed: Vec<_> = self.game.ids().map(|id| self.matches.is_some_and(|all| !all[id.0])).collect();
        let Some(pointed) = self.pointed else { return is_dimmed };
        is_dimmed[pointed.0] = false;
        for door in &self.game.doors {
            match door.target() {
                Some(to) if door.from == pointed => is_dimmed[to.0] = false,
                Some(to) if to == pointed => is_dimmed[door.from.0] = false,
                _ => {}
            }
        }
        is_dimmed
    }

    /// With what takes it to the view.
    fn picture(&self, id: MapId, place: Rect, area: IRect) -> Option<(Arc<Bitmap>, DAffine2)> {
        let thumbnail = self.cards[id.0].thumbnail.as_ref()?;
        let whole = thumbnail.bitmap.bounds();
        let stretch = place.size().max_element() / f64::from(whole.size().max_element());
        if stretch <= MOST_STRETCH {
            let bitmap = thumbnail.piece(whole, (MOST_STRETCH / stretch).log2() as u32);
            let scale = place.size() / bitmap.size.as_dvec2();
            return Some((bitmap, DAffine2::from_scale_angle_translation(scale, 0.0, place.min)));
        }
        let map = &self.game[id].part.as_ref()?.level.map;
        let bounds = map.screen_bounds();
        let zoom = (place.size() / bounds.size()).min_element();
        let wanted = Some(sampled(place).intersection(area)).filter(|wanted| !wanted.is_empty())?;
        let view = View { zoom, corner: bounds.centre() * zoom - place.centre(), size: area.max };
        Some((picture_of(map, &view, wanted).into(), DAffine2::from_translation(wanted.min.as_dvec2())))
    }

    fn draw_map(&self, band: &mut Band, view: &View, map: &Shown) {
        if !map.place.grown(4.0 * self.line_scale).meets(band.area.as_rect()) {
            return;
        }
        // A world's maps may overlap, and show through one another.
        if map.picture.is_none() || !self.layout.is_world {
            cover(band, map.place, self.colors.blank);
        }
        if let Some((bitmap, view_from_bitmap)) = &map.picture {
            band.draw(bitmap, view_from_bitmap, &Paint::PLAIN);
        }
        let (color, width) = self.frame_of(map.id);
        let frame = if self.layout.is_world { map.place.grown(-0.5) } else { map.place.grown(width / 2.0) };
        Pen::new(band, view.corner, self.line_scale).outline(&frame.corners(), true, &line(color, width));
        if map.is_dimmed {
            cover(band, frame.grown(width * self.line_scale / 2.0), self.colors.ground.with_alpha(205));
        }
    }

    fn frame_of(&self, id: MapId) -> (Color, f64) {
        let card = &self.cards[id.0];
        match card.verdict {
            _ if self.pointed == Some(id) => (self.colors.outward, 2.0),
            _ if card.errors > 0 => (self.colors.bad, 2.0),
            _ if self.current == Some(id) => (self.colors.inward, 2.0),
            Some(verdict) => (verdict_color(verdict, self.colors), 1.0),
            None => (self.colors.line.with_alpha(120), 1.0),
        }
    }
}

fn verdict_color(verdict: MapVerdict, colors: &OverviewColors) -> Color {
    match verdict {
        MapVerdict::Passable => colors.good,
        MapVerdict::CostsHealth | MapVerdict::Partly => colors.doubtful,
        MapVerdict::DeadEnd => colors.bad,
        MapVerdict::NoExit | MapVerdict::NoStart | MapVerdict::Unknown => colors.line,
    }
}

fn line(color: Color, width: f64) -> Style {
    Style { color, width, dash: None, hatch: Hatch::None }
}

fn cover(band: &mut Band, area: Rect, color: Color) {
    let view_from_dot = DAffine2::from_scale_angle_translation(area.size(), 0.0, area.min);
    band.draw(&Bitmap::new(IVec2::ONE, vec![color.premultiplied()]), &view_from_dot, &Paint::PLAIN);
}

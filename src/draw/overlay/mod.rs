//! What the level means, drawn over it. Each kind has one colour and one pattern everywhere.

mod cells;
mod objects;
mod reach;

use std::sync::Arc;

use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

pub(super) use self::objects::{is_overlaid, overlay_of};
use super::band::Band;
use super::pen::{Hatch, Pen, Style};
use super::{Scene, Stage, View};
use crate::level::Level;
use crate::map::{Bitmap, Color, GidTable, IRect, Rect};
use crate::play::reach::Shade;

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Overlay {
    Solid,
    OneWay,
    Ladder,
    Hazard,
    Slope,
    Body,
    TileShape,
    Trigger,
    Shape,
    Patrol,
    Reach,
    Grid,
}

/// A set of overlays. It is stored by their names, so that the bits are free to change.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(from = "Vec<Overlay>", into = "Vec<Overlay>")]
pub struct Overlays(u16);

/// Colours to lay over some tiles and objects.
#[derive(Debug, Default)]
pub struct Highlight {
    pub tiles: GidTable<Option<Color>>,
    /// By index into the map's objects.
    pub objects: FxHashMap<usize, Color>,
}

impl Overlay {
    pub const ALL: [Self; 12] = [
        Self::Solid,
        Self::OneWay,
        Self::Ladder,
        Self::Hazard,
        Self::Slope,
        Self::Body,
        Self::TileShape,
        Self::Trigger,
        Self::Shape,
        Self::Patrol,
        Self::Reach,
        Self::Grid,
    ];
    /// The colour of what can be reached only after a hit.
    pub const COSTLY: Color = Color::rgb(0xffa63d);
    pub const TRAP: Color = Color::rgb(0xd66bff);

    pub fn color(self) -> Color {
        self.style().color
    }

    pub(super) fn style(self) -> Style {
        let (color, width, dash, hatch) = match self {
            Self::Solid => (0x58b6ff, 2.0, None, Hatch::Dots),
            Self::OneWay => (0xffd84d, 2.0, Some((5.0, 3.0)), Hatch::Falling),
            Self::Ladder => (0x5fe0a0, 1.0, None, Hatch::Rungs),
            Self::Hazard => (0xff5a5f, 1.0, None, Hatch::Cross),
            Self::Slope => (0xff9a52, 2.0, None, Hatch::Rising),
            Self::Body => (0xf4f7fb, 1.0, None, Hatch::None),
            Self::TileShape => (0xb99cff, 1.0, Some((2.0, 2.0)), Hatch::Wash),
            Self::Trigger => (0xff7ad9, 2.0, Some((10.0, 6.0)), Hatch::Wash),
            Self::Shape => (0xb8c4d6, 1.0, Some((6.0, 2.0)), Hatch::Dots),
            Self::Patrol => (0xffb4a8, 2.0, Some((4.0, 4.0)), Hatch::None),
            Self::Reach => (0x3ddc84, 2.0, None, Hatch::Wash),
            Self::Grid => (0x101418, 1.0, Some((2.0, 2.0)), Hatch::None),
        };
        Style { color: Color::rgb(color).with_alpha(if self == Self::Grid { 150 } else { 255 }), width, dash, hatch }
    }
}

/// A dark line to go under a bright one, so that one of the two shows on any art.
fn casing(style: Style) -> Style {
    Style { color: Color::rgb(0x0b0e13).with_alpha(170), width: style.width + 2.0, dash: None, hatch: Hatch::None }
}

fn highlight_style(color: Color) -> Style {
    Style { color, width: 2.0, dash: None, hatch: Hatch::Wash }
}

/// A sample of an overlay for the legend; `shade` is for those of the reach overlay.
pub fn swatch(overlay: Overlay, shade: Shade, size: IVec2, scale: f64) -> Arc<Bitmap> {
    let area = IRect::at(IVec2::ZERO, size);
    let mut pixels = vec![
        Color::rgb(if overlay == Overlay::Grid { 0x9aa7b8 } else { 0x2a313c }).premultiplied();
        area.area() as usize
    ];
    let style = if overlay == Overlay::Reach { reach::style_of(shade) } else { overlay.style() };
    Pen::new(&mut Band::new(area, &mut pixels), DVec2::ZERO, scale).shape(
        &area.as_rect().grown(-2.0 * scale).corners(),
        true,
        &style,
    );
    Arc::new(Bitmap::new(size, pixels))
}

impl Overlays {
    pub const NONE: Self = Self(0);
    pub const COLLISION: Self = Self::of(&[
        Overlay::Solid,
        Overlay::OneWay,
        Overlay::Ladder,
        Overlay::Hazard,
        Overlay::Body,
        Overlay::TileShape,
    ]);
    pub const TRIGGERS: Self = Self::of(&[Overlay::Trigger, Overlay::Shape, Overlay::Patrol]);
    pub const ALL: Self = Self::of(&Overlay::ALL);

    pub const fn of(overlays: &[Overlay]) -> Self {
        match overlays {
            [] => Self::NONE,
            [first, rest @ ..] => Self(1 << *first as u16).with(Self::of(rest)),
        }
    }

    pub const fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub fn has(self, overlay: Overlay) -> bool {
        self.has_any(Self::of(&[overlay]))
    }

    pub fn has_any(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }
}

impl From<Vec<Overlay>> for Overlays {
    fn from(overlays: Vec<Overlay>) -> Self {
        Self::of(&overlays)
    }
}

impl From<Overlays> for Vec<Overlay> {
    fn from(overlays: Overlays) -> Self {
        Overlay::ALL.into_iter().filter(|overlay| overlays.has(*overlay)).collect()
    }
}

/// One map's overlays for one area of a view.
pub(super) struct OverlayPass<'a> {
    scene: &'a Scene<'a>,
    stage: &'a Stage<'a>,
    level: &'a Level,
    view: &'a View,
    figures: Vec<objects::Figure>,
}

impl<'a> OverlayPass<'a> {
    pub fn new(scene: &'a Scene<'a>, stage: &'a Stage<'a>, view: &'a View, screen: Rect) -> Option<Self> {
        if scene.overlays == Overlays::NONE && stage.highlight.is_none() {
            return None;
        }
        let level = stage.level?;
        Some(Self { scene, stage, level, view, figures: objects::figures(scene, stage, level, view, screen) })
    }

    pub fn draw(&self, band: &mut Band) {
        let mut pen = Pen::new(band, self.view.corner, self.scene.line_scale);
        self.draw_reach(&mut pen);
        self.draw_grid(&mut pen);
        self.draw_terrain(&mut pen);
        self.draw_tile_marks(&mut pen);
        let area = pen.band.area.as_rect();
        for figure in self.figures.iter().filter(|figure| figure.bounds.meets(area)) {
            pen.shape(&figure.points, figure.closed, &casing(figure.style));
            pen.shape(&figure.points, figure.closed, &figure.style);
        }
    }
}

//! The outline by which a tile counts, whether it is painted or placed as an object.

use glam::{DAffine2, DVec2, IVec2, Vec2};

use super::{Blocks, Cell, Effect, Outline, Slope, Space, from_parry, to_parry};
use crate::map::{Gid, IRect, Object, Rect, TileRef};
use crate::rules::{Detail, Form, Meaning, Rulebook, Test};

#[derive(Debug)]
pub(super) enum TileForm<'a> {
    Whole,
    Ramp(Slope),
    /// A box that a rule states, from the top-left corner.
    Box(Rect),
    Picture,
    /// Its collision shapes, each with what it does.
    Shapes(Vec<(&'a Object, Effect)>),
}

/// The box that `size` and `offset` state, within something of a size of its own.
pub(super) fn stated_box(meaning: &Meaning, own_size: Vec2) -> Option<Rect> {
    let size = meaning.pair(Detail::Size)?.abs();
    let corner = meaning.pair(Detail::Offset).unwrap_or((own_size - size) / 2.0);
    Some(Rect::at(corner.as_dvec2(), size.as_dvec2()))
}

impl<'a> TileForm<'a> {
    /// `size` is that of the cell or the object.
    pub fn of(book: &Rulebook, meaning: &Meaning<'a>, usual: Form, size: Vec2) -> Self {
        let effect = Effect::of(meaning);
        if let Some(stated) = stated_box(meaning, size) {
            return Self::Box(stated);
        }
        if let Some(slope) = slope_of(meaning, size.y)
            && effect.blocks.is_some()
        {
            return Self::Ramp(slope);
        }
        match meaning.word(Detail::Shape).unwrap_or(usual) {
            Form::Whole | Form::Cells => Self::Whole,
            Form::Picture => Self::Picture,
            Form::Drawn => Self::drawn(book, meaning, effect),
        }
    }

    fn drawn(book: &Rulebook, meaning: &Meaning<'a>, whole: Effect) -> Self {
        let drawn = meaning.subject.tile.map_or(&[][..], TileRef::shapes).iter().filter(|shape| shape.has_extent());
        let with_effect = |shape: &'a Object| {
            let own = book.meaning(meaning.subject.collision_shape(shape));
            Some((shape, shape_effect(&own, whole)?))
        };
        let shapes: Vec<_> = drawn.filter_map(with_effect).collect();
        // A tile that counts only for its shapes is nothing without them.
        let rests_on_shapes = || meaning.decider.is_some_and(|rule| rule.selector.0.contains(&Test::HasShapes(true)));
        if shapes.is_empty() && !rests_on_shapes() { Self::Whole } else { Self::Shapes(shapes) }
    }

    /// How the grid sees a cell of this form.
    pub fn as_cell(&self, meaning: &Meaning) -> Cell {
        let effect = Effect::of(meaning);
        let is_plain_solid = effect == Effect { blocks: Some(Blocks::SOLID), ..Effect::default() };
        match self {
            Self::Whole => effect.as_whole_cell(),
            Self::Ramp(slope) if is_plain_solid => Cell::of_slope(*slope).unwrap_or(Cell::SHAPED),
            Self::Shapes(shapes) => match shapes[..] {
                [(only, effect)] if fills_cell(meaning, only) => effect.as_whole_cell(),
                _ => shapes.iter().map(|(_, effect)| effect.as_shaped_cell()).collect(),
            },
            _ => effect.as_shaped_cell(),
        }
    }

    /// From the cell's first corner, in the space of play.
    pub fn outlines_in_cell(&self, meaning: &Meaning, space: &Space, gid: Gid) -> Vec<Outline> {
        let (map, size) = (meaning.subject.map, space.tile.as_dvec2());
        let turned = DAffine2::from_scale(size)
            * DAffine2::from_mat2_translation(gid.turn(false), DVec2::splat(0.5))
            * DAffine2::from_translation(DVec2::splat(-0.5));
        let from_image = |tile: TileRef| {
            let foot = map.grid.foot(IVec2::ZERO) - space.corner_on_screen(&map.grid, IVec2::ZERO);
            DAffine2::from_mat2(space.play_from_screen.matrix2)
                * DAffine2::from_translation(foot)
                * map.foot_from_tile(gid, tile)
        };
        let effect = Effect::of(meaning);
        let polygon = |points: &[DVec2], place| vec![placed(points, place, true, effect)];
        match (self, meaning.subject.tile) {
            (Self::Ramp(slope), _) => {
                polygon(&slope.polygon().iter().map(|corner| corner.as_dvec2()).collect::<Vec<_>>(), turned)
            }
            (Self::Box(stated), _) => polygon(&stated.corners().map(|corner| corner / size), turned),
            (Self::Picture, Some(tile)) => polygon(&opaque_outline(tile), from_image(tile)),
            (Self::Shapes(shapes), Some(tile)) => {
                let outline = |(shape, effect): &(&Object, Effect)| {
                    placed(&shape.flat_outline(), from_image(tile), shape.shape.is_closed(), *effect)
                };
                shapes.iter().map(outline).collect()
            }
            _ => polygon(&Rect::at(DVec2::ZERO, size).corners(), DAffine2::IDENTITY),
        }
    }
}

fn placed(points: &[DVec2], place: DAffine2, closed: bool, effect: Effect) -> Outline {
    Outline { points: points.iter().map(|point| place.transform_point2(*point)).collect(), closed, effect }
}

/// What one collision shape does on a tile that does `whole`. None if it is left out.
fn shape_effect(own: &Meaning, whole: Effect) -> Option<Effect> {
    let Some(rule) = own.decider else { return Some(whole) };
    // The conventions for shapes are about blocking: the spikes' shape may well be a sensor.
    if rule.is_convention() && whole.blocks.is_none() {
        return Some(whole);
    }
    (!own.kinds().is_empty()).then(|| Effect::of(own))
}

fn slope_of(meaning: &Meaning, height: f32) -> Option<Slope> {
    let from_tops = || meaning.pair(Detail::Tops).map(|tops| 1.0 - tops / height);
    let heights = meaning.pair(Detail::Heights).or_else(from_tops)?.clamp(Vec2::ZERO, Vec2::ONE);
    Some(Slope { left: heights.x, right: heights.y })
}

fn fills_cell(meaning: &Meaning, shape: &Object) -> bool {
    let grid = &meaning.subject.map.grid;
    let Some(tile) = meaning.subject.tile.filter(|tile| tile.size() == grid.tile) else { return false };
    let is_upright_box = shape.shape == crate::map::Shape::Rectangle && shape.rotation == 0.0;
    is_upright_box && shape.position + tile.tileset.offset == DVec2::ZERO && shape.size == grid.tile.as_dvec2()
}

/// For each row of a tile's image, the run from its first opaque pixel to its last.
fn opaque_rows(tile: TileRef) -> Vec<IRect> {
    let Some(sprite) = tile.sprite() else { return Vec::new() };
    let rect = sprite.rect;
    let row = |y: i32| {
        let is_opaque = |x: &i32| sprite.image.bitmap.pixel(IVec2::new(*x, y)) >> 24 >= 128;
        let first = (rect.min.x..rect.max.x).find(is_opaque)?;
        let last = (rect.min.x..rect.max.x).rfind(is_opaque)?;
        Some(IRect { min: IVec2::new(first, y) - rect.min, max: IVec2::new(last + 1, y + 1) - rect.min })
    };
    (rect.min.y..rect.max.y).filter_map(row).collect()
}

/// The part of a tile's image that is not transparent.
pub(super) fn opaque_box(tile: TileRef) -> IRect {
    opaque_rows(tile).into_iter().reduce(IRect::union).unwrap_or(IRect::at(IVec2::ZERO, tile.size()))
}

/// The convex outline of that part; empty if there is none.
pub(super) fn opaque_outline(tile: TileRef) -> Vec<DVec2> {
    let corners: Vec<_> = opaque_rows(tile)
        .iter()
        .flat_map(|row| row.as_rect().corners())
        .map(|corner| to_parry(corner.as_vec2()))
        .collect();
    if corners.is_empty() {
        return Vec::new();
    }
    parry2d::transformation::convex_hull(&corners).into_iter().map(|corner| from_parry(corner).as_dvec2()).collect()
}

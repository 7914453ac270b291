//! What something does just by being there, and over what outline.

use glam::DVec2;

use super::{Blocks, Cell, Piece, Sides};
use crate::rules::{Detail, Kind, Meaning, Side};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Effect {
    pub blocks: Option<Blocks>,
    pub ladder: bool,
    /// 0 for none.
    pub damage: i32,
}

#[derive(Debug, Clone)]
pub struct Outline {
    pub points: Vec<DVec2>,
    pub closed: bool,
    pub effect: Effect,
}

impl Outline {
    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        let Effect { blocks, ladder, damage } = self.effect;
        Piece::cut(&self.points, self.closed).into_iter().map(move |piece| piece.meaning(blocks, ladder, damage))
    }
}

impl Effect {
    pub(super) fn of(meaning: &Meaning) -> Self {
        let damage = if meaning.is(Kind::Hazard) { damage_of(meaning) } else { 0 };
        Self { blocks: blocks_of(meaning), ladder: meaning.is(Kind::Ladder), damage }
    }

    pub fn is_nothing(self) -> bool {
        self == Self::default()
    }

    pub(super) fn as_whole_cell(self) -> Cell {
        let mut cell = match self.blocks {
            Some(blocks) if blocks.is_solid() => Cell::SOLID,
            Some(blocks) if blocks.sides == Sides::TOP => Cell::ONE_WAY,
            Some(_) => Cell::SHAPED,
            None => Cell::EMPTY,
        };
        cell.set(Cell::LADDER, self.ladder);
        cell.set(Cell::HAZARD, self.damage > 0);
        cell
    }

    pub(super) fn as_shaped_cell(self) -> Cell {
        let mut cell = Cell::EMPTY;
        cell.set(Cell::SHAPED, self.blocks.is_some());
        cell.set(Cell::SHAPED_LADDER, self.ladder);
        cell.set(Cell::SHAPED_HAZARD, self.damage > 0);
        cell
    }
}

pub(super) fn damage_of(meaning: &Meaning) -> i32 {
    if meaning.is_set(Detail::Kills) {
        return i32::MAX;
    }
    meaning.number(Detail::Damage).map_or(1, |damage| damage.max(0.0).ceil() as i32)
}

pub(super) fn sides_of(meaning: &Meaning, detail: Detail) -> Option<Sides> {
    let side = |side: Side| match side {
        Side::Left => Sides::LEFT,
        Side::Right => Sides::RIGHT,
        Side::Top | Side::Up => Sides::TOP,
        Side::Bottom | Side::Down => Sides::BOTTOM,
    };
    Some(meaning.words(detail)?.into_iter().map(side).collect())
}

fn blocks_of(meaning: &Meaning) -> Option<Blocks> {
    let bars_the_way = meaning.is(Kind::Lock) && !meaning.is_any(&[Kind::Exit, Kind::Door, Kind::Teleporter]);
    let usual = if meaning.is(Kind::Solid) {
        Sides::all()
    } else if meaning.is_any(&[Kind::OneWay, Kind::Lift]) {
        Sides::TOP
    } else if meaning.is_any(&[Kind::Slope, Kind::Breakable]) || bars_the_way {
        Sides::all()
    } else {
        return None;
    };
    let sides =
        sides_of(meaning, Detail::Sides).unwrap_or(usual) - sides_of(meaning, Detail::OpenSides).unwrap_or_default();
    let firm = meaning.flag(Detail::Firm).unwrap_or(usual.is_all()) || sides.is_all();
    (!sides.is_empty()).then_some(Blocks { sides, firm })
}

impl Effect {
    pub fn words(self) -> String {
        let mut words = Vec::new();
        words.extend(self.blocks.map(Blocks::words));
        if self.ladder {
            words.push("ladder".to_owned());
        }
        match self.damage {
            0 => {}
            1 => words.push("hazard, hurts the player".to_owned()),
            i32::MAX => words.push("hazard, kills the player".to_owned()),
            damage => words.push(format!("hazard, takes {damage} health")),
        }
        words.join("; ")
    }
}

impl Blocks {
    pub fn words(self) -> String {
        match self.sides {
            _ if self.is_solid() => "solid".to_owned(),
            Sides::TOP if self.firm => "one-way platform, with no dropping through".to_owned(),
            Sides::TOP => "one-way platform, solid from above".to_owned(),
            sides => format!("blocks only at its {}", sides.words()),
        }
    }
}

impl Sides {
    pub fn words(self) -> String {
        self.iter_names().map(|(name, _)| name.to_lowercase()).collect::<Vec<_>>().join(", ")
    }
}

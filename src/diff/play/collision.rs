//! Collision that was added or lost. A wall that was only repainted is none.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use glam::IVec2;
use rustc_hash::{FxHashMap, FxHasher};

use super::{Consequence, Tone, Topic};
use crate::diff::cell_set::{CellSet, Strip};
use crate::diff::{Both, Changed, Comparison, Side, objects};
use crate::level::{Cell, Level, Role, Sheet};
use crate::map::{Gid, IRect, Rect};
use crate::problem::count;

/// With more patches than this, one line tells of them all.
const MOST_PATCHES_TOLD: usize = 8;
const STRIP: i32 = Strip::LENGTH as i32;

/// What something was to the player, and what it is. None is no collision.
type Turn = (Option<&'static str>, Option<&'static str>);

pub fn consequences(comparison: &Comparison, levels: Both<&Level>) -> Vec<Consequence> {
    let mut found = Vec::new();
    for (turn, strips) in differing_cells(comparison, levels) {
        let cells = CellSet::new(strips);
        let mut patches: Vec<(IRect, u64)> = cells.patches().iter().map(|patch| (patch.area, patch.count)).collect();
        if patches.len() > MOST_PATCHES_TOLD {
            patches = patches.into_iter().reduce(|a, b| (a.0.union(b.0), a.1 + b.1)).into_iter().collect();
        }
        for (area, cells) in patches {
            let place = if cells == 1 { "at" } else { "from" };
            let what = format!("{} {place} {}, {}", count(cells as usize, "cell"), area.min.x, area.min.y);
            found.push(consequence(turn, &what, levels.new.map.grid.screen_bounds(area)));
        }
    }
    found.extend(of_objects(comparison, levels));
    found
}

fn consequence(turn: Turn, what: &str, area: Rect) -> Consequence {
    let message = match turn {
        (None, Some(now)) => format!("collision added: {what} ({now})"),
        (Some(was), None) => format!("collision lost: {what} ({was})"),
        (Some(was), Some(now)) if was != now => format!("collision changed: {what} ({was} → {now})"),
        (_, now) => format!("collision changed: {what} ({}, in another shape or place)", now.unwrap_or_default()),
    };
    Consequence { topic: Topic::Collision, tone: Tone::Neutral, message, area: Some(area) }
}

fn name_of(cell: Cell) -> Option<&'static str> {
    let names = [
        (Cell::HAZARD | Cell::SHAPED_HAZARD, "hazard"),
        (Cell::SOLID, "solid"),
        (Cell::SLOPE, "slope"),
        (Cell::SHAPED, "shape"),
        (Cell::LADDER | Cell::SHAPED_LADDER, "ladder"),
        (Cell::ONE_WAY, "one-way platform"),
    ];
    names.into_iter().find(|(kind, _)| cell.is(*kind)).map(|(_, name)| name)
}

/// The nearest whole number of cells that a sheet is offset by.
fn shift_of(level: &Level, sheet: &Sheet) -> IVec2 {
    const FURTHEST: IVec2 = IVec2::splat(1 << 24);
    sheet.shift.unwrap_or_else(|| (sheet.offset / level.terrain.tile).round().as_ivec2().clamp(-FURTHEST, FURTHEST))
}

/// One level's cells, as they bear on the player.
struct Footing<'a> {
    level: &'a Level,
    /// Each with what takes its cells to the new map's.
    sheets: Vec<(&'a Sheet, IVec2)>,
    /// A hash of the outlines of each shaped tile, by its layer.
    shapes: FxHashMap<(usize, Gid), u64>,
}

impl<'a> Footing<'a> {
    fn new(level: &'a Level, shift: IVec2) -> Self {
        let sheets = level.terrain.sheets.iter().map(|sheet| (sheet, shift + shift_of(level, sheet))).collect();
        Self { level, sheets, shapes: FxHashMap::default() }
    }

    /// What fills a cell of the new map, and a hash of its shapes.
    fn at(&mut self, cell: IVec2) -> (Cell, u64) {
        let mut all = Cell::EMPTY;
        let mut shapes = 0u64;
        for &(sheet, shift) in &self.sheets {
            let gid = sheet.cells.get(cell - shift);
            let meaning = sheet.meaning(gid) - Cell::ACTOR;
            all = all.with(meaning);
            if meaning.is(Cell::ANY_SHAPE) {
                let hash = self.shapes.entry((sheet.layer, gid)).or_insert_with(|| shapes_hash(self.level, sheet, gid));
                shapes = shapes.wrapping_add(*hash);
            }
        }
        (all, shapes)
    }

    fn stored_areas(&self) -> impl Iterator<Item = IRect> {
        let rows_of = |&(sheet, shift): &(&'a Sheet, IVec2)| {
            sheet.cells.runs().map(move |(start, run)| IRect::at(start + shift, IVec2::new(run.len() as i32, 1)))
        };
        self.sheets.iter().flat_map(rows_of)
    }
}

fn shapes_hash(level: &Level, sheet: &Sheet, gid: Gid) -> u64 {
    let mut hasher = FxHasher::default();
    for outline in level.terrain.tiles.outlines_of(sheet.layer, gid) {
        outline.effect.words().hash(&mut hasher);
        for point in outline.points {
            (point * 64.0).round().as_i64vec2().hash(&mut hasher);
        }
    }
    hasher.finish()
}

/// The first cells of the strips in which collision may differ. After most edits that is where cells do.
fn strips_in_doubt(comparison: &Comparison, footings: &Both<Footing>) -> Vec<IVec2> {
    let is_local =
        |subject: &Changed| matches!(subject, Changed::Cells { .. } | Changed::Object { .. } | Changed::Art { .. });
    let is_offset = |footing: &Footing| footing.sheets.iter().any(|(_, shift)| *shift != IVec2::ZERO);
    let only_cells_differ = comparison.changes.iter().all(|change| is_local(&change.subject))
        && footings.old.level.rules == footings.new.level.rules
        && !is_offset(&footings.new);
    let rows: Vec<IRect> = if only_cells_differ {
        comparison.cells.iter().flat_map(|layer| layer.cells.rows()).collect()
    } else {
        footings.old.stored_areas().chain(footings.new.stored_areas()).collect()
    };
    let starts_of = |row: IRect| {
        let columns = row.min.x.div_euclid(STRIP)..=(row.max.x - 1).div_euclid(STRIP);
        columns.map(move |column| IVec2::new(column * STRIP, row.min.y))
    };
    let mut starts: Vec<IVec2> = rows.into_iter().flat_map(starts_of).collect();
    starts.sort_unstable_by_key(|start| (start.y, start.x));
    starts.dedup();
    starts
}

fn differing_cells(comparison: &Comparison, levels: Both<&Level>) -> BTreeMap<Turn, Vec<Strip>> {
    let mut footings =
        Both { old: Footing::new(levels.old, comparison.shift), new: Footing::new(levels.new, IVec2::ZERO) };
    let mut found: BTreeMap<Turn, Vec<Strip>> = BTreeMap::new();
    if footings.old.sheets.is_empty() && footings.new.sheets.is_empty() {
        return found;
    }
    for start in strips_in_doubt(comparison, &footings) {
        let turns: [Option<Turn>; Strip::LENGTH] = std::array::from_fn(|x| {
            let cell = start + IVec2::X * x as i32;
            let Both { old, new } = Both::from_fn(|side| footings[side].at(cell));
            (old != new).then(|| (name_of(old.0), name_of(new.0)))
        });
        let mut distinct: Vec<Turn> = turns.iter().flatten().copied().collect();
        distinct.sort_unstable();
        distinct.dedup();
        for turn in distinct {
            found.entry(turn).or_default().extend(Strip::of(start, turns.iter().map(|own| *own == Some(turn))));
        }
    }
    found
}

fn of_objects(comparison: &Comparison, levels: Both<&Level>) -> Vec<Consequence> {
    let role_of = |side: Side, object: usize| {
        let actor = &levels[side].actors[object];
        let is_terrain = matches!(actor.role, Role::Solid | Role::OneWay | Role::Ladder | Role::Hazard);
        (actor.active && is_terrain).then(|| actor.role.name())
    };
    let tell = |turn: Turn, side: Side, object: usize| {
        consequence(turn, &comparison.maps[side].objects[object].title(), comparison.object_area(side, object))
    };
    let mut found = Vec::new();
    for old in (0..comparison.maps.old.objects.len()).filter(|&old| comparison.object_partner(Side::Old, old).is_none())
    {
        found.extend(role_of(Side::Old, old).map(|was| tell((Some(was), None), Side::Old, old)));
    }
    for new in 0..comparison.maps.new.objects.len() {
        let old = comparison.object_partner(Side::New, new);
        let turn = (old.and_then(|old| role_of(Side::Old, old)), role_of(Side::New, new));
        let has_moved = |old: usize| {
            let areas = [comparison.object_area(Side::Old, old), comparison.object_area(Side::New, new)];
            let shapes = [&comparison.maps.old.objects[old].shape, &comparison.maps.new.objects[new].shape];
            let is_near = areas[0].min.abs_diff_eq(areas[1].min, 0.01) && areas[0].max.abs_diff_eq(areas[1].max, 0.01);
            !is_near || objects::outlines_differ(Both { old: shapes[0], new: shapes[1] })
        };
        if turn.0 != turn.1 || (turn.1.is_some() && old.is_some_and(has_moved)) {
            found.push(tell(turn, Side::New, new));
        }
    }
    found
}

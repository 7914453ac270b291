//! The search's bad news, as problems.

use glam::Vec2;

use super::findings::{Findings, Place};
use crate::level::{Aabb, Level, Parts};
use crate::play::Harm;
use crate::play::reach::{Hit, Progress, Reach, Target, Verdict};
use crate::problem::{Code, Evidence, Problem, count};

/// Hits that one strip of spikes, or one enemy, deals to the routes.
struct Danger {
    area: Aabb,
    first: Hit,
    /// Indices into the search's targets.
    behind: Vec<usize>,
}

/// There are none while the rules are guessed, since then the fault may be the guess's.
pub fn route_problems(level: &Level, reach: &Reach) -> Vec<Problem> {
    let mut findings = Findings::new(level);
    if reach.progress == Progress::Searching || level.rules.is_guess() {
        return Vec::new();
    }
    for target in &reach.targets {
        match target.verdict {
            Verdict::NoRoute => no_route(&mut findings, target),
            Verdict::Unknown if target.is_exit => unknown(&mut findings, target),
            _ => {}
        }
    }
    tight_jumps(&mut findings, reach);
    dangers(level, reach).iter().for_each(|danger| costs_health(&mut findings, reach, danger));
    for (index, trap) in reach.traps.iter().enumerate() {
        let cell = level.cell_under(trap.feet);
        let message = format!("the player can get to cell {}, {} and then neither finish nor die", cell.x, cell.y);
        findings
            .warn(Code::Trap, Place::Map(0), message)
            .at_cell(cell)
            .shown_by(Evidence::Trap(index))
            .help("Give it a way out, or a hazard that ends the run, or close the way in.");
    }
    findings.finish()
}

fn no_route(findings: &mut Findings, target: &Target) {
    let level = findings.level;
    let message = format!("no route was found to {}", findings.actor_named(target.actor));
    let mut help = match target.miss {
        None => "The Reach overlay shows how far the player gets.".to_owned(),
        Some(miss) => {
            let cell = level.cell_under(miss.from);
            let what = if miss.is_ledge { "a ledge on the way" } else { "it" };
            let pixels = miss.pixels().ceil();
            format!(
                "The nearest miss is at cell {}, {}, where the player is {pixels} px short of {what}.",
                cell.x, cell.y
            )
        }
    };
    let meaningless = target.miss.map_or_default(|miss| meaningless_near(level, miss.from, miss.to));
    if !meaningless.is_empty() {
        help += &format!(" Nearby, with no meaning yet: {}.", meaningless.join(", "));
    }
    let place = findings.place_of(target.actor);
    findings.warn(Code::NoRoute, place, message).help(help);
}

/// The objects that may be a lift or a spring that the rules do not speak of. The nearest come first.
fn meaningless_near(level: &Level, from: Vec2, to: Vec2) -> Vec<String> {
    const WITHIN_CELLS: f32 = 6.0;
    const MOST: usize = 3;
    let distance = |index: usize| {
        let area = level.space().area_of(&level.map, &level.map.objects[index]);
        [from, to].map(|point| point.distance(point.clamp(area.min, area.max()))).into_iter().fold(f32::MAX, f32::min)
    };
    let means_nothing = |index: &usize| {
        let actor = &level.actors[*index];
        actor.parts == Parts::default() && actor.rule.is_none() && level.spawn != Some(*index)
    };
    let mut near: Vec<_> =
        (0..level.map.objects.len()).filter(means_nothing).map(|index| (distance(index), index)).collect();
    near.retain(|(distance, _)| *distance < WITHIN_CELLS * level.terrain.tile.x);
    near.sort_by(|a, b| a.0.total_cmp(&b.0));
    near.into_iter().take(MOST).map(|(_, index)| level.title_of(index)).collect()
}

fn unknown(findings: &mut Findings, target: &Target) {
    let message = format!("the search ran out of its budget with no route to {}", findings.actor_named(target.actor));
    let place = findings.place_of(target.actor);
    findings.warn(Code::UnknownRoute, place, message).help("`tilescope reach --seconds 60` searches for longer.");
}

fn tight_jumps(findings: &mut Findings, reach: &Reach) {
    let level = findings.level;
    for (index, target) in reach.targets.iter().enumerate() {
        let route = target.route.as_ref().filter(|route| route.is_too_tight(level));
        let Some((feet, ticks)) = route.and_then(|route| route.tightest()) else { continue };
        let cell = level.cell_under(feet);
        let window = count(ticks as usize, "tick");
        let least = level.numbers.least_window_ticks;
        let message =
            format!("the jump at cell {}, {} has a window of {window}, and the rules ask for {least}", cell.x, cell.y);
        let help = format!("No easier way to {} was found. Shorten the jump.", findings.actor_named(target.actor));
        findings
            .warn(Code::TightJump, Place::Map(0), message)
            .at_cell(cell)
            .shown_by(Evidence::Route(index))
            .help(help);
    }
}

fn dangers(level: &Level, reach: &Reach) -> Vec<Danger> {
    let mut dangers = Vec::<Danger>::new();
    let costly = reach.targets.iter().enumerate().filter(|(_, target)| target.verdict == Verdict::CostsHealth);
    for (index, target) in costly {
        for &hit in target.route.iter().flat_map(|route| &route.hits) {
            let area = extent_of(level, hit);
            let is_same = |danger: &&mut Danger| {
                danger.area.overlaps(area) || danger.first.harm == hit.harm && hit.harm != Harm::Terrain
            };
            match dangers.iter_mut().find(is_same) {
                Some(danger) => {
                    danger.area = danger.area.union(area);
                    danger.behind.push(index);
                    danger.behind.dedup();
                }
                None => dangers.push(Danger { area, first: hit, behind: vec![index] }),
            }
        }
    }
    dangers
}

/// The whole strip of hazards that a hit came from, and a cell around it.
fn extent_of(level: &Level, hit: Hit) -> Aabb {
    const LONGEST_STRIP_CELLS: f32 = 24.0;
    let tile = level.terrain.tile.x;
    let mut area = Aabb::standing_at(hit.feet, level.player.size).grown(tile / 2.0);
    let around = area.grown(LONGEST_STRIP_CELLS * tile);
    let terrain = level.obstacles_in(around).into_iter().filter(|obstacle| obstacle.nature.damage > 0);
    let bodies = level.actors.iter().filter(|actor| actor.active && actor.parts.hazard_damage() > 0);
    let mut hazards: Vec<_> =
        terrain.map(|obstacle| Aabb { min: obstacle.min, size: obstacle.max - obstacle.min }).collect();
    hazards.extend(bodies.map(|actor| actor.bounds_at(actor.position)).filter(|bounds| bounds.overlaps(around)));
    while let Some(index) = hazards.iter().position(|hazard| hazard.overlaps(area)) {
        area = area.union(hazards.swap_remove(index).grown(tile / 2.0));
    }
    area
}

fn costs_health(findings: &mut Findings, reach: &Reach, danger: &Danger) {
    let cell = findings.level.cell_under(danger.first.feet);
    let (what, place) = match danger.first.harm {
        Harm::Actor(actor) => (findings.actor_named(actor as usize), findings.place_of(actor as usize)),
        Harm::Terrain | Harm::Crushed => ("the hazard".to_owned(), Place::Map(0)),
    };
    // An exit matters more than an item.
    let Some(&foremost) = danger.behind.iter().min_by_key(|index| !reach.targets[**index].is_exit) else { return };
    let mut behind = findings.actor_named(reach.targets[foremost].actor);
    if danger.behind.len() > 1 {
        behind += &format!(" and {} more", danger.behind.len() - 1);
    }
    let message = format!("no unhurt way was found past {what} at cell {}, {}, to {behind}", cell.x, cell.y);
    findings
        .warn(Code::CostsHealth, place, message)
        .at_cell(cell)
        .shown_by(Evidence::Route(foremost))
        .help("Make room to get past it.");
}

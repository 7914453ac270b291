//! Doors that lead to a map, but to no good place in it.

use glam::Vec2;

use crate::check::exits::door_named;
use crate::check::findings::Findings;
use crate::game::{Door, DoorEnd, Game, Landing};
use crate::level::{Arrival, Destination, Level};
use crate::problem::{Code, Problem, likely_name};

pub fn check(game: &Game) -> Vec<Problem> {
    let mut problems = Vec::new();
    for id in game.ids().filter(|id| game[*id].is_listed) {
        let Some(level) = game[id].level() else { continue };
        let mut findings = Findings::new(level);
        for door in game.doors_of(id).iter().filter(|door| door.is_broken()) {
            check_door(&mut findings, game, door);
        }
        problems.extend(findings.finish());
    }
    problems
}

fn check_door(findings: &mut Findings, game: &Game, door: &Door) {
    let DoorEnd::Map(to, landing) = door.end else { return };
    let Some(there) = game[to].level() else { return };
    let place = findings.place_of(door.actor);
    let subject = door_named(findings, door.actor);
    let map = &game[to].name;
    match landing {
        Landing::InWall(feet) => {
            let message = format!("{subject} leads into a wall of `{map}`, at {}", cell_of(there, feet));
            findings.warn(Code::ArrivalInWall, place, message).help("Move the arrival, or clear the wall there.");
        }
        Landing::OffTheMap(feet) => {
            let message = format!("{subject} leads to {}, which is outside `{map}`", cell_of(there, feet));
            let size = there.map.cell_bounds().size();
            findings.error(Code::MissingArrival, place, message).help(format!("That map is {}x{}.", size.x, size.y));
        }
        Landing::Absent => match arrival_name(findings.level, door) {
            Some(name) => {
                let message = format!("{subject} leads to `{name}` in `{map}`, which has nothing of that name");
                let help = match likely_name(name, there.map.objects.iter().map(|object| &*object.name)) {
                    Some(likely) => format!("Did you mean `{likely}`?"),
                    None => format!("Add an object `{name}` to that map."),
                };
                findings.error(Code::MissingArrival, place, message).help(help);
            }
            None => {
                let message = format!("{subject} leads to `{map}`, which has no spawn to arrive at");
                findings.warn(Code::MissingArrival, place, message).help("Give that map a spawn.");
            }
        },
        Landing::Free(_) | Landing::Unknown => {}
    }
}

fn arrival_name<'a>(level: &'a Level, door: &Door) -> Option<&'a str> {
    match &level.actors[door.actor].parts.leads.as_ref()?.to {
        Destination::Map { arrival: Arrival::Named(name), .. } => Some(name),
        _ => None,
    }
}

fn cell_of(level: &Level, feet: Vec2) -> String {
    let cell = ((feet - Vec2::Y) / level.terrain.tile).floor();
    format!("cell {}, {}", cell.x, cell.y)
}

use std::path::PathBuf;

use clap::{Args, ValueHint};
use glam::DVec2;
use serde_json::json;

use super::output::{Failure, print_json};
use super::{RuleArgs, game, numbers};
use crate::inspect::{cell_facts, gid_facts, map_facts, object_facts, terrain_facts};
use crate::map::Gid;

#[derive(Args)]
pub struct Arguments {
    /// A map or a tileset; or a folder, project or world, for its maps and doors
    #[arg(value_hint = ValueHint::AnyPath)]
    map: PathBuf,
    /// A tile, by its gid; flip bits are allowed
    #[arg(long, value_name = "N", group = "subject")]
    gid: Option<u32>,
    /// An object, by its id
    #[arg(long, value_name = "ID", group = "subject")]
    object: Option<u32>,
    /// Every layer's tile in a cell, counted in tiles
    #[arg(long, value_name = "X,Y", group = "subject", value_parser = cell, allow_hyphen_values = true)]
    cell: Option<DVec2>,
    /// What is solid, one-way, a ladder or a hazard in each cell; the view, the spawn and the exits
    #[arg(long, group = "subject")]
    terrain: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

impl Arguments {
    fn has_subject(&self) -> bool {
        self.gid.is_some() || self.object.is_some() || self.cell.is_some() || self.terrain
    }
}

fn cell(text: &str) -> Result<DVec2, String> {
    Some(DVec2::from(numbers(text)?))
        .filter(|cell| cell.fract() == DVec2::ZERO)
        .ok_or_else(|| "a cell is two whole numbers".to_owned())
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    if game::is_game(&arguments.map) && !arguments.has_subject() {
        return game::inspect(&arguments.map, &arguments.rules);
    }
    let (snapshot, part) = arguments.rules.open(&arguments.map)?;
    let (level, map) = (&*part.level, &*part.level.map);
    let facts = match (arguments.gid, arguments.object, arguments.cell.map(|cell| cell.as_ivec2())) {
        (Some(gid), ..) => {
            gid_facts(level, Gid(gid)).map(|facts| json!(facts)).ok_or(format!("no tileset has gid {gid}"))
        }
        (_, Some(id), _) => map
            .object_index(id)
            .map(|index| json!(object_facts(level, index)))
            .ok_or(format!("there is no object {id}")),
        (.., Some(cell)) if map.infinite || map.cell_bounds().contains(cell) => Ok(json!(cell_facts(level, cell))),
        (.., Some(cell)) => {
            Err(format!("cell {},{} is outside the map, which is {}x{}", cell.x, cell.y, map.size.x, map.size.y))
        }
        _ if arguments.terrain => terrain_facts(level).map(|facts| json!(facts)),
        _ => Ok(json!(map_facts(level))),
    };
    print_json(&facts.map_err(|why| Failure::about(&arguments.map, why))?)?;
    super::output::fail_on_errors(&snapshot.trace.problems)
}

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::RuleArgs;
use super::output::{Failure, json_text};
use crate::level::{Actor, Level};
use crate::play::{Replay, World};
use crate::snapshot::new_loader;

#[derive(Args)]
pub struct Arguments {
    #[arg(value_hint = ValueHint::FilePath)]
    map: PathBuf,
    /// As saved from the window, or as `reach --format json` prints
    #[arg(value_name = "REPLAY.json", value_hint = ValueHint::FilePath)]
    replay: PathBuf,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let replay = Replay::read(&new_loader(), &arguments.replay).map_err(|problem| Failure::Problems(vec![problem]))?;
    let level = arguments.rules.open_to_play(&arguments.map)?.level;
    let mut world = World::new(&level, &replay.start_in(&level));
    let mut out = BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
    for keys in replay.ticks() {
        world.step(&level, keys, |_| {});
        write_tick(&mut out, &level, &world)?;
        if world.outcome.is_some() {
            break;
        }
    }
    Ok(out.flush()?)
}

/// The enemies and items that are objects.
fn is_listed(level: &Level, index: u32) -> bool {
    let Actor { parts, .. } = &level.actors[index as usize];
    let is_object = (index as usize) < level.map.objects.len();
    is_object && (parts.pickup.is_some() || parts.hurts.is_some_and(|hurts| hurts.enemy))
}

/// Written by hand: an hour of play is 216,000 lines, and building each as a tree would be most of the work.
fn write_tick(out: &mut impl Write, level: &Level, world: &World) -> std::io::Result<()> {
    let player = &world.player;
    let feet = player.feet(level);
    let velocity = player.body.velocity;
    write!(out, r#"{{"tick":{},"x":{},"y":{},"#, world.tick, feet.x, feet.y)?;
    write!(out, r#""vx":{},"vy":{},"state":"{}","#, velocity.x, velocity.y, player.action.name())?;
    write!(out, r#""health":{},"score":{},"actors":{{"#, player.health, player.score)?;
    for (index, member) in world.bodies(level).filter(|member| is_listed(level, member.actor)).enumerate() {
        let feet = member.bounds(level).feet();
        let comma = if index > 0 { "," } else { "" };
        write!(out, r#"{comma}"{}":[{},{}]"#, member.of(level).id, feet.x, feet.y)?;
    }
    let outcome = serde_json::Value::from(world.outcome.map(|outcome| outcome.label(level)));
    writeln!(out, r#"}},"outcome":{}}}"#, json_text(outcome.to_string()))
}

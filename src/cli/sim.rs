use std::io::{BufWriter, Write};
use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::RuleArgs;
use super::output::{Failure, json_text};
use crate::level::Role;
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
    let (mut world, mut out) =
        (World::new(&level, &replay.start()), BufWriter::with_capacity(1 << 16, std::io::stdout().lock()));
    for keys in replay.ticks() {
        world.step(&level, keys, |_| {});
        let (player, tick) = (&world.player, world.tick);
        let ([x, y], [vx, vy]) = (player.feet(&level).to_array(), player.body.velocity.to_array());
        let (state, health, score) = (player.state.name(), player.health, player.score);
        // Written by hand: an hour of play is 216,000 lines, and building each as a tree would be most of the work.
        write!(
            out,
            r#"{{"tick":{tick},"x":{x},"y":{y},"vx":{vx},"vy":{vy},"state":"{state}","health":{health},"score":{score},"actors":{{"#
        )?;
        let listed = world
            .crowd
            .movers
            .iter()
            .filter(|mover| !mover.gone && matches!(mover.of(&level).role, Role::Enemy | Role::Item { .. }));
        for (index, mover) in listed.enumerate() {
            let feet = mover.bounds(&level).feet();
            write!(out, r#"{}"{}":[{},{}]"#, if index > 0 { "," } else { "" }, mover.of(&level).id, feet.x, feet.y)?;
        }
        let outcome = serde_json::Value::from(world.outcome.map(|outcome| outcome.label(&level)));
        writeln!(out, r#"}},"outcome":{}}}"#, json_text(outcome.to_string()))?;
        if world.outcome.is_some() {
            break;
        }
    }
    Ok(out.flush()?)
}

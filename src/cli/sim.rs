use std::io::{BufWriter, Write};
use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::RuleArgs;
use super::output::{Failure, json_text};
use crate::game::is_game;
use crate::game::{Entry, Keyring, Traveller};
use crate::level::Level;
use crate::play::{Replay, World};
use crate::snapshot::new_loader;

#[derive(Args)]
pub struct Arguments {
    /// A map; or a folder, project or world, to play on through its doors
    #[arg(value_hint = ValueHint::AnyPath)]
    map: PathBuf,
    /// As saved from the window, or as `reach --format json` prints
    #[arg(value_name = "REPLAY.json", value_hint = ValueHint::FilePath)]
    replay: PathBuf,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let replay = Replay::read(&new_loader(), &arguments.replay).map_err(|problem| Failure::Problems(vec![problem]))?;
    let mut out = BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
    if replay.map.is_some() || is_game(&arguments.map) {
        through_game(arguments, &replay, &mut out)?;
    } else {
        in_one_map(arguments, &replay, &mut out)?;
    }
    Ok(out.flush()?)
}

fn in_one_map(arguments: &Arguments, replay: &Replay, out: &mut impl Write) -> Result<(), Failure> {
    let level = arguments.rules.open_to_play(&arguments.map)?.level;
    let mut world = World::new(&level, &replay.start_in(&level));
    for keys in replay.ticks() {
        world.step(&level, keys, |_| {});
        write!(out, r#"{{"tick":{},"#, world.tick)?;
        write_state(out, &level, &world)?;
        if world.outcome.is_some() {
            break;
        }
    }
    Ok(())
}

fn through_game(arguments: &Arguments, replay: &Replay, out: &mut impl Write) -> Result<(), Failure> {
    let game = arguments.rules.open_game_to_play(&arguments.map)?;
    let refusal = |why: String| Failure::about(&arguments.map, why);
    let map = match &replay.map {
        Some(name) => game.find_named(name).ok_or_else(|| format!("the replay starts in `{name}`, which is not here")),
        None => game.first.map(|first| first.map).ok_or_else(|| "it holds no levels".to_owned()),
    };
    let map = map.map_err(refusal)?;
    let level = game[map].level().filter(|level| level.unplayable().is_none());
    let level = level.ok_or_else(|| refusal(format!("`{}` cannot be played", game[map].name)))?;
    let mut traveller = Traveller::new(&game, Entry { map, start: replay.start_in(level), keys: Keyring::default() });
    for (keys, tick) in replay.ticks().zip(1..) {
        let Some(here) = &mut traveller else { break };
        let onward = here.step(keys);
        let name = serde_json::Value::from(&*game[here.entry.map].name);
        write!(out, r#"{{"tick":{tick},"map":{},"#, json_text(name.to_string()))?;
        write_state(out, &here.part.level, &here.world)?;
        match onward {
            Some(entry) => traveller = Traveller::new(&game, entry),
            None if here.world.outcome.is_some() => break,
            None => {}
        }
    }
    Ok(())
}

/// The enemies and items that are objects.
fn is_listed(level: &Level, index: u32) -> bool {
    let parts = &level.actors[index as usize].parts;
    let is_object = (index as usize) < level.map.objects.len();
    is_object && (parts.pickup.is_some() || parts.hurts.is_some_and(|hurts| hurts.enemy))
}

/// Written by hand: an hour of play is 216,000 lines, and building each as a tree would be most of the work.
fn write_state(out: &mut impl Write, level: &Level, world: &World) -> std::io::Result<()> {
    let player = &world.player;
    let feet = player.feet(level);
    let velocity = player.body.velocity;
    write!(out, r#""x":{},"y":{},"#, feet.x, feet.y)?;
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

//! Numbers of movement that do not have the effect that they seem to.

use crate::level::Level;
use crate::problem::{Code, Problem, Severity};
use crate::rules::Controller;
use crate::snapshot::Part;

/// SunnyLand's engine holds every speed to `max_speed`. The other controllers have no such cap.
pub fn capped_speeds(part: &Part) -> Option<Problem> {
    let Level { movement, rules, map, .. } = &*part.level;
    let settings = movement.sunnyland;
    let speeds = [
        ("jump_speed", settings.jump_speed),
        ("walk_speed", settings.walk_speed),
        ("climb_speed", settings.climb_speed),
    ];
    let (key, speed) = speeds.into_iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
    if movement.controller != Controller::Sunnyland || speed <= settings.max_speed || rules.silences(Code::CappedSpeed)
    {
        return None;
    }
    let message =
        format!("`{key}` is {speed}, but the controller \"sunnyland\" holds it to `max_speed`, {}", settings.max_speed);
    let file = part.rules_file.as_ref().unwrap_or(map.path()).clone();
    let problem = Problem::new(Severity::Warning, Code::CappedSpeed, file, message);
    Some(problem.with_help("Raise `max_speed`, or set controller = \"platformer\" under [play]."))
}

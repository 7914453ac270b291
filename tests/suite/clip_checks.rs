//! Warnings for animators.

use serde_json::json;
use tilescope::problem::{Code, Problem};
use tilescope::snapshot::Snapshot;

use crate::support::*;

fn found(game: &Game, code: Code) -> Vec<Problem> {
    problems_of(&Snapshot::open(game.folder.at("map.tmj"))).into_iter().filter(|problem| problem.code == code).collect()
}

#[test]
fn a_sheet_that_is_no_multiple_of_its_frames_is_warned_of_with_the_drift() {
    let on_sheet = |width: u32, frames: &[u32]| {
        let mut game = Game::new("P.. ###");
        set(game.actor("player"), "animation", json!(json!({"idle": {"frames": frames}}).to_string()));
        game.save();
        game.folder.write("actor.png", png(width, 16, |_, _| RED));
        found(&game, Code::UnevenSheet)
    };
    let drifting = on_sheet(102, &[0, 1, 5]);
    assert_eq!(
        drifting[0].message,
        "actor.png is 102 px wide, which is no multiple of its 16 px frames, so the sprite drifts by up to 5 px"
    );
    assert!(drifting[0].help.as_ref().unwrap().contains("17 px"));
    assert!(on_sheet(96, &[0, 1, 5]).is_empty());
    assert!(on_sheet(102, &[0]).is_empty());
}

#[test]
fn a_renamed_enemy_is_warned_of_with_the_name_that_would_move_it() {
    let mut game = Game::new("P....o. #######");
    game.save();
    assert!(found(&game, Code::MissingBehaviour).is_empty());
    game.object("opossum")["name"] = json!("possum");
    game.save();
    let problems = found(&game, Code::MissingBehaviour);
    assert!(problems[0].message.contains("`possum` is an enemy with the clip `walk`"));
    assert!(problems[0].help.as_ref().unwrap().starts_with("Name it `opossum`"));
}

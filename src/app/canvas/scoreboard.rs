//! Play's words over the map: health and score, the keys, and how the run ended.

use eframe::egui::{Align2, Color32, FontId, Painter, Rect, Ui, vec2};
use lucide_icons::Icon;

use super::marks::caption;
use super::notes::card;
use crate::app::context::AppContext;
use crate::app::play::Play;
use crate::app::widgets::{command_buttons, one_line, with_icon};
use crate::app::{Command, State, theme};
use crate::play::{Outcome, Run, TICKS_PER_SEC};

const KEYS_SHOWN_TICKS: usize = 4 * TICKS_PER_SEC as usize;

pub fn show(ui: &Ui, app: &AppContext, canvas: Rect) {
    let Some(play) = app.state.play.current() else { return };
    let painter = ui.painter_at(canvas);
    health_and_score(&painter, &play.run, canvas);
    if app.state.play.is_starting() {
        return;
    }
    if let Some(outcome) = play.run.world.outcome {
        card(ui, "outcome", canvas, Align2::CENTER_CENTER, ui.visuals().hyperlink_color, |ui| {
            ui.heading(headline(app.state, &play.run, outcome));
            command_buttons(ui, app, &[Command::Retry, Command::StepBack, Command::Stop]);
        });
    } else if let Some(advice) = advice(play) {
        let at = canvas.center_bottom() - vec2(0.0, 12.0);
        caption(&painter, at, Align2::CENTER_BOTTOM, advice.to_owned(), Color32::WHITE);
    }
}

fn health_and_score(painter: &Painter, run: &Run, canvas: Rect) {
    let health = run.world.player.health.max(0);
    let full = run.level.player.health.unwrap_or(1);
    let text =
        format!("{} {health}/{full}    {} {}", Icon::Heart.unicode(), Icon::Gem.unicode(), run.world.player.score);
    let galley = painter.layout_no_wrap(text, FontId::proportional(17.0), Color32::WHITE);
    let board = Rect::from_min_size(canvas.min + vec2(18.0, 14.0), galley.size());
    painter.rect_filled(board.expand2(vec2(9.0, 5.0)), 6.0, theme::PLATE);
    painter.galley(board.min, galley, Color32::WHITE);
}

fn advice(play: &Play) -> Option<&'static str> {
    if play.paused {
        Some("Paused · Enter plays on · , and . step · Esc stops")
    } else if play.watching {
        Some("Replay · move to take over · Esc stops")
    } else if play.run.world.tick >= KEYS_SHOWN_TICKS {
        None
    } else if play.run.level.rules.top_down {
        Some("Arrows or WASD move · Enter pauses · Esc stops")
    } else if play.run.level.movement.platformer.dash_speed > 0.0 {
        Some("Arrows or WASD move · Space jumps · X dashes · Enter pauses · Esc stops")
    } else {
        Some("Arrows or WASD move · Space jumps · Enter pauses · Esc stops")
    }
}

fn headline(state: &State, run: &Run, outcome: Outcome) -> String {
    match outcome {
        Outcome::Win(_) => with_icon(Icon::Trophy, format!("You won, with a score of {}", run.world.player.score)),
        Outcome::Lost => {
            with_icon(Icon::HeartCrack, format!("You lost: {}", one_line(&run.world.cause_of_loss(&run.level))))
        }
        Outcome::NextLevel(exit) => {
            let name = one_line(run.level.actors[exit].next_map().unwrap_or_default());
            let onward = if state.next_level().is_some() { "; Enter goes on" } else { ", but there is no such map" };
            with_icon(Icon::Flag, format!("Reached the exit to {name}{onward}"))
        }
    }
}

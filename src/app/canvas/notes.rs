//! Words that float over the map: the banner of a broken save, play's score, and passing notices.

use std::time::Duration;

use eframe::egui::{Align2, Area, Color32, Frame, Id, Label, Order, Rect, RichText, Stroke, Ui, vec2};
use lucide_icons::Icon;

use super::marks::caption;
use crate::app::widgets::{command_button, one_line, repaint_in, with_icon};
use crate::app::{Command, State};
use crate::play::Outcome;
use crate::problem::Problem;

const NOTICE_SHOWN: Duration = Duration::from_secs(6);

fn card(ui: &Ui, name: &str, canvas: Rect, align: Align2, edge: Color32, add: impl FnOnce(&mut Ui)) {
    let area = Area::new(Id::unique(name))
        .order(Order::Middle)
        .pivot(align)
        .fixed_pos(align.pos_in_rect(&canvas.shrink(10.0)))
        .constrain_to(canvas)
        .fade_in(false);
    area.show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).stroke(Stroke::new(1.0, edge)).inner_margin(10).show(ui, |ui| {
            ui.set_max_width((canvas.width() - 44.0).clamp(100.0, 560.0));
            add(ui);
        });
    });
}

fn fault(ui: &mut Ui, problem: &Problem) {
    ui.label(
        RichText::new(with_icon(Icon::CircleX, one_line(&problem.short_location()))).color(ui.visuals().error_fg_color),
    );
    ui.add(Label::new(problem.message.replace(char::is_control, " ")).wrap());
}

pub fn show(ui: &mut Ui, state: &mut State, canvas: Rect) {
    let (error, plain) = (ui.visuals().error_fg_color, ui.visuals().window_stroke.color);
    match state.document.snapshot.clone() {
        Some(snapshot) if snapshot.parts.is_empty() => {
            card(ui, "nothing", canvas, Align2::CENTER_CENTER, error, |ui| {
                snapshot.trace.problems.iter().take(3).for_each(|problem| fault(ui, problem));
                ui.weak("There is nothing to show yet. It appears here as soon as it is saved whole.");
                ui.horizontal(|ui| {
                    [Command::Open, Command::OpenDemo].map(|command| command_button(ui, state, command, true))
                });
            })
        }
        Some(snapshot) if snapshot.stale().next().is_some() => {
            card(ui, "stale", canvas, Align2::CENTER_TOP, error, |ui| {
                snapshot.stale().take(2).for_each(|problem| fault(ui, problem));
                ui.weak("The last good version stays on show until this is mended.");
            })
        }
        None => caption(
            &ui.painter_at(canvas),
            canvas.center(),
            Align2::CENTER_CENTER,
            "Opening…".to_owned(),
            Color32::WHITE,
        ),
        _ => {}
    }
    scoreboard(ui, state, canvas);
    if let Some((notice, left)) = state
        .notice
        .as_ref()
        .and_then(|notice| Some((&notice.text, NOTICE_SHOWN.checked_sub(notice.told_at.elapsed())?)))
    {
        repaint_in(ui.ctx(), left);
        card(ui, "notice", canvas, Align2::CENTER_BOTTOM, plain, |ui| _ = ui.add(Label::new(notice).wrap()));
    }
}

fn scoreboard(ui: &mut Ui, state: &mut State, canvas: Rect) {
    let Some(play) = state.play.current() else { return };
    let (level, world, painter) = (&play.run.level, &play.run.world, ui.painter_at(canvas));
    let (health, full) = (world.player.health.max(0), level.player.health.unwrap_or(1));
    let hearts = format!("{} {health}/{full}    {} {}", Icon::Heart.unicode(), Icon::Gem.unicode(), world.player.score);
    let galley = painter.layout_no_wrap(hearts, eframe::egui::FontId::proportional(17.0), Color32::WHITE);
    let board = Rect::from_min_size(canvas.min + vec2(18.0, 14.0), galley.size());
    painter.rect_filled(board.expand2(vec2(9.0, 5.0)), 6.0, crate::app::theme::PLATE);
    painter.galley(board.min, galley, Color32::WHITE);
    let advice = match (play.paused, play.watching) {
        (true, _) => "Paused · Enter plays on · , and . step · Esc stops",
        (_, true) => "Replay · move to take over · Esc stops",
        _ if world.tick < 240 && level.rules.top_down => "Arrows or WASD move · Enter pauses · Esc stops",
        _ if world.tick < 240 => "Arrows or WASD move · Space jumps · Enter pauses · Esc stops",
        _ => "",
    };
    let (icon, headline) = match world.outcome.filter(|_| !state.play.is_starting()) {
        Some(Outcome::Win(_)) => (Icon::Trophy, format!("You won, with a score of {}", world.player.score)),
        Some(Outcome::Lost) => (Icon::HeartCrack, "You lost".to_owned()),
        Some(Outcome::NextLevel(exit)) => {
            let name = &level.map.objects[exit].name;
            let exists = state.next_level().is_some();
            (
                Icon::Flag,
                format!(
                    "Reached the exit to {}{}",
                    one_line(name),
                    if exists { "; Enter goes on" } else { ", but there is no such map" }
                ),
            )
        }
        None if advice.is_empty() => return,
        None => {
            return caption(
                &painter,
                canvas.right_top() + vec2(-16.0, 16.0),
                Align2::RIGHT_TOP,
                advice.to_owned(),
                Color32::WHITE,
            );
        }
    };
    card(ui, "outcome", canvas, Align2::CENTER_CENTER, ui.visuals().hyperlink_color, |ui| {
        ui.heading(with_icon(icon, headline));
        ui.horizontal(|ui| {
            [Command::Retry, Command::StepBack, Command::Stop].map(|command| command_button(ui, state, command, true))
        });
    });
}

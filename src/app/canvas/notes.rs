//! Words that float over the map: the banner of a broken save, and passing notices.

use std::time::Duration;

use eframe::egui::{Align2, Area, Color32, Frame, Id, Label, Order, Rect, RichText, Stroke, Ui};
use lucide_icons::Icon;

use super::marks::caption;
use super::scoreboard;
use crate::app::Command;
use crate::app::context::AppContext;
use crate::app::widgets::{command_buttons, one_line, prose, repaint_in, with_icon};
use crate::problem::Problem;
use crate::snapshot::Snapshot;

const NOTICE_SHOWN: Duration = Duration::from_secs(6);

pub fn show(ui: &Ui, app: &AppContext, canvas: Rect) {
    let waiting = |words: &str| {
        caption(&ui.painter_at(canvas), canvas.center(), Align2::CENTER_CENTER, words.to_owned(), Color32::WHITE);
    };
    match &app.state.document.snapshot {
        None => waiting("Opening…"),
        Some(snapshot) if snapshot.parts.is_empty() => nothing_to_show(ui, app, snapshot, canvas),
        Some(_) if app.state.play.awaits_replay() => waiting("Loading the replay…"),
        Some(snapshot) => stale_banner(ui, snapshot, canvas),
    }
    scoreboard::show(ui, app, canvas);
    notice(ui, app, canvas);
}

pub fn over_overview(ui: &Ui, app: &AppContext, canvas: Rect) {
    if let Some(game) = app.state.game.game().filter(|game| game.maps.is_empty()) {
        nothing_to_show(ui, app, &game.snapshot, canvas);
    }
    notice(ui, app, canvas);
}

pub fn card(ui: &Ui, name: &str, canvas: Rect, align: Align2, edge: Color32, add: impl FnOnce(&mut Ui)) {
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

fn nothing_to_show(ui: &Ui, app: &AppContext, snapshot: &Snapshot, canvas: Rect) {
    card(ui, "nothing", canvas, Align2::CENTER_CENTER, ui.visuals().error_fg_color, |ui| {
        for problem in snapshot.trace.problems.iter().take(3) {
            fault(ui, problem);
        }
        ui.weak("There is nothing to show yet. It appears here as soon as it is saved whole.");
        command_buttons(ui, app, &[Command::Open, Command::OpenDemo]);
    });
}

fn stale_banner(ui: &Ui, snapshot: &Snapshot, canvas: Rect) {
    if snapshot.stale().next().is_none() {
        return;
    }
    card(ui, "stale", canvas, Align2::CENTER_TOP, ui.visuals().error_fg_color, |ui| {
        for problem in snapshot.stale().take(2) {
            fault(ui, problem);
        }
        ui.weak("The last good version stays on show until this is mended.");
    });
}

fn fault(ui: &mut Ui, problem: &Problem) {
    let place = with_icon(Icon::CircleX, one_line(&problem.short_location()));
    ui.label(RichText::new(place).color(ui.visuals().error_fg_color));
    ui.add(Label::new(prose(&problem.message)).wrap());
}

fn notice(ui: &Ui, app: &AppContext, canvas: Rect) {
    let Some(notice) = &app.state.notice else { return };
    let Some(left) = NOTICE_SHOWN.checked_sub(notice.told_at.elapsed()) else { return };
    repaint_in(ui.ctx(), left);
    card(ui, "notice", canvas, Align2::CENTER_BOTTOM, ui.visuals().window_stroke.color, |ui| {
        ui.add(Label::new(prose(&notice.text)).wrap());
    });
}

use eframe::egui::{Align2, Color32, FontId, Rect, Sense, Stroke, Ui, pos2, vec2};
use lucide_icons::Icon;

use super::Panel;
use crate::app::context::AppContext;
use crate::app::play::{Play, PlayAction};
use crate::app::widgets::{command_button, explained, hint, icon_button, named, one_line};
use crate::app::{Command, State};
use crate::play::{Event, Outcome, Run, TICKS_PER_SEC};

/// How an event shows on the timeline and the trail: its icon, colour and name.
pub fn mark_look(event: Event) -> (Icon, Color32, &'static str) {
    match event {
        Event::Jumped | Event::Landed(_) => (Icon::ArrowUp, Color32::from_rgb(140, 235, 255), "jump"),
        Event::Hurt | Event::Died => (Icon::HeartCrack, Color32::from_rgb(255, 110, 115), "hit"),
        Event::Stomped(_) => (Icon::Footprints, Color32::from_rgb(255, 170, 90), "stomp"),
        Event::Collected(_) => (Icon::Gem, Color32::from_rgb(255, 216, 77), "pickup"),
        Event::Bounced(_) => (Icon::ChevronsUp, Color32::from_rgb(130, 230, 150), "spring"),
        Event::Broke(_) => (Icon::Hammer, Color32::from_rgb(255, 170, 90), "broke a block"),
        Event::Switched(_) => (Icon::ToggleRight, Color32::from_rgb(255, 216, 77), "switch"),
        Event::Checkpoint(_) => (Icon::Flag, Color32::from_rgb(130, 230, 150), "checkpoint"),
        Event::Respawned => (Icon::RotateCcw, Color32::from_rgb(130, 230, 150), "back at the checkpoint"),
        Event::Teleported(_) => (Icon::DoorOpen, Color32::from_rgb(255, 122, 217), "teleport"),
    }
}

fn clock(tick: usize) -> String {
    let secs = tick as f64 / f64::from(TICKS_PER_SEC);
    format!("{}:{:05.2}", (secs / 60.0).floor(), secs % 60.0)
}

pub struct Timeline;

impl Panel for Timeline {
    fn has_something_to_say(&self, state: &State) -> bool {
        state.play.run().is_some()
    }

    fn show(&mut self, ui: &mut Ui, app: &AppContext) {
        let state = app.state;
        if state.play.current().is_none() && state.play.trail().is_none() {
            hint(ui, "Play the level, and the whole run can be rewound here and played on from any point.");
            ui.horizontal(|ui| {
                [Command::Play, Command::LoadReplay].map(|command| command_button(ui, app, command, true))
            });
            return;
        }
        ui.horizontal_wrapped(|ui| {
            let running = state.play.current().is_some_and(|play| play.is_running());
            for (command, icon) in [
                (Command::StepBack, Icon::StepBack),
                (Command::Pause, if running { Icon::Pause } else { Icon::Play }),
                (Command::StepForward, Icon::StepForward),
            ] {
                if explained(ui.selectable_label(false, icon.unicode().to_string()), command).clicked() {
                    app.send(PlayAction::TakeUpTrail);
                    app.send(command);
                }
            }
            if icon_button(ui, Icon::Film, "Watch the run from its start", false).clicked() {
                app.send(PlayAction::WatchFromStart);
            }
            ui.separator();
            let labelled = ui.available_width() > 620.0;
            for command in
                [Command::SlowMotion, Command::Retry, Command::SaveReplay, Command::LoadReplay, Command::ClearTrail]
            {
                command_button(ui, app, command, labelled);
            }
        });
        let Some(run) = state.play.run() else { return };
        if let Some(play) = state.play.current() {
            legs(ui, app, play);
        }
        let wanted = track(ui, run);
        let player = &run.world.player;
        let (velocity, flags) = (player.body.velocity, player.body.contacts.words());
        ui.label(format!(
            "{} of {} · tick {} · {} · velocity {:.0}, {:.0} · contacts: {flags}",
            clock(run.world.tick),
            clock(run.last_tick()),
            run.world.tick,
            player.action.name(),
            velocity.x,
            velocity.y
        ));
        if let Some(tick) = wanted {
            app.send(PlayAction::Seek(tick));
        }
    }
}

/// The maps that the run has been through, to go back into. A long journey shows those nearest to the present one.
fn legs(ui: &mut Ui, app: &AppContext, play: &Play) {
    const EITHER_SIDE: usize = 3;
    let present = play.journey.leg();
    if present == 0 && !play.journey.has_more() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        for (leg, run) in
            play.journey.runs(&play.run).enumerate().filter(|(leg, _)| leg.abs_diff(present) <= EITHER_SIDE)
        {
            let name = one_line(&run.level.map.path().file_stem().unwrap_or_default().to_string_lossy());
            let button = ui.selectable_label(leg == present, format!("{}. {name}", leg + 1));
            if button.on_hover_text("Rewind to where the run came into this map").clicked() {
                app.send(PlayAction::SeekLeg(leg));
            }
        }
    });
}

/// Returns the tick that was scrubbed to.
fn track(ui: &mut Ui, run: &Run) -> Option<usize> {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 52.0), Sense::CLICK | Sense::DRAG);
    let (painter, span, ticks) = (ui.painter_at(rect), rect.shrink2(vec2(12.0, 0.0)), run.last_tick().max(1) as f32);
    let x_of = |tick: usize| span.left() + span.width() * tick as f32 / ticks;
    // Dark in both themes, as the marks have the colours that they have on the map.
    painter.rect_filled(rect, 4.0, Color32::from_rgb(18, 20, 26));
    let played = Rect::from_x_y_ranges(span.left()..=x_of(run.world.tick), rect.bottom() - 14.0..=rect.bottom() - 8.0);
    painter.rect_filled(played.with_max_x(span.right()), 3.0, Color32::from_gray(58));
    painter.rect_filled(played, 3.0, Color32::from_rgb(124, 183, 255));
    // A long run has more marks than there is room for, so each kind keeps its distance.
    let (mut last_x, mut hovered) = ([f32::MIN; 3], None);
    for mark in &run.marks {
        let (x, (icon, color, name)) = (x_of(mark.tick), mark_look(mark.event));
        let (lane, room) = match mark.event {
            Event::Jumped => (0, 3.0),
            Event::Hurt | Event::Died => (1, 8.0),
            _ => (2, 8.0),
        };
        if x < last_x[lane] + room {
            continue;
        }
        last_x[lane] = x;
        if lane == 0 {
            painter.vline(x, rect.bottom() - 22.0..=rect.bottom() - 16.0, Stroke::new(1.0, color));
        } else {
            painter.text(
                pos2(x, rect.top() + 16.0),
                Align2::CENTER_CENTER,
                icon.unicode(),
                FontId::proportional(13.0),
                color,
            );
        }
        hovered = response
            .hover_pos()
            .filter(|pointer| (pointer.x - x).abs() < 5.0)
            .map(|_| format!("{name} at {}", clock(mark.tick)))
            .or(hovered);
    }
    if let Some(ending) = run.ending {
        let (icon, color) = if ending == Outcome::Lost {
            (Icon::X, Color32::from_rgb(255, 110, 115))
        } else {
            (Icon::Flag, Color32::from_rgb(255, 122, 217))
        };
        painter.text(
            pos2(span.right(), rect.top() + 16.0),
            Align2::CENTER_CENTER,
            icon.unicode(),
            FontId::proportional(14.0),
            color,
        );
    }
    painter.vline(played.right(), rect.y_range().shrink(3.0), Stroke::new(2.0, Color32::WHITE));
    let response = named(response, "Timeline")
        .on_hover_text_at_pointer(hovered.unwrap_or_else(|| "Drag to rewind; Enter plays on from there".to_owned()));
    response
        .interact_pointer_pos()
        .map(|pointer| ((pointer.x - span.left()) / span.width() * ticks).round().max(0.0) as usize)
}

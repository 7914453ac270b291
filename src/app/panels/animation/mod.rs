//! The selection's animations, frame by frame.

mod broken;
mod filmstrip;
mod playhead;
mod preview;
mod reel;
mod trial;

use eframe::egui::{
    Align, Button, DragValue, Label, Layout, Rect, RichText, ScrollArea, TextWrapMode, Ui, UiBuilder, Vec2,
};
use lucide_icons::Icon;

use self::filmstrip::{Filmstrip, Marked, paint_sheet};
use self::playhead::Playhead;
use self::preview::{Preview, Shot};
use self::reel::{Reel, ReelKind, Reels};
use self::trial::Trial;
use super::{Panel, map_or_hint};
use crate::app::action::Action;
use crate::app::context::AppContext;
use crate::app::gif_export::ClipFrames;
use crate::app::widgets::{explained, hint, icon_button, one_line, with_icon};
use crate::app::{Command, State, Subject, Tab};
use crate::draw::Pin;
use crate::level::Drift;
use crate::map::Gid;
use crate::snapshot::Part;

const CLIPS_WIDTH: f32 = 104.0;
const ROW_HEIGHT: f32 = 26.0;
const GAP: f32 = 8.0;
/// What the filmstrip and the row under it need.
const LEAST_DETAILS_WIDTH: f32 = 250.0;

#[derive(Default)]
pub struct Animation {
    /// The tile that `clip` and `trial` are about.
    gid: Gid,
    clip: String,
    trial: Option<Trial>,
    /// It stays when something else is selected, so that two things' clips can be compared.
    compared: Option<(Subject, String)>,
    playhead: Playhead,
    preview: Preview,
    filmstrip: Filmstrip,
}

impl Panel for Animation {
    fn show(&mut self, ui: &mut Ui, app: &AppContext) {
        let Some(part) = map_or_hint(ui, app) else { return };
        let Some((reels, index)) = self.reels(app.state, part) else {
            return hint(ui, "Select an object or a tile that is animated, and step through its frames here.");
        };
        if let Some(broken) = &reels.broken {
            return broken::show(ui, broken);
        }
        let pin_before = self.pin_of(app.state, &reels.all[index]);
        self.show_reels(ui, app, part, &reels, index);
        if pin_before != self.pin_of(app.state, &reels.all[index]) {
            ui.ctx().request_repaint();
        }
    }

    fn has_something_to_say(&self, state: &State) -> bool {
        state.part().is_some_and(|part| Reels::of(&part.level, state.subject()).is_some())
    }

    /// Holds the sprite on the map at the frame that was stepped to.
    fn begin_frame(&mut self, app: &AppContext) {
        let chosen = app.state.part().and_then(|part| self.reels(app.state, part));
        let pin = chosen.and_then(|(reels, index)| self.pin_of(app.state, reels.all.get(index)?));
        if pin != app.state.view.pin {
            app.send(Action::Pin(pin));
        }
    }

    fn hear(&mut self, command: Command, app: &AppContext) {
        let is_transport = matches!(command, Command::Pause | Command::StepBack | Command::StepForward);
        // In play those keys are the run's.
        if command != Command::OnionSkin && !(is_transport && app.state.play.current().is_none()) {
            return;
        }
        let Some((reels, index)) = app.state.part().and_then(|part| self.reels(app.state, part)) else {
            // With nothing to step through, the key pauses the whole map.
            if command == Command::Pause {
                app.send(Command::Freeze);
            }
            return;
        };
        if let Some(reel) = reels.all.get(index) {
            self.obey(command, reel);
        }
        app.send(Action::ShowPanel(Tab::Animation));
    }
}

impl Animation {
    /// The selection's reels with the trial applied, and the index of the one on show.
    fn reels<'a>(&mut self, state: &State, part: &'a Part) -> Option<(Reels<'a>, usize)> {
        let mut reels = Reels::of(&part.level, state.subject())?;
        if self.gid != reels.gid {
            self.gid = reels.gid;
            self.clip.clear();
            self.trial = None;
            self.playhead.restart();
        }
        let index = reels.position(&self.clip).unwrap_or(0);
        if let Some(saved) = reels.all.get(index) {
            // A saved clip takes the place of what was tried.
            self.trial.take_if(|trial| !trial.began_from(saved));
            if let Some(trial) = &self.trial {
                reels.try_on(index, trial);
            }
        }
        Some((reels, index))
    }

    fn pin_of(&self, state: &State, reel: &Reel) -> Option<Pin> {
        if self.playhead.is_playing() || state.play.current().is_some() {
            return None;
        }
        Some(reel.frames[self.playhead.frame(reel)].pin)
    }

    fn obey(&mut self, command: Command, reel: &Reel) {
        match command {
            Command::OnionSkin => self.preview.onion_skin = !self.preview.onion_skin,
            Command::Pause => self.playhead.toggle(reel),
            Command::StepBack => self.playhead.step(reel, -1),
            _ => self.playhead.step(reel, 1),
        }
    }

    fn show_reels(&mut self, ui: &mut Ui, app: &AppContext, part: &Part, reels: &Reels, index: usize) {
        let reel = &reels.all[index];
        let compared = self.compared.as_ref().and_then(|(subject, name)| {
            let others = Reels::of(&part.level, *subject)?;
            let index = others.position(name)?;
            Some((others, index))
        });
        let other_reel = compared.as_ref().map(|(others, index)| &others.all[*index]);
        self.playhead.advance(ui, other_reel.into_iter().chain([reel]), app.state.view.frozen);

        let frame = self.playhead.frame(reel);
        let mut shots = vec![Shot { tile: reels.tile, reel, frame, title: None }];
        if let Some((others, index)) = &compared {
            let other = &others.all[*index];
            shots[0].title = Some(title(reel, if self.trial.is_some() { "as tried" } else { "" }));
            let remark = if others.gid != reels.gid {
                &others.owner
            } else if other.name == reel.name {
                "as saved"
            } else {
                ""
            };
            let frame = self.playhead.frame_beside(other);
            shots.push(Shot { tile: others.tile, reel: other, frame, title: Some(title(other, remark)) });
        }

        let whole = ui.available_rect_before_wrap();
        let toolbar_rows = if whole.width() < 520.0 { 2.0 } else { 1.0 };
        let body = whole.with_min_y(whole.top() + toolbar_rows * ROW_HEIGHT + 2.0);
        let (clips, rest) = body.split_left_right_at_x(body.left() + CLIPS_WIDTH);
        let preview_width = (body.height() * shots.len() as f32).min(rest.width() - LEAST_DETAILS_WIDTH).max(60.0);
        let (preview, details) = rest.split_left_right_at_x(rest.left() + preview_width);
        let zoom = self.preview.zoom_for(&shots, preview, ui.pixels_per_point());

        ui.horizontal_wrapped(|ui| self.toolbar(ui, app, reels, reel, zoom));
        self.clip_list(&mut part_of(ui, clips.with_max_x(clips.right() - GAP)), reels, index);
        self.preview.show(ui, app, preview, &shots, zoom);
        self.details(&mut part_of(ui, details.with_min_x(details.left() + GAP)), app, reels, index);
    }

    fn toolbar(&mut self, ui: &mut Ui, app: &AppContext, reels: &Reels, reel: &Reel, zoom: f32) {
        ui.spacing_mut().item_spacing.x = 3.0;
        self.command_button(ui, reel, Command::StepBack, Icon::StepBack);
        self.command_button(
            ui,
            reel,
            Command::Pause,
            if self.playhead.is_playing() { Icon::Pause } else { Icon::Play },
        );
        self.command_button(ui, reel, Command::StepForward, Icon::StepForward);
        let place = format!("frame {} of {}", self.playhead.frame(reel) + 1, reel.frames.len());
        // Of a steady width, so that nothing beside it moves as the frames go by.
        ui.add_sized([86.0, 20.0], Label::new(place).truncate());
        ui.add(
            DragValue::new(&mut self.playhead.speed)
                .range(0.05..=8.0)
                .speed(0.01)
                .max_decimals(2)
                .prefix("speed ")
                .suffix("×"),
        )
        .on_hover_text("Drag to change the preview's speed");
        ui.separator();
        self.command_button(ui, reel, Command::OnionSkin, Icon::Ghost);
        self.preview.controls(ui, zoom);
        ui.separator();
        self.compare_menu(ui, app.state.subject(), reels);
        if ui
            .button(with_icon(Icon::Film, "GIF"))
            .accessible_name("Export GIF…")
            .on_hover_text("Save this clip as a GIF")
            .clicked()
        {
            app.send(Action::ExportClip(clip_frames(reels, reel)));
        }
    }

    /// It is obeyed here rather than sent, since in play the command itself would go to the run.
    fn command_button(&mut self, ui: &mut Ui, reel: &Reel, command: Command, icon: Icon) {
        let is_on = command == Command::OnionSkin && self.preview.onion_skin;
        if explained(ui.selectable_label(is_on, icon.unicode().to_string()), command).clicked() {
            self.obey(command, reel);
        }
    }

    fn compare_menu(&mut self, ui: &mut Ui, subject: Subject, reels: &Reels) {
        let menu = ui.menu_button(with_icon(Icon::Columns2, "Compare"), |ui| {
            ui.selectable_value(&mut self.compared, None, "Nothing");
            ScrollArea::vertical().max_height(240.0).show(ui, |ui| {
                for reel in &reels.all {
                    let choice = Some((subject, reel.name.clone()));
                    let response = ui.selectable_value(&mut self.compared, choice, one_line(&reel.name));
                    response.accessible_name(format!("Compare with {}", reel.name));
                }
            });
        });
        let about = "Show a second clip beside this one, as it is saved. It stays when you select something else";
        menu.response.accessible_name("Compare clips").on_hover_text(about);
    }

    fn clip_list(&mut self, ui: &mut Ui, reels: &Reels, index: usize) {
        ScrollArea::vertical().id_salt("clips").min_scrolled_height(0.0).show(ui, |ui| {
            ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
                ui.spacing_mut().item_spacing.y = 1.0;
                for (position, reel) in reels.all.iter().enumerate() {
                    let count = RichText::new(reel.frames.len().to_string()).small().weak();
                    let button = Button::selectable(position == index, one_line(&reel.name)).right_text(count);
                    let response = ui.add(button).accessible_name(format!("Clip {}", reel.name));
                    if response
                        .on_hover_text(format!("{}: {} ms a loop", one_line(&reel.name), reel.total_ms()))
                        .clicked()
                    {
                        self.clip.clone_from(&reel.name);
                        self.trial = None;
                        self.playhead.rewind();
                    }
                }
            });
        });
    }

    /// The filmstrip and Try, and the sheet under or beside them if there is room.
    fn details(&mut self, ui: &mut Ui, app: &AppContext, reels: &Reels, index: usize) {
        let reel = &reels.all[index];
        let room = ui.available_rect_before_wrap();
        let frame = self.playhead.frame(reel);
        let is_cut_from_sheet = reel.kind != ReelKind::AsepriteTag;
        let has_room_beside = is_cut_from_sheet && room.width() > 420.0 && room.height() < 200.0;
        let sheet_width = (room.width() * 0.22).min(200.0);
        let strip = room.with_max_x(room.right() - if has_room_beside { sheet_width } else { 0.0 });
        let drift = Drift::of(&reels.clips, reels.tile);
        let rows = if drift.is_some() { 1.7 } else { 1.0 };
        let film = strip.with_max_y(strip.bottom() - rows * ROW_HEIGHT);

        let marked = Marked { frame, is_held: !self.playhead.is_playing(), has_onion_skin: self.preview.onion_skin };
        let mut film_ui = part_of(ui, film);
        if let Some(chosen) = self.filmstrip.show(&mut film_ui, app.textures, reel, &marked) {
            self.playhead.hold_at(reel, chosen);
        }
        let mut below = part_of(ui, strip.with_min_y(film_ui.min_rect().bottom() + 4.0));
        below.horizontal(|ui| {
            trial::fields(ui, &mut self.trial, reel, (strip.width() - 170.0).clamp(50.0, 220.0));
            copy_button(ui, app, reels, index);
        });
        if let Some(drift) = drift {
            let warning = RichText::new(with_icon(Icon::TriangleAlert, drift.summary())).small();
            let wrap = if room.height() < 200.0 { TextWrapMode::Truncate } else { TextWrapMode::Wrap };
            below
                .add(Label::new(warning.color(ui.visuals().warn_fg_color)).wrap_mode(wrap))
                .on_hover_text(drift.help());
        }
        let sheet = match has_room_beside {
            true => room.with_min_x(strip.right() + GAP),
            false => room.with_min_y(below.min_rect().bottom() + 4.0),
        };
        if is_cut_from_sheet && sheet.height() > 48.0 {
            paint_sheet(ui, app.textures, sheet, reel, frame);
        }
    }
}

fn part_of(ui: &mut Ui, rect: Rect) -> Ui {
    let rect = Rect::from_min_size(rect.min, rect.size().max(Vec2::splat(20.0)));
    ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Min)))
}

fn title(reel: &Reel, remark: &str) -> String {
    one_line(&if remark.is_empty() { reel.name.clone() } else { format!("{} · {remark}", reel.name) })
}

fn copy_button(ui: &mut Ui, app: &AppContext, reels: &Reels, index: usize) {
    let notice = match reels.all[index].kind {
        ReelKind::AsepriteTag => return,
        ReelKind::Clip { .. } => "Copied. Paste it as the animation property in Tiled.",
        ReelKind::TileAnimation => "Copied the frames, as a .tsj file lists them.",
    };
    if icon_button(ui, Icon::Copy, "Copy JSON", false).clicked() {
        ui.ctx().copy_text(reels.to_json(index).unwrap_or_default());
        app.tell(notice);
    }
}

fn clip_frames(reels: &Reels, reel: &Reel) -> ClipFrames {
    let frames = reel.frames.iter().filter_map(|still| {
        let sprite = still.sprite?;
        Some((sprite.image.piece(sprite.rect, 0), still.ms))
    });
    let name = if reel.kind == ReelKind::TileAnimation {
        reels.owner.clone()
    } else {
        format!("{} {}", reels.owner, reel.name)
    };
    ClipFrames { name, frames: frames.collect(), size: reels.tile.size() }
}

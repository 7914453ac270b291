//! The selection's animations, frame by frame.

use std::time::Duration;

use eframe::egui::{
    Align, Align2, Color32, DragValue, FontId, Layout, Rect, ScrollArea, Sense, Shape, Slider, Stroke, StrokeKind,
    TextEdit, Ui, UiBuilder, Vec2, pos2, vec2,
};
use lucide_icons::Icon;

use super::reel::{Reel, Reels, Still, Trial};
use super::{Panel, map_or_hint};
use crate::app::State;
use crate::app::action::Action;
use crate::app::context::AppContext;
use crate::app::surface::{Textures, WHOLE_TEXTURE, color};
use crate::app::widgets::{
    checkerboard, explained, hint, icon_button, named, one_line, repaint_in, scale_to_fit, sized, sprite_in,
};
use crate::app::{Command, Tab};
use crate::draw::Overlay;
use crate::draw::Pin;
use crate::map::{Gid, Sprite, frame_at};
use crate::snapshot::Part;

pub struct Animation {
    /// The tile that the rest is about.
    gid: Gid,
    clip: String,
    frame: usize,
    /// How long the frame has shown.
    shown_ms: f64,
    playing: bool,
    speed: f64,
    /// Times the size that fits.
    zoom: f32,
    onion: bool,
    flipped: bool,
    trial: Option<Trial>,
    last_secs: f64,
    /// The frame that the filmstrip last brought into view.
    scrolled_to: usize,
}

impl Default for Animation {
    fn default() -> Self {
        Self {
            gid: Gid(0),
            clip: String::new(),
            frame: 0,
            shown_ms: 0.0,
            playing: true,
            speed: 1.0,
            zoom: 1.0,
            onion: false,
            flipped: false,
            trial: None,
            last_secs: 0.0,
            scrolled_to: 0,
        }
    }
}

impl Panel for Animation {
    fn has_something_to_say(&self, state: &State) -> bool {
        state.part().is_some_and(|part| Reels::of(&part.level, state.subject()).is_some())
    }

    fn show(&mut self, ui: &mut Ui, app: &AppContext) {
        let Some(part) = map_or_hint(ui, app) else { return };
        let state = app.state;
        let textures = app.textures;
        let Some((reels, index)) = self.reels(state, part) else {
            return hint(ui, "Select an object or a tile that is animated, and step through its frames here.");
        };
        let (reel, before) = (&reels.all[index], (self.frame, self.playing));
        self.advance(ui, reel, state.view.frozen);
        let room = ui.available_rect_before_wrap();
        let side = room.height().min(room.width() * 0.24);
        let sheet_width = (room.width() * 0.2).min(260.0);
        let (clips, rest) = room.split_left_right_at_x(room.left() + 92.0);
        let (preview, rest) = rest.split_left_right_at_x(rest.left() + side);
        let (middle, sheet) = rest.split_left_right_at_x((rest.right() - sheet_width).max(rest.left()));
        let mut inside =
            |rect: Rect| ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Min)));
        let (mut clips_ui, mut middle_ui) = (
            inside(clips.with_max_x(clips.right() - 6.0)),
            inside(middle.shrink2(vec2((middle.width() / 2.0).clamp(0.0, 10.0), 0.0))),
        );
        self.preview(ui, textures, preview, &reels, reel);
        sheet_view(ui, textures, sheet, &reel.frames[self.frame]);
        ScrollArea::vertical().id_salt("controls").auto_shrink(false).show(&mut middle_ui, |ui| {
            ui.horizontal_wrapped(|ui| self.transport(ui, app, reel));
            self.filmstrip(ui, textures, reel);
            ui.horizontal_wrapped(|ui| self.trial_row(ui, app, &reels, index));
        });
        ScrollArea::vertical().id_salt("clips").show(&mut clips_ui, |ui| {
            ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                ui.style_mut().wrap_mode = Some(eframe::egui::TextWrapMode::Truncate);
                ui.spacing_mut().item_spacing.y = 1.0;
                for (position, other) in reels.all.iter().enumerate() {
                    if ui
                        .selectable_label(position == index, one_line(&other.name))
                        .accessible_name(format!("Clip {}", other.name))
                        .clicked()
                    {
                        (self.clip, self.frame, self.trial) = (other.name.clone(), 0, None);
                    }
                }
            });
        });
        if !self.playing && before != (self.frame, self.playing) {
            ui.ctx().request_repaint();
        }
    }

    /// Holds the sprite on the map at the frame that was stepped to.
    fn begin_frame(&mut self, app: &AppContext) {
        let pin = self.pin(app.state);
        if pin != app.state.view.pin {
            app.send(Action::Pin(pin));
        }
    }

    fn hear(&mut self, command: Command, app: &AppContext) {
        let is_transport = matches!(command, Command::Pause | Command::StepBack | Command::StepForward);
        // In play those keys are the run's.
        if command == Command::OnionSkin || (is_transport && app.state.play.current().is_none()) {
            self.obey(command, app);
        }
    }
}

impl Animation {
    /// The selection's reels with the trial applied, and the index of the one on show.
    fn reels<'a>(&mut self, state: &State, part: &'a Part) -> Option<(Reels<'a>, usize)> {
        let mut reels = Reels::of(&part.level, state.subject())?;
        if std::mem::replace(&mut self.gid, reels.gid) != reels.gid {
            (self.frame, self.playing, self.trial, self.clip) = (0, true, None, String::new());
        }
        let index = reels.all.iter().position(|reel| reel.name == self.clip).unwrap_or(0);
        self.trial.iter().for_each(|trial| reels.try_on(index, trial));
        self.clip.clone_from(&reels.all[index].name);
        self.frame = self.frame.min(reels.all[index].frames.len() - 1);
        Some((reels, index))
    }

    fn pin(&mut self, state: &State) -> Option<Pin> {
        let (reels, index) = self.reels(state, state.part()?)?;
        if self.playing || state.play.current().is_some() {
            return None;
        }
        Some(reels.all[index].frames[self.frame].pin)
    }

    fn obey(&mut self, command: Command, app: &AppContext) {
        let Some((reels, index)) = app.state.part().and_then(|part| self.reels(app.state, part)) else {
            // With nothing to step through, the key pauses the whole map.
            if command == Command::Pause {
                app.send(Command::Freeze);
            }
            return;
        };
        let frames = reels.all[index].frames.len();
        match command {
            Command::OnionSkin => self.onion = !self.onion,
            Command::Pause => self.playing = !self.playing,
            Command::StepBack => self.go_to((self.frame + frames - 1) % frames),
            _ => self.go_to((self.frame + 1) % frames),
        }
        app.send(Action::ShowPanel(Tab::Animation));
    }

    fn go_to(&mut self, frame: usize) {
        (self.frame, self.shown_ms, self.playing) = (frame, 0.0, false);
    }

    fn advance(&mut self, ui: &Ui, reel: &Reel, frozen: bool) {
        let now = ui.input(|input| input.time);
        let elapsed_ms = (now - std::mem::replace(&mut self.last_secs, now)) * 1000.0 * self.speed;
        let time_ms = reel.start_of(self.frame) as f64 + self.shown_ms + elapsed_ms;
        if let Some((frame, Some(left_ms))) =
            frame_at(reel.frames.iter().map(|still| still.ms), time_ms as u64).filter(|_| self.playing && !frozen)
        {
            (self.frame, self.shown_ms) = (frame, f64::from(reel.frames[frame].ms) - left_ms as f64 + time_ms.fract());
            repaint_in(ui.ctx(), Duration::from_secs_f64(left_ms as f64 / 1000.0 / self.speed));
        }
    }

    fn preview(&self, ui: &Ui, textures: &Textures, room: Rect, reels: &Reels, reel: &Reel) {
        checkerboard(ui, room);
        let (painter, size, count) = (ui.painter_at(room), reels.tile.size(), reel.frames.len());
        let scale = scale_to_fit(size, room.size()) * self.zoom;
        let rect = Rect::from_min_size((room.center() - sized(size, scale) / 2.0).round(), sized(size, scale));
        let uv = if self.flipped { Rect::from_min_max(pos2(1.0, 0.0), pos2(0.0, 1.0)) } else { WHOLE_TEXTURE };
        let ghosts = [
            (count - 1, Color32::from_rgba_unmultiplied(255, 90, 90, 110)),
            (1, Color32::from_rgba_unmultiplied(90, 160, 255, 110)),
        ];
        for (step, tint) in ghosts.into_iter().filter(|_| self.onion).chain([(0, Color32::WHITE)]) {
            reel.frames[(self.frame + step) % count]
                .sprite
                .inspect(|sprite| _ = painter.image(textures.of_sprite(ui.ctx(), *sprite), rect, uv, tint));
        }
        for shape in reels.tile.shapes() {
            let place = |point: glam::DVec2| {
                pos2(
                    if self.flipped {
                        rect.right() - point.x as f32 * scale
                    } else {
                        rect.left() + point.x as f32 * scale
                    },
                    rect.top() + point.y as f32 * scale,
                )
            };
            painter.add(Shape::closed_line(
                shape.flat_outline().into_iter().map(place).collect(),
                Stroke::new(1.0, color(Overlay::TileShape.color())),
            ));
        }
        if reel.frames[self.frame].is_outside() {
            painter.text(
                room.center(),
                Align2::CENTER_CENTER,
                "outside the image",
                FontId::proportional(12.0),
                ui.visuals().error_fg_color,
            );
        }
    }

    fn transport(&mut self, ui: &mut Ui, app: &AppContext, reel: &Reel) {
        let buttons = [
            (Command::StepBack, Icon::StepBack, false),
            (Command::Pause, if self.playing { Icon::Pause } else { Icon::Play }, false),
            (Command::StepForward, Icon::StepForward, false),
            (Command::OnionSkin, Icon::Ghost, self.onion),
        ];
        for (command, icon, on) in buttons {
            if explained(ui.selectable_label(on, icon.unicode().to_string()), command).clicked() {
                self.obey(command, app);
            }
        }
        self.flipped ^= icon_button(ui, Icon::FlipHorizontal2, "Flip the preview", self.flipped).clicked();
        ui.add(DragValue::new(&mut self.speed).range(0.05..=8.0).speed(0.01).prefix("speed ").suffix("×"))
            .on_hover_text("Drag to change the preview's speed");
        ui.add(DragValue::new(&mut self.zoom).range(0.25..=8.0).speed(0.02).prefix("zoom ").suffix("×"))
            .on_hover_text("Drag to zoom the preview");
        let mut frame = self.frame.min(reel.frames.len() - 1);
        ui.spacing_mut().slider_width = 80.0;
        // A slider does not wrap by itself.
        if ui.available_size_before_wrap().x < 180.0 {
            ui.end_row();
        }
        if ui
            .add(Slider::new(&mut frame, 0..=reel.frames.len() - 1).show_value(false))
            .accessible_name("Scrub")
            .on_hover_text("Drag through the frames")
            .changed()
        {
            self.go_to(frame);
        }
        ui.label(format!("frame {} of {}", frame + 1, reel.frames.len()));
    }

    fn filmstrip(&mut self, ui: &mut Ui, textures: &Textures, reel: &Reel) {
        ScrollArea::horizontal().id_salt("film").show(ui, |ui| {
            ui.horizontal(|ui| {
                for (index, still) in reel.frames.iter().enumerate() {
                    let (card, response) = ui.allocate_exact_size(vec2(64.0, 92.0), Sense::CLICK);
                    let picture = Rect::from_min_size(card.min, Vec2::splat(64.0));
                    let (visuals, kind) = (ui.visuals(), if reel.clip.is_some() { "column" } else { "tile" });
                    if ui.is_rect_visible(card) {
                        still.sprite.map_or_else(
                            || checkerboard(ui, picture),
                            |sprite| _ = sprite_in(ui, textures, picture, sprite),
                        );
                        let edge = (index == self.frame)
                            .then_some(visuals.hyperlink_color)
                            .or(still.is_outside().then_some(visuals.error_fg_color));
                        ui.painter().rect_stroke(
                            picture,
                            0.0,
                            Stroke::new(2.0, edge.unwrap_or_default()),
                            StrokeKind::Inside,
                        );
                        let tint = if still.is_outside() { visuals.error_fg_color } else { visuals.weak_text_color() };
                        ui.painter().text(
                            picture.center_bottom() + vec2(0.0, 1.0),
                            Align2::CENTER_TOP,
                            format!("{kind} {}\n{} ms", still.number, still.ms),
                            FontId::proportional(11.0),
                            tint,
                        );
                    }
                    let name =
                        format!("Frame {}{}", index + 1, if still.is_outside() { ", outside the image" } else { "" });
                    if index == self.frame && !self.playing && std::mem::replace(&mut self.scrolled_to, index) != index
                    {
                        ui.scroll_to_rect(card, None);
                    }
                    if named(response, &name).on_hover_text(name).clicked() {
                        self.go_to(index);
                    }
                }
            });
        });
    }

    fn trial_row(&mut self, ui: &mut Ui, app: &AppContext, reels: &Reels, index: usize) {
        let reel = &reels.all[index];
        let mut trial = self.trial.clone().unwrap_or_else(|| reel.as_trial());
        ui.weak("Try");
        let duration = ui
            .add(DragValue::new(&mut trial.ms).range(1..=60_000).clamp_existing_to_range(false).suffix(" ms"))
            .on_hover_text("Another duration for each frame; the file is not changed");
        let order = ui
            .add(TextEdit::singleline(&mut trial.order).desired_width(130.0))
            .accessible_name("Frame order")
            .on_hover_text("Another order of frames; the file is not changed");
        if duration.changed() || order.changed() {
            self.trial = Some(trial);
        }
        if self.trial.is_some() && icon_button(ui, Icon::RotateCcw, "Back to the file's values", false).clicked() {
            self.trial = None;
        }
        if ui.button("Copy JSON").on_hover_text("The animation as tried here, to paste into Tiled").clicked() {
            ui.ctx().copy_text(reels.to_json(index));
            app.tell(if reel.clip.is_some() {
                "Copied. Paste it as the `animation` property in Tiled."
            } else {
                "Copied the frames, as a .tsj file lists them."
            });
        }
        if ui.button("Export GIF…").on_hover_text("Save this animation as a GIF").clicked() {
            let frames = reel
                .frames
                .iter()
                .filter_map(|still| still.sprite.map(|sprite| (sprite.image.piece(sprite.rect, 0), still.ms)));
            let size = reels.tile.size() * (128 / reels.tile.size().max_element()).max(1);
            app.send(Action::ExportGif { frames: frames.collect(), size });
        }
    }
}

/// The whole image, with the frame marked on it.
fn sheet_view(ui: &Ui, textures: &Textures, room: Rect, still: &Still) {
    let Some(sprite) = still.sprite else { return };
    let whole = sprite.image.bitmap.bounds();
    let rect = sprite_in(ui, textures, room, Sprite { rect: whole, ..sprite });
    let scale = rect.width() / whole.size().x as f32;
    let frame = Rect::from_min_size(rect.min + sized(sprite.rect.min, scale), sized(sprite.rect.size(), scale));
    let tint = if still.is_outside() { ui.visuals().error_fg_color } else { ui.visuals().hyperlink_color };
    ui.painter_at(room).rect_stroke(frame, 0.0, Stroke::new(2.0, tint), StrokeKind::Middle);
}

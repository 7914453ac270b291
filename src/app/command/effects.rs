//! What the commands do that is too long for their table, and belongs nowhere else.

use eframe::egui::ViewportCommand;
use glam::DVec2;

use crate::app::canvas::Tool;
use crate::app::dialogs::Dialog;
use crate::app::state::State;
use crate::draw::{Overlay, Overlays};

impl State {
    pub(super) fn quit(&mut self) {
        if let Some(context) = self.services.waker.context() {
            context.send_viewport_cmd(ViewportCommand::Close);
        }
    }

    pub(super) fn toggle_camera_frame(&mut self) {
        let Some(part) = self.part() else { return };
        let corner = self.view.camera.centre - part.level.view_size().as_dvec2() / 2.0;
        self.view.frame = if self.view.frame.is_some() { None } else { Some(corner) };
    }

    pub(super) fn toggle_always_on_top(&mut self) {
        self.settings.always_on_top.toggle();
        self.apply_settings();
    }

    pub(super) fn toggle_theme(&mut self) {
        self.settings.light.toggle();
        self.apply_settings();
    }

    fn apply_settings(&self) {
        if let Some(context) = self.services.waker.context() {
            self.settings.apply(context);
        }
    }

    pub(super) fn toggle_mute(&mut self) {
        self.settings.muted.toggle();
        self.services.speaker.hush();
    }

    pub(super) fn toggle_dialog(&mut self, dialog: Dialog) {
        self.dialog = if self.dialog == Some(dialog) { None } else { Some(dialog) };
    }

    pub(super) fn toggle_overlays(&mut self, group: Overlays) {
        if self.settings.overlays.has_any(group) {
            self.settings.overlays = self.settings.overlays.without(group);
        } else {
            self.show_overlays(group);
        }
    }

    pub(in crate::app) fn show_overlays(&mut self, group: Overlays) {
        self.settings.overlays = self.settings.overlays.with(group);
    }

    /// Searches from a point, or else from the spawn.
    pub(super) fn reach_from(&mut self, point: Option<DVec2>) {
        self.show_overlays(Overlays::of(&[Overlay::Reach]));
        let level = self.document.single().map(|part| &part.level);
        self.analysis.reach_from = point.and_then(|point| Some(level?.from_screen(point)));
        self.analyse();
    }

    /// Leaves the innermost thing: play, then the tool, then the selection.
    pub(super) fn back_out(&mut self) {
        if self.play.current().is_some() || self.play.is_starting() {
            self.stop_play();
        } else if self.view.tool != Tool::Select {
            self.view.tool = Tool::Select;
        } else {
            self.view.selection = None;
        }
    }
}

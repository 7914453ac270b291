//! What the commands do that is too long for their table, and belongs nowhere else.

use std::path::Path;

use eframe::egui::ViewportCommand;
use glam::DVec2;

use crate::app::Subject;
use crate::app::canvas::Tool;
use crate::app::dialogs::Dialog;
use crate::app::state::State;
use crate::draw::{Overlay, Overlays};
use crate::tiled;

impl State {
    pub(super) fn quit(&mut self) {
        if let Some(context) = self.services.waker.context() {
            context.send_viewport_cmd(ViewportCommand::Close);
        }
    }

    pub(super) fn install_extension(&mut self) {
        let inbox = &self.services.inbox;
        match tiled::extensions_folder().and_then(|folder| tiled::install_extension(&folder, inbox)) {
            Ok(_) => self.tell("Installed. Look for Tilescope's commands in Tiled's Map menu."),
            Err(error) => self.tell(format!("The extension could not be installed: {error}")),
        }
    }

    pub(super) fn open_in_tiled(&mut self) {
        let Some(file) = self.file_to_edit() else { return };
        if let Err(error) = tiled::open_in_tiled(file) {
            self.tell(format!("Tiled could not be started: {error}. Put it on the PATH, or set TILED to its program."));
        }
    }

    /// The selected tileset's file, or else the map's.
    fn file_to_edit(&self) -> Option<&Path> {
        let Some(part) = self.part() else { return Some(&self.document.snapshot.as_ref()?.path) };
        let map = &part.level.map;
        let index = match self.subject() {
            Subject::Tileset(index) => Some(index),
            Subject::Tile(gid) => map.tileset_index(gid),
            _ => None,
        };
        let tileset = index.and_then(|index| map.tilesets.get(index));
        Some(tileset.map_or(map.path(), |set| &set.tileset.source.path))
    }

    pub(super) fn toggle_camera_frame(&mut self) {
        let Some(part) = self.part() else { return };
        let corner = self.view.camera.centre - part.level.view_size().as_dvec2() / 2.0;
        self.view.frame = if self.view.frame.is_some() { None } else { Some(corner) };
    }

    pub(super) fn toggle_always_on_top(&mut self) {
        self.settings.always_on_top = !self.settings.always_on_top;
        self.apply_settings();
    }

    pub(super) fn toggle_theme(&mut self) {
        self.settings.light = !self.settings.light;
        self.apply_settings();
    }

    fn apply_settings(&self) {
        if let Some(context) = self.services.waker.context() {
            self.settings.apply(context);
        }
    }

    pub(super) fn toggle_mute(&mut self) {
        self.settings.muted = !self.settings.muted;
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
        self.analysis.reach_from = point.map(|point| point.as_vec2());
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

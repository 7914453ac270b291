//! What each command does, and whether it is on or available.

use eframe::egui::{Context, ViewportCommand};

use super::state::Dialog;
use super::view::Tool;
use super::{App, Command, PlayFrom, State, Subject, Tab};
use crate::draw::{Overlay, Overlays};
use crate::tiled;

impl Command {
    fn overlays(self) -> Option<Overlays> {
        match self {
            Self::Collision => Some(Overlays::COLLISION),
            Self::Triggers => Some(Overlays::TRIGGERS),
            _ => self.overlay().map(|overlay| Overlays::of(&[overlay])),
        }
    }

    /// Whether a switch is on; None for a command that is no switch.
    pub fn is_on(self, state: &State) -> Option<bool> {
        let settings = &state.settings;
        Some(match self {
            Self::CameraFrame => state.view.frame.is_some(),
            Self::Ruler => state.view.tool == Tool::Ruler,
            Self::JumpGuide => state.view.tool == Tool::JumpGuide,
            Self::Freeze => state.view.frozen,
            Self::HidePanels => settings.panels_hidden,
            Self::AlwaysOnTop => settings.always_on_top,
            Self::LightTheme => settings.light,
            Self::Mute => settings.muted,
            Self::SlowMotion => state.play.current().is_some_and(|play| play.slow),
            _ => settings.overlays.has_any(self.overlays()?),
        })
    }

    pub fn is_available(self, state: &State) -> bool {
        match self {
            Self::Retry | Self::SaveReplay => state.play.current().is_some() || state.play.trail().is_some(),
            Self::ClearTrail => state.play.trail().is_some(),
            Self::SlowMotion => state.play.current().is_some(),
            Self::ReachFromSpawn => state.analysis.reach_from.is_some(),
            Self::ExportImage => !state.document.parts().is_empty() && state.export.is_none(),
            Self::Play | Self::PlayHere | Self::CameraFrame => !state.document.parts().is_empty(),
            Self::LoadReplay | Self::ReachFromHere | Self::JumpGuide => state.document.single().is_some(),
            Self::OpenInTiled | Self::Reload => state.document.snapshot.is_some(),
            _ => true,
        }
    }
}

impl App {
    /// Tells whether there were any.
    pub(super) fn perform_all(&mut self, context: &Context) -> bool {
        let commands = std::mem::take(&mut self.state.commands);
        for &command in &commands {
            if command.is_available(&self.state) {
                self.perform(command, context);
            }
        }
        !commands.is_empty()
    }

    fn perform(&mut self, command: Command, context: &Context) {
        let state = &mut self.state;
        let (settings, camera) = (&mut state.settings, &mut state.view.camera);
        let toggled = |now: Tool, wanted: Tool| if now == wanted { Tool::Select } else { wanted };
        match command {
            Command::Open | Command::OpenFolder => state.ask_to_open(command == Command::OpenFolder),
            Command::OpenDemo => state.open_demo(),
            Command::Reload => state.document.watcher.reload(),
            Command::OpenInTiled => state.open_in_tiled(),
            Command::ExportImage => state.export_image(None),
            Command::InstallExtension => {
                match tiled::extensions_folder()
                    .and_then(|folder| tiled::install_extension(&folder, &state.services.inbox))
                {
                    Ok(_) => state.tell("Installed. Look for Tilescope's commands in Tiled's Map menu."),
                    Err(error) => state.tell(format!("The extension could not be installed: {error}")),
                }
            }
            Command::Quit => context.send_viewport_cmd(ViewportCommand::Close),

            Command::Fit => camera.fitted = true,
            Command::ActualSize => camera.zoom_about(camera.centre, 1.0),
            Command::ZoomIn | Command::ZoomOut => {
                camera.zoom_about(camera.centre, camera.next_zoom(command == Command::ZoomIn))
            }
            Command::Find => {
                settings.show(Tab::Search);
                self.panels.search.wants_focus = true;
            }
            Command::CameraFrame => {
                let view = state.document.parts()[state.focus()].level.view_size().as_dvec2();
                state.view.frame = state.view.frame.xor(Some(state.view.camera.centre - view / 2.0));
            }
            Command::Ruler => state.view.tool = toggled(state.view.tool, Tool::Ruler),
            Command::JumpGuide => match state.document.parts()[0].level.unplayable() {
                Some(why) => state.tell(why),
                None => state.view.tool = toggled(state.view.tool, Tool::JumpGuide),
            },
            Command::Freeze => state.view.frozen ^= true,
            Command::HidePanels => settings.panels_hidden ^= true,
            Command::AlwaysOnTop | Command::LightTheme => {
                *if command == Command::LightTheme { &mut settings.light } else { &mut settings.always_on_top } ^= true;
                settings.apply(context);
            }

            Command::Play => state.play_from(PlayFrom::Spawn),
            Command::PlayHere => state.play_from(PlayFrom::Point(state.view.here())),
            Command::Stop if state.play.current().is_some() || state.play.is_starting() => state.stop_play(),
            Command::Stop if state.view.tool != Tool::Select => state.view.tool = Tool::Select,
            Command::Stop => state.view.selection = None,
            Command::Retry => state.retry(),
            Command::Pause | Command::StepBack | Command::StepForward => match (state.play.current_mut(), command) {
                (None, _) => self.panels.animation.obey(command, state),
                (Some(play), Command::Pause) if play.run.world.outcome.is_some() => {
                    if !state.take_exit() {
                        state.retry();
                    }
                }
                (Some(play), Command::Pause) => play.paused ^= true,
                (Some(play), Command::StepBack) => play.seek(play.run.world.tick.saturating_sub(1)),
                (Some(play), _) => play.step_forward(),
            },
            Command::SlowMotion => state.play.current_mut().into_iter().for_each(|play| play.slow ^= true),
            Command::OnionSkin => self.panels.animation.obey(command, state),
            Command::ReachFromHere | Command::ReachFromSpawn => {
                settings.overlays = settings.overlays.with(Overlays::of(&[Overlay::Reach]));
                state.analysis.reach_from = (command == Command::ReachFromHere).then(|| state.view.here().as_vec2());
                state.analyse();
            }
            Command::ClearTrail => state.play.clear_trail(),
            Command::SaveReplay => state.save_replay(None),
            Command::LoadReplay => state.ask_for_replay(),
            Command::Mute => {
                settings.muted ^= true;
                state.services.speaker.hush();
            }

            Command::Palette => state.dialog = Some(Dialog::Palette).filter(|dialog| state.dialog != Some(*dialog)),
            Command::Shortcuts => state.dialog = Some(Dialog::Shortcuts).filter(|dialog| state.dialog != Some(*dialog)),
            Command::Legend => settings.show(Tab::Legend),
            _ => {
                let group = command.overlays().unwrap_or_default();
                settings.overlays = if settings.overlays.has_any(group) {
                    settings.overlays.without(group)
                } else {
                    settings.overlays.with(group)
                };
            }
        }
    }
}

impl State {
    fn open_in_tiled(&mut self) {
        let Some(snapshot) = &self.document.snapshot else { return };
        let map = self.document.parts().get(self.focus()).map(|part| &part.level.map);
        let tileset = map.and_then(|map| match self.subject() {
            Subject::Tileset(index) => map.tilesets.get(index),
            Subject::Tile(gid) => map.tilesets.get(map.tileset_index(gid)?),
            _ => None,
        });
        let file = tileset.map(|set| &set.tileset.source.path).or(map.map(|map| map.path())).unwrap_or(&snapshot.path);
        if let Err(error) = tiled::open_in_tiled(file) {
            self.tell(format!("Tiled could not be started: {error}. Put it on the PATH, or set TILED to its program."));
        }
    }
}

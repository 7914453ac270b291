//! All that a panel can ask for. A command is an action with a name and a key; the rest carry data.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::DVec2;

use super::changes::ChangesAction;
use super::dialogs::Dialog;
use super::docks::Dock;
use super::game::GameAction;
use super::gif_export::ClipFrames;
use super::play::PlayAction;
use super::selection::Selection;
use super::setup::SetupAction;
use super::state::State;
use super::view::MapHighlight;
use super::{Command, Tab};
use crate::draw::{Overlays, Pin};
use crate::map::Map;
use crate::rules::Choices;

pub enum Action {
    Run(Command),
    Play(PlayAction),
    Game(GameAction),
    Changes(ChangesAction),
    Setup(SetupAction),
    Tell(String),
    Open(PathBuf),
    Choose(Choices),
    Select(Selection),
    /// Selects, and brings into view.
    Reveal(Selection),
    /// Selects what was clicked on the map, and shows its page.
    Inspect(Selection),
    LookAt(DVec2),
    Highlight(Option<MapHighlight>),
    Pin(Option<Pin>),
    ToggleLayer(Arc<Map>, usize),
    ToggleSolo(Arc<Map>, usize),
    ShowOverlays(Overlays),
    ShowPanel(Tab),
    /// Shows a panel, and gives it the keyboard.
    EnterPanel(Tab),
    ShutDock(Dock),
    DismissWelcome,
    /// Unless another has just taken its place.
    CloseDialog(Dialog),
    PlaySound(Arc<Path>),
    ExportClip(ClipFrames),
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Run(command)
    }
}

impl From<GameAction> for Action {
    fn from(action: GameAction) -> Self {
        Self::Game(action)
    }
}

impl From<PlayAction> for Action {
    fn from(action: PlayAction) -> Self {
        Self::Play(action)
    }
}

impl Action {
    pub(super) fn apply(self, state: &mut State) {
        match self {
            Self::Run(command) => command.run(state),
            Self::Play(action) => action.apply(state),
            Self::Changes(action) => action.apply(state),
            Self::Setup(action) => action.apply(state),
            Self::Game(action) => action.apply(state),
            Self::Tell(notice) => state.tell(notice),
            Self::Open(path) => {
                state.show_overview(false);
                state.open(path);
            }
            Self::Choose(choices) => state.document.choose(choices),
            Self::Select(selection) => state.view.selection = Some(selection),
            Self::Reveal(selection) => state.reveal(selection),
            Self::Inspect(selection) => state.inspect(selection),
            Self::LookAt(point) => state.view.camera.look_at(point),
            Self::Highlight(highlight) => state.view.highlight = highlight,
            Self::Pin(pin) => state.view.pin = pin,
            Self::ToggleLayer(map, layer) => state.view.visibility.toggle(&map, layer),
            Self::ToggleSolo(map, layer) => state.view.visibility.toggle_solo(&map, layer),
            Self::ShowOverlays(overlays) => state.show_overlays(overlays),
            Self::ShowPanel(tab) => state.show_panel(tab),
            Self::EnterPanel(tab) => state.enter_panel(tab),
            Self::ShutDock(dock) => state.shut_dock(dock),
            Self::DismissWelcome => state.settings.welcomed = true,
            Self::CloseDialog(dialog) => _ = state.dialog.take_if(|open| *open == dialog),
            Self::PlaySound(file) => state.services.speaker.play(file, true),
            Self::ExportClip(clip) => state.export_clip_gif(None, clip),
        }
    }
}

//! The game that the open map belongs to, and the overview of it.

mod filter;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::ViewportCommand;

pub use self::filter::MapFilter;
use super::camera::Camera;
use super::document::real_path;
use super::news::News;
use super::selection::{Selection, Subject};
use super::state::State;
use super::{Dock, Tab};
use crate::game::is_game;
use crate::game::{Game, MapId};
use crate::play::Replay;
use crate::problem::{Problem, file_name};
use crate::snapshot::{Extent, Request};
use crate::watch::{Survey, Surveyor};

#[derive(Default)]
pub struct OpenGame {
    /// None until the game has been read, and for a map that stands alone.
    pub survey: Option<Arc<Survey>>,
    /// The overview has the canvas.
    pub is_on_show: bool,
    pub camera: Camera,
    pub filter: MapFilter,
    /// The whole of the last run, if it crossed maps. The trail is only its first leg.
    pub(super) last_journey: Option<Replay>,
    /// The folder, project or world; or the first map that was opened of some that doors join.
    root: Option<PathBuf>,
    /// What the surveyor was last asked for.
    asked: Option<Request>,
    surveyor: Option<Surveyor>,
    /// It is to be brought into view once its map has been read.
    visiting: Option<Selection>,
}

pub enum GameAction {
    /// Selects something in any map of the game, and brings it into view.
    Visit(Selection),
    Filter(MapFilter),
    /// Has every map of the folder read, if only one map was opened.
    TakeInFolder,
}

impl GameAction {
    pub(super) fn apply(self, state: &mut State) {
        match self {
            Self::Visit(selection) => state.visit(selection),
            Self::Filter(filter) => state.game.filter = filter,
            Self::TakeInFolder => state.take_in_folder(),
        }
    }
}

impl OpenGame {
    pub fn game(&self) -> Option<&Arc<Game>> {
        self.survey.as_ref().map(|survey| &survey.game)
    }

    /// The game, while its overview has the canvas.
    pub fn shown(&self) -> Option<&Arc<Game>> {
        if self.is_on_show { self.game() } else { None }
    }

    /// The game is yet to be read, or read again under other rules.
    pub fn is_awaited(&self) -> bool {
        self.asked.as_ref() != self.game().map(|game| &game.snapshot.request)
    }

    /// A folder, a project or a world has been asked for.
    pub fn is_whole(&self) -> bool {
        self.root.as_deref().is_some_and(is_game)
    }

    fn holds(&self, path: &Path) -> bool {
        self.game().is_some_and(|game| game.find(&real_path(path)).is_some())
    }

    fn turn_to(&mut self, root: Option<PathBuf>) {
        if self.root != root {
            *self = Self { root, is_on_show: self.is_on_show, ..Self::default() };
        }
    }
}

impl State {
    /// After a person has asked for a path, which the document has been told of.
    pub(super) fn open_game(&mut self) {
        let path = self.document.request.path.clone();
        if is_game(&path) {
            self.game.turn_to(Some(path));
            self.settings.docks.set_tab(Dock::Left, Tab::Maps);
            return self.show_overview(true);
        }
        if !self.game.holds(&path) {
            self.game.turn_to(self.document.request.collection.clone());
        }
        if !self.game.is_whole() {
            self.show_overview(false);
        }
    }

    /// After each new snapshot of the document.
    pub(super) fn follow_with_game(&mut self, is_another_file: bool) {
        if !self.document.is_current() {
            return;
        }
        let Some(snapshot) = self.document.snapshot.clone() else { return };
        let has_doors = snapshot.single().is_some_and(|part| !part.next_levels.is_empty());
        if self.game.root.is_none() && has_doors {
            self.game.turn_to(Some(snapshot.request.path.clone()));
        }
        let is_lone_map = snapshot.request.collection.as_ref() == Some(&snapshot.request.path)
            && snapshot.listing.len() == 1
            && snapshot.single().is_some();
        if is_another_file && is_lone_map {
            self.show_overview(false);
        }
        if let Some(selection) = self.game.visiting.take() {
            self.reveal(selection);
        }
        self.ask_for_game();
    }

    fn ask_for_game(&mut self) {
        let Some(path) = self.game.root.clone() else { return };
        let choices = self.document.request.choices.clone();
        let request = Request { path, choices, extent: Some(Extent::Everything), ..Request::default() };
        if self.game.asked.as_ref() == Some(&request) {
            return;
        }
        let surveyor = self.game.surveyor.get_or_insert_with(|| {
            let waker = self.services.waker.clone();
            Surveyor::spawn(self.document.polling, move |survey| _ = waker.send(News::Survey(survey.into())))
        });
        surveyor.show(self.game.is_on_show);
        surveyor.open(request.clone());
        self.game.asked = Some(request);
    }

    pub(super) fn adopt_survey(&mut self, survey: Arc<Survey>) {
        if Some(&survey.game.snapshot.request.path) == self.game.root.as_ref() {
            self.game.survey = Some(survey);
            self.take_exit_if_waiting();
        }
    }

    pub(super) fn reload(&mut self) {
        self.document.watcher.reload();
        if let Some(surveyor) = &self.game.surveyor {
            surveyor.reload();
        }
    }

    fn take_in_folder(&mut self) {
        if self.game.is_whole() {
            return;
        }
        let folder = self.document.snapshot.as_ref().and_then(|snapshot| snapshot.path.parent());
        if let Some(folder) = folder {
            self.game.turn_to(Some(folder.to_owned()));
            self.ask_for_game();
        }
    }

    pub(super) fn toggle_overview(&mut self) {
        if !self.game.is_on_show {
            self.stop_play();
            self.take_in_folder();
        }
        self.show_overview(!self.game.is_on_show);
    }

    pub(super) fn show_overview(&mut self, is_on_show: bool) {
        if std::mem::replace(&mut self.game.is_on_show, is_on_show) == is_on_show {
            return;
        }
        self.view.pointer = None;
        self.set_title();
        if let Some(surveyor) = &self.game.surveyor {
            surveyor.show(is_on_show);
        }
    }

    /// Names what the canvas shows.
    pub(super) fn set_title(&self) {
        let game = if self.game.is_on_show { self.game.root.as_deref() } else { None };
        let path = game.or(self.document.snapshot.as_ref().map(|snapshot| &*snapshot.path));
        if let (Some(path), Some(context)) = (path, self.services.waker.context()) {
            let name = file_name(path).replace(char::is_control, " ");
            context.send_viewport_cmd(ViewportCommand::Title(format!("{name} – Tilescope")));
        }
    }

    fn visit(&mut self, selection: Selection) {
        self.show_overview(false);
        let Some(part) = self.document.parts().iter().find(|part| selection.is_on(part)) else {
            self.end_play();
            self.go_to(selection.map.to_path_buf());
            self.game.visiting = (selection.subject != Subject::Map).then_some(selection);
            return;
        };
        if selection.subject == Subject::Map {
            if self.document.single().is_some() {
                return;
            }
            self.view.camera.to_fit = Some(part.level.map.screen_bounds().moved(part.position));
        }
        self.reveal(selection);
    }

    /// The map of the game that the panels are about.
    pub fn current_map(&self) -> Option<MapId> {
        self.game.game()?.find(self.part()?.level.map.path())
    }

    /// The camera of what the canvas shows.
    pub(super) fn camera_mut(&mut self) -> &mut Camera {
        if self.game.is_on_show { &mut self.game.camera } else { &mut self.view.camera }
    }

    pub(super) fn camera(&self) -> &Camera {
        if self.game.is_on_show { &self.game.camera } else { &self.view.camera }
    }

    /// Those of what the canvas shows, errors first.
    pub fn problems(&self) -> Vec<&Problem> {
        let Some(survey) = &self.game.survey else { return self.analysis.problems.iter().collect() };
        if self.game.is_on_show {
            return survey.problems.iter().collect();
        }
        let is_open =
            |problem: &&Problem| self.document.parts().iter().any(|part| *part.level.map.path() == problem.file);
        let mut problems: Vec<_> =
            self.analysis.problems.iter().chain(survey.problems_across.iter().filter(is_open)).collect();
        problems.sort_by_key(|problem| problem.severity);
        problems
    }
}

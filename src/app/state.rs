//! All that the window shows, in parts that each live as long as what they are about.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Instant;

use eframe::egui::Context;

use super::analysis::DocumentAnalysis;
use super::camera::Camera;
use super::changes::Changes;
use super::dialogs::Dialog;
use super::docks::Arrangement;
use super::document::{OpenDocument, real_path};
use super::game::OpenGame;
use super::news::{News, Waker};
use super::play::PlayState;
use super::release::release;
use super::selection::{Selection, Subject};
use super::settings::{Remembered, Settings};
use super::settings_file::SettingsFile;
use super::setup::SetupState;
use super::sound::Speaker;
use super::view::MapView;
use super::{Launch, tiled_link};
use crate::diff::Side;
use crate::rules::Choices;
use crate::snapshot::Part;
use crate::tiled::Inbox;
use crate::watch::{Analysis, Analyst, Job, Update};

/// A few words that pass.
pub struct Notice {
    pub text: String,
    pub told_at: Instant,
}

pub struct State {
    pub document: OpenDocument,
    pub analysis: DocumentAnalysis,
    pub changes: Changes,
    pub game: OpenGame,
    pub view: MapView,
    pub play: PlayState,
    pub setup: SetupState,
    pub settings: Settings,
    pub(super) arrangement: Arrangement,
    pub dialog: Option<Dialog>,
    pub notice: Option<Notice>,
    /// How much of an export is done.
    pub export: Option<f32>,
    pub(super) services: Services,
}

/// The window's ways to the disk and to other threads.
pub(super) struct Services {
    pub data_folder: PathBuf,
    pub speaker: Speaker,
    pub waker: Waker,
    pub inbox: Inbox,
    settings_file: SettingsFile,
    news: mpsc::Receiver<News>,
    analyst: Analyst,
}

impl Services {
    fn start(data_folder: PathBuf, settings_file: SettingsFile) -> Self {
        let (waker, news) = Waker::new();
        let for_analyst = waker.clone();
        Self {
            speaker: Speaker::new(waker.clone()),
            inbox: Inbox::under(&data_folder),
            analyst: Analyst::spawn(move || for_analyst.wake()),
            data_folder,
            waker,
            settings_file,
            news,
        }
    }
}

impl State {
    pub(super) fn new(launch: Launch) -> Self {
        let (settings_file, settings) = SettingsFile::open(&launch.data_folder);
        let services = Services::start(launch.data_folder, settings_file);
        let mut state = Self {
            document: OpenDocument::new(launch.poll, services.waker.clone()),
            analysis: DocumentAnalysis::default(),
            changes: Changes::new(services.waker.clone()),
            game: OpenGame::default(),
            view: MapView::default(),
            play: PlayState::Idle,
            setup: SetupState::default(),
            settings,
            arrangement: Arrangement::default(),
            dialog: None,
            notice: None,
            export: None,
            services,
        };
        state.tell_of_settings_file();
        match launch.path {
            Some(path) => state.open(path),
            None if launch.summoned => {}
            None => state.open_demo(),
        }
        if launch.choices != Choices::default() {
            state.document.choices_are_given = true;
            state.document.choose(launch.choices);
        }
        if let Some(from) = launch.play {
            state.play_from(from);
        }
        tiled_link::listen(&state, launch.summoned);
        state
    }

    pub fn tell(&mut self, notice: impl Into<String>) {
        self.notice = Some(Notice { text: notice.into(), told_at: Instant::now() });
    }

    fn demo_folder(&self) -> PathBuf {
        self.services.data_folder.join("demo")
    }

    pub fn open_demo(&mut self) {
        let folder = self.demo_folder();
        match crate::demo::unpack(&folder) {
            Ok(level) => {
                self.open(level);
                // Its last level is in a folder of its own.
                self.document.request.collection = Some(folder);
                self.document.ask_again();
            }
            Err(error) => self.tell(format!("The demo could not be unpacked into {}: {error}", folder.display())),
        }
    }

    /// Opens what a person asked for, which ends any play.
    pub fn open(&mut self, path: PathBuf) {
        self.end_play();
        if self.setup.turn_to(&path) {
            return self.go_to(path);
        }
        if !self.document.lists(&path) {
            self.document.choices_are_given = false;
        }
        let choices = self.choices_for(&path).unwrap_or_default();
        self.ask_for(path, choices);
        self.open_game();
    }

    /// Goes to another map of the same game, which is played by the same choices unless it has its own.
    pub(super) fn go_to(&mut self, path: PathBuf) {
        let choices = self.choices_for(&path).unwrap_or_else(|| self.document.request.choices.clone());
        self.ask_for(path, choices);
    }

    /// The command line's choices, or else those that were once made for this map.
    fn choices_for(&self, path: &Path) -> Option<Choices> {
        if self.document.choices_are_given {
            return Some(self.document.request.choices.clone());
        }
        let remembered = &self.settings.recall(&real_path(path))?.choices;
        (*remembered != Choices::default()).then(|| remembered.clone())
    }

    fn ask_for(&mut self, path: PathBuf, mut choices: Choices) {
        self.show_side(Side::New);
        self.remember_map();
        // Tuning is about the game, not the map.
        choices.numbers.clone_from(&self.document.request.choices.numbers);
        choices.draft = self.setup.game.draft.text();
        self.document.ask_for(path, choices);
    }

    fn remember_map(&mut self) {
        let Some(snapshot) = self.document.present() else { return };
        let is_lasting = snapshot.kind.is_some() && !self.services.inbox.holds(&snapshot.path);
        // In play the camera is the game's.
        if is_lasting && self.play.current().is_none() {
            self.settings.remember(Remembered {
                path: snapshot.path.to_path_buf(),
                view: self.view.camera.stored(),
                choices: snapshot.request.choices.clone(),
            });
        }
    }

    pub fn save_settings(&mut self) {
        self.remember_map();
        if let Err(error) = self.services.settings_file.save(&self.settings) {
            self.tell(format!("The settings could not be saved: {error}"));
        }
        self.tell_of_settings_file();
    }

    fn tell_of_settings_file(&mut self) {
        if let Some(notice) = self.services.settings_file.take_notice() {
            self.tell(notice);
        }
    }

    /// Takes in what other threads have sent.
    pub(super) fn receive(&mut self, context: &Context) {
        while let Ok(news) = self.services.news.try_recv() {
            match news {
                News::Update(update) => self.adopt(update),
                News::Tiled(states) => tiled_link::follow(self, &states.0, &states.1, context),
                News::Changes(news) => self.hear_of_changes(news),
                News::Survey(survey) => self.adopt_survey(survey),
                News::Open(path) => self.open(path),
                News::Watch(replay) => self.watch(replay),
                News::Notice(notice) => self.tell(notice),
                News::Export(done) => self.export = done,
            }
        }
        for answer in self.services.analyst.answers() {
            match answer {
                Analysis::Trail(run) => self.play.replace_trail(run),
                Analysis::Problems(problems) => self.analysis.take_problems(problems),
                Analysis::Reach(reach) => self.analysis.take_reach(reach),
            }
        }
    }

    fn adopt(&mut self, update: Update) {
        self.show_side(Side::New);
        let snapshot = update.snapshot.clone();
        let old = self.document.adopt(update, &self.services.inbox);
        let is_another_file = old.as_ref().is_none_or(|old| old.path != snapshot.path);
        self.follow_with_changes(is_another_file);
        if is_another_file {
            let stored = self.settings.recall(&snapshot.path).and_then(|map| map.view);
            self.view.turn_to(&snapshot.path, stored.map_or_else(Camera::default, Camera::restored));
            self.analysis = DocumentAnalysis::of_new(&snapshot);
            self.play.clear_trail_unless_on(&snapshot.path);
            self.document.is_demo = snapshot.path.starts_with(real_path(&self.demo_folder()));
            self.set_title();
        }
        if let Some(part) = snapshot.single() {
            self.play.follow_edit(&part.level);
        }
        self.follow_with_game(is_another_file);
        self.analyse();
        release(old);
    }

    pub(super) fn analyse(&mut self) {
        let Some(snapshot) = self.document.snapshot.clone() else { return };
        let trail = snapshot.single().and_then(|part| self.play.trail_to_redo(&part.level));
        self.analysis.start_on(snapshot.clone());
        self.services.analyst.start(Job { snapshot, trail, reach_from: self.analysis.reach_from });
    }

    /// Moves time on by one frame.
    pub(super) fn advance(&mut self, context: &Context, elapsed_secs: f64) {
        self.keep_changes_current(context);
        self.advance_play(context, elapsed_secs);
        if !self.view.frozen {
            self.view.time_ms += elapsed_secs * 1000.0;
        }
    }

    /// The index of the map that the panels are about: the selection's, or the first.
    pub fn focus(&self) -> usize {
        let Some(selection) = &self.view.selection else { return 0 };
        self.document.parts().iter().position(|part| selection.is_on(part)).unwrap_or(0)
    }

    /// The map that the panels are about.
    pub fn part(&self) -> Option<&Part> {
        self.document.parts().get(self.focus())
    }

    pub fn subject(&self) -> Subject {
        match (&self.view.selection, self.part()) {
            (Some(selection), Some(part)) if selection.is_on(part) => selection.subject,
            _ => Subject::Map,
        }
    }

    /// Selects something, and brings it into view.
    pub(super) fn reveal(&mut self, selection: Selection) {
        self.show_overview(false);
        if let Some(part) = self.document.parts().iter().find(|part| selection.is_on(part))
            && self.play.current().is_none()
        {
            self.view.look_at(part, selection.subject);
        }
        self.view.selection = Some(selection);
    }

    /// Selects something, and shows its page.
    pub(super) fn inspect(&mut self, selection: Selection) {
        self.view.selection = Some(selection);
        self.show_selection();
    }
}

//! All that the window shows, and how news from other threads changes it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use eframe::egui::{Context, ViewportCommand};
use glam::{DVec2, Vec2};

use super::camera::Camera;
use super::news::{News, Waker};
use super::play::{PendingPlay, Play};
use super::selection::{Selection, Subject};
use super::settings::{Remembered, Settings};
use super::sound::Speaker;
use super::staging::Visibility;
use super::{Command, Launch, tiled_link};
use crate::draw::{Highlight, Pin};
use crate::play::Run;
use crate::play::reach::{Progress, Reach};
use crate::problem::{Problem, file_name};
use crate::read::is_collection;
use crate::rules::Choices;
use crate::snapshot::{Part, Request, Snapshot};
use crate::tiled::Inbox;
use crate::watch::{Analysis, Analyst, Change, Job, Update, Watcher};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Tool {
    #[default]
    Select,
    Ruler,
    JumpGuide,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Dialog {
    Palette,
    Shortcuts,
    SolidLayers,
}

pub struct State {
    pub settings: Settings,
    pub data_folder: PathBuf,
    pub request: Request,
    pub snapshot: Option<Arc<Snapshot>>,
    /// Grows whenever the snapshot does.
    pub revision: u64,
    pub reload_took: Duration,
    pub polling: bool,
    /// What is on show is edited in Tiled, or has no file of its own yet. Kept, since finding out takes the disk.
    pub unsaved: bool,
    /// What the last save changed, and when that arrived.
    pub changes: (Vec<Change>, Instant),
    pub problems: Vec<Problem>,
    /// The problems are those of this very snapshot.
    pub checked: bool,
    /// So are the routes, and they are final.
    pub searched: bool,
    pub reach: Option<Arc<Reach>>,
    pub reach_from: Option<Vec2>,

    pub camera: Camera,
    /// The corner of the game's camera frame, while that is on.
    pub frame: Option<DVec2>,
    pub selection: Option<Selection>,
    pub visibility: Visibility,
    pub highlight: Option<(Arc<Path>, Arc<Highlight>)>,
    pub pin: Option<Pin>,
    pub tool: Tool,
    pub dialog: Option<Dialog>,
    /// The screen point that the pointer is over, or that a menu was opened at.
    pub pointer: Option<DVec2>,
    pub time_ms: f64,
    pub frozen: bool,

    pub play: Option<Play>,
    pub pending_play: Option<PendingPlay>,
    /// The last run, while nobody is playing.
    pub trail: Option<Run>,

    pub commands: Vec<Command>,
    pub notice: Option<(String, Instant)>,
    pub export: Option<f32>,
    pub speaker: Speaker,
    pub waker: Waker,
    pub inbox: Inbox,
    pub(super) watcher: Watcher,
    news: mpsc::Receiver<News>,
    analyst: Analyst,
    last_frame_secs: f64,
}

impl State {
    pub(super) fn new(launch: Launch) -> Self {
        let (waker, news) = Waker::new();
        let (for_watcher, for_analyst) = (waker.clone(), waker.clone());
        let mut state = Self {
            settings: Settings::load(&launch.data_folder),
            request: Request::default(),
            snapshot: None,
            revision: 0,
            reload_took: Duration::ZERO,
            polling: launch.poll,
            unsaved: false,
            changes: (Vec::new(), Instant::now()),
            problems: Vec::new(),
            checked: false,
            searched: false,
            reach: None,
            reach_from: None,
            camera: Camera::default(),
            frame: None,
            selection: None,
            visibility: Visibility::default(),
            highlight: None,
            pin: None,
            tool: Tool::Select,
            dialog: None,
            pointer: None,
            time_ms: 0.0,
            frozen: false,
            play: None,
            pending_play: None,
            trail: None,
            commands: Vec::new(),
            notice: None,
            export: None,
            speaker: Speaker::new(waker.clone()),
            inbox: Inbox::under(&launch.data_folder),
            watcher: Watcher::spawn(launch.poll, move |update| _ = for_watcher.send(News::Update(update))),
            analyst: Analyst::spawn(move || for_analyst.wake()),
            data_folder: launch.data_folder,
            waker,
            news,
            last_frame_secs: 0.0,
        };
        match launch.path {
            Some(path) => state.open(path),
            None if launch.summoned => {}
            None => state.open_demo(),
        }
        if launch.choices != Choices::default() {
            state.choose(|choices| *choices = launch.choices);
        }
        state.pending_play = launch.play.map(PendingPlay::from);
        tiled_link::listen(&state, launch.summoned);
        state
    }

    pub fn tell(&mut self, notice: impl Into<String>) {
        self.notice = Some((notice.into(), Instant::now()));
    }

    pub fn open_demo(&mut self) {
        match crate::demo::unpack(&self.data_folder.join("demo")) {
            Ok(level) => self.open(level),
            Err(error) => {
                self.tell(format!("The demo could not be unpacked into {}: {error}", self.data_folder.display()))
            }
        }
    }

    /// Opens what a person asked for, which ends any play.
    pub fn open(&mut self, path: PathBuf) {
        self.end_play();
        self.pending_play = None;
        self.go_to(path);
    }

    pub(super) fn go_to(&mut self, path: PathBuf) {
        self.remember_map();
        let path = dunce::canonicalize(&path).ok().filter(|_| !path.is_symlink()).unwrap_or(path);
        let is_listed = self.snapshot.as_ref().is_some_and(|snapshot| snapshot.listing.contains(&path));
        self.request.collection = if is_collection(&path) {
            Some(path.clone())
        } else {
            self.request.collection.take().filter(|_| is_listed)
        };
        let remembered = self.settings.recall(&path).map(|map| map.choices.clone()).unwrap_or_default();
        self.request.path = path;
        self.choose(|choices| *choices = Choices { numbers: std::mem::take(&mut choices.numbers), ..remembered });
    }

    /// Changes what goes over the rules, and asks for the level anew.
    pub fn choose(&mut self, change: impl FnOnce(&mut Choices)) {
        change(&mut self.request.choices);
        self.request.serial += 1;
        self.watcher.open(self.request.clone());
    }

    /// The snapshot answers the latest request.
    pub fn is_current(&self) -> bool {
        self.snapshot.as_ref().is_some_and(|snapshot| snapshot.request.serial == self.request.serial)
    }

    fn remember_map(&mut self) {
        let is_lasting = |snapshot: &&Arc<Snapshot>| snapshot.kind.is_some() && !self.inbox.holds(&snapshot.path);
        if let Some(snapshot) = self.snapshot.as_ref().filter(is_lasting).filter(|_| self.play.is_none()) {
            self.settings.remember(Remembered {
                path: snapshot.path.to_path_buf(),
                view: self.camera.stored(),
                choices: snapshot.request.choices.clone(),
            });
        }
    }

    pub fn save_settings(&mut self) {
        self.remember_map();
        if let Err(error) = self.settings.save(&self.data_folder) {
            self.tell(format!("The settings could not be saved: {error}"));
        }
    }

    pub(super) fn receive(&mut self, context: &Context) {
        while let Ok(news) = self.news.try_recv() {
            match news {
                News::Update(update) => self.adopt(update, context),
                News::Tiled(states) => tiled_link::follow(self, &states.0, &states.1, context),
                News::Open(path) => self.open(path),
                News::Watch(replay) => self.watch(&replay),
                News::Notice(notice) => self.tell(notice),
                News::Export(done) => self.export = done,
            }
        }
        for answer in self.analyst.answers().collect::<Vec<_>>() {
            match answer {
                Analysis::Trail(run) => self.trail = self.trail.as_ref().map(|_| *run),
                Analysis::Problems(problems) => (self.problems, self.checked) = (problems, true),
                Analysis::Reach(reach) => {
                    self.searched = reach.as_ref().is_none_or(|reach| reach.progress != Progress::Searching);
                    self.reach = reach;
                }
            }
        }
    }

    fn adopt(&mut self, Update { snapshot, changes, took, polling }: Update, context: &Context) {
        let old = self.snapshot.replace(snapshot.clone());
        if old.as_ref().is_none_or(|old| old.path != snapshot.path) {
            let view = self.settings.recall(&snapshot.path).and_then(|map| map.view);
            self.camera = view.map_or_else(Camera::default, Camera::restored);
            (self.reach, self.reach_from, self.trail, self.frame, self.pin) = (None, None, None, None, None);
            self.problems = snapshot.trace.problems.clone();
            self.selection.take_if(|selection| selection.map != snapshot.path);
            context.send_viewport_cmd(ViewportCommand::Title(format!(
                "{} – Tilescope",
                file_name(&snapshot.path).replace(char::is_control, " ")
            )));
        } else if let Some((reach, (old, new))) =
            self.reach.as_mut().zip(old.as_ref().and_then(|old| old.single()).zip(snapshot.single()))
        {
            // The old shading stays until the new one is in, but its verdicts are about objects that may be gone.
            if !Arc::ptr_eq(&old.level, &new.level) {
                let reach = Arc::make_mut(reach);
                (reach.targets, reach.progress) = (Vec::new(), Progress::Searching);
            }
        }
        if snapshot.single().is_none() {
            self.reach = None;
        }
        if let Some((play, part)) = self
            .play
            .as_mut()
            .zip(snapshot.single())
            .filter(|(play, part)| play.run.level.map.path() == part.level.map.path())
        {
            play.move_to(part.level.clone());
        }
        (self.changes, self.reload_took, self.polling) = ((changes, Instant::now()), took, polling);
        self.unsaved = snapshot.unsaved || self.inbox.holds(&snapshot.path);
        self.revision += 1;
        self.analyse();
        // Freeing a large map takes milliseconds that this frame does not have.
        rayon::spawn(move || drop(old));
    }

    pub fn analyse(&mut self) {
        let Some(snapshot) = self.snapshot.clone() else { return };
        let is_outdated = |run: &&Run| snapshot.single().is_some_and(|part| !Arc::ptr_eq(&part.level, &run.level));
        (self.checked, self.searched) = (false, false);
        self.analyst.start(Job {
            trail: self.trail.as_ref().filter(is_outdated).map(Run::intended),
            snapshot,
            reach_from: self.reach_from,
        });
    }

    /// Moves time on by one frame.
    pub(super) fn advance(&mut self, context: &Context) {
        let now = context.input(|input| input.time);
        let elapsed = now - std::mem::replace(&mut self.last_frame_secs, now);
        self.advance_play(context, elapsed);
        self.start_pending_play();
        if !self.frozen {
            self.time_ms += elapsed * 1000.0;
        }
    }

    pub fn parts(&self) -> &[Part] {
        self.snapshot.as_ref().map_or(&[], |snapshot| &snapshot.parts)
    }

    /// The one map on show, unless this is a world.
    pub fn single(&self) -> Option<&Part> {
        self.snapshot.as_ref()?.single()
    }

    /// The run under way, or else the last one.
    pub fn run(&self) -> Option<&Run> {
        self.play.as_ref().map(|play| &play.run).or(self.trail.as_ref())
    }

    /// The index of the map that the panels are about: the selection's, or the first.
    pub fn focus(&self) -> usize {
        let selected =
            |part: &Part| self.selection.as_ref().is_some_and(|selection| selection.map == *part.level.map.path());
        self.parts().iter().position(selected).unwrap_or(0)
    }

    pub fn subject(&self) -> Subject {
        let in_focus = |selection: &&Selection| {
            self.parts().get(self.focus()).is_some_and(|part| *part.level.map.path() == selection.map)
        };
        self.selection.as_ref().filter(in_focus).map_or(Subject::Map, |selection| selection.subject)
    }

    pub fn select(&mut self, part: &Part, subject: Subject) {
        self.selection = Some(Selection { map: part.level.map.path().clone(), subject });
        self.waker.wake();
    }

    /// Selects something, and brings it into view.
    pub fn reveal(&mut self, part: &Part, subject: Subject) {
        self.select(part, subject);
        let map = &part.level.map;
        if let Some(area) = subject.area(map).filter(|_| self.play.is_none()) {
            // A layer with parallax is centred from somewhere else than where it lies.
            let parallax = subject.layer(map).map_or(DVec2::ONE, |layer| map.layers[layer].total.parallax);
            let centre = (area.centre() + (DVec2::ONE - parallax) * map.parallax_origin) / parallax;
            self.camera.look_at(part.position + if centre.is_finite() { centre } else { area.centre() });
            let whole = map.screen_bounds().union(area).grown(map.grid.tile.max_element().into());
            self.camera.within = Some(whole.moved(part.position)).filter(|_| parallax == DVec2::ONE);
            self.camera.zoom = self.camera.zoom.max((16.0 / f64::from(map.grid.tile.max_element())).min(1.0));
        }
    }
}

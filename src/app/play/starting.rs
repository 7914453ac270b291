//! What play waits for before its first tick.

use std::sync::{Arc, OnceLock};

use glam::DVec2;

use super::{Home, Play, PlayState};
use crate::app::state::State;
use crate::app::{Subject, Tab};
use crate::game::{Game, Journey, MapId};
use crate::level::Level;
use crate::play::{Replay, Run, Start};
use crate::snapshot::Part;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum PlayFrom {
    Spawn,
    /// The player's feet, or the nearest place to them that is free.
    Point(DVec2),
    /// By its id.
    Object(u32),
}

pub struct Starting {
    awaited: Awaited,
    /// The play that this one replaces.
    pub(super) earlier: Option<Box<Play>>,
    /// None if play has not left the view on show.
    pub(super) home: Option<Home>,
}

enum Awaited {
    Level(PlayFrom),
    /// Another thread fills it, and gives up if it is dropped.
    Replay(Arc<OnceLock<(Journey, Run)>>),
}

/// What a replay is played on.
enum ReplayStage {
    Level(Arc<Level>),
    /// With the map that it starts in.
    Game(Arc<Game>, MapId),
}

impl PlayState {
    pub fn awaits_replay(&self) -> bool {
        matches!(self, Self::Starting(starting) if matches!(starting.awaited, Awaited::Replay(_)))
    }
}

impl State {
    pub fn play_from(&mut self, from: PlayFrom) {
        // From the overview, the game is played from its beginning.
        let game = self.game.shown();
        if let Some(first) = game.and_then(|game| Some(game[game.first?.map].path.to_path_buf())) {
            self.go_to(first);
            return self.wait_for(Awaited::Level(PlayFrom::Spawn));
        }
        self.wait_for(Awaited::Level(from));
    }

    /// Plays a replay back from its start. A long one takes seconds to work out, so that is done elsewhere.
    pub fn watch(&mut self, replay: Replay) {
        let stage = match self.stage_for(&replay) {
            Ok(stage) => stage,
            Err(why) => return self.tell(why),
        };
        let slot = Arc::new(OnceLock::new());
        let wanted = Arc::downgrade(&slot);
        let waker = self.services.waker.clone();
        std::thread::spawn(move || {
            let is_wanted = || wanted.strong_count() > 0;
            let played = match stage {
                ReplayStage::Level(level) => Some((Journey::default(), Run::of_replay(level, &replay, is_wanted))),
                ReplayStage::Game(game, first) => Journey::of_replay(&game, first, &replay, is_wanted),
            };
            if let (Some(slot), Some(played)) = (wanted.upgrade(), played) {
                slot.get_or_init(|| played);
            }
            waker.wake();
        });
        self.wait_for(Awaited::Replay(slot));
    }

    fn stage_for(&self, replay: &Replay) -> Result<ReplayStage, String> {
        let Some(name) = &replay.map else {
            let level = &self.document.single().ok_or("This replay is of one map. Open that map first.")?.level;
            return level.unplayable().map_or(Ok(ReplayStage::Level(level.clone())), |why| Err(why.to_owned()));
        };
        let is_playable = |game: &Game, id: MapId| game[id].level().is_some_and(|level| level.unplayable().is_none());
        let found = self.game.game().and_then(|game| Some((game, game.find_named(name)?)));
        match found.filter(|(game, first)| is_playable(game, *first)) {
            Some((game, first)) => Ok(ReplayStage::Game(game.clone(), first)),
            None => Err(format!("This replay starts in `{name}`. Open the folder or world that holds it first.")),
        }
    }

    fn wait_for(&mut self, awaited: Awaited) {
        self.show_overview(false);
        let home = self.play.home().cloned();
        let earlier = self.play.take_current();
        self.play = PlayState::Starting(Box::new(Starting { awaited, earlier, home }));
    }

    pub(super) fn start_when_ready(&mut self) {
        let PlayState::Starting(starting) = &mut self.play else { return };
        match starting.awaited {
            Awaited::Level(from) => {
                if self.document.is_current() {
                    self.start_level(from);
                }
            }
            Awaited::Replay(ref mut slot) => {
                if let Some((journey, run)) = Arc::get_mut(slot).and_then(OnceLock::take) {
                    self.start_watching(journey, run);
                }
            }
        }
    }

    fn start_watching(&mut self, mut journey: Journey, mut run: Run) {
        journey.turn_to(&mut run, 0);
        let play = self.begin(run);
        play.journey = journey;
        play.watch_from_start();
        if self.play.current().is_some_and(|play| !play.is_on(self.document.single())) {
            self.show_leg();
        }
        // The map may have been saved meanwhile.
        if let Some(part) = self.document.single() {
            self.play.follow_edit(&part.level);
        }
    }

    fn start_level(&mut self, from: PlayFrom) {
        let Some(level) = self.document.single().map(|part| part.level.clone()) else {
            return self.enter_world(from);
        };
        let would_fall = level.unplayable().is_none() && !level.has_ground() && !level.rules.top_down;
        if would_fall && self.play.current().is_none() && !self.is_on_show(Tab::Setup) {
            self.end_play();
            self.begin_setup();
            return self.tell("Nothing in this map is solid yet. Click the ground, or choose Top-down.");
        }
        match start_in(&level, from) {
            Ok(start) => _ = self.begin(Run::new(level, start)),
            Err(why) => {
                self.end_play();
                self.tell(why);
            }
        }
    }

    /// In a world, play goes into the map under the point, or else the selected one.
    fn enter_world(&mut self, mut from: PlayFrom) {
        let under_point = match from {
            PlayFrom::Point(point) => self.document.parts().iter().rfind(|part| holds(part, point)),
            PlayFrom::Spawn | PlayFrom::Object(_) => None,
        };
        let Some(part) = under_point.or(self.part()) else { return self.end_play() };
        if let PlayFrom::Point(point) = &mut from {
            *point -= part.position;
        }
        let home = self.view_as_home();
        self.go_to(part.level.map.path().to_path_buf());
        let awaited = Awaited::Level(from);
        self.play = PlayState::Starting(Box::new(Starting { awaited, earlier: None, home: Some(home) }));
    }
}

fn holds(part: &Part, point: DVec2) -> bool {
    part.level.map.screen_bounds().contains(point - part.position)
}

/// How a run starts, or why it cannot.
fn start_in(level: &Level, from: PlayFrom) -> Result<Start, String> {
    if let Some(why) = level.unplayable() {
        return Err(why.to_owned());
    }
    let feet = match from {
        PlayFrom::Spawn => None,
        PlayFrom::Point(point) => Some(level.from_screen(point)),
        PlayFrom::Object(id) => {
            let area = Subject::Object(id).area(&level.map);
            let area = area.ok_or_else(|| format!("There is no object {id} to play from."))?;
            Some(level.from_screen(area.centre().with_y(area.max.y)))
        }
    };
    Ok(Start { from: feet.map(|feet| level.free_spot_near(feet).into()), ..Start::default() })
}

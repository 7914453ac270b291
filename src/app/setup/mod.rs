//! The set-up: saying what things are by clicking them, and saving that as `tilescope.toml`.

mod brushes;
mod clicking;
mod look;
mod menu;
mod movement;
pub mod offer;
mod panel;
mod rule_list;
mod saving;

use std::path::{Path, PathBuf};

pub use clicking::{click_at, light, take_lit};
use eframe::egui::{Context, ViewportCommand};
pub use look::KindLook;
pub use menu::treat_as;
pub use panel::SetupPanel;

use super::action::Action;
use super::canvas::Tool;
use super::document::real_path;
use super::{State, Tab};
use crate::level::Level;
use crate::rules::{Choices, Kind};
use crate::setup::{Answer, Click, Draft, DraftRule, Field, folders_for};

#[derive(Default)]
pub struct SetupState {
    pub game: GameDraft,
    /// Unsaved rules of other games, which come back with any of their maps.
    shelved: Vec<GameDraft>,
    /// The rule whose details are on show.
    pub open_rule: Option<usize>,
    /// It counts while the canvas has the tool `Treat`.
    purpose: Option<Purpose>,
    /// The window has refused to close over these very rules.
    has_warned: bool,
}

#[derive(Default)]
pub struct GameDraft {
    /// The rules hold for the maps in and below it.
    folder: PathBuf,
    pub draft: Draft,
}

/// What a click on the map is for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Purpose {
    Treat(Kind),
    /// It shows the open rule a place.
    Answer(Field),
}

/// Those that name no rule are about the open one.
pub enum SetupAction {
    TakeUp(Purpose),
    PutDown,
    Treat(Click, Kind),
    OpenRule(Option<usize>),
    Remove(usize),
    ChooseProposal(usize),
    Answer(Field, Answer),
    AnswerAt(Field, Click),
    Save(PathBuf),
    Discard,
    Decline,
}

impl From<SetupAction> for Action {
    fn from(action: SetupAction) -> Self {
        Self::Setup(action)
    }
}

impl SetupAction {
    pub(super) fn apply(self, state: &mut State) {
        match self {
            Self::TakeUp(purpose) => state.take_up(Some(purpose)),
            Self::PutDown => state.take_up(None),
            Self::Treat(click, kind) => state.treat(click, kind),
            Self::OpenRule(index) => state.open_rule(index),
            Self::Remove(index) => state.remove_rule(index),
            Self::ChooseProposal(index) => _ = state.change_open_rule(|rule| rule.choose(index)),
            Self::Answer(field, answer) => _ = state.change_open_rule(|rule| rule.answer(field, answer)),
            Self::AnswerAt(field, click) => match state.change_open_rule(|rule| rule.answer_at(field, &click)) {
                Some(false) => state.tell("Click the line or the point that it follows."),
                _ => state.take_up(None),
            },
            Self::Save(path) => state.save_rules(&path),
            Self::Discard => state.forget_unsaved_rules(),
            Self::Decline => state.settings.declined_setups.push(state.setup.game.folder.clone()),
        }
    }
}

impl SetupState {
    /// Turns to the rules of the game that a file belongs to, and tells whether that is the same game as before.
    pub(super) fn turn_to(&mut self, path: &Path) -> bool {
        let path = real_path(path);
        let holds_it = |game: &GameDraft| !game.folder.is_empty() && path.starts_with(&game.folder);
        if holds_it(&self.game) && !self.game.draft.rules.is_empty() {
            return true;
        }
        let next = match self.shelved.iter().position(holds_it) {
            Some(index) => self.shelved.remove(index),
            None => GameDraft { folder: game_folder(&path), draft: Draft::default() },
        };
        let left = std::mem::replace(&mut self.game, next);
        if !left.draft.rules.is_empty() {
            self.shelved.push(left);
        }
        self.open_rule = None;
        false
    }
}

fn game_folder(path: &Path) -> PathBuf {
    if path.is_dir() {
        return path.to_owned();
    }
    let (folders, best) = folders_for(path, None);
    folders.into_iter().nth(best).unwrap_or_default()
}

/// The first thing that a level lacks for a game.
fn first_need(level: &Level) -> Option<Kind> {
    if !level.has_ground() {
        Some(Kind::Solid)
    } else if level.spawn.is_none() {
        Some(Kind::Spawn)
    } else {
        (!has_exit(level)).then_some(Kind::Exit)
    }
}

fn has_exit(level: &Level) -> bool {
    level.actors.iter().any(|actor| actor.active && actor.role.is_exit())
}

impl State {
    pub fn setup_purpose(&self) -> Option<Purpose> {
        if self.view.tool == Tool::Treat { self.setup.purpose } else { None }
    }

    /// Whether anything goes over the file.
    pub fn has_unsaved_rules(&self) -> bool {
        let choices = &self.document.request.choices;
        *choices != Choices { rules_file: choices.rules_file.clone(), ..Choices::default() }
    }

    /// Shows the panel, ready for a click on what the level lacks.
    pub(super) fn begin_setup(&mut self) {
        self.show_overview(false);
        self.show_panel(Tab::Setup);
        let need = self.part().and_then(|part| first_need(&part.level));
        self.take_up(need.map(Purpose::Treat));
    }

    fn take_up(&mut self, purpose: Option<Purpose>) {
        if purpose.is_some() {
            // Nothing in the overview can be treated.
            self.show_overview(false);
        }
        self.setup.purpose = purpose;
        self.view.tool = if purpose.is_some() { Tool::Treat } else { Tool::Select };
    }

    fn treat(&mut self, click: Click, kind: Kind) {
        let lacks_exit = !has_exit(&click.level);
        let Some(rule) = DraftRule::new(click, kind) else { return self.tell("There is no tile or object there.") };
        let lacking = rule.lacks();
        self.setup.open_rule = Some(self.setup.game.draft.add(rule));
        self.show_panel(Tab::Setup);
        self.apply_draft();
        if let Some(field) = lacking {
            self.take_up(Some(Purpose::Answer(field)));
        } else if self.setup_purpose() == Some(Purpose::Treat(Kind::Spawn)) {
            // One spawn is enough.
            self.take_up(lacks_exit.then_some(Purpose::Treat(Kind::Exit)));
        }
    }

    fn open_rule(&mut self, index: Option<usize>) {
        self.setup.open_rule = index;
        if let Some(Purpose::Answer(_)) = self.setup_purpose() {
            self.take_up(None);
        }
    }

    fn remove_rule(&mut self, index: usize) {
        if index < self.setup.game.draft.rules.len() {
            self.setup.game.draft.rules.remove(index);
        }
        self.open_rule(None);
        self.apply_draft();
    }

    fn change_open_rule<T>(&mut self, change: impl FnOnce(&mut DraftRule) -> T) -> Option<T> {
        let result = change(self.setup.game.draft.rules.get_mut(self.setup.open_rule?)?);
        self.apply_draft();
        Some(result)
    }

    /// Keeps the window open once if rules would be lost.
    pub(super) fn guard_unsaved_rules(&mut self, context: &Context) {
        let has_drafts = !self.setup.game.draft.rules.is_empty() || !self.setup.shelved.is_empty();
        if has_drafts && !self.setup.has_warned && context.input(|input| input.viewport().close_requested()) {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.setup.has_warned = true;
            self.show_panel(Tab::Setup);
            let folder = self.setup.shelved.first().unwrap_or(&self.setup.game).folder.display();
            self.tell(format!(
                "The rules that you made for {folder} are not saved. Close again to leave without them."
            ));
        }
    }

    fn apply_draft(&mut self) {
        self.setup.has_warned = false;
        let choices = Choices { draft: self.setup.game.draft.text(), ..self.document.request.choices.clone() };
        self.document.choose(choices);
    }

    pub(super) fn forget_unsaved_rules(&mut self) {
        self.setup.game.draft = Draft::default();
        self.open_rule(None);
        let rules_file = self.document.request.choices.rules_file.clone();
        self.document.choose(Choices { rules_file, ..Choices::default() });
    }
}

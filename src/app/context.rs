//! What panels, dialogs and canvas modes are given: the state to read, and a way to ask for changes.

use std::cell::RefCell;

use super::action::Action;
use super::selection::{Selection, Subject};
use super::state::State;
use super::surface::Textures;
use crate::rules::Choices;
use crate::snapshot::Part;

/// Collects a frame's actions, which are applied in order once it is drawn.
#[derive(Default)]
pub struct ActionSender(RefCell<Vec<Action>>);

impl ActionSender {
    pub fn send(&self, action: impl Into<Action>) {
        self.0.borrow_mut().push(action.into());
    }

    pub(super) fn take(&self) -> Vec<Action> {
        self.0.take()
    }
}

/// What lasts from frame to frame behind an [`AppContext`].
#[derive(Default)]
pub struct Shared {
    pub textures: Textures,
    pub sender: ActionSender,
}

impl Shared {
    pub fn context<'a>(&'a self, state: &'a State) -> AppContext<'a> {
        AppContext { state, textures: &self.textures, sender: &self.sender }
    }
}

pub struct AppContext<'a> {
    pub state: &'a State,
    pub textures: &'a Textures,
    sender: &'a ActionSender,
}

impl AppContext<'_> {
    /// Takes an [`Action`] or a `Command`.
    pub fn send(&self, action: impl Into<Action>) {
        self.sender.send(action);
    }

    pub fn tell(&self, notice: impl Into<String>) {
        self.send(Action::Tell(notice.into()));
    }

    pub fn select(&self, part: &Part, subject: Subject) {
        self.send(Action::Select(Selection::on(part, subject)));
    }

    /// Selects something, and brings it into view.
    pub fn reveal(&self, part: &Part, subject: Subject) {
        self.send(Action::Reveal(Selection::on(part, subject)));
    }

    /// Changes what goes over the rules.
    pub fn choose(&self, change: impl FnOnce(&mut Choices)) {
        let mut choices = self.state.document.request.choices.clone();
        change(&mut choices);
        self.send(Action::Choose(choices));
    }
}

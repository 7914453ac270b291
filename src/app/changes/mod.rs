//! Comparing the open map with an older version: what it is compared with, and what has been found.

mod actions;
mod compared;
mod comparer;
mod game_wide;
mod old_version;
mod saves;

use std::path::PathBuf;
use std::sync::Arc;

pub use actions::ChangesAction;
pub use compared::{Compared, ComparedMap, Row};
pub use comparer::ChangesNews;
pub use game_wide::{ChangedMaps, GameChanges};
pub use saves::Saves;

use self::comparer::Comparer;
use super::news::Waker;
use crate::git::{Commit, GitError};
use crate::problem::file_name;

/// What the open map is compared with.
#[derive(Debug, Clone, PartialEq)]
pub enum Baseline {
    /// Whichever that is at the time.
    LastCommit,
    Commit(Commit),
    File(PathBuf),
    /// The save before the one on show.
    LastSave,
    /// By its number.
    Save(usize),
}

/// How the map shows what changed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::EnumIter, strum::IntoStaticStr)]
pub enum ChangeView {
    #[default]
    Highlight,
    Swipe,
    /// No marks: the two versions take turns.
    Flip,
}

pub struct Changes {
    /// None while nothing is being compared.
    pub baseline: Option<Baseline>,
    /// The latest answer for the baseline. It stays on show after a save until the next is in.
    pub outcome: Option<Result<Arc<Compared>, String>>,
    pub view: ChangeView,
    /// The row that was stepped to.
    pub cursor: Option<usize>,
    pub saves: Saves,
    /// Those that changed the open map; None until git has been asked.
    pub commits: Option<Result<Vec<Commit>, GitError>>,
    pub game: GameChanges,
    comparer: Comparer,
    had_focus: bool,
}

impl Baseline {
    /// As it stands after "since".
    pub fn name(&self) -> String {
        match self {
            Self::LastCommit => "the last commit".to_owned(),
            Self::Commit(commit) => format!("commit {}", commit.id.short()),
            Self::File(path) => file_name(path),
            Self::LastSave => "the previous save".to_owned(),
            Self::Save(0) => "it was opened".to_owned(),
            Self::Save(number) => format!("save {number}"),
        }
    }

    /// It means something for another map too.
    fn suits_any_map(&self) -> bool {
        matches!(self, Self::LastCommit | Self::Commit(_) | Self::LastSave | Self::Save(0))
    }
}

impl Changes {
    pub(super) fn new(waker: Waker) -> Self {
        Self {
            baseline: None,
            outcome: None,
            view: ChangeView::default(),
            cursor: None,
            saves: Saves::default(),
            commits: None,
            game: GameChanges::default(),
            comparer: Comparer::spawn(waker),
            had_focus: true,
        }
    }

    pub fn compared(&self) -> Option<&Arc<Compared>> {
        self.outcome.as_ref()?.as_ref().ok()
    }
}

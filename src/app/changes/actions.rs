//! Choosing what to compare with, stepping through the changes, and putting the old version on show.

use std::sync::Arc;

use eframe::egui::Context;
use glam::IVec2;

use super::old_version::OldVersion;
use super::{Baseline, ChangeView, ChangesNews, Compared, Row};
use crate::app::action::Action;
use crate::app::news::News;
use crate::app::selection::{LayerKey, Selection};
use crate::app::{State, Subject, Tab};
use crate::diff::{Change, Changed, Comparison, Side};
use crate::git::Repository;
use crate::map::Gid;

/// The least size at which a cell can be made out, in points.
const LEGIBLE_CELL: f64 = 16.0;
/// A change is brought no nearer than this many points across.
const LARGEST_CHANGE: f64 = 320.0;

pub enum ChangesAction {
    CompareWith(Baseline),
    ListCommits,
    View(ChangeView),
    GoTo(usize),
}

impl From<ChangesAction> for Action {
    fn from(action: ChangesAction) -> Self {
        Self::Changes(action)
    }
}

impl ChangesAction {
    pub(in crate::app) fn apply(self, state: &mut State) {
        match self {
            Self::CompareWith(baseline) => state.compare_with(baseline),
            Self::ListCommits => state.list_commits(),
            Self::View(view) => {
                state.changes.view = view;
                state.show_side(Side::New);
            }
            Self::GoTo(row) => state.go_to_change(row),
        }
    }
}

impl State {
    pub fn compare_with(&mut self, baseline: Baseline) {
        self.stop_comparing();
        self.changes.baseline = Some(baseline);
        self.show_panel(Tab::Changes);
        self.compare_again();
    }

    pub(in crate::app) fn stop_comparing(&mut self) {
        self.show_side(Side::New);
        self.changes.comparer.cancel();
        self.changes.baseline = None;
        self.changes.outcome = None;
        self.changes.cursor = None;
    }

    fn compare_again(&mut self) {
        let (Some(baseline), Some(new)) = (&self.changes.baseline, self.document.present()) else { return };
        let saves = &self.changes.saves;
        let kept = |save: Option<&super::saves::Save>| save.map(|save| OldVersion::Saved(save.snapshot.clone()));
        let old = match baseline {
            Baseline::LastCommit => Some(OldVersion::LastCommit),
            Baseline::Commit(commit) => Some(OldVersion::Commit(commit.clone())),
            Baseline::File(path) => Some(OldVersion::File(path.clone())),
            Baseline::LastSave => kept(saves.before(new)),
            Baseline::Save(number) => kept(saves.of(&new.path).find(|save| save.number == *number)),
        };
        let why_not = match old {
            _ if new.kind.is_none() => "the map cannot be read",
            None => "that save was forgotten to make room for later ones",
            Some(old) => return self.changes.comparer.start(old, new.clone()),
        };
        self.changes.comparer.cancel();
        self.changes.outcome = Some(Err(why_not.to_owned()));
    }

    /// After the document has taken in a new snapshot.
    pub(in crate::app) fn follow_with_changes(&mut self, is_another_file: bool) {
        let Some(snapshot) = &self.document.snapshot else { return };
        self.changes.saves.note(snapshot, !self.document.changes.is_empty());
        if is_another_file {
            self.changes.comparer.cancel();
            self.changes.baseline.take_if(|baseline| !baseline.suits_any_map());
            self.changes.outcome = None;
            self.changes.cursor = None;
            self.changes.commits = None;
        }
        self.compare_again();
    }

    /// Once a frame.
    pub(in crate::app) fn keep_changes_current(&mut self, context: &Context) {
        let has_focus = context.input(|input| input.focused);
        let had_focus = std::mem::replace(&mut self.changes.had_focus, has_focus);
        // Commits are made in another window, and no file of the map changes when they are.
        if has_focus && !had_focus {
            self.changes.game.doubt();
            self.compare_again();
        }
        self.keep_changed_maps_current();
    }

    fn list_commits(&self) {
        let Some(path) = self.document.present().map(|snapshot| snapshot.path.clone()) else { return };
        let waker = self.services.waker.clone();
        std::thread::spawn(move || {
            let commits = Repository::around(&path).and_then(|repository| repository.history(&path));
            waker.send(News::Changes(ChangesNews::Commits(path, commits)))
        });
    }

    pub(in crate::app) fn hear_of_changes(&mut self, news: ChangesNews) {
        match news {
            ChangesNews::Outcome(job, outcome) if self.changes.comparer.is_latest(job) => self.take_outcome(outcome),
            ChangesNews::Outcome(..) => {}
            ChangesNews::Commits(path, commits) => {
                if self.document.present().is_some_and(|snapshot| snapshot.path == path) {
                    self.changes.commits = Some(commits);
                }
            }
            ChangesNews::Maps(found) => self.changes.game.found = Some(found),
            ChangesNews::Chosen(baseline) => self.compare_with(baseline),
        }
    }

    fn take_outcome(&mut self, outcome: Result<Arc<Compared>, String>) {
        match (self.changes.compared(), &outcome) {
            (Some(before), Ok(now)) if before.is_of(&now.snapshots) => {
                // Only the rows about play can differ, and they come first.
                let moved = |row: usize| (row + now.rows.len()).checked_sub(before.rows.len());
                self.changes.cursor = self.changes.cursor.and_then(moved);
            }
            _ => {
                self.show_side(Side::New);
                self.changes.cursor = None;
            }
        }
        let replaced = self.changes.outcome.replace(outcome);
        rayon::spawn(move || drop(replaced));
    }

    pub(in crate::app) fn flip(&mut self) {
        self.show_side(self.document.shown_side().other());
    }

    /// The old version takes the document's place, so that all that works on a map works on it.
    pub(in crate::app) fn show_side(&mut self, side: Side) {
        if side == self.document.shown_side() {
            return;
        }
        let Some(compared) = self.changes.compared().cloned() else { return self.document.show_present() };
        let left = self.document.snapshot.clone();
        match side {
            Side::Old => self.document.show_instead(compared.snapshots.old.clone()),
            Side::New => self.document.show_present(),
        }
        if let (Some(part), Some(map)) = (self.document.single(), compared.maps.first()) {
            let level = part.level.clone();
            // The same contents stay under the same pixels, though a resize has moved them.
            let shift = compared.origin_of(map, side) - compared.origin_of(map, side.other());
            if map.comparison.maps.old.screen_bounds() != map.comparison.maps.new.screen_bounds() {
                self.view.camera.look_at(self.view.camera.centre + shift);
            }
            if left.is_some_and(|left| left.path != *level.map.path()) {
                self.end_play();
                self.play.clear_trail();
            }
            self.play.follow_edit(&level);
        }
        self.view.pin = None;
        self.analyse();
    }

    pub(in crate::app) fn step_through_changes(&mut self, forwards: bool) {
        let Some(compared) = self.changes.compared() else { return };
        let stops = || (0..compared.rows.len()).filter(|&row| compared.rows[row].is_stop());
        let cursor = self.changes.cursor;
        let next = if forwards {
            stops().find(|&row| Some(row) > cursor).or(stops().next())
        } else {
            stops().rfind(|&row| Some(row) < cursor).or(stops().next_back())
        };
        if let Some(row) = next {
            self.go_to_change(row);
        }
    }

    fn go_to_change(&mut self, index: usize) {
        let Some(compared) = self.changes.compared().cloned() else { return };
        // A heading stands for the first change under it.
        let Some(row) = compared.rows.iter().skip(index).find(|row| !matches!(row, Row::Heading(_))) else { return };
        self.changes.cursor = Some(index);
        let shown = self.document.shown_side();
        self.view.selection = None;
        if let Row::Change { map, change } | Row::Edit { map, change, .. } = *row {
            let comparison = &compared.maps[map].comparison;
            let subject = subject_of(comparison, &comparison.changes[change], shown);
            self.view.selection =
                subject.map(|subject| Selection { map: comparison.maps[shown].path().clone(), subject });
        }
        if let Some(area) = compared.area_of(row, shown)
            && let Some(part) = self.part()
            && self.play.current().is_none()
        {
            let legible = (LEGIBLE_CELL / f64::from(part.level.map.grid.tile.max_element())).min(1.0);
            let whole = part.level.map.screen_bounds().moved(part.position).union(area);
            let camera = &mut self.view.camera;
            camera.within = Some(whole.grown(LEGIBLE_CELL));
            camera.zoom = camera.zoom.max(legible.min(LARGEST_CHANGE / area.size().max_element()));
            camera.look_at(area.centre());
        }
    }
}

/// What the inspector can show of a change, on the side that is on show.
fn subject_of(comparison: &Comparison, change: &Change, side: Side) -> Option<Subject> {
    let map = &comparison.maps[side];
    let tile = |tileset: usize, id: u32| {
        (side == Side::New).then(|| Subject::Tile(Gid(map.tilesets[tileset].first_gid.saturating_add(id))))
    };
    match &change.subject {
        Changed::Map | Changed::Class { .. } | Changed::Placement { .. } => Some(Subject::Map),
        Changed::Layer { index, .. } => Some(Subject::Layer(LayerKey::of(map, index[side]?))),
        Changed::Object { index, .. } => Some(Subject::Object(map.objects[index[side]?].id)),
        Changed::Tileset { index, .. } => index[side].map(Subject::Tileset),
        Changed::Tile { tileset_index, id, .. } => tile(*tileset_index, *id),
        Changed::Art { tileset_index, tiles, .. } => tile(*tileset_index, *tiles.first()?),
        Changed::Cells { area: [x, y, 1, 1], .. } if side == Side::New => {
            Some(Subject::Cell { layer: Some(LayerKey::of(map, change.spot()?.layer?)), cell: IVec2::new(*x, *y) })
        }
        Changed::Cells { .. } => None,
    }
}

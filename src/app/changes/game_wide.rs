//! Which maps of the whole game have changed, for the overview. It is found on a thread, and only while that shows.

use std::path::Path;
use std::sync::{Arc, Weak, mpsc};

use rustc_hash::FxHashMap;

use super::{Baseline, ChangesNews};
use crate::app::State;
use crate::app::news::{News, Waker};
use crate::diff::{ChangeKind, Comparison, summary};
use crate::game::Game;
use crate::git::{ObjectId, Repository, Revision};
use crate::map::Map;
use crate::panics::catching;
use crate::read::Loader;
use crate::snapshot::new_loader;

pub struct ChangedMaps {
    /// What they have changed since.
    pub since: Baseline,
    pub maps: Vec<ChangedMap>,
}

#[derive(Clone)]
pub struct ChangedMap {
    pub path: Arc<Path>,
    pub kind: ChangeKind,
    pub summary: String,
}

#[derive(Default)]
pub struct GameChanges {
    pub found: Option<ChangedMaps>,
    /// The game as it was first read.
    first: Option<Arc<Game>>,
    asked: Option<(Weak<Game>, Baseline)>,
    jobs: Option<mpsc::Sender<GameJob>>,
}

struct GameJob {
    game: Arc<Game>,
    first: Arc<Game>,
    baseline: Baseline,
}

impl GameChanges {
    /// Has git asked again, since its last commit may be another by now.
    pub(super) fn doubt(&mut self) {
        self.asked = None;
    }
}

impl State {
    /// Asks anew whenever the game or the baseline is another. With none chosen, it is the last commit.
    pub(super) fn keep_changed_maps_current(&mut self) {
        let Some(survey) = &self.game.survey else { return self.changes.game = GameChanges::default() };
        let game = &survey.game;
        let changes = &mut self.changes.game;
        if changes.first.as_ref().is_some_and(|first| first.snapshot.path != game.snapshot.path) {
            *changes = GameChanges::default();
        }
        let first = changes.first.get_or_insert_with(|| game.clone());
        let baseline = match &self.changes.baseline {
            Some(Baseline::LastSave | Baseline::Save(_)) => Baseline::Save(0),
            Some(Baseline::Commit(commit)) => Baseline::Commit(commit.clone()),
            Some(Baseline::LastCommit | Baseline::File(_)) | None => Baseline::LastCommit,
        };
        let is_asked =
            |(asked, since): &(Weak<Game>, Baseline)| asked.as_ptr() == Arc::as_ptr(game) && *since == baseline;
        // The overview's own picture and problems come first.
        if !self.game.is_on_show || !survey.is_checked || changes.asked.as_ref().is_some_and(is_asked) {
            return;
        }
        changes.asked = Some((Arc::downgrade(game), baseline.clone()));
        let jobs = changes.jobs.get_or_insert_with(|| spawn(self.services.waker.clone()));
        _ = jobs.send(GameJob { game: game.clone(), first: first.clone(), baseline });
    }
}

fn spawn(waker: Waker) -> mpsc::Sender<GameJob> {
    let (jobs, queue) = mpsc::channel::<GameJob>();
    std::thread::spawn(move || {
        let mut committed = None;
        while let Ok(job) = queue.recv() {
            let job = queue.try_iter().last().unwrap_or(job);
            if let Ok(found) = catching(|| changed_maps(&job, &mut committed)) {
                waker.send(News::Changes(ChangesNews::Maps(found)));
            }
        }
    });
    jobs
}

/// Without git, the game as it was first read has to do.
fn changed_maps(job: &GameJob, committed: &mut Option<CommittedGame>) -> ChangedMaps {
    let maps = job.game.maps.iter().filter_map(|map| Some(&map.part.as_ref()?.level.map));
    if let Some((repository, commit)) = commit_of(job) {
        committed.take_if(|known| known.revision.commit != commit);
        *committed = committed.take().or_else(|| CommittedGame::open(&repository, commit));
        if let Some(committed) = committed {
            let maps = maps.filter_map(|map| committed.change_of(map)).collect();
            return ChangedMaps { since: job.baseline.clone(), maps };
        }
    }
    let as_first_read = |map: &Map| Some(&job.first[job.first.find(map.path())?].part.as_ref()?.level.map);
    ChangedMaps {
        since: Baseline::Save(0),
        maps: maps.filter_map(|map| change_between(as_first_read(map), map)).collect(),
    }
}

fn commit_of(job: &GameJob) -> Option<(Repository, ObjectId)> {
    let repository = || Repository::around(&job.game.snapshot.path).ok();
    match &job.baseline {
        Baseline::Commit(commit) => Some((repository()?, commit.id.clone())),
        Baseline::LastCommit => {
            let repository = repository()?;
            let commit = repository.commit_named("HEAD").ok()?;
            Some((repository, commit))
        }
        Baseline::File(_) | Baseline::LastSave | Baseline::Save(_) => None,
    }
}

fn change_between(old: Option<&Arc<Map>>, new: &Arc<Map>) -> Option<ChangedMap> {
    let path = new.path().clone();
    let Some(old) = old else { return Some(ChangedMap { path, kind: ChangeKind::Added, summary: "added".to_owned() }) };
    if Arc::ptr_eq(old, new) {
        return None;
    }
    let comparison = Comparison::new(old, new);
    (!comparison.is_same()).then(|| ChangedMap {
        path,
        kind: ChangeKind::Changed,
        summary: summary(&comparison.changes),
    })
}

/// One commit, and the answer for each map as long as that has not been read again.
struct CommittedGame {
    revision: Arc<Revision>,
    loader: Loader,
    answers: FxHashMap<Arc<Path>, (Weak<Map>, Option<ChangedMap>)>,
}

impl CommittedGame {
    fn open(repository: &Repository, commit: ObjectId) -> Option<Self> {
        let revision = Arc::new(Revision::new(repository, commit).ok()?);
        Some(Self { loader: new_loader().reading_from(revision.clone()), revision, answers: FxHashMap::default() })
    }

    fn change_of(&mut self, map: &Arc<Map>) -> Option<ChangedMap> {
        if let Some((_, answer)) = self.answers.get(map.path()).filter(|(known, _)| known.as_ptr() == Arc::as_ptr(map))
        {
            return answer.clone();
        }
        let answer = match self.revision.name_of(map.path()).ok().flatten() {
            None => change_between(None, map),
            Some(name) => {
                let (old, _) = self.loader.read(|reader| reader.map(&name));
                old.ok().and_then(|old| change_between(Some(&old), map))
            }
        };
        self.answers.insert(map.path().clone(), (Arc::downgrade(map), answer.clone()));
        answer
    }
}

//! The slow questions about a snapshot, answered in the background. A newer job cancels the one before.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use glam::Vec2;

use super::searches::Searches;
use crate::check::{check_part, gather};
use crate::level::Level;
use crate::panics::{self, Panic};
use crate::play::reach::{Question, Reach};
use crate::play::{Replay, Run};
use crate::problem::Problem;
use crate::snapshot::{Part, Snapshot};

/// Long enough for the frame that shows a save to have the processor to itself.
pub const AFTER_THE_PICTURE: Duration = Duration::from_millis(40);
/// Among so few actors, playing the old route again takes a millisecond, so its verdict need not wait.
const MOST_ACTORS_RECALLED_AT_ONCE: usize = 2000;

pub struct Job {
    pub snapshot: Arc<Snapshot>,
    /// Where to search from; the spawn if None.
    pub reach_from: Option<Vec2>,
    /// A run to play again on the new level.
    pub trail: Option<Replay>,
}

pub enum Analysis {
    Trail(Box<Run>),
    Problems(Vec<Problem>),
    /// None if there is nothing to search from.
    Reach(Option<Arc<Reach>>),
}

pub struct Analyst {
    jobs: mpsc::Sender<(u64, Job)>,
    answers: mpsc::Receiver<(u64, Analysis)>,
    latest: Arc<AtomicU64>,
}

impl Analyst {
    /// `wake` is called whenever there is a new answer.
    pub fn spawn(wake: impl Fn() + Send + 'static) -> Self {
        let (jobs, queue) = mpsc::channel::<(u64, Job)>();
        let (answer, answers) = mpsc::channel();
        let latest = Arc::new(AtomicU64::new(0));
        let wanted = latest.clone();
        std::thread::spawn(move || {
            let mut checked = Vec::new();
            let mut searches = Searches::default();
            while let Ok(mut next) = queue.recv() {
                next = queue.try_iter().last().unwrap_or(next);
                let (number, job) = next;
                let tell = |analysis: Analysis| {
                    _ = answer.send((number, analysis));
                    wake();
                };
                let is_wanted = || wanted.load(Ordering::Relaxed) == number;
                if let Err(panic) = panics::catching(|| analyse(&job, &mut checked, &mut searches, &tell, &is_wanted)) {
                    give_up(&job.snapshot, &checked, &panic, &tell);
                }
            }
        });
        Self { jobs, answers, latest }
    }

    pub fn start(&self, job: Job) {
        _ = self.jobs.send((self.latest.fetch_add(1, Ordering::Relaxed) + 1, job));
    }

    /// The answers to the latest job that have come in.
    pub fn answers(&self) -> impl Iterator<Item = Analysis> {
        self.answers
            .try_iter()
            .filter(|(number, _)| *number == self.latest.load(Ordering::Relaxed))
            .map(|(_, analysis)| analysis)
    }
}

impl Drop for Analyst {
    fn drop(&mut self) {
        self.latest.fetch_add(1, Ordering::Relaxed);
    }
}

/// Gives the last answers of a job that panicked, so that nobody waits for them.
fn give_up(snapshot: &Snapshot, checked: &[(Part, Vec<Problem>)], panic: &Panic, tell: &dyn Fn(Analysis)) {
    let is_current = |part: &Part| snapshot.parts.iter().any(|current| Arc::ptr_eq(&current.level, &part.level));
    let found = checked.iter().filter(|(part, _)| is_current(part)).flat_map(|(_, problems)| problems.iter().cloned());
    tell(Analysis::Problems(gather(snapshot, found.chain([panic.about(&snapshot.path)]))));
    tell(Analysis::Reach(None));
}

/// `checked` remembers the last job's findings, for the maps of a world that did not change.
fn analyse(
    job: &Job,
    checked: &mut Vec<(Part, Vec<Problem>)>,
    searches: &mut Searches,
    tell: &dyn Fn(Analysis),
    is_wanted: &dyn Fn() -> bool,
) {
    let level = job.snapshot.single().map(|part| &part.level).filter(|level| level.unplayable().is_none());
    let can_start = |level: &&Arc<Level>| {
        (level.spawn.is_some() || job.reach_from.is_some()) && (level.rules.top_down || level.has_ground())
    };
    let asked = level.filter(can_start).map(|level| (level, Question::from(level, job.reach_from)));
    let picture_is_done_at = Instant::now() + AFTER_THE_PICTURE;
    if level.is_some_and(|level| level.actors.len() > MOST_ACTORS_RECALLED_AT_ONCE) {
        std::thread::sleep(AFTER_THE_PICTURE);
    }
    let recalled = asked.and_then(|(level, question)| searches.recall(level, question));
    if let Some(recalled) = &recalled {
        tell(Analysis::Reach(Some(Arc::new(recalled.provisional()))));
    }
    std::thread::sleep(picture_is_done_at.saturating_duration_since(Instant::now()));
    if !is_wanted() {
        return;
    }
    if let Some((level, replay)) = level.zip(job.trail.as_ref()) {
        tell(Analysis::Trail(Run::of_replay(level.clone(), replay, is_wanted).into()));
    }
    let mut known = std::mem::take(checked);
    for part in job.snapshot.parts.iter().take_while(|_| is_wanted()) {
        let is_same = |(old, _): &(Part, _)| old.checks_like(part);
        checked.push(
            known
                .iter()
                .position(is_same)
                .map_or_else(|| (part.clone(), check_part(part)), |index| known.swap_remove(index)),
        );
    }
    let found = || checked.iter().flat_map(|(_, problems)| problems.iter().cloned());
    let Some((level, question)) = asked else {
        tell(Analysis::Problems(gather(&job.snapshot, found())));
        return tell(Analysis::Reach(None));
    };
    tell(Analysis::Problems(gather(&job.snapshot, found().chain(searches.outdated_problems()))));
    if let Some((reach, problems)) = searches.finish(level, question, recalled, tell, is_wanted) {
        tell(Analysis::Problems(gather(&job.snapshot, found().chain(problems))));
        tell(Analysis::Reach(Some(reach)));
    }
}

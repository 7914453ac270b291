//! The ways out of one map from one start, remembered so that a save searches only the map that changed.

use std::sync::{Arc, Mutex, PoisonError};

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::GameQuestion;
use super::variants::{Opening, variant};
use crate::game::Game;
use crate::level::{Channel, Level};
use crate::play::reach::{Budget, Question, Reach, Verdict};
use crate::play::{Replay, Start};

/// Several searches run at once, so each has less memory than a map's own.
const STATES_A_SEARCH: usize = 500_000;

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Errand {
    pub start: Start,
    pub openings: Vec<Opening>,
    /// It is to be fetched on the way.
    pub key: Option<Channel>,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum WayOut {
    /// An index into the level's actors.
    Door(usize),
    /// The way out through an opening.
    Edge(Vec2),
}

#[derive(Debug)]
pub(super) struct Outing {
    pub way_out: WayOut,
    pub verdict: Verdict,
    pub route: Option<Replay>,
}

struct OfLevel {
    /// Held so that its address is not used again.
    _level: Arc<Level>,
    done: Vec<(Errand, Arc<[Outing]>)>,
}

/// By the address of each level.
#[derive(Default)]
pub struct Outings(Mutex<FxHashMap<usize, OfLevel>>);

impl Outings {
    pub(super) fn keep_only_those_of(&mut self, game: &Game) {
        let known = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        let addresses = game.maps.iter().filter_map(|map| Some(Arc::as_ptr(map.level()?).addr()));
        *known = addresses.filter_map(|address| known.remove_entry(&address)).collect();
    }

    /// None if it was told to stop.
    pub(super) fn of(
        &self,
        level: &Arc<Level>,
        errand: Errand,
        question: GameQuestion,
        go_on: &dyn Fn() -> bool,
    ) -> Option<Arc<[Outing]>> {
        let address = Arc::as_ptr(level).addr();
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let earlier = |of_level: &OfLevel| Some(of_level.done.iter().find(|(done, _)| *done == errand)?.1.clone());
        if let Some(outings) = known().get(&address).and_then(earlier) {
            return Some(outings);
        }
        let outings = search(level, &errand, question, go_on)?;
        let mut known = known();
        let of_level = known.entry(address).or_insert_with(|| OfLevel { _level: level.clone(), done: Vec::new() });
        of_level.done.push((errand, outings.clone()));
        Some(outings)
    }
}

fn search(
    level: &Arc<Level>,
    errand: &Errand,
    question: GameQuestion,
    go_on: &dyn Fn() -> bool,
) -> Option<Arc<[Outing]>> {
    if !go_on() {
        return None;
    }
    let searched = variant(level, &errand.openings, errand.key);
    let budget = Budget { time: question.time_a_search, states: STATES_A_SEARCH };
    let reach = Reach::search(&searched, Question { start: errand.start, exits_only: true }, budget, |_| go_on());
    let outings = reach.targets.into_iter().map(|target| Outing {
        way_out: match target.actor.checked_sub(level.actors.len()) {
            Some(opening) => WayOut::Edge(errand.openings[opening].way),
            None => WayOut::Door(target.actor),
        },
        verdict: target.verdict,
        route: target.route.map(|route| route.replay),
    });
    go_on().then(|| outings.collect())
}

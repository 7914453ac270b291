//! All that is known of a game at one moment. It is found out in steps, each of which keeps what no save has touched.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::check::{check_game, check_part, gather};
use crate::draw::{Card, Overview, OverviewColors, thumbnail};
use crate::game::{Game, GameMap, GameReach, Layout, MapId};
use crate::problem::Problem;

#[derive(Clone)]
pub struct Survey {
    pub game: Arc<Game>,
    pub layout: Arc<Layout>,
    /// For each map. Those of the save before stay until the new ones are in.
    pub cards: Vec<Card>,
    pub problems: Arc<Vec<Problem>>,
    /// Those of them that no map has by itself.
    pub problems_across: Arc<Vec<Problem>>,
    /// The problems are those of this very game.
    pub is_checked: bool,
    /// What the search has found so far in this very game.
    pub reach: Option<Arc<GameReach>>,
    /// For each map, what `check_part` found, if that still holds.
    found: Vec<Option<Arc<Vec<Problem>>>>,
    /// The maps whose thumbnails are missing or out of date.
    undrawn: Vec<MapId>,
}

impl Survey {
    /// The dark overview, with no map marked.
    pub fn overview(&self) -> Overview<'_> {
        Overview {
            game: &self.game,
            layout: &self.layout,
            cards: &self.cards,
            matches: None,
            pointed: None,
            current: None,
            colors: &OverviewColors::DARK,
            line_scale: 1.0,
        }
    }

    pub fn new(game: Game, previous: Option<&Self>) -> Self {
        let mut survey = Self {
            layout: Layout::of(&game, previous.map(|previous| &*previous.layout)).into(),
            cards: vec![Card::default(); game.maps.len()],
            problems: previous.map_or_default(|previous| previous.problems.clone()),
            problems_across: previous.map_or_default(|previous| previous.problems_across.clone()),
            is_checked: false,
            reach: None,
            found: vec![None; game.maps.len()],
            undrawn: Vec::new(),
            game: game.into(),
        };
        for id in survey.game.ids() {
            let is_drawn = previous.is_some_and(|previous| survey.inherit(id, previous));
            if !is_drawn && survey.layout.room_of(id).is_some() {
                survey.undrawn.push(id);
            }
        }
        survey
    }

    /// Takes over what was known of a map, and tells whether its thumbnail still holds.
    fn inherit(&mut self, id: MapId, previous: &Self) -> bool {
        let Some(old_id) = previous.game.find(&self.game[id].path) else { return false };
        self.cards[id.0] = previous.cards[old_id.0].clone();
        let (Some(old), Some(new)) = (&previous.game[old_id].part, &self.game[id].part) else { return false };
        if new.checks_like(old) {
            self.found[id.0].clone_from(&previous.found[old_id.0]);
        } else {
            self.cards[id.0].verdict = None;
        }
        let was_drawn = self.cards[id.0].thumbnail.is_some() && previous.undrawn.binary_search(&old_id).is_err();
        was_drawn && Arc::ptr_eq(&old.level.map, &new.level.map)
    }

    pub fn is_drawn(&self) -> bool {
        self.undrawn.is_empty()
    }

    /// Makes up to so many of the thumbnails that are due.
    pub fn draw(&mut self, most: usize) {
        let game = &*self.game;
        let due: Vec<_> = self.undrawn.drain(..most.min(self.undrawn.len())).collect();
        let draw = |id: &MapId| Some(Arc::new(thumbnail(&game[*id].part.as_ref()?.level.map, game.maps.len())));
        for (id, thumbnail) in due.iter().zip(due.par_iter().map(draw).collect::<Vec<_>>()) {
            self.cards[id.0].thumbnail = thumbnail;
        }
    }

    pub fn check(&mut self) {
        let game = &*self.game;
        let check = |(found, map): (&mut Option<_>, &GameMap)| {
            if map.is_listed {
                found.get_or_insert_with(|| Arc::new(map.part.as_ref().map_or_default(check_part)));
            }
        };
        self.found.par_iter_mut().zip(&game.maps).for_each(check);
        self.problems_across = check_game(game).into();
        let listed = game.ids().filter(|id| game[*id].is_listed);
        let own = listed.flat_map(|id| &self.found[id.0]).flat_map(|found| found.iter());
        self.problems = gather(&game.snapshot, own.chain(&*self.problems_across).cloned()).into();
        self.count_problems();
        self.is_checked = true;
    }

    pub fn take_reach(&mut self, reach: GameReach) {
        for (card, verdict) in self.cards.iter_mut().zip(&reach.maps) {
            card.verdict = verdict.or(card.verdict);
        }
        self.reach = Some(reach.into());
    }

    /// A fault of a shared tileset counts for every map that uses it, as it does when that map is open.
    fn count_problems(&mut self) {
        let mut across = FxHashMap::<_, Vec<_>>::default();
        for problem in self.problems_across.iter() {
            across.entry(&problem.file).or_default().push(problem);
        }
        for ((card, map), found) in self.cards.iter_mut().zip(&self.game.maps).zip(&self.found) {
            let is_silenced = |problem: &&Problem| map.level().is_some_and(|level| level.rules.silences(problem.code));
            let read = map.reading_problems.iter().filter(|problem| !is_silenced(problem));
            let checked = found.iter().flat_map(|found| found.iter());
            let all: Vec<_> = read.chain(checked).chain(across.remove(&map.path).unwrap_or_default()).collect();
            card.errors = all.iter().filter(|problem| problem.is_error()).count();
            card.warnings = all.len() - card.errors;
        }
    }
}

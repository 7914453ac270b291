//! One question about one level, from the first state to the answer.

use std::time::{Duration, Instant};

use glam::IVec2;
use rustc_hash::FxHashMap;

use super::campaign::{Campaign, Halt, Lack, ease, scout, wander};
use super::coverage::Condition;
use super::explorer::{Explorer, Purpose};
use super::lattice::Lattice;
use super::near_miss::{nearest_miss, plots_near};
use super::node::{Node, ancestry, holds};
use super::traps::Traps;
use super::{Budget, Hit, Progress, Question, Reach, Route, Shade, Target, Verdict};
use crate::level::{Destination, Level};
use crate::play::probe::Probe;
use crate::play::timetable::Timetable;
use crate::play::timing::Jump;
use crate::play::{Harm, Player, Replay};

/// The shares of the time after which scouting ends, near misses get a turn, and only traps are looked for.
const SCOUTING_SHARE: f32 = 0.6;
const FLOOD_SHARE: f32 = 0.35;
const ROUTES_SHARE: f32 = 0.9;
/// So many targets get their nearest miss worked out, the exits first.
const MOST_MISSES: usize = 200;

/// Hears a fresh answer, or None, and returns whether to go on.
type Interim<'i> = &'i mut dyn FnMut(Option<Reach>) -> bool;

pub struct Search<'a> {
    level: &'a Level,
    question: Question,
    budget: Budget,
    began: Instant,
    root: Probe,
    /// Indices into the level's actors.
    targets: Vec<usize>,
    /// The jumps of each flight on a route, by its last tick and the node before that.
    flights: FxHashMap<(u32, u32, Option<usize>), Vec<Jump>>,
}

fn is_exit(level: &Level, actor: usize) -> bool {
    level.actors[actor].parts.leads.as_ref().is_some_and(|leads| !matches!(leads.to, Destination::Here(_)))
}

impl<'a> Search<'a> {
    pub fn new(level: &'a Level, question: Question, budget: Budget) -> Self {
        let is_target = |actor: &usize| {
            let is_item = level.actors[*actor].parts.pickup.is_some() && !question.exits_only;
            (is_item || is_exit(level, *actor)) && level.actors[*actor].active
        };
        Self {
            level,
            question,
            budget,
            began: Instant::now(),
            root: Probe { player: Player::new(level, &question.start), tick: 0 },
            targets: (0..level.actors.len()).filter(is_target).collect(),
            flights: FxHashMap::default(),
        }
    }

    /// The routes of `known` stand until better ones are found.
    pub fn run(mut self, known: Option<&Reach>, interim: Interim) -> Reach {
        let level = self.level;
        let mut timetable = Timetable::new(level, self.question.start.enemies);
        let early = match known {
            Some(known) if known.has_unhurt_finish(level) => Some(known.clone()),
            _ => self.scout(&mut timetable, interim),
        };
        let Some(early) = early else { return self.thoroughly(&mut timetable, interim) };
        let shown = early.clone().without_allowed_windows(level);
        interim(Some(shown.clone()));
        let mut with_shown = |reach: Option<Reach>| interim(reach.map(|reach| reach.with_routes_of(&shown)));
        self.thoroughly(&mut timetable, &mut with_shown).with_routes_of(&early)
    }

    /// A first answer, with the unhurt routes that are soon found. None if there is no exit to make for.
    fn scout(&mut self, timetable: &mut Timetable, interim: Interim) -> Option<Reach> {
        let level = self.level;
        if self.question.exits_only || !self.targets.iter().any(|&actor| is_exit(level, actor)) {
            return None;
        }
        let lattice = Lattice::new(level);
        let mut explorer = Explorer::new(level, &lattice, timetable, Purpose::Scouting, self.root.clone());
        let mut known_news = 0;
        _ = scout(&mut explorer, &mut |explorer| {
            let has_news = std::mem::replace(&mut known_news, explorer.exit_news) < explorer.exit_news;
            if has_news && self.answer(explorer, Progress::Searching, false).has_unhurt_finish(level) {
                return Err(Halt::Answered);
            }
            self.check_budget(explorer, SCOUTING_SHARE, interim)
        });
        // As a final answer, so that every jump is measured: these routes stand wherever no better one is found.
        Some(self.answer(&explorer, Progress::OutOfBudget, false).provisional())
    }

    fn thoroughly(&mut self, timetable: &mut Timetable, interim: Interim) -> Reach {
        let mut lattice = Lattice::new(self.level);
        let (first, may_save_a_healer) = self.attempt(&lattice, timetable, interim);
        if !may_save_a_healer {
            return first;
        }
        lattice.counts_healers = true;
        let (second, _) = self.attempt(&lattice, timetable, &mut |_| interim(None));
        let progress = second.progress;
        let mut best = if progress == Progress::Finished { second } else { first.with_routes_of(&second) };
        best.progress = progress;
        best.withdraw_negatives_unless_finished();
        best
    }

    /// Also tells whether leaving a healing item for later might open a way that this attempt did not find.
    fn attempt(&mut self, lattice: &Lattice, timetable: &mut Timetable, interim: Interim) -> (Reach, bool) {
        let level = self.level;
        self.flights.clear();
        let tries = if self.question.exits_only { 0 } else { (2000 / self.targets.len().max(1)).clamp(2, 24) as u32 };
        let mut explorer = Explorer::new(level, lattice, timetable, Purpose::Routes { tries }, self.root.clone());
        let mut campaign = Campaign::new();
        let explored = self.explore(&mut explorer, &mut campaign, interim);
        let mut traps = Traps::default();
        let can_leave =
            self.targets.iter().any(|&actor| is_exit(level, actor) && explorer.arrivals.contains_key(&actor));
        let minds_traps = can_leave && !self.question.exits_only && !level.rules.is_guess();
        let mut searched = Ok(());
        if minds_traps && explored != Err(Halt::Cancelled) {
            let mut watch = |explorer: &Explorer| self.check_budget(explorer, 1.0, interim);
            searched = traps.search(&mut explorer, self.question.start, &mut watch);
        }
        let progress = match explored.and(searched) {
            Err(Halt::Cancelled) => Progress::Searching,
            Err(Halt::OutOfBudget) => Progress::OutOfBudget,
            _ if explorer.ran_out_of_time => Progress::OutOfBudget,
            _ => Progress::Finished,
        };
        let is_whole = matches!(explored, Ok(()) | Err(Halt::Answered)) && !explorer.ran_out_of_time;
        let mut reach = self.answer(&explorer, progress, is_whole);
        self.add_misses(&explorer, &mut campaign, &mut reach);
        reach.traps = traps.found;
        reach.squares.extend(traps.squares.into_iter().map(|square| (square, Shade::Trap)));

        let heals = |actor: &usize| level.actors[*actor].parts.pickup.is_some_and(|pickup| pickup.heals > 0);
        let has_died = explorer.nodes.iter().any(|node| node.is_hurt && node.probe.player.health == 1);
        let lacks_a_route = reach.targets.iter().any(|target| target.route.is_none());
        let may_save =
            progress == Progress::Finished && lacks_a_route && has_died && explorer.arrivals.keys().any(heals);
        (reach, may_save)
    }

    fn explore(&mut self, explorer: &mut Explorer, campaign: &mut Campaign, interim: Interim) -> Result<(), Halt> {
        let targets = self.targets.clone();
        let lack_of = |explorer: &Explorer| {
            let lacks = targets.iter().map(|target| match explorer.arrivals.get(target) {
                None => Lack::ARoute,
                Some(arrival) if arrival.node.is_hurt => Lack::AnUnhurtRoute,
                Some(_) => Lack::Nothing,
            });
            lacks.max().unwrap_or(Lack::Nothing)
        };
        let pause = self.began + self.budget.time.mul_f32(FLOOD_SHARE);
        let mut told_news = 0;
        let mut next_report = Duration::from_millis(150);
        let mut watch = |explorer: &Explorer| {
            if self.question.exits_only && lack_of(explorer) == Lack::Nothing {
                return Err(Halt::Answered);
            }
            let elapsed = self.began.elapsed();
            if !self.question.exits_only && (explorer.exit_news > told_news && told_news < 4 || elapsed > next_report) {
                told_news = explorer.exit_news;
                next_report = next_report.max(elapsed * 2);
                if !interim(Some(self.answer(explorer, Progress::Searching, false))) {
                    return Err(Halt::Cancelled);
                }
            }
            self.check_budget(explorer, ROUTES_SHARE, interim)
        };
        campaign.flood(explorer, lack_of, Some(pause), &mut watch)?;
        campaign.refine(explorer, lack_of, &mut watch)?;
        wander(explorer, lack_of, &mut watch)?;
        // The verdicts are whole by now, however much easier the routes might yet get.
        let mut until_pause =
            |explorer: &Explorer| if Instant::now() > pause { Err(Halt::Answered) } else { watch(explorer) };
        ease(explorer, &mut until_pause)
    }

    fn check_budget(&self, explorer: &Explorer, share: f32, interim: Interim) -> Result<(), Halt> {
        if !interim(None) {
            return Err(Halt::Cancelled);
        }
        let is_spent =
            self.began.elapsed() > self.budget.time.mul_f32(share) || explorer.nodes.len() > self.budget.states;
        if is_spent && (share < 1.0 || self.began.elapsed() > self.budget.time) {
            Err(Halt::OutOfBudget)
        } else {
            Ok(())
        }
    }

    /// `is_whole` says that there is nothing left to find.
    fn answer(&mut self, explorer: &Explorer, progress: Progress, is_whole: bool) -> Reach {
        let level = self.level;
        let coverage = &explorer.coverage;
        let mut squares = FxHashMap::<IVec2, Shade>::default();
        for square in coverage.squares.values() {
            let shade = if square.passed == Condition::Unhurt { Shade::Safe } else { Shade::Costly };
            for place in coverage.covered_from(level, square) {
                squares.entry(place).and_modify(|known| *known = shade.min(*known)).or_insert(shade);
            }
        }
        let roaming = explorer
            .timetable
            .haunts()
            .filter(|(actor, _)| level.actors[*actor].falls || level.actors[*actor].behaviour.is_some());
        let haunts = roaming.flat_map(|(_, haunt)| haunt.cells(4.0 * level.terrain.tile).points());
        let haunts = haunts.map(|place| place.as_vec2() * 4.0 * level.terrain.tile);
        let plots = plots_near(level, coverage.squares.values().map(|square| square.least).chain(haunts));
        let is_measured = progress != Progress::Searching;
        let targets = self.targets.clone().into_iter().map(|actor| self.target(explorer, actor, is_whole, is_measured));
        Reach {
            targets: targets.collect(),
            traps: Vec::new(),
            squares,
            square_side: coverage.side,
            progress,
            ticks: explorer.ticks,
            question: self.question,
            plots,
        }
    }

    fn target(&mut self, explorer: &Explorer, actor: usize, is_whole: bool, is_measured: bool) -> Target {
        let level = self.level;
        let is_exit = is_exit(level, actor);
        let last = explorer.arrivals.get(&actor).map(|arrival| &arrival.node);
        let verdict = match last {
            Some(node) if !node.is_hurt => Verdict::Safe,
            _ if level.rules.is_guess() => Verdict::Unknown,
            Some(_) => Verdict::CostsHealth,
            None if is_whole => Verdict::NoRoute,
            None => Verdict::Unknown,
        };
        let is_measured = !self.question.exits_only && (is_exit || is_measured);
        let thing = &level.actors[actor];
        let doorstep = thing.bounds_at(thing.position).grown(level.terrain.tile.max_element());
        Target {
            actor,
            is_exit,
            is_entrance: thing.next_map().is_some() && doorstep.overlaps(self.root.player.bounds(level)),
            verdict,
            route: last.map(|last| self.route(explorer, last, actor, is_measured)),
            miss: None,
        }
    }

    fn route(&mut self, explorer: &Explorer, last: &Node, actor: usize, is_measured: bool) -> Route {
        let nodes = &explorer.nodes;
        let mut way: Vec<_> = ancestry(nodes, last).collect();
        let replay = Replay::new(self.question.start, holds(nodes, way.iter().copied()));
        way.reverse();
        let hit = |node: &&Node| Hit {
            feet: node.probe.player.feet(self.level),
            harm: node.probe.player.last_harm.unwrap_or(Harm::Terrain),
        };
        let hits = way.iter().filter(|node| node.is_hit).map(hit).collect();
        let mut jumps = Vec::new();
        for node in way {
            let target = (node.in_flight && std::ptr::eq(node, last)).then_some(actor);
            if is_measured && (node.lands || target.is_some()) {
                let flight = self.flights.entry((node.probe.tick, node.parent, target));
                jumps.extend_from_slice(flight.or_insert_with(|| explorer.jumps_of(node, target, u32::MAX)));
            }
        }
        let mut probe = self.root.clone();
        let step = |keys| {
            probe.step(self.level, explorer.timetable, keys);
            probe.player.feet(self.level)
        };
        let path = if is_exit(self.level, actor) { replay.ticks().map(step).collect() } else { Vec::new() };
        Route { replay, ticks: last.probe.tick, jumps, hits, path }
    }

    fn add_misses(&self, explorer: &Explorer, campaign: &mut Campaign, reach: &mut Reach) {
        let mut missed: Vec<_> = reach.targets.iter_mut().filter(|target| target.verdict == Verdict::NoRoute).collect();
        if missed.is_empty() || self.question.exits_only {
            return;
        }
        missed.sort_by_key(|target| !target.is_exit);
        let ledges = campaign.survey.missed_ledges(explorer);
        for target in missed.into_iter().take(MOST_MISSES) {
            target.miss = nearest_miss(explorer, &ledges, target.actor);
        }
    }
}

//! A best-first search over states, coarse before fine and unhurt before hurt.
//!
//! States are exact, so every route replays. Only the question "have we been here?" is approximate:
//! a state waits in the queue of the coarsest grain at which it is new, and is dropped if it is new at none.

use std::collections::VecDeque;

use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;

use super::moves::{Buckets, GRAINS, is_on_foot};
use super::{Budget, Progress, Reach, Target, Verdict};
use crate::level::{Aabb, Level, Parts};
use crate::map::IRect;
use crate::play::step::step;
use crate::play::{Action, Crowd, Event, Keys, Outcome, Player, Replay, Start, World};

/// The longest that one choice of keys is held.
const HOLD_TICKS: u8 = 120;
/// How long loose crates and items are given to come to rest.
const SETTLING_TICKS: usize = 600;

/// A move of a route, and the move before it.
#[derive(Clone, Copy)]
struct Link {
    before: u32,
    keys: Keys,
    ticks: u8,
}

#[derive(Clone)]
struct Node {
    player: Player,
    link: u32,
    /// Ticks since the start, counted only until the crowd rests.
    age: u16,
    hurt: bool,
}

pub struct Search<'a> {
    level: &'a Level,
    start: Start,
    buckets: Buckets,
    /// The crowd after each tick, until it rests.
    crowds: Vec<Crowd>,
    crowd_rests: bool,
    /// How many of the grains are still searched.
    grains: usize,
    /// The best vigour with which each bucket was entered.
    seen: [FxHashMap<u64, u16>; GRAINS],
    /// By grain, then by whether hurt.
    queues: [[VecDeque<Node>; 2]; GRAINS],
    links: Vec<Link>,
    hits: FxHashMap<u32, Vec2>,
    /// For each target's object: the last link of its best route, and whether that hurts.
    found: FxHashMap<usize, Option<(u32, bool)>>,
    /// How many targets have no route yet, and how many no unhurt one.
    lacking: [usize; 2],
    /// The squares of the box's top-left corner.
    corners: FxHashMap<IVec2, bool>,
    square_side: f32,
    ticks: u64,
}

impl<'a> Search<'a> {
    pub fn new(level: &'a Level, from: Option<Vec2>) -> Self {
        let start =
            Start { from: from.map(|feet| level.free_spot_near(feet).into()), enemies: false, ..Start::default() };
        let mut crowd = Crowd::new(level, false);
        let (mut crowds, mut crowd_rests) = (Vec::<Crowd>::new(), false);
        while !crowd_rests && crowds.len() < SETTLING_TICKS.min(2 + 200_000 / crowd.members.len().max(1)) {
            crowd.step(level, &mut |_| {});
            crowd_rests = crowd.restless().all(|(_, member)| member.of(level).parts == Parts::default());
            crowds.push(crowd.clone());
        }
        let is_target = |index: &usize| {
            let actor = &level.actors[*index];
            actor.active && (actor.role.is_item() || actor.role.is_exit()) && *index < level.map.objects.len()
        };
        let found: FxHashMap<_, _> = (0..level.actors.len()).filter(is_target).map(|index| (index, None)).collect();
        let mut search = Self {
            level,
            start,
            buckets: Buckets::new(level),
            crowds,
            crowd_rests,
            grains: GRAINS,
            seen: Default::default(),
            queues: Default::default(),
            links: vec![Link { before: 0, keys: Keys::NONE, ticks: 0 }],
            hits: FxHashMap::default(),
            lacking: [found.len(); 2],
            found,
            corners: FxHashMap::default(),
            square_side: level.terrain.tile.min_element().max(level.player.size.min_element() / 2.0) / 2.0,
            ticks: 0,
        };
        let root = Node { player: Player::new(level, &start), link: 0, age: 0, hurt: false };
        search.queues[0][0].push_back(root.clone());
        search.wait_for_crowd(root);
        search
    }

    /// Time is no part of a bucket, so standing still until all has settled must be tried by name.
    fn wait_for_crowd(&mut self, mut node: Node) {
        while usize::from(node.age) + 1 < self.crowds.len() {
            let before = node.link;
            if !self.tick(&mut node, Link { before, keys: Keys::NONE, ticks: 1 }) {
                return;
            }
            if node.link == before {
                node.link = self.link(Link { before, keys: Keys::NONE, ticks: 1 });
            }
        }
        self.queues[0][usize::from(node.hurt)].push_back(node);
    }

    pub fn run(mut self, budget: Budget, mut interim: impl FnMut(Option<Reach>) -> bool) -> Reach {
        let (mut next_report, mut expanded) = (400_000, 0u32);
        while let Some((grain, hurt)) = self.next_queue() {
            if self.ticks > budget.ticks {
                return self.answer(Progress::OutOfBudget);
            }
            if self.seen[self.grains - 1].len() > budget.states {
                // Giving up the finest grain makes room for the coarser ones to go further.
                self.grains -= 1;
                (self.seen[self.grains], self.queues[self.grains]) = Default::default();
                continue;
            }
            expanded += 1;
            if expanded % 256 == 0 {
                let due = self.ticks > next_report;
                next_report = if due { self.ticks * 3 } else { next_report };
                if !interim(due.then(|| self.answer(Progress::Searching))) {
                    return self.answer(Progress::Searching);
                }
            }
            let Some(node) = self.queues[grain][hurt].pop_front() else { continue };
            for keys in node.player.options(self.level) {
                self.hold(&node, keys, grain);
            }
        }
        let is_whole = self.grains == GRAINS || self.grains > 0 && self.lacking == [0; 2];
        self.answer(if is_whole { Progress::Finished } else { Progress::OutOfBudget })
    }

    /// The coarsest grain is always searched out, for the shading. Finer ones only while they can change a verdict.
    fn next_queue(&self) -> Option<(usize, usize)> {
        let is_wanted = |grain: usize, hurt: usize| grain == 0 || self.lacking[1 - hurt] > 0;
        let mut all = (0..self.grains).flat_map(|grain| [(grain, 0), (grain, 1)]);
        all.find(|&(grain, hurt)| !self.queues[grain][hurt].is_empty() && is_wanted(grain, hurt))
    }

    /// Holds some keys until the state leaves its bucket.
    ///
    /// A running jump is followed to its landing even through known air: the longest jump differs from
    /// a slightly shorter one only at its end.
    fn hold(&mut self, from: &Node, keys: Keys, grain: usize) {
        let follows_through = keys.contains(Keys::JUMP) && keys.intersects(Keys::SIDEWAYS);
        let (mut node, mut key) = (from.clone(), self.buckets.key(self.level, &from.player, grain));
        for ticks in 1..=HOLD_TICKS {
            let (link, before) = (Link { before: from.link, keys, ticks }, node.player.clone());
            node.link = from.link;
            if !self.tick(&mut node, link) {
                return;
            }
            let now = self.buckets.key(self.level, &node.player, grain);
            let in_flight = follows_through && matches!(node.player.action, Action::Jump | Action::Fall);
            if node.link != from.link || now != key {
                self.offer(node.clone(), link);
                if node.link != from.link || !in_flight {
                    return;
                }
                key = now;
            } else if node.player.body == before.body && node.player.action == before.action && ticks > 1 {
                return;
            }
        }
        self.offer(node, Link { before: from.link, keys, ticks: HOLD_TICKS });
    }

    /// Plays the last tick of `link`, and notes what it touches. A hit gives the node a link of its own.
    /// Returns whether the run goes on.
    #[inline]
    fn tick(&mut self, node: &mut Node, link: Link) -> bool {
        self.ticks += 1;
        let crowd = &self.crowds[usize::from(node.age)];
        node.age += u16::from(usize::from(node.age) + 1 < self.crowds.len());
        let mut events = Vec::new();
        let mut note = |event: Event| events.extend((event != Event::Jumped).then_some(event));
        let outcome = step(self.level, crowd, &mut node.player, link.keys, &mut note);
        if events.is_empty() && outcome.is_none() {
            return true;
        }
        if node.player.action == Action::Dead || outcome == Some(Outcome::Lost) {
            return false;
        }
        let mut touched: Vec<_> = events
            .iter()
            .filter_map(|event| if let Event::Collected(actor) = event { Some(*actor) } else { None })
            .collect();
        if let Some(Outcome::Win(exit) | Outcome::NextLevel(exit)) = outcome {
            touched.push(exit);
        }
        if events.contains(&Event::Hurt) {
            (node.hurt, node.link) = (true, self.link(link));
            self.hits.insert(node.link, node.player.feet(self.level));
        }
        for target in touched {
            let Some(&best) = self.found.get(&target) else { continue };
            if best.is_none_or(|(_, hurts)| hurts && !node.hurt) {
                let last = if node.link == link.before { self.link(link) } else { node.link };
                self.found.insert(target, Some((last, node.hurt)));
                self.lacking[0] -= usize::from(best.is_none());
                self.lacking[1] -= usize::from(!node.hurt);
            }
        }
        outcome.is_none()
    }

    fn link(&mut self, link: Link) -> u32 {
        self.links.push(link);
        self.links.len() as u32 - 1
    }

    fn offer(&mut self, mut node: Node, link: Link) {
        let player = &node.player;
        // More health is better; at equal health, more invincibility. Never hit is best of all.
        let invincible = (4.0 * player.invincible_secs / self.level.numbers.invincible_secs.max(0.01)) as u16;
        let vigour = if node.hurt { player.health.min(8000) as u16 * 8 + invincible } else { u16::MAX };
        let mut coarsest = None;
        for grain in (0..self.grains).rev() {
            let best = self.seen[grain].entry(self.buckets.key(self.level, player, grain)).or_insert(0);
            if *best >= vigour {
                break;
            }
            (*best, coarsest) = (vigour, Some(grain));
        }
        let Some(grain) = coarsest else { return };
        if grain < GRAINS - 1 || is_on_foot(player) {
            let square = player.bounds(self.level).cells(Vec2::splat(self.square_side)).min;
            *self.corners.entry(square).or_insert(false) |= !node.hurt;
        }
        if node.link == link.before {
            node.link = self.link(link);
        }
        self.queues[grain][usize::from(node.hurt)].push_back(node);
    }

    fn answer(&self, progress: Progress) -> Reach {
        let mut targets: Vec<_> =
            self.found.iter().map(|(&object, &best)| self.target(object, best, progress)).collect();
        targets.sort_by_key(|target| target.object);
        let span = Aabb { min: Vec2::ZERO, size: self.level.player.size }.cells(Vec2::splat(self.square_side)).size();
        let mut squares = FxHashMap::default();
        // A fall out of the world is no place to get to.
        let world = self.level.terrain.bounds.cells(Vec2::splat(self.square_side));
        for (&corner, &safe) in &self.corners {
            IRect::at(corner, span)
                .intersection(world)
                .points()
                .for_each(|square| *squares.entry(square).or_insert(false) |= safe);
        }
        Reach { targets, squares, square_side: self.square_side, progress, ticks: self.ticks }
    }

    fn target(&self, object: usize, best: Option<(u32, bool)>, progress: Progress) -> Target {
        let without_route = |verdict: Verdict| Target { object, verdict, replay: None, hits: Vec::new() };
        let Some((last, hurts)) = best else {
            // What still moves was searched only where it stood at one moment.
            let is_certain = progress == Progress::Finished && self.crowd_rests;
            return without_route(if is_certain { Verdict::NoRoute } else { Verdict::Unknown });
        };
        let mut route: Vec<_> =
            std::iter::successors(Some(last), |&link| (link != 0).then(|| self.links[link as usize].before)).collect();
        route.reverse();
        let replay = Replay::new(
            self.start,
            route.iter().map(|&link| self.links[link as usize]).map(|link| (link.keys, link.ticks.into())),
        );
        if !self.crowd_rests && !self.replays(&replay, object, hurts) {
            return without_route(Verdict::Unknown);
        }
        let hits = route.iter().filter_map(|link| self.hits.get(link).copied()).collect();
        Target { object, verdict: if hurts { Verdict::CostsHealth } else { Verdict::Safe }, replay: Some(replay), hits }
    }

    fn replays(&self, replay: &Replay, target: usize, may_hurt: bool) -> bool {
        let (mut world, mut touched, mut spoilt) = (World::new(self.level, &self.start), false, false);
        for keys in replay.ticks() {
            world.step(self.level, keys, |event| {
                touched |= event == Event::Collected(target);
                spoilt |= event == Event::Died || event == Event::Hurt && !may_hurt;
            });
            if world.outcome.is_some() {
                break;
            }
        }
        !spoilt
            && (touched
                || matches!(world.outcome, Some(Outcome::Win(exit) | Outcome::NextLevel(exit)) if exit == target))
    }
}

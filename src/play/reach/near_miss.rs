//! What the player nearly got to. Only there is a finer search worth its time.

use glam::{IVec2, Vec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Miss;
use super::coverage::{Condition, Square};
use super::explorer::{Explorer, Novelty};
use super::lattice::{Grain, neighbourhood, square_of};
use super::node::{Node, NodeId, ancestry};
use crate::level::{Aabb, BoxIndex, Level, Nature, Obstacle};
use crate::play::ledges::{Ledge, add_ledges, ledges_in};

/// The side of the parts in which the terrain is looked over, in cells.
pub const PLOT_CELLS: f32 = 8.0;
/// How much of the way to a take-off is searched again with it.
const RUN_UP_TICKS: u32 = 50;
const WAYS_PER_WISH: usize = 6;
const STATES_PER_SQUARE: usize = 400;

/// The surroundings of some ways, within which states are told apart more finely.
pub struct Tube {
    pub grain: Grain,
    /// Whether it also tells them apart by where moving bodies are.
    pub is_timed: bool,
    /// With many moves, even a thin tube holds more fine states than could ever be tried.
    pub states_left: usize,
    side: Vec2,
    squares: FxHashSet<IVec2>,
}

/// One kind of finer search, and how far it has got.
pub struct Refinement {
    grain: Grain,
    is_timed: bool,
    /// A miss by more than this many of SunnyLand's pixels is beyond what it could mend.
    within: f32,
    /// The nodes before this one have been looked at.
    done: usize,
    /// How near to each wish the ways came that were searched again. Only a nearer one is worth another tube.
    tried: FxHashMap<Attempt, f32>,
}

/// A wish's place, the channels that were on, and whether the player had been hit.
type Attempt = (IVec2, u64, bool);

/// Places that the player may be wanted in, gathered as the search spreads.
#[derive(Default)]
pub struct Survey {
    plots: FxHashSet<IVec2>,
    ledges: Vec<Ledge>,
}

/// Where the player's feet have not been, or have been only after a hit.
struct Wish {
    feet: Aabb,
    best: Condition,
}

impl Tube {
    #[inline]
    pub fn holds(&self, feet: Vec2) -> bool {
        self.squares.contains(&square_of(feet, self.side))
    }
}

/// The plots that some points lie in or next to.
pub fn plots_near(level: &Level, points: impl Iterator<Item = Vec2>) -> FxHashSet<IVec2> {
    let own: FxHashSet<_> = points.map(|point| square_of(point, PLOT_CELLS * level.terrain.tile)).collect();
    own.into_iter().flat_map(neighbourhood).collect()
}

pub fn area_of_plot(level: &Level, plot: IVec2) -> Aabb {
    let size = PLOT_CELLS * level.terrain.tile;
    Aabb { min: plot.as_vec2() * size, size }
}

/// Where the player's feet must be for its box to touch another.
fn feet_touching(level: &Level, bounds: Aabb) -> Aabb {
    let size = level.player.size;
    Aabb { min: bounds.min - Vec2::X * size.x / 2.0, size: bounds.size + size }
}

impl Survey {
    fn extend(&mut self, explorer: &Explorer) {
        let level = explorer.level;
        if self.plots.is_empty() {
            for (actor, haunt) in explorer.timetable.haunts() {
                let parts = &level.actors[actor].parts;
                if let Some(blocks) = parts.blocks
                    && parts.moves.is_none()
                {
                    let obstacle = Obstacle::of_box(haunt, Nature { blocks: blocks.sides, ..Nature::default() });
                    add_ledges(level, &obstacle, haunt, &mut self.ledges);
                }
            }
        }
        let mut plots =
            Vec::from_iter(plots_near(level, explorer.coverage.squares.values().map(|square| square.least)));
        plots.retain(|plot| self.plots.insert(*plot));
        for area in plots.into_iter().map(|plot| area_of_plot(level, plot)) {
            let is_own = |ledge: &Ledge| area.min.cmple(ledge.feet).all() && ledge.feet.cmplt(area.max()).all();
            self.ledges
                .extend(ledges_in(level, area.grown(level.player.size.max_element())).into_iter().filter(is_own));
        }
    }

    /// How well the player has got to a ledge.
    fn condition(explorer: &Explorer, ledge: &Ledge) -> Condition {
        let squares = explorer.coverage.around(ledge.feet);
        // One who is stopped by the wall beside a narrow way is only half a body from its mouth.
        let leeway = 0.4 * explorer.level.player.size.min_element();
        let is_inside = |square: &&Square| ledge.feet.distance(ledge.feet.clamp(square.least, square.most)) < leeway;
        let best = match ledge.holds {
            true => squares.map(|square| square.stood).min(),
            false => squares.filter(is_inside).map(|square| square.passed).min(),
        };
        best.unwrap_or(Condition::Never)
    }

    /// With `minds_hits`, what was reached only after a hit is wished for too.
    fn wishes(&mut self, explorer: &Explorer, minds_hits: bool) -> Vec<Wish> {
        self.extend(explorer);
        let level = explorer.level;
        let ledges = self.ledges.iter().map(|ledge| Wish {
            feet: Aabb { min: ledge.feet, size: Vec2::ZERO },
            best: Self::condition(explorer, ledge),
        });
        let things = explorer.timetable.haunts().filter_map(|(actor, haunt)| {
            let parts = &level.actors[actor].parts;
            let is_lift = parts.moves.is_some() && parts.blocks.is_some();
            let is_wanted = is_lift
                || parts.pickup.is_some()
                || parts.leads.is_some()
                || parts.bounces.is_some()
                || parts.switch.is_some();
            let best = match explorer.arrivals.get(&actor) {
                Some(arrival) if arrival.node.is_hurt => Condition::Hurt,
                None if is_wanted && !explorer.used.contains(&actor) => Condition::Never,
                _ => return None,
            };
            Some(Wish { feet: feet_touching(level, haunt), best })
        });
        let least = if minds_hits { Condition::Hurt } else { Condition::Never };
        ledges.chain(things).filter(|wish| wish.best >= least).collect()
    }

    /// The ledges that nobody has stood on, each with the feet that came nearest, if those are within a few cells.
    pub fn missed_ledges(&mut self, explorer: &Explorer) -> Vec<Miss> {
        const WITHIN_SQUARES: i32 = 12;
        self.extend(explorer);
        let coverage = &explorer.coverage;
        let nearest = |ledge: Vec2| {
            let centre = coverage.square_of(ledge);
            let span = -WITHIN_SQUARES..=WITHIN_SQUARES;
            let around = span.clone().flat_map(|y| span.clone().map(move |x| centre + IVec2::new(x, y)));
            let feet = around
                .filter_map(|place| coverage.squares.get(&place))
                .map(|square| ledge.clamp(square.least, square.most));
            let feet = feet.min_by(|a, b| a.distance_squared(ledge).total_cmp(&b.distance_squared(ledge)))?;
            Some(Miss { from: feet, to: ledge, is_ledge: true })
        };
        let missed =
            self.ledges.iter().filter(|ledge| ledge.holds && Self::condition(explorer, ledge) == Condition::Never);
        missed.filter_map(|ledge| nearest(ledge.feet)).collect()
    }
}

/// The gap that keeps the player from an actor: to the actor itself, or to a ledge that is on the way to it.
pub fn nearest_miss(explorer: &Explorer, missed_ledges: &[Miss], actor: usize) -> Option<Miss> {
    /// A pixel of gap counts for this many of the way that is left beyond it.
    const WEIGHT: f32 = 4.0;
    let target = feet_touching(explorer.level, explorer.timetable.haunt_of(actor)?);
    let (from, to) = explorer.coverage.nearest_to(target)?;
    let direct = Miss { from, to, is_ledge: false };
    let score = |miss: &Miss| WEIGHT * miss.pixels() + miss.to.distance(miss.to.clamp(target.min, target.max()));
    let is_on_the_way = |miss: &&Miss| miss.to.distance(to) <= direct.pixels() + 2.0 * explorer.level.terrain.tile.x;
    missed_ledges.iter().filter(is_on_the_way).copied().chain([direct]).min_by(|a, b| score(a).total_cmp(&score(b)))
}

impl Refinement {
    pub fn medium() -> Self {
        Self { grain: Grain::Medium, is_timed: false, within: 16.0, done: 0, tried: FxHashMap::default() }
    }

    pub fn fine() -> Self {
        Self { grain: Grain::Fine, within: 6.0, ..Self::medium() }
    }

    pub fn timed() -> Self {
        Self { is_timed: true, ..Self::medium() }
    }

    /// Lays a tube round the ways that nearly got somewhere new. Returns whether there were any.
    pub fn prepare(&mut self, explorer: &mut Explorer, survey: &mut Survey, minds_hits: bool) -> bool {
        let is_first = self.done == 0;
        let fresh = std::mem::replace(&mut self.done, explorer.nodes.len())..explorer.nodes.len();
        // A finer search's own states are no reason to repeat it.
        let is_reason = |id: &usize| match explorer.novelties[*id] {
            Novelty::Place | Novelty::Timing | Novelty::HurtTiming => true,
            Novelty::FinePlace | Novelty::FineTiming => is_first,
        };
        let mut candidates = fresh.filter(is_reason).peekable();
        if candidates.peek().is_none() {
            return false;
        }
        let wishes = survey.wishes(explorer, minds_hits);
        let mut seeds = FxHashSet::default();
        for id in self.nearest_nodes(explorer, &wishes, candidates) {
            self.add_leg(explorer, id, &mut seeds);
        }
        self.lay_tube(explorer, &seeds)
    }

    /// For each wish, the few nodes that came nearest, if that is near enough and nearer than before.
    fn nearest_nodes(&mut self, explorer: &Explorer, wishes: &[Wish], ids: impl Iterator<Item = usize>) -> Vec<NodeId> {
        let unit = explorer.lattice.unit;
        let within = self.within * unit;
        let boxes = BoxIndex::new(wishes.iter().map(|wish| wish.feet.grown(within)).enumerate());
        let mut nearest = FxHashMap::<Attempt, Vec<(f32, NodeId)>>::default();
        for id in ids {
            let node = &explorer.nodes[id];
            let feet = node.probe.player.feet(explorer.level);
            for wish in boxes.all(Aabb { min: feet, size: Vec2::ZERO }).map(|index| &wishes[index]) {
                let attempt = (wish.feet.min.as_ivec2(), node.probe.player.changes.channels(), node.is_hurt);
                let distance = feet.distance(feet.clamp(wish.feet.min, wish.feet.max()));
                let is_near = distance <= self.tried.get(&attempt).map_or(within, |before| before - unit);
                if is_near && (wish.best == Condition::Never || !node.is_hurt) {
                    let list = nearest.entry(attempt).or_default();
                    list.insert(list.partition_point(|(other, _)| *other <= distance), (distance, id as NodeId));
                    list.truncate(WAYS_PER_WISH);
                }
            }
        }
        self.tried.extend(nearest.iter().map(|(attempt, list)| (*attempt, list[0].0)));
        nearest.into_values().flatten().map(|(_, id)| id).collect()
    }

    /// Lays a tube round the tightest jump on the way to each exit, to look for an easier one. `eased` holds those
    /// that have been tried. Returns whether there were any others.
    pub fn prepare_easing(explorer: &mut Explorer, eased: &mut FxHashSet<NodeId>) -> bool {
        let mut take_offs = Vec::new();
        for last in explorer.tight_exits() {
            let since = ancestry(&explorer.nodes, last).take_while(|node| node.tightness == last.tightness);
            take_offs.extend(since.last().map(|landing| landing.parent));
        }
        let mut seeds = FxHashSet::default();
        for id in take_offs.into_iter().filter(|id| eased.insert(*id)) {
            Self::medium().add_leg(explorer, id, &mut seeds);
        }
        Self::timed().lay_tube(explorer, &seeds)
    }

    fn lay_tube(&self, explorer: &mut Explorer, seeds: &FxHashSet<NodeId>) -> bool {
        let side = Vec2::splat(8.0 * explorer.lattice.unit);
        let nodes = seeds.iter().map(|id| &explorer.nodes[*id as usize]);
        let ways: FxHashSet<_> = nodes.flat_map(|node| explorer.trace(node, |feet| square_of(feet, side))).collect();
        let squares: FxHashSet<_> = ways.into_iter().flat_map(neighbourhood).collect();
        let states_left = squares.len() * STATES_PER_SQUARE;
        let tube = Tube { grain: self.grain, is_timed: self.is_timed, states_left, side, squares };
        explorer.revisit(tube, seeds.iter().copied());
        !seeds.is_empty()
    }

    /// Adds the flight that ends in a node, and its run-up.
    fn add_leg(&self, explorer: &Explorer, last: NodeId, seeds: &mut FxHashSet<NodeId>) {
        let is_timed = |node: &Node| {
            !explorer.lattice.phases(explorer.level, explorer.timetable, &node.probe, Grain::Coarse).is_empty()
        };
        let mut leg = Vec::new();
        let mut take_off = None;
        let mut id = last;
        loop {
            let node = &explorer.nodes[id as usize];
            leg.push(id);
            if node.probe.is_on_foot() {
                take_off = take_off.or(Some(node.probe.tick));
            }
            if id == 0 || take_off.is_some_and(|tick| node.probe.tick + RUN_UP_TICKS <= tick) {
                break;
            }
            id = node.parent;
        }
        if !self.is_timed || leg.iter().any(|id| is_timed(&explorer.nodes[*id as usize])) {
            seeds.extend(leg);
        }
    }
}

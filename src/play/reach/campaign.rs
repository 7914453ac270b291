//! The order in which an explorer's work is done, so that the likeliest answers come first.

use std::time::Instant;

use rustc_hash::FxHashSet;

use super::explorer::{AfterAHit, Explorer, Novelty};
use super::lattice::Lattice;
use super::near_miss::{Refinement, Survey};

/// Why work stopped before it was done.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Halt {
    /// The question has its answer.
    Answered,
    OutOfBudget,
    Cancelled,
}

/// Asked often, with the explorer, whether to stop.
pub type Watch<'w> = &'w mut dyn FnMut(&Explorer) -> Result<(), Halt>;

/// How many states are expanded between two looks at the clock.
const BATCH: usize = 64;

const PLACES: &[Novelty] = &[Novelty::Place, Novelty::FinePlace];
const TIMINGS: &[Novelty] = &[Novelty::Place, Novelty::FinePlace, Novelty::Timing];
const EVERYTHING: &[Novelty] = &[Novelty::Place, Novelty::FinePlace, Novelty::Timing, Novelty::FineTiming];
const WITH_HITS: &[Novelty] = &[Novelty::Place, Novelty::FinePlace, Novelty::Timing, Novelty::HurtTiming];

/// What the verdicts still lack, and so what is worth searching for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lack {
    Nothing,
    AnUnhurtRoute,
    ARoute,
}

pub struct Campaign {
    pub survey: Survey,
    medium: Refinement,
    fine: Refinement,
    timed: Refinement,
}

impl Campaign {
    pub fn new() -> Self {
        Self {
            survey: Survey::default(),
            medium: Refinement::medium(),
            fine: Refinement::fine(),
            timed: Refinement::timed(),
        }
    }

    /// Explores all that coarse states lead to. Near misses get a turn at `pause`, if it takes that long.
    pub fn flood(
        &mut self,
        explorer: &mut Explorer,
        lack_of: impl Fn(&Explorer) -> Lack,
        pause: Option<Instant>,
        watch: Watch,
    ) -> Result<(), Halt> {
        explorer.after_a_hit = AfterAHit::Waits;
        drain(explorer, PLACES, None, watch)?;
        drain(explorer, TIMINGS, pause, watch)?;
        explorer.after_a_hit = if lack_of(explorer) == Lack::Nothing { AfterAHit::Rough } else { AfterAHit::Usual };
        drain(explorer, PLACES, None, watch)?;
        if !drain(explorer, TIMINGS, pause, watch)? {
            while self.medium.prepare(explorer, &mut self.survey, false) {
                drain(explorer, PLACES, None, watch)?;
            }
            explorer.tube = None;
            drain(explorer, TIMINGS, None, watch)?;
        }
        Ok(())
    }

    /// Searches each near miss more finely, until none is left.
    pub fn refine(
        &mut self,
        explorer: &mut Explorer,
        lack_of: impl Fn(&Explorer) -> Lack,
        watch: Watch,
    ) -> Result<(), Halt> {
        let can_refine = !Lattice::is_exact(explorer.level);
        loop {
            let lacks = lack_of(explorer) > Lack::Nothing;
            let survey = &mut self.survey;
            if can_refine
                && (self.medium.prepare(explorer, survey, lacks) || self.fine.prepare(explorer, survey, lacks))
            {
                drain(explorer, EVERYTHING, None, watch)?;
            } else if lack_of(explorer) == Lack::ARoute && explorer.advance(&[Novelty::HurtTiming]) {
                drain(explorer, WITH_HITS, None, watch)?;
            } else if can_refine && lacks && self.timed.prepare(explorer, survey, lacks) {
                drain(explorer, EVERYTHING, None, watch)?;
            } else {
                return Ok(());
            }
        }
    }
}

/// Explores for as long as new patches keep turning up.
pub fn scout(explorer: &mut Explorer, watch: Watch) -> Result<(), Halt> {
    const PATIENCE_TICKS: u64 = 150_000;
    let (mut patches, mut last_found_at) = (0, 0);
    let mut while_spreading = |explorer: &Explorer| {
        if explorer.patches.len() > patches {
            (patches, last_found_at) = (explorer.patches.len(), explorer.ticks);
        }
        watch(explorer)?;
        if explorer.ticks > last_found_at + PATIENCE_TICKS { Err(Halt::OutOfBudget) } else { Ok(()) }
    };
    drain(explorer, TIMINGS, None, &mut while_spreading).map(drop)
}

/// A last try for what the verdicts lack, by random play.
pub fn wander(explorer: &mut Explorer, lack_of: impl Fn(&Explorer) -> Lack, watch: Watch) -> Result<(), Halt> {
    let among = explorer.nodes.len();
    let until = explorer.ticks + (explorer.ticks / 2).clamp(20_000, 300_000);
    while explorer.ticks < until && !Lattice::is_exact(explorer.level) {
        let lack = lack_of(explorer);
        if lack == Lack::Nothing {
            break;
        }
        for _ in 0..BATCH {
            explorer.wander(among, lack == Lack::ARoute);
        }
        drain(explorer, TIMINGS, None, watch)?;
    }
    Ok(())
}

/// Looks for easier jumps on the ways to the exits, a few times over.
pub fn ease(explorer: &mut Explorer, watch: Watch) -> Result<(), Halt> {
    const ROUNDS: usize = 3;
    let mut eased = FxHashSet::default();
    let mut until_easy = |explorer: &Explorer| match explorer.tight_exits().next() {
        Some(_) => watch(explorer),
        None => Err(Halt::Answered),
    };
    for _ in 0..ROUNDS {
        if Refinement::prepare_easing(explorer, &mut eased) {
            drain(explorer, EVERYTHING, None, &mut until_easy)?;
        }
    }
    Ok(())
}

/// Returns whether the queues ran dry before `pause`.
fn drain(explorer: &mut Explorer, queues: &[Novelty], pause: Option<Instant>, watch: Watch) -> Result<bool, Halt> {
    loop {
        for _ in 0..BATCH {
            let has_more = explorer.advance(queues);
            if explorer.has_escaped() {
                return Err(Halt::Answered);
            }
            if !has_more {
                return watch(explorer).map(|()| true);
            }
        }
        watch(explorer)?;
        if pause.is_some_and(|pause| Instant::now() > pause) {
            return Ok(false);
        }
    }
}

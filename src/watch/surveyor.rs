//! Keeps a whole game's survey up to date, apart from the open map so that it never holds up a save of that.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use super::{Survey, Watcher};
use crate::game::{Game, GameQuestion, GameReach, Outings};
use crate::panics;
use crate::snapshot::{Request, Snapshot, in_background};

/// Few enough that a save does not wait for them.
const THUMBNAILS_AT_ONCE: usize = 16;
const QUESTION: GameQuestion = GameQuestion { enemies: true, time_a_search: Duration::from_secs(4) };

enum Order {
    Survey(Arc<Snapshot>),
    /// Whether the overview is on show, and so wants thumbnails and verdicts.
    Show(bool),
}

#[derive(Clone)]
struct Orders {
    sender: mpsc::Sender<Order>,
    given: Arc<AtomicU64>,
}

impl Orders {
    fn give(&self, order: Order) {
        self.given.fetch_add(1, Ordering::Relaxed);
        _ = self.sender.send(order);
    }
}

pub struct Surveyor {
    watcher: Watcher,
    orders: Orders,
}

impl Surveyor {
    /// `deliver` hears of each step.
    pub fn spawn(poll: bool, deliver: impl Fn(Survey) + Send + Sync + 'static) -> Self {
        let (sender, queue) = mpsc::channel();
        let orders = Orders { sender, given: Arc::default() };
        let given = orders.given.clone();
        std::thread::spawn(move || serve(&queue, &given, &deliver));
        let for_watcher = orders.clone();
        Self { watcher: Watcher::spawn(poll, move |update| for_watcher.give(Order::Survey(update.snapshot))), orders }
    }

    pub fn open(&self, request: Request) {
        self.watcher.open(request);
    }

    pub fn reload(&self) {
        self.watcher.reload();
    }

    pub fn show(&self, is_on_show: bool) {
        self.orders.give(Order::Show(is_on_show));
    }
}

impl Drop for Surveyor {
    fn drop(&mut self) {
        self.show(false);
    }
}

fn serve(queue: &mpsc::Receiver<Order>, given: &AtomicU64, deliver: &(dyn Fn(Survey) + Sync)) {
    let mut survey: Option<Survey> = None;
    let mut outings = Outings::default();
    let mut is_on_show = false;
    let mut taken = 0;
    while let Ok(first) = queue.recv() {
        let mut snapshot = None;
        for order in std::iter::once(first).chain(queue.try_iter()) {
            taken += 1;
            match order {
                Order::Survey(newer) => snapshot = Some(newer),
                Order::Show(is_shown) => is_on_show = is_shown,
            }
        }
        let is_wanted = || given.load(Ordering::Relaxed) == taken;
        let work = || {
            if let Some(snapshot) = snapshot {
                survey = Some(Survey::new(Game::new(snapshot), survey.as_ref()));
            }
            if let Some(survey) = &mut survey {
                advance(survey, is_on_show, &is_wanted, deliver);
                if is_on_show {
                    search(survey, &mut outings, &is_wanted, deliver);
                }
            }
        };
        if let Err(panic) = in_background(|| panics::catching(work))
            && let Some(survey) = &mut survey
        {
            Arc::make_mut(&mut survey.problems).push(panic.about(&survey.game.snapshot.path));
            survey.is_checked = true;
            deliver(survey.clone());
        }
    }
}

/// The picture first, then the problems, then all that takes longer.
fn advance(survey: &mut Survey, is_on_show: bool, is_wanted: &(dyn Fn() -> bool + Sync), deliver: &dyn Fn(Survey)) {
    if is_on_show {
        survey.draw(1);
    }
    deliver(survey.clone());
    if !survey.is_checked && is_wanted() {
        survey.check();
        deliver(survey.clone());
    }
    while is_on_show && !survey.is_drawn() && is_wanted() {
        survey.draw(THUMBNAILS_AT_ONCE);
        deliver(survey.clone());
    }
}

fn search(survey: &mut Survey, outings: &mut Outings, is_wanted: &(dyn Fn() -> bool + Sync), deliver: &dyn Fn(Survey)) {
    if survey.reach.as_ref().is_some_and(|reach| reach.is_complete) || !is_wanted() {
        return;
    }
    let game = survey.game.clone();
    let mut tell = |reach: GameReach| {
        survey.take_reach(reach);
        deliver(survey.clone());
    };
    let reach = GameReach::search(&game, QUESTION, outings, is_wanted, &mut tell);
    if reach.is_complete {
        tell(reach);
    }
}

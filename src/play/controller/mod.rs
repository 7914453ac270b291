//! A controller turns keys into velocity. Each is a file, with its own memory and its own settings.

mod grid;
mod platformer;
mod sunnyland;
mod top_down;

use std::hash::{Hash, Hasher};

use glam::Vec2;
use smallvec::SmallVec;

use self::grid::Grid;
use self::platformer::Platformer;
use self::sunnyland::Sunnyland;
use self::top_down::TopDown;
use super::keys::Input;
use super::mover::Gait;
use super::touch::handle_keys;
use super::{Action, Event, Keys, Player};
use crate::level::{Level, Obstacle};
use crate::rules::Controller;

/// The keys that do something different from one another in a state.
pub type Options = SmallVec<Keys, 16>;

const STEERING: [Keys; 3] = [Keys::RIGHT, Keys::LEFT, Keys::NONE];
const FOUR_WAYS: [Keys; 4] = [Keys::RIGHT, Keys::LEFT, Keys::UP, Keys::DOWN];
const DIAGONALS: [Keys; 4] = [
    Keys::RIGHT.union(Keys::UP),
    Keys::RIGHT.union(Keys::DOWN),
    Keys::LEFT.union(Keys::UP),
    Keys::LEFT.union(Keys::DOWN),
];

/// What a controller is given before the player moves.
struct Turn<'a> {
    level: &'a Level,
    player: &'a mut Player,
    input: Input,
    /// The bodies nearby that block.
    obstacles: &'a [Obstacle],
    /// Set by the controller.
    jumped: bool,
}

/// Implemented by each controller's memory.
trait Moves: Copy + Default {
    /// The player has been put somewhere, at rest.
    fn arrive(&mut self, _level: &Level, _player: &mut Player) {}

    /// Sets the velocity for this tick's move.
    fn steer(&mut self, turn: &mut Turn) -> Gait;

    /// Takes in what the move has met, and sets the action.
    fn settle(&mut self, level: &Level, player: &mut Player);

    /// Something other than a jump has thrown the player upwards.
    fn launch(&mut self) {}

    /// For the search: the keys worth trying now.
    fn options(&self, level: &Level, player: &Player, options: &mut Options);

    /// For the search: all but place and velocity that makes what comes next differ.
    fn key(&self, level: &Level, player: &Player) -> impl Hash;

    /// For the search: the part of the velocity that outlasts this tick.
    fn momentum(&self, level: &Level, player: &Player) -> Vec2;
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Memory {
    Sunnyland(Sunnyland),
    Platformer(Platformer),
    TopDown(TopDown),
    Grid(Grid),
}

macro_rules! with_moves {
    ($memory:expr, $moves:ident => $call:expr) => {
        match $memory {
            Memory::Sunnyland($moves) => $call,
            Memory::Platformer($moves) => $call,
            Memory::TopDown($moves) => $call,
            Memory::Grid($moves) => $call,
        }
    };
}

impl Memory {
    pub fn new(controller: Controller) -> Self {
        match controller {
            Controller::Sunnyland => Self::Sunnyland(Sunnyland::default()),
            Controller::Platformer => Self::Platformer(Platformer::default()),
            Controller::TopDown => Self::TopDown(TopDown),
            Controller::Grid => Self::Grid(Grid::default()),
        }
    }

    pub fn controller(self) -> Controller {
        match self {
            Self::Sunnyland(_) => Controller::Sunnyland,
            Self::Platformer(_) => Controller::Platformer,
            Self::TopDown(_) => Controller::TopDown,
            Self::Grid(_) => Controller::Grid,
        }
    }
}

impl Player {
    pub(super) fn arrive(&mut self, level: &Level) {
        let mut memory = self.memory;
        with_moves!(&mut memory, moves => moves.arrive(level, self));
        self.memory = memory;
    }

    #[inline]
    pub(super) fn steer(
        &mut self,
        level: &Level,
        input: Input,
        obstacles: &[Obstacle],
        emit: &mut impl FnMut(Event),
    ) -> Gait {
        let mut memory = self.memory;
        let mut turn = Turn { level, player: self, input, obstacles, jumped: false };
        let gait = with_moves!(&mut memory, moves => moves.steer(&mut turn));
        if turn.jumped {
            emit(Event::Jumped);
        }
        self.memory = memory;
        gait
    }

    #[inline]
    pub(super) fn settle(&mut self, level: &Level) {
        let mut memory = self.memory;
        with_moves!(&mut memory, moves => moves.settle(level, self));
        self.memory = memory;
    }

    /// Throws the player upwards, as a spring or a stomp does.
    pub(super) fn launch(&mut self, speed: f32) {
        self.body.velocity.y = -speed;
        with_moves!(&mut self.memory, moves => moves.launch());
    }

    #[inline]
    pub(super) fn options(&self, level: &Level) -> Options {
        let mut options = Options::new();
        if self.action == Action::Hurt && !matches!(self.memory, Memory::Grid(_)) {
            options.push(Keys::NONE);
            return options;
        }
        with_moves!(&self.memory, moves => moves.options(level, self, &mut options));
        if self.body.contacts.at_handle {
            options.extend(handle_keys(level).iter().filter(|key| !self.held.contains(*key)));
        }
        options
    }

    #[inline]
    pub(super) fn hash_moves(&self, level: &Level, hasher: &mut impl Hasher) {
        with_moves!(&self.memory, moves => moves.key(level, self).hash(hasher));
    }

    #[inline]
    pub(super) fn momentum(&self, level: &Level) -> Vec2 {
        with_moves!(&self.memory, moves => moves.momentum(level, self))
    }
}

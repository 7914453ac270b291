use glam::Vec2;

use super::{Crowd, DT, Keys, Player, Start};
use crate::level::Level;

/// Numbers are indices into the level's actors.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    Jumped,
    Hurt,
    Died,
    Stomped(usize),
    Collected(usize),
    /// A hopper came down.
    Landed(usize),
}

/// Numbers are indices into the level's actors.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Win(usize),
    NextLevel(usize),
    Lost,
}

impl Outcome {
    pub fn label(self, level: &Level) -> String {
        match self {
            Self::Win(_) => "win".to_owned(),
            Self::NextLevel(exit) => format!("next_level:{}", level.map.objects[exit].name),
            Self::Lost => "lost".to_owned(),
        }
    }
}

/// All that changes during play.
#[derive(Debug, Clone)]
pub struct World {
    pub tick: usize,
    pub player: Player,
    pub crowd: Crowd,
    /// The view's top-left corner.
    pub camera: Vec2,
    pub outcome: Option<Outcome>,
}

impl World {
    pub fn new(level: &Level, start: &Start) -> Self {
        let player = Player::new(level, start);
        let camera = camera_within(level, player.body.position - level.view_size() / 2.0);
        Self { tick: 0, player, crowd: Crowd::new(level, start.enemies), camera, outcome: None }
    }

    pub fn step(&mut self, level: &Level, keys: Keys, mut emit: impl FnMut(Event)) {
        self.crowd.step(level, &mut emit);
        let mut deeds = Vec::new();
        self.outcome = self.player.tick(level, &self.crowd, keys, |_| false, &mut |event| deeds.push(event));
        for event in deeds {
            self.crowd.suffer(event, &level.numbers);
            emit(event);
        }
        let wanted = self.player.body.position - level.view_size() / 2.0;
        self.camera = camera_within(level, self.camera.lerp(wanted, level.numbers.follow * DT));
        self.tick += 1;
    }
}

/// A view's corner, on a whole pixel and inside the world. A world smaller than the view keeps to its corner.
fn camera_within(level: &Level, corner: Vec2) -> Vec2 {
    let world = level.terrain.bounds;
    corner.round().min(world.max() - level.view_size()).max(world.min)
}

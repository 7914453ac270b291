//! How the player moves: which controller, and with what numbers.

mod read;
mod settings;
mod starting_points;

pub(super) use read::{SECTIONS, home_of, read_section, review};
pub use settings::{Axis, GridSettings, PlatformerSettings, SunnylandSettings, TopDownSettings};
pub use starting_points::{STARTING_POINTS, StartingPoint};

use super::{Knob, Numbers, PlayerSize, Preset, Scale, Unit, Values};

pub const TICKS_PER_SEC: u32 = 60;

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    serde::Serialize,
    serde::Deserialize,
    strum::Display,
    strum::VariantArray,
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Controller {
    Sunnyland,
    Platformer,
    TopDown,
    Grid,
}

/// What was said of movement, in the file and over it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct StatedMovement {
    pub controller: Option<Controller>,
    /// The controller that a file's keys are meant for, when it names none.
    pub(super) implied: Option<Controller>,
    /// From the file. They are not scaled with the tiles.
    pub values: Values,
    /// From the sliders; they go over the file's.
    pub tuned: Values,
}

/// The settings of every controller for one map, and which is in use.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Movement {
    pub controller: Controller,
    pub sunnyland: SunnylandSettings,
    pub platformer: PlatformerSettings,
    pub top_down: TopDownSettings,
    pub grid: GridSettings,
}

impl Controller {
    pub fn is_top_down(self) -> bool {
        matches!(self, Self::TopDown | Self::Grid)
    }

    pub fn knobs(self) -> &'static [Knob] {
        match self {
            Self::Sunnyland => SunnylandSettings::KNOBS,
            Self::Platformer => PlatformerSettings::KNOBS,
            Self::TopDown => TopDownSettings::KNOBS,
            Self::Grid => GridSettings::KNOBS,
        }
    }

    /// The settings of [`Numbers`] that have an effect under this controller, its own aside.
    pub fn common_knobs(self) -> impl Iterator<Item = &'static Knob> {
        const OF_SIDE_VIEWS: [&str; 4] = ["hurt_lift", "stomp_bounce", "stomp_score", "least_window_ticks"];
        let is_used = move |knob: &&Knob| match knob.key {
            "gravity" => false,
            "hurt_push" | "hurt_secs" => self != Self::Grid,
            key => !(self.is_top_down() && OF_SIDE_VIEWS.contains(&key)),
        };
        Numbers::KNOBS.iter().filter(is_used)
    }

    /// Every setting that has an effect under this controller.
    pub fn all_knobs(self) -> impl Iterator<Item = &'static Knob> {
        PlayerSize::KNOBS.iter().chain(self.knobs()).chain(self.common_knobs())
    }

    fn has_key(self, key: &str) -> bool {
        self.knobs().iter().any(|knob| knob.key == key)
    }
}

impl StatedMovement {
    /// Whether a person has said how the player moves, rather than leaving it to the defaults.
    pub fn is_stated(&self) -> bool {
        let mut keys = self.values.keys().chain(self.tuned.keys());
        self.controller.is_some() || keys.any(|(section, _)| *section == "physics")
    }

    pub fn controller_for(&self, preset: Preset, top_down: bool) -> Controller {
        let mut said = self.controller.into_iter().chain(self.implied);
        match said.find(|controller| controller.is_top_down() == top_down) {
            Some(controller) => controller,
            None if top_down => Controller::TopDown,
            None if preset == Preset::Sunnyland => Controller::Sunnyland,
            None => Controller::Platformer,
        }
    }

    fn stated(&self, knob: &Knob) -> Option<f32> {
        self.tuned.get(&knob.id()).or(self.values.get(&knob.id())).copied()
    }

    fn takes_starting_point(&self, controller: Controller) -> bool {
        controller == Controller::Platformer && !self.values.keys().any(|(_, key)| controller.has_key(key))
    }

    /// A setting's value on a map of some scale, under a controller.
    pub fn value(&self, knob: &Knob, controller: Controller, scale: Scale) -> f32 {
        if let Some(value) = self.stated(knob) {
            return value;
        }
        if self.takes_starting_point(controller) {
            STARTING_POINTS[0].value(knob, scale)
        } else {
            knob.scaled(knob.default, scale)
        }
    }

    pub fn player_size(&self) -> PlayerSize {
        PlayerSize::from_knobs(|knob| self.stated(knob).unwrap_or(knob.default))
    }

    pub fn resolve(&self, controller: Controller, scale: Scale) -> (Movement, Numbers) {
        let under = |controller: Controller| move |knob: &Knob| self.value(knob, controller, scale);
        let movement = Movement {
            controller,
            sunnyland: SunnylandSettings::from_knobs(under(Controller::Sunnyland)),
            platformer: self.with_jump_solved(PlatformerSettings::from_knobs(under(Controller::Platformer))),
            top_down: TopDownSettings::from_knobs(under(Controller::TopDown)),
            grid: GridSettings::from_knobs(under(Controller::Grid)),
        };
        (movement, Numbers::from_knobs(under(Controller::Sunnyland)))
    }

    /// The value of `gravity` or `jump_speed`, if it follows from the jump's height or time.
    pub fn solved(&self, knob: &Knob, controller: Controller, scale: Scale) -> Option<f32> {
        if controller != Controller::Platformer || !matches!(knob.key, "gravity" | "jump_speed") {
            return None;
        }
        let settings = self.resolve(controller, scale).0.platformer;
        let (by_height, by_time) = (settings.jump_height > 0.0, settings.jump_peak_secs > 0.0);
        let is_gravity = knob.key == "gravity";
        let is_solved = by_height && by_time || (by_height || by_time) && is_gravity == self.keeps_jump_speed();
        is_solved.then_some(if is_gravity { settings.gravity } else { settings.jump_speed })
    }

    fn keeps_jump_speed(&self) -> bool {
        self.values.contains_key(&("physics", "jump_speed"))
    }

    /// Gravity and take-off speed for a jump that is stated by its height or its time.
    ///
    /// A tick adds gravity before it moves, so a jump peaks half a tick's rise short of the parabola.
    fn with_jump_solved(&self, mut settings: PlatformerSettings) -> PlatformerSettings {
        let tick = 1.0 / TICKS_PER_SEC as f32;
        let height = settings.jump_height;
        let secs = settings.jump_peak_secs.max(2.0 * tick);
        let keeps_speed = self.keeps_jump_speed();
        match (height > 0.0, settings.jump_peak_secs > 0.0) {
            (true, true) => {
                settings.gravity = 2.0 * height / (secs * (secs - tick));
                settings.jump_speed = settings.gravity * secs;
            }
            (true, false) if keeps_speed => {
                settings.gravity = settings.jump_speed.powi(2) / (2.0 * height + settings.jump_speed * tick);
            }
            (true, false) => {
                let lost = settings.gravity * tick / 2.0;
                settings.jump_speed = lost + (lost * lost + 2.0 * settings.gravity * height).sqrt();
            }
            (false, true) if keeps_speed => settings.gravity = settings.jump_speed / secs,
            (false, true) => settings.jump_speed = settings.gravity * secs,
            (false, false) => {}
        }
        settings
    }

    /// The sections of a `tilescope.toml` that give this movement on a map of this scale.
    pub fn to_toml(&self, controller: Controller, scale: Scale) -> String {
        let mut text = String::new();
        for section in SECTIONS {
            let mut lines = String::new();
            if section == "play" {
                lines += &format!("controller = \"{controller}\"\n");
            }
            for (knob, value) in self.worth_stating(controller, scale).filter(|(knob, _)| knob.section == section) {
                lines += &format!("{} = {}\n", knob.key, knob.spell(value));
            }
            if !lines.is_empty() {
                let gap = if text.is_empty() { "" } else { "\n" };
                text += &format!("{gap}[{section}]\n{lines}");
            }
        }
        text
    }

    /// The settings that differ from what a file that left them out would get.
    pub fn worth_stating(&self, controller: Controller, scale: Scale) -> impl Iterator<Item = (&'static Knob, f32)> {
        let values = controller.all_knobs().map(move |knob| (knob, self.value(knob, controller, scale)));
        values.filter(move |(knob, value)| {
            // A default that grows with the tiles is not the same as that number stated.
            // A starting point's lengths are stated together, or a map of another scale would get a mix.
            let is_of_start = self.takes_starting_point(controller) && controller.has_key(knob.key);
            let is_length_of_start = is_of_start && knob.unit == Unit::Length;
            let is_pinned = (is_length_of_start || self.values.contains_key(&knob.id())) && *value != 0.0;
            let differs = is_pinned || *value != knob.scaled(knob.default, scale);
            differs && self.solved(knob, controller, scale).is_none()
        })
    }
}

impl StartingPoint {
    pub fn value(&self, knob: &Knob, scale: Scale) -> f32 {
        let own = self.physics.iter().find(|(key, _)| knob.id() == ("physics", *key));
        knob.scaled(own.map_or(knob.default, |(_, value)| *value), scale)
    }

    /// Every setting of the platformer, so that none of a file's shows through.
    pub fn values(&self, scale: Scale) -> Values {
        PlatformerSettings::KNOBS.iter().map(|knob| (knob.id(), self.value(knob, scale))).collect()
    }
}

//! Each meaning's name, icon and colour. The colours are those of the overlays.

use eframe::egui::{Color32, RichText, Visuals};
use lucide_icons::Icon;

use crate::app::surface::color;
use crate::draw::Overlay;
use crate::rules::Kind;

/// The meanings that a click can give, as the two columns of a menu.
pub const KINDS: [[Kind; 9]; 2] = {
    use Kind::*;
    [
        [Solid, OneWay, Slope, Ladder, Hazard, Spawn, Exit, Teleporter, Nothing],
        [Lift, Spring, Breakable, Key, Lock, Switch, Checkpoint, Item, Enemy],
    ]
};

pub struct KindLook {
    pub name: &'static str,
    /// It reads on from "Click".
    pub wanted: &'static str,
    pub icon: Icon,
    overlay: Overlay,
}

impl KindLook {
    pub fn of(kind: Kind) -> Self {
        let (name, wanted, icon, overlay) = match kind {
            Kind::Solid => ("Solid", "what blocks the player", Icon::BrickWall, Overlay::Solid),
            Kind::OneWay => ("One-way", "what is solid only from above", Icon::ArrowUpToLine, Overlay::OneWay),
            Kind::Slope => ("Slope", "a sloping tile", Icon::TriangleRight, Overlay::Slope),
            Kind::Ladder => ("Ladder", "what can be climbed", Icon::WavesLadder, Overlay::Ladder),
            Kind::Hazard => ("Hazard", "what hurts", Icon::Flame, Overlay::Hazard),
            Kind::Spawn => ("Spawn", "where the player starts", Icon::PersonStanding, Overlay::Reach),
            Kind::Exit | Kind::Door => ("Exit", "a door, or what ends the level", Icon::DoorOpen, Overlay::Trigger),
            Kind::Teleporter => ("Teleporter", "what leads elsewhere in this map", Icon::Orbit, Overlay::Trigger),
            Kind::Checkpoint => ("Checkpoint", "where the player comes back to", Icon::Flag, Overlay::Reach),
            Kind::Lift => ("Lift", "a moving platform", Icon::MoveVertical, Overlay::OneWay),
            Kind::Spring => ("Spring", "what throws the player up", Icon::ChevronsUp, Overlay::Ladder),
            Kind::Breakable => ("Breakable", "a block that breaks", Icon::Hammer, Overlay::Slope),
            Kind::Key => ("Key", "what opens a lock", Icon::KeyRound, Overlay::OneWay),
            Kind::Lock => ("Lock", "what a key or a switch opens", Icon::Lock, Overlay::TileShape),
            Kind::Switch => ("Switch", "what works a lock", Icon::ToggleLeft, Overlay::TileShape),
            Kind::Item => ("Item", "what can be collected", Icon::Coins, Overlay::OneWay),
            Kind::Enemy => ("Enemy", "an enemy", Icon::Bug, Overlay::Hazard),
            Kind::Nothing => ("Nothing", "what is only scenery", Icon::Eraser, Overlay::Shape),
        };
        Self { name, wanted, icon, overlay }
    }

    pub fn on_map(&self) -> Color32 {
        color(self.overlay.color())
    }

    pub fn on_panel(&self, visuals: &Visuals) -> Color32 {
        if visuals.dark_mode { self.on_map() } else { self.on_map().lerp_to_gamma(Color32::BLACK, 0.38) }
    }

    pub fn glyph(&self, visuals: &Visuals) -> RichText {
        RichText::new(self.icon.unicode()).color(self.on_panel(visuals))
    }
}

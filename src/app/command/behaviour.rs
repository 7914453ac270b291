//! The words in which the table says what a command does, and whether it is on or available.

use crate::app::canvas::Tool;
use crate::app::state::State;
use crate::draw::{Overlay, Overlays};

pub struct Behaviour {
    effect: Effect,
    is_on: Option<fn(&State) -> bool>,
    pub is_available: fn(&State) -> bool,
    /// A key that is held runs it again and again.
    pub repeats: bool,
}

enum Effect {
    Call(fn(&mut State)),
    ToggleOverlay(Overlay),
    ToggleOverlays(Overlays),
    ToggleTool(Tool),
}

pub fn does(call: fn(&mut State)) -> Behaviour {
    Behaviour::of(Effect::Call(call))
}

/// It leaves the state alone; a panel hears it.
pub fn for_panels() -> Behaviour {
    does(|_| {})
}

pub fn overlay(overlay: Overlay) -> Behaviour {
    Behaviour::of(Effect::ToggleOverlay(overlay))
}

pub fn overlays(group: Overlays) -> Behaviour {
    Behaviour::of(Effect::ToggleOverlays(group))
}

pub fn tool(tool: Tool) -> Behaviour {
    Behaviour::of(Effect::ToggleTool(tool))
}

impl Behaviour {
    fn of(effect: Effect) -> Self {
        Self { effect, is_on: None, is_available: |_| true, repeats: false }
    }

    /// Makes it a switch.
    pub fn on(self, is_on: fn(&State) -> bool) -> Self {
        Self { is_on: Some(is_on), ..self }
    }

    pub fn when(self, is_available: fn(&State) -> bool) -> Self {
        Self { is_available, ..self }
    }

    pub fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    pub fn overlay(&self) -> Option<Overlay> {
        if let Effect::ToggleOverlay(overlay) = self.effect { Some(overlay) } else { None }
    }

    pub fn is_on(&self, state: &State) -> Option<bool> {
        match self.effect {
            Effect::Call(_) => self.is_on.map(|is_on| is_on(state)),
            Effect::ToggleOverlay(overlay) => Some(state.settings.overlays.has(overlay)),
            Effect::ToggleOverlays(group) => Some(state.settings.overlays.has_any(group)),
            Effect::ToggleTool(tool) => Some(state.view.tool == tool),
        }
    }

    pub fn run(&self, state: &mut State) {
        match self.effect {
            Effect::Call(call) => call(state),
            Effect::ToggleOverlay(overlay) => state.toggle_overlays(Overlays::of(&[overlay])),
            Effect::ToggleOverlays(group) => state.toggle_overlays(group),
            Effect::ToggleTool(tool) if state.view.tool == tool => state.view.tool = Tool::Select,
            Effect::ToggleTool(tool) => state.view.tool = tool,
        }
    }
}

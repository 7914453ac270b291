//! Keys to commands, and keys as each system writes them.

use eframe::egui::os::OperatingSystem;
use eframe::egui::{Context, Event, FocusDirection, Key, KeyboardShortcut, Modifiers};

use super::Command;
use crate::app::State;
use crate::app::widgets::is_list;

/// With Cmd, macOS keeps these for itself: minimise, hide, close, Spotlight and its switchers.
const TAKEN_BY_MACOS: [Key; 6] = [Key::M, Key::H, Key::W, Key::Space, Key::Tab, Key::Backtick];

/// The name of the key that most shortcuts are held with.
pub fn command_key(context: &Context) -> &'static str {
    if context.os().is_mac() { "Cmd" } else { "Ctrl" }
}

impl Command {
    pub fn shortcut(self, system: OperatingSystem) -> Option<KeyboardShortcut> {
        let mut shortcut = self.about().shortcut?;
        if system.is_mac() && shortcut.modifiers.command && TAKEN_BY_MACOS.contains(&shortcut.logical_key) {
            shortcut.modifiers.shift = true;
        }
        Some(shortcut)
    }

    /// Its shortcut as text; empty if it has none.
    pub fn keys(self, context: &Context) -> String {
        let Some(KeyboardShortcut { modifiers, logical_key }) = self.shortcut(context.os()) else {
            return String::new();
        };
        let mut words = Vec::new();
        if modifiers.command {
            words.push(command_key(context));
        }
        if modifiers.shift {
            words.push("Shift");
        }
        words.push(if logical_key == Key::Escape { "Esc" } else { logical_key.symbol_or_name() });
        words.join("+")
    }

    fn fits(self, key: Key, held: Modifiers, system: OperatingSystem) -> bool {
        let Some(KeyboardShortcut { modifiers, logical_key }) = self.shortcut(system) else { return false };
        let same_key = logical_key == key || (logical_key == Key::Equals && key == Key::Plus);
        // Many layouts need Shift for digits and punctuation.
        let minds_shift = matches!(key.name().as_bytes(), [b'A'..=b'Z']) || key == Key::Tab;
        let same_shift = !minds_shift || held.shift == modifiers.shift;
        same_key && same_shift && held.command == modifiers.command && !held.alt
    }
}

/// Decides who gets each key: a command, or else the text field, menu, control or dialog that has the keyboard.
#[derive(Default)]
pub struct Keyboard {
    /// When keys are read, Escape has taken the focus away and no menu is drawn yet. So the last frame decides.
    holder: Holder,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Holder {
    #[default]
    Map,
    List,
    Control,
    TextOrMenu,
    Dialog,
}

impl Holder {
    fn now(context: &Context) -> Self {
        if context.text_edit_focused() || context.any_popup_open() {
            return Self::TextOrMenu;
        }
        match context.memory(|memory| memory.focused()) {
            Some(id) if is_list(context, id) => Self::List,
            Some(_) => Self::Control,
            None => Self::Map,
        }
    }

    /// Whether it needs a plain key for itself.
    fn keeps(self, key: Key) -> bool {
        match self {
            Self::Map => false,
            Self::List => key == Key::Tab,
            Self::Control => matches!(key, Key::Tab | Key::Enter | Key::Escape),
            Self::TextOrMenu => !is_function_key(key),
            Self::Dialog => true,
        }
    }
}

impl Keyboard {
    /// Takes the commands whose keys were just pressed.
    pub fn take_commands(&mut self, context: &Context, state: &State) -> Vec<Command> {
        if state.dialog.is_some() {
            self.holder = Holder::Dialog;
        } else if state.play.is_running() && self.holder != Holder::TextOrMenu {
            // Space and the arrows are the game's, and must press no button.
            self.give_to_map(context);
        }
        let system = context.os();
        let mut commands = Vec::new();
        context.input_mut(|input| {
            input.events.retain(|event| {
                let Event::Key { key, pressed: true, repeat, modifiers, .. } = *event else { return true };
                if !modifiers.command && self.holder.keeps(key) {
                    return true;
                }
                let Some(command) = Command::all().find(|command| command.fits(key, modifiers, system)) else {
                    return true;
                };
                if !repeat || command.behaviour().repeats {
                    commands.push(command);
                }
                false
            });
        });
        if commands.contains(&Command::HidePanels) {
            self.give_to_map(context);
        }
        commands
    }

    fn give_to_map(&mut self, context: &Context) {
        self.holder = Holder::Map;
        context.memory_mut(|memory| {
            if let Some(focused) = memory.focused() {
                memory.surrender_focus(focused);
            }
            memory.move_focus(FocusDirection::None);
        });
    }

    pub fn end_frame(&mut self, context: &Context) {
        self.holder = Holder::now(context);
    }
}

/// Nothing else has the keyboard.
pub fn map_has_the_keys(context: &Context, state: &State) -> bool {
    state.dialog.is_none() && Holder::now(context) == Holder::Map
}

fn is_function_key(key: Key) -> bool {
    matches!(key.name().as_bytes(), [b'F', b'0'..=b'9', ..])
}

//! Keys to commands, and keys as each system writes them.

use eframe::egui::os::OperatingSystem;
use eframe::egui::{Context, Event, FocusDirection, Key, KeyboardShortcut, Modifiers};

use super::Command;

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

/// Decides who gets each key: a command, or else the text field, menu or dialog that is open.
#[derive(Default)]
pub struct Keyboard {
    /// When keys are read, Escape has taken the focus from a text field and no menu is drawn yet.
    /// So the last frame decides.
    was_busy: bool,
}

impl Keyboard {
    /// Takes the commands whose keys were just pressed.
    pub fn take_commands(&self, context: &Context, in_dialog: bool) -> Vec<Command> {
        let is_busy = self.was_busy || context.text_edit_focused();
        let is_free = |key: Key, held: Modifiers| held.command || (!in_dialog && (!is_busy || is_function_key(key)));
        let system = context.os();
        let mut commands = Vec::new();
        context.input_mut(|input| {
            input.events.retain(|event| {
                let Event::Key { key, pressed: true, repeat, modifiers, .. } = *event else { return true };
                if !is_free(key, modifiers) {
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
            context.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
        commands
    }

    pub fn end_frame(&mut self, context: &Context) {
        self.was_busy = context.text_edit_focused() || context.any_popup_open();
    }
}

fn is_function_key(key: Key) -> bool {
    matches!(key.name().as_bytes(), [b'F', b'0'..=b'9', ..])
}

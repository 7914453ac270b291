//! Words, as the window shows them.

use eframe::egui::{Label, RichText, Ui};
use lucide_icons::Icon;

pub fn with_icon(icon: Icon, text: impl std::fmt::Display) -> String {
    format!("{} {text}", icon.unicode())
}

/// Text from a map, on one line and of a sane length.
pub fn one_line(text: &str) -> String {
    text.chars().take(200).map(|character| if character.is_control() { ' ' } else { character }).collect()
}

/// A message as the window shows it: quotation marks stand where a terminal has backticks.
pub fn prose(message: &str) -> String {
    let mut is_quoting = false;
    let shown = |character: char| match character {
        '`' => {
            is_quoting.toggle();
            if is_quoting { '“' } else { '”' }
        }
        _ if character.is_control() => ' ',
        _ => character,
    };
    message.chars().take(600).map(shown).collect()
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.strong(title);
}

/// What an empty panel says.
pub fn hint(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.add(Label::new(RichText::new(text).weak()).wrap());
}

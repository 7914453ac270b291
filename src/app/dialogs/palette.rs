//! Any command, panel or map, by a few letters of its name.

use std::path::Path;

use eframe::egui::{Align, Button, Context, Key, Layout, Margin, Modifiers, ScrollArea, Sense, TextEdit, Ui};
use lucide_icons::Icon;
use rustc_hash::FxHashSet;
use strum::IntoEnumIterator;

use super::{Dialog, DialogContent};
use crate::app::action::Action;
use crate::app::context::AppContext;
use crate::app::widgets::{command_icon, hint, one_line, with_icon};
use crate::app::{Command, State, Tab};
use crate::problem::file_name;

const MOST_LISTED: usize = 100;

#[derive(Default)]
pub struct Palette {
    typed: String,
    marked: usize,
}

#[derive(Clone, Copy)]
enum Destination<'a> {
    Command(Command),
    Panel(Tab),
    Map(&'a Path),
}

struct Entry<'a> {
    destination: Destination<'a>,
    name: String,
    /// More words that find it.
    about: &'a str,
}

/// How well an entry fits what was typed, the best first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    StartOfName,
    InName,
    InWordsAbout,
}

impl DialogContent for Palette {
    fn show(&mut self, ui: &mut Ui, app: &AppContext, height: f32) {
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        let field = TextEdit::singleline(&mut self.typed).hint_text("A command, a panel or a map");
        let field = ui.add(field.desired_width(f32::INFINITY).margin(Margin::same(6))).accessible_name("Command");
        field.request_focus();

        let found = find(app.state, &self.typed);
        let has_moved = field.changed() || up || down;
        if field.changed() {
            self.marked = 0;
        } else if down {
            self.marked += 1;
        } else if up {
            self.marked = self.marked.saturating_sub(1);
        }
        self.marked = self.marked.min(found.len().saturating_sub(1));

        let height = height - 40.0;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show(ui, |ui| {
            if found.is_empty() {
                hint(ui, &format!("No command, panel or map matches “{}”.", one_line(self.typed.trim())));
            }
            ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                for (index, entry) in found.iter().enumerate() {
                    let is_marked = index == self.marked;
                    let line = ui.add(entry.button(ui.ctx(), app.state, is_marked)).accessible_name(&entry.name);
                    if is_marked && has_moved {
                        line.scroll_to_me(None);
                    }
                    if line.clicked() || (is_marked && enter) {
                        app.send(entry.action());
                        app.send(Action::CloseDialog(Dialog::Palette));
                    }
                }
            });
        });
    }
}

fn find<'a>(state: &'a State, typed: &str) -> Vec<Entry<'a>> {
    let typed = typed.trim().to_lowercase();
    let mut fitting: Vec<_> =
        entries(state).into_iter().filter_map(|entry| Some((entry.fit(&typed)?, entry))).collect();
    fitting.sort_by(|(fit, _), (other, _)| fit.cmp(other));
    fitting.into_iter().map(|(_, entry)| entry).take(MOST_LISTED).collect()
}

fn entries(state: &State) -> Vec<Entry<'_>> {
    let mut entries = Vec::new();
    for command in Command::all().filter(|command| *command != Command::Palette && command.is_available(state)) {
        let about = command.about();
        entries.push(Entry {
            destination: Destination::Command(command),
            name: about.label.to_owned(),
            about: about.tooltip,
        });
    }
    for tab in Tab::iter() {
        let about = tab.about();
        entries.push(Entry { destination: Destination::Panel(tab), name: about.name.to_owned(), about: about.tooltip });
    }
    let root = state.document.listed_folder();
    let recent = state.settings.maps.iter().map(|map| &map.path);
    let mut seen = FxHashSet::default();
    for path in state.document.listing().iter().chain(recent).filter(|path| seen.insert(*path)) {
        let name = path.strip_prefix(root).map_or_else(|_| file_name(path), |inside| inside.display().to_string());
        entries.push(Entry { destination: Destination::Map(path), name: one_line(&name), about: "" });
    }
    entries
}

impl Entry<'_> {
    fn fit(&self, typed: &str) -> Option<Fit> {
        let holds_every_word = |text: &str| typed.split_whitespace().all(|word| text.contains(word));
        let name = self.name.to_lowercase();
        if name.starts_with(typed) {
            Some(Fit::StartOfName)
        } else if holds_every_word(&name) {
            Some(Fit::InName)
        } else if holds_every_word(&self.about.to_lowercase()) {
            Some(Fit::InWordsAbout)
        } else {
            None
        }
    }

    fn button(&self, context: &Context, state: &State, is_marked: bool) -> Button<'static> {
        let (icon, aside) = match self.destination {
            Destination::Command(command) => (command_icon(command, state), command.keys(context)),
            Destination::Panel(_) => (Icon::PanelLeft, "panel".to_owned()),
            Destination::Map(_) => (Icon::Map, "map".to_owned()),
        };
        let text = with_icon(icon, format_args!(" {}", self.name));
        Button::selectable(is_marked, text).shortcut_text(aside).truncate().sense(Sense::CLICK)
    }

    fn action(&self) -> Action {
        match self.destination {
            Destination::Command(command) => Action::Run(command),
            Destination::Panel(tab) => Action::EnterPanel(tab),
            Destination::Map(path) => Action::Open(path.to_owned()),
        }
    }
}

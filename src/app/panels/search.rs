//! Finding things, and colouring the map by a property.

use std::collections::BTreeMap;

use eframe::egui::{ComboBox, Key, Label, RichText, ScrollArea, TextEdit, Ui};
use egui_extras::Column;
use lucide_icons::Icon;

use super::{Panel, map_or_hint};
use crate::app::State;
use crate::app::Subject;
use crate::app::action::Action;
use crate::app::context::AppContext;
use crate::app::selection::LayerKey;
use crate::app::surface::color;
use crate::app::view::MapHighlight;
use crate::app::widgets::{List, hint, icon_button, one_line, swatch};
use crate::draw::Highlight;
use crate::inspect::{Found, Search, colour_by, property_names};
use crate::map::{Color, Gid, Map};
use crate::problem::file_name;

const FOUND: Color = Color::rgb(0xffe066);

#[derive(Default)]
pub struct SearchPanel {
    text: String,
    colouring: Option<String>,
    answered: Question,
    /// Each with the index of its map.
    found: Vec<(usize, Found)>,
    legend: BTreeMap<String, Color>,
}

/// All that the results depend on.
#[derive(Default, PartialEq)]
struct Question {
    revision: u64,
    focus: usize,
    text: String,
    colouring: Option<String>,
    selected_tile: Option<Gid>,
}

impl Panel for SearchPanel {
    fn show(&mut self, ui: &mut Ui, app: &AppContext) {
        let Some(part) = map_or_hint(ui, app) else { return };
        let entered = self.field(ui);
        if self.text.trim().is_empty() {
            self.colouring_ui(ui, &part.level.map);
        } else {
            self.matches(ui, app, entered);
        }
        if self.text != self.answered.text || self.colouring != self.answered.colouring {
            ui.ctx().request_repaint();
        }
    }

    fn begin_frame(&mut self, app: &AppContext) {
        if self.answer(app.state) {
            app.send(Action::Highlight(self.highlight(app.state)));
        }
    }
}

impl SearchPanel {
    /// Tells whether Enter was pressed in it.
    fn field(&mut self, ui: &mut Ui) -> bool {
        let row = ui.horizontal(|ui| {
            let width = (ui.available_width() - 34.0).max(0.0);
            let field =
                ui.add(TextEdit::singleline(&mut self.text).hint_text("name, gid, #id, 3,4, a=b").desired_width(width));
            if icon_button(ui, Icon::X, "Clear the search", false).clicked() {
                self.text.clear();
                self.colouring = None;
            }
            field.accessible_name("Search text").on_hover_text("Enter goes to the next match")
        });
        let entered = row.inner.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if entered {
            row.inner.request_focus();
        }
        entered
    }

    fn matches(&self, ui: &mut Ui, app: &AppContext, goes_to_next: bool) {
        let total = self.found.len();
        ui.weak(format!("{total} {}", if total == 1 { "match" } else { "matches" }));
        if total == 0 {
            return;
        }
        let parts = app.state.document.parts();
        let (focus, subject) = (app.state.focus(), app.state.subject());
        let is_selected =
            |&(part, found): &(usize, Found)| part == focus && subject_of(&parts[part].level.map, found) == subject;
        let selected = self.found.iter().position(is_selected);
        let columns = [Column::remainder(), Column::exact(56.0)];
        let response = List::new("matches", total, &columns).selected(selected).show(ui, |row| {
            let (part, found) = self.found[row.index()];
            let map = &parts[part].level.map;
            let (title, kind) = describe(map, found);
            let aside = if parts.len() > 1 { file_name(map.path()) } else { kind.to_owned() };
            row.col(|ui| {
                ui.add_space(4.0);
                ui.add(Label::new(one_line(&title)).truncate());
            });
            row.col(|ui| _ = ui.add(Label::new(RichText::new(aside).weak()).truncate()));
        });
        let next = selected.map_or(0, |row| (row + 1) % total);
        if let Some(row) = response.chosen.or(goes_to_next.then_some(next)) {
            let (part, found) = self.found[row];
            app.reveal(&parts[part], subject_of(&parts[part].level.map, found));
        }
    }

    /// Searches again if the question has changed, and tells whether it had.
    fn answer(&mut self, state: &State) -> bool {
        let question = Question {
            revision: state.document.revision,
            focus: state.focus(),
            text: self.text.clone(),
            colouring: self.colouring.clone(),
            selected_tile: if let Subject::Tile(gid) = state.subject() { Some(gid) } else { None },
        };
        if question == self.answered {
            return false;
        }
        self.answered = question;
        self.found.clear();
        if let Some(search) = Search::parse(&self.text) {
            for (index, part) in state.document.parts().iter().enumerate() {
                self.found.extend(search.run(&part.level.map).into_iter().map(|found| (index, found)));
            }
        }
        true
    }

    /// What to light up on the map: the matches, else the colouring, else the uses of the selected tile.
    fn highlight(&mut self, state: &State) -> Option<MapHighlight> {
        let map = &state.part()?.level.map;
        let colors = self.colours(map, state.focus(), self.answered.selected_tile)?;
        Some(MapHighlight { map: map.path().clone(), colors: colors.into() })
    }

    fn colours(&mut self, map: &Map, focus: usize, tile: Option<Gid>) -> Option<Highlight> {
        let found: Vec<_> = match (&self.colouring, tile) {
            _ if !self.found.is_empty() => {
                self.found.iter().filter(|(part, _)| *part == focus).map(|(_, found)| *found).collect()
            }
            (Some(name), _) => {
                let (highlight, legend) = colour_by(map, name);
                self.legend = legend;
                return Some(highlight);
            }
            (None, tile) => Search::Number { gid: Some(tile?.id()), object: None }.run(map),
        };
        let mut highlight = Highlight::default();
        for found in found {
            match found {
                Found::Object(index) => _ = highlight.objects.insert(index, FOUND),
                Found::Tile(gid) => highlight.tiles.set(gid, Some(FOUND)),
                Found::Cell(_) | Found::Layer(_) => {}
            }
        }
        Some(highlight)
    }

    fn colouring_ui(&mut self, ui: &mut Ui, map: &Map) {
        let picker = ComboBox::from_id_salt("colouring").width(ui.available_width()).height(400.0).truncate();
        let picker = picker.selected_text(
            self.colouring
                .as_ref()
                .map_or("Colour by a property…".to_owned(), |name| format!("Colour by {}", one_line(name))),
        );
        let picker = picker.show_ui(ui, |ui| {
            ui.selectable_value(&mut self.colouring, None, "nothing");
            for name in property_names(map).into_iter().take(500) {
                ui.selectable_value(&mut self.colouring, Some(name.to_owned()), one_line(name));
            }
        });
        picker
            .response
            .accessible_name("Colour by")
            .on_hover_text("Give each value of a property its own colour on the map");
        if self.colouring.is_none() {
            return hint(
                ui,
                "Type a name or class, a gid, #id for an object, x,y for a cell, a property, or property=value.",
            );
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (value, tint) in self.legend.iter().take(200) {
                ui.horizontal(|ui| {
                    swatch(ui, color(*tint));
                    ui.add(Label::new(one_line(value)).truncate());
                });
            }
        });
    }
}

/// A match's name, and its kind.
fn describe(map: &Map, found: Found) -> (String, &'static str) {
    match found {
        Found::Cell(cell) => (format!("{}, {}", cell.x, cell.y), "cell"),
        Found::Object(index) => (map.objects[index].title(), "object"),
        Found::Tile(gid) => {
            let tileset = map.tile(gid).map_or("", |tile| &tile.tileset.name);
            (format!("gid {} of {tileset}", gid.id()), "tile")
        }
        Found::Layer(index) => (map.layers[index].name.clone(), "layer"),
    }
}

fn subject_of(map: &Map, found: Found) -> Subject {
    match found {
        Found::Cell(cell) => Subject::Cell { layer: None, cell },
        Found::Object(index) => Subject::Object(map.objects[index].id),
        Found::Tile(gid) => Subject::Tile(gid),
        Found::Layer(index) => Subject::Layer(LayerKey::of(map, index)),
    }
}

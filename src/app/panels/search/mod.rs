//! Finding things, and colouring the map by a property.

mod results;

use std::collections::BTreeMap;
use std::sync::Arc;

use eframe::egui::{ComboBox, Key, Label, RichText, ScrollArea, TextEdit, Ui};
use egui_extras::Column;
use lucide_icons::Icon;

use self::results::Results;
use super::scope::{MapsInScope, Scope};
use super::{Panel, map_or_hint};
use crate::app::State;
use crate::app::Subject;
use crate::app::action::Action;
use crate::app::context::AppContext;
use crate::app::game::GameAction;
use crate::app::selection::Selection;
use crate::app::surface::color;
use crate::app::view::MapHighlight;
use crate::app::widgets::{List, hint, icon_button, one_line, swatch};
use crate::draw::Highlight;
use crate::inspect::{Found, Search, colour_by, property_names};
use crate::map::{Color, Gid, Map};
use crate::problem::count;

const FOUND: Color = Color::rgb(0xffe066);

#[derive(Default)]
pub struct SearchPanel {
    text: String,
    colouring: Option<String>,
    answered: Question,
    scope: Scope,
    /// The map that was open when the text was typed. Its gids are the ones meant.
    home: Option<Arc<Map>>,
    results: Results,
    /// The match that was stepped to, and its number.
    reached: Option<(Selection, usize)>,
    legend: BTreeMap<String, Color>,
}

/// All that the results depend on.
#[derive(Default, PartialEq)]
struct Question {
    maps: MapsInScope,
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

    fn matches(&mut self, ui: &mut Ui, app: &AppContext, is_entered: bool) {
        let Results { rows, total, maps } = &self.results;
        let is_there = |(selection, nth): &&(Selection, usize)| {
            app.state.view.selection.as_ref() == Some(selection) && nth < total
        };
        let reached = self.reached.as_ref().filter(is_there).map(|(_, nth)| *nth);
        let stepped = ui.horizontal_wrapped(|ui| {
            let place = reached.map_or_default(|nth| format!("{} of ", nth + 1));
            let spread = if *maps > 1 { format!(" in {}", count(*maps, "map")) } else { String::new() };
            ui.weak(format!("{place}{total} {}{spread}", if *total == 1 { "match" } else { "matches" }));
            let stepped = stepper(ui, reached, *total, is_entered);
            self.scope.show(ui, app);
            stepped
        });
        let has_many_maps = self.answered.maps.0.len() > 1;
        let columns = [Column::remainder(), Column::exact(if has_many_maps { 84.0 } else { 56.0 })];
        let selected = reached.map(|nth| self.results.row_of(nth));
        let response = List::new("matches", rows.len(), &columns).selected(selected).show(ui, |cells| {
            let row = &rows[cells.index()];
            let (title, kind) = row.describe();
            let map = row.map.path().file_stem().unwrap_or_default().to_string_lossy();
            let aside = if has_many_maps { one_line(&map) } else { kind.to_owned() };
            cells.col(|ui| {
                ui.add_space(4.0);
                ui.add(Label::new(one_line(&title)).truncate());
            });
            cells.col(|ui| _ = ui.add(Label::new(RichText::new(aside).weak()).truncate()));
        });
        if let Some(nth) = response.chosen.map(|row| rows[row].before).or(stepped.inner)
            && let Some(selection) = self.results.nth(nth)
        {
            self.reached = Some((selection.clone(), nth));
            app.send(GameAction::Visit(selection));
        }
    }

    /// Searches again if the question has changed, and tells whether it had.
    fn answer(&mut self, state: &State) -> bool {
        let search = Search::parse(&self.text);
        let question = Question {
            maps: if search.is_some() { self.scope.maps(state) } else { MapsInScope::default() },
            revision: state.document.revision,
            focus: state.focus(),
            text: self.text.clone(),
            colouring: self.colouring.clone(),
            selected_tile: if let Subject::Tile(gid) = state.subject() { Some(gid) } else { None },
        };
        if question == self.answered {
            return false;
        }
        let is_new_text = question.text != self.answered.text;
        if is_new_text || question.maps != self.answered.maps {
            let earlier = if is_new_text { None } else { self.home.take() };
            let kept = earlier.and_then(|home| question.maps.0.iter().find(|map| map.path() == home.path()));
            self.home = kept.or(state.part().map(|part| &part.level.map)).cloned();
            self.results = match (search, &self.home) {
                (Some(search), Some(home)) => Results::of(&search, home, &question.maps.0),
                _ => Results::default(),
            };
        }
        self.answered = question;
        true
    }

    /// What to light up on the map: the matches, else the colouring, else the uses of the selected tile.
    fn highlight(&mut self, state: &State) -> Option<MapHighlight> {
        let map = &state.part()?.level.map;
        let colors = self.colours(map, self.answered.selected_tile)?;
        Some(MapHighlight { map: map.path().clone(), colors: colors.into() })
    }

    fn colours(&mut self, map: &Map, tile: Option<Gid>) -> Option<Highlight> {
        let found: Vec<_> = match (&self.colouring, tile) {
            _ if !self.results.rows.is_empty() => {
                self.results.rows.iter().filter(|row| row.map.path() == map.path()).map(|row| row.found).collect()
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

/// Returns the number of the match to go to.
fn stepper(ui: &mut Ui, reached: Option<usize>, total: usize, goes_to_next: bool) -> Option<usize> {
    let last = total.checked_sub(1)?;
    let goes_back = icon_button(ui, Icon::ChevronLeft, "Previous match", false).clicked();
    if icon_button(ui, Icon::ChevronRight, "Next match", false).clicked() || goes_to_next {
        return Some(reached.map_or(0, |nth| (nth + 1) % total));
    }
    goes_back.then(|| reached.and_then(|nth| nth.checked_sub(1)).unwrap_or(last))
}

//! Which maps the overview and the Maps panel bring forward.

use eframe::egui::{Key, TextEdit, Ui};
use lucide_icons::Icon;

use super::GameAction;
use crate::app::context::AppContext;
use crate::app::widgets::icon_button;
use crate::draw::Card;
use crate::game::MapVerdict;
use crate::watch::Survey;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct MapFilter {
    /// Each of its words must be in a map's name.
    text: String,
    only_troubled: bool,
}

impl MapFilter {
    pub fn lets_through(&self, name: &str, card: Option<&Card>) -> bool {
        let is_troubled = |card: &Card| card.errors + card.warnings > 0 || card.verdict == Some(MapVerdict::DeadEnd);
        let name = name.to_lowercase();
        let has_the_words = self.text.to_lowercase().split_whitespace().all(|word| name.contains(word));
        has_the_words && (!self.only_troubled || card.is_some_and(is_troubled))
    }

    /// For each map; None while nothing is filtered.
    pub fn matches(&self, survey: &Survey) -> Option<Vec<bool>> {
        let maps = survey.game.maps.iter().zip(&survey.cards);
        (*self != Self::default()).then(|| maps.map(|(map, card)| self.lets_through(&map.name, Some(card))).collect())
    }

    /// Tells whether Enter was pressed in it.
    pub fn edit(&self, ui: &mut Ui, app: &AppContext, name: &str, width: f32) -> bool {
        let mut edited = self.clone();
        let field = ui.add(TextEdit::singleline(&mut edited.text).hint_text("Filter maps").desired_width(width));
        let field = field.accessible_name(name).on_hover_text("Enter opens the first match");
        if icon_button(ui, Icon::TriangleAlert, "Only maps with problems", self.only_troubled).clicked() {
            edited.only_troubled = !self.only_troubled;
        }
        if edited != *self {
            app.send(GameAction::Filter(edited));
        }
        field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
    }
}

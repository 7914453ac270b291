//! Whether a panel looks at the open map, or at every map of the game.

use std::sync::Arc;

use eframe::egui::Ui;

use crate::app::State;
use crate::app::context::AppContext;
use crate::app::game::GameAction;
use crate::map::Map;

/// Until it is chosen, it is every map if a folder, a project or a world was opened.
#[derive(Default)]
pub struct Scope {
    chosen: Option<bool>,
}

/// The maps that a panel looks at. Two are equal if they hold the very same versions.
#[derive(Default, Clone)]
pub struct MapsInScope(pub Vec<Arc<Map>>);

impl PartialEq for MapsInScope {
    fn eq(&self, other: &Self) -> bool {
        self.0.iter().map(Arc::as_ptr).eq(other.0.iter().map(Arc::as_ptr))
    }
}

impl Scope {
    pub fn is_every_map(&self, state: &State) -> bool {
        state.game.is_whole() && self.chosen != Some(false)
    }

    pub fn show(&mut self, ui: &mut Ui, app: &AppContext) {
        let mut is_every_map = self.is_every_map(app.state);
        if ui.checkbox(&mut is_every_map, "All maps").on_hover_text("Look in every map of the game").changed() {
            self.chosen = Some(is_every_map);
            app.send(GameAction::TakeInFolder);
        }
    }

    /// What is open stands in for the game's copy of it, which may be a save behind.
    pub fn maps(&self, state: &State) -> MapsInScope {
        let open = state.document.parts().iter().map(|part| part.level.map.clone());
        let game = if self.is_every_map(state) { state.game.game() } else { None };
        let Some(game) = game else {
            return MapsInScope(open.collect());
        };
        let mut maps: Vec<_> = game.maps.iter().map(|map| map.level().map(|level| level.map.clone())).collect();
        for map in open {
            match game.find(map.path()) {
                Some(id) => maps[id.0] = Some(map),
                None => maps.push(Some(map)),
            }
        }
        MapsInScope(maps.into_iter().flatten().collect())
    }
}

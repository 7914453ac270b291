//! The foot of the set-up: where the file goes, and Save.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::{Align, Button, ComboBox, Label, Layout, RichText, Ui};
use lucide_icons::Icon;

use super::SetupAction;
use crate::app::State;
use crate::app::context::AppContext;
use crate::app::document::real_path;
use crate::app::widgets::{one_line, with_icon};
use crate::problem::file_name;
use crate::rules::{Choices, FILE_NAME};
use crate::setup::{folders_for, save};
use crate::snapshot::Part;

#[derive(Default)]
pub struct Saving {
    /// The map that the folders were listed for.
    map: Option<Arc<Path>>,
    folders: Vec<PathBuf>,
    chosen: usize,
    /// The nearest file, even if it cannot be read.
    existing: Option<PathBuf>,
    revision: u64,
}

impl Saving {
    pub fn show(&mut self, ui: &mut Ui, app: &AppContext, part: &Part) {
        self.look_round(app.state, part);
        let is_unsaved = app.state.has_unsaved_rules();
        let new_file = self.folders.get(self.chosen).map(|folder| folder.join(FILE_NAME));
        let Some(path) = self.existing.clone().or(new_file) else { return };
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                // Saving a first file confirms the guesses.
                let can_save = is_unsaved || self.existing.is_none();
                let button = ui.add_enabled(can_save, Button::new(with_icon(Icon::Save, "Save")).selected(can_save));
                let tooltip = format!("Write {}. Nothing else in your project is touched.", path.display());
                if button.accessible_name("Save").on_hover_text(tooltip).clicked() {
                    app.send(SetupAction::Save(path.clone()));
                }
                if is_unsaved && ui.button("Discard").on_hover_text("Forget all that is not saved").clicked() {
                    app.send(SetupAction::Discard);
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| self.place(ui));
            });
        });
    }

    fn look_round(&mut self, state: &State, part: &Part) {
        let map = part.level.map.path();
        if self.map.as_ref() != Some(map) {
            let opened = state.document.request.collection.as_deref().map(real_path);
            (self.folders, self.chosen) = folders_for(map, opened.as_deref());
            self.map = Some(map.clone());
        }
        if self.revision != state.document.revision {
            self.revision = state.document.revision;
            let nearest = || map.ancestors().skip(1).map(|folder| folder.join(FILE_NAME)).find(|file| file.exists());
            self.existing = state.document.request.choices.rules_file.clone().or_else(nearest);
        }
    }

    /// A file that exists is the one to add to, since a second would hide it or be hidden.
    fn place(&mut self, ui: &mut Ui) {
        if let Some(file) = &self.existing {
            let name = RichText::new(with_icon(Icon::FileText, one_line(&file_name(file)))).weak();
            ui.add(Label::new(name).truncate()).on_hover_text(file.display().to_string());
            return;
        }
        let name = with_icon(Icon::Folder, one_line(&file_name(&self.folders[self.chosen])));
        let width = ui.available_width().clamp(40.0, 220.0);
        let menu = ComboBox::from_id_salt("folder").selected_text(name).width(width).truncate().show_ui(ui, |ui| {
            ui.style_mut().wrap_mode = Some(eframe::egui::TextWrapMode::Extend);
            for (index, folder) in self.folders.iter().enumerate() {
                ui.selectable_value(&mut self.chosen, index, one_line(&folder.display().to_string()));
            }
        });
        let tooltip = format!("The folder for {FILE_NAME}, which holds for every map in and below it");
        menu.response.accessible_name("Folder").on_hover_text(tooltip);
    }
}

impl State {
    pub(super) fn save_rules(&mut self, path: &Path) {
        let Some(part) = self.part() else { return };
        let things = self.setup.game.draft.things();
        if let Err(why) = save(path, &things, &part.level, &self.document.request.choices) {
            return self.tell(format!("{} was not saved: {why}.", path.display()));
        }
        // What was once chosen for the game's other maps would go over the file.
        let folder = path.parent().unwrap_or(path);
        for map in self.settings.maps.iter_mut().filter(|map| map.path.starts_with(folder)) {
            if map.choices.draft.is_some() {
                map.choices = Choices::default();
            }
        }
        self.document.watcher.reload();
        self.forget_unsaved_rules();
        self.take_up(None);
        self.tell(format!("Saved {}", path.display()));
    }
}

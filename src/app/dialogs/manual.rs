//! The manual, which is built in so that it needs no network.

use eframe::egui::{ComboBox, Ui};
use include_dir::{Dir, include_dir};

use super::markdown::Page;
use super::{Dialog, DialogContent, scrolled, title};
use crate::app::context::AppContext;

static DOCS: Dir = include_dir!("$CARGO_MANIFEST_DIR/docs");
const FIRST_PAGE: &str = "window.md";
/// They are for those who work on Tilescope itself.
const LEFT_OUT: [&str; 2] = ["architecture.md", "performance.md"];

pub struct Manual {
    /// Each with the name of its file.
    pages: Vec<(&'static str, Page)>,
    open: usize,
}

impl Default for Manual {
    fn default() -> Self {
        let mut pages = Vec::new();
        for file in DOCS.files() {
            if let (Some(name), Some(text)) = (file.path().to_str(), file.contents_utf8())
                && name.ends_with(".md")
                && !LEFT_OUT.contains(&name)
            {
                pages.push((name, Page::parse(text)));
            }
        }
        pages.sort_by_key(|(name, _)| *name != FIRST_PAGE);
        Self { pages, open: 0 }
    }
}

impl DialogContent for Manual {
    fn show(&mut self, ui: &mut Ui, app: &AppContext, height: f32) {
        title(ui, app, Dialog::Manual, |ui| {
            ui.heading("Manual");
            self.page_picker(ui);
        });
        let (name, page) = &self.pages[self.open];
        let mut followed = None;
        scrolled(ui, name, height - 40.0, |ui| followed = page.show(ui));
        if let Some(linked) = self.pages.iter().position(|(name, _)| Some(*name) == followed) {
            self.open = linked;
        }
    }
}

impl Manual {
    fn page_picker(&mut self, ui: &mut Ui) {
        let (_, open_page) = &self.pages[self.open];
        let picker = ComboBox::from_id_salt("page").width(220.0).height(400.0).selected_text(open_page.title());
        let picker = picker.show_ui(ui, |ui| {
            for (index, (_, page)) in self.pages.iter().enumerate() {
                ui.selectable_value(&mut self.open, index, page.title());
            }
        });
        picker.response.accessible_name("Page");
    }
}

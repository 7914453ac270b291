//! The other maps of the folder, project or world.

use eframe::egui::{Label, Ui};
use egui_extras::Column;
use lucide_icons::Icon;

use super::Panel;
use crate::app::Subject;
use crate::app::action::Action;
use crate::app::context::AppContext;
use crate::app::widgets::{List, hint, one_line, with_icon};
use crate::read::has_extension;

pub struct Maps;

impl Panel for Maps {
    fn show(&mut self, ui: &mut Ui, app: &AppContext) {
        let document = &app.state.document;
        let listing = document.listing();
        // A world's own maps come first; choosing one goes to it rather than opens it.
        let placed = if document.single().is_some() { &[] } else { document.parts() };
        if placed.is_empty() && listing.is_empty() {
            return hint(ui, "Open a folder or a project to list its maps here.");
        }
        let selected = if placed.is_empty() {
            let open = document.snapshot.as_ref().map(|snapshot| &*snapshot.path);
            listing.iter().position(|path| Some(path.as_path()) == open)
        } else {
            Some(app.state.focus())
        };
        let root = document.listed_folder();
        let columns = [Column::remainder()];
        let response = List::new("maps", placed.len() + listing.len(), &columns).selected(selected).show(ui, |row| {
            let (path, icon) = match placed.get(row.index()) {
                Some(part) => (&**part.level.map.path(), Icon::MapPin),
                None => {
                    let path = listing[row.index() - placed.len()].as_path();
                    (path, if has_extension(path, &["world"]) { Icon::Globe } else { Icon::Map })
                }
            };
            let name = one_line(&path.strip_prefix(root).unwrap_or(path).to_string_lossy());
            row.col(|ui| {
                ui.add_space(4.0);
                ui.add(Label::new(with_icon(icon, format_args!(" {name}"))).truncate());
            });
        });
        let Some(row) = response.chosen else { return };
        if let Some(part) = placed.get(row) {
            app.select(part, Subject::Map);
            app.send(Action::LookAt(part.position + part.level.map.screen_bounds().centre()));
        } else {
            app.send(Action::Open(listing[row - placed.len()].clone()));
        }
    }
}

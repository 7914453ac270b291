use std::path::Path;

use eframe::egui::{Label, Ui};
use egui_extras::Column;
use lucide_icons::Icon;

use super::Panel;
use crate::app::Subject;
use crate::app::action::Action;
use crate::app::context::AppContext;
use crate::app::widgets::{hint, list, one_line, with_icon};
use crate::read::has_extension;

pub struct Maps;

impl Panel for Maps {
    fn show(&mut self, ui: &mut Ui, app: &AppContext) {
        let state = app.state;
        let Some(snapshot) = state
            .document
            .snapshot
            .clone()
            .filter(|snapshot| !snapshot.listing.is_empty() || !snapshot.parts.is_empty())
        else {
            return hint(ui, "Open a folder or a project to list its maps here.");
        };
        // A world's own maps come first; choosing one goes to it rather than opens it.
        let placed = if snapshot.single().is_some() { &[][..] } else { &snapshot.parts[..] };
        let collection = snapshot
            .request
            .collection
            .as_deref()
            .map(|path| if path.is_dir() { path } else { path.parent().unwrap_or(path) });
        let (root, focus) = (collection.or(snapshot.path.parent()).unwrap_or(Path::new("")), state.focus());
        let clicked = list(ui, "maps", placed.len() + snapshot.listing.len(), &[Column::remainder()], |row| {
            let (path, icon, is_open): (&Path, _, _) = match placed.get(row.index()) {
                Some(part) => (part.level.map.path(), Icon::MapPin, row.index() == focus),
                None => {
                    let path = &snapshot.listing[row.index() - placed.len()];
                    (
                        path,
                        if has_extension(path, &["world"]) { Icon::Globe } else { Icon::Map },
                        *snapshot.path == **path,
                    )
                }
            };
            let name = one_line(&path.strip_prefix(root).unwrap_or(path).to_string_lossy());
            row.set_selected(is_open);
            row.col(|ui| _ = ui.add(Label::new(with_icon(icon, format_args!(" {name}"))).truncate()));
        });
        match clicked.map(|row| placed.get(row).ok_or_else(|| &snapshot.listing[row - placed.len()])) {
            Some(Ok(part)) => {
                app.select(part, Subject::Map);
                app.send(Action::LookAt(part.position + part.level.map.screen_bounds().centre()));
            }
            Some(Err(path)) => app.send(Action::Open(path.clone())),
            None => {}
        }
    }
}

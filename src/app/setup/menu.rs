//! "Treat as…", on every right-click.

use eframe::egui::{Button, Response, ScrollArea, Ui};
use lucide_icons::Icon;

use super::look::KINDS;
use super::{KindLook, SetupAction, click_at, light};
use crate::app::context::AppContext;
use crate::app::widgets::{prose, with_icon};
use crate::rules::Kind;
use crate::setup::propose;

const MOST_LETTERS: usize = 36;

pub fn treat_as(ui: &mut Ui, app: &AppContext) {
    let menu = ui.menu_button(with_icon(Icon::WandSparkles, " Treat as…"), |ui| {
        ScrollArea::vertical().max_height(ui.ctx().content_rect().height() - 20.0).show(ui, |ui| items(ui, app));
    });
    menu.response.accessible_name("Treat as…");
}

fn items(ui: &mut Ui, app: &AppContext) {
    let Some(click) = click_at(app.state, app.state.view.here()) else { return };
    for (index, kinds) in KINDS.into_iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for &kind in kinds {
            let proposal = propose(&click, kind).into_iter().next();
            let words = proposal.as_ref().map_or_else(String::new, |proposal| shortened(&prose(&proposal.words)));
            let item = ui.add_enabled_ui(proposal.is_some(), |ui| kind_item(ui, kind, &words)).inner;
            if let Some(proposal) = proposal.filter(|_| item.hovered() || item.has_focus()) {
                light(ui.ctx(), kind, &proposal);
            }
            if item.clicked() {
                app.send(SetupAction::Treat(click.clone(), kind));
                ui.close();
            }
        }
    }
}

pub(super) fn kind_item(ui: &mut Ui, kind: Kind, aside: &str) -> Response {
    let look = KindLook::of(kind);
    let button = Button::new((look.glyph(ui.visuals()), look.name)).shortcut_text(aside);
    ui.add(button).accessible_name(look.name)
}

fn shortened(words: &str) -> String {
    match words.char_indices().nth(MOST_LETTERS) {
        Some((end, _)) => format!("{}…", &words[..end]),
        None => words.to_owned(),
    }
}

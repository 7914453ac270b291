//! "Treat as…", on every right-click.

use eframe::egui::{Button, Label, Response, RichText, Ui};
use lucide_icons::Icon;

use super::look::KINDS;
use super::{KindLook, SetupAction, click_at, light};
use crate::app::context::AppContext;
use crate::app::widgets::{prose, with_icon};
use crate::rules::Kind;
use crate::setup::propose;

const WIDTH: f32 = 250.0;

pub fn treat_as(ui: &mut Ui, app: &AppContext) {
    let menu = ui.menu_button(with_icon(Icon::WandSparkles, " Treat as…"), |ui| items(ui, app));
    menu.response.accessible_name("Treat as…");
}

/// Two columns of meanings, over the rule that the one pointed at would make.
fn items(ui: &mut Ui, app: &AppContext) {
    let Some(click) = click_at(app.state, app.state.view.here()) else { return };
    ui.set_width(WIDTH);
    let mut pointed_at = None;
    ui.columns_const(|columns: &mut [Ui; 2]| {
        for (ui, kinds) in columns.iter_mut().zip(KINDS) {
            for kind in kinds {
                let item = kind_item(ui, kind);
                if item.hovered() || item.has_focus() {
                    pointed_at = Some(kind);
                }
                if item.clicked() {
                    app.send(SetupAction::Treat(click.clone(), kind));
                    ui.close();
                }
            }
        }
    });
    ui.separator();
    let words = match pointed_at.map(|kind| (kind, propose(&click, kind).into_iter().next())) {
        Some((kind, Some(proposal))) => {
            light(ui.ctx(), kind, &proposal);
            prose(&proposal.words)
        }
        Some((_, None)) => "There is no tile or object here".to_owned(),
        None => "Point at one to see what it would match".to_owned(),
    };
    ui.add(Label::new(RichText::new(words).weak()).truncate());
}

pub(super) fn kind_item(ui: &mut Ui, kind: Kind) -> Response {
    let look = KindLook::of(kind);
    ui.add(Button::new((look.glyph(ui.visuals()), look.name))).accessible_name(look.name)
}

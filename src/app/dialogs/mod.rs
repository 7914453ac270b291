//! What opens over the whole window, one at a time.

mod about;
mod manual;
mod markdown;
mod palette;
mod shortcuts;

use eframe::egui::{Align, Context, Frame, Id, Key, Layout, Modal, ScrollArea, Ui, Vec2, vec2};
use lucide_icons::Icon;

use super::action::Action;
use super::context::AppContext;
use super::widgets::icon_button;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Dialog {
    Palette,
    Shortcuts,
    Manual,
    About,
}

impl Dialog {
    /// What it holds, and the most room that it takes.
    fn new_content(self) -> (Box<dyn DialogContent>, Vec2) {
        match self {
            Self::Palette => (Box::<palette::Palette>::default(), vec2(420.0, 340.0)),
            Self::Shortcuts => (Box::new(shortcuts::Shortcuts), vec2(460.0, 560.0)),
            Self::Manual => (Box::<manual::Manual>::default(), vec2(760.0, 660.0)),
            Self::About => (Box::new(about::About), vec2(380.0, 300.0)),
        }
    }
}

/// It is made when its dialog opens, and dropped when that closes.
trait DialogContent {
    /// `height` is the most that it may take.
    fn show(&mut self, ui: &mut Ui, app: &AppContext, height: f32);
}

struct OpenDialog {
    dialog: Dialog,
    content: Box<dyn DialogContent>,
    most_room: Vec2,
}

#[derive(Default)]
pub struct Dialogs(Option<OpenDialog>);

impl Dialogs {
    pub fn show(&mut self, context: &Context, app: &AppContext) {
        self.0.take_if(|open| Some(open.dialog) != app.state.dialog);
        let Some(dialog) = app.state.dialog else { return };
        let open = self.0.get_or_insert_with(|| {
            let (content, most_room) = dialog.new_content();
            OpenDialog { dialog, content, most_room }
        });
        let room = (context.content_rect().size() - vec2(60.0, 80.0)).min(open.most_room).max(Vec2::splat(200.0));
        let frame = Frame::popup(&context.global_style()).inner_margin(12);
        let modal = Modal::new(Id::unique("dialog")).frame(frame).show(context, |ui| {
            ui.set_width(room.x);
            open.content.show(ui, app, room.y);
        });
        if modal.should_close() {
            app.send(Action::CloseDialog(dialog));
        }
    }
}

/// A heading, with the button that closes the dialog.
fn title(ui: &mut Ui, app: &AppContext, dialog: Dialog, add: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        add(ui);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if icon_button(ui, Icon::X, "Close", false).clicked() {
                app.send(Action::CloseDialog(dialog));
            }
        });
    });
    ui.separator();
}

/// Room for a long text, which the arrows and the page keys scroll.
fn scrolled(ui: &mut Ui, name: &str, height: f32, add: impl FnOnce(&mut Ui)) {
    let area = ScrollArea::vertical().id_salt(name).max_height(height).min_scrolled_height(height).auto_shrink(false);
    area.show(ui, |ui| {
        let page = height * 0.9;
        for (key, distance) in
            [(Key::ArrowUp, 40.0), (Key::ArrowDown, -40.0), (Key::PageUp, page), (Key::PageDown, -page)]
        {
            if ui.input(|input| input.key_pressed(key)) {
                ui.scroll_with_delta(vec2(0.0, distance));
            }
        }
        add(ui);
    });
}

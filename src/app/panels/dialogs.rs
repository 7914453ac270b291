//! The command palette, the shortcut sheet, and the question of what is solid.

use eframe::egui::{Align, Context, Grid, Id, Key, Layout, Modal, Modifiers, ScrollArea, TextEdit, Ui};

use crate::app::Command;
use crate::app::action::Action;
use crate::app::command::command_key;
use crate::app::context::AppContext;
use crate::app::state::Dialog;
use crate::app::widgets::{command_item, one_line};

const POINTER_AND_GAME: [(&str, &str); 7] = [
    ("Inspect; again for what is beneath", "Click"),
    ("Pan", "Drag, middle-drag or Space-drag"),
    ("Scroll; sideways with Shift", "Wheel"),
    ("Zoom at the pointer", "{command}+wheel or pinch"),
    ("Play or search from a spot", "Right-click"),
    ("Move and climb", "Arrows or WASD"),
    ("Jump", "Space or J"),
];

#[derive(Default)]
pub struct Dialogs {
    typed: String,
    marked: usize,
}

pub fn show(context: &Context, app: &AppContext, dialogs: &mut Dialogs) {
    let state = app.state;
    let Some(dialog) = state.dialog else {
        *dialogs = Dialogs::default();
        return;
    };
    let room = context.content_rect().size();
    let modal = Modal::new(Id::unique("dialog")).show(context, |ui| {
        ui.set_width((room.x - 60.0).clamp(120.0, if dialog == Dialog::Shortcuts { 440.0 } else { 380.0 }));
        let height = (room.y - 160.0).clamp(100.0, 520.0);
        match dialog {
            Dialog::Palette => dialogs.palette(ui, app, height.min(320.0)),
            Dialog::Shortcuts => shortcuts(ui, height),
            Dialog::SolidLayers => solid_layers(ui, app, height.min(240.0)),
        }
    });
    let cancelled = !modal.inner && modal.should_close();
    if cancelled && state.play.is_starting() {
        app.send(Command::Stop);
    }
    if modal.inner || cancelled {
        app.send(Action::CloseDialog(dialog));
    }
}

impl Dialogs {
    /// Each of the three tells whether it is done.
    fn palette(&mut self, ui: &mut Ui, app: &AppContext, height: f32) -> bool {
        let state = app.state;
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        let field = ui
            .add(TextEdit::singleline(&mut self.typed).hint_text("Type a command").desired_width(f32::INFINITY))
            .accessible_name("Command");
        field.request_focus();
        let typed = self.typed.to_lowercase();
        let fits = |text: &str| typed.split_whitespace().all(|word| text.to_lowercase().contains(word));
        let mut found: Vec<_> = Command::all()
            .filter(|command| {
                command.is_available(state) && (fits(command.about().label) || fits(command.about().tooltip))
            })
            .collect();
        found.sort_by_key(|command| {
            (!command.about().label.to_lowercase().starts_with(&typed), !fits(command.about().label))
        });
        self.marked = if field.changed() {
            0
        } else {
            (self.marked + usize::from(down)).saturating_sub(usize::from(up)).min(found.len().saturating_sub(1))
        };
        let mut done = enter && !found.is_empty();
        if done {
            app.send(found[self.marked]);
        }
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show(ui, |ui| {
            ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                for (index, &command) in found.iter().enumerate() {
                    done |= command_item(ui, app, command, index == self.marked);
                    (index == self.marked && (up || down)).then(|| ui.scroll_to_cursor(Some(Align::Center)));
                }
            });
        });
        done
    }
}

fn shortcuts(ui: &mut Ui, height: f32) -> bool {
    ui.heading("Shortcuts");
    let context = ui.ctx().clone();
    let commands = Command::MENUS.iter().map(|menu| {
        (
            menu.name,
            menu.sections.concat().iter().map(|command| (command.about().label, command.keys(&context))).collect(),
        )
    });
    let sections = [(
        "Pointer and game",
        POINTER_AND_GAME.map(|(action, keys)| (action, keys.replace("{command}", command_key(&context)))).to_vec(),
    )]
    .into_iter()
    .chain(commands);
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show(ui, |ui| {
        Grid::new("shortcuts").striped(true).min_col_width(190.0).show(ui, |ui| {
            for (title, rows) in sections {
                ui.strong(title);
                ui.end_row();
                for (action, keys) in rows.into_iter().filter(|(_, keys)| !keys.is_empty()) {
                    ui.label(action);
                    ui.weak(keys);
                    ui.end_row();
                }
            }
        });
    });
    ui.button("Close").clicked()
}

fn solid_layers(ui: &mut Ui, app: &AppContext, height: f32) -> bool {
    let state = app.state;
    let Some(level) = state.part().map(|part| part.level.clone()) else { return true };
    ui.heading("Which layers are solid?");
    ui.label(if state.play.is_starting() {
        "Nothing in this map is marked solid. Everything on the layers that you tick will block the player."
    } else {
        "Everything on the layers that you tick blocks the player."
    });
    ScrollArea::vertical().max_height(height).show(ui, |ui| {
        for layer in
            level.map.layers.iter().rev().filter(|layer| layer.cells().is_some() || !layer.objects().is_empty())
        {
            let mut solid = state.document.request.choices.solid_layers.contains(&layer.name);
            if ui.checkbox(&mut solid, one_line(&layer.name)).changed() {
                app.choose(|choices| {
                    choices.solid_layers.retain(|name| *name != layer.name);
                    choices.solid_layers.extend(solid.then(|| layer.name.clone()));
                });
            }
        }
    });
    ui.separator();
    let top_down = state.document.request.choices.top_down.unwrap_or(level.rules.top_down);
    for (wanted, label) in [(false, "Side view: run and jump"), (true, "Top-down: walk in eight directions")] {
        if ui.radio(top_down == wanted, label).clicked() {
            app.choose(|choices| choices.top_down = Some(wanted));
        }
    }
    ui.add_space(4.0);
    ui.button(if state.play.is_starting() { "Start playing" } else { "Done" })
        .on_hover_text("The answer is remembered for this map; the preset menu changes it")
        .clicked()
}
